//! Grids whose [shape](nonet_grid::Shape) is stated, by the record or by the caller.

use super::cells::Cells;
use super::text::tidy;
use crate::Unreadable;
use crate::error::excerpt;
use crate::variants::stored;
use nonet_grid::{Layout, ParseError, Puzzle, PuzzleError, Shape};
use std::cell::Cell;

/// The shape that a `shape` key or column states: a name, or an object. `None` if it is something
/// else, such as the shape of an array.
pub(super) fn stated(text: &str) -> Option<Result<Shape, String>> {
    let is_ours =
        ["size", "digits", "grids", "outside", "houses"].iter().any(|key| text.contains(key));
    match text.starts_with('{') && is_ours {
        true => Some(
            serde_json::from_str(text)
                .and_then(|mut json| {
                    stored::respell(&mut json);
                    serde_json::from_value(json)
                })
                .map_err(|error| format!("in the shape: {}", excerpt_of(&error))),
        ),
        false => text.parse().ok().map(Ok),
    }
}

/// The layout that is `shape` and nothing more. Most inputs have one shape, so the last is kept.
pub(super) fn layout(shape: &Shape) -> Result<Layout, Unreadable> {
    thread_local!(static LAST: Cell<Option<Layout>> = const { Cell::new(None) });
    let same = LAST.take().filter(|last| last.shape() == Some(shape));
    let layout = same.map_or_else(|| shape.clone().builder().build(), Ok)?;
    LAST.set(Some(layout.clone()));
    Ok(layout)
}

fn excerpt_of(error: &serde_json::Error) -> String {
    nonet_escape::terminal::safe(&error.to_string()).chars().take(200).collect()
}

/// Reads text that holds a symbol or a number for each cell of `layout`, in any lines or lists.
pub(super) fn read_text(text: &str, layout: &Layout) -> Result<Cells, Unreadable> {
    let text = tidy(text);
    let is_gap = |c: char| c.is_whitespace() || "[]()|\"'".contains(c);
    let fields = || {
        text.split([',', ';'])
            .map(|field| field.trim_matches(is_gap))
            .map(|field| if field == "null" { "" } else { field })
    };
    let symbols = || text.matches(|c: char| !is_gap(c) && !",;".contains(c));
    let words = || text.split(is_gap).filter(|word| !word.is_empty());
    // The first way to divide it that gives the right number of cells.
    let is_miscounted = |read: &Result<_, _>| matches!(read, Err(Unreadable::CellCount { .. }));
    let mut read = read_cells(&Vec::from_iter(fields()), layout);
    read = if is_miscounted(&read) { read_cells(&Vec::from_iter(words()), layout) } else { read };
    if is_miscounted(&read) { read_cells(&Vec::from_iter(symbols()), layout) } else { read }
}

pub(super) fn read_cells(texts: &[&str], layout: &Layout) -> Result<Cells, Unreadable> {
    Puzzle::from_texts(layout.clone(), texts).map(Cells::in_shape).map_err(|error| match error {
        ParseError::Puzzle(PuzzleError::CellCount { found, expected }) => {
            Unreadable::CellCount { found, expected }
        }
        ParseError::BadCell { position, text } => {
            let cause = format!(
                "{position} holds {:?}, which is neither a digit of this grid nor a blank",
                excerpt(&text)
            );
            Unreadable::syntax(cause)
        }
        other => Unreadable::syntax(other.to_string()),
    })
}

/// Reads a stored solution. Text that is no grid at all, such as a status word, is none.
pub(crate) fn read_solution(text: &str, layout: &Layout) -> Option<Result<Vec<u8>, Unreadable>> {
    let read = read_text(text, layout).map(|cells| cells.givens);
    let has_cells = text.bytes().filter(u8::is_ascii_digit).count() > layout.grid_cell_count() / 2;
    (read.is_ok() || has_cells).then_some(read)
}

//! Finds the answer in what a model wrote.
//!
//! [`sections`] leaves out the model's thinking, [`grids`] finds the grids in the rest, and
//! [`reply`] follows them and the [`prose`] between them to the final answer. [`file`] divides a
//! file into replies, [`list`] does so for one field, and [`column`] tells which column of a table
//! holds them.

mod column;
mod file;
mod grids;
mod json;
mod list;
mod prose;
mod reply;
mod sections;
mod table;

pub use file::Replies;

use crate::read::shaped;
use grids::{GridFinder, Piece};
use nonet_grid::{Alphabet, Layout};
use std::ops::Range;

/// The cells of the fullest grid of this `layout` in `text`, with 0 for a blank. They may be out of
/// range.
///
/// The grid may be on one line or a row a line, framed, in a Markdown or LaTeX table, or in nested
/// lists. For a model's reply, use [`Value::final_answer`](crate::Value::final_answer).
///
/// ```
/// use nonet_formats::{find_grid_of, grid::Layout};
///
/// let layout = Layout::with_side(4)?;
/// let text = "Row 1: 1 2 3 4\nRow 2: 3 4 1 2\nRow 3: 2 3 4 1\nRow 4: 4 1 2 3.";
/// assert_eq!(find_grid_of(text, &layout, None).unwrap()[..6], [1, 2, 3, 4, 3, 4]);
/// assert_eq!(find_grid_of("I cannot solve this", &layout, None), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn find_grid_of(text: &str, layout: &Layout, alphabet: Option<&Alphabet>) -> Option<Vec<u8>> {
    full_line(text, layout, alphabet).or_else(|| {
        let pieces = pieces(&with_line_ends(text), layout, alphabet).into_iter();
        let grids =
            pieces.map(|piece| piece.cells).filter(|grid| grid.len() == layout.cell_count());
        grids.max_by_key(|grid| filled(grid))
    })
}

/// The grids of `layout` in `text`, and any parts of grids, in order.
fn pieces(text: &str, layout: &Layout, alphabet: Option<&Alphabet>) -> Vec<Piece> {
    match layout.shape() {
        None => GridFinder::new(layout.side(), alphabet).pieces(text),
        Some(_) => shaped_pieces(text, layout),
    }
}

/// Like [`pieces`], for a model's reply, which may work its grid out row by row.
fn reply_pieces(text: &str, layout: &Layout, alphabet: Option<&Alphabet>) -> Vec<Piece> {
    let pieces = pieces(text, layout, alphabet);
    match layout.shape() {
        None => grids::with_named_rows_joined(text, layout.side(), pieces),
        Some(_) => pieces,
    }
}

/// The rows of a shape differ in length, so only whole grids are found. Each is a paragraph, or a
/// line, that has no words after its label.
fn shaped_pieces(text: &str, layout: &Layout) -> Vec<Piece> {
    type Line = (String, Range<usize>);
    let mut end = 0;
    let lines = Vec::from_iter(text.split_inclusive('\n').map(|line| {
        end += line.len();
        let own = line.rsplit(':').next().unwrap_or(line);
        let cells = own.trim_matches(['`', ' ', '\r', '\n']).replace("null", ".");
        (!cells.is_empty() && !cells.contains(char::is_alphabetic))
            .then(|| (cells, end - own.len()..end))
    }));
    let read = |lines: &[&Line]| {
        let span = lines.first()?.1.start..lines.last()?.1.end;
        let text = Vec::from_iter(lines.iter().map(|(cells, _)| cells.as_str())).join("\n");
        Some(Piece { cells: shaped::read_solution(&text, layout)?.ok()?, span, ..Piece::default() })
    };
    let has_cells = |(cells, _): &&Line| cells.contains(|c: char| c == '.' || c.is_ascii_digit());
    let grids_of = |paragraph: &[Option<Line>]| {
        let lines = Vec::from_iter(paragraph.iter().flatten().filter(has_cells));
        read(&lines).map_or_else(|| lines.chunks(1).filter_map(read).collect(), |grid| vec![grid])
    };
    lines.split(Option::is_none).flat_map(grids_of).collect()
}

/// All the grids of this `side` in `text`.
pub(crate) fn grids_in(text: &str, side: usize, alphabet: Option<&Alphabet>) -> Vec<Vec<u8>> {
    let pieces = GridFinder::new(side, alphabet).pieces(&with_line_ends(text));
    pieces.into_iter().map(|piece| piece.cells).filter(|grid| grid.len() == side * side).collect()
}

/// Like [`find_grid_of`], for text that has no words beside the grid.
pub(crate) fn bare_grid(
    text: &str,
    layout: &Layout,
    alphabet: Option<&Alphabet>,
) -> Option<Vec<u8>> {
    if layout.shape().is_some() {
        return shaped::read_solution(text, layout)?.ok();
    }
    let side = layout.side();
    full_line(text, layout, alphabet).or_else(|| numerals(text, side, alphabet)).or_else(|| {
        let is_bare = GridFinder::new(side, alphabet).has_only_cells(&with_line_ends(text));
        is_bare.then(|| find_grid_of(text, layout, alphabet))?
    })
}

/// The cells of a text that is a numeral for each cell and nothing else. Datasets hold millions of
/// such solutions, which need no search for a grid.
fn full_line(text: &str, layout: &Layout, alphabet: Option<&Alphabet>) -> Option<Vec<u8>> {
    let side = layout.shape().is_none().then(|| layout.side())?;
    let numerals = b"123456789".get(..side).filter(|_| side >= 4 && text.len() == side * side)?;
    let cells = Vec::from_iter(text.bytes().map(|byte| byte.wrapping_sub(b'0')));
    let is_full = cells.iter().fold(true, |all, digit| all & (1..=side as u8).contains(digit));
    (is_full && alphabet.is_none_or(|own| own.symbols() == numerals)).then_some(cells)
}

/// Like [`full_line`], for numerals and blanks in a line or a list.
fn numerals(text: &str, side: usize, alphabet: Option<&Alphabet>) -> Option<Vec<u8>> {
    let own = b"123456789"
        .get(..side)
        .filter(|&own| alphabet.is_none_or(|alphabet| alphabet.symbols() == own))?;
    let is_list = text.starts_with('[');
    let symbols = text.bytes().filter(|byte| !(is_list && b"[], ".contains(byte)));
    let cells = Vec::from_iter(
        symbols.map(|byte| if byte == b'.' && !is_list { 0 } else { byte.wrapping_sub(b'0') }),
    );
    let is_grid = side >= 4
        && cells.len() == side * side
        && cells.iter().all(|&digit| usize::from(digit) <= own.len());
    (is_grid && filled(&cells) > 0).then_some(cells)
}

/// A line end may still be spelled as it is in JSON.
fn with_line_ends(text: &str) -> String {
    text.replace("\\n", "\n")
}

fn filled(cells: &[u8]) -> usize {
    cells.iter().filter(|&&digit| digit != 0).count()
}

/// The runs of letters and figures in `text`.
fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

//! Picks the puzzle and its solution among named columns or keys.
//!
//! The puzzle is the column that holds grids and has one of the [`PUZZLE_NAMES`]. Failing a name,
//! it is the one column of grids with blanks. Between two equally likely ones, the caller must
//! choose.

use super::areas;
use super::cells::Cells;
use super::keys::Key;
use super::text::letters;
use crate::ColumnError;
use crate::error::excerpt;

/// Names that mean a puzzle and little else, the surest first.
const PUZZLE_NAMES: &str = "puzzle puzzles quiz quizzes quizzle question questions initialboard \
    initialgrid initial givens problem problems sudoku mission unsolved board grid start input";

/// Names that mean a puzzle only if they hold a grid.
const WEAK_NAMES: [&str; 7] = ["clues", "data", "value", "game", "cells", "task", "prompt"];

/// Lower for a name that more surely means the puzzle.
fn puzzle_rank(name: &str) -> Option<usize> {
    let name = letters(name);
    PUZZLE_NAMES.contains(&name).then(|| PUZZLE_NAMES.split(' ').position(|known| known == name))?
}

pub(crate) fn is_puzzle_name(name: &str) -> bool {
    puzzle_rank(name).is_some()
}

pub(crate) fn is_solution_name(name: &str) -> bool {
    let name = letters(name);
    ["solution", "answer", "solved"].iter().any(|word| name.contains(word))
        && !name.contains("unsolved")
        || matches!(name.as_str(), "target" | "output" | "sol" | "ideal")
}

/// Whether a column holds the puzzle that the record's own was made from, as by `nonet shuffle`.
pub(crate) fn is_original_name(name: &str) -> bool {
    let letters = name.bytes().rev().filter(u8::is_ascii_alphabetic).take("original".len());
    letters.map(|letter| letter.to_ascii_lowercase()).eq("original".bytes().rev())
}

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Content {
    Other,
    /// Prose with a puzzle in it.
    Prompt,
    FullGrid,
    /// A grid with blanks, or a damaged one.
    OpenGrid,
}

impl Content {
    pub(crate) fn of(cells: &Cells) -> Self {
        match cells.givens.contains(&0) {
            _ if areas::is_map(&cells.givens) => Self::Other,
            true => Self::OpenGrid,
            false => Self::FullGrid,
        }
    }
}

/// The index of the puzzle's column: the `wanted` one, or else the likeliest.
pub(crate) fn choose_puzzle(
    columns: &[(&str, Content)],
    wanted: Option<&str>,
) -> Result<usize, ColumnError> {
    let known = || columns.iter().take(20).map(|(name, _)| excerpt(name)).collect();
    if let Some(wanted) = wanted {
        let number = wanted.parse().ok().filter(|number| (1..=columns.len()).contains(number));
        return (columns.iter().position(|(name, _)| *name == wanted))
            .or(columns.iter().position(|(name, _)| name.eq_ignore_ascii_case(wanted.trim())))
            .or(number.map(|number: usize| number - 1))
            .ok_or_else(|| ColumnError::Missing { wanted: wanted.to_owned(), known: known() });
    }
    let strength = |&(name, content): &(&str, Content)| {
        let is_named = is_puzzle_name(name);
        match content {
            Content::Other if !is_named => 0,
            _ if is_solution_name(name) || !is_named && Key::of(name).is_rule() => 0,
            Content::OpenGrid if letters(name) == "puzzle" => 9,
            Content::OpenGrid if is_named => 8,
            Content::FullGrid if is_named => 7,
            Content::OpenGrid if WEAK_NAMES.contains(&&*letters(name)) => 6,
            // A reply to a prompt may be a grid with blanks, or look like a damaged one.
            Content::Prompt if is_named => 5,
            Content::Prompt => 4,
            Content::OpenGrid => 3,
            Content::Other => 2,
            Content::FullGrid => 1,
        }
    };
    let best = columns.iter().map(strength).max().filter(|&best| best > 0);
    let mut chosen: Vec<usize> =
        (0..columns.len()).filter(|&index| Some(strength(&columns[index])) == best).collect();
    chosen.sort_by_cached_key(|&index| puzzle_rank(columns[index].0).map_or(0, |rank| rank + 1));
    let name = |index: usize| excerpt(columns[index].0);
    match chosen[..] {
        [] => Err(ColumnError::NoPuzzle { known: known() }),
        [first, second, ..] if columns[first].1 == Content::OpenGrid => {
            Err(ColumnError::Ambiguous { first: name(first), second: name(second) })
        }
        [first, ..] => Ok(first),
    }
}

/// The index of the column with the stored solution.
pub(crate) fn choose_solution(columns: &[(&str, Content)], puzzle: usize) -> Option<usize> {
    let rank = |&(name, content): &(&str, Content)| match (is_solution_name(name), content) {
        (true, Content::Other | Content::Prompt) => Some(2),
        (true, _) => Some(0),
        _ => (content == Content::FullGrid && !Key::of(name).is_rule()).then_some(1),
    };
    let others =
        (0..columns.len()).filter(|&index| index != puzzle && !is_original_name(columns[index].0));
    others.filter_map(|index| Some((rank(&columns[index])?, index))).min().map(|(_, index)| index)
}

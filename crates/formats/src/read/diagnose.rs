//! Words the message after a record has failed. Nothing here can make a record readable.

use super::appearance::{is_common_side, is_numeric};
use super::text::{Token, most_common, numbers, side_of, status_word, words};
use super::thresholds::{CLASSIC_CELLS, FEWEST_CELLS, FEWEST_ROWS, REGULAR, SMALLEST_SIDE};
use crate::Unreadable;
use nonet_grid::{LayoutError, MAX_SIDE};

/// The fault of `found` cells that make no grid. It names the size that they came nearest to.
pub(crate) fn cell_count(found: usize, expected_side: Option<usize>) -> Unreadable {
    const PENCIL_MARKS: usize = 729;
    if let Some(side) = side_of(found).filter(|&side| side > MAX_SIDE) {
        return LayoutError::Side(side).into();
    }
    let sides = (4..=MAX_SIDE).filter(|&side| is_common_side(side) || side == MAX_SIDE);
    let nearest = sides.map(|side| side * side).min_by_key(|cells| cells.abs_diff(found));
    let expected = match expected_side {
        None | Some(9) if found.abs_diff(PENCIL_MARKS) <= 30 => PENCIL_MARKS,
        Some(side) => side * side,
        // Most puzzles are 9×9s, so another size has to be close to be named.
        None if matches!(found, 0..=13 | 39..=120) => 81,
        None => nearest.unwrap_or(81),
    };
    Unreadable::CellCount { found, expected }
}

/// The fault of a line that was cut, or glued to another, at a square length by chance.
pub(crate) fn other_side(found: usize, expected_side: Option<usize>) -> Unreadable {
    let expected = expected_side.unwrap_or(9).pow(2);
    match found {
        ..16 => Unreadable::CellCount { found, expected },
        _ => Unreadable::OtherSide { found, expected },
    }
}

/// Why `text` is no grid although one can be seen in it.
pub(crate) fn hidden_grid(text: &str) -> Option<Unreadable> {
    let cells =
        |piece: &str| piece.matches(|c: char| c.is_ascii_digit() || c == '.' || c == '_').count();
    let rows = Vec::from_iter(text.trim().trim_end_matches('.').split('.'));
    let is_row = |row: &&str| words(row).count() == rows.len() || row.len() == rows.len();
    let plain = text.replace("\\n", " ");
    let is_word = |word: &&str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    let prose = words(&plain).filter(is_word).filter(|word| Token::of(word) == Token::Other);
    let is_prose = prose.count() > 1 && status_word(text).is_none();
    let cause = if rows.len() >= SMALLEST_SIDE && rows.iter().all(is_row) {
        "found dots between the rows of a grid, but a dot is a blank; remove them, or use commas"
    } else if is_prose && plain.split(char::is_alphabetic).any(|run| cells(run) >= CLASSIC_CELLS) {
        "found a grid inside other text, such as a prompt; give it a field or lines of its own"
    } else {
        return None;
    };
    Some(Unreadable::syntax(cause))
}

/// Looks behind the first fault in the `text` of a grid for a likelier cause.
pub(crate) fn explain(cause: Unreadable, text: &str, expected_side: Option<usize>) -> Unreadable {
    if let Some(cause) = hidden_grid(text) {
        return cause;
    }
    let is_other_side = side_of(text.len()).is_some_and(|side| side != expected_side.unwrap_or(9));
    let is_misfit = match cause {
        // Numerals that suit no grid of their length are a 9×9 of the wrong length.
        Unreadable::BadSymbol { .. } | Unreadable::NoAlphabet { .. } => {
            is_numeric(text) || text.len() < FEWEST_CELLS
        }
        // So are numerals enough for three 9×9s, where a 16×16 would have letters.
        Unreadable::AmbiguousAlphabet { .. } => {
            is_numeric(text) && text.matches(char::is_numeric).count() > 40
        }
        _ => false,
    };
    let cause =
        if is_other_side && is_misfit { other_side(text.len(), expected_side) } else { cause };
    // A spreadsheet takes a puzzle for a number, and drops its leading zeros.
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit()) && !text.starts_with('0');
    match cause {
        Unreadable::CellCount { found, expected } | Unreadable::OtherSide { found, expected }
            if is_number && text.contains('0') && (expected / 2..expected).contains(&found) =>
        {
            Unreadable::LostZeros { found, expected }
        }
        cause => cause,
    }
}

/// Looks behind the fault of some `lines` that make no grid, in case they were never meant to.
pub(crate) fn of_rows<'a>(cause: Unreadable, lines: impl Iterator<Item = &'a str>) -> Unreadable {
    let (Unreadable::RowCount { found, .. } | Unreadable::Misaligned { rows: found }) = cause
    else {
        return cause;
    };
    let rows = Vec::from_iter(lines.map(numbers).filter(|numbers| !numbers.is_empty()));
    let width = most_common(rows.iter().map(Vec::len)).unwrap_or(0);
    let even = rows.iter().filter(|numbers| numbers.len() == width).count();
    let is_like_grid = match cause {
        Unreadable::RowCount { side, .. } => {
            found.abs_diff(side) <= 2
                || is_common_side(side) && (width != side || REGULAR.is_met(even, rows.len()))
        }
        _ => rows.iter().flatten().all(|&number| number <= found + 2 || number > MAX_SIDE),
    };
    if is_like_grid || found < FEWEST_ROWS {
        return cause;
    }
    Unreadable::syntax(format!(
        "these {found} lines seem to be lists of numbers, but are neither the rows of a square grid, \
         nor givens, nor cages or regions that tile a grid"
    ))
}

/// The fault of the first of `rows` that is not as long as there are rows, and its index.
pub(crate) fn row_length(
    lengths: impl ExactSizeIterator<Item = usize>,
) -> Option<(usize, Unreadable)> {
    let expected = lengths.len();
    let (row, found) = lengths.enumerate().find(|&(_, found)| found != expected)?;
    Some((row, Unreadable::RowLength { row, found, expected }))
}

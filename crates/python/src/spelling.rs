//! One puzzle or grid as one string.

use crate::layout::Layout;
use nonet::formats::{Format, Losses, Writer};
use nonet::grid::{self, Alphabet, BatchView, PuzzleView};

/// Like [`whole`], but leaves out a layout that the `keywords` state.
pub(crate) fn under(
    keywords: &Layout,
    puzzle: PuzzleView<'_>,
    alphabet: Option<&Alphabet>,
) -> String {
    let implied = keywords.of_side(puzzle.layout().side());
    if puzzle.marks().is_none() && implied.is_ok_and(|(layout, _)| layout == *puzzle.layout()) {
        let (text, losses) = written(Format::Line, puzzle, alphabet);
        if !losses.contains(Losses::ALPHABET) {
            return text;
        }
    }
    whole(puzzle, alphabet)
}

/// A line if that says everything, and otherwise a JSON object.
pub(crate) fn whole(puzzle: PuzzleView<'_>, alphabet: Option<&Alphabet>) -> String {
    match written(Format::Line, puzzle, alphabet) {
        (text, Losses::NONE) => text,
        _ => written(Format::Json, puzzle, Alphabet::standard(puzzle.layout().side()).as_ref()).0,
    }
}

/// Whether [`under`] gives each puzzle of `batch` as numerals and dots.
pub(crate) fn is_plain_line(
    keywords: &Layout,
    batch: BatchView<'_>,
    alphabet: Option<&Alphabet>,
) -> bool {
    let side = batch.layout().side();
    side <= 9
        && batch.layout().shape().is_none()
        && batch.marks().is_none()
        && alphabet.is_none_or(|alphabet| b"123456789".starts_with(alphabet.symbols()))
        && !alphabet.is_some_and(Alphabet::is_numbers_from_zero)
        && !batch.layout().has_constraints()
        && keywords.of_side(side).is_ok_and(|(layout, _)| layout == *batch.layout())
}

/// Appends the digits alone, even in a killer's layout.
#[inline]
pub(crate) fn append_line(
    out: &mut Vec<u8>,
    layout: &grid::Layout,
    cells: &[u8],
    alphabet: Option<&Alphabet>,
) {
    match alphabet.filter(|alphabet| !b"123456789".starts_with(alphabet.symbols())) {
        _ if layout.shape().is_some() || alphabet.is_some_and(Alphabet::is_numbers_from_zero) => {
            Writer::new(Format::Line).write_cells(out, layout, cells, alphabet);
            out.pop();
        }
        Some(alphabet) => out.extend(cells.iter().map(|&digit| alphabet.symbol(digit) as u8)),
        None if layout.side() <= 9 => out.extend(cells.iter().map(|&digit| match digit {
            0 => b'.',
            1..=9 => b'0' + digit,
            _ => b'?',
        })),
        None => {
            Writer::new(Format::Numbers).write_cells(out, layout, cells, None);
            out.pop();
        }
    }
}

fn written(
    format: Format,
    puzzle: PuzzleView<'_>,
    alphabet: Option<&Alphabet>,
) -> (String, Losses) {
    let mut text = Vec::new();
    let losses = Writer::new(format).write_puzzle(&mut text, puzzle, alphabet, &[]);
    (String::from_utf8_lossy(text.trim_ascii_end()).into_owned(), losses)
}

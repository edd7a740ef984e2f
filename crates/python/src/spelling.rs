//! One puzzle or grid as one string.

use crate::layout::Layout;
use nonet::formats::{Format, Losses, Writer};
use nonet::grid::{self, Alphabet, PuzzleView};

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

/// The digits alone, even in a killer's layout.
pub(crate) fn line(layout: &grid::Layout, cells: &[u8], alphabet: Option<&Alphabet>) -> String {
    let digits = || Alphabet::standard(layout.side()).filter(|_| layout.side() <= 9);
    match alphabet.cloned().or_else(digits) {
        Some(alphabet) => cells.iter().map(|&digit| alphabet.symbol(digit)).collect(),
        None => {
            let mut text = Vec::new();
            Writer::new(Format::Numbers).write_cells(&mut text, layout, cells, None);
            String::from_utf8_lossy(text.trim_ascii_end()).into_owned()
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

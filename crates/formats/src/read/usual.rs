//! The side and the spelling of an input's first puzzles, by which the later ones are judged.

use super::appearance::is_common_side;
use super::cells::{Cells, Form, Spelling};
use super::thresholds::*;
use crate::symbols::{FEWEST_GIVENS, Symbols};
use nonet_grid::DigitSet;

/// What the input's first puzzles are like.
#[derive(Clone, Copy, Default)]
pub(crate) struct Usual {
    pub(crate) side: Option<usize>,
    /// Whether that side comes from lines that may have been cut.
    pub(crate) is_doubtful: bool,
    /// Unknown until a puzzle has a given.
    pub(crate) spelling: Option<Spelling>,
}

impl Usual {
    /// The spelling, if text that fits it can be nothing else. 64 symbols may be the pencil marks
    /// of a 4×4, and blanks other than dots and zeros have other uses.
    pub(crate) fn plain(self) -> Option<Spelling> {
        self.spelling.filter(|&Spelling { side, form, symbols, blank }| {
            let is_small = matches!(side, 4..=7 | 9..=16) && self.side == Some(side);
            is_small
                && form == Form::Symbols
                && symbols != Symbols::Given
                && matches!(blank, Some('.' | '0'))
        })
    }

    /// Goes by the first puzzle, until a later one is more to be trusted.
    pub(crate) fn learn(&mut self, cells: &Cells) {
        let (side, is_doubtful) = (cells.side(), is_doubtful(cells));
        if self.side.is_none_or(|usual| self.is_doubtful && !is_doubtful || usual < 9 && side == 9)
        {
            let spelling = self.spelling.filter(|spelling| spelling.side == side);
            *self = Self { side: Some(side), is_doubtful, spelling };
        }
        if self.side == Some(side) && cells.given_count() > 0 {
            self.spelling.get_or_insert(cells.spelling);
        }
    }
}

/// Whether `cells` must be a line that was cut or glued, in an input whose side is `usual`.
pub(crate) fn is_damaged(cells: &Cells, usual: Option<usize>) -> bool {
    let side = cells.side();
    let is_glued = || {
        let lacks_letters = side > 9 && cells.givens.iter().all(|&digit| digit <= 9);
        let is_standard = cells.spelling.symbols == Symbols::Standard;
        is_standard && lacks_letters && cells.given_count() >= FEWEST_GIVENS && cells.has_clash()
    };
    let is_unlikely = || side < SMALLEST_SIDE || !is_common_side(side) && cells.has_clash();
    usual != Some(side) && cells.marks.is_none() && (is_glued() || usual.is_some() && is_unlikely())
}

/// Whether `cells` may be such a line: its side is rare, or it has a clash, or too few digits for a
/// puzzle with one solution.
pub(crate) fn is_doubtful(cells: &Cells) -> bool {
    let (side, digits) = (cells.side(), cells.givens.iter().copied().filter(|&digit| digit != 0));
    let is_sparse = || digits.collect::<DigitSet>().len() + 1 < side;
    cells.is_counted && side != 9 && (!is_common_side(side) || is_sparse() || cells.has_clash())
}

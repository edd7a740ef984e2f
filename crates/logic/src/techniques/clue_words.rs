//! The sentences that the techniques for clues share.

use crate::board::Board;
use crate::clues::{Clue, Source};
use crate::words::{Words, either, list};
use nonet_grid::DigitSet;

/// A reason lists up to so many of a clue's cells, or of its combinations.
const MOST_LISTED: usize = 12;

/// Names a clue and says what its rule means, or why an implied sum holds. A rule of the whole grid is
/// named with these `cells`.
pub(super) fn introduction(clue: &Clue, cells: &[usize], words: &Words) -> String {
    let name = clue.source.name(words);
    match &clue.source {
        Source::Sum(sum) => sum.reason(words),
        Source::Rule(kind) if cells.len() <= MOST_LISTED => {
            format!("Look at {name} for {}. {}", words.cells(cells.iter().copied()), kind.meaning())
        }
        Source::Rule(kind) => format!("Look at {name}. {}", kind.meaning()),
        Source::Constraint(_) if clue.is_cage(words.layout()) => format!("Look at {name}."),
        Source::Constraint(index) => {
            format!("Look at {name}. {}", words.layout().constraints()[*index].kind().meaning())
        }
    }
}

/// `So far, r1c1 is 5; r1c2 is 3 or 4.`, unless nothing is known of the `cells`.
pub(super) fn so_far<const W: usize>(
    cells: &[usize],
    board: &Board<'_, W>,
    words: &Words,
) -> Option<String> {
    let known =
        cells.iter().zip(board.options(cells)).filter(|(_, own)| *own != board.all().resized());
    let facts = Vec::from_iter(
        known.map(|(&cell, own)| format!("{} is {}", words.cell(cell), words.options(own))),
    );
    match facts.len() {
        0 => None,
        1..=MOST_LISTED => Some(format!("So far, {}.", facts.join("; "))),
        _ => Some("Take its cells with the digits and candidates that they have now.".to_owned()),
    }
}

/// The few combinations that are left to a sum with several blanks.
pub(super) struct Ways<'a> {
    clue: &'a Clue,
    sets: Vec<DigitSet>,
}

impl<'a> Ways<'a> {
    pub(super) fn of<const W: usize>(clue: &'a Clue, board: &Board<'_, W>) -> Option<Self> {
        (clue.is_combination && board.blanks_and_candidates(&clue.cells).0 > 1).then_some(())?;
        let sets = clue.combinations(&board.options(&clue.cells));
        (1..=MOST_LISTED).contains(&sets.len()).then_some(Self { clue, sets })
    }

    /// Those that are in any of them.
    pub(super) fn digits(&self) -> DigitSet {
        self.sets.iter().fold(DigitSet::EMPTY, |all, &set| all | set)
    }

    /// Lists them, after the cells' candidates if those rule out others or the caller `shows_candidates`.
    pub(super) fn sentences<const W: usize>(
        &self,
        shows_candidates: bool,
        board: &Board<'_, W>,
        words: &Words,
    ) -> Vec<String> {
        let Self { clue, sets } = self;
        let filled =
            || clue.cells.iter().map(|&cell| (cell, board.digits()[cell])).filter(|one| one.1 != 0);
        let placed = DigitSet::from_iter(filled().map(|one| one.1));
        let sum = |&set: &DigitSet| {
            Vec::from_iter((set - placed).iter().map(|digit| words.digit(digit))).join("+")
        };
        let sums = either(sets.iter().map(sum));
        let by_sum_alone = clue.combinations(&vec![board.all().resized(); clue.cells.len()]);
        let are_all =
            by_sum_alone.iter().filter(|&&set| placed.is_within(set)).count() == sets.len();
        let state = so_far(&clue.cells, board, words).filter(|_| shows_candidates || !are_all);
        let held =
            list(filled().map(|(cell, digit)| {
                format!("the {} in {}", words.digit(digit), words.cell(cell))
            }));
        match (state, placed.is_empty()) {
            (Some(state), true) => vec![state, format!("So the digits can only be {sums}.")],
            (Some(state), false) => vec![state, format!("So the blanks can only be {sums}.")],
            (None, true) => vec![format!("The digits can only be {sums}.")],
            (None, false) => vec![format!("With {held}, the rest can only be {sums}.")],
        }
    }
}

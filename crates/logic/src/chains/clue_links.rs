//! What clues give a chain.
//!
//! Two candidates are rivals if no way to fill some clue has both. A dynamic chain also asks each
//! clue again as its cells lose candidates, which finds what takes two digits or more, such as the
//! last cell of a cage.

use super::graph::{Bits, Graph, GroupId, Id};
use crate::Candidate;
use crate::board::Board;
use crate::clues::{self, Clue, Clues, Source};
use nonet_grid::DigitSet;
use std::rc::Rc;

/// The place of a clue among the [open](OpenClues) ones.
pub(super) type ClueId = u32;

/// The clues that have two blanks or more, and that a player would work through.
#[derive(Debug)]
pub(super) struct OpenClues {
    clues: Rc<Clues>,
    /// Each one's place for [`Clues::get`], and the options of its cells on the board.
    open: Vec<(usize, Vec<DigitSet>)>,
}

impl OpenClues {
    pub(super) fn new<const W: usize>(board: &Board<'_, W>) -> Option<Self> {
        let clues = Rc::clone(board.clues.as_ref()?);
        let all = clues.stated.iter().chain(clues.implied()).enumerate();
        let open = all.filter(|(_, clue)| {
            let (blanks, _) = board.blanks_and_candidates(&clue.cells);
            blanks > 1 && clue.is_in_reach(blanks)
        });
        let open = open.map(|(index, clue)| (index, board.options(&clue.cells))).collect();
        Some(Self { clues, open })
    }

    pub(super) fn ids(&self) -> std::ops::Range<ClueId> {
        0..self.open.len() as ClueId
    }

    pub(super) fn get(&self, clue: ClueId) -> (&Clue, &[DigitSet]) {
        let (index, options) = &self.open[clue as usize];
        (self.clues.get(*index), options)
    }

    /// For each of the `candidates`, which ascend, those that a clue rules out if it is true. It ends
    /// early once `stop` returns true.
    pub(super) fn rivals(&self, candidates: &[Candidate], stop: &dyn Fn() -> bool) -> Vec<Vec<Id>> {
        let mut rivals = vec![Vec::new(); candidates.len()];
        let id_of = |one: Candidate| candidates.binary_search(&one).ok();
        for (clue, options) in self.ids().map(|clue| self.get(clue)) {
            let own = clue.losses(options, &vec![DigitSet::EMPTY; options.len()]);
            for id in own.into_iter().filter_map(id_of).take_while(|_| !stop()) {
                // The engine follows links both ways, and a long clue may show one from only one end.
                for other in
                    clues::links(clue, options, candidates[id]).into_iter().filter_map(id_of)
                {
                    rivals[id].push(other as Id);
                    rivals[other].push(id as Id);
                }
            }
        }
        rivals
    }

    /// The constraint by which two rivals see each other, unless they share a house.
    pub(super) fn cause_of_sight(&self, a: Candidate, b: Candidate) -> Option<&Source> {
        self.clues.cause_of_difference(a.cell, b.cell).filter(|_| a.digit == b.digit)
    }

    /// A clue that does not allow both `a` and `b`.
    pub(super) fn linking(&self, a: Candidate, b: Candidate) -> Option<&Source> {
        let links = |(clue, options): &(&Clue, &[DigitSet])| {
            clues::links(clue, options, a).contains(&b)
                || clues::links(clue, options, b).contains(&a)
        };
        self.ids().map(|clue| self.get(clue)).find(links).map(|(clue, _)| &clue.source)
    }
}

impl Graph {
    /// The groups of a clue's blanks.
    pub(super) fn blanks_of(&self, clue: ClueId) -> impl Iterator<Item = GroupId> {
        let cells = self.clues.iter().flat_map(move |clues| &clues.get(clue).0.cells);
        cells.filter_map(|&cell| self.group_of_cell(cell))
    }

    /// The `remaining` candidates that a clue rules out, or `None` if they cannot fill it.
    pub(super) fn ruled_out_by<const W: usize>(
        &self,
        clue: ClueId,
        remaining: Bits<W>,
    ) -> Option<Bits<W>> {
        let (clue, on_board) = self.clues.as_ref()?.get(clue);
        let left_in = |cell: usize| {
            let members = self.group_of_cell(cell).map(|group| self.members(group).iter().copied());
            members.map(|ids| ids.filter(|&id| remaining.contains(id)))
        };
        let options = Vec::from_iter(clue.cells.iter().zip(on_board).map(|(&cell, &filled)| {
            left_in(cell).map_or(filled, |ids| ids.map(|id| self.candidate(id).digit).collect())
        }));
        let kept = clue.narrow(&options);
        let lost = clue.cells.iter().zip(&kept).flat_map(|(&cell, kept)| {
            left_in(cell)
                .into_iter()
                .flatten()
                .filter(|&id| !kept.contains(self.candidate(id).digit))
        });
        (!kept[0].is_empty()).then(|| lost.collect())
    }
}

//! Relations between two cells: dots, whispers, the steps of a thermometer. A relation that only
//! keeps two cells different needs no filter, since it makes them peers.

use super::board::{Board, Cell, LARGEST_SIDE};
use super::digits::{Digits, all_if};
use nonet_grid::Relation;

/// For each digit of one cell, the digits that it allows another.
pub(super) type Partners = [Digits; LARGEST_SIDE];

/// What the first cell of a relation allows the second, and what the second allows the first.
pub(super) fn partners(side: usize, relation: &Relation) -> [Partners; 2] {
    let mut partners = [[0; LARGEST_SIDE]; 2];
    for (first, second) in (0..side).flat_map(|first| (0..side).map(move |second| (first, second)))
    {
        let is_allowed = Digits::from(relation.allows(first as u8 + 1, second as u8 + 1));
        partners[0][first] |= is_allowed << second;
        partners[1][second] |= is_allowed << first;
    }
    partners
}

/// What one cell asks of the cells that stand in one relation to it.
pub(super) struct Pairs {
    pub(super) cell: Cell,
    pub(super) others: Vec<Cell>,
    pub(super) partners: Partners,
}

impl Pairs {
    #[inline(always)]
    pub(super) fn filter<const V: usize>(&self, board: &mut Board<V>) -> bool {
        let (own, mut allowed) = (board.get(self.cell), 0);
        for (digit, partners) in self.partners.into_iter().enumerate() {
            allowed |= partners & all_if(own & 1 << digit != 0);
        }
        board.keep_in_each(&self.others, allowed)
    }
}

//! Divides cells into *parts*, in each of which all differ.
//!
//! The larger the parts, the less their digits can be all low or all high, and the more a sum or a count
//! knows. The best division is as hard to find as a graph's colouring, so this takes the best of a few
//! greedy ones. It scores a division by the squares of its parts' sizes.

use super::board::{Cell, Group, LARGEST_SIDE, Peers};
use crate::word::Word;
use nonet_grid::Random;

/// Some of the cells in hand, by their places in the list.
type Places = u64;

/// A longer list is divided so many cells at a time.
const MOST: usize = Places::BITS as usize;

/// A sum of up to so many cells is soon worked out exactly, and is not worth a second try.
const FEW_CELLS: usize = 5;

/// Shows `visit` each part. A killer has dozens of sums and is solved in microseconds, so this does not allocate.
pub(super) fn each_part<const V: usize>(
    mut cells: impl Iterator<Item = Cell>,
    peers: &Peers<V>,
    mut visit: impl FnMut(Group),
) {
    let (mut list, mut differing) = ([0; MOST], [0; MOST]);
    loop {
        let mut count = 0;
        for cell in cells.by_ref().take(MOST) {
            (list[count], differing[count]) = (cell, 0);
            for earlier in 0..count {
                let differ = Places::from(peers.differ(cell, list[earlier]));
                differing[count] |= differ << earlier;
                differing[earlier] |= differ << count;
            }
            count += 1;
        }
        let (differing, mut random) = (&differing[..count], Random::new(0));
        let (mut best, mut other) = ([0; MOST], [0; MOST]);
        let mut parts = greedy(differing, &mut random, &mut best);
        let score = |parts: &[Places]| parts.iter().map(|part| part.len().pow(2)).sum::<usize>();
        for _ in 0..if count > FEW_CELLS { count / 3 } else { 0 } {
            let others = greedy(differing, &mut random, &mut other);
            if score(&other[..others]) >= score(&best[..parts]) {
                (best, parts) = (other, others);
            }
        }
        let parts = best[..parts].iter().filter(|&&part| part != 0);
        parts.for_each(|part| visit(part.members().map(|at| list[at]).collect()));
        if count < MOST {
            return;
        }
    }
}

/// Grows a part from a random cell, always by the cell that leaves it most room to grow. Then moves
/// cells on to larger parts. Returns how many `parts` it has written, some of which may be empty.
fn greedy(differing: &[Places], random: &mut Random, parts: &mut [Places; MOST]) -> usize {
    let (mut left, mut count) = ((0..differing.len()).fold(0, |all: Places, at| all | 1 << at), 0);
    while left != 0 {
        let skipped = if differing.len() > FEW_CELLS { random.below(left.len()) } else { 0 };
        let first = left.members().nth(skipped).unwrap_or(0);
        let (mut part, mut room): (Places, _) = (1 << first, left & differing[first]);
        while let Some(next) = room.members().max_by_key(|&at| (room & differing[at]).len()) {
            if part.len() == LARGEST_SIDE {
                break;
            }
            (part, room) = (part | 1 << next, room & differing[next]);
        }
        (left, parts[count], count) = (left & !part, part, count + 1);
    }
    let parts = &mut parts[..count];
    let mut is_changed = true;
    while std::mem::take(&mut is_changed) {
        for from in 0..parts.len() {
            for at in parts[from].members() {
                let sizes = parts[from].len()..LARGEST_SIDE;
                let fits =
                    |part: &Places| part & !differing[at] == 0 && sizes.contains(&part.len());
                if let Some(to) = parts.iter().position(fits) {
                    (parts[from], parts[to], is_changed) =
                        (parts[from] ^ 1 << at, parts[to] | 1 << at, true);
                }
            }
        }
    }
    count
}

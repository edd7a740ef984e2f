//! Sums that say more together than apart.
//!
//! Two neighbouring diagonals with high sums both want the highest digits, but where they pass
//! through one box they cannot both have them. Their joint sum has less slack than the two have
//! between them, and a filter for it sees that. *Slack* is how far a sum's total lies from the least,
//! or the most, that its cells could add up to.
//!
//! Long sums may also cover whole houses between them. Take those away, and what sticks out may have
//! little slack.

use super::board::{Board, CellSet, Peers};
use super::implied::Equation;
use super::sum::Sum;
use nonet_grid::{HouseKind, Layout};
use nonet_strategy::{End, Search};
use std::ops::ControlFlow::{self, Continue};

/// Only the longest sums take part, since the time grows with the cube of their number.
const MOST_SUMS: usize = 32;
/// The most cells in a joint sum, since the time to measure one grows with the cube of its length.
const MOST_CELLS: usize = 64;

/// A joint sum must have this much less slack than its two sums have between them.
const LEAST_GAIN: i32 = 3;
/// It may have only this much more slack than the looser of the two.
const MOST_EXCESS: i32 = 3;

/// The steps that the search for ways to cover one house may take.
const MOST_COVERS: usize = 200;
/// The tightest so many of the sums that stick out of houses are kept.
const MOST_KEPT: usize = 8;

/// An equation, and its slack at the low and the high end.
type Measured<const V: usize> = (Equation<V>, [i32; 2]);

/// The equations with little slack that follow from several of the `stated` ones.
pub(super) fn joined<const V: usize>(
    layout: &Layout,
    stated: &[Equation<V>],
    board: &Board<V>,
    peers: &Peers<V>,
    search: &mut Search,
) -> ControlFlow<End, Vec<Equation<V>>> {
    let measured = |equation: Equation<V>| {
        let mut sum = Sum::new(equation.terms().collect(), equation.total.try_into().ok()?, peers);
        Some((equation, sum.slack(board)?.0))
    };
    let is_plain = |equation: &&Equation<V>| equation.taken.is_empty() && equation.total < 1 << 16;
    let may_repeat = |equation: &Equation<V>| {
        let cells = equation.added.iter();
        cells.clone().any(|a| cells.clone().any(|b| a < b && !peers.differ(a, b)))
    };
    // Cages alone are better served by their combinations.
    if !stated.iter().filter(is_plain).any(may_repeat) {
        return Continue(Vec::new());
    }
    let mut pool: Vec<_> = stated.iter().filter(is_plain).copied().filter_map(measured).collect();
    pool.sort_by_cached_key(|(equation, _)| std::cmp::Reverse(equation.added.len()));
    pool.truncate(MOST_SUMS);
    let mut found = beyond_houses(layout, board, &pool, &measured, search)?;
    // Join the two sums that lose most slack by it, again and again.
    loop {
        let mut best = None;
        for (second, &(b, slack_b)) in pool.iter().enumerate() {
            for (first, &(a, slack_a)) in pool[..second].iter().enumerate() {
                let both = Equation { total: a.total + b.total, added: a.added | b.added, ..a };
                if a.added.meets(b.added) || both.added.len() > MOST_CELLS {
                    continue;
                }
                search.work(4 * both.added.len().pow(2))?;
                let Some((both, slack)) = measured(both) else { continue };
                // Only the nearer of the two bounds matters.
                let end = usize::from(slack[1] < slack[0]);
                let gain = slack_a[end] + slack_b[end] - slack[end];
                let excess = slack[end] - slack_a[end].max(slack_b[end]);
                let merit = 2 * gain - excess;
                if gain >= LEAST_GAIN
                    && excess <= MOST_EXCESS
                    && best.is_none_or(|(most, _)| merit >= most)
                {
                    best = Some((merit, (first, second, (both, slack))));
                }
            }
        }
        let Some((_, (first, second, both))) = best else { return Continue(found) };
        pool.swap_remove(second);
        pool[first] = both;
        found.push(both.0);
    }
}

/// Covers each full house with sums that do not overlap, and with houses such as diagonals. Takes away
/// every house that is covered, and keeps what is left if it has little slack for its size.
fn beyond_houses<const V: usize>(
    layout: &Layout,
    board: &Board<V>,
    pool: &[Measured<V>],
    measured: &dyn Fn(Equation<V>) -> Option<Measured<V>>,
    search: &mut Search,
) -> ControlFlow<End, Vec<Equation<V>>> {
    let houses = layout.houses().iter().filter_map(|house| {
        Some((house.kind() > HouseKind::Region, Equation::of_house(house, board)?))
    });
    let houses = Vec::from_iter(houses);
    let extra = houses.iter().filter(|(is_extra, _)| *is_extra).map(|&(_, house)| house);
    let pieces = Vec::from_iter(pool.iter().map(|&(sum, _)| sum).chain(extra));
    let mut found = Vec::new();
    for &(_, house) in &houses {
        let mut covers = vec![Equation { total: 0, added: CellSet::default(), ..house }];
        for _ in 0..MOST_COVERS {
            let Some(cover) = covers.pop() else { break };
            search.work(8 * pieces.len())?;
            if let Some(cell) = (house.added - cover.added).iter().next() {
                let is_free = |piece: &&Equation<V>| !piece.added.meets(cover.added);
                for piece in
                    pieces.iter().filter(|piece| piece.added.contains(cell)).filter(is_free)
                {
                    let (total, added) = (cover.total + piece.total, cover.added | piece.added);
                    covers.push(Equation { total, added, ..cover });
                }
                continue;
            }
            let less = |sum: Equation<V>, house: Equation<V>| Equation {
                total: sum.total - house.total,
                added: sum.added - house.added,
                ..sum
            };
            let rest = houses.iter().fold(less(cover, house), |rest, &(_, other)| {
                if (other.added - rest.added).is_empty() { less(rest, other) } else { rest }
            });
            let size = rest.added.len();
            search.work(4 * size.pow(2))?;
            if let Some((rest, [low, high])) = measured(rest).filter(|_| size <= MOST_CELLS) {
                let excess = low.min(high) - size as i32 * 3 / 2;
                found.extend((excess < 0).then_some((excess, rest)));
            }
        }
    }
    found.sort_unstable();
    found.dedup();
    Continue(found.into_iter().take(MOST_KEPT).map(|(_, equation)| equation).collect())
}

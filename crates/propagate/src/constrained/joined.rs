//! Sums that say more together than apart.
//!
//! Two neighbouring diagonals with high sums both want the highest digits, but where they pass
//! through one box they cannot both have them. Their joint sum has less slack than the two have
//! between them, and a filter for it sees that. *Slack* is how far a sum's total lies from the least,
//! or the most, that its cells could add up to.

use super::board::{Board, Peers};
use super::implied::Equation;
use super::sum::Sum;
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

/// Joins the two sums that lose most slack by it, again and again.
pub(super) fn joined<const V: usize>(
    stated: &[Equation],
    board: &Board<V>,
    peers: &Peers<V>,
    search: &mut Search,
) -> ControlFlow<End, Vec<Equation>> {
    let measured = |equation: Equation| {
        let mut sum = Sum::new(equation.terms().collect(), equation.total.try_into().ok()?, peers);
        Some((equation, sum.slack(board)?.0))
    };
    let is_plain = |equation: &&Equation| equation.taken.is_empty() && equation.total < 1 << 16;
    let may_repeat = |equation: &Equation| {
        let cells = equation.added.iter();
        cells.clone().any(|a| cells.clone().any(|b| a < b && !peers.differ(a, b)))
    };
    // Cages alone are better served by their combinations.
    if !stated.iter().filter(is_plain).any(may_repeat) {
        return Continue(Vec::new());
    }
    let mut pool: Vec<_> = stated.iter().filter(is_plain).copied().filter_map(measured).collect();
    pool.sort_by_key(|(equation, _)| std::cmp::Reverse(equation.added.len()));
    pool.truncate(MOST_SUMS);
    let mut found = Vec::new();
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

//! Climbs towards puzzles that need much search.
//!
//! Hard puzzles are rare, but their neighbours are often hard too. Each step proposes neighbours of
//! a puzzle: it removes a few givens, adds random ones until the solution is unique again (rarely
//! the same solution), and strips those no longer needed. The hardest proposal replaces the puzzle
//! if it is about as hard or harder.

use super::attempt::Attempt;
use super::{GenerateError, Generator};
use crate::board::Board;
use crate::dig::{Dig, Dug};
use crate::judge::{Inquiry, Judge};
use crate::pattern::Orbit;
use nonet_grid::{Batch, PuzzleView, Random};
use nonet_logic::EffortMeter;
use nonet_strategy::{Solutions, SolveError};

/// Neighbours proposed in a step.
pub(super) const PROPOSALS: u64 = 16;

/// A proposal is dropped if this many additions do not make it unique.
const MAX_ADDITIONS: usize = 24;

/// Each proposal's effort is first measured over a few scrambles. The highest of those is likely to
/// be an overestimate, so that proposal is then compared with the current puzzle over more
/// scrambles, and fresh ones.
const FIRST_SCRAMBLES: u16 = 2;
const FINAL_SCRAMBLES: u16 = 12;

/// The share of the current effort that a proposal must reach. Without slightly easier ones, the
/// climb would stop at the first puzzle that is harder than all its neighbours.
const TOLERANCE: f64 = 0.95;

pub(super) fn climb<'a>(
    request: &Generator,
    orbits: &'a [Orbit],
    judge: &mut Judge<'_>,
    attempts: &mut [Attempt<'a>],
) -> Result<(), GenerateError> {
    for step in 0..u64::from(request.hardening_steps) {
        let proposals = propose(request, orbits, judge, attempts)?;
        let boards = proposals.iter().map(|(_, dug)| &dug.board);
        let efforts = measure(request, judge, boards, FIRST_SCRAMBLES, 2 * step)?;

        let mut best: Vec<Option<(f64, Dug<'a>)>> = attempts.iter().map(|_| None).collect();
        for ((owner, dug), effort) in proposals.into_iter().zip(efforts) {
            if best[owner].as_ref().is_none_or(|(most, _)| effort > *most) {
                best[owner] = Some((effort, dug));
            }
        }
        let pairs = attempts.iter_mut().zip(best);
        let finals: Vec<_> =
            pairs.filter_map(|(attempt, best)| Some((&mut attempt.dug, best?.1))).collect();
        let boards = finals.iter().flat_map(|(current, rival)| [&current.board, &rival.board]);
        let efforts = measure(request, judge, boards, FINAL_SCRAMBLES, 2 * step + 1)?;
        for ((current, rival), efforts) in finals.into_iter().zip(efforts.chunks_exact(2)) {
            if efforts[1] >= TOLERANCE * efforts[0] {
                *current = rival;
            }
        }
    }
    Ok(())
}

/// Unique neighbours of each attempt's puzzle, each with that attempt's index.
fn propose<'a>(
    request: &Generator,
    orbits: &'a [Orbit],
    judge: &mut Judge<'_>,
    attempts: &mut [Attempt<'a>],
) -> Result<Vec<(usize, Dug<'a>)>, SolveError> {
    let mut mutations = Vec::new();
    for (owner, Attempt { dug, random, .. }) in attempts.iter_mut().enumerate() {
        for _ in 0..PROPOSALS {
            mutations.push((
                owner,
                Mutation::new(dug.board.clone(), orbits, Random::new(random.bits())),
            ));
        }
    }
    judge.settle(mutations.iter_mut().map(|(_, mutation)| mutation));

    let mut digs = Vec::new();
    for (owner, Mutation { board, mut random, verdict, .. }) in mutations {
        if verdict? == Solutions::Unique {
            digs.push((
                owner,
                Dig::new(board, orbits, &mut random).with_floor(*request.givens.start()),
            ));
        }
    }
    judge.settle(digs.iter_mut().map(|(_, dig)| dig));

    let mut proposals = Vec::new();
    for (owner, dig) in digs {
        let dug = dig.finish()?;
        let is_new = dug.board.cells() != attempts[owner].dug.board.cells();
        if is_new && request.givens.contains(&dug.board.given_count()) {
            proposals.push((owner, dug));
        }
    }
    Ok(proposals)
}

fn measure<'b>(
    request: &Generator,
    judge: &mut Judge<'_>,
    boards: impl Iterator<Item = &'b Board<'b>>,
    scrambles: u16,
    seed: u64,
) -> Result<Vec<f64>, GenerateError> {
    let mut batch = Batch::new(request.layout.clone());
    boards
        .for_each(|board| batch.push(board.view()).expect("the boards have the request's layout"));
    let meter = EffortMeter::default().with_scrambles(scrambles).with_seed(seed);
    let efforts =
        meter.with_limits(request.limits.clone()).measure_batch(judge.solver(), batch.view());
    efforts.into_iter().map(|effort| Ok(effort?.mean_guesses())).collect()
}

/// A puzzle that has lost some givens, and gains random ones until it is unique again.
struct Mutation<'a> {
    board: Board<'a>,
    orbits: &'a [Orbit],
    random: Random,
    additions_left: usize,
    added: Option<&'a Orbit>,
    verdict: Result<Solutions, SolveError>,
}

impl<'a> Mutation<'a> {
    fn new(mut board: Board<'a>, orbits: &'a [Orbit], mut random: Random) -> Self {
        for _ in 0..=random.below(2) {
            if let Some(orbit) = pick(orbits, &mut random, |cell| board.cells()[cell] != 0) {
                board.clear_all(orbit);
            }
        }
        let verdict = Ok(Solutions::Multiple);
        Self { board, orbits, random, additions_left: MAX_ADDITIONS, added: None, verdict }
    }
}

impl Inquiry for Mutation<'_> {
    fn question(&mut self) -> Option<PuzzleView<'_>> {
        while matches!(self.verdict, Ok(Solutions::None | Solutions::Multiple)) {
            self.additions_left = self.additions_left.checked_sub(1)?;
            let orbit = pick(self.orbits, &mut self.random, |cell| self.board.cells()[cell] == 0)?;
            if self.board.place_random(orbit, &mut self.random) {
                self.added = Some(orbit);
                return Some(self.board.view());
            }
        }
        None
    }

    fn hear(&mut self, verdict: Result<Solutions, SolveError>) {
        if let (Ok(Solutions::None), Some(orbit)) = (&verdict, self.added) {
            self.board.clear_all(orbit);
        }
        self.verdict = verdict;
    }
}

/// A random orbit whose cells pass `test`. They are given or blank together, so only one is tested.
fn pick<'a>(
    orbits: &'a [Orbit],
    random: &mut Random,
    test: impl Fn(usize) -> bool,
) -> Option<&'a Orbit> {
    let mut passing = orbits.iter().filter(|orbit| test(orbit[0]));
    passing.nth(random.below(passing.clone().count()))
}

//! Comparing the solvers' counts.
//!
//! There is no vote, since a majority can share a bug. Distinct verified solutions prove that a
//! puzzle has at least so many: whoever says fewer is wrong, and so is whoever says more and
//! cannot show them.
//!
//! When counts differ, each strategy that claims more searches again, untimed. If that search runs
//! out of time, the row keeps its status, and its note starts with `unconfirmed`. An outside solver
//! cannot be asked to show its solutions, so the referee searches any puzzle that it calls
//! unsolvable, unique or multiple, unless a strategy has searched that puzzle to the end. If the
//! referee cannot finish, the claim is `unconfirmed` too.

use super::answer::Answer;
use super::case::Case;
use super::clock::TimeLimits;
use super::measurements::Measurements;
use super::shuffled::Entry;
use crate::parallel::GuardedSolver;
use crate::records::{Options, PuzzleRow};
use nonet_grid::PuzzleView;
use nonet_strategy::{CancelFlag, End, Limits, Solver, Strategy};
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;

/// A recount keeps a hash of each solution, so it stops here.
const LONGEST_RECOUNT: u64 = 1 << 24;

/// A recount verifies as it goes, so it may take this many times the time limit.
const RECOUNT_TIME_FACTOR: u32 = 8;

/// What one row says about a puzzle's number of solutions.
#[derive(Clone, Copy)]
struct Claim<'a> {
    case: usize,
    solutions: u64,
    /// Whether it says that there are no more.
    exact: bool,
    /// How many solutions the latency pass saw and verified.
    proven: u64,
    /// `None` for an outside solver.
    strategy: Option<&'a dyn Strategy>,
}

pub(super) struct CrossCheck<'a> {
    pub(super) options: &'a Options,
    pub(super) referee: Option<&'a dyn Strategy>,
    pub(super) cancel: &'a CancelFlag,
}

impl CrossCheck<'_> {
    /// Marks the false rows of one dataset's cases. Returns whether it changed any.
    pub(super) fn run(&self, cases: &mut [Case<'_>]) -> bool {
        let Some(dataset) = cases.first().map(|case| case.dataset) else { return false };
        let end = cases.iter().map(|case| case.measurements.end()).max().unwrap_or(0);
        let (mut claims, mut changed) = (Vec::new(), false);
        for position in (0..end).take_while(|_| !self.cancel.is_cancelled()) {
            claims.clear();
            for (number, case) in cases.iter().enumerate() {
                let limit = case.summary.limit;
                let Some(measurement) = case.measurements.get(position) else { continue };
                let strategy = case.executor.strategy();
                // An outside solver shows one grid, or else its note quotes what it wrote instead.
                let most_shown = strategy.map_or(u64::from(measurement.note.is_empty()), |_| 2);
                claims.extend(measurement.count().map(|solutions| Claim {
                    case: number,
                    solutions,
                    exact: solutions != limit || limit == 0,
                    proven: solutions.min(most_shown),
                    strategy,
                }));
            }
            for (claim, discrepancy) in self.settle(dataset.entry(position), &claims) {
                discrepancy.write_to(&mut cases[claim.case].measurements, position);
                changed = true;
            }
        }
        if changed {
            cases.iter_mut().for_each(Case::recount);
        }
        changed
    }

    fn settle<'a>(&self, entry: Entry<'_>, claims: &[Claim<'a>]) -> Vec<(Claim<'a>, Discrepancy)> {
        let stored = u64::from(entry.stored.is_some());
        let mut proven = claims.iter().map(|claim| claim.proven).fold(stored, u64::max);
        let highest = claims.iter().map(|claim| claim.solutions).max().unwrap_or(0);
        let disputed = claims.iter().any(|claim| claim.exact && claim.solutions < highest);
        let mut searched_through =
            claims.iter().any(|claim| claim.exact && claim.strategy.is_some());

        // An outside solver cannot show its search, so its word alone is not taken.
        let is_unproven = |claim: &Claim<'_>| {
            claim.strategy.is_none() && (claim.exact || claim.solutions > proven)
        };
        let mut referee_gave_up = false;
        if !searched_through
            && claims.iter().any(is_unproven)
            && let Some(referee) = self.referee
        {
            let recount = self.recount(referee, entry.puzzle, highest.max(2));
            proven = proven.max(recount.shown);
            searched_through = recount.ran_to_its_end;
            // An interrupted run is checked again when it resumes.
            referee_gave_up = !searched_through && !self.cancel.is_cancelled();
        }

        let mut beyond_proof = Vec::new();
        for claim in claims {
            let refuted = match claim.strategy {
                _ if claim.solutions <= proven => continue,
                Some(_) if !disputed => continue,
                Some(strategy) => {
                    let recount = self.recount(strategy, entry.puzzle, claim.solutions);
                    proven = proven.max(recount.shown);
                    recount.ran_to_its_end
                }
                None => searched_through,
            };
            beyond_proof.push((*claim, refuted));
        }

        let too_few = claims.iter().filter(|claim| claim.exact && claim.solutions < proven);
        let too_many = beyond_proof.into_iter().filter(|(claim, _)| claim.solutions > proven);
        let unchecked = claims
            .iter()
            .filter(|claim| referee_gave_up && claim.exact && claim.solutions == proven);
        let discrepancy = |claim: Claim<'a>, refuted| {
            (claim, Discrepancy { claimed: claim.solutions, proven, refuted })
        };
        (too_few.map(|&claim| discrepancy(claim, true)))
            .chain(too_many.map(|(claim, refuted)| discrepancy(claim, refuted)))
            .chain(unchecked.map(|&claim| discrepancy(claim, false)))
            .collect()
    }

    /// Searches again, untimed, and counts only solutions that are right and new.
    fn recount(&self, strategy: &dyn Strategy, puzzle: PuzzleView<'_>, up_to: u64) -> Recount {
        let limits = Limits::solutions(up_to.min(LONGEST_RECOUNT))
            .with_timeout(self.options.timeout().min(self.options.max_time()) * RECOUNT_TIME_FACTOR)
            .with_cancel(self.cancel.clone());
        let (hasher, mut seen) = (RandomState::new(), HashSet::new());
        let mut keep = |cells: &[u8]| {
            if puzzle.verify(cells).is_ok() {
                seen.insert(hasher.hash_one(cells));
            }
            ControlFlow::Continue(())
        };
        let outcome = GuardedSolver::new(strategy).search(puzzle, &limits, Some(&mut keep));
        let ran_to_its_end = match outcome.end() {
            End::Exhausted => true,
            End::Enough => up_to <= LONGEST_RECOUNT,
            _ => false,
        };
        Recount { shown: seen.len() as u64, ran_to_its_end }
    }
}

struct Recount {
    shown: u64,
    ran_to_its_end: bool,
}

/// A claim that goes against what was proven, or beyond it.
struct Discrepancy {
    claimed: u64,
    proven: u64,
    /// If not, the recount was cut short, and the claim may yet be right.
    refuted: bool,
}

impl Discrepancy {
    fn write_to(self, measurements: &mut Measurements, position: usize) {
        let Self { claimed, proven, refuted } = self;
        if !refuted {
            let doubt = match claimed {
                _ if claimed > proven => format!("only {proven} solutions were shown"),
                0 => "it found no solution, and the search for one did not finish".to_owned(),
                _ => format!("it counted {claimed}, and the search for more did not finish"),
            };
            return measurements
                .set_note(position, &format!("{}: {doubt}", PuzzleRow::UNCONFIRMED));
        }
        // A resumed run may refute what was unconfirmed before.
        let note = measurements.get(position).map(|before| before.note);
        let note = note.filter(|note| !note.starts_with(PuzzleRow::UNCONFIRMED));
        let claim = match (claimed, note.unwrap_or_default()) {
            (0, "") => "it found no solution".to_owned(),
            (_, "") => format!("it counted {claimed}"),
            (_, note) => note.to_owned(),
        };
        let truth = match proven {
            _ if claimed > proven => format!("only {proven} can be shown"),
            1 => "there is a solution".to_owned(),
            _ => format!("there are at least {proven} solutions"),
        };
        let fault = match claim.starts_with(Answer::CRASHED) {
            true => Answer::error(claim),
            false => Answer::wrong(format!("{claim}, but {truth}")),
        };
        measurements.set_fault(position, &fault);
    }
}

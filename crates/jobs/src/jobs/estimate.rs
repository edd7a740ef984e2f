//! Estimating numbers of solutions that are too large to count.

use crate::{Entry, Failure, Group, Job, Remedy, Results, Row, Worker};
use nonet::formats::Value;
use nonet::grid::PuzzleView;
use nonet::strategy::{
    self, Amount, Counters, End, Limits, Outcome, Sampler, SolveError, StatusWord,
};
use nonet::{Auto, Solver, Strategy};
use std::io::{self, Write};
use std::num::NonZeroU32;
use std::ops::ControlFlow;

/// Up to so many solutions are counted. That is quicker than sampling, which would seldom meet so few.
const MOST_COUNTED: u64 = 10_000;

/// When sampling stops: at this relative margin, or after this much work on a 9×9.
struct Budget {
    margin: f64,
    work: u64,
}

/// That of an estimate. Its work takes about two seconds.
const FULL: Budget = Budget { margin: 0.01, work: 500_000_000 };
/// That of the estimate in a count's message, which must add little to the count's time.
const ROUGH: Budget = Budget { margin: 0.25, work: 15_000_000 };

/// Counts each puzzle's solutions if they are few, and otherwise [samples](Sampler) its search tree.
/// The driver's strategy only counts. The samples are always [`Auto`]'s, so that a seed gives one result.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// Picks the samples.
    pub seed: u64,
    /// How many times the usual work it may take. Four times the work halves the margin.
    pub effort: NonZeroU32,
}

impl Default for Estimate {
    fn default() -> Self {
        Self { seed: 0, effort: NonZeroU32::MIN }
    }
}

impl Job for Estimate {
    type Output<'a> = strategy::Estimate;

    fn columns(&self) -> Vec<&'static str> {
        vec!["estimate", "low", "high", "status"]
    }

    fn run(
        &self,
        worker: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()> {
        let half = worker.limits.timeout().map(|timeout| timeout / 2);
        let limits = worker.limits.clone().with_timeout(half).with_solutions(MOST_COUNTED);
        worker.solver.search_batch(group.batch, &limits, &mut worker.counts);
        for ((entry, puzzle), counted) in group.entries().zip(worker.counts.outcomes()) {
            results.put(entry, self.estimate(puzzle, counted, &limits));
            results.pause()?;
        }
        ControlFlow::Continue(())
    }
}

impl Estimate {
    fn estimate(
        self,
        puzzle: PuzzleView<'_>,
        counted: &Outcome,
        limits: &Limits,
    ) -> Result<strategy::Estimate, Failure> {
        match counted.count() {
            Ok(nonet::Count::Exactly(count)) => return Ok(strategy::Estimate::exactly(count)),
            Ok(_) | Err(SolveError::Timeout) => {}
            Err(error) => return Err(Failure::of(&error, puzzle)),
        }
        let (effort, found) = (self.effort.get(), counted.solutions());
        let budget = Budget {
            margin: FULL.margin / f64::from(effort).sqrt(),
            work: FULL.work * u64::from(effort),
        };
        let (estimate, end) = sample(puzzle, found, self.seed, budget, limits);
        estimate.ok_or_else(|| match Outcome::new(end, found, Counters::UNKNOWN).count() {
            Err(error) => Failure::of(&error, puzzle),
            Ok(_) => {
                let cause = format!(
                    "the samples differ too much for an estimate; there are {found} solutions or more"
                );
                Failure { remedy: Some(Remedy::MoreEffort), ..Failure::new(StatusWord::Unsupported, cause) }
            }
        })
    }
}

/// A quick estimate for a puzzle whose count stopped at `found`. It adds a quarter to a time limit.
pub(crate) fn rough_estimate(
    puzzle: PuzzleView<'_>,
    found: u64,
    limits: &Limits,
) -> Option<strategy::Estimate> {
    let limits = limits.clone().with_timeout(limits.timeout().map(|timeout| timeout / 4));
    sample(puzzle, found, 0, ROUGH, &limits).0
}

fn sample(
    puzzle: PuzzleView<'_>,
    found: u64,
    seed: u64,
    Budget { margin, work }: Budget,
    limits: &Limits,
) -> (Option<strategy::Estimate>, End) {
    // A larger grid has more levels, and each node takes longer.
    let size = (puzzle.givens().len().pow(2) / 81_usize.pow(2)).clamp(1, 16);
    let mut sampler = Sampler::new(seed, margin, work.saturating_mul(size as u64));
    let end = Auto::default().solver().sample(puzzle, limits, &mut sampler);
    (sampler.estimate().and_then(|estimate| estimate.at_least(found)), end)
}

impl Row for strategy::Estimate {
    fn write_line(&self, _: Entry<'_>, out: &mut Vec<u8>) -> io::Result<()> {
        writeln!(out, "{self}")
    }

    fn value<'a>(&'a self, _: Entry<'a>, column: &str) -> Value<'a> {
        let amount = match column {
            "estimate" => self.mean,
            "low" => self.low,
            "high" => self.high,
            _ => return if self.is_exact() { "exact" } else { "estimate" }.into(),
        };
        match amount {
            Amount::Whole(number) => number.into(),
            Amount::PowerOfTen(_) => Value::Json(amount.to_string().into()),
        }
    }
}

//! Whole benchmarks on a fake clock, with strategies whose costs and faults the tests decide.

mod answers;
mod budget;
mod folders;
mod large;
mod long_runs;
#[cfg(unix)]
mod outside;
mod pairs;
mod regressions;
mod timing;

use super::clock::Clock;
use super::{BenchError, Benchmark, Dataset};
use crate::records::{Options, PuzzleRow, Results, Status, SummaryRow};
use nonet_dlx::Dlx;
use nonet_grid::{BatchView, Puzzle, PuzzleView};
use nonet_strategy::{Answers, End, Limits, Outcome, Solver, Strategy, Visitor};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

const MS: u64 = 1_000_000;

const SOLUTION: &str = "1234341223414123";
const UNIQUE: &str = "12.43..22.4141.3";
const UNSOLVABLE: &str = "12.....3........";
const CLASHING: &str = "11..............";
/// It has 12 solutions.
const MULTIPLE: &str = "1234............";

/// Stands still until a strategy spends time.
#[derive(Clone, Default)]
struct FakeClock {
    now: Arc<AtomicU64>,
    queued: Arc<AtomicU64>,
}

impl FakeClock {
    fn spend(&self, ns: u64) {
        self.now.fetch_add(ns, Relaxed);
    }

    fn wait_for_a_processor(&self, ns: u64) {
        self.queued.fetch_add(ns, Relaxed);
        self.spend(ns);
    }

    fn run(&self, benchmark: Benchmark) -> Results {
        self.try_run(benchmark).unwrap()
    }

    fn try_run(&self, benchmark: Benchmark) -> Result<Results, BenchError> {
        benchmark.run_on(self, &mut |_| true, &mut |_| {})
    }

    /// A right strategy that takes `cost(request)` nanoseconds, or times out.
    fn costing(
        &self,
        name: &'static str,
        cost: impl Fn(&Request<'_, '_>) -> u64 + Send + Sync + 'static,
    ) -> Box<dyn Strategy> {
        let clock = self.clone();
        scripted(name, move |request| {
            let cost = cost(&request);
            let allowed = request.limits.timeout().map_or(u64::MAX, super::clock::nanos);
            clock.spend(cost.min(allowed));
            if cost > allowed { End::Timeout.into() } else { request.answer_rightly() }
        })
    }
}

impl Clock for FakeClock {
    fn now(&self) -> Duration {
        Duration::from_nanos(self.now.load(Relaxed))
    }

    fn queued(&self) -> Option<Duration> {
        Some(Duration::from_nanos(self.queued.load(Relaxed)))
    }
}

/// One puzzle, as a scripted strategy meets it.
struct Request<'a, 'v> {
    puzzle: PuzzleView<'a>,
    limits: &'a Limits,
    visit: Option<Visitor<'v>>,
    in_batch: bool,
    honest: &'a mut dyn Solver,
}

impl Request<'_, '_> {
    /// Scrambling keeps this, so it tells the puzzles of a [`ladder`] apart.
    fn blanks(&self) -> u64 {
        (self.puzzle.givens().len() - self.puzzle.given_count()) as u64
    }

    fn answer_rightly(self) -> Outcome {
        // The real clock must play no part.
        self.honest.search(self.puzzle, &self.limits.clone().with_timeout(None), self.visit)
    }
}

type Script = Arc<dyn Fn(Request<'_, '_>) -> Outcome + Send + Sync>;

fn scripted(
    name: &'static str,
    script: impl Fn(Request<'_, '_>) -> Outcome + Send + Sync + 'static,
) -> Box<dyn Strategy> {
    Box::new(Scripted { name, script: Arc::new(script) })
}

struct Scripted {
    name: &'static str,
    script: Script,
}

impl Strategy for Scripted {
    fn name(&self) -> String {
        self.name.to_owned()
    }

    fn solver(&self) -> Box<dyn Solver> {
        let call = |in_batch| ScriptedCall {
            script: self.script.clone(),
            honest: Dlx::default().solver(),
            in_batch,
        };
        Box::new(ScriptedSolver { single: call(false), batch: call(true) })
    }
}

struct ScriptedCall {
    script: Script,
    honest: Box<dyn Solver>,
    in_batch: bool,
}

impl Solver for ScriptedCall {
    fn search(&mut self, puzzle: PuzzleView, limits: &Limits, visit: Option<Visitor>) -> Outcome {
        let (in_batch, honest) = (self.in_batch, self.honest.as_mut());
        (self.script)(Request { puzzle, limits, visit, in_batch, honest })
    }
}

struct ScriptedSolver {
    single: ScriptedCall,
    batch: ScriptedCall,
}

impl Solver for ScriptedSolver {
    fn search(&mut self, puzzle: PuzzleView, limits: &Limits, visit: Option<Visitor>) -> Outcome {
        self.single.search(puzzle, limits, visit)
    }

    fn search_batch(&mut self, batch: BatchView, limits: &Limits, answers: &mut Answers) {
        self.batch.search_batch(batch, limits, answers);
    }
}

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

fn dataset(lines: &[&str]) -> Dataset {
    let mut dataset = Dataset::new("set");
    (1..).zip(lines).for_each(|(line, text)| dataset.push(puzzle(text).view(), Some(line)));
    dataset
}

/// Puzzles with one solution each, of which puzzle `i` has `i` blanks, up to 10, and so on round.
fn ladder(length: usize) -> Dataset {
    let full = "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
    let line = |step: usize| ".".repeat(step % 10 + 1) + &full[step % 10 + 1..];
    dataset(
        &(0..length).map(line).collect::<Vec<_>>().iter().map(String::as_str).collect::<Vec<_>>(),
    )
}

fn unbounded(repeats: usize) -> Options {
    changed(Options::default(), |o| {
        (o.repeats, o.timeout_ns, o.max_time_ns) = (repeats, None, None)
    })
}

fn changed<T>(mut value: T, change: impl FnOnce(&mut T)) -> T {
    change(&mut value);
    value
}

fn row<'a>(results: &'a Results, strategy: &str) -> &'a SummaryRow {
    let row = results.summary.iter().find(|row| row.strategy == strategy).unwrap();
    let failed = row.invalid + row.unsupported + row.wrong + row.errors;
    assert_eq!(row.timed() + failed, row.attempted);
    assert_eq!(puzzles_of(results, row).count() as u64, row.attempted);
    row
}

fn statuses(results: &Results, strategy: &str) -> Vec<Status> {
    puzzles_of(results, row(results, strategy)).map(|puzzle| puzzle.status).collect()
}

/// The notes, without the puzzles and answers that they quote.
fn notes(results: &Results, strategy: &str) -> Vec<String> {
    let cause = |row: &PuzzleRow| row.note.split(PuzzleRow::EVIDENCE[0]).take(1).collect();
    puzzles_of(results, row(results, strategy)).map(cause).collect()
}

fn puzzles_of<'a>(results: &'a Results, row: &SummaryRow) -> impl Iterator<Item = &'a PuzzleRow> {
    let key = row.key();
    results.puzzles.iter().filter(move |puzzle| puzzle.has_key(&key))
}

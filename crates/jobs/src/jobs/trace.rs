//! Showing a search, step by step.

use crate::{Entry, Failure, Group, Job, Results, Row, Worker};
use anyhow::{Result, ensure};
pub use nonet::draw::{SearchTree, trees};
use nonet::formats::Value;
use nonet::grid::{Layout, PuzzleView};
use nonet::strategy::{
    self, End, Outcome, Replay, Solver, StatusWord, Step, StepKind, Steps, Strategy,
};
use std::io::{self, Write};
use std::ops::ControlFlow;

/// Deeper steps are indented no further, so that a line stays short.
const MOST_INDENTS: usize = 20;

/// Lists the steps of each puzzle's search.
#[derive(Clone, Copy, Debug)]
pub struct Trace {
    /// The solutions to stop at. 0 is no limit.
    pub limit: u64,
    /// The steps to stop at.
    pub max_steps: usize,
    /// Whether a table has the digits as they stand before each step.
    pub board: bool,
}

impl Trace {
    /// The strategy to trace, unless the user says.
    pub const STRATEGY: &str = "propagate";
    /// The steps to stop at, unless the user says.
    pub const STEPS: usize = 10_000;
    /// The most that a user may ask for. A search's steps are all in memory at once.
    pub const MOST_STEPS: usize = 10_000_000;

    /// Refuses a strategy that would show only its solutions.
    ///
    /// # Errors
    /// The message names those that can be traced.
    pub fn check(strategy: &dyn Strategy) -> Result<()> {
        let built = nonet::strategies().iter().filter_map(|known| known.build("").ok());
        let able = Vec::from_iter(built.filter(|one| one.reports_steps()).map(|one| one.name()));
        let name = strategy.name();
        ensure!(
            strategy.reports_steps(),
            "{name} reports no steps; use one of {}",
            able.join(", ")
        );
        Ok(())
    }
}

impl Default for Trace {
    fn default() -> Self {
        Self { limit: 1, max_steps: Self::STEPS, board: false }
    }
}

/// A part of one puzzle's trace.
#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    /// A step.
    Step {
        /// Its number, from 1.
        number: u64,
        /// The guesses that it rests on.
        depth: usize,
        /// What it does.
        step: &'a Step,
        /// The puzzle's layout.
        layout: &'a Layout,
        /// The digits before it.
        board: &'a [u8],
    },
    /// All the steps together, after the last of them.
    Whole(Traced<'a>),
}

/// A search that has been traced.
#[derive(Clone, Copy, Debug)]
pub struct Traced<'a> {
    puzzle: PuzzleView<'a>,
    steps: &'a Steps,
    outcome: &'a Outcome,
}

impl Traced<'_> {
    /// The search as a picture.
    pub fn tree(&self, entry: Entry<'_>) -> SearchTree {
        let title = format!("{entry}: {}", self.summary());
        SearchTree::new(&title, self.steps, self.puzzle.layout(), entry.record().alphabet())
    }

    /// Its steps.
    pub fn steps(&self) -> &Steps {
        self.steps
    }

    /// How it ended: a status word, or `limit` if it ran out of steps.
    pub fn status(&self) -> &'static str {
        if self.steps.is_cut_short() { "limit" } else { StatusWord::of(self.outcome).as_str() }
    }

    /// How many steps are of one kind. The search's own counters would include those past `max_steps`.
    fn count(&self, kind: StepKind) -> u64 {
        self.steps.iter().filter(|(_, step)| step.kind == kind).count() as u64
    }

    fn summary(&self) -> String {
        let counted = |count: u64, one: &str, many: &str| {
            format!("{count} {}", if count == 1 { one } else { many })
        };
        format!(
            "{} after {}, with {}, {} and {}",
            if self.steps.is_cut_short() { "cut short" } else { self.status() },
            counted(self.steps.len() as u64, "step", "steps"),
            counted(self.count(StepKind::Guess), "guess", "guesses"),
            counted(self.count(StepKind::DeadEnd), "dead end", "dead ends"),
            counted(self.count(StepKind::Solution), "solution", "solutions"),
        )
    }
}

impl Job for Trace {
    type Output<'a> = Part<'a>;

    fn columns(&self) -> Vec<&'static str> {
        let names = [
            "line", "step", "depth", "kind", "cell", "digits", "house", "reason", "board", "status",
        ];
        names.into_iter().filter(|&name| self.board || name != "board").collect()
    }

    fn run(
        &self,
        worker: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()> {
        let trace = strategy::Trace::with_room(self.max_steps);
        let limits = worker.limits.clone().with_solutions(self.limit).with_trace(trace.clone());
        for (entry, puzzle) in group.entries() {
            let (outcome, steps) = (worker.solver.search(puzzle, &limits, None), trace.take());
            let is_traced = steps.is_cut_short() || *outcome.end() == End::Timeout;
            if let Some(error) = outcome.count().err().filter(|_| !is_traced) {
                results.put(entry, Err(Failure::of(&error, puzzle)));
                continue;
            }
            let (layout, mut replay) = (puzzle.layout(), Replay::new(puzzle));
            for ((depth, step), number) in steps.iter().zip(1..) {
                let board = replay.digits();
                results.put(entry, Ok(Part::Step { number, depth, step, layout, board }));
                replay.take(depth, step);
                results.pause()?;
            }
            results
                .put(entry, Ok(Part::Whole(Traced { puzzle, steps: &steps, outcome: &outcome })));
            results.pause()?;
        }
        ControlFlow::Continue(())
    }
}

impl Row for Part<'_> {
    fn write_line(&self, entry: Entry<'_>, out: &mut Vec<u8>) -> io::Result<()> {
        let (depth, step, layout) = match *self {
            Self::Step { depth, step, layout, .. } => (depth, step, layout),
            Self::Whole(traced) => return writeln!(out, "{entry}: {}\n", traced.summary()),
        };
        let words = step.in_words(layout, entry.record().alphabet());
        writeln!(out, "{depth:>3}  {}{words}", "  ".repeat(depth.min(MOST_INDENTS)))
    }

    fn value<'a>(&'a self, entry: Entry<'a>, column: &str) -> Value<'a> {
        let (number, depth, step, layout, board) = match *self {
            _ if column == "line" => return entry.record().line().into(),
            Self::Step { number, depth, step, layout, board } => {
                (number, depth, step, layout, board)
            }
            Self::Whole(traced) => return (column == "status").then(|| traced.status()).into(),
        };
        match column {
            "step" => number.into(),
            "depth" => (depth as u64).into(),
            "kind" => step.kind.name().into(),
            "cell" => step.cell.map(|cell| Value::Cell(layout.position(cell), None)).into(),
            "digits" => {
                Value::List(step.digits.iter().map(|digit| u64::from(digit).into()).collect())
            }
            "board" => Value::Grid(board),
            "house" => step
                .house
                .and_then(|house| layout.houses().get(house))
                .map(ToString::to_string)
                .into(),
            "reason" => Some(step.reason).filter(|reason| !reason.is_empty()).into(),
            _ => Value::Empty,
        }
    }

    fn is_further(&self) -> bool {
        match self {
            Self::Step { number, .. } => *number > 1,
            Self::Whole(traced) => !traced.steps.is_empty(),
        }
    }

    fn faults(&self) -> Vec<String> {
        match self {
            Self::Whole(traced) if !traced.steps.is_cut_short() => {
                Vec::from_iter(traced.outcome.count().err().map(|error| error.to_string()))
            }
            _ => Vec::new(),
        }
    }
}

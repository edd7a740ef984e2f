//! Finding the digits that each cell holds in some solution.

mod text;

use crate::solve::Solve;
use crate::{Entry, Failure, Group, Job, Results, Row, Worker};
use nonet::formats::Value;
use nonet::grid::{DigitSet, Layout, PuzzleView};
use nonet::strategy::{
    Deadline, End, Limits, Outcome, SolveError, Solver, StatusWord, TrueCandidates,
};
use std::io;
use std::ops::ControlFlow;

/// Finds each puzzle's [`TrueCandidates`]. The time limit bounds all of one puzzle's searches together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Candidates {
    /// Whether to find those that would make the puzzle unique too.
    pub unique: bool,
    /// Whether plain text has a line for each puzzle, rather than a grid.
    pub as_line: bool,
}

/// One puzzle's candidates. Each list has a set for each cell.
#[derive(Clone, Debug)]
pub struct Found<'a> {
    /// The puzzle's layout.
    pub layout: &'a Layout,
    /// The digits that are in some solution, or are undecided.
    pub possible: Vec<DigitSet>,
    /// Those that the search had no time to decide.
    pub undecided: Vec<DigitSet>,
    /// Those that would make the puzzle unique, if they were asked for.
    pub unique: Option<Vec<DigitSet>>,
    /// Whether the time ran out.
    pub is_cut_short: bool,
    as_line: bool,
}

impl Job for Candidates {
    type Output<'a> = Found<'a>;

    fn columns(&self) -> Vec<&'static str> {
        let unique = self.unique.then_some("unique");
        ["candidates"].into_iter().chain(unique).chain(["undecided", "status"]).collect()
    }

    fn run(
        &self,
        worker: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()> {
        let limits = worker.limits.clone();
        Solve::each_with_only_solution(worker, group, |solver, entry, puzzle, only| {
            results.put(entry, self.find(solver, puzzle, only, &limits));
            results.pause()
        })
    }
}

impl Candidates {
    fn find<'a>(
        self,
        solver: &mut dyn Solver,
        puzzle: PuzzleView<'a>,
        only_solution: Option<&[u8]>,
        limits: &Limits,
    ) -> Result<Found<'a>, Failure> {
        let deadline = Deadline::after(limits.timeout());
        let (known, mut end) = match only_solution {
            Some(solution) => (TrueCandidates::of_only_solution(solution), End::Exhausted),
            None => TrueCandidates::find(solver, puzzle, limits),
        };
        let mut unique = self.unique.then(Vec::new);
        if let (Some(unique), End::Exhausted) = (&mut unique, &end) {
            let limits = limits.clone().with_timeout(deadline.time_left());
            (*unique, end) = known.making_unique(solver, puzzle, &limits);
        }
        let is_cut_short = match Outcome::from(end).count() {
            Ok(_) if known.found()[0].is_empty() => Err(SolveError::Unsolvable),
            Ok(_) => Ok(false),
            Err(SolveError::Timeout) => Ok(true),
            Err(error) => Err(error),
        };
        let is_cut_short = is_cut_short.map_err(|error| Failure::of(&error, puzzle))?;
        let undecided = known.undecided().to_vec();
        let possible =
            known.found().iter().zip(&undecided).map(|(&one, &other)| one | other).collect();
        Ok(Found {
            layout: puzzle.layout(),
            possible,
            undecided,
            unique,
            is_cut_short,
            as_line: self.as_line,
        })
    }
}

/// Each cell with each of its digits.
fn each_in(sets: &[DigitSet]) -> impl Iterator<Item = (usize, u8)> {
    let cells = sets.iter().enumerate().filter(|(_, digits)| !digits.is_empty());
    cells.flat_map(|(cell, digits)| digits.iter().map(move |digit| (cell, digit)))
}

impl Row for Found<'_> {
    fn write_line(&self, entry: Entry<'_>, out: &mut Vec<u8>) -> io::Result<()> {
        let write = if self.as_line { text::write_line } else { text::write_grid };
        write(self, entry.record().alphabet(), out)
    }

    fn value<'a>(&'a self, _: Entry<'a>, column: &str) -> Value<'a> {
        let list = |sets: &[DigitSet]| {
            let value = |(cell, digit)| Value::Cell(self.layout.position(cell), Some(digit));
            Value::List(each_in(sets).map(value).collect())
        };
        match column {
            "candidates" => text::pencil_marks(self).into(),
            "unique" => self.unique.as_deref().map(list).into(),
            "undecided" => list(&self.undecided),
            _ if self.is_cut_short => StatusWord::Timeout.as_str().into(),
            _ => "ok".into(),
        }
    }

    fn faults(&self) -> Vec<String> {
        let fault = || match each_in(&self.undecided).count() {
            0 if self.unique.is_some() => {
                format!("{}, so more candidates may make the puzzle unique", SolveError::Timeout)
            }
            count => format!("{}, with {count} of the candidates undecided", SolveError::Timeout),
        };
        Vec::from_iter(self.is_cut_short.then(fault))
    }
}

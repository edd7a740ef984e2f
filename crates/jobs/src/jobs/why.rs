//! Finding the only solution, or saying why there is none or more than one.

use crate::solve::Solve;
use crate::{Entry, Failure, Group, Job, Results, Row, Worker};
use nonet::formats::{Format, Value, Writer};
use nonet::generate::{Conflict, ConflictSize};
use nonet::grid::{Clue, PuzzleView};
use nonet::strategy::{Deadline, Limits, SolveError, Solver, StatusWord};
use std::io::{self, Write};
use std::ops::ControlFlow;

/// Solves each puzzle, and gives the reason wherever it has no solution or several. The time limit
/// bounds all of one puzzle's searches together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Why;

/// One puzzle's solutions, or the reason that it has none.
#[derive(Clone, Debug)]
pub struct Verdict<'a> {
    /// The puzzle.
    pub puzzle: PuzzleView<'a>,
    /// Up to two of its solutions.
    pub solutions: Vec<Vec<u8>>,
    /// The clues to blame, if it has none.
    pub conflict: Option<Conflict>,
    /// What a plain search for its only solution would say, unless that succeeds.
    pub failure: Option<Failure>,
}

impl Job for Why {
    type Output<'a> = Verdict<'a>;

    fn columns(&self) -> Vec<&'static str> {
        vec!["solution", "status", "why", "second_solution", "cells", "conflict", "conflict_size"]
    }

    fn run(
        &self,
        worker: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()> {
        let limits = worker.limits.clone().with_solutions(2);
        Solve::each_with_only_solution(worker, group, |solver, entry, puzzle, only| {
            let verdict = match only {
                Some(only) => Ok(Verdict {
                    puzzle,
                    solutions: vec![only.to_vec()],
                    conflict: None,
                    failure: None,
                }),
                None => judge(solver, puzzle, &limits),
            };
            results.put(entry, verdict);
            results.pause()
        })
    }
}

fn judge<'a>(
    solver: &mut dyn Solver,
    puzzle: PuzzleView<'a>,
    limits: &Limits,
) -> Result<Verdict<'a>, Failure> {
    let (deadline, mut solutions) = (Deadline::after(limits.timeout()), Vec::new());
    let mut keep = |cells: &[u8]| {
        solutions.push(cells.to_vec());
        ControlFlow::Continue(())
    };
    let failure = match solver.search(puzzle, limits, Some(&mut keep)).count() {
        Ok(_) if solutions.is_empty() => Some(Failure::of(&SolveError::Unsolvable, puzzle)),
        Ok(_) => (solutions.len() > 1).then(Failure::multiple),
        Err(SolveError::Invalid) => Some(Failure::of(&SolveError::Invalid, puzzle)),
        Err(error) => return Err(Failure::of(&error, puzzle)),
    };
    let limits = limits.clone().with_timeout(deadline.time_left());
    let conflict = solutions.is_empty().then(|| Conflict::find(solver, puzzle, &limits));
    Ok(Verdict { puzzle, solutions, conflict, failure })
}

impl Verdict<'_> {
    /// The cells in which the two solutions differ, ascending.
    pub fn differences(&self) -> Vec<usize> {
        let [first, second] = &self.solutions[..] else { return Vec::new() };
        (0..first.len()).filter(|&cell| first[cell] != second[cell]).collect()
    }

    fn clues(&self) -> &[Clue] {
        self.conflict.as_ref().map_or(&[], |conflict| &conflict.clues)
    }

    fn clue_names(&self, entry: Entry<'_>) -> impl Iterator<Item = String> {
        self.clues().iter().map(move |&clue| self.puzzle.name_of(clue, entry.record().alphabet()))
    }

    /// The reason in words, unless the puzzle is unique.
    fn reason(&self, entry: Entry<'_>) -> Option<String> {
        let layout = self.puzzle.layout();
        let Some(Conflict { clues, size }) = &self.conflict else {
            let cells =
                self.differences().into_iter().map(|cell| layout.position(cell).to_string());
            let cells = Vec::from_iter(cells);
            return (!cells.is_empty())
                .then(|| format!("two solutions differ in {}", cells.join(" ")));
        };
        let names = Vec::from_iter(self.clue_names(entry)).join("; ");
        let doubt = match size {
            ConflictSize::Smallest => "",
            ConflictSize::Minimal => ". Each is needed, but another set may be smaller",
            ConflictSize::Unfinished => ". The search was cut short, so some may not be needed",
        };
        Some(match clues.len() {
            0 => "the houses cannot be filled, whatever the clues".to_owned(),
            1 => format!("this clue cannot hold: {names}{doubt}"),
            count => format!("these {count} clues cannot hold together: {names}{doubt}"),
        })
    }

    fn status(&self) -> StatusWord {
        self.failure.as_ref().map_or(StatusWord::Solved, |failure| failure.status)
    }
}

impl Row for Verdict<'_> {
    fn write_line(&self, entry: Entry<'_>, out: &mut Vec<u8>) -> io::Result<()> {
        let (layout, alphabet) = (self.puzzle.layout(), entry.record().alphabet());
        let write = |out: &mut Vec<u8>, cells| {
            _ = Writer::new(Format::Line).write_cells(out, layout, cells, alphabet)
        };
        let Some(reason) = self.reason(entry) else {
            self.solutions.iter().for_each(|only| write(out, only));
            return Ok(());
        };
        // After a `#`, so that the file still has one record for each puzzle.
        writeln!(out, "{} # {reason}", self.status())?;
        for solution in &self.solutions {
            out.extend_from_slice(b"# ");
            write(out, solution);
        }
        Ok(())
    }

    fn value<'a>(&'a self, entry: Entry<'a>, column: &str) -> Value<'a> {
        let solution =
            |index: usize| self.solutions.get(index).map(|cells| Value::Grid(cells)).into();
        match column {
            "solution" => solution(0),
            "second_solution" => solution(1),
            "why" => self.reason(entry).into(),
            "cells" if self.failure.is_some() => {
                let mut cells = Vec::from_iter(
                    self.clues().iter().flat_map(|&clue| self.puzzle.cells_of(clue)),
                );
                cells.extend(
                    self.differences().into_iter().map(|cell| self.puzzle.layout().position(cell)),
                );
                cells.sort_unstable();
                cells.dedup();
                Value::List(cells.into_iter().map(|cell| Value::Cell(cell, None)).collect())
            }
            "conflict" if self.conflict.is_some() => {
                Value::List(self.clue_names(entry).map(Value::from).collect())
            }
            "conflict_size" => self.conflict.as_ref().map(|conflict| conflict.size.name()).into(),
            "status" => self.status().as_str().into(),
            _ => Value::Empty,
        }
    }

    fn faults(&self) -> Vec<String> {
        Vec::from_iter(self.failure.as_ref().map(|failure| failure.cause.clone()))
    }
}

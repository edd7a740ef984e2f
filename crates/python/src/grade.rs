//! `grade`.

use crate::array::Grids;
use crate::collection::Collection;
use crate::failure::{Failure, FailureRow, value_error};
use crate::interrupt::interruptible;
use crate::parallel::{Job, Task};
use crate::settings::Settings;
use nonet::collections::{Grade, GradeTotals};
use nonet::formats::{Column, Value};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use std::collections::BTreeMap;

/// A list for each column, with an item for each puzzle.
#[derive(Debug, Default, IntoPyObject)]
pub(crate) struct Grades {
    status: Vec<&'static str>,
    blanks_right: Vec<Option<f64>>,
    fault: Vec<Option<String>>,
    /// For each group in the order of their numbers, and last for all.
    totals: Vec<Totals>,
    /// The column of a table that was taken for the replies.
    column: Option<String>,
}

/// The columns of `nonet grade --summary`.
#[derive(Debug, IntoPyObject)]
struct Totals {
    puzzles: u64,
    correct: u64,
    wrong: u64,
    missing: u64,
    ungraded: u64,
    accuracy: Option<f64>,
    blanks_right: Option<f64>,
}

impl From<GradeTotals> for Totals {
    fn from(totals: GradeTotals) -> Self {
        let GradeTotals { correct, wrong, missing, ungraded, .. } = totals;
        let (accuracy, blanks_right) = (totals.accuracy(), totals.blanks_right());
        Self {
            puzzles: totals.puzzles(),
            correct,
            wrong,
            missing,
            ungraded,
            accuracy,
            blanks_right,
        }
    }
}

#[derive(FromPyObject)]
pub(crate) enum Answers<'py> {
    /// Their cells, and whether each puzzle has any.
    Grids(PyReadonlyArray2<'py, u8>, Vec<bool>),
    /// The names and the texts of columns, of which one holds the replies, and whether they came
    /// with the puzzles.
    Table(Vec<String>, Vec<Vec<PyBackedStr>>, bool),
    Replies(Vec<PyBackedStr>),
}

/// `groups` is empty, or has a number for each puzzle.
#[pyfunction]
pub(crate) fn grade(
    py: Python<'_>,
    puzzles: &Collection,
    answers: Answers<'_>,
    solutions: Option<PyReadonlyArray2<'_, u8>>,
    groups: Vec<usize>,
    settings: &Settings,
) -> PyResult<(Grades, Vec<FailureRow>)> {
    let (solutions, mut grades) = (Grids::optional(&solutions, puzzles)?, Grades::default());
    let (grids, replies) = match &answers {
        Answers::Grids(cells, are_given) => {
            (Some((Grids::new(cells, puzzles)?, are_given)), &[][..])
        }
        Answers::Replies(replies) => (None, &replies[..]),
        Answers::Table(names, columns, has_puzzles) => {
            let rows = puzzles.iter().enumerate().filter_map(|(index, entry)| {
                let fields = columns.iter().map_while(move |column| column.get(index));
                entry.ok().map(|(puzzle, alphabet)| (puzzle, alphabet, fields))
            });
            let column = Column::of_replies(names, rows, *has_puzzles).map_err(|cause| {
                value_error(format_args!("{cause}; pass the replies' column as the answers"))
            })?;
            grades.column = Some(names[column].clone());
            (None, columns.get(column).map_or(&[][..], Vec::as_slice))
        }
    };
    let answer = |index: usize| {
        let (puzzle, alphabet) = puzzles.get(index)?.ok()?;
        let reply = match grids {
            Some((grids, are_given)) if *are_given.get(index)? => {
                Value::Grid(grids.get(index, puzzle.layout()))
            }
            _ => Value::from(&**replies.get(index)?),
        };
        reply.final_answer(puzzle, alphabet)
    };
    interruptible(py, |cancel| {
        let limits = settings.limits(cancel);
        let (mut all, mut by_group) =
            (GradeTotals::default(), BTreeMap::<usize, GradeTotals>::new());
        let failures = Job { source: puzzles, threads: settings.threads(), cancel }.run(
            || settings.solver(),
            |solver, Task { first, batch, results, .. }| {
                let stored = |index| Some(solutions?.get(first + index, batch.layout()).to_vec());
                let solved = Grade::reference_solutions(solver, batch, stored, &limits);
                results.extend(batch.iter().zip(solved).zip(first..).map(
                    |((puzzle, solution), index)| {
                        Grade::new(puzzle, answer(index).as_deref(), &solution)
                            .map_err(|error| Failure::of(&error, puzzle))
                    },
                ));
            },
            |index, grade| {
                let grade = grade.ok();
                all.add(grade.as_ref());
                if let Some(&group) = groups.get(index) {
                    by_group.entry(group).or_default().add(grade.as_ref());
                }
                grades.status.push(grade.as_ref().map_or("", |grade| grade.status.as_str()));
                grades.blanks_right.push(grade.as_ref().and_then(|grade| grade.blanks_right));
                grades.fault.push(grade.and_then(|grade| grade.fault));
            },
        )?;
        for (index, status, cause) in &failures {
            (grades.status[*index], grades.fault[*index]) = (status, Some(cause.clone()));
        }
        grades.totals = by_group.into_values().chain([all]).map(Totals::from).collect();
        Ok((grades, failures))
    })?
}

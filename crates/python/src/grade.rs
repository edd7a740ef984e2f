//! `grade`.

use crate::collection::Collection;
use crate::failure::{self, FailureRow, index_of, value_error};
use crate::grids::Grids;
use crate::settings::Settings;
use crate::value::Field;
use nonet::formats::{Column, Value};
use nonet_jobs::Entry;
use nonet_jobs::grade::{FindKeys, Key, Summary, figures};
use nonet_jobs::source::InMemory;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

/// A list for each column, with an item for each puzzle.
#[derive(Debug, Default, IntoPyObject)]
pub(crate) struct Grades {
    status: Vec<&'static str>,
    blanks_right: Vec<Option<f64>>,
    fault: Vec<Option<String>>,
    /// For each group after its number, and last for all.
    totals: Vec<(Option<usize>, Totals)>,
    /// The column of a table that was taken for the replies.
    column: Option<String>,
}

/// The columns of `nonet grade --summary`, each with its name.
type Totals = [(&'static str, Option<Field>); 7];

#[derive(FromPyObject)]
pub(crate) enum Answers<'py> {
    /// Their cells, and whether each puzzle has any.
    Grids(PyReadonlyArray2<'py, u8>, Vec<bool>),
    /// The names and the texts of columns, of which one holds the replies, and whether they came
    /// with the puzzles.
    Table(Vec<String>, Vec<Vec<PyBackedStr>>, bool),
    Replies(Vec<PyBackedStr>),
}

/// `groups` is empty, or has for each puzzle the index of its group among `group_names`.
#[pyfunction]
pub(crate) fn grade(
    py: Python<'_>,
    puzzles: &Collection,
    answers: Answers<'_>,
    solutions: Option<PyReadonlyArray2<'_, u8>>,
    group_names: Vec<String>,
    groups: Vec<usize>,
    settings: &Settings,
) -> PyResult<(Grades, Vec<FailureRow>)> {
    let (puzzles, mut grades) = (&puzzles.with_solutions(&solutions)?, Grades::default());
    let (grids, replies) = match &answers {
        Answers::Grids(cells, are_given) => {
            (Some((Grids::new(cells, puzzles)?, are_given)), &[][..])
        }
        Answers::Replies(replies) => (None, &replies[..]),
        Answers::Table(names, columns, has_puzzles) => {
            let rows = puzzles.records.iter().enumerate().filter_map(|(index, record)| {
                let fields = columns.iter().map_while(move |column| column.get(index));
                Some((record.puzzle().ok()?, record.alphabet(), fields))
            });
            let column = Column::of_replies(names, rows, *has_puzzles).map_err(|cause| {
                value_error(format_args!("{cause}; pass the replies' column as the answers"))
            })?;
            grades.column = Some(names[column].clone());
            (None, columns.get(column).map_or(&[][..], Vec::as_slice))
        }
    };
    let grade = |entry: Entry<'_>, key: Key| {
        let index = index_of(entry);
        let reply = match (grids, entry.record().puzzle()) {
            (Some((grids, are_given)), Ok(puzzle)) if are_given.get(index) == Some(&true) => {
                Value::Grid(grids.get(index, puzzle.layout()))
            }
            _ => replies.get(index).map(|reply| &**reply).into(),
        };
        key.grade(entry, &reply)
    };
    let (mut summary, mut failures) = (Summary::default(), Vec::new());
    settings.run(py, |driver| {
        driver.run_in_order(&FindKeys, &mut InMemory::new(puzzles), grade, |entry, grade| {
            let grade = grade.flatten();
            summary.add(groups.get(index_of(entry)).copied(), grade.as_ref().ok());
            let (status, blanks_right, fault) = match grade {
                Ok(grade) => (grade.status.as_str(), grade.blanks_right, grade.fault),
                Err(failed) => {
                    failures.push(failure::row(entry, failed.clone()));
                    (failed.status.as_str(), None, Some(failed.cause))
                }
            };
            grades.status.push(status);
            grades.blanks_right.push(blanks_right);
            grades.fault.push(fault);
            Ok(())
        })
    })?;
    let groups = summary.groups(|&group| group_names.get(group).map_or("", String::as_str));
    let all = groups
        .into_iter()
        .map(|(&group, totals)| (Some(group), totals))
        .chain([(None, &summary.all)]);
    let fields = |totals| figures(totals).map(|(name, value)| (name, Field::of(&value)));
    grades.totals = all.map(|(group, totals)| (group, fields(totals))).collect();
    Ok((grades, failures))
}

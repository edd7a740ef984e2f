//! `grade`.

use crate::collection::Collection;
use crate::failure::{self, FailureRow, index_of, value_error};
use crate::grids::Grids;
use crate::settings::Settings;
use crate::value::{Field, from_python};
use nonet::collections::Grade;
use nonet::formats::{Column, Value};
use nonet_jobs::Entry;
use nonet_jobs::grade::{Answer, Graded, Grading, Summary, add_answers, figures};
use nonet_jobs::source::InMemory;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyString;
use std::borrow::Cow;

#[derive(Debug, IntoPyObject)]
pub(crate) struct Grades<'py> {
    /// Each answer's puzzle.
    index: Bound<'py, PyArray1<usize>>,
    /// Each answer's status, as its place among the words.
    status: Bound<'py, PyArray1<u8>>,
    words: Vec<&'static str>,
    blanks_right: Bound<'py, PyArray1<f64>>,
    /// Each after its answer's place.
    faults: Vec<(usize, String)>,
    /// For each group after its name in each column, and last for all, after no name.
    totals: Vec<(Vec<String>, Totals)>,
    /// The column of a table that was taken for the replies.
    column: Option<String>,
}

/// The columns of `nonet grade --summary`, each with its name.
type Totals = [(&'static str, Option<Field>); 7];

#[derive(FromPyObject)]
pub(crate) enum Answers<'py> {
    /// Their cells, and whether each puzzle has any.
    Grids(PyReadonlyArray2<'py, u8>, PyReadonlyArray1<'py, bool>),
    /// The names and the values of columns, of which one holds the replies, and whether they came
    /// with the puzzles.
    Table(Vec<String>, Vec<Vec<Bound<'py, PyAny>>>, bool),
    /// The name of their column, which may be empty, and its values.
    Replies(String, Vec<Bound<'py, PyAny>>),
}

/// `groups` has any columns of labels, and the most bins for those that are numbers.
#[pyfunction]
pub(crate) fn grade<'py>(
    py: Python<'py>,
    puzzles: &Collection,
    answers: Answers<'_>,
    solutions: Option<PyReadonlyArray2<'_, u8>>,
    groups: (Vec<Vec<Bound<'py, PyString>>>, usize),
    settings: &Settings,
) -> PyResult<(Grades<'py>, Vec<FailureRow>)> {
    let (by, bins) = groups;
    let (puzzles, mut column) = (&puzzles.with_solutions(&solutions)?, None);
    let (grids, replies) = match &answers {
        Answers::Grids(cells, are_given) => {
            (Some((Grids::new(cells, puzzles)?, are_given.as_slice()?)), Vec::new())
        }
        Answers::Replies(name, items) => (None, replies(name, items)?),
        Answers::Table(names, columns, has_puzzles) => {
            let columns = names.iter().zip(columns).map(|(name, items)| replies(name, items));
            let mut columns = columns.collect::<PyResult<Vec<_>>>()?;
            let rows = puzzles.records.iter().enumerate().filter_map(|(index, record)| {
                let fields = columns.iter().map_while(move |column| column.get(index));
                Some((
                    record.puzzle().ok()?,
                    record.alphabet(),
                    fields.map(|field| field.to_text().unwrap_or_default()),
                ))
            });
            let place = Column::of_replies(names, rows, *has_puzzles).map_err(|cause| {
                value_error(format_args!("{cause}; pass the replies' column as the answers"))
            })?;
            column = Some(names[place].clone());
            (None, columns.swap_remove(place))
        }
    };
    let by = Vec::from_iter(by.iter().map(|labels| texts(labels)));
    let answers = |entry: Entry<'_>, answers: &mut Vec<Answer>| {
        let index = index_of(entry);
        let reply = match (grids, entry.record().puzzle()) {
            (Some((grids, are_given)), Ok(puzzle)) if are_given.get(index) == Some(&true) => {
                &Value::Grid(grids.get(index, puzzle.layout()))
            }
            _ => replies.get(index).unwrap_or(&Value::Empty),
        };
        add_answers(entry, reply, answers);
    };
    let (mut summary, mut words, mut indices) = (Summary::default(), Vec::new(), Vec::new());
    let (mut status, mut blanks_right, mut faults, mut failures) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    settings.run(py, |driver| {
        let keep = |_: Entry<'_>, graded| {
            if let Graded::Done(grade) = graded { Some(grade) } else { None }
        };
        driver.run_in_order(
            &Grading { answers: &answers },
            &mut InMemory::new(puzzles),
            keep,
            |entry, grade| {
                let (index, grade) =
                    (index_of(entry), grade.transpose().expect("every reply is known"));
                summary.add(by.iter().filter_map(|labels| labels.get(index)), grade.as_ref().ok());
                let (word, share, fault) = match grade {
                    Ok(Grade { status, blanks_right, fault }) => {
                        (status.as_str(), blanks_right, fault)
                    }
                    Err(failed) => {
                        failures.push(failure::row(entry, failed.clone()));
                        (failed.status.as_str(), None, Some(failed.cause))
                    }
                };
                let place = words.iter().position(|&known| known == word).unwrap_or(words.len());
                words.extend((place == words.len()).then_some(word));
                faults.extend(fault.map(|fault| (status.len(), fault)));
                indices.push(index);
                status.push(place as u8);
                blanks_right.push(share.unwrap_or(f64::NAN));
                Ok(())
            },
        )
    })?;
    let groups = summary.groups(bins).into_iter().chain([(Vec::new(), summary.all)]);
    let fields = |totals| figures(&totals).map(|(name, value)| (name, Field::of(&value)));
    let totals = groups.map(|(names, totals)| (names, fields(totals))).collect();
    let (status, blanks_right) = (status.into_pyarray(py), blanks_right.into_pyarray(py));
    let index = indices.into_pyarray(py);
    Ok((Grades { index, status, words, blanks_right, faults, totals, column }, failures))
}

/// The values of the column `name`. Only those that are JSON can be lists of replies.
fn replies<'a>(name: &str, items: &'a [Bound<'_, PyAny>]) -> PyResult<Vec<Value<'a>>> {
    let of_text = if Column::names_several_replies(name) { Value::Json } else { Value::Text };
    let value = |item: &'a Bound<'_, PyAny>| match item.cast::<PyString>() {
        Ok(text) => Ok(of_text(text.to_string_lossy())),
        Err(_) => from_python(item),
    };
    items.iter().map(value).collect()
}

fn texts<'a>(strings: &'a [Bound<'_, PyString>]) -> Vec<Cow<'a, str>> {
    strings.iter().map(|text| text.to_string_lossy()).collect()
}

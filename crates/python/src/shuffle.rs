//! `shuffle`. It needs no threads to keep up with a model.
//!
//! The command's job gives each puzzle random numbers of its own. Here they come from one series,
//! because a seed must keep the copies that it has always given.

use crate::collection::Collection;
use crate::failure::{FailureRow, value_error};
use crate::grids::{Grids, GridsBuilder, NewGrids};
use crate::interrupt::Signals;
use crate::layout::Layout;
use crate::search::Given;
use nonet::formats::{NO_PUZZLE, RecordView, Records, Run, Value};
use nonet::grid::{Batch, Random, Symmetry};
use nonet::strategy::StatusWord;
use numpy::{PyReadonlyArray2, PyReadwriteArray2};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use std::ops::Range;
use std::sync::Arc;

/// So many cells are scrambled between two looks at the signals.
const CELLS_IN_A_STEP: usize = 1 << 16;

/// What each puzzle's field in a column has become. It is `None` if it holds no grid and stays as it
/// is, and empty if its grid does not fit the puzzle.
type Changed = Vec<Option<String>>;

/// The copies, their solutions, their columns, and the puzzles that have no copy.
type Shuffled<'py> = (Collection, Option<NewGrids<'py>>, Vec<Changed>, Vec<FailureRow>);

/// Scrambles each puzzle, and with it its solution and any grid in the `columns`, which have names.
/// With `out`, the copies of an array's puzzles go to its rows instead of into a collection.
#[pyfunction]
pub(crate) fn shuffle<'py>(
    py: Python<'py>,
    puzzles: Given<'_>,
    layout: &Layout,
    solutions: Option<PyReadonlyArray2<'_, u8>>,
    columns: Vec<(String, Vec<PyBackedStr>)>,
    seed: u64,
    mut out: Option<PyReadwriteArray2<'_, u8>>,
) -> PyResult<Shuffled<'py>> {
    let puzzles = &*puzzles.puzzles(layout)?;
    let mut out = out.as_mut().map(|out| out.as_slice_mut()).transpose()?;
    let mut shuffler = Shuffler {
        solutions: Grids::optional(&solutions, puzzles)?,
        columns: &columns,
        random: Random::new(seed),
        copies: Records::new(),
        new_solutions: GridsBuilder::default(),
        changed: vec![Vec::new(); columns.len()],
        failures: Vec::new(),
    };
    let (count, cells) = (puzzles.count(), puzzles.cells());
    shuffler.new_solutions.cells.reserve(solutions.as_ref().map_or(0, |_| count * cells));
    let (mut signals, mut spare, step) =
        (Signals::new(), Arc::default(), CELLS_IN_A_STEP.div_ceil(cells));
    py.detach(|| {
        (0..count).step_by(step).try_for_each(|start| {
            let (records, range) = puzzles.records(start..count.min(start + step), &mut spare);
            for (first, run) in records.runs_in(range.clone()) {
                let own = range.start.saturating_sub(first)..range.end - first;
                shuffler.run(start + first + own.start - range.start, run, own)?;
            }
            if let Some(out) = &mut out {
                let copies = std::mem::take(&mut shuffler.copies);
                for (row, copy) in out.chunks_exact_mut(cells).skip(start).zip(copies.iter()) {
                    match copy.puzzle() {
                        Ok(copy) => row.copy_from_slice(copy.givens()),
                        Err(_) => row.fill(NO_PUZZLE),
                    }
                }
            }
            signals.check()
        })
    })?;
    let Shuffler { copies, new_solutions, changed, failures, .. } = shuffler;
    let grids = solutions.map(|_| new_solutions.finish(py, cells)).transpose()?;
    Ok((Collection { records: Arc::new(copies), width: cells }, grids, changed, failures))
}

struct Shuffler<'a> {
    solutions: Option<Grids<'a>>,
    columns: &'a [(String, Vec<PyBackedStr>)],
    random: Random,
    copies: Records,
    new_solutions: GridsBuilder,
    changed: Vec<Changed>,
    failures: Vec<FailureRow>,
}

impl Shuffler<'_> {
    /// Scrambles those puzzles of `run` that are in `range`, the first of which has the index `first`.
    fn run(&mut self, first: usize, run: Run<'_>, range: Range<usize>) -> PyResult<()> {
        let batch = match run.batch() {
            Ok(batch) => batch,
            Err(cause) => {
                self.fail(first, cause.to_string());
                return Ok(());
            }
        };
        let layout = batch.layout();
        // Copies that keep their layout and have only givens are put end to end.
        let is_plain = !layout.has_constraints() && batch.marks().is_none();
        let mut symmetry = Symmetry::random(layout, &mut Random::new(0));
        let range = range.start..range.end.min(batch.len());
        let mut givens =
            Vec::with_capacity(usize::from(is_plain) * range.len() * layout.cell_count());
        let end_run = |copies: &mut Records, givens: &mut Vec<u8>| {
            let batch = Batch::from_givens(layout.clone(), std::mem::take(givens));
            batch.map(|batch| copies.push_batch(batch, run.alphabet())).map_err(value_error)
        };
        for (index, puzzle) in (first..).zip(range.clone().filter_map(|place| batch.get(place))) {
            let solution = self.solutions.map(|all| all.get(index, layout));
            if let Some(cause) =
                solution.and_then(|cells| solution_fault(puzzle.givens(), cells, layout.side()))
            {
                end_run(&mut self.copies, &mut givens)?;
                self.fail(index, cause.to_owned());
                continue;
            } else if is_plain {
                symmetry.redraw(&mut self.random);
                symmetry.append(puzzle.givens(), &mut givens).map_err(value_error)?;
            } else {
                let copy;
                (copy, symmetry) = puzzle.scrambled_with_symmetry(&mut self.random);
                self.copies.push_puzzle(copy.view(), run.alphabet());
            }
            if let Some(cells) = solution {
                symmetry.append(cells, &mut self.new_solutions.cells).map_err(value_error)?;
                self.new_solutions.count(cells.len(), 1);
            }
            if !self.columns.is_empty() {
                self.change_columns(run.get(range.start + index - first), index, &symmetry);
            }
        }
        end_run(&mut self.copies, &mut givens)
    }

    fn change_columns(
        &mut self,
        record: Option<RecordView<'_>>,
        index: usize,
        symmetry: &Symmetry,
    ) {
        for ((name, texts), changed) in self.columns.iter().zip(&mut self.changed) {
            let change = |cells: &[u8]| symmetry.apply(cells).ok();
            let value = record
                .zip(texts.get(index))
                .and_then(|(record, text)| record.changed_column(name, text, &change));
            changed.push(value.map(|value| match value {
                Value::Text(text) | Value::Json(text) => text.into_owned(),
                _ => String::new(),
            }));
        }
    }

    fn fail(&mut self, index: usize, cause: String) {
        self.failures.push((index, StatusWord::Unreadable.to_string(), cause.clone()));
        self.copies.push_unreadable(cause);
        self.new_solutions.push(&[]);
        self.changed.iter_mut().for_each(|changed| changed.push(None));
    }
}

/// Labels that count from 0, say, would come out as other digits altogether.
fn solution_fault(givens: &[u8], solution: &[u8], side: usize) -> Option<&'static str> {
    // A fold vectorises; a search that stops early does not.
    let differs = |(&given, &digit): (&u8, &u8)| (given != 0) & (digit != 0) & (given != digit);
    if givens.iter().zip(solution).fold(false, |any, pair| any | differs(pair)) {
        return Some("the solution does not keep the givens");
    }
    let largest = solution.iter().fold(0, |largest, &digit| digit.max(largest));
    (usize::from(largest) > side).then_some("the solution holds a number that is not a digit")
}

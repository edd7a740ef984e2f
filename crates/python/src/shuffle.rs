//! `shuffle`. It needs no threads to keep up with a model.
//!
//! The command's job gives each puzzle random numbers of its own. Here they come from one series,
//! because a seed must keep the copies that it has always given.

use crate::collection::Collection;
use crate::failure::value_error;
use crate::grids::{Grids, GridsBuilder, NewGrids};
use crate::interrupt::Signals;
use nonet::formats::{RecordView, Records, Run, Value};
use nonet::grid::{Batch, Random, Symmetry};
use nonet_jobs::source::Puzzles;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

/// So many cells are scrambled between two looks at the signals.
const CELLS_IN_A_STEP: usize = 1 << 16;

/// What each puzzle's field in a column has become. It is `None` if it holds no grid and stays as it
/// is, and empty if its grid does not fit the puzzle.
type Changed = Vec<Option<String>>;

/// Scrambles each puzzle, and with it its solution and any grid in the `columns`, which have names.
#[pyfunction]
pub(crate) fn shuffle<'py>(
    py: Python<'py>,
    puzzles: &Collection,
    solutions: Option<PyReadonlyArray2<'_, u8>>,
    columns: Vec<(String, Vec<PyBackedStr>)>,
    seed: u64,
) -> PyResult<(Collection, Option<NewGrids<'py>>, Vec<Changed>)> {
    let mut shuffler = Shuffler {
        solutions: Grids::optional(&solutions, puzzles)?,
        columns: &columns,
        random: Random::new(seed),
        copies: Records::new(),
        new_solutions: GridsBuilder::default(),
        changed: vec![Vec::new(); columns.len()],
    };
    let mut signals = Signals::new();
    py.detach(|| puzzles.records.runs().try_for_each(|run| shuffler.run(run, &mut signals)))?;
    let Shuffler { copies, new_solutions, changed, .. } = shuffler;
    let grids = solutions.map(|_| new_solutions.finish(py, puzzles.cells())).transpose()?;
    Ok((puzzles.derived(copies), grids, changed))
}

struct Shuffler<'a> {
    solutions: Option<Grids<'a>>,
    columns: &'a [(String, Vec<PyBackedStr>)],
    random: Random,
    copies: Records,
    new_solutions: GridsBuilder,
    changed: Vec<Changed>,
}

impl Shuffler<'_> {
    fn run(&mut self, run: Run<'_>, signals: &mut Signals) -> PyResult<()> {
        let batch = match run.batch() {
            Ok(batch) => batch,
            Err(cause) => {
                self.fail(cause.to_string());
                return Ok(());
            }
        };
        let (layout, first) = (batch.layout(), self.copies.len());
        // Copies that keep their layout and have only givens are put end to end.
        let is_plain = !layout.has_constraints() && batch.marks().is_none();
        let mut symmetry = Symmetry::random(layout, &mut Random::new(0));
        let mut givens = Vec::with_capacity(if is_plain { batch.givens().len() } else { 0 });
        self.new_solutions.cells.reserve(self.solutions.map_or(0, |_| batch.givens().len()));
        let end_run = |copies: &mut Records, givens: &mut Vec<u8>| {
            let batch = Batch::from_givens(layout.clone(), std::mem::take(givens));
            batch.map(|batch| copies.push_batch(batch, run.alphabet())).map_err(value_error)
        };
        for (index, puzzle) in (first..).zip(batch.iter()) {
            let solution = self.solutions.map(|all| all.get(index, layout));
            if let Some(cause) =
                solution.and_then(|cells| solution_fault(puzzle.givens(), cells, layout.side()))
            {
                end_run(&mut self.copies, &mut givens)?;
                self.fail(cause.to_owned());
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
                self.change_columns(run.get(index - first), index, &symmetry);
            }
            if index % CELLS_IN_A_STEP.div_ceil(layout.cell_count()) == 0 {
                signals.check()?;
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

    fn fail(&mut self, cause: String) {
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

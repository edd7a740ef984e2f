//! A Python function as a strategy, for the benchmark.
//!
//! The runner expects a strategy to watch its limits, which a Python function does not. So each
//! call is noted in [`Calls`], and the thread that waits for the benchmark raises an exception in
//! those that have gone on too long.

use crate::spelling;
use nonet::formats::{Losses, find_grid_of};
use nonet::grid::{Alphabet, BatchView, ConstraintKind, PuzzleView};
use nonet::strategy::{
    Answers, Counters, End, Limits, Outcome, Solver, Strategy, Unsupported, Visitor, Watch,
};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pyo3::create_exception!(
    nonet._native,
    Stopped,
    pyo3::exceptions::PyBaseException,
    "Ends a function's turn in a benchmark. `except Exception` does not catch it."
);

/// The calls in progress, by Python's number for their thread.
///
/// It is locked only by a thread that holds the interpreter's lock and runs no Python meanwhile.
/// So an exception cannot arrive after the call that it was meant for.
#[derive(Debug)]
pub(crate) struct Calls {
    running: Mutex<HashMap<u64, (Instant, Watch)>>,
    /// `threading.get_ident`.
    thread_number: Py<PyAny>,
    /// `PyThreadState_SetAsyncExc`, through ctypes.
    raise_in_thread: Py<PyAny>,
    /// No call is stopped sooner. The runner's warm-ups have far shorter limits, and an
    /// exception there could leave a function's imports or caches half made.
    least_time: Duration,
}

impl Calls {
    pub(crate) fn new(raise_in_thread: Bound<'_, PyAny>, least_time: Duration) -> PyResult<Self> {
        let thread_number =
            raise_in_thread.py().import("threading")?.getattr("get_ident")?.unbind();
        let (running, raise_in_thread) = (Mutex::default(), raise_in_thread.unbind());
        Ok(Self { running, thread_number, raise_in_thread, least_time })
    }

    /// Stops the calls that are overdue, or `all` of them. Returns whether any is running.
    pub(crate) fn stop(&self, py: Python<'_>, all: bool) -> PyResult<bool> {
        let running = self.lock(py);
        for (thread, (start, watch)) in running.iter() {
            if all || (start.elapsed() > self.least_time && watch.interruption().is_some()) {
                self.raise_in_thread.call1(py, (thread, py.get_type::<Stopped>()))?;
            }
        }
        Ok(!running.is_empty())
    }

    fn during<T>(
        &self,
        py: Python<'_>,
        watch: &Watch,
        call: impl FnOnce() -> PyResult<T>,
    ) -> PyResult<T> {
        let thread = self.thread_number.call0(py)?.extract(py)?;
        self.lock(py).insert(thread, (Instant::now(), watch.clone()));
        let result = call();
        self.lock(py).remove(&thread);
        result
    }

    fn lock(&self, _attached: Python<'_>) -> MutexGuard<'_, HashMap<u64, (Instant, Watch)>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What `nonet.bench` says about one function.
#[derive(Debug, FromPyObject)]
pub(crate) struct Adapter {
    name: String,
    /// Takes the side, and the puzzles as a list of strings or as cells end to end. It returns a
    /// list with each answer as a string, as cells, or as `None` for no solution.
    call: Py<PyAny>,
    batch: bool,
    takes_text: bool,
    any_layout: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub(crate) adapter: Arc<Adapter>,
    pub(crate) calls: Arc<Calls>,
}

impl Strategy for Function {
    fn name(&self) -> String {
        self.adapter.name.clone()
    }

    fn supports(&self, puzzle: PuzzleView<'_>) -> Result<(), Unsupported> {
        let refusal = Unsupported::new("the function takes only plain grids");
        (self.adapter.any_layout || Losses::of_array(puzzle).is_empty())
            .then_some(())
            .ok_or(refusal)
    }

    fn solver(&self) -> Box<dyn Solver> {
        Box::new(self.clone())
    }
}

impl Function {
    /// Each puzzle's grid, unverified, or else how they all ended.
    fn ask(&self, batch: BatchView<'_>, limits: &Limits) -> Result<Vec<Option<Vec<u8>>>, End> {
        batch.get(0).map_or(Ok(()), |puzzle| self.supports(puzzle)).map_err(End::Unsupported)?;
        if limits.is_cancelled() {
            return Err(End::Cancelled);
        }
        let watch = limits.watch();
        let answers = Python::attach(|py| {
            self.calls
                .during(py, &watch, || self.call(py, batch))
                .map_err(|error| End::Error(error.to_string()))
        });
        watch.interruption().map_or(answers, Err)
    }

    fn call(&self, py: Python<'_>, batch: BatchView<'_>) -> PyResult<Vec<Option<Vec<u8>>>> {
        let side = batch.layout().side();
        let puzzles = match self.adapter.takes_text {
            true => {
                let alphabet = Alphabet::standard(side);
                let texts: Vec<_> =
                    batch.iter().map(|one| spelling::whole(one, alphabet.as_ref())).collect();
                texts.into_pyobject(py)?
            }
            false if batch.layout().shape().is_some() => {
                return Err(crate::failure::value_error(
                    "a grid with a shape is passed as text; give form='str'",
                ));
            }
            false => PyBytes::new(py, batch.givens()).into_any(),
        };
        let answers: Vec<Bound<'_, PyAny>> =
            self.adapter.call.bind(py).call1((side, puzzles))?.extract()?;
        let grid = |answer: &Bound<'_, PyAny>| match answer.cast::<PyString>() {
            Ok(text) => find_grid_of(&text.to_string_lossy(), batch.layout(), None),
            Err(_) => answer.cast::<PyBytes>().ok().map(|cells| cells.as_bytes().to_vec()),
        };
        // Zeros are how a batch says that there is no solution.
        let is_filled = |cells: &Vec<u8>| cells.iter().any(|&digit| digit != 0);
        Ok(answers.iter().map(|answer| grid(answer).filter(is_filled)).collect())
    }
}

fn outcome(grid: Option<&[u8]>) -> Outcome {
    match grid {
        Some(_) => Outcome::new(End::Enough, 1, Counters::UNKNOWN),
        None => End::Exhausted.into(),
    }
}

impl Solver for Function {
    fn search(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        visit: Option<Visitor<'_>>,
    ) -> Outcome {
        let grid = match self.ask(puzzle.into(), limits) {
            Ok(mut grids) => grids.pop().flatten(),
            Err(end) => return end.into(),
        };
        if let Some((cells, visit)) = grid.as_deref().zip(visit) {
            _ = visit(cells);
        }
        outcome(grid.as_deref())
    }

    fn handles(&self, _kind: ConstraintKind) -> bool {
        self.adapter.any_layout
    }

    fn search_batch(&mut self, batch: BatchView<'_>, limits: &Limits, answers: &mut Answers) {
        let (outcomes, solutions) = answers.start(batch);
        let mut places = solutions.chunks_exact_mut(batch.layout().cell_count());
        let step = if self.adapter.batch { batch.len().max(1) } else { 1 };
        for (start, outcomes) in (0..).step_by(step).zip(outcomes.chunks_mut(step)) {
            let grids = self.ask(batch.slice(start..start + step), limits);
            for (index, result) in outcomes.iter_mut().enumerate() {
                let grid = grids.as_ref().map(|grids| grids.get(index)?.as_deref());
                *result = grid.map_or_else(|end| end.clone().into(), outcome);
                if let Some((place, cells)) = places.next().zip(grid.ok().flatten()) {
                    place.iter_mut().zip(cells).for_each(|(to, from)| *to = *from);
                }
            }
        }
    }
}

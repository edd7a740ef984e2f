//! `bench`.

use crate::collection::Collection;
use crate::failure::value_error;
use crate::function::{Adapter, Calls, Function};
use crate::grids::Grids;
use crate::interrupt::{Signals, is_running_after_a_wait};
use crate::settings::{thread_count, time_limit};
use nonet::report::Report;
use nonet::runner::bench::{BenchError, Benchmark, Dataset};
use nonet::runner::records::{self, Options};
use nonet::strategy::CancelFlag;
use nonet_jobs::all_cores;
use nonet_jobs::bench::{self as job, Method};
use numpy::PyReadonlyArray2;
use pyo3::exceptions::{PyFileExistsError, PyOSError};
use pyo3::prelude::*;
use std::panic::resume_unwind;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

/// After Ctrl-C, how long to wait for a function that is in compiled code, where no exception
/// reaches it. It is then left to end by itself.
const GRACE: Duration = Duration::from_secs(1);

/// The flags of `nonet bench`.
#[derive(Debug, FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Plan {
    limit: u64,
    threads: Vec<i64>,
    repeats: usize,
    timeout: Option<f64>,
    /// As with the flag, none is the default and 0 is no limit.
    max_time: Option<f64>,
    permute: bool,
    seed: u64,
    out: Option<PathBuf>,
    force: bool,
    resume: bool,
}

impl Plan {
    fn options(&self) -> PyResult<Options> {
        let threads = |&threads: &i64| Ok(thread_count(threads)?.unwrap_or_else(all_cores));
        let method = Method {
            limit: Some(self.limit),
            threads: self.threads.iter().map(threads).collect::<PyResult<_>>()?,
            repeats: Some(self.repeats),
            timeout: time_limit("timeout", self.timeout.or(Some(0.0)))?,
            max_time: time_limit("max_time", self.max_time)?,
            permute: self.permute,
            seed: Some(self.seed),
            shard: None,
        };
        Ok(method.options(Options::default()))
    }
}

#[derive(FromPyObject)]
pub(crate) enum Entrant {
    Strategy(String),
    Function(Adapter),
}

/// A dataset's name, puzzles and stored solutions.
type Input<'py> = (String, Bound<'py, Collection>, Option<PyReadonlyArray2<'py, u8>>);

#[pyfunction]
pub(crate) fn bench(
    py: Python<'_>,
    datasets: Vec<Input<'_>>,
    entrants: Vec<Entrant>,
    plan: Plan,
    raise_in_thread: Bound<'_, PyAny>,
) -> PyResult<Results> {
    let (options, cancel) = (plan.options()?, CancelFlag::new());
    let least_time = [options.timeout_ns, options.max_time_ns].into_iter().flatten().min();
    let calls = Arc::new(Calls::new(
        raise_in_thread,
        least_time.map_or(Duration::MAX, Duration::from_nanos),
    )?);
    let mut benchmark = job::benchmark(options).cancel_with(cancel.clone());
    let (mut specs, mut count) = (Vec::new(), 0);
    for entrant in entrants {
        benchmark = match entrant {
            Entrant::Strategy(spec) => {
                // `variants` leaves out a strategy that has come up before, so it must see all the names so far.
                specs.push(spec);
                let all = nonet::variants(specs.iter().map(String::as_str)).map_err(value_error)?;
                let known = std::mem::replace(&mut count, all.len());
                all.into_iter().skip(known).fold(benchmark, Benchmark::strategy)
            }
            Entrant::Function(adapter) => benchmark.outside_strategy(Box::new(Function {
                adapter: Arc::new(adapter),
                calls: Arc::clone(&calls),
            })),
        };
    }
    for (name, puzzles, solutions) in &datasets {
        let (puzzles, solutions) = (puzzles.get(), Grids::optional(solutions, puzzles.get())?);
        benchmark = benchmark.dataset(py.detach(|| dataset(name, puzzles, solutions))?);
    }
    if let Some(folder) = &plan.out {
        benchmark = benchmark.save_to(folder, job::if_exists(plan.resume, plan.force));
    }
    run(py, benchmark, &calls, &cancel).map(Results)
}

fn dataset(name: &str, puzzles: &Collection, solutions: Option<Grids<'_>>) -> PyResult<Dataset> {
    let (mut dataset, mut signals) = (Dataset::new(name), Signals::new());
    for (index, record) in puzzles.records.iter().enumerate() {
        match record.puzzle() {
            Ok(puzzle) => match solutions.and_then(|all| all.filled(index, puzzle.layout())) {
                // The results list the stored solutions that are wrong.
                Some(cells) => _ = dataset.push_solved(puzzle, None, cells),
                None => dataset.push(puzzle, None),
            },
            Err(_) => dataset.push_unreadable(),
        }
        signals.check()?;
    }
    Ok(dataset)
}

fn run(
    py: Python<'_>,
    benchmark: Benchmark,
    calls: &Calls,
    cancel: &CancelFlag,
) -> PyResult<records::Results> {
    let (running, mut ended) = mpsc::channel::<()>();
    let worker = thread::Builder::new().spawn(move || {
        let _running = running;
        benchmark.run()
    })?;
    while is_running_after_a_wait(py, &mut ended) {
        if let Err(signal) = py.check_signals().and_then(|()| calls.stop(py, false)) {
            cancel.cancel();
            // The runner saves what it has, so that the run can be resumed.
            let mut last_idle = Instant::now();
            while last_idle.elapsed() < GRACE && is_running_after_a_wait(py, &mut ended) {
                if !calls.stop(py, true)? {
                    last_idle = Instant::now();
                }
            }
            return Err(signal);
        }
    }
    py.detach(|| worker.join()).unwrap_or_else(|panic| resume_unwind(panic)).map_err(exception)
}

fn exception(error: BenchError) -> PyErr {
    match error {
        BenchError::Exists { .. } => PyFileExistsError::new_err(format!(
            "{error}; choose another folder, or add resume=True to finish them or force=True to replace them"
        )),
        BenchError::Folder(_) => PyOSError::new_err(error.to_string()),
        error => value_error(error),
    }
}

#[pyclass(frozen, module = "nonet._native")]
#[derive(Debug)]
pub(crate) struct Results(records::Results);

#[pymethods]
impl Results {
    /// The rows of `summary.csv`, as JSON.
    fn summary(&self) -> PyResult<String> {
        serde_json::to_string(&self.0.summary).map_err(value_error)
    }

    /// The rows of `puzzles.csv`, as JSON: all, or just those with a bad answer.
    fn puzzles(&self, py: Python<'_>, only_suspect: bool) -> PyResult<String> {
        let rows: Vec<_> =
            self.0.puzzles.iter().filter(|row| !only_suspect || row.is_suspect()).collect();
        py.detach(|| serde_json::to_string(&rows)).map_err(value_error)
    }

    fn report(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        let report = || Report::new(&self.0);
        py.detach(|| match format {
            "text" => Ok(report().terminal()),
            "markdown" => Ok(report().markdown()),
            "csv" => Ok(report().csv()),
            "latex" => Ok(report().latex()),
            "html" => Ok(report().html()),
            _ => Err(value_error(format_args!(
                "{format:?} is not a format; use text, markdown, csv, latex or html"
            ))),
        })
    }

    fn html_tables(&self) -> String {
        Report::new(&self.0).html_tables()
    }
}

/// The names of the built-in strategies.
#[pyfunction]
pub(crate) fn strategies() -> Vec<&'static str> {
    nonet::strategies().iter().map(|strategy| strategy.name).collect()
}

/// The default limit on solutions, number of timed passes, and seconds for a puzzle.
#[pyfunction]
pub(crate) fn bench_defaults() -> (u64, usize, Option<f64>) {
    let Options { limit, repeats, timeout_ns, .. } = Options::default();
    (limit, repeats, timeout_ns.map(|ns| Duration::from_nanos(ns).as_secs_f64()))
}

/// The strategies that a benchmark times unless it is told.
#[pyfunction]
pub(crate) fn default_strategies(limit: u64) -> Vec<&'static str> {
    job::default_strategies(limit)
}

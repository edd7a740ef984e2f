use super::case::Case;
use super::clock::{Clock, TimeLimits, WallClock};
use super::executor::Executor;
use super::in_process::InProcess;
use super::journal::{self, Journal};
use super::memory::SolverCommand;
use super::pool::Pool;
use super::scheduler::Scheduler;
use super::shuffled::Shuffled;
use super::{BenchError, Dataset, IfExists, OutsideSolver, Progress, machine};
use crate::records::writing::carried_column_names;
use crate::records::{MASK, Name, Options, PuzzleRow, Results, Run, StrategyInfo};
use nonet_strategy::{CancelFlag, Strategy};
use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;
use std::process::Command;

type Keep = Box<dyn FnMut(&PuzzleRow) -> bool + Send>;
type Watcher = Box<dyn FnMut(Progress<'_>) + Send>;

/// Strategies, datasets and options, ready to [run](Self::run).
#[derive(Default)]
#[must_use]
pub struct Benchmark {
    options: Options,
    datasets: Vec<Dataset>,
    executors: Vec<Box<dyn Executor>>,
    referee: Option<Box<dyn Strategy>>,
    solver_command: Option<Box<SolverCommand>>,
    folder: Option<(PathBuf, IfExists)>,
    cancel: CancelFlag,
    vector_level: Option<String>,
    command: Vec<String>,
    keep: Option<Keep>,
    watcher: Option<Watcher>,
}

impl Benchmark {
    /// A benchmark with nothing to time yet.
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// Adds a dataset.
    pub fn dataset(mut self, dataset: Dataset) -> Self {
        self.datasets.push(dataset);
        self
    }

    /// Adds a strategy. It must obey its limits, since nothing can stop it from outside. One
    /// that [finds solutions only](Strategy::finds_solutions_only) is timed to a first solution.
    pub fn strategy(mut self, strategy: Box<dyn Strategy>) -> Self {
        let limit = if strategy.finds_solutions_only() { 1 } else { self.options.limit };
        self.executors.push(Box::new(InProcess::new(strategy, limit)));
        self
    }

    /// Adds a program.
    pub fn outside(mut self, solver: OutsideSolver) -> Self {
        self.executors.push(solver.into_executor(self.options.timeout()));
        self
    }

    /// Adds an outside solver that runs in this process, such as a function in another language.
    /// Whatever the options' limit, it is asked for a first solution, and the
    /// [referee](Self::referee) checks it when it finds none.
    pub fn outside_strategy(mut self, strategy: Box<dyn Strategy>) -> Self {
        self.executors.push(Box::new(InProcess::outside(strategy)));
        self
    }

    /// The strategies and outside solvers that have been added, in order.
    pub fn solvers(&self) -> impl Iterator<Item = &StrategyInfo> {
        self.executors.iter().map(|executor| executor.info())
    }

    /// Names a strategy, never timed, to check what an outside solver says about a puzzle that no
    /// timed strategy searched through. Without one, such a claim of "no solution" is believed.
    pub fn referee(mut self, strategy: Box<dyn Strategy>) -> Self {
        self.referee = Some(strategy);
        self
    }

    /// Lets the strategies' [peak memory](crate::records::SummaryRow::peak_bytes) be measured.
    /// Given a strategy's name and the limit on solutions, `command` must start a process that
    /// searches the puzzles on its standard input, which are JSON Lines, with that strategy on one
    /// thread.
    pub fn solver_command(
        mut self,
        command: impl Fn(&str, u64) -> Command + Send + Sync + 'static,
    ) -> Self {
        self.solver_command = Some(Box::new(command));
        self
    }

    /// Saves the results in `folder` as they come.
    pub fn save_to(mut self, folder: impl Into<PathBuf>, if_exists: IfExists) -> Self {
        self.folder = Some((folder.into(), if_exists));
        self
    }

    /// Stops early when `flag` is raised, with results that are not [complete](Run::complete).
    pub fn cancel_with(mut self, flag: CancelFlag) -> Self {
        self.cancel = flag;
        self
    }

    /// Records the vector instructions that the strategies use.
    pub fn vector_level(mut self, level: impl Into<String>) -> Self {
        self.vector_level = Some(level.into());
        self
    }

    /// Records the command line that asked for the run.
    pub fn command(mut self, words: impl IntoIterator<Item = String>) -> Self {
        self.command = words.into_iter().collect();
        self
    }

    /// Calls `watcher` before each step, while nothing is being timed.
    pub fn watch(mut self, watcher: impl FnMut(Progress<'_>) + Send + 'static) -> Self {
        self.watcher = Some(Box::new(watcher));
        self
    }

    /// Returns only the puzzle rows that `keep` asks for. The [folder](Self::save_to) still gets
    /// them all. On a large dataset the returned rows would take most of the memory.
    pub fn keep_rows(mut self, keep: impl FnMut(&PuzzleRow) -> bool + Send + 'static) -> Self {
        self.keep = Some(Box::new(keep));
        self
    }

    /// Measures everything. In the results, secrets and home folders are [masked](Run::mask).
    ///
    /// # Errors
    /// If there is nothing to measure, two things have one name, or the folder cannot be used.
    pub fn run(mut self) -> Result<Results, BenchError> {
        let mut keep = self.keep.take().unwrap_or_else(|| Box::new(|_| true));
        let mut watcher = self.watcher.take().unwrap_or_else(|| Box::new(|_| {}));
        self.run_on(&WallClock::new(), &mut keep, &mut watcher)
    }

    pub(super) fn run_on(
        self,
        clock: &dyn Clock,
        keep: &mut dyn FnMut(&PuzzleRow) -> bool,
        watcher: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Results, BenchError> {
        let (mut run, carried_names) = (self.describe(), self.carried_names());
        validate(&run, &self.datasets).map_err(BenchError::Invalid)?;
        let masking = run.mask();
        let Self { options, datasets, executors, referee, solver_command, folder, cancel, .. } =
            self;
        let start_pool = |&threads: &usize| Pool::new(threads, clock, cancel.clone());
        let pools = options.threads.iter().map(start_pool).collect::<Result<Vec<_>, _>>()?;
        let resumes = matches!(&folder, Some((_, IfExists::Resume)));
        let folder = folder.map(|(path, if_exists)| if_exists.claim(&path)).transpose()?;

        let shuffle = |dataset| Shuffled::new(dataset, &options, &carried_names);
        let datasets: Vec<Shuffled> = datasets.into_iter().map(shuffle).collect();
        let mut cases = Vec::new();
        for (info, dataset) in run.datasets.iter().zip(&datasets) {
            for (strategy, executor) in run.strategies.iter().zip(&executors) {
                let names = [&info.name, &strategy.name];
                let case = |pool| Case::new(names, dataset, executor.as_ref(), pool, &masking);
                cases.extend(pools.iter().map(case));
            }
        }

        let run = match &folder {
            Some(folder) if resumes && Results::exist_in(folder.path()) => {
                let (mut saved, mut puzzles) = (journal::saved_run(folder, &run)?, Vec::new());
                journal::restore(folder, &saved, &mut cases, |row| {
                    puzzles.extend(Some(row).filter(|row| saved.run.complete && keep(row)));
                })?;
                if saved.run.complete {
                    saved.puzzles = puzzles;
                    return Ok(saved);
                }
                saved.run
            }
            Some(folder) => folder.clear().map(|()| run)?,
            None => run,
        };
        let journal = Journal::start(folder.as_ref(), &run, clock, &cases)?;
        let (options, referee, cancel) = (&options, referee.as_deref(), &cancel);
        let solver_command = solver_command.as_deref();
        Ok(Scheduler { cases, options, referee, solver_command, cancel, journal, watcher }
            .run(run.clone(), keep)?)
    }

    /// The input's names for the carried columns of all the datasets, each once.
    fn carried_names(&self) -> Vec<String> {
        let mut seen = HashSet::new();
        let names = self.datasets.iter().flat_map(|dataset| &dataset.carried_names);
        names.filter(|&name| seen.insert(name)).cloned().collect()
    }

    fn describe(&self) -> Run {
        let mut run = Run::default();
        run.rustc_version = env!("NONET_RUSTC_VERSION").to_owned();
        run.debug_build = cfg!(debug_assertions);
        run.started = super::clock::date_and_time();
        run.command = self.command.clone();
        run.machine = machine::describe(self.vector_level.clone());
        run.options = self.options.clone();
        run.strategies = self.solvers().cloned().collect();
        run.datasets = self.datasets.iter().map(Dataset::info).collect();
        run.carried_columns = carried_column_names(&self.carried_names());
        run
    }
}

impl fmt::Debug for Benchmark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Benchmark").field("options", &self.options).finish_non_exhaustive()
    }
}

fn validate(run: &Run, datasets: &[Dataset]) -> Result<(), String> {
    for (info, dataset) in run.datasets.iter().zip(datasets) {
        if let Some(shard) = dataset.shard.filter(|&shard| Some(shard) != run.options.shard) {
            return Err(format!("the dataset {:?} holds only shard {shard}", info.name.as_str()));
        }
    }
    for info in &run.strategies {
        if info.command.as_deref().unwrap_or(&info.name).contains(MASK) {
            let name = info.name.as_str();
            return Err(format!(
                "the command of {name:?} has {MASK} in it; put the real value there"
            ));
        }
    }
    let Options { repeats, threads, .. } = &run.options;
    if *repeats == 0 || threads.contains(&0) {
        return Err(missing(if *repeats == 0 { "repeat" } else { "thread" }));
    }
    distinct("dataset", run.datasets.iter().map(|dataset| dataset.name.clone()))?;
    distinct("strategy", run.strategies.iter().map(|strategy| strategy.name.clone()))?;
    distinct("thread count", threads.iter().map(|threads| threads.to_string().into()))
}

fn missing(what: &str) -> String {
    format!("a benchmark needs at least one {what}")
}

/// Rows are told apart by these names alone.
fn distinct(what: &str, mut names: impl Iterator<Item = Name>) -> Result<(), String> {
    let mut seen = HashSet::new();
    match names.find(|name| !seen.insert(name.clone())) {
        Some(name) => Err(format!("the {what} {:?} is given twice", name.as_str())),
        None if seen.is_empty() => Err(missing(what)),
        None => Ok(()),
    }
}

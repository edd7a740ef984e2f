//! An outside solver as its callers and the benchmark see it.

use super::command::Template;
use super::habits::{Delivery, Habits, Settings};
use super::job::Job;
use super::process::Watch;
use super::program::Program;
use super::{latency, pass, probe};
use crate::bench::clock::FOREVER;
use crate::bench::executor::{Executor, Pass, PassError, PassPlan};
use crate::bench::memory::MemoryTrial;
use crate::bench::pool::Pool;
use crate::bench::queue::Worker;
use crate::bench::workload::Workload;
use crate::records::{MASK, Name, StrategyInfo};
use nonet_formats::short_killer;
use nonet_grid::{Layout, Puzzle, PuzzleView};
use nonet_strategy::{CancelFlag, Strategy};
use std::time::Duration;

/// A pass is one lap, since a second would let the program remember its answers.
const GOOD_LAP: Duration = Duration::from_millis(200);

/// A shell command that solves puzzles.
///
/// After [`probe`](Self::probe) it may read and write them in almost any way. Without that, it must
/// read one puzzle a line and write one line for each. The last whole grid on a line is then the
/// answer, and a line without one says that there is no solution. Nor does it get latencies.
///
/// The command runs under `sh` in a process group of its own, so it needs Unix.
#[derive(Clone, Debug)]
pub struct OutsideSolver {
    program: Program,
    overrides: Settings,
    samples: Vec<Puzzle>,
    notes: Vec<String>,
}

/// Why an outside solver's habits could not be set or found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProbeError {
    /// There is no such habit, or it has no such value.
    #[error("{0}")]
    BadHabit(String),
    /// No form of input brought a solution.
    #[error("{name} did not solve an easy puzzle in any form that was tried")]
    NoFit {
        /// The solver.
        name: Name,
        /// Lines that show what was sent, what came back and what to try. They may hold control
        /// characters.
        transcript: Vec<String>,
    },
    /// The command was copied from results, in which its secrets are masked.
    #[error("the command has {MASK} in it; put the real value there")]
    Masked,
    /// The flag was raised.
    #[error("interrupted")]
    Cancelled,
}

impl OutsideSolver {
    /// A program that stops at the first solution.
    pub fn new(name: impl Into<Name>, command: impl Into<String>) -> Self {
        let mut program = Program::default();
        (program.info.name, program.info.limit) = (name.into(), 1);
        program.info.command = Some(command.into());
        Self { program, overrides: Settings::new(), samples: Vec::new(), notes: Vec::new() }
    }

    /// Says that it looks for a second solution, and writes the word `multiple` if there is one.
    /// The [`probe`](Self::probe) checks that, and otherwise takes it to stop at the first.
    #[must_use]
    pub fn proving_uniqueness(mut self) -> Self {
        self.program.info.limit = 2;
        self
    }

    /// Gives the [`probe`](Self::probe) some of the puzzles that will be timed. If the program
    /// crashes on them, it looks for habits with which it does not.
    #[must_use]
    pub fn with_samples<'a>(mut self, puzzles: impl IntoIterator<Item = PuzzleView<'a>>) -> Self {
        let can_be_sent = |puzzle: &PuzzleView<'_>| {
            puzzle.layout().is_plain() && puzzle.marks().is_none() && puzzle.is_consistent()
        };
        self.samples = puzzles.into_iter().filter(can_be_sent).map(PuzzleView::to_puzzle).collect();
        self
    }

    /// What a run will record about it.
    pub fn info(&self) -> &StrategyInfo {
        &self.program.info
    }

    /// Fixes one of its [habits](StrategyInfo::habits), such as `blank` to `0`, for a later
    /// [`probe`](Self::probe) to take as given.
    ///
    /// # Errors
    /// If there is no such habit or value.
    pub fn with_habit(mut self, habit: &str, value: &str) -> Result<Self, ProbeError> {
        let refuse =
            |advice| ProbeError::BadHabit(format!("cannot set {habit:?} to {value:?}: {advice}"));
        Habits::default().set(habit, value).map_err(refuse)?;
        self.overrides.insert(habit.to_owned(), value.to_owned());
        Ok(self)
    }

    /// Runs the program on a few easy puzzles of these `layouts`, to find how it wants its puzzles
    /// and where its answers stand. From then on, `{file}` in the command stands for a file of
    /// puzzles, and `{puzzle}` for one puzzle.
    ///
    /// If a layout is that of a killer in the [short format](short_killer), the program
    /// is also sent an easy killer, which it must answer with one line. If it solves only plain
    /// puzzles, killers are `unsupported`, and the other way round.
    ///
    /// The program gets `timeout` to answer, but at least 2 and at most 30 seconds, and up to four
    /// times that on an overloaded machine. Nothing is run if no layout is
    /// [plain](Layout::is_plain) or such a killer's, or if the system is not Unix.
    ///
    /// # Errors
    /// If it solves none of them, its command is a masked one, or `cancel` is raised.
    pub fn probe(
        mut self,
        layouts: &[Layout],
        timeout: Option<Duration>,
        cancel: &CancelFlag,
    ) -> Result<Self, ProbeError> {
        let Self { program, overrides, samples, notes } = &mut self;
        if program.command().contains(MASK) {
            return Err(ProbeError::Masked);
        }
        let via = Template::new(program.command()).via_if_literal();
        program.habits = Habits { via, ..Habits::PLAIN }.overridden_by(overrides);
        program.info.habits = overrides.clone();
        program.timeout = timeout.unwrap_or(FOREVER);
        let (has_killers, layouts) = (layouts.iter().any(is_killer), distinct_and_plain(layouts));
        if (layouts.is_empty() && !has_killers) || cfg!(not(unix)) {
            return Ok(self);
        }
        let (name, limit) = (program.info.name.clone(), program.info.limit);
        match probe::run(program, overrides, &layouts, has_killers, samples, cancel) {
            _ if cancel.is_cancelled() => return Err(ProbeError::Cancelled),
            Err(transcript) if program.layouts.is_empty() => {
                return Err(ProbeError::NoFit { name, transcript });
            }
            Err(transcript) => {
                notes.push(format!("{name} solved no easy puzzle, but its lines will be judged."));
                notes.extend(transcript);
            }
            Ok(()) => {}
        }
        program.info.habits = program.habits.settings();
        notes.extend(describe(program, &layouts));
        notes.extend((program.info.limit < limit).then(|| {
            "    It missed a second solution, so it is ranked as finding the first. To prove \
             uniqueness, it must write that solution, the word multiple, or PUZZLE:2."
                .to_owned()
        }));
        Ok(self)
    }

    /// Lines for people on what the [probe](Self::probe) found, and on how start-up will be
    /// treated.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(in crate::bench) fn into_executor(mut self, timeout: Duration) -> Box<dyn Executor> {
        self.program.timeout = timeout;
        Box::new(self.program)
    }
}

/// What the program does, and what that means for its times and for these plain `layouts`.
fn describe(program: &Program, layouts: &[&Layout]) -> Vec<String> {
    let timing = match program.habits.answers {
        _ if program.takes_one_puzzle() => {
            "takes one puzzle a process, so every time includes its start-up"
        }
        Delivery::AtOnce => "answers each puzzle at once, so it starts before the clock does",
        Delivery::ToTerminal => {
            "answers in bulk, so its start-up is subtracted, and its latencies are taken through a terminal"
        }
        Delivery::Buffered => {
            "answers in bulk, so it gets no latencies, and its start-up is subtracted"
        }
    };
    let mut lines = vec![format!("{} {timing}.", program.info.name)];
    lines.push(format!("    Its habits: {}", program.habits.in_brief()));
    if program.only_killers {
        lines.push("    It solved no easy plain puzzle, so those are unsupported.".to_owned());
    }
    for layout in
        layouts.iter().filter(|layout| !program.only_killers && !program.can_be_sent(layout))
    {
        lines.push(format!("    It did not solve an easy {layout}, so those are unsupported."));
    }
    if program.only_plain {
        let reason = match program.answers_in_lines() {
            true => "It did not solve an easy killer",
            false => "Its output is not one line for each puzzle",
        };
        lines.push(format!("    {reason}, so killers are unsupported."));
    }
    lines
}

/// Whether the short format holds its cages.
fn is_killer(layout: &Layout) -> bool {
    layout.has_constraints() && short_killer::write(Puzzle::empty(layout.clone()).view()).is_some()
}

/// The classic layout first, since most programs know only that, and then the smallest.
fn distinct_and_plain(layouts: &[Layout]) -> Vec<&Layout> {
    let mut distinct = Vec::new();
    for layout in layouts.iter().filter(|layout| layout.is_plain()) {
        if !distinct.contains(&layout) {
            distinct.push(layout);
        }
    }
    distinct
        .sort_by_cached_key(|layout| if layout.is_classic() { 0 } else { layout.side() as u64 });
    distinct
}

impl Executor for Program {
    fn info(&self) -> &StrategyInfo {
        &self.info
    }

    fn strategy(&self) -> Option<&dyn Strategy> {
        None
    }

    fn startup(&self, pool: &Pool<'_>) -> Option<Duration> {
        self.startup(Watch::of(pool))
    }

    fn attempt_each(&self, worker: &mut Worker<'_>) {
        latency::attempt_each(self, worker);
    }

    fn good_lap(&self, pool: &Pool<'_>) -> Duration {
        match self.habits.answers {
            Delivery::AtOnce => GOOD_LAP,
            // Start-up is subtracted, so its jitter must be small beside the rest.
            Delivery::ToTerminal | Delivery::Buffered => {
                GOOD_LAP.max(self.startup(Watch::of(pool)).unwrap_or_default() * 20)
            }
        }
    }

    fn starts_cold(&self) -> bool {
        !self.takes_one_puzzle()
    }

    fn peak_bytes(&self, trial: &MemoryTrial<'_>) -> Option<u64> {
        let most = if self.takes_one_puzzle() { 1 } else { usize::MAX };
        let puzzles = trial.puzzles.iter().copied().take(most);
        let Job { shell, mut stdin, workspace, .. } =
            Job::new(self.command(), &self.habits, puzzles, None).ok()?;
        // A runtime's heap and its compiler take a while to reach their usual size.
        trial.run(shell, &mut stdin, self.example_time * 2 + GOOD_LAP, &workspace.watchdog)
    }

    fn pass(
        &self,
        pool: &Pool<'_>,
        workload: &Workload<'_>,
        plan: PassPlan,
    ) -> Result<Pass, PassError> {
        pass::run(self, pool, workload, plan.at_most)
    }
}

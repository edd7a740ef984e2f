//! An outside solver as its callers and the benchmark see it.

use super::command::Template;
use super::findings::{Findings, Kinds};
use super::habits::{Habits, Settings, Via};
use super::probe::{Conclusion, Probe, SlowedClock};
use super::process::Watch;
use super::program::Program;
use super::{latency, pass};
use crate::bench::clock::FOREVER;
use crate::bench::executor::{Executor, Pass, PassError, PassPlan};
use crate::bench::pool::Pool;
use crate::bench::queue::Worker;
use crate::bench::workload::Workload;
use crate::records::{MASK, Name, StrategyInfo};
use nonet_formats::short_killer;
use nonet_grid::{Layout, Puzzle};
use nonet_strategy::{CancelFlag, Strategy};
use std::time::Duration;

/// A pass is one lap, since a second would let the program remember its answers.
const GOOD_LAP: Duration = Duration::from_millis(200);

/// A shell command that solves puzzles.
///
/// After [`probe`](Self::probe) it may read and write them in almost any way. Without that, it must
/// read one puzzle a line and write one line for each. The last whole grid on a line is then the
/// answer, and a line without one says that there is no solution.
///
/// The command runs under `sh` in a process group of its own, so it needs Unix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutsideSolver {
    info: StrategyInfo,
    overrides: Settings,
    findings: Findings,
    notes: Vec<String>,
}

/// Why an outside solver's habits could not be set or found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProbeError {
    /// There is no such habit, or it has no such value.
    #[error("cannot set {habit:?} to {value:?}: {advice}")]
    BadHabit {
        /// The name that was given.
        habit: String,
        /// The value that was given.
        value: String,
        /// What would be right.
        advice: String,
    },
    /// No form of input brought a solution.
    #[error("{name} did not solve an easy puzzle in any form that was tried")]
    NoFit {
        /// The solver.
        name: Name,
        /// Lines that show what was sent and what came back. They may hold control characters.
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
        let command = Some(command.into());
        let info = StrategyInfo { name: name.into(), limit: 1, command, ..StrategyInfo::default() };
        Self {
            info,
            overrides: Settings::new(),
            findings: Findings::new(Habits::PLAIN),
            notes: Vec::new(),
        }
    }

    /// Says that it looks for a second solution, and writes the word `multiple` if there is one.
    #[must_use]
    pub fn proving_uniqueness(mut self) -> Self {
        self.info.limit = 2;
        self
    }

    /// What a run will record about it.
    pub fn info(&self) -> &StrategyInfo {
        &self.info
    }

    /// Fixes one of its [habits](StrategyInfo::habits), such as `blank` to `0`, for a later
    /// [`probe`](Self::probe) to take as given.
    ///
    /// # Errors
    /// If there is no such habit or value.
    pub fn with_habit(mut self, habit: &str, value: &str) -> Result<Self, ProbeError> {
        let (habit, value, mut habits) = (habit.to_owned(), value.to_owned(), Habits::PLAIN);
        if let Err(advice) = habits.set(&habit, &value) {
            return Err(ProbeError::BadHabit { habit, value, advice });
        }
        self.overrides.insert(habit, value);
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
    /// [plain](Layout::is_plain) or such a killer's, or if the system is not Unix. Then, and when it
    /// has solved only a killer, the program is taken to answer a line with a line, and only the
    /// placeholders and any [fixed habits](Self::with_habit) apply.
    ///
    /// # Errors
    /// If it solves none of them, its command is a masked one, or `cancel` is raised.
    pub fn probe(
        mut self,
        layouts: &[Layout],
        timeout: Option<Duration>,
        cancel: &CancelFlag,
    ) -> Result<Self, ProbeError> {
        if self.info.command.as_ref().is_some_and(|command| command.contains(MASK)) {
            return Err(ProbeError::Masked);
        }
        let (has_killers, layouts) = (layouts.iter().any(is_killer), distinct_and_plain(layouts));
        if (layouts.is_empty() && !has_killers) || cfg!(not(unix)) {
            return Ok(self.with_assumed_habits());
        }
        let clock = SlowedClock::for_this_machine();
        let (watch, timeout) = (Watch { clock: &clock, cancel }, timeout.unwrap_or(FOREVER));
        let classic = [&Layout::classic()];
        let to_try = if layouts.is_empty() { &classic[..] } else { &layouts };
        let mut probe = Probe::new(&self.info, &self.overrides, to_try, timeout, watch);
        let conclusion = match has_killers {
            false => probe.run(),
            true if layouts.is_empty() => probe.run_for_killers(self.assumed_habits()),
            true => probe.run_for_both_kinds(self.assumed_habits()),
        };
        let name = self.info.name.clone();
        (self.findings, self.notes) = match conclusion {
            _ if cancel.is_cancelled() => return Err(ProbeError::Cancelled),
            Conclusion::NoFit(transcript) => return Err(ProbeError::NoFit { name, transcript }),
            Conclusion::OnlyKillers => return Ok(self.for_killers_only(!layouts.is_empty())),
            Conclusion::Fits(findings) => (findings, Vec::new()),
            Conclusion::AlwaysWrong(findings, mut notes) => {
                notes.insert(
                    0,
                    format!("{name} solved no easy puzzle, but its lines will be judged."),
                );
                (findings, notes)
            }
        };
        self.findings.example_time = clock.real_time(self.findings.example_time);
        self.info.habits = self.findings.habits.settings();
        self.notes.push(format!("{name} {}.", self.findings.describe()));
        self.notes.push(format!("    Its habits: {}", self.findings.habits.in_brief()));
        for layout in layouts.into_iter().filter(|layout| !self.findings.can_be_sent(layout)) {
            self.notes
                .push(format!("    It did not solve an easy {layout}, so those are unsupported."));
        }
        if self.findings.kinds == Kinds::OnlyPlain {
            let reason = match self.findings.answers_in_lines() {
                true => "It did not solve an easy killer",
                false => "Its output is not one line for each puzzle",
            };
            self.notes.push(format!("    {reason}, so killers are unsupported."));
        }
        Ok(self)
    }

    fn for_killers_only(mut self, has_failed_at_plain: bool) -> Self {
        self = self.with_assumed_habits();
        self.notes = vec![format!("{} solved an easy killer.", self.info.name)];
        if has_failed_at_plain {
            self.findings.kinds = Kinds::OnlyKillers;
            self.notes.push("    It solved no easy plain puzzle, so those are unsupported.".into());
        }
        self
    }

    fn assumed_habits(&self) -> Habits {
        let template = Template::new(self.info.command.as_deref().unwrap_or_default());
        let via = if template.may_be_literal { Via::Stdin } else { template.via };
        Habits { via, ..Habits::PLAIN }.overridden_by(&self.overrides)
    }

    fn with_assumed_habits(mut self) -> Self {
        self.findings = Findings::new(self.assumed_habits());
        self.info.habits = self.overrides.clone();
        self
    }

    /// Lines for people on what the [probe](Self::probe) found, and on how start-up will be treated.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(in crate::bench) fn into_executor(self, timeout: Duration) -> Box<dyn Executor> {
        Box::new(Program::new(self.info, self.findings, timeout))
    }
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
    distinct.sort_by_key(|layout| (!layout.is_classic(), layout.side()));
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
        match self.answers_at_once() {
            Some(true) => GOOD_LAP,
            // Start-up is subtracted, so its jitter must be small beside the rest.
            _ => GOOD_LAP.max(self.startup(Watch::of(pool)).unwrap_or_default() * 20),
        }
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

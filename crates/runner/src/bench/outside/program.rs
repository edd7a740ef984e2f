//! All that is known about an outside solver.

use super::example::Example;
use super::habits::{Habits, PerProcess, Reading};
use super::no_answer::{Exit, NoAnswer};
use super::process::Watch;
use super::reply;
use super::scan::Scanner;
use super::trial::Trial;
use crate::bench::clock::nanos;
use crate::records::StrategyInfo;
use nonet_grid::Layout;
use std::collections::BTreeSet;
use std::sync::OnceLock;
use std::time::Duration;

/// The default is a program that answers a line with a line, when its input ends.
#[derive(Clone, Debug, Default)]
pub(super) struct Program {
    pub(super) info: StrategyInfo,
    pub(super) habits: Habits,
    /// The time allowed for a puzzle.
    pub(super) timeout: Duration,
    /// The layouts that it was seen to solve.
    pub(super) layouts: Vec<KnownLayout>,
    /// Whether it solved an easy killer but no plain puzzle, or the other way round.
    pub(super) only_killers: bool,
    pub(super) only_plain: bool,
    /// How it ends, if it does so on meeting a puzzle with no solution.
    pub(super) exit_if_unsolvable: Option<Exit>,
    /// The words that it writes when all is well.
    usual_words: BTreeSet<String>,
    /// Whether it keeps running after the end of its input.
    pub(super) outlives_input: bool,
    /// How long it took to start and answer an easy puzzle.
    pub(super) example_time: Duration,
    startup: OnceLock<Option<Duration>>,
}

#[derive(Clone, Debug)]
pub(super) struct KnownLayout {
    /// Two puzzles that it solves. One is sent after a puzzle to mark the end of that one's answer.
    pub(super) markers: [Example; 2],
    /// The bytes from an answer's first cell to its last.
    pub(super) extent: usize,
}

impl Program {
    /// The same program, as it was before the probe.
    pub(super) fn without_findings(self) -> Self {
        Self { info: self.info, timeout: self.timeout, ..Self::default() }
    }

    pub(super) fn command(&self) -> &str {
        self.info.command.as_deref().unwrap_or_default()
    }

    pub(super) fn time_to_start(&self) -> Duration {
        self.timeout.clamp(Duration::from_secs(2), Duration::from_secs(30))
    }

    /// The time that is left out of its figures for starting: the median of three runs with no
    /// puzzles. `None` if it takes one puzzle a process, or does not end when its input does.
    pub(super) fn startup(&self, watch: Watch<'_>) -> Option<Duration> {
        let once = |_| {
            let wait = self.time_to_start();
            let trial = Trial::run(self.command(), &self.habits, &[], wait, watch, |_| false);
            trial.exit().map(|_| nanos(trial.time))
        };
        *self.startup.get_or_init(|| {
            let runs = (!self.takes_one_puzzle() && !self.outlives_input).then_some(0..3)?;
            let mut times = runs.map(once).collect::<Option<Vec<_>>>()?;
            times.sort_unstable();
            Some(Duration::from_nanos(times[1]))
        })
    }

    pub(super) fn known(&self, layout: &Layout) -> Option<&KnownLayout> {
        self.layouts.iter().find(|known| known.markers[0].puzzle.layout() == layout)
    }

    /// A program that answers in lines can speak for itself about any layout of a kind that it
    /// knows.
    pub(super) fn can_be_sent(&self, layout: &Layout) -> bool {
        let is_other_kind =
            if layout.has_constraints() { self.only_plain } else { self.only_killers };
        !is_other_kind && (self.answers_in_lines() || self.known(layout).is_some())
    }

    pub(super) fn answers_in_lines(&self) -> bool {
        self.habits.output == Reading::Lines
    }

    pub(super) fn takes_one_puzzle(&self) -> bool {
        self.habits.puzzles == PerProcess::One
    }

    /// Whether nothing but a marker shows where an answer ends.
    pub(super) fn needs_markers(&self) -> bool {
        !self.answers_in_lines() && !self.takes_one_puzzle()
    }

    /// The marker to follow a process's puzzle number `turn`, if it needs one.
    pub(super) fn marker(&self, layout: &Layout, turn: usize) -> Option<&Example> {
        self.known(layout).filter(|_| self.needs_markers()).map(|known| &known.markers[turn % 2])
    }

    pub(super) fn scanner(&self, layout: &Layout) -> Scanner {
        Scanner::new(&self.habits, layout)
    }

    /// Whether the program ended because its answer is complete, rather than by crashing: it takes
    /// one puzzle and ended well, or it ended just as it did on a puzzle with no solution.
    pub(super) fn is_regular_end(&self, end: &NoAnswer, wrote_a_grid: bool) -> bool {
        let NoAnswer::Ended(exit) = end else { return false };
        let is_same = |other: &Exit| {
            other.code == exit.code && prose(&other.last_line).eq(prose(&exit.last_line))
        };
        let is_done = exit.code == Some(0) || (wrote_a_grid && exit.is_deliberate());
        (self.takes_one_puzzle() && is_done)
            || self.exit_if_unsolvable.as_ref().is_some_and(is_same)
    }

    /// The lines of `text` that have a word which is not usual, joined by spaces.
    pub(super) fn unusual_lines(&self, text: &str) -> String {
        let is_unusual = |line: &&str| prose(line).any(|word| !self.usual_words.contains(word));
        text.lines().filter(is_unusual).map(str::trim).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn add_usual_words(&mut self, output: &[u8]) {
        self.usual_words.extend(prose(&String::from_utf8_lossy(output)).map(str::to_owned));
    }
}

/// The words that hold no number, and are not a large grid's digits.
fn prose(text: &str) -> impl Iterator<Item = &str> {
    let is_prose =
        |word: &&str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    reply::words(text).filter(is_prose)
}

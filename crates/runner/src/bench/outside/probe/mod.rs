//! Works out a program's habits from puzzles whose answers are known.
//!
//! It is sent one easy puzzle in form after form, until its output holds the solution. That gives
//! the form that it reads and the way that it writes. A few more runs show whether it takes several
//! puzzles, what it does when there is no solution or several, whether it crashes, and whether it
//! answers at once. None of this is timed. Banners, prompts, echoes, frames, colours and the exit
//! status make no difference.
//!
//! A killer is sent in one form only, a line in the short format, and its answer must be one line.
//! That line has 81 characters, so a solver of plain puzzles may well answer it, wrongly. So
//! killers are withheld from a program that solves an easy plain puzzle but not an easy killer.

mod forms;
mod samples;
mod search;
mod slowed_clock;

use super::ask::{self, LONG_SILENCE, Question};
use super::example::Example;
use super::habits::{Delivery, Habits, PerProcess, Reading, Separator, Settings};
use super::job::Job;
use super::no_answer::Exit;
use super::process::{Process, Watch};
use super::program::{KnownLayout, Program};
use super::reply::Reply;
use super::scan;
use super::trial::Trial;
use crate::bench::clock::WallClock;
use crate::bench::machine;
use crate::records::Status;
use nonet_grid::{Layout, Puzzle, PuzzleView};
use nonet_strategy::CancelFlag;
use slowed_clock::SlowedClock;
use std::time::Duration;

/// The most by which a busy machine lengthens the probe's waits. Some waits always run out, so
/// without a bound the probe would take too long.
const MOST_SLOWDOWN: f64 = 4.0;

/// A wrong form can make a program spin, so at first each gets only this long, or three times as
/// long as the program has been seen to need.
const SHORT_WAIT: Duration = Duration::from_millis(600);

/// How many puzzles of a layout are tried, to find two that the program solves.
const EXAMPLES: u64 = 6;

/// Finds the habits of `program` on the plain `layouts`, and on a killer if it `has_killers` to
/// solve. Until then it must have the habits that are assumed for killers.
///
/// If it solves nothing, this returns what was sent and what came back. If it can be judged all the
/// same, it then knows a layout.
pub(super) fn run(
    program: &mut Program,
    overrides: &Settings,
    layouts: &[&Layout],
    has_killers: bool,
    samples: &[Puzzle],
    cancel: &CancelFlag,
) -> Result<(), Vec<String>> {
    let slowdown = machine::load().clamp(1.0, MOST_SLOWDOWN);
    let watch = Watch { clock: &SlowedClock { wall: WallClock::new(), slowdown }, cancel };
    let (has_plain, classic) = (!layouts.is_empty(), [&Layout::classic()]);
    let layouts = if has_plain { layouts } else { &classic };
    let (longest_run, crashes, failures) = Default::default();
    let mut probe =
        Probe { program, overrides, layouts, samples, watch, longest_run, crashes, failures };
    let result = probe.try_each_kind(has_plain, has_killers);
    probe.try_open_input();
    probe.try_two_solutions();
    program.example_time = program.example_time.mul_f64(slowdown);
    result
}

struct Probe<'a> {
    /// What has been found so far.
    program: &'a mut Program,
    overrides: &'a Settings,
    /// Plain, distinct, and at least one.
    layouts: &'a [&'a Layout],
    /// Some of the puzzles that it will be timed on.
    samples: &'a [Puzzle],
    watch: Watch<'a>,
    /// The longest that the program has taken to end by itself.
    longest_run: Option<Duration>,
    /// How it has ended on failing at a puzzle that has a solution.
    crashes: Vec<Exit>,
    /// The first trial that failed, and the one with the most output.
    failures: Vec<Trial>,
}

/// An example that was solved.
#[derive(Clone)]
struct Fit {
    habits: Habits,
    example: Example,
    extent: usize,
    trial: Trial,
}

impl Probe<'_> {
    /// With killers alone, plain puzzles are tried only if the killer fails, to tell a program that
    /// does not know killers from one that does not work.
    fn try_each_kind(&mut self, has_plain: bool, has_killers: bool) -> Result<(), Vec<String>> {
        let killer_failure = match (!has_plain).then(|| self.try_killer()) {
            Some(Ok(())) => return Ok(()),
            tried => tried.and_then(Result::err),
        };
        let test_inputs = forms::test_inputs(self.program.command(), self.layouts, self.overrides);
        let first = test_inputs.first().map_or(Habits::PLAIN, |input| input.habits);
        let mut untried = test_inputs.into_iter();
        if let Some(fit) = self.find_form(&mut untried) {
            self.study(fit);
            self.avoid_crashes(&mut untried);
            self.program.only_plain = has_killers
                && (!has_plain || !self.program.answers_in_lines() || self.try_killer().is_err());
            return Ok(());
        }
        if !self.accept_wrong_answers(first)
            && has_plain
            && has_killers
            && self.try_killer().is_ok()
        {
            self.program.only_killers = true;
            return Ok(());
        }
        Err(killer_failure.unwrap_or_else(|| self.explain_failures()))
    }

    /// What was sent and what came back, and then what to try.
    fn explain_failures(&self) -> Vec<String> {
        // A program that ended well on some form is judged by that, and not by the forms it refused.
        let ended_well = |trial: &&Trial| trial.exit().is_some_and(|exit| exit.code == Some(0));
        let telling = self.failures.iter().find(ended_well).or(self.failures.first());
        let advice = telling.map(|trial| {
            trial.advice(|| self.trial(trial.habits, &[], self.short_wait(), |_| false)).to_owned()
        });
        self.failures.iter().flat_map(Trial::transcript).chain(advice).collect()
    }

    fn full_wait(&self) -> Duration {
        self.program.time_to_start() + SHORT_WAIT
    }

    fn short_wait(&self) -> Duration {
        (SHORT_WAIT + self.longest_run.unwrap_or_default() * 3).min(self.full_wait())
    }

    fn trial(
        &self,
        habits: Habits,
        puzzles: &[PuzzleView<'_>],
        wait: Duration,
        is_enough: impl Fn(&[u8]) -> bool,
    ) -> Trial {
        Trial::run(self.program.command(), &habits, puzzles, wait, self.watch, is_enough)
    }

    /// A trial whose output should end with the solution of `last`, within so many short `waits`.
    fn trial_ending_with(
        &self,
        habits: Habits,
        puzzles: &[PuzzleView<'_>],
        last: &Example,
        waits: u32,
    ) -> Trial {
        self.trial(habits, puzzles, self.short_wait() * waits, |output| {
            find(output, last, habits).is_some()
        })
    }

    /// An error shows what was sent and what came back.
    fn try_killer(&mut self) -> Result<(), Vec<String>> {
        let (habits, killer) = (self.program.habits, Example::killer());
        let is_solved = |output: &[u8]| {
            let solves =
                |line| Reply::of_line(line, killer.puzzle.layout()).solves(killer.puzzle.view());
            String::from_utf8_lossy(output).lines().next().is_some_and(solves)
        };
        // Its speed on plain puzzles says little about killers, for which it may first build
        // tables.
        let trial = self.trial(habits, &[killer.puzzle.view()], self.full_wait(), is_solved);
        if habits.output != Reading::Lines || !is_solved(&trial.output) {
            return Err(trial.transcript());
        }
        self.program.example_time = self.program.example_time.max(trial.time);
        self.program.layouts.push(KnownLayout { markers: [killer.clone(), killer], extent: 0 });
        Ok(())
    }

    fn study(&mut self, first: Fit) {
        let second = self.second_fit(&first);
        self.program.habits = first.habits;
        self.program.example_time = first.trial.time.max(second.trial.time);
        self.program.outlives_input = first.trial.exit().is_none() && second.trial.exit().is_none();
        let stream = self.try_several(&first, &second);
        for trial in [&first.trial, &second.trial].into_iter().chain(&stream) {
            self.program.add_usual_words(&trial.output);
        }
        let unsolvable = self.try_unsolvable(&first, &second);
        let in_lines =
            |stream| is_in_lines(self.program.habits, &first, &stream, unsolvable.as_ref());
        if !self.overrides.contains_key("output")
            && stream.is_some_and(in_lines)
            && !self.lists_solutions(&first)
        {
            self.program.habits = Habits::PLAIN.overridden_by(self.overrides);
        }
        self.add_layout(first, second);
        if self.program.answers_in_lines() {
            self.program.exit_if_unsolvable = None;
        } else {
            self.layouts.iter().for_each(|layout| self.try_layout(layout));
        }
    }

    fn add_layout(&mut self, first: Fit, second: Fit) {
        let markers = [first.example, second.example];
        self.program.layouts.push(KnownLayout { markers, extent: first.extent });
    }

    /// Another example of the same layout that it solves, or else the same one.
    fn second_fit(&mut self, first: &Fit) -> Fit {
        let examples =
            (0..EXAMPLES).map(|number| Example::new(first.example.puzzle.layout(), number));
        let mut others = examples.filter(|other| other.solution != first.example.solution);
        others
            .find_map(|other| self.try_example(first.habits, other))
            .unwrap_or_else(|| first.clone())
    }

    fn try_example(&mut self, habits: Habits, example: Example) -> Option<Fit> {
        let trial = self.trial_ending_with(habits, &[example.puzzle.view()], &example, 1);
        let Some(extent) = find(&trial.output, &example, habits) else {
            self.crashes.extend(trial.exit().cloned());
            return None;
        };
        Some(Fit { habits, example, extent, trial })
    }

    /// Finds whether it takes several puzzles, and if so returns the trial of three that showed it.
    fn try_several(&mut self, first: &Fit, second: &Fit) -> Option<Trial> {
        let habits = first.habits;
        if habits.puzzles == PerProcess::One {
            return None;
        }
        let (one, two) = (&first.example, &second.example);
        let puzzles = [one, two, two].map(|example| example.puzzle.view());
        for separator in [Separator::None, Separator::EmptyLine] {
            let form = Habits { separator, ..habits }.overridden_by(self.overrides);
            let trial = self.trial_ending_with(form, &puzzles, two, 5);
            let has = |example| find(&trial.output, example, form).is_some();
            // The first answer may be wrong by chance, or the same as the second.
            let has_grown = trial.output.len() > first.trial.output.len() * 2;
            if has(two) && ((one != two && has(one)) || has_grown) {
                self.program.habits = form;
                return Some(trial);
            }
        }
        self.program.habits =
            Habits { puzzles: PerProcess::One, ..habits }.overridden_by(self.overrides);
        None
    }

    fn try_unsolvable(&mut self, first: &Fit, second: &Fit) -> Option<Trial> {
        let (unsolvable, next) = (first.example.unsolvable()?, &second.example);
        let three = [first.example.puzzle.view(), unsolvable.view(), next.puzzle.view()];
        let puzzles = if self.program.takes_one_puzzle() { &three[1..2] } else { &three };
        let trial = self.trial_ending_with(self.program.habits, puzzles, next, 3);
        if find(&trial.output, next, self.program.habits).is_none() {
            let exit =
                trial.exit().filter(|exit| exit.is_deliberate() && !self.crashes.contains(exit));
            self.program.exit_if_unsolvable = exit.cloned();
        }
        Some(trial)
    }

    /// Whether a puzzle with several solutions gets several lines.
    fn lists_solutions(&self, first: &Fit) -> bool {
        let puzzle = first.example.ambiguous();
        // The first solution is no reason to stop waiting, since the next may take a while.
        let has_two = |output: &[u8]| String::from_utf8_lossy(output).lines().count() > 1;
        has_two(&self.trial(first.habits, &[puzzle.view()], self.short_wait() * 3, has_two).output)
    }

    fn try_layout(&mut self, layout: &Layout) {
        let (program, side) = (&*self.program, layout.side());
        if program.known(layout).is_some() {
            return;
        }
        let has_alphabet =
            self.layouts.iter().any(|other| other.side() > 9 && program.known(other).is_some());
        let forms: Vec<Habits> = match has_alphabet || side <= 9 {
            true => vec![program.habits],
            false => forms::with_each_alphabet(program.habits, side, self.overrides).collect(),
        };
        let example = Example::new(layout, 0);
        if let Some(first) =
            forms.into_iter().find_map(|form| self.try_example(form, example.clone()))
        {
            self.program.habits = first.habits;
            let second = self.second_fit(&first);
            self.add_layout(first, second);
        }
    }

    /// Finds whether it answers with its input still open.
    fn try_open_input(&mut self) {
        let program = &mut *self.program;
        let wait = program.example_time * 3 + LONG_SILENCE;
        if !program.habits.is_interactive() || self.overrides.contains_key("answers") {
            return;
        }
        for delivery in [Delivery::AtOnce, Delivery::ToTerminal] {
            program.habits.answers = delivery;
            if let Some(process) = ask::started_copy(program, wait, self.watch) {
                ask::finish(program, process);
                return;
            }
        }
        program.habits.answers = Delivery::Buffered;
    }

    /// A program that is said to prove uniqueness, but calls a puzzle with several solutions
    /// solved, stops at the first.
    fn try_two_solutions(&mut self) {
        let (program, wait) = (&*self.program, self.full_wait());
        let known = program.layouts.iter().map(|known| &known.markers[0]);
        let mut plain = known.filter(|example| example.puzzle.layout().is_plain());
        let Some(example) = plain.find(|example| example.puzzle.layout().side() > 1) else {
            return;
        };
        let puzzle = example.ambiguous();
        let question = Question::new(program, puzzle.view(), 0, true);
        let ask = || {
            let job = Job::new(program.command(), &program.habits, question.to_send(), None)?;
            question.read(&mut Process::start(job, wait, self.watch)?)
        };
        let is_fooled = |reply: Reply| reply.judge(puzzle.view(), 2).status == Status::Solved;
        if program.info.limit > 1 && ask().is_ok_and(is_fooled) {
            self.program.info.limit = 1;
        }
    }

    /// A program that gives a grid, the puzzle or `unsupported` on each line is wrong, not misread,
    /// so it is run and judged all the same. So is one whose output the user has declared as
    /// `lines`. Returns whether this is such a program.
    fn accept_wrong_answers(&mut self, habits: Habits) -> bool {
        let examples = [0, 1].map(|number| Example::new(self.layouts[0], number));
        let answers_each = || {
            let puzzles = examples.each_ref().map(|example| example.puzzle.view());
            let lines = self.trial_ending_with(habits, &puzzles, &examples[1], 1).lines();
            let is_answer = |(line, puzzle): (&String, PuzzleView<'_>)| {
                let (reply, is_echo) =
                    (Reply::of_line(line, puzzle.layout()), line.trim() == puzzle.to_string());
                reply.grid.is_some() || reply.says("unsupported") || is_echo
            };
            lines.len() == 2 && lines.iter().zip(puzzles).all(is_answer)
        };
        let is_declared = self.overrides.contains_key("output") && habits.output == Reading::Lines;
        let may_be_plain = habits == Habits::PLAIN && self.longest_run.is_some();
        let is_accepted = is_declared || (may_be_plain && answers_each());
        if is_accepted {
            self.program.habits = habits;
            self.program.example_time = self.longest_run.unwrap_or_default();
            self.program.layouts.push(KnownLayout { markers: examples, extent: 0 });
        }
        is_accepted
    }
}

/// The extent of the example's solution in `output`, if it is there when read by `habits`.
fn find(output: &[u8], example: &Example, habits: Habits) -> Option<usize> {
    let side = example.puzzle.layout().side();
    scan::locate(output, &example.solution, side, [habits]).map(|(_, extent)| extent)
}

/// Whether it reads the plain form and writes exactly a line for each puzzle, as long as it lives.
/// `stream` and `unsolvable` had three puzzles each, and the second of `unsolvable` has no
/// solution.
fn is_in_lines(habits: Habits, first: &Fit, stream: &Trial, unsolvable: Option<&Trial>) -> bool {
    let Habits { output, cell_gap, row_gap, answers, .. } = Habits::PLAIN;
    let reads_plain = Habits { output, cell_gap, row_gap, answers, ..habits } == Habits::PLAIN;
    let puzzle = first.example.puzzle.view();
    let is_one_line = matches!(&first.trial.lines()[..], [line]
        if Reply::of_line(line, puzzle.layout()).solves(puzzle));
    let has_each_line = |trial: &Trial, before_failing: usize| {
        let has_failed = trial.exit().is_none_or(|exit| exit.code != Some(0));
        trial.lines().len() == 3 || (has_failed && trial.lines().len() <= before_failing)
    };
    reads_plain
        && is_one_line
        && has_each_line(stream, 2)
        && unsolvable.is_none_or(|trial| has_each_line(trial, 1))
}

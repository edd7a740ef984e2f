//! Works out a program's habits from puzzles whose answers are known.
//!
//! It is sent one easy puzzle in form after form, until its output holds the solution. That gives
//! the form that it reads and the way that it writes. A few more runs show whether it takes several
//! puzzles, what it does when there is no solution, and whether it answers at once. None of this
//! is timed. Banners, prompts, echoes, frames, colours and the exit status make no difference.

mod forms;
mod killers;
mod slowed_clock;
mod trial;

pub(super) use slowed_clock::SlowedClock;

use super::example::Example;
use super::findings::{Findings, KnownLayout};
use super::habits::{Delivery, Habits, PerProcess, Separator, Settings};
use super::process::{Exit, Watch};
use super::program::{self, Program};
use super::reply::Reply;
use super::scan;
use crate::records::StrategyInfo;
use forms::TestInput;
use nonet_grid::{Layout, PuzzleView};
use std::time::Duration;
use trial::Trial;

/// A wrong form can make a program spin, so at first each gets only this long, or three times as
/// long as the program has been seen to need.
const SHORT_WAIT: Duration = Duration::from_millis(600);

/// Once so many forms have been late, a program that has never ended is probably just slow.
const LATE_FORMS: usize = 8;

/// How many of those get the full time, for a program that has never ended.
const FULL_WAITS: usize = 3;

/// How many puzzles of a layout are tried, to find two that the program solves.
const EXAMPLES: u64 = 6;

pub(super) enum Conclusion {
    Fits(Findings),
    /// It solved a killer, and either no plain puzzle or was sent none.
    OnlyKillers,
    /// It solved nothing, but answers in lines, so it can be judged. This is what it was like.
    AlwaysWrong(Findings, Vec<String>),
    /// What was sent and what came back.
    NoFit(Vec<String>),
}

pub(super) struct Probe<'a> {
    info: &'a StrategyInfo,
    overrides: &'a Settings,
    /// Plain, distinct, and at least one.
    layouts: &'a [&'a Layout],
    watch: Watch<'a>,
    full_wait: Duration,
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

impl<'a> Probe<'a> {
    pub(super) fn new(
        info: &'a StrategyInfo,
        overrides: &'a Settings,
        layouts: &'a [&'a Layout],
        timeout: Duration,
        watch: Watch<'a>,
    ) -> Self {
        let full_wait = program::time_to_start(timeout) + SHORT_WAIT;
        let (crashes, failures) = (Vec::new(), Vec::new());
        Self { info, overrides, layouts, watch, full_wait, longest_run: None, crashes, failures }
    }

    pub(super) fn run(&mut self) -> Conclusion {
        let test_inputs = forms::test_inputs(self.command(), self.layouts, self.overrides);
        let first = test_inputs.first().map_or(Habits::PLAIN, |input| input.habits);
        match self.find_form(test_inputs) {
            Some(fit) => Conclusion::Fits(self.study(fit)),
            None => self.give_up(first),
        }
    }

    fn command(&self) -> &'a str {
        self.info.command.as_deref().unwrap_or_default()
    }

    fn short_wait(&self) -> Duration {
        (SHORT_WAIT + self.longest_run.unwrap_or_default() * 3).min(self.full_wait)
    }

    /// `last` is the example whose solution should end the output.
    fn trial(
        &self,
        habits: Habits,
        puzzles: &[PuzzleView<'_>],
        last: &Example,
        wait: Duration,
    ) -> Trial {
        let is_enough = |output: &[u8]| trial::find(output, last, habits).is_some();
        Trial::run(self.command(), &habits, puzzles, wait, self.watch, is_enough)
    }

    fn find_form(&mut self, test_inputs: Vec<TestInput>) -> Option<Fit> {
        let mut untried = test_inputs.into_iter();
        // The first search breaks off if the program seems slow. Once it has been seen to end, the
        // short wait allows for its speed, and the other forms get their turn.
        self.search(&mut untried)
            .or_else(|| self.longest_run.and_then(|_| self.search(&mut untried)))
    }

    /// Tries each form with the short wait, and then a few of the late ones with the full wait.
    fn search(&mut self, untried: &mut impl Iterator<Item = TestInput>) -> Option<Fit> {
        let mut late = Vec::new();
        while !self.watch.cancel.is_cancelled()
            && (self.longest_run.is_some() || late.len() < LATE_FORMS)
            && let Some(input) = untried.next()
        {
            match self.try_form(input, self.short_wait()) {
                Ok(fit) => return Some(fit),
                Err(has_ended) => late.extend((!has_ended).then_some(input)),
            }
        }
        late.sort_by_key(|input| input.example);
        for (tried, input) in late.into_iter().enumerate().take(LATE_FORMS) {
            if self.watch.cancel.is_cancelled()
                || (self.longest_run.is_none() && tried == FULL_WAITS)
            {
                break;
            } else if let Ok(fit) = self.try_form(input, self.full_wait) {
                return Some(fit);
            }
        }
        None
    }

    /// An error says whether the program ended by itself.
    fn try_form(&mut self, input: TestInput, wait: Duration) -> Result<Fit, bool> {
        let example = Example::new(self.layouts[input.layout], input.example);
        let side = example.puzzle.layout().side();
        let locate = |output: &[u8]| {
            let ways = scan::ways_to_read(input.habits, side);
            scan::locate(
                output,
                &example.solution,
                side,
                ways.map(|way| way.overridden_by(self.overrides)),
            )
        };
        let (habits, puzzles) = (&input.habits, [example.puzzle.view()]);
        let is_enough = |output: &[u8]| locate(output).is_some();
        let trial = Trial::run(self.command(), habits, &puzzles, wait, self.watch, is_enough);
        let (found, has_ended) = (locate(&trial.output), trial.exit().is_some());
        if has_ended || found.is_some() {
            self.longest_run = self.longest_run.max(Some(trial.time));
        }
        if let Some((habits, extent)) = found {
            return Ok(Fit { habits, example, extent, trial });
        }
        if self
            .failures
            .last()
            .is_none_or(|most| has_ended && trial.output.len() > most.output.len())
        {
            self.failures.truncate(1);
            self.failures.push(trial);
        }
        Err(has_ended)
    }

    fn study(&mut self, first: Fit) -> Findings {
        let second = self.second_fit(&first);
        let mut findings = Findings::new(first.habits);
        findings.example_time = first.trial.time.max(second.trial.time);
        findings.outlives_input = first.trial.exit().is_none() && second.trial.exit().is_none();
        let stream = self.try_several(&mut findings.habits, &first, &second);
        for trial in [&first.trial, &second.trial].into_iter().chain(&stream) {
            findings.add_usual_words(&trial.output);
        }
        let unsolvable = self.try_unsolvable(&mut findings, &first, &second);
        let in_lines = |stream| is_in_lines(findings.habits, &first, &stream, unsolvable.as_ref());
        if !self.overrides.contains_key("output")
            && stream.is_some_and(in_lines)
            && !self.lists_solutions(&first)
        {
            findings.habits = Habits::PLAIN.overridden_by(self.overrides);
        }
        findings.layouts.push(known_layout(first, second));
        if findings.answers_in_lines() {
            findings.exit_if_unsolvable = None;
        } else {
            self.try_other_layouts(&mut findings);
        }
        self.try_open_input(findings)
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
        let trial = self.trial(habits, &[example.puzzle.view()], &example, self.short_wait());
        let Some(extent) = trial::find(&trial.output, &example, habits) else {
            self.crashes.extend(trial.exit().cloned());
            return None;
        };
        Some(Fit { habits, example, extent, trial })
    }

    /// Finds whether it takes several puzzles, and if so returns the trial of three that showed it.
    fn try_several(&self, habits: &mut Habits, first: &Fit, second: &Fit) -> Option<Trial> {
        if habits.puzzles == PerProcess::One {
            return None;
        }
        let (one, two) = (&first.example, &second.example);
        let puzzles = [one, two, two].map(|example| example.puzzle.view());
        for separator in [Separator::None, Separator::EmptyLine] {
            let form = Habits { separator, ..*habits }.overridden_by(self.overrides);
            let trial = self.trial(form, &puzzles, two, self.short_wait() * 5);
            let has = |example| trial::find(&trial.output, example, form).is_some();
            // The first answer may be wrong by chance, or the same as the second.
            let has_grown = trial.output.len() > first.trial.output.len() * 2;
            if has(two) && ((one != two && has(one)) || has_grown) {
                *habits = form;
                return Some(trial);
            }
        }
        *habits = Habits { puzzles: PerProcess::One, ..*habits }.overridden_by(self.overrides);
        None
    }

    fn try_unsolvable(&self, findings: &mut Findings, first: &Fit, second: &Fit) -> Option<Trial> {
        let (unsolvable, next) = (first.example.unsolvable()?, &second.example);
        let three = [first.example.puzzle.view(), unsolvable.view(), next.puzzle.view()];
        let puzzles = if findings.takes_one_puzzle() { &three[1..2] } else { &three };
        let trial = self.trial(findings.habits, puzzles, next, self.short_wait() * 3);
        if trial::find(&trial.output, next, findings.habits).is_none() {
            let exit =
                trial.exit().filter(|exit| exit.is_deliberate() && !self.crashes.contains(exit));
            findings.exit_if_unsolvable = exit.cloned();
        }
        Some(trial)
    }

    /// Whether a puzzle with several solutions gets several lines.
    fn lists_solutions(&self, first: &Fit) -> bool {
        let puzzle = first.example.ambiguous();
        // The first solution is no reason to stop waiting, since the next may take a while.
        let has_two = |output: &[u8]| String::from_utf8_lossy(output).lines().count() > 1;
        let (puzzles, wait) = ([puzzle.view()], self.short_wait() * 3);
        let trial = Trial::run(self.command(), &first.habits, &puzzles, wait, self.watch, has_two);
        has_two(&trial.output)
    }

    fn try_other_layouts(&mut self, findings: &mut Findings) {
        for &layout in self.layouts {
            if findings.known(layout).is_some() {
                continue;
            }
            let has_alphabet = self
                .layouts
                .iter()
                .any(|other| other.side() > 9 && findings.known(other).is_some());
            let forms: Vec<Habits> = match has_alphabet || layout.side() <= 9 {
                true => vec![findings.habits],
                false => forms::with_each_alphabet(findings.habits, layout.side(), self.overrides)
                    .collect(),
            };
            let example = Example::new(layout, 0);
            if let Some(first) =
                forms.into_iter().find_map(|form| self.try_example(form, example.clone()))
            {
                findings.habits = first.habits;
                let second = self.second_fit(&first);
                findings.layouts.push(known_layout(first, second));
            }
        }
    }

    fn try_open_input(&self, findings: Findings) -> Findings {
        let program = Program::new(self.info.clone(), findings, self.full_wait);
        let Findings { habits, layouts, example_time, .. } = &program.findings;
        let easy = layouts[0].markers[1].puzzle.view();
        let is_at_once = habits.is_interactive()
            && !self.overrides.contains_key("answers")
            && program.answers_before_the_end(easy, *example_time, self.watch);
        let answers = if is_at_once { Delivery::AtOnce } else { Delivery::Buffered };
        let habits = Habits { answers, ..*habits }.overridden_by(self.overrides);
        Findings { habits, ..program.findings }
    }

    /// A program that gives a grid, the puzzle or `unsupported` on each line is wrong, not misread,
    /// so it is run and judged all the same. So is one whose output the user has declared as
    /// `lines`.
    fn give_up(&self, habits: Habits) -> Conclusion {
        let transcript = self.failures.iter().flat_map(Trial::transcript).collect();
        let examples = [0, 1].map(|number| Example::new(self.layouts[0], number));
        let mut findings = Findings::new(habits);
        let answers_each = || {
            let puzzles = examples.each_ref().map(|example| example.puzzle.view());
            let trial = self.trial(habits, &puzzles, &examples[1], self.short_wait());
            let is_answer = |(line, puzzle): (&String, PuzzleView<'_>)| {
                let reply = Reply::of_line(line, puzzle.layout(), Duration::ZERO);
                reply.grid.is_some()
                    || reply.says("unsupported")
                    || line.trim() == puzzle.to_string()
            };
            trial.lines().len() == 2 && trial.lines().iter().zip(puzzles).all(is_answer)
        };
        let is_declared = self.overrides.contains_key("output") && findings.answers_in_lines();
        let may_be_plain = habits == Habits::PLAIN && self.longest_run.is_some();
        if !(is_declared || (may_be_plain && answers_each())) {
            return Conclusion::NoFit(transcript);
        }
        findings.example_time = self.longest_run.unwrap_or_default();
        findings.layouts.push(KnownLayout { markers: examples, extent: 0 });
        Conclusion::AlwaysWrong(self.try_open_input(findings), transcript)
    }
}

fn known_layout(first: Fit, second: Fit) -> KnownLayout {
    KnownLayout { markers: [first.example, second.example], extent: first.extent }
}

/// Whether it reads the plain form and writes exactly a line for each puzzle, as long as it lives.
/// `stream` and `unsolvable` had three puzzles each, and the second of `unsolvable` has no solution.
fn is_in_lines(habits: Habits, first: &Fit, stream: &Trial, unsolvable: Option<&Trial>) -> bool {
    let Habits { output, cell_gap, row_gap, answers, .. } = Habits::PLAIN;
    let reads_plain = Habits { output, cell_gap, row_gap, answers, ..habits } == Habits::PLAIN;
    let puzzle = first.example.puzzle.view();
    let is_one_line = matches!(&first.trial.lines()[..], [line]
        if Reply::of_line(line, puzzle.layout(), Duration::ZERO).solves(puzzle));
    let has_each_line = |trial: &Trial, before_failing: usize| {
        let has_failed = trial.exit().is_none_or(|exit| exit.code != Some(0));
        trial.lines().len() == 3 || (has_failed && trial.lines().len() <= before_failing)
    };
    reads_plain
        && is_one_line
        && has_each_line(stream, 2)
        && unsolvable.is_none_or(|trial| has_each_line(trial, 1))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::bench::clock::FOREVER;
    use crate::bench::outside::habits::Shape;
    use nonet_strategy::CancelFlag;

    #[test]
    fn a_slow_starter_is_offered_the_rare_forms_too() {
        let command = r#"sleep 0.2; read -r line; [ "$line" = '[[0]]' ] && echo 1"#;
        let info = StrategyInfo { command: Some(command.into()), ..StrategyInfo::default() };
        // On this clock the program takes a second to start, which is beyond the short wait.
        let watch = Watch { clock: &SlowedClock::new(0.2), cancel: &CancelFlag::new() };
        let (layouts, overrides) = ([&Layout::with_side(1).unwrap()], Settings::new());
        let mut probe = Probe::new(&info, &overrides, &layouts, FOREVER, watch);
        let fit = probe.find_form(forms::test_inputs(probe.command(), &layouts, &overrides));
        assert_eq!(fit.map(|fit| fit.habits.shape), Some(Shape::Json));
    }
}

//! Trying one form of input after another, until the program solves a puzzle.

use super::forms::TestInput;
use super::{Fit, Probe};
use crate::bench::outside::example::Example;
use crate::bench::outside::{scan, trial::Trial};
use std::time::Duration;

/// Once so many forms have been late, a program that has never ended is probably just slow.
const LATE_FORMS: usize = 8;

/// How many of those get the full time, for a program that has never ended.
const FULL_WAITS: usize = 3;

impl Probe<'_> {
    pub(super) fn find_form(
        &mut self,
        untried: &mut dyn Iterator<Item = TestInput>,
    ) -> Option<Fit> {
        // The first search breaks off if the program seems slow. Once it has been seen to end, the
        // short wait allows for its speed, and the other forms get their turn.
        self.search(untried).or_else(|| self.longest_run.and_then(|_| self.search(untried)))
    }

    /// Tries each form with the short wait, and then a few of the late ones with the full wait.
    fn search(&mut self, untried: &mut dyn Iterator<Item = TestInput>) -> Option<Fit> {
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
        late.sort_by_cached_key(|input| input.example);
        for (tried, input) in late.into_iter().enumerate().take(LATE_FORMS) {
            if self.watch.cancel.is_cancelled()
                || (self.longest_run.is_none() && tried == FULL_WAITS)
            {
                break;
            } else if let Ok(fit) = self.try_form(input, self.full_wait()) {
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
            let ways = ways.map(|way| way.overridden_by(self.overrides));
            scan::locate(output, &example.solution, side, ways)
        };
        let is_enough = |output: &[u8]| locate(output).is_some();
        let trial = self.trial(input.habits, &[example.puzzle.view()], wait, is_enough);
        let (found, has_ended) = (locate(&trial.output), trial.exit().is_some());
        if has_ended || found.is_some() {
            self.longest_run = self.longest_run.max(Some(trial.time));
        }
        if let Some((habits, extent)) = found {
            return Ok(Fit { habits, example, extent, trial });
        }
        let has_more_output = |most: &Trial| has_ended && trial.output.len() > most.output.len();
        if self.failures.last().is_none_or(has_more_output) {
            self.failures.truncate(1);
            self.failures.push(trial);
        }
        Err(has_ended)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::bench::clock::{FOREVER, WallClock};
    use crate::bench::outside::habits::{Arrangement, Settings};
    use crate::bench::outside::probe::{SlowedClock, forms};
    use crate::bench::outside::{process::Watch, program::Program};
    use nonet_grid::Layout;
    use nonet_strategy::CancelFlag;

    #[test]
    fn a_slow_starter_is_offered_the_rare_forms_too() {
        let command = r#"sleep 0.2; read -r line; [ "$line" = '[[0]]' ] && echo 1"#;
        let program = &mut Program::default();
        (program.info.command, program.timeout) = (Some(command.into()), FOREVER);
        // On this clock the program takes a second to start, which is beyond the short wait.
        let clock = &SlowedClock { wall: WallClock::new(), slowdown: 0.2 };
        let watch = Watch { clock, cancel: &CancelFlag::new() };
        let (layouts, overrides) = (&[&Layout::with_side(1).unwrap()], &Settings::new());
        let (longest_run, crashes, failures) = Default::default();
        let mut probe = Probe {
            program,
            overrides,
            layouts,
            samples: &[],
            watch,
            longest_run,
            crashes,
            failures,
        };
        let fit = probe.find_form(&mut forms::test_inputs(command, layouts, overrides).into_iter());
        assert_eq!(fit.map(|fit| fit.habits.arrangement), Some(Arrangement::Json));
    }
}

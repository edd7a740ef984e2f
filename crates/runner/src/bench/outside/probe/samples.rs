//! Trying the habits that were found on real puzzles, and on many at once.
//!
//! A program can get through an easy puzzle in a form that it does not really read, or have room
//! for only so many puzzles. If it then crashes, another habit may avoid that.

use super::Probe;
use super::forms::TestInput;
use crate::bench::outside::example::Example;
use crate::bench::outside::habits::{Habits, PerProcess};
use nonet_grid::{Puzzle, PuzzleView};

/// How many puzzles one process is sent.
const MANY: usize = 1100;

/// How many it is sent one by one, if it takes only one.
const FEW: usize = 3;

/// How many other forms that solve an easy puzzle are tried.
const OTHER_FORMS: usize = 4;

impl Probe<'_> {
    /// Changes the habits if the program crashes with them, and does not with others.
    pub(super) fn avoid_crashes(&mut self, untried: &mut dyn Iterator<Item = TestInput>) {
        if !self.crashes_on_samples() {
            return;
        }
        let first = self.program.clone();
        if let Some(easy) = first.layouts.first().map(|known| known.markers.clone())
            && self.crashes_only_on_many(&easy)
        {
            let one = Habits { puzzles: PerProcess::One, ..first.habits };
            self.program.habits = one.overridden_by(self.overrides);
            return;
        }
        for _ in 0..OTHER_FORMS {
            let is_new = |input: &TestInput| {
                (input.habits.arrangement, input.habits.blank)
                    != (first.habits.arrangement, first.habits.blank)
            };
            let Some(fit) = self.find_form(&mut (&mut *untried).filter(is_new)) else { break };
            *self.program = first.clone().without_findings();
            self.study(fit);
            if !self.crashes_on_samples() {
                return;
            }
        }
        *self.program = first;
    }

    fn crashes_on_samples(&self) -> bool {
        let can_be_sent = |puzzle: &PuzzleView<'_>| self.program.known(puzzle.layout()).is_some();
        let samples = self.samples.iter().map(Puzzle::view).filter(can_be_sent);
        match self.program.takes_one_puzzle() {
            true => samples.take(FEW).any(|puzzle| self.crashes_on(&[puzzle])),
            false => self.crashes_on(&Vec::from_iter(samples.cycle().take(MANY))),
        }
    }

    /// It has solved the `easy` puzzles, so only their number can be the cause.
    fn crashes_only_on_many(&self, easy: &[Example; 2]) -> bool {
        let puzzles = easy.iter().map(|example| example.puzzle.view()).cycle().take(MANY);
        !self.program.takes_one_puzzle() && self.crashes_on(&Vec::from_iter(puzzles))
    }

    /// A program that is only slow is stopped after a short wait, and has not crashed.
    fn crashes_on(&self, puzzles: &[PuzzleView<'_>]) -> bool {
        !puzzles.is_empty()
            && self.trial(self.program.habits, puzzles, self.short_wait(), |_| false).has_crashed()
    }
}

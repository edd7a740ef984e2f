//! Checks the output of a throughput pass against what the latency pass found.
//!
//! A timed pass has no markers between its puzzles. It needs none, because it is known which
//! puzzles have solutions, and a solution shows by itself which puzzle it belongs to. Unless the
//! program answers in lines, the only check is that each puzzle with one solution, or a first one,
//! gets it. A single marker follows the last puzzle, if nothing else would show where the output
//! ends.

use super::example::Example;
use super::no_answer::NoAnswer;
use super::output::{Output, Recording};
use super::program::Program;
use super::reply::Reply;
use crate::bench::answer::Answer;
use crate::bench::workload::Workload;
use crate::records::Status;
use nonet_grid::PuzzleView;
use std::io;

/// How many wrong answers in a row can be passed over to find a right one.
const LOOK_AHEAD: usize = 64;

const NOT_FOUND: &str = "its output has no solution of this puzzle";

/// Bad answers, each with its puzzle's place in the workload.
pub(super) type Faults = Vec<(usize, Answer)>;

/// The puzzles of one process: every `step`th of the workload, from `first` to `last`.
#[derive(Clone, Copy)]
pub(super) struct Checker<'a> {
    pub(super) program: &'a Program,
    pub(super) workload: &'a Workload<'a>,
    pub(super) first: usize,
    pub(super) last: usize,
    pub(super) step: usize,
}

impl<'a> Checker<'a> {
    pub(super) fn places(self) -> impl Iterator<Item = usize> + Clone {
        (self.first..=self.last).step_by(self.step)
    }

    /// The puzzles, and any marker.
    pub(super) fn to_send(self) -> impl Iterator<Item = PuzzleView<'a>> + Clone {
        let marker = self.marker().map(|marker| marker.puzzle.view());
        self.places().map(|place| self.workload.puzzle(place)).chain(marker)
    }

    /// Reads as far as the last answer.
    pub(super) fn check(self, output: &mut impl Output) -> Faults {
        self.check_looking_ahead(output, 1)
    }

    /// Like [`check`](Self::check), but goes on past a missing solution to find all the faults.
    /// That is only for output that has one, since a grid printed twice may also solve a later
    /// puzzle.
    pub(super) fn check_recording(self, recording: &mut Recording) -> io::Result<Faults> {
        let faults = self.check(recording.replay()?);
        let lacks_a_solution = faults.iter().any(|&(place, _)| self.solutions(place) == 1);
        if !lacks_a_solution || self.program.answers_in_lines() {
            return Ok(faults);
        }
        Ok(self.check_looking_ahead(recording.replay()?, LOOK_AHEAD))
    }

    fn check_looking_ahead(self, output: &mut impl Output, look_ahead: usize) -> Faults {
        let mut faults = Faults::new();
        let result = match self.program.answers_in_lines() {
            true => self.check_lines(output, &mut faults),
            false => self.check_grids(output, look_ahead, &mut faults),
        };
        faults.extend(result.err());
        faults
    }

    /// How many solutions the program found for this puzzle in the latency pass.
    fn solutions(self, place: usize) -> u64 {
        self.workload.solutions(place)
    }

    fn ends_with_a_grid(self) -> bool {
        self.program.info.limit == 1 && self.solutions(self.last) == 1
    }

    fn marker(self) -> Option<&'a Example> {
        let layout = self.workload.puzzle(self.last).layout();
        self.program.marker(layout, 0).filter(|_| !self.ends_with_a_grid())
    }

    fn check_lines(
        self,
        output: &mut impl Output,
        faults: &mut Faults,
    ) -> Result<(), (usize, Answer)> {
        for place in self.places() {
            let line = output.line().map_err(|end| (place, end.answer()))?;
            let puzzle = self.workload.puzzle(place);
            let answer =
                Reply::of_line(&line, puzzle.layout()).judge(puzzle, self.program.info.limit);
            let fault = match answer.status {
                Status::Timeout => Some(answer),
                _ => answer.fault_given(self.solutions(place)),
            };
            faults.extend(fault.map(|fault| (place, fault)));
        }
        Ok(())
    }

    /// Each grid is tried against the next `look_ahead` puzzles that must get one.
    fn check_grids(
        self,
        output: &mut impl Output,
        look_ahead: usize,
        faults: &mut Faults,
    ) -> Result<(), (usize, Answer)> {
        let puzzle = |place| self.workload.puzzle(place);
        let scanner = |place| self.program.scanner(puzzle(place).layout());
        let mut due = self.places().filter(|&place| self.solutions(place) == 1);
        while let ahead @ [next, ..] = &Vec::from_iter(due.clone().take(look_ahead))[..] {
            let solved = output.find_grid(scanner(*next), |grid| {
                let is_alike = |&&place: &&usize| puzzle(place).layout() == puzzle(*next).layout();
                ahead
                    .iter()
                    .take_while(is_alike)
                    .position(|&place| puzzle(place).verify(grid).is_ok())
            });
            let missed = solved.map_err(|end| match end {
                NoAnswer::Ended(exit) if exit.code == Some(0) => (*next, Answer::wrong(NOT_FOUND)),
                end => (*next, end.answer()),
            })?;
            faults.extend(ahead[..missed].iter().map(|&place| (place, Answer::wrong(NOT_FOUND))));
            due.nth(missed);
        }
        if self.ends_with_a_grid() {
            return Ok(());
        }
        // With no marker, this reads until the program ends.
        let is_marker = |grid: &[u8]| self.marker().filter(|marker| marker.solution == grid);
        match output.find_grid(scanner(self.last), is_marker) {
            Err(end) if !self.program.is_regular_end(&end, self.solutions(self.last) > 0) => {
                Err((self.last, end.answer()))
            }
            _ => Ok(()),
        }
    }
}

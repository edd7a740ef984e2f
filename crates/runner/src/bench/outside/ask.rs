//! A puzzle in, an answer out.
//!
//! That is easy if a program writes a line for each puzzle. Otherwise a puzzle with no solution may
//! get a message, an echo or nothing at all, and one with many may get several grids. So each
//! puzzle is followed by a *marker*, an easy puzzle whose solution is known, and all that comes
//! before that solution belongs to the puzzle. Two markers take turns, in case a program prints
//! each answer twice.

use super::crash;
use super::example::Example;
use super::habits::Delivery;
use super::job::{Job, Workspace};
use super::no_answer::NoAnswer;
use super::output::Output;
use super::process::{Process, Watch};
use super::program::Program;
use super::reply::{Reply, states_several};
use nonet_grid::PuzzleView;
use std::collections::VecDeque;
use std::iter;
use std::time::Duration;

/// A program that is silent for this much longer than it needed before is holding its output back.
pub(super) const LONG_SILENCE: Duration = Duration::from_millis(500);

/// How much of the end of an answer's text is searched for status words.
const TEXT_KEPT: usize = 1 << 14;

/// Text around a wrong grid can look like part of it, so the last of a few is the best guess.
const WRONG_GRIDS_KEPT: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    program: &'a Program,
    puzzle: PuzzleView<'a>,
    limit: u64,
    marker: Option<&'a Example>,
    /// Whether it is the process's only open question, so that the program's end can answer it.
    is_alone: bool,
}

impl<'a> Question<'a> {
    /// `turn` is how many puzzles the process has had before.
    pub(super) fn new(
        program: &'a Program,
        puzzle: PuzzleView<'a>,
        turn: usize,
        is_alone: bool,
    ) -> Self {
        let marker = program.marker(puzzle.layout(), turn);
        Self { program, puzzle, limit: program.info.limit, marker, is_alone }
    }

    /// The puzzle and any marker.
    pub(super) fn to_send(self) -> impl Iterator<Item = PuzzleView<'a>> + Clone {
        iter::once(self.puzzle).chain(self.marker.map(|marker| marker.puzzle.view()))
    }

    /// Reads until the reply is known. Call [`skip_rest`](Self::skip_rest) before the next
    /// question.
    pub(super) fn read(self, output: &mut Process<'_>) -> Result<Reply, NoAnswer> {
        if !self.program.answers_in_lines() {
            return self.read_grids(output);
        }
        let line =
            output.line().or_else(|end| self.accept_end(end, false).map(|()| String::new()))?;
        let reply = Reply::of_line(&line, self.puzzle.layout());
        if reply.solves(self.puzzle) {
            return Ok(reply);
        }
        // The rest of a stack trace would be taken for the answers to the next puzzles.
        match output.crash_in_output(&line) {
            Some(cause) => Err(NoAnswer::crash(&cause)),
            None => Ok(Reply { crash: output.pipes.crash(), ..reply }),
        }
    }

    /// A first solution is known before its marker comes, and the program may search on meanwhile.
    pub(super) fn skip_rest(self, reply: &Reply, output: &mut Process<'_>) -> Result<(), NoAnswer> {
        let is_to_come = |_: &&Example| self.limit == 1 && reply.solves(self.puzzle);
        let Some(marker) = self.marker.filter(is_to_come) else { return Ok(()) };
        let scanner = self.program.scanner(self.puzzle.layout());
        output.find_grid(scanner, |grid| (grid == marker.solution).then_some(()))
    }

    fn accept_end(self, end: NoAnswer, wrote_a_grid: bool) -> Result<(), NoAnswer> {
        (self.is_alone && self.program.is_regular_end(&end, wrote_a_grid)).then_some(()).ok_or(end)
    }

    fn read_grids(self, output: &mut Process<'_>) -> Result<Reply, NoAnswer> {
        let Self { program, puzzle, limit, marker, .. } = self;
        let (known, mut scanner) =
            (program.known(puzzle.layout()), program.scanner(puzzle.layout()));
        let is_marker = |grid: &[u8]| {
            known.is_some_and(|known| known.markers.iter().any(|marker| marker.solution == grid))
        };
        let (mut text, mut solution, mut has_another) = (VecDeque::new(), None, false);
        // Each wrong grid comes with the place in the text at which it ends.
        let mut wrong_grids: Vec<(Vec<u8>, usize)> = Vec::new();
        loop {
            let byte = match output.byte() {
                Ok(byte) => byte,
                Err(end) => {
                    break self.accept_end(end, solution.is_some() || !wrong_grids.is_empty())?;
                }
            };
            text.push_back(byte);
            if text.len() > TEXT_KEPT {
                text.pop_front();
            }
            if !scanner.push(byte) {
                continue;
            }
            let is_right = |grid: &[u8]| puzzle.verify(grid).is_ok();
            let Some(grid) =
                scanner.likely_solution().filter(|grid| is_right(grid) || is_marker(grid))
            else {
                let known = known.filter(|_| wrong_grids.len() < WRONG_GRIDS_KEPT);
                let grid = known.and_then(|known| scanner.full_grid(known.extent));
                wrong_grids.extend(grid.map(|grid| (grid, *scanner.place().end())));
                continue;
            };
            // What looked like a wrong grid may have been the start of this one.
            wrong_grids.retain(|(_, end)| end < scanner.place().start());
            scanner.clear();
            match &solution {
                None if is_right(&grid) && limit == 1 => {
                    return Ok(Reply { grid: Some(grid), remarks: String::new(), crash: None });
                }
                None if is_right(&grid) => solution = Some(grid),
                _ if marker.is_some_and(|marker| marker.solution == grid) => break,
                first => has_another |= is_right(&grid) && first.as_ref() != Some(&grid),
            }
        }
        let text = String::from_utf8_lossy(text.make_contiguous());
        let remarks = match has_another || states_several(&text, puzzle.layout()) {
            true => "multiple".to_owned(),
            false => program.unusual_lines(&text),
        };
        let crash = match solution {
            Some(_) => None,
            None => crash::cause(&text).map(str::to_owned).or_else(|| output.pipes.crash()),
        };
        Ok(Reply { grid: solution.or(wrong_grids.pop().map(|(grid, _)| grid)), remarks, crash })
    }
}

/// Reads a reply to each question. After an error, `replies` has those that surely stand.
pub(super) fn read_all(
    questions: &[Question<'_>],
    output: &mut Process<'_>,
    replies: &mut Vec<Reply>,
) -> Result<(), NoAnswer> {
    let result = questions.iter().try_for_each(|question| {
        if let Some(previous) = replies.last() {
            questions[replies.len() - 1].skip_rest(previous, output)?;
        }
        question.read(output).map(|reply| replies.push(reply))
    });
    if result.is_err() {
        // A line or a marker's solution is missing somewhere, so the replies may have shifted.
        // Only solutions surely belong to their puzzles.
        let pairs = replies.iter().zip(questions);
        replies.truncate(pairs.take_while(|(reply, asked)| reply.solves(asked.puzzle)).count());
    }
    result
}

/// A copy that has answered an easy puzzle within `time` with its input still open, and so has
/// finished starting.
pub(super) fn started_copy<'w>(
    program: &Program,
    time: Duration,
    watch: Watch<'w>,
) -> Option<Process<'w>> {
    // The first real puzzle is followed by marker 0, so marker 1 cannot be mistaken for that.
    let puzzle = program.layouts.first()?.markers[1].puzzle.view();
    let job = Job::new(program.command(), &program.habits, iter::once(puzzle), None).ok()?;
    let has_terminal = program.habits.answers == Delivery::ToTerminal;
    let mut process = Process::start(Job { has_terminal, ..job }, time, watch).ok()?;
    process.gets_more_puzzles = true;
    let question = Question { program, puzzle, limit: 1, marker: None, is_alone: false };
    question.read(&mut process).ok().map(|_| process)
}

/// A copy that is waiting for a puzzle, if the program can be made to answer at once.
pub(super) fn warm_copy<'w>(program: &Program, watch: Watch<'w>) -> Option<Process<'w>> {
    let at_once = program.habits.answers != Delivery::Buffered;
    at_once.then(|| started_copy(program, program.time_to_start() * 2, watch))?
}

/// Lets a copy end, if it is going to. Returns its workspace if that can be used again.
pub(super) fn finish(program: &Program, process: Process<'_>) -> Option<Workspace> {
    if program.outlives_input { None } else { process.finish() }
}

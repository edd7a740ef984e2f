//! Pairs a puzzle with the solution on the lines after it.

use super::{Reading, Sink};
use crate::read::appearance::is_grid_like;
use crate::read::cells::{Cells, Form, Spelling};
use crate::read::names::{is_puzzle_name, is_solution_name};
use crate::read::text::label;

/// What the text before a grid calls it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Label {
    /// Nothing, and it is written as nonet writes puzzles.
    Bare,
    #[default]
    Other,
    Puzzle,
    Solution,
}

impl Label {
    pub(crate) fn of(line: &str) -> Self {
        match label(line).map_or(line, |(name, _)| name).trim() {
            _ if line.starts_with("+-") => Self::Bare,
            name if !name.contains(char::is_whitespace) && is_grid_like(name) => Self::Bare,
            name if !name.chars().all(char::is_alphabetic) => Self::Other,
            name if is_puzzle_name(name) => Self::Puzzle,
            name if is_solution_name(name) => Self::Solution,
            _ => Self::Other,
        }
    }
}

/// Whether `full` is meant as the solution of the `puzzle` before it. A few givens could agree with
/// it by chance.
fn is_solution(full: &Cells, puzzle: &Cells, label: Label) -> bool {
    let agree =
        puzzle.givens.iter().zip(&full.givens).all(|(&given, &digit)| given == 0 || given == digit);
    let is_pair =
        full.side() == puzzle.side() && puzzle.givens.contains(&0) && !full.givens.contains(&0);
    is_pair && (label == Label::Solution || agree && puzzle.given_count() >= puzzle.side())
}

/// Whether nonet never writes a puzzle so.
fn is_foreign(spelling: Spelling) -> bool {
    spelling.form == Form::Symbols && spelling.blank != Some('.')
}

impl Sink {
    /// Like [`push`](Self::push), but the grid may be the solution of the puzzle before it.
    ///
    /// A puzzle is answered as soon as it arrives, so it waits for a solution only if its label or
    /// an earlier pair has led us to expect one. One bare pair is not enough, since nonet may have
    /// written the two as puzzles: the full grid waits for a remark or a second pair.
    pub(crate) fn push_or_pair(&mut self, reading: Reading, label: Label) {
        let (Ok(cells), None, None) = (&reading.cells, self.offset, &reading.details.solution)
        else {
            return self.push(reading);
        };
        if self.follows_areas(cells) {
            return;
        }
        let Some((_, waiting)) = self.last.take_if(|(puzzle, _)| is_solution(cells, puzzle, label))
        else {
            let (cells, waits) = (cells.clone(), self.is_paired || label == Label::Puzzle);
            if self.last.is_some() || self.possible_solution.is_none() {
                self.flush();
            }
            if !waits && self.possible_solution.is_none() {
                self.push(reading);
                return self.last = Some((cells, None));
            }
            return self.last = Some((cells, Some(reading)));
        };
        if let Some(mut puzzle) = waiting {
            puzzle.store_solution(cells, &self.options);
            self.confirm_pairs();
            self.is_paired = true;
            self.push(puzzle);
        } else {
            self.possible_solution = Some(reading);
            if label != Label::Bare || self.has_remarks {
                self.confirm_pairs();
            }
        }
    }

    /// Takes the full grid that waits as a solution, and expects one after each later puzzle.
    pub(crate) fn confirm_pairs(&mut self) {
        let Some(solution) = self.possible_solution.take() else { return };
        self.is_paired = true;
        match (&mut self.newest, &solution.cells) {
            (Some(puzzle), Ok(cells)) => puzzle.store_solution(cells, &self.options),
            _ => self.warn(solution.line, "this solution arrived after its puzzle was answered, so it is skipped; later solutions are kept with their puzzles"),
        }
    }

    /// The cells of the puzzle that waits for what may follow it.
    pub(crate) fn waiting_cells(&mut self) -> Option<&mut Cells> {
        self.last.as_mut()?.1.as_mut()?.cells.as_mut().ok()
    }

    /// Hands on the grids that wait for the next.
    pub(crate) fn flush(&mut self) {
        let waiting =
            [self.possible_solution.take(), self.last.take().and_then(|(_, waiting)| waiting)];
        waiting.into_iter().flatten().for_each(|reading| self.push(reading));
    }

    /// Settles an input that is one bare pair and no more. nonet may have written it as two
    /// puzzles, unless it has another blank than nonet's.
    pub(super) fn settle_lone_pair(&mut self) {
        if let (1, None, Some(full)) = (self.count, &self.last, &self.possible_solution) {
            if self.usual.spelling.is_some_and(is_foreign) {
                self.confirm_pairs();
            } else {
                self.warn(full.line, "this completes the puzzle before it, but is read as a puzzle; to make it the solution, start its line with \"solution:\"");
            }
        }
    }
}

//! The grid as it stood at any step of a traced search.

use crate::{Step, StepKind};
use nonet_grid::PuzzleView;

/// Follows a search's [steps](crate::Steps), filling cells and taking guesses back as the solver did.
#[derive(Clone, Debug)]
pub struct Replay {
    digits: Vec<u8>,
    /// Each cell that has been filled, after the guesses that it rests on, and whether it was guessed.
    filled: Vec<(usize, usize, bool)>,
}

impl Replay {
    /// Starts from the givens.
    pub fn new(puzzle: PuzzleView<'_>) -> Self {
        Self { digits: puzzle.givens().to_vec(), filled: Vec::new() }
    }

    /// Takes the next step, which has this `depth`.
    pub fn take(&mut self, depth: usize, step: &Step) {
        match (step.kind, step.cell.zip(step.digits.only())) {
            (StepKind::Guess | StepKind::Place, Some((cell, digit))) if self.digits[cell] == 0 => {
                self.digits[cell] = digit;
                self.filled.push((depth, cell, step.kind == StepKind::Guess));
            }
            (StepKind::DeadEnd | StepKind::Solution, _) => {
                while let Some((_, cell, _)) = self.filled.pop_if(|(own, ..)| *own >= depth) {
                    self.digits[cell] = 0;
                }
            }
            _ => {}
        }
    }

    /// The cells in reading order, with 0 for a blank.
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// The cells whose digits are guesses that still stand.
    pub fn guessed(&self) -> impl Iterator<Item = usize> {
        self.filled.iter().filter(|(.., is_guess)| *is_guess).map(|&(_, cell, _)| cell)
    }
}

//! The judge of every answer. It is plain on purpose, and shares no code with any solver, nor
//! with the clash check that solvers call.

mod constraints;

use crate::{Breach, House, Position, PuzzleView};

/// The first reason found why a grid does not solve a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum VerifyError {
    #[error("the grid has {found} cells, expected {expected}")]
    CellCount { found: usize, expected: usize },
    #[error("{position} is blank")]
    Blank { position: Position },
    #[error("{position} holds {digit}, which is larger than the side")]
    DigitTooLarge { position: Position, digit: u8 },
    #[error("{position} holds {digit}, but {given} is given there")]
    GivenChanged { position: Position, digit: u8, given: u8 },
    #[error("{position} holds {digit}, which its pencil marks do not allow")]
    NotMarked { position: Position, digit: u8 },
    #[error("{house} repeats {digit}")]
    Repeated { house: House, digit: u8 },
    #[error("{0}")]
    Broken(Breach),
}

impl PuzzleView<'_> {
    /// Checks that `cells` fill the grid, keep the givens and marks, repeat no digit in a house,
    /// and meet every constraint.
    ///
    /// # Errors
    /// The first fault found.
    pub fn verify(self, cells: &[u8]) -> Result<(), VerifyError> {
        let (found, expected) = (cells.len(), self.layout.cell_count());
        if found != expected {
            return Err(VerifyError::CellCount { found, expected });
        }
        if self.layout.is_classic() && self.marks.is_none() && solves_classic(self.givens, cells) {
            return Ok(());
        }
        for (cell, (&digit, &given)) in cells.iter().zip(self.givens).enumerate() {
            let position = || self.layout.position(cell);
            if digit == 0 {
                return Err(VerifyError::Blank { position: position() });
            }
            if usize::from(digit) > self.layout.side() {
                return Err(VerifyError::DigitTooLarge { position: position(), digit });
            }
            // One test rather than two: whether a cell is given is a branch no processor predicts.
            if given.min(given ^ digit) != 0 {
                return Err(VerifyError::GivenChanged { position: position(), digit, given });
            }
            if self.marks.is_some_and(|marks| !marks[cell].contains(digit)) {
                return Err(VerifyError::NotMarked { position: position(), digit });
            }
        }
        for house in self.layout.houses() {
            let mut seen = [false; 256];
            for digit in house.cells().iter().map(|&cell| cells[cell]) {
                if seen[usize::from(digit)] {
                    return Err(VerifyError::Repeated { house: house.clone(), digit });
                }
                seen[usize::from(digit)] = true;
            }
        }
        if self.layout.has_constraints()
            && let Some(breach) = constraints::first_breach(self.layout, cells)
        {
            return Err(VerifyError::Broken(breach));
        }
        Ok(())
    }
}

/// The usual answer is right, and is for a 9×9. With the houses known, and no fault to name, its
/// check has no branches and takes a fifth of the time.
fn solves_classic(givens: &[u8], cells: &[u8]) -> bool {
    let Ok(cells) = <&[u8; 81]>::try_from(cells) else { return false };
    let fits = |(&digit, &given): (&u8, &u8)| (digit <= 9) & ((given == 0) | (given == digit));
    let (mut rows, mut columns, mut boxes) = ([0u16; 9], [0u16; 9], [0u16; 9]);
    for (row, digits) in cells.as_chunks::<9>().0.iter().enumerate() {
        for (column, digit) in digits.iter().enumerate() {
            let bit = 1 << (digit % 16);
            rows[row] |= bit;
            columns[column] |= bit;
            boxes[row / 3 * 3 + column / 3] |= bit;
        }
    }
    let in_every_house = (0..9).fold(u16::MAX, |all, at| all & rows[at] & columns[at] & boxes[at]);
    in_every_house == 0b11_1111_1110
        && cells.iter().zip(givens).fold(true, |all, pair| all & fits(pair))
}

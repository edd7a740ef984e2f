//! Refuses constraints that describe nothing. One that merely cannot be met, such as two cells
//! that must add up to 30, makes a puzzle with no solution.

use crate::{Constraint, LayoutError, Position};

/// Far more than any arrow can add up to, and few enough that no sum overflows.
const LONGEST_CIRCLE: usize = 6;

/// What is wrong with the description of a constraint. Each message completes a sentence about it.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("names {cell}, which is outside the {side}x{side} grid")]
    OutsideGrid { cell: Position, side: usize },
    #[error("names {0} twice")]
    RepeatedCell(Position),
    #[error("has {size} cells, more than the side of {side}")]
    TooLarge { size: usize, side: usize },
    #[error("needs {0}")]
    Needs(&'static str),
}

impl Constraint {
    pub(crate) fn check_fit(&self, side: usize) -> Result<(), LayoutError> {
        let kind = self.kind();
        let first = self.cells().next().ok_or(LayoutError::EmptyConstraint(kind))?;
        match self.fault(side) {
            None => Ok(()),
            Some(fault) => Err(LayoutError::Constraint { kind, first, fault: fault.to_string() }),
        }
    }

    fn fault(&self, side: usize) -> Option<Fault> {
        if let Some(cell) = self.cells().find(|cell| cell.row().max(cell.column()) >= side) {
            return Some(Fault::OutsideGrid { cell, side });
        }
        let needs = |is_met: bool, need| (!is_met).then_some(Fault::Needs(need));
        let side_by_side =
            |[a, b]: &[Position; 2]| needs(a.is_beside(*b), "two cells side by side");
        match self {
            Self::Cage { cells, .. } | Self::Thermometer { cells } => all_different(cells, side),
            Self::Renban { cells } => {
                let mut cells = cells.clone();
                cells.sort_unstable();
                cells.dedup();
                all_different(&cells, side)
            }
            Self::Arrow { circle, cells } => needs(
                (1..=LONGEST_CIRCLE).contains(&circle.len()) && !cells.is_empty(),
                "a circle of 1 to 6 cells, and a cell beyond it",
            )
            .or_else(|| repeated(circle))
            .or_else(|| {
                let in_both = cells.iter().find(|cell| circle.contains(cell));
                in_both.copied().map(Fault::RepeatedCell)
            }),
            Self::LittleKiller { cells, .. } => needs(
                crosses_grid(cells, side, &[(1, 1), (1, -1), (-1, 1), (-1, -1)]),
                "a whole diagonal, in order",
            ),
            Self::Sandwich { cells, .. } => needs(
                side > 1 && crosses_grid(cells, side, &[(0, 1), (0, -1), (1, 0), (-1, 0)]),
                "a whole row or column of two cells or more, in order",
            ),
            Self::WhiteDot { cells, difference } => {
                side_by_side(cells).or(needs(*difference >= 1, "a difference of 1 or more"))
            }
            Self::BlackDot { cells, ratio } => {
                side_by_side(cells).or(needs(*ratio >= 2, "a ratio of 2 or more"))
            }
            Self::Xv { cells, sum } => {
                side_by_side(cells).or(needs(matches!(sum, 5 | 10), "a sum of 5 or 10"))
            }
            Self::GreaterThan { cells } => side_by_side(cells),
            Self::Between { cells } => needs(cells.len() >= 2, "two ends"),
            Self::Clone { cells, copy } => {
                needs(cells.len() == copy.len(), "a copy with as many cells as it has")
            }
            Self::Quadruple { cells, digits } => {
                let is_digit = |&digit: &u8| (1..=side).contains(&usize::from(digit));
                needs(is_square(*cells), "the four cells round a corner").or(needs(
                    digits.len() <= 4 && digits.iter().all(is_digit),
                    "at most four digits, each from 1 to the side",
                ))
            }
            Self::RegionSum { .. }
            | Self::Minimum { .. }
            | Self::Maximum { .. }
            | Self::Whisper { .. }
            | Self::Palindrome { .. }
            | Self::Odd { .. }
            | Self::Even { .. } => None,
        }
    }
}

/// What keeps `cells` from each holding a digit of its own.
fn all_different(cells: &[Position], side: usize) -> Option<Fault> {
    match cells.len() {
        size if size > side => Some(Fault::TooLarge { size, side }),
        _ => repeated(cells),
    }
}

fn repeated(cells: &[Position]) -> Option<Fault> {
    // Cells in reading order, as most are, need no search.
    (!cells.is_sorted_by(|a, b| a < b)).then_some(())?;
    let again = cells.iter().enumerate().find(|&(index, cell)| cells[..index].contains(cell));
    again.map(|(_, &cell)| Fault::RepeatedCell(cell))
}

/// Whether `cells` go from one edge to another by one of the `steps`.
fn crosses_grid(cells: &[Position], side: usize, steps: &[(isize, isize)]) -> bool {
    steps.iter().any(|&(down, right)| {
        let line = std::iter::successors(Some(cells[0]), |cell| cell.step((down, right), side));
        cells[0].step((-down, -right), side).is_none() && line.eq(cells.iter().copied())
    })
}

fn is_square(mut cells: [Position; 4]) -> bool {
    cells.sort_unstable();
    let (row, column) = (cells[0].row(), cells[0].column());
    cells == [0, 1, 2, 3].map(|index| Position::new(row + index / 2, column + index % 2))
}

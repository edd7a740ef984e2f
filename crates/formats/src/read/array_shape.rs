//! Tells whether an array of numbers is one grid, or has a grid for each index of its first axis.

use super::text::{repeats, side_of};
use super::thresholds::{CLASSIC_CELLS, COLUMN_TYPOS, FEWEST_CELLS};
use nonet_grid::MAX_SIDE;

/// What an array holds. Each has the side of its grids.
///
/// ```
/// use nonet_formats::ArrayShape;
///
/// assert_eq!(ArrayShape::of(&[9, 9], None, Vec::new), Ok(ArrayShape::One(9)));
/// assert_eq!(ArrayShape::of(&[500, 81], None, Vec::new), Ok(ArrayShape::Batch(9)));
/// // Sixteen rows that are all ones can only be 4×4s.
/// assert_eq!(ArrayShape::of(&[16, 16], None, || vec![1.0; 256]), Ok(ArrayShape::Batch(4)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArrayShape {
    /// One grid.
    One(usize),
    /// A grid for each index of the first axis.
    Batch(usize),
    /// One grid, whose rows would make sound small grids too.
    Either(usize),
}

/// Why an array holds no grids.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum ShapeError {
    #[error("the shape {shape} is part of a grid")]
    PartOfGrid { shape: String, side: usize },
    #[error(
        "the shape {0} is not that of a puzzle, like (81,) or (9, 9), nor of a batch, like (N, 81) or (N, 9, 9)"
    )]
    NoGrid(String),
}

impl ArrayShape {
    /// Reads the lengths of an array's axes. `side` is that of its grids, if the caller knows it.
    /// `numbers` gives the whole array in row order, and is asked only about a shape such as
    /// (16, 16), which is one 16×16 or sixteen 4×4s.
    ///
    /// # Errors
    /// If the shape fits no grid.
    pub fn of(
        shape: &[usize],
        side: Option<usize>,
        numbers: impl FnOnce() -> Vec<f64>,
    ) -> Result<Self, ShapeError> {
        let flat = |cells: usize| side_of(cells).filter(|&side| side <= MAX_SIDE);
        let text = || match Vec::from_iter(shape.iter().map(usize::to_string)).join(", ") {
            length if shape.len() == 1 => format!("({length},)"),
            lengths => format!("({lengths})"),
        };
        let found = match *shape {
            [height, width @ 1..=MAX_SIDE] if height == width => Some(match (flat(width), side) {
                (Some(small), Some(side)) if side != width => Self::Batch(small),
                (Some(_), None) if width >= FEWEST_CELLS => Self::of_square(&numbers(), width),
                _ => Self::One(width),
            }),
            // 1, 4 or 9 cells fill a tiny grid, but are far likelier to be one row of a usual grid.
            [cells @ (1 | 4 | 9)] | [_, cells @ (1 | 4 | 9)] if side.is_none() => {
                return Err(ShapeError::PartOfGrid { shape: text(), side: cells.isqrt() });
            }
            [cells] => flat(cells).map(Self::One),
            [_, cells] => flat(cells).map(Self::Batch),
            [_, height, width @ 1..=MAX_SIDE] if height == width => Some(Self::Batch(width)),
            _ => None,
        };
        found.ok_or_else(|| ShapeError::NoGrid(text()))
    }

    fn of_square(numbers: &[f64], side: usize) -> Self {
        let small = side.isqrt();
        let rows = numbers.chunks_exact(side).map(|row| row.iter().map(|&number| number as u8));
        let (fitting, large): (Vec<_>, Vec<_>) =
            rows.map(Vec::from_iter).partition(|row| row.iter().all(|&digit| digit <= small as u8));
        // A row never repeats a digit, and a puzzle nearly always does.
        let puzzles = fitting.iter().filter(|row| repeats(row.iter().copied()) > 0).count();
        if puzzles + large.len() > 0 || side == CLASSIC_CELLS {
            return if large.len() > puzzles { Self::One(side) } else { Self::Batch(small) };
        }
        let clashes = (0..side).map(|column| repeats(fitting.iter().map(|row| row[column]))).sum();
        let has_empty_row = fitting.iter().any(|row| row.iter().all(|&digit| digit == 0));
        match clashes {
            0 if !has_empty_row => Self::Either(side),
            ..=COLUMN_TYPOS => Self::One(side),
            _ => Self::Batch(small),
        }
    }
}

use crate::{Layout, PuzzleView, VerifyError};

/// A full grid that has been verified against its puzzle. Displays as one line of text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    layout: Layout,
    cells: Vec<u8>,
}

impl Solution {
    /// Accepts `cells` if they solve `puzzle`.
    ///
    /// # Errors
    /// The first fault that [`PuzzleView::verify`] finds.
    pub fn new(puzzle: PuzzleView<'_>, cells: impl Into<Vec<u8>>) -> Result<Self, VerifyError> {
        let cells = cells.into();
        puzzle.verify(&cells)?;
        Ok(Self { layout: puzzle.layout().clone(), cells })
    }

    /// Its layout.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Its digits in reading order.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The rows of its grids, top to bottom, with nothing for a gap.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        let mut start = 0;
        std::iter::from_fn(move || {
            let row = |cell: usize| self.layout.position(cell).row();
            let cells = start..self.layout.grid_cell_count();
            let length = cells.take_while(|&cell| row(cell) == row(start)).count();
            start += length;
            (length > 0).then(|| &self.cells[start - length..start])
        })
    }

    /// The grid as a puzzle in which every cell is given.
    pub fn view(&self) -> PuzzleView<'_> {
        PuzzleView { layout: &self.layout, givens: &self.cells, marks: None }
    }
}

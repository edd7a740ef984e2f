use crate::{DigitSet, Layout, LayoutError, Position};

/// Why cells do not make a puzzle. Clashing givens are no error here: see [`PuzzleView::clashes`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum PuzzleError {
    #[error("found {found} cells, expected {expected}")]
    CellCount { found: usize, expected: usize },
    #[error("row {} has {found} cells, expected {expected}", row + 1)]
    RowLength { row: usize, found: usize, expected: usize },
    #[error("{position} holds {digit}, but the digits end at {side}")]
    DigitTooLarge { position: Position, digit: u8, side: usize },
    #[error("the puzzles of a batch must share one layout, and all or none must have pencil marks")]
    MixedBatch,
    #[error(transparent)]
    Layout(#[from] LayoutError),
}

/// A layout, givens and, optionally, pencil marks. Solvers and checks take its [view](Self::view).
///
/// It parses from, and displays as, one line of text. That line holds the givens alone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(crate) layout: Layout,
    pub(crate) givens: Vec<u8>,
    pub(crate) marks: Option<Vec<DigitSet>>,
}

impl Puzzle {
    /// A puzzle from its cells in reading order, with 0 for a blank.
    ///
    /// # Errors
    /// If the number of cells or a digit does not fit the layout.
    pub fn new(layout: Layout, givens: impl Into<Vec<u8>>) -> Result<Self, PuzzleError> {
        let givens = givens.into();
        check_givens(&layout, &givens)?;
        Ok(Self { layout, givens, marks: None })
    }

    /// A puzzle with no givens.
    pub fn empty(layout: Layout) -> Self {
        Self { givens: vec![0; layout.cell_count()], layout, marks: None }
    }

    /// A puzzle with default boxes from rows of numbers, with 0 for a blank.
    ///
    /// # Errors
    /// If the rows do not make a square, or a digit is larger than the side.
    pub fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<Self, PuzzleError> {
        let layout = Layout::with_side(rows.len())?;
        let expected = layout.side();
        let mut givens = Vec::with_capacity(layout.cell_count());
        for (row, cells) in rows.iter().map(AsRef::as_ref).enumerate() {
            if cells.len() != expected {
                return Err(PuzzleError::RowLength { row, found: cells.len(), expected });
            }
            givens.extend_from_slice(cells);
        }
        Self::new(layout, givens)
    }

    /// A puzzle from each cell's allowed candidates. A cell with exactly one is a given, and a
    /// cell with none makes the puzzle unsolvable.
    ///
    /// # Errors
    /// If the number of cells or a digit does not fit the layout.
    pub fn from_marks(
        layout: Layout,
        marks: impl Into<Vec<DigitSet>>,
    ) -> Result<Self, PuzzleError> {
        let marks = marks.into();
        let largest: Vec<u8> = marks.iter().map(|set| set.iter().last().unwrap_or(0)).collect();
        check_givens(&layout, &largest)?;
        let givens = marks.iter().map(|set| set.only().unwrap_or(0)).collect();
        Ok(Self { layout, givens, marks: Some(marks) })
    }

    /// Borrows the puzzle.
    #[inline]
    pub fn view(&self) -> PuzzleView<'_> {
        PuzzleView { layout: &self.layout, givens: &self.givens, marks: self.marks.as_deref() }
    }

    /// Its layout.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Its cells in reading order, with 0 for a blank.
    pub fn givens(&self) -> &[u8] {
        &self.givens
    }
}

/// A borrowed puzzle, from a [`Puzzle`], a [`Batch`](crate::Batch) or a slice of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PuzzleView<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) givens: &'a [u8],
    pub(crate) marks: Option<&'a [DigitSet]>,
}

impl<'a> PuzzleView<'a> {
    /// Views cells in reading order, with 0 for a blank, as a puzzle.
    ///
    /// # Errors
    /// If the number of cells or a digit does not fit the layout.
    #[inline]
    pub fn new(layout: &'a Layout, givens: &'a [u8]) -> Result<Self, PuzzleError> {
        check_givens(layout, givens)?;
        Ok(Self { layout, givens, marks: None })
    }

    /// Its layout.
    #[inline]
    pub fn layout(self) -> &'a Layout {
        self.layout
    }

    /// Its cells in reading order, with 0 for a blank. No digit exceeds the side.
    #[inline]
    pub fn givens(self) -> &'a [u8] {
        self.givens
    }

    /// How many cells are given.
    pub fn given_count(self) -> usize {
        self.givens.iter().filter(|&&digit| digit != 0).count()
    }

    /// Each cell's allowed candidates, if the puzzle limits them. A cell is a given exactly when
    /// it has one mark.
    #[inline]
    pub fn marks(self) -> Option<&'a [DigitSet]> {
        self.marks
    }

    /// What the puzzle allows in `cell`, before any inference: its given, its marks or every
    /// digit. Empty for a cell outside the grid.
    #[inline]
    pub fn candidates(self, cell: usize) -> DigitSet {
        match (self.givens.get(cell), self.marks) {
            (None, _) => DigitSet::EMPTY,
            (Some(_), Some(marks)) => marks[cell],
            (Some(0), None) => DigitSet::up_to(self.layout.side()),
            (Some(&digit), None) => DigitSet::single(digit),
        }
    }

    /// The givens of each house, in the layout's order.
    pub fn givens_by_house(self) -> Vec<DigitSet> {
        let givens = |cells: &[usize]| cells.iter().map(|&cell| self.givens[cell]).collect();
        self.layout.houses().iter().map(|house| givens(house.cells())).collect()
    }

    /// What each blank may hold once the givens are struck from their peers. A given's set is empty.
    pub fn open_candidates(self) -> Vec<DigitSet> {
        let given_in = self.givens_by_house();
        let open_in = |(cell, &given): (usize, &u8)| match given {
            0 => (self.layout.houses_of(cell).iter())
                .fold(self.candidates(cell), |open, &house| open - given_in[house]),
            _ => DigitSet::EMPTY,
        };
        self.givens.iter().enumerate().map(open_in).collect()
    }

    /// An owned copy.
    pub fn to_puzzle(self) -> Puzzle {
        Puzzle {
            layout: self.layout.clone(),
            givens: self.givens.to_vec(),
            marks: self.marks.map(<[DigitSet]>::to_vec),
        }
    }
}

/// Checks one puzzle's worth of cells.
#[inline]
pub(crate) fn check_givens(layout: &Layout, givens: &[u8]) -> Result<(), PuzzleError> {
    match (givens.len(), layout.cell_count()) {
        (found, expected) if found == expected => check_digits(layout, givens),
        (found, expected) => Err(PuzzleError::CellCount { found, expected }),
    }
}

/// Checks the digits of any number of puzzles.
#[inline]
pub(crate) fn check_digits(layout: &Layout, givens: &[u8]) -> Result<(), PuzzleError> {
    let side = layout.side();
    // A maximum vectorises; a search that stops early does not.
    let digit = givens.iter().fold(0, |largest, &digit| largest.max(digit));
    if usize::from(digit) <= side {
        return Ok(());
    }
    let index = givens.iter().take_while(|&&other| other != digit).count();
    let position = layout.position(index % layout.cell_count());
    Err(PuzzleError::DigitTooLarge { position, digit, side })
}

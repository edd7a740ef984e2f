use crate::puzzle::{check_digits, check_givens};
use crate::{DigitSet, Layout, PuzzleError, PuzzleView};
use std::ops::Range;

/// Puzzles of one layout, stored end to end. All of them have pencil marks, or none has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    layout: Layout,
    givens: Vec<u8>,
    /// Empty, or as long as `givens`.
    marks: Vec<DigitSet>,
}

impl Batch {
    /// A batch with no puzzle yet.
    pub fn new(layout: Layout) -> Self {
        Self { layout, givens: Vec::new(), marks: Vec::new() }
    }

    /// Takes over the cells of many puzzles, end to end, with 0 for a blank.
    ///
    /// # Errors
    /// If the last puzzle is incomplete, or a digit is larger than the side.
    pub fn from_givens(layout: Layout, givens: Vec<u8>) -> Result<Self, PuzzleError> {
        let (found, expected) = (givens.len() % layout.cell_count(), layout.cell_count());
        if found != 0 {
            return Err(PuzzleError::CellCount { found, expected });
        }
        check_digits(&layout, &givens)?;
        Ok(Self { layout, givens, marks: Vec::new() })
    }

    /// Gives back the cells, so that their memory can be used again.
    pub fn into_givens(self) -> Vec<u8> {
        self.givens
    }

    /// Appends a copy of `puzzle`.
    ///
    /// # Errors
    /// If it has another layout, or differs from the others in having pencil marks.
    #[inline]
    pub fn push(&mut self, puzzle: PuzzleView<'_>) -> Result<(), PuzzleError> {
        let is_like_others = self.is_empty() || puzzle.marks.is_none() == self.marks.is_empty();
        if *puzzle.layout != self.layout || !is_like_others {
            return Err(PuzzleError::MixedBatch);
        }
        self.givens.extend_from_slice(puzzle.givens);
        self.marks.extend_from_slice(puzzle.marks.unwrap_or_default());
        Ok(())
    }

    /// Appends a puzzle given as cells in reading order, with 0 for a blank.
    ///
    /// # Errors
    /// If the cells do not fit the layout, or the other puzzles have marks.
    #[inline]
    pub fn push_givens(&mut self, givens: &[u8]) -> Result<(), PuzzleError> {
        if !self.marks.is_empty() {
            return Err(PuzzleError::MixedBatch);
        }
        check_givens(&self.layout, givens)?;
        self.givens.extend_from_slice(givens);
        Ok(())
    }

    /// Drops the puzzles and keeps the memory.
    pub fn clear(&mut self) {
        self.givens.clear();
        self.marks.clear();
    }

    /// The layout that the puzzles share.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// How many puzzles it holds.
    pub fn len(&self) -> usize {
        self.view().len()
    }

    /// Whether it holds no puzzle.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.givens.is_empty()
    }

    /// Borrows all the puzzles.
    #[inline]
    pub fn view(&self) -> BatchView<'_> {
        let marks = (!self.marks.is_empty()).then_some(self.marks.as_slice());
        BatchView { layout: &self.layout, givens: &self.givens, marks }
    }
}

/// A borrowed run of puzzles from a [`Batch`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BatchView<'a> {
    layout: &'a Layout,
    givens: &'a [u8],
    marks: Option<&'a [DigitSet]>,
}

impl<'a> BatchView<'a> {
    /// The layout that the puzzles share.
    #[inline]
    pub fn layout(self) -> &'a Layout {
        self.layout
    }

    /// How many puzzles it holds.
    #[inline]
    pub fn len(self) -> usize {
        self.givens.len() / self.layout.cell_count()
    }

    /// Whether it holds no puzzle.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.givens.is_empty()
    }

    /// The cells of all the puzzles, end to end, with 0 for a blank.
    #[inline]
    pub fn givens(self) -> &'a [u8] {
        self.givens
    }

    /// The pencil marks of all the puzzles, end to end, if they have any.
    #[inline]
    pub fn marks(self) -> Option<&'a [DigitSet]> {
        self.marks
    }

    /// The puzzle at `index`.
    #[inline]
    pub fn get(self, index: usize) -> Option<PuzzleView<'a>> {
        let Self { layout, givens, marks } = self.slice(index..index.checked_add(1)?);
        (!givens.is_empty()).then_some(PuzzleView { layout, givens, marks })
    }

    /// The puzzles in `range`, as far as the batch has them.
    #[inline]
    pub fn slice(self, range: Range<usize>) -> Self {
        let offset = |index: usize| index.saturating_mul(self.layout.cell_count());
        let end = offset(range.end).min(self.givens.len());
        let cells = offset(range.start).min(end)..end;
        let marks = self.marks.map(|marks| &marks[cells.clone()]);
        Self { layout: self.layout, givens: &self.givens[cells], marks }
    }

    /// The puzzles in order.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = PuzzleView<'a>> + Clone {
        let cell_count = self.layout.cell_count();
        self.givens.chunks_exact(cell_count).enumerate().map(move |(index, givens)| PuzzleView {
            layout: self.layout,
            givens,
            marks: self.marks.map(|marks| &marks[index * cell_count..][..cell_count]),
        })
    }
}

/// A batch of one.
impl<'a> From<PuzzleView<'a>> for BatchView<'a> {
    fn from(PuzzleView { layout, givens, marks }: PuzzleView<'a>) -> Self {
        Self { layout, givens, marks }
    }
}

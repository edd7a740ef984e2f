use crate::orientation::Orientation;
use crate::puzzle::check_givens;
use crate::{BoxShape, DigitSet, Layout, MAX_SIDE, Puzzle, PuzzleError, PuzzleView, Random};

/// A rearrangement of cells and relabelling of digits that keeps every puzzle's number of solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    layout: Layout,
    /// For each cell of the result, the cell that it comes from.
    sources: Vec<usize>,
    /// For each digit, its new label. A blank stays a blank.
    labels: Vec<u8>,
}

impl Symmetry {
    /// Draws the symmetry that [`PuzzleView::scrambled`] applies, given the same random numbers.
    /// `layout` may be the puzzle's or the scrambled puzzle's.
    ///
    /// A [plain](Layout::is_plain) layout has its bands, its stacks and the lines within each
    /// reordered, and may be transposed if its boxes are square. One with constraints is rotated or
    /// reflected in a way that keeps its houses, so the result belongs to the scrambled puzzle's
    /// layout. Any other keeps its cells in place. The digits are relabelled, unless a constraint
    /// tells them apart as a sum does.
    pub fn random(layout: &Layout, random: &mut Random) -> Self {
        Self::with_orientation(layout, random).0
    }

    fn with_orientation(layout: &Layout, random: &mut Random) -> (Self, Orientation) {
        let mut symmetry = Self { layout: layout.clone(), sources: Vec::new(), labels: Vec::new() };
        let orientation = symmetry.draw(random);
        (symmetry, orientation)
    }

    /// Becomes the next [random](Self::random) symmetry of its layout, in the same memory.
    pub fn redraw(&mut self, random: &mut Random) {
        self.draw(random);
    }

    fn draw(&mut self, random: &mut Random) -> Orientation {
        let Self { layout, sources, labels } = self;
        let shape = layout.box_shape().filter(|_| layout.is_plain());
        labels.resize(layout.side() + 1, 0);
        labels.iter_mut().enumerate().for_each(|(digit, label)| *label = digit as u8);
        if layout.is_classic() {
            // With the sizes known, the compiler unrolls every loop.
            shuffle_cells::<9>(sources, 9, BoxShape::new(3, 3), random);
            random.shuffle(&mut labels[1..=9]);
            return Orientation::UNCHANGED;
        } else if let Some(shape) = shape {
            match layout.side() {
                side @ ..=16 => shuffle_cells::<16>(sources, side, shape, random),
                side => shuffle_cells::<MAX_SIDE>(sources, side, shape, random),
            }
        }
        if layout.ignores_values() {
            random.shuffle(&mut labels[1..]);
        }
        let mut orientation = Orientation::UNCHANGED;
        if layout.has_constraints() {
            let orientations = Orientation::all_of(layout);
            orientation = orientations[random.below(orientations.len())];
        }
        if shape.is_none() && (sources.is_empty() || layout.has_constraints()) {
            *sources = orientation.sources(layout);
        }
        orientation
    }

    /// Moves and relabels the cells of a puzzle or a solution.
    ///
    /// # Errors
    /// If the cells do not fit the layout that the symmetry was drawn for.
    pub fn apply(&self, cells: &[u8]) -> Result<Vec<u8>, PuzzleError> {
        let mut moved = Vec::new();
        self.append(cells, &mut moved).map(|()| moved)
    }

    /// Like [`apply`](Self::apply), and appends the cells to `out`.
    ///
    /// # Errors
    /// As for that. Nothing is appended then.
    pub fn append(&self, cells: &[u8], out: &mut Vec<u8>) -> Result<(), PuzzleError> {
        check_givens(&self.layout, cells)?;
        let labels = self.labels.as_slice();
        out.extend(self.sources.iter().map(|&source| labels[usize::from(cells[source])]));
        Ok(())
    }

    /// The symmetry that undoes this one.
    ///
    /// ```
    /// use nonet_grid::{Puzzle, Random, Symmetry};
    ///
    /// let puzzle: Puzzle = "12.43..22.4141.3".parse()?;
    /// let symmetry = Symmetry::random(puzzle.view().layout(), &mut Random::new(1));
    /// let scrambled = symmetry.apply(puzzle.givens())?;
    /// assert_ne!(scrambled, puzzle.givens());
    /// assert_eq!(symmetry.inverse().apply(&scrambled)?, puzzle.givens());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn inverse(&self) -> Self {
        let mut inverse = self.clone();
        self.sources.iter().enumerate().for_each(|(cell, &source)| inverse.sources[source] = cell);
        for (digit, &label) in self.labels.iter().enumerate() {
            inverse.labels[usize::from(label)] = digit as u8;
        }
        inverse
    }

    fn label(&self, digit: u8) -> u8 {
        self.labels[usize::from(digit)]
    }

    fn moved<T: Copy>(&self, cells: &[T], relabel: impl Fn(T) -> T) -> Vec<T> {
        self.sources.iter().map(|&source| relabel(cells[source])).collect()
    }
}

impl PuzzleView<'_> {
    /// An equivalent puzzle, under a [random symmetry](Symmetry::random). Constraints move with
    /// their cells.
    pub fn scrambled(self, random: &mut Random) -> Puzzle {
        self.scrambled_with_symmetry(random).0
    }

    /// The same, and the symmetry, which can scramble the puzzle's solution alike.
    pub fn scrambled_with_symmetry(self, random: &mut Random) -> (Puzzle, Symmetry) {
        let (symmetry, orientation) = Symmetry::with_orientation(self.layout, random);
        (self.under(&symmetry, orientation), symmetry)
    }

    fn under(self, symmetry: &Symmetry, orientation: Orientation) -> Puzzle {
        let givens = symmetry.moved(self.givens, |digit| symmetry.label(digit));
        let relabel = |set: DigitSet| set.iter().map(|digit| symmetry.label(digit)).collect();
        let marks = self.marks.map(|marks| symmetry.moved(marks, relabel));
        Puzzle { layout: orientation.layout(self.layout), givens, marks }
    }
}

/// Makes `cells` those of a plain layout, in a random order that keeps its rows, columns and boxes.
#[inline(always)]
fn shuffle_cells<const MOST: usize>(
    cells: &mut Vec<usize>,
    side: usize,
    shape: BoxShape,
    random: &mut Random,
) {
    let [mut rows, mut columns] = [[0; MOST]; 2];
    shuffle_lines::<MOST>(&mut rows[..side], shape.height(), random);
    shuffle_lines::<MOST>(&mut columns[..side], shape.width(), random);
    let transpose = shape.height() == shape.width() && random.below(2) == 1;
    let (down, across) = if transpose { (1, side) } else { (side, 1) };
    cells.resize(side * side, 0);
    let columns = columns.map(|column| usize::from(column) * across);
    for (cells, &row) in cells.chunks_exact_mut(side).zip(&rows) {
        for (cell, &column) in cells.iter_mut().zip(&columns) {
            *cell = usize::from(row) * down + column;
        }
    }
}

/// Fills `lines` with their numbers, in a random order that keeps each group of `group_size` together.
#[inline(always)]
fn shuffle_lines<const MOST: usize>(lines: &mut [u8], group_size: usize, random: &mut Random) {
    let mut groups = [0; MOST];
    let groups = &mut groups[..lines.len() / group_size];
    groups.iter_mut().enumerate().for_each(|(number, group)| *group = number as u8);
    random.shuffle(groups);
    for (lines, &group) in lines.chunks_exact_mut(group_size).zip(&*groups) {
        lines
            .iter_mut()
            .zip(usize::from(group) * group_size..)
            .for_each(|(line, number)| *line = number as u8);
        random.shuffle(lines);
    }
}

use crate::orientation::Orientation;
use crate::puzzle::check_givens;
use crate::{BoxShape, DigitSet, Layout, Puzzle, PuzzleError, PuzzleView, Random};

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
        let shape = layout.box_shape().filter(|_| layout.is_plain());
        let shuffled = shape.map(|shape| shuffled_cells(layout.side(), shape, random));
        let mut labels: Vec<u8> = (0..=layout.side() as u8).collect();
        if layout.constraint_kinds().iter().all(|kind| kind.ignores_values()) {
            random.shuffle(&mut labels[1..]);
        }
        let mut orientation = Orientation::UNCHANGED;
        if layout.has_constraints() {
            let orientations = Orientation::all_of(layout);
            orientation = orientations[random.below(orientations.len())];
        }
        let sources = shuffled.unwrap_or_else(|| orientation.sources(layout));
        (Self { layout: layout.clone(), sources, labels }, orientation)
    }

    /// Moves and relabels the cells of a puzzle or a solution.
    ///
    /// # Errors
    /// If the cells do not fit the layout that the symmetry was drawn for.
    pub fn apply(&self, cells: &[u8]) -> Result<Vec<u8>, PuzzleError> {
        check_givens(&self.layout, cells)?;
        Ok(self.moved(cells, |digit| self.label(digit)))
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

    /// The puzzle under each rotation and reflection that keeps its houses and its meaning. The
    /// first is the puzzle itself.
    pub fn orientations(self) -> impl Iterator<Item = Puzzle> {
        Orientation::all_of(self.layout).into_iter().map(move |orientation| {
            let labels = (0..=self.layout.side() as u8).collect();
            let sources = orientation.sources(self.layout);
            self.under(&Symmetry { layout: self.layout.clone(), sources, labels }, orientation)
        })
    }

    fn under(self, symmetry: &Symmetry, orientation: Orientation) -> Puzzle {
        let givens = symmetry.moved(self.givens, |digit| symmetry.label(digit));
        let relabel = |set: DigitSet| set.iter().map(|digit| symmetry.label(digit)).collect();
        let marks = self.marks.map(|marks| symmetry.moved(marks, relabel));
        Puzzle { layout: orientation.layout(self.layout), givens, marks }
    }
}

/// The cells of a plain layout in a random order that keeps its rows, columns and boxes.
fn shuffled_cells(side: usize, shape: BoxShape, random: &mut Random) -> Vec<usize> {
    let rows = shuffled_lines(side, shape.height(), random);
    let columns = shuffled_lines(side, shape.width(), random);
    let transpose = shape.height() == shape.width() && random.below(2) == 1;
    let (down, across) = if transpose { (1, side) } else { (side, 1) };
    let mut cells = Vec::with_capacity(side * side);
    for row in rows {
        cells.extend(columns.iter().map(|column| row * down + column * across));
    }
    cells
}

/// The lines in a random order that keeps each group of `group_size` together.
fn shuffled_lines(side: usize, group_size: usize, random: &mut Random) -> Vec<usize> {
    let mut lines = Vec::with_capacity(side);
    for group in random.permutation(side / group_size) {
        let start = lines.len();
        lines.extend(group * group_size..(group + 1) * group_size);
        random.shuffle(&mut lines[start..]);
    }
    lines
}

use std::fmt;

/// A cell as people name it. Displays as `r3c7`, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    row: usize,
    column: usize,
}

impl Position {
    /// The cell in `row` and `column`, both counted from 0.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The row, from 0.
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column, from 0.
    pub const fn column(self) -> usize {
        self.column
    }

    /// The cell that a name such as `r3c7` or `R3C7` stands for.
    pub fn from_name(name: &str) -> Option<Self> {
        let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let line = |number: &str| usize::from(number.parse::<u16>().ok()?).checked_sub(1);
        Some(Self::new(line(row)?, line(column)?))
    }

    /// The cell so many rows down and columns to the right, if a grid of this `side` has it.
    #[inline]
    pub fn step(self, (down, right): (isize, isize), side: usize) -> Option<Self> {
        let line = |from: usize, by| from.checked_add_signed(by).filter(|&line| line < side);
        Some(Self::new(line(self.row, down)?, line(self.column, right)?))
    }

    /// Whether the two cells share an edge.
    pub fn is_beside(self, other: Self) -> bool {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column) == 1
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row.saturating_add(1), self.column.saturating_add(1))
    }
}

/// `cells` in reading order, and once each.
pub(crate) fn in_reading_order(cells: impl IntoIterator<Item = Position>) -> Vec<Position> {
    let mut cells = Vec::from_iter(cells);
    cells.sort_unstable();
    cells.dedup();
    cells
}

crate::named_enum! {
    /// What sort of house a [`House`] is.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum HouseKind {
        /// A row.
        Row = "row",
        /// A column.
        Column = "column",
        /// A rectangular box.
        Box = "box",
        /// An irregular region, which takes the place of a box.
        Region = "region",
        /// One of the two long diagonals.
        Diagonal = "diagonal",
        /// A windoku window.
        Window = "window",
        /// A house added by [`LayoutBuilder::house`](crate::LayoutBuilder::house).
        Extra = "extra house",
        /// The cells that have the same place in their boxes.
        DisjointGroup = "disjoint group",
    }
}

impl HouseKind {
    /// Whether it is a box, or a region that takes the place of one.
    pub const fn is_box(self) -> bool {
        matches!(self, Self::Box | Self::Region)
    }
}

/// Cells that may not repeat a digit. Displays as `row 3` or `box 1`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct House {
    pub(crate) kind: HouseKind,
    pub(crate) number: usize,
    pub(crate) cells: Box<[usize]>,
    pub(crate) full: bool,
}

impl House {
    /// What sort of house this is.
    pub fn kind(&self) -> HouseKind {
        self.kind
    }

    /// Its number among the houses of its kind, from 1, left to right and top to bottom. A row or
    /// a column has the number that its cells have, even among overlapping grids.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Its cells, ascending.
    #[inline]
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// Whether it has a cell for every digit. Only then must each digit appear in it.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.full
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.number)
    }
}

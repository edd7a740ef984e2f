use crate::{LayoutError, Position};
use std::{fmt, str::FromStr};

/// The height and width of a layout's boxes, or of a grid, written `2x3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BoxShape {
    height: usize,
    width: usize,
}

impl BoxShape {
    /// A shape of `height` rows and `width` columns. Building a layout checks that it fits.
    pub const fn new(height: usize, width: usize) -> Self {
        Self { height, width }
    }

    /// The squarest box of `side` cells that is no taller than wide: 2x3 for 6, 3x4 for 12.
    /// A prime side gets boxes that are its rows, which makes the grid a Latin square.
    pub fn default_for(side: usize) -> Self {
        let divisor = (1..=side.isqrt()).rfind(|&height| side.is_multiple_of(height));
        let height = divisor.unwrap_or(1);
        Self::new(height, side / height)
    }

    /// Rows in a box.
    pub const fn height(self) -> usize {
        self.height
    }

    /// Columns in a box.
    pub const fn width(self) -> usize {
        self.width
    }

    /// The cells of a rectangle of this size that starts at `first`, in reading order.
    pub fn cells_from(self, first: Position) -> impl Iterator<Item = Position> {
        let in_row =
            move |row| (0..self.width).map(move |at| Position::new(row, first.column() + at));
        (first.row()..first.row() + self.height).flat_map(in_row)
    }

    /// Whether such boxes fill a grid of this size.
    pub(crate) fn tile(self, grid: Self) -> bool {
        grid.height.is_multiple_of(self.height) && grid.width.is_multiple_of(self.width)
    }
}

impl fmt::Display for BoxShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.height, self.width)
    }
}

impl FromStr for BoxShape {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        let length = |part: &str| part.trim().parse().ok().filter(|&length| length > 0);
        text.split_once(['x', 'X', '×'])
            .and_then(|(height, width)| Some(Self::new(length(height)?, length(width)?)))
            .ok_or_else(|| LayoutError::BoxSyntax(text.to_owned()))
    }
}

use crate::house::in_reading_order;
use crate::{BoxShape, LayoutError, MAX_SIDE, Position};
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The overlapping grids that have names, and the row and column at which each of their 9×9s starts,
/// in reading order.
#[rustfmt::skip]
const NAMED: [(&str, &[(usize, usize)]); 9] = [
    ("samurai", &[(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)]),
    ("sohei", &[(0, 6), (6, 0), (6, 12), (12, 6)]),
    ("windmill", &[(0, 3), (3, 12), (6, 6), (9, 0), (12, 9)]),
    ("mirrored-windmill", &[(0, 9), (3, 0), (6, 6), (9, 12), (12, 3)]),
    ("butterfly", &[(0, 0), (0, 3), (3, 0), (3, 3)]),
    ("flower", &[(0, 3), (3, 0), (3, 3), (3, 6), (6, 3)]),
    ("gattai-8", &[(0, 0), (0, 12), (0, 24), (6, 6), (6, 18), (12, 0), (12, 12), (12, 24)]),
    ("shogun", &[
        (0, 0), (0, 12), (0, 24), (0, 36), (6, 6), (6, 18), (6, 30),
        (12, 0), (12, 12), (12, 24), (12, 36),
    ]),
    ("sumo", &[
        (0, 0), (0, 12), (0, 24), (6, 6), (6, 18), (12, 0), (12, 12), (12, 24),
        (18, 6), (18, 18), (24, 0), (24, 12), (24, 24),
    ]),
];

/// Where a layout's cells are, and which numbers they hold: a rectangle, overlapping grids, digits
/// from 0, and so on. The usual square with the digits from 1 to its side needs none.
///
/// ```
/// use nonet_grid::Shape;
///
/// let samurai = "samurai".parse::<Shape>()?.builder().build()?;
/// assert_eq!((samurai.cell_count(), samurai.width(), samurai.side()), (369, 21, 9));
///
/// let from_zero = Shape::new(4, 6).with_values(0..=6).builder().build()?;
/// assert_eq!((from_zero.cell_count(), from_zero.side(), from_zero.value(1)), (24, 7, 0));
/// # Ok::<(), nonet_grid::LayoutError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Shape {
    size: BoxShape,
    values: RangeInclusive<u8>,
    grids: Vec<Position>,
    outside: Vec<Position>,
    has_houses: bool,
}

impl Shape {
    /// One grid of `height` rows and `width` columns, with the digits from 1 to the larger of those.
    pub fn new(height: usize, width: usize) -> Self {
        Self {
            size: BoxShape::new(height, width),
            values: 1..=height.max(width).min(MAX_SIDE) as u8,
            grids: vec![Position::new(0, 0)],
            outside: Vec::new(),
            has_houses: true,
        }
    }

    /// Each shape that has a name, such as `samurai`.
    pub fn named() -> impl Iterator<Item = (&'static str, Self)> {
        NAMED.into_iter().map(|(name, starts)| (name, Self::of_classic_grids(starts)))
    }

    fn of_classic_grids(starts: &[(usize, usize)]) -> Self {
        Self::new(9, 9).with_grids(starts.iter().map(|&(row, column)| Position::new(row, column)))
    }

    /// Sets the numbers that the digits stand for. There may be more than a row has cells.
    pub fn with_values(self, values: RangeInclusive<u8>) -> Self {
        Self { values, ..self }
    }

    /// Places a grid at each of these cells. Where grids overlap, they share their cells.
    pub fn with_grids(self, first_cells: impl IntoIterator<Item = Position>) -> Self {
        Self { grids: in_reading_order(first_cells), ..self }
    }

    /// Adds cells that belong to no grid, and so to no row, column or box.
    pub fn with_outside(self, cells: impl IntoIterator<Item = Position>) -> Self {
        Self { outside: in_reading_order(cells.into_iter().chain(self.outside)), ..self }
    }

    /// Sets whether rows, columns and boxes are houses. They are by default.
    pub fn with_houses(self, has_houses: bool) -> Self {
        Self { has_houses, ..self }
    }

    /// The height and width of each grid.
    pub fn size(&self) -> BoxShape {
        self.size
    }

    /// The numbers that its digits stand for.
    pub fn values(&self) -> RangeInclusive<u8> {
        self.values.clone()
    }

    /// The first cell of each grid, in reading order.
    pub fn grids(&self) -> &[Position] {
        &self.grids
    }

    /// The cells that belong to no grid, in reading order.
    pub fn outside(&self) -> &[Position] {
        &self.outside
    }

    /// Whether rows, columns and boxes are houses.
    pub fn has_houses(&self) -> bool {
        self.has_houses
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        // Each record that is written asks, so only a shape with the right grids is made.
        let own = || self.grids.iter().map(|first| (first.row(), first.column()));
        let (name, starts) = NAMED.iter().find(|(_, starts)| own().eq(starts.iter().copied()))?;
        (*self == Self::of_classic_grids(starts)).then_some(name)
    }

    /// All the names, for a message.
    pub(crate) fn names() -> String {
        NAMED.map(|(name, _)| name).join(", ")
    }

    /// The squarest boxes of `cells` cells that tile a grid, and are more than part of a line.
    pub fn boxes_of(&self, cells: usize) -> Option<BoxShape> {
        let short_sides = (2..=cells.min(MAX_SIDE).isqrt()).rev();
        let sizes = short_sides.filter(|&short| cells.is_multiple_of(short));
        sizes
            .flat_map(|short| [(short, cells / short), (cells / short, short)])
            .map(|(height, width)| BoxShape::new(height, width))
            .find(|boxes| boxes.tile(self.size))
    }

    /// Boxes as large as a grid's longer line, or single cells where there are none.
    pub(crate) fn default_boxes(&self) -> BoxShape {
        let boxes = self.boxes_of(self.size.height().max(self.size.width()));
        boxes.filter(|_| self.has_houses).unwrap_or(BoxShape::new(1, 1))
    }
}

/// Reads a name, in either case and with or without its hyphen.
impl FromStr for Shape {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        let found = NAMED.iter().find(|(name, _)| crate::named::is_spelled(name, text));
        let (_, starts) = found.ok_or_else(|| LayoutError::UnknownShape(text.to_owned()))?;
        Ok(Self::of_classic_grids(starts))
    }
}

/// Reads like `samurai`, or `6x9 of 0-8 and 4 outside cells`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.name(), self.grids.len()) {
            (Some(name), _) => return f.write_str(name),
            (None, 1) => write!(f, "{}", self.size)?,
            (None, count) => write!(f, "{count} grids of {}", self.size)?,
        }
        if self.values != Self::new(self.size.height(), self.size.width()).values {
            write!(f, " of {}-{}", self.values.start(), self.values.end())?;
        }
        if !self.outside.is_empty() {
            write!(f, " and {} outside cells", self.outside.len())?;
        }
        f.write_str(if self.has_houses { "" } else { " with no houses" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_has_its_name_only_as_it_stands() {
        for (name, shape) in Shape::named() {
            assert_eq!((shape.name(), name.parse()), (Some(name), Ok(shape.clone())));
            assert_eq!(shape.with_values(0..=8).name(), None);
        }
    }
}

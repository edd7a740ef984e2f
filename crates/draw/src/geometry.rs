//! Places in a drawing, and the outline of a set of cells.

use nonet_grid::{Layout, Position};
use std::collections::BTreeSet;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

/// A cell's side in the drawing's own units. It is large enough that whole numbers will do.
pub(crate) const CELL: i32 = 100;

/// A place or a step, with `y` downwards. It counts either cells or the drawing's units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    // First, so that points sort in reading order.
    pub(crate) y: i32,
    pub(crate) x: i32,
}

/// One cell up, right, down and left.
pub(crate) const STEPS: [Point; 4] = [point(0, -1), point(1, 0), point(0, 1), point(-1, 0)];

pub(crate) const fn point(x: i32, y: i32) -> Point {
    Point { x, y }
}

impl Point {
    /// The column and row of a cell.
    pub(crate) fn of(cell: Position) -> Self {
        point(cell.column() as i32, cell.row() as i32)
    }

    /// The middle of the cell that has this column and row.
    pub(crate) fn centre(self) -> Self {
        self * CELL + point(CELL / 2, CELL / 2)
    }

    /// The column and row of the cell that this place is in.
    pub(crate) fn cell(self) -> Self {
        point(self.x.div_euclid(CELL), self.y.div_euclid(CELL))
    }

    /// Whether a grid of `layout` has the cell with this column and row.
    pub(crate) fn is_in_grid(self, layout: &Layout) -> bool {
        layout.step(Position::new(0, 0), (self.y as isize, self.x as isize)).is_some()
    }

    /// The same, counting the cells outside the grids.
    pub(crate) fn is_cell(self, layout: &Layout) -> bool {
        let position = || Position::new(self.y as usize, self.x as usize);
        self.x >= 0 && self.y >= 0 && layout.find(position()).is_some()
    }

    pub(crate) fn length(self) -> f64 {
        f64::from(self.x).hypot(self.y.into())
    }

    pub(crate) fn scaled(self, factor: f64) -> Self {
        let scaled = |part: i32| (f64::from(part) * factor).round() as i32;
        point(scaled(self.x), scaled(self.y))
    }

    /// The cross product, which is 0 for parallel steps.
    pub(crate) fn cross(self, other: Self) -> i32 {
        self.x * other.y - self.y * other.x
    }

    /// The step after a quarter turn clockwise.
    pub(crate) fn turned(self) -> Self {
        point(-self.y, self.x)
    }

    /// A step in the same direction that is `length` long.
    pub(crate) fn with_length(self, length: i32) -> Self {
        self.scaled(f64::from(length) / self.length().max(1.0))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

impl Mul<i32> for Point {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// As in an SVG path.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

pub(crate) fn centre(cell: Position) -> Point {
    Point::of(cell).centre()
}

/// How far from the middle of a cell a pencil mark stands, if it has this `place` among so many
/// `places`. They make a small grid, whose rows and columns are `gap` apart.
pub(crate) fn mark_offset(place: i32, places: i32, gap: i32) -> Point {
    let across = marks_across(places);
    let offset = |line: i32, lines: i32| (2 * line + 1 - lines) * gap / 2;
    point(offset(place % across, across), offset(place / across, (places + across - 1) / across))
}

/// The columns of that grid.
pub(crate) fn marks_across(places: i32) -> i32 {
    (places - 1).isqrt() + 1
}

/// The point halfway between the middles of the `cells`: on an edge for two, at a corner for four.
pub(crate) fn middle(cells: &[Position]) -> Point {
    let sum = cells.iter().fold(point(0, 0), |sum, &cell| sum + centre(cell));
    let count = cells.len().max(1) as i32;
    point(sum.x / count, sum.y / count)
}

/// A rectangle in the drawing's units, by its top left and bottom right corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub(crate) min: Point,
    pub(crate) max: Point,
}

impl Rect {
    /// The one that reaches `half` from `centre`.
    pub(crate) fn around(centre: Point, half: Point) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    pub(crate) fn square(centre: Point, half: i32) -> Self {
        Self::around(centre, point(half, half))
    }

    /// The smallest that holds all the `points`.
    pub(crate) fn holding(points: impl IntoIterator<Item = Point>) -> Self {
        let all = points.into_iter().map(|at| Self::square(at, 0)).reduce(Self::union);
        all.unwrap_or(Self::square(point(0, 0), 0))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: point(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: point(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    pub(crate) fn grown(self, by: i32) -> Self {
        Self { min: self.min - point(by, by), max: self.max + point(by, by) }
    }

    pub(crate) fn size(self) -> Point {
        self.max - self.min
    }

    pub(crate) fn centre(self) -> Point {
        self.min + point(self.size().x / 2, self.size().y / 2)
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        let (first, second) = (other.max - self.min, self.max - other.min);
        first.x > 0 && first.y > 0 && second.x > 0 && second.y > 0
    }

    /// The column and row of each place for a cell that it reaches into.
    pub(crate) fn cells(self) -> impl Iterator<Item = Point> {
        let lines = |low: i32, high: i32| low.div_euclid(CELL)..=(high - 1).div_euclid(CELL);
        let row = move |y| lines(self.min.x, self.max.x).map(move |x| point(x, y));
        lines(self.min.y, self.max.y).flat_map(row)
    }
}

/// A set of cells, such as a region or a cage.
pub(crate) struct Area(BTreeSet<Point>);

impl Area {
    pub(crate) fn new(cells: impl IntoIterator<Item = Position>) -> Self {
        Self(cells.into_iter().map(Point::of).collect())
    }

    pub(crate) fn cells(&self) -> impl ExactSizeIterator<Item = Point> + Clone {
        self.0.iter().copied()
    }

    /// The parts that hang together by edges, in reading order.
    pub(crate) fn pieces(&self) -> Vec<Self> {
        let (mut unseen, mut pieces) = (self.0.clone(), Vec::new());
        while let Some(first) = unseen.pop_first() {
            let (mut reached, mut piece) = (vec![first], BTreeSet::new());
            while let Some(cell) = reached.pop() {
                piece.insert(cell);
                reached.extend(STEPS.iter().filter_map(|&step| unseen.take(&(cell + step))));
            }
            pieces.push(Self(piece));
        }
        pieces
    }

    /// The corners of a loop round each piece and each hole, `inset` units inside their edges.
    ///
    /// An edge is a cell and the step that leaves the area there. The path goes from edge to edge,
    /// keeping the area on its right, and records the corners.
    pub(crate) fn outline(&self, inset: i32) -> Vec<Vec<Point>> {
        let has = |cell| self.0.contains(&cell);
        let sides = self.cells().flat_map(|cell| STEPS.map(|out| (cell, out)));
        let mut edges: BTreeSet<_> = sides.filter(|&(cell, out)| !has(cell + out)).collect();
        let mut loops = Vec::new();
        while let Some(&(mut cell, mut out)) = edges.first() {
            let mut corners = Vec::new();
            while edges.remove(&(cell, out)) {
                let along = out.turned();
                let edge = cell.centre() + out * (CELL / 2 - inset);
                let corner = if !has(cell + along) {
                    out = along;
                    edge + along * (CELL / 2 - inset)
                } else if has(cell + along + out) {
                    (cell, out) = (cell + along + out, -along);
                    edge + along * (CELL / 2 + inset)
                } else {
                    cell = cell + along;
                    continue;
                };
                corners.push(corner);
            }
            loops.push(corners);
        }
        loops
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn area(names: &str) -> Area {
        Area::new(names.split(' ').map(|name| Position::from_name(name).unwrap()))
    }

    fn outline(area: &Area, inset: i32) -> String {
        crate::figure::path_data(&area.outline(inset), true)
    }

    #[test]
    fn an_outline_keeps_its_distance_round_both_kinds_of_corner() {
        let outline = outline(&area("r1c1 r2c1 r2c2"), 10);
        assert_eq!(outline, "M90 10L90 110L190 110L190 190L10 190L10 10z");
    }

    #[test]
    fn a_hole_has_an_outline_but_is_no_piece() {
        let ring = area("r1c1 r1c2 r1c3 r2c1 r2c3 r3c1 r3c2 r3c3");
        assert_eq!(outline(&ring, 0), "M300 0L300 300L0 300L0 0zM100 100L100 200L200 200L200 100z");
        assert_eq!(ring.pieces().len(), 1);
    }

    #[test]
    fn cells_that_touch_at_a_corner_are_two_pieces() {
        let pair = area("r1c1 r2c2");
        let cells = Vec::from_iter(pair.pieces().iter().map(|one| Vec::from_iter(one.cells())));
        assert_eq!(cells, [[point(0, 0)], [point(1, 1)]]);
        assert_eq!(pair.outline(0).len(), 2);
    }
}

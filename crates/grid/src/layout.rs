use crate::{
    BoxShape, Constraint, ConstraintKind, House, HouseKind, LayoutBuilder, LayoutError, Position,
    Rule,
};
use std::collections::BTreeSet;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

/// The largest side: a digit is a `u8`.
pub const MAX_SIDE: usize = 255;

/// A side, its houses and any constraints. Clones share one copy, and compare equal at once.
#[derive(Clone, PartialEq, Eq)]
pub struct Layout(Arc<Geometry>);

#[derive(PartialEq, Eq)]
struct Geometry {
    side: usize,
    box_shape: Option<BoxShape>,
    rules: Vec<Rule>,
    houses: Shared<House>,
    /// The houses of each cell in turn, and where each cell's start and the last one's end.
    houses_of_cells: Shared<usize>,
    starts: Shared<usize>,
    constraints: Vec<Constraint>,
    constraint_kinds: Vec<ConstraintKind>,
    plain: bool,
}

/// Every killer has a layout of its own, but those of a collection share their houses.
#[derive(Clone, Eq)]
struct Shared<T>(Arc<[T]>);

impl<T: PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl Layout {
    /// The usual 9×9 grid with 3×3 boxes.
    pub fn classic() -> Self {
        static CLASSIC: LazyLock<Layout> = LazyLock::new(|| Layout::builder(9).assemble());
        CLASSIC.clone()
    }

    /// Rows, columns and [default boxes](BoxShape::default_for).
    ///
    /// # Errors
    /// If `side` is not from 1 to [`MAX_SIDE`].
    pub fn with_side(side: usize) -> Result<Self, LayoutError> {
        match side {
            9 => Ok(Self::classic()),
            _ => Self::builder(side).build(),
        }
    }

    /// Starts a layout with other boxes, regions, extra houses or constraints.
    pub fn builder(side: usize) -> LayoutBuilder {
        LayoutBuilder::new(side)
    }

    pub(crate) fn from_houses(
        side: usize,
        box_shape: Option<BoxShape>,
        rules: Vec<Rule>,
        houses: Vec<House>,
    ) -> Self {
        // Each start begins as its cell's end, and moves down as the houses are filled in.
        let mut starts = vec![0; side * side + 1];
        houses.iter().flat_map(House::cells).for_each(|&cell| starts[cell] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        let mut houses_of_cells = vec![0; starts[side * side]];
        for (index, house) in houses.iter().enumerate().rev() {
            for &cell in house.cells() {
                starts[cell] -= 1;
                houses_of_cells[starts[cell]] = index;
            }
        }
        let (constraints, constraint_kinds, plain) = Default::default();
        let geometry = Geometry {
            side,
            box_shape,
            rules,
            houses: Shared(houses.into()),
            houses_of_cells: Shared(houses_of_cells.into()),
            starts: Shared(starts.into()),
            constraints,
            constraint_kinds,
            plain,
        };
        Self::summarised(geometry)
    }

    /// Fills in the fields that follow from the others.
    fn summarised(mut geometry: Geometry) -> Self {
        let of_rules = geometry.rules.iter().filter_map(|rule| rule.constraint_kind());
        let mut kinds = Vec::new();
        for kind in geometry.constraints.iter().map(Constraint::kind).chain(of_rules) {
            if let Err(place) = kinds.binary_search(&kind) {
                kinds.insert(place, kind);
            }
        }
        geometry.plain = kinds.is_empty()
            && geometry.houses.0.last().is_some_and(|last| last.kind == HouseKind::Box);
        geometry.constraint_kinds = kinds;
        Self(Arc::new(geometry))
    }

    /// The same houses and rules, with `constraints` in place of any that it has. The houses are
    /// shared, so this is much quicker than building another layout.
    ///
    /// # Errors
    /// If a constraint does not fit the grid.
    pub fn with_constraints(&self, constraints: Vec<Constraint>) -> Result<Self, LayoutError> {
        if constraints.is_empty() && self.constraints().is_empty() {
            return Ok(self.clone());
        }
        constraints.iter().try_for_each(|constraint| constraint.check_fit(self.side()))?;
        Ok(Self::summarised(Geometry {
            rules: self.0.rules.clone(),
            houses: self.0.houses.clone(),
            houses_of_cells: self.0.houses_of_cells.clone(),
            starts: self.0.starts.clone(),
            constraints,
            constraint_kinds: Vec::new(),
            ..*self.0
        }))
    }

    /// Cells in a row, which is also the largest digit.
    #[inline]
    pub fn side(&self) -> usize {
        self.0.side
    }

    /// Cells in the grid.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.0.side * self.0.side
    }

    /// The shape of the boxes, or `None` where regions take their place.
    #[inline]
    pub fn box_shape(&self) -> Option<BoxShape> {
        self.0.box_shape
    }

    /// The named rules in force.
    pub fn rules(&self) -> &[Rule] {
        &self.0.rules
    }

    /// The constraints on particular cells, in the order given.
    pub fn constraints(&self) -> &[Constraint] {
        &self.0.constraints
    }

    /// The kinds of its constraints, and of those [rules](Self::rules) that are not houses.
    #[inline]
    pub fn constraint_kinds(&self) -> &[ConstraintKind] {
        &self.0.constraint_kinds
    }

    /// Whether it asks for anything beyond its houses. Code that knows only of houses must refuse
    /// such a layout.
    #[inline]
    pub fn has_constraints(&self) -> bool {
        !self.0.constraint_kinds.is_empty()
    }

    /// Whether it has rows, columns and boxes, and no other house or constraint.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.0.plain
    }

    /// Whether this is the [classic](Self::classic) layout.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.is_plain() && self.side() == 9 && self.box_shape() == Some(BoxShape::new(3, 3))
    }

    /// Every house: the rows, the columns, the boxes or regions, then any others.
    #[inline]
    pub fn houses(&self) -> &[House] {
        &self.0.houses.0
    }

    /// Where the houses of `cell` stand in [`houses`](Self::houses): its row, its column, its box
    /// or region, then any others. Empty for a cell outside the grid.
    #[inline]
    pub fn houses_of(&self, cell: usize) -> &[usize] {
        match self.0.starts.0.get(cell..) {
            Some(&[start, end, ..]) => &self.0.houses_of_cells.0[start..end],
            _ => &[],
        }
    }

    /// The cells of a box or region. Indices run from 0, left to right and top to bottom.
    pub fn box_cells(&self, index: usize) -> Option<&[usize]> {
        let house = self.houses()[2 * self.side()..].get(index)?;
        matches!(house.kind, HouseKind::Box | HouseKind::Region).then(|| house.cells())
    }

    /// The index, from 0, of the box or region that holds `cell`. People know it by its
    /// [number](House::number).
    pub fn box_of(&self, cell: usize) -> Option<usize> {
        Some(self.houses_of(cell).get(2)? - 2 * self.side())
    }

    /// The other cells that share a house with `cell`, ascending.
    pub fn peers(&self, cell: usize) -> Vec<usize> {
        let houses = self.houses_of(cell).iter();
        let mut peers: Vec<usize> = houses
            .flat_map(|&house| self.houses()[house].cells().iter().copied())
            .filter(|&peer| peer != cell)
            .collect();
        peers.sort_unstable();
        peers.dedup();
        peers
    }

    /// The row and column of `cell`.
    pub fn position(&self, cell: usize) -> Position {
        Position::new(cell / self.side(), cell % self.side())
    }

    /// The number of the cell at `position`, which must be in the grid.
    #[inline]
    pub fn cell_at(&self, position: Position) -> usize {
        position.row() * self.side() + position.column()
    }
}

/// Leaves out the houses' cells, which would cost more to hash than a puzzle does.
impl Hash for Layout {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.side(), self.box_shape(), self.rules(), self.constraints()).hash(state);
    }
}

impl Default for Layout {
    fn default() -> Self {
        Self::classic()
    }
}

/// Reads like `9x9 with 3x3 boxes, x, cage`.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0} with ", self.side())?;
        match self.box_shape() {
            Some(shape) => write!(f, "{shape} boxes")?,
            None => f.write_str("regions")?,
        }
        for rule in self.rules() {
            write!(f, ", {rule}")?;
        }
        if self.houses().iter().any(|house| house.kind == HouseKind::Extra) {
            f.write_str(", extra houses")?;
        }
        let kinds: BTreeSet<_> = self.constraints().iter().map(Constraint::kind).collect();
        kinds.iter().try_for_each(|kind| write!(f, ", {kind}"))
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Layout({self})")
    }
}

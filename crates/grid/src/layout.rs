use crate::cell_map::CellMap;
use crate::{
    Alphabet, BoxShape, Clue, Constraint, ConstraintKind, House, HouseKind, LayoutBuilder,
    LayoutError, Rule, Shape,
};
use std::collections::BTreeSet;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

/// The largest side: a digit is a `u8`.
pub const MAX_SIDE: usize = 255;

/// Cells, their digits, their houses and any constraints. Clones share one copy, and compare equal at once.
#[derive(Clone, PartialEq, Eq)]
pub struct Layout(Arc<Geometry>);

#[derive(PartialEq, Eq)]
struct Geometry {
    side: usize,
    cell_count: usize,
    /// `None` for the usual square.
    map: Option<Arc<CellMap>>,
    box_shape: Option<BoxShape>,
    rules: Vec<Rule>,
    houses: Shared<House>,
    /// The houses of each cell, end to end. Those of `cell` lie from `starts[cell]` to `starts[cell + 1]`.
    houses_of_cells: Shared<usize>,
    starts: Shared<usize>,
    constraints: Vec<Constraint>,
    /// Constraints that are shown, but need not hold.
    waived: Vec<Constraint>,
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
        static CLASSIC: LazyLock<Layout> = LazyLock::new(|| Layout::builder(9).assemble(None));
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
        map: Option<CellMap>,
        box_shape: Option<BoxShape>,
        rules: Vec<Rule>,
        houses: Vec<House>,
    ) -> Self {
        let cell_count = map.as_ref().map_or(side * side, |map| map.positions.len());
        // Each start begins as its cell's end, and moves down as the houses are filled in.
        let mut starts = vec![0; cell_count + 1];
        houses.iter().flat_map(House::cells).for_each(|&cell| starts[cell] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        let mut houses_of_cells = vec![0; starts[cell_count]];
        for (index, house) in houses.iter().enumerate().rev() {
            for &cell in house.cells() {
                starts[cell] -= 1;
                houses_of_cells[starts[cell]] = index;
            }
        }
        let (constraints, waived, constraint_kinds, plain) = Default::default();
        let geometry = Geometry {
            side,
            cell_count,
            map: map.map(Arc::new),
            box_shape,
            rules,
            houses: Shared(houses.into()),
            houses_of_cells: Shared(houses_of_cells.into()),
            starts: Shared(starts.into()),
            constraints,
            waived,
            constraint_kinds,
            plain,
        };
        Self::summarised(geometry)
    }

    /// Fills in the fields that follow from the others.
    fn summarised(mut geometry: Geometry) -> Self {
        let mut kinds = Vec::new();
        let mut add = |kind| {
            if let Err(place) = kinds.binary_search(&kind) {
                kinds.insert(place, kind);
            }
        };
        geometry.constraints.iter().for_each(|constraint| constraint.each_kind(&mut add));
        geometry.rules.iter().filter_map(|rule| rule.constraint_kind()).for_each(add);
        geometry.plain = kinds.is_empty()
            && geometry.map.is_none()
            && geometry.houses.0.last().is_some_and(|last| last.kind == HouseKind::Box);
        geometry.constraint_kinds = kinds;
        Self(Arc::new(geometry))
    }

    /// The same houses and rules, with `constraints` in place of any that it has. The houses are
    /// shared, so this is much quicker than building another layout.
    ///
    /// # Errors
    /// If a constraint does not fit the grid, or they are too large for a solver.
    pub fn with_constraints(&self, constraints: Vec<Constraint>) -> Result<Self, LayoutError> {
        if constraints.is_empty() && self.constraints().is_empty() {
            return Ok(self.clone());
        }
        constraints.iter().try_for_each(|constraint| constraint.check_fit(self, 0))?;
        self.with_fitting(constraints).within_limits()
    }

    /// The same for constraints that are known to fit.
    pub(crate) fn with_fitting(&self, constraints: Vec<Constraint>) -> Self {
        self.with_same_houses(self.0.rules.clone(), constraints, Vec::new())
    }

    /// The layout of a puzzle [with only](crate::PuzzleView::with_only) some of its clues.
    pub(crate) fn waiving_all_but(
        &self,
        keeps: &dyn Fn(Clue) -> bool,
    ) -> Result<Self, LayoutError> {
        if !self.has_constraints() {
            return Ok(self.clone());
        }
        let (mut kept, mut waived) = (Vec::new(), self.0.waived.clone());
        for (place, constraint) in self.constraints().iter().enumerate() {
            if keeps(Clue::Constraint(place)) { &mut kept } else { &mut waived }
                .push(constraint.clone());
        }
        let mut rules = self.0.rules.clone();
        rules.retain(|&rule| rule.constraint_kind().is_none() || keeps(Clue::Rule(rule)));
        self.with_same_houses(rules, kept, waived).within_limits()
    }

    /// Its houses alone.
    #[must_use]
    pub fn without_constraints(&self) -> Self {
        let rules = self.rules().iter().copied().filter(|rule| rule.constraint_kind().is_none());
        self.with_same_houses(rules.collect(), Vec::new(), Vec::new())
    }

    fn with_same_houses(
        &self,
        rules: Vec<Rule>,
        constraints: Vec<Constraint>,
        waived: Vec<Constraint>,
    ) -> Self {
        Self::summarised(Geometry {
            map: self.0.map.clone(),
            rules,
            houses: self.0.houses.clone(),
            houses_of_cells: self.0.houses_of_cells.clone(),
            starts: self.0.starts.clone(),
            constraints,
            waived,
            constraint_kinds: Vec::new(),
            ..*self.0
        })
    }

    /// How many digits there are, which is also the largest digit and the size of a full house.
    /// Unless it has a [shape](Self::shape), the grid is that many cells high and wide.
    #[inline]
    pub fn side(&self) -> usize {
        self.0.side
    }

    /// How many cells there are. The gaps between overlapping grids are no cells.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.0.cell_count
    }

    /// Its shape, or `None` for the usual square with the digits from 1 to its side.
    #[inline]
    pub fn shape(&self) -> Option<&Shape> {
        self.map().map(|map| &map.shape)
    }

    #[inline]
    pub(crate) fn map(&self) -> Option<&CellMap> {
        self.0.map.as_deref()
    }

    /// The number that `digit` stands for, in sums and in text. Digits always count from 1, so the
    /// two differ only where the [shape](Shape::with_values) says so.
    #[inline]
    pub fn value(&self, digit: u8) -> i64 {
        i64::from(digit) + self.shape().map_or(0, |shape| i64::from(*shape.values().start()) - 1)
    }

    /// `digit` as people read it: a symbol of `alphabet`, or its [value](Self::value) if there is no
    /// alphabet or the layout has a shape.
    pub fn digit_text(&self, digit: u8, alphabet: Option<&Alphabet>) -> String {
        match alphabet.filter(|_| self.shape().is_none()) {
            Some(alphabet) if alphabet.is_numbers_from_zero() => {
                (self.value(digit) - 1).to_string()
            }
            Some(alphabet) => alphabet.symbol(digit).to_string(),
            None => self.value(digit).to_string(),
        }
    }

    /// The digit that stands for `value`, if there is one.
    pub fn digit_for(&self, value: i64) -> Option<u8> {
        let digit = u8::try_from(value.checked_sub(self.value(0))?).ok()?;
        (1..=self.side()).contains(&digit.into()).then_some(digit)
    }

    /// The boxes that it would have if none were stated.
    pub fn default_boxes(&self) -> BoxShape {
        self.shape().map_or_else(|| BoxShape::default_for(self.side()), Shape::default_boxes)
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

    /// Those, and any that are [waived](Self::waiving_all_but). A waived dot need not hold, but still
    /// exempts its cells from a negative rule.
    pub(crate) fn shown_constraints(&self) -> impl Iterator<Item = &Constraint> {
        self.0.constraints.iter().chain(&self.0.waived)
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

    /// Whether its rules ask only which digits are equal, so that relabelling the digits of a solution
    /// gives another.
    pub fn ignores_values(&self) -> bool {
        self.constraint_kinds().iter().all(|kind| kind.ignores_values())
    }

    /// Whether it is the usual square with rows, columns and boxes, and has no other house or constraint.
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

    /// Where the houses of `cell` stand in [`houses`](Self::houses), ascending. In the usual square
    /// the first three are its row, its column, and its box or region. Under a [shape](Self::shape)
    /// it may have several rows, or no house at all.
    #[inline]
    pub fn houses_of(&self, cell: usize) -> &[usize] {
        match self.0.starts.0.get(cell..) {
            Some(&[start, end, ..]) => &self.0.houses_of_cells.0[start..end],
            _ => &[],
        }
    }

    /// The cells of a box or region. Indices run from 0, left to right and top to bottom.
    pub fn box_cells(&self, index: usize) -> Option<&[usize]> {
        let house = self.houses()[self.line_count()..].get(index)?;
        house.kind.is_box().then(|| house.cells())
    }

    /// The index, from 0, of the box or region that holds `cell`. People know it by its
    /// [number](House::number).
    pub fn box_of(&self, cell: usize) -> Option<usize> {
        let house = self.houses_of(cell).iter().find(|&&house| self.houses()[house].kind.is_box());
        Some(self.houses()[*house?].number - 1)
    }

    /// How many of the first [houses](Self::houses) are rows or columns.
    pub fn line_count(&self) -> usize {
        self.houses().partition_point(|house| house.kind <= HouseKind::Column)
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
}

/// Leaves out the houses' cells, which would cost more to hash than a puzzle does.
impl Hash for Layout {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.side(), self.box_shape(), self.rules(), self.constraints()).hash(state);
        self.shape().inspect(|shape| shape.hash(state));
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
        match self.shape() {
            None => write!(f, "{0}x{0}", self.side())?,
            Some(shape) => write!(f, "{shape}")?,
        }
        match self.box_shape() {
            Some(_) if self.line_count() == 0 => {}
            Some(shape) => write!(f, " with {shape} boxes")?,
            None => f.write_str(" with regions")?,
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

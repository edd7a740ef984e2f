use crate::cell_map::CellMap;
use crate::{BoxShape, Constraint, HouseKind, Layout, LayoutError, MAX_SIDE, Rule, Shape};
use std::collections::HashMap;
use std::hash::Hash;

/// Describes a [`Layout`]. Without [`boxes`](Self::boxes) or [`regions`](Self::regions) it has
/// the default boxes.
///
/// ```
/// use nonet_grid::{BoxShape, Layout, Rule};
///
/// let layout = Layout::builder(12).boxes(BoxShape::new(3, 3)).rule(Rule::X).build()?;
/// assert_eq!(layout.houses().len(), 12 + 12 + 16 + 2);
/// # Ok::<(), nonet_grid::LayoutError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LayoutBuilder {
    pub(crate) side: usize,
    shape: Option<Shape>,
    pub(crate) boxes: Option<BoxShape>,
    pub(crate) regions: Option<Vec<Vec<usize>>>,
    pub(crate) rules: Vec<Rule>,
    pub(crate) extra_houses: Vec<Vec<usize>>,
    constraints: Vec<Constraint>,
}

impl Shape {
    /// Starts a layout of this shape. Boxes, diagonals and windows are those of each of its grids.
    pub fn builder(self) -> LayoutBuilder {
        let side = self.values().len();
        let shape = Some(self).filter(|shape| *shape != Self::new(side, side));
        LayoutBuilder { shape, ..LayoutBuilder::new(side) }
    }
}

impl Layout {
    /// Starts another layout from all that this one has.
    pub fn to_builder(&self) -> LayoutBuilder {
        let of_kind = |kind: HouseKind| {
            let houses = self.houses().iter().filter(|house| house.kind() == kind);
            houses.map(|house| house.cells().to_vec()).collect()
        };
        LayoutBuilder {
            side: self.side(),
            shape: self.shape().cloned(),
            boxes: self.box_shape().filter(|&shape| shape != self.default_boxes()),
            regions: self.box_shape().is_none().then(|| of_kind(HouseKind::Region)),
            rules: self.rules().to_vec(),
            extra_houses: of_kind(HouseKind::Extra),
            constraints: self.constraints().to_vec(),
        }
    }
}

impl LayoutBuilder {
    pub(crate) fn new(side: usize) -> Self {
        let (rules, extra_houses, constraints) = Default::default();
        Self { side, shape: None, boxes: None, regions: None, rules, extra_houses, constraints }
    }

    /// Sets the shape of the boxes. Their height and their width must each divide the side.
    ///
    /// A box may hold fewer cells than the side, but not more. Such a *short* box repeats no digit,
    /// but need not hold them all. So 1x1 boxes make a Latin square of any side.
    pub fn boxes(mut self, shape: BoxShape) -> Self {
        self.boxes = Some(shape);
        self
    }

    /// Replaces the boxes with regions: one label for each cell of the grids, and equal labels share a region.
    /// A region need not be connected. It may hold fewer cells than the side, but not more.
    pub fn regions<L: Eq + Hash>(mut self, labels: impl IntoIterator<Item = L>) -> Self {
        /// A search through so few labels is quicker than hashing.
        const LISTED: usize = 16;
        let (mut first, mut later) = (Vec::with_capacity(LISTED), HashMap::new());
        let mut regions: Vec<Vec<usize>> = Vec::with_capacity(LISTED);
        for (cell, label) in labels.into_iter().enumerate() {
            let new = regions.len();
            let number = match first.iter().position(|known| *known == label) {
                Some(number) => number,
                None if new < LISTED => {
                    first.push(label);
                    new
                }
                None => *later.entry(label).or_insert(new),
            };
            if number == new {
                regions.push(Vec::with_capacity(self.side.min(LISTED)));
            }
            regions[number].push(cell);
        }
        self.regions = Some(regions);
        self
    }

    /// Adds a rule. The two diagonals together become [`Rule::X`].
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rules.push(rule);
        let diagonals = [Rule::FallingDiagonal, Rule::RisingDiagonal];
        if self.rules.contains(&Rule::X) || diagonals.iter().all(|one| self.rules.contains(one)) {
            self.rules.retain(|rule| !diagonals.contains(rule));
            self.rules.push(Rule::X);
        }
        self.rules.sort_unstable();
        self.rules.dedup();
        self
    }

    /// Adds a cage, a line, a dot or another constraint.
    pub fn constraint(mut self, constraint: Constraint) -> Self {
        self.constraints.push(constraint);
        self
    }

    /// Adds one house of any cells.
    pub fn house(mut self, cells: impl IntoIterator<Item = usize>) -> Self {
        let mut cells: Vec<usize> = cells.into_iter().collect();
        cells.sort_unstable();
        cells.dedup();
        if !cells.is_empty() {
            self.extra_houses.push(cells);
        }
        self
    }

    /// Makes the layout.
    ///
    /// # Errors
    /// If the houses or constraints do not fit the grid, or a house has more cells than there are
    /// digits.
    pub fn build(mut self) -> Result<Layout, LayoutError> {
        let map = self.shape.take().map(CellMap::new).transpose()?;
        self.check_fit(map.as_ref())?;
        let constraints = std::mem::take(&mut self.constraints);
        let layout = self.assemble(map);
        let side = layout.side();
        if let Some(house) = layout.houses().iter().find(|house| house.cells().len() > side) {
            let (first, size) = (layout.position(house.cells()[0]), house.cells().len());
            return Err(LayoutError::HouseTooLarge { kind: house.kind(), first, size, side });
        }
        layout.rules().iter().try_for_each(|rule| rule.check_fit(&layout))?;
        constraints.iter().try_for_each(|constraint| constraint.check_fit(&layout, 0))?;
        if constraints.is_empty() { layout } else { layout.with_fitting(constraints) }
            .within_limits()
    }

    fn check_fit(&self, map: Option<&CellMap>) -> Result<(), LayoutError> {
        let side = self.side;
        if !(1..=MAX_SIDE).contains(&side) {
            return Err(LayoutError::Side(side));
        }
        let grid = map.map_or(BoxShape::new(side, side), |map| map.shape.size());
        let cell_count = map.map_or(side * side, |map| map.positions.len());
        if let Some(shape) = self.boxes {
            if self.regions.is_some() {
                return Err(LayoutError::BoxesAndRegions);
            } else if !shape.tile(grid) {
                return Err(LayoutError::BoxesDoNotTile { shape, grid });
            } else if shape.height() * shape.width() > side {
                return Err(LayoutError::BoxTooLarge { shape, side, grid });
            } else if map.is_some_and(|map| !map.shape.has_houses()) && shape != BoxShape::new(1, 1)
            {
                return Err(LayoutError::Shape("has no houses, and so no boxes".to_owned()));
            }
        }
        if let Some(regions) = &self.regions {
            let found = regions.iter().map(Vec::len).sum();
            let expected = cell_count - map.map_or(0, |map| map.shape.outside().len());
            if found != expected {
                return Err(LayoutError::RegionCellCount { found, expected });
            }
        }
        let length = grid.height();
        if let Some(&rule) = self.rules.iter().find(|rule| rule.constraint_kind().is_none())
            && grid.width() != length
        {
            return Err(LayoutError::Rule { rule, need: "a square grid" });
        } else if self.rules.contains(&Rule::Windoku) && length.isqrt().pow(2) != length {
            return Err(LayoutError::WindokuSide(length));
        }
        let boxes = self.boxes.or(map.map(|map| map.shape.default_boxes()));
        let has_other_boxes = boxes.is_some_and(|shape| shape.height() * shape.width() != length);
        if self.rules.contains(&Rule::DisjointGroups) && (self.regions.is_some() || has_other_boxes)
        {
            return Err(LayoutError::DisjointGroupsWithoutBoxes);
        }
        match self.extra_houses.iter().flatten().find(|&&cell| cell >= cell_count) {
            Some(&cell) => Err(LayoutError::CellOutsideGrid { cell, cell_count }),
            None => Ok(()),
        }
    }
}

use crate::{
    BoxShape, Constraint, ConstraintKind, House, HouseKind, Layout, MAX_SIDE, Position, Rule,
};
use std::collections::HashMap;
use std::hash::Hash;

/// Why a layout is impossible.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum LayoutError {
    #[error("the side is {0}, but must be from 1 to {MAX_SIDE}")]
    Side(usize),
    #[error("{0:?} is not a box shape; write HEIGHTxWIDTH, such as 2x3")]
    BoxSyntax(String),
    #[error(
        "{shape} boxes do not tile a {side}x{side} grid: their height and width must divide {side}"
    )]
    BoxesDoNotTile { shape: BoxShape, side: usize },
    #[error("{shape} boxes have more cells than the {side} digits of a {side}x{side} grid")]
    BoxTooLarge { shape: BoxShape, side: usize },
    #[error("regions take the place of boxes; give one or the other")]
    BoxesAndRegions,
    #[error("the regions cover {found} cells, but the grid has {expected}")]
    RegionCellCount { found: usize, expected: usize },
    #[error("the {kind} that starts at {first} has {size} cells, more than the side of {side}")]
    HouseTooLarge { kind: HouseKind, first: Position, size: usize, side: usize },
    #[error("an extra house names cell {cell}, but the cells are numbered below {cell_count}")]
    CellOutsideGrid { cell: usize, cell_count: usize },
    #[error("windoku needs a side that is a square, such as 4, 9 or 16, not {0}")]
    WindokuSide(usize),
    #[error("{0:?} is not a rule; the rules are {names}", names = Rule::names())]
    UnknownRule(String),
    #[error("disjoint-groups needs boxes that each hold every digit")]
    DisjointGroupsWithoutBoxes,
    #[error("the {kind} that starts at {first} {fault}")]
    Constraint { kind: ConstraintKind, first: Position, fault: String },
    #[error("the puzzle has a constraint of the type {0} with no cells")]
    EmptyConstraint(ConstraintKind),
}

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
    side: usize,
    boxes: Option<BoxShape>,
    regions: Option<Vec<Vec<usize>>>,
    rules: Vec<Rule>,
    extra_houses: Vec<Vec<usize>>,
    constraints: Vec<Constraint>,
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
            boxes: self.box_shape().filter(|&shape| shape != BoxShape::default_for(self.side())),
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
        Self { side, boxes: None, regions: None, rules, extra_houses, constraints }
    }

    /// Sets the shape of the boxes. Their height and their width must each divide the side.
    ///
    /// A box may hold fewer cells than the side, but not more. Such a *short* box repeats no digit,
    /// but need not hold them all. So 1x1 boxes make a Latin square of any side.
    pub fn boxes(mut self, shape: BoxShape) -> Self {
        self.boxes = Some(shape);
        self
    }

    /// Replaces the boxes with regions: one label a cell, and equal labels share a region.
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
        self.check_fit()?;
        let constraints = std::mem::take(&mut self.constraints);
        let layout = self.assemble();
        let side = layout.side();
        match layout.houses().iter().find(|house| house.cells().len() > side) {
            Some(house) => Err(LayoutError::HouseTooLarge {
                kind: house.kind(),
                first: layout.position(house.cells()[0]),
                size: house.cells().len(),
                side,
            }),
            None => layout.with_constraints(constraints),
        }
    }

    fn check_fit(&self) -> Result<(), LayoutError> {
        let side = self.side;
        if !(1..=MAX_SIDE).contains(&side) {
            return Err(LayoutError::Side(side));
        }
        let cell_count = side * side;
        if let Some(shape) = self.boxes {
            if self.regions.is_some() {
                return Err(LayoutError::BoxesAndRegions);
            }
            if !side.is_multiple_of(shape.height()) || !side.is_multiple_of(shape.width()) {
                return Err(LayoutError::BoxesDoNotTile { shape, side });
            }
            if shape.height() * shape.width() > side {
                return Err(LayoutError::BoxTooLarge { shape, side });
            }
        }
        if let Some(regions) = &self.regions {
            let found = regions.iter().map(Vec::len).sum();
            if found != cell_count {
                return Err(LayoutError::RegionCellCount { found, expected: cell_count });
            }
        }
        if self.rules.contains(&Rule::Windoku) && side.isqrt().pow(2) != side {
            return Err(LayoutError::WindokuSide(side));
        }
        let has_short_boxes = self.boxes.is_some_and(|shape| shape.height() * shape.width() < side);
        if self.rules.contains(&Rule::DisjointGroups) && (self.regions.is_some() || has_short_boxes)
        {
            return Err(LayoutError::DisjointGroupsWithoutBoxes);
        }
        match self.extra_houses.iter().flatten().find(|&&cell| cell >= cell_count) {
            Some(&cell) => Err(LayoutError::CellOutsideGrid { cell, cell_count }),
            None => Ok(()),
        }
    }

    /// Lists the houses of a description that is known to fit.
    pub(crate) fn assemble(self) -> Layout {
        let side = self.side;
        let mut houses = Vec::with_capacity(3 * side);
        let mut add = |kind: HouseKind, groups: Vec<Vec<usize>>| {
            houses.extend(groups.into_iter().zip(1..).map(|(cells, number)| House {
                kind,
                number,
                full: cells.len() == side,
                cells: cells.into(),
            }));
        };
        add(HouseKind::Row, rectangles(side, BoxShape::new(1, side), 0));
        add(HouseKind::Column, rectangles(side, BoxShape::new(side, 1), 0));
        let box_shape = match self.regions {
            Some(regions) => {
                add(HouseKind::Region, regions);
                None
            }
            None => {
                let shape = self.boxes.unwrap_or_else(|| BoxShape::default_for(side));
                add(HouseKind::Box, rectangles(side, shape, 0));
                Some(shape)
            }
        };
        for rule in &self.rules {
            match rule {
                Rule::X => add(HouseKind::Diagonal, diagonals(side)),
                Rule::FallingDiagonal => add(HouseKind::Diagonal, diagonals(side)[..1].to_vec()),
                Rule::RisingDiagonal => add(HouseKind::Diagonal, diagonals(side)[1..].to_vec()),
                Rule::DisjointGroups => {
                    let boxes = box_shape.map(|shape| rectangles(side, shape, 0));
                    let group = |place| boxes.iter().flatten().map(|cells| cells[place]).collect();
                    add(
                        HouseKind::DisjointGroup,
                        (0..side).map(|place: usize| group(place)).collect(),
                    );
                }
                Rule::AntiKnight | Rule::AntiKing | Rule::NonConsecutive => {}
                Rule::NegativeWhite | Rule::NegativeBlack | Rule::NegativeXv => {}
                Rule::Windoku => {
                    add(HouseKind::Window, rectangles(side, BoxShape::default_for(side), 1));
                }
            }
        }
        add(HouseKind::Extra, self.extra_houses);
        Layout::from_houses(side, box_shape, self.rules, houses)
    }
}

/// As many rectangles as fit, in reading order, with `gap` cells between them and at the edges.
fn rectangles(side: usize, shape: BoxShape, gap: usize) -> Vec<Vec<usize>> {
    let spans = |length: usize| {
        let starts = (gap..side).step_by(length + gap);
        starts.map(move |start| start..start + length).filter(|span| span.end + gap <= side)
    };
    let mut rectangles = Vec::with_capacity(side);
    for rows in spans(shape.height()) {
        for columns in spans(shape.width()) {
            let mut cells = Vec::with_capacity(rows.len() * columns.len());
            rows.clone()
                .for_each(|row| cells.extend(row * side + columns.start..row * side + columns.end));
            rectangles.push(cells);
        }
    }
    rectangles
}

fn diagonals(side: usize) -> Vec<Vec<usize>> {
    vec![
        (0..side).map(|row| row * side + row).collect(),
        (0..side).map(|row| row * side + side - 1 - row).collect(),
    ]
}

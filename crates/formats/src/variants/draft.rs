//! A puzzle that is put together a rule at a time.

use super::{Variant, excerpt, fault};
use crate::Unreadable;
use nonet_grid::{
    BoxShape, Constraint, DigitSet, HouseKind, Layout, LayoutBuilder, Position, Puzzle, Rule,
};

pub(super) struct Draft {
    /// The grid's default layout, which most puzzles share.
    pub(super) plain: Layout,
    pub(super) boxes: Option<BoxShape>,
    /// A label for each cell.
    pub(super) regions: Option<Vec<usize>>,
    pub(super) rules: Vec<Rule>,
    pub(super) constraints: Vec<Constraint>,
    houses: Vec<Vec<usize>>,
    /// What each cell may hold, once any is limited.
    marks: Vec<DigitSet>,
    /// The names of what may be a rule, and cannot be applied.
    pub(super) unapplied: Vec<String>,
}

impl Draft {
    pub(super) fn new(side: usize) -> Result<Self, Unreadable> {
        Ok(Self::of_layout(Layout::with_side(side)?))
    }

    pub(super) fn of_layout(plain: Layout) -> Self {
        let (boxes, regions, rules, constraints, houses, marks, unapplied) = Default::default();
        Self { plain, boxes, regions, rules, constraints, houses, marks, unapplied }
    }

    pub(super) fn side(&self) -> usize {
        self.plain.side()
    }

    /// Every cell of the grid, in reading order.
    pub(super) fn cells(&self) -> Vec<Position> {
        self.plain.grid_cells().collect()
    }

    /// Limits `cell` to the digits with these `values`. One makes it a given.
    pub(super) fn limit(&mut self, cell: Position, values: &[u32]) -> Result<(), Unreadable> {
        let side = self.side();
        let digits = digits(&self.plain, cell, values)?;
        let cell = number(&self.plain, cell)?;
        self.marks.resize(self.plain.cell_count(), DigitSet::up_to(side));
        self.marks[cell] = self.marks[cell] & digits;
        Ok(())
    }

    pub(super) fn add_house(&mut self, cells: &[Position]) -> Result<(), Unreadable> {
        self.houses
            .push(cells.iter().map(|&cell| number(&self.plain, cell)).collect::<Result<_, _>>()?);
        Ok(())
    }

    /// Takes note of something that may be a rule, and cannot be applied.
    pub(super) fn skip(&mut self, name: &str) {
        const MOST: usize = 8;
        let name = excerpt(name);
        if self.unapplied.len() < MOST && !self.unapplied.contains(&name) {
            self.unapplied.push(name);
        }
    }

    /// Turns regions that are equal rectangles into boxes, and the windows of a windoku into that
    /// rule, for a format that has no other way to state them.
    pub(super) fn name_houses(&mut self) {
        let side = self.side();
        let cells = |layout: Layout, kind: fn(HouseKind) -> bool| {
            let houses = layout.houses().iter().filter(|house| kind(house.kind()));
            Vec::from_iter(houses.map(|house| house.cells().to_vec()))
        };
        let built = |builder: LayoutBuilder, kind| builder.build().ok().map(|one| cells(one, kind));
        if let Some(labels) = &self.regions {
            let last = labels.iter().rposition(|&label| label == labels[0]).unwrap_or(0);
            let boxes = BoxShape::new(last / side + 1, last % side + 1);
            let as_boxes = built(Layout::builder(side).boxes(boxes), HouseKind::is_box);
            if as_boxes.is_some()
                && as_boxes == built(Layout::builder(side).regions(labels), HouseKind::is_box)
            {
                (self.regions, self.boxes) = (None, Some(boxes));
            }
        }
        if !self.houses.is_empty() {
            let mut houses = self.houses.clone();
            houses.iter_mut().for_each(|house| house.sort_unstable());
            houses.sort_unstable();
            let windoku = Layout::builder(side).rule(Rule::Windoku);
            if built(windoku, |kind| kind == HouseKind::Window) == Some(houses) {
                self.houses.clear();
                self.rules.push(Rule::Windoku);
            }
        }
    }

    /// The layout so far, without its constraints on particular cells.
    pub(super) fn houses_alone(&self) -> Result<Layout, Unreadable> {
        if self.boxes.is_none()
            && self.regions.is_none()
            && self.rules.len() + self.houses.len() == 0
        {
            return Ok(self.plain.clone());
        }
        let mut builder =
            self.boxes.into_iter().fold(self.plain.to_builder(), LayoutBuilder::boxes);
        builder = self.regions.iter().fold(builder, LayoutBuilder::regions);
        builder = self.rules.iter().copied().fold(builder, LayoutBuilder::rule);
        Ok(self.houses.iter().cloned().fold(builder, LayoutBuilder::house).build()?)
    }

    pub(super) fn finish(self) -> Result<Variant, Unreadable> {
        let layout = self.houses_alone()?;
        let puzzle = limited(layout.with_constraints(self.constraints)?, self.marks)?;
        Ok(Variant { unapplied: self.unapplied, ..puzzle.into() })
    }
}

/// The puzzle whose first cells are limited to these `marks`. It has pencil marks only if givens
/// cannot say as much.
pub(crate) fn limited(layout: Layout, marks: Vec<DigitSet>) -> Result<Puzzle, Unreadable> {
    let all = DigitSet::up_to(layout.side());
    let puzzle = if marks.iter().all(|&marks| marks == all || marks.len() == 1) {
        let mut givens: Vec<u8> = marks.iter().map(|set| set.only().unwrap_or(0)).collect();
        givens.resize(layout.cell_count(), 0);
        Puzzle::new(layout, givens)
    } else {
        Puzzle::from_marks(layout, marks)
    };
    puzzle.map_err(|error| fault(error.to_string()))
}

/// The digits that stand for the `values` of `cell`.
pub(super) fn digits(
    layout: &Layout,
    cell: Position,
    values: &[u32],
) -> Result<DigitSet, Unreadable> {
    let digit = |&value: &u32| {
        let bad = || Unreadable::BadValue {
            position: cell,
            text: value.to_string(),
            side: layout.side(),
        };
        layout.digit_for(value.into()).ok_or_else(bad)
    };
    values.iter().map(digit).collect()
}

/// The number of `cell`, which may be outside the grid.
pub(super) fn number(layout: &Layout, cell: Position) -> Result<usize, Unreadable> {
    let cause = || format!("{cell} is outside the {} grid", layout.grid_size());
    layout.find(cell).ok_or_else(|| fault(cause()))
}

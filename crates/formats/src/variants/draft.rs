//! A puzzle that is put together a rule at a time.

use super::{Variant, excerpt, fault};
use crate::Unreadable;
use nonet_grid::{BoxShape, Constraint, DigitSet, Layout, LayoutBuilder, Position, Puzzle, Rule};

pub(super) struct Draft {
    /// The grid's default layout, which most puzzles share.
    plain: Layout,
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
        let (boxes, regions, rules, constraints, houses, marks, unapplied) = Default::default();
        Ok(Self {
            plain: Layout::with_side(side)?,
            boxes,
            regions,
            rules,
            constraints,
            houses,
            marks,
            unapplied,
        })
    }

    pub(super) fn side(&self) -> usize {
        self.plain.side()
    }

    /// Every cell, in reading order.
    pub(super) fn cells(&self) -> impl Iterator<Item = Position> + Clone + use<> {
        let side = self.side();
        (0..side * side).map(move |cell| Position::new(cell / side, cell % side))
    }

    /// The cells from `start` to the edge, by steps of so many rows and columns.
    pub(super) fn line(&self, start: Position, step: (isize, isize)) -> Vec<Position> {
        let first = start.step((0, 0), self.side());
        std::iter::successors(first, |cell| cell.step(step, self.side())).collect()
    }

    /// Limits `cell` to `digits`. One digit makes it a given.
    pub(super) fn limit(&mut self, cell: Position, digits: &[u32]) -> Result<(), Unreadable> {
        let side = self.side();
        if let Some(digit) = digits.iter().find(|&&digit| digit == 0 || digit as usize > side) {
            return Err(Unreadable::BadValue { position: cell, text: digit.to_string(), side });
        }
        let cell = number(&self.plain, cell)?;
        self.marks.resize(side * side, DigitSet::up_to(side));
        self.marks[cell] = self.marks[cell] & digits.iter().map(|&digit| digit as u8).collect();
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

    pub(super) fn finish(self) -> Result<Variant, Unreadable> {
        let mut layout = self.plain;
        if self.boxes.is_some()
            || self.regions.is_some()
            || self.rules.len() + self.houses.len() > 0
        {
            let mut builder = Layout::builder(layout.side());
            if let Some(shape) = self.boxes {
                builder = builder.boxes(shape);
            }
            if let Some(labels) = self.regions {
                builder = builder.regions(labels);
            }
            builder = self.rules.into_iter().fold(builder, LayoutBuilder::rule);
            layout = self.houses.into_iter().fold(builder, LayoutBuilder::house).build()?;
        }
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

/// The number of `cell`, which may be outside the grid.
pub(super) fn number(layout: &Layout, cell: Position) -> Result<usize, Unreadable> {
    match layout.side() {
        side if cell.row().max(cell.column()) < side => Ok(layout.cell_at(cell)),
        side => Err(fault(format!("{cell} is outside the {side}x{side} grid"))),
    }
}

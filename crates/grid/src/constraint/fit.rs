//! Refuses constraints that describe nothing. One that merely cannot be met, such as two cells
//! that must add up to 30, makes a puzzle with no solution.

use super::declare::Cells;
use crate::{Constraint, Layout, LayoutError, Position, Rule};

/// How many choices may lie within each other. Solvers recurse through them.
const DEEPEST: usize = 16;

/// What is wrong with the description of a constraint. Each message completes a sentence about it.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("names {cell}, which is outside the {grid} grid")]
    OutsideGrid { cell: Position, grid: String },
    #[error("names {0} twice")]
    RepeatedCell(Position),
    #[error("has {size} cells, more than the side of {side}")]
    TooLarge { size: usize, side: usize },
    #[error("lies within more than {DEEPEST} choices")]
    TooDeep,
    #[error("needs {0}")]
    Needs(&'static str),
    #[error("has a bad pattern: {0}")]
    Pattern(String),
}

impl Constraint {
    /// It lies within `depth` choices.
    pub(crate) fn check_fit(&self, layout: &Layout, depth: usize) -> Result<(), LayoutError> {
        let (kind, mut first, mut missing) = (self.kind(), None, None);
        self.each_cell(&mut |cell| {
            first = first.or(Some(cell));
            missing = missing.or(layout.find(cell).is_none().then_some(cell));
        });
        let first = first.ok_or(LayoutError::EmptyConstraint(kind))?;
        let refuse =
            |fault: Fault| Err(LayoutError::Constraint { kind, first, fault: fault.to_string() });
        if depth > DEEPEST {
            return refuse(Fault::TooDeep);
        }
        self.options().iter().flatten().try_for_each(|inner| inner.check_fit(layout, depth + 1))?;
        if let Some(cell) = missing {
            let grid = layout.shape().map_or(layout.grid_size().to_string(), ToString::to_string);
            return refuse(Fault::OutsideGrid { cell, grid });
        }
        self.definition().fault(layout).map_or(Ok(()), refuse)
    }
}

impl Rule {
    pub(crate) fn check_fit(self, layout: &Layout) -> Result<(), LayoutError> {
        let need = self.definition().and_then(|definition| definition.need(layout));
        need.map_or(Ok(()), |need| Err(LayoutError::Rule { rule: self, need }))
    }
}

pub(crate) fn needs(is_met: bool, need: &'static str) -> Option<Fault> {
    (!is_met).then_some(Fault::Needs(need))
}

/// What keeps `cells` from each holding a digit of its own.
pub(crate) fn all_different(cells: &[Position], layout: &Layout) -> Option<Fault> {
    match cells.len() {
        size if size > layout.side() => Some(Fault::TooLarge { size, side: layout.side() }),
        _ => repeated(cells),
    }
}

pub(crate) fn repeated(cells: &[Position]) -> Option<Fault> {
    // Cells in reading order, as most are, need no search.
    (!cells.is_sorted_by(|a, b| a < b)).then_some(())?;
    let mut sorted = cells.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| Fault::RepeatedCell(pair[0]))
}

pub(crate) fn side_by_side([a, b]: [Position; 2]) -> Option<Fault> {
    needs(a.is_beside(b), "two cells side by side")
}

/// What keeps `cells` from being a row or a column that is a house, listed from either end.
pub(crate) fn whole_line(cells: &[Position], layout: &Layout) -> Option<Fault> {
    let lines = layout.houses_of(layout.cell_at(cells[0])).iter();
    let mut lines = lines
        .filter(|&&house| house < layout.line_count())
        .map(|&house| layout.houses()[house].cells().iter().map(|&cell| layout.position(cell)));
    let listed = || cells.iter().copied();
    let is_line = lines.any(|line| line.clone().eq(listed()) || line.rev().eq(listed()));
    needs(is_line && cells.len() > 1, "a whole row or column of two cells or more, in order")
}

/// What keeps each of `values` from being one of the layout's.
pub(crate) fn known_values(values: &[u8], layout: &Layout) -> Option<Fault> {
    let is_known = |&value: &u8| layout.digit_for(value.into()).is_some();
    needs(values.iter().all(is_known), "digits that the grid has")
}

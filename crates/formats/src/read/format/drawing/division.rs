//! Divides a run of rows into grids, in the one way that uses every row or not at all.

use super::split::{self, Line, Row, Split, Style};
use crate::Unreadable;
use crate::read::diagnose;
use crate::read::kind::Kind;
use nonet_grid::{LayoutError, MAX_SIDE};

pub(crate) struct Division<'a> {
    pub(crate) style: Style,
    pub(crate) rows: Vec<Row<'a>>,
    pub(crate) side: usize,
    /// The first row of each grid. There is none if the rows do not divide.
    pub(crate) starts: Vec<usize>,
}

impl<'a> Division<'a> {
    /// With `goes_on`, it takes only the leading grids of a run that has not ended.
    pub(crate) fn new(lines: &'a [Line], style: Style, goes_on: bool) -> Option<Self> {
        let mut rows = split::rows(lines, style)?;
        let side = split::width(&rows)?;
        // A heading as wide as a row is a row, and a border of another width is none.
        rows.retain_mut(|row| {
            let is_heading = lines[row.index].kind == Kind::Heading;
            row.is_optional &= !is_heading || row.cells.len() != side;
            !row.is_optional || is_heading || row.cells.len() == side
        });
        let starts = starts(&rows, side, goes_on);
        Some(Self { style, rows, side, starts })
    }

    pub(crate) fn grids(&self) -> impl Iterator<Item = &[Row<'a>]> {
        self.starts.iter().map(|&start| &self.rows[start..start + self.side])
    }

    /// Whether the rows divide into grids, and each has as many cells as it should.
    pub(crate) fn is_whole(&self) -> bool {
        !self.starts.is_empty() && self.grids().flatten().all(|row| row.cells.len() == self.side)
    }
}

/// Where the grids start. Each row must belong to one, unless it is optional.
fn starts(rows: &[Row<'_>], side: usize, goes_on: bool) -> Vec<usize> {
    // How many ways there are to account for the first so many rows, and whether a grid ends one.
    let mut ways = vec![(0u8, false); rows.len() + 1];
    ways[0].0 = u8::from((1..=MAX_SIDE).contains(&side));
    for at in 0..rows.len() {
        let (count, is_alone) = (ways[at].0, rows.len() == side);
        if count > 0 && rows[at].is_optional && !is_alone {
            ways[at + 1] = (ways[at + 1].0.saturating_add(count), false);
        }
        let is_grid = |grid: &[Row<'_>]| is_alone || grid.iter().any(|row| !row.is_optional);
        if count > 0 && rows.get(at..at + side).is_some_and(is_grid) {
            ways[at + side] = (ways[at + side].0.saturating_add(count), true);
        }
    }
    let early_end = (0..rows.len().saturating_sub(side)).rfind(|&end| ways[end].0 == 1);
    let mut end = early_end.filter(|_| goes_on).unwrap_or(rows.len());
    let mut starts = Vec::new();
    while end > 0 && ways[end].0 == 1 {
        let is_grid = ways[end].1;
        end -= if is_grid { side } else { 1 };
        starts.extend(is_grid.then_some(end));
    }
    starts.reverse();
    starts
}

/// Why the rows of a drawing make no grids, and on which line they start. `None` if the `lines`
/// are only frames and headings.
pub(crate) fn fault(lines: &[Line], division: &Division<'_>) -> Option<(u64, Unreadable)> {
    let (rows, side) = (division.rows.iter(), division.side);
    let mut rows = rows.filter(|row| lines[row.index].kind != Kind::Heading || !row.is_optional);
    let line = lines[rows.next()?.index].number;
    let found = 1 + rows.count();
    let sure = lines.iter().filter(|line| line.kind == Kind::Row).count();
    let hidden = lines.iter().find_map(|line| diagnose::hidden_grid(&line.text));
    let cause = if let Some(cause) = hidden.filter(|_| found > 1) {
        cause
    } else if division.style.split == Split::Aligned {
        Unreadable::Misaligned { rows: sure }
    } else if side > MAX_SIDE {
        LayoutError::Side(side).into()
    } else {
        Unreadable::RowCount { found, side }
    };
    (sure > 0 || found >= 3 && side >= 4).then_some((line, cause))
}

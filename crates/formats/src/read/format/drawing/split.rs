//! Splits the lines of a drawing into rows of cells.

use super::aligned;
use crate::read::kind::Kind;
use crate::read::text::{is_bar, is_delimiter, is_gap, most_common, sole_blank};
use std::cell::LazyCell;
use std::collections::BTreeSet;

#[derive(Clone)]
pub(crate) struct Line {
    pub(crate) number: u64,
    pub(crate) kind: Kind,
    pub(crate) text: String,
}

/// One way to tell a row's cells apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Split {
    /// `5,3,,,7`: nothing between two delimiters is a blank.
    Fields,
    /// `5 3 . | . 7 .`
    Words,
    /// `53.|.7.`
    Characters,
    /// `| 5 3   |   7   |`: a cell is known by its place between the bars.
    Aligned,
}

/// How the rows of a drawing are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Style {
    pub(crate) split: Split,
    /// Whether a border that is made of the grid's own blank may be a row.
    pub(crate) borders_as_rows: bool,
    /// A character that draws the frame here, although elsewhere it is a blank.
    pub(crate) bar: Option<char>,
    /// Whether a first line only numbers the columns.
    pub(crate) has_top_labels: bool,
    /// How many labels or empty fields stand before a row's cells, and how many after.
    pub(crate) margins: (usize, usize),
}

impl Style {
    /// Whether it leaves nothing out, so that a grid that fits it cannot have lost cells.
    pub(super) fn keeps_all(self) -> bool {
        !self.has_top_labels && self.margins == (0, 0) && self.bar.is_none()
    }
}

#[derive(Clone)]
pub(crate) struct Row<'a> {
    /// Its index among the lines.
    pub(crate) index: usize,
    pub(crate) cells: Vec<&'a str>,
    /// The most cells that stand between two bars.
    pub(crate) stack_width: usize,
    /// Whether it may be left out, if it falls between two grids.
    pub(crate) is_optional: bool,
}

/// The rows of `lines`, or `None` if they should be aligned and are not.
pub(crate) fn rows(lines: &[Line], style: Style) -> Option<Vec<Row<'_>>> {
    let sure_rows = || lines.iter().filter(|line| line.kind == Kind::Row).map(|line| &line.text);
    let row_length = sure_rows().next().map(String::len);
    let used = LazyCell::new(|| {
        BTreeSet::from_iter(sure_rows().flat_map(|row| row.split("-1")).flat_map(str::chars))
    });
    let is_used = |blank: char| style.borders_as_rows && used.contains(&blank);
    let may_be_row = |line: &Line| match line.kind {
        Kind::Delimiters => style.split == Split::Fields,
        Kind::Heading => style.split != Split::Aligned || Some(line.text.len()) == row_length,
        Kind::Border => sole_blank(&line.text).is_some_and(is_used),
        _ => true,
    };
    let rows =
        lines.iter().enumerate().filter(|(_, line)| may_be_row(line)).map(|(index, line)| {
            let (cells, stack_width) = cells(&line.text, style);
            Row { index, cells, stack_width, is_optional: line.kind != Kind::Row }
        });
    let has_cells = |row: &Row<'_>| !row.cells.is_empty() || style.split == Split::Aligned;
    let mut rows: Vec<_> = rows.filter(has_cells).skip(style.has_top_labels.into()).collect();
    if style.split == Split::Aligned {
        let texts: Vec<&str> = rows.iter().map(|row| &*lines[row.index].text).collect();
        let (grid, stack_width) = aligned::split(&texts)?;
        for (row, cells) in rows.iter_mut().zip(grid) {
            (row.cells, row.stack_width) = (cells, stack_width);
        }
    }
    let ((left, right), full) = (style.margins, width(&rows)?);
    for row in rows.iter_mut().filter(|row| row.cells.len() == full && full > left + right) {
        row.cells.truncate(full - right);
        row.cells.drain(..left);
        row.stack_width = row.stack_width.min(row.cells.len());
    }
    Some(rows)
}

/// How many cells most of the rows have.
pub(crate) fn width(rows: &[Row<'_>]) -> Option<usize> {
    let has_sure = rows.iter().any(|row| !row.is_optional);
    most_common(rows.iter().filter(|row| row.is_optional != has_sure).map(|row| row.cells.len()))
}

/// The cells of one row, and the most that stand between two bars.
fn cells(row: &str, Style { split, bar, .. }: Style) -> (Vec<&str>, usize) {
    let (mut cells, mut widest) = (Vec::with_capacity(row.len().min(16)), 0);
    for stack in row.split(|c| split != Split::Fields && is_bar(c) || Some(c) == bar) {
        let before = cells.len();
        match split {
            Split::Fields => {
                cells.extend(stack.split(is_delimiter).map(|f| f.trim_matches(is_gap)))
            }
            Split::Words => cells.extend(stack.split(is_gap).filter(|word| !word.is_empty())),
            Split::Characters => cells.extend(stack.matches(|c| !is_gap(c))),
            Split::Aligned => {}
        }
        widest = widest.max(cells.len() - before);
    }
    (cells, widest)
}

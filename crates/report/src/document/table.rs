//! A table of text, and ways to make it fit a line.

use crate::text;
use unicode_width::UnicodeWidthStr;

/// The characters that a line of a terminal, or of a page, is taken to hold.
pub(super) const LINE_WIDTH: usize = 100;

/// The space between two columns.
const GAP: usize = 2;

#[derive(Debug, Clone)]
pub(crate) enum Column {
    Words(&'static str),
    Strategy,
    Figures(&'static str),
    /// The figures of the named strategy. Such columns come last.
    Of(String),
    /// The figures for the named dataset or mean. Such columns come last.
    Dataset(String),
    /// Remarks on a row. They come last.
    Notes,
}

impl Column {
    pub(crate) fn heading(&self) -> &str {
        match self {
            Self::Words(heading) | Self::Figures(heading) => heading,
            Self::Strategy => "strategy",
            Self::Of(name) | Self::Dataset(name) => name,
            Self::Notes => "notes",
        }
    }

    pub(super) fn holds_figures(&self) -> bool {
        matches!(self, Self::Figures(_) | Self::Of(_) | Self::Dataset(_))
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Plain,
    Unranked,
    /// Sums up the rows above. Such rows come last.
    Summary,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Row {
    pub(crate) cells: Vec<String>,
    /// The columns of the winning figures.
    pub(crate) best: Vec<usize>,
    pub(crate) role: Role,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Table {
    pub(crate) columns: Vec<Column>,
    pub(crate) rows: Vec<Row>,
    /// Each starts with its mark, such as `[1]`.
    pub(crate) footnotes: Vec<String>,
}

impl Table {
    /// Each row gives the same columns, with its cell in each. Any column that is empty in every
    /// row is left out.
    pub(crate) fn new<const N: usize>(
        rows: impl IntoIterator<Item = [(Column, String); N]>,
    ) -> Self {
        let mut whole = Self::default();
        for row in rows {
            let cells;
            (whole.columns, cells) = row.into_iter().unzip();
            whole.rows.push(Row { cells, ..Row::default() });
        }
        let is_used = |&column: &usize| whole.rows.iter().any(|row| !row.cells[column].is_empty());
        whole.with_columns(&(0..N).filter(is_used).collect::<Vec<_>>())
    }

    /// The number of rows above the summary.
    pub(super) fn body_length(&self) -> usize {
        self.rows.iter().take_while(|row| row.role != Role::Summary).count()
    }

    /// The same table in parts that fit a line. Notes become footnotes, and the strategies' or
    /// datasets' columns are dealt out over several parts, of which the last has the footnotes.
    pub(super) fn fitted(&self) -> Vec<Self> {
        let widths: Vec<usize> = (0..self.columns.len()).map(|at| self.width(at) + GAP).collect();
        let width = |columns: &[usize]| columns.iter().map(|&at| widths[at]).sum::<usize>();
        if self.total_width() <= LINE_WIDTH {
            return vec![self.clone()];
        }
        if matches!(self.columns.last(), Some(Column::Notes)) {
            return vec![self.with_footnotes()];
        }
        let repeated = self
            .columns
            .iter()
            .take_while(|of| !matches!(of, Column::Of(_) | Column::Dataset(_)))
            .count();
        let mut parts: Vec<Vec<usize>> = vec![(0..repeated).collect()];
        for (column, needed) in widths.iter().enumerate().skip(repeated) {
            match parts.last_mut() {
                Some(part) if part.len() == repeated || width(part) + needed <= LINE_WIDTH + 1 => {
                    part.push(column);
                }
                _ => parts.push((0..repeated).chain([column]).collect()),
            }
        }
        let mut parts: Vec<Self> = parts.iter().map(|part| self.with_columns(part)).collect();
        parts.iter_mut().rev().skip(1).for_each(|part| part.footnotes.clear());
        parts
    }

    /// The length of a rule across it, which runs on for one place after the last column.
    pub(super) fn total_width(&self) -> usize {
        (0..self.columns.len()).map(|at| self.width(at) + GAP).sum::<usize>().saturating_sub(1)
    }

    fn width(&self, column: usize) -> usize {
        let cells = self.rows.iter().map(|row| row.cells[column].as_str());
        let cells = cells.chain([self.columns[column].heading()]);
        cells.map(|cell| text::printable(cell).width()).max().unwrap_or(0)
    }

    fn with_columns(&self, kept: &[usize]) -> Self {
        let row = |row: &Row| Row {
            cells: kept.iter().map(|&column| row.cells[column].clone()).collect(),
            best: (0..kept.len()).filter(|&at| row.best.contains(&kept[at])).collect(),
            role: row.role,
        };
        Self {
            columns: kept.iter().map(|&column| self.columns[column].clone()).collect(),
            rows: self.rows.iter().map(row).collect(),
            footnotes: self.footnotes.clone(),
        }
    }

    fn with_footnotes(&self) -> Self {
        let mut table = self.clone();
        let notes = table.rows.iter_mut().filter_map(|row| row.cells.last_mut());
        for note in notes.filter(|note| !note.is_empty()) {
            let mark = format!("[{}]", table.footnotes.len() + 1);
            table.footnotes.push(format!("{mark} {note}"));
            *note = mark;
        }
        table
    }
}

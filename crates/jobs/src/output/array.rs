//! A NumPy array. Its header counts the grids, so many of them wait in a temporary file.

use super::item::Item;
use anyhow::{Context, Result, ensure};
use nonet::formats::{Losses, npy_header};
use std::io::{self, BufWriter, Read, Seek, Write};
use tempfile::SpooledTempFile;

/// Some neighbouring grids of an array.
#[derive(Debug, Default)]
pub(super) struct Rows {
    list: Vec<Row>,
    /// Those of the rows that have any, end to end.
    cells: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    /// An unreadable puzzle has none.
    side: Option<u8>,
    has_cells: bool,
}

impl Rows {
    pub(super) fn add(&mut self, Item { puzzle, solution, status, .. }: Item<'_>) -> Losses {
        let side = puzzle.map(|puzzle| puzzle.layout().side() as u8);
        let puzzle = puzzle.filter(|_| status.is_none());
        self.list.push(Row { side, has_cells: puzzle.is_some() });
        let Some(puzzle) = puzzle else { return Losses::NONE };
        self.cells.extend_from_slice(solution.unwrap_or(puzzle.givens()));
        // A solution need not say what its rules were.
        if solution.is_some() { Losses::NONE } else { Losses::of_array(puzzle) }
    }

    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.cells.clear();
    }

    pub(super) fn size(&self) -> usize {
        self.cells.len() + size_of_val(self.list.as_slice())
    }
}

#[derive(Debug)]
pub(super) struct Array {
    /// What stands in every cell of a grid that is missing.
    filler: u8,
    /// That of the first readable grid.
    side: Option<usize>,
    /// The cells from that grid on.
    cells: BufWriter<SpooledTempFile>,
    grids: usize,
    /// How many came before the first readable one.
    unreadable_at_start: usize,
}

impl Array {
    pub(super) fn new(filler: u8, most_in_memory: usize) -> Self {
        let cells = BufWriter::with_capacity(1 << 18, SpooledTempFile::new(most_in_memory));
        Self { filler, side: None, cells, grids: 0, unreadable_at_start: 0 }
    }

    pub(super) fn extend(&mut self, rows: &Rows) -> Result<()> {
        let mut rest = rows.cells.as_slice();
        for &Row { side, has_cells } in &rows.list {
            self.grids += 1;
            let side = side.map(usize::from);
            self.side = self.side.or(side);
            let (Some(first), file) = (self.side, &mut self.cells) else {
                self.unreadable_at_start += 1;
                continue;
            };
            let (number, side) = (self.grids, side.unwrap_or(first));
            ensure!(
                side == first,
                "an array holds one size, but grid {number} is {side}x{side} and the first is \
                 {first}x{first}"
            );
            let written = match has_cells {
                true => file.write_all(rest.split_off(..side * side).unwrap_or_default()),
                false => file.write_all(&vec![self.filler; side * side]),
            };
            written.context("cannot write to a temporary file")?;
        }
        Ok(())
    }

    /// The grids have `usual_side` if none is readable.
    pub(super) fn write(self, output: &mut dyn Write, usual_side: usize) -> Result<()> {
        let side = self.side.unwrap_or(usual_side);
        output.write_all(&npy_header(self.grids, side))?;
        let missing_cells = (self.unreadable_at_start * side * side) as u64;
        io::copy(&mut io::repeat(self.filler).take(missing_cells), output)?;
        let mut cells = self.cells.into_inner().context("cannot write to a temporary file")?;
        cells.rewind()?;
        io::copy(&mut io::BufReader::with_capacity(1 << 18, cells), output)?;
        Ok(())
    }
}

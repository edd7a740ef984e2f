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
    size: Option<[u16; 2]>,
    has_cells: bool,
}

impl Rows {
    pub(super) fn add(&mut self, Item { puzzle, solution, status, .. }: Item<'_>) -> Losses {
        let size = puzzle.map(|one| [one.layout().height() as u16, one.layout().width() as u16]);
        let puzzle = puzzle.filter(|_| status.is_none());
        self.list.push(Row { size, has_cells: puzzle.is_some() });
        let Some(puzzle) = puzzle else { return Losses::NONE };
        let cells = solution.unwrap_or(puzzle.givens());
        match puzzle.layout().shape() {
            None => self.cells.extend_from_slice(cells),
            Some(_) => self.cells.extend(puzzle.layout().array_of(cells)),
        }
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
    /// The height and width of the first readable grid.
    size: Option<[usize; 2]>,
    /// The cells from that grid on.
    cells: BufWriter<SpooledTempFile>,
    grids: usize,
    /// How many came before the first readable one.
    unreadable_at_start: usize,
}

impl Array {
    pub(super) fn new(filler: u8, most_in_memory: usize) -> Self {
        let cells = BufWriter::with_capacity(1 << 18, SpooledTempFile::new(most_in_memory));
        Self { filler, size: None, cells, grids: 0, unreadable_at_start: 0 }
    }

    pub(super) fn extend(&mut self, rows: &Rows) -> Result<()> {
        let mut rest = rows.cells.as_slice();
        for &Row { size, has_cells } in &rows.list {
            self.grids += 1;
            let size = size.map(|size| size.map(usize::from));
            self.size = self.size.or(size);
            let (Some(first @ [rows, columns]), file) = (self.size, &mut self.cells) else {
                self.unreadable_at_start += 1;
                continue;
            };
            let (number, size @ [height, width]) = (self.grids, size.unwrap_or(first));
            ensure!(
                size == first,
                "an array holds one size, but grid {number} is {height}x{width} and the first is \
                 {rows}x{columns}"
            );
            let written = match has_cells {
                true => file.write_all(rest.split_off(..height * width).unwrap_or_default()),
                false => file.write_all(&vec![self.filler; height * width]),
            };
            written.context("cannot write to a temporary file")?;
        }
        Ok(())
    }

    /// The grids have `usual_side` if none is readable.
    pub(super) fn write(self, output: &mut dyn Write, usual_side: usize) -> Result<()> {
        let [height, width] = self.size.unwrap_or([usual_side; 2]);
        output.write_all(&npy_header(self.grids, height, width))?;
        let missing_cells = (self.unreadable_at_start * height * width) as u64;
        io::copy(&mut io::repeat(self.filler).take(missing_cells), output)?;
        let mut cells = self.cells.into_inner().context("cannot write to a temporary file")?;
        cells.rewind()?;
        io::copy(&mut io::BufReader::with_capacity(1 << 18, cells), output)?;
        Ok(())
    }
}

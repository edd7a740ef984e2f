//! Each sheet of an `.xlsx` workbook as the CSV that a spreadsheet would save, with a line for each
//! row.

use super::{Output, Stored, Unpacker, check_size, damaged};
use crate::read::thresholds::LONGEST_NUMBER_ROW;
use calamine::{Cell, DataRef, Reader, Xlsx};
use nonet_escape::csv::write_field;
use std::io::{self, BufReader, Write};
use zip::ZipArchive;

/// The cells that show how wide a sheet is. The width that it states may be missing or wrong.
const SAMPLE: usize = 100_000;

/// The rows and the columns that a sheet can have.
const LARGEST: (u32, u32) = (1 << 20, 1 << 14);

pub(super) fn unpack(unpacker: &Unpacker<'_>, mut archive: ZipArchive<Stored>) -> io::Result<()> {
    // The library holds a workbook's texts in memory, and `zip` holds each part to its stated size.
    let sizes =
        (0..archive.len()).map(|index| archive.by_index_raw(index).map_or(0, |part| part.size()));
    check_size("the workbook", sizes.map(u128::from).sum())?;
    let mut workbook = Xlsx::new(BufReader::new(archive.into_inner())).map_err(unreadable)?;
    let sheets = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
    for ((), name) in unpacker.choose(sheets.map(|sheet| ((), sheet.name.clone())).collect())? {
        unpacker.member(&name, |out| {
            let mut reader = workbook.worksheet_cells_reader(&name).map_err(unreadable)?;
            write_rows(
                std::iter::from_fn(|| reader.next_cell().map_err(unreadable).transpose()),
                out,
            )
        })?;
    }
    Ok(())
}

fn unreadable(error: impl std::fmt::Display) -> io::Error {
    damaged(format!("cannot read the workbook: {error}"))
}

fn write_rows<'a>(
    cells: impl Iterator<Item = io::Result<Cell<DataRef<'a>>>>,
    out: &mut Output,
) -> io::Result<()> {
    let mut cells = cells.fuse();
    let first: Vec<_> = cells.by_ref().take(SAMPLE).collect::<io::Result<_>>()?;
    // A grid's blanks at the end of a row need their commas too.
    let last_column = first.iter().map(|cell| cell.get_position().1).max();
    let width = last_column.unwrap_or(0).min(LONGEST_NUMBER_ROW as u32);
    let (mut line, mut row, mut column) = (Vec::new(), 0, 0);
    let mut end_row = |line: &mut Vec<u8>, column: u32| {
        line.extend((column..width).map(|_| b',').chain([b'\n']));
        out.write_all(line).map(|()| line.clear())
    };
    for cell in first.into_iter().map(Ok).chain(cells) {
        let cell = cell?;
        let place @ (own_row, own_column) = cell.get_position();
        if place < (row, column) || own_row >= LARGEST.0 || own_column >= LARGEST.1 {
            return Err(unreadable("its cells are out of order"));
        }
        while row < own_row {
            // No grid has so many empty rows, and their commas would make a small file a huge one.
            let is_far = (own_row - row) as usize > LONGEST_NUMBER_ROW && line.is_empty();
            end_row(&mut line, if is_far { width } else { column })?;
            (row, column) = (row + 1, 0);
        }
        line.extend((column..own_column).map(|_| b','));
        column = own_column;
        write_value(&mut line, cell.get_value())?;
    }
    end_row(&mut line, column)
}

fn write_value(line: &mut Vec<u8>, value: &DataRef<'_>) -> io::Result<()> {
    match value {
        DataRef::Empty => {}
        DataRef::SharedString(text) => write_field(line, text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            write_field(line, text)
        }
        DataRef::Int(number) => write!(line, "{number}")?,
        // Its last figures are lost. In this form the reader knows it for a damaged puzzle.
        DataRef::Float(number) if *number >= 1e15 => {
            line.extend(format!("{number:E}").replace('E', "E+").bytes())
        }
        DataRef::Float(number) => write!(line, "{number}")?,
        DataRef::Bool(truth) => write!(line, "{truth}")?,
        DataRef::DateTime(time) if time.is_duration() || !(0.0..3e6).contains(&time.as_f64()) => {
            write!(line, "{}", time.as_f64())?
        }
        DataRef::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            write!(line, "{year}-{month:02}-{day:02}")?;
            if (hour, minute, second) != (0, 0, 0) {
                write!(line, "T{hour:02}:{minute:02}:{second:02}")?;
            }
        }
        DataRef::Error(error) => write!(line, "{error}")?,
    }
    Ok(())
}

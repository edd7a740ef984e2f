//! Reading and writing `summary.csv`.

use super::completeness::{check_last_byte, check_summary_rows};
use super::{FolderError, Run, SUMMARY, SummaryRow};
use csv::{QuoteStyle, WriterBuilder};
use std::path::Path;
use std::{fs, io};

pub(crate) fn read(folder: &Path, run: &Run) -> Result<Vec<SummaryRow>, FolderError> {
    let file = folder.join(SUMMARY);
    let text = match fs::read(&file) {
        // The run may have been killed before it made the file.
        Err(cause) if !run.complete && cause.kind() == io::ErrorKind::NotFound => {
            return Ok(Vec::new());
        }
        read => read.map_err(FolderError::io(&file))?,
    };
    // The file is only ever replaced whole, so not even a kill can cut it short.
    check_last_byte(&file, text.last().copied())?;
    let rows = csv::Reader::from_reader(text.as_slice()).into_deserialize();
    let mut rows: Vec<SummaryRow> =
        rows.collect::<Result<_, _>>().map_err(|cause| FolderError::damaged(&file, cause))?;
    for name in rows.iter_mut().flat_map(|row| [&mut row.dataset, &mut row.strategy]) {
        *name = run.masking.name(name);
    }
    check_summary_rows(folder, run, &rows).map(|()| rows)
}

pub(crate) fn text(rows: &mut dyn Iterator<Item = &SummaryRow>) -> io::Result<Vec<u8>> {
    // The csv crate names the columns only above a row, so a blank one is written and cut off.
    let mut text = line(&SummaryRow::default(), true)?;
    text.truncate(text.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
    for row in rows {
        text.extend(line(row, false)?);
    }
    Ok(text)
}

fn line(row: &SummaryRow, with_header: bool) -> io::Result<Vec<u8>> {
    // Some spreadsheets split at a semicolon or a tab, which would let a formula start.
    let may_split = [&row.dataset, &row.strategy].iter().any(|name| name.contains([';', '\t']));
    let style = if may_split { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
    let mut writer =
        WriterBuilder::new().has_headers(with_header).quote_style(style).from_writer(Vec::new());
    writer.serialize(row)?;
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

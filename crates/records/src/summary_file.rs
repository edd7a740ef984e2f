//! Reading and writing `summary.csv`.

use super::completeness::{check_last_byte, check_summary_rows};
use super::{FolderError, Run, SUMMARY, SummaryRow};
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

pub(crate) fn text<'a>(rows: impl IntoIterator<Item = &'a SummaryRow>) -> io::Result<Vec<u8>> {
    // The csv crate names columns only above a row, and a file with no row needs them too.
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.serialize(SummaryRow::default())?;
    rows.into_iter().try_for_each(|row| writer.serialize(row))?;
    let serialized = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;

    // Nor can it be told to quote a semicolon or a tab, so the fields are written out again.
    let mut reader = csv::Reader::from_reader(serialized.as_slice());
    let header = reader.headers().cloned();
    let mut text = Vec::with_capacity(serialized.len());
    for record in [header].into_iter().chain(reader.into_records().skip(1)) {
        for field in &record? {
            nonet_escape::csv::write_field(&mut text, field);
            text.push(b',');
        }
        text.pop();
        text.push(b'\n');
    }
    Ok(text)
}

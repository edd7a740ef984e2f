//! The rows of a Parquet file as JSON Lines, or as CSV if it has a column for each cell.
//!
//! Parquet stores the values of each leaf of its schema together, each with two levels. The
//! *definition* level says how many of the optional and repeated fields above it are present, and
//! the *repetition* level which of the lists above it goes on. The library's own rows allocate for
//! every value, and are several times slower to put together than a puzzle is to solve.

use super::{Output, Stored, check_size, damaged};
use crate::parquet_kind::{INFINITIES, Kind, Kinds};
use crate::read::format::has_cell_titles;
use crate::read::limits;
use crate::text::json_string;
use bytes::Bytes;
use nonet_escape::csv::write_field;
use parquet::basic::{ConvertedType, Repetition};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::Result;
use parquet::file::reader::{ChunkReader, FileReader, Length, SerializedFileReader};
use parquet::schema::types::{ColumnDescriptor, Type};
use percent_encoding::percent_decode_str;
use std::io::{self, BufReader, Read, Write};
use std::ops::Range;
use std::sync::OnceLock;

/// The rows that are decoded at a time. Each may be as long as a line.
const ROWS: usize = 64;

impl Length for Stored {
    fn len(&self) -> u64 {
        self.length
    }
}

impl ChunkReader for Stored {
    type T = BufReader<Self>;

    fn get_read(&self, start: u64) -> Result<Self::T> {
        let mut copy = self.clone();
        copy.position = start;
        Ok(BufReader::new(copy))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        let mut bytes = vec![0; length.min(self.length as usize + 1)];
        self.get_read(start)?.read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}

fn unreadable(error: impl std::fmt::Display) -> io::Error {
    damaged(format!("cannot read the Parquet file: {error}"))
}

/// The columns that folders such as `model=x` in `path` stand for, each with its value as JSON.
fn folder_columns(path: &str) -> impl Iterator<Item = (String, Vec<u8>)> {
    let folders = path.split(std::path::is_separator).rev().skip(1);
    let pairs = Vec::from_iter(folders.map_while(|folder| folder.split_once('=')));
    pairs.into_iter().rev().map(|pair| {
        let [name, value] =
            [pair.0, pair.1].map(|text| percent_decode_str(text).decode_utf8_lossy());
        let mut json = Vec::new();
        match &*value {
            "__HIVE_DEFAULT_PARTITION__" => json.extend(b"null"),
            _ if value.parse::<i64>().is_ok_and(|own| own.to_string() == value) => {
                json.extend(value.bytes())
            }
            _ => json_string(&mut json, &value),
        }
        (name.into_owned(), json)
    })
}

pub(super) fn write_rows(
    stored: Stored,
    (partition, kinds): (&str, &OnceLock<Kinds>),
    out: &mut Output,
) -> io::Result<()> {
    let file = SerializedFileReader::new(stored).map_err(unreadable)?;
    let schema = file.metadata().file_metadata().schema_descr();
    let root = Field::new(schema.root_schema(), (0, 0), &mut 0, 0)?;
    let mut names = Vec::from_iter(
        schema.root_schema().get_fields().iter().map(|field| field.name().to_owned()),
    );
    // A struct, a map or a list of either is written as JSON.
    let kind = |field: &Field| {
        let mut levels = std::iter::successors(Some(field), |field| field.fields.first());
        let is_plain = levels.all(|field| field.is_wrapper || field.fields.is_empty());
        Kind::of(schema.columns().get(field.leaves.start).filter(|_| is_plain)?)
    };
    _ = kinds.set(names.iter().cloned().zip(root.fields.iter().map(kind)).collect());

    let (is_csv, mut line, mut row_end) = (has_cell_titles(&names), Vec::new(), Vec::new());
    for (name, json) in folder_columns(partition) {
        if names.contains(&name) {
            continue;
        } else if is_csv {
            let start = row_end.len();
            row_end.extend(json);
            as_csv(&mut row_end, start);
        } else {
            row_end.push(b',');
            json_string(&mut row_end, &name);
            row_end.push(b':');
            row_end.extend(json);
        }
        names.push(name);
    }
    row_end.extend(if is_csv { "" } else { "}," }.bytes());
    if is_csv {
        for name in &names {
            write_field(&mut line, name);
            line.push(b',');
        }
        end_row(&mut line, out)?;
    }
    for index in 0..file.num_row_groups() {
        let group = file.get_row_group(index).map_err(unreadable)?;
        let mut leaves = Vec::new();
        for (index, chunk) in group.metadata().columns().iter().enumerate() {
            check_size(
                "a column of one row group",
                chunk.uncompressed_size().unsigned_abs().into(),
            )?;
            if chunk.num_values().max(chunk.uncompressed_size())
                / group.metadata().num_rows().max(1)
                > limits::LINE as i64
            {
                return Err(too_long());
            }
            leaves.push(Leaf::new(
                group.get_column_reader(index).map_err(unreadable)?,
                chunk.column_descr(),
            ));
        }
        for row in 0..if leaves.is_empty() { 0 } else { group.metadata().num_rows() } {
            if row % ROWS as i64 == 0 {
                leaves.iter_mut().try_for_each(Leaf::fill)?;
            }
            if !is_csv {
                root.write_present(&mut leaves, &mut line)?;
                line.pop();
            }
            for field in root.fields.iter().filter(|_| is_csv) {
                let start = line.len();
                field.write(&mut leaves, &mut line)?;
                as_csv(&mut line, start);
            }
            line.extend_from_slice(&row_end);
            end_row(&mut line, out)?;
        }
    }
    Ok(())
}

/// Turns the JSON from `start` on into a field of CSV, and appends a comma.
fn as_csv(line: &mut Vec<u8>, start: usize) {
    if !line[start..].iter().all(u8::is_ascii_digit) {
        let json = String::from_utf8_lossy(&line.split_off(start)).into_owned();
        let text =
            serde_json::from_str::<Option<String>>(&json).map_or(json, Option::unwrap_or_default);
        write_field(line, &text);
    }
    line.push(b',');
}

/// Writes a row that has a comma in the place of its line end.
fn end_row(line: &mut Vec<u8>, out: &mut Output) -> io::Result<()> {
    line.pop();
    line.push(b'\n');
    out.write_all(line).map(|()| line.clear())
}

fn too_long() -> io::Error {
    damaged(format!("a row is longer than the limit of {} MiB", limits::LINE >> 20))
}

/// A node of the schema.
struct Field {
    /// Its name as a key of JSON's, with the colon.
    key: Vec<u8>,
    repetition: Repetition,
    /// The definition level at which it is present, and the repetition level at which it recurs.
    levels: (i16, i16),
    fields: Vec<Field>,
    leaves: Range<usize>,
    /// Whether it only wraps a list or a list's item, as the format demands.
    is_wrapper: bool,
}

impl Field {
    fn new(schema: &Type, above: (i16, i16), leaf: &mut usize, depth: usize) -> io::Result<Self> {
        let (info, first) = (schema.get_basic_info(), *leaf);
        let repetition = if depth > 0 && info.has_repetition() {
            info.repetition()
        } else {
            Repetition::REQUIRED
        };
        let levels = (
            above.0 + i16::from(repetition != Repetition::REQUIRED),
            above.1 + i16::from(repetition == Repetition::REPEATED),
        );
        let own = if schema.is_group() { schema.get_fields() } else { &[] };
        if depth > limits::DEPTH || schema.is_group() && own.is_empty() {
            return Err(unreadable("its schema is empty, or nested too deeply"));
        }
        *leaf += usize::from(own.is_empty());
        let mut fields: Vec<Self> = own
            .iter()
            .map(|field| Self::new(field, levels, leaf, depth + 1))
            .collect::<io::Result<_>>()?;
        let is_list = matches!(info.converted_type(), ConvertedType::LIST | ConvertedType::MAP)
            && fields.len() == 1;
        for item in fields.iter_mut().filter(|item| is_list && item.fields.len() == 1) {
            item.is_wrapper = true;
        }
        let mut key = Vec::new();
        json_string(&mut key, schema.name());
        key.push(b':');
        Ok(Self { key, repetition, levels, fields, leaves: first..*leaf, is_wrapper: is_list })
    }

    /// Appends its next value as JSON.
    fn write(&self, leaves: &mut [Leaf], out: &mut Vec<u8>) -> io::Result<()> {
        let is_list = self.repetition == Repetition::REPEATED;
        let (defined, _) = leaves[self.leaves.start]
            .levels()
            .ok_or_else(|| unreadable("a column is cut short"))?;
        if defined < self.levels.0 {
            leaves[self.leaves.clone()].iter_mut().for_each(|leaf| leaf.next_level += 1);
            return out.write_all(if is_list { b"[]" } else { b"null" });
        } else if !is_list {
            return self.write_present(leaves, out);
        }
        out.push(b'[');
        self.write_present(leaves, out)?;
        while leaves[self.leaves.start]
            .levels()
            .is_some_and(|(_, repeated)| repeated >= self.levels.1)
        {
            out.push(b',');
            self.write_present(leaves, out)?;
        }
        out.write_all(b"]")
    }

    fn write_present(&self, leaves: &mut [Leaf], out: &mut Vec<u8>) -> io::Result<()> {
        if out.len() > limits::LINE {
            return Err(too_long());
        } else if self.is_wrapper {
            return self.fields[0].write(leaves, out);
        } else if self.fields.is_empty() {
            let leaf = &mut leaves[self.leaves.start];
            leaf.next_level += 1;
            return leaf.values.write_next(out).ok_or_else(|| unreadable("a column is cut short"));
        }
        for (index, field) in self.fields.iter().enumerate() {
            out.push(if index == 0 { b'{' } else { b',' });
            out.extend_from_slice(&field.key);
            field.write(leaves, out)?;
        }
        out.write_all(b"}")
    }
}

/// The next rows of one leaf.
struct Leaf {
    values: Box<dyn Values>,
    /// A level that can only be 0 is not stored.
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    level_count: usize,
    next_level: usize,
}

impl Leaf {
    fn new(reader: ColumnReader, column: &ColumnDescriptor) -> Self {
        let kind = Kind::of(column).unwrap_or(Kind::Text);
        let (is_decimal, scale) =
            (column.converted_type() == ConvertedType::DECIMAL, column.type_scale());
        let whole = move |number: i128, out: &mut Vec<u8>| match kind {
            // It may have more figures than a kind has room for.
            Kind::Text if is_decimal => float(number as f64 / 10f64.powi(scale), out),
            _ => kind.spell(number, out),
        };
        let bytes = move |bytes: &[u8], out: &mut Vec<u8>| match str::from_utf8(bytes) {
            _ if is_decimal && (1..=16).contains(&bytes.len()) => whole(
                bytes[1..]
                    .iter()
                    .fold((bytes[0] as i8).into(), |all, &byte| all << 8 | i128::from(byte)),
                out,
            ),
            Ok(json) if kind == Kind::Json && is_json_line(json) => out.extend_from_slice(bytes),
            Ok(text) => json_string(out, text),
            Err(_) => {
                json_string(out, &String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}"))))
            }
        };
        let is_unsigned = matches!(kind, Kind::Whole { is_signed: false, .. });
        let values = match reader {
            ColumnReader::BoolColumnReader(reader) => {
                typed(reader, |truth, out| _ = write!(out, "{truth}"))
            }
            ColumnReader::Int32ColumnReader(reader) => typed(reader, move |&number, out| {
                whole(if is_unsigned { (number as u32).into() } else { number.into() }, out)
            }),
            ColumnReader::Int64ColumnReader(reader) => typed(reader, move |&number, out| {
                whole(if is_unsigned { (number as u64).into() } else { number.into() }, out)
            }),
            ColumnReader::Int96ColumnReader(reader) => {
                typed(reader, move |time, out| whole(time.to_nanos().into(), out))
            }
            ColumnReader::FloatColumnReader(reader) => {
                typed(reader, |&number, out| float(number, out))
            }
            ColumnReader::DoubleColumnReader(reader) => {
                typed(reader, |&number, out| float(number, out))
            }
            ColumnReader::ByteArrayColumnReader(reader) => {
                typed(reader, move |value, out| bytes(value.data(), out))
            }
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                typed(reader, move |value, out| bytes(value.data(), out))
            }
        };
        Self {
            values,
            definitions: Vec::new(),
            repetitions: Vec::new(),
            level_count: 0,
            next_level: 0,
        }
    }

    fn fill(&mut self) -> io::Result<()> {
        self.definitions.clear();
        self.repetitions.clear();
        self.level_count =
            self.values.fill(&mut self.definitions, &mut self.repetitions).map_err(unreadable)?;
        self.next_level = 0;
        Ok(())
    }

    /// The definition and the repetition level of its next value.
    fn levels(&self) -> Option<(i16, i16)> {
        let level = |levels: &[i16]| levels.get(self.next_level).copied().unwrap_or(0);
        (self.next_level < self.level_count)
            .then(|| (level(&self.definitions), level(&self.repetitions)))
    }
}

fn is_json_line(text: &str) -> bool {
    !text.contains(['\n', '\r'])
        && serde_json::from_str::<&serde_json::value::RawValue>(text).is_ok()
}

/// NaN stands for a missing value, as in pandas.
fn float<T: Into<f64> + Copy + std::fmt::Debug>(number: T, out: &mut Vec<u8>) {
    _ = match number.into() {
        f64::INFINITY => write!(out, "{}", INFINITIES[0]),
        f64::NEG_INFINITY => write!(out, "{}", INFINITIES[1]),
        wide if wide.is_nan() => write!(out, "null"),
        _ => write!(out, "{number:?}"),
    };
}

/// The values of a leaf, whatever their type.
trait Values {
    /// Decodes the next rows, and returns how many levels they have.
    fn fill(&mut self, definitions: &mut Vec<i16>, repetitions: &mut Vec<i16>) -> Result<usize>;

    /// Appends the next as JSON, if there is one.
    fn write_next(&mut self, out: &mut Vec<u8>) -> Option<()>;
}

struct Typed<T: DataType, W> {
    reader: ColumnReaderImpl<T>,
    values: Vec<T::T>,
    next: usize,
    write: W,
}

fn typed<T: DataType>(
    reader: ColumnReaderImpl<T>,
    write: impl Fn(&T::T, &mut Vec<u8>) + 'static,
) -> Box<dyn Values> {
    Box::new(Typed { reader, values: Vec::new(), next: 0, write })
}

impl<T: DataType, W: Fn(&T::T, &mut Vec<u8>)> Values for Typed<T, W> {
    fn fill(&mut self, definitions: &mut Vec<i16>, repetitions: &mut Vec<i16>) -> Result<usize> {
        self.values.clear();
        self.next = 0;
        Ok(self
            .reader
            .read_records(ROWS, Some(definitions), Some(repetitions), &mut self.values)?
            .2)
    }

    fn write_next(&mut self, out: &mut Vec<u8>) -> Option<()> {
        (self.write)(self.values.get(self.next)?, out);
        self.next += 1;
        Some(())
    }
}

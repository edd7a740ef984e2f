//! Turns the JSON Lines that a [`Writer`](crate::Writer) has made into a Parquet file.
//!
//! A column's type must be known before its first value is written, so the lines are read twice.

use crate::Columns;
use crate::parquet_kind::Kind;
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{
    BoolType, ByteArray, ByteArrayType, DoubleType, FixedLenByteArrayType, FloatType, Int32Type,
    Int64Type,
};
use parquet::errors::Result;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, BufRead, Seek, Write};
use std::sync::Arc;

/// The bytes of JSON in a row group, which is in memory whole.
const GROUP: usize = 16 << 20;

/// Lists inside one another that stay lists. A grid's rows are two, and its candidates three.
const DEPTH: i16 = 3;

/// Writes the objects in `lines` to `output` as the rows of a Parquet file.
///
/// A column keeps the type that it has in the `input`, if that is Parquet. It returns a warning for
/// each that cannot. Otherwise, a column of truth values, whole numbers, other numbers or texts
/// gets that type, and so does one of lists of them. Any other is stored as JSON.
///
/// # Errors
/// If a line is no JSON object, or the input or the output fails.
pub fn write_parquet(
    mut lines: impl BufRead + Seek,
    input: &Columns,
    output: &mut dyn Write,
) -> io::Result<Vec<String>> {
    let mut table = Table { original: input.kinds.iter().cloned().collect(), ..Table::default() };
    each_row(&mut lines, |members, _| {
        members
            .iter()
            .enumerate()
            .for_each(|(place, (name, json))| table.column(place, name).learn(json, 0));
        Ok(())
    })?;
    if table.columns.is_empty() {
        table.column(0, "puzzle");
    }
    let fields = table
        .columns
        .iter_mut()
        .map(|column| column.field().map(Arc::new))
        .collect::<Result<_>>()?;
    let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
    // Nearly every puzzle differs from the others, so a dictionary would only take time.
    let properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_dictionary_enabled(false);
    let mut file =
        SerializedFileWriter::new(Vec::new(), Arc::new(schema), Arc::new(properties.build()))?;

    let (mut rows, mut bytes) = (0, 0);
    each_row(&mut lines, |members, length| {
        for (place, (name, json)) in members.iter().enumerate() {
            let column = table.column(place, name);
            if column.rows == rows {
                column.push(json, 0, 0);
                column.rows += 1;
            }
        }
        (rows, bytes) = (rows + 1, bytes + length);
        for column in table.columns.iter_mut().filter(|column| column.rows < rows) {
            column.push("null", 0, 0);
            column.rows += 1;
        }
        if bytes > GROUP {
            table.write_group(&mut file)?;
            output.write_all(&std::mem::take(file.inner_mut()))?;
            bytes = 0;
        }
        Ok(())
    })?;
    if bytes > 0 {
        table.write_group(&mut file)?;
    }
    output.write_all(&file.into_inner()?)?;
    let change = |column: &Column| {
        let is_changed = table.original.contains_key(&column.name) && column.original.is_none();
        let now = match column.kind.filter(|_| is_changed)?.0 {
            Kind::Json => "JSON text",
            Kind::Text => "text",
            Kind::Truth => "truth values",
            _ => "64-bit numbers",
        };
        Some(format!("the column {:?} cannot keep its type, and is written as {now}", column.name))
    };
    Ok(table.columns.iter().filter_map(change).collect())
}

type Members<'a> = Vec<(Cow<'a, str>, &'a str)>;

/// Shows `visit` each line's keys with their values as JSON, and the line's length.
fn each_row(
    lines: &mut (impl BufRead + Seek),
    mut visit: impl FnMut(Members<'_>, usize) -> io::Result<()>,
) -> io::Result<()> {
    struct InOrder;

    impl<'a> Visitor<'a> for InOrder {
        type Value = Members<'a>;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Members<'a>, M::Error> {
            let mut members = Vec::new();
            while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
                members.push((text(key.get()), value.get()));
            }
            Ok(members)
        }
    }

    lines.rewind()?;
    let mut line = String::new();
    while lines.read_line(&mut line)? > 0 {
        visit(serde_json::Deserializer::from_str(&line).deserialize_map(InOrder)?, line.len())?;
        line.clear();
    }
    Ok(())
}

/// What a string of JSON's holds.
fn text(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) if !inside.contains('\\') => inside.into(),
        _ => serde_json::from_str(json).map_or(json.into(), Cow::Owned),
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    serde_json::from_str::<Vec<&RawValue>>(list).unwrap_or_default().into_iter().map(RawValue::get)
}

#[derive(Default)]
struct Table {
    columns: Vec<Column>,
    places: HashMap<String, usize>,
    original: HashMap<String, Option<Kind>>,
}

impl Table {
    /// The column `name`, which is most likely at `place`.
    fn column(&mut self, place: usize, name: &str) -> &mut Column {
        let is_there = self.columns.get(place).is_some_and(|column| column.name == name);
        let place = if is_there {
            place
        } else {
            *self.places.entry(name.to_owned()).or_insert(self.columns.len())
        };
        if place == self.columns.len() {
            let original = self.original.get(name).copied().flatten();
            self.columns.push(Column { name: name.to_owned(), original, ..Column::default() });
        }
        &mut self.columns[place]
    }

    fn write_group(&mut self, file: &mut SerializedFileWriter<Vec<u8>>) -> Result<()> {
        let (mut group, mut columns) = (file.next_row_group()?, self.columns.iter_mut());
        while let Some((mut writer, column)) = group.next_column()?.zip(columns.next()) {
            column.write(&mut writer)?;
            writer.close()?;
        }
        group.close().map(drop)
    }
}

#[derive(Default)]
struct Column {
    name: String,
    /// The kind of its values so far, and how many lists are around each.
    kind: Option<(Kind, i16)>,
    /// Its kind in the input, for as long as every value fits that.
    original: Option<Kind>,
    /// The most lists that it has had inside one another, which may all have been empty.
    depth: i16,
    rows: usize,
    /// The values of the row group, end to end; where each ends; and their levels.
    texts: Vec<u8>,
    ends: Vec<usize>,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
}

impl Column {
    fn learn(&mut self, json: &str, depth: i16) {
        let kind = match json.as_bytes()[0] {
            b'n' => return,
            b'[' if depth < DEPTH => {
                self.depth = self.depth.max(depth + 1);
                return items(json).for_each(|item| self.learn(item, depth + 1));
            }
            b'[' | b'{' => Kind::Json,
            b'"' => Kind::Text,
            b't' | b'f' => Kind::Truth,
            _ if json.parse::<i64>().is_ok() => Kind::LONG,
            _ if json.contains(['.', 'e', 'E']) => Kind::Double,
            // It would lose figures as a float.
            _ => Kind::Text,
        };
        self.original = self.original.filter(|&own| own == kind || own.fits(json));
        self.kind = Some(match (self.kind.unwrap_or((kind, depth)), kind) {
            ((Kind::Json, _), _) | (_, Kind::Json) => (Kind::Json, 0),
            ((_, known), _) if known != depth => (Kind::Json, 0),
            ((known, _), _) if known == kind => (kind, depth),
            ((Kind::LONG | Kind::Double, _), Kind::LONG | Kind::Double) => (Kind::Double, depth),
            _ => (Kind::Text, depth),
        });
    }

    /// Settles its type, and gives its part of the schema.
    fn field(&mut self) -> Result<Type> {
        let (kind, depth) = self.kind.unwrap_or((Kind::Text, self.depth));
        let is_json = kind == Kind::Json || depth < self.depth || self.original == Some(Kind::Json);
        let (kind, depth) =
            if is_json { (Kind::Json, 0) } else { (self.original.unwrap_or(kind), depth) };
        (self.kind, self.depth) = (Some((kind, depth)), depth);
        self.original = self.original.filter(|&own| own == kind);
        let (physical, logical) = kind.types();
        let name = |level: i16| if level == 0 { self.name.as_str() } else { "element" };
        let mut leaf =
            Type::primitive_type_builder(name(depth), physical).with_logical_type(logical);
        if let Kind::Decimal { scale, precision } = kind {
            leaf = leaf.with_scale(scale as i32).with_precision(precision as i32).with_length(16);
        }
        (0..depth).try_rfold(leaf.build()?, |item, level| {
            let items = Type::group_type_builder("list")
                .with_repetition(Repetition::REPEATED)
                .with_fields(vec![Arc::new(item)]);
            let list = Type::group_type_builder(name(level)).with_repetition(Repetition::OPTIONAL);
            list.with_logical_type(Some(LogicalType::List))
                .with_fields(vec![Arc::new(items.build()?)])
                .build()
        })
    }

    /// Adds a value that is inside `depth` lists. Each list adds two to the definition level: one
    /// for being there, and one for having an item.
    fn push(&mut self, json: &str, depth: i16, repetition: i16) {
        let is_list = json != "null" && depth < self.depth;
        let mut items = items(if is_list { json } else { "[]" }).peekable();
        if items.peek().is_some() {
            return items.enumerate().for_each(|(index, item)| {
                self.push(item, depth + 1, if index == 0 { repetition } else { depth + 1 })
            });
        }
        self.definitions.push(2 * depth + i16::from(json != "null"));
        self.repetitions.push(repetition);
        if json != "null" && !is_list {
            let is_text = matches!(self.kind, Some((Kind::Text, _)));
            self.texts.extend_from_slice(if is_text { text(json) } else { json.into() }.as_bytes());
            self.ends.push(self.texts.len());
        }
    }

    fn write(&mut self, writer: &mut SerializedColumnWriter<'_>) -> Result<()> {
        let all = bytes::Bytes::from(std::mem::take(&mut self.texts));
        let spans =
            self.ends.iter().scan(0, |start, &end| Some(std::mem::replace(start, end)..end));
        let texts = spans.clone().map(|span| str::from_utf8(&all[span]).unwrap_or_default());
        let (definitions, repetitions) = (Some(&self.definitions[..]), Some(&self.repetitions[..]));
        let kind = self.kind.map_or(Kind::Text, |(kind, _)| kind);
        let numbers = texts.clone().filter_map(|text| kind.number(text));
        match kind.types().0 {
            Physical::BOOLEAN => writer.typed::<BoolType>().write_batch(
                &Vec::from_iter(texts.map(|text| text == "true")),
                definitions,
                repetitions,
            ),
            // An unsigned number is stored as the signed one with the same bits.
            Physical::INT32 => writer.typed::<Int32Type>().write_batch(
                &Vec::from_iter(numbers.map(|number| number as i32)),
                definitions,
                repetitions,
            ),
            Physical::INT64 => writer.typed::<Int64Type>().write_batch(
                &Vec::from_iter(numbers.map(|number| number as i64)),
                definitions,
                repetitions,
            ),
            Physical::FLOAT => writer.typed::<FloatType>().write_batch(
                &Vec::from_iter(texts.flat_map(|text| text.trim_matches('"').parse())),
                definitions,
                repetitions,
            ),
            Physical::DOUBLE => writer.typed::<DoubleType>().write_batch(
                &Vec::from_iter(texts.flat_map(|text| text.trim_matches('"').parse())),
                definitions,
                repetitions,
            ),
            Physical::FIXED_LEN_BYTE_ARRAY => writer.typed::<FixedLenByteArrayType>().write_batch(
                &Vec::from_iter(numbers.map(|number| number.to_be_bytes().to_vec().into())),
                definitions,
                repetitions,
            ),
            _ => writer.typed::<ByteArrayType>().write_batch(
                &Vec::from_iter(spans.map(|span| ByteArray::from(all.slice(span)))),
                definitions,
                repetitions,
            ),
        }?;
        self.ends.clear();
        self.definitions.clear();
        self.repetitions.clear();
        Ok(())
    }
}

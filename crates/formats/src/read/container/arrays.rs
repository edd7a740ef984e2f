//! The arrays of an `.npz` file. Those of one length are the columns of one table, such as the
//! puzzles, their solutions and their ratings.

use super::{Output, Stored, Unpacker, damaged};
use crate::read::format::npy::{Array, Item};
use crate::read::limits;
use crate::text::json_string;
use crate::{ArrayCoding, ReadOptions};
use std::io::{self, BufReader, Cursor, Read, Write};
use zip::ZipArchive;

/// Each array that is open has buffers of its own.
const MOST_ARRAYS: usize = 256;

struct Column<'a> {
    name: &'a str,
    array: Array,
    bytes: Box<dyn Read + 'a>,
}

pub(super) fn unpack(
    unpacker: &Unpacker<'_>,
    archive: &ZipArchive<Stored>,
    files: &[(usize, String)],
) -> io::Result<()> {
    // An archive with more arrays has one for each puzzle, so each is read alone.
    for files in files.chunks(if files.len() <= MOST_ARRAYS { MOST_ARRAYS } else { 1 }) {
        let (mut archives, mut columns) = (vec![archive.clone(); files.len()], Vec::new());
        for (own, (index, name)) in archives.iter_mut().zip(files) {
            let mut file = own.by_index(*index)?;
            match Array::open(&mut file, &ReadOptions::new(), limits::UNPACKED / files.len()) {
                Ok((array, start)) => columns.push(Column {
                    name,
                    array,
                    bytes: Box::new(BufReader::new(Cursor::new(start).chain(file))),
                }),
                // The reader says what is amiss with it.
                Err(_) => unpacker.member(name, |out| {
                    io::copy(&mut archive.clone().by_index(*index)?, out).map(drop)
                })?,
            }
        }
        // 81 ratings are no grid if there are 81 puzzles.
        let counts = Vec::from_iter(
            columns.iter().filter(|one| one.array.has_grids).map(|one| one.array.count),
        );
        for Column { array, .. } in &mut columns {
            if let Some(count) =
                array.flat_length.filter(|length| *length > 1 && counts.contains(length))
            {
                (array.item, array.count, array.has_grids) = (Item::Number, count, false);
            }
        }
        while let Some(first) = columns
            .iter()
            .position(|column| column.array.has_grids && !column.array.is_full)
            .or(columns.iter().position(|column| column.array.has_grids))
        {
            let (name, count, part) =
                (columns[first].name, columns[first].array.count, part(columns[first].name));
            let belongs = |other: &mut Column<'_>| {
                let Array { has_grids, is_full, item, .. } = other.array;
                // Two lone puzzles are each a table, and a mask would pass for another puzzle.
                let suits =
                    if has_grids { count > 1 || is_full } else { !matches!(item, Item::Grid(_)) };
                other.name == name
                    || other.array.count == count && self::part(other.name) == part && suits
            };
            let table = Vec::from_iter(columns.extract_if(.., belongs));
            let name = Vec::from_iter(table.iter().map(|column| column.name)).join("+");
            unpacker.member(&name, |out| write_rows(table, count, out))?;
        }
        // The reader finds no puzzle in these, and says that it has skipped them.
        columns.iter().try_for_each(|column| unpacker.member(column.name, |_| Ok(())))?;
    }
    Ok(())
}

/// The part of a dataset that an array's name puts it in. Two parts may be equally long.
fn part(name: &str) -> Option<&'static str> {
    ["train", "test", "val"].into_iter().find(|part| {
        name.split(['_', '-', '/']).any(|word| {
            word.eq_ignore_ascii_case(part) || word.starts_with("valid") && *part == "val"
        })
    })
}

fn write_rows(mut columns: Vec<Column<'_>>, count: usize, out: &mut Output) -> io::Result<()> {
    // Beside puzzles, full grids that count from 0 are their solutions, as a network's classes.
    let has_puzzles = columns.iter().any(|column| column.array.has_grids && !column.array.is_full);
    for Column { array, .. } in
        columns.iter_mut().filter(|column| has_puzzles && column.array.is_full)
    {
        array.coding = if array.may_be_classes { ArrayCoding::FromZero } else { array.coding };
    }
    let (mut line, mut bytes, mut digits) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..count {
        line.clear();
        for Column { name, array, bytes: input } in &mut columns {
            bytes.resize(array.row_size(), 0);
            input
                .read_exact(&mut bytes)
                .map_err(|error| damaged(format!("cannot read the array {name:?}: {error}")))?;
            line.push(if line.is_empty() { b'{' } else { b',' });
            json_string(&mut line, name);
            line.push(b':');
            digits.clear();
            match array.item {
                Item::Text => json_string(&mut line, &array.kind.text(&bytes)),
                Item::Grid(4..=9) if array.append_digits(&bytes, &mut digits) => {
                    line.push(b'"');
                    line.extend(
                        digits.iter().map(|&digit| if digit == 0 { b'.' } else { b'0' + digit }),
                    );
                    line.push(b'"');
                }
                Item::Grid(_) | Item::Overlapping(_) => {
                    let numbers = Vec::from_iter(
                        array
                            .kind
                            .values(&bytes)
                            .map(|number| array.coding.digit(number).unwrap_or(1000).to_string()),
                    );
                    write!(line, "[{}]", numbers.join(","))?;
                }
                Item::Number => array.kind.write_json(&bytes, &mut line),
            }
        }
        line.extend_from_slice(b"}\n");
        out.write_all(&line)?;
    }
    // The checksum is compared only at the end.
    columns.iter_mut().try_for_each(|column| column.bytes.read(&mut [0]).map(drop))
}

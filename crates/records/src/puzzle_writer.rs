//! The text of `puzzles.csv`. There may be millions of rows, so they are spelled out directly.

use super::{PuzzleRow, text_field};
use std::io::Write;

const COLUMNS: [&str; 13] = [
    "dataset",
    "index",
    "line",
    "strategy",
    "threads",
    "clues",
    "status",
    "solutions",
    "ns",
    "guesses",
    "backtracks",
    "note",
    "grid_side",
];

/// What the input's columns are called in `puzzles.csv`: a name that is taken gets `input_` before
/// it.
pub fn carried_column_names(input_names: &[String]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for name in input_names {
        let mut name = name.clone();
        let taken = || COLUMNS.into_iter().chain(names.iter().map(String::as_str));
        while taken().any(|other| other.eq_ignore_ascii_case(&name)) {
            name.insert_str(0, "input_");
        }
        names.push(name);
    }
    names
}

pub(crate) fn header(carried_columns: &[String]) -> Vec<u8> {
    let mut out = Vec::new();
    let names = COLUMNS.into_iter().chain(carried_columns.iter().map(String::as_str));
    names.for_each(|name| write_text(&mut out, name));
    end_row(&mut out);
    out
}

/// Appends a row for a file that has so many `carried_columns`.
pub fn write_puzzle_row(out: &mut Vec<u8>, row: &PuzzleRow, carried_columns: usize) {
    write_text(out, &row.dataset);
    write_numbers(out, [Some(row.index), row.line]);
    write_text(out, &row.strategy);
    write_numbers(out, [Some(row.threads as u64), Some(row.clues as u64)]);
    // Writing to memory cannot fail.
    let _ = write!(out, "{},", row.status);
    write_numbers(out, [row.solutions, row.ns, row.guesses, row.backtracks]);
    write_text(out, &row.note);
    write_numbers(out, [row.grid_side]);
    for column in 0..carried_columns {
        write_text(out, row.carried.get(column).map_or("", String::as_str));
    }
    end_row(out);
}

fn write_text(out: &mut Vec<u8>, text: &str) {
    nonet_escape::csv::write_field(out, &text_field::guarded(text));
    out.push(b',');
}

fn write_numbers<const N: usize>(out: &mut Vec<u8>, numbers: [Option<u64>; N]) {
    for number in numbers {
        if let Some(number) = number {
            out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        }
        out.push(b',');
    }
}

/// Replaces the comma after the last field.
fn end_row(out: &mut Vec<u8>) {
    out.pop();
    out.push(b'\n');
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Status;

    #[test]
    fn the_text_is_what_serde_gives() {
        let row = PuzzleRow {
            dataset: "=a,b".into(),
            index: 1,
            line: Some(2),
            strategy: "c".into(),
            threads: 3,
            clues: 4,
            status: Status::Multiple,
            solutions: Some(5),
            ns: Some(6),
            guesses: None,
            backtracks: Some(8),
            note: "\"d\"".to_owned(),
            grid_side: Some(9),
            carried: Vec::new(),
        };
        let mut text = header(&[]);
        write_puzzle_row(&mut text, &row, 0);
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.serialize(&row).unwrap();
        assert_eq!(text, writer.into_inner().unwrap());
    }

    #[test]
    fn carried_columns_never_take_a_name_twice() {
        let names = ["id", "Index", "input_index"].map(String::from);
        assert_eq!(carried_column_names(&names), ["id", "input_Index", "input_input_index"]);
    }
}

//! `nonet bench` and `nonet merge`. The runner's own tests check the figures, on a fake clock.

mod bench;
#[cfg(unix)]
mod examples;
mod folders;
mod format_1;
mod inputs;
mod long_runs;
#[cfg(unix)]
mod outside;
#[cfg(unix)]
mod secrets;

use crate::support::{Folder, words};
use std::collections::BTreeMap;

const UNIQUE: &str = "12.43..22.4141.3";
const SOLUTION: &str = "1234341223414123";

/// One of each kind, and a line that is too short.
const MIXED: &str =
    "12.43..22.4141.3\n1234............\n12.....3........\n1234.\n11..............\n";

type Row = BTreeMap<String, String>;

fn rows(folder: &Folder, file: &str) -> Vec<Row> {
    let mut reader = csv::Reader::from_path(folder.path(file)).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

/// The named columns of each row, with spaces between them.
fn columns(folder: &Folder, file: &str, names: &str) -> Vec<String> {
    let pick =
        |row: &Row| names.split(' ').map(|name| row[name].as_str()).collect::<Vec<_>>().join(" ");
    rows(folder, file).iter().map(pick).collect()
}

fn run_json(folder: &Folder, results: &str) -> serde_json::Value {
    serde_json::from_str(&folder.read(&format!("{results}/run.json"))).unwrap()
}

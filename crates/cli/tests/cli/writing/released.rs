//! Puzzle files written by each release. They must always open whole, so never regenerate them.
//!
//! `KIND.json` holds some puzzles, with the release's count of each one's solutions. The other files
//! of that kind hold the same puzzles, in the format that their ending names.

use crate::support::nonet;
use serde_json::Value;
use std::fs;
use std::path::Path;

const RELEASES: [&str; 2] = ["puzzles-0.1.1", "puzzles-0.2.0"];
const WITH_COLUMNS: [&str; 4] = ["csv", "tsv", "json", "parquet"];

fn rows(json: &str) -> Vec<Value> {
    json.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_file_keeps_its_givens_and_rules_and_a_table_its_columns() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    for entry in RELEASES.iter().flat_map(|name| fs::read_dir(fixtures.join(name)).unwrap()) {
        let path = entry.unwrap().path();
        let reference = path.with_extension("json");
        let saved = rows(&fs::read_to_string(&reference).unwrap());
        let file = path.to_str().unwrap();
        let read = rows(&nonet(&["convert", "--format=json", file]).exits(0).stdout);
        let counts = nonet(&["count", "--limit=10000", file]).exits(0);
        let saved_counts = Vec::from_iter(saved.iter().map(|row| row["count"].to_string()));
        assert_eq!(counts.lines(), saved_counts, "{file}");
        // JSON keeps the input's way of spelling the digits, and `numbers` has only one.
        let givens = |file| nonet(&["convert", "--format=numbers", file]).exits(0).stdout;
        assert_eq!(givens(file), givens(reference.to_str().unwrap()), "{file}");
        let has_columns = WITH_COLUMNS.iter().any(|ending| file.ends_with(ending));
        assert_eq!(read.len(), saved.len(), "{file}");
        for (read, saved) in read.iter().zip(&saved) {
            for (key, value) in saved.as_object().unwrap() {
                if has_columns || !["puzzle", "note", "count"].contains(&key.as_str()) {
                    assert_eq!(&read[key], value, "{file}: {key}");
                }
            }
        }
    }
}

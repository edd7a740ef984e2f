//! `nonet report` and `nonet compare`, on the saved results of format 1.

mod compare;
#[cfg(unix)]
mod outputs;
mod report;

use crate::support::Folder;
use nonet::report::records::Results;

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/results-v1/whole");

/// Saves the fixture, with a change, under `name`.
fn save(folder: &Folder, name: &str, change: impl FnOnce(&mut Results)) {
    let mut results = Results::read(FIXTURE).unwrap();
    change(&mut results);
    results.write(folder.path(name)).unwrap();
}

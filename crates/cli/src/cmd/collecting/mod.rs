//! Making, scrambling and auditing collections, and grading answers to them.

pub(super) mod audit;
pub(super) mod canon;
pub(super) mod generate;
pub(super) mod grade;
pub(super) mod minimize;
pub(super) mod shuffle;
pub(super) mod split;

use anyhow::{Context, Result, ensure};
use nonet::formats::Columns;

/// Refuses a column that an input lacks, or has its puzzles in.
fn require_column(columns: &Columns, name: &str) -> Result<()> {
    place_of(name, columns.names()).context("the input")?;
    ensure!(
        !columns.puzzle().eq_ignore_ascii_case(name),
        "the column {name:?} was read as the puzzles; name theirs with --column"
    );
    Ok(())
}

fn place_of(name: &str, names: &[String]) -> Result<usize> {
    (names.iter().position(|other| other == name))
        .or_else(|| names.iter().position(|other| other.eq_ignore_ascii_case(name)))
        .with_context(|| format!("there is no column {name:?}; it has {}", names.join(", ")))
}

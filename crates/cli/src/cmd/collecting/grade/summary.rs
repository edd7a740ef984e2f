//! The totals that `grade` prints.

use crate::input::column_text;
use anyhow::Result;
use comfy_table::{CellAlignment, ColumnConstraint, Table, Width, presets};
use nonet::collections::{Grade, GradeTotals};
use nonet::formats::{Format, RecordView};
use nonet::logic::Level;
use nonet_escape::{csv, terminal};
use serde::Serializer;
use serde_json::Value;
use std::collections::HashMap;
use std::io::Write;

const FIGURES: [&str; 7] =
    ["puzzles", "correct", "wrong", "missing", "ungraded", "accuracy", "blanks_right"];

pub(super) struct Summary {
    by: Option<String>,
    groups: HashMap<String, GradeTotals>,
    all: GradeTotals,
}

impl Summary {
    pub(super) fn new(by: Option<String>) -> Self {
        Self { by, groups: HashMap::new(), all: GradeTotals::default() }
    }

    pub(super) fn add(&mut self, record: RecordView<'_>, grade: Option<&Grade>) {
        self.all.add(grade);
        if let Some(column) = &self.by {
            self.groups
                .entry(column_text(record, column).unwrap_or_default())
                .or_default()
                .add(grade);
        }
    }

    pub(super) fn is_all_correct(&self) -> bool {
        self.all.correct == self.all.puzzles()
    }

    /// A table with a row for each group, and a last row named `all`. Numbers and levels come
    /// first, in their order.
    pub(super) fn text(&self, format: Format) -> Result<String> {
        let mut groups: Vec<_> =
            self.groups.iter().map(|(name, totals)| (name.as_str(), totals)).collect();
        let number = |name: &str| name.trim_end_matches('+').parse().unwrap_or(f64::INFINITY);
        let level = |name: &str| Level::ALL.iter().take_while(|one| one.name() != name).count();
        groups.sort_by(|(a, _), (b, _)| {
            number(a).total_cmp(&number(b)).then((level(a), a).cmp(&(level(b), b)))
        });
        groups.push(("all", &self.all));

        let rows = groups.into_iter().map(|(name, totals)| (name, figures(totals)));
        let header = (self.by.as_deref().unwrap_or("group"), FIGURES.map(str::to_owned).to_vec());
        let mut out = Vec::new();
        match format {
            Format::Json => {
                for (name, figures) in rows {
                    let values = figures.iter().map(|text| text.parse().unwrap_or(Value::Null));
                    let members =
                        [("group", name.into())].into_iter().chain(FIGURES.into_iter().zip(values));
                    serde_json::Serializer::new(&mut out).collect_map(members)?;
                    out.push(b'\n');
                }
            }
            Format::Csv | Format::Tsv => {
                let delimiter = if format == Format::Tsv { "\t" } else { "," };
                for (name, figures) in [header].into_iter().chain(rows) {
                    csv::write_field(&mut out, &csv::guarded(name));
                    writeln!(out, "{delimiter}{}", figures.join(delimiter))?;
                }
            }
            _ => return Ok(aligned([header].into_iter().chain(rows))),
        }
        Ok(String::from_utf8(out)?)
    }
}

fn aligned<'a>(rows: impl Iterator<Item = (&'a str, Vec<String>)>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows.map(|(name, figures)| {
        let shown = figures.into_iter().map(|text| if text.is_empty() { "-".into() } else { text });
        [terminal::safe(name).into_owned()].into_iter().chain(shown)
    }));
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        if index > 0 {
            column
                .set_constraint(ColumnConstraint::LowerBoundary(Width::Fixed(9)))
                .set_cell_alignment(CellAlignment::Right);
        }
    }
    format!("{table}\n")
}

/// A share of no puzzles is empty.
fn figures(totals: &GradeTotals) -> Vec<String> {
    let GradeTotals { correct, wrong, missing, ungraded, .. } = *totals;
    let counts =
        [totals.puzzles(), correct, wrong, missing, ungraded].map(|count| count.to_string());
    let shares = [totals.accuracy(), totals.blanks_right()];
    let shares = shares.map(|share| share.map(|share| format!("{:.4}", rounded(share))));
    counts.into_iter().chain(shares.map(Option::unwrap_or_default)).collect()
}

/// To four decimals, but never up to a perfect score.
pub(super) fn rounded(share: f64) -> f64 {
    if share < 1.0 { (share * 1e4).round().min(9999.0) / 1e4 } else { share }
}

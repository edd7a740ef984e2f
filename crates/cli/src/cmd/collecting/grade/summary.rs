//! The totals that `grade` prints.

use crate::input::column_text;
use nonet::formats::{Format, RecordView};
use nonet::generate::{Grade, GradeTotals};
use nonet::logic::Level;
use nonet_escape::{csv, terminal};
use std::collections::HashMap;

const COUNTS: [&str; 4] = ["correct", "wrong", "missing", "ungraded"];
const SHARES: [&str; 2] = ["accuracy", "blanks_right"];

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
    pub(super) fn text(&self, format: Format) -> String {
        let mut groups: Vec<_> =
            self.groups.iter().map(|(name, totals)| (name.as_str(), totals)).collect();
        let number = |name: &str| name.trim_end_matches('+').parse().unwrap_or(f64::INFINITY);
        let level = |name: &str| Level::ALL.iter().take_while(|one| one.name() != name).count();
        groups.sort_by(|(a, _), (b, _)| {
            number(a).total_cmp(&number(b)).then((level(a), a).cmp(&(level(b), b)))
        });
        groups.push(("all", &self.all));

        let names = || ["puzzles"].into_iter().chain(COUNTS).chain(SHARES);
        let by = self.by.as_deref().unwrap_or("group");
        let header = (by, names().map(|name| Some(name.to_owned())).collect());
        let rows = groups.into_iter().map(|(name, totals)| (name, figures(totals)));
        let width =
            self.groups.keys().map(|name| name.chars().count()).fold(by.len().max(3), usize::max);
        let line = |(name, fields): (&str, Vec<Option<String>>)| match format {
            Format::Json => {
                let member = |(key, field): (&str, Option<String>)| {
                    format!(",\"{key}\":{}", field.as_deref().unwrap_or("null"))
                };
                let members: String = names().zip(fields).map(member).collect();
                format!("{{\"group\":{}{members}}}\n", serde_json::Value::from(name))
            }
            Format::Csv => {
                let mut row = Vec::new();
                csv::write_field(&mut row, &csv::guarded(name));
                let fields: String = fields
                    .into_iter()
                    .map(|field| format!(",{}", field.unwrap_or_default()))
                    .collect();
                format!("{}{fields}\n", String::from_utf8_lossy(&row))
            }
            _ => {
                let column = |(key, field): (&str, Option<String>)| {
                    format!("  {:>1$}", field.as_deref().unwrap_or("-"), key.len().max(7))
                };
                format!(
                    "{:<width$}{}\n",
                    terminal::safe(name),
                    names().zip(fields).map(column).collect::<String>()
                )
            }
        };
        (format != Format::Json).then_some(header).into_iter().chain(rows).map(line).collect()
    }
}

fn figures(totals: &GradeTotals) -> Vec<Option<String>> {
    let GradeTotals { correct, wrong, missing, ungraded, .. } = *totals;
    let counts = [totals.puzzles(), correct, wrong, missing, ungraded];
    let shares = [totals.accuracy(), totals.blanks_right()];
    let shares = shares.map(|share| share.map(|share| format!("{:.4}", rounded(share))));
    counts.into_iter().map(|count| Some(count.to_string())).chain(shares).collect()
}

/// To four decimals, but never up to a perfect score.
pub(super) fn rounded(share: f64) -> f64 {
    if share < 1.0 { (share * 1e4).round().min(9999.0) / 1e4 } else { share }
}

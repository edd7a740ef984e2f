//! The totals that `grade` prints.

use anyhow::Result;
use comfy_table::{CellAlignment, ColumnConstraint, Table, Width, presets};
use nonet::formats::{Format, Value};
use nonet_escape::{csv, terminal};
use nonet_jobs::grade::{Summary, figures, rounded};
use serde::Serializer;
use std::io::Write;

/// A table with a row for each group of the columns `by`, and a last row named `all`.
pub(super) fn text(
    summary: &Summary,
    by: &[String],
    bins: usize,
    format: Format,
) -> Result<String> {
    // JSON has the same keys whichever one column divides the totals.
    let is_group = by.is_empty() || by.len() == 1 && format == Format::Json;
    let titles = if is_group { vec!["group".to_owned()] } else { by.to_vec() };
    let mut groups = summary.groups(bins);
    for label in groups.iter_mut().flat_map(|group| &mut group.0).filter(|one| one.is_empty()) {
        label.push_str("(none)");
    }
    groups.push((vec!["all".to_owned(); titles.len()], summary.all));
    let spell = |(_, value): (_, Value<'_>)| match value {
        Value::Decimal(share) => format!("{:.4}", rounded(share)),
        count => count.to_text().unwrap_or_default(),
    };
    let rows = groups.iter().map(|(labels, totals)| (&labels[..], figures(totals).map(spell)));
    let names = figures(&summary.all).map(|(name, _)| name.to_owned());
    let header = (&titles[..], names.clone());
    let mut out = Vec::new();
    match format {
        Format::Json => {
            for (labels, figures) in rows {
                let values =
                    figures.iter().map(|text| text.parse().unwrap_or(serde_json::Value::Null));
                let values = labels.iter().map(|label| label.as_str().into()).chain(values);
                let members = titles.iter().chain(&names).zip(values);
                serde_json::Serializer::new(&mut out).collect_map(members)?;
                out.push(b'\n');
            }
        }
        Format::Csv | Format::Tsv => {
            let delimiter = if format == Format::Tsv { "\t" } else { "," };
            for (labels, figures) in [header].into_iter().chain(rows) {
                for label in labels {
                    csv::write_field(&mut out, &csv::guarded(label));
                    out.extend(delimiter.bytes());
                }
                writeln!(out, "{}", figures.join(delimiter))?;
            }
        }
        _ => return Ok(aligned([header].into_iter().chain(rows), titles.len())),
    }
    Ok(String::from_utf8(out)?)
}

fn aligned<'a>(rows: impl Iterator<Item = (&'a [String], [String; 7])>, labels: usize) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows.map(|(labels, figures)| {
        let shown = figures.into_iter().map(|text| if text.is_empty() { "-".into() } else { text });
        labels.iter().map(|label| terminal::safe(label).into_owned()).chain(shown)
    }));
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        if index >= labels {
            column
                .set_constraint(ColumnConstraint::LowerBoundary(Width::Fixed(9)))
                .set_cell_alignment(CellAlignment::Right);
        }
    }
    format!("{table}\n")
}

//! The totals that `grade` prints.

use anyhow::Result;
use comfy_table::{CellAlignment, ColumnConstraint, Table, Width, presets};
use nonet::formats::{Format, Value};
use nonet_escape::{csv, terminal};
use nonet_jobs::grade::{Summary, figures, rounded};
use serde::Serializer;
use std::io::Write;

/// A table with a row for each group of the column `by`, and a last row named `all`.
pub(super) fn text(
    summary: &Summary,
    by: Option<&str>,
    bins: usize,
    format: Format,
) -> Result<String> {
    let groups = summary.groups(bins);
    let groups = groups.iter().map(|(name, totals)| (name.as_str(), totals));
    let spell = |(_, value): (_, Value<'_>)| match value {
        Value::Decimal(share) => format!("{:.4}", rounded(share)),
        count => count.to_text().unwrap_or_default(),
    };
    let rows = groups
        .chain([("all", &summary.all)])
        .map(|(name, totals)| (name, figures(totals).map(spell).to_vec()));
    let names = figures(&summary.all).map(|(name, _)| name);
    let header = (by.unwrap_or("group"), names.map(str::to_owned).to_vec());
    let mut out = Vec::new();
    match format {
        Format::Json => {
            for (name, figures) in rows {
                let values =
                    figures.iter().map(|text| text.parse().unwrap_or(serde_json::Value::Null));
                let members =
                    [("group", name.into())].into_iter().chain(names.into_iter().zip(values));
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

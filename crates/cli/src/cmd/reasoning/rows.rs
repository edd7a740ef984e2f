//! The rows of `explain`, for CSV and JSON.

use crate::stream::{Entry, Printer};
use nonet::formats::Value;
use nonet::logic::Mistake;
use nonet::logic::{Candidate, Step};

const COLUMNS: [&str; 9] =
    ["step", "technique", "rating", "cells", "places", "removes", "reason", "notation", "status"];

#[derive(Debug)]
pub(super) struct Rows {
    pub(super) columns: Vec<&'static str>,
}

impl Rows {
    /// Only a chain's whole proof has a notation.
    pub(super) fn new(has_proofs: bool) -> Self {
        Self {
            columns: COLUMNS.into_iter().filter(|&name| has_proofs || name != "notation").collect(),
        }
    }

    pub(super) fn step(
        &self,
        entry: Entry<'_>,
        number: u64,
        step: &Step,
        status: Option<&str>,
        printer: &mut Printer<'_>,
    ) {
        let position = |&cell: &usize| entry.puzzle.layout().position(cell).to_string();
        let candidate = |candidate: &Candidate| match entry.record.alphabet() {
            Some(alphabet) => {
                format!("{}={}", position(&candidate.cell()), alphabet.symbol(candidate.digit()))
            }
            None => format!("{}={}", position(&candidate.cell()), candidate.digit()),
        };
        self.print(entry, printer, |column| match column {
            "step" => number.into(),
            "technique" => step.technique().name().into(),
            "rating" => f64::from(step.rating()).into(),
            "cells" => spaced(step.cells().iter().map(position)),
            "places" => spaced(step.placement().iter().map(candidate)),
            "removes" => spaced(step.removals().iter().map(candidate)),
            "reason" => spaced(step.reason().lines().map(str::trim_start)),
            "notation" => spaced(step.notation()),
            _ => spaced(status),
        });
    }

    pub(super) fn status(&self, entry: Entry<'_>, status: &str, printer: &mut Printer<'_>) {
        self.print(entry, printer, |column| spaced((column == "status").then_some(status)));
    }

    pub(super) fn mistake(
        &self,
        entry: Entry<'_>,
        mistake: &Mistake,
        text: &str,
        printer: &mut Printer<'_>,
    ) {
        self.print(entry, printer, |column| match column {
            "cells" => spaced(mistake.positions()),
            "reason" => text.to_owned().into(),
            "status" => "mistake".into(),
            _ => Value::Empty,
        });
    }

    fn print(
        &self,
        entry: Entry<'_>,
        printer: &mut Printer<'_>,
        value_of: impl Fn(&str) -> Value<'static>,
    ) {
        let row: Vec<Value<'_>> = self.columns.iter().map(|column| value_of(column)).collect();
        printer.record(entry.record, &row);
    }
}

/// The items with spaces between them, or the empty value if there is none.
fn spaced(items: impl IntoIterator<Item = impl ToString>) -> Value<'static> {
    let texts: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if texts.is_empty() { Value::Empty } else { texts.join(" ").into() }
}

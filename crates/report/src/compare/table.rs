//! A comparison as a table and a few sentences.

use super::change::{Change, Verdict};
use super::interval::RISK;
use crate::document::Column::{Figures, Notes, Strategy, Words};
use crate::document::{Block, Table};
use crate::group::{group_by, median};
use crate::text;
use crate::units::{self, UNKNOWN, counted};

/// With fewer pairs of passes than this, a busy machine hides a slowdown of 10%.
const ENOUGH_PASSES: usize = 60;

/// What is set against what.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Sides {
    Builds,
    Solvers { old: String, new: String },
}

pub(super) struct Text<'a> {
    pub(super) sides: &'a Sides,
    pub(super) changes: &'a [Change],
}

impl Text<'_> {
    pub(super) fn blocks(&self, warnings: &[String]) -> Vec<Block> {
        let mut blocks = if self.changes.is_empty() {
            let none = "The two sides have no dataset, strategy and thread count in common.";
            vec![Block::Paragraph(none.to_owned())]
        } else {
            vec![Block::Table(self.table()), Block::Paragraph(self.summary())]
        };
        if let Sides::Solvers { old, new } = self.sides {
            blocks.insert(0, Block::Heading(format!("{new} (new) against {old} (old)")));
        }
        blocks.extend(warnings.iter().cloned().map(Block::Warning));
        blocks
    }

    fn table(&self) -> Table {
        Table::new(self.changes.iter().map(|change| {
            let time = |side: usize| change.caveats[side].cost(change.ns[side], units::time);
            let strategy = if *self.sides == Sides::Builds { &change.strategy } else { "" };
            [
                (Words("dataset"), change.dataset.clone()),
                (Strategy, strategy.to_owned()),
                (Figures("threads"), change.threads.to_string()),
                (Figures("pairs"), change.pairs.map_or(String::new(), |pairs| pairs.to_string())),
                (Figures("old"), time(0)),
                (Figures("new"), time(1)),
                (Figures("new/old"), change.ratio().map_or(UNKNOWN.to_owned(), ratio)),
                (Figures("interval"), interval(change)),
                (Words("verdict"), verdict(change)),
                (Notes, change.notes.join("; ")),
            ]
        }))
    }

    fn summary(&self) -> String {
        let verdicts = group_by(self.changes, |change| change.verdict());
        let count = |(verdict, changes): &(Verdict, Vec<_>)| format!("{} {verdict}", changes.len());
        let mut summary = format!(
            "Of {}: {}. Times are for a puzzle, and the intervals hold together with {:.0}% confidence.",
            counted(self.changes.len() as u64, "row"),
            text::list(&verdicts.iter().map(count).collect::<Vec<_>>()),
            100.0 * (1.0 - RISK),
        );
        if self.fewest_pairs().is_some() {
            summary += match self.sides {
                Sides::Builds => " The runs took turns, so they are compared in pairs.",
                Sides::Solvers { .. } => " The two passes of each round are compared as a pair.",
            };
        }
        if let Some(resolution) = self.resolution() {
            summary +=
                &format!(" A slowdown under about {:.0}% would pass as noise.", 100.0 * resolution);
        }
        format!("{summary} {}", self.advice())
    }

    /// How to resolve smaller changes.
    pub(super) fn advice(&self) -> String {
        match (self.sides, self.fewest_pairs()) {
            (Sides::Builds, None) => {
                "Three runs or more on each side, taking turns, can resolve smaller changes.".into()
            }
            (Sides::Builds, Some(_)) => "More runs can resolve smaller changes.".into(),
            (Sides::Solvers { .. }, pairs) => format!(
                "To resolve smaller changes, run `nonet bench` with `--repeats {} --max-time 0`.",
                ENOUGH_PASSES.max(2 * pairs.unwrap_or(0))
            ),
        }
    }

    fn fewest_pairs(&self) -> Option<usize> {
        self.changes.iter().filter_map(|change| change.pairs).min()
    }

    /// The slowdown that the median row would just show.
    fn resolution(&self) -> Option<f64> {
        median(self.changes.iter().filter_map(Change::resolution))
    }
}

fn ratio(ratio: f64) -> String {
    if (0.1..10.0).contains(&ratio) { format!("{ratio:.2}") } else { units::figure(ratio) }
}

pub(super) fn interval(change: &Change) -> String {
    match change.interval().map(|interval| interval.into_inner()) {
        None | Some((0.0, f64::INFINITY)) => UNKNOWN.to_owned(),
        Some((0.0, high)) => format!("at most {}", ratio(high)),
        Some((low, f64::INFINITY)) => format!("at least {}", ratio(low)),
        Some((low, high)) => format!("{} to {}", ratio(low), ratio(high)),
    }
}

fn verdict(change: &Change) -> String {
    match (change.verdict(), change.ratio()) {
        (verdict @ (Verdict::Slower | Verdict::Faster), Some(ratio)) => {
            format!("{verdict} ({})", units::change(ratio))
        }
        (verdict, _) => verdict.to_string(),
    }
}

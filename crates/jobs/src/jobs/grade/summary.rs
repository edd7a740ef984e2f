//! Adding grades up.

use nonet::collections::{Grade, GradeTotals, bins};
use nonet::formats::Value;
use nonet::logic::Level;
use std::collections::HashMap;

/// A share to four decimals, but never up to a perfect score.
pub fn rounded(share: f64) -> f64 {
    if share < 1.0 { (share * 1e4).round().min(9999.0) / 1e4 } else { share }
}

/// The totals of all the grades, and of those with each label.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    labelled: HashMap<String, GradeTotals>,
    /// The totals of all the puzzles.
    pub all: GradeTotals,
}

impl Summary {
    /// Counts one more puzzle, which may have no grade. Spaces round its `label` mean nothing.
    pub fn add(&mut self, label: Option<&str>, grade: Option<&Grade>) {
        self.all.add(grade);
        let Some(label) = label.map(str::trim) else { return };
        match self.labelled.get_mut(label) {
            Some(totals) => totals.add(grade),
            None => self.labelled.entry(label.to_owned()).or_default().add(grade),
        }
    }

    /// The groups with their names: numbers first, in at `most` so many [`bins`], then levels, then other words.
    pub fn groups(&self, most: usize) -> Vec<(String, GradeTotals)> {
        let mut labels = Vec::from_iter(
            self.labelled.iter().map(|(label, totals)| (label.as_str(), totals.puzzles())),
        );
        // A rating such as `9.3+` is a lower bound.
        let bound = |label: &str| label.trim_end_matches('+').parse().unwrap_or(f64::INFINITY);
        let level = |label: &str| Level::ALL.iter().take_while(|one| one.name() != label).count();
        labels.sort_by(|&(a, _), &(b, _)| {
            bound(a).total_cmp(&bound(b)).then((level(a), a).cmp(&(level(b), b)))
        });
        let add_up = |(name, places): (String, Vec<usize>)| {
            let mut totals = GradeTotals::default();
            places.into_iter().for_each(|at| totals.merge(&self.labelled[labels[at].0]));
            (name, totals)
        };
        bins(&labels, most).into_iter().map(add_up).collect()
    }
}

/// The columns of a summary, each with its name. A share of no puzzles is empty.
pub fn figures(totals: &GradeTotals) -> [(&'static str, Value<'static>); 7] {
    [
        ("puzzles", totals.puzzles().into()),
        ("correct", totals.correct.into()),
        ("wrong", totals.wrong.into()),
        ("missing", totals.missing.into()),
        ("ungraded", totals.ungraded.into()),
        ("accuracy", totals.accuracy().into()),
        ("blanks_right", totals.blanks_right().into()),
    ]
}

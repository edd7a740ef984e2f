//! Adding grades up.

use nonet::collections::{Grade, GradeTotals, bins};
use nonet::formats::Value;
use nonet::logic::Level;
use std::collections::{BTreeMap, HashMap};

/// A share to four decimals, but never up to a perfect score.
pub fn rounded(share: f64) -> f64 {
    if share < 1.0 { (share * 1e4).round().min(9999.0) / 1e4 } else { share }
}

/// The totals of all the grades, and of those with each combination of labels.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    labelled: HashMap<Vec<String>, GradeTotals>,
    /// The latest labels, whose memory is used again.
    key: Vec<String>,
    /// The totals of all the puzzles.
    pub all: GradeTotals,
}

impl Summary {
    /// Counts one more reply, which may have no grade. It has a label for each column that divides
    /// the totals. Spaces round a label mean nothing.
    pub fn add(&mut self, labels: impl IntoIterator<Item: AsRef<str>>, grade: Option<&Grade>) {
        self.all.add(grade);
        for (at, label) in labels.into_iter().enumerate() {
            self.key.resize(self.key.len().max(at + 1), String::new());
            label.as_ref().trim().clone_into(&mut self.key[at]);
        }
        match self.labelled.get_mut(&self.key) {
            Some(totals) => totals.add(grade),
            None if self.key.is_empty() => {}
            None => self.labelled.entry(self.key.clone()).or_default().add(grade),
        }
    }

    /// The groups, each with its name in every column. A column's numbers come first, in at `most` so
    /// many [`bins`], then its levels, then other words.
    pub fn groups(&self, most: usize) -> Vec<(Vec<String>, GradeTotals)> {
        let columns = Vec::from_iter((0..self.key.len()).map(|at| self.bins_of(at, most)));
        let mut groups = BTreeMap::<Vec<_>, GradeTotals>::new();
        for (labels, totals) in &self.labelled {
            let own = labels.iter().zip(&columns).map(|(label, bins)| &bins[label.as_str()]);
            groups.entry(own.collect()).or_default().merge(totals);
        }
        let names = |bins: Vec<&(usize, String)>| bins.iter().map(|bin| bin.1.clone()).collect();
        groups.into_iter().map(|(bins, totals)| (names(bins), totals)).collect()
    }

    /// For each label in a `column`, the place and the name of its bin.
    fn bins_of(&self, column: usize, most: usize) -> HashMap<&str, (usize, String)> {
        let mut counts = HashMap::<&str, u64>::new();
        for (labels, totals) in &self.labelled {
            *counts.entry(&labels[column]).or_default() += totals.puzzles();
        }
        let mut labels = Vec::from_iter(counts);
        // A rating such as `9.3+` is a lower bound.
        let bound = |label: &str| label.trim_end_matches('+').parse().unwrap_or(f64::INFINITY);
        let level = |label: &str| Level::ALL.iter().take_while(|one| one.name() != label).count();
        labels.sort_by(|&(a, _), &(b, _)| {
            bound(a).total_cmp(&bound(b)).then((level(a), a).cmp(&(level(b), b)))
        });
        let mut found = HashMap::new();
        for (place, (name, members)) in bins(&labels, most).into_iter().enumerate() {
            found.extend(members.into_iter().map(|at| (labels[at].0, (place, name.clone()))));
        }
        found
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

//! Who is fastest, comparing only like with like.
//!
//! - Each limit on solutions and each thread count is ranked apart.
//! - A mean holds only datasets on which all its strategies have a place, so there may be several
//!   means. Each dataset weighs the same. The mean with the most strategies decides who won.
//! - One wrong answer anywhere in the run costs a strategy all its places.
//! - With errors or unsupported puzzles, a strategy's time is for other puzzles than the rest's,
//!   so it has no place on that dataset.
//! - A strategy with time-outs is placed by its bound, but never ahead of the fastest with none.

use crate::caveats::{Caveats, is_whole, positive};
use crate::group::{distinct, group_by};
use crate::units::{self, counted};
use nonet_records::SummaryRow;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::fmt;

/// What two rows must share before their times can be compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Conditions {
    pub(crate) limit: u64,
    pub(crate) threads: usize,
}

impl Conditions {
    pub(crate) fn of(row: &SummaryRow) -> Self {
        Self { limit: row.limit, threads: row.threads }
    }
}

impl fmt::Display for Conditions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", question(self.limit), counted(self.threads as u64, "thread"))
    }
}

/// The question that a limit on solutions asks.
pub(crate) fn question(limit: u64) -> String {
    match limit {
        0 => "all solutions".to_owned(),
        1 => "first solution".to_owned(),
        2 => "uniqueness".to_owned(),
        _ => format!("up to {} solutions", units::count(limit)),
    }
}

/// One strategy in a [`Ranking`].
#[derive(Debug, Clone, Default)]
pub(crate) struct Standing<'a> {
    pub(crate) strategy: &'a str,
    /// Its rows on the ranking's datasets. There is at least one.
    pub(crate) rows: Vec<&'a SummaryRow>,
    pub(crate) caveats: Caveats,
    /// The geometric mean of its times for a puzzle, if it has one on every dataset.
    pub(crate) ns: Option<f64>,
    /// From 1. A strategy that cannot fairly be ranked has none.
    pub(crate) place: Option<usize>,
    /// Its time as a multiple of the winner's.
    pub(crate) relative: Option<f64>,
    /// Whether the winner's time comes from a sample.
    pub(crate) is_against_sample: bool,
    is_wrong_in_run: bool,
}

impl Standing<'_> {
    pub(crate) fn notes(&self) -> String {
        let mut notes = self.caveats.in_full();
        if self.is_wrong_in_run && self.rows.iter().all(|row| row.wrong == 0) {
            notes.insert(0, "wrong answers elsewhere".to_owned());
        }
        notes.join(", ")
    }

    /// As much of the notes as a chart has room for.
    pub(crate) fn brief_notes(&self) -> String {
        self.caveats.in_brief(self.is_wrong_in_run)
    }

    /// Its time, if that can fairly be set against the others'.
    pub(crate) fn ranked_ns(&self) -> Option<f64> {
        self.ns.filter(|_| self.place.is_some())
    }
}

/// Strategies in order of speed, on the same datasets under the same conditions.
#[derive(Debug, Clone)]
pub(crate) struct Ranking<'a> {
    pub(crate) conditions: Conditions,
    pub(crate) datasets: Vec<&'a str>,
    /// The ranked strategies, and then the others.
    pub(crate) standings: Vec<Standing<'a>>,
}

impl<'a> Ranking<'a> {
    /// `rows` are not empty, and share their conditions.
    fn new(rows: &[&'a SummaryRow], wrong: &HashSet<&str>) -> Self {
        let datasets = distinct(rows.iter().map(|row| row.dataset.as_str()));
        let stand = |(strategy, rows): (&'a str, Vec<&'a SummaryRow>)| {
            let times: Vec<f64> =
                rows.iter().filter_map(|row| positive(row.ns_per_puzzle)).collect();
            let ns = (times.len() == datasets.len()).then(|| geometric_mean(&times));
            let (caveats, is_wrong_in_run) = (Caveats::of(&rows), wrong.contains(strategy));
            Standing { strategy, rows, caveats, ns, is_wrong_in_run, ..Standing::default() }
        };
        let by_strategy = group_by(rows.iter().copied(), |row| row.strategy.as_str());
        let (mut ranked, unranked): (Vec<_>, Vec<_>) =
            by_strategy.into_iter().map(stand).partition(|standing| {
                let is_sound = standing.rows.iter().all(|row| is_whole(row));
                is_sound && standing.ns.is_some() && !standing.is_wrong_in_run
            });
        award_places(&mut ranked);
        ranked.extend(unranked);
        Self { conditions: Conditions::of(rows[0]), datasets, standings: ranked }
    }

    /// The size of its first dataset.
    pub(crate) fn puzzles(&self) -> u64 {
        self.standings[0].rows[0].puzzles
    }

    pub(crate) fn standing(&self, strategy: &str) -> Option<&Standing<'a>> {
        self.standings.iter().find(|standing| standing.strategy == strategy)
    }

    pub(crate) fn ranked(&self) -> impl Iterator<Item = &Standing<'a>> {
        self.standings.iter().filter(|standing| standing.place.is_some())
    }

    /// The fastest strategy that never timed out.
    pub(crate) fn winner(&self) -> Option<&Standing<'a>> {
        self.ranked().next().filter(|first| !first.caveats.is_bound())
    }
}

fn award_places(standings: &mut [Standing]) {
    standings.sort_by(|a, b| a.ns.unwrap_or_default().total_cmp(&b.ns.unwrap_or_default()));
    // A strategy that timed out may be any amount slower than its bound, so it cannot win.
    let winner = standings.iter().position(|standing| !standing.caveats.is_bound());
    let winning_ns = winner.and_then(|winner| standings[winner].ns);
    let is_against_sample = winner.is_some_and(|winner| standings[winner].caveats.is_sample());
    if let Some(winner) = winner {
        standings[..=winner].rotate_right(1);
    }
    for (standing, place) in standings.iter_mut().zip(1..) {
        standing.place = Some(place);
        standing.is_against_sample = is_against_sample;
        standing.relative = standing.ns.zip(winning_ns).map(|(ns, best)| ns / best);
    }
}

/// All the rankings of a run.
#[derive(Debug, Clone)]
pub(crate) struct Rankings<'a> {
    /// One for each dataset and set of conditions.
    pub(crate) by_dataset: Vec<Ranking<'a>>,
    /// By geometric mean. Those with the most strategies come first.
    pub(crate) overall: Vec<Ranking<'a>>,
}

impl<'a> Rankings<'a> {
    /// The `wrong` strategies get no place.
    pub(crate) fn new(summary: &'a [SummaryRow], wrong: &HashSet<&str>) -> Self {
        let mut by_dataset = Vec::new();
        for (_, rows) in group_by(summary, |row| &row.dataset) {
            let mut groups = group_by(rows, |row| Conditions::of(row));
            groups.sort_by_key(|(conditions, _)| (Reverse(conditions.limit), conditions.threads));
            by_dataset.extend(groups.iter().map(|(_, rows)| Ranking::new(rows, wrong)));
        }
        let alike = group_by(&by_dataset, |ranking| ranking.conditions);
        let mut overall: Vec<Ranking> =
            alike.iter().flat_map(|(_, rankings)| combine(rankings, wrong)).collect();
        overall.sort_by_key(|ranking| {
            (Reverse(ranking.ranked().count()), Reverse(ranking.datasets.len()))
        });
        Self { by_dataset, overall }
    }
}

/// A mean over different datasets for different strategies would mean nothing. So each set of
/// strategies that some dataset ranks gets a ranking of its own, on the datasets that rank them
/// all.
fn combine<'a>(rankings: &[&Ranking<'a>], wrong: &HashSet<&str>) -> Vec<Ranking<'a>> {
    let ranked_in = |ranking: &Ranking<'a>| -> BTreeSet<&'a str> {
        ranking.ranked().map(|standing| standing.strategy).collect()
    };
    let own_sets: Vec<BTreeSet<&str>> = rankings.iter().map(|ranking| ranked_in(ranking)).collect();
    let mut sets = distinct(own_sets.iter().cloned());
    let largest = sets.iter().map(BTreeSet::len).max().unwrap_or(0);
    sets.retain(|set| set.len() >= largest.min(2));
    let rank = |wanted: &BTreeSet<&str>| {
        let shared = rankings.iter().zip(&own_sets).filter(|(_, own)| own.is_superset(wanted));
        let standings = shared.flat_map(|(ranking, _)| &ranking.standings);
        Ranking::new(&standings.map(|standing| standing.rows[0]).collect::<Vec<_>>(), wrong)
    };
    sets.iter().map(rank).collect()
}

fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

//! What differs between two sides, other than the code under test.

use super::matches::{Match, Matches};
use super::side::{Key, Series, copies, have_same_puzzles};
use crate::caveats::present;
use crate::group::distinct;
use crate::units::{self, counted};
use crate::{setup, text, warnings};
use nonet_records::Results;
use std::collections::HashSet;

/// A change in the machine's own speed is worth a warning from this size.
const NOTABLE_CHANGE: f64 = 0.05;

/// The warnings for two solvers of the same runs.
pub(super) fn between_solvers(runs: &[Results], matches: &Matches) -> Vec<String> {
    let series = matches.sides.iter().copied().flatten();
    let wrong = warnings::wrong_strategies(series.flat_map(|series| series.rows.iter().copied()));
    let mut warnings = about_rows(matches);
    warnings.extend(different_work(matches));
    warnings.extend(wrong.map(|names| format!("Wrong answers came from {names}.")));
    warnings.extend(distinct(runs.iter().flat_map(|results| warnings::about_run(&results.run))));
    warnings
}

/// The warnings for the runs of two builds.
pub(super) fn between_runs(old: &[Results], new: &[Results], matches: &Matches) -> Vec<String> {
    let mut warnings = different_facts(old, new);
    warnings.extend(different_commands(old, new));
    warnings.extend(about_rows(matches));
    let (old, new) = (about_side(old), about_side(new));
    warnings.extend(distinct(old.iter().chain(&new)).into_iter().map(|warning| {
        let sides = match (old.contains(warning), new.contains(warning)) {
            (true, true) => "both sides",
            (true, false) => "the old side",
            (false, _) => "the new side",
        };
        format!("On {sides}: {warning}")
    }));
    warnings
}

fn about_rows(matches: &Matches) -> Vec<String> {
    let [old, new] = matches.sides;
    let only = [("old", old, new), ("new", new, old)].map(|(side, own, other)| {
        unmatched(own, other).map(|rows| format!("Only the {side} side has {rows}."))
    });
    let changes = [different_puzzles(matches), different_speed(matches)];
    changes.into_iter().chain(only).flatten().collect()
}

/// Pairs cancel the machine, but not a difference in what each solver was given.
fn different_work(matches: &Matches) -> Vec<String> {
    let datasets = |differs: fn(&Match) -> bool| {
        let matched = matches.matched.iter().filter(|one| one.is_comparable() && differs(one));
        text::list(&distinct(matched.map(|one| one.new.key.dataset)))
    };
    let sampled = datasets(|one| one.old.first().attempted != one.new.first().attempted);
    let copied = datasets(|one| copies(one.old.first()) != copies(one.new.first()));
    let warning = |datasets: &str, what: &str, remedy: &str| {
        let warning = format!(
            "On {datasets} the solvers were timed on {what}. The interval is wider for that, \
             however many passes there are. {remedy}"
        );
        (!datasets.is_empty(), warning)
    };
    present([
        warning(&sampled, "samples of different sizes", "`--max-time 0` times every puzzle."),
        warning(&copied, "different numbers of replicas", "A larger dataset needs none."),
    ])
}

/// What is wrong with a side by itself.
fn about_side(side: &[Results]) -> Vec<String> {
    let wrong = side.iter().filter_map(|results| warnings::wrong_strategies(&results.summary));
    let wrong = wrong.map(|names| format!("Wrong answers came from {names}."));
    wrong.chain(side.iter().flat_map(|results| warnings::about_run(&results.run))).collect()
}

fn different_facts(old: &[Results], new: &[Results]) -> Vec<String> {
    let facts = |side: &[Results]| -> Vec<setup::Fact> {
        distinct(side.iter().flat_map(|results| setup::facts(&results.run)))
    };
    differences(&facts(old), &facts(new))
}

fn different_commands(old: &[Results], new: &[Results]) -> Vec<String> {
    let commands = |side: &[Results]| {
        let strategies = side.iter().flat_map(|results| &results.run.strategies);
        distinct(strategies.filter_map(|strategy| {
            Some((format!("The command for {}", strategy.name), strategy.command.clone()?))
        }))
    };
    differences(&commands(old), &commands(new))
}

/// A sentence for each name that both sides have, unless it has one value throughout.
fn differences<Name: AsRef<str>>(old: &[(Name, String)], new: &[(Name, String)]) -> Vec<String> {
    let sentence = |name: &str| {
        let [old, new] = [old, new].map(|side| {
            let named = side.iter().filter(|(other, _)| other.as_ref() == name);
            named.map(|(_, value)| value).collect::<Vec<_>>()
        });
        (!new.is_empty() && (old != new || old.len() > 1)).then(|| {
            format!("{name} differs. Old: {}. New: {}.", text::list(&old), text::list(&new))
        })
    };
    distinct(old.iter().map(|(name, _)| name.as_ref())).into_iter().filter_map(sentence).collect()
}

fn different_puzzles(matches: &Matches) -> Option<String> {
    let changed = matches.matched.iter().filter(|one| !have_same_puzzles(one.old, one.new));
    let names = text::distinct_list(changed.map(|one| one.new.key.dataset))?;
    Some(format!("Dataset differs. The sides have different puzzles in {names}."))
}

fn different_speed(matches: &Matches) -> Option<String> {
    let change: f64 = matches.typical_machine_changes.iter().sum();
    (change.abs() > NOTABLE_CHANGE).then(|| {
        format!(
            "The machine itself took {} longer on the {} side, so the intervals are wider. \
             Measure again with nothing else running.",
            units::percent(change.abs().exp_m1()),
            if change > 0.0 { "new" } else { "old" },
        )
    })
}

/// Names what `own` has and `other` lacks: a whole dataset, strategy or thread count if it can.
fn unmatched(own: &[Series], other: &[Series]) -> Option<String> {
    let keys: HashSet<Key> = other.iter().map(|series| series.key).collect();
    let describe = |series: &Series| {
        let (key, row) = (series.key, series.first());
        let threads = counted(key.threads as u64, "thread");
        if keys.contains(&key) {
            None
        } else if keys.iter().all(|other| other.dataset != key.dataset) {
            Some(format!("the dataset {}", row.dataset))
        } else if keys.iter().all(|other| other.strategy != key.strategy) {
            Some(row.strategy.to_string())
        } else if keys.iter().all(|other| other.threads != key.threads) {
            Some(threads)
        } else {
            Some(format!("{} on {} with {threads}", row.strategy, row.dataset))
        }
    };
    text::distinct_list(own.iter().filter_map(describe))
}

//! Whether two runs measure the same thing, as the parts of a resumed or merged run must.

use crate::records::{Run, StrategyInfo};
use std::fmt::Debug;
use std::time::Duration;

/// The first way in which the runs differ, in words. Machines, shards and versions of nonet are
/// not compared, so that a run can be finished on another machine or after an upgrade.
pub(super) fn difference(first: &Run, second: &Run) -> Option<String> {
    let (one, two) = (settings(first), settings(second));
    let setting = one.iter().zip(&two).find(|(one, two)| one != two);
    if let Some(((what, one), (_, two))) = setting {
        return Some(format!("{what}: {one} against {two}"));
    }
    let mut strategies = first.strategies.iter().zip(&second.strategies);
    if let Some(habit) = strategies.find_map(|(one, two)| different_habit(one, two)) {
        return Some(habit);
    }
    let mut datasets = first.datasets.iter().zip(&second.datasets);
    let (changed, _) = datasets.find(|(one, two)| one.puzzles_sha256 != two.puzzles_sha256)?;
    Some(format!("the dataset {:?} has other puzzles or rules", changed.name.as_str()))
}

/// A habit that only one of them records is no difference, so older folders resume and merge.
fn different_habit(one: &StrategyInfo, two: &StrategyInfo) -> Option<String> {
    one.habits.iter().find_map(|(habit, first)| {
        let second = two.habits.get(habit).filter(|&second| second != first)?;
        Some(format!(
            "the habit {habit:?} of {:?}: {first:?} against {second:?}",
            one.name.as_str()
        ))
    })
}

fn settings(run: &Run) -> Vec<(&'static str, String)> {
    fn list(items: impl Iterator<Item = impl Debug>) -> String {
        format!("{:?}", items.collect::<Vec<_>>())
    }
    let time = |ns: Option<u64>| format!("{:?}", Duration::from_nanos(ns.unwrap_or(0)));
    let (options, strategies) = (&run.options, || run.strategies.iter());
    vec![
        ("compiler", run.rustc_version.escape_debug().to_string()),
        ("debug build", run.debug_build.to_string()),
        ("datasets", list(run.datasets.iter().map(|dataset| dataset.name.as_str()))),
        ("strategies", list(strategies().map(|strategy| strategy.name.as_str()))),
        ("outside commands", list(strategies().filter_map(|strategy| strategy.command.as_ref()))),
        ("limit", options.limit.to_string()),
        ("each strategy's limit", list(strategies().map(|strategy| strategy.limit))),
        ("threads", list(options.threads.iter())),
        ("repeats", options.repeats.to_string()),
        ("timeout", time(options.timeout_ns)),
        ("max time", time(options.max_time_ns)),
        ("permute", options.permute.to_string()),
        ("seed", options.seed.to_string()),
        ("carried columns", list(run.carried_columns.iter())),
    ]
}

/// Notes in `run` the machines and the versions of nonet that measured its `part`.
pub(super) fn add_part(run: &mut Run, part: &Run) {
    fn add<T: Clone + PartialEq>(first: &T, others: &mut Vec<T>, new: &T) {
        if first != new && !others.contains(new) {
            others.push(new.clone());
        }
    }
    for machine in part.other_machines.iter().chain([&part.machine]) {
        add(&run.machine, &mut run.other_machines, machine);
    }
    for version in part.other_versions.iter().chain([&part.nonet_version]) {
        add(&run.nonet_version, &mut run.other_versions, version);
    }
}

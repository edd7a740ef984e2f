//! What is wrong with a run as a whole, and what to do about it.

use crate::caveats::{is_whole, present};
use crate::group::{distinct, group_by};
use crate::ranking::question;
use crate::units::{self, counted};
use crate::{setup, text};
use nonet_records::{DatasetInfo, Results, Run, SummaryRow};

/// The machine is called busy if a third of the rows have a `cpu_share` below this.
const BUSY_BELOW: f64 = 0.9;

/// Otherwise the rows below this are named. It is lower, since even on an idle machine one row
/// among many loses a little.
const HELD_UP_BELOW: f64 = 0.8;

pub(crate) fn of(results: &Results) -> Vec<String> {
    let about_rows = [wrong_answers(&results.summary), mixed_questions(&results.summary)];
    about_rows.into_iter().flatten().chain(about_measuring(results)).collect()
}

/// What is wrong with how, where and on what a run measured.
pub(crate) fn about_measuring(results: &Results) -> Vec<String> {
    let machine = [too_many_threads(results), busy_machine(results)].into_iter().flatten();
    machine
        .chain(small_samples(&results.summary))
        .chain(about_run(&results.run))
        .chain(about_datasets(&results.run))
        .collect()
}

pub(crate) fn wrong_answers(summary: &[SummaryRow]) -> Option<String> {
    let names = wrong_strategies(summary)?;
    Some(format!("{names} gave wrong answers and cannot be ranked. puzzles.csv has each one."))
}

pub(crate) fn wrong_strategies<'a>(
    rows: impl IntoIterator<Item = &'a SummaryRow>,
) -> Option<String> {
    text::distinct_list(rows.into_iter().filter(|row| row.wrong > 0).map(|row| &row.strategy))
}

pub(crate) fn mixed_questions(summary: &[SummaryRow]) -> Option<String> {
    let describe = |(limit, rows): &(u64, Vec<&SummaryRow>)| {
        let names = distinct(rows.iter().map(|row| row.strategy.as_str()));
        format!("{} for {}", question(*limit), text::list(&names))
    };
    let questions: Vec<String> = group_by(summary, |row| row.limit).iter().map(describe).collect();
    (questions.len() > 1).then(|| {
        format!(
            "The strategies answered different questions, so they are ranked apart: {}. \
             To rank them together, give them the same --limit.",
            questions.join("; ")
        )
    })
}

/// A time with time-outs is left out, since it is marked as only a bound.
fn small_samples(summary: &[SummaryRow]) -> Option<String> {
    let is_small = |row: &&SummaryRow| row.is_sample() && row.timed() < SummaryRow::SMALL_SAMPLE;
    let rows = summary.iter().filter(is_small).filter(|row| is_whole(row) && row.timeouts == 0);
    let describe = |(strategy, rows): (_, Vec<&SummaryRow>)| {
        let datasets = distinct(rows.iter().map(|row| row.dataset.as_str()));
        format!("{strategy} on {}", text::long_list(&datasets))
    };
    let names =
        Vec::from_iter(group_by(rows, |row| row.strategy.as_str()).into_iter().map(describe));
    (!names.is_empty()).then(|| {
        format!(
            "These times come from fewer than {} puzzles, and may be far off: {}. Raise --max-time.",
            SummaryRow::SMALL_SAMPLE,
            names.join("; ")
        )
    })
}

fn has_too_many_threads(row: &SummaryRow, run: &Run) -> bool {
    (1..row.threads).contains(&run.machine.cores)
}

fn too_many_threads(Results { run, summary, .. }: &Results) -> Option<String> {
    summary.iter().any(|row| has_too_many_threads(row, run)).then(|| {
        format!(
            "The machine has {}, so in rows with more threads they waited for each other.",
            counted(run.machine.cores as u64, "core")
        )
    })
}

fn busy_machine(Results { run, summary, .. }: &Results) -> Option<String> {
    let is_telling = |row: &&SummaryRow| row.cpu_share.is_some() && !has_too_many_threads(row, run);
    let rows: Vec<&SummaryRow> = summary.iter().filter(is_telling).collect();
    let below = |bound| rows.iter().filter(move |row| row.cpu_share < Some(bound));
    let least = units::percent(rows.iter().filter_map(|row| row.cpu_share).min_by(f64::total_cmp)?);
    if 3 * below(BUSY_BELOW).count() >= rows.len() {
        return Some(format!(
            "The machine was busy: a strategy had a processor for only {least} of its time, so the \
             times are too long. Measure again with nothing else running."
        ));
    }
    // A time that is only a bound is mostly made of time-outs, which the passes do not run.
    let held_up = below(HELD_UP_BELOW).filter(|row| row.timeouts == 0);
    let names =
        text::distinct_list(held_up.map(|row| format!("{} on {}", row.strategy, row.dataset)))?;
    Some(format!(
        "Other programs held up {names}, so those times are too long. summary.csv has the share of \
         a processor that each had."
    ))
}

pub(crate) fn about_run(run: &Run) -> Vec<String> {
    let mut warnings = present([
        (run.debug_build, "This was a debug build, whose times mislead. Build with --release."),
        (!run.complete, "The run did not finish. `nonet bench --resume --out DIR` finishes it."),
        (
            !run.other_machines.is_empty(),
            "The shards ran on unlike machines, whose times are mixed.",
        ),
        (
            !run.other_versions.is_empty(),
            "Parts of the run were timed by different versions of nonet, whose times are mixed.",
        ),
    ])
    .into_iter()
    .map(str::to_owned)
    .collect::<Vec<_>>();
    warnings.extend(setup::partial_shard(run).map(|shard| {
        format!("This is only shard {shard} of the puzzles. `nonet merge` joins the shards.")
    }));
    warnings
}

fn about_datasets(run: &Run) -> impl Iterator<Item = String> {
    let warning = |count: fn(&DatasetInfo) -> u64, noun: &str| {
        let flawed = run.datasets.iter().filter(|dataset| count(dataset) > 0);
        let flaws = flawed.map(|info| format!("{} has {}", info.name, counted(count(info), noun)));
        Some(text::distinct_list(flaws)? + ".")
    };
    let unreadable = warning(|info| info.unreadable, "unreadable puzzle");
    let wrong = warning(|info| info.wrong_stored_solutions.len() as u64, "wrong stored solution");
    unreadable.into_iter().chain(wrong)
}

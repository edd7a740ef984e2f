//! A table for each ranking, with a row for each strategy.

use crate::caveats::{
    Caveats, REPLICAS_KEY, UNSETTLED_KEY, has_unlike_replicas, is_unsettled, positive, present,
};
use crate::document::Column::{Figures, Notes, Strategy};
use crate::document::{Block, Column, Role, Table};
use crate::ranking::{Ranking, Standing};
use crate::units::{self, UNKNOWN, counted};
use crate::{Report, TableStyle};
use nonet_records::SummaryRow;

/// In a smaller sample, the 99th percentile is only the slowest puzzle that happened to be drawn.
const SAMPLE_FOR_P99: u64 = 100;

/// The table of each dataset, and their key. The memory makes it wider than a terminal.
pub(crate) fn blocks(report: &Report, has_memory: bool) -> Vec<Block> {
    let Report { rankings, summary, style, .. } = report;
    let section = |ranking: &Ranking| {
        let heading = format!("{}: {}", ranking.datasets[0], dataset_detail(ranking));
        let table = dataset_table(ranking, *style, has_latency(summary), has_memory);
        [Block::Heading(heading), Block::Table(table)]
    };
    let key = Block::Key(Vec::from_iter(key(summary).into_iter().chain(style.key())).join(" "));
    rankings.by_dataset.iter().flat_map(section).chain([key]).collect()
}

/// `1,000 puzzles, uniqueness, 1 thread`.
pub(crate) fn dataset_detail(ranking: &Ranking) -> String {
    let mut timed = ranking.standings.iter().filter(|standing| standing.ns.is_some()).peekable();
    let all_sampled = timed.peek().is_some() && timed.all(|standing| standing.caveats.is_sample());
    let samples = if all_sampled { "samples from " } else { "" };
    format!("{samples}{}, {}", counted(ranking.puzzles(), "puzzle"), ranking.conditions)
}

/// A browser's clock is too coarse to give any.
fn has_latency(summary: &[SummaryRow]) -> bool {
    summary.iter().any(|row| row.p50_ns.is_some())
}

fn dataset_table(
    ranking: &Ranking,
    style: TableStyle,
    has_latency: bool,
    has_memory: bool,
) -> Table {
    table(ranking, |standing| {
        let (row, as_given) = (standing.rows[0], standing.caveats.of_puzzles_as_given());
        let latency = |ns: Option<u64>| match has_latency {
            true => as_given.cost(ns.map(|ns| ns as f64), |ns| style.time(ns)),
            false => String::new(),
        };
        let spread = row.ns_per_puzzle_mad.zip(standing.ns).map(|(mad, ns)| mad / ns);
        let spread = spread.map(|spread| format!("±{}", units::percent(spread)));
        let p99 = row.p99_ns.filter(|_| !row.is_sample() || row.timed() >= SAMPLE_FOR_P99);
        let memory = row.peak_bytes.filter(|_| has_memory);
        let max = match row.max_ns {
            // The slowest puzzle of a sample is no estimate of the slowest of all.
            Some(ns) if row.is_sample() => format!("≥{}", style.time(ns as f64)),
            ns => latency(ns),
        };
        [
            (Figures("#"), place(standing)),
            (Strategy, standing.strategy.to_owned()),
            (Figures("puzzles/s"), rate(standing)),
            (Figures("per puzzle"), style.time_per_puzzle(standing, standing.ns)),
            (Figures("spread"), spread.unwrap_or(UNKNOWN.to_owned())),
            (Figures("vs best"), relative(standing)),
            (Figures("p50"), latency(row.p50_ns)),
            (Figures("p99"), latency(p99)),
            (Figures("max"), max),
            (Figures("guesses"), as_given.cost(row.guesses_per_puzzle, guesses)),
            (Figures("memory"), memory.map(|bytes| units::bytes(bytes as f64)).unwrap_or_default()),
            (Notes, notes(standing, ranking)),
        ]
    })
}

fn guesses(mean: f64) -> String {
    if mean < 1.0 { format!("{mean:.3}") } else { units::rate(mean) }
}

/// All that there is to say of a standing in its ranking.
pub(crate) fn notes(standing: &Standing, ranking: &Ranking) -> String {
    if standing.rows.len() < ranking.datasets.len() {
        return "not run on every dataset".to_owned();
    }
    let startup = match standing.rows[..] {
        [row] => positive(row.startup_ns.map(|ns| ns as f64)),
        _ => None,
    };
    let startup = startup.map(|ns| format!("{} start-up left out", units::time(ns)));
    let notes = [standing.notes()].into_iter().filter(|notes| !notes.is_empty());
    notes.chain(startup).collect::<Vec<_>>().join(", ")
}

fn table<const N: usize>(
    ranking: &Ranking,
    row: impl Fn(&Standing) -> [(Column, String); N],
) -> Table {
    let mut table = Table::new(ranking.standings.iter().map(row));
    table.rows[ranking.ranked().count()..].iter_mut().for_each(|row| row.role = Role::Unranked);
    table
}

pub(crate) fn overall_table(ranking: &Ranking, style: TableStyle) -> Table {
    table(ranking, |standing| {
        [
            (Figures("#"), place(standing)),
            (Strategy, standing.strategy.to_owned()),
            (Figures("vs best"), relative(standing)),
            (Figures("puzzles/s"), rate(standing)),
            (Figures("per puzzle"), style.time_per_puzzle(standing, standing.ns)),
            (Notes, notes(standing, ranking)),
        ]
    })
}

/// What the marks mean, for those that the rows need.
fn key(summary: &[SummaryRow]) -> Vec<&'static str> {
    let any = |holds: fn(&SummaryRow) -> bool| summary.iter().any(holds);
    present([
        (
            true,
            "Per puzzle is throughput in the median pass, and spread is the passes' median \
             deviation.",
        ),
        (has_latency(summary), "p50, p99 and max are latency, one puzzle at a time."),
        (
            any(|row| row.startup_ns.is_some() && row.p50_ns.is_some()),
            "An outside solver's latency includes the trip to it and back.",
        ),
        (any(|row| row.timeouts > 0), "≥ and ≤ mark bounds: some puzzles timed out."),
        (
            any(SummaryRow::is_sample),
            "~ marks an estimate from a random sample of the puzzles, whose max is only a bound.",
        ),
        (any(has_unlike_replicas), REPLICAS_KEY),
        (any(is_unsettled), UNSETTLED_KEY),
        (
            any(|row| row.errors > 0 || row.unsupported > 0),
            "A strategy with errors or unsupported puzzles has no place on that dataset.",
        ),
    ])
}

fn place(standing: &Standing) -> String {
    standing.place.map_or(UNKNOWN.to_owned(), |place| place.to_string())
}

pub(crate) fn rate(standing: &Standing) -> String {
    standing.caveats.speed(standing.ns.map(|ns| 1e9 / ns), units::rate)
}

pub(crate) fn relative(standing: &Standing) -> String {
    let caveats = match standing.place {
        // The winner against itself is no estimate.
        Some(1) => Caveats::default(),
        _ => standing.caveats.against_sample(standing.is_against_sample),
    };
    caveats.cost(standing.relative, units::factor)
}

//! The table of strategies by datasets, with the geometric means.
//!
//! Datasets go down the page, since there may be many, and strategies across, the fastest first.
//! With many strategies, as in an ablation, or on request, it is the other way round.

use crate::caveats::{self, present};
use crate::document::{Block, Column, Role, Row, Table};
use crate::group::{distinct, group_by};
use crate::ranking::{Conditions, Ranking, Rankings, Standing};
use crate::units::{self, UNKNOWN};
use crate::{Report, TableStyle, compare, tables, text};
use nonet_escape::csv;
use nonet_records::SummaryRow;
use std::cmp::Reverse;
use std::collections::HashSet;

const MEAN: &str = "geometric mean";
const UNSUPPORTED: &str = "n/a";

/// The columns before the strategies': the dataset and its size.
const LEADING_COLUMNS: usize = 2;

/// More strategies than this go down the page, unless the datasets are more still.
const MOST_STRATEGIES_ACROSS: usize = 7;

/// A longer name for a dataset loses its middle, unless it would then be the same as another.
const LONGEST_NAME: usize = 40;

/// The rankings of one question and thread count.
struct Overview<'r, 'a> {
    conditions: Conditions,
    strategies: Vec<&'a str>,
    datasets: Vec<&'r Ranking<'a>>,
    means: Vec<&'r Ranking<'a>>,
}

/// A table for each question and thread count, and their key.
pub(crate) fn blocks(report: &Report) -> Vec<Block> {
    let Report { rankings, summary, style, .. } = report;
    let mut blocks = Vec::new();
    for overview in Overview::all_of(rankings) {
        blocks.push(Block::Heading(format!("Wall-clock time per puzzle: {}", overview.conditions)));
        let are_many =
            overview.strategies.len() > MOST_STRATEGIES_ACROSS.max(overview.datasets.len());
        let (table, is_turned) = (overview.table(*style), are_many || style.has_strategies_in_rows);
        blocks.push(Block::Table(if is_turned { turned(table) } else { table }));
    }
    let mut key = key(summary);
    key.extend(style.key().map(str::to_owned));
    blocks.extend((!key.is_empty()).then(|| Block::Key(key.join(" "))));
    blocks
}

/// The same figures for a program to read: plain nanoseconds, with the caveats in columns of their
/// own.
pub(crate) fn csv(rankings: &Rankings, style: TableStyle) -> String {
    let overviews = Overview::all_of(rankings);
    let strategies = distinct(overviews.iter().flat_map(|one| one.strategies.iter().copied()));
    let mut header = ["dataset", "limit", "threads", "puzzles"].map(str::to_owned).to_vec();
    let ends = &[("low_ns", -1), ("high_ns", 1)][..if style.has_intervals { 2 } else { 0 }];
    for suffix in ["ns", "note"].into_iter().chain(ends.iter().map(|end| end.0)) {
        header.extend(strategies.iter().map(|strategy| format!("{strategy}_{suffix}")));
    }
    header.push("mean_of".to_owned());

    let record = |ranking: &Ranking| {
        let (name, puzzles, mean_of) = match ranking.datasets[..] {
            [dataset] => (dataset, ranking.puzzles().to_string(), String::new()),
            _ => (MEAN, String::new(), ranking.datasets.join("; ")),
        };
        let Conditions { limit, threads } = ranking.conditions;
        let mut fields = vec![name.to_owned(), limit.to_string(), threads.to_string(), puzzles];
        let standings = || strategies.iter().map(|strategy| ranking.standing(strategy));
        let figure =
            |ns: Option<f64>| ns.map_or(String::new(), |ns| ((ns * 1e3).round() / 1e3).to_string());
        fields.extend(standings().map(|standing| figure(standing.and_then(Standing::ranked_ns))));
        let note = |standing| tables::notes(standing, ranking);
        fields.extend(standings().map(|standing| standing.map_or("not run".to_owned(), note)));
        for &(_, power) in ends {
            let end =
                |one: &Standing| Some(one.ranked_ns()? * compare::margin(&one.rows)?.powi(power));
            fields.extend(standings().map(|standing| figure(standing.and_then(end))));
        }
        fields.push(mean_of);
        fields
    };
    let rankings = overviews.iter().flat_map(|one| one.datasets.iter().chain(&one.means));
    let mut text = Vec::new();
    for fields in [header].into_iter().chain(rankings.map(|ranking| record(ranking))) {
        for (number, field) in fields.iter().enumerate() {
            csv::write_field(&mut text, &csv::guarded(field));
            text.push(if number + 1 < fields.len() { b',' } else { b'\n' });
        }
    }
    String::from_utf8_lossy(&text).into_owned()
}

impl<'r, 'a> Overview<'r, 'a> {
    fn all_of(rankings: &'r Rankings<'a>) -> Vec<Self> {
        let mut groups = group_by(&rankings.by_dataset, |ranking| ranking.conditions);
        groups.sort_by_key(|(conditions, _)| (Reverse(conditions.limit), conditions.threads));
        let overview = |(conditions, datasets): (Conditions, Vec<&'r Ranking<'a>>)| {
            let overall = || rankings.overall.iter().filter(|one| one.conditions == conditions);
            let ranked = overall().flat_map(Ranking::ranked);
            let standings = ranked.chain(datasets.iter().flat_map(|ranking| &ranking.standings));
            let is_mean = |one: &&Ranking| one.datasets.len() > 1 && one.ranked().count() > 0;
            Self {
                conditions,
                strategies: distinct(standings.map(|standing| standing.strategy)),
                means: overall().filter(is_mean).collect(),
                datasets,
            }
        };
        groups.into_iter().map(overview).collect()
    }

    fn table(&self, style: TableStyle) -> Table {
        let mut columns = vec![Column::Words("dataset"), Column::Figures("puzzles")];
        columns.extend(self.strategies.iter().map(|&strategy| Column::Of(strategy.to_owned())));

        let mut rows = Vec::new();
        for (ranking, name) in self.datasets.iter().zip(self.dataset_names()) {
            let leading = [name, units::count(ranking.puzzles())];
            rows.push(self.row(leading, ranking, Role::Plain, &|one| dataset_cell(one, style)));
        }
        let mut footnotes = Vec::new();
        for ranking in &self.means {
            let mut name = MEAN.to_owned();
            if ranking.datasets.len() < self.datasets.len() {
                let mark = format!("[{}]", footnotes.len() + 1);
                footnotes.push(format!("{mark} {}", self.scope(ranking)));
                name = format!("{name} {mark}");
            }
            rows.push(
                self.row([name, String::new()], ranking, Role::Summary, &|one| {
                    mean_cell(one, style)
                }),
            );
            if ranking.ranked().count() > 1 && ranking.winner().is_some() {
                let leading = ["  vs best".to_owned(), String::new()];
                rows.push(self.row(leading, ranking, Role::Summary, &ratio_cell));
            }
        }
        Table { columns, rows, footnotes }
    }

    fn row(
        &self,
        leading: [String; LEADING_COLUMNS],
        ranking: &Ranking,
        role: Role,
        cell: &dyn Fn(Option<&Standing>) -> String,
    ) -> Row {
        let cells = self.strategies.iter().map(|strategy| cell(ranking.standing(strategy)));
        let winner = ranking.winner().filter(|_| ranking.ranked().count() > 1);
        let is_winner = |&name: &&str| winner.is_some_and(|winner| winner.strategy == name);
        Row {
            cells: leading.into_iter().chain(cells).collect(),
            best: Vec::from_iter(
                self.strategies.iter().position(is_winner).map(|at| LEADING_COLUMNS + at),
            ),
            role,
        }
    }

    fn dataset_names(&self) -> Vec<String> {
        let names = || self.datasets.iter().map(|ranking| ranking.datasets[0]);
        let short = distinct(names().map(|name| text::shorten(name, LONGEST_NAME)));
        if short.len() == self.datasets.len() { short } else { names().map(String::from).collect() }
    }

    /// Which datasets a mean covers, by the shorter list.
    fn scope(&self, mean: &Ranking) -> String {
        let covered: HashSet<&str> = mean.datasets.iter().copied().collect();
        let all = self.datasets.iter().map(|ranking| ranking.datasets[0]);
        let left_out: Vec<&str> = all.filter(|dataset| !covered.contains(dataset)).collect();
        if left_out.len() < covered.len() {
            format!("Without {}.", text::long_list(&left_out))
        } else {
            format!("Only on {}.", text::long_list(&mean.datasets))
        }
    }
}

/// The same table with a row for each strategy, and a last one for the datasets' sizes.
fn turned(table: Table) -> Table {
    let names = table.rows.iter().map(|row| Column::Dataset(row.cells[0].trim().to_owned()));
    let row = |(column, heading): (usize, &Column)| {
        let cells = table.rows.iter().map(|row| row.cells[column].clone());
        let wins = table.rows.iter().zip(1..).filter(|(row, _)| row.best.contains(&column));
        Row {
            cells: [heading.heading().to_owned()].into_iter().chain(cells).collect(),
            best: wins.map(|(_, place)| place).collect(),
            role: if column < LEADING_COLUMNS { Role::Summary } else { Role::Plain },
        }
    };
    let mut rows: Vec<Row> = table.columns.iter().enumerate().skip(1).map(row).collect();
    rows.rotate_left(1);
    Table {
        columns: [Column::Strategy].into_iter().chain(names).collect(),
        rows,
        footnotes: table.footnotes,
    }
}

/// A time that has no place gives way to the reason, or it might pass for the fastest.
fn dataset_cell(standing: Option<&Standing>, style: TableStyle) -> String {
    let Some(standing) = standing else { return "not run".to_owned() };
    let row = standing.rows[0];
    match standing.ranked_ns() {
        Some(_) => return mean_cell(Some(standing), style),
        None if row.wrong > 0 => "wrong",
        None if row.errors > 0 => "errors",
        None if row.unsupported > 0 => UNSUPPORTED,
        None if standing.ns.is_some() => "unranked",
        None => UNKNOWN,
    }
    .to_owned()
}

fn mean_cell(standing: Option<&Standing>, style: TableStyle) -> String {
    let time = |standing: &Standing| style.time_per_puzzle(standing, standing.ranked_ns());
    standing.map_or(UNKNOWN.to_owned(), time)
}

fn ratio_cell(standing: Option<&Standing>) -> String {
    standing.map_or(UNKNOWN.to_owned(), tables::relative)
}

/// What the marks mean, for those that the rows need.
fn key(summary: &[SummaryRow]) -> Vec<String> {
    let any = |holds: fn(&SummaryRow) -> bool| summary.iter().any(holds);
    let samples = || summary.iter().filter(|row| row.is_sample() && caveats::is_whole(row));
    let sizes = || samples().map(|row| row.attempted);
    let sizes = match (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0)) {
        (least, most) if least == most => units::counted(most, "puzzle"),
        (least, most) => format!("{} to {} puzzles", units::count(least), units::count(most)),
    };
    let started = summary.iter().filter(|row| row.startup_ns.is_some_and(|ns| ns > 0));
    let started = distinct(started.map(|row| row.strategy.as_str()));
    present([
        (any(|row| row.timeouts > 0), "≥ marks a bound: some puzzles timed out.".to_owned()),
        (samples().count() > 0, format!("~ marks an estimate from a random sample, of {sizes}.")),
        (any(caveats::has_unlike_replicas), caveats::REPLICAS_KEY.to_owned()),
        (any(caveats::is_unsettled), caveats::UNSETTLED_KEY.to_owned()),
        (
            any(|row| row.unsupported > 0),
            format!("{UNSUPPORTED}: the strategy does not take all of these puzzles."),
        ),
        (!started.is_empty(), format!("Start-up is left out for {}.", text::list(&started))),
    ])
}

//! One side of a comparison: the runs of one build.

use super::interval::{Scatter, mean};
use crate::caveats::{Caveats, is_sound, is_unsettled, positive};
use crate::group::group_by;
use crate::ranking::question;
use crate::setup;
use nonet_records::{DatasetInfo, Results, Run, SummaryRow};

/// With fewer runs of a build, their scatter says too little, and has to be assumed.
const RUNS_TO_MEASURE_DRIFT: usize = 3;

/// The drift between runs that their passes do not show.
const HIDDEN_DRIFT: f64 = 0.03;

/// The scatter of the passes, for a row that has only one.
const UNMEASURED_SCATTER: f64 = 0.07;

/// The most of a pass that an outside solver's warm-up takes, if the runner calls it settled.
const SETTLED_WARM_UP: f64 = 0.12;

/// What a row must share with another to be set against it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key<'a> {
    pub(super) dataset: &'a str,
    /// None where each side is one solver, whatever its name.
    pub(super) strategy: Option<&'a str>,
    pub(super) threads: usize,
}

/// The rows of one strategy, dataset and thread count, one from each run that has it.
#[derive(Debug)]
pub(super) struct Series<'a> {
    pub(super) key: Key<'a>,
    pub(super) rows: Vec<&'a SummaryRow>,
    pub(super) runs: Vec<&'a Run>,
}

impl<'a> Series<'a> {
    /// The series of every strategy, or only those of `solver`.
    pub(super) fn all_of(side: &'a [Results], solver: Option<&str>) -> Vec<Self> {
        let rows = side
            .iter()
            .flat_map(|results| results.summary.iter().map(|row| (row, &results.run)))
            .filter(|(row, _)| solver.is_none_or(|solver| row.strategy == solver));
        let groups = group_by(rows, |&(row, _)| Key {
            dataset: &row.dataset,
            strategy: solver.is_none().then_some(&row.strategy),
            threads: row.threads,
        });
        let series = |(key, group): (_, Vec<_>)| {
            let (rows, runs) = group.into_iter().unzip();
            Self { key, rows, runs }
        };
        groups.into_iter().map(series).collect()
    }

    pub(super) fn first(&self) -> &'a SummaryRow {
        self.rows[0]
    }

    pub(super) fn caveats(&self) -> Caveats {
        Caveats::of(&self.rows)
    }

    /// For each run, something that is equal only for the same puzzles.
    pub(super) fn puzzles(&self) -> impl Iterator<Item = impl Eq + 'a> {
        self.rows.iter().zip(&self.runs).map(|(row, run)| {
            let dataset: Option<&DatasetInfo> =
                run.datasets.iter().find(|info| info.name == row.dataset);
            (dataset.map(|info| &info.puzzles_sha256), setup::partial_shard(run), row.puzzles)
        })
    }

    /// The mean logarithm of a figure, if every run has it.
    pub(super) fn log_mean(&self, figure: Reading) -> Option<f64> {
        self.logs(figure).map(|logs| mean(&logs))
    }

    fn logs(&self, figure: Reading) -> Option<Vec<f64>> {
        self.rows.iter().map(|row| log(figure(row))).collect()
    }

    /// The variance of the mean log time, with each run as one value.
    ///
    /// Passes cannot stand in for runs. They share a memory layout, a clock speed and neighbours,
    /// so a t-test on them would often find a build slower than itself. Too few runs to measure are
    /// therefore taken to vary as much as single passes do, and by [`HIDDEN_DRIFT`] more.
    pub(super) fn uncertainty(&self) -> Scatter {
        let passes = self.rows.iter().flat_map(|row| &row.passes);
        let passes: Vec<f64> = passes.filter_map(|&ns| log(Some(ns))).collect();
        let assumed = |of_passes: f64| Scatter::known(of_passes + HIDDEN_DRIFT.powi(2));
        let of_one_run = match self.logs(|row| row.ns_per_puzzle) {
            Some(runs) if runs.len() >= RUNS_TO_MEASURE_DRIFT => Scatter::of_runs(&runs),
            _ if passes.len() > 1 => assumed(Scatter::of_passes(&passes).variance),
            _ => assumed(UNMEASURED_SCATTER.powi(2)),
        };
        of_one_run.divided_by(self.rows.len() as f64)
    }
}

/// A strategy that skips the same number of puzzles each time can still be set against itself.
pub(super) fn are_comparable(old: &Series, new: &Series) -> bool {
    let is_sound = |row: &&SummaryRow| is_sound(row) && row.unsupported == old.first().unsupported;
    old.rows.iter().chain(&new.rows).all(is_sound) && mismatches(old, new).is_empty()
}

/// The ways in which the two sides were set different work.
pub(super) fn mismatches(old: &Series, new: &Series) -> Vec<String> {
    let limits = || old.rows.iter().chain(&new.rows).map(|row| row.limit);
    let other_limit = limits().find(|&limit| limit != old.first().limit);
    let questions = other_limit
        .map(|limit| format!("{} against {}", question(old.first().limit), question(limit)));
    let puzzles = (!have_same_puzzles(old, new)).then(|| "different puzzles".to_owned());
    puzzles.into_iter().chain(questions).collect()
}

pub(super) fn have_same_puzzles<'a>(old: &Series<'a>, new: &Series<'a>) -> bool {
    let all: Vec<_> = old.puzzles().chain(new.puzzles()).collect();
    all.windows(2).all(|pair| pair[0] == pair[1])
}

/// A figure of a row, if it has it.
pub(super) type Reading = fn(&SummaryRow) -> Option<f64>;

pub(super) fn log(figure: Option<f64>) -> Option<f64> {
    positive(figure).map(f64::ln)
}

/// The uncertainty that comes of not timing the very same puzzles on both sides: a random sample
/// of another size or seed, or other scrambles.
///
/// Relative to its square, the mean time of `n` random puzzles has a variance of [`unevenness`]
/// over `n`. For independent samples the two variances add up. If one sample is part of the other,
/// only their difference counts.
pub(super) fn sampling_error(old: &Series, new: &Series) -> Scatter {
    let inverse = |series: &Series, count: fn(&SummaryRow) -> f64| {
        mean(&series.rows.iter().map(|row| count(row).max(1.0).recip()).collect::<Vec<_>>())
    };
    let [old_sample, new_sample] = [old, new].map(|side| inverse(side, |row| row.timed() as f64));
    let [old_scrambles, new_scrambles] =
        [old, new].map(|side| inverse(side, |row| row.timed() as f64 * copies(row) as f64));
    let [old_options, new_options] = [old, new].map(|side| &side.runs[0].options);
    let same_seed = old_options.seed == new_options.seed;

    // With one seed, the smaller sample is the start of the larger.
    let samples = match (old.caveats().is_sample() || new.caveats().is_sample(), same_seed) {
        (false, _) => 0.0,
        (true, true) => (old_sample - new_sample).abs(),
        (true, false) => old_sample + new_sample,
    };
    let is_scrambled = old_options.permute || new_options.permute;
    let has_replicas = copies(old.first()).max(copies(new.first())) > 1;
    let scrambles = if old_options.permute != new_options.permute
        || !same_seed && (is_scrambled || has_replicas)
    {
        old_scrambles + new_scrambles
    } else if copies(old.first()) != copies(new.first()) {
        (old_scrambles - new_scrambles).abs()
    } else {
        0.0
    };
    let unevenness = unevenness(old.first()).max(unevenness(new.first()));
    Scatter::known((unevenness * (samples + scrambles)).ln_1p())
}

/// The most that passes of different lengths can add to the log ratio. An outside solver warms up
/// in every pass, which weighs more in a shorter one, and no number of passes averages that out.
pub(super) fn warm_up_bias(old: &Series, new: &Series) -> f64 {
    let rows = || old.rows.iter().chain(&new.rows);
    let share = match rows().any(|row| row.startup_ns.is_some() || row.settled.is_some()) {
        true if rows().any(|row| is_unsettled(row)) => 1.0,
        true => SETTLED_WARM_UP,
        false => 0.0,
    };
    let length: Reading = |row| Some(row.answered() as f64 * copies(row) as f64);
    let lengths = old.log_mean(length).zip(new.log_mean(length));
    let shorter_over_longer = lengths.map_or(1.0, |(old, new)| (-(old - new).abs()).exp());
    -(1.0 - share * (1.0 - shorter_over_longer)).ln()
}

/// The factor within which the geometric mean time of `rows` is known, with 95% confidence, as far
/// as their passes and the sizes of their samples show. `None` if one is a bound or has a single
/// pass.
pub(crate) fn margin(rows: &[&SummaryRow]) -> Option<f64> {
    let of_row = |row: &&SummaryRow| {
        let passes: Vec<f64> = row.passes.iter().map(|&ns| log(Some(ns))).collect::<Option<_>>()?;
        (passes.len() > 1 && row.timeouts == 0).then(|| {
            let untried = 1.0 - row.attempted as f64 / row.puzzles.max(1) as f64;
            let sampling = unevenness(row) * untried.max(0.0) / row.timed().max(1) as f64;
            Scatter::of_passes(&passes).divided_by(passes.len() as f64)
                + Scatter::known(sampling.ln_1p())
        })
    };
    let sum = rows.iter().map(of_row).reduce(|a, b| Some(a? + b?))??;
    Some(sum.divided_by(rows.len().pow(2) as f64).half_width(1).exp())
}

pub(super) fn copies(row: &SummaryRow) -> usize {
    row.copies.unwrap_or(1)
}

/// The variance of a puzzle's time over its squared mean. Solving times are roughly log-normal, for
/// which that follows from the mean and the median.
fn unevenness(row: &SummaryRow) -> f64 {
    let median = positive(row.p50_ns.map(|ns| ns as f64));
    let known = positive(row.mean_ns).zip(median);
    known.map_or(1.0, |(mean, median)| ((mean / median).powi(2) - 1.0).max(0.0))
}

/// What shows the machine's part in a time: the wait for a processor, and the speed of the runner's
/// fixed loop once it had one.
pub(super) const MACHINE_FIGURES: [Reading; 2] =
    [|row| row.cpu_share.map(f64::recip), |row| row.gauge_ns.map(|ns| ns as f64)];

/// The logarithms of the ratios that the machine may account for.
pub(super) fn machine_changes(old: &Series, new: &Series) -> [Option<f64>; 2] {
    MACHINE_FIGURES.map(|figure| Some(new.log_mean(figure)? - old.log_mean(figure)?))
}

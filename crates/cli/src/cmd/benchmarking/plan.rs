//! The flags that say what to measure, and how.

use super::outside::OutsideArgs;
use crate::args::{parse_duration, parse_threads};
use crate::input::InputArgs;
use anyhow::{Result, ensure};
use nonet::frontend::{self, all_cores};
use nonet::grid::Layout;
use nonet::runner::bench::Benchmark;
use nonet::runner::records::{Options, Shard};
use std::num::NonZeroUsize;
use std::time::Duration;

/// The time for a puzzle and for a strategy on a dataset when all the embedded datasets are run,
/// so that a first look takes under half a minute.
const TOUR_TIMES: (Duration, Duration) = (Duration::from_millis(100), Duration::from_millis(400));

/// In `-s`, for timing outside solvers alone.
const NO_STRATEGY: &str = "none";

#[derive(Debug, clap::Args)]
pub(super) struct Plan {
    /// Strategies, as in simd,dlx,propagate:rules=naked, or none [default: all but auto]
    #[arg(short, long = "strategy", value_name = "NAMES", value_delimiter = ',')]
    strategies: Vec<String>,

    #[command(flatten)]
    outside: OutsideArgs,

    /// Stop at N solutions: 1 times the first, 2 proves uniqueness, 0 is no limit [default: 2]
    #[arg(long, value_name = "N", help_heading = "Method")]
    limit: Option<u64>,

    /// Thread counts to measure, as in 1,2,4; each gets its own rows [default: all cores]
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = parse_threads)]
    #[arg(help_heading = "Method")]
    threads: Vec<NonZeroUsize>,

    /// Timed passes, if --max-time has room for them [default: 7]
    #[arg(long, value_name = "N", help_heading = "Method")]
    repeats: Option<NonZeroUsize>,

    /// Give up on a puzzle after this long; 0 is no limit [default: 2s, or 100ms with no INPUT]
    #[arg(long, value_name = "TIME", value_parser = parse_duration, help_heading = "Method")]
    timeout: Option<Duration>,

    /// Time for a strategy on a dataset, after which it has tried a random sample; 0 is no limit
    /// [default: 20s, or 400ms with no INPUT, and at least three times --timeout]
    #[arg(long, value_name = "TIME", value_parser = parse_duration, help_heading = "Method")]
    max_time: Option<Duration>,

    /// Scramble each puzzle by the grid's symmetries
    #[arg(long, help_heading = "Method")]
    permute: bool,

    /// Fixes the order of the puzzles, the samples and the scrambles [default: 0]
    #[arg(long, value_name = "N", help_heading = "Method")]
    seed: Option<u64>,

    /// Take every Nth puzzle, starting from the Ith; `nonet merge` joins the shards
    #[arg(long, value_name = "I/N", help_heading = "Method")]
    shard: Option<Shard>,

    #[command(flatten)]
    pub(super) input: InputArgs,
}

impl Plan {
    /// Whether nothing was asked for.
    pub(super) fn is_blank(&self) -> bool {
        let times = self.timeout.or(self.max_time);
        let numbers = self.limit.or(self.seed).is_some() || self.repeats.is_some();
        let method = times.is_some() || numbers || self.permute || self.shard.is_some();
        let lists = !self.strategies.is_empty() || !self.threads.is_empty();
        self.input.is_empty() && !self.has_outside_solvers() && !method && !lists
    }

    pub(super) fn has_outside_solvers(&self) -> bool {
        !self.outside.is_empty()
    }

    /// Whether it has an outside solver, or a strategy such as `sat:command=minisat`.
    pub(super) fn runs_programs(&self) -> bool {
        self.has_outside_solvers() || self.strategies.iter().any(|name| name.contains(":command="))
    }

    /// Finds mistakes in the flags before any time goes on reading the input.
    pub(super) fn check(&self) -> Result<()> {
        let names = self.strategy_names();
        ensure!(
            !names.is_empty() || self.has_outside_solvers(),
            "there is nothing to time; name a strategy with -s, or a program with --external"
        );
        self.outside.solvers()?;
        names.into_iter().try_for_each(|name| Ok(nonet::strategy(name).map(drop)?))
    }

    /// A benchmark with its strategies and outside solvers, and no dataset yet. It runs each
    /// outside solver on a few puzzles of these `layouts`.
    pub(super) fn benchmark(&self, is_tour: bool, layouts: &[Layout]) -> Result<Benchmark> {
        let options = self.options(is_tour);
        if !self.strategy_names().is_empty() {
            self.outside.warn_if_ranked_apart(options.limit);
        }
        let solvers = self.outside.probe(layouts, &options)?;
        let mut benchmark = frontend::benchmark(options);
        for name in self.strategy_names() {
            benchmark = benchmark.strategy(nonet::strategy(name)?);
        }
        Ok(solvers.into_iter().fold(benchmark, Benchmark::outside))
    }

    fn strategy_names(&self) -> Vec<&str> {
        if self.strategies.is_empty() {
            // `auto` only hands each puzzle to one of the others.
            let all = nonet::strategies().iter().map(|strategy| strategy.name);
            return all.filter(|&name| name != "auto").collect();
        }
        self.strategies.iter().map(String::as_str).filter(|&name| name != NO_STRATEGY).collect()
    }

    pub(super) fn options(&self, is_tour: bool) -> Options {
        let mut options = Options::default();
        if is_tour {
            (options.timeout_ns, options.max_time_ns) = (bound(TOUR_TIMES.0), bound(TOUR_TIMES.1));
        }
        options.timeout_ns = self.timeout.map_or(options.timeout_ns, bound);
        options.max_time_ns = self.max_time.map_or(frontend::default_max_time_ns(&options), bound);
        options.limit = self.limit.unwrap_or(options.limit);
        options.repeats = self.repeats.map_or(options.repeats, NonZeroUsize::get);
        options.seed = self.seed.unwrap_or(options.seed);
        (options.permute, options.shard) = (self.permute, self.shard);

        // `1,2,$(nproc)` should work on two cores as well.
        options.threads = self.threads.iter().map(|threads| threads.get()).collect();
        options.threads.sort_unstable();
        options.threads.dedup();
        if options.threads.is_empty() {
            options.threads.push(all_cores().get());
        }
        options
    }
}

fn bound(time: Duration) -> Option<u64> {
    time.as_nanos().try_into().ok().filter(|&ns| ns > 0)
}

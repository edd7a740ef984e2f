//! The flags that say what to measure, and how.

use super::outside::OutsideArgs;
use crate::args::{parse_duration, parse_threads};
use crate::input::InputArgs;
use anyhow::{Result, ensure};
use nonet::runner::bench::{Benchmark, Dataset};
use nonet::runner::records::{Options, Shard, StrategyInfo};
use nonet_jobs::bench::{self, Method};
use std::env;
use std::num::NonZeroUsize;
use std::process::Command;
use std::time::Duration;

/// The time for a puzzle and for a strategy on a dataset when all the embedded datasets are run,
/// so that a first look takes under half a minute.
const OVERVIEW_TIMES_NS: (u64, u64) = (100_000_000, 400_000_000);

/// In `-s`, for timing outside solvers alone.
const NO_STRATEGY: &str = "none";

#[derive(Debug, clap::Args)]
pub(super) struct Plan {
    /// Strategies, as in simd,dlx,propagate:rules=naked, or none. OPTION=* stands for every value,
    /// as in 'propagate:rules=*' [default: all but auto, and anneal only with --limit 1]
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
        let names_solvers = !self.strategies.is_empty() || self.has_outside_solvers();
        self.input.is_empty() && !names_solvers && self.method() == Method::default()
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
        Ok(nonet::variants(names).map(drop)?)
    }

    /// A benchmark with its strategies and outside solvers, and no dataset yet. It runs each
    /// outside solver on a few puzzles like those of the `datasets`.
    pub(super) fn benchmark(&self, is_overview: bool, datasets: &[Dataset]) -> Result<Benchmark> {
        let options = self.options(is_overview);
        let (limit, solvers) = (options.limit, self.outside.probe(datasets, &options)?);
        let strategies = nonet::variants(self.strategy_names())?;
        let benchmark = strategies.into_iter().fold(bench::benchmark(options), Benchmark::strategy);
        let benchmark = solvers.into_iter().fold(benchmark, Benchmark::outside);
        warn_if_ranked_apart(&benchmark, limit);
        let Ok(nonet) = env::current_exe() else { return Ok(benchmark) };
        Ok(benchmark.solver_command(move |strategy, limit| {
            let mut command = Command::new(&nonet);
            command.args(["count", "--threads=1", "--input-format=json"]);
            command.args([format!("--strategy={strategy}"), format!("--limit={limit}")]);
            command
        }))
    }

    fn strategy_names(&self) -> Vec<&str> {
        if self.strategies.is_empty() {
            return bench::default_strategies(self.options(false).limit);
        }
        self.strategies.iter().map(String::as_str).filter(|&name| name != NO_STRATEGY).collect()
    }

    pub(super) fn options(&self, is_overview: bool) -> Options {
        let mut defaults = Options::default();
        if is_overview {
            (defaults.timeout_ns, defaults.max_time_ns) =
                (Some(OVERVIEW_TIMES_NS.0), Some(OVERVIEW_TIMES_NS.1));
        }
        self.method().options(defaults)
    }

    fn method(&self) -> Method {
        let Self { limit, timeout, max_time, permute, seed, shard, .. } = *self;
        let (threads, repeats) = (self.threads.clone(), self.repeats.map(NonZeroUsize::get));
        Method { limit, threads, repeats, timeout, max_time, permute, seed, shard }
    }
}

/// The tables rank solvers against each other only if they stop at the same number of solutions.
fn warn_if_ranked_apart(benchmark: &Benchmark, limit: u64) {
    if !benchmark.solvers().any(|solver| solver.command.is_none() && solver.limit == limit) {
        return;
    }
    for StrategyInfo { name, limit: own, .. } in
        benchmark.solvers().filter(|one| one.limit != limit)
    {
        let does =
            if *own == 1 { "stops at the first solution" } else { "looks for a second solution" };
        crate::terminal::warning(format_args!(
            "{name} {does}, so it will be ranked apart from nonet's strategies unless you give --limit {own}"
        ));
    }
}

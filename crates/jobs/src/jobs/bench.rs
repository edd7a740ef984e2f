//! Setting a benchmark up. The runner does the measuring, since no other work may share its threads.

use crate::{DEFAULT_STRATEGY, Entry, Message, all_cores};
use nonet::Auto;
use nonet::runner::bench::{Benchmark, Dataset, IfExists};
use nonet::runner::records::{Options, Shard};
use std::num::NonZeroUsize;
use std::time::Duration;

/// The method of a benchmark, as far as the user has chosen it. A time of zero is no limit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Method {
    /// The solutions to stop at.
    pub limit: Option<u64>,
    /// The thread counts to measure. With none, it is all cores.
    pub threads: Vec<NonZeroUsize>,
    /// The timed passes.
    pub repeats: Option<usize>,
    /// The time for a puzzle.
    pub timeout: Option<Duration>,
    /// The time for a strategy on a dataset. By default it has room for three time-outs.
    pub max_time: Option<Duration>,
    /// Whether each puzzle is scrambled.
    pub permute: bool,
    /// Fixes the order of the puzzles, the samples and the scrambles.
    pub seed: Option<u64>,
    /// The part of each dataset to measure.
    pub shard: Option<Shard>,
}

impl Method {
    /// The `defaults`, with the user's choices in their places.
    pub fn options(&self, defaults: Options) -> Options {
        let bound = |time: Duration| time.as_nanos().try_into().ok().filter(|&ns| ns > 0);
        let mut options = defaults;
        options.timeout_ns = self.timeout.map_or(options.timeout_ns, bound);
        let roomy = options.max_time_ns.max(options.timeout_ns.map(|ns| ns.saturating_mul(3)));
        options.max_time_ns = self.max_time.map_or(roomy, bound);
        options.limit = self.limit.unwrap_or(options.limit);
        options.repeats = self.repeats.unwrap_or(options.repeats);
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

/// A benchmark with no strategy or dataset yet, in which `auto` checks an outside solver's claim of
/// no solution.
pub fn benchmark(options: Options) -> Benchmark {
    Benchmark::new(options)
        .referee(Box::new(Auto::default()))
        .vector_level(nonet::simd::detected_level())
}

/// Adds a file's record to `dataset`, with any solution that is stored beside it. Returns a message if
/// the record is unreadable, or that solution is wrong.
pub fn add_record(dataset: &mut Dataset, entry: Entry<'_>) -> Option<Message> {
    let (record, line) = (entry.record(), Some(entry.record().line()));
    let cause = match (record.puzzle(), record.solution()) {
        (Err(cause), _) => {
            dataset.push_unreadable();
            cause.to_string()
        }
        (Ok(puzzle), None) => {
            dataset.push(puzzle, line);
            return None;
        }
        (Ok(puzzle), Some(stored)) => {
            let cells = stored.as_deref().unwrap_or_default();
            let fault = dataset.push_solved(puzzle, line, cells).err()?;
            let cause = stored.map_or_else(|damage| damage.to_string(), |_| fault.to_string());
            format!("the stored solution is wrong: {cause}")
        }
    };
    Some(Message::new(entry, &cause))
}

/// The strategies to time unless the user says: all that can look for `limit` solutions. `auto` is left
/// out, since it only hands each puzzle to one of the others.
pub fn default_strategies(limit: u64) -> Vec<&'static str> {
    let suits =
        |name| nonet::strategy(name).is_ok_and(|one| limit == 1 || !one.finds_solutions_only());
    let names = nonet::strategies().iter().map(|strategy| strategy.name);
    names.filter(|&name| name != DEFAULT_STRATEGY && suits(name)).collect()
}

/// What `resume` and `force` ask of a result folder. Asking for both is the caller's to refuse.
pub fn if_exists(resume: bool, force: bool) -> IfExists {
    match (resume, force) {
        (true, _) => IfExists::Resume,
        (_, true) => IfExists::Overwrite,
        _ => IfExists::Refuse,
    }
}

use super::{Name, PuzzleRow, RowKey, Status, text_field};
use serde::{Deserialize, Serialize};

/// A row of `summary.csv`: one strategy on one dataset with one thread count.
///
/// The counts from `solved` to `errors` add up to `attempted`. Times cover the puzzles whose status
/// [is timed](Status::is_timed), and are lower bounds if any of them timed out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SummaryRow {
    /// The dataset.
    #[serde(with = "text_field")]
    pub dataset: Name,
    /// The strategy or outside solver.
    #[serde(with = "text_field")]
    pub strategy: Name,
    /// Threads, or copies of an outside solver.
    pub threads: usize,
    /// The question that this strategy answered: 1 is the first solution, 2 is uniqueness, more is
    /// a count up to there, and 0 is a full count. Times for different limits do not compare.
    pub limit: u64,
    /// Puzzles in the dataset, or in this shard of it.
    pub puzzles: u64,
    /// Puzzles tried. Fewer than `puzzles` means that time ran out, and these are a random sample.
    pub attempted: u64,
    /// Puzzles with a solution, leaving out those found to have a second.
    pub solved: u64,
    /// Puzzles with more than one solution.
    pub multiple: u64,
    /// Puzzles with no solution.
    pub unsolvable: u64,
    /// Puzzles whose givens clash.
    pub invalid: u64,
    /// Puzzles on which the time ran out.
    pub timeouts: u64,
    /// Puzzles that the strategy does not take.
    pub unsupported: u64,
    /// Answers shown to be false.
    pub wrong: u64,
    /// Failures, panics and crashes.
    pub errors: u64,
    /// Throughput passes timed. It is 0 if no puzzle was answered, or no pass finished.
    pub repeats: usize,
    /// Throughput of all the threads together.
    pub puzzles_per_sec: Option<f64>,
    /// Wall-clock time for each puzzle, in the median pass.
    pub ns_per_puzzle: Option<f64>,
    /// The passes' median absolute deviation from that. Unknown with fewer than two.
    pub ns_per_puzzle_mad: Option<f64>,
    /// Mean latency. An outside solver that buffers its answers has no latencies.
    pub mean_ns: Option<f64>,
    /// Median latency. Percentiles are by nearest rank, so each is a time that was measured.
    pub p50_ns: Option<u64>,
    /// The latency that 90% of the puzzles were within.
    pub p90_ns: Option<u64>,
    /// The latency that 99% of the puzzles were within.
    pub p99_ns: Option<u64>,
    /// The longest latency.
    pub max_ns: Option<u64>,
    /// Mean guesses, if the strategy counts them.
    pub guesses_per_puzzle: Option<f64>,
    /// An outside solver's time to start and stop, which the other times leave out.
    pub startup_ns: Option<u64>,
    /// How many copies of each puzzle a pass held: the puzzle itself and scrambled replicas.
    pub copies: Option<usize>,
    /// The share of a pass for which the threads had a processor, from 0 to 1, as the median over
    /// the passes. Well under 1, other programs were in the way. It is known only on Linux. For
    /// an outside solver it is that of a fixed loop that runs straight after each pass.
    pub cpu_share: Option<f64>,
    /// The mean time of a fixed loop that ran beside each pass. If it differs between two runs,
    /// so did the speed of the machine.
    pub gauge_ns: Option<u64>,
    /// Wall-clock time spent on this row in all, which is what `max_time_ns` bounds.
    pub elapsed_ns: u64,
    /// Each pass's `ns_per_puzzle`, in the order they ran. The nth passes of all the rows ran in
    /// one round.
    #[serde(with = "spaced_numbers")]
    pub passes: Vec<f64>,
    /// The peak resident memory of a process that solves the slowest puzzles and some others, alone
    /// and on one thread. It is known only on Linux.
    #[serde(default)]
    pub peak_bytes: Option<u64>,
    /// For an outside solver, whether its passes were long enough to make its warm-up a small part
    /// of them. If not, its time is too long.
    #[serde(default)]
    pub settled: Option<bool>,
}

impl SummaryRow {
    /// A few slow puzzles make up most of a dataset's time, so an estimate from fewer puzzles than
    /// this is often several times too long or too short.
    pub const SMALL_SAMPLE: u64 = 20;

    /// What tells this row from the others.
    pub fn key(&self) -> RowKey {
        (self.dataset.clone(), self.strategy.clone(), self.threads)
    }

    /// A puzzle row with this row's key, and nothing else filled in.
    pub fn blank_puzzle_row(&self) -> PuzzleRow {
        let (dataset, strategy, threads) = self.key();
        PuzzleRow { dataset, strategy, threads, ..PuzzleRow::default() }
    }

    /// The column that counts the puzzles with `status`.
    pub const fn count_mut(&mut self, status: Status) -> &mut u64 {
        match status {
            Status::Solved => &mut self.solved,
            Status::Multiple => &mut self.multiple,
            Status::Unsolvable => &mut self.unsolvable,
            Status::Invalid => &mut self.invalid,
            Status::Timeout => &mut self.timeouts,
            Status::Unsupported => &mut self.unsupported,
            Status::Wrong => &mut self.wrong,
            Status::Error => &mut self.errors,
        }
    }

    /// Whether only a sample of the puzzles was tried.
    pub const fn is_sample(&self) -> bool {
        self.attempted < self.puzzles
    }

    /// How many puzzles the times cover.
    pub const fn timed(&self) -> u64 {
        self.answered().saturating_add(self.timeouts)
    }

    /// How many searches ran to their end.
    pub const fn answered(&self) -> u64 {
        self.solved.saturating_add(self.multiple).saturating_add(self.unsolvable)
    }
}

/// A list in one field, so that the columns do not change with the number of repeats.
mod spaced_numbers {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub(super) fn serialize<S: Serializer>(list: &[f64], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&list.iter().map(f64::to_string).collect::<Vec<_>>().join(" "))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<f64>, D::Error> {
        let text = String::deserialize(from)?;
        text.split_whitespace().map(|number| number.parse().map_err(D::Error::custom)).collect()
    }
}

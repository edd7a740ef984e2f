use super::{Masking, Name, RowKey, StrategyInfo};
use nonet_grid::{DigitSet, Layout, ParseError, Puzzle, PuzzleView};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

/// The version of the result folder that this release writes, and the newest that it reads.
pub const FORMAT_VERSION: u64 = 1;

/// `run.json`: what was measured, how and where.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// The version of the folder's format.
    pub format_version: u64,
    /// The version of nonet.
    pub nonet_version: String,
    /// The compiler that built it.
    pub rustc_version: String,
    /// Whether that was a debug build, whose times mislead.
    pub debug_build: bool,
    /// When the run began, in UTC, as RFC 3339.
    pub started: String,
    /// Whether it reached its end. If not, it can be resumed; until then the puzzle rows are in no
    /// order, and the summary may lack rows and passes.
    pub complete: bool,
    /// The command line, if it came from one. Empty in merged results.
    pub command: Vec<String>,
    /// Where it ran.
    pub machine: Machine,
    /// Machines unlike `machine` on which other shards, or the rest of a resumed run, were
    /// measured.
    pub other_machines: Vec<Machine>,
    /// Versions of nonet other than `nonet_version` that did such a part of the run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_versions: Vec<String>,
    /// How it measured.
    pub options: Options,
    /// What was timed, in the order given.
    pub strategies: Vec<StrategyInfo>,
    /// What it was timed on, in the order given.
    pub datasets: Vec<DatasetInfo>,
    /// The columns of `puzzles.csv` that were carried over from the input, such as an id.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub carried_columns: Vec<String>,
    /// What was masked when it was read.
    #[serde(skip)]
    pub(crate) masking: Masking,
}

impl Default for Run {
    fn default() -> Self {
        Self {
            format_version: FORMAT_VERSION,
            nonet_version: env!("CARGO_PKG_VERSION").to_owned(),
            rustc_version: String::new(),
            debug_build: false,
            started: String::new(),
            complete: false,
            command: Vec::new(),
            machine: Machine::default(),
            other_machines: Vec::new(),
            other_versions: Vec::new(),
            options: Options::default(),
            strategies: Vec::new(),
            datasets: Vec::new(),
            carried_columns: Vec::new(),
            masking: Masking::default(),
        }
    }
}

impl Run {
    /// The keys of the summary rows that a complete run has, in their order.
    pub fn row_keys(&self) -> impl Iterator<Item = RowKey> {
        self.datasets.iter().flat_map(move |dataset| {
            self.strategies.iter().flat_map(move |strategy| {
                let key = |&threads| (dataset.name.clone(), strategy.name.clone(), threads);
                self.options.threads.iter().map(key)
            })
        })
    }
}

/// The computer that a run measured.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Machine {
    /// The processor's model name.
    pub cpu: Option<String>,
    /// Logical cores that the run was allowed to use.
    pub cores: usize,
    /// The widest vector instructions in use, such as `avx2`.
    pub vector_level: Option<String>,
    /// The operating system, such as `linux`.
    pub os: String,
    /// The architecture, such as `x86_64`.
    pub arch: String,
}

/// How a run measures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// Solutions to stop at: 1 times the first, 2 proves uniqueness, and 0 counts them all.
    pub limit: u64,
    /// Throughput passes wanted.
    pub repeats: usize,
    /// The thread counts to measure.
    pub threads: Vec<usize>,
    /// The time allowed for a puzzle.
    pub timeout_ns: Option<u64>,
    /// The time allowed for a strategy on a dataset, at each thread count.
    pub max_time_ns: Option<u64>,
    /// Whether each puzzle is replaced by a scrambled equivalent.
    pub permute: bool,
    /// Fixes the order of the puzzles, and so the samples, and the scrambles.
    pub seed: u64,
    /// The share of the puzzles to take, if not all.
    pub shard: Option<Shard>,
}

/// Uniqueness on one thread, with 7 repeats, 2 s for a puzzle and 20 s for a dataset.
impl Default for Options {
    fn default() -> Self {
        Self {
            limit: 2,
            repeats: 7,
            threads: vec![1],
            timeout_ns: Some(2_000_000_000),
            max_time_ns: Some(20_000_000_000),
            permute: false,
            seed: 0,
            shard: None,
        }
    }
}

/// One of several equal shares of the puzzles. Reads and displays as `2/3`, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    number: u64,
    count: u64,
}

/// Why text or numbers do not name a shard.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/N with I from 1 to N, such as 2/3")]
pub struct ShardError;

impl Shard {
    /// Share `number` of `count`.
    ///
    /// # Errors
    /// Unless `number` is from 1 to `count`.
    pub fn new(number: u64, count: u64) -> Result<Self, ShardError> {
        (1..=count).contains(&number).then_some(Self { number, count }).ok_or(ShardError)
    }

    /// Which share this is, from 1.
    pub const fn number(self) -> u64 {
        self.number
    }

    /// How many shares there are.
    pub const fn count(self) -> u64 {
        self.count
    }

    /// Whether it has the puzzle at `index`, from 1. The shards take the puzzles in turn, so a
    /// file that is sorted by difficulty is shared fairly.
    pub const fn holds(self, index: u64) -> bool {
        index % self.count == self.number % self.count
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let (number, count) = text.split_once('/').ok_or(ShardError)?;
        Self::new(number.parse().or(Err(ShardError))?, count.parse().or(Err(ShardError))?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = ShardError;

    fn try_from(text: String) -> Result<Self, ShardError> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

/// A dataset of a run. In a shard, the count and the hashes still describe the whole dataset.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DatasetInfo {
    /// Its name in the rows.
    pub name: Name,
    /// The SHA-256 of the file, where there was one. Otherwise the same as `puzzles_sha256`.
    pub sha256: String,
    /// The SHA-256 of the puzzles and their rules as read, whatever file format they came in.
    pub puzzles_sha256: String,
    /// How many puzzles were read.
    pub puzzles: u64,
    /// How many more could not be read. They have no rows.
    pub unreadable: u64,
    /// The index of each puzzle whose solution in the input does not solve it.
    pub wrong_stored_solutions: Vec<u64>,
    /// Each strategy's five slowest puzzles, as they were timed, by index.
    pub slowest: Vec<SavedPuzzle>,
}

/// A puzzle kept with the results, so that a report can draw it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedPuzzle {
    index: u64,
    givens: String,
    /// Any pencil marks: each cell's digits with commas between them, and a space between cells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    marks: Option<String>,
    layout: Layout,
}

impl SavedPuzzle {
    /// Keeps the puzzle at `index`.
    pub fn new(index: u64, puzzle: PuzzleView<'_>) -> Self {
        let cell =
            |set: &DigitSet| Vec::from_iter(set.iter().map(|digit| digit.to_string())).join(",");
        let marks = puzzle.marks().map(|marks| Vec::from_iter(marks.iter().map(cell)).join(" "));
        Self { index, givens: puzzle.to_string(), marks, layout: puzzle.layout().clone() }
    }

    /// Its [index](super::PuzzleRow::index) in the dataset.
    pub const fn index(&self) -> u64 {
        self.index
    }

    /// The puzzle.
    ///
    /// # Errors
    /// If the file was edited, so that the cells do not fit the layout.
    pub fn puzzle(&self) -> Result<Puzzle, ParseError> {
        let Some(marks) = &self.marks else {
            return Puzzle::parse_in(self.layout.clone(), &self.givens);
        };
        let cell = |text: &str| {
            DigitSet::from_iter(text.split(',').flat_map(str::parse).map(NonZeroU8::get))
        };
        Ok(Puzzle::from_marks(self.layout.clone(), Vec::from_iter(marks.split(' ').map(cell)))?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_puzzle_keeps_its_pencil_marks() {
        let mut marks = vec![DigitSet::up_to(12); 144];
        marks[..3].copy_from_slice(&[DigitSet::single(11), DigitSet::up_to(2), DigitSet::EMPTY]);
        let puzzle = Puzzle::from_marks(Layout::with_side(12).unwrap(), marks).unwrap();
        let json = serde_json::to_string(&SavedPuzzle::new(1, puzzle.view())).unwrap();
        assert_eq!(serde_json::from_str::<SavedPuzzle>(&json).unwrap().puzzle(), Ok(puzzle));
    }
}

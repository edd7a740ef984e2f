//! The files of a benchmark's result folder. `nonet-runner` writes them, and `nonet-report` reads
//! them.
//!
//! | File | Holds | Type |
//! |---|---|---|
//! | `run.json` | The machine, the options and the datasets | [`Run`] |
//! | `summary.csv` | A row for each dataset, strategy and thread count | [`SummaryRow`] |
//! | `puzzles.csv` | A row for each puzzle that each of those attempted | [`PuzzleRow`] |
//!
//! [`Results`] is all three. A run may have millions of puzzle rows, so [`Results::read_summary`]
//! leaves them out, and [`PuzzleRows`] reads them one at a time.
//!
//! Times are nanoseconds, and an unknown value is an empty field, never 0. Text that a spreadsheet
//! would run as a formula is written with an apostrophe before it. Every row ends its line, so a
//! finished file that does not is refused as damaged. Later releases may add columns and keys to a
//! [format](FORMAT_VERSION), but a change of meaning gets a new one.
//!
//! Secrets and home folders are [masked](Run::mask) in whatever is read.
//!
//! ```
//! use nonet_records::{PuzzleRow, Results, Status};
//!
//! let row = PuzzleRow { dataset: "=mine".into(), status: Status::Timeout, ..Default::default() };
//! let results = Results { puzzles: vec![row], ..Default::default() };
//!
//! let folder = tempfile::tempdir()?;
//! results.write(folder.path())?;
//! assert_eq!(Results::read(folder.path())?, results);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod completeness;
mod draft;
mod error;
mod folder;
mod lock;
mod masking;
mod name;
mod puzzle_reader;
mod puzzle_row;
mod puzzle_writer;
mod results;
mod run;
mod run_file;
mod strategy_info;
mod summary_file;
mod summary_row;
mod text_field;

pub use error::FolderError;
pub use masking::{MASK, Masking, expand_home, shorten_home};
pub use name::{Name, RowKey};
pub use puzzle_reader::PuzzleRows;
pub use puzzle_row::{PuzzleRow, Status};
pub use results::Results;
pub use run::{DatasetInfo, FORMAT_VERSION, Machine, Options, Run, SavedPuzzle, Shard, ShardError};
pub use strategy_info::StrategyInfo;
pub use summary_row::SummaryRow;

/// Writing a folder as a run goes, as `nonet-runner` does.
pub mod writing {
    pub use crate::completeness::check_row_count;
    pub use crate::folder::{LockedFolder, PuzzlesDraft};
    pub use crate::puzzle_reader::RowPosition;
    pub use crate::puzzle_writer::{carried_column_names, write_puzzle_row};
}

use writing::LockedFolder;

const RUN: &str = "run.json";
const SUMMARY: &str = "summary.csv";
const PUZZLES: &str = "puzzles.csv";
const FILES: [&str; 3] = [RUN, SUMMARY, PUZZLES];

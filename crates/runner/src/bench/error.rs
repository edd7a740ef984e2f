use super::merge_error::MergeError;
use crate::parallel::ThreadError;
use crate::records::{FolderError, MASK, Name, Shard};
use std::path::PathBuf;

/// Why a benchmark could not run. What goes wrong with a strategy is a row, never an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BenchError {
    /// There is no dataset, strategy, thread or repeat.
    #[error("a benchmark needs at least one {what}")]
    Missing {
        /// Which, in words.
        what: &'static str,
    },
    /// Two datasets, strategies or thread counts could not be told apart in the rows.
    #[error("the {what} {name:?} is given twice", name = name.as_str())]
    Repeated {
        /// Which, in words.
        what: &'static str,
        /// The name that they share.
        name: Name,
    },
    /// The threads could not start.
    #[error(transparent)]
    Threads(#[from] ThreadError),
    /// The folder holds results, and was to be [refused](super::IfExists::Refuse) if so.
    #[error("{folder} already holds results")]
    Exists {
        /// The result folder.
        folder: PathBuf,
    },
    /// A solver's command was copied from results, in which its secrets are masked.
    #[error("the command of {name:?} has {MASK} in it; put the real value there", name = name.as_str())]
    Masked {
        /// The solver.
        name: Name,
    },
    /// The run to resume has other puzzles, strategies or options, or another build.
    #[error("cannot resume {folder}, which is a different run: {difference}")]
    DifferentRun {
        /// The result folder.
        folder: PathBuf,
        /// The first difference, in words.
        difference: String,
    },
    /// The folder could not be read or written.
    #[error(transparent)]
    Folder(#[from] FolderError),
    /// A dataset holds [only one shard](super::Dataset::for_shard), and the options ask for another.
    #[error("the dataset {name:?} holds only shard {shard}", name = name.as_str())]
    OtherShard {
        /// The dataset.
        name: Name,
        /// The shard that it holds.
        shard: Shard,
    },
    /// The folders to merge are not the shards of one run.
    #[error(transparent)]
    Merge(#[from] MergeError),
}

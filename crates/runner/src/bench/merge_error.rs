use crate::records::Shard;

/// Why results are not the shards of one run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// No results were given.
    #[error("there is nothing to merge")]
    Nothing,
    /// Some results are of a whole run.
    #[error("{name} is not a shard: it was run without --shard")]
    NotAShard {
        /// The name that they were given.
        name: String,
    },
    /// A shard is not complete.
    #[error("{name} is unfinished; run its command again with --resume")]
    Unfinished {
        /// Its name.
        name: String,
    },
    /// A shard was given twice.
    #[error("{first} and {second} are both shard {shard}")]
    Doubled {
        /// The name of one copy.
        first: String,
        /// The name of the other.
        second: String,
        /// The shard.
        shard: Shard,
    },
    /// Not every shard was given.
    #[error("shard {shard} is missing{}", and_others(*others))]
    Missing {
        /// The first that is missing.
        shard: Shard,
        /// How many more are.
        others: u64,
    },
    /// Two shards do not measure the same thing.
    #[error("{first} and {second} are from different runs: {difference}")]
    Mismatched {
        /// The name of one.
        first: String,
        /// The name of the other.
        second: String,
        /// The first difference, in words.
        difference: String,
    },
    /// A shard's files disagree with each other.
    #[error("{name} is damaged: its puzzle rows do not match its summary")]
    Damaged {
        /// Its name.
        name: String,
    },
    /// The merged results would replace a shard.
    #[error("{name} is one of the inputs; choose another folder for the merged results")]
    IntoShard {
        /// The shard's name.
        name: String,
    },
}

fn and_others(others: u64) -> String {
    if others == 0 { String::new() } else { format!(", and {others} more") }
}

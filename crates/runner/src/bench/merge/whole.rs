//! Checking that results are exactly the shards of one run.

use super::part::Part;
use crate::bench::{MergeError, mismatch};
use crate::records::Shard;

/// The `parts` are in order of their numbers.
pub(super) fn check(parts: &[Part<'_>]) -> Result<(), MergeError> {
    let first = parts.first().ok_or(MergeError::Nothing)?;
    let count = first.shard.count();
    for part in parts {
        let other_count = || {
            let theirs = part.shard.count();
            (theirs != count).then(|| format!("number of shards: {count} against {theirs}"))
        };
        let difference = mismatch::difference(&first.run, &part.run);
        if let Some(difference) = difference.or_else(other_count) {
            let (first, second) = (first.name(), part.name());
            return Err(MergeError::Mismatched { first, second, difference });
        }
    }
    if let Some([one, two]) = parts.windows(2).find(|pair| pair[0].shard == pair[1].shard) {
        let (first, second) = (one.name(), two.name());
        return Err(MergeError::Doubled { first, second, shard: one.shard });
    }
    let unbroken = parts.iter().zip(1..).take_while(|(part, next)| part.shard.number() == *next);
    match Shard::new(unbroken.count() as u64 + 1, count) {
        Ok(shard) => Err(MergeError::Missing { shard, others: count - parts.len() as u64 - 1 }),
        Err(_) => Ok(()),
    }
}

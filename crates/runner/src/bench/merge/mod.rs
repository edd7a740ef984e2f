//! Joining shards into the results of one whole run.

mod join;
mod part;

use super::{BenchError, IfExists, mismatch};
use crate::records::{Results, Shard};
use part::Part;
use std::path::Path;

/// Joins every shard of a run, in any order, into the folder `out`. It holds few puzzle rows at a
/// time, and returns the results without them.
///
/// | Figure | How it is merged |
/// |---|---|
/// | Counts, latency, guesses | Computed afresh from the puzzle rows |
/// | Throughput | That of one machine taking the shards in turn: the nth pass is the mean of the shards' nth passes, weighted by their timed puzzles |
/// | `repeats`, `copies` | The fewest of any shard |
/// | `puzzles`, `elapsed_ns` | The sum |
/// | `startup_ns`, `cpu_share`, `gauge_ns` | The mean, weighted in the same way |
///
/// Shards may come from unlike machines, since every strategy ran on each of them. The run then
/// [lists them](crate::records::Run::other_machines), and reports warn of it.
///
/// # Errors
/// If a shard is missing, doubled, unfinished, damaged, or from a different run, or a folder cannot
/// be read or written. Results that are in `out` already are replaced only under
/// [`IfExists::Overwrite`], and only on success.
pub fn merge_folders(
    shards: &[impl AsRef<Path>],
    out: impl AsRef<Path>,
    if_exists: IfExists,
) -> Result<Results, BenchError> {
    merge(&Vec::from_iter(shards.iter().map(AsRef::as_ref)), out.as_ref(), if_exists)
}

/// It is not generic, so that it is compiled once and not in each caller's crate.
fn merge(shards: &[&Path], out: &Path, if_exists: IfExists) -> Result<Results, BenchError> {
    if let Ok(real_out) = out.canonicalize()
        && let Some(shard) =
            shards.iter().find(|shard| shard.canonicalize().is_ok_and(|real| real == real_out))
    {
        let advice = "choose another folder for the merged results";
        return Err(BenchError::Invalid(format!(
            "{} is one of the inputs; {advice}",
            shard.display()
        )));
    }
    // A merge is never left half done, so there is nothing to resume.
    let if_exists = if if_exists == IfExists::Resume { IfExists::Refuse } else { if_exists };
    let out = if_exists.claim(out)?;

    let mut parts = shards.iter().copied().map(Part::read).collect::<Result<Vec<_>, _>>()?;
    parts.sort_by_cached_key(|part| part.shard.number());
    check_one_run(&parts).map_err(BenchError::Invalid)?;
    let mut puzzles = out.puzzles_draft(&parts[0].run.carried_columns)?;
    let merged = join::join(&parts, &mut puzzles)?;
    out.replace_all(&merged.run, &merged.summary, puzzles)?;
    Ok(merged)
}

/// Checks that `parts`, in order of their numbers, are exactly the shards of one run.
fn check_one_run(parts: &[Part<'_>]) -> Result<(), String> {
    let first = parts.first().ok_or("there is nothing to merge")?;
    let count = first.shard.count();
    for part in parts {
        let theirs = part.shard.count();
        let other_count =
            (theirs != count).then(|| format!("number of shards: {count} against {theirs}"));
        if let Some(difference) = mismatch::difference(&first.run, &part.run).or(other_count) {
            return Err(format!(
                "{} and {} are from different runs: {difference}",
                first.name(),
                part.name()
            ));
        }
    }
    if let Some([one, two]) = parts.windows(2).find(|pair| pair[0].shard == pair[1].shard) {
        return Err(format!("{} and {} are both shard {}", one.name(), two.name(), one.shard));
    }
    let unbroken = parts.iter().zip(1..).take_while(|(part, next)| part.shard.number() == *next);
    let Ok(missing) = Shard::new(unbroken.count() as u64 + 1, count) else { return Ok(()) };
    Err(match count - parts.len() as u64 - 1 {
        0 => format!("shard {missing} is missing"),
        others => format!("shard {missing} is missing, and {others} more"),
    })
}

//! Dividing a collection into parts that share no puzzle and no solution.

use super::audit::Examine;
use crate::source::Source;
use crate::{Driver, Entry, Failure};
use anyhow::{Result, ensure};
use nonet::collections::{Examination, Splitter, Undecided};
use nonet::strategy::StatusWord;

/// How to divide a collection. [`Splitter`] says what stays together.
#[derive(Clone, Debug, Default)]
pub struct Split {
    /// Each part's share. They may have any total.
    pub shares: Vec<f64>,
    /// The same seed and puzzles give the same parts.
    pub seed: u64,
}

impl Split {
    /// The part of each record, in order. Each part gets its share of the puzzles with each `label`.
    /// `report` hears of each record that could hide a leak, since it is unreadable or
    /// [undecided](Undecided).
    ///
    /// # Errors
    /// If the shares are not positive numbers, the source cannot be read, or the driver is cancelled.
    pub fn run(
        &self,
        driver: &Driver<'_>,
        source: &mut dyn Source<'_>,
        label: &mut (dyn FnMut(Entry<'_>) -> Result<String> + Send),
        report: &mut (dyn FnMut(Entry<'_>, Failure) + Send),
    ) -> Result<Vec<usize>> {
        let are_positive = self.shares.iter().all(|&share| share > 0.0)
            && self.shares.iter().sum::<f64>().is_finite();
        ensure!(self.shares.len() > 1 && are_positive, "give two shares or more, each above 0");
        let (job, mut splitter) =
            (Examine { finds_solutions: true, checks_stored: false }, Splitter::default());
        job.each(driver, source, &mut |entry, examination| {
            splitter.add(examination.as_ref().ok(), &label(entry)?);
            let undecided = |one: Examination| match one.undecided()? {
                Undecided::Search(error) => {
                    Some(Failure::of(&error, entry.record().puzzle().ok()?))
                }
                cause => Some(Failure::new(StatusWord::Unsupported, cause)),
            };
            if let Some(failure) = examination.map_or_else(Some, undecided) {
                report(entry, failure);
            }
            Ok(())
        })?;
        Ok(splitter.finish(&self.shares, self.seed))
    }
}

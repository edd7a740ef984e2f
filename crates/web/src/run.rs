//! Runs a job on the open puzzle.

use crate::document::Open;
use anyhow::{Context, Result};
use nonet::Auto;
use nonet_jobs::source::InMemory;
use nonet_jobs::{Driver, Entry, Failure, Job};
use std::sync::{LazyLock, Mutex};

/// The usual strategy, with no time limit: the page stops long work itself.
pub(crate) fn driver() -> Driver<'static> {
    static AUTO: LazyLock<Auto> = LazyLock::new(Auto::default);
    Driver::new(&*AUTO)
}

/// Shows `visit` each result of `job`.
pub(crate) fn each<J: Job>(
    driver: &Driver<'_>,
    job: &J,
    open: &Open,
    visit: impl FnMut(Entry<'_>, Result<J::Output<'_>, Failure>) + Send,
) -> Result<()> {
    let (records, visit) = (open.records(), Mutex::new(visit));
    driver.run(
        job,
        &mut InMemory::new(&records),
        |_: &mut Vec<u8>, _, entry, result| {
            visit.lock().expect("a panic ends the worker")(entry, result)
        },
        |_| Ok(()),
    )
}

/// What `keep` makes of the result of a job that has one.
pub(crate) fn one<J: Job, T: Send>(
    driver: &Driver<'_>,
    job: &J,
    open: &Open,
    keep: impl Fn(Entry<'_>, J::Output<'_>) -> T + Sync,
) -> Result<Result<T, Failure>> {
    let mut kept = None;
    each(driver, job, open, |entry, result| kept = Some(result.map(|output| keep(entry, output))))?;
    kept.context("the job gave no result")
}

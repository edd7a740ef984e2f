//! What a setter sees after each change: the true candidates, and the number of solutions.

use crate::document::Open;
use crate::request::Progress;
use crate::run::{self, driver};
use crate::solve;
use anyhow::Result;
use nonet::draw::Role;
use nonet::strategy::{self, StatusWord};
use nonet_jobs::Driver;
use nonet_jobs::candidates::{Candidates, Found};
use nonet_jobs::count::Count;
use nonet_jobs::estimate::Estimate;
use serde_json::{Value, json};
use std::time::Duration;

/// After this long, the candidates so far are shown. Each further search gets four times as long, so
/// starting afresh adds a third at most.
const FIRST_SHOWN: Duration = Duration::from_millis(400);

pub(crate) fn candidates(open: &Open, unique: bool, progress: Progress<'_>) -> Result<Value> {
    let (job, mut timeout) = (Candidates { unique, ..Candidates::default() }, FIRST_SHOWN);
    loop {
        let driver = Driver { timeout: Some(timeout), ..driver() };
        match run::one(&driver, &job, open, |_, found| {
            (describe(open, &found), found.is_cut_short)
        })? {
            Ok((so_far, true)) => progress(so_far),
            Ok((all, false)) => return Ok(all),
            Err(failure) => return solve::why(open, &failure, progress),
        }
        timeout *= 4;
    }
}

fn describe(open: &Open, found: &Found<'_>) -> Value {
    let mut notes = open.blank_notes();
    for (cell, notes) in notes.iter_mut().enumerate() {
        let (possible, undecided) = (found.possible[cell], found.undecided[cell]);
        let unique =
            found.unique.as_ref().and_then(|all| all.get(cell)).copied().unwrap_or_default();
        notes.digit =
            possible.only().filter(|_| undecided.is_empty()).map(|digit| (digit, Role::Plain));
        notes.marks = possible;
        notes.roles.extend(undecided.iter().map(|digit| (digit, Role::Undecided)));
        notes.roles.extend(unique.iter().map(|digit| (digit, Role::Placed)));
    }
    let status = match found.possible.iter().any(|digits| digits.has_several()) {
        _ if found.is_cut_short => StatusWord::Timeout,
        true => StatusWord::Multiple,
        false => StatusWord::Solved,
    };
    let undecided: usize = found.undecided.iter().map(|digits| digits.len()).sum();
    json!({ "status": status.as_str(), "board": open.draw(&notes), "undecided": undecided })
}

/// A count where one is within its usual limit, and otherwise an estimate.
pub(crate) fn count(open: &Open, progress: Progress<'_>) -> Result<Value> {
    let exactly = |count: u64| json!({ "count": count.to_string() });
    let estimate = match run::one(&driver(), &Estimate::default(), open, |_, estimate| estimate)? {
        Ok(estimate) if estimate.is_exact() => return Ok(json!({ "count": estimate.to_string() })),
        Ok(estimate) => estimate,
        Err(failure) if failure.status == StatusWord::Invalid => return Ok(exactly(0)),
        Err(failure) => anyhow::bail!(failure.cause),
    };
    let strategy::Estimate { mean, low, high } = estimate;
    let estimated =
        json!({ "count": mean.to_string(), "interval": [low.to_string(), high.to_string()] });
    if high.log10() > (Count::LIMIT as f64).log10() {
        return Ok(estimated);
    }
    progress(estimated.clone());
    let job = Count { limit: Some(Count::LIMIT) };
    let counted =
        run::one(&driver(), &job, open, |_, counted| counted)?.ok().filter(|one| one.is_exact);
    Ok(counted.map_or(estimated, |counted| exactly(counted.solutions)))
}

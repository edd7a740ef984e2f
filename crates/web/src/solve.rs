//! A puzzle's solution or the reason that it has not exactly one, and its rating.

use crate::document::Open;
use crate::request::Progress;
use crate::run::{self, driver};
use anyhow::Result;
use nonet::draw::{CellNotes, Role};
use nonet::strategy::StatusWord;
use nonet_jobs::rate::{Rate, Rated};
use nonet_jobs::solve::Solve;
use nonet_jobs::why::Why;
use nonet_jobs::{Failure, Row};
use serde_json::{Value, json};

/// The puzzle's solution, if it has no other.
pub(crate) fn only_solution(open: &Open) -> Result<Result<Vec<u8>, Failure>> {
    run::one(&driver(), &Solve::Unique, open, |_, solution| solution.cells.to_vec())
}

pub(crate) fn solve(open: &Open, progress: Progress<'_>) -> Result<Value> {
    match only_solution(open)? {
        Ok(cells) => {
            let board = open.draw(&filled(open, &cells, Role::Plain));
            Ok(json!({ "status": StatusWord::Solved.as_str(), "board": board }))
        }
        Err(failure) => why(open, &failure, progress),
    }
}

fn filled(open: &Open, cells: &[u8], role: Role) -> Vec<CellNotes> {
    let mut notes = open.blank_notes();
    notes.iter_mut().zip(cells).for_each(|(notes, &digit)| notes.digit = Some((digit, role)));
    notes
}

/// Marks the clues to blame for a `failure`, or shows a solution and marks where another differs.
/// That can take far longer than finding the failure, which is therefore sent ahead.
pub(crate) fn why(open: &Open, failure: &Failure, progress: Progress<'_>) -> Result<Value> {
    let mut answer = json!({ "status": failure.status.as_str(), "cause": failure.cause });
    progress(answer.clone());
    run::each(&driver(), &Why, open, |entry, verdict| {
        let Ok(verdict) = verdict else { return };
        let first = verdict.solutions.first().map_or(&[][..], Vec::as_slice);
        let mut notes = filled(open, first, Role::Undecided);
        verdict.differences().into_iter().for_each(|cell| notes[cell].tint = Some(Role::Marked));
        let clues = verdict.conflict.iter().flat_map(|conflict| &conflict.clues);
        for position in clues.clone().flat_map(|&clue| verdict.puzzle.cells_of(clue)) {
            notes[open.layout().cell_at(position)].tint = Some(Role::Wrong);
        }
        let names = clues.map(|&clue| verdict.puzzle.name_of(clue, open.alphabet.as_ref()));
        answer["blamed"] = json!(Vec::from_iter(names));
        answer["why"] = json!(verdict.value(entry, "why").to_text());
        answer["board"] = json!(open.draw(&notes));
    })?;
    Ok(answer)
}

pub(crate) fn rate(open: &Open) -> Result<Value> {
    let describe = |Rated(difficulty): Rated| {
        let ratings = difficulty.ratings;
        json!({
            "rating": ratings.rating.to_string(),
            "level": ratings.rating.level().name(),
            "technique": ratings.technique.map(|technique| technique.title()),
            "shortfall": ratings.shortfall.map(|cause| cause.to_string()),
        })
    };
    let rated = run::one(&driver(), &Rate::default(), open, |_, rated| describe(rated))?;
    rated.map_err(|failure| anyhow::anyhow!(failure.cause))
}

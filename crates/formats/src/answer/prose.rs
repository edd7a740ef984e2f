//! What the English around a grid says about it. In another language, only the grids, their
//! labels and the tags decide.

use super::words;
use crate::read::text::is_among;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Remark {
    /// "Let me verify": what follows repeats the grid.
    Check,
    /// "On second thoughts": what follows may replace it.
    Change,
    /// "Solution:".
    Answer,
    /// "Here is the solution", which also ends a check.
    Present,
    /// "Row 3 should be".
    Should,
    /// "r1c2 should be 7", with the row and the column from 1.
    Cell(usize, usize, u8),
    /// "That is wrong".
    Retract,
    /// "r1c2 cannot be 9, since that is wrong", which retracts only an answer that has that 9.
    RuleOut(usize, usize, u8),
    /// "No, it is right after all".
    Confirm,
    /// "There is no solution".
    GiveUp,
}

/// Earlier in its sentence, each makes a phrase such as "no solution" a supposition, history, or
/// a line of a program.
const HEDGES_BEFORE: &str = "if unless whether when case assuming otherwise would might trying \
    placing putting leads makes other earlier previous first initially thought print return raise";

/// Soon after such a phrase, each narrows it, as in "no solution other than this".
const HEDGES_AFTER: &str = "other except besides without alone only singles simple basic would";

/// The remarks in `text`, each with the number of words that follow it.
pub(super) fn remarks(text: &str) -> Vec<(Remark, usize)> {
    let (mut remarks, mut seen) = (Vec::new(), 0);
    for sentence in text.to_lowercase().split_inclusive(['.', '!', '?', '\n']) {
        let words = simplified(sentence);
        let mut is_hedged = sentence.ends_with('?');
        for at in 0..words.len() {
            let rest = &words[at..];
            let is_claim = || {
                let is_denied = at > 0 && matches!(words[at - 1], "not" | "never");
                let is_narrowed = rest.iter().take(6).any(|word| is_among(HEDGES_AFTER, word));
                !is_hedged && !is_denied && !is_narrowed
            };
            let claim = claim(rest).filter(|_| is_claim()).map(|claim| match claim {
                Remark::Retract => ruled_out(&words[..at], words[at]).unwrap_or(claim),
                _ => claim,
            });
            let found = claim.into_iter().chain(cue(rest));
            remarks.extend(found.map(|remark| (remark, seen + at)));
            is_hedged = is_hedged || is_among(HEDGES_BEFORE, words[at]);
        }
        seen += words.len();
    }
    remarks.into_iter().map(|(remark, at)| (remark, seen - at - 1)).collect()
}

/// The words of a sentence, with those that add nothing left out, and one spelling of "cannot".
fn simplified(sentence: &str) -> Vec<&str> {
    let mut simple = Vec::new();
    for word in words(sentence) {
        match (simple.last_mut(), word) {
            (_, "a" | "an" | "the" | "any" | "to" | "be" | "still") => {}
            (Some(last @ &mut ("can" | "could" | "couldn")), "not" | "t")
            | (Some(last @ &mut "not"), "able" | "possible") => *last = "cannot",
            (Some(last @ &mut "valid"), "solution" | "solutions" | "answer") => *last = word,
            (_, "unable" | "failed" | "impossible") => simple.push("cannot"),
            (_, "t") => simple.push("not"),
            (_, "s" | "isn" | "was") => simple.push("is"),
            _ => simple.push(word),
        }
    }
    simple
}

/// What the phrase that starts `words` says of the answer so far.
fn claim(words: &[&str]) -> Option<Remark> {
    Some(match words {
        ["no", "solution" | "solutions", ..]
        | ["no", "possible", "solution", ..]
        | ["not", "have", "solution", ..]
        | ["solution", "does" | "doesn", "not", "exist", ..]
        | ["puzzle", "is", "invalid" | "inconsistent" | "contradictory" | "cannot", ..]
        | ["answer", "none" | "unknown" | "n"]
        | ["answer", "is", "none" | "unknown" | "n"]
        | ["not", "know"]
        | ["am" | "m", "stuck", ..]
        | ["unsolvable", ..]
        | ["not", "solvable", ..]
        | ["give" | "giving", "up", ..]
        | ["cannot", "solve" | "solved" | "finish" | "complete" | "completed", ..]
        | ["cannot", "find" | "give" | "provide" | "produce", "solution" | "answer", ..] => {
            Remark::GiveUp
        }
        ["scratch" | "ignore" | "disregard", "that" | "this" | "above", ..]
        | ["cannot", "right" | "correct", ..]
        | ["start", "over" | "again", ..] => Remark::Retract,
        ["that" | "this" | "it" | "above" | "answer" | "solution" | "grid", "is", verdict @ ..] => {
            match verdict {
                ["wrong" | "incorrect" | "invalid", ..]
                | ["not", "right" | "correct" | "valid" | "solution", ..] => Remark::Retract,
                ["right" | "correct" | "valid" | "fine", ..] => Remark::Confirm,
                _ => return None,
            }
        }
        [cell, "should", digit, ..] => {
            let (row, column) = cell_named(cell)?;
            Remark::Cell(row, column, digit.parse().ok()?)
        }
        _ => return None,
    })
}

/// The row and the column in `r1c2`.
fn cell_named(word: &str) -> Option<(usize, usize)> {
    let (row, column) = word.strip_prefix('r')?.split_once('c')?;
    row.parse().ok().zip(column.parse().ok())
}

/// The digit that the words `before` rule out of a cell, if that is what the `subject` of "since
/// that is wrong" stands for.
fn ruled_out(before: &[&str], subject: &str) -> Option<Remark> {
    const LONGEST_CLAUSE: usize = 10;
    let (link, clause) = before[before.len().saturating_sub(LONGEST_CLAUSE)..].split_last()?;
    let is_reason = is_among("since because as", link) && is_among("that this it", subject);
    let cells = Vec::from_iter(clause.iter().filter_map(|word| cell_named(word)));
    let digits = Vec::from_iter(clause.iter().filter_map(|word| word.parse().ok()));
    match (&cells[..], &digits[..]) {
        (&[(row, column)], &[digit]) if is_reason && clause.contains(&"cannot") => {
            Some(Remark::RuleOut(row, column, digit))
        }
        _ => None,
    }
}

/// What the phrase that starts `words` says of the cells that follow.
fn cue(words: &[&str]) -> Option<Remark> {
    Some(match words {
        ["final", "answer" | "solution" | "grid", ..]
        | ["second", "thought" | "thoughts", ..]
        | ["wait" | "actually" | "oops" | "sorry" | "instead" | "mistake" | "typo", ..]
        | ["correction" | "corrected" | "fix" | "fixed" | "revised" | "updated", ..] => {
            Remark::Change
        }
        ["answer" | "solution", "is"]
        | ["here", "is", "answer" | "solution", ..]
        | ["here", "is", _, "answer" | "solution", ..] => Remark::Present,
        ["answer" | "solution", ..] => Remark::Answer,
        ["should", ..] => Remark::Should,
        ["sure" | "each" | "every" | "columns" | "boxes" | "sorted", ..] => Remark::Check,
        [word, ..] if ["check", "verif", "confirm", "validat"].iter().any(|s| word.contains(s)) => {
            Remark::Check
        }
        _ => return None,
    })
}

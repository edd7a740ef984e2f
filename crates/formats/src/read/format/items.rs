//! One constraint string over many lines, as in Interactive Sudoku Solver's `.iss` files.
//!
//! That program ignores white space, so lines of constraint strings may be a puzzle each, or make
//! one puzzle together.

use super::sniffer::Sample;
use super::{Finding, Format, each_line};
use crate::ReadError;
use crate::Verdict;
use crate::read::cells::Cells;
use crate::read::doubt::JUDGE_BUDGET;
use crate::read::limits;
use crate::read::sink::{Reading, Sink};
use crate::read::spelling::Context;
use crate::read::text::{is_comment, tidy_line};
use crate::read::usual::Usual;
use crate::variants::{Notation, constraint_string};
use std::collections::HashSet;

/// The lines make one puzzle if many are no more than a part of one, or the clues show it.
pub(super) fn detect(sample: &Sample<'_>) -> Result<Finding, ReadError> {
    if !sample.has_items || !sample.is_last {
        return Ok(if sample.has_items { Finding::Wait } else { Finding::No });
    }
    let lines = &sample.records;
    let parts = lines.iter().filter(|line| constraint_string::is_part(&line.text)).count();
    if lines.len() < 2 || 4 * parts < lines.len() && !are_one_puzzle(sample)? {
        return Ok(Finding::No);
    }
    Ok(Finding::after(sample.preamble.len(), Usual::default(), Items::default()))
}

/// Whether lines that could each be a puzzle belong together. A draft has many solutions either
/// way, so it goes by how a setter writes: a line for each kind of clue, and no clue twice.
fn are_one_puzzle(sample: &Sample<'_>) -> Result<bool, ReadError> {
    let lines = Vec::from_iter(sample.records.iter().map(|one| constraint_string::bare(&one.text)));
    let shares_kinds = share(&lines, |item| item.split('~').next().unwrap_or(item));
    let judge = |text: &str| verdict(text, JUDGE_BUDGET, sample.context);
    match judge(&lines.concat()) {
        Some(Verdict::Unique(_)) => return Ok(true),
        Some(Verdict::Multiple) if !shares_kinds => return Ok(true),
        None => return Ok(false),
        _ if share(&lines, |item| item) => return Ok(false),
        Some(Verdict::Multiple) => {}
        // The clues may clash because they are of several puzzles, or of one draft with a mistake.
        _ if shares_kinds || judge(&lines[0]) != Some(Verdict::Multiple) => return Ok(false),
        _ => {}
    }
    let cause = "these constraint strings may be one puzzle or a puzzle each; join them on one line, or choose --input-format line";
    Err(ReadError::Syntax { line: sample.preamble.len() as u64 + 1, cause: cause.to_owned() })
}

/// Whether items on two different `lines` have the same `key`.
fn share(lines: &[String], key: fn(&str) -> &str) -> bool {
    let mut earlier = HashSet::new();
    lines.iter().any(|line| {
        let keys = line.split('.').filter(|item| !item.is_empty()).map(key);
        let is_shared = keys.clone().any(|key| earlier.contains(key));
        earlier.extend(keys);
        is_shared
    })
}

/// Whether `line` is a puzzle as it stands, so that the lines after it need not be waited for. The
/// search is kept short, since the puzzle is about to be solved anyway.
pub(super) fn is_whole(line: &str, context: Context<'_>) -> bool {
    !constraint_string::is_part(line)
        && matches!(verdict(line, JUDGE_BUDGET / 10_000, context), Some(Verdict::Unique(_)))
}

/// What the judge says of `text`. `None` if there is no judge, or it is no constraint string.
fn verdict(text: &str, budget: u64, context: Context<'_>) -> Option<Verdict> {
    let read = |_| Notation::ConstraintString.read(text, context.options).ok();
    context.options.verdict(context.options.judge.and_then(read)?.puzzle.view(), budget)
}

#[derive(Default)]
struct Items {
    /// The line on which it starts, and its text so far.
    open: Option<(u64, String)>,
}

impl Format for Items {
    fn parse(&mut self, text: &[u8], ended: bool, sink: &mut Sink) -> Result<usize, ReadError> {
        each_line(text, ended, sink, |line, sink| self.read(&tidy_line(line), sink))
    }

    fn has_later_lines(&self) -> bool {
        true
    }

    fn finish(&mut self, sink: &mut Sink) {
        if let Some((line, text)) = self.open.take() {
            let variant = Notation::ConstraintString.read(&text, &sink.options);
            sink.push(Reading::new(line, variant.map(Cells::from_variant)));
        }
    }
}

impl Items {
    fn read(&mut self, line: &str, sink: &mut Sink) -> Result<(), ReadError> {
        // A lone word is more likely the end of a broken item than a remark.
        let is_word = self.open.is_some() && !is_comment(line) && !line.trim().contains(' ');
        if !is_word && !constraint_string::goes_on(line) {
            sink.skip(line);
            return Ok(());
        }
        let (first, text) = self.open.get_or_insert((sink.line, String::new()));
        text.push_str(&constraint_string::bare(line));
        if text.len() > limits::LINE {
            return Err(ReadError::RecordTooLarge { line: *first, limit: limits::LINE });
        }
        Ok(())
    }
}

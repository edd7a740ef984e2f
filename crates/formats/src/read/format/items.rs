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

/// The lines make one puzzle if many are no more than a part of one, or they have one solution
/// together.
pub(super) fn detect(sample: &Sample<'_>) -> Result<Finding, ReadError> {
    if !sample.has_items || !sample.is_last {
        return Ok(if sample.has_items { Finding::Wait } else { Finding::No });
    }
    let lines = &sample.records;
    let parts = lines.iter().filter(|line| constraint_string::is_part(&line.text)).count();
    let joined = || String::from_iter(lines.iter().map(|line| constraint_string::bare(&line.text)));
    if lines.len() < 2
        || 4 * parts < lines.len() && !is_unique(&joined(), JUDGE_BUDGET, sample.context)
    {
        return Ok(Finding::No);
    }
    Ok(Finding::after(sample.preamble.len(), Usual::default(), Items::default()))
}

/// Whether `line` is a puzzle as it stands, so that the lines after it need not be waited for. The
/// search is kept short, since the puzzle is about to be solved anyway.
pub(super) fn is_whole(line: &str, context: Context<'_>) -> bool {
    !constraint_string::is_part(line) && is_unique(line, JUDGE_BUDGET / 10_000, context)
}

/// Whether `text` is a constraint string with exactly one solution, as far as the judge can tell.
fn is_unique(text: &str, budget: u64, context: Context<'_>) -> bool {
    let read = |_| Notation::ConstraintString.read(text, context.options).ok();
    let variant = context.options.judge.and_then(read);
    let verdict = variant.and_then(|one| context.options.verdict(one.puzzle.view(), budget));
    matches!(verdict, Some(Verdict::Unique(_)))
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

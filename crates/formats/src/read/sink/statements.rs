//! Gives the rules on lines of their own, such as `Rules: windoku`, to their puzzles.

use super::{Reading, Sink};
use crate::Unreadable;
use crate::error::excerpt;
use crate::read::rules::{Stated, is_name_of};

/// Lines that state rules outside any record.
#[derive(Clone)]
pub(super) struct Statement {
    /// The first of them, and its number.
    text: String,
    line: u64,
    stated: Stated,
    /// Whether any is surely about rules, and does not just mention one.
    is_sure: bool,
}

impl Sink {
    pub(super) fn take_statement(&mut self, text: &str) {
        let (stated, is_sure) = Stated::of_line(text);
        // Under headings, one that states nothing ends the last one's rules.
        if stated.is_empty() && !(is_sure && (self.headings > 0 || self.count == 0)) {
            return;
        } else if let (Some((_, Some(waiting))), 0) = (&mut self.last, self.headings) {
            return waiting.stated.add(&stated);
        } else if self.last.as_ref().is_some_and(|(_, waiting)| waiting.is_some()) {
            self.flush();
        }
        let (text, line) = (excerpt(text.trim()), self.line);
        let all = self.statement.get_or_insert(Statement {
            text,
            line,
            stated: Stated::default(),
            is_sure,
        });
        all.stated.add(&stated);
        all.is_sure |= is_sure;
        // What one chunk has met must not change how another is read.
        if self.offset.is_some() {
            self.place_statement(None);
        }
    }

    /// Gives the lines since the last record to their puzzles, now that the `next` is known.
    ///
    /// Rules before the first puzzle are a heading, and those after the only one are its own.
    /// Between two puzzles they could belong to either, so both are in doubt.
    pub(super) fn place_statement(&mut self, next: Option<&mut Reading>) {
        let Some(Statement { text, line, mut stated, is_sure }) = self.statement.take() else {
            return;
        };
        if self.count == 0 && self.offset.is_none()
            || self.headings > 0 && is_sure && next.is_some()
        {
            // A mention that the caller has settled must not keep the puzzles off the fast path.
            let is_given = |word| self.options.rules.iter().any(|one| is_name_of(word, one.name()));
            stated.mentions.retain(|(word, _)| !self.options.ignore_unknown && !is_given(word));
            (self.stated, self.headings) = (stated, self.headings + usize::from(is_sure));
            return;
        }
        // After the last of several puzzles, they may be meant for all.
        let is_placed = !is_sure || next.is_some() || self.count == 1;
        if let Some(next) = next {
            stated = if is_sure { Stated::doubting(&text) } else { stated };
            next.stated.add(&stated);
        }
        match &mut self.newest {
            Some(newest) if is_placed => newest.stated.add(&stated),
            _ if stated.is_empty() => {}
            // Among many puzzles, a mention is a remark like any other.
            _ if !is_sure && self.offset.is_some() => {}
            _ if !is_sure => {
                self.warn(line, "this may state a rule, but arrived after its puzzle was answered")
            }
            _ => {
                let cause = format!(
                    "{text:?} states a rule, but not for which puzzles; put it before them"
                );
                self.push_fault(line, Unreadable::constraints(cause));
            }
        }
    }
}

//! One constraint string over many lines, as in Interactive Sudoku Solver's `.iss` files.

use super::sink::{Reading, Sink};
use crate::ReadError;
use crate::read::cells::Cells;
use crate::read::limits;
use crate::read::syntax::text::is_comment;
use crate::variants::{Notation, constraint_string};

#[derive(Debug, Default)]
pub(super) struct Parser {
    /// The line on which it starts, and its text so far.
    open: Option<(u64, String)>,
}

impl Parser {
    pub(super) fn read(&mut self, line: &str, sink: &mut Sink) -> Result<(), ReadError> {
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

    pub(super) fn finish(&mut self, sink: &mut Sink) {
        if let Some((line, text)) = self.open.take() {
            let variant = Notation::ConstraintString.read(&text, &sink.options);
            sink.push(Reading::new(line, variant.map(Cells::from_variant)));
        }
    }
}

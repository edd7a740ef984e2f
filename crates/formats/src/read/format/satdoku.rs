//! satdoku's files: `n k`, then n² numbers or dots, with commas optional beside a dot.
//!
//! The boxes are k×k, even where k² is less than the side.

use super::sniffer::Sample;
use super::vote::{SampleLine, Vote};
use super::{Finding, Format, each_line};
use crate::read::cells::Cells;
use crate::read::kind::Kind;
use crate::read::rules::Stated;
use crate::read::sink::{Reading, Sink};
use crate::read::spelling::Context;
use crate::read::text::{self, Token, is_delimiter, is_tabbed_row, tidy_line};
use crate::read::usual::Usual;
use crate::{ReadError, Unreadable};
use nonet_grid::{BoxShape, LayoutError, MAX_SIDE};

const LONGEST_VALUE: usize = 100;

pub(super) fn detect(sample: &Sample<'_>) -> Result<Finding, ReadError> {
    let is_satdoku = sample.may_be_any && has_header(sample.seen, sample.context);
    Ok(if is_satdoku { Finding::of(Satdoku::default()) } else { Finding::No })
}

/// Whether the first line is `n k`, and is not the shape of the grid or of its boxes.
fn has_header(seen: &[SampleLine], context: Context<'_>) -> bool {
    let mut lines = seen.iter().filter(|line| !matches!(line.kind, Kind::Gap | Kind::Status(_)));
    let Some((side, k, values)) = lines.next().and_then(|line| header(&line.text)) else {
        return false;
    };
    let Some(next) = lines.next().filter(|_| values.is_empty()) else { return !values.is_empty() };
    let cells: Vec<&str> =
        next.text.split([' ', ',', ';', '\t']).filter(|cell| !cell.is_empty()).collect();
    let width = if let [symbols] = cells[..] { symbols.len() } else { cells.len() };
    let is_row = cells.len() == 1 || cells.iter().all(|cell| Token::is_cell(cell));
    let heads_rows = k > 1 && (is_row && side.checked_mul(k) == Some(width) || side == k);
    let counts_puzzles = matches!(next.vote, Vote::Puzzle)
        && !next.text.contains(',')
        && context
            .read_text(&next.text)
            .is_ok_and(|cells| cells.side() != side && cells.side() == k);
    // Where spaces are the blanks, a first row with two givens looks like a header.
    let has_gaps = width < side && next.text.contains("  ") && !next.text.contains(['.', ',', '0']);
    let is_drawn = next.text.contains('|') || next.kind == Kind::Border;
    side >= k && !has_gaps && !heads_rows && !counts_puzzles && !is_drawn
}

/// The side and the side of a box, if `line` is satdoku's header, and any values that follow them.
fn header(line: &str) -> Option<(usize, usize, &str)> {
    let (side, rest) = line.trim().split_once([' ', '\t']).filter(|_| !is_tabbed_row(line))?;
    let (k, values) = rest.trim_start().split_once([' ', '\t']).unwrap_or((rest.trim_start(), ""));
    let (side, k): (usize, usize) = (side.parse().ok()?, k.parse().ok()?);
    let are_values = values.contains([',', '.'])
        && !values.trim().contains([' ', '\t'])
        && values.len() >= side.saturating_mul(side);
    (side > 0 && k > 0 && (values.is_empty() || are_values)).then_some((side, k, values))
}

#[derive(Default)]
pub(super) struct Satdoku {
    /// The open puzzle's line, side and side of a box.
    header: Option<(u64, usize, usize)>,
    /// Its values so far, as far as there is room for them, each followed by a comma; and their
    /// number.
    values: String,
    found: usize,
}

impl Format for Satdoku {
    fn parse(&mut self, text: &[u8], ended: bool, sink: &mut Sink) -> Result<usize, ReadError> {
        each_line(text, ended, sink, |line, sink| {
            self.read(&tidy_line(line), sink);
            Ok(())
        })
    }

    fn finish(&mut self, sink: &mut Sink) {
        let Some((line, side, k)) = self.header.take() else { return };
        let context = Context::new(&sink.options, Usual::default());
        let (found, expected) = (self.found, side.saturating_mul(side));
        let symbols = || self.values.replace(',', "");
        let cells = match self.numerals(side).filter(|_| sink.options.symbols.is_none()) {
            Some(givens) if found == expected => Ok(Cells::from_digits(side, givens)),
            _ if side > MAX_SIDE => Err(LayoutError::Side(side).into()),
            _ if found == expected => {
                context.read_cells(&Vec::from_iter(self.values.split_terminator(',')))
            }
            _ if side <= 9 && symbols().len() == expected => context.read_symbols(&symbols()),
            _ => Err(Unreadable::CellCount { found, expected }),
        };
        let stated = Stated::with_boxes(Some(BoxShape::new(k, k)));
        sink.push(Reading::new(line, cells).stating(stated));
    }
}

impl Satdoku {
    fn read(&mut self, mut line: &str, sink: &mut Sink) {
        if text::is_empty_row(line) || text::is_comment(line) {
            return;
        } else if let Some(word) = text::status_word(line) {
            self.finish(sink);
            return sink.push_fault(sink.line, Unreadable::Status { word });
        } else if let Some((side, k, values)) = header(line) {
            self.finish(sink);
            self.values.clear();
            (self.header, self.found, line) = (Some((sink.line, side, k)), 0, values);
        }
        let Some((_, side, _)) = self.header else {
            let cause = "found values, expected a header with the side and the side of a box";
            return sink.push_fault(sink.line, Unreadable::syntax(cause));
        };
        let was_empty = self.found == 0;
        let mut length = 0;
        for symbol in line.chars().chain([',']) {
            let (is_gap, is_dot) = (symbol.is_whitespace() || is_delimiter(symbol), symbol == '.');
            if length > 0 && (is_gap || is_dot) {
                self.end_value();
                length = 0;
            }
            // A value too long to be a digit is kept only as far as a message would quote it.
            if !is_gap && length < LONGEST_VALUE && self.found < MAX_SIDE * MAX_SIDE {
                self.values.push(symbol);
            }
            length += usize::from(!is_gap && !is_dot);
            if is_dot {
                self.end_value();
            }
        }
        // A grid on one line is answered at once; one in rows may yet have a row too many.
        if was_empty && Some(self.found) == side.checked_mul(side) {
            self.finish(sink);
        }
    }

    /// The values as digits, if each is a dot or one numeral, as is usual.
    fn numerals(&self, side: usize) -> Option<Vec<u8>> {
        let pairs = self.values.as_bytes().as_chunks().0;
        let is_usual = |&[symbol, end]: &[u8; 2]| {
            (end == b',') & ((symbol == b'.') | (usize::from(symbol.wrapping_sub(b'1')) < side))
        };
        (side <= 9 && pairs.iter().fold(true, |all, pair| all & is_usual(pair)))
            .then(|| pairs.iter().map(|&[symbol, _]| symbol.saturating_sub(b'0')).collect())
    }

    fn end_value(&mut self) {
        self.values.extend((self.found < MAX_SIDE * MAX_SIDE).then_some(','));
        self.found += 1;
    }
}

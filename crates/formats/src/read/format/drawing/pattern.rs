//! Drawings that fit the [pattern](GridPattern) of an earlier one.

use super::split::Line;
use crate::read::cells::Cells;
use crate::read::format::pattern::GridPattern;
use crate::read::kind::{self, Kind};
use crate::read::rules::Stated;
use crate::read::sink::{Label, Reading, Sink};
use crate::read::spelling::Context;
use crate::read::text::{line_end, tidy_line};
use crate::records::Kept;

/// One drawing, and all that was made of it but for its digits.
pub(super) struct DrawingPattern {
    pattern: GridPattern,
    cells: Cells,
    stated: Stated,
    label: Label,
    /// How many lines come before its first row, and how many it has in all.
    top: u64,
    height: u64,
}

impl DrawingPattern {
    /// `reading` is what these `lines` hold.
    pub(super) fn new(
        lines: &[Line],
        has_returns: bool,
        reading: &Reading,
        context: Context<'_>,
    ) -> Option<Self> {
        let cells = reading.cells.as_ref().ok()?;
        (cells.marks.is_none() && cells.variant.is_none() && cells.notes.is_empty())
            .then_some(())?;
        let (end, mut text) = (if has_returns { "\r\n" } else { "\n" }, String::new());
        for (index, line) in lines.iter().enumerate() {
            // Empty lines between the bands are not among the lines.
            let ends = lines.get(index + 1).map_or(1, |next| next.number - line.number);
            text += &(line.text.clone() + &end.repeat(ends.min(4) as usize));
        }
        let pattern =
            GridPattern::new(text.as_bytes(), &cells.givens, cells.spelling.symbols, context)?;
        Some(Self {
            cells: cells.clone(),
            stated: reading.stated.clone(),
            label: Label::of(&lines[0].text),
            top: reading.line - lines[0].number,
            height: pattern.lines(),
            pattern,
        })
    }

    /// Reads the puzzles at the start of `text` that fit, and returns their length. `label` is what
    /// a title has called the first.
    pub(super) fn read(&self, text: &[u8], label: &mut Option<Label>, sink: &mut Sink) -> usize {
        let mut givens = Vec::new();
        let Some(length) = self.puzzle(text, &mut givens) else { return 0 };
        // Any other line could be one more row.
        let next = tidy_line(&text[length..][..line_end(&text[length..])]);
        if length == text.len()
            || !next.is_empty() && kind::of(&next, sink.context()) != Kind::Title
        {
            return 0;
        } else if next.is_empty()
            && label.is_none()
            && let length @ 1.. = self.read_all(text, sink)
        {
            return length;
        }
        let cells = Cells { givens, ..self.cells.clone() };
        let reading = Reading::new(sink.line + self.top, Ok(cells));
        sink.push_or_pair(reading.stating(self.stated.clone()), label.take().unwrap_or(self.label));
        sink.line += self.height;
        length
    }

    /// Reads each puzzle that has an empty line and another puzzle after it. The last is left,
    /// since its solution or its rules may follow.
    fn read_all(&self, text: &[u8], sink: &mut Sink) -> usize {
        let Some(layout) = sink.start_plain_run(self.stated.clone()) else { return 0 };
        let (Sink { records, line, count, .. }, mut at) = (sink, 0);
        records.extend(&layout, self.pattern.symbols, text.len(), |givens, found| {
            let mut taken = givens.len();
            let mut length = self.puzzle(text, givens);
            while let Some(end) = length.map(|length| at + length)
                && let gap @ (b"\n" | b"\r\n") = &text[end..][..line_end(&text[end..])]
            {
                length = self.puzzle(&text[end + gap.len()..], givens);
                if length.is_some() {
                    found.push((*line + self.top, Kept::Nowhere));
                    (*line, *count) = (*line + self.height + 1, *count + 1);
                    (at, taken) = (end + gap.len(), taken + layout.cell_count());
                }
            }
            givens.truncate(taken);
        });
        at
    }

    /// Appends the grid that starts `text` and returns its length, if it fits and is surely a
    /// puzzle. A solution has no blank, and a map of regions has equal neighbours.
    #[inline]
    fn puzzle(&self, text: &[u8], givens: &mut Vec<u8>) -> Option<usize> {
        let start = givens.len();
        let length = self.pattern.read(text, givens)?;
        let cells = &givens[start..];
        let alike = cells.iter().zip(&cells[1..]).map(|(&a, &b)| u32::from((a == b) & (a != 0)));
        if cells.contains(&0) && (alike.sum::<u32>() as usize) < self.cells.side() / 2 + 2 {
            return Some(length);
        }
        givens.truncate(start);
        None
    }
}

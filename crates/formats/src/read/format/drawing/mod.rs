//! Grids with a row a line: drawings, sheets, rows of numbers and grids of candidates.
//!
//! Rows are held until an empty line, a title or the end shows where they stop. Only then are they
//! divided into grids, so that a grid with a row missing cannot borrow one from the next. If grids
//! follow each other with nothing between, a missing row makes the whole run one unreadable record.
//!
//! Frames may be ASCII or Unicode. They give the box shape, and so does a heading such as `3 2`
//! (height, width). Spaces serve as blanks between the bars of a frame; with no bars, a sparse grid
//! is often refused. SadMan's `[State]` and `[PencilMarks]` are a player's notes, and constrain
//! nothing.

mod aligned;
mod division;
mod pattern;
mod split;
mod style;

use super::lines::Fields;
use super::pattern::GridPattern;
use super::sniffer::Sample;
use super::vote::are_rows;
use super::{Finding, Format, lists};
use crate::read::appearance::is_common_side;
use crate::read::areas;
use crate::read::keys::Key;
use crate::read::kind::{self, Kind, row_width};
use crate::read::overlapping;
use crate::read::rules::Stated;
use crate::read::sink::{Label, Reading, Sink};
use crate::read::text::{
    self, Start, count_lines, decode, is_object, line_end, sole_blank, tidy_line, whole_lines,
};
use crate::read::thresholds::{CLASSIC_SIDE, LONGEST_SYMBOL_ROW};
use crate::read::{diagnose, limits};
use crate::value::unused_name;
use crate::variants::Notation;
use crate::variants::constraint_string::is_rule_line;
use crate::{Column, ReadError, Unreadable};
use division::Division;
use pattern::DrawingPattern;
use split::{Line, Style};
use std::collections::VecDeque;
use std::mem;

pub(crate) fn detect(sample: &Sample<'_>) -> Result<Finding, ReadError> {
    if !sample.may_be_any {
        return Ok(Finding::No);
    }
    Ok(match are_rows(sample.seen, sample.is_last)? {
        // A few triples look like short rows.
        Some(_) if !sample.is_last && sample.triples.goes_on() => Finding::Wait,
        Some(true) => Finding::of(Drawings::default()),
        Some(false) => Finding::No,
        None => Finding::Wait,
    })
}

/// Sections of a SadMan file that hold a player's work rather than givens.
const OTHER_SECTIONS: [&str; 5] = ["state", "pencilmarks", "colours", "colors", "solution"];

#[derive(Default)]
pub(crate) struct Drawings {
    held: Vec<Line>,
    /// Roughly the memory that dividing the held lines would take.
    weight: usize,
    /// How many cells the last row seems to have, and how many such rows have followed each other.
    run: (usize, usize),
    /// How many of the held lines came before the last gap, as the first bands of a grid may.
    before_gap: usize,
    /// The empty lines just read, and the most that have stood inside the held rows.
    gap: usize,
    inner_gap: usize,
    /// The words after some of the held rows, each with its line.
    remarks: VecDeque<(u64, String)>,
    /// The number and the width of a comment that may be a row, whose first symbol is `#` or `%`.
    comment: (u64, usize),
    /// What the last title called the grid under it.
    label: Option<Label>,
    /// How the last grid was written, and its side.
    usual: Option<(Style, usize)>,
    /// The pattern of the grids so far, once there are many.
    pattern: Option<DrawingPattern>,
    /// Whether the last line ended in CRLF.
    has_returns: bool,
    /// The columns of the table in Markdown that is being read, if its first has the rows' labels.
    labelled_columns: Option<usize>,
    has_puzzle_section: bool,
    in_other_section: bool,
    /// In a section of entries or pencil marks, how many of its cells have been read.
    noted: Option<usize>,
}

impl Format for Drawings {
    fn parse(&mut self, text: &[u8], ended: bool, sink: &mut Sink) -> Result<usize, ReadError> {
        let (text, mut at) = (&text[..whole_lines(text, ended)], 0);
        while at < text.len() {
            let line = &text[at..][..line_end(&text[at..])];
            let is_between = self.held.is_empty() && !self.in_other_section;
            if let Some(pattern) = self.pattern.as_ref().filter(|_| is_between)
                && let length @ 1.. = pattern.read(&text[at..], &mut self.label, sink)
            {
                (at, self.gap) = (at + length, 0);
                continue;
            }
            match self.read_areas(&text[at..], ended, sink) {
                None => break,
                Some(0) => {}
                Some(length) => {
                    at += length;
                    continue;
                }
            }
            self.has_returns = line.ends_with(b"\r\n");
            if !self.read_other(line, true, sink) {
                self.read(&tidy_line(line), sink);
            }
            (sink.line, at) = (sink.line + u64::from(line.ends_with(b"\n")), at + line.len());
        }
        Ok(at)
    }

    fn has_later_lines(&self) -> bool {
        true
    }

    /// Reads whatever is held, since no more rows can join it.
    fn finish(&mut self, sink: &mut Sink) {
        self.settle(sink, true);
    }
}

impl Drawings {
    pub(super) fn is_unused(&self) -> bool {
        self.usual.is_none() && self.held.is_empty()
    }

    /// Reads the overlapping grids, cages or regions that start `text`, and returns their length,
    /// which is 0 if there are none. `None` if it takes more lines to tell.
    pub(super) fn read_areas(
        &mut self,
        text: &[u8],
        ended: bool,
        sink: &mut Sink,
    ) -> Option<usize> {
        // They cannot start in the middle of a grid, and looking for them takes time.
        let (width, (last_width, rows)) = (row_width(&decode(&text[..line_end(text)])), self.run);
        let is_inside = !self.held.is_empty() && width == last_width && !rows.is_multiple_of(width);
        if is_inside || self.in_other_section || sink.options.symbols.is_some() {
            return Some(0);
        }
        // Rows that are still held may be the start of a plain grid.
        let may_start = self.held.len() == self.before_gap;
        match may_start.then(|| overlapping::at_start(text, ended, &sink.options)) {
            None | Some(Start::Other) => {}
            Some(Start::Unknown) => return None,
            Some(Start::Found((cells, length))) => {
                self.finish(sink);
                sink.push_or_pair(
                    Reading::new(sink.line, cells),
                    self.label.take().unwrap_or_default(),
                );
                (sink.line, self.gap) = (sink.line + count_lines(&text[..length]) as u64, 0);
                return Some(length);
            }
        }
        let section = match areas::at_start(text, ended, sink.hints()) {
            Start::Other => return Some(0),
            Start::Unknown => return None,
            Start::Found(section) => section,
        };
        let length = section.length;
        self.finish(sink);
        sink.take_areas(section);
        (sink.line, self.gap, self.label) =
            (sink.line + count_lines(&text[..length]) as u64, 0, None);
        Some(length)
    }

    /// Reads `line` if it is a JSON object, or constraints for the grid before it, and returns
    /// whether it was.
    pub(super) fn read_other(&mut self, line: &[u8], is_drawn: bool, sink: &mut Sink) -> bool {
        let follows_grid = sink.follows_grid.unwrap_or(is_drawn) || !self.held.is_empty();
        if is_object(line) {
            self.finish(sink);
            sink.push(lists::read_object(line, sink));
        } else if follows_grid && is_rule_line(&tidy_line(line)) {
            self.finish(sink);
            sink.skip(&tidy_line(line));
        } else {
            return false;
        }
        true
    }

    pub(crate) fn read(&mut self, line: &str, sink: &mut Sink) {
        let unlabelled = self.without_markdown_label(line, sink);
        let line = unlabelled.as_deref().unwrap_or(line);
        let (number, text) = (sink.line, kind::bare_row(line));
        let remarked = kind::row_and_remark(text, self.run.0).filter(|_| !self.held.is_empty());
        let (text, remark) =
            remarked.filter(|_| !self.run.1.is_multiple_of(self.run.0)).unwrap_or((text, ""));
        self.remarks.extend((!remark.is_empty()).then(|| (number, remark.to_owned())));
        let kind = kind::of(text, sink.context());
        if let Some(name) = text::section(text).filter(|_| kind == Kind::Title) {
            let name = name.to_ascii_lowercase();
            self.has_puzzle_section |= name == "puzzle";
            self.noted = OTHER_SECTIONS[..2].contains(&name.as_str()).then_some(0);
            self.in_other_section = name != "puzzle"
                && (self.has_puzzle_section || OTHER_SECTIONS.contains(&name.as_str()));
        }
        if let (Some(noted), None) = (&mut self.noted, text::section(text)) {
            read_notes(line.trim(), noted, sink);
        }
        if kind == Kind::Gap {
            if text::is_comment(line) {
                sink.skip(line);
            }
            self.gap += 1;
            let is_final =
                (1..self.gap).contains(&self.inner_gap) || self.held.len() > limits::WAITING_ROWS;
            if is_final || self.held.len() > self.before_gap {
                self.settle(sink, is_final);
            }
            let width = row_width(line);
            if width > CLASSIC_SIDE && (self.held.is_empty() || width == self.run.0) {
                self.comment = (number, width);
            }
            return;
        }
        self.inner_gap = self.inner_gap.max(mem::take(&mut self.gap) * self.before_gap.min(1));
        // A nearly empty row of a 49×49 looks like a whole 7×7.
        let (width, rows) = self.run;
        let is_inside = !self.held.is_empty() && rows < width && text.len() == width;
        let is_whole = matches!(kind, Kind::Row | Kind::Title)
            && kind::holds_whole_grid(text, sink.context())
            && !(is_inside && width > LONGEST_SYMBOL_ROW && Notation::of(text).is_none());
        let is_row =
            !is_whole && !self.in_other_section && !matches!(kind, Kind::Title | Kind::Status(_));
        // One frame ends where the next begins.
        let is_frame = |kind: Kind, text: &str| kind == Kind::Border && sole_blank(text).is_none();
        if !is_row
            || is_frame(kind, text)
                && self.held.last().is_some_and(|last| is_frame(last.kind, &last.text))
        {
            self.finish(sink);
        }
        match kind {
            Kind::Title if !is_whole => {
                // A saved game's puzzle waits for the player's sections.
                let is_game = text.trim().eq_ignore_ascii_case("[puzzle]");
                self.label = Some(if is_game { Label::Puzzle } else { Label::of(text) });
                sink.skip(text);
            }
            _ if self.in_other_section => {}
            Kind::Status(word) => sink.push_fault(number, Unreadable::Status { word }),
            _ if is_whole => push_line(number, line, sink),
            _ => self.hold(Line { number, kind, text: text.to_owned() }, sink),
        }
    }

    /// `line` without its first field, if it belongs to a table in Markdown that has one column
    /// more than a grid. The header of such a table only numbers the columns, and is dropped.
    fn without_markdown_label(&mut self, line: &str, sink: &Sink) -> Option<String> {
        let Some(inside) = line.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'))
        else {
            self.labelled_columns = None;
            return None;
        };
        let columns = inside.split('|').count();
        let is_rule = inside.contains("--") && inside.chars().all(|c| "|-: ".contains(c));
        if is_rule && is_common_side(columns - 1) && self.held.len() <= 1 {
            self.held.retain(|header| header.number + 1 != sink.line);
            self.labelled_columns = Some(columns);
        }
        let (_, cells) =
            inside.split_once('|').filter(|_| self.labelled_columns == Some(columns))?;
        Some(format!("|{}|", cells.replace("**", "")))
    }

    fn hold(&mut self, line: Line, sink: &mut Sink) {
        if line.kind != Kind::Border {
            let width = row_width(&line.text);
            let goes_on = !self.held.is_empty() && width == self.run.0;
            self.run = (width, if goes_on { self.run.1 + 1 } else { 1 });
        }
        self.weight += limits::ROW_WEIGHT.0 + limits::ROW_WEIGHT.1 * line.text.len();
        self.held.push(line);
        if self.weight <= limits::RECORD {
            return;
        }
        // Let go of the leading grids of a very long run.
        let mut held = mem::take(&mut self.held);
        let used =
            self.divide(&held, true).and_then(|division| self.push_grids(&held, &division, sink));
        held.drain(..used.unwrap_or(0));
        (self.held, self.weight, self.before_gap) = (held, 0, 0);
        if used.is_none() {
            self.finish(sink);
        }
    }

    /// Divides `lines` as the last grid was. If they do not fit that, they are sniffed.
    fn divide<'a>(&self, lines: &'a [Line], goes_on: bool) -> Option<Division<'a>> {
        let usual = self.usual.filter(|(style, _)| style.keeps_all()).and_then(|(style, side)| {
            Division::new(lines, style, goes_on)
                .filter(|found| found.side == side && found.is_whole())
        });
        usual.or_else(|| style::divide(lines, goes_on))
    }

    fn settle(&mut self, sink: &mut Sink, is_final: bool) {
        let (mut held, before_gap) = (mem::take(&mut self.held), mem::take(&mut self.before_gap));
        let division = self.divide(&held, false);
        if division.as_ref().and_then(|division| self.push_grids(&held, division, sink)).is_none() {
            let fault = division.and_then(|division| division::fault(&held, &division));
            let is_short = fault.iter().all(
                |(_, cause)| matches!(cause, Unreadable::RowCount { found, side } if found < side),
            );
            match fault {
                _ if is_short && !is_final => {
                    return (self.before_gap, self.held) = (held.len(), held);
                }
                // The rows before the gap were a grid of their own after all.
                _ if !is_short && (1..held.len()).contains(&before_gap) => {
                    let later = held.split_off(before_gap);
                    self.held = held;
                    self.settle(sink, true);
                    self.held = later;
                    return self.settle(sink, is_final);
                }
                Some((number, Unreadable::RowCount { found: 1, .. })) => {
                    let line = held.iter().find(|line| line.number == number);
                    push_line(number, line.map_or("", |line| &line.text), sink);
                }
                Some((number, cause @ Unreadable::RowCount { side, .. }))
                    if is_short && side == self.comment.1 =>
                {
                    let cause = format!(
                        "{cause}; line {} was skipped as a comment, so if it is a row, give the alphabet with --symbols",
                        self.comment.0
                    );
                    sink.push_fault(number, Unreadable::syntax(cause));
                }
                Some((number, cause)) => sink.push_fault(
                    number,
                    diagnose::of_rows(cause, held.iter().map(|line| &*line.text)),
                ),
                None => {}
            }
        }
        (self.weight, self.inner_gap, self.comment) = (0, 0, (0, 0));
    }

    /// Returns how many of the `lines` the grids take up, if there are any.
    fn push_grids(
        &mut self,
        lines: &[Line],
        division: &Division<'_>,
        sink: &mut Sink,
    ) -> Option<usize> {
        if style::is_stray(lines, division, sink.context()) {
            return None;
        }
        for rows in division.grids() {
            let texts: Vec<&str> = rows.iter().flat_map(|row| row.cells.iter().copied()).collect();
            let (row, cells) = match diagnose::row_length(rows.iter().map(|row| row.cells.len())) {
                Some((row, cause)) => (row, Err(cause)),
                None => (0, sink.context().read_cells(&texts)),
            };
            let stated = Stated::with_boxes(style::boxes(lines, rows));
            let mut reading = Reading::new(lines[rows[row].index].number, cells).stating(stated);
            if division.starts.len() == 1 && sink.count > 0 && GridPattern::is_due(sink.count) {
                let pattern =
                    DrawingPattern::new(lines, self.has_returns, &reading, sink.context());
                self.pattern =
                    pattern.filter(|_| division.style.keeps_all()).or(self.pattern.take());
            }
            let own = lines[rows[0].index].number..=lines[rows[rows.len() - 1].index].number;
            while let Some((line, remark)) =
                self.remarks.front().filter(|(line, _)| line <= own.end())
            {
                let is_note = own.contains(line) && !reading.stated.take(Key::Note, "", remark);
                let name = unused_name("note", |name| {
                    reading.details.columns.iter().any(|one| one.name == name)
                })
                .into_owned();
                reading.details.columns.extend(is_note.then(|| Column::new(name, remark.clone())));
                self.remarks.pop_front();
            }
            let title = self.label.take();
            sink.push_or_pair(reading, title.unwrap_or_else(|| Label::of(&lines[0].text)));
            self.usual = Some((division.style, division.side));
        }
        Some(division.grids().last()?.last()?.index + 1)
    }
}

/// Reads a row of a SadMan file's entries, a character each, or of its marks, between commas.
fn read_notes(row: &str, noted: &mut usize, sink: &mut Sink) {
    let Some(cells) = sink.waiting_cells().filter(|_| !row.is_empty()) else { return };
    let texts: Vec<&str> =
        if row.contains(',') { row.split(',').collect() } else { row.matches(|_| true).collect() };
    if texts.len() == cells.side() {
        texts.iter().zip(*noted..).for_each(|(text, cell)| cells.note(cell, text));
    }
    *noted += cells.side();
}

fn push_line(number: u64, line: &str, sink: &mut Sink) {
    let reading = Fields::new(line, sink.context(), None).reading(number, sink);
    sink.push_or_pair(reading, Label::of(line));
}

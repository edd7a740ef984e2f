//! Writes a constraint string. A rule gets the program's own item where that means just the same,
//! and otherwise its primitives are written with the program's general rules.
//!
//! | File | Writes |
//! |---|---|
//! | `board.rs` | The shape, the cells outside the grid and the houses |
//! | `named.rs` | The rules that the program has a name for |
//! | `general.rs` | Primitives |

mod board;
mod general;
mod named;

use crate::variants::site::{Lack, lacking};
use nonet_grid::{ConstraintKind, DigitSet, Layout, Position, PuzzleView};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::fmt::{Display, Write as _};

pub(in crate::variants) fn write(puzzle: PuzzleView<'_>) -> Result<String, Lack> {
    let layout = puzzle.layout();
    let mut items = Items::new(layout)?;
    let limited = (0..layout.cell_count()).map(|at| (layout.position(at), puzzle.candidates(at)));
    items.candidates(limited.filter(|(_, digits)| digits.len() < layout.side()));

    let primitives = LazyCell::new(|| layout.primitives_by_rule());
    let mut lacked = Vec::new();
    let mut in_general = |items: &mut Items<'_>, index: usize| {
        let (kind, primitives) = &primitives[index];
        items.unnamed.insert(*kind);
        if primitives.iter().try_for_each(|one| items.primitive(one, kind.name())).is_none() {
            lacked.push(*kind);
        }
    };
    for (index, constraint) in layout.constraints().iter().enumerate() {
        let start = items.text.len();
        if items.constraint(constraint).is_none() {
            // A choice may have been written in part.
            items.text.truncate(start);
            items.open_line = None;
            in_general(&mut items, index);
        }
    }
    let kinds = layout.rules().iter().filter_map(|rule| rule.constraint_kind());
    for (kind, index) in kinds.zip(layout.constraints().len()..) {
        if items.flag(kind).is_none() {
            in_general(&mut items, index);
        }
    }
    lacking(lacked).map(|()| items.text)
}

/// A constraint string so far.
struct Items<'a> {
    layout: &'a Layout,
    text: String,
    board: board::Board,
    /// The start of the last item, if further lines of its rule may join it.
    open_line: Option<String>,
    /// What may come only once in a group, such as a clue of one kind at one place.
    taken: HashSet<String>,
    /// The digits that the group's items have left to some cells.
    limits: HashMap<Position, DigitSet>,
    /// The kinds of rule that have been written in primitives, or within a choice.
    unnamed: HashSet<ConstraintKind>,
    /// Whether the lines with full-rank clues may equal others, once one has said.
    ties: Option<bool>,
}

impl Items<'_> {
    /// Adds an item: its name and any other arguments, and then `cells`.
    fn add(&mut self, start: impl Display, cells: &[Position]) {
        self.open_line = None;
        _ = write!(self.text, ".{start}");
        cells.iter().for_each(|&cell| self.add_cell(Some(cell)));
    }

    /// Adds an argument that is a cell, or else the dash that parts two lists.
    fn add_cell(&mut self, cell: Option<Position>) {
        self.text.push('~');
        match cell {
            Some(cell) => self.board.name(cell, &mut self.text),
            None => self.text.push('-'),
        }
    }

    /// Adds a line of a table or an automaton. Lines that follow each other share the packed text.
    fn add_line(&mut self, start: &str, name: &str, cells: impl Iterator<Item = Option<Position>>) {
        let start = format!("{start}~_{}", utf8_percent_encode(name, NON_ALPHANUMERIC));
        match self.open_line.as_ref() == Some(&start) {
            true => self.text.push('~'),
            false => self.add(&start, &[]),
        }
        cells.for_each(|cell| self.add_cell(cell));
        self.open_line = Some(start);
    }

    /// Limits each of some cells to its digits.
    fn candidates(&mut self, cells: impl Iterator<Item = (Position, DigitSet)>) {
        let (empty, others): (Vec<_>, Vec<_>) = cells.partition(|&(cell, digits)| {
            // The program joins all the limits on a cell into one.
            let left = self.limits.entry(cell).or_insert(digits);
            *left = *left & digits;
            left.is_empty()
        });
        // It has no spelling for a cell without candidates, but none can meet this sum.
        empty.into_iter().for_each(|(cell, _)| self.add("Sum~-1", &[cell]));
        if !others.is_empty() {
            self.add("", &[]);
        }
        for (cell, digits) in others {
            self.add_cell(Some(cell));
            digits.iter().for_each(|digit| _ = write!(self.text, "_{}", self.layout.value(digit)));
        }
    }

    /// Adds an `Or` of what `write` adds for each of the `options`.
    fn any<T>(
        &mut self,
        options: &[T],
        mut write: impl FnMut(&mut Self, &T) -> Option<()>,
    ) -> Option<()> {
        self.add("Or", &[]);
        for option in options {
            self.add("And", &[]);
            let (start, taken) = (self.text.len(), std::mem::take(&mut self.taken));
            let limits = std::mem::take(&mut self.limits);
            let written = write(self, option);
            (self.taken, self.limits, self.open_line) = (taken, limits, None);
            written?;
            match self.text[start..].matches('.').count() {
                1 => self.text.replace_range(start - ".And".len()..start, ""),
                _ => self.add("End", &[]),
            }
        }
        self.add("End", &[]);
        Some(())
    }

    /// Takes a place that may be used only once, unless it has been.
    fn take(&mut self, place: String) -> Option<()> {
        self.taken.insert(place).then_some(())
    }
}

fn joined(numbers: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(between)
}

fn require(is_met: bool) -> Option<()> {
    is_met.then_some(())
}

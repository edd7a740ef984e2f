//! What became of each puzzle, kept in about ten bytes instead of a whole [`PuzzleRow`].

use super::answer::Answer;
use super::columns::Numbers;
use crate::records::{PuzzleRow, Status};
use nonet_strategy::Counters;
use std::collections::BTreeMap;

/// The columns of a [`PuzzleRow`] that depend on the strategy.
#[derive(Clone, Copy, Debug)]
pub(super) struct Measurement<'a> {
    pub(super) status: Status,
    pub(super) solutions: Option<u64>,
    pub(super) ns: Option<u64>,
    pub(super) guesses: Option<u64>,
    pub(super) backtracks: Option<u64>,
    pub(super) note: &'a str,
}

impl<'a> Measurement<'a> {
    /// A failed answer has no time and no counters, since they would measure nothing.
    pub(super) fn new(answer: &'a Answer, ns: Option<u64>, counters: Counters) -> Self {
        let if_timed = |number: Option<u64>| number.filter(|_| answer.status.is_timed());
        Self {
            status: answer.status,
            solutions: answer.solutions,
            ns: if_timed(ns),
            guesses: if_timed(counters.guesses()),
            backtracks: if_timed(counters.backtracks()),
            note: &answer.note,
        }
    }

    pub(super) fn of_row(row: &'a PuzzleRow) -> Self {
        let PuzzleRow { status, solutions, ns, guesses, backtracks, ref note, .. } = *row;
        Self { status, solutions, ns, guesses, backtracks, note }
    }

    /// How many solutions there are, up to the limit, if the search ran to its end.
    pub(super) fn count(self) -> Option<u64> {
        self.solutions.filter(|_| self.status.is_answered())
    }

    pub(super) fn write_to(self, row: &mut PuzzleRow) {
        (row.status, row.solutions, row.ns) = (self.status, self.solutions, self.ns);
        (row.guesses, row.backtracks) = (self.guesses, self.backtracks);
        self.note.clone_into(&mut row.note);
    }
}

/// A measurement for each position that has been attempted.
#[derive(Debug, Default)]
pub(super) struct Measurements {
    statuses: Vec<Option<Status>>,
    solutions: Numbers,
    ns: Numbers,
    guesses: Numbers,
    backtracks: Numbers,
    /// Few puzzles have one.
    notes: BTreeMap<usize, String>,
}

impl Measurements {
    /// One past the last position that has a measurement.
    pub(super) fn end(&self) -> usize {
        self.statuses.len()
    }

    pub(super) fn get(&self, position: usize) -> Option<Measurement<'_>> {
        Some(Measurement {
            status: (*self.statuses.get(position)?)?,
            solutions: self.solutions.get(position),
            ns: self.ns.get(position),
            guesses: self.guesses.get(position),
            backtracks: self.backtracks.get(position),
            note: self.notes.get(&position).map_or("", String::as_str),
        })
    }

    /// Each measurement, with its position.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, Measurement<'_>)> {
        (0..self.end()).filter_map(|position| Some((position, self.get(position)?)))
    }

    pub(super) fn set(&mut self, position: usize, measurement: Measurement<'_>) {
        self.statuses.resize(self.end().max(position + 1), None);
        self.statuses[position] = Some(measurement.status);
        self.solutions.set(position, measurement.solutions);
        self.ns.set(position, measurement.ns);
        self.guesses.set(position, measurement.guesses);
        self.backtracks.set(position, measurement.backtracks);
        self.set_note(position, measurement.note);
    }

    /// Replaces a measurement by the `fault` that was found in it later.
    pub(super) fn set_fault(&mut self, position: usize, fault: &Answer) {
        self.set(position, Measurement::new(fault, None, Counters::UNKNOWN));
    }

    pub(super) fn set_note(&mut self, position: usize, note: &str) {
        match note {
            "" => self.notes.remove(&position),
            _ => self.notes.insert(position, note.to_owned()),
        };
    }
}

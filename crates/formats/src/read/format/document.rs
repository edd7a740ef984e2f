//! What JSON and XML share: records with named values, inside scopes whose rules hold for them all.

use super::lists::nested;
use crate::error::excerpt;
use crate::read::cells::Cells;
use crate::read::keys::Key;
use crate::read::names::{Content, choose_puzzle, choose_solution, is_solution_name};
use crate::read::node::Member;
use crate::read::rules::Stated;
use crate::read::sink::{Reading, Sink};
use crate::read::spelling::Context;
use crate::read::thresholds::CLASSIC_SIDE;
use crate::read::{areas, diagnose, limits};
use crate::{Column, ColumnError, ReadError, Unreadable};

/// A list, object or element that is open, with what its `own` syntax keeps about it.
#[derive(Default)]
pub(super) struct Scope<T> {
    pub(super) line: u64,
    pub(super) members: Vec<Member>,
    pub(super) own: T,
    /// How many records came before it.
    pub(super) first: usize,
    /// How many members it had when some of its records were handed on.
    pub(super) known: Option<usize>,
}

/// The open scopes, and the records that wait for their end, since a rule may yet follow.
#[derive(Default)]
pub(super) struct Document<T> {
    pub(super) outside: Scope<T>,
    pub(super) open: Vec<Scope<T>>,
    pub(super) held: Vec<Reading>,
    sent: usize,
    /// Roughly the memory of those that are held.
    weight: usize,
}

impl<T> Document<T> {
    /// How many records have been found.
    pub(super) fn count(&self) -> usize {
        self.sent + self.held.len()
    }

    pub(super) fn open(
        &mut self,
        line: u64,
        members: Vec<Member>,
        own: T,
    ) -> Result<(), ReadError> {
        if self.open.len() == limits::DEPTH {
            return Err(ReadError::TooDeep { line, limit: limits::DEPTH });
        }
        self.open.push(Scope { line, members, own, first: self.count(), known: None });
        Ok(())
    }

    /// Applies the rules of a `scope` that has ended.
    pub(super) fn close(&mut self, scope: &Scope<T>, sink: &Sink) -> Result<(), ReadError> {
        self.apply(scope.first, &scope.members);
        let mut late = scope.members[scope.known.unwrap_or(scope.members.len())..].chunks(1);
        let states = |one: &&[Member]| {
            let mut stated = Stated::of_members(one);
            stated.doubts.retain(|_| !sink.options.ignore_unknown);
            stated.mentions.retain(|_| !sink.options.ignore_unknown);
            !stated.is_empty()
        };
        let Some([(name, _)]) = late.find(states) else { return Ok(()) };
        let name = excerpt(name);
        let cause =
            format!("{name:?} may state a rule, too long after its puzzles; put it before them");
        Err(ReadError::Syntax { line: sink.line, cause })
    }

    /// Whether the next record could be handed on at once, and under no rule of an open scope.
    pub(super) fn is_plain(&self) -> bool {
        let is_plain = |scope: &Scope<T>| {
            scope.members.is_empty()
                || scope.known.is_some() && Stated::of_members(&scope.members).is_empty()
        };
        self.held.is_empty() && self.open.iter().chain([&self.outside]).all(is_plain)
    }

    /// Takes note of so many records that went straight to the sink.
    pub(super) fn pass(&mut self, count: usize) {
        self.sent += count;
    }

    pub(super) fn push(&mut self, reading: Reading) {
        self.weight += size_of::<Reading>();
        self.held.push(reading);
    }

    /// Puts the records from the `first` on under the rules that `members` state.
    pub(super) fn apply(&mut self, first: usize, members: &[Member]) {
        apply(&mut self.held[first.saturating_sub(self.sent)..], members);
    }

    /// Takes note that so many more bytes have been read, and returns whether enough is held.
    pub(super) fn is_full(&mut self, bytes: usize) -> bool {
        self.weight = if self.held.is_empty() { 0 } else { self.weight + bytes };
        self.weight > limits::HELD
    }

    /// Hands on the records, under the rules that the open scopes have stated so far.
    pub(super) fn release(&mut self, sink: &mut Sink) {
        for scope in self.open.iter_mut().rev().chain([&mut self.outside]) {
            let inside = &mut self.held[scope.first.saturating_sub(self.sent)..];
            scope.known = scope.known.or(inside.first().map(|_| scope.members.len()));
            apply(inside, &scope.members);
        }
        self.sent += self.held.len();
        self.held.drain(..).for_each(|reading| sink.push(reading));
    }
}

fn apply(readings: &mut [Reading], members: &[Member]) {
    if !readings.is_empty() && !members.is_empty() {
        let stated = Stated::of_members(members);
        readings.iter_mut().for_each(|reading| reading.stated.add(&stated));
    }
}

/// What the named values of an object or an element are for.
#[derive(Clone)]
pub(crate) struct Roles {
    pub(crate) names: Vec<String>,
    /// The rule that each name may state.
    pub(crate) keys: Vec<Key>,
    pub(crate) puzzle: Result<usize, ColumnError>,
    pub(crate) solution: Option<usize>,
}

impl Roles {
    pub(crate) fn of(columns: &[(&str, Content)], context: Context<'_>) -> Self {
        let puzzle = choose_puzzle(columns, context.options.column.as_deref());
        let solution = puzzle.as_ref().ok().and_then(|&puzzle| choose_solution(columns, puzzle));
        let (names, keys) = columns.iter().map(|&(name, _)| (name.into(), Key::of(name))).unzip();
        Self { names, keys, puzzle, solution }
    }

    pub(super) fn puzzle_name(&self) -> Option<&str> {
        Some(&self.names[*self.puzzle.as_ref().ok()?])
    }

    /// Reads `members` as an earlier record's were read, if they have the same names and a puzzle
    /// in the same place.
    pub(super) fn follow(
        &self,
        line: u64,
        members: &[Member],
        context: Context<'_>,
    ) -> Option<Reading> {
        let is_alike = members.iter().map(|(name, _)| name).eq(&self.names);
        let (_, puzzle) = &members.get(*self.puzzle.as_ref().ok()?).filter(|_| is_alike)?;
        let cells = puzzle.puzzle(context).ok().filter(|cells| cells.givens.contains(&0));
        let cells =
            cells.filter(|cells| cells.side() == context.usual.side.unwrap_or(CLASSIC_SIDE))?;
        Some(self.reading(line, members, Ok(cells), context))
    }

    pub(super) fn read(&self, line: u64, members: &[Member], context: Context<'_>) -> Reading {
        let cells = match &self.puzzle {
            Ok(index) => members[*index].1.puzzle(context),
            Err(error) => {
                let has_none = matches!(error, ColumnError::NoPuzzle { .. });
                nested::empty_grid(members).filter(|_| has_none).ok_or(error.clone().into())
            }
        };
        // A killer's `puzzle` may be its cages.
        let cages = self
            .puzzle
            .as_ref()
            .ok()
            .filter(|_| cells.is_err())
            .and_then(|&index| members[index].1.cages());
        let cells = cages.as_ref().map_or(cells, |cages| Ok(Cells::empty(cages.side)));
        let cells = cells.map_err(|cause| hidden_grid(members).unwrap_or(cause));
        let mut reading = self.reading(line, members, cells, context);
        cages.into_iter().for_each(|cages| reading.stated.take_areas(cages));
        reading
    }

    fn reading(
        &self,
        line: u64,
        members: &[Member],
        cells: Result<Cells, Unreadable>,
        context: Context<'_>,
    ) -> Reading {
        // A prompt stays a column, beside the puzzle that was taken from it.
        let is_in_prompt = cells.as_ref().is_ok_and(|cells| cells.is_in_prompt);
        let mut reading = Reading::new(line, cells);
        let details = &mut reading.details;
        for (index, (name, node)) in members.iter().enumerate() {
            if self.puzzle == Ok(index) && is_in_prompt {
                details.columns.push(Column::new(name.clone(), node.value()));
                details.position = details.columns.len();
            } else if self.puzzle == Ok(index) {
                (details.name, details.position) =
                    (Some(name.clone().into()), details.columns.len());
                details.source = node.text().into_owned().into();
            } else if !reading.stated.take_member(self.keys[index], name, node) {
                details.columns.push(Column::new(name.clone(), node.value()));
            }
        }
        let solution = self.solution.map(|index| members[index].1.grid_text());
        reading.read_solution(solution.as_deref(), context);
        reading
    }
}

/// Why an object is no puzzle although a grid or a list of cages can be seen in one of its values.
fn hidden_grid(members: &[Member]) -> Option<Unreadable> {
    let mut others =
        members.iter().filter(|(name, node)| !is_solution_name(name) && !node.is_grid_like());
    let cages = || members.iter().find_map(|(_, node)| areas::fault_of_value(&node.text()));
    others.find_map(|(_, node)| diagnose::hidden_grid(&node.text())).or_else(cages)
}

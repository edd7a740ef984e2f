//! `And`, `Or` and `Replicate`, each of which holds the items up to its `End`.

use super::board::Board;
use super::{Item, LAYOUT, encoded, rules, within};
use crate::Unreadable;
use crate::variants::draft::Draft;
use crate::variants::{fault, spelled};
use nonet_grid::rules::{Cage, Choice};
use nonet_grid::{Constraint, ConstraintKind, Position, Program, Rule};
use std::collections::HashSet;
use std::sync::Arc;

/// How many groups may lie within each other.
const DEEPEST: usize = 32;

/// The most cells that all the copies of a puzzle's rules may name between them.
const MOST_COPIED_CELLS: usize = 200_000;

/// The clues that have a place of their own. Of several at one place in one group, only the last
/// counts.
const PLACED: [ConstraintKind; 8] = [
    ConstraintKind::Quadruple,
    ConstraintKind::LittleKiller,
    ConstraintKind::Sandwich,
    ConstraintKind::XSum,
    ConstraintKind::Skyscraper,
    ConstraintKind::HiddenSkyscraper,
    ConstraintKind::NumberedRoom,
    ConstraintKind::FullRank,
];

/// What an item comes to.
#[derive(Clone)]
pub(super) enum Part {
    Rule(Constraint),
    /// Cells that differ. Unless they are within an `Or`, they are a house, which every strategy
    /// takes.
    House(Vec<Position>),
}

impl Part {
    fn into_constraint(self) -> Constraint {
        match self {
            Self::Rule(constraint) => constraint,
            Self::House(mut cells) => {
                cells.sort_unstable();
                cells.dedup();
                Cage { cells, sum: None }.into()
            }
        }
    }
}

pub(super) struct Groups<'a> {
    items: std::slice::Iter<'a, Item<'a>>,
    board: &'a Board,
    draft: &'a mut Draft,
    /// Whether a line with a full-rank clue may equal another.
    ties: bool,
    copied_cells: usize,
}

impl<'a> Groups<'a> {
    /// All that the `items` ask, but for the rules of the whole grid, which go straight into
    /// `draft`.
    pub(super) fn read(
        items: &'a [Item<'a>],
        board: &'a Board,
        ties: bool,
        draft: &'a mut Draft,
    ) -> Result<Vec<Part>, Unreadable> {
        Self { items: items.iter(), board, draft, ties, copied_cells: 0 }.all(0)
    }

    /// The parts of a group whose items must all hold.
    fn all(&mut self, depth: usize) -> Result<Vec<Part>, Unreadable> {
        let (mut places, mut parts) = (HashSet::new(), Vec::new());
        for (is_group, own) in self.members(depth)?.into_iter().rev() {
            let is_last = |part: &Part| match part {
                Part::Rule(clue) if !is_group && PLACED.contains(&clue.kind()) => {
                    places.insert((clue.kind(), clue.cells()))
                }
                _ => true,
            };
            parts.extend(own.into_iter().rev().filter(is_last));
        }
        parts.reverse();
        Ok(parts)
    }

    /// The parts of each item up to the group's end, and whether that item is a group itself.
    fn members(&mut self, depth: usize) -> Result<Vec<(bool, Vec<Part>)>, Unreadable> {
        if depth > DEEPEST {
            return Err(fault(format!("more than {DEEPEST} groups lie within each other")));
        }
        let mut members = Vec::new();
        while let Some(item) = self.items.next() {
            members.push(match item[0] {
                "End" if depth > 0 => return Ok(members),
                "End" => return Err(fault("an End has no And, Or or Replicate before it")),
                "" if item.len() == 1 => continue,
                "And" => (true, self.all(depth + 1)?),
                "Or" => (true, self.choice(depth + 1)?),
                "Replicate" => {
                    let parts = self.all(depth + 1)?;
                    (true, self.copies(&item[1..], &parts).map_err(|error| within(item, error))?)
                }
                _ => (false, self.single(item, depth).map_err(|error| within(item, error))?),
            });
        }
        if depth > 0 { Err(fault("an And, Or or Replicate has no End")) } else { Ok(members) }
    }

    fn single(&mut self, item: &[&str], depth: usize) -> Result<Vec<Part>, Unreadable> {
        let flags = match *item {
            ["Diagonal", "1"] => vec![Rule::RisingDiagonal],
            ["Diagonal", "-1"] => vec![Rule::FallingDiagonal],
            ["Diagonal", ..] => return Err(fault("the direction must be 1 or -1")),
            ["AllDifferent", ..] => return Ok(vec![Part::House(self.board.cells(&item[1..])?)]),
            ["Cage" | "", ..] => Vec::new(),
            _ => spelled::flags(Program::Iss, item[0]),
        };
        if flags.is_empty() && !LAYOUT.contains(&item[0]) {
            let constraints = rules::read(item[0], &item[1..], self.board, self.ties)?;
            constraints.is_none().then(|| self.draft.skip(item[0]));
            return Ok(constraints.into_iter().flatten().map(Part::Rule).collect());
        } else if depth > 0 {
            return Err(fault("it is for the whole grid, and cannot be inside a group"));
        }
        self.draft.rules.extend(flags);
        Ok(Vec::new())
    }

    fn choice(&mut self, depth: usize) -> Result<Vec<Part>, Unreadable> {
        let option = |(_, parts): (bool, Vec<Part>)| {
            let mut option = Vec::new();
            parts.into_iter().for_each(|part| push_joined(&mut option, part.into_constraint()));
            option
        };
        let options = Vec::from_iter(self.members(depth)?.into_iter().map(option));
        match options.iter().any(Vec::is_empty) {
            _ if options.is_empty() => Err(fault("an Or has nothing inside it")),
            // An option that asks nothing always holds.
            true => Ok(Vec::new()),
            false => Ok(vec![Part::Rule(Choice { options }.into())]),
        }
    }

    /// The `parts`, shifted from an origin to each of some targets. The `arguments` are a bit for
    /// each cell from the origin on, and then the origin unless it is the grid's first cell.
    fn copies(&mut self, arguments: &[&str], parts: &[Part]) -> Result<Vec<Part>, Unreadable> {
        let origin = self
            .board
            .cell(arguments.get(1).copied().filter(|name| !name.is_empty()).unwrap_or("R1C1"))?;
        let outside = || fault("a copy would leave its group of cells");
        let group = self.board.group_of(origin).ok_or_else(outside)?;
        let bits = encoded::low_bits_first(arguments.first().copied().unwrap_or_default())?;
        let targets = bits.zip(group.index(origin).unwrap_or(0)..).filter(|&(is_set, _)| is_set);
        let targets = targets
            .map(|(_, index)| group.cell(index).ok_or_else(outside))
            .collect::<Result<Vec<_>, _>>()?;
        let mut copies = Vec::new();
        for part in parts {
            let cells = part.clone().into_constraint().cells();
            self.copied_cells += (cells.len() + extra_size(part)) * targets.len();
            if self.copied_cells > MOST_COPIED_CELLS {
                return Err(fault("the copies would name more than 200,000 cells"));
            }
            for target in &targets {
                let by = |to: usize, from: usize| to as isize - from as isize;
                let step = (by(target.row(), origin.row()), by(target.column(), origin.column()));
                let shifted = |cell: Position| {
                    cell.step(step, usize::MAX)
                        .filter(|&to| group.index(to).and(group.index(cell)).is_some())
                };
                cells.iter().try_for_each(|&cell| shifted(cell).map(drop).ok_or_else(outside))?;
                let moved = |cell: Position| shifted(cell).unwrap_or(cell);
                copies.push(match part {
                    Part::Rule(constraint) => Part::Rule(constraint.moved(moved)),
                    Part::House(cells) => Part::House(cells.iter().copied().map(moved).collect()),
                });
            }
        }
        Ok(copies)
    }
}

/// What a copy of `part` takes beside its cells, counted as so many more: its tables, names and
/// patterns.
fn extra_size(part: &Part) -> usize {
    fn of(constraint: &Constraint) -> usize {
        match constraint {
            Constraint::Choice(choice) => choice.options.iter().flatten().map(of).sum(),
            Constraint::Pairs(pairs) => (pairs.allowed.len() + pairs.name.len()) / 16,
            Constraint::Regex(regex) => regex.pattern.len(),
            Constraint::StateMachine(one) => {
                (one.start.len() + one.accept.len() + one.name.len()) / 16
            }
            Constraint::Contains(one) => one.digits.len() / 16,
            Constraint::LookAndSay(one) => one.clue.len() / 16,
            Constraint::Candidates(one) => one.digits.len() / 16,
            _ => 0,
        }
    }
    if let Part::Rule(constraint) = part { of(constraint) } else { 0 }
}

/// Appends `constraint`, or joins it to the last if that is the same rule on other cells. An
/// automaton that many lines share is then stored and written once.
pub(super) fn push_joined(all: &mut Vec<Constraint>, constraint: Constraint) {
    match (all.last_mut(), constraint) {
        (Some(Constraint::Candidates(last)), Constraint::Candidates(next))
            if last.digits == next.digits =>
        {
            last.cells.extend(next.cells);
        }
        (Some(Constraint::StateMachine(last)), Constraint::StateMachine(next))
            if Arc::ptr_eq(&last.moves, &next.moves) && last.name == next.name =>
        {
            last.lines.extend(next.lines);
        }
        (_, constraint) => all.push(constraint),
    }
}

//! Solving as a person would, and saying why each step holds.

use crate::{Entry, Failure, Group, Job, Message, Results, Row, Worker};
use nonet::formats::{Records, Value};
use nonet::grid::{DigitSet, PuzzleView};
use nonet::logic::{
    Candidate, Ending, Explainer, Explanation, Hint, Mistake, Step, Technique, Tutor,
};
use nonet::strategy::{Solutions, SolveError, StatusWord};
use std::io::{self, Write};
use std::ops::ControlFlow;

const COLUMNS: [&str; 11] = [
    "line",
    "step",
    "technique",
    "rating",
    "cells",
    "places",
    "removes",
    "reason",
    "notation",
    "board",
    "status",
];

/// Explains each puzzle, a step at a time.
#[derive(Clone, Debug, Default)]
pub struct Explain {
    /// Whether a chain gets its whole proof, in place of an outline.
    pub full: bool,
    /// Whether to give only the steps to the next thing that a player can write down, with their whole proofs.
    pub next: bool,
    /// Whether a table has the digits as they stand before each step.
    pub board: bool,
    /// The techniques to use. `None` is all.
    pub techniques: Option<Vec<Technique>>,
    /// For a list of puzzles, what each one's player has written: cells with their digit or their
    /// pencil marks. A file's records have their own.
    pub notes: Vec<Vec<(usize, DigitSet)>>,
    /// For a list of puzzles, all that each one's text held, which may be a player's grid or a saved game.
    pub texts: Vec<Records>,
}

/// A part of one puzzle's explanation. A failure may follow the last.
#[derive(Clone, Copy, Debug)]
pub enum Part<'a> {
    /// A step's number from 1, the step, and the grid's digits before it.
    Step(u64, &'a Step, &'a [u8]),
    /// All those steps together, and `solved` or `stalled` unless a failure follows.
    Whole(&'a Explanation, Option<&'static str>),
    /// The number from 1 of a step from a player's position, the step, and how many such steps there are.
    Hint(u64, &'a Step, u64),
    /// Something in that position that rules out the solution, and whether it is the last such.
    Mistake(&'a Mistake, bool),
    /// The player's grid is full and right.
    Solved,
    /// No technique in use applies to the player's position.
    Stalled,
}

impl Explain {
    /// The [notes](Self::notes) of a player who has filled a grid's `cells`, where 0 is a blank.
    pub fn entries(cells: &[u8]) -> Vec<(usize, DigitSet)> {
        let filled = cells.iter().enumerate().filter(|&(_, &digit)| digit != 0);
        filled.map(|(cell, &digit)| (cell, DigitSet::single(digit))).collect()
    }

    fn has_proofs(&self) -> bool {
        self.full || self.next
    }

    /// All that the player has written in the blanks: their own grid, and any notes that the format keeps.
    fn all_notes(
        &self,
        entry: Entry<'_>,
        puzzle: PuzzleView<'_>,
    ) -> Result<Vec<(usize, DigitSet)>, Failure> {
        let (index, layout) = ((entry.record().line() as usize).wrapping_sub(1), puzzle.layout());
        let record = self.texts.get(index).and_then(|text| text.get(0)).unwrap_or(entry.record());
        let state = record.state().map_err(|cause| Failure::new(StatusWord::Unreadable, cause))?;
        let mut written =
            self.notes.get(index).cloned().unwrap_or(Self::entries(&state.unwrap_or_default()));
        written.retain(|&(cell, _)| cell < layout.cell_count());
        for (cell, digit) in
            written.iter().filter_map(|&(cell, digits)| Some((cell, digits.only()?)))
        {
            if usize::from(digit) > layout.side() {
                let cause = format!("the player's grid has no digit in {}", layout.position(cell));
                return Err(Failure::new(StatusWord::Unreadable, cause));
            } else if !puzzle.candidates(cell).contains(digit) {
                let (digit, cell) =
                    (layout.digit_text(digit, record.alphabet()), layout.position(cell));
                let cause = format!(
                    "the player's grid has {digit} in {cell}, which the puzzle gives otherwise"
                );
                return Err(Failure::new(StatusWord::Invalid, cause));
            }
        }
        Ok([record.notes(), written].concat())
    }
}

impl Job for Explain {
    type Output<'a> = Part<'a>;

    /// Only a chain's whole proof has a notation.
    fn columns(&self) -> Vec<&'static str> {
        let is_wanted = |&name: &&str| {
            (self.has_proofs() || name != "notation") && (self.board || name != "board")
        };
        COLUMNS.into_iter().filter(is_wanted).collect()
    }

    fn run(
        &self,
        worker: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()> {
        let mut explainer = Explainer::new().with_proofs(self.has_proofs());
        if let Some(techniques) = &self.techniques {
            explainer = explainer.with_techniques(techniques.iter().copied());
        }
        if let Some(alphabet) = group.entry(0).record().alphabet() {
            explainer = explainer.with_alphabet(alphabet.clone());
        }
        let tutor = Tutor::new(explainer).with_limits(worker.limits.clone());
        group.entries().try_for_each(|(entry, puzzle)| {
            let ended = match self.next {
                true => self
                    .all_notes(entry, puzzle)
                    .and_then(|notes| hint(&tutor, worker, entry, puzzle, &notes, results)),
                false => explain(&tutor, worker, entry, puzzle, results),
            };
            if let Err(failure) = ended {
                results.put(entry, Err(failure));
            }
            results.pause()
        })
    }
}

fn explain(
    tutor: &Tutor,
    worker: &mut Worker<'_>,
    entry: Entry<'_>,
    puzzle: PuzzleView<'_>,
    results: &mut impl Results<Explain>,
) -> Result<(), Failure> {
    let failure = |error| Failure::of(&error, puzzle);
    let (explanation, solutions) = tutor.explain(&mut worker.solver, puzzle).map_err(failure)?;
    let hardest = explanation.hardest().map(Step::rating).unwrap_or_default();
    let status = match (solutions, explanation.ending()) {
        (Solutions::None, _) | (_, Ending::Contradiction(_)) => {
            Err(failure(SolveError::Unsolvable))
        }
        (Solutions::Multiple, _) => Err(Failure::multiple()),
        (_, Ending::Unfinished) => {
            let so_far = format!("the hardest step so far is {hardest}");
            // A cancelled run writes no result. These steps may have taken hours, so a message sums them up.
            if worker.limits.is_cancelled() {
                worker.monitor.message(Message::new(entry, &format!("interrupted; {so_far}")));
            }
            Err(Failure::new(StatusWord::Timeout, format_args!("time ran out; {so_far}")))
        }
        (_, Ending::Solved) => Ok("solved"),
        _ => Ok("stalled"),
    };
    let mut board = puzzle.givens().to_vec();
    let _ = explanation.steps().iter().zip(1..).try_for_each(|(step, number)| {
        results.put(entry, Ok(Part::Step(number, step, &board)));
        step.placement().into_iter().for_each(|placed| board[placed.cell()] = placed.digit());
        results.pause()
    });
    results.put(entry, Ok(Part::Whole(&explanation, status.as_ref().ok().copied())));
    status.map(drop)
}

fn hint(
    tutor: &Tutor,
    worker: &mut Worker<'_>,
    entry: Entry<'_>,
    puzzle: PuzzleView<'_>,
    notes: &[(usize, DigitSet)],
    results: &mut impl Results<Explain>,
) -> Result<(), Failure> {
    let hint = tutor.hint(&mut worker.solver, puzzle, notes);
    let mut put = |part| results.put(entry, Ok(part));
    match &hint {
        Ok(Hint::Steps(all)) => all
            .iter()
            .zip(1..)
            .for_each(|(step, number)| put(Part::Hint(number, step, all.len() as u64))),
        Ok(Hint::Mistakes(all)) => all
            .iter()
            .zip(1..)
            .for_each(|(one, number)| put(Part::Mistake(one, number == all.len()))),
        Ok(Hint::Solved) => put(Part::Solved),
        Ok(Hint::Stalled(Solutions::Multiple)) => return Err(Failure::multiple()),
        Ok(Hint::Stalled(_)) => put(Part::Stalled),
        Err(error) => return Err(Failure::of(error, puzzle)),
    }
    Ok(())
}

impl Row for Part<'_> {
    fn write_line(&self, entry: Entry<'_>, out: &mut Vec<u8>) -> io::Result<()> {
        match (self, entry.record()) {
            (Self::Step(..), _) => Ok(()),
            (Self::Whole(explanation, _), record) => {
                let layout = record.puzzle().map(|puzzle| puzzle.layout().to_string());
                writeln!(out, "{entry}: {}\n{explanation}\n", layout.unwrap_or_default())
            }
            (Self::Hint(number, step, count), _) => {
                writeln!(out, "{step}{}", if number == count { "\n" } else { "\nThen:" })
            }
            (Self::Mistake(mistake, _), record) => {
                writeln!(out, "Mistake: {}.", mistake.describe(record.alphabet()))
            }
            (Self::Solved, _) => writeln!(out, "The grid is full, and right.\n"),
            (Self::Stalled, _) => writeln!(out, "No step was found with the techniques in use.\n"),
        }
    }

    fn value<'a>(&'a self, entry: Entry<'a>, column: &str) -> Value<'a> {
        match (*self, column) {
            (_, "line") => entry.record().line().into(),
            (Self::Step(.., board), "board") => Value::Grid(board),
            (Self::Whole(_, status), "status") => status.into(),
            (Self::Hint(..), "status") => "hint".into(),
            (Self::Mistake(..), "status") => "mistake".into(),
            (Self::Solved, "status") => "solved".into(),
            (Self::Stalled, "status") => "stalled".into(),
            (Self::Step(number, step, _) | Self::Hint(number, step, _), _) => {
                step_value(number, step, entry, column)
            }
            (Self::Mistake(mistake, _), "cells") => Value::List(
                mistake.positions().iter().map(|&cell| Value::Cell(cell, None)).collect(),
            ),
            (Self::Mistake(mistake, _), "reason") => {
                mistake.describe(entry.record().alphabet()).into()
            }
            _ => Value::Empty,
        }
    }

    fn is_in_table(&self) -> bool {
        !matches!(self, Self::Whole(_, None))
    }

    fn is_further(&self) -> bool {
        match self {
            Self::Step(number, ..) | Self::Hint(number, ..) => *number > 1,
            Self::Whole(explanation, _) => !explanation.steps().is_empty(),
            _ => false,
        }
    }

    fn faults(&self) -> Vec<String> {
        let is_last_mistake = matches!(self, Self::Mistake(_, true));
        Vec::from_iter(is_last_mistake.then(|| "no solution fits this position".to_owned()))
    }
}

fn step_value<'a>(number: u64, step: &'a Step, entry: Entry<'_>, column: &str) -> Value<'a> {
    let Ok(puzzle) = entry.record().puzzle() else { return Value::Empty };
    let cell = |cell: usize, digit| Value::Cell(puzzle.layout().position(cell), digit);
    let candidate = |candidate: &Candidate| cell(candidate.cell(), Some(candidate.digit()));
    match column {
        "step" => number.into(),
        "technique" => step.technique().name().into(),
        "rating" => f64::from(step.rating()).into(),
        "cells" => Value::List(step.cells().iter().map(|&own| cell(own, None)).collect()),
        "places" => Value::List(step.placement().iter().map(candidate).collect()),
        "removes" => Value::List(step.removals().iter().map(candidate).collect()),
        "reason" if step.reason().contains('\n') => {
            Vec::from_iter(step.reason().lines().map(str::trim_start)).join(" ").into()
        }
        "reason" => step.reason().into(),
        "notation" => step.notation().into(),
        _ => Value::Empty,
    }
}

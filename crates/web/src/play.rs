//! What a player has written, and the moves that change it.

use crate::document::{Document, Open};
use anyhow::{Result, ensure};
use nonet::draw::{CellNotes, Role};
use nonet::grid::{DigitSet, Layout, Position, PuzzleView};
use nonet::logic::{self, Step};
use serde::Deserialize;
use serde_json::{Value, json};

/// An entry or 0, and pencil marks, for each cell. An entry hides the marks, and keeps them.
#[derive(Clone, Debug)]
pub(crate) struct Play {
    pub(crate) entries: Vec<u8>,
    pub(crate) marks: Vec<DigitSet>,
}

impl Play {
    fn blank(layout: &Layout) -> Self {
        let count = layout.cell_count();
        Self { entries: vec![0; count], marks: vec![DigitSet::EMPTY; count] }
    }

    /// From a saved game, where a single mark is an entry.
    pub(crate) fn from_notes(puzzle: PuzzleView<'_>, notes: &[(usize, DigitSet)]) -> Self {
        let mut play = Self::blank(puzzle.layout());
        for &(cell, digits) in
            notes.iter().filter(|(cell, _)| puzzle.givens().get(*cell) == Some(&0))
        {
            match digits.only() {
                Some(digit) => play.entries[cell] = digit,
                None => play.marks[cell] = digits,
            }
        }
        play
    }

    /// Reads the document's [text](Self::text). What is in a given's cell, or fits no cell, is passed
    /// over: the setter may have changed the puzzle since.
    pub(crate) fn of(open: &Open) -> Self {
        let (layout, mut play) = (open.layout(), Self::blank(open.layout()));
        let digit = |text: &str| {
            text.parse().ok().filter(|&own: &u8| (1..=layout.side()).contains(&own.into()))
        };
        for word in open.document.play.split(' ') {
            let Some((name, digits)) = word.split_once(['-', '.']) else { continue };
            let cell = Position::from_name(name).and_then(|at| layout.find(at));
            let Some(cell) = cell.filter(|&cell| open.puzzle.givens()[cell] == 0) else { continue };
            match word.contains('-') {
                true => play.entries[cell] = digit(digits).unwrap_or(0),
                false => play.marks[cell] = digits.split('.').filter_map(digit).collect(),
            }
        }
        play
    }

    /// `r1c2-5` for an entry and `r1c3.1.4` for marks, which an address holds without escapes.
    pub(crate) fn text(&self, layout: &Layout) -> String {
        let mut words = Vec::new();
        for (cell, (&entry, marks)) in self.entries.iter().zip(&self.marks).enumerate() {
            let (name, list) = (
                layout.position(cell),
                String::from_iter(marks.iter().map(|mark| format!(".{mark}"))),
            );
            words.extend((entry != 0).then(|| format!("{name}-{entry}")));
            words.extend((!list.is_empty()).then(|| format!("{name}{list}")));
        }
        words.join(" ")
    }

    pub(crate) fn document(&self, open: &Open) -> Document {
        Document { play: self.text(open.layout()), ..open.document.clone() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.iter().all(|&entry| entry == 0)
            && self.marks.iter().all(|marks| marks.is_empty())
    }

    /// The givens and the entries together.
    pub(crate) fn digits(&self, open: &Open) -> Vec<u8> {
        open.puzzle
            .givens()
            .iter()
            .zip(&self.entries)
            .map(|(&given, &entry)| given.max(entry))
            .collect()
    }

    /// Each cell that the player has written in, with its entry or else its marks.
    pub(crate) fn written(&self) -> Vec<(usize, DigitSet)> {
        let digits = |(&entry, &marks)| if entry == 0 { marks } else { DigitSet::single(entry) };
        let all = self.entries.iter().zip(&self.marks).map(digits).enumerate();
        all.filter(|(_, digits)| !digits.is_empty()).collect()
    }

    /// What each blank can hold, by the puzzle's own marks and the digits in the cells that it sees.
    pub(crate) fn open_candidates(&self, open: &Open, peers: &[Vec<usize>]) -> Vec<DigitSet> {
        let digits = self.digits(open);
        let of = |cell: usize| match digits[cell] {
            0 => {
                open.puzzle.view().candidates(cell)
                    - peers[cell].iter().map(|&peer| digits[peer]).collect()
            }
            _ => DigitSet::EMPTY,
        };
        (0..digits.len()).map(of).collect()
    }

    pub(crate) fn enter(&mut self, cell: usize, digit: u8, peers: &[Vec<usize>]) {
        self.entries[cell] = digit;
        peers[cell].iter().for_each(|&peer| self.marks[peer].remove(digit));
    }

    /// Does what `step` says.
    pub(crate) fn take(&mut self, step: &Step, peers: &[Vec<usize>]) {
        step.removals().iter().for_each(|one| self.marks[one.cell()].remove(one.digit()));
        step.placement().iter().for_each(|one| self.enter(one.cell(), one.digit(), peers));
    }

    /// The entries and marks. Cells that break a rule in plain sight are wrong; no solution is looked at.
    pub(crate) fn notes(&self, open: &Open) -> Vec<CellNotes> {
        let note = |(&entry, &marks)| CellNotes {
            digit: (entry != 0).then_some((entry, Role::Plain)),
            marks,
            ..CellNotes::default()
        };
        let mut notes = Vec::from_iter(self.entries.iter().zip(&self.marks).map(note));
        let digits = self.digits(open);
        let Ok(grid) = PuzzleView::new(open.layout(), &digits) else { return notes };
        let (clashes, breaches) = (grid.clashes(), grid.breaches());
        let clashing = clashes.iter().flat_map(|clash| clash.positions());
        for &position in clashing.chain(breaches.iter().flat_map(|breach| breach.positions())) {
            notes[open.layout().cell_at(position)].tint = Some(Role::Wrong);
        }
        notes
    }
}

#[derive(Debug, Deserialize)]
#[serde(tag = "move", rename_all = "camelCase")]
pub(crate) enum Move {
    /// Writes the digit in the cells, or takes it out if they all have it.
    Enter {
        cells: Vec<Position>,
        digit: u8,
    },
    /// The same with a pencil mark.
    Mark {
        cells: Vec<Position>,
        digit: u8,
    },
    /// Clears the entries of the cells, or their marks if they have none.
    Erase {
        cells: Vec<Position>,
    },
    /// Pencils in all that can stand in each cell that has no marks yet.
    MarkAll,
    Restart,
}

impl Move {
    pub(crate) fn apply(&self, open: &Open) -> Result<Value> {
        ensure!(!open.is_too_large_to_show(), "this grid is too large to play here");
        if let Self::Enter { digit, .. } | Self::Mark { digit, .. } = *self {
            ensure!(
                (1..=open.layout().side()).contains(&digit.into()),
                "the grid has no digit {digit}"
            );
        }
        let (mut play, peers) = (Play::of(open), logic::peers(open.layout()));
        let blanks = |cells| {
            open.cells(cells).map(|all| {
                Vec::from_iter(all.into_iter().filter(|&cell| open.puzzle.givens()[cell] == 0))
            })
        };
        match *self {
            Self::Enter { ref cells, digit } => {
                let cells = blanks(cells)?;
                match cells.iter().all(|&cell| play.entries[cell] == digit) {
                    true => cells.iter().for_each(|&cell| play.entries[cell] = 0),
                    false => cells.iter().for_each(|&cell| play.enter(cell, digit, &peers)),
                }
            }
            Self::Mark { ref cells, digit } => {
                let mut cells = blanks(cells)?;
                cells.retain(|&cell| play.entries[cell] == 0);
                match cells.iter().all(|&cell| play.marks[cell].contains(digit)) {
                    true => cells.iter().for_each(|&cell| play.marks[cell].remove(digit)),
                    false => cells.iter().for_each(|&cell| play.marks[cell].insert(digit)),
                }
            }
            Self::Erase { ref cells } => {
                let cells = blanks(cells)?;
                match cells.iter().any(|&cell| play.entries[cell] != 0) {
                    true => cells.iter().for_each(|&cell| play.entries[cell] = 0),
                    false => cells.iter().for_each(|&cell| play.marks[cell] = DigitSet::EMPTY),
                }
            }
            Self::MarkAll => {
                let all = play.open_candidates(open, &peers);
                play.marks
                    .iter_mut()
                    .zip(all)
                    .filter(|(own, _)| own.is_empty())
                    .for_each(|(own, all)| *own = all);
            }
            Self::Restart => play = Play::blank(open.layout()),
        }
        Ok(json!(play.document(open)))
    }
}

//! The puzzle that the page has open, as the text in its address and as the model.

use crate::edit;
use crate::play::Play;
use anyhow::{Context, Result, anyhow};
use nonet::draw::{Board, CellNotes, Picture};
use nonet::formats::{Format, Reader, Records, Writer};
use nonet::grid::{Alphabet, Layout, Position, Puzzle, PuzzleView};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::sync::Arc;

/// All that the user has entered. The page keeps it, and never looks inside `puzzle` or `play`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Document {
    /// Any text that nonet reads. Empty is a blank classic grid.
    pub(crate) puzzle: String,
    /// What the digits are shown as, unless as numbers.
    pub(crate) symbols: String,
    pub(crate) title: String,
    pub(crate) author: String,
    /// The setter's own words. They stay out of `puzzle`, where a reader would take them for a rule.
    pub(crate) ruleset: String,
    /// The text of a [`Play`].
    pub(crate) play: String,
}

impl Document {
    /// The same document with another puzzle.
    pub(crate) fn with_puzzle(self, puzzle: PuzzleView<'_>) -> Self {
        // A large grid is kept as JSON. As a line of letters, a draft with few givens could fit several alphabets.
        let is_small = puzzle.layout().side() <= 9;
        let (format, mut text) = (if is_small { Format::Auto } else { Format::Json }, Vec::new());
        let _ = Writer::new(format).write_puzzle(&mut text, puzzle, None, &[]);
        Self { puzzle: String::from_utf8_lossy(&text).trim_end().to_owned(), ..self }
    }

    pub(crate) fn open(self) -> Result<Open> {
        let puzzle = match self.puzzle.as_str() {
            "" => Puzzle::empty(Layout::classic()),
            text => {
                let mut records = Reader::new(text.as_bytes(), &nonet::read_options())?.records();
                records.next().context("found no puzzle")??.into_puzzle()?
            }
        };
        // Sums and differences are about numbers, so a puzzle with constraints is never in letters.
        let alphabet = self.symbols.parse().ok().filter(|alphabet: &Alphabet| {
            let layout = puzzle.layout();
            alphabet.symbols().len() >= layout.side()
                && !layout.has_constraints()
                && layout.shape().is_none()
        });
        Ok(Open { document: self, puzzle, alphabet })
    }
}

/// A document that has been read.
#[derive(Clone, Debug)]
pub(crate) struct Open {
    pub(crate) document: Document,
    pub(crate) puzzle: Puzzle,
    pub(crate) alphabet: Option<Alphabet>,
}

impl Open {
    pub(crate) fn layout(&self) -> &Layout {
        self.puzzle.layout()
    }

    pub(crate) fn is_too_large_to_show(&self) -> bool {
        self.layout().cell_count() > Board::MOST_CELLS
    }

    /// The puzzle as a job's input.
    pub(crate) fn records(&self) -> Arc<Records> {
        let mut records = Records::new();
        records.push_puzzle(self.puzzle.view(), self.alphabet.as_ref());
        Arc::new(records)
    }

    /// The number of each of these cells.
    pub(crate) fn cells(&self, positions: &[Position]) -> Result<Vec<usize>> {
        let find = |&at| self.layout().find(at).ok_or_else(|| anyhow!("the grid has no cell {at}"));
        positions.iter().map(find).collect()
    }

    pub(crate) fn digit_text(&self, digit: u8) -> String {
        self.layout().digit_text(digit, self.alphabet.as_ref())
    }

    pub(crate) fn blank_notes(&self) -> Vec<CellNotes> {
        vec![CellNotes::default(); self.layout().cell_count()]
    }

    pub(crate) fn picture(&self) -> Picture {
        Picture::new(self.puzzle.view()).with_alphabet(self.alphabet.as_ref())
    }

    /// The grid with `notes`, in which cells can be selected.
    pub(crate) fn draw(&self, notes: &[CellNotes]) -> String {
        self.picture().board(notes, true).svg
    }

    /// All that the page shows without a search.
    pub(crate) fn describe(&self) -> Value {
        let (layout, Board { svg, words, rules }) =
            (self.layout(), self.picture().board(&[], true));
        let play = Play::of(self);
        json!({
            "name": rules[0].0,
            "board": svg,
            "playBoard": if play.is_empty() { svg.clone() } else { self.draw(&play.notes(self)) },
            "isSolved": self.puzzle.view().verify(&play.digits(self)).is_ok(),
            "isBlank": self.puzzle.view().clues().is_empty(),
            "isTooLarge": self.is_too_large_to_show(),
            "digits": Vec::from_iter((1..=layout.side()).map(|digit| self.digit_text(digit as u8))),
            "words": words,
            "rules": rules,
            "gridRules": layout.rules(),
            "parts": edit::parts(self),
        })
    }
}

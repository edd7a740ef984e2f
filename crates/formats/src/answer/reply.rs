//! Follows a reply to its final answer.
//!
//! Nothing here asks whether a grid is right. So exactly one grid is graded, and a model gains
//! nothing by offering many.

use super::grids::{House, LONGEST_LABEL, Piece, counts_up};
use super::prose::{Remark, remarks};
use super::sections::{plain_text, sections};
use super::{filled, full_line, reply_pieces, words};
use crate::Value;
use nonet_grid::{Alphabet, Layout, Position, PuzzleView};

/// A remark such as "let me check" is about the cells that follow within so many words.
const REACH: usize = 15;

impl Value<'_> {
    /// The final answer to `puzzle` in this reply, with 0 for a blank. The cells may be out of
    /// range.
    ///
    /// It is the last grid, or the last in `<answer>` tags. Thinking does not count, nor does a
    /// later grid that restates the puzzle or checks the answer. A reply that ends by giving up,
    /// or by taking its grid back, has no answer.
    ///
    /// # Errors
    /// If it has no answer. The text says why.
    ///
    /// ```
    /// use nonet_formats::{Value, grid::Puzzle};
    ///
    /// let puzzle: Puzzle = "12.43..22.4141.3".parse()?;
    /// let answer = |reply: &str| Value::from(reply).final_answer(puzzle.view(), None);
    /// assert_eq!(answer("1234 3412 2341 4123 solves 12.43..22.4141.3").unwrap()[..4], [1, 2, 3, 4]);
    /// assert!(answer("<think>1234 3412 2341 4123?</think> I give up.").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn final_answer(
        &self,
        puzzle: PuzzleView<'_>,
        alphabet: Option<&Alphabet>,
    ) -> Result<Vec<u8>, String> {
        let (givens, layout) = (puzzle.givens(), puzzle.layout());
        let side = layout.side();
        let text = match self {
            Self::Text(text) | Self::Json(text) => match full_line(text, layout, alphabet) {
                Some(cells) => return Ok(cells),
                None => plain_text(text),
            },
            Self::Grid(cells) if cells.len() == givens.len() => return Ok(cells.to_vec()),
            Self::Grid(_) => return Err("the reply has no grid of the puzzle's size".to_owned()),
            _ => String::new(),
        };

        let sections = sections(&text);
        let mut reply = Reply { givens, side, ..Reply::default() };
        for &(text, is_answer) in &sections {
            if is_answer {
                reply = Reply { givens, side, ..Reply::default() };
            }
            let mut at = 0;
            for piece in reply_pieces(text, layout, alphabet) {
                reply.read_prose(text.get(at..piece.span.start).unwrap_or_default(), layout);
                at = piece.span.end;
                match piece.cells.len() == givens.len() {
                    true => reply.read_grid(piece),
                    false => reply.read_part(&piece),
                }
            }
            reply.read_prose(&text[at..], layout);
            reply.is_tagged |= is_answer && reply.answer.is_some();
        }
        let (stray, size) = (reply.stray.1, layout.grid_cell_count());
        let cause = match (reply.verdict, reply.answer) {
            (None, Some(answer)) => return Ok(answer),
            (None, None) if reply.ends_in_puzzle => return Ok(givens.to_vec()),
            (Some(Remark::GiveUp), _) => "gives up",
            (Some(_), _) => "takes its grid back, and has no whole new one",
            _ if stray > side => &format!("has {stray} cells that make no grid of {size}"),
            _ if text.trim().is_empty() => "is empty",
            _ if sections.iter().all(|(text, _)| text.trim().is_empty()) => "is only thinking",
            _ => "has no final grid",
        };
        Err(format!("the reply {cause}"))
    }
}

/// What a reply has said so far.
#[derive(Default)]
struct Reply<'a> {
    givens: &'a [u8],
    side: usize,
    answer: Option<Vec<u8>>,
    /// The remark that withdrew the answer.
    verdict: Option<Remark>,
    /// Whether the answer stood in tags, so that only a change of mind replaces it.
    is_tagged: bool,
    has_changed_mind: bool,
    /// The puzzle is an answer, though a wrong one, if it is all that the reply offers.
    ends_in_puzzle: bool,
    /// The remarks that are about the next cells.
    lead: Vec<Remark>,
    /// How many cells have come in a row that make no grid, and whether the answer lacks any.
    loose: (usize, bool),
    /// How many such cells have come in a row, answer or not, and the most that ever have.
    stray: (usize, usize),
}

impl Reply<'_> {
    fn read_prose(&mut self, text: &str, layout: &Layout) {
        let letters: usize = words(text).map(str::len).sum();
        if letters == 0 {
            return;
        }
        // Markup, such as the end of a table, starts with no letter.
        self.ends_in_puzzle &=
            !text.split_whitespace().any(|word| word.starts_with(char::is_alphabetic));
        if letters > LONGEST_LABEL {
            (self.lead, self.loose, self.stray.0) = Default::default();
        }
        for (mut remark, words_after) in remarks(text) {
            if let (Remark::RuleOut(row, column, value), Some(answer)) = (remark, &self.answer)
                && cell_at(layout, row, column)
                    .is_none_or(|cell| layout.value(answer[cell]) == i64::from(value))
            {
                remark = Remark::Retract;
            }
            match (remark, &mut self.answer) {
                (Remark::GiveUp, _) => self.verdict = Some(remark),
                (Remark::Retract, Some(_)) => self.verdict = self.verdict.or(Some(remark)),
                (Remark::Confirm, _) => {
                    self.verdict = self.verdict.filter(|&v| v == Remark::GiveUp)
                }
                (Remark::Cell(row, column, value), Some(answer)) if self.has_changed_mind => {
                    if let Some(cell) = cell_at(layout, row, column) {
                        answer[cell] = (i64::from(value) - layout.value(0)) as u8;
                        self.verdict = None;
                    }
                }
                (Remark::Change | Remark::Present, _) => {
                    self.lead.retain(|one| !CHECKING.contains(one))
                }
                _ => {}
            }
            self.has_changed_mind |= matches!(remark, Remark::Change | Remark::Retract);
            self.lead
                .extend((words_after < REACH && !self.lead.contains(&remark)).then_some(remark));
        }
    }

    fn is_checking(&self) -> bool {
        self.lead.iter().any(|one| CHECKING.contains(one))
    }

    /// Whether the next cells are said to be the answer.
    fn is_announced(&self) -> bool {
        self.lead.iter().any(|one| matches!(one, Remark::Answer | Remark::Present))
            && !self.is_checking()
    }

    fn read_grid(&mut self, mut grid: Piece) {
        let house = grid.label.map(|(house, _)| house);
        if house == Some(House::Column) {
            grid.cells = transposed(&grid.cells, self.side);
        }
        self.ends_in_puzzle = grid.cells == self.givens && self.givens.contains(&0);
        let counts = self.answer.as_ref().is_none_or(|answer| self.replaces(&grid, answer));
        if counts && !self.ends_in_puzzle && house != Some(House::Box) {
            (self.answer, self.verdict, self.has_changed_mind) = (Some(grid.cells), None, false);
        }
        (self.lead, self.loose) = Default::default();
    }

    fn replaces(&self, grid: &Piece, answer: &[u8]) -> bool {
        let (cells, side, size) = (&grid.cells, self.side, answer.len());
        let blanks = size - filled(self.givens);
        // Models often miscopy a few cells of the puzzle.
        let is_puzzle = blanks > 0 && filled(cells) <= filled(self.givens) + blanks / 8;
        let is_new = self.has_changed_mind && !self.is_checking();
        let is_check = match grid.label {
            Some((House::Column | House::Box, _)) => true,
            None if is_new && !grid.has_remark => false,
            _ if cells == answer || is_new && self.is_announced() => false,
            _ if size == side * side && lists_houses(cells, answer, side) => true,
            _ if is_new || self.is_announced() || filled(cells) > filled(answer) => false,
            label => grid.has_remark || label.is_some() && self.is_checking(),
        };
        // An explanation after the answer may show the grid on the way to it.
        let slips = cells.iter().zip(answer).filter(|&(&cell, &digit)| cell != 0 && cell != digit);
        let is_step =
            size - filled(cells) >= side.max(8 * slips.count()) && !(is_new || self.is_announced());
        !is_puzzle && !is_check && !is_step && (self.has_changed_mind || !self.is_tagged)
    }

    /// Cells that make no grid may correct rows of the answer, or be a new one that is damaged.
    fn read_part(&mut self, part: &Piece) {
        self.stray.0 += part.cells.len();
        self.stray.1 = self.stray.1.max(self.stray.0);
        let (side, is_announced, is_checking) =
            (self.side, self.is_announced(), self.is_checking());
        let Some(answer) = self.answer.as_mut().filter(|_| !is_checking) else { return };
        let is_known =
            |row: &[u8]| counts_up(row) || answer.chunks(side).any(|own| own.starts_with(row));
        let is_new = !part.cells.chunks(side).all(is_known);
        let is_correction = self.has_changed_mind && !is_announced && is_new;
        match part.label {
            Some((House::Row, number @ 1..))
                if is_correction && self.lead.iter().any(|r| CORRECTING.contains(r)) =>
            {
                let rows = answer.iter_mut().skip((number - 1) * side);
                rows.zip(&part.cells).for_each(|(cell, &digit)| *cell = digit);
                self.verdict = None;
            }
            Some((House::Column | House::Box, _)) => {}
            // A few digits may be a list of candidates.
            _ if part.cells.len() + 1 < side => {}
            _ if self.has_changed_mind || is_announced && !self.is_tagged => {
                self.loose = (self.loose.0 + part.cells.len(), self.loose.1 || is_new);
                if self.loose.1 && 2 * self.loose.0 > answer.len() {
                    self.verdict = Some(Remark::Retract);
                }
            }
            _ => {}
        }
    }
}

/// The cell of the grid in this `row` and `column`, which count from 1.
fn cell_at(layout: &Layout, row: usize, column: usize) -> Option<usize> {
    let is_inside = (1..=layout.height()).contains(&row) && (1..=layout.width()).contains(&column);
    is_inside.then(|| layout.find(Position::new(row - 1, column - 1)))?
}

/// The remarks that lead to a check.
const CHECKING: [Remark; 2] = [Remark::Check, Remark::Confirm];

/// The remarks that can lead to a corrected row.
const CORRECTING: [Remark; 2] = [Remark::Should, Remark::Change];

/// Whether the rows of `cells` are those of `answer` sorted, or its columns or its boxes, give or
/// take some slips in copying.
fn lists_houses(cells: &[u8], answer: &[u8], side: usize) -> bool {
    // A box's digits in reading order. Boxes as high as the grid are its columns.
    let agreement = |height: usize| {
        let width = side / height;
        let place = |at: usize| {
            let (house, cell) = (at / side, at % side);
            (house / height * height + cell / width) * side + house % height * width + cell % width
        };
        cells.iter().enumerate().filter(|&(at, &digit)| digit == answer[place(at)]).count()
    };
    // Boxes one cell high are the rows themselves, which a corrected answer mostly repeats.
    let as_rows = agreement(1);
    let mut others = (2..=side).filter(|&height| side.is_multiple_of(height)).map(agreement);
    let sorted = cells.chunks(side).filter(|row| counts_up(row)).count();
    sorted >= (side / 2).max(2)
        || others.any(|count| count > as_rows && 8 * count >= 7 * cells.len())
}

fn transposed(cells: &[u8], side: usize) -> Vec<u8> {
    (0..cells.len()).map(|at| cells[at % side * side + at / side]).collect()
}

//! Finds grids in any text.
//!
//! The text is cut down to tokens, which leaves out frames, brackets, spaces, line ends and colour
//! codes. A program prints every answer in the same way, so an answer's cells stand at the same
//! distances from each other every time. The probe learns those distances. After that, the cells
//! that end at each new token are tested for being a grid. Banners, echoes and timings never are,
//! so nothing needs to be known about them.

use super::habits::{Habits, Reading};
use nonet_grid::{Alphabet, DigitSet, Layout};
use std::collections::HashMap;

const ESCAPE: u8 = 0x1b;

/// The most tokens between two cells that the probe tries: room for a cell's row and column, or a
/// type's name.
const WIDEST_CELL_GAP: usize = 4;

/// How many tokens a row may have beside it, besides the same row of the puzzle.
const WIDEST_LABELS: usize = 12;

#[derive(Clone, Copy)]
struct Token {
    /// 0 if it is no digit of the grid.
    digit: u8,
    /// Where it ends, in bytes of visible text.
    end: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Escape {
    Outside,
    Begun,
    /// After `ESC [`, until a letter.
    Parameters,
}

struct Tokenizer {
    output: Reading,
    side: usize,
    alphabet: Option<Alphabet>,
    escape: Escape,
    word: Vec<u8>,
    offset: usize,
}

impl Tokenizer {
    fn new(habits: &Habits, side: usize) -> Self {
        let alphabet = habits.alphabet(side);
        let output = if alphabet.is_some() { habits.output } else { Reading::Words };
        Self { output, side, alphabet, escape: Escape::Outside, word: Vec::new(), offset: 0 }
    }

    /// The token that this byte completes, if any.
    fn push(&mut self, byte: u8) -> Option<Token> {
        let before = self.escape;
        self.escape = match (before, byte) {
            (_, ESCAPE) => Escape::Begun,
            (Escape::Begun, b'[' | b'(') | (Escape::Parameters, b' '..=b'?') => Escape::Parameters,
            _ => Escape::Outside,
        };
        if before != Escape::Outside || byte == ESCAPE {
            return None;
        }
        self.offset += 1;
        let digit = match self.output {
            Reading::Words if byte.is_ascii_alphanumeric() => {
                // No digit is longer than three bytes, so a fourth is enough to rule a word out.
                self.word.extend((self.word.len() < 4).then_some(byte));
                None
            }
            Reading::Words => self.end_word(),
            Reading::Cells if matches!(byte, b'.' | b'_') => Some(0),
            _ => self.symbol(byte).or(byte.is_ascii_digit().then_some(0)),
        };
        digit.map(|digit| Token { digit, end: self.offset })
    }

    fn symbol(&self, byte: u8) -> Option<u8> {
        self.alphabet.as_ref()?.digit(char::from(byte))
    }

    fn end_word(&mut self) -> Option<u8> {
        let digit = match self.word[..] {
            [] => return None,
            [byte] if self.alphabet.is_some() => self.symbol(byte),
            _ => str::from_utf8(&self.word).ok().and_then(|word| word.parse().ok()),
        };
        self.word.clear();
        Some(digit.filter(|&digit| usize::from(digit) <= self.side).unwrap_or(0))
    }
}

/// Where a grid's cells stand among the tokens, counting from the first cell.
#[derive(Clone, Copy)]
struct Spacing {
    side: usize,
    cell_step: usize,
    row_step: usize,
}

impl Spacing {
    fn new(habits: &Habits, side: usize) -> Self {
        let cell_step = habits.cell_gap + 1;
        Self { side, cell_step, row_step: side * cell_step + habits.row_gap }
    }

    fn tokens(self) -> usize {
        (self.side - 1) * (self.row_step + self.cell_step) + 1
    }

    fn row(self, window: &[Token], row: usize) -> impl Iterator<Item = u8> {
        let tokens = window[row * self.row_step..].iter().step_by(self.cell_step);
        tokens.take(self.side).map(|token| token.digit)
    }

    fn cells(self, window: &[Token]) -> impl Iterator<Item = u8> {
        (0..self.side).flat_map(move |row| self.row(window, row))
    }
}

/// The bytes from a grid's first cell to its last.
fn extent(window: &[Token]) -> usize {
    window[window.len() - 1].end - window[0].end
}

/// Looks for `solution` in `text` under each of the `ways` to read it. Returns the first that
/// shows it, and the grid's extent there.
pub(super) fn locate(
    text: &[u8],
    solution: &[u8],
    side: usize,
    ways: impl IntoIterator<Item = Habits>,
) -> Option<(Habits, usize)> {
    // Hundreds of ways share a few lists of tokens, and a few places where the first row stands.
    let (mut tokens_by_output, mut starts_by_step) = (HashMap::new(), HashMap::new());
    ways.into_iter().find_map(|habits| {
        let tokens: &Vec<Token> = tokens_by_output.entry(habits.output).or_insert_with(|| {
            let mut tokenizer = Tokenizer::new(&habits, side);
            text.iter().chain(b"\n").filter_map(|&byte| tokenizer.push(byte)).collect()
        });
        let (spacing, digits) = (Spacing::new(&habits, side), || solution.iter().copied());
        let has_first_row = |&at: &usize| spacing.row(&tokens[at..], 0).eq(digits().take(side));
        let starts: &Vec<usize> = starts_by_step
            .entry((habits.output, spacing.cell_step))
            .or_insert_with(|| (0..tokens.len()).filter(has_first_row).collect());
        let mut windows = starts.iter().filter_map(|&at| tokens.get(at..at + spacing.tokens()));
        let window = windows.find(|window| spacing.cells(window).eq(digits()))?;
        Some((habits, extent(window)))
    })
}

/// Every way to read a program's output, the simplest first.
pub(super) fn ways_to_read(habits: Habits, side: usize) -> impl Iterator<Item = Habits> {
    // Words come before symbols when there are gaps, since a label may grow by a digit.
    let with_gaps = move |(cell_gap, row_gap)| {
        let outputs = match cell_gap + row_gap {
            0 => [Reading::Symbols, Reading::Words, Reading::Cells],
            _ => [Reading::Words, Reading::Symbols, Reading::Cells],
        };
        outputs.map(|output| Habits { output, cell_gap, row_gap, ..habits })
    };
    let row_gaps = move |cell_gap| (0..=side + WIDEST_LABELS).map(move |gap| (cell_gap, gap));
    (0..=WIDEST_CELL_GAP).flat_map(row_gaps).flat_map(with_gaps)
}

/// Follows a program's output, and offers the cells that end at the latest token.
pub(super) struct Scanner {
    tokenizer: Tokenizer,
    spacing: Spacing,
    tokens: Vec<Token>,
}

impl Scanner {
    pub(super) fn new(habits: &Habits, layout: &Layout) -> Self {
        let side = layout.side();
        let (tokenizer, spacing) = (Tokenizer::new(habits, side), Spacing::new(habits, side));
        Self { tokenizer, spacing, tokens: Vec::new() }
    }

    /// Returns whether this byte completes a token, and there are enough for a grid.
    pub(super) fn push(&mut self, byte: u8) -> bool {
        let Some(token) = self.tokenizer.push(byte) else { return false };
        let needed = self.spacing.tokens();
        if self.tokens.len() >= 8 * needed {
            self.tokens.drain(..7 * needed);
        }
        self.tokens.push(token);
        self.tokens.len() >= needed
    }

    fn window(&self) -> &[Token] {
        &self.tokens[self.tokens.len() - self.spacing.tokens()..]
    }

    /// The cells, if each row has each digit. That rules out other text within a few tokens.
    pub(super) fn likely_solution(&self) -> Option<Vec<u8>> {
        let has_each_digit = |row| {
            let mut missing = DigitSet::up_to(self.spacing.side);
            self.spacing.row(self.window(), row).all(|digit| {
                let is_new = digit != 0 && missing.contains(digit);
                if is_new {
                    missing.remove(digit);
                }
                is_new
            })
        };
        let rows_fit = (0..self.spacing.side).rev().all(has_each_digit);
        rows_fit.then(|| self.spacing.cells(self.window()).collect())
    }

    /// The cells, right or wrong, if none is blank and they take as much room as an answer does.
    pub(super) fn full_grid(&self, usual_extent: usize) -> Option<Vec<u8>> {
        let cells = || self.spacing.cells(self.window());
        let is_grid = extent(self.window()) == usual_extent && cells().all(|digit| digit != 0);
        is_grid.then(|| cells().collect())
    }

    /// Where the cells start and end, in bytes of visible text.
    pub(super) fn place(&self) -> std::ops::RangeInclusive<usize> {
        self.window()[0].end..=self.tokenizer.offset
    }

    /// Forgets the text so far, so that no part of a grid is used twice.
    pub(super) fn clear(&mut self) {
        self.tokens.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::outside::example::Example;

    /// Draws each row by `row`, from its number, its cells as drawn by `cell`, and its givens.
    fn drawn(
        example: &Example,
        cell: fn(u8) -> String,
        row: fn(usize, &str, &str) -> String,
    ) -> String {
        let side = example.puzzle.layout().side();
        let rows = example.solution.chunks(side).zip(example.puzzle.givens().chunks(side));
        let given = |&digit: &u8| if digit == 0 { ". ".to_owned() } else { format!("{digit} ") };
        let lines = (1..).zip(rows).map(|(number, (digits, givens))| {
            let cells: String = digits.iter().copied().map(cell).collect();
            row(number, &cells, &givens.iter().map(given).collect::<String>())
        });
        format!(
            "Solver 2.1\n{}\n1 2 3 4 5 6 7 8 9\n{}in 0.25 s",
            example.puzzle,
            lines.collect::<String>()
        )
    }

    #[test]
    fn what_is_learnt_from_one_answer_finds_the_others() {
        let cells: [fn(u8) -> String; 5] = [
            |digit| format!("{digit} "),
            |digit| format!("{digit}.0, "),
            |digit| format!("np.int64({digit}), "),
            |digit| format!("\x1b[1;3{}m{digit}\x1b[0m│", digit % 8),
            |digit| format!("{digit}\r\n"),
        ];
        let rows: [fn(usize, &str, &str) -> String; 4] = [
            |_, cells, _| format!("[{cells}]\n.---+---.\n"),
            |number, cells, _| format!("Row {number}: {cells}| {number}\n"),
            |number, cells, _| format!("{} {cells}\n", char::from(b'@' + number as u8)),
            |_, cells, givens| format!("{givens}  ->  {cells}\n"),
        ];
        for (side, digits) in [(4, "1-9A-Z"), (9, "1-9A-Z"), (16, "numbers")] {
            let (layout, mut habits) = (Layout::with_side(side).unwrap(), Habits::PLAIN);
            habits.set("digits", digits).unwrap();
            // Past 9, a puzzle drawn beside its answer needs 0 for a blank.
            for (cell, row) in cells.iter().flat_map(|&cell| {
                rows[..if side > 9 { 3 } else { 4 }].iter().map(move |&row| (cell, row))
            }) {
                let first = Example::new(&layout, 0);
                let text = drawn(&first, cell, row);
                let found =
                    locate(text.as_bytes(), &first.solution, side, ways_to_read(habits, side));
                let mut scanner = Scanner::new(&found.expect(&text).0, &layout);
                for example in (1..5).map(|number| Example::new(&layout, number)) {
                    let text = drawn(&example, cell, row);
                    let wanted = Some(example.solution);
                    let is_found = |byte| scanner.push(byte) && scanner.likely_solution() == wanted;
                    assert!(text.bytes().any(is_found), "{text}");
                }
            }
        }
    }
}

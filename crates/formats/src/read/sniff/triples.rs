//! Puzzles that list only their givens, each as a row, a column and a digit.

use super::Context;
use super::shapes::is_common_side;
use super::thresholds::*;
use super::vote::Seen;
use crate::Unreadable;
use crate::read::cells::Cells;
use crate::read::dialect::Triples;
use crate::read::keys::Key;
use crate::read::syntax::Kind;
use crate::read::syntax::text::{Token, first_word, is_delimiter, numbers, without_comment, words};
use crate::symbols::FEWEST_GIVENS;
use nonet_grid::{MAX_SIDE, Position};
use std::collections::HashSet;
use std::ops::Range;

/// Stands for the name of triples such as `147`, which are written as DIMACS variables are.
const PACKED: &str = "999";

/// The latest lines of an input, if they are all triples of one kind.
#[derive(Default)]
pub(super) struct Run {
    name: String,
    /// The line before them, which may say what each number is.
    header: String,
    count: usize,
    /// Whether they could be the rows of a grid whose blanks are spaces.
    has_gaps: bool,
    follows_rows: bool,
    /// Whether the last line was no such triple.
    is_broken: bool,
}

impl Run {
    pub(super) fn add(&mut self, line: &Seen, previous: Option<&Seen>) {
        let text = without_comment(&line.text);
        let is_packed = matches!(text.trim().as_bytes(), [b'1'..=b'9', b'1'..=b'9', b'1'..=b'9']);
        let (count, name) = if is_packed { (1, PACKED) } else { (count(text), first_word(text)) };
        if line.kind == Kind::Gap {
            return;
        }
        // One odd line does not end a run, so that its triples are not taken for headings.
        let is_odd = count == 0 || !name.eq_ignore_ascii_case(&self.name);
        if is_odd && self.count > 0 && !self.is_broken && !line.is_row() {
            self.is_broken = true;
            return;
        }
        self.is_broken = false;
        if is_odd || self.count == 0 {
            let header = previous.map(|line| line.text.clone()).unwrap_or_default();
            (self.name, self.header, self.count) = (name.to_owned(), header, 0);
        }
        self.count += count;
        self.has_gaps |= count > 0 && line.text.contains("  ");
        self.follows_rows |=
            count == 0 && line.is_row() && line.text.contains(['.', '0', '|']) && name.is_empty();
    }

    pub(super) fn goes_on(&self) -> bool {
        self.count > 0 && !self.follows_rows
    }

    pub(super) fn is_sure(&self) -> bool {
        self.goes_on() && self.count >= FEWEST_TRIPLES
    }

    pub(super) fn family(&self, is_last: bool) -> Option<Triples> {
        if self.name == PACKED {
            return self.is_sure().then_some(Triples::Dimacs { variables: 999 });
        }
        let is_small = is_last && self.goes_on() && self.count >= SMALLEST_SIDE && !self.has_gaps;
        let titles = Vec::from_iter(words(&self.header));
        let order = order(&titles).unwrap_or([0, 1, 2]);
        (self.is_sure() || is_small).then(|| Triples::Numbers { name: self.name.clone(), order })
    }
}

/// How many triples `line` is: `1,4,7`, `r1c4=7`, or any number of `given(1,4,7).`
pub(crate) fn count(line: &str) -> usize {
    let count = line.matches(['(', '[', '=']).count().max(1);
    let is_fact = line.contains('(') && !line.contains("..");
    let others = words(line).filter(|word| !matches!(Token::of(word), Token::Number(_)));
    let is_name = |word: &str| word.chars().all(|c| c.is_ascii_alphanumeric() || c == '=');
    let is_plain = others.clone().all(is_name) && others.count() <= 3 && !line.contains(['|', '│']);
    let is_sheet = line.matches(is_delimiter).count() > 3 * count;
    let numbers = numbers(line);
    let fits = numbers.len() == 3 * count && numbers.iter().all(|&number| number <= MAX_SIDE);
    // `003 020 600` is a row of a grid.
    let is_padded = words(line)
        .any(|word| word.len() == LONGEST_CELL && word.starts_with('0') && !word.contains('.'));
    if fits && (is_fact || is_plain) && !is_sheet && !is_padded { count } else { 0 }
}

/// Whether `line` belongs to the rules of a logic program.
fn is_program(line: &str) -> bool {
    [":-", "..", "{"].iter().any(|mark| line.contains(mark))
}

/// Whether `line`, which has no givens, is text that could have taken the place of some.
pub(crate) fn is_title(line: &str) -> bool {
    !line.trim().is_empty() && !line.starts_with("c ") && line != "c" && !is_program(line)
}

/// Whether `line` is a fact that says something about cells, or names a rule.
pub(crate) fn is_other_fact(line: &str) -> bool {
    line.contains('(') && (Key::of(first_word(line)).is_rule() || count(line) > 0)
}

/// Whether `line` is what is left of a triple called `name`. One number or the name alone is a
/// count or a title, unless it `follows` a triple.
pub(crate) fn is_damaged(line: &str, name: &str, follows: bool) -> bool {
    let (word, numbers) = (first_word(line), numbers(line));
    let small = numbers.iter().filter(|&&number| number <= MAX_SIDE).count();
    let is_begun = name.starts_with(word) && !(word.is_empty() && numbers.is_empty());
    let runs_on = !name.is_empty() && word.starts_with(name) && small > 1;
    let is_terse = words(line).count() == 3 && words(line).all(|word| word.len() <= LONGEST_CELL);
    let has_shape = is_terse || small > 1 && line.matches(is_delimiter).count() == 2;
    let is_like = runs_on || small > 0 && has_shape || small >= 3 - usize::from(follows);
    // `Puzzle 2 of 3` and `Sudoku 9x9, no. 1` have numbers too.
    let is_worded = name.is_empty() && word.len() > LONGEST_CELL && line.trim().starts_with(word);
    is_begun && (follows || numbers.len() > 1) || is_like && !is_program(line) && !is_worded
}

/// Whether a `block` of triples starts another puzzle. It does if it names a cell again, or if it
/// and the triples `before` are each enough for one and do not divide the grid between them.
pub(crate) fn starts_puzzle(block: &[[usize; 3]], before: &[[usize; 3]]) -> bool {
    let share = |part: Range<usize>| {
        let named: HashSet<&[usize]> = block.iter().map(|triple| &triple[part.clone()]).collect();
        before.iter().any(|triple| named.contains(&triple[part.clone()]))
    };
    let are_enough = block.len().min(before.len()) >= FEWEST_GIVENS;
    share(0..2) || are_enough && (0..3).all(|index| share(index..index + 1))
}

/// Which of three names mean the row, the column and the digit.
pub(super) fn order(names: &[&str]) -> Option<[usize; 3]> {
    let find =
        |known: &[&str]| names.iter().position(|name| known.contains(&&*name.to_lowercase()));
    let (row, column) = (find(&["row", "r", "y", "i"])?, find(&["column", "col", "c", "x", "j"])?);
    (names.len() == 3).then(|| [row, column, 3 - row - column])
}

/// Works out the side, and whether the numbers count from 0 or from 1, unless the `side` is known.
/// They count from 0 if a row or a column is 0, and the largest number is the side.
pub(crate) fn read(
    triples: &[[usize; 3]],
    side: Option<usize>,
    context: Context<'_>,
) -> Result<Cells, Unreadable> {
    let fault = |cause: String| Err(Unreadable::syntax(cause));
    let triples = triples.strip_suffix(&[[0; 3]]).unwrap_or(triples);
    let places = triples.iter().flat_map(|&[row, column, _]| [row, column]);
    let digits = triples.iter().map(|&[.., digit]| digit);
    let shift = usize::from(places.clone().any(|place| place == 0));
    let all = places.map(|place| place.saturating_add(shift)).chain(digits.clone());
    let largest = all.clone().max().unwrap_or(0);
    // One number alone is more likely a typo than the sign of a large grid.
    let is_shown =
        is_common_side(largest) && (largest <= 9 || all.filter(|&number| number > 9).count() > 1);
    let side = side.or(context.demanded_side()).or(is_shown.then_some(largest));
    let Some(side) = side.filter(|side| (largest..=MAX_SIDE).contains(side)) else {
        let cause =
            format!("the largest number in these triples, {largest}, does not suit the side");
        return fault(cause + "; --symbols sets it");
    };
    // A list of every cell has zeros for its blanks.
    let zeros = digits.clone().filter(|&digit| digit == 0).count();
    let lacks_top = digits.clone().all(|digit| digit < side);
    let raise = usize::from(shift == 1 && (1..=side).contains(&zeros) && lacks_top);
    let mut cells = vec![None; side * side];
    for &[row, column, digit] in triples {
        let (row, column) = (row + shift - 1, column + shift - 1);
        if *cells[row * side + column].get_or_insert(digit + raise) != digit + raise {
            let position = Position::new(row, column);
            return fault(format!("two triples give {position} different digits"));
        }
    }
    Ok(Cells::from_digits(side, cells.iter().map(|digit| digit.unwrap_or(0) as u8).collect()))
}

/// The side that a DIMACS header shows: it has a variable for each digit of each cell.
pub(crate) fn stated_side(dialect: &Triples) -> Option<usize> {
    let &Triples::Dimacs { variables } = dialect else { return None };
    (SMALLEST_SIDE..=MAX_SIDE).find(|side| [side.pow(3), 111 * side].contains(&variables))
}

/// The given that a variable stands for. Either its three numerals spell it, as `147` does, or
/// the variables run through the digits of each cell in turn.
pub(crate) fn of_variable(variable: usize, variables: usize) -> Option<[usize; 3]> {
    let side = stated_side(&Triples::Dimacs { variables })?;
    let (base, offset) = if side.pow(3) == variables { (side, 1) } else { (10, 0) };
    let number = variable.checked_sub(offset)?;
    let triple = [number / base / base, number / base % base, number % base].map(|n| n + offset);
    triple.iter().all(|number| (1..=side).contains(number)).then_some(triple)
}

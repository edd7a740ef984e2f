//! Only the givens: `1,4,7`, facts such as `given(1,4,7).`, or DIMACS clauses such as `147 0`.
//!
//! An empty line or a title ends a block of them, which is a puzzle or a part of one.
//!
//! [`starts_puzzle`] tells which. A header such as `value,row,col` gives the numbers
//! another order. A damaged triple makes its puzzle unreadable, and so does a number of clauses
//! other than the `p cnf` header states. Other text among a puzzle's givens may be a lost one, and
//! so is a doubt.

use super::sniffer::Sample;
use super::vote::SampleLine;
use super::{Finding, Format, each_line};
use crate::error::excerpt;
use crate::read::appearance::is_common_side;
use crate::read::cells::Cells;
use crate::read::keys::Key;
use crate::read::kind::Kind;
use crate::read::limits;
use crate::read::rules::Stated;
use crate::read::sink::{Reading, Sink};
use crate::read::spelling::Context;
use crate::read::text::{
    Token, first_word, is_delimiter, numbers, tidy_line, without_comment, words,
};
use crate::read::thresholds::{FEWEST_TRIPLES, LONGEST_CELL, SMALLEST_SIDE};
use crate::symbols::FEWEST_GIVENS;
use crate::{ReadError, Unreadable};
use nonet_grid::{MAX_SIDE, Position};
use std::collections::HashSet;
use std::mem;
use std::ops::Range;

struct Triples {
    writing: Writing,
    /// The line of the puzzle's DIMACS header, and the number of clauses that it states.
    header: Option<(u64, usize)>,
    puzzle: Givens,
    block: Givens,
    /// The first line of text since the last block.
    title: Option<String>,
}

#[derive(Default)]
struct Givens {
    line: Option<u64>,
    triples: Vec<[usize; 3]>,
    stated: Stated,
    fault: Option<(u64, Unreadable)>,
}

impl Format for Triples {
    fn parse(&mut self, text: &[u8], ended: bool, sink: &mut Sink) -> Result<usize, ReadError> {
        each_line(text, ended, sink, |line, sink| self.read(&tidy_line(line), sink))
    }

    fn finish(&mut self, sink: &mut Sink) {
        self.end_block(sink);
        self.end_puzzle(sink);
    }
}

impl Triples {
    fn new(writing: Writing) -> Self {
        let (puzzle, block) = Default::default();
        Self { writing, header: None, puzzle, block, title: None }
    }

    fn read(&mut self, line: &str, sink: &mut Sink) -> Result<(), ReadError> {
        let line = without_comment(line);
        if let Some((variables, clauses)) = dimacs_header(line) {
            self.finish(sink);
            (self.writing, self.header) =
                (Writing::Dimacs { variables }, Some((sink.line, clauses)));
            return Ok(());
        }
        let Some(triples) = self.triples(line) else {
            self.end_block(sink);
            self.title = self.title.take().or(is_title(line).then(|| excerpt(line)));
            sink.skip(line);
            return Ok(());
        };
        let first = *self.block.line.get_or_insert(sink.line);
        match triples {
            Ok(triples) => self.block.triples.extend(triples),
            Err(cause) => _ = self.block.fault.get_or_insert((sink.line, cause)),
        }
        if self.puzzle.triples.len() + self.block.triples.len() > 2 * MAX_SIDE * MAX_SIDE {
            return Err(ReadError::RecordTooLarge { line: first, limit: limits::LINE });
        }
        Ok(())
    }

    /// The givens on a line, or `None` if it is not meant to have any.
    fn triples(&mut self, line: &str) -> Option<Result<Vec<[usize; 3]>, Unreadable>> {
        let (word, numbers) = (first_word(line), numbers(line));
        let fault = |cause| Unreadable::syntax(format!("found {:?}, {cause}", excerpt(line)));
        Some(match &self.writing {
            Writing::Dimacs { .. } if numbers.is_empty() || word == "c" => return None,
            Writing::Dimacs { variables } => {
                let given = |clause: &[usize]| {
                    let is_unit = matches!(clause, [_] | [_, 0]) && !line.contains('-');
                    of_variable(clause[0], *variables).filter(|_| is_unit)
                };
                let cause = "which is no given; of DIMACS, only clauses of one variable are read";
                numbers.chunks(2).map(given).collect::<Option<_>>().ok_or_else(|| fault(cause))
            }
            Writing::Numbers { name, order }
                if word.eq_ignore_ascii_case(name) && count(line) > 0 =>
            {
                Ok(numbers.chunks(3).map(|triple| order.map(|index| triple[index])).collect())
            }
            _ if is_other_fact(line) => {
                self.block.stated.add(&Stated::doubting(word));
                Ok(Vec::new())
            }
            Writing::Numbers { name, .. } => {
                is_damaged(line, name, self.block.line.is_some()).then_some(())?;
                Err(fault("expected a row, a column and a digit"))
            }
        })
    }

    fn end_block(&mut self, sink: &mut Sink) {
        let Givens { line: Some(line), triples, stated, fault } = mem::take(&mut self.block) else {
            return;
        };
        let title = self.title.take().filter(|_| self.puzzle.line.is_some());
        if starts_puzzle(&triples, &self.puzzle.triples) {
            self.end_puzzle(sink);
        } else if let Some(title) = title {
            self.puzzle.stated.add(&Stated::doubting(&title));
        }
        self.puzzle.stated.add(&stated);
        self.puzzle.line.get_or_insert(line);
        self.puzzle.fault = self.puzzle.fault.take().or(fault);
        self.puzzle.triples.extend(triples);
    }

    fn end_puzzle(&mut self, sink: &mut Sink) {
        let Givens { line, triples, stated, fault } = mem::take(&mut self.puzzle);
        let (header, found) = (self.header.take(), triples.len());
        let miscount = header.filter(|&(_, stated)| stated != found).map(|(line, stated)| {
            (
                line,
                Unreadable::syntax(format!("found {found} clauses, but the header says {stated}")),
            )
        });
        if let Some((line, cause)) = fault.or(miscount) {
            sink.push_fault(line, cause);
        } else if let Some(line) = line {
            let cells = cells(&triples, stated_side(&self.writing), sink.context());
            sink.push_or_pair(Reading::new(line, cells).stating(stated), Default::default());
        }
    }
}

/// DIMACS shows in its header, or in a first clause such as `147 0`.
pub(super) fn detect_dimacs(line: &str, _is_first: bool) -> Option<Box<dyn Format>> {
    let is_clause =
        matches!(line.as_bytes(), [b'1'..=b'9', _, _, b' ', b'0']) && numbers(line).len() == 2;
    let variables = dimacs_header(line).map(|header| header.0).or(is_clause.then_some(999))?;
    Some(Box::new(Triples::new(Writing::Dimacs { variables })))
}

pub(super) fn detect(sample: &Sample<'_>) -> Result<Finding, ReadError> {
    let run = sample.triples;
    let is_small = sample.is_last && run.goes_on() && run.count >= SMALLEST_SIDE && !run.has_gaps;
    if !sample.may_be_any || !(run.is_sure() || is_small && run.name != PACKED) {
        return Ok(Finding::No);
    }
    let order = order(&Vec::from_iter(words(&run.header))).unwrap_or([0, 1, 2]);
    Ok(Finding::of(Triples::new(match run.name.as_str() {
        PACKED => Writing::Dimacs { variables: 999 },
        name => Writing::Numbers { name: name.to_owned(), order },
    })))
}

/// How the triples are written.
#[derive(Clone)]
enum Writing {
    /// Three numbers, perhaps after a name as in `given(1,4,7)`. `order` says which is which.
    Numbers { name: String, order: [usize; 3] },
    /// Clauses of one variable each, out of so many variables.
    Dimacs { variables: usize },
}

/// Stands for the name of triples such as `147`, which are written as DIMACS variables are.
const PACKED: &str = "999";

/// The latest lines of an input, if they are all triples of one kind.
#[derive(Default)]
pub(crate) struct Run {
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
    pub(super) fn add(&mut self, line: &SampleLine, previous: Option<&SampleLine>) {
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
}

/// How many triples `line` is: `1,4,7`, `r1c4=7`, or any number of `given(1,4,7).`
fn count(line: &str) -> usize {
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
fn is_title(line: &str) -> bool {
    !line.trim().is_empty() && !line.starts_with("c ") && line != "c" && !is_program(line)
}

/// Whether `line` is a fact that says something about cells, or names a rule.
fn is_other_fact(line: &str) -> bool {
    line.contains('(') && (Key::of(first_word(line)).is_rule() || count(line) > 0)
}

/// Whether `line` is what is left of a triple called `name`. One number or the name alone is a
/// count or a title, unless it `follows` a triple.
fn is_damaged(line: &str, name: &str, follows: bool) -> bool {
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
fn starts_puzzle(block: &[[usize; 3]], before: &[[usize; 3]]) -> bool {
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
pub(super) fn cells(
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
fn stated_side(writing: &Writing) -> Option<usize> {
    let &Writing::Dimacs { variables } = writing else { return None };
    (SMALLEST_SIDE..=MAX_SIDE).find(|side| [side.pow(3), 111 * side].contains(&variables))
}

/// The given that a variable stands for. Either its three numerals spell it, as `147` does, or
/// the variables run through the digits of each cell in turn.
fn of_variable(variable: usize, variables: usize) -> Option<[usize; 3]> {
    let side = stated_side(&Writing::Dimacs { variables })?;
    let (base, offset) = if side.pow(3) == variables { (side, 1) } else { (10, 0) };
    let number = variable.checked_sub(offset)?;
    let triple = [number / base / base, number / base % base, number % base].map(|n| n + offset);
    triple.iter().all(|number| (1..=side).contains(number)).then_some(triple)
}

/// The numbers of variables and of clauses, if `line` is the header of a DIMACS file.
fn dimacs_header(line: &str) -> Option<(usize, usize)> {
    let ["p", "cnf", variables, clauses] = Vec::from_iter(line.split_whitespace().take(4))[..]
    else {
        return None;
    };
    variables.parse().ok().zip(clauses.parse().ok())
}

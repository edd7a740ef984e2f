//! The formula as text, in the format that every SAT solver reads.

use crate::clauses;
use crate::formula::Formula;
use crate::terms::{Literal, Pace, Variable, literal};
use nonet_grid::{Layout, PuzzleView};
use nonet_strategy::{End, Flow, SolveError};
use std::fmt::{self, Write};
use std::ops::ControlFlow;

/// A puzzle's clauses. Displays as a DIMACS CNF file, with comments that name each variable,
/// such as `c 17 r1c3=4`. Givens have no variables, and a variable with no comment is a helper.
///
/// ```
/// use nonet_sat::{Dimacs, grid::Puzzle};
///
/// let puzzle: Puzzle = "12.4 3412 2341 4123".parse()?;
/// let text = Dimacs::new(puzzle.view())?.to_string();
/// assert!(text.contains("c 1 r1c3=3\np cnf 1 4\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dimacs {
    layout: Layout,
    formula: Formula,
}

impl Dimacs {
    /// Encodes `puzzle`, exactly as [`Sat`](crate::Sat) does.
    ///
    /// # Errors
    /// If the givens clash, break a constraint or leave more than 2²¹ candidates, or if the
    /// constraints would take more than 2²⁵ literals.
    pub fn new(puzzle: PuzzleView<'_>) -> Result<Self, SolveError> {
        if !puzzle.is_consistent() {
            return Err(SolveError::Invalid);
        }
        match Formula::new(puzzle, &mut |_| Flow::Continue(())) {
            ControlFlow::Continue(formula) => Ok(Self { layout: puzzle.layout().clone(), formula }),
            ControlFlow::Break(End::Unsupported(reason)) => Err(SolveError::Unsupported(reason)),
            ControlFlow::Break(end) => unreachable!("nothing else stops the encoding: {end:?}"),
        }
    }
}

impl fmt::Display for Dimacs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "c Sudoku, {}", self.layout)?;
        writeln!(f, "c The givens have no variables. Any variable not named below is a helper.")?;
        for variable in 0..self.formula.variable_count() as Variable {
            let (cell, digit) = self.formula.meaning(variable);
            let digit = self.layout.value(digit);
            writeln!(f, "c {} {}={digit}", literal(variable), self.layout.position(cell))?;
        }
        let text = CnfText::new(&self.formula, &mut |_| Flow::Continue(()));
        text.continue_value().ok_or(fmt::Error)?.fmt(f)
    }
}

/// Clauses as lines of text, to which more can be added. Displays with the header.
pub(crate) struct CnfText {
    variable_count: usize,
    clause_count: usize,
    lines: String,
}

impl CnfText {
    pub(crate) fn new(formula: &Formula, pace: Pace<'_>) -> ControlFlow<End, Self> {
        let mut text = Self { variable_count: 0, clause_count: 0, lines: String::new() };
        text.variable_count = clauses::encode(formula, |clause| {
            text.add(clause);
            pace(8 * clause.len())
        })?;
        ControlFlow::Continue(text)
    }

    pub(crate) fn add(&mut self, clause: &[Literal]) {
        for literal in clause {
            write!(self.lines, "{literal} ").expect("a string takes any text");
        }
        self.lines.push_str("0\n");
        self.clause_count += 1;
    }

    pub(crate) fn variable_count(&self) -> usize {
        self.variable_count
    }

    pub(crate) fn header(&self) -> String {
        format!("p cnf {} {}\n", self.variable_count, self.clause_count)
    }

    pub(crate) fn lines(&self) -> &str {
        &self.lines
    }
}

impl fmt::Display for CnfText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.header(), self.lines)
    }
}

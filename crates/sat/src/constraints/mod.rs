//! Cages, lines and dots as clauses.
//!
//! | Primitive | Clauses |
//! |---|---|
//! | A pair | Each digit of one cell needs one of the digits that it allows the other |
//! | A cage, a renban line | A helper for each combination of digits that it can hold. One of them holds |
//! | An automaton, any other sum, a count | A helper for each state after each cell |
//! | A choice | A helper for each option, which switches on that option's clauses. One of them holds |
//! | An area | A helper for each cell and each number of steps in which it is reached |

mod area;
mod sequence;

use crate::terms::{Literal, Pace, literal};
use nonet_grid::{DigitSet, Primitive, PuzzleView};
use nonet_strategy::{End, Flow, Unsupported};
use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

/// A cage with more combinations is encoded as any other sum is.
const MOST_COMBINATIONS: usize = 1000;

/// About as much as the largest formula without constraints has.
const MOST_LITERALS: usize = 1 << 25;

const TOO_LARGE: Unsupported =
    Unsupported::new("the constraints would take too many clauses for sat");

/// Stands for a given's own digit. Its negation stands for a digit that a cell cannot hold.
const TRUE: Literal = Literal::MAX;

/// The clauses of a puzzle's constraints.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clauses {
    /// End to end, with a 0 after each.
    literals: Vec<Literal>,
    /// They are numbered on from the formula's variables.
    pub(crate) helper_count: usize,
    /// Whether a solver may have to guess a helper. Otherwise unit propagation settles every helper
    /// that matters, once the cells have their digits.
    pub(crate) has_open_helpers: bool,
}

impl Clauses {
    /// `meanings` has the cell and the digit of each variable.
    pub(crate) fn new(
        puzzle: PuzzleView<'_>,
        meanings: &[(u16, u8)],
        pace: Pace<'_>,
    ) -> ControlFlow<End, Self> {
        let given = |&digit: &u8| Vec::from_iter((digit != 0).then_some((digit, TRUE)));
        let mut options: Vec<_> = puzzle.givens().iter().map(given).collect();
        for (&(cell, digit), variable) in meanings.iter().zip(0..) {
            options[usize::from(cell)].push((digit, literal(variable)));
        }
        let primitives = puzzle.layout().primitives();
        let distinct = primitives.iter().filter_map(|primitive| match primitive {
            Primitive::Distinct { cells } => Some(cells.as_slice()),
            _ => None,
        });
        let mut encoder = Encoder {
            options: &options,
            distinct: distinct.collect(),
            variable_count: meanings.len(),
            guard: TRUE,
            clauses: Self::default(),
            pace,
        };
        primitives.iter().try_for_each(|primitive| encoder.primitive(primitive))?;
        Continue(encoder.clauses)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[Literal]> {
        self.literals
            .split_inclusive(|&literal| literal == 0)
            .map(|ended| &ended[..ended.len() - 1])
    }
}

struct Encoder<'a, 'p> {
    /// Each digit that each cell may hold, and its literal.
    options: &'a [Vec<(u8, Literal)>],
    /// The sets of cells that a primitive keeps distinct.
    distinct: HashSet<&'a [usize]>,
    variable_count: usize,
    /// The helper of the option in hand. Clauses hold only if it is true.
    guard: Literal,
    clauses: Clauses,
    pace: Pace<'p>,
}

impl<'a> Encoder<'a, '_> {
    fn primitive(&mut self, primitive: &Primitive) -> Flow {
        match primitive {
            Primitive::OneOf { cell, digits } => {
                self.add(self.holds(*cell, |d| digits.contains(d)))
            }
            Primitive::Pair { cells, relation } => self.pair(*cells, |a, b| relation.allows(a, b)),
            Primitive::Distinct { cells } => self.each_pair(cells, |a, b| a != b),
            Primitive::Combination { cells, sets } => {
                self.each_pair(cells, |a, b| a != b)?;
                self.cage(cells, sets)
            }
            Primitive::Sum { terms, total } => self.sum(terms, *total),
            Primitive::Sequence { cells, automaton } => self.sequence(cells, automaton),
            Primitive::Counts { cells, quotas } => {
                quotas.iter().try_for_each(|&quota| self.quota(cells, quota))
            }
            Primitive::Connected { cells, neighbours, digits, most } => {
                self.area(cells, neighbours, *digits, *most)
            }
            Primitive::Choice { options } => self.choice(options),
        }
    }

    fn choice(&mut self, options: &[Vec<Primitive>]) -> Flow {
        self.clauses.has_open_helpers = true;
        let (outer, helpers) = (self.guard, Vec::from_iter(options.iter().map(|_| self.helper())));
        self.add(helpers.iter().copied())?;
        for (option, helper) in options.iter().zip(helpers) {
            self.guard = helper;
            option.iter().try_for_each(|primitive| self.primitive(primitive))?;
        }
        self.guard = outer;
        Continue(())
    }

    fn each_pair(&mut self, cells: &[usize], allows: impl Fn(u8, u8) -> bool) -> Flow {
        let pairs = cells
            .iter()
            .enumerate()
            .flat_map(|(end, &b)| cells[..end].iter().map(move |&a| [a, b]));
        pairs.into_iter().try_for_each(|pair| self.pair(pair, &allows))
    }

    fn pair(&mut self, [a, b]: [usize; 2], allows: impl Fn(u8, u8) -> bool) -> Flow {
        self.implications(a, b, &allows)?;
        self.implications(b, a, |b, a| allows(a, b))
    }

    /// What each digit of `cell` asks of `other`.
    fn implications(&mut self, cell: usize, other: usize, allows: impl Fn(u8, u8) -> bool) -> Flow {
        for &(digit, chosen) in &self.options[cell] {
            (self.pace)(self.options[other].len())?;
            match self.holds(other, |other| !allows(digit, other)).collect::<Vec<_>>()[..] {
                [] => {}
                [barred] => self.add([-chosen, -barred])?,
                _ => self.add(self.holds(other, |other| allows(digit, other)).chain([-chosen]))?,
            }
        }
        Continue(())
    }

    fn sum(&mut self, terms: &[(usize, i64)], total: i64) -> Flow {
        let cells: Vec<usize> = terms.iter().map(|&(cell, _)| cell).collect();
        if terms.iter().all(|&(_, weight)| weight == 1)
            && self.distinct.contains(cells.as_slice())
            && let Ok(sum) = u32::try_from(total)
        {
            let options = cells.iter().flat_map(|&cell| &self.options[cell]);
            let largest = options.map(|&(digit, _)| digit).max().unwrap_or(0);
            // The search for combinations has few dead ends when the digits have no gaps, so it
            // needs no look at the clock.
            let digits = DigitSet::up_to(largest.into());
            let sets: Vec<_> =
                digits.combinations(cells.len(), sum).flatten().take(MOST_COMBINATIONS).collect();
            if sets.len() < MOST_COMBINATIONS {
                return self.cage(&cells, &sets);
            }
        }
        self.running_total(&cells, |place, digit| terms[place].1 * i64::from(digit), total..=total)
    }

    fn cage(&mut self, cells: &[usize], combinations: &[DigitSet]) -> Flow {
        let helpers: Vec<Literal> = combinations.iter().map(|_| self.helper()).collect();
        self.add(helpers.iter().copied())?;
        for (&combination, &helper) in combinations.iter().zip(&helpers) {
            for digit in combination {
                let places = cells.iter().flat_map(|&cell| self.holds(cell, move |d| d == digit));
                self.add(places.chain([-helper]).collect::<Vec<_>>())?;
            }
            for &cell in cells {
                self.add(self.holds(cell, |digit| combination.contains(digit)).chain([-helper]))?;
            }
        }
        for &(digit, chosen) in cells.iter().flat_map(|&cell| &self.options[cell]) {
            let with_digit =
                combinations.iter().zip(&helpers).filter(|(set, _)| set.contains(digit));
            self.add(with_digit.map(|(_, &helper)| helper).chain([-chosen]))?;
        }
        Continue(())
    }

    /// The literals of those digits of `cell` that `accepts` picks.
    fn holds<F: Fn(u8) -> bool>(
        &self,
        cell: usize,
        accepts: F,
    ) -> impl Iterator<Item = Literal> + use<'a, F> {
        self.options[cell].iter().filter(move |option| accepts(option.0)).map(|option| option.1)
    }

    fn helper(&mut self) -> Literal {
        self.clauses.helper_count += 1;
        (self.variable_count + self.clauses.helper_count) as Literal
    }

    fn add(&mut self, clause: impl IntoIterator<Item = Literal>) -> Flow {
        let (literals, clause) =
            (&mut self.clauses.literals, clause.into_iter().chain([-self.guard]));
        let start = literals.len();
        literals.extend(clause.filter(|&literal| literal != -TRUE).chain([0]));
        let length = literals.len() - start;
        if literals[start..].contains(&TRUE) {
            literals.truncate(start);
        }
        self.make_room(length)
    }

    /// Counts the work of about so many more literals, and refuses a formula that grows too large.
    fn make_room(&mut self, literals: usize) -> Flow {
        if self.clauses.literals.len() + literals > MOST_LITERALS {
            return Break(End::Unsupported(TOO_LARGE));
        }
        (self.pace)(4 * literals)
    }
}

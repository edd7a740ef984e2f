//! Cages, lines and dots as clauses.
//!
//! | Primitive | Clauses |
//! |---|---|
//! | A pair | Each digit of one cell needs one of the digits that it allows the other |
//! | A cage | A helper for each combination of digits with its sum. One of them holds |
//! | Any other sum, a sandwich | A helper for each running total after each cell |
//!
//! Every helper follows from the cells' digits by unit propagation, so no solver need guess one.

use crate::terms::{Literal, Pace, literal};
use nonet_grid::{DigitSet, Primitive, PuzzleView};
use nonet_strategy::{End, Flow, Unsupported};
use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow::{self, Break, Continue};

/// A cage with more combinations is encoded as any other sum is.
const MOST_COMBINATIONS: usize = 1000;

/// About as much as the largest formula without constraints has.
const MOST_LITERALS: usize = 1 << 25;

/// Stands for a given's own digit. Its negation stands for a digit that a cell cannot hold.
const TRUE: Literal = Literal::MAX;

/// The clauses of a puzzle's constraints.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clauses {
    /// End to end, with a 0 after each.
    literals: Vec<Literal>,
    /// They are numbered on from the formula's variables.
    pub(crate) helper_count: usize,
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
            Primitive::Run { cells } => {
                self.each_pair(cells, |a, b| (1..cells.len()).contains(&a.abs_diff(b).into()))
            }
            Primitive::Sum { terms, total } => self.sum(terms, *total),
            Primitive::Between { ends: [a, b], cells } => cells.iter().try_for_each(|&cell| {
                self.between(*a, cell, *b)?;
                self.between(*b, cell, *a)
            }),
            Primitive::Contains { cells, digit, times } => {
                // Leave out any `times - 1` of the cells, and one of the rest still holds it.
                let mut left_out =
                    (0u32..1 << cells.len()).filter(|set| set.count_ones() as usize + 1 == *times);
                left_out.try_for_each(|set| {
                    let rest = cells.iter().enumerate().filter(|(index, _)| set >> index & 1 == 0);
                    let holders = rest.flat_map(|(_, &cell)| self.holds(cell, |d| d == *digit));
                    self.add(holders.collect::<Vec<_>>())
                })
            }
            Primitive::Sandwich { cells, sum } => self.sandwich(cells, (*sum).into()),
        }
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

    /// The `far` end lies beyond `cell`, as seen from the `near` end.
    fn between(&mut self, near: usize, cell: usize, far: usize) -> Flow {
        for &(end, at_end) in &self.options[near] {
            for &(digit, chosen) in &self.options[cell] {
                let is_beyond = |far: u8| digit != end && far.cmp(&digit) == digit.cmp(&end);
                self.add(self.holds(far, is_beyond).chain([-at_end, -chosen]))?;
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
        let step = |so_far, index: usize, digit| Some(so_far + terms[index].1 * i64::from(digit));
        self.sequence(&cells, 0, step, total)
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

    fn sandwich(&mut self, cells: &[usize], sum: i64) -> Flow {
        // Between the two outer digits, the state is the running total.
        const BEFORE: i64 = -1;
        const AFTER: i64 = -2;
        let step =
            |state, _, digit: u8| match (state, digit == 1 || usize::from(digit) == cells.len()) {
                (BEFORE | AFTER, false) => Some(state),
                (BEFORE, true) => Some(0),
                (_, true) => (state == sum).then_some(AFTER),
                (_, false) => Some(state + i64::from(digit)).filter(|&total| total <= sum),
            };
        self.sequence(cells, BEFORE, step, AFTER)
    }

    /// Reading the cells in order must lead from the state `start` to `end`. `step` takes a state, a
    /// cell's place in the order and its digit, and gives the next state if there is one.
    fn sequence(
        &mut self,
        cells: &[usize],
        start: i64,
        step: impl Fn(i64, usize, u8) -> Option<i64>,
        end: i64,
    ) -> Flow {
        let mut reachable = vec![vec![start]];
        for (index, &cell) in cells.iter().enumerate() {
            let (states, options, step) = (&reachable[index], &self.options[cell], &step);
            self.make_room(states.len() * options.len())?;
            let steps = states
                .iter()
                .flat_map(|&state| options.iter().filter_map(move |o| step(state, index, o.0)));
            let mut next: Vec<i64> = steps.collect();
            next.sort_unstable();
            next.dedup();
            reachable.push(next);
        }
        // Going backwards, only the states that can still lead to the end get helpers.
        let mut later = BTreeMap::from([(end, TRUE)]);
        for (index, &cell) in cells.iter().enumerate().rev() {
            let (mut earlier, options) = (BTreeMap::new(), &self.options[cell]);
            let mut sources = vec![Vec::new(); options.len()];
            for &state in &reachable[index] {
                let next = |digit| later.get(&step(state, index, digit)?).copied();
                if options.iter().all(|&(digit, _)| next(digit).is_none()) {
                    continue;
                }
                let helper = self.helper();
                earlier.insert(state, helper);
                self.add(self.holds(cell, |digit| next(digit).is_some()).chain([-helper]))?;
                for (&(digit, chosen), sources) in options.iter().zip(&mut sources) {
                    self.add([-helper, -chosen].into_iter().chain(next(digit)))?;
                    sources.extend(next(digit).map(|_| helper));
                }
            }
            for (&(_, chosen), sources) in options.iter().zip(sources) {
                self.add(sources.into_iter().chain([-chosen]))?;
            }
            later = earlier;
        }
        self.add(later.get(&start).copied())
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
        let literals = &mut self.clauses.literals;
        let start = literals.len();
        literals.extend(clause.into_iter().filter(|&literal| literal != -TRUE).chain([0]));
        let length = literals.len() - start;
        if literals[start..].contains(&TRUE) {
            literals.truncate(start);
        }
        self.make_room(length)
    }

    /// Counts the work of about so many more literals, and refuses a formula that grows too large.
    fn make_room(&mut self, literals: usize) -> Flow {
        if self.clauses.literals.len() + literals > MOST_LITERALS {
            let reason = "the constraints would take too many clauses for sat";
            return Break(End::Unsupported(Unsupported::new(reason)));
        }
        (self.pace)(4 * literals)
    }
}

//! Primitives, as the program's general rules: tables for pairs, sums, automata and choices.

use super::super::encoded;
use super::{Items, joined};
use nonet_grid::rules::StateMachine;
use nonet_grid::{Automaton, DigitSet, Position, Primitive};

/// The most that a cell may weigh in the program's sums.
pub(super) const MOST_WEIGHT: u64 = 100;

/// The steps that making one automaton may take. A larger one would not fit in a link.
const BUDGET: usize = 1_000_000;

impl Items<'_> {
    /// Adds `primitive`, which the program shows under this `name` where it can. `None` if it
    /// cannot be written.
    pub(super) fn primitive(&mut self, primitive: &Primitive, name: &str) -> Option<()> {
        let layout = self.layout;
        match primitive {
            &Primitive::OneOf { cell, digits } => {
                self.candidates([(layout.position(cell), digits)].into_iter());
            }
            Primitive::Pair { cells, relation } => {
                let table = encoded::pack_pairs(layout, |a, b| relation.allows(a, b));
                let cells = self.positions(cells).into_iter().map(Some);
                self.add_line(&format!("Pair~{table}"), name, cells);
            }
            Primitive::Sequence { cells, automaton } => self.sequence(cells, automaton, name)?,
            Primitive::Choice { options } => self.any(options, |items, option| {
                option.iter().try_for_each(|one| items.primitive(one, name))
            })?,
            Primitive::Distinct { cells } => self.add("AllDifferent", &self.positions(cells)),
            Primitive::Combination { cells, sets } => {
                let cells = self.positions(cells);
                self.add("AllDifferent", &cells);
                self.any(sets, |items, &set| {
                    items.candidates(cells.iter().map(|&cell| (cell, set)));
                    Some(())
                })?;
            }
            Primitive::Sum { terms, total } => {
                let (cells, weights): (Vec<usize>, Vec<i64>) = terms.iter().copied().unzip();
                // The program adds up what the digits stand for.
                let sum = i32::try_from(total + layout.value(0) * weights.iter().sum::<i64>());
                match sum.ok().filter(|_| weights.iter().all(|by| by.unsigned_abs() <= MOST_WEIGHT))
                {
                    Some(sum) => self.sum(&self.positions(&cells), &weights, sum),
                    None => self.heavy_sum(terms, *total, name)?,
                }
            }
            Primitive::Counts { cells, quotas } => {
                for quota in quotas {
                    let step = |&count: &usize, _, digit| {
                        Some(count + usize::from(quota.digits.contains(digit)))
                            .filter(|&count| count <= quota.most)
                    };
                    let automaton = self.unrolled(cells, 0, step, |&count| count >= quota.least)?;
                    self.sequence(cells, &automaton, name)?;
                }
            }
            Primitive::Connected { .. } => return None,
        }
        Some(())
    }

    pub(super) fn sum(&mut self, cells: &[Position], weights: &[i64], sum: i32) {
        match weights.iter().all(|&weight| weight == 1) {
            true => self.add(format_args!("Sum~{sum}"), cells),
            false => self.add(format_args!("Sum~{sum}_=_{}", joined(weights, "_")), cells),
        }
    }

    /// A sum as an automaton, whose state is what is still to be added. With the heaviest terms
    /// first, few such amounts stay within reach of the others.
    fn heavy_sum(&mut self, terms: &[(usize, i64)], total: i64, name: &str) -> Option<()> {
        let mut terms = terms.to_vec();
        terms.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight.abs()));
        let mut reach = vec![0; terms.len()];
        for place in (1..terms.len()).rev() {
            reach[place - 1] = reach[place] + terms[place].1.abs() * self.layout.side() as i64;
        }
        let step = |left: &i64, place: usize, digit: u8| {
            Some(left - terms[place].1 * i64::from(digit)).filter(|left| left.abs() <= reach[place])
        };
        let cells = Vec::from_iter(terms.iter().map(|&(cell, _)| cell));
        let automaton = self.unrolled(&cells, total, step, |&left| left == 0)?;
        self.sequence(&cells, &automaton, name)
    }

    fn unrolled<S: Clone + Eq + std::hash::Hash>(
        &self,
        cells: &[usize],
        start: S,
        step: impl Fn(&S, usize, u8) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Option<Automaton> {
        let domains = vec![DigitSet::up_to(self.layout.side()); cells.len()];
        Automaton::unrolled(&domains, vec![start], step, accepts, &mut { BUDGET })
    }

    fn sequence(&mut self, cells: &[usize], automaton: &Automaton, name: &str) -> Option<()> {
        let (mut first, mut moves) = (0, Vec::new());
        // The states are numbered on from layer to layer.
        for layer in automaton.layers() {
            let next = first + layer.len() as u32;
            for (own, from) in layer.iter().zip(first..) {
                for one in own {
                    let values = one.digits.iter().map(|digit| self.layout.value(digit) as u8);
                    moves.extend(values.map(|value| (from, Some(value), next + one.to as u32)));
                }
            }
            first = next;
        }
        let cells = self.positions(cells);
        if moves.is_empty() {
            self.candidates([(cells[0], DigitSet::EMPTY)].into_iter());
            return Some(());
        }
        self.state_machine(&StateMachine {
            lines: vec![cells.into_iter().map(Some).collect()],
            start: vec![0],
            accept: vec![first],
            moves: moves.into(),
            name: name.to_owned(),
        })
    }

    pub(super) fn state_machine(&mut self, machine: &StateMachine) -> Option<()> {
        let start = format!("NFA~{}", encoded::pack_automaton(machine, self.layout)?);
        for line in &machine.lines {
            self.add_line(&start, &machine.name, line.iter().copied());
        }
        Some(())
    }
}

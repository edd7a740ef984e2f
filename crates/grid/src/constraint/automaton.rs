//! An automaton that reads a fixed number of cells.
//!
//! A rule describes it by a function from a state and a digit to the next states. That is *unrolled*:
//! each cell gets a layer of its own, with the states that can be reached there. Then, from the last
//! layer back, states that cannot lead to acceptance are dropped, and those with the same moves are
//! merged. So a rule may keep whatever is handiest in its state, and the solvers still get few.

use crate::DigitSet;
use foldhash::HashMap;
use std::hash::Hash;

/// Any of the `digits` leads to the state `to` of the next layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the description covers the fields")]
pub struct Move {
    pub digits: DigitSet,
    pub to: usize,
}

/// The sequences of digits that some cells may hold, as paths through layers of states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    layers: Vec<Vec<Vec<Move>>>,
}

impl Automaton {
    /// For each cell, the moves out of each state before it. The first layer has one state, or none
    /// if no sequence is accepted. Every move of the last layer accepts, and leads to the state 0.
    /// One digit may have several moves.
    pub fn layers(&self) -> &[Vec<Vec<Move>>] {
        &self.layers
    }

    /// Whether it accepts these digits, with some choice for each that is 0.
    pub fn may_accept(&self, digits: impl Iterator<Item = u8>) -> bool {
        let mut states = vec![0];
        for (layer, digit) in self.layers.iter().zip(digits) {
            let moves = states.iter().filter_map(|&state| layer.get(state)).flatten();
            let taken = moves.filter(|one| digit == 0 || one.digits.contains(digit));
            states = taken.map(|one| one.to).collect();
            states.sort_unstable();
            states.dedup();
        }
        !states.is_empty()
    }

    /// Unrolls it over cells with these `domains`, of which there is at least one. `step` takes a
    /// state, a cell's place in the order and its digit, and gives the next states. Each step is paid
    /// for out of `budget`, and the result is `None` if that runs out.
    pub fn unrolled<S: Clone + Eq + Hash, Next: IntoIterator<Item = S>>(
        domains: &[DigitSet],
        starts: Vec<S>,
        step: impl Fn(&S, usize, u8) -> Next,
        accepts: impl Fn(&S) -> bool,
        budget: &mut usize,
    ) -> Option<Self> {
        let (mut states, mut reached) = (starts, Vec::new());
        for (place, domain) in domains.iter().enumerate() {
            let (mut numbers, mut next) = (HashMap::default(), Vec::new());
            let mut layer = vec![Vec::new(); if place == 0 { 1 } else { states.len() }];
            for (from, state) in states.iter().enumerate() {
                *budget = budget.checked_sub(domain.len())?;
                for digit in domain.iter() {
                    for target in step(state, place, digit) {
                        *budget = budget.checked_sub(1)?;
                        let to = *numbers.entry(target).or_insert_with_key(|target| {
                            next.push(target.clone());
                            next.len() - 1
                        });
                        // All the starts act as one state.
                        layer[if place == 0 { 0 } else { from }].push((to, digit));
                    }
                }
            }
            reached.push(layer);
            states = next;
        }
        Some(Self::reduced(reached, states.iter().map(|end| accepts(end).then_some(0)).collect()))
    }

    /// `numbers` has the new number of each state after the last layer, if it is kept.
    fn reduced(reached: Vec<Vec<Vec<(usize, u8)>>>, mut numbers: Vec<Option<usize>>) -> Self {
        let mut layers = Vec::new();
        for layer in reached.into_iter().rev() {
            let (mut kept, mut known) = (Vec::new(), HashMap::default());
            let mut renumber = |mut steps: Vec<(usize, u8)>| {
                steps.retain_mut(|(to, _)| numbers[*to].inspect(|&new| *to = new).is_some());
                steps.sort_unstable();
                steps.dedup();
                (!steps.is_empty()).then_some(())?;
                Some(*known.entry(steps).or_insert_with_key(|steps: &Vec<(usize, u8)>| {
                    kept.push(Vec::from_iter(steps.chunk_by(|a, b| a.0 == b.0).map(|alike| {
                        Move {
                            digits: alike.iter().map(|&(_, digit)| digit).collect(),
                            to: alike[0].0,
                        }
                    })));
                    kept.len() - 1
                }))
            };
            numbers = layer.into_iter().map(&mut renumber).collect();
            layers.push(kept);
        }
        layers.reverse();
        Self { layers }
    }
}

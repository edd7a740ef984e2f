//! The one engine behind every chain, from a simple cycle to a nested dynamic chain.
//!
//! | Word | Meaning |
//! |---|---|
//! | Literal | A candidate, taken as true or as false |
//! | Rivals | Candidates that cannot both be true: of one cell, of one digit in peers, or ones that a clue does not allow together |
//! | Group | Candidates of which exactly one is true: a cell's, or a digit's places in a full house |
//! | Pair | A group with two members left |
//! | Link | A true candidate makes a rival false, or a false one makes the other of a pair true |
//! | Branch | An assumed literal and all that follows from it, a node each |
//! | Complexity | The number of nodes that a conclusion rests on, summed over its branches |
//!
//! Nothing here knows rows from boxes, so it works on any layout. The techniques differ only in
//! their [`Rules`], and in what they conclude from a branch.

mod branch;
mod closure;
mod clue_links;
mod cycle;
mod distance;
mod dynamic_chain;
mod engine;
mod forcing;
mod goal;
mod graph;
mod multiple_chain;
mod nested_chain;
mod nishio;
mod notation;
mod patterns;
mod position;
mod proof;
mod propagate;
mod prose;
mod rules;
mod simple_chain;
mod tables;
mod trace;

pub(crate) use goal::{Cost, Goal};
pub(crate) use graph::MAX_CANDIDATES;

use crate::Technique;
use crate::board::Board;
use crate::step::Effect;
use crate::techniques::Pattern;
use crate::words::Words;
use engine::Engine;
use graph::Graph;
use proof::Proof;
use rules::{Links, Rules};
use std::collections::BTreeSet;
use std::rc::Rc;

/// An [`Engine`] of any width.
pub(crate) trait ChainSearch {
    /// The best chain of `technique`, or the first from `first_cell` on that meets the goal.
    fn find(
        &mut self,
        technique: Technique,
        first_cell: usize,
        goal: Goal,
    ) -> Option<(Cost, Chain)>;
}

/// The narrowest engine that holds the board's candidates, if any does.
pub(crate) fn search<'a, const W: usize>(
    board: &Board<'_, W>,
    stop: &'a dyn Fn() -> bool,
) -> Option<Box<dyn ChainSearch + 'a>> {
    Graph::new(board, stop).map(|graph| engine_for(graph, stop))
}

fn engine_for<'a>(graph: Graph, stop: &'a dyn Fn() -> bool) -> Box<dyn ChainSearch + 'a> {
    match graph.len().div_ceil(64) {
        ..=4 => Box::new(Engine::<4>::new(graph, stop)),
        5..=6 => Box::new(Engine::<6>::new(graph, stop)),
        7..=24 => Box::new(Engine::<24>::new(graph, stop)),
        _ => Box::new(Engine::<{ MAX_CANDIDATES / 64 }>::new(graph, stop)),
    }
}

impl<const W: usize> ChainSearch for Engine<'_, W> {
    fn find(
        &mut self,
        technique: Technique,
        first_cell: usize,
        mut goal: Goal,
    ) -> Option<(Cost, Chain)> {
        let mut force =
            |rules: Rules, goal: &mut Goal| self.find_forcing_chain(rules, first_cell, goal);
        match technique {
            Technique::XCycle => self.find_cycle(Links::OneDigit, &mut goal),
            Technique::YCycle => self.find_cycle(Links::TwoCandidateCells, &mut goal),
            Technique::Cycle => self.find_cycle(Links::All, &mut goal),
            Technique::XChain => self.find_simple_chain(Links::OneDigit, &mut goal),
            Technique::Chain => self.find_simple_chain(Links::All, &mut goal),
            Technique::Nishio => force(nishio::RULES, &mut goal),
            Technique::MultipleChain => self.find_multiple_chain(&mut goal),
            Technique::DynamicChain => force(dynamic_chain::RULES, &mut goal),
            Technique::DynamicChainPlus => force(dynamic_chain::WITH_PATTERNS, &mut goal),
            Technique::NestedChain => force(nested_chain::SIMPLE, &mut goal),
            Technique::NestedMultipleChain => force(nested_chain::MULTIPLE, &mut goal),
            Technique::NestedDynamicChain => force(nested_chain::DYNAMIC, &mut goal),
            Technique::TwiceNestedChain => force(nested_chain::NESTED, &mut goal),
            _ => {}
        }
        let (cost, proof) = goal.finish()?;
        Some((cost, Chain { graph: Rc::clone(&self.tables.graph), proof }))
    }
}

pub(crate) struct Chain {
    graph: Rc<Graph>,
    proof: Proof,
}

impl Chain {
    /// The cell of its first assumption.
    pub(crate) fn first_cell(&self) -> usize {
        self.graph.candidate(self.proof.lines[0][0].literal.id()).cell
    }
}

impl<const W: usize> Pattern<W> for Chain {
    fn effect(&self, _: &Board<'_, W>) -> Effect {
        match &self.proof.conclusions()[..] {
            [only] if only.is_true() => Effect::Place(self.graph.candidate(only.id())),
            all => Effect::Remove(all.iter().map(|one| self.graph.candidate(one.id())).collect()),
        }
    }

    fn cells(&self, _: &Board<'_, W>) -> Vec<usize> {
        let mut seen = BTreeSet::new();
        let ids = self.proof.lines.iter().flatten().map(|inference| inference.literal.id());
        ids.map(|id| self.graph.candidate(id).cell).filter(|&cell| seen.insert(cell)).collect()
    }

    fn reason(&self, _: &Board<'_, W>, words: &Words) -> String {
        prose::outline(&self.proof, &self.graph, words)
    }

    fn proof(&self, words: &Words) -> Option<(String, String)> {
        let Self { graph, proof } = self;
        Some((prose::write(proof, graph, words), notation::write(proof, graph, words)))
    }
}

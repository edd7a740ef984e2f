//! The strategies together, as a user of the library meets them.

mod agreement;
mod auto;
mod candidates;
#[cfg(feature = "generate")]
mod conflicts;
#[cfg(all(feature = "generate", feature = "runner", feature = "sql"))]
mod constraints;
#[cfg(feature = "formats")]
mod corpus;
mod estimates;
#[cfg(all(feature = "formats", feature = "generate"))]
mod explanations;
mod lanes;
mod registry;

use nonet::grid::ConstraintKind;
use nonet::strategy::conformance::constrained_puzzles;
use nonet::{Puzzle, Solver};

/// Seeded puzzles under each rule alone and under mixtures, on every sample layout.
fn under_every_rule(seed: u64) -> impl Iterator<Item = Puzzle> {
    let kinds = ConstraintKind::ALL.chunks(1).chain(ConstraintKind::ALL.chunks(4));
    kinds.zip(seed << 16..).flat_map(|(kinds, seed)| constrained_puzzles(kinds, 12, seed))
}

fn solver(spec: &str) -> Box<dyn Solver> {
    nonet::strategy(spec).unwrap().solver()
}

/// The names of the strategies that can count.
fn complete_strategies() -> impl Iterator<Item = &'static str> {
    let names = nonet::strategies().iter().map(|known| known.name);
    names.filter(|name| !nonet::strategy(name).unwrap().finds_solutions_only())
}

//! The strategies together, as a user of the library meets them.

mod agreement;
mod auto;
#[cfg(all(feature = "generate", feature = "runner", feature = "sql"))]
mod constraints;
#[cfg(feature = "formats")]
mod corpus;
#[cfg(all(feature = "formats", feature = "generate"))]
mod explanations;
mod lanes;
mod registry;

use nonet::Solver;

fn solver(spec: &str) -> Box<dyn Solver> {
    nonet::strategy(spec).unwrap().solver()
}

/// The names of the strategies that can count.
fn complete_strategies() -> impl Iterator<Item = &'static str> {
    let names = nonet::strategies().iter().map(|known| known.name);
    names.filter(|name| !nonet::strategy(name).unwrap().finds_solutions_only())
}

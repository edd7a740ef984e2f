//! Tests of the reasoning commands.

mod explain;
mod generate;
mod hints;
mod rate;
mod variants;

const ONE_BLANK: &str = ".234341221434321";
const TWO_SOLUTIONS: &str = "..343412..434321";
const CLASHING: &str = "1..1............";
/// Its first cell has no candidate.
const UNSOLVABLE: &str = ".2341...........";
/// Needs an X-chain first, and a harder chain later.
const X_CHAIN: &str =
    "............58..1....43.98..973.8..1..6........3759...6...2.75.5....6..8.79...1..";

//! Sudoku as one recursive SQL query, run by a bundled SQLite.
//!
//! A grid is a string with a dot for each blank. There is a bit for each house and digit, and the
//! table of candidates has, for each digit that the givens allow in a blank, the bits that it
//! uses. A row of the search is the grid up to some blank, with the bits used so far. Each
//! recursive step joins a row with the candidates of its blank whose bits are still free. The rows
//! that reach the end of the grid are the solutions:
//!
//! ```sql
//! WITH RECURSIVE search(grid, blank, used) AS (
//!   SELECT the givens before the first blank, that blank, 0
//!   UNION ALL
//!   SELECT grid || the digit and the givens after it, the next blank, used | bits
//!   FROM search CROSS JOIN candidates
//!   WHERE cell = blank AND used & bits = 0
//!   ORDER BY 2 DESC
//! )
//! SELECT grid FROM search WHERE blank is past the end;
//! ```
//!
//! SQLite keeps the pending rows in a queue, and the `ORDER BY` takes the fullest grid first. That
//! makes the search depth first: it is plain backtracking, with the queue for a stack. It shows
//! what a query engine costs. A cell is one character, so it takes sides up to 35. It takes no
//! constraints.
//!
//! ```
//! use nonet_sql::{Sql, grid::Puzzle, strategy::Strategy};
//!
//! let puzzle: Puzzle = "1..4 .4.. 2..1 .1.3".parse()?;
//! let solution = Sql::default().solver().solve(puzzle.view())?;
//! assert_eq!(solution.to_string(), "1234341223414123");
//! assert!(nonet_sql::query(puzzle.view())?.contains("WITH RECURSIVE"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod house_bits;
mod query;
mod solver;

pub use nonet_grid as grid;
pub use nonet_strategy as strategy;
pub use query::query;

use nonet_grid::PuzzleView;
use nonet_strategy::{Descriptor, Solver, Strategy, Unsupported};

/// Describes `sql`, which has no options.
pub const DESCRIPTOR: Descriptor = Descriptor {
    name: "sql",
    summary: "Backtracking as one recursive query in SQLite",
    supports: "any houses and pencil marks, sides up to 35; no constraints",
    options: &[],
    from_options: |_| Ok(Box::new(Sql)),
};

/// The `sql` strategy. It has no counters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sql;

impl Strategy for Sql {
    fn name(&self) -> String {
        DESCRIPTOR.name.into()
    }

    fn supports(&self, puzzle: PuzzleView<'_>) -> Result<(), Unsupported> {
        query::alphabet(puzzle.layout()).map(drop)
    }

    fn solver(&self) -> Box<dyn Solver> {
        Box::new(solver::SqlSolver::default())
    }
}

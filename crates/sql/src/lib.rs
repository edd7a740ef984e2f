//! Sudoku as one recursive SQL query, run by a bundled SQLite.
//!
//! A grid is a string with a dot for each blank. The query's anchor row is the puzzle and the
//! place of its first blank. Each recursive step joins a row with the digits, keeps those that no
//! peer of the blank holds, and writes them in. The rows with no blank are the solutions:
//!
//! ```sql
//! WITH RECURSIVE search(grid, blank) AS (
//!   SELECT the puzzle, its first blank
//!   UNION ALL
//!   SELECT the grid with the digit written in, its next blank
//!   FROM search CROSS JOIN digits
//!   WHERE no peer of the blank holds the digit
//!   ORDER BY 2 DESC
//! )
//! SELECT grid FROM search WHERE there is no blank;
//! ```
//!
//! SQLite keeps the pending rows in a queue, and the `ORDER BY` takes the fullest grid first. That
//! makes the search depth first: it is plain backtracking, with the queue for a stack and strings
//! for state. It is slow, and shows what a query engine costs. A cell is one character, so it takes
//! sides up to 35. It takes no constraints.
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

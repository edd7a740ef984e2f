//! Sudoku as a satisfiability problem.
//!
//! Each candidate that the givens leave open becomes a variable, true if its cell holds its digit.
//! Every rule then says the same thing about a *group* of variables:
//!
//! | Group | At most one is true | At least one is true |
//! |---|---|---|
//! | A cell's candidates | yes | yes |
//! | A digit's places in a full house | yes | yes |
//! | A digit's places in a short house | yes | no |
//!
//! "At least one" is a single clause. "At most one" is a clause for each pair or, in a large
//! group, a compact encoding with helper variables. A SAT solver learns a new clause from each
//! dead end and never meets that dead end again, which is why it finishes large grids on which
//! backtracking stalls. On a 9×9 it costs more than it saves. To count, each solution is forbidden
//! by one more clause.
//!
//! ```
//! use nonet_sat::{Sat, grid::Puzzle, strategy::Strategy};
//!
//! let puzzle: Puzzle = "1..4 .4.. 2..1 .1.3".parse()?;
//! let solution = Sat::default().solver().solve(puzzle.view())?;
//! assert_eq!(solution.to_string(), "1234341223414123");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Constraints add clauses of their own (`constraints.rs`). A cage gets a helper variable for each
//! combination of digits with its sum, and any other sum one for each running total.
//!
//! | Solver | Is | Takes |
//! |---|---|---|
//! | [`Sat::default`] | batsat, an embedded descendant of MiniSat | Up to 2,097,152 open candidates, as the empty 128×128 has, and constraints whose clauses have up to 2²⁵ literals |
//! | [`Sat::native`] | A faster one made for Sudoku | As many candidates, but no constraints |
//! | [`Sat::with_command`] | An outside program | The same clauses as batsat, which [`Dimacs`] prints |

mod clauses;
mod constraints;
mod dimacs;
mod embedded;
mod formula;
mod native;
mod outside;
mod terms;

pub use dimacs::Dimacs;
pub use native::{Learning, Pause};
pub use nonet_grid as grid;
pub use nonet_strategy as strategy;

use formula::Formula;
use nonet_grid::{ConstraintKind, PuzzleView};
use nonet_strategy::{
    Descriptor, Limits, OptionError, OptionInfo, Options, Outcome, Search, Solver, Strategy,
    Visitor,
};
use outside::ProgramSolver;

/// Describes `sat`, and builds it from text such as `command=minisat`.
pub const DESCRIPTOR: Descriptor = Descriptor {
    name: "sat",
    summary: "Clauses for a SAT solver, which learns from each dead end",
    supports: "any puzzle with up to 2,097,152 open candidates; engine=native takes no constraints",
    options: &[
        OptionInfo {
            key: "engine",
            values: "batsat|native",
            help: "The embedded solver: batsat (the default), or nonet's own, which knows Sudoku's structure",
        },
        OptionInfo {
            key: "command",
            values: "PROGRAM",
            help: "An outside solver to run as `PROGRAM infile outfile`, such as minisat, cadical or picosat",
        },
    ],
    from_options: build,
};

fn build(options: &Options<'_>) -> Result<Box<dyn Strategy>, OptionError> {
    let refuse = |command, advice| Err(OptionError::bad_value("command", command, advice));
    match (options.choice("engine", &["batsat", "native"])?, options.get("command")) {
        (Some("native"), None) => Ok(Box::new(Sat::native())),
        (_, None) => Ok(Box::new(Sat::default())),
        (Some(_), Some(command)) => refuse(command, "give an engine or a command, not both"),
        (None, Some(blank)) if blank.trim().is_empty() => refuse(blank, "name a program"),
        (None, Some(command)) => Ok(Box::new(Sat::with_command(command))),
    }
}

/// The `sat` strategy. By default it runs the embedded solver batsat.
///
/// Its guesses are the solver's decisions, and its backtracks are the solver's conflicts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sat {
    engine: Engine,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
enum Engine {
    #[default]
    Batsat,
    Native,
    Outside(String),
}

impl Sat {
    /// Runs nonet's own solver, which is made for Sudoku, but takes no constraints.
    ///
    /// It learns clauses as batsat does, but keeps groups whole rather than as pairs, knows where
    /// lines cross boxes, and counts without forbidding clauses. Like every systematic search, it
    /// stalls on a large grid that is half empty or more. Those are for `nonet-anneal`.
    pub fn native() -> Self {
        Self { engine: Engine::Native }
    }

    /// Runs an outside solver as `command infile outfile`, with no shell. Words after the first
    /// are arguments, unless the whole of `command` is the path of a file.
    ///
    /// It is run once for each solution, and once more to show that there is no other. It must
    /// exit with 0, 10 or 20, and may answer in either convention:
    ///
    /// | Convention | Where | A solution | None |
    /// |---|---|---|---|
    /// | minisat | `outfile` | `SAT`, then the literals | `UNSAT` |
    /// | Competition, as cadical | Standard output | `s SATISFIABLE`, then `v` lines | `s UNSATISFIABLE` |
    ///
    /// Each model is verified against the puzzle. A claim that there is none is taken on trust.
    /// There are no counters.
    ///
    /// A program that fails with `outfile`, but solves a trivial formula without it, is run as
    /// `command infile` from then on. picosat needs that, and so does cadical when the proof that
    /// it writes there grows long.
    ///
    /// The search ends with [`End::Error`](strategy::End::Error) if the program:
    ///
    /// - is missing;
    /// - crashes or gives garbled output, in which case the error quotes its last line;
    /// - leaves an `outfile` that is not a plain file;
    /// - writes 8 MB more than a model needs, to `outfile` or to either stream.
    ///
    /// The time limit and the cancel flag kill the program and remove the temporary files. On Unix
    /// its children are killed too, and all this holds even if the calling process gets SIGKILL.
    pub fn with_command(command: impl Into<String>) -> Self {
        Self { engine: Engine::Outside(command.into()) }
    }
}

impl Strategy for Sat {
    fn name(&self) -> String {
        match &self.engine {
            Engine::Batsat => "sat".into(),
            Engine::Native => "sat:engine=native".into(),
            Engine::Outside(command) => format!("sat:command={command}"),
        }
    }

    fn solver(&self) -> Box<dyn Solver> {
        match &self.engine {
            Engine::Batsat => Box::new(BatsatSolver),
            Engine::Native => Box::new(NativeSolver),
            Engine::Outside(command) => Box::new(ProgramSolver::new(command)),
        }
    }
}

struct BatsatSolver;

impl Solver for BatsatSolver {
    fn search(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        visit: Option<Visitor<'_>>,
    ) -> Outcome {
        let watch = limits.watch();
        Search::run(puzzle, limits, visit, |search| {
            let formula = Formula::new(puzzle, &mut |steps| search.work(steps))?;
            embedded::enumerate(&formula, &watch, search)
        })
    }

    fn handles(&self, _kind: ConstraintKind) -> bool {
        true
    }
}

struct NativeSolver;

impl Solver for NativeSolver {
    fn search(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        visit: Option<Visitor<'_>>,
    ) -> Outcome {
        Search::run(puzzle, limits, visit, |search| Learning::new(puzzle, search)?.finish(search))
    }
}

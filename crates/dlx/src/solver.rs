//! The strategy and its solver.

use crate::CoverError;
use crate::dance::Dance;
use crate::matrix::MOST_NODES;
use crate::sudoku::Reduction;
use crate::width::Link;
use nonet_grid::{ConstraintKind, PuzzleView};
use nonet_strategy::{
    Descriptor, End, Flow, Limits, OptionInfo, Outcome, Search, Solver, Strategy, Unsupported,
    Visitor,
};

/// Describes `dlx`, and builds it from options such as `column=first`.
pub const DESCRIPTOR: Descriptor = Descriptor {
    name: "dlx",
    summary: "Exact cover by Knuth's Algorithm X on dancing links",
    supports: "any houses and pencil marks; of the constraints, cages",
    options: &[OptionInfo {
        key: "column",
        values: "fewest|first",
        help: "The column to cover next: one with the fewest rows (the default), or the first",
    }],
    from_options: |options| {
        let column = options.choice("column", ColumnOrder::ALL)?.unwrap_or_default();
        Ok(Box::new(Dlx::with_column(column)))
    },
};

nonet_grid::named_enum! {
    /// Which primary column is covered next.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub enum ColumnOrder {
        /// One with the fewest rows, which Knuth calls the S heuristic.
        #[default]
        Fewest = "fewest",
        /// The first. The cells' columns come first, so this is backtracking in reading order.
        First = "first",
    }
}

/// Sudoku by dancing links.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dlx {
    column: ColumnOrder,
}

impl Dlx {
    /// The strategy that covers the columns in this order.
    pub const fn with_column(column: ColumnOrder) -> Self {
        Self { column }
    }
}

impl Strategy for Dlx {
    fn name(&self) -> String {
        DESCRIPTOR.name_with([self.column.to_string()], [ColumnOrder::default().to_string()])
    }

    fn reports_steps(&self) -> bool {
        true
    }

    fn solver(&self) -> Box<dyn Solver> {
        Box::new(DlxSolver { order: self.column, ..DlxSolver::default() })
    }
}

#[derive(Default)]
struct DlxSolver {
    order: ColumnOrder,
    reduction: Reduction,
    narrow: Dance<u16>,
    wide: Dance<u32>,
}

impl Solver for DlxSolver {
    fn search(&mut self, puzzle: PuzzleView, limits: &Limits, visit: Option<Visitor>) -> Outcome {
        if let Err(reason) = Unsupported::check(puzzle.layout(), |kind| self.handles(kind)) {
            return End::Unsupported(reason).into();
        }
        let Self { order, reduction, narrow, wide } = self;
        Search::run(puzzle, limits, visit, |search| {
            let nodes = reduction.prepare(puzzle, search)?;
            if nodes <= u16::MAX.into() && puzzle.layout().side() <= 64 {
                solve::<u16, 1>(puzzle, reduction, narrow, *order, nodes, search)
            } else if nodes <= MOST_NODES {
                solve::<u32, 4>(puzzle, reduction, wide, *order, nodes, search)
            } else {
                Flow::Break(End::Error(CoverError::TooLarge.to_string()))
            }
        })
    }

    fn handles(&self, kind: ConstraintKind) -> bool {
        kind == ConstraintKind::Cage
    }
}

fn solve<L: Link, const W: usize>(
    puzzle: PuzzleView,
    reduction: &mut Reduction,
    dance: &mut Dance<L>,
    order: ColumnOrder,
    nodes: usize,
    search: &mut Search,
) -> Flow {
    let matrix = dance.new_matrix(order);
    matrix.reset(reduction.column_count(), nodes);
    reduction.write::<L, W>(puzzle, matrix, search)?;
    while dance.next_solution(search, &|step| reduction.describe(puzzle.layout(), step))? {
        if search.wants_cells() {
            search.work(puzzle.givens().len())?;
            search.solution(reduction.cells(puzzle, dance.rows()))?;
        } else {
            search.solution(&[])?;
        }
    }
    Flow::Continue(())
}

//! The public face of the exact-cover library.

use crate::ColumnOrder;
use crate::dance::{Dance, Move};
use crate::matrix::{MOST_NODES, Matrix};
use nonet_strategy::{End, Flow, Limits, Outcome, Search, Step, StepKind};
use std::iter::FusedIterator;
use std::ops::ControlFlow;

/// Why columns or a row do not make an exact-cover problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum CoverError {
    #[error("row {row} names column {column}, but there are only {columns} columns")]
    UnknownColumn { row: usize, column: usize, columns: usize },
    #[error("row {row} names column {column} twice")]
    RepeatedColumn { row: usize, column: usize },
    #[error("row {row} has no primary column, so no search would choose it")]
    NoPrimaryColumn { row: usize },
    #[error("the matrix is too large: its columns and its 1s must number under {MOST_NODES}")]
    TooLarge,
}

/// An exact-cover problem: columns, and rows that each cover some of them.
#[derive(Clone, Debug)]
pub struct ExactCover {
    primary: usize,
    columns: usize,
    matrix: Matrix<u32>,
}

impl ExactCover {
    /// A problem with no rows. The columns count from 0: first the `primary` ones, which a solution
    /// covers exactly once, and then the `secondary` ones, which it covers at most once.
    ///
    /// # Errors
    /// If there are about 2³⁰ columns or more.
    pub fn new(primary: usize, secondary: usize) -> Result<Self, CoverError> {
        let columns = primary.saturating_add(secondary);
        if columns >= MOST_NODES {
            return Err(CoverError::TooLarge);
        }
        let mut matrix = Matrix::default();
        matrix.reset(columns, 0);
        (primary..columns).for_each(|column| matrix.make_secondary(column));
        Ok(Self { primary, columns, matrix })
    }

    /// Adds a row that covers `columns`, and returns its number. Rows count from 0.
    ///
    /// # Errors
    /// If a column is unknown or repeated, or none is primary. The problem then stays as it was.
    pub fn add_row(&mut self, columns: &[usize]) -> Result<usize, CoverError> {
        let row = self.matrix.row_count();
        let mut sorted = columns.to_vec();
        sorted.sort_unstable();
        if let Some(&column) = sorted.last().filter(|&&last| last >= self.columns) {
            return Err(CoverError::UnknownColumn { row, column, columns: self.columns });
        }
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(CoverError::RepeatedColumn { row, column: pair[0] });
        }
        if sorted.first().is_none_or(|&first| first >= self.primary) {
            return Err(CoverError::NoPrimaryColumn { row });
        }
        if self.matrix.node_count + columns.len() > MOST_NODES {
            return Err(CoverError::TooLarge);
        }
        self.matrix.make_room(sorted.len());
        self.matrix.add_rows([sorted].into_iter());
        Ok(row)
    }

    /// Every solution, found as it is asked for. Each lists its rows in ascending order.
    pub fn solutions(&self) -> Solutions {
        Solutions(self.dance())
    }

    /// Like [`solutions`](Self::solutions), but under `limits`, and with the search's counters.
    /// It shows each solution to `visit`, which says whether to go on.
    ///
    /// ```
    /// use nonet_dlx::ExactCover;
    /// use nonet_dlx::strategy::{Count, Limits};
    /// use std::{ops::ControlFlow, time::Duration};
    ///
    /// let mut problem = ExactCover::new(1, 0)?;
    /// problem.add_row(&[0])?;
    /// let limits = Limits::solutions(2).with_timeout(Duration::from_secs(60));
    /// let outcome = problem.search(&limits, |_rows| ControlFlow::Continue(()));
    /// assert_eq!(outcome.count()?, Count::Exactly(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search(
        &self,
        limits: &Limits,
        mut visit: impl FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Outcome {
        Search::run_unchecked(limits, None, |search| {
            let mut dance = self.dance();
            while dance.next_solution(search, &describe)? {
                let wish = visit(&sorted_rows(&dance));
                search.solution(&[])?;
                wish.map_break(|()| End::Enough)?;
                search.poll()?;
            }
            Flow::Continue(())
        })
    }

    /// A search works on a copy, so that it can be dropped half way.
    fn dance(&self) -> Dance<u32> {
        let mut dance = Dance::default();
        dance.new_matrix(ColumnOrder::Fewest).clone_from(&self.matrix);
        dance
    }
}

/// The rows of a bare matrix stand for no cell and no digit.
fn describe(step: Move) -> Step {
    match step {
        Move::Guess { .. } => Step::new(StepKind::Guess, ""),
        Move::LastOption { .. } => Step::new(StepKind::Place, Step::LAST_OPTION),
        Move::Forced { .. } => Step::new(StepKind::Place, "a column's only row"),
        Move::DeadEnd { .. } => Step::new(StepKind::DeadEnd, "a column with no row"),
    }
}

fn sorted_rows(dance: &Dance<u32>) -> Vec<usize> {
    let mut rows: Vec<usize> = dance.rows().collect();
    rows.sort_unstable();
    rows
}

/// The [solutions](ExactCover::solutions) of an exact-cover problem.
#[derive(Clone, Debug)]
#[must_use = "nothing is searched until a solution is asked for"]
pub struct Solutions(Dance<u32>);

impl Solutions {
    fn advance(&mut self) -> bool {
        let mut found = false;
        Search::run_unchecked(&Limits::none(), None, |search| {
            found = self.0.next_solution(search, &describe)?;
            Flow::Continue(())
        });
        found
    }
}

impl Iterator for Solutions {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        self.advance().then(|| sorted_rows(&self.0))
    }

    /// Counts without listing any solution's rows.
    fn count(mut self) -> usize {
        std::iter::from_fn(|| self.advance().then_some(())).count()
    }
}

impl FusedIterator for Solutions {}

//! Algorithm X, as a loop that can pause at each solution.

use crate::ColumnOrder;
use crate::links::{Links, Moment};
use crate::matrix::Matrix;
use crate::width::Link;
use nonet_strategy::{End, Search, Step};
use std::mem;
use std::ops::ControlFlow::{self, Continue};

/// A step of the search, in terms of the matrix.
#[derive(Clone, Copy)]
pub(crate) enum Move {
    /// A row is tried while others in its column are still untried.
    Guess { row: usize },
    /// A row is taken because the others in its column have been tried.
    LastOption { row: usize },
    /// A row is taken because its column has no other.
    Forced { row: usize, column: usize },
    /// A column has no row left.
    DeadEnd { column: usize },
}

/// A matrix and a search through it. The stacks are vectors, so no depth can overflow them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dance<L> {
    links: Links<L>,
    order: ColumnOrder,
    /// For each guess, the next row to try and the moment before the guess. A forced row adds
    /// nothing, so a retreat goes straight to the latest guess.
    alternatives: Vec<(L, Moment)>,
    has_begun: bool,
}

impl<L: Link> Dance<L> {
    /// Forgets the last search, and gives the matrix for the next one to be written over.
    pub(crate) fn new_matrix(&mut self, order: ColumnOrder) -> &mut Matrix<L> {
        self.alternatives.clear();
        (self.order, self.has_begun) = (order, false);
        &mut self.links.matrix
    }

    /// The rows of the solution that was just found.
    pub(crate) fn rows(&self) -> impl Iterator<Item = usize> {
        self.links.chosen().iter().map(|&node| self.links.matrix.row_of(node))
    }

    /// Searches on to the next solution, and says whether there was one. After a limit has broken
    /// the search off, it needs a new matrix. `describe` puts a move into words for a trace.
    pub(crate) fn next_solution(
        &mut self,
        search: &mut Search,
        describe: &dyn Fn(Move) -> Step,
    ) -> ControlFlow<End, bool> {
        match self.links.matrix.has_rows_of_four {
            true => self.search::<true>(search, describe),
            false => self.search::<false>(search, describe),
        }
    }

    #[inline(never)]
    fn search<const FOUR: bool>(
        &mut self,
        search: &mut Search,
        describe: &dyn Fn(Move) -> Step,
    ) -> ControlFlow<End, bool> {
        let mut must_retreat = mem::replace(&mut self.has_begun, true);
        if !must_retreat {
            self.links.start();
        }
        loop {
            let row = if must_retreat {
                let Some((row, moment)) = self.alternatives.pop() else { return Continue(false) };
                self.links.return_to::<FOUR>(moment, search)?;
                row
            } else {
                let Some(column) = self.next_column(search)? else { return Continue(true) };
                let Some(row) = self.links.matrix.below(column) else {
                    self.dead_end(search, describe);
                    must_retreat = true;
                    continue;
                };
                row
            };

            let (matrix, before) = (&self.links.matrix, self.links.now);
            if let Some(next) = matrix.below(row) {
                self.alternatives.push((next, before));
                search.guessed(1);
                search.report(|| describe(Move::Guess { row: matrix.row_of(row) }));
            } else {
                search.report(|| {
                    let (row, column) = (matrix.row_of(row), matrix.column_of(row).index());
                    describe(match must_retreat {
                        true => Move::LastOption { row },
                        false => Move::Forced { row, column },
                    })
                });
            }
            // `Fewest` would come to an emptied column next. `First` must go on until it gets there.
            must_retreat = !self.links.choose::<FOUR>(row) && self.order == ColumnOrder::Fewest;
            if must_retreat {
                self.dead_end(search, describe);
            }
            search.work(self.links.work_since(before))?;
        }
    }

    /// The column to cover next, or `None` if all are covered.
    #[inline(always)]
    fn next_column(&mut self, search: &mut Search) -> ControlFlow<End, Option<L>> {
        if self.order == ColumnOrder::Fewest
            && let Some(column) = self.links.forced_column()
        {
            return Continue(Some(column));
        }
        search.work(self.links.matrix.column_count / 8)?;
        Continue(match self.order {
            ColumnOrder::Fewest => self.links.smallest_column(),
            ColumnOrder::First => self.links.first_column(),
        })
    }

    #[inline(always)]
    fn dead_end(&self, search: &mut Search, describe: &dyn Fn(Move) -> Step) {
        search.backtracked(1);
        search.report(|| {
            let sizes = self.links.matrix.sizes.iter();
            describe(Move::DeadEnd { column: sizes.take_while(|size| size.index() != 0).count() })
        });
    }
}

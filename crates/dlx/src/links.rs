//! The dance: rows leave their columns' lists, and come back in the reverse order.
//!
//! Knuth finds what to put back by walking the covered columns again. Here the rows are noted on a
//! stack as they leave. The same nodes come back in the same order, but in one long loop, whose end
//! is easier to predict.

use crate::matrix::{COLUMN, DOWN, Matrix, Node, UP, each_other};
use crate::width::Link;
use nonet_strategy::{Flow, Search};

/// The sizes that are searched at a time for the smallest, which takes a few vector operations.
const CHUNK: usize = 32;

/// A moment to which the links can [return](Links::return_to).
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moment {
    chosen: usize,
    hidden: usize,
    /// No primary column before this one is still to be covered.
    first_open: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Links<L> {
    pub(crate) matrix: Matrix<L>,
    /// How far `chosen` and `hidden` are filled.
    pub(crate) now: Moment,
    /// A node of each row of the partial solution.
    chosen: Vec<L>,
    /// The hidden rows, in order, each by its node in the column that hid it.
    hidden: Vec<L>,
    /// A stack of the primary columns that have come down to one row, which spares most steps the
    /// search for the smallest column.
    forced: Vec<L>,
    forced_end: L,
}

impl<L: Link> Links<L> {
    /// Gets ready to search a newly written matrix.
    pub(crate) fn start(&mut self) {
        let columns = self.matrix.column_count;
        L::make_room(&mut self.chosen, columns);
        L::make_room(&mut self.hidden, self.matrix.row_count());
        L::make_room(&mut self.forced, columns + 1);
        let (forced, mut forced_end) = (L::table(&mut self.forced), L::new(0));
        for (column, &size) in self.matrix.sizes[..columns].iter().enumerate() {
            forced[forced_end.index()] = L::new(column);
            forced_end += L::new((size <= L::new(1)).into());
        }
        (self.now, self.forced_end) = (Moment::default(), forced_end);
    }

    /// A node of each row of the partial solution.
    pub(crate) fn chosen(&self) -> &[L] {
        &self.chosen[..self.now.chosen]
    }

    /// A primary column with one row or none, if there is one.
    #[inline(always)]
    pub(crate) fn forced_column(&mut self) -> Option<L> {
        let (forced, sizes) = (L::table(&mut self.forced), L::table(&mut self.matrix.sizes));
        while self.forced_end > L::new(0) {
            self.forced_end -= L::new(1);
            let column = forced[self.forced_end.index()];
            // It may have been covered since it was noted.
            if sizes[column.index()] <= L::new(1) {
                return Some(column);
            }
        }
        None
    }

    /// The first primary column that is still to be covered.
    #[inline]
    pub(crate) fn first_column(&mut self) -> Option<L> {
        let sizes = &self.matrix.sizes[self.now.first_open..self.matrix.column_count];
        self.now.first_open += sizes.iter().position(|&size| size < L::SECONDARY)?;
        Some(L::new(self.now.first_open))
    }

    /// The first primary column with the fewest rows, or `None` if all are covered. It stops at a
    /// column with two, so ask for a [forced](Self::forced_column) one first.
    pub(crate) fn smallest_column(&mut self) -> Option<L> {
        let first = self.first_column()?.index();
        let sizes = &self.matrix.sizes[first..self.matrix.column_count];
        let (mut start, mut fewest) = (0, L::SECONDARY);
        for (index, chunk) in sizes.chunks(CHUNK).enumerate() {
            let least = chunk.iter().fold(fewest, |least, &size| least.min(size));
            if least < fewest {
                (start, fewest) = (index * CHUNK, least);
            }
            if fewest <= L::new(2) {
                break;
            }
        }
        let offset = sizes[start..].iter().position(|&size| size == fewest)?;
        Some(L::new(first + start + offset))
    }

    /// Covers each column of the row that holds `chosen`, and hides every row in those columns.
    /// Returns false if another primary column has lost its last row.
    #[inline(always)]
    pub(crate) fn choose<const FOUR: bool>(&mut self, chosen: L) -> bool {
        let (nodes, sizes) = (L::table(&mut self.matrix.nodes), L::table(&mut self.matrix.sizes));
        let (hidden, forced) = (L::table(&mut self.hidden), L::table(&mut self.forced));
        let (mut hidden_end, mut forced_end) = (L::new(self.now.hidden), self.forced_end);
        self.chosen[self.now.chosen] = chosen;
        self.now.chosen += 1;

        // Covering them all first keeps them from looking forced as they lose their rows.
        each_column::<L, FOUR>(nodes, chosen, |_, column| sizes[column.index()] += L::COVERED);
        let mut is_viable = true;
        each_column::<L, FOUR>(
            nodes,
            chosen,
            #[inline(always)]
            |nodes, covered| {
                let mut row = nodes[covered.index()][DOWN];
                while row != covered {
                    hidden[hidden_end.index()] = row;
                    hidden_end += L::new(1);
                    let below = nodes[row.index()][DOWN];
                    each_other::<L, FOUR>(
                        nodes,
                        row,
                        #[inline(always)]
                        |nodes, _, [up, down, _, column]| {
                            nodes[up.index()][DOWN] = down;
                            nodes[down.index()][UP] = up;

                            let size = sizes[column.index()] - L::new(1);
                            sizes[column.index()] = size;
                            is_viable &= size != L::new(0);
                            // Always writing, and sometimes keeping, spares a branch that cannot be predicted.
                            forced[forced_end.index()] = column;
                            forced_end += L::new((size == L::new(1)).into());
                        },
                    );
                    row = below;
                }
            },
        );
        (self.now.hidden, self.forced_end) = (hidden_end.index(), forced_end);
        is_viable
    }

    /// Roughly the steps that have been taken since `moment`.
    #[inline]
    pub(crate) fn work_since(&self, moment: Moment) -> usize {
        4 * (self.now.hidden - moment.hidden)
    }

    /// Undoes every choice since `moment`, at which no column must have been forced.
    #[inline(always)]
    pub(crate) fn return_to<const FOUR: bool>(
        &mut self,
        moment: Moment,
        search: &mut Search,
    ) -> Flow {
        let (nodes, sizes) = (L::table(&mut self.matrix.nodes), L::table(&mut self.matrix.sizes));
        for rows in self.hidden[moment.hidden..self.now.hidden].rchunks(1 << 10) {
            search.work(4 * rows.len())?;
            for &row in rows.iter().rev() {
                // Each node still links to its old neighbours, and so knows its way back. The nodes
                // of a row are in different columns, so their order does not matter.
                each_other::<L, FOUR>(
                    nodes,
                    row,
                    #[inline(always)]
                    |nodes, node, [up, down, _, column]| {
                        nodes[up.index()][DOWN] = node;
                        nodes[down.index()][UP] = node;
                        sizes[column.index()] += L::new(1);
                    },
                );
            }
        }
        for &row in &self.chosen[moment.chosen..self.now.chosen] {
            each_column::<L, FOUR>(nodes, row, |_, column| sizes[column.index()] -= L::COVERED);
        }
        (self.now, self.forced_end) = (moment, L::new(0));
        Flow::Continue(())
    }
}

/// Shows `visit` each column of the row that holds `node`, starting with that node's own.
#[inline(always)]
fn each_column<L: Link, const FOUR: bool>(
    nodes: &mut [Node<L>],
    node: L,
    mut visit: impl FnMut(&mut [Node<L>], L),
) {
    let own = nodes[node.index()][COLUMN];
    visit(nodes, own);
    each_other::<L, FOUR>(
        nodes,
        node,
        #[inline(always)]
        |nodes, _, other| visit(nodes, other[COLUMN]),
    );
}

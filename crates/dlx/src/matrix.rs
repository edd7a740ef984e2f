//! A sparse matrix of 0s and 1s, as it is written down before any search.
//!
//! Each 1 is a node in one vector. The first nodes are the columns' heads, so a column and its head
//! have the same number.
//!
//! ```text
//!   heads    0     1     2
//!            |     |     |
//!   row 0    4 --> 5     |     each column is a ring, linked up and down
//!            |     |     |
//!   row 1    |     6 --> 7     each row is a ring, linked to the right
//! ```

use crate::width::Link;

/// The most nodes that a matrix can have, heads included. A column's size then fits in 30 bits.
pub(crate) const MOST_NODES: usize = (1 << 30) - 4;

/// A 1 in the matrix, or a column's head.
pub(crate) type Node<L> = [L; 4];
pub(crate) const UP: usize = 0;
pub(crate) const DOWN: usize = 1;
pub(crate) const RIGHT: usize = 2;
pub(crate) const COLUMN: usize = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Matrix<L> {
    pub(crate) nodes: Vec<Node<L>>,
    /// The rows left in each column, plus [`Link::SECONDARY`] and [`Link::COVERED`] where they apply.
    pub(crate) sizes: Vec<L>,
    pub(crate) column_count: usize,
    pub(crate) node_count: usize,
    /// The first node of each row.
    row_starts: Vec<L>,
    /// Whether every row has four nodes, as in most Sudoku.
    pub(crate) has_rows_of_four: bool,
}

impl<L: Link> Matrix<L> {
    /// Starts again with so many primary columns, no rows, and room for so many `nodes`.
    pub(crate) fn reset(&mut self, columns: usize, nodes: usize) {
        // Rows of four then start at multiples of four, which `each_other` relies on.
        (self.column_count, self.node_count) = (columns, columns.next_multiple_of(4));
        if self.nodes.len() < nodes {
            // Fresh memory is quicker to get than the old is to copy.
            self.nodes.clear();
        }
        L::make_room(&mut self.nodes, nodes.max(self.node_count));
        L::make_room(&mut self.sizes, columns);
        for (column, head) in self.nodes[..columns].iter_mut().enumerate() {
            *head = [L::new(column); 4];
        }
        self.sizes[..columns].fill(L::new(0));
        self.row_starts.clear();
        self.has_rows_of_four = true;
    }

    /// Makes room for so many more `ones`.
    pub(crate) fn make_room(&mut self, ones: usize) {
        L::make_room(&mut self.nodes, self.node_count + ones);
    }

    /// Lets `column` go uncovered. That must be said before it has any row.
    #[inline]
    pub(crate) fn make_secondary(&mut self, column: usize) {
        self.sizes[column] = L::SECONDARY;
    }

    /// Adds a row for each of `rows`, with a 1 in each of its columns, which must differ. The new
    /// nodes go at the feet of their columns.
    #[inline(always)]
    pub(crate) fn add_rows(&mut self, rows: impl Iterator<Item: IntoIterator<Item = usize>>) {
        let (nodes, sizes) = (L::table(&mut self.nodes), L::table(&mut self.sizes));
        let (mut end, mut has_rows_of_four) = (self.node_count, self.has_rows_of_four);
        for columns in rows {
            let start = end;
            for column in columns.into_iter().map(L::new) {
                let (node, up) = (L::new(end), nodes[column.index()][UP]);
                end += 1;
                nodes[node.index()] = [up, column, L::new(end), column];
                nodes[up.index()][DOWN] = node;
                nodes[column.index()][UP] = node;
                sizes[column.index()] += L::new(1);
            }
            nodes[L::new(end - 1).index()][RIGHT] = L::new(start);
            has_rows_of_four &= end - start == 4;
            self.row_starts.push(L::new(start));
        }
        (self.node_count, self.has_rows_of_four) = (end, has_rows_of_four);
    }

    pub(crate) fn row_count(&self) -> usize {
        self.row_starts.len()
    }

    /// The number of the row that holds `node`.
    #[inline]
    pub(crate) fn row_of(&self, node: L) -> usize {
        match self.has_rows_of_four {
            true => (node - self.row_starts[0]).index() / 4,
            false => self.row_starts.partition_point(|&start| start <= node) - 1,
        }
    }

    #[inline]
    pub(crate) fn column_of(&self, node: L) -> L {
        self.nodes[node.index()][COLUMN]
    }

    /// The node below `node` in its column, unless that is the head again.
    #[inline]
    pub(crate) fn below(&self, node: L) -> Option<L> {
        let [_, down, _, column] = self.nodes[node.index()];
        (down != column).then_some(down)
    }
}

/// Shows `visit` the other nodes in the row of `node`, each with its links.
///
/// Following the links, the processor must wait for each node before it can fetch the next. In rows
/// of `FOUR`, their numbers differ only in the last two bits, so it can fetch them all at once.
#[inline(always)]
pub(crate) fn each_other<L: Link, const FOUR: bool>(
    nodes: &mut [Node<L>],
    node: L,
    mut visit: impl FnMut(&mut [Node<L>], L, Node<L>),
) {
    if FOUR {
        let [a, b, c] = [node.index() ^ 1, node.index() ^ 2, node.index() ^ 3];
        let links = [nodes[a], nodes[b], nodes[c]];
        visit(nodes, L::new(a), links[0]);
        visit(nodes, L::new(b), links[1]);
        visit(nodes, L::new(c), links[2]);
    } else {
        let mut other = nodes[node.index()][RIGHT];
        while other != node {
            let links = nodes[other.index()];
            visit(nodes, other, links);
            other = links[RIGHT];
        }
    }
}

//! Every cell's candidates, and the one way in which peers act on each other.
//!
//! If some cells must hold a digit between them, no cell that sees all its places there can have it.
//! For one cell that is a naked single, for a house it is locked candidates, and for a cage it is
//! what killer solvers do with a digit that is in all its combinations. It takes a few vector
//! operations on the whole grid, with no branch and no list of peers.

use super::digits::Digits;
use fearless_simd::{prelude::*, u16x32};
use nonet_grid::BitSet;

/// A cell's candidates must fit 16 bits, so that a vector holds those of many cells.
pub(crate) const LARGEST_SIDE: usize = 16;

/// Each cell has a board of its peers, so the memory grows with the square of this.
pub(crate) const MOST_CELLS: usize = 1024;

/// The number of a cell.
pub(super) type Cell = u16;

/// Some cells of a board of `V` vectors.
pub(super) type CellSet<const V: usize> = BitSet<Cell, V>;

/// The cells in a vector.
pub(super) const WIDTH: usize = 32;

/// A set of digits for each cell, in `V` vectors. Those past the grid's last cell are empty.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Board<const V: usize>(pub(super) [[Digits; WIDTH]; V]);

impl<const V: usize> Board<V> {
    pub(super) const EMPTY: Self = Self([[0; WIDTH]; V]);

    #[inline(always)]
    pub(super) fn get(&self, cell: Cell) -> Digits {
        self.0.as_flattened()[usize::from(cell)]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, cell: Cell, digits: Digits) {
        self.0.as_flattened_mut()[usize::from(cell)] = digits;
    }

    /// Keeps only the `allowed` candidates of `cell`, and says whether any is left.
    #[inline(always)]
    pub(super) fn keep(&mut self, cell: Cell, allowed: Digits) -> bool {
        let left = self.get(cell) & allowed;
        self.set(cell, left);
        left != 0
    }

    /// The same for each of `cells`.
    #[inline(always)]
    pub(super) fn keep_in_each(&mut self, cells: &[Cell], allowed: Digits) -> bool {
        cells.iter().fold(true, |is_alive, &cell| is_alive & self.keep(cell, allowed))
    }

    #[inline(always)]
    pub(super) fn cells_mut(&mut self) -> &mut [Digits] {
        self.0.as_flattened_mut()
    }

    /// Gives each cell the digits that it has in `other` too.
    #[inline(always)]
    pub(super) fn add(&mut self, other: &Self) {
        self.cells_mut().iter_mut().zip(other.0.as_flattened()).for_each(|(own, new)| *own |= new);
    }

    /// Each cell's digits become what `combine` makes of its own and of those in `other`.
    #[inline(always)]
    pub(super) fn zip(mut self, other: &Self, combine: impl Fn(Digits, Digits) -> Digits) -> Self {
        let pairs = self.cells_mut().iter_mut().zip(other.0.as_flattened());
        pairs.for_each(|(own, &other)| *own = combine(*own, other));
        self
    }

    /// Whether any cell has a digit that it has in `other` too.
    #[inline(always)]
    pub(super) fn meets(&self, other: &Self) -> bool {
        let pairs = self.0.as_flattened().iter().zip(other.0.as_flattened());
        pairs.fold(0, |shared, (own, other)| shared | (own & other)) != 0
    }

    /// The candidates of each of `cells`, as [`claim`](Self::claim) takes them.
    #[inline(always)]
    pub(super) fn candidates_of(&self, cells: &[Cell]) -> [Digits; LARGEST_SIDE] {
        let mut candidates = [0; LARGEST_SIDE];
        cells.iter().zip(&mut candidates).for_each(|(&cell, own)| *own = self.get(cell));
        candidates
    }

    /// The digits that any of `cells` may hold.
    pub(super) fn union(&self, cells: &[Cell]) -> Digits {
        cells.iter().fold(0, |all, &cell| all | self.get(cell))
    }

    #[inline(always)]
    pub(super) fn vector<S: Simd>(&self, simd: S, index: usize) -> u16x32<S> {
        u16x32::simd_from(simd, self.0[index])
    }

    #[inline(always)]
    pub(super) fn is_same<S: Simd>(&self, simd: S, other: &Self) -> bool {
        let differences = (0..V).map(|index| self.vector(simd, index) ^ other.vector(simd, index));
        differences.fold(u16x32::splat(simd, 0), |all, some| all | some).simd_eq(0).all_true()
    }

    /// Strikes each `required` digit from the cells that see all its places among `cells`, which have
    /// these `candidates`. It may leave a cell with none.
    #[inline(always)]
    pub(super) fn claim<S: Simd>(
        &mut self,
        simd: S,
        peers: &Peers<V>,
        cells: &[Cell],
        candidates: &[Digits],
        required: Digits,
    ) {
        let mut allowed = [u16x32::splat(simd, !required); V];
        for (&cell, &candidates) in cells.iter().zip(candidates) {
            let (peers, candidates) =
                (&peers.0[usize::from(cell)], u16x32::splat(simd, candidates));
            for (index, allowed) in allowed.iter_mut().enumerate() {
                *allowed |= candidates & !peers.vector(simd, index);
            }
        }
        for (index, allowed) in allowed.into_iter().enumerate() {
            self.0[index] = (self.vector(simd, index) & allowed).into();
        }
    }
}

/// For each cell, a board with every digit in the cells that must differ from it, for any reason.
pub(super) struct Peers<const V: usize>(Vec<Board<V>>);

impl<const V: usize> Peers<V> {
    pub(super) fn new(cell_count: usize) -> Self {
        Self(vec![Board::EMPTY; cell_count])
    }

    /// Notes that all of `cells` differ.
    pub(super) fn add(&mut self, cells: &[usize]) {
        let mut all = Board::<V>::EMPTY;
        cells.iter().for_each(|&cell| all.set(cell as Cell, !0));
        for &cell in cells {
            let peers = &mut self.0[cell];
            peers.add(&all);
            peers.set(cell as Cell, 0);
        }
    }

    #[inline(always)]
    pub(super) fn differ(&self, a: Cell, b: Cell) -> bool {
        self.0[usize::from(a)].get(b) != 0
    }

    /// Whether `cell` must differ from each of the `others`.
    pub(super) fn differs_from_all(&self, cell: Cell, others: &[Cell]) -> bool {
        others.iter().fold(true, |all, &other| all & self.differ(cell, other))
    }
}

/// Up to a house's worth of cells, with no allocation.
#[derive(Clone, Copy, Default)]
pub(super) struct Group {
    cells: [Cell; LARGEST_SIDE],
    len: u8,
}

impl Group {
    pub(super) fn push(&mut self, cell: Cell) {
        self.cells[usize::from(self.len)] = cell;
        self.len += 1;
    }
}

impl std::ops::Deref for Group {
    type Target = [Cell];

    #[inline(always)]
    fn deref(&self) -> &[Cell] {
        &self.cells[..usize::from(self.len)]
    }
}

impl FromIterator<Cell> for Group {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut group = Self::default();
        cells.into_iter().for_each(|cell| group.push(cell));
        group
    }
}

//! The sums that houses imply.
//!
//! Full houses that do not overlap make an *area* whose sum is known: 45 for each house of a 9×9.
//! Take away the cages that lie mostly in it, and little is left: the cells of the area that those
//! cages miss (*innies*), less their cells that stick out of it (*outies*).

use super::board::{Board, Cell, CellSet};
use super::sum::Term;
use crate::word::Word;
use nonet_grid::{House, HouseKind, Layout};

/// Longer equations cost more time than they save.
const MOST_CELLS: u16 = 5;
/// The innies of one house all differ, so they make a cage, which says much more.
const MOST_IN_ONE_HOUSE: u16 = 7;

/// The digits of `added`, less those of `taken`, come to `total`. Digits count from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Equation<const V: usize> {
    pub(super) total: i64,
    pub(super) added: CellSet<V>,
    pub(super) taken: CellSet<V>,
}

impl<const V: usize> Equation<V> {
    /// What a house adds up to, if its cells have only as many digits between them as it has cells.
    pub(super) fn of_house(house: &House, allowed: &Board<V>) -> Option<Self> {
        let added: CellSet<V> = house.cells().iter().map(|&cell| cell as Cell).collect();
        let digits = added.iter().fold(0, |all, cell| all | allowed.get(cell));
        let total = digits.members().sum::<usize>() as i64;
        (digits.len() == added.len()).then_some(Self { total, added, taken: CellSet::default() })
    }

    pub(super) fn terms(self) -> impl Iterator<Item = Term> + Clone {
        self.added.iter().map(|cell| (cell, 1)).chain(self.taken.iter().map(|cell| (cell, -1)))
    }
}

/// The equations that follow from some `stated` sums, and are short enough to be of use.
pub(super) fn implied<const V: usize>(
    layout: &Layout,
    allowed: &Board<V>,
    stated: &[Equation<V>],
) -> Vec<Equation<V>> {
    let Some(mut area) = Area::new(layout, allowed, stated) else { return Vec::new() };
    let (houses, sums) = (layout.houses(), area.sums.clone());
    for parallel in parallel_lines(layout, &sums) {
        (0..parallel.len()).for_each(|first| area.derive_each(parallel[first..].iter().copied()));
    }
    let full = || (layout.line_count()..houses.len()).filter(|&house| sums[house].is_some());
    for first in full() {
        area.derive_each([first]);
        for second in full().filter(|&second| second > first) {
            if !area.houses[first].meets(area.houses[second]) && area.is_joined(first, second) {
                area.clear();
                area.add(first);
                area.add(second);
                area.derive();
            }
        }
    }
    let mut found = area.found;
    found.sort_unstable();
    found.dedup();
    found.retain(|equation| !stated.contains(equation));
    found
}

/// The rows and columns that have one of the `sums`, in groups that lie side by side.
fn parallel_lines(layout: &Layout, sums: &[Option<i64>]) -> Vec<Vec<usize>> {
    let houses = layout.houses();
    // Rows that start in one column lie above each other, and likewise the columns.
    let start =
        |&line: &usize| match (houses[line].kind(), layout.position(houses[line].cells()[0])) {
            (HouseKind::Row, first) => (0, first.column()),
            (_, first) => (1, first.row()),
        };
    let mut lines = Vec::from_iter((0..layout.line_count()).filter(|&line| sums[line].is_some()));
    lines.sort_by_key(start);
    lines.chunk_by(|a, b| start(a) == start(b)).map(<[usize]>::to_vec).collect()
}

/// Some full houses that do not overlap, and the equations found for such areas so far.
struct Area<'a, const V: usize> {
    layout: &'a Layout,
    houses: Vec<CellSet<V>>,
    /// What each house [adds up to](Equation::of_house).
    sums: Vec<Option<i64>>,
    /// Stated sums that take nothing away, no two of which overlap.
    pieces: Vec<Equation<V>>,
    sizes: Vec<u16>,
    /// Past the last piece for a cell that is in none.
    piece_of: Vec<usize>,
    house_count: usize,
    sum: i64,
    inside: CellSet<V>,
    /// How many cells of each piece are inside, and then how many others are.
    overlaps: Vec<u16>,
    found: Vec<Equation<V>>,
}

impl<'a, const V: usize> Area<'a, V> {
    /// `None` if no stated sum can be a piece.
    fn new(layout: &'a Layout, allowed: &Board<V>, stated: &[Equation<V>]) -> Option<Self> {
        let (mut pieces, mut covered) = (Vec::new(), CellSet::default());
        for &equation in stated {
            if equation.taken.is_empty() && !equation.added.meets(covered) {
                covered = covered | equation.added;
                pieces.push(equation);
            }
        }
        pieces.first()?;
        let mut piece_of = vec![pieces.len(); layout.cell_count()];
        for (index, piece) in pieces.iter().enumerate() {
            piece.added.iter().for_each(|cell| piece_of[usize::from(cell)] = index);
        }
        let full = layout.houses().iter().map(|house| Equation::of_house(house, allowed));
        let (sums, houses) = full
            .map(|one| (one.map(|one| one.total), one.map_or(CellSet::default(), |one| one.added)))
            .unzip();
        Some(Self {
            layout,
            sums,
            houses,
            sizes: pieces.iter().map(|piece| piece.added.len() as u16).collect(),
            overlaps: vec![0; pieces.len() + 1],
            pieces,
            piece_of,
            house_count: 0,
            sum: 0,
            inside: CellSet::default(),
            found: Vec::with_capacity(128),
        })
    }

    /// Whether some piece lies in both houses.
    fn is_joined(&self, first: usize, second: usize) -> bool {
        let cells = self.layout.houses()[first].cells().iter();
        let mut pieces = cells.filter_map(|&cell| self.pieces.get(self.piece_of[cell]));
        pieces.any(|piece| piece.added.meets(self.houses[second]))
    }

    /// Starts an area afresh, and derives what it can after adding each of `houses`.
    fn derive_each(&mut self, houses: impl IntoIterator<Item = usize>) {
        self.clear();
        for house in houses {
            self.add(house);
            self.derive();
        }
    }

    fn clear(&mut self) {
        (self.house_count, self.sum, self.inside) = Default::default();
        self.overlaps.fill(0);
    }

    fn add(&mut self, house: usize) {
        self.house_count += 1;
        self.sum += self.sums[house].unwrap_or(0);
        self.inside = self.inside | self.houses[house];
        for &cell in self.layout.houses()[house].cells() {
            self.overlaps[self.piece_of[cell]] += 1;
        }
    }

    /// Writes the short ones of three equations: for the innies and outies together, for the innies
    /// alone, and for the outies alone.
    fn derive(&mut self) {
        let [mut mixed, mut innies, mut outies] = [self.overlaps[self.pieces.len()]; 3];
        for (&size, &inside) in self.sizes.iter().zip(&self.overlaps) {
            let outside = size - inside;
            mixed += inside.min(outside);
            innies += if outside > 0 { inside } else { 0 };
            outies += if inside > 0 { outside } else { 0 };
        }
        if mixed <= MOST_CELLS {
            self.write(|inside, outside| inside > outside);
        }
        if innies <= if self.house_count == 1 { MOST_IN_ONE_HOUSE } else { MOST_CELLS } {
            self.write(|_, outside| outside == 0);
        }
        if outies <= MOST_CELLS {
            self.write(|inside, _| inside > 0);
        }
    }

    /// Takes away the pieces that `takes` picks by their numbers of cells inside and outside.
    fn write(&mut self, takes: impl Fn(u16, u16) -> bool) {
        let (mut total, mut removed) = (self.sum, CellSet::default());
        for ((piece, &size), &inside) in self.pieces.iter().zip(&self.sizes).zip(&self.overlaps) {
            if takes(inside, size - inside) {
                (total, removed) = (total - piece.total, removed | piece.added);
            }
        }
        let (added, taken) = (self.inside - removed, removed - self.inside);
        // An area and the rest of the grid give one equation, with opposite signs.
        if added > taken {
            self.found.push(Equation { total, added, taken });
        } else if taken > added || total != 0 {
            self.found.push(Equation { total: -total, added: taken, taken: added });
        }
    }
}

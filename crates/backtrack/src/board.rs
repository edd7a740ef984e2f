//! The grid as it is being filled: its cells, and the digits in each house.

use crate::checks::Checks;
use nonet_grid::{BitSet, Layout, PuzzleView};
use nonet_strategy::{End, Flow, Search};
use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

/// A set of digits in `W` machine words. One word holds the digits up to 64.
pub(crate) type Digits<const W: usize> = BitSet<u8, W, 1>;

/// A cell, and in a [plain](is_plain) puzzle its row, its column, and its box or region.
#[derive(Clone, Copy, Default)]
pub(crate) struct Site {
    cell: u32,
    houses: [u32; 3],
}

impl Site {
    pub(crate) fn all(layout: &Layout) -> Vec<Self> {
        let site = |cell: usize| Self {
            cell: cell as u32,
            houses: [0, 1, 2].map(|which| *layout.houses_of(cell).get(which).unwrap_or(&0) as u32),
        };
        (0..layout.cell_count()).map(site).collect()
    }

    #[inline]
    pub(crate) fn cell(self) -> usize {
        self.cell as usize
    }
}

/// A cell that the puzzle leaves open.
#[derive(Clone, Copy, Default)]
pub(crate) struct Blank<const W: usize> {
    pub(crate) site: Site,
    /// The digit that the search is trying in it, as a set of one.
    pub(crate) digit: Digits<W>,
    /// The other digits that fit, and that the search has yet to try.
    pub(crate) untried: Digits<W>,
}

impl<const W: usize> Blank<W> {
    #[inline]
    pub(crate) fn digit(&self) -> u8 {
        self.digit.first().unwrap_or(0)
    }
}

/// Whether `puzzle` has no pencil marks, no constraints, and three houses for each cell.
#[inline]
pub(crate) fn is_plain(puzzle: PuzzleView) -> bool {
    let layout = puzzle.layout();
    let has_three_houses =
        layout.is_plain() || layout.shape().is_none() && layout.houses().len() == 3 * layout.side();
    has_three_houses && !layout.has_constraints() && puzzle.marks().is_none()
}

/// `USUAL` promises a [plain](is_plain) puzzle, the default orders and no trace. A step takes only a
/// few nanoseconds, so it pays to have the compiler make a copy without the tests for anything else.
pub(crate) struct Board<'a, const W: usize, const USUAL: bool> {
    puzzle: PuzzleView<'a>,
    is_plain: bool,
    all_digits: Digits<W>,
    checks: &'a Checks,
    /// Only the constraints read these during a search, so a plain board fills them at the end.
    cells: &'a mut [u8],
    /// The digits in each house.
    used: &'a mut [Digits<W>],
}

impl<'a, const W: usize, const USUAL: bool> Board<'a, W, USUAL> {
    /// An empty board. `used` has an entry for each house.
    pub(crate) fn new(
        puzzle: PuzzleView<'a>,
        checks: &'a Checks,
        cells: &'a mut [u8],
        used: &'a mut [Digits<W>],
    ) -> Self {
        used.fill(Digits::EMPTY);
        let all_digits = Digits::lowest(puzzle.layout().side());
        Self { puzzle, is_plain: is_plain(puzzle), all_digits, checks, cells, used }
    }

    #[inline(always)]
    fn is_plain(&self) -> bool {
        USUAL || self.is_plain
    }

    /// Writes the givens, and lists the other `sites` at the start of `blanks`. Returns that part.
    #[inline(always)]
    pub(crate) fn load<'b>(
        &mut self,
        sites: &[Site],
        blanks: &'b mut [Blank<W>],
    ) -> ControlFlow<End, &'b mut [Blank<W>]> {
        self.cells.copy_from_slice(self.puzzle.givens());
        // Givens and blanks come in no order that the processor could predict. So each site is
        // written to both ends of the list, and only the end that it belongs to moves on.
        let (mut front, mut back) = (0, blanks.len());
        for (&site, &digit) in sites.iter().zip(&*self.cells) {
            (blanks[front].site, blanks[back - 1].site) = (site, site);
            (front, back) = (front + usize::from(digit == 0), back - usize::from(digit != 0));
        }
        let (blanks, givens) = blanks.split_at_mut(front);
        for given in givens {
            given.digit = Digits::single(self.cells[given.site.cell()]);
            if !self.not_in_houses(given.site, &Blank::default()).meets(given.digit) {
                return Break(End::Invalid);
            }
            self.flip_in_houses(given);
        }
        if !self.is_plain() && !self.puzzle.breaches().is_empty() {
            return Break(End::Invalid);
        }
        Continue(blanks)
    }

    /// The digits that fit `site`, with the digit of `last` written but not yet in its houses.
    #[inline(always)]
    pub(crate) fn digits_that_fit(
        &mut self,
        site: Site,
        last: &Blank<W>,
        search: &mut Search,
    ) -> ControlFlow<End, Digits<W>> {
        let digits = self.not_in_houses(site, last);
        if self.is_plain() {
            return Continue(digits);
        }
        search.work(self.checks.work)?;
        let marked = self.puzzle.marks().map_or(digits, |marks| marks[site.cell()].resized());
        Continue(self.checks.allowed(self.cells, site.cell(), digits & marked))
    }

    #[inline(always)]
    fn not_in_houses(&self, site: Site, last: &Blank<W>) -> Digits<W> {
        let (mut used, mut is_peer) = (Digits::EMPTY, false);
        if self.is_plain() {
            for (house, other) in site.houses.into_iter().zip(last.site.houses) {
                used = used | self.used[house as usize];
                is_peer |= house == other;
            }
        } else {
            for house in self.houses(site) {
                used = used | self.used[*house];
                is_peer |= self.houses(last.site).contains(house);
            }
        }
        self.all_digits - select_unpredictable(is_peer, last.digit, Digits::EMPTY) - used
    }

    #[inline(always)]
    pub(crate) fn write(&mut self, blank: &Blank<W>) {
        if !self.is_plain() {
            self.cells[blank.site.cell()] = blank.digit();
        }
    }

    #[inline(always)]
    pub(crate) fn erase(&mut self, site: Site) {
        self.write(&Blank { site, ..Blank::default() });
    }

    /// Reports the grid in which each of `blanks` holds its digit.
    #[inline(always)]
    pub(crate) fn report_solution(&mut self, blanks: &[Blank<W>], search: &mut Search) -> Flow {
        if search.wants_cells() {
            blanks.iter().for_each(|blank| self.cells[blank.site.cell()] = blank.digit());
        }
        search.solution(self.cells)
    }

    /// Adds the digit of `blank` to its houses, or takes it out again.
    #[inline(always)]
    pub(crate) fn flip_in_houses(&mut self, blank: &Blank<W>) {
        let (is_plain, layout) = (self.is_plain(), self.puzzle.layout());
        let mut flip = |house: usize| self.used[house] = self.used[house] ^ blank.digit;
        match is_plain {
            true => blank.site.houses.into_iter().for_each(|house| flip(house as usize)),
            false => layout.houses_of(blank.site.cell()).iter().copied().for_each(flip),
        }
    }

    #[inline(always)]
    fn houses(&self, site: Site) -> &'a [usize] {
        self.puzzle.layout().houses_of(site.cell())
    }
}

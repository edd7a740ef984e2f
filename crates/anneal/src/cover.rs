//! A puzzle as an exact cover: the items, and the candidates that could cover each.
//!
//! The cells are the first items. Each house then has an item for each digit.

use crate::singles::Narrowed;
use nonet_grid::Layout;
use nonet_strategy::{End, Flow, Search};
use std::ops::ControlFlow;

/// What a candidate is worth before any bias. Gains and temperatures are in the same unit.
pub(crate) const WORTH: u8 = 128;

/// A digit in a cell, and what placing it is worth, in one word. Nearly all the time goes on
/// reading these, so each item keeps its own copies side by side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Candidate(u32);

impl Candidate {
    /// What an item that is not covered holds. It is worth nothing.
    pub(crate) const NONE: Self = Self(0);

    fn new(cell: usize, digit: u8, worth: u8) -> Self {
        Self((cell as u32) << 16 | u32::from(digit) << 8 | u32::from(worth))
    }

    pub(crate) fn cell(self) -> usize {
        (self.0 >> 16) as usize
    }

    pub(crate) fn digit(self) -> u8 {
        (self.0 >> 8) as u8
    }

    pub(crate) fn worth(self) -> i32 {
        i32::from(self.0 as u8)
    }
}

/// Lists of any length, end to end.
struct Lists<T> {
    values: Vec<T>,
    /// Where each list starts, and then where the last ends.
    starts: Vec<u32>,
}

impl<T> Lists<T> {
    #[inline(always)]
    fn get(&self, list: usize) -> &[T] {
        &self.values[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

pub(crate) struct Cover {
    /// The digits that are certain, and 0 for a blank.
    pub(crate) cells: Vec<u8>,
    /// Whether an item must be covered. A short house may lack a digit, and so may do without.
    pub(crate) is_required: Vec<bool>,
    /// For each cell, a number for each of its houses. Adding a digit gives that house's item.
    houses: Lists<u32>,
    /// The same, if every cell has three houses. These take less to look up.
    three_houses: Vec<[u32; 3]>,
    candidates: Lists<Candidate>,
}

impl Cover {
    pub(crate) fn new(
        layout: &Layout,
        Narrowed { cells, open }: Narrowed,
        search: &mut Search<'_, '_>,
    ) -> ControlFlow<End, Self> {
        let mut is_required = vec![true; cells.len()];
        let mut item_before = vec![None; layout.houses().len()];
        // A house of one cell, such as a box of a Latin square, forbids nothing.
        for (house, before) in layout.houses().iter().zip(&mut item_before) {
            if house.cells().len() > 1 {
                *before = Some(is_required.len() as u32 - 1);
                is_required.resize(is_required.len() + layout.side(), house.is_full());
            }
        }
        let mut houses = Lists { values: Vec::new(), starts: vec![0] };
        for cell in 0..cells.len() {
            houses.values.extend(layout.houses_of(cell).iter().filter_map(|&at| item_before[at]));
            houses.starts.push(houses.values.len() as u32);
        }

        let candidates = Lists { values: Vec::new(), starts: vec![0; is_required.len() + 1] };
        let three = (0..cells.len()).map(|cell| houses.get(cell).try_into().ok());
        let three_houses = three.collect::<Option<_>>().unwrap_or_default();
        let mut cover = Self { cells, is_required, houses, three_houses, candidates };
        let of_cell = |cell: usize| open[cell].iter().map(move |d| Candidate::new(cell, d, WORTH));
        let mut counts = vec![0; cover.item_count()];
        for cell in 0..open.len() {
            search.work(4 * layout.side())?;
            of_cell(cell).for_each(|one| cover.for_each_item(one, |item| counts[item] += 1));
        }
        let mut end = 0;
        for (count, start) in counts.iter().zip(&mut cover.candidates.starts[1..]) {
            end += count;
            *start = end;
        }
        cover.fill(of_cell, search)?;
        ControlFlow::Continue(cover)
    }

    /// Copies each cell's candidates into the lists of their items.
    fn fill<I: Iterator<Item = Candidate>>(
        &mut self,
        of_cell: impl Fn(usize) -> I,
        search: &mut Search<'_, '_>,
    ) -> Flow {
        let mut next = self.candidates.starts.clone();
        // Zeroed memory costs nothing until it is written, which is between looks at the clock.
        let mut words = vec![0; next[self.item_count()] as usize];
        for candidate in (0..self.cells.len()).flat_map(of_cell) {
            search.work(8)?;
            self.for_each_item(candidate, |item| {
                words[next[item] as usize] = candidate.0;
                next[item] += 1;
            });
        }
        self.candidates.values = words.into_iter().map(Candidate).collect();
        Flow::Continue(())
    }

    /// Gives [each candidate](Self::all) its worth.
    pub(crate) fn set_worths(&mut self, worths: &[u8], search: &mut Search<'_, '_>) -> Flow {
        let with_worth =
            |(old, &worth): (&Candidate, _)| Candidate::new(old.cell(), old.digit(), worth);
        let values = self.all().iter().zip(worths).map(with_worth).collect();
        let new = Lists { values, starts: self.candidates.starts[..=self.cells.len()].to_vec() };
        self.fill(|cell| new.get(cell).iter().copied(), search)
    }

    pub(crate) fn item_count(&self) -> usize {
        self.is_required.len()
    }

    /// Every candidate once. These are the lists of the cells.
    pub(crate) fn all(&self) -> &[Candidate] {
        &self.candidates.values[..self.candidates.starts[self.cells.len()] as usize]
    }

    #[inline(always)]
    pub(crate) fn candidates(&self, item: usize) -> &[Candidate] {
        self.candidates.get(item)
    }

    /// The items of a candidate but for its cell, each less the candidate's digit.
    #[inline(always)]
    pub(crate) fn houses(&self, candidate: Candidate) -> &[u32] {
        match self.three_houses.get(candidate.cell()) {
            Some(three) => three,
            None => self.houses.get(candidate.cell()),
        }
    }

    #[inline(always)]
    pub(crate) fn for_each_item(&self, candidate: Candidate, mut visit: impl FnMut(usize)) {
        visit(candidate.cell());
        for &before in self.houses(candidate) {
            visit(before as usize + usize::from(candidate.digit()));
        }
    }
}

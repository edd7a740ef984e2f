//! Testing a digit against cages, lines and the other constraints.

use crate::board::Digits;
use nonet_grid::{Layout, Primitive, Quota};

/// A layout's constraints, and for each cell those that bear on it. Empty if there are none.
pub(crate) struct Checks {
    primitives: Vec<Primitive>,
    of_cell: Vec<Vec<usize>>,
    side: usize,
    /// Roughly the most steps that it takes to check every digit of a cell.
    pub(crate) work: usize,
}

impl Checks {
    pub(crate) fn new(layout: &Layout) -> Self {
        let primitives = layout.primitives();
        let mut of_cell =
            vec![Vec::new(); if primitives.is_empty() { 0 } else { layout.cell_count() }];
        for (index, primitive) in primitives.iter().enumerate() {
            primitive.cells().into_iter().for_each(|cell| of_cell[cell].push(index));
        }
        let work = 1 + layout.side() * (primitives.iter().map(size).sum::<usize>() + of_cell.len());
        Self { primitives, of_cell, side: layout.side(), work }
    }

    /// Those of `digits` that the constraints allow in the blank `cell`.
    #[inline]
    pub(crate) fn allowed<const W: usize>(
        &self,
        cells: &mut [u8],
        cell: usize,
        mut digits: Digits<W>,
    ) -> Digits<W> {
        let Some(checks) = self.of_cell.get(cell) else { return digits };
        for digit in digits {
            cells[cell] = digit;
            if !checks.iter().all(|&index| self.may_hold(&self.primitives[index], cells)) {
                digits.remove(digit);
            }
        }
        cells[cell] = 0;
        digits
    }

    /// False only if no digits in the blanks could meet `primitive`. It tests bounds, and does not search.
    fn may_hold(&self, primitive: &Primitive, grid: &[u8]) -> bool {
        match primitive {
            Primitive::Sum { terms, total } => self.is_within_reach(terms, *total, grid),
            Primitive::Sequence { cells, automaton } => {
                automaton.may_accept(cells.iter().map(|&cell| grid[cell]))
            }
            Primitive::Choice { options } => {
                options.iter().any(|option| option.iter().all(|one| self.may_hold(one, grid)))
            }
            Primitive::Counts { cells, quotas } => {
                quotas.iter().all(|&Quota { digits, least, most }| {
                    let held = cells.iter().filter(|&&cell| digits.contains(grid[cell])).count();
                    held <= most
                        && held + cells.iter().filter(|&&cell| grid[cell] == 0).count() >= least
                })
            }
            other => !other.is_broken_by(grid),
        }
    }

    /// Whether `total` lies between the least and the most that the blanks could make it.
    fn is_within_reach(&self, terms: &[(usize, i64)], total: i64, cells: &[u8]) -> bool {
        let (mut least, mut most) = (0, 0);
        for &(cell, weight) in terms {
            let (low, high) = match i64::from(cells[cell]) {
                0 => (weight, weight * self.side as i64),
                digit => (weight * digit, weight * digit),
            };
            (least, most) = (least + low.min(high), most + low.max(high));
        }
        (least..=most).contains(&total)
    }
}

/// Roughly the steps that it takes to check `primitive`.
fn size(primitive: &Primitive) -> usize {
    match primitive {
        Primitive::Sequence { automaton, .. } => automaton.layers().iter().map(Vec::len).sum(),
        Primitive::Choice { options } => options.iter().flatten().map(size).sum(),
        Primitive::Combination { sets, .. } => sets.len(),
        _ => 1,
    }
}

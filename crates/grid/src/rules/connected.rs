//! Digits that make one area.

use super::*;

rule! {
    /// Of the cells, those that hold one of the `digits` make one area, joined by edges. If there is a
    /// `size`, it has that many cells.
    pub struct Connected {
        cells: Vec<Position>,
        digits: Vec<u8>,
        #[optional] size: Option<u32>,
    }
    meaning: "The cells that hold the digits named beside the puzzle make one area, joined by edges.",
}

impl Definition for Connected {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        repeated(&self.cells)
            .or(known_values(&self.digits, layout))
            .or(needs(self.size != Some(0), "a size of 1 or more"))
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let is_in =
            |cell: &Position| self.digits.iter().any(|&digit| grid.value(*cell) == digit.into());
        let mut left =
            std::collections::BTreeSet::from_iter(self.cells.iter().copied().filter(is_in));
        let is_right_size = self.size.map_or(!left.is_empty(), |size| left.len() == size as usize);
        let mut area = Vec::from_iter(left.pop_first());
        while let Some(cell) = area.pop() {
            let beside = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|by| cell.step(by, usize::MAX));
            area.extend(beside.iter().flatten().filter_map(|other| left.take(other)));
        }
        is_right_size && left.is_empty()
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let digits = to.digits(|value| self.digits.iter().any(|&digit| value == digit.into()));
        let size = self.size.map(|size| size as usize);
        to.connected(&self.cells, digits, size.unwrap_or(self.cells.len()));
        size.inspect(|&size| to.counts(&self.cells, [(digits, size..=size)]));
    }

    fn marks(&self, layout: &Layout) -> Vec<Mark> {
        let (cells, digits) = (once_each(&self.cells), listed(&self.digits));
        let size = self.size.map(|size| format!(", and there are {size}")).unwrap_or_default();
        let words = |place| format!("the cells{place} that hold {{{digits}}} are connected{size}");
        match layout.grid_cells().eq(cells.iter().copied()) {
            true => vec![Mark::Caption(words(""))],
            false => vec![Mark::outline(&cells, words(" of this outline"))],
        }
    }
}

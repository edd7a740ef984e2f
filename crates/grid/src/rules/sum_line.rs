//! Lines that fall into stretches of one sum.

use super::*;

rule! {
    /// The line can be cut into stretches that each add up to `sum`. If it is `closed`, a stretch may run
    /// on from the last cell to the first.
    pub struct SumLine {
        cells: Vec<Position>,
        sum: u8,
        #[optional] closed: bool,
    }
    meaning: "A dashed olive line can be cut into stretches that each add up to the number on it.",
}

impl Definition for SumLine {
    fn fault(&self, _layout: &Layout) -> Option<Fault> {
        needs(self.sum > 0, "a sum of 1 or more")
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let (values, sum) = (grid.values(&self.cells), i64::from(self.sum));
        let can_cut_before = |start: usize| {
            let mut total = 0;
            for value in values[start..].iter().chain(&values[..start]) {
                // No cell may lie across a multiple of the sum, where a cut must be.
                if total % sum + value > sum {
                    return false;
                }
                total += value;
            }
            total % sum == 0 && (total > 0 || !self.closed)
        };
        (0..if self.closed { values.len() } else { 1 }).any(can_cut_before)
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        // The state is how much of a stretch came before the first cell, how much of one has come now,
        // and whether the line has an end. A loop gets one with its first cut.
        let sum = i64::from(self.sum);
        let starts =
            (0..if self.closed { sum } else { 1 }).map(|before| (before, before, !self.closed));
        let step = |&(before, part, is_cut): &(i64, i64, bool), _, value: i64| {
            (part + value <= sum)
                .then(|| (before, (part + value) % sum, is_cut || part + value == sum))
        };
        to.sequence(&self.cells, starts, step, |&(before, part, is_cut)| is_cut && part == before);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        let stroke = Stroke::new("#a9b24a", 10).dashed("30 18");
        let line = [&self.cells[..], &self.cells[..usize::from(self.closed)]].concat();
        vec![stroke.numbered(&line, Some(self.sum))]
    }
}

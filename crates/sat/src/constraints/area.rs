//! That the cells with certain digits make one area, as clauses.
//!
//! The area's first cell is reached in no steps, and any other in one step more than a neighbour.
//! Every cell of the area must be reached. Without the count of steps, a separate ring of cells could
//! each be reached from the next.

use super::{Encoder, TRUE};
use nonet_grid::{DigitSet, Quota};
use nonet_strategy::Flow;

impl Encoder<'_, '_> {
    pub(super) fn area(
        &mut self,
        cells: &[usize],
        neighbours: &[Vec<usize>],
        digits: DigitSet,
        most: usize,
    ) -> Flow {
        self.clauses.has_open_helpers = true;
        self.quota(cells, Quota { digits, least: 1, most })?;
        let (mut inside, mut reached, mut any_earlier) = (Vec::new(), Vec::new(), -TRUE);
        for &cell in cells {
            let [is_inside, is_first, any] = [(); 3].map(|()| self.helper());
            self.add(self.holds(cell, |digit| digits.contains(digit)).chain([-is_inside]))?;
            for chosen in self.holds(cell, |digit| digits.contains(digit)) {
                self.add([-chosen, is_inside])?;
            }
            for clause in [
                [-is_first, is_inside],
                [-is_first, -any_earlier],
                [-any_earlier, any],
                [-is_inside, any],
            ] {
                self.add(clause)?;
            }
            inside.push(is_inside);
            reached.push(is_first);
            any_earlier = any;
        }
        for _ in 1..most.min(cells.len()) {
            let later = Vec::from_iter(cells.iter().map(|_| self.helper()));
            for (place, beside) in neighbours.iter().enumerate() {
                let sources = beside.iter().chain([&place]).map(|&other| reached[other]);
                self.add(sources.chain([-later[place]]))?;
                self.add([-later[place], inside[place]])?;
            }
            reached = later;
        }
        inside
            .into_iter()
            .zip(reached)
            .try_for_each(|(inside, reached)| self.add([-inside, reached]))
    }
}

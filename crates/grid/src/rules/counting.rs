//! Digits that count other digits.

use super::*;
use crate::DigitSet;

rule! {
    /// Each digit in the cells is how many of them hold it.
    pub struct CountingCircles {
        cells: Vec<Position>,
    }
    meaning: "A digit in a pink circle is how many circles with that small letter hold it.",
    spellings: [Spelling::iss("CountingCircles", Form::Line)],
}

impl Definition for CountingCircles {
    fn fault(&self, _layout: &Layout) -> Option<Fault> {
        repeated(&self.cells)
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        grid.values(&self.cells)
            .into_iter()
            .all(|value| grid.count(&self.cells, value) as i64 == value)
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        // The values that are used add up to the number of cells, which leaves few choices for them.
        let values = to.values_in(&self.cells);
        let usable = DigitSet::from_iter(values.iter().map(|&value| value as u8));
        let mut choices = Vec::new();
        for size in 1..=usable.len() {
            for found in usable.combinations(size, self.cells.len() as u32) {
                if !to.spend(1 + found.map_or(0, |_| self.cells.len())) {
                    return;
                }
                choices.extend(found);
            }
        }
        to.any(self.cells[0], choices, |to, used| {
            let quota =
                |count: u8| (to.digits(|value| value == count.into()), count.into()..=count.into());
            to.counts(&self.cells, Vec::from_iter(used.iter().map(quota)));
        });
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        let rings = self
            .cells
            .iter()
            .map(|&cell| Mark::Ring { cells: vec![cell], stroke: Stroke::new("#ee8fb4", 6) });
        rings
            .chain([Mark::Order { lists: self.cells.iter().map(|&cell| vec![cell]).collect() }])
            .collect()
    }
}

rule! {
    /// The digit of the first cell is how many different digits the others hold.
    pub struct CountDistinct {
        cells: Vec<Position>,
    }
    meaning: "The digit in a dotted circle is how many different digits the outline marked # and that cell holds.",
    spellings: [Spelling::iss("CountDistinct", Form::Line)],
}

impl Definition for CountDistinct {
    fn fault(&self, _layout: &Layout) -> Option<Fault> {
        needs(self.cells.len() >= 2, "a cell for the count, and one to count")
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let mut others = grid.sorted(&self.cells[1..]);
        others.dedup();
        grid.value(self.cells[0]) == others.len() as i64
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        // The count is read last, so that the state need hold only the digits so far.
        let (others, offset) = (&self.cells[1..], to.layout.value(0));
        let step = |&held: &DigitSet, place, value: i64| match place < others.len() {
            true => Some(held.with((value - offset) as u8)),
            false => (held.len() as i64 == value).then_some(held),
        };
        to.sequence(&[others, &self.cells[..1]].concat(), [DigitSet::EMPTY], step, |_| true);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        let ring =
            Mark::Ring { cells: vec![self.cells[0]], stroke: Stroke::new("#555", 4).dashed("1 9") };
        vec![ring, Mark::outline(&self.cells[1..], format!("#{}", self.cells[0]))]
    }
}

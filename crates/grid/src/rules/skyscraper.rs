//! Digits as the heights of buildings, seen from one end of a row or column. Higher ones hide lower ones.

use super::*;

rule! {
    /// So many digits are `seen` from the first cell's end of a whole row or column. A 0 is no building.
    pub struct Skyscraper {
        cells: Vec<Position>,
        seen: u8,
    }
    meaning: "A number in square brackets is how many digits are seen from it, where higher ones hide lower ones.",
    spellings: [
        Spelling::iss("Skyscraper", Form::Outside).with("seen"),
        Spelling::fpuzzles("skyscraper", Form::Outside).with("seen"),
    ],
}

impl Definition for Skyscraper {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        whole_line(&self.cells, layout)
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let values = grid.values(&self.cells);
        let is_seen =
            |&at: &usize| values[at] > 0 && values[..at].iter().all(|&before| before < values[at]);
        (0..values.len()).filter(is_seen).count() == self.seen.into()
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        // The state is the highest so far, and how many are seen. The digits of a line differ, so the
        // highest must have risen with the number of cells.
        let lowest = to.layout.value(1);
        let step = |&(highest, seen): &(i64, usize), place: usize, value: i64| {
            let seen = seen + usize::from(value > highest.max(0));
            (value != highest && highest.max(value) >= lowest + place as i64)
                .then_some((highest.max(value), seen))
        };
        to.sequence(&self.cells, [(-1, 0)], step, |&(_, seen)| seen == self.seen.into());
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Mark::outside(&self.cells, format!("[{}]", self.seen))]
    }
}

rule! {
    /// From the first cell's end of a whole row or column, `digit` is the first that is hidden.
    pub struct HiddenSkyscraper {
        cells: Vec<Position>,
        digit: u8,
    }
    meaning: "A number between bars is the first digit from it that a higher one hides.",
    spellings: [Spelling::iss("HiddenSkyscraper", Form::Outside).with("digit")],
}

impl Definition for HiddenSkyscraper {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        whole_line(&self.cells, layout)
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let values = grid.values(&self.cells);
        values
            .windows(2)
            .find(|pair| pair[1] < pair[0])
            .is_some_and(|pair| pair[1] == self.digit.into())
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        // The state is the highest so far, or nothing once the digit has come.
        let hidden = i64::from(self.digit);
        let step = |&highest: &Option<i64>, _, value: i64| match highest {
            Some(highest) if value == hidden => (highest > hidden).then_some(None),
            Some(highest) => (value > highest).then_some(Some(value)),
            None => (value != hidden).then_some(None),
        };
        to.sequence(&self.cells, [Some(-1)], step, Option::is_none);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Mark::outside(&self.cells, format!("|{}|", self.digit))]
    }
}

//! The sum of the digits between the lowest and the highest.

use super::*;

rule! {
    /// In a whole row or column, listed from its clue's end, the digits between the lowest and the
    /// highest add up to `sum`.
    pub struct Sandwich {
        cells: Vec<Position>,
        sum: u32,
    }
    meaning: "A number beside a row or column is the sum of the digits between its lowest and highest.",
    spellings: [Spelling::fpuzzles("sandwichsum", Form::Outside).with("sum")],
}

impl Definition for Sandwich {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        whole_line(&self.cells, layout)
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        filling(grid, &self.cells) == self.sum.into()
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        lower(to, &self.cells, self.sum.into());
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Mark::outside(&self.cells, self.sum)]
    }
}

rule! {
    /// The digits differ, and those between the lowest and the highest along the line add up to `sum`.
    pub struct Lunchbox {
        cells: Vec<Position>,
        sum: u32,
    }
    meaning: "Along a tan line in an outline, the digits differ, and those between the lowest and highest add up to its number.",
    spellings: [Spelling::iss("Lunchbox", Form::Line).with("sum")],
}

impl Definition for Lunchbox {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        all_different(&self.cells, layout).or(needs(self.cells.len() >= 2, "two cells or more"))
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        grid.all_differ(&self.cells) && filling(grid, &self.cells) == self.sum.into()
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.distinct(&self.cells);
        lower(to, &self.cells, self.sum.into());
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![
            Stroke::new("#ead9b5", 18).along(&self.cells),
            Mark::outline(&self.cells, format!("[{}]", self.sum)),
        ]
    }
}

/// The sum between the lowest and the highest of `cells`, whose digits differ.
fn filling(grid: &FullGrid<'_>, cells: &[Position]) -> i64 {
    let mut places = Vec::from_iter(0..cells.len());
    places.sort_by_key(|&place| grid.value(cells[place]));
    let (lowest, highest) = (places[0], places[places.len() - 1]);
    grid.sum(&cells[lowest.min(highest) + 1..lowest.max(highest)])
}

/// There is an option for each two places that the lowest and the highest value can have.
fn lower(to: &mut Lowering<'_>, cells: &[Position], sum: i64) {
    let values = to.values_in(cells);
    let [lowest, inner_values @ .., highest] = &values[..] else { return to.never(cells[0]) };
    let can_fill = |count: usize| {
        let reach = |values: &mut dyn Iterator<Item = &i64>| values.take(count).sum::<i64>();
        (reach(&mut inner_values.iter())..=reach(&mut inner_values.iter().rev())).contains(&sum)
    };
    let counts = (0..cells.len() - 1).filter(|&count| can_fill(count));
    let spans =
        counts.flat_map(|count| (count + 1..cells.len()).map(move |end| (end - count - 1, end)));
    // Where the cells hold every value, the ends are known, and so is the sum of the others.
    let is_full = values.len() == cells.len();
    let options =
        spans.flat_map(|(a, b)| [(a, b), (b, a)].into_iter().take(2 - usize::from(is_full)));
    to.any(cells[0], options, |to, (low, high)| {
        let (before, inside, after) = (
            &cells[..low.min(high)],
            &cells[low.min(high) + 1..low.max(high)],
            &cells[low.max(high) + 1..],
        );
        let (ends, outside) = ([cells[low], cells[high]], [before, after].concat());
        let others = || inside.iter().chain(&outside).copied();
        if is_full {
            let is_end = |value| value == *lowest || value == *highest;
            ends.into_iter().for_each(|cell| to.one_of(cell, is_end));
            others().for_each(|cell| to.one_of(cell, |value| !is_end(value)));
            if !outside.is_empty() {
                to.sum(weighted(&outside, 1), inner_values.iter().sum::<i64>() - sum);
            }
        } else {
            let gap = cells.len() as i64 - 1;
            to.pairs([ends], move |low, high| high - low >= gap);
            to.pairs(others().flat_map(|cell| [[ends[0], cell], [cell, ends[1]]]), |a, b| a < b);
        }
        if !inside.is_empty() {
            to.sum(weighted(inside, 1), sum);
        }
    });
}

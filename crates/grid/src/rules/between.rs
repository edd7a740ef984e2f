//! Lines whose digits lie inside, or outside, the range of their two ends.

use super::*;

rule! {
    /// The digits along the line lie strictly between those of its first and last cells.
    pub struct Between {
        cells: Vec<Position>,
    }
    meaning: "The digits on an orange line lie strictly between those in its two circles.",
    spellings: [
        Spelling::iss("Between", Form::Line),
        Spelling::fpuzzles("betweenline", Form::Line),
    ],
}

impl Definition for Between {
    fn fault(&self, _layout: &Layout) -> Option<Fault> {
        needs(self.cells.len() >= 2, "two ends")
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let (low, high, inner) = parts(grid, &self.cells);
        inner.iter().all(|&value| low < value && value < high)
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let [first, inner @ .., last] = &self.cells[..] else { return };
        to.any(*first, [[*first, *last], [*last, *first]], |to, [low, high]| {
            to.pairs(inner.iter().flat_map(|&cell| [[low, cell], [cell, high]]), |a, b| a < b);
            // Cells that share a house need a value each.
            let needed = most_in_one_house(to.layout, inner) as i64;
            to.pairs((needed > 1).then_some([low, high]), move |low, high| high - low > needed);
        });
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        Stroke::new("#e09a4a", 5).between_rings(&self.cells)
    }
}

rule! {
    /// The first and last digits differ by `difference` or more, which is usually 4. Those along the line
    /// lie strictly outside their range.
    pub struct Lockout {
        cells: Vec<Position>,
        difference: u8 = "usual::<4>",
    }
    meaning: "The digits in a teal line's two diamonds differ by at least 4, or by its number. The others on it lie outside their range.",
    spellings: [
        Spelling::iss("Lockout", Form::Line).with("difference"),
        Spelling::fpuzzles("lockout", Form::Line).with("difference"),
    ],
}

impl Definition for Lockout {
    fn fault(&self, _layout: &Layout) -> Option<Fault> {
        needs(self.cells.len() >= 2, "two ends")
            .or(needs(self.difference >= 1, "a difference of 1 or more"))
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let (low, high, inner) = parts(grid, &self.cells);
        high - low >= self.difference.into()
            && inner.iter().all(|value| !(low..=high).contains(value))
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let [first, inner @ .., last] = &self.cells[..] else { return };
        // The ends are read first, and the state is their range.
        let step = |&(low, high): &(i64, i64), place, value: i64| match place {
            0 => Some((value, value)),
            1 => Some((low.min(value), low.max(value)))
                .filter(|(low, high)| high - low >= self.difference.into()),
            _ => (value < low || value > high).then_some((low, high)),
        };
        to.sequence(&[&[*first, *last], inner].concat(), [(0, 0)], step, |_| true);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        let (stroke, cells) = (Stroke::new("#3fb5b0", 5), &self.cells);
        let diamonds =
            [cells[0], cells[cells.len() - 1]].map(|cell| Mark::Diamond { cell, stroke });
        let line = stroke.numbered(cells, (self.difference != 4).then_some(self.difference));
        diamonds.into_iter().chain([line]).collect()
    }
}

/// The lower and the higher of a line's ends, and the values between them.
fn parts(grid: &FullGrid<'_>, line: &[Position]) -> (i64, i64, Vec<i64>) {
    let ends = grid.sorted(&[line[0], line[line.len() - 1]]);
    (ends[0], ends[1], grid.values(&line[1..line.len() - 1]))
}

fn most_in_one_house(layout: &Layout, cells: &[Position]) -> usize {
    let cells = once_each(cells).into_iter().map(|cell| layout.cell_at(cell));
    let mut houses = Vec::from_iter(cells.flat_map(|cell| layout.houses_of(cell)));
    houses.sort_unstable();
    houses.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap_or(0)
}

//! Rules that are sums, or sums that equal each other.

use super::*;

/// The most that the weights of a sum may come to, so that no solver's arithmetic overflows.
const MOST_WEIGHT: u64 = 1_000_000;

rule! {
    /// The digits, which may repeat, add up to `sum`. With `weights`, each is multiplied by its own first.
    pub struct WeightedSum {
        cells: Vec<Position>,
        #[optional] weights: Vec<i32>,
        sum: i32,
    }
    meaning: "In an outline marked Σ, the digits add up to its number, each times any factor in its cell. They may repeat.",
}

impl WeightedSum {
    fn terms(&self) -> impl Iterator<Item = (Position, i64)> {
        let weights = self.weights.iter().map(|&weight| weight.into());
        self.cells.iter().copied().zip(weights.chain(std::iter::repeat(1)))
    }
}

impl Definition for WeightedSum {
    fn fault(&self, _layout: &Layout) -> Option<Fault> {
        let weight: u64 = self.terms().map(|(_, weight)| weight.unsigned_abs()).sum();
        needs([0, self.cells.len()].contains(&self.weights.len()), "a weight for each cell")
            .or(needs(weight <= MOST_WEIGHT, "weights that come to a million at most"))
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        self.terms().map(|(cell, weight)| weight * grid.value(cell)).sum::<i64>() == self.sum.into()
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.sum(self.terms(), self.sum.into());
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        let factors = self.terms().filter(|&(_, weight)| weight != 1);
        let notes = factors.map(|(cell, weight)| Mark::Note { cell, text: format!("×{weight}") });
        notes.chain([Mark::outline(&self.cells, format!("Σ{}", self.sum))]).collect()
    }
}

rule! {
    /// The digits of a whole diagonal, listed from its clue's end, add up to `sum`.
    pub struct LittleKiller {
        cells: Vec<Position>,
        sum: u32,
    }
    meaning: "A number with an arrow is the sum of that diagonal. Digits may repeat.",
}

impl Definition for LittleKiller {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        let crosses = |(down, right): (isize, isize)| {
            layout.step(self.cells[0], (-down, -right)).is_none()
                && layout.line(self.cells[0], (down, right)) == self.cells
        };
        needs(
            [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(crosses),
            "a whole diagonal, in order",
        )
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        grid.sum(&self.cells) == self.sum.into()
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.sum(weighted(&self.cells, 1), self.sum.into());
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Mark::outside(&self.cells, self.sum)]
    }
}

rule! {
    /// In a whole row or column, listed from its clue's end, the first X digits add up to `sum`, where X
    /// is the first digit.
    pub struct XSum {
        cells: Vec<Position>,
        sum: u32,
    }
    meaning: "A number in round brackets is the sum of the first X digits from it, where X is the first of them.",
    spellings: [
        Spelling::iss("XSum", Form::Outside).with("sum"),
        Spelling::fpuzzles("xsum", Form::Outside).with("sum"),
    ],
}

impl Definition for XSum {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        whole_line(&self.cells, layout)
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let first = self.cells.get(..grid.value(self.cells[0]) as usize);
        first.is_some_and(|first| grid.sum(first) == self.sum.into())
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let (first, sum) = (self.cells[0], i64::from(self.sum));
        to.any(first, 0..=self.cells.len(), |to, count| {
            to.one_of(first, |value| value == count as i64);
            match count {
                0 | 1 if sum == count as i64 => {}
                0 | 1 => to.never(first),
                _ => to.sum(weighted(&self.cells[..count], 1), sum),
            }
        });
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Mark::outside(&self.cells, format!("({})", self.sum))]
    }
}

rule! {
    /// Each stretch of the line that lies in one box or region has the same sum.
    pub struct RegionSum {
        cells: Vec<Position>,
    }
    meaning: "A dashed blue line has the same sum each time that it passes through a box.",
    spellings: [Spelling::iss("RegionSumLine", Form::Line)],
}

impl RegionSum {
    fn stretches(&self, layout: &Layout) -> Vec<&[Position]> {
        let box_of = |cell: &Position| layout.box_of(layout.cell_at(*cell));
        self.cells.chunk_by(|a, b| box_of(a) == box_of(b)).collect()
    }
}

impl Definition for RegionSum {
    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        have_one_sum(grid, &self.stretches(grid.layout))
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.equal_sums(self.stretches(to.layout));
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Stroke::new("#58b8f0", 8).dashed("18 16").along(&self.cells)]
    }
}

rule! {
    /// Each of the `sets` of cells has the same sum.
    pub struct EqualSums {
        sets: Vec<Vec<Position>>,
    }
    meaning: "Outlines marked Σ and the same cell have the same sum.",
}

impl Definition for EqualSums {
    fn fault(&self, _layout: &Layout) -> Option<Fault> {
        needs(self.sets.iter().all(|set| !set.is_empty()), "a cell in each set")
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        have_one_sum(grid, &self.sets)
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.equal_sums(self.sets.iter().map(Vec::as_slice).collect());
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        self.sets.iter().map(|set| Mark::outline(set, format!("Σ{}", self.sets[0][0]))).collect()
    }
}

rule! {
    /// Each two digits that lie equally far from the middle of the line have the same sum. If a cell is
    /// in the middle, it holds that sum.
    pub struct Zipper {
        cells: Vec<Position>,
    }
    meaning: "On a lilac line, each two digits equally far from its middle have the same sum. A digit in a ring there is that sum.",
    spellings: [Spelling::iss("Zipper", Form::Line), Spelling::fpuzzles("zipperline", Form::Line)],
}

impl Definition for Zipper {
    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let values = grid.values(&self.cells);
        let last = values.len() - 1;
        let sum_at = |at: usize| values[at] + if 2 * at == last { 0 } else { values[last - at] };
        (0..=last).all(|at| sum_at(at) == sum_at(0))
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let (cells, half) = (&self.cells, self.cells.len() / 2);
        let pairs = Vec::from_iter((0..half).map(|at| [cells[at], cells[cells.len() - 1 - at]]));
        let middle = (cells.len() % 2 == 1).then(|| &cells[half..=half]);
        to.equal_sums(pairs.iter().map(|pair| &pair[..]).chain(middle).collect());
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        let (stroke, count) = (Stroke::new("#b9aef5", 14), self.cells.len());
        let (cells, ring) = (vec![self.cells[count / 2]], Stroke { width: 6, ..stroke });
        let middle = (count % 2 == 1).then_some(Mark::Ring { cells, stroke: ring });
        [stroke.along(&self.cells)].into_iter().chain(middle).collect()
    }
}

fn have_one_sum(grid: &FullGrid<'_>, sets: &[impl AsRef<[Position]>]) -> bool {
    sets.windows(2).all(|pair| grid.sum(pair[0].as_ref()) == grid.sum(pair[1].as_ref()))
}

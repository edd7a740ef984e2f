//! Rules that sort the digits into classes: low, middle and high, or by their remainders.

use super::*;

rule! {
    /// Each three cells in a row on the line hold a low, a middle and a high digit. On a line of two, those differ.
    pub struct Entropic {
        cells: Vec<Position>,
    }
    meaning: "Each three cells in a row on a peach line hold a low, a middle and a high digit.",
    spellings: [
        Spelling::iss("Entropic", Form::Line),
        Spelling::fpuzzles("entropicline", Form::Line),
    ],
}

impl Definition for Entropic {
    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let third = third_of(grid.layout);
        never_repeats(grid.values(&self.cells).into_iter().map(third).collect(), 3)
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        lower_line(to, &self.cells, 3, third_of(to.layout));
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Stroke::new("#ffc4a8", 17).along(&self.cells)]
    }
}

rule! {
    /// Each `modulus` cells in a row on the line, which is usually 3, leave different remainders when
    /// divided by it.
    pub struct Modular {
        cells: Vec<Position>,
        modulus: u8 = "usual::<3>",
    }
    meaning: "Each three cells in a row on a dashed turquoise line, or as many as its number, leave different remainders when divided by that.",
    spellings: [
        Spelling::iss("Modular", Form::Line).with("modulus"),
        Spelling::fpuzzles("modularline", Form::Line),
    ],
}

impl Definition for Modular {
    fn fault(&self, _layout: &Layout) -> Option<Fault> {
        needs(self.modulus >= 1, "a modulus of 1 or more")
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let remainders =
            grid.values(&self.cells).into_iter().map(|value| value % i64::from(self.modulus));
        never_repeats(remainders.collect(), self.modulus.into())
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let modulus = self.modulus;
        lower_line(to, &self.cells, modulus.into(), move |value| value % i64::from(modulus));
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        let stroke = Stroke::new("#7fd8cf", 15).dashed("40 26");
        vec![stroke.numbered(&self.cells, (self.modulus != 3).then_some(self.modulus))]
    }
}

rule! {
    /// Each 2×2 square holds a low, a middle and a high digit.
    pub struct GlobalEntropy;
    meaning: "Each 2×2 square holds a low, a middle and a high digit.",
    spellings: [Spelling::iss("GlobalEntropy", Form::Flag)],
}

impl GlobalDefinition for GlobalEntropy {
    fn breach(&self, grid: &FullGrid<'_>) -> Option<Vec<Position>> {
        square_lacking_one(grid, third_of(grid.layout))
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        lower_squares(to, third_of(to.layout));
    }
}

rule! {
    /// Each 2×2 square holds a digit with each remainder when divided by 3.
    pub struct GlobalModular;
    meaning: "Each 2×2 square holds a digit with each remainder when divided by 3.",
    spellings: [Spelling::iss("GlobalMod", Form::Flag)],
}

impl GlobalDefinition for GlobalModular {
    fn breach(&self, grid: &FullGrid<'_>) -> Option<Vec<Position>> {
        square_lacking_one(grid, |value| value % 3)
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        lower_squares(to, |value| value % 3);
    }
}

/// Gives 0 for a low value, 1 for a middle one and 2 for a high one. There are as many low as high,
/// so where the digits do not divide by three, the middle class has one more or one fewer.
fn third_of(layout: &Layout) -> impl Fn(i64) -> i64 + Copy + Send + Sync + use<> {
    let (offset, side) = (layout.value(0), layout.side() as i64);
    let outer = (side + 1) / 3;
    move |value| i64::from(value - offset > outer) + i64::from(value - offset > side - outer)
}

/// Whether no class comes twice within `length` places.
fn never_repeats(classes: Vec<i64>, length: usize) -> bool {
    (0..classes.len())
        .all(|at| !classes[(at + 1).saturating_sub(length)..at].contains(&classes[at]))
}

/// With as many classes as a stretch has cells, the line must repeat its first stretch.
fn lower_line(
    to: &mut Lowering<'_>,
    line: &[Position],
    classes: usize,
    class_of: impl Fn(i64) -> i64 + Copy + Send + Sync + 'static,
) {
    to.pairs((1..classes).flat_map(|distance| apart(line, distance)), move |a, b| {
        class_of(a) != class_of(b)
    });
    to.pairs(apart(line, classes), move |a, b| class_of(a) == class_of(b));
}

fn squares(layout: &Layout) -> impl Iterator<Item = Vec<Position>> {
    let steps = [(0, 0), (0, 1), (1, 0), (1, 1)];
    layout
        .grid_cells()
        .filter_map(move |cell| steps.iter().map(|&by| layout.step(cell, by)).collect())
}

fn square_lacking_one(grid: &FullGrid<'_>, class_of: impl Fn(i64) -> i64) -> Option<Vec<Position>> {
    let lacks =
        |square: &[Position], class| square.iter().all(|&cell| class_of(grid.value(cell)) != class);
    squares(grid.layout).find(|square| (0..3).any(|class| lacks(square, class)))
}

fn lower_squares(to: &mut Lowering<'_>, class_of: impl Fn(i64) -> i64) {
    let quotas = [0, 1, 2].map(|class| (to.digits(|value| class_of(value) == class), 1..=2));
    squares(to.layout).for_each(|square| to.counts(&square, quotas.clone()));
}

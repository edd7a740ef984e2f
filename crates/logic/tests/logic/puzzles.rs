//! Puzzles for the other modules.

use nonet_grid::{BoxShape, DigitSet, Layout, Puzzle, Random, Rule};
use nonet_logic::Technique;
use nonet_strategy::conformance::sample_layouts;

/// The techniques that assume nothing, and are quick even where there are many solutions.
pub(crate) fn quick_techniques() -> Vec<Technique> {
    let is_quick = |one: &Technique| {
        *one <= Technique::HiddenQuad && !one.assumes_one_solution() && !one.needs_clues()
    };
    Technique::ALL.iter().copied().filter(is_quick).collect()
}

/// The conformance suite's layouts, and some with room for the larger patterns.
pub(crate) fn layouts() -> Vec<Layout> {
    let more = [
        Layout::builder(8),
        Layout::builder(9).rule(Rule::X),
        Layout::builder(9).rule(Rule::Windoku),
        Layout::builder(6)
            .regions("aaaabb aacbbb ccccdb ecdddd eeefdf eeffff".replace(' ', "").chars()),
        // Two full houses of one kind that overlap, and a short one across both.
        Layout::builder(6)
            .house([0, 1, 2, 3, 16, 23])
            .house([2, 3, 16, 23, 25, 30])
            .house([1, 10, 20]),
    ];
    let more = more.into_iter().map(|builder| builder.build().unwrap());
    sample_layouts().into_iter().chain(more).collect()
}

pub(crate) fn boxed(side: usize, height: usize, width: usize) -> Layout {
    Layout::builder(side).boxes(BoxShape::new(height, width)).build().unwrap()
}

/// Pencil marks that hold the solution's digit and from 1 to `most` random ones. Patterns of every
/// kind are far more common in these than among givens.
pub(crate) fn marks_around(solution: &Puzzle, most: usize, random: &mut Random) -> Puzzle {
    let side = solution.layout().side();
    let marks = solution.givens().iter().map(|&digit| {
        let others = 1 + random.below(most);
        (0..others).map(|_| 1 + random.below(side) as u8).chain([digit]).collect()
    });
    Puzzle::from_marks(solution.layout().clone(), marks.collect::<Vec<DigitSet>>()).unwrap()
}

/// A 9×9 from a word for each cell's candidates.
pub(crate) fn from_marks(text: &str) -> Puzzle {
    let marks = text.split_whitespace().map(|word| word.bytes().map(|byte| byte - b'0').collect());
    Puzzle::from_marks(Layout::classic(), marks.collect::<Vec<DigitSet>>()).unwrap()
}

/// The solution with `count` random cells blanked.
pub(crate) fn with_blanks(solution: &Puzzle, count: usize, random: &mut Random) -> Puzzle {
    let mut givens = solution.givens().to_vec();
    for &cell in &random.permutation(givens.len())[..count] {
        givens[cell] = 0;
    }
    Puzzle::new(solution.layout().clone(), givens).unwrap()
}

/// An empty grid whose pencil marks are then narrowed by hand. Rows and columns count from 1.
pub(crate) struct Sketch {
    layout: Layout,
    marks: Vec<DigitSet>,
}

impl Sketch {
    pub(crate) fn new(layout: Layout) -> Self {
        Self { marks: vec![DigitSet::up_to(layout.side()); layout.cell_count()], layout }
    }

    pub(crate) fn classic() -> Self {
        Self::new(Layout::classic())
    }

    /// Leaves a cell only these candidates.
    pub(crate) fn cell(mut self, row: usize, column: usize, digits: &[u8]) -> Self {
        self.marks[(row - 1) * self.layout.side() + column - 1] = digits.iter().copied().collect();
        self
    }

    /// Leaves `digit` only these places, such as `r1c1 r1c2`, in a house, such as `box 1`.
    pub(crate) fn confine(mut self, digit: u8, house: &str, places: &str) -> Self {
        let house = self.layout.houses().iter().find(|one| one.to_string() == house).unwrap();
        for &cell in house.cells() {
            if !places.split(' ').any(|place| place == self.layout.position(cell).to_string()) {
                self.marks[cell].remove(digit);
            }
        }
        self
    }

    pub(crate) fn puzzle(self) -> Puzzle {
        Puzzle::from_marks(self.layout, self.marks).unwrap()
    }
}

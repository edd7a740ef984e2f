//! Puzzles with known answers, which the most naive solver answers at once.

use nonet_formats::short_killer;
use nonet_grid::{DigitSet, Layout, Puzzle, Random, Symmetry};

/// Enough that a program must really solve, and few enough for a large grid to be quick.
const BLANKS_FOR_EACH_ROW: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Example {
    pub(super) puzzle: Puzzle,
    pub(super) solution: Vec<u8>,
}

impl Example {
    /// Each blank has a single candidate once those before it are filled, so a solver that goes in
    /// reading order never turns back. An even `number` starts with a blank.
    pub(super) fn new(layout: &Layout, number: u64) -> Self {
        let (side, mut random) = (layout.side(), Random::new(number));
        let solution = full_grid(layout, &mut random);
        let mut wanted = random.permutation(layout.cell_count());
        wanted.truncate((BLANKS_FOR_EACH_ROW * side).min(layout.cell_count() / 3));
        // A full first row lets its first cell be blanked, whatever else is.
        wanted.retain(|&cell| cell >= if number.is_multiple_of(2) { side } else { 1 });
        wanted.extend(number.is_multiple_of(2).then_some(0));
        wanted.sort_unstable();

        let mut givens = solution.clone();
        for &cell in wanted.iter().rev() {
            if digits_around(layout, &givens, cell).len() == side - 1 {
                givens[cell] = 0;
            }
        }
        Self { puzzle: puzzle(layout, givens), solution }
    }

    /// A puzzle with a few solutions, since its 1s and 2s are all blank and can change places.
    pub(super) fn ambiguous(&self) -> Puzzle {
        let givens = self.solution.iter().map(|&digit| if digit <= 2 { 0 } else { digit });
        puzzle(self.puzzle.layout(), givens.collect())
    }

    /// A puzzle whose givens do not clash, but whose first cell has no candidate. The smallest
    /// layouts have none.
    pub(super) fn unsolvable(&self) -> Option<Puzzle> {
        let (layout, digit) = (self.puzzle.layout(), self.solution[0]);
        // The first cell's digit moves to a peer, and leaves the other cells that the peer sees.
        layout.peers(0).into_iter().find_map(|peer| {
            let mut givens = self.solution.clone();
            for cell in layout.peers(peer).into_iter().filter(|&cell| self.solution[cell] == digit)
            {
                givens[cell] = 0;
            }
            givens[peer] = digit;
            let is_stuck = digits_around(layout, &givens, 0).len() == layout.side();
            is_stuck.then(|| puzzle(layout, givens))
        })
    }

    /// A killer with one solution, in which all but four cells have a cage of their own.
    ///
    /// In the short format such a cage looks like a given, so a solver of plain puzzles that takes
    /// other symbols for blanks could fill in the rest. The first cage prevents that: its sum, 8,
    /// is not the digit of its first cell.
    pub(super) fn killer() -> Self {
        let rest = "912672195348198342567859761423426853791713924856961537284287419635345286179";
        let puzzle = short_killer::read(&format!("8<46F<{rest}")).expect("it is a killer");
        Self { puzzle, solution: format!("534678{rest}").bytes().map(|byte| byte - b'0').collect() }
    }
}

/// Each row is the one above shifted by a box's width, and each band by one cell more.
fn full_grid(layout: &Layout, random: &mut Random) -> Vec<u8> {
    let side = layout.side();
    let height = layout.box_shape().map_or(1, |shape| shape.height());
    let digit = |cell: usize| {
        let (row, column) = (cell / side, cell % side);
        ((row % height * (side / height) + row / height + column) % side + 1) as u8
    };
    let cells: Vec<u8> = (0..layout.cell_count()).map(digit).collect();
    Symmetry::random(layout, random).apply(&cells).expect("the cells fit their layout")
}

fn digits_around(layout: &Layout, givens: &[u8], cell: usize) -> DigitSet {
    layout.peers(cell).into_iter().map(|peer| givens[peer]).filter(|&digit| digit != 0).collect()
}

fn puzzle(layout: &Layout, givens: Vec<u8>) -> Puzzle {
    Puzzle::new(layout.clone(), givens).expect("the cells fit their layout")
}

#[cfg(test)]
mod tests {
    use super::*;
    use nonet_dlx::Dlx;
    use nonet_grid::BoxShape;
    use nonet_strategy::{Count, Strategy};

    #[test]
    fn the_killer_has_a_solution_unless_it_is_read_as_a_plain_puzzle() {
        let Example { puzzle, solution } = Example::killer();
        assert_eq!(puzzle.view().verify(&solution), Ok(()));
        let line = short_killer::write(puzzle.view()).unwrap();
        let misread = line.replace(|symbol: char| !symbol.is_ascii_digit(), ".");
        assert!(!misread.parse::<Puzzle>().unwrap().view().is_consistent());
    }

    #[test]
    fn each_kind_of_example_has_as_many_solutions_as_it_should() {
        let tall = Layout::builder(6).boxes(BoxShape::new(3, 2)).build().unwrap();
        let sides = [1, 2, 3, 4, 6, 7, 9, 12, 16, 25].map(|side| Layout::with_side(side).unwrap());
        for layout in sides.into_iter().chain([tall]) {
            for number in 0..6 {
                let example = Example::new(&layout, number);
                let count = |puzzle: &Puzzle| Dlx::default().solver().count(puzzle.view(), 2);
                assert_eq!(example.puzzle.view().verify(&example.solution), Ok(()), "{layout}");
                assert_eq!(count(&example.puzzle), Ok(Count::Exactly(1)), "{layout}");
                assert_eq!(example.puzzle.givens()[0] == 0, number.is_multiple_of(2));
                assert!(layout.side() == 1 || count(&example.ambiguous()) == Ok(Count::AtLeast(2)));
                let unsolvable = example.unsolvable();
                assert!(unsolvable.is_some() || layout.side() < 3, "{layout}");
                assert!(unsolvable.is_none_or(|puzzle| count(&puzzle) == Ok(Count::Exactly(0))));
            }
        }
    }
}

use crate::{ESCARGOT, thinned};
use nonet_collections::{CanonError, canonical_form};
use nonet_generate::grid::{DigitSet, Layout, Puzzle, Random, Rule};

/// The 1,296 orders of nine lines that keep their groups of three together.
fn line_orders() -> Vec<[usize; 9]> {
    const THREE: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |number: usize| {
        let choice = |place: usize| THREE[number / 6_usize.pow(place as u32) % 6];
        std::array::from_fn(|line| 3 * choice(3)[line / 3] + choice(line / 3)[line % 3])
    };
    (0..1296).map(order).collect()
}

/// Tries every rearrangement, and labels the digits as they appear.
fn brute_force(cells: &[u8]) -> Vec<u8> {
    let (orders, mut best) = (line_orders(), [u8::MAX; 81]);
    for (down, across) in [(9, 1), (1, 9)] {
        for rows in &orders {
            for columns in &orders {
                let (mut labels, mut used, mut is_smaller) = ([0; 10], 0, false);
                for cell in 0..81 {
                    let digit =
                        usize::from(cells[rows[cell / 9] * down + columns[cell % 9] * across]);
                    if digit != 0 && labels[digit] == 0 {
                        used += 1;
                        labels[digit] = used;
                    }
                    if !is_smaller && labels[digit] > best[cell] {
                        break;
                    }
                    is_smaller |= labels[digit] < best[cell];
                    best[cell] = labels[digit];
                }
            }
        }
    }
    best.to_vec()
}

/// Parts of a grid with 648 symmetries, where ties last longest.
fn regular_puzzles() -> Vec<Puzzle> {
    let parts: [fn(usize, usize) -> bool; 8] = [
        |_, _| true,
        |_, _| false,
        |row, _| row == 4,
        |row, _| row < 3,
        |row, column| row == column,
        |row, column| row != column,
        |row, column| row / 3 == column / 3,
        |row, column| row % 3 == column % 3,
    ];
    let puzzle = |keep: fn(usize, usize) -> bool| {
        let digit = |row: usize, column: usize| {
            ((row % 3 + column / 3) % 3 * 3 + (row / 3 + column) % 3 + 1) as u8
        };
        let cells =
            (0..81).map(|cell| u8::from(keep(cell / 9, cell % 9)) * digit(cell / 9, cell % 9));
        Puzzle::new(Layout::classic(), cells.collect::<Vec<u8>>()).unwrap()
    };
    parts.map(puzzle).to_vec()
}

fn assert_matches_brute_force(puzzles: impl IntoIterator<Item = Puzzle>) {
    for puzzle in puzzles {
        let form = canonical_form(puzzle.view()).unwrap();
        assert_eq!(form.givens(), brute_force(puzzle.givens()), "{puzzle}");
    }
}

#[test]
fn the_form_is_the_smallest_of_all_rearrangements() {
    let random = &mut Random::new(1);
    let puzzles =
        [9, 17, 25, 50, 80, 81, 81].map(|givens| thinned(&Layout::classic(), givens, random));
    assert_matches_brute_force(puzzles.into_iter().chain(regular_puzzles().into_iter().take(1)));
}

#[test]
#[ignore = "needs half a minute"]
fn the_form_is_the_smallest_at_every_number_of_givens() {
    let random = &mut Random::new(2);
    let puzzles =
        (0..=81).chain([81; 20]).map(|givens| thinned(&Layout::classic(), givens, random));
    assert_matches_brute_force(puzzles.chain(regular_puzzles()));
}

#[test]
fn no_shuffle_changes_the_form() {
    let random = &mut Random::new(3);
    let mut puzzles = regular_puzzles();
    puzzles.extend((0..=81).map(|givens| thinned(&Layout::classic(), givens, random)));
    for puzzle in puzzles {
        let form = canonical_form(puzzle.view()).unwrap();
        assert_eq!(form.view().given_count(), puzzle.view().given_count());
        for _ in 0..10 {
            let copy = puzzle.view().scrambled(random);
            assert!(form.givens() <= copy.givens());
            assert_eq!(canonical_form(copy.view()).unwrap(), form, "{copy}");
        }
    }
}

#[test]
fn other_layouts_marks_and_clashes_have_no_form() {
    let diagonals = Layout::builder(9).rule(Rule::X).build().unwrap();
    let marked = Puzzle::from_marks(Layout::classic(), [DigitSet::up_to(9); 81]).unwrap();
    for puzzle in [Puzzle::empty(diagonals), Puzzle::empty(Layout::with_side(4).unwrap()), marked] {
        assert_eq!(canonical_form(puzzle.view()), Err(CanonError::Unsupported));
    }
    let clashing: Puzzle = ESCARGOT.replacen('.', "1", 1).parse().unwrap();
    assert_eq!(canonical_form(clashing.view()), Err(CanonError::Invalid));
}

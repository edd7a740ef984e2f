//! The `sql` strategy and its exported query.

use nonet_grid::{BoxShape, Layout, LayoutBuilder, Puzzle};
use nonet_sql::{Sql, query};
use nonet_strategy::conformance::{oracle_solutions, sample_layouts, sample_puzzles};
use nonet_strategy::{Counters, Limits, SolveError, Strategy};

nonet_strategy::conformance_tests!(Sql::default());

#[test]
fn the_exported_query_yields_the_solutions_with_no_parameters() {
    let connection = rusqlite::Connection::open_in_memory().unwrap();
    for layout in sample_layouts().iter().filter(|layout| layout.side() <= 5) {
        for puzzle in sample_puzzles(layout, 6, 7) {
            let mut statement = connection.prepare(&query(puzzle.view()).unwrap()).unwrap();
            let rows = statement.query_map([], |row| row.get::<_, String>(0)).unwrap();
            let read = |row: String| Vec::from_iter(row.bytes().map(|symbol| symbol - b'0'));
            let found: Vec<_> = rows.map(|row| read(row.unwrap())).collect();
            assert_eq!(found, oracle_solutions(puzzle.view(), usize::MAX), "{puzzle:?}");
        }
    }
}

#[test]
fn solves_the_largest_side_and_refuses_the_next() {
    // Each row is the one above moved by a box's width, and each band by one more.
    let digit = |cell: usize| ((cell / 35 % 5 * 7 + cell / 35 / 5 + cell % 35) % 35 + 1) as u8;
    let full: Vec<u8> = (0..35 * 35).map(digit).collect();
    let mut givens = full.clone();
    givens.iter_mut().step_by(36).for_each(|given| *given = 0);
    let puzzle = Puzzle::new(Layout::with_side(35).unwrap(), givens).unwrap();
    let mut solver = Sql::default().solver();
    assert_eq!(solver.solve(puzzle.view()).unwrap().cells(), full);

    let larger = Puzzle::empty(Layout::with_side(36).unwrap());
    let refusal = SolveError::Unsupported(Sql::default().supports(larger.view()).unwrap_err());
    assert_eq!(solver.solve(larger.view()), Err(refusal.clone()));
    assert_eq!(query(larger.view()), Err(refusal));
}

#[test]
fn writes_no_query_for_clashing_givens() {
    let puzzle: Puzzle = "11.. .... .... ....".parse().unwrap();
    assert_eq!(query(puzzle.view()), Err(SolveError::Invalid));
}

#[test]
fn has_no_counters() {
    let puzzle: Puzzle = "1... .... .... ....".parse().unwrap();
    let outcome = Sql::default().solver().search(puzzle.view(), &Limits::none(), None);
    assert_eq!((outcome.solutions(), outcome.counters()), (72, Counters::UNKNOWN));
}

#[test]
fn obeys_a_house_that_comes_after_those_with_bits() {
    // A Latin square in which two pairs of blanks could swap their digits, but for the last house.
    let digit = |cell: usize| ((cell / 16 + cell % 16) % 16 + 1) as u8;
    let full: Vec<u8> = (0..256).map(digit).collect();
    let blanks = [0, 8, 128, 136];
    // A row in which one cell has given way to the cell of another row that holds the same digit.
    let altered = |row: usize, column: usize, other: usize| {
        let moved = other * 16 + (16 + row + column - other) % 16;
        (0..16).map(move |at| if at == column { moved } else { row * 16 + at })
    };
    let mut builder = Layout::builder(16).boxes(BoxShape::new(1, 1));
    for (row, column) in (1..8).chain(9..16).flat_map(|row| (0..16).map(move |at| (row, at))) {
        builder = builder.house(altered(row, column, row % 7 + 1 + row / 8 * 8));
    }
    let mut givens = full.clone();
    blanks.iter().for_each(|&cell| givens[cell] = 0);
    let solutions = |builder: LayoutBuilder| {
        let puzzle = Puzzle::new(builder.build().unwrap(), givens.clone()).unwrap();
        Sql::default().solver().search(puzzle.view(), &Limits::none(), None).solutions()
    };
    assert_eq!(solutions(builder.clone()), 2);
    assert_eq!(solutions(builder.house(altered(1, 15, 0))), 1);
}

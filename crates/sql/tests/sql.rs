//! The `sql` strategy and its exported query.

use nonet_grid::{BoxShape, Layout, Puzzle};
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
            let read = |row: String| Puzzle::parse_in(layout.clone(), &row).unwrap();
            let found: Vec<_> = rows.map(|row| read(row.unwrap()).givens().to_vec()).collect();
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
fn takes_as_many_houses_as_it_says() {
    // At this side each house takes a column. Pairs of cells in the first two rows are houses.
    let digit = |cell: usize| ((cell / 35 + cell % 35) % 35 + 1) as u8;
    let full: Vec<u8> = (0..35 * 35).map(digit).collect();
    let with_houses = |count: usize| {
        let pairs = (0..35).flat_map(|top| (35..70).map(move |below| [top, below]));
        let pairs = pairs.filter(|&[top, below]| below != top + 35 && full[top] != full[below]);
        let latin = Layout::builder(35).boxes(BoxShape::new(1, 1));
        let layout = pairs.take(count - 70).fold(latin, |so_far, pair| so_far.house(pair));
        let mut givens = full.clone();
        givens[..2].fill(0);
        Puzzle::new(layout.build().unwrap(), givens).unwrap()
    };
    let mut solver = Sql::default().solver();
    assert_eq!(with_houses(900).layout().houses().len(), 900);
    assert_eq!(solver.solve(with_houses(900).view()).unwrap().cells(), full);
    assert!(matches!(solver.solve(with_houses(901).view()), Err(SolveError::Unsupported(_))));
}

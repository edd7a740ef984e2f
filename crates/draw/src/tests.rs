use crate::geometry::CELL;
use crate::{Picture, booklet, sheet};
use nonet_grid::rules;
use nonet_grid::{Constraint, ConstraintKind, DigitSet, Layout, Position, Puzzle, Rule, Shape};
use nonet_strategy::StatusWord;
use nonet_strategy::conformance::constrained_puzzles;
use quick_xml::events::Event;

const SOLUTION: [u8; 16] = [1, 2, 3, 4, 3, 4, 1, 2, 2, 3, 4, 1, 4, 1, 2, 3];

fn svg(puzzle: &Puzzle) -> String {
    sheet(&[Picture::new(puzzle.view())])
}

fn cells(names: &str) -> Vec<Position> {
    names.split(' ').map(|name| Position::from_name(name).unwrap()).collect()
}

fn with(constraints: Vec<Constraint>) -> Puzzle {
    Puzzle::empty(Layout::with_side(4).unwrap().with_constraints(constraints).unwrap())
}

/// The text of a file, which must be well-formed.
fn texts(svg: &str) -> Vec<String> {
    let (mut reader, mut texts) = (quick_xml::Reader::from_str(svg), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Text(text) => texts.push(text.as_ref().to_owned()),
            Event::Eof => return texts.into_iter().filter(|text| text != "\n").collect(),
            _ => {}
        }
    }
}

#[test]
fn every_constraint_shows_and_every_rule_is_explained() {
    for &kind in ConstraintKind::ALL {
        assert!(!kind.meaning().is_empty(), "{kind}");
    }
    let mut seen = Vec::new();
    for puzzle in ConstraintKind::ALL.chunks(1).flat_map(|kind| constrained_puzzles(kind, 12, 1)) {
        let (layout, whole) = (puzzle.layout(), svg(&Puzzle::empty(puzzle.layout().clone())));
        texts(&svg(&puzzle));
        let with = |constraints| svg(&Puzzle::empty(layout.with_constraints(constraints).unwrap()));
        let bare = with(Vec::new());
        for constraint in layout.constraints() {
            assert_ne!(with(vec![constraint.clone()]), bare, "{constraint:?}");
            seen.push(constraint.kind());
        }
        for kind in layout.rules().iter().filter_map(|rule| rule.constraint_kind()) {
            assert!(texts(&whole).concat().contains(kind.name()), "{kind}");
            seen.push(kind);
        }
    }
    let unseen = Vec::from_iter(ConstraintKind::ALL.iter().filter(|kind| !seen.contains(kind)));
    assert!(unseen.is_empty(), "{unseen:?}");
}

#[test]
fn every_layout_of_houses_looks_different() {
    let plain = || Layout::builder(4);
    let mut layouts = vec![plain(), plain().regions("aaabcabbccdbcddd".chars())];
    layouts.push(plain().house([0, 5, 6]));
    layouts.extend(Rule::ALL.iter().map(|&rule| Layout::builder(9).rule(rule)));
    layouts.extend(Shape::named().map(|(_, shape)| shape.builder()));
    let square = || Shape::new(4, 4);
    let others = [square().with_values(0..=3), square().with_houses(false), Shape::new(4, 6)];
    layouts.extend(others.map(Shape::builder));
    layouts.push(square().with_outside(cells("r6c1")).builder());
    let mut pictures: Vec<String> =
        layouts.into_iter().map(|layout| svg(&Puzzle::empty(layout.build().unwrap()))).collect();
    let count = pictures.len();
    pictures.sort();
    pictures.dedup();
    assert_eq!(pictures.len(), count);
}

#[test]
fn a_solution_fills_only_the_blanks() {
    let puzzle: Puzzle = "1..4.4.....1.1..".parse().unwrap();
    assert_eq!(texts(&svg(&puzzle)).concat(), "14411");
    let solved = sheet(&[Picture::new(puzzle.view()).with_solution(&SOLUTION)]);
    assert_eq!(texts(&solved).concat(), "1441123312234423");
}

#[test]
fn pencil_marks_show_unless_they_allow_everything() {
    let mut marks = vec![DigitSet::up_to(4); 16];
    (marks[0], marks[1]) = ([2, 4].into_iter().collect(), DigitSet::default());
    let puzzle = Puzzle::from_marks(Layout::with_side(4).unwrap(), marks).unwrap();
    assert_eq!(texts(&svg(&puzzle)), ["2", "4", "×"]);
}

#[test]
fn letters_join_what_outlines_cannot() {
    let cage = |names, sum| Constraint::Cage(rules::Cage { cells: cells(names), sum: Some(sum) });
    assert_eq!(texts(&svg(&with(vec![cage("r1c1 r1c2", 3), cage("r2c1", 4)]))), ["3", "4"]);
    assert_eq!(texts(&svg(&with(vec![cage("r1c1 r3c3", 5)]))), ["5a", "a", "a"]);
    let overlapping = with(vec![cage("r1c1 r1c2", 3), cage("r1c1 r2c1", 4)]);
    assert_eq!(texts(&svg(&overlapping)), ["3 4a", "a", "a"]);
}

#[test]
fn outside_clues_never_share_a_place_and_stay_in_the_picture() {
    let sandwich =
        Constraint::Sandwich(rules::Sandwich { cells: cells("r1c1 r2c1 r3c1 r4c1"), sum: 5 });
    let diagonal =
        Constraint::LittleKiller(rules::LittleKiller { cells: cells("r1c2 r2c3 r3c4"), sum: 6 });
    // Each clue needs one more cell of room on every side.
    let size = |constraints| Picture::new(with(constraints).view()).drawing(None, false).size.x;
    let bare = size(Vec::new());
    assert_eq!(size(vec![sandwich.clone()]), bare + 2 * CELL);
    assert_eq!(size(vec![sandwich, diagonal]), bare + 4 * CELL);
}

#[test]
fn a_booklet_keeps_each_place_and_shows_solutions_only_at_the_end() {
    let puzzle: Puzzle = "1..4.4.....1.1..".parse().unwrap();
    let solved = Picture::new(puzzle.view()).with_solution(&SOLUTION).with_title("<b>\u{1b}");
    let stuck = Picture::new(puzzle.view()).with_status(StatusWord::Timeout);
    let page = booklet(&[Picture::unreadable(), solved, stuck]);
    let (puzzles, solutions) = page.split_once("<h2>Solutions</h2>").unwrap();
    for heading in ["1. (unreadable)", r"2. &lt;b&gt;\u{1b}", "3. (timeout)"] {
        assert!(puzzles.contains(heading), "{heading}");
    }
    assert_eq!((puzzles.matches("<text").count(), solutions.matches("<text").count()), (11, 16));
}

#[test]
fn the_smallest_and_largest_sheets_are_well_formed() {
    assert!(texts(&sheet(&[])).is_empty());
    assert!(texts(&svg(&Puzzle::empty(Layout::with_side(1).unwrap()))).is_empty());
    let mut givens = vec![0; 255 * 255];
    givens[7] = 255;
    let large = Puzzle::new(Layout::with_side(255).unwrap(), givens).unwrap();
    assert_eq!(texts(&svg(&large)), ["255"]);
    assert!(texts(&Picture::new(large.view()).thumbnail()).is_empty());
}

mod booklet;
mod hiding;

use crate::figure::{Layer, Shape as Form};
use crate::layers::Drawing;
use crate::{Picture, sheet};
use nonet_grid::rules;
use nonet_grid::{Constraint, ConstraintKind, DigitSet, Layout, Position, Puzzle, Rule, Shape};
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

fn drawing(constraints: Vec<Constraint>) -> Drawing {
    Picture::new(with(constraints).view()).drawing(None, false)
}

fn cage(names: &str, sum: u32) -> Constraint {
    rules::Cage { cells: cells(names), sum: Some(sum) }.into()
}

fn thermometer(names: &str) -> Constraint {
    rules::Thermometer { cells: cells(names) }.into()
}

#[test]
fn letters_join_what_outlines_cannot() {
    assert_eq!(texts(&svg(&with(vec![cage("r1c1 r1c2", 3), cage("r2c1", 4)]))), ["3", "4"]);
    assert_eq!(texts(&svg(&with(vec![cage("r1c1 r3c3", 5)]))), ["5a", "a"]);
}

#[test]
fn the_label_of_an_inner_outline_is_framed_like_it() {
    let figures = drawing(vec![cage("r1c1 r1c2", 3), cage("r1c1 r2c1", 4)]).figures;
    let strokes = |clue| {
        Vec::from_iter(
            figures.iter().filter(|one| one.clue == Some(clue)).filter_map(|one| one.stroke),
        )
    };
    let (outer, inner) = (strokes(0), strokes(1));
    assert_eq!((outer.len(), inner.len(), inner[0]), (1, 2, inner[1]));
    assert_ne!(outer[0].dashes, inner[0].dashes);
}

#[test]
fn copies_of_a_copy_share_its_letter() {
    let clone = |a, b| rules::Clones { cells: cells(a), copy: cells(b) }.into();
    let chain = vec![
        clone("r1c1 r1c2", "r2c3 r2c4"),
        clone("r3c2 r3c1", "r2c3 r2c4"),
        clone("r4c4", "r1c3"),
    ];
    assert_eq!(texts(&svg(&with(chain))).join(" "), "a1 a2 a1 a2 a1 a2 b b");
}

#[test]
fn lines_are_one_only_where_that_means_the_same() {
    // How far down each line starts and ends.
    let heights = |constraints| {
        let ends = drawing(constraints).figures.into_iter().filter_map(|one| match one.shape {
            Form::Lines(lines) if one.layer == Layer::Lines => {
                Some([lines[0][0].y, lines[0].last()?.y])
            }
            _ => None,
        });
        Vec::from_iter(ends)
    };
    let forked = vec![thermometer("r1c1 r1c2 r1c3"), thermometer("r1c1 r1c2 r2c2")];
    assert_eq!(heights(forked), [[50, 50], [50, 150]]);
    // The one that comes from below stays below, so they do not cross.
    let met = vec![thermometer("r3c1 r2c1 r2c2"), thermometer("r1c1 r2c1 r2c2")];
    assert_eq!(heights(met), [[250, 166], [50, 135]]);
    let renban = |names| rules::Renban { cells: cells(names) }.into();
    let [first, second] = heights(vec![renban("r1c1 r1c2"), renban("r1c1 r1c2 r1c3")])[..] else {
        panic!()
    };
    assert_eq!(second[0] - first[0], 25);
}

#[test]
fn what_the_grid_cannot_show_is_stated_in_words() {
    let one_of = |name, digits: &[u8]| {
        rules::Candidates { cells: cells(name), digits: digits.into() }.into()
    };
    let options =
        vec![vec![one_of("r1c1", &[1])], vec![one_of("r2c2", &[2, 3]), cage("r4c1 r4c2", 3)]];
    let regex = |names| rules::Regex { cells: cells(names), pattern: "[12]+[34]+".into() }.into();
    let all = vec![
        rules::Choice { options }.into(),
        thermometer("r1c1 r1c4"),
        regex("r2c1 r2c2"),
        regex("r3c1 r3c2"),
        rules::WeightedSum { cells: cells("r1c1 r1c1"), weights: Vec::new(), sum: 4 }.into(),
    ];
    assert_eq!(
        drawing(all.clone()).words,
        [
            "A: /[12]+[34]+/",
            "the thermometer clue at r1c1 and r1c4",
            "the sum clue at r1c1 and r1c1 (sum 4)",
            "either r1c1 is 1; or (r2c2 is one of {2,3}, and also the 3 cage at r4c1 and r4c2)",
        ]
    );
    assert_eq!(texts(&svg(&with(all)))[..10].join(" "), "A A r1 r2 r3 r4 c1 c2 c3 c4");
}

#[test]
fn a_minimum_has_no_arrow_from_another() {
    let [first, second] = cells("r1c1 r1c2")[..] else { panic!() };
    let chevrons = |other| {
        let figures = drawing(vec![rules::Minimum { cell: first }.into(), other]).figures;
        figures.iter().filter(|one| one.layer == Layer::Signs && one.clue == Some(0)).count()
    };
    assert_eq!(chevrons(rules::Minimum { cell: second }.into()), 1);
    assert_eq!(chevrons(rules::Maximum { cell: second }.into()), 2);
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

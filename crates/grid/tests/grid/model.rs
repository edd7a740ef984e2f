//! The model, through its public interface.

use nonet_grid::{
    Alphabet, Batch, BoxShape, DigitSet, HouseKind, Layout, LayoutBuilder, Puzzle, PuzzleError,
    PuzzleView, Random, Rule, Symmetry,
};

const PUZZLE: &str =
    "..64....2..7.35..1..58.....27...3..4.........4..2...96.....27..7..58.6..3....18..";
const SOLUTION: &str =
    "936417582827935461145826937278693154693154278451278396584362719712589643369741825";

fn parse(text: &str) -> Puzzle {
    text.parse().unwrap()
}

fn boxes(side: usize, height: usize, width: usize) -> LayoutBuilder {
    Layout::builder(side).boxes(BoxShape::new(height, width))
}

#[test]
fn default_boxes_are_the_squarest_that_are_no_taller_than_wide() {
    let shapes = [1, 6, 7, 9, 12, 255].map(|side| BoxShape::default_for(side).to_string());
    assert_eq!(shapes, ["1x1", "2x3", "1x7", "3x3", "3x4", "15x17"]);
}

#[test]
fn every_cell_has_its_row_column_and_box() {
    for side in (1..=36).chain([64, 65, 251, 255]) {
        let layout = Layout::with_side(side).unwrap();
        let shape = layout.box_shape().unwrap();
        assert!(layout.houses().iter().all(|house| house.is_full()));
        for cell in 0..side * side {
            let (row, column) = (cell / side, cell % side);
            let number = row / shape.height() * (side / shape.width()) + column / shape.width();
            assert_eq!(layout.houses_of(cell), [row, side + column, 2 * side + number]);
            assert_eq!(layout.box_of(cell), Some(number));
        }
    }
}

#[test]
fn boxes_are_numbered_in_reading_order_and_may_be_short() {
    assert_eq!(Layout::with_side(6).unwrap().box_cells(3).unwrap(), [15, 16, 17, 21, 22, 23]);
    let short = boxes(12, 3, 3).rule(Rule::X).build().unwrap();
    assert_eq!(short.box_cells(15).unwrap(), [117, 118, 119, 129, 130, 131, 141, 142, 143]);
    assert_eq!(short.box_cells(16), None);
    assert!(short.houses().iter().all(|house| house.is_full() != (house.kind() == HouseKind::Box)));
}

#[test]
fn rules_add_diagonals_and_windows() {
    let layout = Layout::builder(9).rule(Rule::Windoku).rule(Rule::X).build().unwrap();
    let ends: Vec<_> = layout.houses()[27..].iter().map(|h| (h.cells()[0], h.cells()[8])).collect();
    assert_eq!(ends, [(0, 80), (8, 72), (10, 30), (14, 34), (46, 66), (50, 70)]);
    assert_eq!(layout.to_string(), "9x9 with 3x3 boxes, x, windoku");
    assert!(!layout.is_classic() && Layout::builder(9).build().unwrap().is_classic());
}

#[test]
fn impossible_layouts_name_their_cause() {
    for (builder, cause) in [
        (Layout::builder(0), "the side is 0"),
        (Layout::builder(usize::MAX), "must be from 1 to 255"),
        (boxes(9, 2, 3), "2x3 boxes do not tile a 9x9"),
        (boxes(9, 0, 3), "0x3 boxes do not tile"),
        (boxes(6, 3, 3), "more cells than the 6 digits"),
        (boxes(2, 1, 2).regions("aabb".chars()), "one or the other"),
        (Layout::builder(2).regions("aab".chars()), "cover 3 cells"),
        (Layout::builder(2).regions("abbb".chars()), "region that starts at r1c2 has 3 cells"),
        (Layout::builder(2).house([0, 4]), "names cell 4"),
        (Layout::builder(6).rule(Rule::Windoku), "not 6"),
    ] {
        let message = builder.build().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn every_clash_is_reported() {
    let puzzle = Puzzle::from_rows(&[[1, 1, 0, 1], [0, 0, 2, 0], [0; 4], [0, 0, 2, 0]]).unwrap();
    let clashes: Vec<String> = puzzle.view().clashes().iter().map(ToString::to_string).collect();
    let expected = [
        "1 3 times in row 1: r1c1 r1c2 r1c4",
        "2 twice in column 3: r2c3 r4c3",
        "1 twice in box 1: r1c1 r1c2",
    ];
    assert_eq!(clashes, expected);
    assert!(!puzzle.view().is_consistent() && parse(PUZZLE).view().is_consistent());
}

#[test]
fn two_givens_of_a_9x9_clash_just_when_they_are_equal_peers() {
    let layout = Layout::classic();
    for (first, second) in (0..81).flat_map(|first| (0..first).map(move |second| (first, second))) {
        let are_peers = layout.peers(first).contains(&second);
        for (a, b) in (1..=9).flat_map(|digit| [(digit, digit), (digit, digit % 9 + 1)]) {
            let mut givens = [0; 81];
            (givens[first], givens[second]) = (a, b);
            let puzzle = PuzzleView::new(&layout, &givens).unwrap();
            assert_eq!(puzzle.is_consistent(), !(are_peers && a == b), "{puzzle}");
        }
    }
    assert!(parse(SOLUTION).view().is_consistent());
    assert!(!parse(&"9".repeat(81)).view().is_consistent());
}

#[test]
fn the_largest_digit_clashes_at_any_side() {
    for side in [63, 64, 255] {
        let layout = Layout::with_side(side).unwrap();
        let mut givens = vec![0; side * side];
        (givens[0], givens[side - 1]) = (side as u8, side as u8);
        let clashes = PuzzleView::new(&layout, &givens).unwrap().clashes();
        assert_eq!(clashes.iter().map(|clash| clash.value()).collect::<Vec<_>>(), [side as i64]);
    }
}

#[test]
fn the_verifier_names_each_kind_of_fault() {
    let (puzzle, solution) = (parse(PUZZLE), parse(SOLUTION));
    assert_eq!(puzzle.view().verify(solution.givens()), Ok(()));
    let fault = |puzzle: &Puzzle, cell: usize, digit: u8| {
        let mut cells = solution.givens().to_vec();
        cells[cell] = digit;
        puzzle.view().verify(&cells).unwrap_err().to_string()
    };
    assert_eq!(fault(&puzzle, 0, 0), "r1c1 is blank");
    assert_eq!(fault(&puzzle, 0, 10), "r1c1 holds 10, which is larger than the side");
    assert_eq!(fault(&puzzle, 2, 1), "r1c3 holds 1, but 6 is given there");
    assert_eq!(fault(&puzzle, 0, 3), "row 1 repeats 3");
    let marked = Puzzle::from_marks(Layout::classic(), vec![DigitSet::up_to(8); 81]).unwrap();
    assert_eq!(fault(&marked, 0, 9), "r1c1 holds 9, which its pencil marks do not allow");
    let diagonal = Puzzle::empty(Layout::builder(9).rule(Rule::X).build().unwrap());
    assert_eq!(fault(&diagonal, 0, 9), "diagonal 1 repeats 5");
    assert!(puzzle.view().verify(&[]).is_err());
}

#[test]
fn digit_sets_span_all_digits() {
    let set: DigitSet = [0, 1, 64, 65, 255].into_iter().collect();
    assert_eq!(set.iter().collect::<Vec<_>>(), [1, 64, 65, 255]);
    assert_eq!((set & DigitSet::up_to(64)).len(), 2);
    assert_eq!((set - DigitSet::up_to(254)).only(), Some(255));
    assert_eq!((DigitSet::up_to(999).len(), set.contains(0), set.only()), (255, false, None));
}

#[test]
fn text_round_trips_at_every_kind_of_side() {
    let mut random = Random::new(1);
    for side in [1, 4, 9, 16, 35, 36, 100] {
        let givens: Vec<u8> = (0..side * side).map(|_| random.below(side + 1) as u8).collect();
        let puzzle = Puzzle::new(Layout::with_side(side).unwrap(), givens).unwrap();
        assert_eq!(parse(&puzzle.to_string()), puzzle);
    }
    let error = |text: &str| text.parse::<Puzzle>().unwrap_err().to_string();
    assert!(error(&PUZZLE[1..]).starts_with("found 80 cells"));
    assert!(error("1..é").starts_with("r2c2 holds \"é\""));
    assert_eq!(error("1,0,3,0"), "r2c1 holds 3, but the digits end at 2");
}

#[test]
fn alphabets_fold_case_unless_they_use_both() {
    let digits = |text: &str| ['a', 'A'].map(|c| text.parse::<Alphabet>().unwrap().digit(c));
    assert_eq!((digits("0A"), digits("Aa")), ([Some(2), Some(2)], [Some(2), Some(1)]));
    assert!(["", "11", "1.", "é"].iter().all(|text| text.parse::<Alphabet>().is_err()));
}

#[test]
fn alphabets_may_have_ranges() {
    for (text, symbols) in [("0-3A-Cx", "0123ABCx"), ("A-Ca-c", "ABCabc"), ("9-A", "9-A")] {
        assert_eq!(text.parse::<Alphabet>().unwrap().to_string(), symbols);
    }
}

#[test]
fn symmetries_keep_solutions_valid() {
    let mut random = Random::new(2);
    let six = parse("123456456123234561561234345612612345");
    for solution in [parse(SOLUTION), six] {
        for _ in 0..50 {
            let moved =
                Symmetry::random(solution.layout(), &mut random).apply(solution.givens()).unwrap();
            assert_ne!(moved, solution.givens());
            assert_eq!(Puzzle::empty(solution.layout().clone()).view().verify(&moved), Ok(()));
        }
    }
}

#[test]
fn a_batch_holds_like_puzzles_in_order() {
    let mut batch = Batch::new(Layout::classic());
    let (first, second) = (parse(PUZZLE), parse(SOLUTION));
    batch.push(first.view()).unwrap();
    batch.push_givens(second.givens()).unwrap();
    assert_eq!(batch.view().iter().collect::<Vec<_>>(), [first.view(), second.view()]);
    assert_eq!(batch.view().slice(1..9).get(0), Some(second.view()));
    assert_eq!((batch.view().get(2), batch.view().get(usize::MAX)), (None, None));
    let marked = Puzzle::from_marks(Layout::classic(), vec![DigitSet::up_to(9); 81]).unwrap();
    assert_eq!(batch.push(marked.view()), Err(PuzzleError::MixedBatch));
    assert_eq!(batch.push(parse("....").view()), Err(PuzzleError::MixedBatch));
    assert!(Batch::from_givens(Layout::classic(), vec![10; 81]).is_err());
}

#[cfg(feature = "serde")]
#[test]
fn serde_round_trips_and_validates() {
    let builder = Layout::builder(4).regions("aabbacbdeccdeeff".chars()).rule(Rule::X);
    let layout = builder.house([1, 14]).build().unwrap();
    for puzzle in [parse(PUZZLE), Puzzle::from_marks(layout, vec![DigitSet::up_to(3); 16]).unwrap()]
    {
        let json = serde_json::to_string(&puzzle).unwrap();
        assert_eq!(serde_json::from_str::<Puzzle>(&json).unwrap(), puzzle);
    }
    assert!(serde_json::from_str::<Layout>(r#"{"side":300}"#).is_err());
    assert!(serde_json::from_str::<Layout>(r#"{"side":9,"rules":["x"]}"#).is_ok());
    assert!(serde_json::from_str::<Layout>(r#"{"side":9,"rule":["x"]}"#).is_err());
}

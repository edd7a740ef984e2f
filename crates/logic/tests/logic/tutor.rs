//! Hints, and explanations of puzzles that are not unique.

use nonet_logic::grid::{DigitSet, Position, Puzzle, Shape};
use nonet_logic::strategy::{Solutions, SolveError, Strategy};
use nonet_logic::{Ending, Hint, Mistake, Rater, Rating, Technique, Tutor};
use nonet_propagate::Propagate;

/// Needs a unique rectangle and an X-chain.
const PUZZLE: &str =
    "...........5.896.....6.4.12.7....1.61........596....8....39.84....8.....71.4...95";

fn puzzle_and_solution() -> (Puzzle, Vec<u8>) {
    let puzzle: Puzzle = PUZZLE.parse().unwrap();
    let (explanation, _) =
        Tutor::default().explain(&mut *Propagate::default().solver(), puzzle.view()).unwrap();
    (puzzle, explanation.digits().to_vec())
}

fn hint(puzzle: &Puzzle, notes: &[(usize, DigitSet)]) -> Result<Hint, SolveError> {
    Tutor::default().hint(&mut *Propagate::default().solver(), puzzle.view(), notes)
}

#[test]
fn following_the_hints_solves_the_puzzle() {
    let (puzzle, solution) = puzzle_and_solution();
    let mut notes: Vec<_> = (0..81).map(|cell| (cell, puzzle.view().candidates(cell))).collect();
    let mut hardest = Technique::LastCell;
    while let Hint::Steps(steps) = hint(&puzzle, &notes).unwrap() {
        let [step] = &steps[..] else { panic!("with pencil marks, one step is enough: {steps:?}") };
        step.placement().iter().for_each(|one| notes[one.cell()].1 = DigitSet::single(one.digit()));
        step.removals().iter().for_each(|one| notes[one.cell()].1.remove(one.digit()));
        hardest = hardest.max(step.technique());
    }
    assert_eq!((hint(&puzzle, &notes), hardest), (Ok(Hint::Solved), Technique::XChain));
    assert!(notes.iter().all(|&(cell, digits)| digits.only() == Some(solution[cell])));
}

#[test]
fn without_pencil_marks_each_hint_ends_in_a_digit() {
    let (puzzle, solution) = puzzle_and_solution();
    let (mut notes, mut longest) = (Vec::new(), 0);
    while let Hint::Steps(steps) = hint(&puzzle, &notes).unwrap() {
        let (last, earlier) = steps.split_last().unwrap();
        let placed = last.placement().unwrap();
        assert!(earlier.iter().all(|step| step.placement().is_none()));
        assert_eq!(placed.digit(), solution[placed.cell()]);
        notes.push((placed.cell(), DigitSet::single(placed.digit())));
        longest = longest.max(steps.len());
    }
    assert_eq!(notes.len() + puzzle.view().given_count(), 81);
    assert!(longest > 1);
}

#[test]
fn every_wrong_entry_and_erased_mark_is_named() {
    let (puzzle, solution) = puzzle_and_solution();
    let wrong = solution[0] % 9 + 1;
    let erased = DigitSet::up_to(9) - DigitSet::single(solution[2]);
    let notes = [(0, DigitSet::single(wrong)), (1, DigitSet::single(solution[1])), (2, erased)];
    let expected = vec![
        Mistake::WrongEntry(Position::new(0, 0), wrong.into()),
        Mistake::ErasedMark(Position::new(0, 2), solution[2].into()),
    ];
    assert_eq!(hint(&puzzle, &notes), Ok(Hint::Mistakes(expected.clone())));

    // The same marks, in the puzzle itself.
    let mut marks: Vec<DigitSet> = (0..81).map(|cell| puzzle.view().candidates(cell)).collect();
    marks[2] = erased;
    let marked = Puzzle::from_marks(puzzle.layout().clone(), marks).unwrap();
    assert_eq!(hint(&marked, &notes[..2]), Ok(Hint::Mistakes(expected)));
}

#[test]
fn mistakes_and_contradictions_name_digits_as_the_player_sees_them() {
    let from_zero = Shape::new(4, 4).with_values(0..=3).builder().build().unwrap();
    let puzzle = Puzzle::parse_in(from_zero.clone(), "01.3 2..1 1.30 30.2").unwrap();
    let only = |value| DigitSet::from_iter(from_zero.digit_for(value));
    let notes = [(2, only(1)), (6, DigitSet::up_to(4) - only(0))];
    let Ok(Hint::Mistakes(mistakes)) = hint(&puzzle, &notes) else { panic!("both are wrong") };
    assert_eq!(
        Vec::from_iter(mistakes.iter().map(Mistake::to_string)),
        ["the entry 1 in r1c3 is wrong", "r2c3 needs the mark 0, which was erased"]
    );

    for (givens, cause) in [
        ("00.. .... .... ....", "0 is given more than once in row 1"),
        ("12.. ..0. .... ....", "0 has no place left in box 1"),
    ] {
        let puzzle = Puzzle::parse_in(from_zero.clone(), givens).unwrap();
        let found = Rater::new().rate_unique(puzzle.view(), Rating::MAX, &|| false).unwrap_err();
        assert_eq!(found.to_string(), cause);
    }
}

#[test]
fn a_wrong_digit_among_the_givens_is_narrowed_down() {
    let (puzzle, mut cells) = puzzle_and_solution();
    cells[0] = cells[1];
    cells[1..9].fill(0);
    let played = Puzzle::new(puzzle.layout().clone(), cells).unwrap();
    assert_eq!(
        hint(&played, &[]),
        Ok(Hint::Mistakes(vec![Mistake::OneOf(vec![Position::new(0, 0)])]))
    );
}

#[test]
fn notes_that_do_not_fit_the_layout_are_refused() {
    for note in [(81, DigitSet::single(1)), (0, DigitSet::single(10))] {
        assert_eq!(hint(&PUZZLE.parse().unwrap(), &[note]), Err(SolveError::Invalid));
    }
}

#[test]
fn a_note_cannot_undo_a_given_or_a_mark_of_the_puzzle() {
    // With a 2 for its given the grid has solutions too, but they are another puzzle's.
    let open: Puzzle = "1... .... .... ....".parse().unwrap();
    assert_eq!(hint(&open, &[(0, DigitSet::single(2))]), Err(SolveError::Invalid));

    let puzzle: Puzzle = PUZZLE.parse().unwrap();
    let erased: Vec<_> = (0..81).map(|cell| (cell, DigitSet::up_to(9))).collect();
    assert!(matches!(hint(&puzzle, &[]), Ok(Hint::Steps(_))));
    assert_eq!(hint(&puzzle, &erased), hint(&puzzle, &[]));

    let mut marks = vec![DigitSet::up_to(4); 16];
    marks[0].remove(2);
    let marked = Puzzle::from_marks(open.layout().clone(), marks).unwrap();
    assert_eq!(hint(&marked, &[(0, DigitSet::single(2))]), Err(SolveError::Invalid));
}

#[test]
fn a_puzzle_with_several_solutions_gets_no_step_that_assumes_one() {
    let solver = &mut *Propagate::default().solver();
    let (puzzle, _) = puzzle_and_solution();
    let mut seen = 0;
    for cell in (0..81).filter(|&cell| puzzle.givens()[cell] != 0).take(6) {
        let mut cells = puzzle.givens().to_vec();
        cells[cell] = 0;
        let open = Puzzle::new(puzzle.layout().clone(), cells).unwrap();
        let (explanation, solutions) = Tutor::default().explain(solver, open.view()).unwrap();
        assert_eq!((explanation.ending(), solutions), (&Ending::Stalled, Solutions::Multiple));
        assert!(explanation.steps().iter().all(|step| !step.technique().assumes_one_solution()));
        seen += explanation.steps().len();
    }
    assert!(seen > 0);
}

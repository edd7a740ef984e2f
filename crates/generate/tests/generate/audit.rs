use crate::{ESCARGOT, make, thinned};
use nonet_collections::{Auditor, Examination, Fault, Fingerprint, Undecided};
use nonet_generate::Generator;
use nonet_generate::grid::{Batch, BoxShape, DigitSet, Layout, Puzzle, Random, Rule};
use nonet_generate::strategy::{CancelFlag, Limits, Solutions, SolveError, Strategy};
use nonet_simd::Simd;
use std::ops::ControlFlow;

fn are_equivalent(a: &Puzzle, b: &Puzzle) -> bool {
    Fingerprint::of(a.view()).is_equivalent_to(&Fingerprint::of(b.view()))
}

fn count_classes(puzzles: &[Puzzle]) -> usize {
    let mut classes: Vec<Fingerprint> = Vec::new();
    for one in puzzles.iter().map(|puzzle| Fingerprint::of(puzzle.view())) {
        if !classes.iter().any(|class| class.is_equivalent_to(&one)) {
            classes.push(one);
        }
    }
    classes.len()
}

#[test]
fn shuffles_are_equivalent_in_every_layout() {
    let random = &mut Random::new(1);
    let mut layouts = [1, 4, 5, 6, 8, 9, 12].map(|side| Layout::with_side(side).unwrap()).to_vec();
    layouts.push(Layout::builder(9).rule(Rule::X).build().unwrap());
    layouts.push(Layout::builder(6).boxes(BoxShape::new(2, 2)).build().unwrap());
    for layout in layouts {
        for percent in [0, 3, 10, 30, 60, 100] {
            let puzzle = thinned(&layout, layout.cell_count() * percent / 100, random);
            for _ in 0..3 {
                assert!(
                    are_equivalent(&puzzle, &puzzle.view().scrambled(random)),
                    "{layout}: {puzzle}"
                );
            }
        }
    }
}

#[test]
fn shuffles_of_pencil_marks_and_clashing_givens_are_equivalent() {
    let random = &mut Random::new(2);
    let mut marked = || {
        let marks: Vec<DigitSet> =
            (0..81).map(|_| DigitSet::from_low_bits(random.bits() % 512)).collect();
        Puzzle::from_marks(Layout::classic(), marks).unwrap()
    };
    let puzzles = [marked(), marked(), ESCARGOT.replacen('.', "1", 1).parse().unwrap()];
    assert_eq!(count_classes(&puzzles), 3);
    for puzzle in puzzles {
        assert!(are_equivalent(&puzzle, &puzzle.view().scrambled(random)));
    }
}

/// Both numbers are well known: 2 of the 288 grids, and 36 of the 85,632 minimal puzzles.
#[test]
fn the_4x4_has_2_different_grids_and_36_different_minimal_puzzles() {
    let layout = Layout::with_side(4).unwrap();
    let mut grids = Vec::new();
    let mut keep = |cells: &[u8]| {
        grids.push(Puzzle::new(layout.clone(), cells).unwrap());
        ControlFlow::Continue(())
    };
    let mut solver = nonet_propagate::Propagate::default().solver();
    solver.search(Puzzle::empty(layout.clone()).view(), &Limits::none(), Some(&mut keep));
    assert_eq!((grids.len(), count_classes(&grids)), (288, 2));
    assert_eq!(count_classes(&make(&Generator::new(layout), 10_000)), 36);
}

#[test]
fn the_same_cells_under_other_rules_are_another_puzzle() {
    let diagonals = Layout::builder(9).rule(Rule::X).build().unwrap();
    assert!(!are_equivalent(
        &ESCARGOT.parse().unwrap(),
        &Puzzle::parse_in(diagonals, ESCARGOT).unwrap()
    ));
}

#[test]
fn a_duplicate_names_the_first_copy_and_prefers_an_exact_one() {
    let (puzzle, mut solver): (Puzzle, _) = (ESCARGOT.parse().unwrap(), Simd::default().solver());
    let mut auditor = Auditor::new();
    let mut judge = |(seed, line): (u64, u32)| {
        let copy = puzzle.view().scrambled(&mut Random::new(seed));
        let examined = Examination::of_batch(&mut *solver, copy.view().into(), &Limits::none());
        auditor.judge(line, copy.view(), &examined[0]).faults.pop().map(|(_, cause)| cause)
    };
    let found = [(1, 1), (2, 2), (2, 3), (2, 4), (3, 5)].map(&mut judge);
    let (exact, equivalent) = (Some("the same as 2"), Some("equivalent to 1"));
    assert_eq!(
        found.each_ref().map(Option::as_deref),
        [None, equivalent, exact, exact, equivalent]
    );
}

#[test]
fn an_examination_tells_every_kind() {
    let mut batch = Batch::new(Layout::classic());
    for text in [
        ESCARGOT,
        &ESCARGOT.replacen('1', ".", 1),
        &ESCARGOT.replacen('.', "2", 1),
        &ESCARGOT.replacen('.', "1", 1),
    ] {
        batch.push(text.parse::<Puzzle>().unwrap().view()).unwrap();
    }
    let examined =
        Examination::of_batch(&mut *Simd::default().solver(), batch.view(), &Limits::none());
    assert_eq!(
        Vec::from_iter(examined.iter().map(|one| one.solutions().clone())),
        [
            Ok(Solutions::Unique),
            Ok(Solutions::Multiple),
            Ok(Solutions::None),
            Err(SolveError::Invalid)
        ]
    );
}

#[test]
fn an_excluded_solution_is_shared_in_any_disguise_or_else_undecided() {
    let examine = |puzzle: &Puzzle, limits: &Limits| {
        let mut solver = Simd::default().solver();
        Examination::of_batch_with_solutions(&mut *solver, puzzle.view().into(), limits).remove(0)
    };
    let puzzle: Puzzle = ESCARGOT.parse().unwrap();
    let mut cells = puzzle.givens().to_vec();
    cells[..9].copy_from_slice(&[1, 6, 2, 8, 5, 7, 4, 9, 3]);
    let easier =
        Puzzle::new(Layout::classic(), cells).unwrap().view().scrambled(&mut Random::new(1));
    let faults_after = |limits: Limits| {
        let mut auditor = Auditor::new();
        let excluded = auditor.exclude(0, &examine(&puzzle, &limits));
        let mut faults = |one: &Puzzle| -> Vec<Fault> {
            let findings = auditor.judge(1, one.view(), &examine(one, &Limits::none()));
            findings.faults.into_iter().map(|(fault, _)| fault).collect()
        };
        (excluded, faults(&puzzle), faults(&easier))
    };
    assert_eq!(
        faults_after(Limits::none()),
        (Ok(()), vec![Fault::Overlap], vec![Fault::SharedSolution])
    );
    let cancel = CancelFlag::new();
    cancel.cancel();
    assert_eq!(
        faults_after(Limits::none().with_cancel(cancel)),
        (Err(Undecided::Search(SolveError::Cancelled)), vec![Fault::Overlap], vec![])
    );
}

use super::{Meeting, threads};
use crate::parallel::split::{Part, split};
use crate::parallel::sum::Sum;
use crate::parallel::{GuardedSolver, SplitCounts};
use nonet_grid::{Batch, BoxShape, DigitSet, Layout, Puzzle, PuzzleView, Rule};
use nonet_strategy::{
    Answers, CancelFlag, Count, Counters, End, Flow, Limits, Outcome, Search, Solver, Strategy,
    Visitor,
};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

type Hook = dyn Fn(PuzzleView<'_>, &Limits) + Send + Sync;

/// Plain backtracking, which calls a hook before each search.
#[derive(Clone)]
struct Plain(Arc<Hook>);

fn plain() -> Plain {
    Plain(Arc::new(|_, _| ()))
}

impl Strategy for Plain {
    fn name(&self) -> String {
        "plain".to_owned()
    }

    fn solver(&self) -> Box<dyn Solver> {
        Box::new(self.clone())
    }
}

impl Solver for Plain {
    fn search(&mut self, puzzle: PuzzleView, limits: &Limits, visit: Option<Visitor>) -> Outcome {
        (self.0)(puzzle, limits);
        Search::run(puzzle, limits, visit, |search| {
            fill(puzzle, &mut puzzle.givens().to_vec(), search)
        })
    }
}

fn fill(puzzle: PuzzleView<'_>, cells: &mut [u8], search: &mut Search<'_, '_>) -> Flow {
    search.work(50)?;
    let Some(cell) = cells.iter().position(|&digit| digit == 0) else {
        return search.solution(cells);
    };
    let layout = puzzle.layout();
    let peers = layout.houses_of(cell).iter().flat_map(|&house| layout.houses()[house].cells());
    for digit in puzzle.candidates(cell) - peers.map(|&peer| cells[peer]).collect() {
        cells[cell] = digit;
        fill(puzzle, cells, search)?;
    }
    cells[cell] = 0;
    Flow::Continue(())
}

/// 4×4 puzzles with one given each, or with two that may clash.
fn small_batch() -> Batch {
    let mut batch = Batch::new(Layout::with_side(4).unwrap());
    for number in 0..600 {
        let mut cells = [0; 16];
        cells[number % 16] = (number / 16 % 4 + 1) as u8;
        cells[number / 40] = (number % 5) as u8;
        batch.push_givens(&cells).unwrap();
    }
    batch
}

fn answers_of(solver: &mut dyn Solver, batch: &Batch) -> Vec<(Outcome, Option<Vec<u8>>)> {
    let mut answers = Answers::with_solutions();
    solver.search_batch(batch.view(), &Limits::solutions(2), &mut answers);
    let solutions = (0..).map(|index| answers.solution(index).map(<[u8]>::to_vec));
    answers.outcomes().iter().cloned().zip(solutions).collect()
}

/// A 6×6 with 28,200,960 / 6! = 39,168 solutions.
fn first_row_given() -> Puzzle {
    format!("123456{}", ".".repeat(30)).parse().unwrap()
}

#[test]
fn a_batch_has_the_same_answers_on_any_number_of_threads() {
    let (strategy, batch) = (plain(), small_batch());
    let expected = answers_of(&mut plain(), &batch);
    for count in [1, 2, 5] {
        let shared = SplitCounts::new(&strategy, threads(count));
        let mut solver = shared.solver();
        let mut counts = Answers::counts_only();
        solver.search_batch(batch.view(), &Limits::solutions(2), &mut counts);
        assert!(counts.outcomes().iter().eq(expected.iter().map(|(outcome, _)| outcome)));
        assert_eq!(answers_of(&mut solver, &batch), expected);
        assert_eq!(answers_of(&mut solver, &Batch::new(Layout::classic())), []);
    }
}

#[test]
fn a_panic_is_an_error_for_just_the_guilty_puzzles() {
    let is_guilty = |puzzle: PuzzleView<'_>| puzzle.givens()[15] == 3;
    let strategy = Plain(Arc::new(move |puzzle, _| assert!(!is_guilty(puzzle), "on purpose")));
    let (batch, error) =
        (small_batch(), Outcome::from(End::Error("it panicked: on purpose".into())));
    let mut expected = answers_of(&mut plain(), &batch);
    for (puzzle, answer) in batch.view().iter().zip(&mut expected) {
        if is_guilty(puzzle) {
            *answer = (error.clone(), None);
        }
    }
    assert_eq!(answers_of(&mut GuardedSolver::new(&strategy), &batch), expected);
    assert_eq!(answers_of(&mut SplitCounts::new(&strategy, threads(3)).solver(), &batch), expected);
    let guilty = batch.view().iter().find(|&puzzle| is_guilty(puzzle)).unwrap();
    assert_eq!(GuardedSolver::new(&strategy).search(guilty, &Limits::none(), None), error);
}

#[test]
fn parts_share_out_the_solutions_exactly() {
    let four = || Layout::builder(4);
    let marks: Vec<DigitSet> =
        (0..16).map(|cell| (1..=4).filter(|digit| cell % 7 != *digit).collect()).collect();
    let puzzles = [
        Puzzle::empty(Layout::with_side(1).unwrap()),
        Puzzle::empty(four().build().unwrap()),
        Puzzle::empty(four().rule(Rule::X).build().unwrap()),
        Puzzle::empty(four().boxes(BoxShape::new(1, 2)).build().unwrap()),
        Puzzle::empty(four().regions("aaabacbbccdbcddd".chars()).build().unwrap()),
        Puzzle::from_marks(four().build().unwrap(), marks).unwrap(),
        "12....3....4....".parse().unwrap(),
    ];
    let solutions_of = |puzzle: &Puzzle| {
        let mut solutions = Vec::new();
        let mut keep = |cells: &[u8]| {
            solutions.push(cells.to_vec());
            std::ops::ControlFlow::Continue(())
        };
        let outcome = plain().search(puzzle.view(), &Limits::none(), Some(&mut keep));
        assert_eq!(*outcome.end(), End::Exhausted);
        solutions
    };
    for (puzzle, wanted) in
        puzzles.iter().flat_map(|puzzle| [1, 5, 60, 1000].map(|wanted| (puzzle, wanted)))
    {
        let parts = split(puzzle.view(), vec![Part::default()], wanted, || false);
        let of_parts =
            parts.iter().flat_map(|part| solutions_of(&part.to_puzzle(puzzle.view()).unwrap()));
        assert_eq!(of_parts.collect::<Vec<_>>(), solutions_of(puzzle), "{puzzle:?} in {wanted}");
    }
}

#[test]
fn a_split_count_is_exact_on_both_sides_of_the_limit() {
    let (strategy, puzzle) = (plain(), first_row_given());
    let shared = SplitCounts::new(&strategy, threads(3));
    let mut solver = shared.solver();
    for (limit, expected) in [
        (0, Count::Exactly(39_168)),
        (39_169, Count::Exactly(39_168)),
        (39_168, Count::AtLeast(39_168)),
        (5000, Count::AtLeast(5000)),
        (2, Count::AtLeast(2)),
    ] {
        assert_eq!(solver.count(puzzle.view(), limit), Ok(expected));
    }
}

#[test]
fn a_count_whose_solutions_crowd_into_few_parts_takes_more_rounds_and_is_exact() {
    // The marks of the lower rows force the first row, which is where the parts differ.
    let mut marks = vec![DigitSet::up_to(6); 36];
    for (cell, marks) in marks.iter_mut().enumerate().skip(6) {
        marks.remove((cell % 6 + 1) as u8);
    }
    let puzzle = Puzzle::from_marks(Layout::with_side(6).unwrap(), marks).unwrap();
    let sum = Sum::new(puzzle.view(), 39_169, threads(1));
    let mut rounds = 0;
    let outcome = sum.within(Limits::none().watch(), || {
        while sum.start_round() {
            rounds += 1;
            while sum.count_a_part(&mut FirstRowFirst) {}
        }
    });
    assert_eq!(outcome.count(), Ok(Count::Exactly(39_168)));
    assert!(rounds > 1);
}

#[test]
fn the_last_parts_before_a_limit_are_small() {
    /// Finds as many solutions as it is asked for.
    struct Endless(Vec<u64>);
    impl Solver for Endless {
        fn search(&mut self, _: PuzzleView, limits: &Limits, _: Option<Visitor>) -> Outcome {
            self.0.push(limits.max_solutions());
            Outcome::new(End::Enough, limits.max_solutions(), Counters::UNKNOWN)
        }
    }
    let (puzzle, limit) = (Puzzle::empty(Layout::classic()), 1_000_000);
    for count in [2, 16] {
        let (sum, mut solver) = (Sum::new(puzzle.view(), limit, threads(count)), Endless(vec![]));
        assert!(sum.start_round());
        while sum.count_a_part(&mut solver) {}
        assert_eq!(solver.0.iter().sum::<u64>(), limit);
        assert!(solver.0.iter().rev().take(count).sum::<u64>() < limit / 50, "{:?}", solver.0);
    }
}

/// Plain backtracking that knows the first row must be 1 to 6, and so skips the empty parts.
struct FirstRowFirst;

impl Solver for FirstRowFirst {
    fn search(&mut self, puzzle: PuzzleView, limits: &Limits, visit: Option<Visitor>) -> Outcome {
        let mut marks = puzzle.marks().unwrap().to_vec();
        for (digit, marks) in (1..=6).zip(&mut marks) {
            *marks = *marks & DigitSet::single(digit);
        }
        plain().search(
            Puzzle::from_marks(puzzle.layout().clone(), marks).unwrap().view(),
            limits,
            visit,
        )
    }
}

#[test]
fn one_large_count_reaches_every_thread() {
    let meeting = Meeting::of(4);
    let strategy = Plain(Arc::new(move |puzzle, _| {
        if puzzle.given_count() > 6 {
            meeting.attend();
        }
    }));
    let shared = SplitCounts::new(&strategy, threads(4));
    let mut solver = shared.solver();
    assert_eq!(solver.count(first_row_given().view(), 0), Ok(Count::Exactly(39_168)));
}

#[test]
fn a_split_count_that_is_cut_short_is_never_exact() {
    let end_of = |strategy: Plain, limits: Limits| {
        let shared = SplitCounts::new(&strategy, threads(3));
        let mut solver = shared.solver();
        solver.search(Puzzle::empty(Layout::classic()).view(), &limits, None).end().clone()
    };
    let in_a_part = |action: Box<dyn Fn() + Send + Sync>| {
        Plain(Arc::new(move |puzzle, _| (puzzle.given_count() > 0).then(&action).unwrap_or(())))
    };
    assert_eq!(
        end_of(plain(), Limits::none().with_timeout(Duration::from_millis(150))),
        End::Timeout
    );

    let flag = CancelFlag::new();
    let limits = Limits::none().with_cancel(flag.clone());
    assert_eq!(end_of(in_a_part(Box::new(move || flag.cancel())), limits), End::Cancelled);

    let end = end_of(in_a_part(Box::new(|| panic!("on purpose"))), Limits::none());
    assert_eq!(end, End::Error("it panicked: on purpose".into()));
}

#[test]
fn a_count_cut_short_keeps_the_solutions_of_its_trial() {
    let (flag, puzzle) = (CancelFlag::new(), first_row_given());
    let (cancel, searches) = (flag.clone(), AtomicUsize::new(0));
    let strategy = Plain(Arc::new(move |_, limits| {
        if searches.fetch_add(1, SeqCst) > 0 {
            cancel.cancel();
            // Stands for a part that finds nothing in the time that it has.
            while !limits.is_cancelled() {
                std::thread::yield_now();
            }
        }
    }));
    let counts = SplitCounts::new(&strategy, threads(2));
    let outcome = counts.solver().search(puzzle.view(), &Limits::none().with_cancel(flag), None);
    assert!((1024..=39_168).contains(&outcome.solutions()), "{outcome:?}");
}

#[test]
fn a_sum_cut_short_keeps_the_solutions_of_earlier_rounds() {
    let puzzle = first_row_given();
    let sum = Sum::new(puzzle.view(), 100, threads(2));
    let outcome = sum.within(Limits::none().watch(), || {
        assert!(sum.start_round() && sum.count_a_part(&mut plain()) && sum.start_round());
    });
    assert!(outcome.solutions() > 0);
}

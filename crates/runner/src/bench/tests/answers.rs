//! Wrong and failing strategies become rows, and the right ones are not blamed.

use super::*;
use Status::{Error, Invalid, Multiple, Solved, Unsolvable, Wrong};
use nonet_strategy::Counters;
use std::ops::ControlFlow;

const MIXED: [&str; 4] = [UNIQUE, MULTIPLE, UNSOLVABLE, CLASHING];
const RIGHT: [Status; 4] = [Solved, Multiple, Unsolvable, Invalid];

/// Each puzzle costs enough that no replicas are made.
fn costly(
    clock: &FakeClock,
    name: &'static str,
    script: fn(Request) -> Outcome,
) -> Box<dyn Strategy> {
    let clock = clock.clone();
    scripted(name, move |request| {
        clock.spend(200 * MS);
        script(request)
    })
}

/// Runs `bad` twice, as a majority, beside a right strategy.
fn beside_a_right_one(limit: u64, bad: fn(Request) -> Outcome) -> Results {
    let clock = FakeClock::default();
    let benchmark = Benchmark::new(changed(unbounded(3), |o| o.limit = limit))
        .dataset(dataset(&MIXED))
        .strategy(costly(&clock, "bad", bad))
        .strategy(costly(&clock, "right", |request| request.answer_rightly()))
        .strategy(costly(&clock, "twin", bad));
    let results = clock.run(benchmark);
    assert_eq!(statuses(&results, "right"), RIGHT);
    assert_eq!(row(&results, "right").repeats, 3);
    assert_eq!(statuses(&results, "bad"), statuses(&results, "twin"));
    results
}

/// Searches rightly, and shows `alter`'s grids in place of each solution.
fn altered(request: Request, alter: fn(&[u8], u64) -> Vec<Vec<u8>>) -> Outcome {
    let Request { puzzle, limits, mut visit, honest, .. } = request;
    let (mut found, mut shown) = (0, 0);
    let mut pass_on = |cells: &[u8]| {
        found += 1;
        for grid in alter(cells, found) {
            visit.iter_mut().for_each(|visit| _ = visit(&grid));
            shown += 1;
            if shown == limits.max_solutions() {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    };
    let end = honest.search(puzzle, &Limits::none(), Some(&mut pass_on)).end().clone();
    Outcome::new(end, shown, Counters::UNKNOWN)
}

fn relabelled(cells: &[u8], _: u64) -> Vec<Vec<u8>> {
    vec![cells.iter().map(|digit| digit % 4 + 1).collect()]
}

#[test]
fn a_wrong_grid_is_wrong() {
    let results = beside_a_right_one(2, |request| altered(request, relabelled));
    assert_eq!(statuses(&results, "bad"), [Wrong, Wrong, Unsolvable, Invalid]);
    assert_eq!(notes(&results, "bad")[0], "r1c1 holds 2, but 1 is given there");
    let evidence = format!("there; puzzle: {UNIQUE}; answer: 2341412334121234");
    assert!(results.puzzles[0].note.ends_with(&evidence), "{:?}", results.puzzles[0]);
}

#[test]
fn a_wrong_grid_from_the_batch_call_alone_is_wrong() {
    let results = beside_a_right_one(2, |request| match request.in_batch {
        true => altered(request, relabelled),
        false => request.answer_rightly(),
    });
    assert_eq!(statuses(&results, "bad"), [Wrong, Wrong, Unsolvable, Invalid]);
    assert!(notes(&results, "bad")[0].starts_with("in a throughput pass: r1c1"));
}

#[test]
fn a_wrong_count_from_the_batch_call_alone_is_wrong() {
    let results = beside_a_right_one(0, |request| match request.in_batch {
        true => altered(request, |cells, found| vec![cells.to_vec(); usize::from(found != 7)]),
        false => request.answer_rightly(),
    });
    assert_eq!(statuses(&results, "bad"), [Solved, Wrong, Unsolvable, Invalid]);
}

#[test]
fn a_fault_in_the_last_pass_is_caught() {
    let (clock, round) = (FakeClock::default(), Arc::new(AtomicU64::new(0)));
    let (spend, seen) = (clock.clone(), round.clone());
    let tiring = scripted("a", move |request| {
        spend.spend(200 * MS);
        if seen.load(Relaxed) == 3 {
            altered(request, relabelled)
        } else {
            request.answer_rightly()
        }
    });
    let benchmark = Benchmark::new(unbounded(3)).dataset(dataset(&[UNIQUE])).strategy(tiring);
    let mut watch =
        |progress: crate::bench::Progress| round.store(progress.round.unwrap_or(0) as u64, Relaxed);
    let results = benchmark.run_on(&clock, &mut |_| true, &mut watch).unwrap();
    assert_eq!((row(&results, "a").wrong, row(&results, "a").ns_per_puzzle), (1, None));
}

#[test]
fn a_panic_is_an_error_for_that_puzzle() {
    let results = beside_a_right_one(2, |request| {
        assert!(request.blanks() != 12, "out of\ncheese");
        request.answer_rightly()
    });
    assert_eq!(statuses(&results, "bad"), [Solved, Error, Unsolvable, Invalid]);
    assert_eq!(notes(&results, "bad")[1], "it panicked: out of cheese");
}

#[test]
fn missing_solutions_is_blamed_on_the_strategy_that_missed_them() {
    let none = beside_a_right_one(2, |request| altered(request, |_, _| Vec::new()));
    assert_eq!(statuses(&none, "bad"), [Wrong, Wrong, Unsolvable, Invalid]);
    assert_eq!(notes(&none, "bad")[0], "it found no solution, but there is a solution");
    assert!(none.puzzles[0].note.ends_with(UNIQUE));

    let one_short = beside_a_right_one(0, |request| {
        altered(request, |cells, found| vec![cells.to_vec(); usize::from(found != 7)])
    });
    assert_eq!(statuses(&one_short, "bad"), [Solved, Wrong, Unsolvable, Invalid]);
    assert_eq!(notes(&one_short, "bad")[1], "it counted 11, but there are at least 12 solutions");
}

#[test]
fn inventing_solutions_is_blamed_on_the_strategy_that_invented_them() {
    let doubled =
        beside_a_right_one(2, |request| altered(request, |cells, _| vec![cells.to_vec(); 2]));
    assert_eq!(statuses(&doubled, "bad"), [Wrong, Wrong, Unsolvable, Invalid]);

    let one_over = beside_a_right_one(0, |request| {
        altered(request, |cells, found| vec![cells.to_vec(); 1 + usize::from(found == 7)])
    });
    assert_eq!(statuses(&one_over, "bad"), [Solved, Wrong, Unsolvable, Invalid]);
    assert_eq!(notes(&one_over, "bad")[1], "it counted 13, but only 12 can be shown");
}

#[test]
fn impossible_outcomes_are_wrong_on_their_face() {
    let unshown = beside_a_right_one(2, |_| Outcome::new(End::Exhausted, 1, Counters::UNKNOWN));
    assert_eq!(statuses(&unshown, "bad"), [Wrong; 4]);
    let early = beside_a_right_one(2, |_| End::Enough.into());
    assert_eq!(statuses(&early, "bad"), [Wrong; 4]);
    let invalid = beside_a_right_one(2, |_| End::Invalid.into());
    assert_eq!(statuses(&invalid, "bad"), [Wrong, Wrong, Wrong, Invalid]);
    assert_eq!(row(&invalid, "bad").ns_per_puzzle, None);
}

#[test]
fn stored_solutions_convict_a_lone_strategy_only_if_they_are_right() {
    let mut puzzles = Dataset::new("set");
    let mut add =
        |text, solution| puzzles.push_solved(puzzle(text).view(), None, puzzle(solution).givens());
    add(UNIQUE, SOLUTION).unwrap();
    add(MULTIPLE, SOLUTION).unwrap();
    add(MULTIPLE, "1234432121433412").unwrap();
    add(UNSOLVABLE, SOLUTION).unwrap_err();

    let run = |script| {
        let clock = FakeClock::default();
        let benchmark = Benchmark::new(unbounded(1)).dataset(puzzles.clone());
        let results = clock.run(benchmark.strategy(costly(&clock, "a", script)));
        assert_eq!(results.run.datasets[0].wrong_stored_solutions, [4]);
        statuses(&results, "a")
    };
    assert_eq!(run(|request| request.answer_rightly()), [Solved, Multiple, Multiple, Unsolvable]);
    assert_eq!(run(|request| altered(request, |_, _| vec![])), [Wrong, Wrong, Wrong, Unsolvable]);
    let only_one = |request: Request| {
        altered(request, |cells, _| {
            vec![cells.to_vec(); usize::from(cells == puzzle(SOLUTION).givens())]
        })
    };
    assert_eq!(run(only_one), [Solved, Solved, Wrong, Unsolvable]);
}

#[test]
fn an_outside_strategy_that_finds_nothing_is_checked_by_the_referee() {
    let clock = FakeClock::default();
    let benchmark = Benchmark::new(unbounded(1))
        .dataset(dataset(&MIXED))
        .referee(Box::new(Dlx::default()))
        .outside_strategy(costly(&clock, "idle", |_| End::Exhausted.into()));
    let results = clock.run(benchmark);
    assert_eq!(statuses(&results, "idle"), [Wrong, Wrong, Unsolvable, Invalid]);
    assert_eq!(row(&results, "idle").limit, 1);
}

#[test]
fn a_strategy_that_runs_a_program_is_checked_by_the_referee() {
    let (clock, name) = (FakeClock::default(), "sat:command=liar");
    let benchmark = Benchmark::new(unbounded(1))
        .dataset(dataset(&MIXED))
        .referee(Box::new(Dlx::default()))
        .strategy(costly(&clock, name, |_| End::Exhausted.into()));
    assert_eq!(statuses(&clock.run(benchmark), name), [Wrong, Wrong, Unsolvable, Invalid]);
}

#[test]
fn ignoring_a_constraint_is_unsupported_unless_the_strategy_claimed_it() {
    use nonet_grid::rules::Cage;
    use nonet_grid::{Constraint, ConstraintKind, Layout, Position};

    /// Gives the same grid whatever the cages say.
    #[derive(Clone)]
    struct Careless {
        claims_cages: bool,
    }

    impl Strategy for Careless {
        fn name(&self) -> String {
            "careless".into()
        }

        fn solver(&self) -> Box<dyn Solver> {
            Box::new(self.clone())
        }
    }

    impl Solver for Careless {
        fn search(
            &mut self,
            given: PuzzleView,
            limits: &Limits,
            visit: Option<Visitor>,
        ) -> Outcome {
            let grid = puzzle(SOLUTION);
            nonet_strategy::Search::run(given, limits, visit, |search| {
                search.solution(grid.givens())
            })
        }

        fn handles(&self, _kind: ConstraintKind) -> bool {
            self.claims_cages
        }
    }

    let cage = Constraint::Cage(Cage { cells: vec![Position::new(0, 0)], sum: Some(4) });
    let mut killers = Dataset::new("killers");
    killers.push(Puzzle::empty(Layout::builder(4).constraint(cage).build().unwrap()).view(), None);
    for (claims_cages, status) in [(false, Status::Unsupported), (true, Wrong)] {
        let benchmark = Benchmark::new(unbounded(1)).dataset(killers.clone());
        let results =
            FakeClock::default().run(benchmark.strategy(Box::new(Careless { claims_cages })));
        assert_eq!(statuses(&results, "careless"), [status]);
    }
}

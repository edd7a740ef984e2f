//! Whatever takes a puzzle honours its constraints or refuses it.

use nonet::anneal::{Anneal, Walk};
use nonet::collections::{Fingerprint, canonical_form};
use nonet::generate::Minimizer;
use nonet::grid::rules;
use nonet::grid::{Constraint, ConstraintKind, Position, PuzzleView, Random, Rule, Symmetry};
use nonet::logic::{DifficultyMeter, Ending, Explainer};
use nonet::runner::parallel::{GuardedSolver, SplitCounts};
use nonet::sat::Learning;
use nonet::strategy::conformance::{constrained_puzzles, oracle_solutions};
use nonet::strategy::{Answers, End, Outcome, Search, Unsupported, Visitor};
use nonet::{Count, Layout, Limits, Puzzle, SolveError, Solver, Strategy};
use std::num::NonZeroUsize;

fn with_cage(givens: &str, sum: u32) -> Puzzle {
    let cells = vec![Position::new(0, 0), Position::new(0, 1)];
    let plain: Puzzle = givens.parse().unwrap();
    let layout = plain
        .layout()
        .with_constraints(vec![Constraint::Cage(rules::Cage { cells, sum: Some(sum) })]);
    Puzzle::new(layout.unwrap(), plain.givens()).unwrap()
}

/// The houses alone give it one solution, which breaks the cage.
fn killer() -> Puzzle {
    with_cage("..34 3412 2341 4123", 4)
}

fn is_refusal<T>(result: Result<T, SolveError>) -> bool {
    matches!(result, Err(SolveError::Unsupported(_)))
}

/// A strategy that says that it supports every puzzle, but whose solver handles no constraint.
struct Unaware;

impl Strategy for Unaware {
    fn name(&self) -> String {
        "unaware".into()
    }

    fn supports(&self, _: PuzzleView<'_>) -> Result<(), Unsupported> {
        Ok(())
    }

    fn solver(&self) -> Box<dyn Solver> {
        Box::new(Self)
    }
}

impl Solver for Unaware {
    fn search(&mut self, _: PuzzleView<'_>, _: &Limits, _: Option<Visitor<'_>>) -> Outcome {
        End::Exhausted.into()
    }
}

#[test]
fn a_strategy_that_has_not_opted_in_is_never_believed() {
    let (puzzle, limits) = (killer(), Limits::none());
    let puzzle = puzzle.view();
    let mut guarded = GuardedSolver::new(&Unaware);
    let shared = SplitCounts::new(&Unaware, NonZeroUsize::new(2).unwrap());
    let mut parallel = shared.solver();
    assert!(is_refusal(guarded.search(puzzle, &limits, None).count()));
    assert!(is_refusal(parallel.search(puzzle, &limits, None).count()));
    for solver in [&mut Unaware as &mut dyn Solver, &mut guarded, &mut parallel] {
        assert!(is_refusal(solver.solve(puzzle)));
        assert!(is_refusal(solver.count(puzzle, 0)));
        assert!(is_refusal(solver.is_unique(puzzle)));
        assert!(is_refusal(solver.search_keeping_first(puzzle, &limits, &mut [0; 16]).count()));
        let mut answers = Answers::counts_only();
        solver.search_batch(puzzle.into(), &limits, &mut answers);
        assert!(is_refusal(answers.outcomes()[0].count()));
    }
}

#[test]
fn every_strategy_does_what_it_says() {
    let classic = with_cage(&".".repeat(81), 18);
    for known in nonet::strategies() {
        let strategy = nonet::strategy(known.name).unwrap();
        for puzzle in [killer(), classic.clone()] {
            let count =
                strategy.solver().search(puzzle.view(), &Limits::solutions(1), None).count();
            let said = strategy.supports(puzzle.view()).map_err(SolveError::Unsupported);
            assert_eq!(count, said.map(|()| Count::Exactly(0)), "{}", known.name);
        }
    }
    assert!(is_refusal(nonet::sql::query(killer().view())));
}

#[test]
fn a_split_count_honours_constraints() {
    let layout = Layout::builder(6).rule(Rule::AntiKing).build().unwrap();
    let puzzle = Puzzle::parse_in(layout, &format!("1{}", ".".repeat(35))).unwrap();
    let strategy = nonet::strategy("backtrack").unwrap();
    let whole = strategy.solver().count(puzzle.view(), 0).unwrap();
    assert!(matches!(whole, Count::Exactly(5000..)), "{whole} is too few to be split");
    let shared = SplitCounts::new(&*strategy, NonZeroUsize::new(2).unwrap());
    let mut split = shared.solver();
    assert_eq!(split.count(puzzle.view(), 0), Ok(whole));
}

#[test]
fn logic_honours_constraints_and_canonical_forms_refuse() {
    let (puzzle, solver) = (killer(), &mut *crate::solver("auto"));
    assert!(matches!(Explainer::new().explain(puzzle.view()).ending(), Ending::Contradiction(_)));
    let measured = DifficultyMeter::default().measure(solver, puzzle.view());
    assert_eq!(measured, Err(SolveError::Unsolvable.into()));
    assert!(canonical_form(with_cage(&".".repeat(81), 3).view()).is_err());
}

#[test]
fn minimising_keeps_the_constraints_and_uses_them() {
    let (full, solver) = (with_cage("1234 3412 2341 4123", 3), &mut *crate::solver("backtrack"));
    let minimal = Minimizer::default().minimize(solver, full.view()).unwrap();
    assert_eq!(minimal.layout(), full.layout());
    assert_eq!(oracle_solutions(minimal.view(), 2), [full.givens()]);
}

#[test]
fn scrambles_keep_the_solutions_and_the_fingerprints_class() {
    let mut turned = 0;
    for (kind, seed) in ConstraintKind::ALL.chunks(1).zip(0..) {
        for puzzle in constrained_puzzles(kind, 3, seed) {
            let solutions = oracle_solutions(puzzle.view(), usize::MAX);
            let moved = |symmetry: Symmetry| {
                let mut grids: Vec<_> =
                    solutions.iter().map(|s| symmetry.apply(s).unwrap()).collect();
                grids.sort();
                grids
            };
            let copy = puzzle.view().scrambled(&mut Random::new(seed));
            let scramble = Symmetry::random(copy.layout(), &mut Random::new(seed));
            assert_eq!(oracle_solutions(copy.view(), usize::MAX), moved(scramble), "{puzzle:?}");
            assert!(Fingerprint::of(copy.view()).is_equivalent_to(&Fingerprint::of(puzzle.view())));
            turned += usize::from(copy.layout() != puzzle.layout());

            let empty = Puzzle::empty(copy.layout().clone());
            let grids = moved(Symmetry::random(puzzle.layout(), &mut Random::new(seed)));
            assert!(grids.iter().all(|grid| empty.view().verify(grid).is_ok()), "{puzzle:?}");
        }
    }
    assert!(turned > 20);
}

#[test]
fn fingerprints_tell_constraints_apart() {
    let empty = ".".repeat(16);
    let [three, four, plain] = [with_cage(&empty, 3), with_cage(&empty, 4), empty.parse().unwrap()]
        .map(|puzzle| Fingerprint::of(puzzle.view()));
    assert!(!three.is_equivalent_to(&four) && !three.is_equivalent_to(&plain));
}

#[test]
fn the_searches_that_can_be_paused_refuse_constraints() {
    let (puzzle, limits) = (killer(), Limits::none());
    let walk = Search::run(puzzle.view(), &limits, None, |search| {
        Walk::new(puzzle.view(), Anneal::default(), 0, search).map_continue(drop)
    });
    let learning = Search::run(puzzle.view(), &limits, None, |search| {
        Learning::new(puzzle.view(), search).map_continue(drop)
    });
    assert!(is_refusal(walk.count()) && is_refusal(learning.count()));
}

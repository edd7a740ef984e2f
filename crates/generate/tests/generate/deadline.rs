use crate::{ESCARGOT, make};
use nonet_generate::grid::{Batch, Layout, Puzzle, PuzzleView};
use nonet_generate::strategy::{End, Limits, Outcome, SolveError, Solver, Strategy, Visitor};
use nonet_generate::{Generator, Minimizer};
use nonet_logic::EffortMeter;
use nonet_propagate::Propagate;
use std::time::Duration;

const HOUR: Duration = Duration::from_secs(3600);

/// A real solver behind a check, which may refuse.
struct Checked<F>(F);

impl<F: FnMut(&Limits) -> bool + Send> Solver for Checked<F> {
    fn search(&mut self, puzzle: PuzzleView, limits: &Limits, visit: Option<Visitor>) -> Outcome {
        match (self.0)(limits) {
            true => Propagate::default().solver().search(puzzle, limits, visit),
            false => End::Timeout.into(),
        }
    }
}

#[test]
fn the_searches_for_one_puzzle_share_its_limit() {
    type Job<'a> = &'a dyn Fn(&mut dyn Solver, Duration) -> bool;
    let puzzle: Puzzle = ESCARGOT.parse().unwrap();
    let minimizing_times_out: Job = &|solver, limit| {
        let minimizer = Minimizer::default().with_total_timeout(limit);
        minimizer.minimize(solver, puzzle.view()) == Err(SolveError::Timeout.into())
    };
    let measuring_times_out: Job = &|solver, limit| {
        let meter = EffortMeter::default().with_total_timeout(limit);
        meter.measure(solver, puzzle.view()) == Err(SolveError::Timeout.into())
    };
    for times_out in [minimizing_times_out, measuring_times_out] {
        // Refusing the short trial of a batch makes each search ask for all the time that is left.
        let mut offered = Vec::new();
        let mut recorder = Checked(|limits: &Limits| {
            let time = limits.timeout().filter(|&time| time > HOUR / 2);
            offered.extend(time);
            time.is_some()
        });
        assert!(!times_out(&mut recorder, HOUR));
        assert!(offered.is_sorted_by(|earlier, later| earlier >= later));
        assert!(offered[0] <= HOUR && offered[offered.len() - 1] < offered[0], "{offered:?}");
        assert!(times_out(&mut Checked(|_: &Limits| true), Duration::ZERO));
    }
}

#[test]
fn each_puzzle_of_a_batch_has_the_whole_limit() {
    let mut batch = Batch::new(Layout::classic());
    for puzzle in make(&Generator::new(Layout::classic()).with_givens(30..=81), 3) {
        batch.push(puzzle.view()).unwrap();
    }
    let mut needy = Checked(|limits: &Limits| limits.timeout().is_none_or(|time| time > HOUR / 2));

    let expected = Minimizer::default().minimize_batch(&mut needy, batch.view());
    assert!(expected.iter().all(Result::is_ok));
    let minimizer = Minimizer::default().with_total_timeout(HOUR);
    assert_eq!(minimizer.minimize_batch(&mut needy, batch.view()), expected);

    let expected = EffortMeter::default().measure_batch(&mut needy, batch.view());
    assert!(expected.iter().all(Result::is_ok));
    let meter = EffortMeter::default().with_total_timeout(HOUR);
    assert_eq!(meter.measure_batch(&mut needy, batch.view()), expected);
}

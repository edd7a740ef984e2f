use crate::{ESCARGOT, make};
use nonet_generate::Generator;
use nonet_generate::grid::{Batch, Layout, Puzzle, PuzzleView};
use nonet_generate::strategy::{
    Counters, End, Limits, Outcome, SolveError, Solver, Strategy, Visitor,
};
use nonet_logic::{EffortError, EffortMeter};
use nonet_simd::Simd;

/// Guesses 0, 1, 2 and so on times, or keeps no count.
struct Scripted(Option<u64>);

impl Solver for Scripted {
    fn search(&mut self, _: PuzzleView<'_>, _: &Limits, _: Option<Visitor<'_>>) -> Outcome {
        let counters = self.0.map_or(Counters::UNKNOWN, |guesses| Counters::new(guesses, 0));
        self.0 = self.0.map(|guesses| guesses + 1);
        Outcome::new(End::Exhausted, 1, counters)
    }
}

#[test]
fn effort_is_the_mean_of_the_guesses() {
    let (puzzle, meter): (Puzzle, _) =
        (ESCARGOT.parse().unwrap(), EffortMeter::default().with_scrambles(4));
    assert_eq!(meter.measure(&mut Scripted(Some(0)), puzzle.view()).unwrap().to_string(), "1.5");
    assert_eq!(meter.measure(&mut Scripted(None), puzzle.view()), Err(EffortError::NoCounter));
}

#[test]
fn a_puzzle_has_the_same_effort_alone_and_in_a_batch() {
    let mut puzzles = make(&Generator::new(Layout::classic()), 100);
    puzzles.push(ESCARGOT.parse().unwrap());
    puzzles.push(ESCARGOT.replacen('.', "1", 1).parse().unwrap());
    let mut batch = Batch::new(Layout::classic());
    puzzles.iter().for_each(|puzzle| batch.push(puzzle.view()).unwrap());

    let (meter, mut solver) = (EffortMeter::default(), Simd::default().solver());
    let alone: Vec<_> =
        puzzles.iter().map(|puzzle| meter.measure(&mut *solver, puzzle.view())).collect();
    assert_eq!(meter.measure_batch(&mut *solver, batch.view()), alone);
    assert!(alone[100].clone().unwrap().mean_guesses() > 5.0);
    assert_eq!(alone[101], Err(SolveError::Invalid.into()));
}

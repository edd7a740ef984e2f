//! The digits that each cell holds in some solution.

use crate::{Answers, End, Limits, Outcome, Solver};
use nonet_grid::{Batch, DigitSet, Puzzle, PuzzleView, Random};
use std::ops::ControlFlow::{self, Break, Continue};

/// A puzzle that is nearly unique has no more solutions than this, and one search then lists them all.
const MOST_LISTED: u64 = 200;
/// Enough searches to fill the lanes of a vector solver.
const PROBES_AT_ONCE: usize = 32;

/// What is known of a puzzle's *true candidates*: the digits that a cell holds in some solution.
///
/// Searching for each digit of each cell would take hundreds of searches. But one solution shows a
/// true candidate in every cell, and one search that fails rules out several of a cell's digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrueCandidates {
    found: Vec<DigitSet>,
    undecided: Vec<DigitSet>,
}

impl TrueCandidates {
    /// Decides every candidate, unless the search ends otherwise than [exhausted](End::Exhausted).
    /// The time limit bounds all its searches together.
    pub fn find(solver: &mut dyn Solver, puzzle: PuzzleView<'_>, limits: &Limits) -> (Self, End) {
        let mut undecided = puzzle.open_candidates();
        for (digits, &given) in undecided.iter_mut().zip(puzzle.givens()) {
            *digits = digits.with(given);
        }
        let mut known = Self { found: vec![DigitSet::EMPTY; undecided.len()], undecided };
        let end = solver.find_candidates(puzzle, limits, &mut known).unwrap_or_else(|| {
            limits.for_all_searches(|limits| known.probe(solver, puzzle, limits))
        });
        if end == End::Exhausted {
            known.undecided.fill(DigitSet::EMPTY);
        }
        (known, end)
    }

    /// Those of a puzzle that has this solution and no other.
    pub fn of_only_solution(solution: &[u8]) -> Self {
        let found = solution.iter().map(|&digit| DigitSet::single(digit)).collect();
        Self { found, undecided: vec![DigitSet::EMPTY; solution.len()] }
    }

    /// The digits that each cell holds in a solution that was found.
    pub fn found(&self) -> &[DigitSet] {
        &self.found
    }

    /// The digits of each cell that were neither found nor ruled out.
    pub fn undecided(&self) -> &[DigitSet] {
        &self.undecided
    }

    /// For a solver: notes a solution.
    pub fn add_solution(&mut self, solution: &[u8]) {
        for ((found, undecided), &digit) in
            self.found.iter_mut().zip(&mut self.undecided).zip(solution)
        {
            found.insert(digit);
            undecided.remove(digit);
        }
    }

    /// For a solver: notes that none of the undecided `digits` of `cell` is in a solution.
    pub fn rule_out(&mut self, cell: usize, digits: DigitSet) {
        self.undecided.get_mut(cell).into_iter().for_each(|own| *own = *own - digits);
    }

    /// In each cell that has several true candidates, those that only one solution holds, so that
    /// giving one makes the puzzle unique. If the search is not exhausted, there may be more.
    pub fn making_unique(
        &self,
        solver: &mut dyn Solver,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
    ) -> (Vec<DigitSet>, End) {
        let mut unique = vec![DigitSet::EMPTY; self.found.len()];
        let open = self.found.iter().enumerate().filter(|(_, digits)| digits.has_several());
        let all = Vec::from_iter(
            open.flat_map(|(cell, digits)| digits.iter().map(move |digit| (cell, digit))),
        );
        let (mut batch, mut answers) =
            (Batch::new(puzzle.layout().clone()), Answers::counts_only());
        let end = limits.for_all_searches(|limits| {
            for some in all.chunks(PROBES_AT_ONCE) {
                batch.clear();
                for &(cell, digit) in some {
                    push(&mut batch, self.limited_to(cell, DigitSet::single(digit)).collect());
                }
                solver.search_batch(batch.view(), &limits.clone().with_solutions(2), &mut answers);
                for (&(cell, digit), outcome) in some.iter().zip(answers.outcomes()) {
                    if solutions_of(outcome)? == 1 {
                        unique[cell].insert(digit);
                    }
                }
            }
            Continue(())
        });
        (unique, end)
    }

    /// Asks any solver, again and again, for a solution in which some cell holds an undecided digit.
    fn probe(
        &mut self,
        solver: &mut dyn Solver,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
    ) -> ControlFlow<End> {
        let layout = puzzle.layout();
        // In a large grid, or under constraints, a search is slow. There the probes go one at a time, so
        // that none looks for a digit that the last solution has shown.
        let is_quick = layout.side() <= 16 && !layout.has_constraints();
        let (listed, at_once) = if is_quick { (MOST_LISTED, PROBES_AT_ONCE) } else { (2, 1) };
        let mut add = |solution: &[u8]| {
            self.add_solution(solution);
            Continue(())
        };
        match solver.search(puzzle, &limits.clone().with_solutions(listed), Some(&mut add)).end() {
            End::Enough => {}
            end => return Break(end.clone()),
        }
        let (mut batch, mut answers) = (Batch::new(layout.clone()), Answers::with_solutions());
        let (mut random, mut solution) = (Random::new(0), Vec::new());
        loop {
            let open = self.undecided.iter().copied().enumerate();
            let mut probes = Vec::from_iter(open.filter(|(_, digits)| !digits.is_empty()));
            if probes.is_empty() {
                return Continue(());
            }
            random.shuffle(&mut probes);
            probes.truncate(at_once);
            // A solver tries digits in one order, and would give much the same grid each time. So
            // each probe has its digits renamed, wherever the rules do not depend on their values.
            let mut renamings = Vec::new();
            batch.clear();
            for &(cell, digits) in &probes {
                let mut names = Vec::from_iter(0..=layout.side() as u8);
                if layout.ignores_values() {
                    random.shuffle(&mut names[1..]);
                }
                let renamed =
                    |set: DigitSet| set.iter().map(|old| names[usize::from(old)]).collect();
                push(&mut batch, self.limited_to(cell, digits).map(renamed).collect());
                renamings.push(names);
            }
            solver.search_batch(batch.view(), &limits.clone().with_solutions(1), &mut answers);
            for (index, (&(cell, digits), names)) in probes.iter().zip(renamings).enumerate() {
                solutions_of(&answers.outcomes()[index])?;
                let Some(renamed) = answers.solution(index) else {
                    self.rule_out(cell, digits);
                    continue;
                };
                let mut old_names = [0; 256];
                (0..=u8::MAX).zip(names).for_each(|(old, new)| old_names[usize::from(new)] = old);
                solution.clear();
                solution.extend(renamed.iter().map(|&new| old_names[usize::from(new)]));
                self.add_solution(&solution);
            }
        }
    }

    /// The candidates that may still be true, but with only `digits` in `cell`.
    fn limited_to(&self, cell: usize, digits: DigitSet) -> impl Iterator<Item = DigitSet> {
        let possible = self.found.iter().zip(&self.undecided).map(|(&one, &other)| one | other);
        possible.enumerate().map(move |(own, possible)| if own == cell { digits } else { possible })
    }
}

fn push(batch: &mut Batch, marks: Vec<DigitSet>) {
    let puzzle = Puzzle::from_marks(batch.layout().clone(), marks);
    puzzle.and_then(|puzzle| batch.push(puzzle.view())).expect("the marks came from this layout");
}

/// How many solutions a probe found. One whose digit clashes with a given has none.
fn solutions_of(outcome: &Outcome) -> ControlFlow<End, u64> {
    match outcome.end() {
        End::Exhausted | End::Enough | End::Invalid => Continue(outcome.solutions()),
        end => Break(end.clone()),
    }
}

//! Explanations and hints that may use every technique, because the solutions are counted first.

use crate::{Explainer, Explanation, Hint, Mistake, Step};
use nonet_grid::{DigitSet, Puzzle, PuzzleView};
use nonet_strategy::{Deadline, Limits, Solutions, SolveError, Solver};

/// Explains puzzles and gives hints, with a search to tell what logic cannot: whether there is
/// exactly one solution, and whether a player has strayed from it. No step rests on the search,
/// but those that assume one solution are taken only once it has shown that.
///
/// ```
/// use nonet_logic::grid::{DigitSet, Puzzle};
/// use nonet_logic::strategy::Strategy;
/// use nonet_logic::{Hint, Tutor};
///
/// let mut solver = nonet_propagate::Propagate::default().solver();
/// let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
/// let entry = (1, DigitSet::single(4));
/// let Hint::Mistakes(mistakes) = Tutor::default().hint(&mut *solver, puzzle.view(), &[entry])? else {
///     panic!("r1c2 is 2");
/// };
/// assert_eq!(mistakes[0].to_string(), "the entry 4 in r1c2 is wrong");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tutor {
    explainer: Explainer,
    limits: Limits,
}

/// With every technique, and no time limit.
impl Default for Tutor {
    fn default() -> Self {
        Self::new(Explainer::new())
    }
}

impl Tutor {
    /// With the techniques and words of `explainer`.
    pub fn new(explainer: Explainer) -> Self {
        Self { explainer, limits: Limits::solutions(2) }
    }

    /// Gives each puzzle the cancel flag of `limits`, and its time limit for all the work together.
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits: limits.with_solutions(2), ..self }
    }

    /// The steps of a solve, and how many solutions there are. If the limits end the logic, the
    /// steps so far are kept, and their ending is [unfinished](crate::Ending::Unfinished).
    ///
    /// # Errors
    /// If the givens clash or break a constraint, or the search fails.
    pub fn explain(
        &self,
        solver: &mut dyn Solver,
        puzzle: PuzzleView<'_>,
    ) -> Result<(Explanation, Solutions), SolveError> {
        let mut work = self.start(solver);
        if !puzzle.is_consistent() {
            return Err(SolveError::Invalid);
        }
        let (solutions, _) = work.search(puzzle)?;
        Ok((work.explain(puzzle, solutions, &|_| false)?, solutions))
    }

    /// The next step from a player's position, or what is wrong with it.
    ///
    /// A step that only removes candidates is lost on a player who has not pencilled those in: they
    /// would get it again and again. So the hint then goes on, to a digit or to a mark that they have.
    ///
    /// The position is the puzzle, with any pencil marks of its own, and the player's `notes`: for
    /// some cells, numbered from 0 in reading order, the digit entered or the marks left. A note
    /// narrows what the puzzle allows in its cell, and never widens it.
    ///
    /// If the position cannot be finished, each wrong entry and each erased mark that is needed is
    /// a [`Mistake`]. If the givens alone have one solution, all marks are taken to be the player's.
    /// Where entries cannot be told from givens, it names the cells of which
    /// [any one could be cleared](Mistake::OneOf) to leave a solution.
    ///
    /// # Errors
    /// If the position has no solution and no cell can be blamed, or the
    /// limits end the work. [`Invalid`](SolveError::Invalid) if a note does not fit the layout, or
    /// has only digits that the puzzle itself forbids in its cell.
    pub fn hint(
        &self,
        solver: &mut dyn Solver,
        puzzle: PuzzleView<'_>,
        notes: &[(usize, DigitSet)],
    ) -> Result<Hint, SolveError> {
        let mut work = self.start(solver);
        let layout = puzzle.layout();
        let mut marks: Vec<DigitSet> =
            (0..layout.cell_count()).map(|cell| puzzle.candidates(cell)).collect();
        for &(cell, digits) in notes {
            let allowed = digits & puzzle.candidates(cell);
            let fits = (digits - DigitSet::up_to(layout.side())).is_empty();
            if !fits || (allowed.is_empty() && !digits.is_empty()) {
                return Err(SolveError::Invalid);
            }
            *marks.get_mut(cell).ok_or(SolveError::Invalid)? = allowed;
        }
        let position =
            Puzzle::from_marks(layout.clone(), marks).map_err(|_| SolveError::Invalid)?;
        let position = position.view();

        let (solutions, _) = work.search(position)?;
        if solutions == Solutions::None {
            return work.find_mistakes(puzzle, position).map(Hint::Mistakes);
        }
        let mut has_marks = vec![puzzle.marks().is_some(); layout.cell_count()];
        notes.iter().for_each(|&(cell, _)| has_marks[cell] = true);
        let can_be_written = |step: &Step| {
            step.placement().is_some() || step.removals().iter().any(|one| has_marks[one.cell()])
        };
        let are_enough = |steps: &[Step]| steps.last().is_some_and(can_be_written);
        let Explanation { steps, digits, .. } = work.explain(position, solutions, &are_enough)?;
        if are_enough(&steps) {
            Ok(Hint::Steps(needed_for_last(steps)))
        } else if !digits.contains(&0) {
            Ok(Hint::Solved)
        } else if work.must_stop() {
            Err(work.interruption())
        } else if steps.is_empty() {
            Ok(Hint::Stalled(solutions))
        } else {
            Ok(Hint::Steps(steps))
        }
    }

    fn start<'a>(&'a self, solver: &'a mut dyn Solver) -> Work<'a> {
        Work { tutor: self, solver, deadline: self.limits.deadline() }
    }
}

/// The last of `steps`, and those that it may rest on. The others are easier, but lead elsewhere.
fn needed_for_last(steps: Vec<Step>) -> Vec<Step> {
    let mut needed: Vec<Step> = Vec::new();
    for step in steps.into_iter().rev() {
        if needed.is_empty() || needed.iter().any(|later| later.may_rest_on(&step)) {
            needed.push(step);
        }
    }
    needed.reverse();
    needed
}

/// The work on one puzzle, under one deadline.
struct Work<'a> {
    tutor: &'a Tutor,
    solver: &'a mut dyn Solver,
    deadline: Deadline,
}

impl Work<'_> {
    fn must_stop(&self) -> bool {
        self.tutor.limits.is_cancelled() || self.deadline.has_passed()
    }

    fn interruption(&self) -> SolveError {
        if self.tutor.limits.is_cancelled() { SolveError::Cancelled } else { SolveError::Timeout }
    }

    /// How many solutions there are, and the cells of one if there is any.
    fn search(&mut self, puzzle: PuzzleView<'_>) -> Result<(Solutions, Vec<u8>), SolveError> {
        let mut solution = puzzle.givens().to_vec();
        if !puzzle.is_consistent() {
            return Ok((Solutions::None, solution));
        }
        let mut solver = self.deadline.bound(self.solver);
        let outcome = solver.search_keeping_first(puzzle, &self.tutor.limits, &mut solution);
        Ok((Solutions::of(&outcome)?, solution))
    }

    fn explain(
        &self,
        puzzle: PuzzleView<'_>,
        solutions: Solutions,
        are_enough: &dyn Fn(&[Step]) -> bool,
    ) -> Result<Explanation, SolveError> {
        let explainer =
            self.tutor.explainer.clone().with_one_solution(solutions == Solutions::Unique);
        explainer
            .explain_until(puzzle, are_enough, &|| self.must_stop())
            .ok_or_else(|| self.interruption())
    }

    /// Why `position` has no solution.
    fn find_mistakes(
        &mut self,
        puzzle: PuzzleView<'_>,
        position: PuzzleView<'_>,
    ) -> Result<Vec<Mistake>, SolveError> {
        let layout = puzzle.layout();
        let cells = 0..layout.cell_count();
        let givens = PuzzleView::new(layout, puzzle.givens()).map_err(|_| SolveError::Invalid)?;
        let mut is_solvable = false;
        for original in [givens, puzzle] {
            match self.search(original)? {
                (Solutions::Unique, solution) => {
                    let compare = |cell| Mistake::against(position, cell, solution[cell]);
                    return Ok(cells.filter_map(compare).collect());
                }
                (solutions, _) => is_solvable = solutions == Solutions::Multiple,
            }
        }

        // Nothing tells the player's digits from the givens, or no one solution is the right one.
        // A cell is to blame if there is a solution without what it holds.
        let marks: Vec<DigitSet> = cells.clone().map(|cell| position.candidates(cell)).collect();
        let (all, mut suspects) = (DigitSet::up_to(layout.side()), Vec::new());
        for cell in cells {
            let mut freed = marks.clone();
            freed[cell] = if is_solvable { puzzle.candidates(cell) } else { all };
            if freed[cell] != marks[cell]
                && let Ok(freed) = Puzzle::from_marks(layout.clone(), freed)
                && self.search(freed.view())?.0 != Solutions::None
            {
                suspects.push(cell);
            }
        }
        match suspects[..] {
            [] if puzzle.is_consistent() => Err(SolveError::Unsolvable),
            [] => Err(SolveError::Invalid),
            _ => Ok(vec![Mistake::OneOf(layout.positions(&suspects))]),
        }
    }
}

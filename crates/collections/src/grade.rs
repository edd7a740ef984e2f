//! Grading someone's answers, such as a neural network's.

use nonet_grid::{Batch, BatchView, PuzzleView};
use nonet_strategy::{Answers, Limits, SolveError, Solver};

/// What an answer is worth.
///
/// ```
/// use nonet_collections::grid::Puzzle;
/// use nonet_collections::{Grade, GradeStatus};
///
/// let puzzle: Puzzle = "12.43..22.4141.3".parse()?;
/// let solution = Ok(vec![1, 2, 3, 4, 3, 4, 1, 2, 2, 3, 4, 1, 4, 1, 2, 3]);
/// let answer = [1, 2, 3, 4, 3, 4, 1, 2, 2, 3, 4, 1, 4, 1, 0, 3];
/// let grade = Grade::new(puzzle.view(), Some(&answer), &solution)?;
/// assert_eq!((grade.status, grade.blanks_right), (GradeStatus::Wrong, Some(0.8)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Grade {
    /// Whether it is right.
    pub status: GradeStatus,
    /// The share of the blanks that it fills as the solution does, from 0 to 1. It is 0 if the answer
    /// changes a given, and unknown for another wrong answer if no solution was found in time.
    pub blanks_right: Option<f64>,
    /// Why it is wrong or missing, if that is known.
    pub fault: Option<String>,
}

/// Whether an answer is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GradeStatus {
    /// It is a solution, though perhaps one of several.
    Correct,
    /// It is a grid with a mistake or a blank.
    Wrong,
    /// It has no grid of the puzzle's size.
    Missing,
}

impl GradeStatus {
    /// The word in the `status` column.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Wrong => "wrong",
            Self::Missing => "missing",
        }
    }
}

impl Grade {
    /// That of any solution.
    pub const CORRECT: Self =
        Self { status: GradeStatus::Correct, blanks_right: Some(1.0), fault: None };

    /// Checks `answer` by the rules alone, so any valid solution is correct, even if another one is
    /// stored. The [`solution`](Self::reference_solutions) serves only to score a wrong answer.
    ///
    /// # Errors
    /// If the puzzle has no solution, so that no answer could be right.
    pub fn new(
        puzzle: PuzzleView<'_>,
        answer: Option<&[u8]>,
        solution: &Result<Vec<u8>, SolveError>,
    ) -> Result<Self, SolveError> {
        let checked = answer.map(|cells| (cells, puzzle.verify(cells)));
        let (status, blanks_right, fault) = match (checked, solution) {
            (Some((_, Ok(()))), _) => return Ok(Self::CORRECT),
            (_, Err(error @ (SolveError::Invalid | SolveError::Unsolvable))) => {
                return Err(error.clone());
            }
            (None, _) => (GradeStatus::Missing, Some(0.0), None),
            (Some((cells, Err(fault))), _) => {
                let share = blanks_right(puzzle, cells, solution.as_deref().ok());
                (GradeStatus::Wrong, share, Some(fault.to_string()))
            }
        };
        Ok(Self { status, blanks_right, fault })
    }

    /// A solution to score by for each of the `wanted` puzzles of `batch`: the `stored` one if that is
    /// right, or else the first that `solver` finds within the time limit of `limits`.
    pub fn reference_solutions(
        solver: &mut dyn Solver,
        batch: BatchView<'_>,
        wanted: &[usize],
        stored: impl Fn(usize) -> Option<Vec<u8>>,
        limits: &Limits,
    ) -> Vec<Result<Vec<u8>, SolveError>> {
        let mut unknown = Batch::new(batch.layout().clone());
        let known = wanted.iter().filter_map(|&index| Some((batch.get(index)?, stored(index))));
        let known = Vec::from_iter(known.map(|(puzzle, stored)| {
            let right = stored.filter(|cells| puzzle.verify(cells).is_ok());
            if right.is_none() {
                unknown.push(puzzle).expect("the puzzles of a batch fit another");
            }
            right
        }));
        let (mut answers, mut searched) = (Answers::with_solutions(), 0..);
        if !unknown.is_empty() {
            solver.search_batch(unknown.view(), &limits.clone().with_solutions(1), &mut answers);
        }
        let mut next_found = || {
            let index = searched.next().unwrap_or(0);
            let error = || answers.outcomes().get(index).and_then(|outcome| outcome.count().err());
            answers
                .solution(index)
                .map(<[u8]>::to_vec)
                .ok_or_else(|| error().unwrap_or(SolveError::Unsolvable))
        };
        known.into_iter().map(|known| known.map_or_else(&mut next_found, Ok)).collect()
    }
}

fn blanks_right(puzzle: PuzzleView<'_>, answer: &[u8], solution: Option<&[u8]>) -> Option<f64> {
    let cells = || puzzle.givens().iter().zip(answer);
    // Such a grid answers another puzzle, and any full grid gets some blanks right by chance.
    if cells().any(|(&given, &digit)| given != 0 && given != digit) {
        return Some(0.0);
    }
    let right =
        cells().zip(solution?).filter(|&((&given, ours), theirs)| given == 0 && ours == theirs);
    Some(right.count() as f64 / (puzzle.givens().len() - puzzle.given_count()).max(1) as f64)
}

/// Grades added up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GradeTotals {
    /// Answers that are solutions.
    pub correct: u64,
    /// Answers that are not.
    pub wrong: u64,
    /// Answers with no grid.
    pub missing: u64,
    /// Puzzles that are unreadable or have no solution. They count towards no share.
    pub ungraded: u64,
    scored: u64,
    blanks_right: f64,
}

impl GradeTotals {
    /// Counts one more puzzle, which may have no grade.
    pub fn add(&mut self, grade: Option<&Grade>) {
        *match grade.map(|grade| grade.status) {
            Some(GradeStatus::Correct) => &mut self.correct,
            Some(GradeStatus::Wrong) => &mut self.wrong,
            Some(GradeStatus::Missing) => &mut self.missing,
            None => &mut self.ungraded,
        } += 1;
        if let Some(share) = grade.and_then(|grade| grade.blanks_right) {
            self.scored += 1;
            self.blanks_right += share;
        }
    }

    /// Counts the puzzles of `other` too.
    pub fn merge(&mut self, other: &Self) {
        self.correct += other.correct;
        self.wrong += other.wrong;
        self.missing += other.missing;
        self.ungraded += other.ungraded;
        self.scored += other.scored;
        self.blanks_right += other.blanks_right;
    }

    /// How many puzzles were counted, graded or not.
    pub const fn puzzles(&self) -> u64 {
        self.graded() + self.ungraded
    }

    const fn graded(&self) -> u64 {
        self.correct + self.wrong + self.missing
    }

    /// The share of the graded puzzles whose answer is correct.
    pub fn accuracy(&self) -> Option<f64> {
        (self.graded() > 0).then(|| self.correct as f64 / self.graded() as f64)
    }

    /// The mean of the known [shares](Grade::blanks_right), in which a missing answer is 0.
    pub fn blanks_right(&self) -> Option<f64> {
        (self.scored > 0).then(|| self.blanks_right / self.scored as f64)
    }
}

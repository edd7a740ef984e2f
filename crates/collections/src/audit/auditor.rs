//! Which puzzles of a collection have faults, and which a cleaned collection keeps.

use super::equivalence::Digest;
use super::{Duplicate, Examination, Fault, Ledger, Undecided};
use nonet_grid::PuzzleView;
use nonet_strategy::{Solutions, SolveError};
use std::collections::HashMap;
use std::fmt::Display;

/// What an [`Auditor`] makes of one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Findings {
    /// Each of its faults, with the cause in words.
    pub faults: Vec<(Fault, String)>,
    /// Whether a cleaned collection keeps it.
    pub is_kept: bool,
}

/// Judges a collection's puzzles in order. A place `P` names a puzzle in messages, such as its line.
///
/// Of the puzzles that are equivalent to each other, a cleaned collection keeps the first that has
/// no fault of its own. Only hashes and places are remembered, never the puzzles.
///
/// ```
/// use nonet_collections::grid::Puzzle;
/// use nonet_collections::strategy::{Limits, Strategy};
/// use nonet_collections::{Auditor, Examination, Fault};
///
/// let puzzle: Puzzle = "12.43..22.4141.3".parse()?;
/// let mut solver = nonet_propagate::Propagate::default().solver();
/// let sound = Examination::of_batch(&mut *solver, puzzle.view().into(), &Limits::none()).remove(0);
/// let mislabelled = sound.clone().with_wrong_solution(Some("r1c1 is wrong".to_owned()));
///
/// let mut auditor = Auditor::new();
/// let findings = [(1, &mislabelled), (2, &sound), (3, &sound)]
///     .map(|(line, examination)| auditor.judge(line, puzzle.view(), examination));
/// assert_eq!(findings.each_ref().map(|found| found.is_kept), [false, true, false]);
/// assert_eq!(findings[2].faults, [(Fault::ExactDuplicate, "the same as 1".to_owned())]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Auditor<P> {
    seen: Ledger<P>,
    excluded: Ledger<P>,
    excluded_solutions: HashMap<Digest, P>,
    /// Puzzles whose first copy was faulty, and those of them for which a later copy stands in.
    faulty: Ledger<()>,
    replaced: Ledger<()>,
}

impl<P: Clone + Display> Auditor<P> {
    /// An auditor that has seen nothing.
    pub fn new() -> Self {
        let (seen, excluded, excluded_solutions, faulty, replaced) = Default::default();
        Self { seen, excluded, excluded_solutions, faulty, replaced }
    }

    /// Notes a puzzle of another collection, such as a test set. No puzzle that is judged later may
    /// overlap it or, if both were [examined for that](Examination::of_batch_with_solutions), share
    /// its solution.
    ///
    /// # Errors
    /// If it or its solution is [undecided](Fault::UndecidedInOther). The puzzle is noted all the same.
    pub fn exclude(&mut self, place: P, examination: &Examination) -> Result<(), Undecided> {
        self.excluded.record(examination.fingerprint, place.clone());
        if let Some(class) = examination.solution.class() {
            self.excluded_solutions.entry(class.digest).or_insert(place);
        }
        examination.undecided().map_or(Ok(()), Err)
    }

    /// Judges the next puzzle, given its `examination`.
    pub fn judge(
        &mut self,
        place: P,
        puzzle: PuzzleView<'_>,
        examination: &Examination,
    ) -> Findings {
        let Examination { fingerprint, ref solutions, ref wrong_solution, solution } = *examination;
        let wrong = wrong_solution.clone().map(|cause| (Fault::WrongSolution, cause));
        let overlap = self.excluded.find(fingerprint).map(|other| (Fault::Overlap, repeats(other)));
        let overlap = overlap.or_else(|| {
            let other = self.excluded_solutions.get(&solution.class()?.digest)?;
            Some((
                Fault::SharedSolution,
                format!("its solution is that of {other}, or equivalent to it"),
            ))
        });
        let search = search_fault(puzzle, solutions);
        // A record is counted as undecided only once, however many reasons there are.
        let undecided = examination
            .undecided()
            .filter(|_| !matches!(search, Some((Fault::Undecided, _))))
            .map(|cause| (Fault::Undecided, cause.to_string()));
        let mut faults: Vec<_> =
            [search, undecided, wrong, overlap].into_iter().flatten().collect();
        let is_sound = faults.is_empty();

        let Some(earlier) = self.seen.record(fingerprint, place) else {
            if !is_sound {
                self.faulty.record(fingerprint, ());
            }
            return Findings { faults, is_kept: is_sound };
        };
        faults.push(match earlier {
            Duplicate::Exact(_) => (Fault::ExactDuplicate, repeats(earlier)),
            Duplicate::Equivalent(_) => (Fault::EquivalentDuplicate, repeats(earlier)),
        });
        let is_kept = is_sound
            && self.faulty.find(fingerprint).is_some()
            && self.replaced.record(fingerprint, ()).is_none();
        Findings { faults, is_kept }
    }
}

impl<P: Clone + Display> Default for Auditor<P> {
    fn default() -> Self {
        Self::new()
    }
}

fn search_fault(
    puzzle: PuzzleView<'_>,
    solutions: &Result<Solutions, SolveError>,
) -> Option<(Fault, String)> {
    Some(match solutions {
        Ok(Solutions::Unique) => return None,
        Ok(Solutions::Multiple) => {
            (Fault::Multiple, "the puzzle has more than one solution".into())
        }
        Ok(Solutions::None) => (Fault::Unsolvable, SolveError::Unsolvable.to_string()),
        Err(error @ SolveError::Invalid) => (Fault::Invalid, error.describe(puzzle)),
        Err(error) => (Fault::Undecided, error.to_string()),
    })
}

fn repeats(earlier: Duplicate<impl Display>) -> String {
    match earlier {
        Duplicate::Exact(place) => format!("the same as {place}"),
        Duplicate::Equivalent(place) => format!("equivalent to {place}"),
    }
}

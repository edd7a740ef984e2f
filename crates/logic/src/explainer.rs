use crate::board::Board;
use crate::geometry::Geometry;
use crate::set::LARGEST_SMALL_SIDE;
use crate::walk::{Choice, Shortfall, Walk};
use crate::words::Words;
use crate::{Ending, Explanation, Step, Technique};
use nonet_grid::{Alphabet, PuzzleView};

/// Solves puzzles as a person would, always by the easiest step, and says why each step holds.
///
/// ```
/// use nonet_logic::{Ending, Explainer, Technique, grid::Puzzle};
///
/// let puzzle: Puzzle = "123. .... .... ....".parse()?;
/// let explanation = Explainer::new().with_techniques([Technique::NakedSingle]).explain(puzzle.view());
/// assert_eq!(explanation.digits()[3], 4);
/// assert_eq!(explanation.ending(), &Ending::Stalled);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Explainer {
    techniques: Vec<Technique>,
    alphabet: Option<Alphabet>,
    has_proofs: bool,
    is_unique: bool,
}

impl Explainer {
    /// Uses every technique, writes digits as numbers, and gives chains in outline.
    ///
    /// Some techniques wait until the puzzle is [known to have one solution](Self::with_one_solution).
    /// [`Tutor`](crate::Tutor) finds that out first.
    pub fn new() -> Self {
        Self {
            techniques: Technique::ALL.to_vec(),
            alphabet: None,
            has_proofs: false,
            is_unique: false,
        }
    }

    /// Gives each chain its whole proof, in numbered sentences and in [notation](Step::notation).
    /// That can run to hundreds of lines a step.
    pub fn with_proofs(self, has_proofs: bool) -> Self {
        Self { has_proofs, ..self }
    }

    /// Says whether each puzzle is known to have exactly one solution. Until then, the techniques
    /// that [assume so](Technique::assumes_one_solution) are left out. So are nested chains, which
    /// could take hours to stall on a puzzle with several.
    pub fn with_one_solution(self, is_unique: bool) -> Self {
        Self { is_unique, ..self }
    }

    /// Uses only these techniques. The easiest still goes first, whatever their order here.
    pub fn with_techniques(mut self, techniques: impl IntoIterator<Item = Technique>) -> Self {
        self.techniques = techniques.into_iter().collect();
        self.techniques.sort_unstable();
        self.techniques.dedup();
        self
    }

    /// Writes digits as these symbols, in every puzzle that has no more digits than symbols.
    pub fn with_alphabet(mut self, alphabet: Alphabet) -> Self {
        self.alphabet = Some(alphabet);
        self
    }

    /// Takes steps until the grid is full, a contradiction shows, or no technique applies.
    pub fn explain(&self, puzzle: PuzzleView<'_>) -> Explanation {
        self.explain_up_to(puzzle, usize::MAX, &|| false).expect("nothing stops it")
    }

    /// Takes at most `max_steps`, and keeps those taken if `stop` returns true. Either way the
    /// ending is [`Unfinished`](Ending::Unfinished). `None` if it is stopped during set-up.
    pub fn explain_up_to(
        &self,
        puzzle: PuzzleView<'_>,
        max_steps: usize,
        stop: &dyn Fn() -> bool,
    ) -> Option<Explanation> {
        self.explain_until(puzzle, &|steps| steps.len() == max_steps, stop)
    }

    /// The same, until the steps so far are enough.
    pub(crate) fn explain_until(
        &self,
        puzzle: PuzzleView<'_>,
        are_enough: &dyn Fn(&[Step]) -> bool,
        stop: &dyn Fn() -> bool,
    ) -> Option<Explanation> {
        if puzzle.layout().side() <= LARGEST_SMALL_SIDE {
            self.explain_with::<1>(puzzle, are_enough, stop)
        } else {
            self.explain_with::<4>(puzzle, are_enough, stop)
        }
    }

    fn explain_with<const W: usize>(
        &self,
        puzzle: PuzzleView<'_>,
        are_enough: &dyn Fn(&[Step]) -> bool,
        stop: &dyn Fn() -> bool,
    ) -> Option<Explanation> {
        let words = Words::new(puzzle.layout(), self.alphabet.as_ref());
        let geometry = Geometry::<W>::new(puzzle.layout());
        let is_usable = |&one: &Technique| {
            self.is_unique || !(one.assumes_one_solution() || one >= Technique::NestedChain)
        };
        let techniques: Vec<Technique> =
            self.techniques.iter().copied().filter(is_usable).collect();
        let mut walk = Walk::new(Board::new(&geometry, puzzle, stop)?, &techniques, stop);
        let mut steps = Vec::new();
        let shortfall = loop {
            if are_enough(&steps) || !walk.board.is_open() {
                break Shortfall::Stopped;
            }
            match walk.step(|choice, board| self.put_into_words(choice, board, &words)) {
                Ok(step) => steps.push(step),
                Err(shortfall) => break shortfall,
            }
        };
        let board = &walk.board;

        let ending = match board.contradiction() {
            Some(contradiction) => Ending::Contradiction(contradiction.clone()),
            _ if !board.is_open() => Ending::Solved,
            _ if shortfall == Shortfall::Stopped => Ending::Unfinished,
            _ => Ending::Stalled,
        };
        let digits = board.digits().to_vec();
        let left = |(cell, &digit)| board.candidates(cell).iter().chain([digit]).collect();
        let candidates = digits.iter().enumerate().map(left).collect();
        let (puzzle, is_too_large) = (puzzle.to_puzzle(), shortfall == Shortfall::TooLarge);
        Some(Explanation { puzzle, steps, ending, is_too_large, digits, candidates, words })
    }

    fn put_into_words<const W: usize>(
        &self,
        Choice { technique, rating, pattern, effect }: Choice<'_, W>,
        board: &Board<'_, W>,
        words: &Words,
    ) -> Step {
        let (reason, notation) = self.has_proofs.then(|| pattern.proof(words)).flatten().unzip();
        Step {
            technique,
            cells: pattern.cells(board),
            action: effect.describe(words),
            reason: reason.unwrap_or_else(|| pattern.reason(board, words)),
            notation,
            effect: effect.clone(),
            rating,
            grounds: pattern.grounds(board).map(|all| {
                all.into_iter().map(|(cell, digits)| (cell, digits.resized())).collect()
            }),
        }
    }
}

impl Default for Explainer {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use nonet_grid::ConstraintKind;
    use nonet_strategy::conformance::{constrained_puzzles, sample_layouts, sample_puzzles};

    #[test]
    fn both_set_widths_give_the_same_steps() {
        // Without the singles, the harder techniques get their turn.
        let patterns = Technique::ALL.iter().copied().filter(|&one| one <= Technique::HiddenQuad);
        for easiest in [Technique::LastCell, Technique::DirectHiddenTriple] {
            let explainer =
                Explainer::new().with_techniques(patterns.clone().filter(|&one| one >= easiest));
            let layouts = sample_layouts();
            let plain = layouts.iter().flat_map(|layout| sample_puzzles(layout, 9, 1));
            let kinds = [ConstraintKind::Cage, ConstraintKind::Arrow];
            for puzzle in plain.chain(constrained_puzzles(&kinds, 12, 1)) {
                assert_eq!(
                    explainer.explain_with::<1>(puzzle.view(), &|_| false, &|| false),
                    explainer.explain_with::<4>(puzzle.view(), &|_| false, &|| false)
                );
            }
        }
    }
}

use crate::chains::MAX_CANDIDATES;
use crate::words::{Words, count};
use crate::{Contradiction, Step, sheet};
use nonet_grid::{DigitSet, Puzzle, Rule};
use std::fmt;

/// How far logic got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The grid is full. Every step was forced, so this is the only solution.
    Solved,
    /// No technique applies. The puzzle needs a harder one, or has several solutions, or none. Or
    /// it has too many candidates to look for chains among.
    Stalled,
    /// The puzzle has no solution.
    Contradiction(Contradiction),
    /// It was stopped early, as by a time limit. The steps taken still hold.
    Unfinished,
}

/// The steps of a solve, and where they lead.
///
/// Displays as a drawing of the puzzle, the numbered steps, the ending, and a drawing of the grid
/// with any candidates that remain. That text is for people, and may change between releases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub(crate) puzzle: Puzzle,
    pub(crate) steps: Vec<Step>,
    pub(crate) ending: Ending,
    /// Whether it stalled because there were too many candidates to look for chains.
    pub(crate) is_too_large: bool,
    pub(crate) digits: Vec<u8>,
    pub(crate) candidates: Vec<DigitSet>,
    pub(crate) words: Words,
}

impl Explanation {
    /// The steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// How far they got.
    pub fn ending(&self) -> &Ending {
        &self.ending
    }

    /// The hardest step, whose rating is the puzzle's if the steps solve it.
    pub fn hardest(&self) -> Option<&Step> {
        self.steps.iter().max_by_key(|step| (step.rating, step.technique))
    }

    /// The cells after the last step, in reading order, with 0 for a blank.
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// Each cell's candidates after the last step. A filled cell has its digit alone.
    pub fn candidates(&self) -> &[DigitSet] {
        &self.candidates
    }

    fn draw(&self, text_of: impl Fn(usize) -> String) -> String {
        sheet::draw(self.puzzle.layout(), text_of)
    }

    /// The puzzle, and a key to the houses that the steps name.
    fn write_start(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (puzzle, layout) = (self.puzzle.view(), self.puzzle.layout());
        let text_of = |cell: usize| match (puzzle.givens()[cell], puzzle.marks()) {
            (0, None) => ".".to_owned(),
            _ => self.words.marks(puzzle.candidates(cell)),
        };
        writeln!(f, "{}", self.draw(text_of))?;
        if layout.box_shape().is_some() {
            writeln!(f, "Boxes are numbered from 1, in reading order.")?;
        } else {
            let region_of =
                |cell| layout.box_of(cell).map_or(String::new(), |n| (n + 1).to_string());
            writeln!(f, "The regions are numbered like this:\n{}", self.draw(region_of))?;
        }
        if layout.rules().contains(&Rule::X) {
            writeln!(f, "Diagonal 1 starts at the top left, and diagonal 2 at the top right.")?;
        }
        if layout.rules().contains(&Rule::Windoku) {
            writeln!(f, "Windows are numbered from 1, in reading order.")?;
        }
        if layout.grids().len() > 1 {
            writeln!(f, "Each grid has its own rows and columns, so a cell may be in several.")?;
        }
        writeln!(f, "A cell sees the others in its row, its column and its other houses.")?;
        if layout.has_constraints() {
            writeln!(f, "It also sees those that a rule keeps different from it. The rules are:")?;
        }
        for kind in layout.constraint_kinds() {
            writeln!(f, "- {kind}: {}", kind.meaning())?;
        }
        writeln!(f)
    }

    fn write_steps(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.steps.len().to_string().len();
        let new_line = format!("\n{:width$}  ", "");
        for (step, number) in self.steps.iter().zip(1..) {
            writeln!(f, "{number:width$}. {}", step.to_string().replace('\n', &new_line))?;
        }
        if self.steps.is_empty() { Ok(()) } else { writeln!(f) }
    }

    fn write_ending(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = count(self.steps.len(), "step");
        match (&self.ending, self.hardest()) {
            (Ending::Solved, None) => writeln!(f, "The grid is already full."),
            (Ending::Solved, Some(Step { technique, rating, .. })) => {
                writeln!(f, "Solved in {steps}. Hardest: {} ({rating}).", technique.title())
            }
            (Ending::Unfinished, _) => {
                writeln!(f, "Stopped after {steps}.")?;
                writeln!(f, "These candidates remain, with filled cells in brackets:")
            }
            (Ending::Stalled, _) => {
                let blanks =
                    count(self.digits.iter().filter(|&&digit| digit == 0).count(), "blank");
                write!(f, "Stalled after {steps}, with {blanks} left: ")?;
                if self.is_too_large {
                    writeln!(
                        f,
                        "chains are looked for among at most {MAX_CANDIDATES} candidates."
                    )?;
                } else {
                    writeln!(f, "no technique in use applies.")?;
                    writeln!(
                        f,
                        "The puzzle needs another technique, or has several solutions, or none."
                    )?;
                }
                writeln!(f, "These candidates remain, with filled cells in brackets:")
            }
            (Ending::Contradiction(contradiction), _) => {
                let cause = contradiction.describe(&self.words);
                writeln!(f, "Contradiction after {steps}: {cause}, so the puzzle has no solution.")
            }
        }
    }

    fn final_text(&self, cell: usize) -> String {
        let marks = self.words.marks(self.candidates[cell]);
        match self.digits[cell] {
            1.. if self.ending != Ending::Solved => format!("[{marks}]"),
            _ => marks,
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_start(f)?;
        self.write_steps(f)?;
        self.write_ending(f)?;
        f.write_str(&self.draw(|cell| self.final_text(cell)))
    }
}

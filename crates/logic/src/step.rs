use crate::words::{Words, list};
use crate::{Rating, Technique};
use nonet_grid::DigitSet;
use std::collections::BTreeMap;
use std::fmt;

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    pub(crate) cell: usize,
    pub(crate) digit: u8,
}

impl Candidate {
    /// The cell, numbered from 0 in reading order.
    pub fn cell(self) -> usize {
        self.cell
    }

    /// The digit.
    pub fn digit(self) -> u8 {
        self.digit
    }
}

/// What a pattern proves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Place(Candidate),
    Remove(Vec<Candidate>),
}

impl Effect {
    /// `place 5 in r1c2`, or `remove 3 from r1c1 and r1c2; 4 and 7 from r1c9`.
    pub(crate) fn describe(&self, words: &Words) -> String {
        let removals = match self {
            Self::Place(Candidate { cell, digit }) => {
                return format!("place {} in {}", words.digit(*digit), words.cell(*cell));
            }
            Self::Remove(removals) => removals,
        };
        let mut losses: BTreeMap<usize, Vec<u8>> = BTreeMap::new();
        for removal in removals {
            losses.entry(removal.cell).or_default().push(removal.digit);
        }
        let mut losers: BTreeMap<Vec<u8>, Vec<String>> = BTreeMap::new();
        for (cell, digits) in losses {
            losers.entry(digits).or_default().push(words.cell(cell));
        }
        let clause = |(digits, cells)| format!("{} from {}", words.digits(digits), list(cells));
        format!("remove {}", losers.into_iter().map(clause).collect::<Vec<_>>().join("; "))
    }
}

/// One deduction. It either places a digit or removes candidates, and holds for every solution.
/// If its technique [assumes one solution](Technique::assumes_one_solution), it holds for that one.
///
/// Displays as a line with the technique and what it does, then the reason and any notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(crate) technique: Technique,
    pub(crate) cells: Vec<usize>,
    pub(crate) effect: Effect,
    pub(crate) action: String,
    pub(crate) reason: String,
    pub(crate) notation: Option<String>,
    pub(crate) rating: Rating,
    /// Its pattern's [grounds](crate::techniques::Pattern::grounds).
    pub(crate) grounds: Option<Vec<(usize, DigitSet)>>,
}

impl Step {
    /// Whether it may hold only because of what an `earlier` step removed.
    pub(crate) fn may_rest_on(&self, earlier: &Self) -> bool {
        let is_lost = |&(cell, digits): &(usize, DigitSet)| {
            earlier.removals().iter().any(|one| one.cell == cell && digits.contains(one.digit))
        };
        self.grounds.as_ref().is_none_or(|grounds| grounds.iter().any(is_lost))
    }

    /// The technique that found it.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// Its difficulty: that of its technique, and more for a long chain or loop.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The cells that form the pattern, numbered from 0 in reading order.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// The digit that it places. The cell's [peers](crate::peers) lose that candidate as a matter of course.
    pub fn placement(&self) -> Option<Candidate> {
        match self.effect {
            Effect::Place(candidate) => Some(candidate),
            Effect::Remove(_) => None,
        }
    }

    /// The candidates that it removes. A step that places a digit lists none.
    pub fn removals(&self) -> &[Candidate] {
        match &self.effect {
            Effect::Place(_) => &[],
            Effect::Remove(candidates) => candidates,
        }
    }

    /// What it does, as in `place 5 in r1c2`.
    pub fn action(&self) -> &str {
        &self.action
    }

    /// Why it holds, a sentence a line. For a chain that is an outline, unless
    /// [proofs](crate::Explainer::with_proofs) were asked for. The wording may change between releases.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// For a chain with its proof, that proof as the Sudoku forums write it: in Eureka notation, or
    /// as implications.
    pub fn notation(&self) -> Option<&str> {
        self.notation.as_deref()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { technique, rating, action, reason, .. } = self;
        write!(f, "{} ({rating}): {action}\n{reason}", technique.title())?;
        self.notation().map_or(Ok(()), |notation| write!(f, "\nNotation: {notation}"))
    }
}

//! What a [`Tutor`](crate::Tutor) tells a player.

use crate::Step;
use nonet_grid::{Alphabet, Position, PuzzleView};
use nonet_strategy::Solutions;
use std::fmt;

/// Advice on one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The position can be finished, and these are the easiest steps from it. The last is the first that
    /// the player can write down: it places a digit, or removes one of their pencil marks. The others
    /// lead up to it. If no such step is found, they are all that were.
    Steps(Vec<Step>),
    /// The position cannot be finished, because of these.
    Mistakes(Vec<Mistake>),
    /// The grid is full and right.
    Solved,
    /// No technique in use applies, or there are too many candidates to look for chains among. The
    /// position has this many solutions.
    Stalled(Solutions),
}

/// Something in a position that rules out the solution. A digit is given by its
/// [value](nonet_grid::Layout::value), as the player sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// This cell was filled with this digit, which is not the solution's.
    WrongEntry(Position, i64),
    /// This cell's marks lack this digit, which is the solution's.
    ErasedMark(Position, i64),
    /// Clearing any one of these cells would leave a solution, and nothing shows which is wrong.
    OneOf(Vec<Position>),
}

impl Mistake {
    /// What is wrong with a cell whose solution is `digit`, if anything.
    pub(crate) fn against(position: PuzzleView<'_>, cell: usize, digit: u8) -> Option<Self> {
        let (marks, layout) = (position.candidates(cell), position.layout());
        (!marks.contains(digit)).then(|| match marks.only() {
            Some(entry) => Self::WrongEntry(layout.position(cell), layout.value(entry)),
            None => Self::ErasedMark(layout.position(cell), layout.value(digit)),
        })
    }

    /// The cells that it names.
    pub fn positions(&self) -> &[Position] {
        match self {
            Self::WrongEntry(position, _) | Self::ErasedMark(position, _) => {
                std::slice::from_ref(position)
            }
            Self::OneOf(positions) => positions,
        }
    }

    /// In words, with digits as the symbols of `alphabet` if it has enough, and otherwise as numbers.
    pub fn describe(&self, alphabet: Option<&Alphabet>) -> String {
        let spell = |value: i64| {
            let symbol = || alphabet?.symbols().get(usize::try_from(value - 1).ok()?);
            let number = value - i64::from(alphabet.is_some_and(Alphabet::is_numbers_from_zero));
            symbol().map_or(number.to_string(), |&symbol| char::from(symbol).to_string())
        };
        let cells = Vec::from_iter(self.positions().iter().map(Position::to_string)).join(", ");
        match *self {
            Self::WrongEntry(_, digit) => format!("the entry {} in {cells} is wrong", spell(digit)),
            Self::ErasedMark(_, digit) => {
                format!("{cells} needs the mark {}, which was erased", spell(digit))
            }
            _ if self.positions().len() == 1 => {
                format!("{cells} is wrong: no solution fits until it is cleared")
            }
            _ => format!("one of {cells} is wrong: no solution fits until one is cleared"),
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(None))
    }
}

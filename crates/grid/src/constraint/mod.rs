//! Cages, lines, dots and the other rules that are not houses.
//!
//! A [`Constraint`] keeps a rule as its setter stated it, which is what is drawn, written and
//! verified. Solvers work on the few [`Primitive`]s that all of them come down to.

mod fit;
mod kind;
mod lower;
mod primitive;

pub use kind::ConstraintKind;
pub use primitive::{Primitive, Relation};

use crate::Position;
use std::fmt;

/// A rule on particular cells. [`Rule`](crate::Rule) names those that need no cells.
///
/// ```
/// use nonet_grid::{Constraint, Layout, Position, Puzzle};
///
/// let cells = vec![Position::new(0, 0), Position::new(0, 1)];
/// let layout = Layout::builder(4).constraint(Constraint::Cage { cells, sum: Some(4) }).build()?;
/// let grid = [1, 2, 3, 4, 3, 4, 1, 2, 2, 3, 4, 1, 4, 1, 2, 3];
/// let fault = Puzzle::empty(layout).view().verify(&grid).unwrap_err();
/// assert_eq!(fault.to_string(), "the cage rule is broken at r1c1 r1c2");
/// # Ok::<(), nonet_grid::LayoutError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields))]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Constraint {
    /// The digits differ, and add up to `sum` if there is one. Cages may overlap.
    Cage {
        cells: Vec<Position>,
        #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
        sum: Option<u32>,
    },
    /// The digits rise strictly from the bulb, which is the first cell.
    Thermometer { cells: Vec<Position> },
    /// The digits of `cells`, which leave out the circle, add up to the `circle`. A circle of
    /// several cells is read as a decimal number, so only its first cell may exceed 9.
    Arrow { circle: Vec<Position>, cells: Vec<Position> },
    /// The digits of a whole diagonal, listed from its clue's end, add up to `sum`.
    LittleKiller { cells: Vec<Position>, sum: u32 },
    /// In a whole row or column, listed from its clue's end, the digits between the lowest and the
    /// highest add up to `sum`.
    Sandwich { cells: Vec<Position>, sum: u32 },
    /// Each stretch of the line that lies in one box or region has the same sum.
    RegionSum { cells: Vec<Position> },
    /// Two side-by-side digits differ by `difference`, which is usually 1.
    WhiteDot {
        cells: [Position; 2],
        #[cfg_attr(feature = "serde", serde(default = "usual::<1>"))]
        difference: u8,
    },
    /// One of two side-by-side digits is `ratio` times the other, which is usually 2.
    BlackDot {
        cells: [Position; 2],
        #[cfg_attr(feature = "serde", serde(default = "usual::<2>"))]
        ratio: u8,
    },
    /// Two side-by-side digits add up to `sum`: 10 for an X, and 5 for a V.
    Xv { cells: [Position; 2], sum: u8 },
    /// The first of two side-by-side digits exceeds the second.
    GreaterThan { cells: [Position; 2] },
    /// The digit is below those beside it, apart from other minimums.
    Minimum { cell: Position },
    /// The digit is above those beside it, apart from other maximums.
    Maximum { cell: Position },
    /// Neighbours on the line differ by `difference` or more, which is usually 5.
    Whisper {
        cells: Vec<Position>,
        #[cfg_attr(feature = "serde", serde(default = "usual::<5>"))]
        difference: u8,
    },
    /// The digits differ, and form a run in any order. The line may pass a cell twice.
    Renban { cells: Vec<Position> },
    /// The digits along the line lie strictly between those of its first and last cells.
    Between { cells: Vec<Position> },
    /// The line reads the same from both ends.
    Palindrome { cells: Vec<Position> },
    /// Each of `cells` holds the same digit as its counterpart in `copy`.
    Clone { cells: Vec<Position>, copy: Vec<Position> },
    /// The four cells round a corner hold the `digits`, repeats included.
    Quadruple { cells: [Position; 4], digits: Vec<u8> },
    /// The digit is odd.
    Odd { cell: Position },
    /// The digit is even.
    Even { cell: Position },
}

#[cfg(feature = "serde")]
fn usual<const VALUE: u8>() -> u8 {
    VALUE
}

/// A constraint's one or two lists of cells, borrowed shared or mutably as `$constraint` is.
macro_rules! cell_lists {
    ($constraint:expr, $single:path, $none:expr) => {
        match $constraint {
            Self::Cage { cells, .. }
            | Self::Thermometer { cells }
            | Self::LittleKiller { cells, .. }
            | Self::Sandwich { cells, .. }
            | Self::RegionSum { cells }
            | Self::Whisper { cells, .. }
            | Self::Renban { cells }
            | Self::Between { cells }
            | Self::Palindrome { cells } => [cells, $none],
            Self::WhiteDot { cells, .. }
            | Self::BlackDot { cells, .. }
            | Self::Xv { cells, .. }
            | Self::GreaterThan { cells } => [cells, $none],
            Self::Quadruple { cells, .. } => [cells, $none],
            Self::Arrow { circle: first, cells: second }
            | Self::Clone { cells: first, copy: second } => [first, second],
            Self::Minimum { cell }
            | Self::Maximum { cell }
            | Self::Odd { cell }
            | Self::Even { cell } => [$single(cell), $none],
        }
    };
}

impl Constraint {
    /// Which rule it is.
    pub fn kind(&self) -> ConstraintKind {
        match self {
            Self::Cage { .. } => ConstraintKind::Cage,
            Self::Thermometer { .. } => ConstraintKind::Thermometer,
            Self::Arrow { .. } => ConstraintKind::Arrow,
            Self::LittleKiller { .. } => ConstraintKind::LittleKiller,
            Self::Sandwich { .. } => ConstraintKind::Sandwich,
            Self::RegionSum { .. } => ConstraintKind::RegionSum,
            Self::WhiteDot { .. } => ConstraintKind::WhiteDot,
            Self::BlackDot { .. } => ConstraintKind::BlackDot,
            Self::Xv { .. } => ConstraintKind::Xv,
            Self::GreaterThan { .. } => ConstraintKind::GreaterThan,
            Self::Minimum { .. } => ConstraintKind::Minimum,
            Self::Maximum { .. } => ConstraintKind::Maximum,
            Self::Whisper { .. } => ConstraintKind::Whisper,
            Self::Renban { .. } => ConstraintKind::Renban,
            Self::Between { .. } => ConstraintKind::Between,
            Self::Palindrome { .. } => ConstraintKind::Palindrome,
            Self::Clone { .. } => ConstraintKind::Clone,
            Self::Quadruple { .. } => ConstraintKind::Quadruple,
            Self::Odd { .. } => ConstraintKind::Odd,
            Self::Even { .. } => ConstraintKind::Even,
        }
    }

    /// Every cell that it names, in the order of its fields.
    pub fn cells(&self) -> impl Iterator<Item = Position> + Clone {
        let lists: [&[Position]; 2] = cell_lists!(self, std::slice::from_ref, &[]);
        lists.into_iter().flatten().copied()
    }

    /// The same rule with each cell moved.
    pub(crate) fn moved(&self, to: impl Fn(Position) -> Position) -> Self {
        let mut moved = self.clone();
        let lists: [&mut [Position]; 2] = cell_lists!(&mut moved, std::slice::from_mut, &mut []);
        lists.into_iter().flatten().for_each(|cell| *cell = to(*cell));
        moved
    }
}

/// Digits that break a constraint. Displays as `the cage rule is broken at r1c1 r1c2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    pub(crate) kind: ConstraintKind,
    pub(crate) positions: Vec<Position>,
}

impl Breach {
    /// The rule that is broken.
    pub fn kind(&self) -> ConstraintKind {
        self.kind
    }

    /// The cells that break it.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} rule is broken at", self.kind)?;
        self.positions.iter().try_for_each(|position| write!(f, " {position}"))
    }
}

use crate::read::overlapping;
use nonet_grid::{HouseKind, Layout, PuzzleView};
use std::fmt;
use std::ops::{BitOr, BitOrAssign};

/// What a format could not hold. Join them with `|`, and warn once.
///
/// Displays as a list, such as `the box shape and the pencil marks`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Losses(u16);

impl Losses {
    /// Nothing was lost.
    pub const NONE: Self = Self(0);
    /// Boxes other than the default for the side.
    pub const BOXES: Self = Self(1);
    /// Irregular regions.
    pub const REGIONS: Self = Self(1 << 1);
    /// Named rules, such as the diagonals.
    pub const RULES: Self = Self(1 << 2);
    /// Houses that no rule names.
    pub const HOUSES: Self = Self(1 << 3);
    /// Pencil marks.
    pub const MARKS: Self = Self(1 << 4);
    /// Which alphabet the symbols belong to: reading them back needs `--symbols`.
    pub const ALPHABET: Self = Self(1 << 5);
    /// Some of a record's other columns. [`Writer::lost_columns`](crate::Writer::lost_columns)
    /// names them.
    pub const COLUMNS: Self = Self(1 << 6);
    /// Cages, lines, dots and the other constraints on particular cells.
    pub const CONSTRAINTS: Self = Self(1 << 7);
    /// Another shape than the usual square, or other digits.
    pub const SHAPE: Self = Self(1 << 8);

    /// Whether nothing was lost.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether all of `other` was lost.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Those that make it another puzzle, with other solutions.
    #[must_use]
    pub const fn rules(self) -> Self {
        self.without(Self::ALPHABET).without(Self::COLUMNS)
    }

    /// These, less `other`.
    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) const fn when(self, lost: bool) -> Self {
        if lost { self } else { Self::NONE }
    }

    /// What an array of its givens leaves out of `puzzle`.
    #[inline]
    pub fn of_array(puzzle: PuzzleView<'_>) -> Self {
        let is_evident = overlapping::is_evident(puzzle.layout(), puzzle.givens());
        Self::of_layout(puzzle.layout()).without(Self::SHAPE.when(is_evident))
            | Self::MARKS.when(puzzle.marks().is_some())
    }

    /// All that the side alone does not say about `layout`.
    #[inline]
    pub(crate) fn of_layout(layout: &Layout) -> Self {
        if layout.is_classic() {
            return Self::NONE;
        }
        let partition = match layout.box_shape() {
            Some(shape) => Self::BOXES.when(shape != layout.default_boxes()),
            None => Self::REGIONS,
        };
        let last_house = layout.houses().last();
        partition
            | Self::SHAPE.when(layout.shape().is_some())
            | Self::RULES.when(!layout.rules().is_empty())
            | Self::CONSTRAINTS.when(!layout.constraints().is_empty())
            | Self::HOUSES.when(last_house.is_some_and(|house| house.kind() == HouseKind::Extra))
    }
}

impl BitOr for Losses {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Losses {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [
            (Self::SHAPE, "the shape"),
            (Self::BOXES, "the box shape"),
            (Self::REGIONS, "the regions"),
            (Self::RULES, "the rules"),
            (Self::HOUSES, "the extra houses"),
            (Self::CONSTRAINTS, "the constraints"),
            (Self::MARKS, "the pencil marks"),
            (Self::ALPHABET, "the alphabet (read it back with --symbols)"),
            (Self::COLUMNS, "some columns"),
        ];
        let lost = names.into_iter().filter(|&(loss, _)| self.contains(loss));
        match lost.map(|(_, name)| name).collect::<Vec<_>>().as_slice() {
            [] => f.write_str("nothing"),
            some => f.write_str(&nonet_grid::listed_with("and", some)),
        }
    }
}

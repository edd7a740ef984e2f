use crate::{ConstraintKind, LayoutError};
use std::{fmt, str::FromStr};

/// A rule that covers the whole grid, and so needs only a name. Some add houses, and the others are
/// [constraints](Self::constraint_kind).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Rule {
    /// The two long diagonals are houses, written `x`.
    X,
    /// Square windows one cell in from the edge and one cell apart are houses, written `windoku`.
    /// They have the size of a default box, and the side must be a square.
    Windoku,
    /// The long diagonal from the top left is a house.
    FallingDiagonal,
    /// The long diagonal from the bottom left is a house.
    RisingDiagonal,
    /// The cells that have the same place in their boxes are a house. The layout needs boxes that
    /// each hold every digit.
    DisjointGroups,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// No two side-by-side cells differ by 1.
    NonConsecutive,
    /// No two side-by-side cells without a dot of either colour differ by 1.
    NegativeWhite,
    /// No two side-by-side cells without a dot of either colour are in a ratio that a black dot of
    /// the puzzle has. With no black dot, that ratio is 2.
    NegativeBlack,
    /// No two side-by-side cells without an X or a V add up to 10 or 5.
    NegativeXv,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] = &[
        Self::X,
        Self::Windoku,
        Self::FallingDiagonal,
        Self::RisingDiagonal,
        Self::DisjointGroups,
        Self::AntiKnight,
        Self::AntiKing,
        Self::NonConsecutive,
        Self::NegativeWhite,
        Self::NegativeBlack,
        Self::NegativeXv,
    ];

    /// The name that it parses from, such as `anti-knight`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::X => "x",
            Self::Windoku => "windoku",
            Self::FallingDiagonal => "falling-diagonal",
            Self::RisingDiagonal => "rising-diagonal",
            Self::DisjointGroups => "disjoint-groups",
            Self::AntiKnight => ConstraintKind::AntiKnight.name(),
            Self::AntiKing => ConstraintKind::AntiKing.name(),
            Self::NonConsecutive => ConstraintKind::NonConsecutive.name(),
            Self::NegativeWhite => ConstraintKind::NegativeWhite.name(),
            Self::NegativeBlack => ConstraintKind::NegativeBlack.name(),
            Self::NegativeXv => ConstraintKind::NegativeXv.name(),
        }
    }

    /// What a solver must handle to honour it, or `None` if it only adds houses.
    pub const fn constraint_kind(self) -> Option<ConstraintKind> {
        match self {
            Self::X | Self::Windoku | Self::FallingDiagonal | Self::RisingDiagonal => None,
            Self::DisjointGroups => None,
            Self::AntiKnight => Some(ConstraintKind::AntiKnight),
            Self::AntiKing => Some(ConstraintKind::AntiKing),
            Self::NonConsecutive => Some(ConstraintKind::NonConsecutive),
            Self::NegativeWhite => Some(ConstraintKind::NegativeWhite),
            Self::NegativeBlack => Some(ConstraintKind::NegativeBlack),
            Self::NegativeXv => Some(ConstraintKind::NegativeXv),
        }
    }

    /// All the names, for a message.
    pub(crate) fn names() -> String {
        Self::ALL.iter().map(|rule| rule.name()).collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Case and hyphens do not matter: `AntiKnight` is `anti-knight`.
impl FromStr for Rule {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        let letters = |name: &str| name.trim().replace(['-', '_'], "").to_ascii_lowercase();
        let wanted = letters(text);
        let rule = Self::ALL.iter().find(|rule| letters(rule.name()) == wanted);
        rule.copied().ok_or_else(|| LayoutError::UnknownRule(text.to_owned()))
    }
}

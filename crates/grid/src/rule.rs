use crate::{ConstraintKind, LayoutError};
use std::str::FromStr;

crate::named_enum! {
    /// A rule that covers the whole grid, and so needs only a name. Some add houses, and the others
    /// are [constraints](Self::constraint_kind).
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
    pub enum Rule {
        /// The two long diagonals are houses.
        X = "x",
        /// Square windows one cell in from the edge and one cell apart are houses.
        /// They have the size of a default box, and the side must be a square.
        Windoku = "windoku",
        /// The long diagonal from the top left is a house.
        FallingDiagonal = "falling-diagonal",
        /// The long diagonal from the bottom left is a house.
        RisingDiagonal = "rising-diagonal",
        /// The cells that have the same place in their boxes are a house. The layout needs boxes
        /// that each hold every digit.
        DisjointGroups = "disjoint-groups",
        /// Cells a knight's move apart differ.
        AntiKnight = "anti-knight",
        /// Cells a king's move apart differ.
        AntiKing = "anti-king",
        /// No two side-by-side cells differ by 1.
        NonConsecutive = "non-consecutive",
        /// No two side-by-side cells without a dot of either colour differ by 1.
        NegativeWhite = "negative-white",
        /// No two side-by-side cells without a dot of either colour are in a ratio that a black dot
        /// of the puzzle has. With no black dot, that ratio is 2.
        NegativeBlack = "negative-black",
        /// No two side-by-side cells without an X or a V add up to 10 or 5.
        NegativeXv = "negative-xv",
    }
}

impl Rule {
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

/// Case and hyphens do not matter: `AntiKnight` is `anti-knight`.
impl FromStr for Rule {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.trim().bytes().filter(|b| !b"-_".contains(b)).map(|b| b.to_ascii_lowercase())
        }
        let rule = Self::ALL.iter().find(|rule| letters(rule.name()).eq(letters(text)));
        rule.copied().ok_or_else(|| LayoutError::UnknownRule(text.to_owned()))
    }
}

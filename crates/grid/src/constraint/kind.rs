use std::fmt;

macro_rules! kinds {
    ($($kind:ident $name:literal,)+) => {
        /// A rule that is not a set of houses: a [`Constraint`](crate::Constraint) of the same name,
        /// or a [`Rule`](crate::Rule). A solver says which kinds it handles.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum ConstraintKind {
            $(#[doc = concat!("`", $name, "`")] $kind,)+
        }

        impl ConstraintKind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),+];

            /// Its name in files and messages, such as `little-killer`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)+
                }
            }
        }
    };
}

kinds! {
    Cage "cage",
    Thermometer "thermometer",
    Arrow "arrow",
    LittleKiller "little-killer",
    Sandwich "sandwich",
    RegionSum "region-sum",
    WhiteDot "white-dot",
    BlackDot "black-dot",
    Xv "xv",
    GreaterThan "greater-than",
    Minimum "minimum",
    Maximum "maximum",
    Whisper "whisper",
    Renban "renban",
    Between "between",
    Palindrome "palindrome",
    Clone "clone",
    Quadruple "quadruple",
    Odd "odd",
    Even "even",
    AntiKnight "anti-knight",
    AntiKing "anti-king",
    NonConsecutive "non-consecutive",
    NegativeWhite "negative-white",
    NegativeBlack "negative-black",
    NegativeXv "negative-xv",
}

impl ConstraintKind {
    /// Whether it asks only which digits are equal, so that relabelling them keeps it.
    pub const fn ignores_values(self) -> bool {
        matches!(self, Self::AntiKnight | Self::AntiKing)
    }
}

impl fmt::Display for ConstraintKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

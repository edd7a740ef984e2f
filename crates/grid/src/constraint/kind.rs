crate::named_enum! {
    /// A rule that is not a set of houses: a [`Constraint`](crate::Constraint) of the same name,
    /// or a [`Rule`](crate::Rule). A solver says which kinds it handles.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum ConstraintKind {
        Cage = "cage",
        Thermometer = "thermometer",
        Arrow = "arrow",
        LittleKiller = "little-killer",
        Sandwich = "sandwich",
        RegionSum = "region-sum",
        WhiteDot = "white-dot",
        BlackDot = "black-dot",
        Xv = "xv",
        GreaterThan = "greater-than",
        Minimum = "minimum",
        Maximum = "maximum",
        Whisper = "whisper",
        Renban = "renban",
        Between = "between",
        Palindrome = "palindrome",
        Clone = "clone",
        Quadruple = "quadruple",
        Odd = "odd",
        Even = "even",
        AntiKnight = "anti-knight",
        AntiKing = "anti-king",
        NonConsecutive = "non-consecutive",
        NegativeWhite = "negative-white",
        NegativeBlack = "negative-black",
        NegativeXv = "negative-xv",
    }
}

impl ConstraintKind {
    /// Whether it asks only which digits are equal, so that relabelling them keeps it.
    pub const fn ignores_values(self) -> bool {
        matches!(self, Self::AntiKnight | Self::AntiKing)
    }
}

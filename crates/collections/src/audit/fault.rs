//! The faults that an audit reports.

nonet_grid::named_enum! {
    /// What can be wrong with one record of a collection. A puzzle can have several faults.
    ///
    /// The *other* collection is one that it must not overlap, such as a test set.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Fault {
        /// The record is not a puzzle. Whoever reads the collection reports this.
        Unreadable = "unreadable",
        /// The givens clash.
        Invalid = "invalid",
        /// It has no solution.
        Unsolvable = "unsolvable",
        /// It has several.
        Multiple = "multiple",
        /// The search timed out or could not run, or the grid is too regular to compare with others.
        Undecided = "undecided",
        /// The solution stored with it is unreadable, or does not solve it.
        WrongSolution = "wrong solution",
        /// An earlier puzzle is the same, however it was spelled.
        ExactDuplicate = "exact duplicate",
        /// An earlier puzzle is equivalent.
        EquivalentDuplicate = "equivalent duplicate",
        /// It is the same as, or equivalent to, a puzzle of the other collection.
        Overlap = "overlap",
        /// It is no overlap, but has the solution of a puzzle there, as when givens were added.
        SharedSolution = "shared solution",
        /// A record of the other collection is not a puzzle, and so could hide an overlap.
        UnreadableInOther = "unreadable in other",
        /// A puzzle there is undecided, and so could hide an overlap or a shared solution.
        UndecidedInOther = "undecided in other",
    }
}

impl Fault {
    /// Those that an audit can find with or without another collection, in the order of its report.
    pub fn possible(has_other: bool) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |&fault| has_other || fault < Self::Overlap)
    }
}

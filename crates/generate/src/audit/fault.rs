//! The faults that an audit reports.

use nonet_strategy::StatusWord;

/// What can be wrong with one record of a collection. A puzzle can have several faults.
///
/// The *other* collection is one that it must not overlap, such as a test set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fault {
    /// The record is not a puzzle. Whoever reads the collection reports this.
    Unreadable,
    /// The givens clash.
    Invalid,
    /// It has no solution.
    Unsolvable,
    /// It has several.
    Multiple,
    /// The search timed out, or could not run.
    Undecided,
    /// The solution stored with it is unreadable, or does not solve it.
    WrongSolution,
    /// An earlier puzzle is the same, however it was spelled.
    ExactDuplicate,
    /// An earlier puzzle is equivalent.
    EquivalentDuplicate,
    /// It is the same as, or equivalent to, a puzzle of the other collection.
    Overlap,
    /// It is no overlap, but has the solution of a puzzle there, as when givens were added.
    SharedSolution,
    /// A record of the other collection is not a puzzle, and so could hide an overlap.
    UnreadableInOther,
    /// The search for a puzzle there timed out or could not run, so its solution could be shared.
    UndecidedInOther,
}

impl Fault {
    /// Those that an audit can find with or without another collection, in the order of its report.
    pub fn possible(has_other: bool) -> impl Iterator<Item = Self> {
        let alone = [
            Self::Unreadable,
            Self::Invalid,
            Self::Unsolvable,
            Self::Multiple,
            Self::Undecided,
            Self::WrongSolution,
            Self::ExactDuplicate,
            Self::EquivalentDuplicate,
        ];
        let with_other =
            [Self::Overlap, Self::SharedSolution, Self::UnreadableInOther, Self::UndecidedInOther];
        alone.into_iter().chain(with_other.into_iter().filter(move |_| has_other))
    }

    /// Its name in an audit's report.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unreadable => StatusWord::Unreadable.as_str(),
            Self::Invalid => StatusWord::Invalid.as_str(),
            Self::Unsolvable => StatusWord::Unsolvable.as_str(),
            Self::Multiple => StatusWord::Multiple.as_str(),
            Self::Undecided => "undecided",
            Self::WrongSolution => "wrong solution",
            Self::ExactDuplicate => "exact duplicate",
            Self::EquivalentDuplicate => "equivalent duplicate",
            Self::Overlap => "overlap",
            Self::SharedSolution => "shared solution",
            Self::UnreadableInOther => "unreadable in other",
            Self::UndecidedInOther => "undecided in other",
        }
    }
}

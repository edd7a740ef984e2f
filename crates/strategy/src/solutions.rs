use crate::{Count, Outcome, SolveError};

nonet_grid::named_enum! {
    /// How many solutions a puzzle has.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub enum Solutions {
        /// No solution.
        None = "none",
        /// Exactly one.
        #[default]
        Unique = "unique",
        /// Two or more.
        Multiple = "multiple",
    }
}

impl Solutions {
    /// Reads the outcome of a search for two solutions.
    ///
    /// # Errors
    /// If the search gave no count.
    pub fn of(outcome: &Outcome) -> Result<Self, SolveError> {
        Ok(match outcome.count()? {
            Count::Exactly(0) => Self::None,
            Count::Exactly(1) => Self::Unique,
            _ => Self::Multiple,
        })
    }
}

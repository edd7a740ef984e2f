use crate::Unsupported;
use std::fmt;
use std::ops::Add;

/// Why a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// Nothing is left to try, so the count is exact.
    Exhausted,
    /// The limit on solutions was reached, or the visitor asked to stop. There may be more.
    Enough,
    /// The time limit passed.
    Timeout,
    /// The cancel flag was raised.
    Cancelled,
    /// The givens clash or break a constraint, so there was no search.
    Invalid,
    /// The strategy cannot handle the puzzle.
    Unsupported(Unsupported),
    /// The solver failed, for the reason given. This says nothing about the puzzle.
    Error(String),
}

/// The effort of a search. A counter that a strategy cannot supply is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    guesses: Option<u64>,
    backtracks: Option<u64>,
}

impl Counters {
    /// No counter is known.
    pub const UNKNOWN: Self = Self { guesses: None, backtracks: None };

    /// Both counters are known.
    #[inline]
    pub const fn new(guesses: u64, backtracks: u64) -> Self {
        Self { guesses: Some(guesses), backtracks: Some(backtracks) }
    }

    /// Steps taken while another alternative was still untried. Trying all of three candidates
    /// is two guesses, since the last one is forced.
    #[inline]
    pub const fn guesses(self) -> Option<u64> {
        self.guesses
    }

    /// Dead ends: the times that the search met a contradiction.
    #[inline]
    pub const fn backtracks(self) -> Option<u64> {
        self.backtracks
    }
}

/// The effort of two searches together. A counter that either lacks is unknown.
impl Add for Counters {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let sum = |a: Option<u64>, b: Option<u64>| Some(a?.saturating_add(b?));
        Self {
            guesses: sum(self.guesses, other.guesses),
            backtracks: sum(self.backtracks, other.backtracks),
        }
    }
}

/// What one search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    end: End,
    solutions: u64,
    counters: Counters,
}

impl Outcome {
    /// A search that found `solutions` before its `end`.
    #[inline]
    pub const fn new(end: End, solutions: u64, counters: Counters) -> Self {
        Self { end, solutions, counters }
    }

    /// The same outcome with other counters.
    #[must_use]
    pub fn with_counters(self, counters: Counters) -> Self {
        Self { counters, ..self }
    }

    /// The same outcome with the effort of an `earlier` search, which gave up, added to its own.
    #[must_use]
    pub fn after(self, earlier: Counters) -> Self {
        Self { counters: earlier + self.counters, ..self }
    }

    /// Why the search ended.
    #[inline]
    pub const fn end(&self) -> &End {
        &self.end
    }

    /// Solutions found. Unless the search was [exhausted](End::Exhausted), there may be more.
    #[inline]
    pub const fn solutions(&self) -> u64 {
        self.solutions
    }

    /// The effort it took.
    #[inline]
    pub const fn counters(&self) -> Counters {
        self.counters
    }

    /// The number of solutions, as far as the search was asked to look.
    ///
    /// # Errors
    /// If the search was cut short or never ran.
    #[inline]
    pub fn count(&self) -> Result<Count, SolveError> {
        match &self.end {
            End::Exhausted => Ok(Count::Exactly(self.solutions)),
            End::Enough => Ok(Count::AtLeast(self.solutions)),
            End::Timeout => Err(SolveError::Timeout),
            End::Cancelled => Err(SolveError::Cancelled),
            End::Invalid => Err(SolveError::Invalid),
            End::Unsupported(reason) => Err(SolveError::Unsupported(reason.clone())),
            End::Error(reason) => Err(SolveError::Failed(reason.clone())),
        }
    }
}

/// An outcome with no search behind it: no solutions and no counters.
impl From<End> for Outcome {
    #[inline]
    fn from(end: End) -> Self {
        Self::new(end, 0, Counters::UNKNOWN)
    }
}

/// A number of solutions. Displays as `125`, or as `1000+` at a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Count {
    /// There are no others.
    Exactly(u64),
    /// The search stopped here.
    AtLeast(u64),
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => write!(f, "{count}"),
            Self::AtLeast(count) => write!(f, "{count}+"),
        }
    }
}

/// Why a question about a puzzle got no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum SolveError {
    #[error("the puzzle has no solution")]
    Unsolvable,
    #[error("the givens clash")]
    Invalid,
    #[error("the time limit passed")]
    Timeout,
    #[error("the search was cancelled")]
    Cancelled,
    #[error(transparent)]
    Unsupported(Unsupported),
    #[error("the solver failed: {0}")]
    Failed(String),
}

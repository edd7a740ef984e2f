//! A record of a search, step by step.

use nonet_grid::DigitSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

nonet_grid::named_enum! {
    /// What a [`Step`] does.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum StepKind {
        /// Keeps a cell to some of its digits, usually one, while others are still untried.
        Guess = "guess",
        /// Deduces that a cell holds a digit.
        Place = "place",
        /// Deduces that a cell holds none of some digits.
        Strike = "strike",
        /// Meets a contradiction. The search then takes its latest guess back.
        DeadEnd = "dead end",
        /// Has filled the grid. If the search goes on, it takes its latest guess back.
        Solution = "solution",
    }
}

/// One step of a search, which a solver [reports](crate::Search::report).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What it does.
    pub kind: StepKind,
    /// The cell that it changes, or that has run out of candidates.
    pub cell: Option<usize>,
    /// The digits that it guesses, places or strikes, or that have run out of places.
    pub digits: DigitSet,
    /// The house in which the reason holds, as an index into the layout's houses.
    pub house: Option<usize>,
    /// Why, in a few words, such as "naked single". Empty for a guess and a solution.
    pub reason: &'static str,
}

impl Step {
    /// The reason for a digit that a search tries after all its rivals have failed.
    pub const LAST_OPTION: &str = "last option";
    /// The reason for a cell's only candidate.
    pub const NAKED_SINGLE: &str = "naked single";
    /// The reason for a digit's only place in a house.
    pub const HIDDEN_SINGLE: &str = "hidden single";

    pub(crate) const SOLUTION: Self = Self::new(StepKind::Solution, "");

    /// A step that has no cell, digit or house yet.
    pub const fn new(kind: StepKind, reason: &'static str) -> Self {
        Self { kind, cell: None, digits: DigitSet::EMPTY, house: None, reason }
    }

    /// Tries `digit` in `cell`, while another option is still untried.
    pub fn guess(cell: usize, digit: u8) -> Self {
        Self::new(StepKind::Guess, "").at(cell, DigitSet::single(digit))
    }

    /// Deduces that `cell` holds `digit`.
    pub fn place(cell: usize, digit: u8, reason: &'static str) -> Self {
        Self::new(StepKind::Place, reason).at(cell, DigitSet::single(digit))
    }

    /// Deduces that `cell` does not hold `digit`. What follows from a filled peer needs no step.
    pub fn strike(cell: usize, digit: u8, reason: &'static str) -> Self {
        Self::new(StepKind::Strike, reason).at(cell, DigitSet::single(digit))
    }

    /// A dead end at which no digit fits `cell`.
    pub fn no_candidate(cell: usize) -> Self {
        Self::new(StepKind::DeadEnd, "no candidate").at(cell, DigitSet::EMPTY)
    }

    /// A dead end at which `digit` fits nowhere in `house`.
    pub fn no_place(house: usize, digit: u8) -> Self {
        let digits = DigitSet::single(digit);
        Self { digits, ..Self::new(StepKind::DeadEnd, "no place").in_house(house) }
    }

    /// The same step, about these `digits` of `cell`.
    #[must_use]
    pub const fn at(self, cell: usize, digits: DigitSet) -> Self {
        Self { cell: Some(cell), digits, ..self }
    }

    /// The same step, for a reason that holds in `house`.
    #[must_use]
    pub const fn in_house(self, house: usize) -> Self {
        Self { house: Some(house), ..self }
    }
}

/// Collects the steps of one search. Clones share them.
///
/// Pass one to [`Limits::with_trace`](crate::Limits::with_trace), and [`take`](Self::take) the steps
/// afterwards. A search that has more steps than there is room for is cancelled.
#[derive(Clone, Debug)]
pub struct Trace(Arc<Mutex<Steps>>);

/// What a [`Trace`] has collected.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Steps {
    steps: Vec<Step>,
    room: usize,
    is_cut_short: bool,
}

impl Trace {
    /// A trace with room for so many steps.
    pub fn with_room(room: usize) -> Self {
        Self(Arc::new(Mutex::new(Steps { room, ..Steps::default() })))
    }

    /// The steps so far. The trace is then as new, and can serve another search.
    pub fn take(&self) -> Steps {
        let mut steps = self.lock();
        let empty = Steps { room: steps.room, ..Steps::default() };
        std::mem::replace(&mut steps, empty)
    }

    /// Adds `step`, and says whether there was room.
    #[cold]
    pub(crate) fn push(&self, step: Step) -> bool {
        let mut all = self.lock();
        all.is_cut_short = all.steps.len() >= all.room;
        if !all.is_cut_short {
            all.steps.push(step);
        }
        !all.is_cut_short
    }

    fn lock(&self) -> MutexGuard<'_, Steps> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Steps {
    /// Each step, after its depth: the number of guesses that it rests on, itself included.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &Step)> {
        self.steps.iter().scan(0usize, |guesses, step| {
            *guesses += usize::from(step.kind == StepKind::Guess);
            let depth = *guesses;
            let takes_back = matches!(step.kind, StepKind::DeadEnd | StepKind::Solution);
            *guesses = depth.saturating_sub(usize::from(takes_back));
            Some((depth, step))
        })
    }

    /// How many there are.
    pub const fn len(&self) -> usize {
        self.steps.len()
    }

    /// Whether there are none.
    pub const fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Whether the search had more steps than these.
    pub const fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }
}

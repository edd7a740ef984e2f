//! The literals that are true so far, in order, each with its reason.

use super::literal::Literal;

/// A clause's place among the [`Clauses`](super::clauses::Clauses).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClauseId(pub(super) u32);

/// Why a literal is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// It was decided, or is taken for granted from here on.
    Assumed,
    /// Its negation shares a group with this true literal.
    Rival(Literal),
    /// Every other literal of this clause is false.
    Clause(ClauseId),
}

/// The number of decisions in force.
pub(super) type Level = u32;

pub(super) struct Trail {
    /// By literal: 1 for true, -1 for false and 0 for open.
    values: Vec<i8>,
    /// By variable, and stale while it is open.
    levels: Vec<Level>,
    reasons: Vec<Reason>,
    literals: Vec<Literal>,
    /// Where each decision stands in `literals`.
    decisions: Vec<usize>,
    propagated: usize,
}

impl Trail {
    pub(super) fn new(variable_count: usize) -> Self {
        Self {
            values: vec![0; 2 * variable_count],
            levels: vec![0; variable_count],
            reasons: vec![Reason::Assumed; variable_count],
            literals: Vec::with_capacity(variable_count),
            decisions: Vec::new(),
            propagated: 0,
        }
    }

    #[inline]
    pub(super) fn is_true(&self, literal: Literal) -> bool {
        self.values[literal.index()] > 0
    }

    #[inline]
    pub(super) fn is_false(&self, literal: Literal) -> bool {
        self.values[literal.index()] < 0
    }

    #[inline]
    pub(super) fn is_open(&self, literal: Literal) -> bool {
        self.values[literal.index()] == 0
    }

    /// Whether every variable has a value.
    pub(super) fn is_complete(&self) -> bool {
        self.literals.len() == self.levels.len()
    }

    pub(super) fn literals(&self) -> &[Literal] {
        &self.literals
    }

    pub(super) fn level(&self) -> Level {
        self.decisions.len() as Level
    }

    #[inline]
    pub(super) fn level_of(&self, literal: Literal) -> Level {
        self.levels[literal.variable()]
    }

    #[inline]
    pub(super) fn reason_of(&self, literal: Literal) -> Reason {
        self.reasons[literal.variable()]
    }

    pub(super) fn last_decision(&self) -> Option<Literal> {
        self.decisions.last().map(|&place| self.literals[place])
    }

    /// Makes an open literal true.
    #[inline]
    pub(super) fn assign(&mut self, literal: Literal, reason: Reason) {
        debug_assert!(self.is_open(literal));
        self.values[literal.index()] = 1;
        self.values[(!literal).index()] = -1;
        self.levels[literal.variable()] = self.level();
        self.reasons[literal.variable()] = reason;
        self.literals.push(literal);
    }

    /// Makes an open literal true on a new level.
    pub(super) fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.literals.len());
        self.assign(literal, Reason::Assumed);
    }

    /// The oldest literal whose consequences have not been drawn.
    #[inline]
    pub(super) fn next_to_propagate(&mut self) -> Option<Literal> {
        let literal = *self.literals.get(self.propagated)?;
        self.propagated += 1;
        Some(literal)
    }

    /// Takes back everything above `level`, and shows each such literal to `reopened`.
    pub(super) fn undo_to(&mut self, level: Level, mut reopened: impl FnMut(Literal)) {
        let Some(&kept) = self.decisions.get(level as usize) else { return };
        for literal in self.literals.drain(kept..) {
            self.values[literal.index()] = 0;
            self.values[(!literal).index()] = 0;
            reopened(literal);
        }
        self.decisions.truncate(level as usize);
        self.propagated = kept;
    }
}

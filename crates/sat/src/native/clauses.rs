//! Clauses, given and learnt, and propagating them with two watched literals.
//!
//! A clause can force nothing while two of its literals are not false. So it watches two, its
//! first two, and is looked at only when one of those turns false. Undoing needs no work at all.

use super::literal::Literal;
use super::trail::{ClauseId, Reason, Trail};
use std::cmp::Reverse;
use std::ops::Range;

/// Learnt clauses that span no more levels than this are kept for good.
const GLUE_TO_KEEP: u32 = 2;

#[derive(Clone, Copy, Default)]
struct Clause {
    start: u32,
    length: u32,
    /// How many levels it spanned when learnt: the fewer, the more useful (Audemard and Simon).
    /// 0 for a given clause.
    glue: u32,
    /// Whether it has led to a conflict since clauses were last forgotten.
    used: bool,
}

impl Clause {
    fn span(self) -> Range<usize> {
        self.start as usize..(self.start + self.length) as usize
    }
}

#[derive(Clone, Copy)]
struct Watcher {
    clause: ClauseId,
    /// Another literal of the clause. While it is true, the clause need not be fetched.
    blocker: Literal,
}

pub(super) struct Clauses {
    literals: Vec<Literal>,
    /// By id. A forgotten clause has no literals, and its id waits in `spare`.
    clauses: Vec<Clause>,
    spare: Vec<ClauseId>,
    watchers: Vec<Vec<Watcher>>,
}

impl Clauses {
    pub(super) fn new(variable_count: usize) -> Self {
        let watchers = vec![Vec::new(); 2 * variable_count];
        Self { literals: Vec::new(), clauses: Vec::new(), spare: Vec::new(), watchers }
    }

    /// Adds a clause of two literals or more, and watches the first two.
    pub(super) fn add(&mut self, literals: &[Literal], glue: u32) -> ClauseId {
        let id = self.spare.pop().unwrap_or_else(|| {
            self.clauses.push(Clause::default());
            ClauseId(self.clauses.len() as u32 - 1)
        });
        let (start, length) = (self.literals.len() as u32, literals.len() as u32);
        self.clauses[id.0 as usize] = Clause { start, length, glue, used: false };
        self.literals.extend_from_slice(literals);
        self.watchers[literals[0].index()].push(Watcher { clause: id, blocker: literals[1] });
        self.watchers[literals[1].index()].push(Watcher { clause: id, blocker: literals[0] });
        id
    }

    /// If the clause is the reason for a literal, that one is first.
    #[inline]
    pub(super) fn literals(&self, id: ClauseId) -> &[Literal] {
        &self.literals[self.clauses[id.0 as usize].span()]
    }

    pub(super) fn mark_used(&mut self, id: ClauseId) {
        self.clauses[id.0 as usize].used = true;
    }

    pub(super) fn watcher_count(&self, literal: Literal) -> usize {
        self.watchers[literal.index()].len()
    }

    /// Visits the clauses that watch `falsified`. Fails with one that has only false literals.
    #[inline]
    pub(super) fn propagate(
        &mut self,
        falsified: Literal,
        trail: &mut Trail,
    ) -> Result<(), ClauseId> {
        if self.watchers[falsified.index()].is_empty() {
            return Ok(());
        }
        let mut watchers = std::mem::take(&mut self.watchers[falsified.index()]);
        let (mut result, mut index) = (Ok(()), 0);
        while let Some(watcher) = watchers.get_mut(index) {
            if trail.is_true(watcher.blocker) {
                index += 1;
                continue;
            }
            let literals = &mut self.literals[self.clauses[watcher.clause.0 as usize].span()];
            let other = if literals[0] == falsified { literals[1] } else { literals[0] };
            (literals[0], literals[1]) = (other, falsified);
            watcher.blocker = other;
            if trail.is_true(other) {
                index += 1;
                continue;
            }
            match literals[2..].iter().position(|&literal| !trail.is_false(literal)) {
                Some(place) if trail.is_true(literals[2 + place]) => {
                    watcher.blocker = literals[2 + place];
                    index += 1;
                }
                Some(place) => {
                    literals.swap(1, 2 + place);
                    self.watchers[literals[1].index()].push(watchers.swap_remove(index));
                }
                None if trail.is_false(other) => {
                    result = Err(watcher.clause);
                    break;
                }
                None => {
                    trail.assign(other, Reason::Clause(watcher.clause));
                    index += 1;
                }
            }
        }
        self.watchers[falsified.index()] = watchers;
        result
    }

    /// Drops the less useful half of the learnt clauses, which would otherwise slow every step.
    pub(super) fn forget_half(&mut self, trail: &Trail) {
        let is_reason = |id: ClauseId| {
            let first = self.literals(id)[0];
            trail.is_true(first) && trail.reason_of(first) == Reason::Clause(id)
        };
        let mut doomed: Vec<ClauseId> = (0..self.clauses.len() as u32)
            .map(ClauseId)
            .filter(|&id| self.clauses[id.0 as usize].glue > GLUE_TO_KEEP && !is_reason(id))
            .collect();
        doomed.sort_by_key(|id| {
            let clause = self.clauses[id.0 as usize];
            (clause.used, Reverse(clause.glue), Reverse(clause.length))
        });
        for &id in &doomed[..doomed.len() / 2] {
            self.clauses[id.0 as usize] = Clause::default();
            self.spare.push(id);
        }
        for watchers in &mut self.watchers {
            watchers.retain(|watcher| self.clauses[watcher.clause.0 as usize].length > 0);
        }
        let mut packed = Vec::with_capacity(self.literals.len());
        for clause in &mut self.clauses {
            let start = packed.len() as u32;
            packed.extend_from_slice(&self.literals[clause.span()]);
            (clause.start, clause.used) = (start, false);
        }
        self.literals = packed;
    }
}

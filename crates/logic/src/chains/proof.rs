//! A finished chain, with only the inferences that its conclusion rests on.

use super::clue_links::ClueId;
use super::graph::{GroupId, Id, Literal};
use super::patterns::Pattern;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    pub(super) argument: Argument,
    /// Each starts with an assumption. An inference rests only on those before it.
    pub(super) lines: Vec<Vec<Inference>>,
    /// Its nodes, summed over its branches, and the complexity of each distinct inner chain.
    pub(super) complexity: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Argument {
    /// The line returns to its assumption, so these candidates are false.
    Cycle(Vec<Id>),
    /// The line leads from its assumption to the opposite, which therefore holds.
    Opposite,
    /// The line makes this candidate both true and false, so its assumption is wrong.
    Contradiction(Id),
    /// One line takes a candidate as true and one as false, and they end alike.
    EitherWay,
    /// There is a line for each remaining member of this group, and they end alike.
    Cases(GroupId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Inference {
    pub(super) literal: Literal,
    pub(super) reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Assumed,
    /// This rival is true.
    Rival(Id),
    /// The rest of this group is false.
    Last(GroupId),
    Pattern(Pattern),
    /// This clue cannot be filled with it, given what is left of these blanks.
    Clue(ClueId, Vec<GroupId>),
    Chain(Rc<Proof>),
}

/// The same links the other way: if A leads to B, then not B leads to not A.
pub(super) fn reversed(line: &[Inference]) -> Vec<Inference> {
    let last = line[line.len() - 1].literal;
    let turn = |pair: &[Inference]| {
        let reason = match pair[1].reason {
            Reason::Last(group) => Reason::Last(group),
            _ => Reason::Rival(pair[1].literal.id()),
        };
        Inference { literal: pair[0].literal.opposite(), reason }
    };
    let first = Inference { literal: last.opposite(), reason: Reason::Assumed };
    [first].into_iter().chain(line.windows(2).rev().map(turn)).collect()
}

impl Proof {
    /// Of links alone, so every inference is a node.
    pub(super) fn of_paths(argument: Argument, lines: Vec<Vec<Inference>>) -> Self {
        // A cycle's start stands at both its ends.
        let repeats = usize::from(matches!(argument, Argument::Cycle(_)));
        let complexity = lines.iter().map(Vec::len).sum::<usize>() - repeats;
        Self { argument, lines, complexity }
    }

    /// What it proves. Only a cycle proves more than one thing.
    pub(super) fn conclusions(&self) -> Vec<Literal> {
        let line = &self.lines[0];
        match &self.argument {
            Argument::Cycle(losers) => losers.iter().map(|&id| Literal::new(id, false)).collect(),
            Argument::Opposite | Argument::Contradiction(_) => vec![line[0].literal.opposite()],
            Argument::EitherWay | Argument::Cases(_) => vec![line[line.len() - 1].literal],
        }
    }

    /// Visits each group of which it takes for granted that no other member remains.
    pub(super) fn for_each_group(&self, visit: &mut impl FnMut(GroupId)) {
        if let Argument::Cases(group) = self.argument {
            visit(group);
        }
        for inference in self.lines.iter().flatten() {
            match &inference.reason {
                Reason::Assumed | Reason::Rival(_) => {}
                Reason::Last(group) => visit(*group),
                Reason::Pattern(pattern) => pattern.groups().iter().for_each(|&one| visit(one)),
                Reason::Clue(_, blanks) => blanks.iter().for_each(|&one| visit(one)),
                Reason::Chain(inner) => inner.for_each_group(visit),
            }
        }
    }
}

//! The rules as groups of literals, with a variable more for each digit in each segment.
//!
//! A *segment* is where a line crosses a box. Its variable says that the digit is somewhere in
//! it. A line holds the digit in one of its segments, and so does a box, so plain propagation now
//! finds locked candidates. Learnt clauses get shorter too: one literal speaks for several cells.

use super::literal::Literal;
use crate::formula::Formula;
use crate::terms::Variable;
use nonet_grid::{HouseKind, Layout};
use nonet_strategy::{End, Flow, Search};
use std::ops::{ControlFlow, Range};

/// Literals of which at most one is true, or exactly one if the group is required.
#[derive(Clone, Debug)]
pub(super) struct Group {
    start: u32,
    end: u32,
    pub(super) required: bool,
}

impl Group {
    /// Where its members stand among those of all groups.
    pub(super) fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

pub(super) struct Groups {
    variable_count: usize,
    members: Vec<Literal>,
    groups: Vec<Group>,
    /// The groups of each literal, end to end, and where each literal's start.
    memberships: Vec<Group>,
    first_membership: Vec<u32>,
}

impl Groups {
    /// The formula's variables keep their numbers, and the segments' follow.
    pub(super) fn new(
        layout: &Layout,
        formula: &Formula,
        search: &mut Search<'_, '_>,
    ) -> ControlFlow<End, Self> {
        let mut groups = Self {
            variable_count: formula.variable_count(),
            members: Vec::new(),
            groups: Vec::new(),
            memberships: Vec::new(),
            first_membership: Vec::new(),
        };
        let literal = |&variable: &Variable| Literal::positive(variable as usize);
        let box_of = |&variable: &Variable| layout.box_of(formula.meaning(variable).0);
        // For each candidate, the literal of its segment in its row, and in its column.
        let own: Vec<Literal> = (0..formula.variable_count()).map(Literal::positive).collect();
        let mut segment_of = [own.clone(), own];
        let (mut places, mut segments) = (Vec::new(), Vec::new());
        for group in formula.groups() {
            search.work(8 * group.members.len())?;
            // Under a shape, a cell may have several rows or none, and so no one segment.
            let house = group.house.filter(|_| layout.shape().is_none());
            match house.map(|house| layout.houses()[house].kind()) {
                Some(kind @ (HouseKind::Row | HouseKind::Column)) => {
                    let segment_of = &mut segment_of[usize::from(kind == HouseKind::Column)];
                    group.members.clone_into(&mut places);
                    places.sort_by_key(box_of);
                    for inside in places.chunk_by(|a, b| box_of(a) == box_of(b)) {
                        let segment = groups.any_of(inside.iter().map(literal));
                        inside.iter().for_each(|&place| segment_of[place as usize] = segment);
                        segments.push(segment);
                    }
                    groups.add(segments.drain(..), group.required);
                }
                // Lines come before boxes, so every segment has its literal by now.
                Some(HouseKind::Box | HouseKind::Region) => {
                    for segment_of in &segment_of {
                        segments.extend(group.members.iter().map(|&at| segment_of[at as usize]));
                        segments.sort_unstable();
                        segments.dedup();
                        groups.add(segments.drain(..), group.required);
                    }
                }
                _ => groups.add(group.members.iter().map(literal), group.required),
            }
        }
        groups.list_memberships(search)?;
        ControlFlow::Continue(groups)
    }

    /// A literal that is true just when one of `places` is: either it is false, or one is true.
    fn any_of(&mut self, mut places: impl ExactSizeIterator<Item = Literal>) -> Literal {
        if places.len() == 1 {
            return places.next().expect("there is one");
        }
        let any = Literal::positive(self.variable_count);
        self.variable_count += 1;
        self.add(places.chain([!any]), true);
        any
    }

    fn add(&mut self, members: impl Iterator<Item = Literal>, required: bool) {
        let start = self.members.len() as u32;
        self.members.extend(members);
        self.groups.push(Group { start, end: self.members.len() as u32, required });
    }

    /// A counting sort of the groups by member.
    fn list_memberships(&mut self, search: &mut Search<'_, '_>) -> Flow {
        let mut ends = vec![0; 2 * self.variable_count + 1];
        for member in &self.members {
            search.work(1)?;
            ends[member.index()] += 1;
        }
        for index in 1..ends.len() {
            ends[index] += ends[index - 1];
        }
        self.memberships = vec![Group { start: 0, end: 0, required: false }; self.members.len()];
        for group in self.groups.iter().rev() {
            search.work(4 * group.span().len())?;
            for member in &self.members[group.span()] {
                ends[member.index()] -= 1;
                self.memberships[ends[member.index()] as usize] = group.clone();
            }
        }
        self.first_membership = ends;
        Flow::Continue(())
    }

    pub(super) fn variable_count(&self) -> usize {
        self.variable_count
    }

    pub(super) fn all(&self) -> &[Group] {
        &self.groups
    }

    #[inline]
    pub(super) fn containing(&self, literal: Literal) -> &[Group] {
        let index = literal.index();
        let (start, end) = (self.first_membership[index], self.first_membership[index + 1]);
        &self.memberships[start as usize..end as usize]
    }

    #[inline]
    pub(super) fn members(&self, group: &Group) -> &[Literal] {
        &self.members[group.span()]
    }
}

//! A board's candidates, numbered, with the rules among them as lists.

use super::clue_links::OpenClues;
use crate::Candidate;
use crate::board::Board;
use nonet_grid::{BitSet, HouseKind};

/// The number of a candidate, in reading order and then by digit.
pub(crate) type Id = u16;

/// A set of up to `64 * W` candidates. The width is a constant so that each operation on a set
/// becomes a few vector instructions.
pub(crate) type Bits<const W: usize> = BitSet<Id, W>;

/// The number of a group.
pub(crate) type GroupId = u16;

/// Chains are not looked for among more candidates, as their tables grow with the square of this.
pub(crate) const MAX_CANDIDATES: usize = 8192;

/// A candidate, taken as true or as false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Literal(u16);

impl Literal {
    pub(crate) const fn new(id: Id, is_true: bool) -> Self {
        Self(2 * id + is_true as u16)
    }

    pub(crate) fn id(self) -> Id {
        self.0 / 2
    }

    pub(crate) fn is_true(self) -> bool {
        self.0 % 2 == 1
    }

    pub(crate) fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// Its place in a table of two entries a candidate.
    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// What the members of a group have in common. Exactly one of them is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    /// The candidates of a cell.
    Cell(usize),
    /// The places of a digit in a full house.
    Places { house: usize, kind: HouseKind, digit: u8 },
}

/// Many short lists, end to end.
#[derive(Debug)]
struct Lists {
    items: Vec<u16>,
    bounds: Vec<u32>,
}

impl Lists {
    fn new(lists: usize, items: usize) -> Self {
        let mut bounds = Vec::with_capacity(lists + 1);
        bounds.push(0);
        Self { items: Vec::with_capacity(items), bounds }
    }

    /// Ends the list that the last items were added to.
    fn close(&mut self) {
        self.bounds.push(self.items.len() as u32);
    }

    #[inline]
    fn get(&self, list: u16) -> &[u16] {
        let list = usize::from(list);
        &self.items[self.bounds[list] as usize..self.bounds[list + 1] as usize]
    }
}

#[derive(Debug)]
pub(crate) struct Graph {
    candidates: Vec<Candidate>,
    groups: Vec<Group>,
    members: Lists,
    /// For each candidate, its cell's group and then its houses'.
    groups_of: Lists,
    /// For each candidate, the rest of its cell, then the same digit in its peers, and then those
    /// that only a clue rules out.
    rivals: Lists,
    pub(super) clues: Option<OpenClues>,
    /// With clues: for each candidate, how many of its rivals come before the clues' own.
    seen_counts: Vec<usize>,
    /// With clues: each blank's group.
    cell_groups: Vec<Option<GroupId>>,
}

impl Graph {
    /// `None` if the board has too many candidates. Once `stop` returns true, links may be missing.
    pub(crate) fn new<const W: usize>(
        board: &Board<'_, W>,
        stop: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let (layout, geometry) = (board.layout(), board.geometry);
        let (side, cells) = (layout.side(), 0..layout.cell_count());
        let count: usize = cells.clone().map(|cell| board.candidates(cell).len()).sum();
        if count > MAX_CANDIDATES {
            return None;
        }

        let mut candidates = Vec::with_capacity(count);
        let (mut groups, mut members) = (Vec::with_capacity(count), Lists::new(count, 4 * count));
        let mut first_ids = Vec::with_capacity(cells.len());
        for cell in cells {
            first_ids.push(candidates.len());
            for digit in board.candidates(cell).iter() {
                members.items.push(candidates.len() as Id);
                candidates.push(Candidate { cell, digit });
            }
            if !board.candidates(cell).is_empty() {
                groups.push(Group::Cell(cell));
                members.close();
            }
        }
        let id_of = |cell: usize, digit: u8| {
            let own = candidates[first_ids[cell]..].iter();
            (first_ids[cell] + own.take_while(|one| one.digit != digit).count()) as Id
        };

        let mut group_at = vec![0; layout.houses().len() * side];
        let place = |house: usize, digit: u8| house * side + usize::from(digit) - 1;
        for &house in &geometry.full_houses {
            for digit in board.missing(house).iter() {
                group_at[place(house, digit)] = GroupId::try_from(groups.len()).ok()?;
                groups.push(Group::Places { house, kind: board.house(house).kind(), digit });
                let cells = board.cells_at(house, board.places(house, digit));
                members.items.extend(cells.map(|cell| id_of(cell, digit)));
                members.close();
            }
        }

        let (mut groups_of, mut rivals) =
            (Lists::new(count, 4 * count), Lists::new(count, 12 * count));
        // For each candidate, the last one that listed it as a rival.
        let mut listed_by = vec![Id::MAX; count];
        let clues = OpenClues::new(board);
        let linked = clues.as_ref().map(|clues| clues.rivals(&candidates, stop));
        let mut cell_groups = vec![None; if clues.is_some() { layout.cell_count() } else { 0 }];
        let (mut cell_group, mut seen_counts) = (0, Vec::new());
        for (&Candidate { cell, digit }, id) in candidates.iter().zip(0..) {
            cell_group += GroupId::from(groups[usize::from(cell_group)] != Group::Cell(cell));
            listed_by[usize::from(id)] = id;
            let first_rival = rivals.items.len();
            let mut add_to = |list: &mut Vec<Id>, rival: Id| {
                if std::mem::replace(&mut listed_by[usize::from(rival)], id) != id {
                    list.push(rival);
                }
            };
            let mut add = |rival: Id| add_to(&mut rivals.items, rival);
            groups_of.items.push(cell_group);
            members.get(cell_group).iter().copied().for_each(&mut add);
            for &house in &geometry.houses_of[cell] {
                if board.house(house).is_full() {
                    let group = group_at[place(house, digit)];
                    groups_of.items.push(group);
                    members.get(group).iter().copied().for_each(&mut add);
                } else {
                    let cells = board.cells_at(house, board.places(house, digit));
                    cells.for_each(|cell| add(id_of(cell, digit)));
                }
            }
            if let Some(linked) = &linked {
                board.peers_with(cell, digit).into_iter().for_each(|peer| add(id_of(peer, digit)));
                seen_counts.push(rivals.items.len() - first_rival);
                linked[usize::from(id)].iter().for_each(|&rival| add_to(&mut rivals.items, rival));
                cell_groups[cell] = Some(cell_group);
            }
            groups_of.close();
            rivals.close();
        }
        Some(Self {
            candidates,
            groups,
            members,
            groups_of,
            rivals,
            clues,
            seen_counts,
            cell_groups,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.candidates.len()
    }

    pub(crate) fn ids(&self) -> std::ops::Range<Id> {
        0..self.len() as Id
    }

    pub(crate) fn candidate(&self, id: Id) -> Candidate {
        self.candidates[usize::from(id)]
    }

    pub(crate) fn group_ids(&self) -> impl Iterator<Item = GroupId> + use<> {
        (0..self.groups.len()).map(|group| group as GroupId)
    }

    pub(crate) fn group(&self, group: GroupId) -> Group {
        self.groups[usize::from(group)]
    }

    #[inline]
    pub(crate) fn members(&self, group: GroupId) -> &[Id] {
        self.members.get(group)
    }

    /// The candidate's cell, and then its digit in each of its full houses.
    #[inline]
    pub(crate) fn groups_of(&self, id: Id) -> &[GroupId] {
        self.groups_of.get(id)
    }

    /// The candidates that are false if this one is true.
    #[inline]
    pub(crate) fn rivals(&self, id: Id) -> &[Id] {
        self.rivals.get(id)
    }

    /// Those of them that are in its cell or its peers.
    pub(crate) fn rivals_in_sight(&self, id: Id) -> &[Id] {
        let all = self.rivals(id);
        self.seen_counts.get(usize::from(id)).map_or(all, |&count| &all[..count])
    }

    /// The group of a blank, on a board with clues.
    pub(super) fn group_of_cell(&self, cell: usize) -> Option<GroupId> {
        self.cell_groups[cell]
    }
}

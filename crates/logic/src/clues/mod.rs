//! A layout's constraints, as *clues* that a player looks at one at a time.
//!
//! Nothing here knows a rule by name. A clue is the [primitives](Primitive) of one constraint, and
//! can be asked one thing: which candidates of its cells are in some way to fill it. Every technique
//! for clues, and every link that they give a chain, comes from that.
//!
//! `nonet-propagate` has quicker filters for the same primitives, but they would not do here. They may
//! keep candidates that a player can see to fail, and they change whenever the solver is tuned. A rating
//! must stay the same from one release to the next.
//!
//! A [`nonet_grid::Clue`] only names a part of a puzzle. A [`Clue`] here is what can be worked out about one.

mod clue;
mod implied;
mod may_hold;
mod narrow;

pub(crate) use clue::{Clue, Look, Source};

use crate::Candidate;
use nonet_grid::{DigitSet, Layout, Primitive};
use std::cell::OnceCell;

/// A clue with more blanks makes no links, since each of its candidates takes a search of its own.
const MOST_LINKED_BLANKS: usize = 24;

/// For each cell, the others that cannot hold the same digit: those of its houses, and those that a
/// constraint keeps different from it, as a cage does. They all lose a digit that a
/// [step places](crate::Step::placement).
pub fn peers(layout: &Layout) -> Vec<Vec<usize>> {
    let clues = Clues::new(layout);
    let of = |cell: usize| {
        let mut peers = layout.peers(cell);
        peers.extend(clues.peers(cell).map(|(peer, _)| peer));
        peers.sort_unstable();
        peers.dedup();
        peers
    };
    (0..layout.cell_count()).map(of).collect()
}

#[derive(Debug)]
pub(crate) struct Clues {
    layout: Layout,
    /// One for each constraint, and one for each place at which a rule of the whole grid applies.
    pub(crate) stated: Vec<Clue>,
    /// Easy puzzles never need these.
    implied: OnceCell<Vec<Clue>>,
    /// For each cell, its stated clues.
    stated_at: Vec<Vec<usize>>,
    /// Cells that a constraint keeps different.
    differing: Vec<(Source, Vec<usize>)>,
    /// For each cell, its entries in `differing`, ascending.
    differing_at: Vec<Vec<usize>>,
}

impl Clues {
    pub(crate) fn new(layout: &Layout) -> Self {
        let lists = vec![Vec::new(); layout.cell_count()];
        let mut clues = Self {
            layout: layout.clone(),
            stated: Vec::new(),
            implied: OnceCell::new(),
            stated_at: lists.clone(),
            differing: Vec::new(),
            differing_at: lists,
        };
        let mut parts = Vec::new();
        for (index, (kind, primitives)) in layout.primitives_by_rule().into_iter().enumerate() {
            if index < layout.constraints().len() {
                clues.note_differences(&Source::Constraint(index), &primitives);
                parts.push((Source::Constraint(index), primitives));
            } else {
                clues.note_differences(&Source::Rule(kind), &primitives);
                // A rule that only makes peers, as anti-knight does, has no more to say.
                let own = primitives.into_iter().filter(|_| !kind.ignores_values());
                parts.extend(own.map(|one| (Source::Rule(kind), vec![one])));
            }
        }
        for (source, primitives) in parts.into_iter().filter(|(_, all)| !all.is_empty()) {
            let clue = Clue::new(source, primitives, &clues);
            clue.cells.iter().for_each(|&cell| clues.stated_at[cell].push(clues.stated.len()));
            clues.stated.push(clue);
        }
        clues
    }

    fn note_differences(&mut self, source: &Source, primitives: &[Primitive]) {
        for primitive in primitives {
            if primitive.keeps_cells_different(self.layout.side()) {
                let cells = primitive.cells();
                cells.iter().for_each(|&cell| self.differing_at[cell].push(self.differing.len()));
                self.differing.push((source.clone(), cells));
            }
        }
    }

    /// The sums that houses imply, those of the fewest houses first.
    pub(crate) fn implied(&self) -> &[Clue] {
        self.implied.get_or_init(|| implied::find(self))
    }

    /// The stated clues, and then the implied ones.
    pub(crate) fn get(&self, index: usize) -> &Clue {
        self.stated.get(index).unwrap_or_else(|| &self.implied()[index - self.stated.len()])
    }

    /// The implied clues, or else the stated ones, each with its place for [`get`](Self::get).
    pub(crate) fn numbered(&self, are_implied: bool) -> impl Iterator<Item = (&Clue, usize)> {
        match are_implied {
            true => self.implied().iter().zip(self.stated.len()..),
            false => self.stated.iter().zip(0..),
        }
    }

    /// The stated clues that bear on `cell`, by their places for [`get`](Self::get).
    pub(crate) fn at(&self, cell: usize) -> &[usize] {
        &self.stated_at[cell]
    }

    /// Whether no constraint bears on `cell`.
    pub(crate) fn is_free(&self, cell: usize) -> bool {
        self.stated_at[cell].is_empty() && self.differing_at[cell].is_empty()
    }

    /// The cells that a constraint keeps different from `cell`, each with it. Some may come twice.
    pub(crate) fn peers(&self, cell: usize) -> impl Iterator<Item = (usize, &Source)> {
        let groups = self.differing_at[cell].iter().map(|&group| &self.differing[group]);
        let all = groups.flat_map(|(source, cells)| cells.iter().map(move |&peer| (peer, source)));
        all.filter(move |&(peer, _)| peer != cell)
    }

    /// Whether two cells are peers, by a house or by a constraint.
    pub(crate) fn differ(&self, a: usize, b: usize) -> bool {
        a != b && (self.share_house(a, b) || self.common_group(a, b).is_some())
    }

    /// The constraint that makes two cells peers, unless a house does.
    pub(crate) fn cause_of_difference(&self, a: usize, b: usize) -> Option<&Source> {
        self.common_group(a, b).filter(|_| a != b && !self.share_house(a, b))
    }

    fn share_house(&self, a: usize, b: usize) -> bool {
        self.layout.houses_of(a).iter().any(|house| self.layout.houses_of(b).contains(house))
    }

    fn common_group(&self, a: usize, b: usize) -> Option<&Source> {
        let is_shared = |group: &&usize| self.differing_at[b].binary_search(group).is_ok();
        self.differing_at[a].iter().find(is_shared).map(|&group| &self.differing[group].0)
    }
}

/// The candidates of `clue`'s other cells that it rules out if `assumed` is true. `options` has each of
/// its cells' candidates, or its digit.
pub(crate) fn links(clue: &Clue, options: &[DigitSet], assumed: Candidate) -> Vec<Candidate> {
    let blanks = options.iter().filter(|digits| digits.has_several()).count();
    let place = clue.cells.binary_search(&assumed.cell).ok();
    let Some(place) = place.filter(|_| blanks <= MOST_LINKED_BLANKS) else { return Vec::new() };
    let mut supposed = options.to_vec();
    supposed[place] = DigitSet::single(assumed.digit);
    let mut lost = clue.losses(&supposed, &clue.narrow(&supposed));
    lost.retain(|one| one.cell != assumed.cell);
    lost
}

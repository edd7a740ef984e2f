use super::Automaton;
use crate::DigitSet;
use std::fmt;
use std::sync::Arc;

/// What constraints come down to for a solver. They speak of cells by their numbers, and of digits
/// from 1, whatever those [stand for](crate::Layout::value).
///
/// The first four are general: any rule can be stated in them. The others say what a solver can make
/// more of than it would of an automaton.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Primitive {
    /// The cell holds one of the digits.
    OneOf { cell: usize, digits: DigitSet },
    /// The digits of two different cells stand in the relation.
    Pair { cells: [usize; 2], relation: Relation },
    /// The automaton accepts the digits of the cells, in order. A cell may come more than once.
    Sequence { cells: Vec<usize>, automaton: Arc<Automaton> },
    /// All the primitives of some option hold. There are two options or more, and none is empty.
    Choice { options: Vec<Vec<Primitive>> },
    /// The digits differ. The cells ascend.
    Distinct { cells: Vec<usize> },
    /// The digits differ, and are one of the `sets` in any order. The cells ascend.
    Combination { cells: Vec<usize>, sets: Vec<DigitSet> },
    /// Each term is a cell, which comes once, and its weight, which is not 0. The weighted digits
    /// add up to `total`.
    Sum { terms: Vec<(usize, i64)>, total: i64 },
    /// The digits meet each quota. No digit is in two quotas. A cell counts as often as it comes.
    Counts { cells: Vec<usize>, quotas: Vec<Quota> },
    /// The cells that hold one of the digits hang together, and there are from 1 to `most` of them.
    /// `neighbours` has, for each of `cells`, the places in that list of those beside it.
    Connected { cells: Vec<usize>, neighbours: Vec<Vec<usize>>, digits: DigitSet, most: usize },
}

/// How many of some cells must hold one of some digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Quota {
    pub digits: DigitSet,
    pub least: usize,
    pub most: usize,
}

/// A table of the digits that two cells may hold together. Clones share it.
#[derive(Clone)]
pub struct Relation(pub(super) Arc<dyn Fn(u8, u8) -> bool + Send + Sync>);

impl Relation {
    /// Whether the pair's first and second cells may hold these digits.
    #[inline]
    pub fn allows(&self, first: u8, second: u8) -> bool {
        (self.0)(first, second)
    }

    /// Whether one is a clone of the other, so that a solver need work out only one of them.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Relation")
    }
}

impl Primitive {
    /// The cells that it bears on, ascending.
    pub fn cells(&self) -> Vec<usize> {
        let mut cells = match self {
            Self::OneOf { cell, .. } => vec![*cell],
            Self::Pair { cells, .. } => cells.to_vec(),
            Self::Sequence { cells, .. }
            | Self::Distinct { cells }
            | Self::Combination { cells, .. }
            | Self::Counts { cells, .. }
            | Self::Connected { cells, .. } => cells.clone(),
            Self::Sum { terms, .. } => terms.iter().map(|&(cell, _)| cell).collect(),
            Self::Choice { options } => options.iter().flatten().flat_map(Self::cells).collect(),
        };
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Whether no two of its [cells](Self::cells) can hold the same digit, out of `side` digits.
    pub fn keeps_cells_different(&self, side: usize) -> bool {
        match self {
            Self::Distinct { .. } | Self::Combination { .. } => true,
            Self::Pair { relation, .. } => {
                (1..=side as u8).all(|digit| !relation.allows(digit, digit))
            }
            _ => false,
        }
    }

    /// Whether the digits in `grid`, where 0 is a blank, break it outright. It infers nothing.
    /// `Distinct` and `Combination` can be broken by any of their cells, a `Choice` once each option is,
    /// and the others only once all their cells are filled. A cell past the end of `grid` is a blank.
    pub fn is_broken_by(&self, grid: &[u8]) -> bool {
        let digit = |cell: &usize| grid.get(*cell).copied().unwrap_or(0);
        let are_filled = |cells: &[usize]| cells.iter().all(|cell| digit(cell) != 0);
        match self {
            Self::OneOf { cell, digits } => digit(cell) != 0 && !digits.contains(digit(cell)),
            Self::Pair { cells: pair @ [a, b], relation } => {
                are_filled(pair) && !relation.allows(digit(a), digit(b))
            }
            Self::Sequence { cells, automaton } => {
                are_filled(cells) && !automaton.may_accept(cells.iter().map(digit))
            }
            Self::Choice { options } => {
                options.iter().all(|option| option.iter().any(|one| one.is_broken_by(grid)))
            }
            Self::Distinct { cells } | Self::Combination { cells, .. } => {
                let filled = cells.iter().map(digit).filter(|&digit| digit != 0);
                let held: DigitSet = filled.clone().collect();
                let lacks = |set: &DigitSet| !(held - *set).is_empty();
                held.len() < filled.count()
                    || matches!(self, Self::Combination { sets, .. } if sets.iter().all(lacks))
            }
            Self::Sum { terms, total } => {
                let value = |(cell, weight): &(usize, i64)| weight * i64::from(digit(cell));
                terms.iter().all(|(cell, _)| digit(cell) != 0)
                    && terms.iter().map(value).sum::<i64>() != *total
            }
            Self::Counts { cells, quotas } => {
                let is_missed = |&Quota { digits, least, most }: &Quota| {
                    let count = cells.iter().filter(|cell| digits.contains(digit(cell))).count();
                    !(least..=most).contains(&count)
                };
                are_filled(cells) && quotas.iter().any(is_missed)
            }
            Self::Connected { cells, .. } if !are_filled(cells) => false,
            Self::Connected { cells, neighbours, digits, most } => {
                let mut is_left = Vec::from_iter(cells.iter().map(|at| digits.contains(digit(at))));
                let count = is_left.iter().filter(|&&is_left| is_left).count();
                let mut reached = Vec::from_iter(is_left.iter().position(|&is_left| is_left));
                while let Some(place) = reached.pop() {
                    if std::mem::take(&mut is_left[place]) {
                        reached.extend(&neighbours[place]);
                    }
                }
                is_left.contains(&true) || !(1..=*most).contains(&count)
            }
        }
    }
}

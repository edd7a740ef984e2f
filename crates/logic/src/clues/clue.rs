//! One clue: what it allows, and what it is called.

use super::Clues;
use super::implied::ImpliedSum;
use super::narrow::{self, Places};
use crate::Candidate;
use crate::set::LARGEST_SMALL_SIDE;
use crate::words::Words;
use foldhash::HashMap;
use nonet_grid::{ConstraintKind, DigitSet, Layout, Primitive};
use std::cell::{Cell, RefCell};

/// A sum of cells that all differ is kept as a list of its combinations, if it has no more than this.
/// That is enough for any cage of a 16×16.
const MOST_COMBINATIONS: usize = 600;

/// A clue empties its cache of answers once those have this many cells between them.
const MOST_REMEMBERED: usize = 20_000;

/// The most blanks with which a player works through an implied sum: in general, and if they all differ.
const MOST_BLANKS_IN_SUM: [usize; 2] = [5, 7];

/// Where a clue comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// This one of the layout's constraints.
    Constraint(usize),
    /// A rule of the whole grid.
    Rule(ConstraintKind),
    Sum(Box<ImpliedSum>),
}

impl Source {
    /// `the 4 cage at r1c1 and r1c2`, `the anti-knight rule`, or `r1c9 + r2c9 = 7 (the sum of box 3)`.
    pub(crate) fn name(&self, words: &Words) -> String {
        match self {
            Self::Constraint(index) => words.layout().constraints()[*index].in_words(),
            Self::Rule(kind) => format!("the {kind} rule"),
            Self::Sum(sum) => sum.name(words),
        }
    }
}

/// A search that finds nothing new in a clue until one of its cells loses a candidate.
#[derive(Clone, Copy)]
pub(crate) enum Look {
    SoleCombination,
    Narrowing,
    Pointing,
}

#[derive(Debug)]
pub(crate) struct Clue {
    pub(crate) source: Source,
    /// Ascending. Lists of options have an entry for each.
    pub(crate) cells: Vec<usize>,
    /// In these, a cell is numbered by its place in `cells`.
    primitives: Vec<Primitive>,
    /// For each cell, those that differ from it. Empty if there are too many cells.
    differing: Vec<Places>,
    /// Whether it is a sum of cells that all differ, and has their combinations as its only primitive.
    pub(crate) is_combination: bool,
    is_small: bool,
    /// The results of [`narrow`](Self::narrow), since chains ask the same questions at step after step.
    answers: RefCell<HashMap<Vec<u64>, Vec<u64>>>,
    /// For each [`Look`], how many options there were when it last found nothing.
    fruitless_at: [Cell<usize>; 3],
}

impl Clue {
    pub(super) fn new(source: Source, mut primitives: Vec<Primitive>, clues: &Clues) -> Self {
        let mut cells = Vec::from_iter(primitives.iter().flat_map(Primitive::cells));
        cells.sort_unstable();
        cells.dedup();
        primitives.iter_mut().for_each(|primitive| renumber(primitive, &cells));
        let differing_from = |&cell: &usize| {
            (0..cells.len())
                .filter(|&other| clues.differ(cell, cells[other]))
                .map(|at| at as u8)
                .collect()
        };
        let differing: Vec<Places> = cells
            .iter()
            .filter(|_| cells.len() <= narrow::MOST_PLACES)
            .map(differing_from)
            .collect();
        let all_differ =
            differing.iter().filter(|one| one.len() + 1 == cells.len()).count() == cells.len();
        let side = clues.layout.side();
        let combination =
            all_differ.then(|| as_combination(&primitives, cells.len(), side)).flatten();
        Self {
            source,
            cells,
            is_combination: combination.is_some(),
            primitives: combination.map_or(primitives, |only| vec![only]),
            differing,
            is_small: side <= LARGEST_SMALL_SIDE,
            answers: RefCell::default(),
            fruitless_at: Default::default(),
        }
    }

    /// Those of each cell's `options` that it does not rule out. All are empty if it cannot be filled.
    pub(crate) fn narrow(&self, options: &[DigitSet]) -> Vec<DigitSet> {
        if !self.is_small {
            return narrow::narrow::<4>(&self.primitives, &self.differing, options);
        }
        let mut answers = self.answers.borrow_mut();
        if answers.len() * options.len() > MOST_REMEMBERED {
            answers.clear();
        }
        let bits = |sets: &[DigitSet]| Vec::from_iter(sets.iter().map(|set| set.low_bits()));
        let search = || bits(&narrow::narrow::<1>(&self.primitives, &self.differing, options));
        let answer = answers.entry(bits(options)).or_insert_with(search);
        answer.iter().map(|&set| DigitSet::from_low_bits(set)).collect()
    }

    /// False if it is shown that these `options` cannot fill it.
    pub(crate) fn may_be_filled(&self, options: &[DigitSet]) -> bool {
        let ask =
            if self.is_small { narrow::may_be_filled::<1> } else { narrow::may_be_filled::<4> };
        ask(&self.primitives, &self.differing, options)
    }

    /// The combinations that these `options` can make.
    pub(crate) fn combinations(&self, options: &[DigitSet]) -> Vec<DigitSet> {
        let [Primitive::Combination { sets, .. }] = &self.primitives[..] else { return Vec::new() };
        let within = |set: DigitSet| Vec::from_iter(options.iter().map(|&own| own & set));
        sets.iter().copied().filter(|&set| self.may_be_filled(&within(set))).collect()
    }

    /// What it adds up to, if it is no more than a sum of its cells. Digits count from 1.
    pub(super) fn total(&self) -> Option<i64> {
        match &self.primitives[..] {
            [Primitive::Combination { sets, .. }] if self.is_combination => {
                Some(sets.first()?.iter().map(i64::from).sum())
            }
            all => plain_total(all, self.cells.len()),
        }
    }

    /// Whether it is a cage whose combinations are known.
    pub(crate) fn is_cage(&self, layout: &Layout) -> bool {
        let is_cage = |index: usize| layout.constraints()[index].kind() == ConstraintKind::Cage;
        self.is_combination && matches!(self.source, Source::Constraint(index) if is_cage(index))
    }

    /// Whether it limits each of its cells apart from the others, as an odd cell does.
    pub(crate) fn is_cell_by_cell(&self) -> bool {
        self.primitives.iter().all(|one| matches!(one, Primitive::OneOf { .. }))
    }

    /// Whether a player would work through it with this many blanks.
    pub(crate) fn is_in_reach(&self, blanks: usize) -> bool {
        !matches!(self.source, Source::Sum(_))
            || blanks <= MOST_BLANKS_IN_SUM[usize::from(self.is_combination)]
    }

    /// Whether the `digits` of the whole grid break it outright.
    pub(crate) fn is_broken_by(&self, digits: &[u8]) -> bool {
        let own = Vec::from_iter(self.cells.iter().map(|&cell| digits[cell]));
        self.primitives.iter().any(|primitive| primitive.is_broken_by(&own))
    }

    /// The candidates that are in `before` and not in `after`, in reading order.
    pub(crate) fn losses(&self, before: &[DigitSet], after: &[DigitSet]) -> Vec<Candidate> {
        let lost = |(at, &cell): (usize, &usize)| {
            (before[at] - after[at]).iter().map(move |digit| Candidate { cell, digit })
        };
        self.cells.iter().enumerate().flat_map(lost).collect()
    }

    /// What `find` finds, unless it found nothing when the cells last had `count` candidates. Their
    /// number only ever falls, so they were then the same.
    pub(crate) fn look<T>(
        &self,
        look: Look,
        count: usize,
        find: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        let fruitless_at = &self.fruitless_at[look as usize];
        let found = (fruitless_at.get() != count).then(find)?;
        if found.is_none() {
            fruitless_at.set(count);
        }
        found
    }
}

/// The total of primitives that only add up all of `size` cells, and perhaps keep them different.
fn plain_total(primitives: &[Primitive], size: usize) -> Option<i64> {
    let ([Primitive::Sum { terms, total }]
    | [Primitive::Distinct { .. }, Primitive::Sum { terms, total }]) = primitives
    else {
        return None;
    };
    (terms.len() == size && terms.iter().all(|term| term.1 == 1)).then_some(*total)
}

/// The same as `primitives`, if those are a sum with few combinations. The cells all differ.
fn as_combination(primitives: &[Primitive], size: usize, side: usize) -> Option<Primitive> {
    let total = u32::try_from(plain_total(primitives, size)?).ok()?;
    let mut search = DigitSet::up_to(side).combinations(size, total);
    let sets = Vec::from_iter(search.by_ref().take(20 * MOST_COMBINATIONS).flatten());
    (sets.len() <= MOST_COMBINATIONS && search.next().is_none())
        .then(|| Primitive::Combination { cells: (0..size).collect(), sets })
}

/// Replaces each of its cells by that cell's place in `all`.
fn renumber(primitive: &mut Primitive, all: &[usize]) {
    let place = |cell: &mut usize| *cell = all.partition_point(|other| other < cell);
    match primitive {
        Primitive::OneOf { cell, .. } => place(cell),
        Primitive::Pair { cells, .. } => cells.iter_mut().for_each(place),
        Primitive::Sum { terms, .. } => terms.iter_mut().for_each(|term| place(&mut term.0)),
        Primitive::Sequence { cells, .. }
        | Primitive::Distinct { cells }
        | Primitive::Combination { cells, .. }
        | Primitive::Counts { cells, .. }
        | Primitive::Connected { cells, .. } => cells.iter_mut().for_each(place),
        Primitive::Choice { options } => {
            options.iter_mut().flatten().for_each(|inner| renumber(inner, all));
        }
    }
}

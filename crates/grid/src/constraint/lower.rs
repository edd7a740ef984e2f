//! Turns a layout's constraints and rules into primitives.
//!
//! Rules speak of positions, and of the [numbers that digits stand for](Layout::value). Primitives
//! speak of numbered cells and of digits. [`Lowering`] translates, and keeps count of the size.

use super::{Automaton, Primitive, Quota, Relation};
use crate::{Constraint, ConstraintKind, DigitSet, Layout, LayoutError, Position};
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The most cells and moves that a layout's primitives may take to make. A short text can ask for
/// any number, and this many take a fraction of a second.
const BUDGET: usize = 4_000_000;

/// Up to this many lists with equal sums are equated two by two.
const MOST_EQUATED_IN_PAIRS: usize = 6;

/// Up to this many digits, all their sets are quick to list.
const MOST_LISTED: usize = 12;

impl Layout {
    /// All that the layout asks beyond its houses, for a solver. It is worked out on each call.
    pub fn primitives(&self) -> Vec<Primitive> {
        self.lower(&mut |_, _| {}).primitives
    }

    /// The same [primitives](Self::primitives), apart: those of each of its
    /// [constraints](Self::constraints) in turn, and then of each rule that is not houses.
    pub fn primitives_by_rule(&self) -> Vec<(ConstraintKind, Vec<Primitive>)> {
        let mut all = Vec::with_capacity(self.constraints().len());
        self.lower(&mut |kind, primitives| all.push((kind, primitives.to_vec())));
        all
    }

    /// Shows `visit` the primitives of each constraint and rule, with its kind.
    pub(crate) fn lower(
        &self,
        visit: &mut dyn FnMut(ConstraintKind, &[Primitive]),
    ) -> Lowering<'_> {
        let mut to = Lowering::new(self);
        let mut add = |kind, lower: &dyn Fn(&mut Lowering<'_>)| {
            let start = to.primitives.len();
            if to.spent_on.is_none() {
                lower(&mut to);
                to.spent_on = to.is_spent().then_some(kind);
            }
            visit(kind, &to.primitives[start..]);
        };
        self.constraints().iter().for_each(|one| add(one.kind(), &|to| one.definition().lower(to)));
        for rule in self.rules() {
            if let Some((kind, definition)) = rule.constraint_kind().zip(rule.definition()) {
                add(kind, &|to| definition.lower(to));
            }
        }
        to
    }

    /// The layout, unless its primitives would be too large. So those of any layout are complete.
    pub(crate) fn within_limits(self) -> Result<Self, LayoutError> {
        // Killers come by the thousand, and are far below the limit.
        let is_killer = self.constraint_kinds().iter().all(|&kind| kind == ConstraintKind::Cage);
        if is_killer && self.constraints().len() * 2 * self.side() < BUDGET {
            return Ok(self);
        }
        let spent_on = self.lower(&mut |_, _| {}).spent_on;
        spent_on.map_or(Ok(self), |kind| Err(LayoutError::TooLarge(kind)))
    }
}

pub(crate) struct Lowering<'a> {
    pub(crate) layout: &'a Layout,
    primitives: Vec<Primitive>,
    /// What the constraints on single cells leave each cell. Empty if there are none.
    domains: Vec<DigitSet>,
    /// The layout's constraints, once a rule has [asked for one](Self::has).
    stated: OnceCell<HashSet<&'a Constraint>>,
    budget: usize,
    /// The kind of rule on which the budget ran out.
    spent_on: Option<ConstraintKind>,
}

impl<'a> Lowering<'a> {
    fn new(layout: &'a Layout) -> Self {
        let primitives = Vec::with_capacity(2 * layout.constraints().len());
        let (domains, stated) = Default::default();
        let mut to = Self { layout, primitives, domains, stated, budget: BUDGET, spent_on: None };
        for constraint in layout.constraints() {
            if let Constraint::Candidates(rule) = constraint {
                let digits = to.digits(|value| rule.allows(value));
                to.domains.resize(layout.cell_count(), DigitSet::up_to(layout.side()));
                for cell in to.numbers(&rule.cells) {
                    to.domains[cell] = to.domains[cell] & digits;
                }
            }
        }
        to
    }

    /// Whether the budget has run out. A rule whose size is not bounded by its text must then stop.
    pub(crate) fn is_spent(&self) -> bool {
        self.budget == 0
    }

    /// Takes `work` from the budget, and says whether any is left.
    pub(crate) fn spend(&mut self, work: usize) -> bool {
        self.budget = self.budget.saturating_sub(work);
        !self.is_spent()
    }

    /// Whether the layout states `constraint`. Thousands of rules may ask, so it looks in an index.
    pub(crate) fn has(&self, constraint: &Constraint) -> bool {
        self.stated.get_or_init(|| self.layout.shown_constraints().collect()).contains(constraint)
    }

    /// The values that any of `cells` may hold, ascending.
    pub(crate) fn values_in(&self, cells: &[Position]) -> Vec<i64> {
        let digits = self.domains(cells).into_iter().fold(DigitSet::EMPTY, |all, one| all | one);
        digits.iter().map(|digit| self.layout.value(digit)).collect()
    }

    /// The digits whose values `test` picks.
    pub(crate) fn digits(&self, test: impl Fn(i64) -> bool) -> DigitSet {
        DigitSet::up_to(self.layout.side()).filter(|digit| test(self.layout.value(digit)))
    }

    pub(crate) fn one_of(&mut self, cell: Position, allows: impl Fn(i64) -> bool) {
        let digits = self.digits(allows);
        if digits.len() < self.layout.side() {
            self.add(1, Primitive::OneOf { cell: self.layout.cell_at(cell), digits });
        }
    }

    /// Says that no grid will do. It is blamed on `cell`.
    pub(crate) fn never(&mut self, cell: Position) {
        self.one_of(cell, |_| false);
    }

    /// Relates the first cell of each of the `pairs` to its second.
    pub(crate) fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = [Position; 2]>,
        allows: impl Fn(i64, i64) -> bool + Send + Sync + 'static,
    ) {
        let (layout, offset) = (self.layout, self.layout.value(0));
        let test = move |a: u8, b: u8| allows(i64::from(a) + offset, i64::from(b) + offset);
        let relation = Relation(Arc::new(test));
        for pair in pairs {
            match pair.map(|cell| layout.cell_at(cell)) {
                _ if self.is_spent() => return,
                [cell, other] if cell == other => {
                    let all = DigitSet::up_to(layout.side());
                    let digits = all.filter(|digit| relation.allows(digit, digit));
                    self.add(1, Primitive::OneOf { cell, digits });
                }
                cells => self.add(2, Primitive::Pair { cells, relation: relation.clone() }),
            }
        }
    }

    pub(crate) fn distinct(&mut self, cells: &[Position]) {
        self.add(cells.len(), Primitive::Distinct { cells: self.set(cells) });
    }

    /// The `cells` differ, and their values are a set that `admits` can build. That takes some values
    /// and a higher one, and says whether that may join them.
    pub(crate) fn combination(&mut self, cells: &[Position], admits: impl Fn(&[i64], i64) -> bool) {
        let (first, cells, layout) = (cells[0], self.set(cells), self.layout);
        let mut sets = vec![(DigitSet::EMPTY, Vec::new())];
        for still_to_come in (0..cells.len()).rev() {
            for (set, values) in std::mem::take(&mut sets) {
                if !self.spend(layout.side()) {
                    return;
                }
                let lowest = values.last().map_or(1, |last| (last - layout.value(0)) as usize + 1);
                for digit in (lowest..=layout.side() - still_to_come).map(|digit| digit as u8) {
                    if admits(&values, layout.value(digit)) {
                        sets.push((
                            set.with(digit),
                            [&values[..], &[layout.value(digit)]].concat(),
                        ));
                    }
                }
            }
        }
        match Vec::from_iter(sets.into_iter().map(|(set, _)| set)) {
            sets if sets.is_empty() => self.never(first),
            sets => self.add(cells.len(), Primitive::Combination { cells, sets }),
        }
    }

    /// Relates each of `cells` to every later one.
    pub(crate) fn every_pair(
        &mut self,
        cells: &[Position],
        allows: impl Fn(i64, i64) -> bool + Send + Sync + 'static,
    ) {
        // Where few sets are possible, listing them tells a solver much more than the pairs do.
        let (side, values) = (self.layout.side(), self.values_in(cells));
        let must_differ = (1..=side as u8).all(|digit| {
            let value = self.layout.value(digit);
            !allows(value, value)
        });
        if must_differ && (3..values.len()).contains(&self.set(cells).len()) && side <= MOST_LISTED
        {
            let go_together = |a, b| allows(a, b) || allows(b, a);
            self.combination(cells, |some, next| some.iter().all(|&one| go_together(one, next)));
        }
        let later = |(at, &a): (usize, &Position)| cells[at + 1..].iter().map(move |&b| [a, b]);
        self.pairs(cells.iter().enumerate().flat_map(later), allows);
    }

    /// The values of the `terms`, each times its weight, add up to `total`. There is at least one.
    pub(crate) fn sum(&mut self, terms: impl IntoIterator<Item = (Position, i64)>, total: i64) {
        let layout = self.layout;
        let mut terms = Vec::from_iter(terms.into_iter().map(|(at, by)| (layout.cell_at(at), by)));
        let (size, first) = (terms.len(), terms[0].0);
        let mut total =
            total - layout.value(0) * terms.iter().map(|&(_, weight)| weight).sum::<i64>();
        terms.sort_unstable();
        terms.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            kept.1 += if is_same { later.1 } else { 0 };
            is_same
        });
        if terms.len() > layout.side() {
            total -= self.take_out_houses(&mut terms);
        }
        terms.retain(|&(_, weight)| weight != 0);
        if !terms.is_empty() {
            self.add(size, Primitive::Sum { terms, total });
        } else if total != 0 {
            self.never(layout.position(first));
        }
    }

    /// A full house whose cells all have one weight adds the same whatever the solution. Sets those
    /// weights to 0, and returns what they added. The `terms` ascend.
    fn take_out_houses(&self, terms: &mut [(usize, i64)]) -> i64 {
        let mut total = 0;
        for first in 0..terms.len() {
            for &house in self.layout.houses_of(terms[first].0) {
                let (cells, (cell, weight)) = (self.layout.houses()[house].cells(), terms[first]);
                let place = |cell: &usize| terms.binary_search(&(*cell, weight)).ok();
                let places =
                    (cells[0] == cell).then(|| cells.iter().map(place).collect::<Option<Vec<_>>>());
                let Some(places) = places.flatten() else { continue };
                let digits =
                    cells.iter().fold(DigitSet::EMPTY, |all, &cell| all | self.domain(cell));
                if digits.len() == cells.len() {
                    total += weight * digits.iter().map(i64::from).sum::<i64>();
                    places.into_iter().for_each(|place| terms[place].1 = 0);
                }
            }
        }
        total
    }

    /// Each of the `lists`, none of which is empty, has the same sum.
    pub(crate) fn equal_sums(&mut self, mut lists: Vec<&[Position]>) {
        // A single cell passes on all that is known about the sum. A longer list passes on only its
        // bounds, so then it pays to equate the others with each other too.
        lists.sort_by_key(|list| list.len());
        let is_chained = lists.len() > MOST_EQUATED_IN_PAIRS || lists.iter().any(|l| l.len() == 1);
        for (place, first) in
            lists.iter().enumerate().take(if is_chained { 1 } else { lists.len() })
        {
            for second in &lists[place + 1..] {
                self.sum(weighted(second, 1).chain(weighted(first, -1)), 0);
            }
        }
    }

    /// Each of the `quotas` has some digits, and how many of `cells` hold one of those.
    pub(crate) fn counts(
        &mut self,
        cells: &[Position],
        quotas: impl IntoIterator<Item = (DigitSet, RangeInclusive<usize>)>,
    ) {
        let quotas = Vec::from_iter(quotas.into_iter().map(|(digits, times)| Quota {
            digits,
            least: *times.start(),
            most: cells.len().min(*times.end()),
        }));
        let size = cells.len() * quotas.len();
        self.add(size, Primitive::Counts { cells: self.numbers(cells), quotas });
    }

    /// Among `cells`, from 1 to `most` hold one of the `digits`, and those hang together by edges.
    pub(crate) fn connected(&mut self, cells: &[Position], digits: DigitSet, most: usize) {
        let (layout, cells) = (self.layout, self.set(cells));
        let beside = |&cell: &usize| {
            layout.beside(cell).filter_map(|other| cells.binary_search(&other).ok()).collect()
        };
        let neighbours = cells.iter().map(beside).collect();
        self.add(5 * cells.len(), Primitive::Connected { cells, neighbours, digits, most });
    }

    /// Reading the values of `cells` in order must lead from one of the `starts` to a state that
    /// `accepts` picks. `step` takes a state, a cell's place in the order and its value, and gives the
    /// next states: usually an `Option`.
    pub(crate) fn sequence<S: Clone + Eq + Hash, Next: IntoIterator<Item = S>>(
        &mut self,
        cells: &[Position],
        starts: impl IntoIterator<Item = S>,
        step: impl Fn(&S, usize, i64) -> Next,
        accepts: impl Fn(&S) -> bool,
    ) {
        self.sequences(&[cells], starts, step, accepts);
    }

    /// The same for each of `lines`. Those that are alike share one automaton.
    pub(crate) fn sequences<S: Clone + Eq + Hash, Next: IntoIterator<Item = S>>(
        &mut self,
        lines: &[impl AsRef<[Position]>],
        starts: impl IntoIterator<Item = S>,
        step: impl Fn(&S, usize, i64) -> Next,
        accepts: impl Fn(&S) -> bool,
    ) {
        let (starts, mut known) = (Vec::from_iter(starts), HashMap::new());
        for line in lines.iter().map(AsRef::as_ref) {
            let automaton = known.entry(self.domains(line)).or_insert_with_key(|domains| {
                self.unrolled(domains, starts.clone(), &step, &accepts)
            });
            let Some(automaton) = automaton.clone() else { return };
            self.follow(line, automaton);
        }
    }

    /// An automaton for `length` cells, to be [followed](Self::follow) along many lines. The other
    /// arguments are those of [`sequence`](Self::sequence). `None` if the budget has run out.
    pub(crate) fn automaton<S: Clone + Eq + Hash, Next: IntoIterator<Item = S>>(
        &mut self,
        length: usize,
        start: S,
        step: impl Fn(&S, usize, i64) -> Next,
        accepts: impl Fn(&S) -> bool,
    ) -> Option<Arc<Automaton>> {
        let domains = vec![DigitSet::up_to(self.layout.side()); length];
        self.unrolled(&domains, vec![start], step, accepts)
    }

    /// Unrolls an automaton that reads values, and spends the whole budget if that does not cover it.
    fn unrolled<S: Clone + Eq + Hash, Next: IntoIterator<Item = S>>(
        &mut self,
        domains: &[DigitSet],
        starts: Vec<S>,
        step: impl Fn(&S, usize, i64) -> Next,
        accepts: impl Fn(&S) -> bool,
    ) -> Option<Arc<Automaton>> {
        let offset = self.layout.value(0);
        let step = |state: &S, place, digit: u8| step(state, place, i64::from(digit) + offset);
        let automaton = Automaton::unrolled(domains, starts, step, accepts, &mut self.budget);
        if automaton.is_none() {
            self.budget = 0;
        }
        automaton.map(Arc::new)
    }

    pub(crate) fn follow(&mut self, line: &[Position], automaton: Arc<Automaton>) {
        let moves = automaton.layers().iter().flatten().map(Vec::len).sum::<usize>();
        if moves == 0 {
            self.never(line[0]);
        } else {
            // A shared automaton costs no more memory, but it takes a solver time for each line.
            let size = line.len() + moves / 4;
            self.add(size, Primitive::Sequence { cells: self.numbers(line), automaton });
        }
    }

    /// What `lower` says of one of the `options` must hold. If none can, that is blamed on `cell`.
    pub(crate) fn any<T>(
        &mut self,
        cell: Position,
        options: impl IntoIterator<Item = T>,
        mut lower: impl FnMut(&mut Self, T),
    ) {
        let (start, mut lowered) = (self.primitives.len(), Vec::new());
        let is_never =
            |one: &Primitive| matches!(one, Primitive::OneOf { digits, .. } if digits.is_empty());
        for option in options {
            if !self.spend(1) {
                return;
            }
            lower(self, option);
            match self.primitives.split_off(start) {
                always if always.is_empty() => return,
                option if option.iter().any(is_never) => {}
                option => lowered.push(option),
            }
        }
        match lowered.len() {
            0 => self.never(cell),
            1 => self.primitives.extend(lowered.into_iter().flatten()),
            _ => self.add(1, Primitive::Choice { options: lowered }),
        }
    }

    fn domain(&self, cell: usize) -> DigitSet {
        self.domains.get(cell).copied().unwrap_or(DigitSet::up_to(self.layout.side()))
    }

    fn domains(&self, cells: &[Position]) -> Vec<DigitSet> {
        cells.iter().map(|&cell| self.domain(self.layout.cell_at(cell))).collect()
    }

    fn numbers(&self, cells: &[Position]) -> Vec<usize> {
        cells.iter().map(|&cell| self.layout.cell_at(cell)).collect()
    }

    /// The numbers of `cells`, ascending and once each.
    fn set(&self, cells: &[Position]) -> Vec<usize> {
        let mut cells = self.numbers(cells);
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn add(&mut self, size: usize, primitive: Primitive) {
        if self.spend(size) {
            self.primitives.push(primitive);
        }
    }
}

pub(crate) fn weighted(cells: &[Position], weight: i64) -> impl Iterator<Item = (Position, i64)> {
    cells.iter().map(move |&cell| (cell, weight))
}

//! Turns a layout's constraints and rules into primitives.

use super::primitive::Test;
use crate::{Constraint, ConstraintKind, DigitSet, Layout, Position, Primitive, Relation, Rule};
use std::collections::HashSet;

/// One of each two opposite steps, so that each pair of cells is met once.
const SIDEWAYS: [(isize, isize); 2] = [(0, 1), (1, 0)];
const DIAGONAL: [(isize, isize); 2] = [(1, -1), (1, 1)];
const KNIGHT: [(isize, isize); 4] = [(1, -2), (1, 2), (2, -1), (2, 1)];

impl Layout {
    /// All that the layout asks beyond its houses, for a solver. It is worked out on each call.
    pub fn primitives(&self) -> Vec<Primitive> {
        let mut primitives = Vec::with_capacity(2 * self.constraints().len());
        self.lower(&mut |_, primitive| primitives.push(primitive));
        primitives
    }

    /// Shows each primitive to `emit`, with the kind of rule that it comes from.
    pub(crate) fn lower(&self, emit: &mut dyn FnMut(ConstraintKind, Primitive)) {
        let extremes = self.constraints().iter().filter_map(|constraint| match *constraint {
            Constraint::Minimum { cell } | Constraint::Maximum { cell } => {
                Some((constraint.kind(), cell))
            }
            _ => None,
        });
        let mut lowering = Lowering {
            layout: self,
            extremes: extremes.collect(),
            kind: ConstraintKind::Cage,
            emit,
        };
        for constraint in self.constraints() {
            lowering.kind = constraint.kind();
            lowering.constraint(constraint);
        }
        for &rule in self.rules() {
            if let Some(kind) = rule.constraint_kind() {
                lowering.kind = kind;
                lowering.rule(rule);
            }
        }
    }
}

struct Lowering<'a> {
    layout: &'a Layout,
    /// The cells that are marked as a minimum or a maximum.
    extremes: HashSet<(ConstraintKind, Position)>,
    /// The kind of the rule in hand.
    kind: ConstraintKind,
    emit: &'a mut dyn FnMut(ConstraintKind, Primitive),
}

impl Lowering<'_> {
    fn constraint(&mut self, constraint: &Constraint) {
        let same = Test::Difference(0).holds();
        match constraint {
            Constraint::Cage { cells, sum } => {
                self.add(Primitive::Distinct { cells: self.set(cells) });
                sum.iter().for_each(|&sum| self.sum(weighted(cells, 1), sum));
            }
            Constraint::Thermometer { cells } => {
                self.along(cells, Test::Less.holds());
                // This follows from the pairs, but a solver can make more of it.
                self.add(Primitive::Distinct { cells: self.set(cells) });
            }
            Constraint::Arrow { circle, cells } => {
                let figures = circle.iter().rev().zip(0..);
                let number = figures.map(|(&cell, power)| (cell, -(10i64.pow(power))));
                self.sum(weighted(cells, 1).chain(number), 0);
                circle[1..].iter().for_each(|&cell| self.one_of(cell, |digit| digit <= 9));
            }
            Constraint::LittleKiller { cells, sum } => self.sum(weighted(cells, 1), *sum),
            Constraint::Sandwich { cells, sum } => {
                // A line and its reverse have the same sandwich.
                self.add(Primitive::Sandwich { cells: self.set(cells), sum: *sum });
            }
            Constraint::RegionSum { cells } => self.region_sum(cells),
            Constraint::WhiteDot { cells, difference } => {
                self.pair(*cells, Test::Difference(*difference).holds());
            }
            Constraint::BlackDot { cells, ratio } => self.pair(*cells, Test::Ratio(*ratio).holds()),
            Constraint::Xv { cells, sum } => self.sum(weighted(cells, 1), (*sum).into()),
            Constraint::GreaterThan { cells: [a, b] } => self.pair([*b, *a], Test::Less.holds()),
            Constraint::Minimum { cell } => self.extreme(*cell, |other| [*cell, other]),
            Constraint::Maximum { cell } => self.extreme(*cell, |other| [other, *cell]),
            Constraint::Whisper { cells, difference } => {
                self.along(cells, Test::DifferenceAtLeast(*difference).holds());
            }
            Constraint::Renban { cells } => self.add(Primitive::Run { cells: self.set(cells) }),
            Constraint::Between { cells } => self.between(cells),
            Constraint::Palindrome { cells } => {
                let mirrored = cells.iter().zip(cells.iter().rev()).take(cells.len() / 2);
                mirrored.for_each(|(&a, &b)| self.pair([a, b], same));
            }
            Constraint::Clone { cells, copy } => {
                cells.iter().zip(copy).for_each(|(&a, &b)| self.pair([a, b], same));
            }
            Constraint::Quadruple { cells, digits } => {
                for digit in digits.iter().copied().collect::<DigitSet>() {
                    let times = digits.iter().filter(|&&other| other == digit).count();
                    self.add(Primitive::Contains { cells: self.set(cells), digit, times });
                }
            }
            Constraint::Odd { cell } => self.one_of(*cell, |digit| digit % 2 == 1),
            Constraint::Even { cell } => self.one_of(*cell, |digit| digit % 2 == 0),
        }
    }

    fn rule(&mut self, rule: Rule) {
        let dots = [ConstraintKind::WhiteDot, ConstraintKind::BlackDot];
        let not_consecutive = Test::Difference(1).fails();
        match rule {
            Rule::AntiKnight => self.everywhere(&KNIGHT, &[], &[Relation::DIFFERENT]),
            // A king's other moves stay in a row or a column.
            Rule::AntiKing => self.everywhere(&DIAGONAL, &[], &[Relation::DIFFERENT]),
            Rule::NonConsecutive => self.everywhere(&SIDEWAYS, &[], &[not_consecutive]),
            Rule::NegativeWhite => self.everywhere(&SIDEWAYS, &dots, &[not_consecutive]),
            Rule::NegativeBlack => {
                let shown = self.layout.constraints().iter().filter_map(|dot| match dot {
                    Constraint::BlackDot { ratio, .. } => Some(*ratio),
                    _ => None,
                });
                let shown: DigitSet = shown.collect();
                let ratios = if shown.is_empty() { DigitSet::single(2) } else { shown };
                let relations: Vec<_> = ratios.iter().map(|by| Test::Ratio(by).fails()).collect();
                self.everywhere(&SIDEWAYS, &dots, &relations);
            }
            Rule::NegativeXv => {
                let relations = [Test::Sum(5).fails(), Test::Sum(10).fails()];
                self.everywhere(&SIDEWAYS, &[ConstraintKind::Xv], &relations);
            }
            Rule::X
            | Rule::Windoku
            | Rule::FallingDiagonal
            | Rule::RisingDiagonal
            | Rule::DisjointGroups => {}
        }
    }

    /// Relates each two cells that are one of the `steps` apart, unless they have one of the `marks`.
    fn everywhere(
        &mut self,
        steps: &[(isize, isize)],
        marks: &[ConstraintKind],
        relations: &[Relation],
    ) {
        let layout = self.layout;
        let marked: HashSet<_> = (layout.constraints().iter())
            .filter(|mark| marks.contains(&mark.kind()))
            .filter_map(|mark| mark.cells().min().zip(mark.cells().max()))
            .collect();
        for cell in (0..layout.cell_count()).map(|cell| layout.position(cell)) {
            let others = steps.iter().filter_map(|&step| cell.step(step, layout.side()));
            for other in others.filter(|&other| !marked.contains(&(cell, other))) {
                relations.iter().for_each(|&relation| self.pair([cell, other], relation));
            }
        }
    }

    /// Orders `cell` and each unmarked cell beside it as `rising` lists them.
    fn extreme(&mut self, cell: Position, rising: impl Fn(Position) -> [Position; 2]) {
        for step in SIDEWAYS.into_iter().flat_map(|(down, right)| [(down, right), (-down, -right)])
        {
            if let Some(other) = cell.step(step, self.layout.side())
                && !self.extremes.contains(&(self.kind, other))
            {
                self.pair(rising(other), Test::Less.holds());
            }
        }
    }

    /// Equates each stretch with the shortest, which has the narrowest range of sums.
    fn region_sum(&mut self, cells: &[Position]) {
        let layout = self.layout;
        let box_of = |cell: &Position| layout.box_of(layout.cell_at(*cell));
        let mut stretches: Vec<_> = cells.chunk_by(|a, b| box_of(a) == box_of(b)).collect();
        stretches.sort_by_key(|stretch| stretch.len());
        for stretch in &stretches[1..] {
            self.sum(weighted(stretch, 1).chain(weighted(stretches[0], -1)), 0);
        }
    }

    fn between(&mut self, line: &[Position]) {
        let [first, inner @ .., last] = line else { return };
        if inner.is_empty() {
            return;
        }
        if first == last || inner.contains(first) || inner.contains(last) {
            return self.one_of(*first, |_| false);
        }
        let ends = self.set(&[*first, *last]);
        self.add(Primitive::Between { ends: [ends[0], ends[1]], cells: self.set(inner) });
    }

    fn along(&mut self, line: &[Position], relation: Relation) {
        line.windows(2).for_each(|step| self.pair([step[0], step[1]], relation));
    }

    fn pair(&mut self, pair: [Position; 2], relation: Relation) {
        if pair[0] == pair[1] {
            return self.one_of(pair[0], |digit| relation.allows(digit, digit));
        }
        let mut cells = pair.map(|cell| self.layout.cell_at(cell));
        if relation.is_symmetric() {
            cells.sort_unstable();
        }
        self.add(Primitive::Pair { cells, relation });
    }

    fn one_of(&mut self, cell: Position, allows: impl Fn(u8) -> bool) {
        let all = DigitSet::up_to(self.layout.side());
        let digits = all.filter(allows);
        if digits != all {
            self.add(Primitive::OneOf { cell: self.layout.cell_at(cell), digits });
        }
    }

    /// A cell that comes several times becomes one term.
    fn sum(&mut self, terms: impl Iterator<Item = (Position, i64)>, total: u32) {
        let mut terms: Vec<_> = terms.map(|(cell, by)| (self.layout.cell_at(cell), by)).collect();
        terms.sort_unstable();
        terms.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            kept.1 += if is_same { later.1 } else { 0 };
            is_same
        });
        terms.retain(|&(_, weight)| weight != 0);
        if !terms.is_empty() {
            self.add(Primitive::Sum { terms, total: total.into() });
        }
    }

    /// The numbers of `cells`, ascending and once each.
    fn set(&self, cells: &[Position]) -> Vec<usize> {
        let mut cells: Vec<usize> = cells.iter().map(|&cell| self.layout.cell_at(cell)).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn add(&mut self, primitive: Primitive) {
        (self.emit)(self.kind, primitive);
    }
}

fn weighted(cells: &[Position], weight: i64) -> impl Iterator<Item = (Position, i64)> {
    cells.iter().map(move |&cell| (cell, weight))
}

//! Turns a layout into filters.

use super::board::{Board, Cell, CellSet, Group, LARGEST_SIDE, Peers};
use super::cage::Cage;
use super::combinations::{self, Combinations};
use super::connected::Connected;
use super::counts::Counts;
use super::digits::{Digits, highest};
use super::either::{Alternative, Either};
use super::filter::{Filter, Tiers};
use super::implied::{Equation, implied};
use super::joined::joined;
use super::network::Network;
use super::pairs::{Pairs, Partners, partners};
use super::parts::each_part;
use super::sequence::{Paths, Sequence, Table};
use super::sum::{Sum, Term};
use crate::Rules;
use crate::dispatch::dispatch;
use crate::word::Word;
use fearless_simd::Level;
use nonet_grid::{Layout, Primitive, Relation};
use nonet_strategy::{End, Flow, Search};
use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

/// A short house of fewer cells is seldom as good as full.
const LEAST_CELLS_FOR_HIDDEN_SINGLES: usize = 4;

/// Collects the filters of a layout's houses, of its primitives, and of the sums that they imply.
pub(super) struct Builder<const V: usize> {
    side: usize,
    rules: Rules,
    filters: Tiers,
    peers: Peers<V>,
    /// What each cell may hold before any filter has run.
    allowed: Board<V>,
    /// The sums whose weights are all 1 or -1.
    stated: Vec<Equation<V>>,
    /// The last relation that was worked out. The pairs of a rule come in a row, and share one.
    relation: Option<(Relation, [Partners; 2])>,
    /// For each cell, the others that it limits and how.
    related: Vec<Vec<Pairs>>,
    /// The automata so far, by their addresses.
    automata: HashMap<usize, Arc<Table>>,
}

fn narrow<T: FromIterator<Cell>>(cells: &[usize]) -> T {
    cells.iter().map(|&cell| cell as Cell).collect()
}

impl<const V: usize> Builder<V> {
    pub(super) fn run(
        layout: &Layout,
        rules: Rules,
        search: &mut Search,
    ) -> ControlFlow<End, Network<V>> {
        let (side, cell_count, primitives) =
            (layout.side(), layout.cell_count(), layout.primitives());
        let mut builder = Self {
            side,
            rules,
            filters: Tiers::default(),
            peers: Peers::new(cell_count),
            allowed: Board::EMPTY,
            stated: Vec::with_capacity(primitives.len()),
            relation: None,
            related: Vec::new(),
            automata: HashMap::new(),
        };
        builder.allowed.cells_mut()[..cell_count].fill(Digits::below(side));
        // The filters make use of what the cells allow, and of all the peers.
        for primitive in &primitives {
            if let Primitive::OneOf { cell, digits } = primitive {
                builder.allowed.keep(*cell as Cell, Digits::from_digits(*digits));
            }
        }
        layout.houses().iter().for_each(|house| builder.add_house(house.cells(), true));
        primitives.iter().for_each(|primitive| builder.add_peers(primitive));
        primitives.iter().try_for_each(|primitive| builder.add(primitive, search))?;
        builder.filters.extend(builder.related.drain(..).flatten().map(Filter::Pairs));
        let joined = joined(layout, &builder.stated, &builder.allowed, &builder.peers, search)?;
        for equation in implied(layout, &builder.allowed, &builder.stated).into_iter().chain(joined)
        {
            let filter = builder.sum(equation.terms(), equation.total);
            builder.filters.extend([filter]);
        }
        let summed =
            builder.stated.iter().fold(CellSet::default(), |all, sum| all | sum.added | sum.taken);
        Continue(Network::new(builder.filters, builder.peers, builder.allowed, summed.len()))
    }

    /// A cage that is not full has better filters than a house's, so `may_fill` is false for it.
    fn add_house(&mut self, cells: &[usize], may_fill: bool) {
        self.peers.add(cells);
        let cells: Group = narrow(cells);
        let is_full = self.allowed.union(&cells).len() == cells.len();
        let has_singles = is_full || may_fill && cells.len() >= LEAST_CELLS_FOR_HIDDEN_SINGLES;
        self.filters
            .extend((has_singles && self.rules >= Rules::Hidden).then_some(Filter::Hidden(cells)));
        self.filters
            .extend((is_full && self.rules >= Rules::Locked).then_some(Filter::Locked(cells)));
    }

    fn add_peers(&mut self, primitive: &Primitive) {
        match primitive {
            Primitive::Distinct { cells } | Primitive::Combination { cells, .. } => {
                self.add_house(cells, false)
            }
            Primitive::Pair { cells, .. } if primitive.keeps_cells_different(self.side) => {
                self.peers.add(cells);
            }
            _ => {}
        }
    }

    /// Adds a primitive that always holds.
    fn add(&mut self, primitive: &Primitive, search: &mut Search) -> Flow {
        match primitive {
            Primitive::OneOf { .. } | Primitive::Distinct { .. } => {}
            Primitive::Pair { cells: [a, b], relation } => {
                search.work(128)?;
                let both = self.partners(relation);
                self.relate(*a, *b, both[0]);
                self.relate(*b, *a, both[1]);
            }
            _ => {
                if let Primitive::Sum { terms, total } = primitive {
                    self.state(terms, *total);
                }
                let filter = self.filter(primitive, search)?;
                self.filters.extend(filter);
            }
        }
        Continue(())
    }

    fn alternative(
        &mut self,
        primitives: &[Primitive],
        search: &mut Search,
    ) -> ControlFlow<End, Alternative> {
        let mut option = Alternative::default();
        for primitive in primitives {
            match primitive {
                Primitive::OneOf { cell, digits } => {
                    option.limits.push((*cell as Cell, Digits::from_digits(*digits)));
                }
                Primitive::Pair { cells: [a, b], relation } => {
                    for (partners, (cell, other)) in
                        self.partners(relation).into_iter().zip([(a, b), (b, a)])
                    {
                        let (cell, others) = (*cell as Cell, vec![*other as Cell]);
                        option.filters.push(Filter::Pairs(Pairs { cell, others, partners }));
                    }
                }
                _ => option.filters.extend(self.filter(primitive, search)?),
            }
        }
        Continue(option)
    }

    /// The filter of a primitive on more than a pair.
    fn filter(
        &mut self,
        primitive: &Primitive,
        search: &mut Search,
    ) -> ControlFlow<End, Option<Filter>> {
        search.work(512)?;
        Continue(Some(match primitive {
            Primitive::OneOf { .. } | Primitive::Pair { .. } => return Continue(None),
            Primitive::Distinct { cells } => Filter::Distinct(narrow(cells)),
            Primitive::Combination { cells, sets } => {
                self.cage(narrow(cells), combinations::listed(sets).into())
            }
            Primitive::Sum { terms, total } => {
                search.work(terms.len().pow(2))?;
                let (terms, total) = from_zero(terms, *total);
                self.sum(terms, total)
            }
            Primitive::Sequence { cells, automaton } => {
                let table = self.automata.entry(Arc::as_ptr(automaton).addr());
                let table = table.or_insert_with(|| Arc::new(Table::new(automaton))).clone();
                Filter::Sequence(Sequence { cells: narrow(cells), table })
            }
            Primitive::Counts { cells, quotas } => {
                search.work(cells.len().pow(2))?;
                let cells: Vec<Cell> = narrow(cells);
                let mut parts = Vec::new();
                each_part(cells.iter().copied(), &self.peers, |part| parts.push(part));
                let quotas =
                    quotas.iter().map(|one| (Digits::from_digits(one.digits), one.least, one.most));
                Filter::Counts(Box::new(Counts { parts, cells, quotas: quotas.collect() }))
            }
            Primitive::Connected { cells, neighbours, digits, most } => {
                Filter::Connected(Box::new(Connected::new(
                    narrow(cells),
                    neighbours,
                    Digits::from_digits(*digits),
                    *most,
                )))
            }
            Primitive::Choice { options: stated } => {
                let mut options = Vec::new();
                for option in stated {
                    let mut option = self.alternative(option, search)?;
                    // One that fails before any guess would only be tried again and again.
                    let (allowed, paths) = (&self.allowed, &mut Paths::default());
                    let trial = dispatch!(Level::new(), simd => option.tried(simd, allowed, &self.peers, paths));
                    options.extend(trial.map(|_| option));
                }
                Filter::Either(Either { cells: narrow(&primitive.cells()), options })
            }
        }))
    }

    fn partners(&mut self, relation: &Relation) -> [Partners; 2] {
        self.relation.take_if(|(last, _)| !last.is_shared_with(relation));
        self.relation.get_or_insert_with(|| (relation.clone(), partners(self.side, relation))).1
    }

    fn relate(&mut self, cell: usize, other: usize, partners: Partners) {
        // Peers need no filter to keep them different.
        let all = Digits::below(self.side);
        let allows_others = |digit: usize| partners[digit] | 1 << digit == all;
        if (0..self.side).all(allows_others) && self.peers.differ(cell as Cell, other as Cell) {
            return;
        }
        self.related.resize_with(self.related.len().max(cell + 1), Vec::new);
        match self.related[cell].iter_mut().find(|pairs| pairs.partners == partners) {
            Some(pairs) => pairs.others.push(other as Cell),
            None => self.related[cell].push(Pairs {
                cell: cell as Cell,
                others: vec![other as Cell],
                partners,
            }),
        }
    }

    /// Keeps a sum for others to be derived from.
    fn state(&mut self, terms: &[(usize, i64)], total: i64) {
        let (terms, total) = from_zero(terms, total);
        let with_weight = |weight| {
            terms.clone().filter(|term| term.1 == weight).map(|term| term.0).collect::<CellSet<V>>()
        };
        if terms.clone().all(|(_, weight)| weight.abs() == 1) {
            self.stated.push(Equation { total, added: with_weight(1), taken: with_weight(-1) });
        }
    }

    /// As a cage, if it is a plain sum of cells that all differ. Digits count from 0.
    fn sum(&self, terms: impl Iterator<Item = Term> + Clone, total: i64) -> Filter {
        let mut cells = Group::default();
        let is_cage = terms.clone().all(|(cell, weight)| {
            let fits = weight == 1
                && cells.len() < LARGEST_SIDE
                && self.peers.differs_from_all(cell, &cells);
            fits.then(|| cells.push(cell)).is_some()
        });
        if is_cage && !cells.is_empty() {
            let digits = (highest(self.allowed.union(&cells)) + 1).max(1) as usize;
            return self.cage(cells, combinations::with_sum(digits, cells.len(), total).into());
        }
        // No sum can reach these bounds, and none overflows within them.
        let total = total.clamp(-1 << 29, 1 << 29) as i32;
        Filter::Sum(Sum::new(terms.collect(), total, &self.peers))
    }

    fn cage(&self, cells: Group, combinations: Cow<'static, Combinations>) -> Filter {
        Filter::Cage(Cage { cells, combinations, claims: self.rules >= Rules::Locked })
    }
}

/// A sum as it is with digits that count from 0, where each term is less by its weight.
fn from_zero(terms: &[(usize, i64)], total: i64) -> (impl Iterator<Item = Term> + Clone, i64) {
    let total = total - terms.iter().map(|&(_, weight)| weight).sum::<i64>();
    (terms.iter().map(|&(cell, weight)| (cell as Cell, weight as i32)), total)
}

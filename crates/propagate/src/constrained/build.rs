//! Turns a layout into filters.

use super::board::{Board, Cell, CellSet, Group, LARGEST_SIDE, Peers};
use super::cage::Cage;
use super::combinations;
use super::digits::Digits;
use super::implied::{Equation, implied};
use super::joined::joined;
use super::lines::{Between, Contains, Sandwich};
use super::network::{Filter, Network};
use super::pairs::{Pairs, Partners, partners};
use super::sum::{Sum, Term};
use crate::Rules;
use crate::word::Word;
use nonet_grid::{Layout, Primitive, Relation};
use nonet_strategy::{End, Search};
use std::collections::HashMap;
use std::ops::ControlFlow::{self, Continue};

/// Collects the filters of a layout's houses, of its primitives, and of the sums that they imply.
pub(super) struct Builder<const V: usize> {
    side: usize,
    rules: Rules,
    filters: Vec<Filter>,
    peers: Peers<V>,
    /// What each cell may hold before any filter has run.
    allowed: Board<V>,
    /// The sums whose weights are all 1 or -1.
    stated: Vec<Equation>,
    relations: HashMap<Relation, [Partners; 2]>,
    /// For each cell, the others that it limits and how.
    related: Vec<Vec<Pairs>>,
}

fn group(cells: &[usize]) -> Group {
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
            filters: Vec::with_capacity(192),
            peers: Peers::new(cell_count),
            allowed: Board::EMPTY,
            stated: Vec::with_capacity(primitives.len()),
            relations: HashMap::new(),
            related: Vec::new(),
        };
        builder.allowed.0.as_flattened_mut()[..cell_count].fill(Digits::below(side));
        layout.houses().iter().for_each(|house| builder.add_house(house.cells()));
        // The other filters make use of all the peers.
        primitives.iter().for_each(|primitive| builder.add_peers(primitive));
        for primitive in &primitives {
            search.work(64 * primitive.cells().count())?;
            builder.add(primitive);
        }
        builder.filters.extend(builder.related.drain(..).flatten().map(Filter::Pairs));
        let joined = joined(&builder.stated, &builder.allowed, &builder.peers, search)?;
        for equation in implied(layout, &builder.stated).into_iter().chain(joined) {
            builder.add_sum(equation.terms(), equation.total);
        }
        Continue(Network::new(builder.filters, builder.peers, builder.allowed))
    }

    fn add_house(&mut self, cells: &[usize]) {
        self.peers.add(cells);
        if cells.len() == self.side {
            self.filters
                .extend((self.rules >= Rules::Hidden).then(|| Filter::Hidden(group(cells))));
            self.filters
                .extend((self.rules >= Rules::Locked).then(|| Filter::Locked(group(cells))));
        }
    }

    fn add_peers(&mut self, primitive: &Primitive) {
        match primitive {
            Primitive::Distinct { cells } | Primitive::Run { cells } => self.add_house(cells),
            Primitive::Pair { cells, relation }
                if (1..=self.side as u8).all(|digit| !relation.allows(digit, digit)) =>
            {
                self.peers.add(cells);
            }
            _ => {}
        }
    }

    fn add(&mut self, primitive: &Primitive) {
        match primitive {
            Primitive::Distinct { .. } | Primitive::Pair { relation: Relation::DIFFERENT, .. } => {}
            Primitive::OneOf { cell, digits } => {
                _ = self.allowed.keep(*cell as Cell, Digits::from_digits(*digits))
            }
            Primitive::Pair { cells: [a, b], relation } => {
                let both = *self
                    .relations
                    .entry(*relation)
                    .or_insert_with(|| partners(self.side, *relation));
                self.relate(*a, *b, both[0]);
                self.relate(*b, *a, both[1]);
            }
            Primitive::Run { cells } => {
                self.add_cage(group(cells), combinations::runs(self.side, cells.len()))
            }
            Primitive::Sum { terms, total } => self.add_stated_sum(terms, *total),
            Primitive::Between { ends, cells } => {
                let (inner, mut different) = (cells.iter().map(|&cell| cell as Cell), Vec::new());
                for cell in inner.clone() {
                    if self.peers.differs_from_all(cell, &different) {
                        different.push(cell);
                    }
                }
                let (ends, least_gap) = (ends.map(|end| end as Cell), different.len() as i32);
                self.filters.push(Filter::Between(Between {
                    ends,
                    inner: inner.collect(),
                    least_gap,
                }));
            }
            Primitive::Contains { cells, digit, times } => {
                let (cells, digit) = (group(cells), 1 << (digit - 1));
                // Digits that share their cells compete for them.
                match self.filters.last_mut() {
                    Some(Filter::Contains(last))
                        if *last.cells == *cells
                            && last.wanted.iter().all(|one| one.0 != digit) =>
                    {
                        last.wanted.push((digit, *times));
                    }
                    _ => self
                        .filters
                        .push(Filter::Contains(Contains { cells, wanted: vec![(digit, *times)] })),
                }
            }
            Primitive::Sandwich { cells, sum } => {
                self.filters
                    .push(Filter::Sandwich(Sandwich { cells: group(cells), sum: (*sum).into() }));
            }
        }
    }

    fn relate(&mut self, cell: usize, other: usize, partners: Partners) {
        self.related.resize_with(self.side * self.side, Vec::new);
        match self.related[cell].iter_mut().find(|pairs| pairs.partners == partners) {
            Some(pairs) => pairs.others.push(other as Cell),
            None => self.related[cell].push(Pairs {
                cell: cell as Cell,
                others: vec![other as Cell],
                partners,
            }),
        }
    }

    fn add_stated_sum(&mut self, terms: &[(usize, i64)], total: i64) {
        // Digits count from 0 here, so each term is less by its weight.
        let total = total - terms.iter().map(|&(_, weight)| weight).sum::<i64>();
        let terms = terms.iter().map(|&(cell, weight)| (cell as Cell, weight as i32));
        let with_weight = |weight| {
            terms.clone().filter(|term| term.1 == weight).map(|term| term.0).collect::<CellSet>()
        };
        if terms.clone().all(|(_, weight)| weight.abs() == 1) {
            self.stated.push(Equation { total, added: with_weight(1), taken: with_weight(-1) });
        }
        self.add_sum(terms, total);
    }

    /// As a cage, if it is a plain sum of cells that all differ. Digits count from 0.
    fn add_sum(&mut self, terms: impl Iterator<Item = Term> + Clone, total: i64) {
        let mut cells = Group::default();
        let is_cage = terms.clone().all(|(cell, weight)| {
            let fits = weight == 1
                && cells.len() < LARGEST_SIDE
                && self.peers.differs_from_all(cell, &cells);
            fits.then(|| cells.push(cell)).is_some()
        });
        if is_cage && !cells.is_empty() {
            return self.add_cage(cells, combinations::with_sum(self.side, cells.len(), total));
        }
        // No sum can reach these bounds, and none overflows within them.
        let total = total.clamp(-1 << 29, 1 << 29) as i32;
        self.filters.push(Filter::Sum(Sum::new(terms.collect(), total, &self.peers)));
    }

    fn add_cage(&mut self, cells: Group, combinations: &'static combinations::Combinations) {
        self.filters.push(Filter::Cage(Cage {
            cells,
            combinations,
            claims: self.rules >= Rules::Locked,
        }));
    }
}

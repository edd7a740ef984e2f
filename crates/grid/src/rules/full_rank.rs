//! Rows and columns as numbers, read from either end. Each grid of side n has 4n of them.

use super::*;
use crate::Automaton;
use std::cmp::Ordering;
use std::sync::Arc;

rule! {
    /// Read from its first cell, a whole row or column has this `rank`, where 1 is the lowest. No other
    /// equals it, unless `ties` allows that. Equal ones then share the lowest of their ranks.
    pub struct FullRank {
        cells: Vec<Position>,
        rank: u32,
        #[optional] ties: bool,
    }
    meaning: "A number after # is the rank of its line among all rows and columns, read as numbers from either end.",
    spellings: [Spelling::iss("FullRank", Form::Outside).with("rank")],
}

impl Definition for FullRank {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        lacks_square(layout)
            .map(Fault::Needs)
            .or(whole_line(&self.cells, layout))
            .or(needs(self.rank >= 1, "a rank of 1 or more"))
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let own = grid.values(&self.cells);
        let lines =
            Vec::from_iter(edges(grid.layout).into_iter().flatten().map(|line| grid.values(&line)));
        let count = |order| lines.iter().filter(|&line| line.cmp(&own) == order).count();
        count(Ordering::Less) + 1 == self.rank as usize
            && (self.ties || count(Ordering::Equal) == 1)
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        // From each edge, just one line starts with each digit. So the rank gives the first digit, and
        // how many of the three other lines that start with it are lower.
        let (first, rank) = (self.cells[0], i64::from(self.rank) - 1);
        let start = to.layout.value(1) + rank / 4;
        to.one_of(first, |value| value == start);
        let others =
            Vec::from_iter(edges(to.layout).into_iter().filter(|edge| !edge.contains(&self.cells)));
        let allows_higher = |order: Ordering| order.is_gt() || self.ties && order.is_eq();
        let length = self.cells.len() - 1;
        let (Some(higher), Some(less)) =
            (comparison(to, length, allows_higher), comparison(to, length, Ordering::is_lt))
        else {
            return;
        };
        to.any(
            first,
            (0..8u32).filter(|lower| i64::from(lower.count_ones()) == rank % 4),
            |to, lower| {
                for (number, edge) in others.iter().enumerate() {
                    let order = if lower >> number & 1 == 1 { &less } else { &higher };
                    to.any(first, edge, |to, line| {
                        to.one_of(line[0], |value| value == start);
                        to.follow(&in_turns(&line[1..], &self.cells[1..]), order.clone());
                    });
                }
            },
        );
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Mark::outside(&self.cells, format!("#{}", self.rank))]
    }
}

rule! {
    /// No two rows or columns hold the same digits in order, read from either end.
    pub struct NoRankTies;
    meaning: "No two rows or columns read the same, from either end.",
}

impl GlobalDefinition for NoRankTies {
    fn need(&self, layout: &Layout) -> Option<&'static str> {
        lacks_square(layout)
    }

    fn breach(&self, grid: &FullGrid<'_>) -> Option<Vec<Position>> {
        let lines = edges(grid.layout).concat();
        let mut seen = std::collections::HashSet::new();
        lines.into_iter().find(|line| !seen.insert(grid.values(line)))
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        // Lines from one edge differ in their first cells. And if two lines are equal, so are their
        // reverses, which leaves these pairs of edges.
        let [rightwards, leftwards, downwards, upwards] = &edges(to.layout);
        let pairs = [
            (rightwards, leftwards),
            (rightwards, downwards),
            (rightwards, upwards),
            (downwards, upwards),
        ];
        let Some(unequal) = comparison(to, to.layout.side(), Ordering::is_ne) else { return };
        for (a, b) in pairs
            .into_iter()
            .flat_map(|(a, b)| a.iter().flat_map(move |a| b.iter().map(move |b| (a, b))))
        {
            if to.is_spent() {
                return;
            }
            to.follow(&in_turns(a, b), unequal.clone());
        }
    }
}

fn lacks_square(layout: &Layout) -> Option<&'static str> {
    let is_square =
        [layout.height(), layout.width(), layout.line_count() / 2] == [layout.side(); 3];
    (!is_square || layout.side() < 2)
        .then_some("one square grid whose rows and columns hold every digit")
}

/// The lines as they are read from the left, the right, the top and the bottom.
fn edges(layout: &Layout) -> [Vec<Vec<Position>>; 4] {
    let (rows, columns) = layout.houses()[..layout.line_count()].split_at(layout.side());
    [(rows, false), (rows, true), (columns, false), (columns, true)].map(|(houses, is_reversed)| {
        Vec::from_iter(houses.iter().map(|house| {
            let cells = layout.positions(house.cells());
            if is_reversed { cells.into_iter().rev().collect() } else { cells }
        }))
    })
}

fn in_turns(a: &[Position], b: &[Position]) -> Vec<Position> {
    a.iter().zip(b).flat_map(|(&a, &b)| [a, b]).collect()
}

/// Reads two numbers of this `length` [`in_turns`], and accepts the orders that `allows` picks. Its
/// state is the order so far, and while that is equal the last digit of the first number.
fn comparison(
    to: &mut Lowering<'_>,
    length: usize,
    allows: impl Fn(Ordering) -> bool,
) -> Option<Arc<Automaton>> {
    let step = |&(order, last): &(Ordering, i64), place: usize, value: i64| {
        Some(match order {
            Ordering::Equal if place.is_multiple_of(2) => (order, value),
            _ => (order.then(last.cmp(&value)), 0),
        })
    };
    to.automaton(2 * length, (Ordering::Equal, 0), step, |&(order, _)| allows(order))
}

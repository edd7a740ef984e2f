//! A quicker start for a grid with no blank.
//!
//! Any full row reads `123456789` under any order of columns, so 23,328 arrangements tie after one
//! row. The second row is what tells them apart, and it is searched directly: a digit's label is
//! the place of the column that holds it in the first row, so that column goes as far left as it can.

use super::arrangement::{Arrangement, Grid};

/// The arrangements whose first two rows read smallest.
pub(super) fn openings<'a>(grids: [&'a Grid; 2]) -> Vec<Arrangement<'a>> {
    let mut best = Best { second_row: [u8::MAX; 9], openings: Vec::new() };
    for grid in grids {
        for first in 0..9 {
            let mut column_of_digit = [0; 10];
            for (column, digit) in (0..).zip(grid[first]) {
                column_of_digit[usize::from(digit)] = column;
            }
            for second in (first / 3 * 3..).take(3).filter(|&second| second != first) {
                let partners = grid[second].map(|digit| column_of_digit[usize::from(digit)]);
                RowPair { grid, rows: [first, second], partners }.search(
                    0,
                    Order::EMPTY,
                    &mut best,
                );
            }
        }
    }
    best.openings
}

struct Best<'a> {
    /// The smallest second row so far, with labels from 0. `u8::MAX` is a place not yet reached.
    second_row: [u8; 9],
    openings: Vec<Arrangement<'a>>,
}

struct RowPair<'a> {
    grid: &'a Grid,
    rows: [usize; 2],
    /// For each column, the column where the first row has the digit that the second has here.
    partners: [u8; 9],
}

impl<'a> RowPair<'a> {
    /// Fills the places from `place` on, given that those before it tie with the best.
    fn search(&self, place: u8, order: Order, best: &mut Best<'a>) {
        if place == 9 {
            best.openings.push(Arrangement::with_opening(self.grid, self.rows, order.columns));
            return;
        }
        let index = usize::from(place);
        for column in (0..9).filter(|&column| order.leftmost_place(column) == place) {
            let mut order = order;
            order.put_leftmost(column);
            let label = order.put_leftmost(self.partners[usize::from(column)]);
            if label < best.second_row[index] {
                best.second_row[index] = label;
                best.second_row[index + 1..].fill(u8::MAX);
                best.openings.clear();
            }
            if label == best.second_row[index] {
                self.search(place + 1, order, best);
            }
        }
    }
}

/// An order of columns under construction. Stacks, and the columns of each, fill from the left.
#[derive(Clone, Copy)]
struct Order {
    /// The column at each place that is filled.
    columns: [u8; 9],
    place_of_column: [Option<u8>; 9],
    /// For each stack that has a column placed, where its next one goes.
    next_of_stack: [Option<u8>; 3],
    /// Where the first column of the next stack goes.
    next_stack: u8,
}

impl Order {
    const EMPTY: Self = Self {
        columns: [0; 9],
        place_of_column: [None; 9],
        next_of_stack: [None; 3],
        next_stack: 0,
    };

    /// Where `column` stands, or the leftmost place open to it.
    fn leftmost_place(&self, column: u8) -> u8 {
        let column = usize::from(column);
        self.place_of_column[column].or(self.next_of_stack[column / 3]).unwrap_or(self.next_stack)
    }

    fn put_leftmost(&mut self, column: u8) -> u8 {
        let (place, index) = (self.leftmost_place(column), usize::from(column));
        if self.place_of_column[index].replace(place).is_none() {
            self.columns[usize::from(place)] = column;
            if self.next_of_stack[index / 3].replace(place + 1).is_none() {
                self.next_stack += 3;
            }
        }
        place
    }
}

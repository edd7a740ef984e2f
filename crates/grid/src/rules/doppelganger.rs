//! Doppelgänger: a grid with one digit more than its side, which is 0.

use super::*;
use crate::{House, HouseKind};

rule! {
    /// Each row, column and box holds 0 and lacks one other digit. No two of one kind lack the same. At
    /// each 0, the row, the column and the box lack different digits.
    ///
    /// `missing` has a cell outside the grid for each of those houses, in their order, which holds its
    /// missing digit.
    pub struct Doppelganger {
        missing: Vec<Position>,
    }
    meaning: "Each row, column and box holds 0 and lacks one other digit, which goes in its cell outside. No two of a kind lack the same, nor do those that meet at a 0.",
}

impl Doppelganger {
    /// How many cells [`missing`](Self::missing) must have in `layout`.
    pub fn cells_needed(layout: &Layout) -> usize {
        houses(layout).len()
    }

    /// The cells of `missing` for the houses of `cell`.
    fn missing_at(&self, layout: &Layout, cell: Position) -> Vec<Position> {
        let own = layout.houses_of(layout.cell_at(cell)).iter();
        own.filter_map(|&house| self.missing.get(house).copied()).collect()
    }
}

impl Definition for Doppelganger {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        let (length, houses) = (layout.side() - 1, houses(layout));
        let is_square = [layout.height(), layout.width(), layout.line_count() / 2] == [length; 3];
        let are_outside = self.missing.iter().all(|&cell| layout.step(cell, (0, 0)).is_none());
        needs(
            is_square && layout.value(1) == 0,
            "one square grid with the digits from 0 to its side",
        )
        .or(needs(
            are_outside && self.missing.len() == houses.len(),
            "a cell outside the grid for each row, column and box",
        ))
        .or(repeated(&self.missing))
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let layout = grid.layout;
        let lacks = |number: usize| grid.value(self.missing[number]);
        let houses = || houses(layout).into_iter().enumerate();
        let is_right = |(number, house): (usize, &House)| {
            let mut values = house.cells().iter().map(|&cell| grid.value(layout.position(cell)));
            let mut alike = houses().take(number).filter(|(_, other)| other.kind() == house.kind());
            lacks(number) != 0
                && values.all(|value| value != lacks(number))
                && alike.all(|(other, _)| lacks(other) != lacks(number))
        };
        let mut zeros = layout.grid_cells().filter(|&cell| grid.value(cell) == 0);
        houses().all(is_right) && zeros.all(|zero| grid.all_differ(&self.missing_at(layout, zero)))
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let layout = to.layout;
        for (house, &missing) in houses(layout).into_iter().zip(&self.missing) {
            to.distinct(&[&layout.positions(house.cells())[..], &[missing]].concat());
            to.one_of(missing, |value| value != 0);
        }
        self.missing.chunks(layout.width()).for_each(|of_one_kind| to.distinct(of_one_kind));
        for cell in layout.grid_cells() {
            to.any(cell, [false, true], |to, is_zero| {
                to.one_of(cell, |value| (value == 0) == is_zero);
                if is_zero {
                    to.distinct(&self.missing_at(layout, cell));
                }
            });
        }
    }

    fn marks(&self, layout: &Layout) -> Vec<Mark> {
        let note =
            |(house, &cell): (&House, &Position)| Mark::Note { cell, text: house.to_string() };
        houses(layout)
            .into_iter()
            .zip(&self.missing)
            .map(note)
            .chain([Mark::Caption("doppelganger".to_owned())])
            .collect()
    }

    /// `missing` follows the order of the houses, which any turn would change.
    fn turns(&self) -> Turns {
        Turns::None
    }
}

/// The rows, the columns, and the boxes if those are as large.
fn houses(layout: &Layout) -> Vec<&House> {
    let counts =
        |house: &&House| house.kind() <= HouseKind::Box && house.cells().len() == layout.width();
    layout.houses().iter().take_while(counts).collect()
}

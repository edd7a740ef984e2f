//! Limits on the digit of a single cell.

use super::*;

/// Paler and bluer than a thermometer, so that a circle does not pass for a bulb.
const GREY: &str = "#d8dde6";

rule! {
    /// The digit is odd.
    pub struct Odd {
        cell: Position,
    }
    meaning: "A grey circle holds an odd digit.",
    spellings: [Spelling::fpuzzles("odd", Form::EachCell)],
}

impl Definition for Odd {
    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        grid.value(self.cell) % 2 == 1
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.one_of(self.cell, |value| value % 2 != 0);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Mark::Disc { cell: self.cell, colour: GREY }]
    }
}

rule! {
    /// The digit is even.
    pub struct Even {
        cell: Position,
    }
    meaning: "A grey square holds an even digit.",
    spellings: [Spelling::fpuzzles("even", Form::EachCell)],
}

impl Definition for Even {
    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        grid.value(self.cell) % 2 == 0
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.one_of(self.cell, |value| value % 2 != 1);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Mark::Square { cell: self.cell, colour: GREY }]
    }
}

rule! {
    /// Each of the cells holds one of the `digits`. Unlike a given or a pencil mark, it can stand in a [`Choice`].
    pub struct Candidates {
        cells: Vec<Position>,
        digits: Vec<u8>,
    }
    meaning: "A cell holds one of the digits in braces in its corner.",
}

impl Candidates {
    pub(crate) fn allows(&self, value: i64) -> bool {
        u8::try_from(value).is_ok_and(|value| self.digits.contains(&value))
    }
}

impl Definition for Candidates {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        known_values(&self.digits, layout)
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        grid.values(&self.cells)
            .into_iter()
            .all(|value| self.digits.iter().any(|&digit| value == digit.into()))
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        self.cells.iter().for_each(|&cell| to.one_of(cell, |value| self.allows(value)));
    }

    fn marks(&self, layout: &Layout) -> Vec<Mark> {
        let digits = format!("{{{}}}", in_ranges(&self.digits));
        if layout.grid_cells().eq(once_each(&self.cells)) {
            return vec![Mark::Caption(format!("each cell of the grid is one of {digits}"))];
        }
        self.cells.iter().map(|&cell| Mark::Note { cell, text: digits.clone() }).collect()
    }

    fn in_full(&self) -> Option<String> {
        let (cells, digits) = (spelled_out(&self.cells), in_ranges(&self.digits));
        let each = if self.cells.len() > 1 { "each of " } else { "" };
        Some(match self.digits.len() {
            1 => format!("{each}{cells} is {digits}"),
            _ => format!("{each}{cells} is one of {{{digits}}}"),
        })
    }
}

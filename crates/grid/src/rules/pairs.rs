//! Any relation between two digits, as a table.

use super::*;
use crate::DigitSet;

fields! {
    /// Each digit on the line and the next are one of the `allowed` pairs. With `every`, so are each digit
    /// and any later one. The `name` is for people.
    pub struct Pairs {
        cells: Vec<Position>,
        allowed: Vec<[u8; 2]>,
        #[optional] every: bool,
        #[optional] name: String,
    }
}

impl Definition for Pairs {
    fn meaning() -> &'static str {
        "Each two neighbours on a thin brown line follow the rule that it is named for. If the name has a *, any two of its cells do."
    }

    fn fault(&self, layout: &Layout) -> Option<Fault> {
        known_values(self.allowed.as_flattened(), layout)
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        let values = grid.values(&self.cells);
        let reach = if self.every { values.len() } else { 1 };
        values.iter().enumerate().all(|(at, &first)| {
            let mut later = values[at + 1..].iter().take(reach);
            later.all(|&second| self.allowed.contains(&[first as u8, second as u8]))
        })
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        // For each value, the digits that may follow it.
        let (layout, mut table) = (
            to.layout,
            vec![DigitSet::EMPTY; to.layout.value(to.layout.side() as u8) as usize + 1],
        );
        for &[first, second] in &self.allowed {
            layout
                .digit_for(second.into())
                .inspect(|&digit| table[usize::from(first)].insert(digit));
        }
        let offset = layout.value(0);
        let allows =
            move |first: i64, second: i64| table[first as usize].contains((second - offset) as u8);
        match self.every {
            true => to.every_pair(&self.cells, allows),
            false => to.pairs(apart(&self.cells, 1), allows),
        }
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        let name = if self.name.is_empty() { "pairs" } else { &self.name };
        Stroke::new("#b08a66", 6)
            .named(&self.cells, &format!("{name}{}", if self.every { "*" } else { "" }))
    }
}

//! Any relation between two digits, as a table.

use super::*;
use crate::DigitSet;

rule! {
    /// Each digit on the line and the next are one of the `allowed` pairs. With `every`, so are each digit
    /// and any later one. The `name` is for people.
    pub struct Pairs {
        cells: Vec<Position>,
        allowed: Vec<[u8; 2]>,
        #[optional] every: bool,
        #[optional] name: String,
    }
    meaning: "The digits on a thin brown line, from its dot, make only the pairs that are listed for it. “1→3,4” lets 3 or 4 follow 1.",
}

impl Pairs {
    /// Its name, and what may follow each digit.
    fn table(&self) -> String {
        let allowed = Vec::from_iter(std::collections::BTreeSet::from_iter(&self.allowed));
        let rows = allowed.chunk_by(|a, b| a[0] == b[0]).map(|row| {
            format!(" {}→{}", row[0][0], in_ranges(&Vec::from_iter(row.iter().map(|pair| pair[1]))))
        });
        let rows = if allowed.is_empty() { " nothing".to_owned() } else { rows.collect() };
        let name =
            if self.name.is_empty() { String::new() } else { format!("“{}”, ", self.name) };
        let pairs = if self.every { "each digit and any later one" } else { "neighbours" };
        format!("{name}{pairs} may be{rows}")
    }
}

impl Definition for Pairs {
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
        vec![Stroke::new("#b08a66", 6).named(&self.cells, &self.table())]
    }

    fn in_full(&self) -> Option<String> {
        Some(format!("the pairs clue at {}: {}", spelled_out(&self.cells), self.table()))
    }
}

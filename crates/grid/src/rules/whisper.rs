//! Lines whose neighbours lie far apart.

use super::*;

rule! {
    /// Neighbours on the line differ by `difference` or more, which is usually 5.
    pub struct Whisper {
        cells: Vec<Position>,
        difference: u8 = "usual::<5>",
    }
    meaning: "Neighbours on a green line differ by at least 5, or by the number on it.",
    spellings: [Spelling::iss("Whisper", Form::Line).with("difference")],
}

impl Definition for Whisper {
    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        grid.values(&self.cells)
            .windows(2)
            .all(|pair| (pair[0] - pair[1]).abs() >= self.difference.into())
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let difference = u64::from(self.difference);
        to.pairs(apart(&self.cells, 1), move |a, b| a.abs_diff(b) >= difference);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        let stroke = Stroke::new("#6cd47e", 12);
        vec![match self.difference {
            5 => Mark::Line(Line { joins: Joins::Anywhere, ..stroke.line(&self.cells) }),
            other => stroke.numbered(&self.cells, Some(other)),
        }]
    }
}

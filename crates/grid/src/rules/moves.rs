//! Cells that are a certain move apart differ.

use super::*;

rule! {
    /// Cells a knight's move apart differ.
    pub struct AntiKnight;
    meaning: "Cells a chess knight's move apart differ.",
    spellings: [
        Spelling::iss("AntiKnight", Form::Flag),
        Spelling::fpuzzles("antiknight", Form::Flag),
    ],
}

impl GlobalDefinition for AntiKnight {
    fn breach(&self, grid: &FullGrid<'_>) -> Option<Vec<Position>> {
        grid.find_pair(2, |[rows, columns], a, b| {
            rows * columns == 2 && grid.value(a) == grid.value(b)
        })
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.pairs(a_step_apart(to.layout, &[(1, -2), (1, 2), (2, -1), (2, 1)]), |a, b| a != b);
    }
}

rule! {
    /// Cells a king's move apart differ.
    pub struct AntiKing;
    meaning: "Cells that touch, even at a corner, differ.",
    spellings: [Spelling::iss("AntiKing", Form::Flag), Spelling::fpuzzles("antiking", Form::Flag)],
}

impl GlobalDefinition for AntiKing {
    fn breach(&self, grid: &FullGrid<'_>) -> Option<Vec<Position>> {
        grid.find_pair(1, |_, a, b| grid.value(a) == grid.value(b))
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.pairs(a_step_apart(to.layout, &[(1, -1), (1, 1)]), |a, b| a != b);
        // In the usual square, a king's other moves stay in a row or a column.
        if to.layout.shape().is_some() {
            to.pairs(a_step_apart(to.layout, &SIDEWAYS), |a, b| a != b);
        }
    }
}

rule! {
    /// Two cells that both hold X are never X steps apart, along rows and columns.
    pub struct AntiTaxicab;
    meaning: "Two cells that both hold X are never X steps apart, along rows and columns.",
    spellings: [Spelling::iss("AntiTaxicab", Form::Flag)],
}

impl GlobalDefinition for AntiTaxicab {
    fn breach(&self, grid: &FullGrid<'_>) -> Option<Vec<Position>> {
        let reach = grid.layout.value(grid.layout.side() as u8) as isize;
        grid.find_pair(reach, |[rows, columns], a, b| {
            grid.values(&[a, b]) == [(rows + columns) as i64; 2]
        })
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        for value in (1..=to.layout.side() as u8).map(|digit| to.layout.value(digit)) {
            let far = value as isize;
            let steps = Vec::from_iter((1 - far..=far).map(|right| (far - right.abs(), right)));
            if to.spend(steps.len() * to.layout.cell_count()) {
                to.pairs(a_step_apart(to.layout, &steps), move |a, b| a != value || b != value);
            }
        }
    }
}

//! Either of several sets of rules.

use super::*;

fields! {
    /// All the constraints of at least one of the `options` hold.
    pub struct Choice {
        options: Vec<Vec<Constraint>>,
    }
}

impl Choice {
    fn cells(&self) -> Vec<Position> {
        self.options.iter().flatten().flat_map(Constraint::cells).collect()
    }
}

impl Definition for Choice {
    fn meaning() -> &'static str {
        "One of several sets of rules holds for the cells of an outline marked “or”. The puzzle's own text must state them."
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        self.options.iter().any(|option| option.iter().all(|one| one.definition().holds(grid)))
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let Some(&first) = self.cells().first() else { return };
        to.any(first, &self.options, |to, option| {
            option.iter().for_each(|one| one.definition().lower(to))
        });
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![
            Mark::outline(&self.cells(), "or "),
            Mark::Caption("choices that are not drawn".to_owned()),
        ]
    }

    fn turns(&self) -> Turns {
        self.options
            .iter()
            .flatten()
            .map(|one| one.definition().turns())
            .min()
            .unwrap_or(Turns::All)
    }
}

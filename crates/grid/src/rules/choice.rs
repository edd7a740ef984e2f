//! Either of several sets of rules.

use super::*;

rule! {
    /// All the constraints of at least one of the `options` hold.
    pub struct Choice {
        options: Vec<Vec<Constraint>>,
    }
    meaning: "Of the options that follow “either” beside the puzzle, at least one holds.",
}

impl Choice {
    fn cells(&self) -> Vec<Position> {
        self.options.iter().flatten().flat_map(Constraint::cells).collect()
    }
}

/// One constraint of an option, in words. Brackets show where a choice within a choice ends.
fn part(one: &Constraint) -> String {
    match one {
        Constraint::Choice(_) => format!("[{}]", one.in_full()),
        _ => one.in_full(),
    }
}

impl Definition for Choice {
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
        Vec::new()
    }

    fn in_full(&self) -> Option<String> {
        let option = |all: &Vec<Constraint>| match &all[..] {
            [] => "(anything)".to_owned(),
            [one] => part(one),
            _ => format!("({})", Vec::from_iter(all.iter().map(part)).join(", and also ")),
        };
        let options = Vec::from_iter(self.options.iter().map(option));
        Some(format!("{}{}", if options.len() > 1 { "either " } else { "" }, options.join("; or ")))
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

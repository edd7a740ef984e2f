//! Any rule along lines, as a finite automaton.

use super::*;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

/// Each is a state, a digit or a break, and a state that this leads to. Copies of a rule share them.
pub type Moves = Arc<[(u32, Option<u8>, u32)]>;

impl Cells for Moves {}

rule! {
    /// Along each of the `lines`, the digits lead by the `moves` from one of the `start` states to one that
    /// is in `accept`. A line may have breaks, which are read by moves of their own. The `name` is for people.
    pub struct StateMachine {
        lines: Vec<Vec<Option<Position>>>,
        start: Vec<u32>,
        accept: Vec<u32>,
        moves: Moves,
        #[optional] name: String,
    }
    meaning: "The digits on a dotted brown line, from its dot, follow the rule that it is named for. The setter must state that rule.",
}

impl StateMachine {
    fn unbroken_lines(&self) -> Vec<Vec<Position>> {
        self.lines.iter().map(|line| line.iter().flatten().copied().collect()).collect()
    }
}

impl Definition for StateMachine {
    fn fault(&self, _layout: &Layout) -> Option<Fault> {
        needs(self.lines.iter().all(|line| line.iter().any(Option::is_some)), "a cell in each line")
            .or(needs(
                self.lines.iter().all(|line| !line.windows(9).any(|run| run == [None; 9])),
                "at most eight breaks in a row",
            ))
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        self.lines.iter().all(|line| {
            let mut states = BTreeSet::from_iter(self.start.iter().copied());
            for cell in line {
                let read = cell.map(|cell| grid.value(cell) as u8);
                let taken =
                    self.moves.iter().filter(|(from, by, _)| *by == read && states.contains(from));
                states = taken.map(|&(_, _, to)| to).collect();
            }
            self.accept.iter().any(|state| states.contains(state))
        })
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        if !to.spend(self.moves.len()) {
            return;
        }
        let mut targets: HashMap<(u32, Option<u8>), Vec<u32>> = HashMap::new();
        self.moves
            .iter()
            .for_each(|&(from, by, to)| targets.entry((from, by)).or_default().push(to));
        let after = |state: u32, read| targets.get(&(state, read)).into_iter().flatten().copied();
        let after_breaks = |states: Vec<u32>, breaks: usize| {
            (0..breaks).fold(states, |states, _| {
                BTreeSet::from_iter(states.into_iter().flat_map(|state| after(state, None)))
                    .into_iter()
                    .collect()
            })
        };
        // Lines with their breaks in the same places can share an automaton.
        let mut alike = std::collections::BTreeMap::<Vec<usize>, Vec<Vec<Position>>>::new();
        for line in &self.lines {
            let breaks = line.split(Option::is_some).map(<[_]>::len).collect();
            alike.entry(breaks).or_default().push(line.iter().flatten().copied().collect());
        }
        let accepting = BTreeSet::from_iter(&self.accept);
        for (breaks, lines) in alike {
            let step = |&state: &u32, place: usize, value: i64| {
                after_breaks(after(state, Some(value as u8)).collect(), breaks[place + 1])
            };
            to.sequences(&lines, after_breaks(self.start.clone(), breaks[0]), step, |state| {
                accepting.contains(state)
            });
        }
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        let stroke = Stroke::new("#b08a66", 7).dashed("1 12");
        let name = if self.name.is_empty() { "an automaton without a name" } else { &self.name };
        self.unbroken_lines().iter().map(|line| stroke.named(line, name)).collect()
    }

    fn in_full(&self) -> Option<String> {
        let name =
            if self.name.is_empty() { "without a name" } else { &format!("“{}”", self.name) };
        Some(format!("the automaton {name} along {}", spelled_out(&self.unbroken_lines())))
    }
}

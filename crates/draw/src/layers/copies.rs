//! Copies of copies are one family, with one tint and one letter.

use super::Marked;
use nonet_grid::{Mark, Position};
use std::collections::{HashMap, HashSet};

/// A tint and an order for each family among the `marks`, as parts of its first clue.
pub(super) fn families(marks: &[Marked<'_>]) -> Vec<(usize, Mark)> {
    let pairs = Vec::from_iter(marks.iter().filter_map(|&(clue, mark)| match mark {
        Mark::Copies([first, second]) => Some((clue, first, second)),
        _ => None,
    }));
    let mut copies: HashMap<&Vec<Position>, Vec<&Vec<Position>>> = HashMap::new();
    for &(_, first, second) in &pairs {
        copies.entry(first).or_default().push(second);
        copies.entry(second).or_default().push(first);
    }
    let (mut seen, mut families) = (HashSet::new(), Vec::new());
    for (clue, first, _) in pairs {
        let (mut lists, mut reached) = (Vec::new(), vec![first]);
        while let Some(list) = reached.pop() {
            if seen.insert(list) {
                lists.push(list.clone());
                reached.extend(&copies[list]);
            }
        }
        if !lists.is_empty() {
            families.push((clue, Mark::Shade { cells: lists.concat(), colour: None }));
            families.push((clue, Mark::Order { lists }));
        }
    }
    families
}

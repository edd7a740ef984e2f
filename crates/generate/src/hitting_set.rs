//! Finds a few items among which each of some sets has a member.

use nonet_strategy::{End, Flow};
use std::ops::ControlFlow::{self, Continue};

/// Up to `size` of the numbers below `items`, ascending, that include a member of each of the `sets`.
/// It tells `spend` of its work, and stops if that breaks.
pub(crate) fn hitting_set(
    sets: &[Vec<usize>],
    items: usize,
    size: usize,
    spend: &mut dyn FnMut(usize) -> Flow,
) -> ControlFlow<End, Option<Vec<usize>>> {
    let mut search = Search { is_barred: vec![false; items], chosen: Vec::new(), spend };
    let is_found = search.hit(Vec::from_iter(sets.iter().map(Vec::as_slice)), size)?;
    search.chosen.sort_unstable();
    Continue(is_found.then_some(search.chosen))
}

struct Search<'a> {
    /// The items with which every choice has been tried.
    is_barred: Vec<bool>,
    chosen: Vec<usize>,
    spend: &'a mut dyn FnMut(usize) -> Flow,
}

impl Search<'_> {
    /// Tries each member of the smallest set that is still `missed`.
    fn hit(&mut self, mut missed: Vec<&[usize]>, room: usize) -> ControlFlow<End, bool> {
        (self.spend)(self.is_barred.len() + 4 * missed.iter().map(|set| set.len()).sum::<usize>())?;
        missed.sort_by_cached_key(|set| self.open_in(set).count());
        let Some(&smallest) = missed.first() else { return Continue(true) };
        if self.sets_apart(&missed) > room {
            return Continue(false);
        }
        let members = Vec::from_iter(self.open_in(smallest));
        for &item in &members {
            self.chosen.push(item);
            let rest = missed.iter().copied().filter(|set| !set.contains(&item));
            if self.hit(rest.collect(), room - 1)? {
                return Continue(true);
            }
            self.chosen.pop();
            self.is_barred[item] = true;
        }
        members.into_iter().for_each(|item| self.is_barred[item] = false);
        Continue(false)
    }

    /// Counts some of the `sets` that share no member. Each of those needs an item of its own.
    fn sets_apart(&self, sets: &[&[usize]]) -> usize {
        let mut is_used = vec![false; self.is_barred.len()];
        let is_apart = |set: &&&[usize]| {
            let is_apart = self.open_in(set).all(|item| !is_used[item]);
            self.open_in(set).for_each(|item| is_used[item] |= is_apart);
            is_apart
        };
        sets.iter().filter(is_apart).count()
    }

    fn open_in(&self, set: &[usize]) -> impl Iterator<Item = usize> {
        set.iter().copied().filter(|&item| !self.is_barred[item])
    }
}

//! Which options of a clue's cells are in some way to fill it.
//!
//! Each option is supposed in turn, and ruled out only if that is shown to fail. In a clue with few
//! blanks, the rest are then filled in every way until one works. In a longer one, it is only asked
//! whether each primitive [may still hold](may_hold). The limits count work rather than time, so that
//! a puzzle has the same steps on any machine.

use super::may_hold::may_hold;
use crate::set::Set;
use nonet_grid::{BitSet, DigitSet, Primitive};

/// Some of a clue's cells, by their places in it.
pub(super) type Places = BitSet<u8, 2>;

/// In a clue of more cells, no use is made of which ones differ.
pub(super) const MOST_PLACES: usize = 128;

/// The most blanks that are filled in every way.
const MOST_FILLED: usize = 9;

/// Roughly in cells looked at: the most work on filling for one option, the most on filling for all
/// of them, and the most of any kind.
const WORK_FOR_OPTION: usize = 40_000;
const WORK_FOR_FILLING: usize = 400_000;
const WORK_IN_ALL: usize = 4_000_000;

/// The `options` that are not ruled out.
pub(super) fn narrow<const W: usize>(
    primitives: &[Primitive],
    differing: &[Places],
    options: &[DigitSet],
) -> Vec<DigitSet> {
    let kept = Search::<W>::run(primitives, differing, options, false);
    kept.into_iter().map(Set::resized).collect()
}

/// False if every option is ruled out. It ends at the first way to fill the clue.
pub(super) fn may_be_filled<const W: usize>(
    primitives: &[Primitive],
    differing: &[Places],
    options: &[DigitSet],
) -> bool {
    !Search::<W>::run(primitives, differing, options, true)[0].is_empty()
}

struct Search<'a, const W: usize> {
    differing: &'a [Places],
    /// The options that stay. Every cell has one, or none has.
    kept: Vec<Set<W>>,
    /// The cells' options at each depth of the search, end to end.
    stack: Vec<Set<W>>,
    work: usize,
    wants_only_one: bool,
}

impl<'a, const W: usize> Search<'a, W> {
    fn run(
        primitives: &[Primitive],
        differing: &'a [Places],
        options: &[DigitSet],
        wants_only_one: bool,
    ) -> Vec<Set<W>> {
        let size = options.len();
        let (kept, stack) = (vec![Set::EMPTY; size], Vec::with_capacity(size * 6));
        let mut search = Self { differing, kept, stack, work: 0, wants_only_one };
        let options = options.iter().map(|digits| digits.resized()).collect();
        search.keep_what_fits(primitives.iter().collect(), options);
        search.kept
    }

    fn keep_what_fits(&mut self, mut goals: Vec<&Primitive>, mut options: Vec<Set<W>>) {
        for goal in &goals {
            if let Primitive::OneOf { cell, digits } = goal {
                options[*cell] = options[*cell] & digits.resized();
            }
        }
        goals.retain(|goal| !matches!(goal, Primitive::OneOf { .. }));
        let mut blanks = Vec::from_iter((0..options.len()).filter(|&at| options[at].has_several()));
        for cell in (0..options.len()).filter(|cell| blanks.binary_search(cell).is_err()) {
            let Some(digit) = options[cell].only() else { return };
            strike(self.differing, &mut options, cell, digit);
        }
        if !allows(&goals, self.differing, &options, &mut self.work) {
            return;
        }

        // Each case of a choice says much more than all of them together. With several choices
        // there would be too many cases.
        let is_choice = |goal: &&Primitive| matches!(goal, Primitive::Choice { .. });
        if let Some(place) = goals.iter().position(is_choice)
            && !goals[place + 1..].iter().any(is_choice)
            && let Primitive::Choice { options: cases } = goals.remove(place)
        {
            for case in cases {
                if !self.is_done() && self.kept != options {
                    let all = goals.iter().copied().chain(case).collect();
                    self.keep_what_fits(all, options.clone());
                }
            }
        } else if self.rule_out(&goals, &mut options, &mut blanks) {
            self.kept.iter_mut().zip(options).for_each(|(kept, left)| *kept = *kept | left);
        }
    }

    fn is_done(&self) -> bool {
        self.wants_only_one && !self.kept[0].is_empty()
    }

    /// Removes the options that fail, and says whether every cell has one left.
    fn rule_out(
        &mut self,
        goals: &[&Primitive],
        options: &mut [Set<W>],
        blanks: &mut [usize],
    ) -> bool {
        let (order, mut is_changed) = (blanks.to_vec(), true);
        while std::mem::take(&mut is_changed) {
            let mut is_unsure = false;
            for &cell in &order {
                for digit in options[cell].iter() {
                    if self.is_done() || self.work > WORK_IN_ALL {
                        return true;
                    }
                    if self.kept[cell].contains(digit) {
                        continue;
                    }
                    let fills = blanks.len() <= MOST_FILLED && self.work < WORK_FOR_FILLING;
                    let limit = if fills { self.work + WORK_FOR_OPTION } else { 0 };
                    let place = blanks.iter().position(|&blank| blank == cell).unwrap_or(0);
                    blanks.swap(0, place);
                    self.stack.clear();
                    self.stack.extend_from_slice(options);
                    if self.suppose(goals, blanks, digit, limit) {
                        is_unsure |= !self.kept[cell].contains(digit);
                    } else {
                        options[cell].remove(digit);
                        is_changed = true;
                    }
                }
                if options[cell].is_empty() {
                    return false;
                }
            }
            // An option that was kept with no way found for it may fail now that others have gone.
            is_changed &= is_unsure;
        }
        true
    }

    /// Puts `digit` in the first of the `blanks`, and fills the others until the work reaches `limit`.
    /// Keeps the digits of the first way that it finds. False if it is shown that there is none.
    fn suppose(
        &mut self,
        goals: &[&Primitive],
        blanks: &mut [usize],
        digit: u8,
        limit: usize,
    ) -> bool {
        let (cell, top) = (blanks[0], self.stack.len());
        self.stack.extend_from_within(top - self.kept.len()..);
        let (options, rest) = (&mut self.stack[top..], &mut blanks[1..]);
        options[cell] = Set::single(digit);
        strike(self.differing, options, cell, digit);

        let may_work = if !allows(goals, self.differing, options, &mut self.work) {
            false
        } else if rest.is_empty() {
            self.kept.iter_mut().zip(options).for_each(|(kept, one)| *kept = *kept | *one);
            true
        } else if self.work > limit {
            true
        } else {
            let fewest = (0..rest.len()).min_by_key(|&at| options[rest[at]].len()).unwrap_or(0);
            rest.swap(0, fewest);
            // Digits that no way has used yet go first, so that they need no search of their own.
            let (all, kept) = (options[rest[0]], self.kept[rest[0]]);
            let mut digits = (all - kept).iter().chain(all & kept);
            digits.any(|digit| self.suppose(goals, rest, digit, limit))
        };
        self.stack.truncate(top);
        may_work
    }
}

/// Takes `digit` from the cells that differ from `cell`.
fn strike<const W: usize>(differing: &[Places], options: &mut [Set<W>], cell: usize, digit: u8) {
    for other in differing.get(cell).copied().unwrap_or_default() {
        options[usize::from(other)].remove(digit);
    }
}

fn allows<const W: usize>(
    goals: &[&Primitive],
    differing: &[Places],
    options: &[Set<W>],
    work: &mut usize,
) -> bool {
    *work += options.len();
    options.iter().all(|digits| !digits.is_empty())
        && goals.iter().all(|goal| may_hold(goal, differing, options, work))
}

//! All lanes on one puzzle. They share one stack, so a branch that one saves is taken by whichever
//! lane is free.

use crate::candidates::{Stack, last_guess_slot};
use crate::focus::Focus;
use crate::kernel::Kernel;
use crate::vector::{LaneSet, Vector};
use fearless_simd::Simd;
use nonet_strategy::{End, Search};
use std::ops::ControlFlow::{self, Continue};

/// A count that has met this many more solutions than dead ends will go on meeting them.
const MANY_SOLUTIONS: u64 = 64;

/// How a search that no limit stopped came to its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Finish {
    Exhausted,
    GaveUp,
}

/// Searches every branch in `stack`. It may give up while it has fewer solutions than
/// `gives_up_below`.
#[inline(never)]
pub(crate) fn search<S: Simd, V: Vector<S>>(
    kernel: &mut impl Kernel<S, V>,
    stack: &mut Stack,
    gives_up_below: u64,
    search: &mut Search<'_, '_>,
) -> ControlFlow<End, Finish> {
    kernel.simd().vectorize(
        #[inline(always)]
        || run_rounds(kernel, stack, gives_up_below, search),
    )
}

#[inline(always)]
fn run_rounds<S: Simd, V: Vector<S>>(
    kernel: &mut impl Kernel<S, V>,
    stack: &mut Stack,
    gives_up_below: u64,
    search: &mut Search<'_, '_>,
) -> ControlFlow<End, Finish> {
    let (simd, cell_count) = (kernel.simd(), kernel.cell_count());
    let digits = &mut vec![0; cell_count];
    let (mut live, mut focus) = (LaneSet::EMPTY, Focus::new(cell_count));
    let (mut solutions, mut dead_ends) = (0, 0);
    let mut open = kernel.open_to_replace();
    loop {
        for lane in LaneSet::lowest(V::LEN) - live {
            let Some(saved) = stack.pop(cell_count) else { break };
            open.lane(lane).restore(saved);
            live.insert(lane);
        }
        if live.is_empty() {
            return Continue(Finish::Exhausted);
        }
        if solutions < gives_up_below && focus.is_hopeless(stack.height() / V::LEN) {
            return Continue(Finish::GaveUp);
        }
        drop(open);
        search.work(kernel.work_in_a_round())?;
        let has_many = solutions > dead_ends + MANY_SOLUTIONS && !focus.is_needed();
        let (states, choices) = if has_many && !search.wants_cells() {
            kernel.count_quickly(live)
        } else {
            let states = kernel.propagate(live).for_search(search.wants_cells());
            let choices = if focus.is_needed() {
                focus.choose(simd, &kernel.slots()[..cell_count])
            } else {
                kernel.choose(states.stalled)
            };
            (states, choices)
        };
        let last_guesses = kernel.slots()[last_guess_slot(cell_count)];
        open = kernel.open();

        search.backtracked(states.dead.len() as u64);
        for lane in states.dead {
            focus.failed_at(last_guesses[lane].saturating_sub(1).into());
        }
        dead_ends += states.dead.len() as u64;
        for lane in states.solved | states.with_two_solutions {
            if search.wants_cells() {
                open.lane(lane).write_solution(digits);
            }
            let found = 1 + u64::from(states.with_two_solutions.contains(lane));
            (0..found).try_for_each(|_| search.solution(digits))?;
            solutions += found;
            focus.found_solution();
        }
        search.guessed(states.stalled.len() as u64);
        for lane in states.stalled {
            open.lane(lane).guess(choices[lane].into(), stack.push(cell_count));
        }
        live = live - states.ended();
    }
}

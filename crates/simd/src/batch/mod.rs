//! A puzzle in each lane. A lane that finishes takes the next puzzle, so none waits for another.

mod job;
mod lookahead;

pub(crate) use job::Call;

use crate::boards::OpenBoards;
use crate::candidates::Grids;
use crate::kernel::Kernel;
use crate::vector::{LaneSet, MAX_LANES, Vector};
use fearless_simd::Simd;
use job::Job;
use lookahead::Lookahead;

/// The searches of a batch. Its memory is kept from one batch to the next.
#[derive(Default)]
pub(crate) struct BatchSearch {
    jobs: [Job; MAX_LANES],
    /// How many branches each lane has saved.
    depths: [usize; MAX_LANES],
    /// The branch at `depth` of `lane` is at `depth * lanes + lane`, so only the top is ever touched.
    saved: Grids,
    lookahead: Lookahead,
}

impl BatchSearch {
    /// Answers each puzzle, or sets it aside.
    #[inline(never)]
    pub(crate) fn run<S: Simd, V: Vector<S>>(
        &mut self,
        kernel: &mut impl Kernel<S, V>,
        call: &mut Call<'_>,
    ) {
        kernel.simd().vectorize(
            #[inline(always)]
            || self.run_rounds(kernel, call),
        );
    }

    #[inline(always)]
    fn run_rounds<S: Simd, V: Vector<S>>(
        &mut self,
        kernel: &mut impl Kernel<S, V>,
        call: &mut Call<'_>,
    ) {
        let cells = kernel.cell_count();
        let mut waiting = call.batch.iter().enumerate();
        let mut live = LaneSet::EMPTY;
        let mut open = kernel.open_to_replace();
        loop {
            for lane in LaneSet::lowest(V::LEN) - live {
                let Some((index, puzzle)) = waiting.next() else { break };
                open.lane(lane).start(puzzle);
                (self.jobs[lane], self.depths[lane]) = (Job { puzzle: index, ..Job::default() }, 0);
                live.insert(lane);
            }
            drop(open);
            if call.limits.is_cancelled() {
                return;
            }
            if 4 * live.len() <= 3 * V::LEN {
                break;
            }
            let states = kernel.propagate(live).for_search(call.wants_cells());
            let choices = kernel.choose(states.stalled);
            open = kernel.open();

            for lane in states.stalled {
                let job = &mut self.jobs[lane];
                job.guesses += 1;
                if job.guesses > call.most_guesses {
                    call.set_aside.push(job.puzzle);
                    live.remove(lane);
                    continue;
                }
                let other = self.saved.at(cells, self.depths[lane] * V::LEN + lane);
                open.lane(lane).guess(choices[lane].into(), other);
                self.depths[lane] += 1;
            }
            for lane in states.solved {
                if let Some(digits) = call.add_solution(&mut self.jobs[lane], cells) {
                    open.lane(lane).write_solution(digits);
                }
            }
            for lane in states.ended() {
                self.jobs[lane].dead_ends += u32::from(states.dead.contains(lane));
                self.jobs[lane].solutions +=
                    2 * u32::from(states.with_two_solutions.contains(lane));
                if !self.take_next_branch(&mut open, lane, call) {
                    live.remove(lane);
                }
            }
        }

        // No puzzle is waiting, and a quarter of the lanes are idle.
        self.lookahead.clear();
        for lane in live {
            let saved = (0..self.depths[lane]).map(|depth| depth * V::LEN + lane);
            self.lookahead.adopt(self.jobs[lane], lane, cells, &mut self.saved, saved);
        }
        self.lookahead.run_rounds(kernel, call);
    }

    /// Moves a finished lane to its last saved branch, or else answers its puzzle. Returns whether
    /// the lane goes on.
    #[inline(always)]
    fn take_next_branch<S: Simd, V: Vector<S>>(
        &mut self,
        open: &mut OpenBoards<'_, S, V>,
        lane: usize,
        call: &mut Call<'_>,
    ) -> bool {
        if self.depths[lane] == 0 || call.has_enough(&self.jobs[lane]) {
            call.answer(&self.jobs[lane]);
            return false;
        }
        self.depths[lane] -= 1;
        let saved = self.saved.at(open.cell_count(), self.depths[lane] * V::LEN + lane);
        open.lane(lane).restore(saved);
        true
    }
}

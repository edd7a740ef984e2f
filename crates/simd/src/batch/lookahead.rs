//! The end of a batch, where idle lanes share the puzzles that are left.
//!
//! A puzzle's answer must not depend on how many lanes happened to be idle. So its branches are
//! kept in the order in which one lane would reach them. Free lanes take the earliest, but what
//! they find counts only once all branches before it are done. The counters and the first solution
//! are then exactly those of a lane on its own.

use super::job::{Call, Job};
use crate::boards::OpenBoards;
use crate::candidates::{Grids, Groups};
use crate::kernel::{Kernel, LaneStates};
use crate::vector::{LaneSet, Vector};
use fearless_simd::Simd;

#[derive(Clone, Copy)]
enum State {
    /// It is saved as the grid with this number.
    Waiting(usize),
    /// It is in this lane.
    Running(usize),
    /// It is a solution, saved as the grid with this number.
    Solved(usize),
    /// It has two solutions, whose cells are not wanted.
    TwoSolutions,
    /// It is no branch, but marks the end of the search.
    End,
}

/// A branch, with the guesses and dead ends that come between it and the one before.
#[derive(Clone, Copy)]
struct Branch {
    state: State,
    guesses: u32,
    dead_ends: u32,
}

impl Branch {
    fn new(state: State) -> Self {
        Self { state, guesses: 0, dead_ends: 0 }
    }
}

/// A puzzle that lanes share.
#[derive(Default)]
struct SharedJob {
    /// What has been counted, which is everything before the earliest branch.
    job: Job,
    /// The earliest is last, and the first is the [end](State::End).
    branches: Vec<Branch>,
    lanes: LaneSet,
}

/// Saved grids, whose numbers are used again.
#[derive(Default)]
struct Pool {
    grids: Grids,
    used: usize,
    free: Vec<usize>,
}

impl Pool {
    #[inline]
    fn take(&mut self) -> usize {
        self.free.pop().unwrap_or_else(|| {
            self.used += 1;
            self.used - 1
        })
    }
}

#[derive(Default)]
pub(super) struct Lookahead {
    /// The first `unfinished` are in use. The others are kept for their memory.
    jobs: Vec<SharedJob>,
    unfinished: usize,
    pool: Pool,
}

impl Lookahead {
    pub(super) fn clear(&mut self) {
        (self.unfinished, self.pool.used) = (0, 0);
        self.pool.free.clear();
    }

    /// Takes over the search in `lane`, which has `saved` those of `grids`, oldest first.
    pub(super) fn adopt(
        &mut self,
        job: Job,
        lane: usize,
        cells: usize,
        grids: &mut Grids,
        saved: impl Iterator<Item = usize>,
    ) {
        if self.unfinished == self.jobs.len() {
            self.jobs.push(SharedJob::default());
        }
        let shared = &mut self.jobs[self.unfinished];
        self.unfinished += 1;
        (shared.job, shared.lanes) = (job, LaneSet::single(lane));
        shared.branches.clear();
        shared.branches.push(Branch::new(State::End));
        for number in saved {
            let copy = self.pool.take();
            self.pool.grids.at(cells, copy).copy_from_slice(grids.at(cells, number));
            shared.branches.push(Branch::new(State::Waiting(copy)));
        }
        shared.branches.push(Branch::new(State::Running(lane)));
    }

    /// Answers each adopted puzzle, or sets it aside.
    #[inline(always)]
    pub(super) fn run_rounds<S: Simd, V: Vector<S>>(
        &mut self,
        kernel: &mut impl Kernel<S, V>,
        call: &mut Call<'_>,
    ) {
        let (simd, cells) = (kernel.simd(), kernel.cell_count());
        while self.unfinished > 0 && !call.limits.is_cancelled() {
            let states = kernel.propagate(self.live()).for_search(call.wants_cells());
            let choices = kernel.choose(states.stalled);
            let mut open = kernel.open();
            for index in (0..self.unfinished).rev() {
                let shared = &mut self.jobs[index];
                shared.record(&mut open, states, choices, &mut self.pool);
                if !shared.count(simd, cells, call, &mut self.pool) {
                    self.unfinished -= 1;
                    self.jobs.swap(index, self.unfinished);
                }
            }
            self.fill_lanes(&mut open);
        }
    }

    #[inline]
    fn live(&self) -> LaneSet {
        self.jobs[..self.unfinished].iter().fold(LaneSet::EMPTY, |all, job| all | job.lanes)
    }

    /// Starts every puzzle's earliest branch, then every puzzle's second, and so on. An earliest
    /// branch waits only if its puzzle has just freed a lane, so each puzzle always moves on.
    #[inline(always)]
    fn fill_lanes<S: Simd, V: Vector<S>>(&mut self, open: &mut OpenBoards<'_, S, V>) {
        let (cells, mut free) = (open.cell_count(), (LaneSet::lowest(V::LEN) - self.live()).iter());
        let jobs = &mut self.jobs[..self.unfinished];
        let most = jobs.iter().map(|job| job.branches.len()).max().unwrap_or(0);
        for rank in 0..most {
            for job in &mut *jobs {
                if let Some(branch) = job.branches.iter_mut().nth_back(rank)
                    && let State::Waiting(number) = branch.state
                {
                    let Some(lane) = free.next() else { return };
                    open.lane(lane).restore(self.pool.grids.at(cells, number));
                    self.pool.free.push(number);
                    branch.state = State::Running(lane);
                    job.lanes.insert(lane);
                }
            }
        }
    }
}

impl SharedJob {
    /// Notes what a round made of its running branches. A lane that guesses gives up both halves,
    /// since an earlier branch may be waiting.
    #[inline(always)]
    fn record<S: Simd, V: Vector<S>>(
        &mut self,
        open: &mut OpenBoards<'_, S, V>,
        states: LaneStates,
        choices: V,
        pool: &mut Pool,
    ) {
        let cells = open.cell_count();
        let mut stopped = self.lanes & (states.ended() | states.stalled);
        self.lanes = self.lanes - stopped;
        let mut index = self.branches.len();
        while !stopped.is_empty() {
            index -= 1;
            let branch = &mut self.branches[index];
            let State::Running(lane) = branch.state else { continue };
            if !stopped.contains(lane) {
                continue;
            }
            stopped.remove(lane);
            if states.dead.contains(lane) {
                let dead = self.branches.remove(index);
                self.branches[index - 1].guesses += dead.guesses;
                self.branches[index - 1].dead_ends += dead.dead_ends + 1;
                continue;
            }
            if states.with_two_solutions.contains(lane) {
                branch.state = State::TwoSolutions;
                continue;
            }
            let number = pool.take();
            if states.solved.contains(lane) {
                branch.state = State::Solved(number);
            } else {
                let other = pool.take();
                open.lane(lane).guess(choices[lane].into(), pool.grids.at(cells, other));
                branch.state = State::Waiting(number);
                branch.guesses += 1;
                self.branches.insert(index, Branch::new(State::Waiting(other)));
            }
            open.lane(lane).save(pool.grids.at(cells, number));
        }
    }

    /// Counts all that comes before the earliest open branch. Returns whether the search goes on.
    #[inline(always)]
    fn count<S: Simd>(
        &mut self,
        simd: S,
        cells: usize,
        call: &mut Call<'_>,
        pool: &mut Pool,
    ) -> bool {
        while let Some(earliest) = self.branches.last_mut() {
            self.job.guesses += std::mem::take(&mut earliest.guesses);
            self.job.dead_ends += std::mem::take(&mut earliest.dead_ends);
            if self.job.guesses > call.most_guesses {
                call.set_aside.push(self.job.puzzle);
                return false;
            }
            match earliest.state {
                State::Waiting(_) | State::Running(_) => return true,
                State::End => break,
                State::TwoSolutions => self.job.solutions += 2,
                State::Solved(number) => {
                    if let Some(digits) = call.add_solution(&mut self.job, cells) {
                        pool.grids.at(cells, number).write_digits(simd, digits);
                    }
                    pool.free.push(number);
                }
            }
            self.branches.pop();
            if call.has_enough(&self.job) {
                break;
            }
        }
        call.answer(&self.job);
        false
    }
}

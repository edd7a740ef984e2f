//! Cutting a workload into batch calls.
//!
//! A batch call needs its puzzles side by side, and its answers must be kept until the clock has
//! stopped. For millions of puzzles that would be several copies of the dataset. So a lap is cut
//! into *segments*, each of which is copied out, timed and checked before the next.

use crate::bench::answer::Answer;
use crate::bench::puzzle_list::batch_of;
use crate::bench::turn::{ENOUGH_CELLS, ENOUGH_PUZZLES, FEW_PUZZLES};
use crate::bench::workload::Workload;
use nonet_grid::Batch;
use nonet_strategy::Answers;
use std::iter;
use std::ops::Range;

/// The most puzzles in one batch call. Some vector lanes stand idle at the end of each call, which
/// costs next to nothing in a call this long.
const LONGEST_CALL: usize = 8192;

/// A workload with fewer puzzles for each thread has slow ones, or it would have been given more
/// replicas. Their times vary too much to even out, so they go in smaller calls.
const FEW_FOR_A_THREAD: usize = 256;

/// How many of the newest calls a puzzle may join. Where every puzzle has its own regions, looking
/// through them all would take quadratic time.
const OPEN_CALLS: usize = 16;

/// Equal segments of a workload, of at most 16,384 puzzles for each thread, or fewer if the grids
/// are large. A workload that has replicas is never cut.
pub(super) fn segments(workload: &Workload<'_>, threads: usize) -> Vec<Range<usize>> {
    let (puzzles, cells) = (workload.len(), workload.cells);
    let by_cells =
        cells.div_ceil(2 * ENOUGH_CELLS * threads).min(puzzles / (FEW_PUZZLES * threads));
    let count = puzzles.div_ceil(2 * ENOUGH_PUZZLES * threads).max(by_cells).max(1);
    let length = puzzles.div_ceil(count).max(1);
    (0..puzzles).step_by(length).map(|start| start..puzzles.min(start + length)).collect()
}

/// Cuts a segment into slices for threads to take in order.
///
/// Each step gives every thread a slice, and uses up most of what is left. So nearly all the
/// puzzles go in long calls, and the short ones at the end let the threads finish together.
pub(super) fn slices(segment: Range<usize>, threads: usize) -> Vec<Range<usize>> {
    let mut left = segment.len().div_ceil(threads);
    let (shortest, few) = ((left / 32).max(1), left < FEW_FOR_A_THREAD);
    let step = move || {
        let length = match threads {
            1 => left,
            _ if few => left / 4,
            _ => left * 3 / 4,
        };
        let length = length.max(shortest).min(LONGEST_CALL);
        left = left.saturating_sub(length);
        iter::repeat_n(length, threads)
    };
    let mut start = segment.start;
    let slice = |length| {
        let slice = start..segment.end.min(start + length);
        start = slice.end;
        Some(slice).filter(|slice| !slice.is_empty())
    };
    iter::repeat_with(step).flatten().map_while(slice).collect()
}

/// One batch call of a lap, and its answers.
pub(super) struct Call {
    pub(super) batch: Batch,
    pub(super) answers: Answers,
    /// Its puzzles' places in the workload.
    places: Vec<usize>,
    /// An earlier lap's answers, all verified. Comparing with them is quicker than verifying again.
    verified: Answers,
}

impl Call {
    /// A call for each layout in the slice. They keep what `blank` does.
    pub(super) fn all_of(
        workload: &Workload<'_>,
        slice: Range<usize>,
        blank: &Answers,
    ) -> Vec<Self> {
        let mut calls: Vec<Self> = Vec::new();
        for place in slice {
            let puzzle = workload.puzzle(place);
            let mut open = calls.iter_mut().rev().take(OPEN_CALLS);
            match open.find_map(|call| call.batch.push(puzzle).is_ok().then_some(call)) {
                Some(call) => call.places.push(place),
                None => calls.push(Self {
                    batch: batch_of(puzzle),
                    answers: blank.clone(),
                    places: vec![place],
                    verified: Answers::default(),
                }),
            }
        }
        for call in &mut calls {
            // Touches the memory now, so that its page faults are not timed.
            call.answers.start(call.batch.view());
        }
        calls
    }

    /// The false answers, each with its place in the workload.
    pub(super) fn faults(&mut self, workload: &Workload<'_>, limit: u64) -> Vec<(usize, Answer)> {
        let (mut faults, mut has_new_grid) = (Vec::new(), false);
        for (at, (puzzle, &place)) in self.batch.view().iter().zip(&self.places).enumerate() {
            let mut answer = match self.answers.outcomes().get(at) {
                Some(outcome) => Answer::of_outcome(puzzle, limit, outcome),
                None => Answer::error("it left the puzzle unanswered"),
            };
            if let Some(grid) = self.answers.solution(at)
                && self.verified.solution(at) != Some(grid)
            {
                answer = answer.verified(puzzle, grid);
                has_new_grid = true;
            }
            let fault = answer.fault_given(workload.solutions(place));
            faults.extend(fault.map(|fault| (place, fault)));
        }
        if has_new_grid && faults.is_empty() {
            self.verified.clone_from(&self.answers);
        }
        // A solver that wrote nothing in the next lap must not get the credit for this one.
        self.answers.start(self.batch.view());
        faults
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slices_cover_the_segment_and_most_puzzles_are_in_long_ones() {
        for threads in [1, 2, 3] {
            let slices = slices(100..32_868, threads);
            assert!(slices.iter().cloned().flatten().eq(100..32_868));
            let long = slices.iter().map(Range::len).filter(|&length| length >= 1000);
            assert!(long.sum::<usize>() > 26_000);
        }
    }
}

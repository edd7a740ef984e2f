//! Joins the kernels and the searches to the strategy interface.

use crate::all_lanes::{self, Finish};
use crate::batch::{BatchSearch, Call};
use crate::candidates::{Groups, Stack};
use crate::check_layout;
use crate::classic::Classic;
use crate::classic::solo::{self, BoxesInLanes};
use crate::general::General;
use crate::kernel::Kernel;
use crate::shaped::Shaped;
use crate::tree;
use crate::vector::Vector;
use fearless_simd::Simd;
use nonet_grid::{BatchView, Layout, PuzzleView};
use nonet_strategy::{Answers, End, Flow, Limits, Outcome, Sampler, Search, Solver, Visitor};
use std::ops::ControlFlow;

/// A puzzle of a batch that needs more guesses starts again with all lanes, a clock and the
/// [focus](crate::focus).
const MOST_GUESSES: usize = 1024;
/// A bound on a lane's guesses times the work of a round, which allows fewer guesses where rounds
/// are slow. A lane is then done with a puzzle in some milliseconds, and needs no clock.
const MOST_WORK: usize = 1 << 21;
/// A count that has reached this many solutions is not given up, since the lanes are quick at counting.
const LONG_COUNT: u64 = 1024;

/// The solver for the instructions of `S` and the width of `V`.
pub(crate) struct LaneSolver<S: Simd, V> {
    simd: S,
    /// Each kernel is made for the first puzzle that needs it.
    classic: Option<Box<Classic<S, V>>>,
    general: Option<General<S, V>>,
    shaped: Option<Shaped<S, V>>,
    batch_search: BatchSearch,
    set_aside: Vec<usize>,
    solo_stack: Vec<BoxesInLanes<S>>,
    shared_stack: Stack,
    fallback: Option<Box<dyn Solver>>,
}

impl<S: Simd, V: Vector<S>> LaneSolver<S, V> {
    pub(crate) fn boxed(simd: S, fallback: Option<Box<dyn Solver>>) -> Box<dyn Solver> {
        Box::new(Self {
            simd,
            classic: None,
            general: None,
            shaped: None,
            batch_search: BatchSearch::default(),
            set_aside: Vec::new(),
            solo_stack: Vec::new(),
            shared_stack: Stack::default(),
            fallback,
        })
    }

    /// Searches one puzzle with all lanes. They may give up while they have fewer solutions than
    /// `gives_up_below`.
    fn search_in_lanes(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        visit: Option<Visitor<'_>>,
        gives_up_below: u64,
    ) -> (Outcome, Finish) {
        let (simd, layout, stack) = (self.simd, puzzle.layout(), &mut self.shared_stack);
        let mut finish = Finish::Exhausted;
        stack.clear();
        let outcome = if layout.is_classic() {
            Search::run_unchecked(limits, visit, |search| {
                simd.vectorize(
                    #[inline(always)]
                    || solo::search(simd, puzzle, &mut self.solo_stack, stack, search),
                )?;
                if stack.height() > 0 {
                    let kernel = self.classic.get_or_insert_with(|| Classic::boxed(simd));
                    finish = all_lanes::search(&mut **kernel, stack, gives_up_below, search)?;
                }
                Flow::Continue(())
            })
        } else {
            Search::run(puzzle, limits, visit, |search| {
                simd.vectorize(
                    #[inline(always)]
                    || stack.push(layout.cell_count()).load(simd, layout.cell_count(), puzzle),
                );
                finish = if layout.shape().is_some() {
                    let kernel = shaped_for(&mut self.shaped, simd, layout);
                    all_lanes::search(kernel, stack, gives_up_below, search)?
                } else {
                    let kernel = general_for(&mut self.general, simd, layout);
                    all_lanes::search(kernel, stack, gives_up_below, search)?
                };
                Flow::Continue(())
            })
        };
        (outcome, finish)
    }

    /// Like [`search_in_lanes`](Self::search_in_lanes), and the fallback, if any, starts again if
    /// they give up.
    fn search_or_fall_back(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        mut visit: Option<Visitor<'_>>,
        gives_up_below: u64,
    ) -> Outcome {
        if self.fallback.is_none() || puzzle.layout().is_classic() {
            return self.search_in_lanes(puzzle, limits, visit, 0).0;
        }
        let deadline = limits.deadline();
        let lent = visit.as_mut().map(|visit| &mut **visit as Visitor<'_>);
        let (trial, finish) = self.search_in_lanes(puzzle, limits, lent, gives_up_below);
        let (Finish::GaveUp, Some(fallback)) = (finish, &mut self.fallback) else {
            return trial;
        };
        fallback.search(puzzle, &deadline.applied_to(limits), visit).after(trial.counters())
    }

    /// Answers a puzzle that was too much for one lane. Its first solution goes in `first`.
    fn search_again(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        mut first: Option<&mut [u8]>,
    ) -> Outcome {
        let wants_first = first.is_some();
        let mut keep = |cells: &[u8]| {
            if let Some(place) = first.take() {
                place.copy_from_slice(cells);
            }
            ControlFlow::Continue(())
        };
        self.search_or_fall_back(puzzle, limits, wants_first.then_some(&mut keep), LONG_COUNT)
    }
}

/// The general kernel, set to `layout`.
fn general_for<'a, S: Simd, V: Vector<S>>(
    kept: &'a mut Option<General<S, V>>,
    simd: S,
    layout: &Layout,
) -> &'a mut General<S, V> {
    let kernel = kept.get_or_insert_with(|| General::new(simd, layout));
    kernel.set_layout(layout);
    kernel
}

fn shaped_for<'a, S: Simd, V: Vector<S>>(
    kept: &'a mut Option<Shaped<S, V>>,
    simd: S,
    layout: &Layout,
) -> &'a mut Shaped<S, V> {
    kept.take_if(|kernel| kernel.layout != *layout);
    kept.get_or_insert_with(|| Shaped::new(simd, layout))
}

impl<S: Simd, V: Vector<S>> Solver for LaneSolver<S, V> {
    fn search(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        visit: Option<Visitor<'_>>,
    ) -> Outcome {
        // A visitor must not see a solution twice.
        let gives_up_below = if visit.is_some() { 1 } else { LONG_COUNT };
        match check_layout(puzzle.layout()) {
            Ok(()) => self.search_or_fall_back(puzzle, limits, visit, gives_up_below),
            Err(reason) => End::Unsupported(reason).into(),
        }
    }

    fn sample(&mut self, puzzle: PuzzleView<'_>, limits: &Limits, sampler: &mut Sampler) -> End {
        let (simd, layout) = (self.simd, puzzle.layout());
        if let Err(reason) = check_layout(layout) {
            return End::Unsupported(reason);
        }
        let outcome = Search::run(puzzle, limits, None, |search| {
            if layout.is_classic() {
                let kernel = self.classic.get_or_insert_with(|| Classic::boxed(simd));
                tree::sample(&mut **kernel, puzzle, sampler, search)
            } else if layout.shape().is_some() {
                tree::sample(shaped_for(&mut self.shaped, simd, layout), puzzle, sampler, search)
            } else {
                tree::sample(general_for(&mut self.general, simd, layout), puzzle, sampler, search)
            }
        });
        outcome.end().clone()
    }

    fn search_batch(&mut self, batch: BatchView<'_>, limits: &Limits, answers: &mut Answers) {
        let (layout, (outcomes, solutions)) = (batch.layout(), answers.start(batch));
        if let Err(reason) = check_layout(layout) {
            return outcomes.fill(End::Unsupported(reason).into());
        }
        let (set_aside, most_guesses) = (&mut self.set_aside, MOST_GUESSES as u32);
        set_aside.clear();
        let mut call = Call { batch, limits, outcomes, solutions, most_guesses, set_aside };
        if layout.is_classic() {
            let kernel = self.classic.get_or_insert_with(|| Classic::boxed(self.simd));
            self.batch_search.run(&mut **kernel, &mut call);
        } else if layout.shape().is_some() {
            let kernel = shaped_for(&mut self.shaped, self.simd, layout);
            call.most_guesses = MOST_GUESSES.min(MOST_WORK / kernel.work_in_a_round()) as u32;
            self.batch_search.run(kernel, &mut call);
        } else {
            let kernel = general_for(&mut self.general, self.simd, layout);
            call.most_guesses = MOST_GUESSES.min(MOST_WORK / kernel.work_in_a_round()) as u32;
            self.batch_search.run(kernel, &mut call);
        }
        while let Some(index) = self.set_aside.pop() {
            let Some(puzzle) = batch.get(index) else { continue };
            let first = solutions.chunks_exact_mut(layout.cell_count()).nth(index);
            outcomes[index] = self.search_again(puzzle, limits, first);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fearless_simd::u16x32;
    use nonet_strategy::{Strategy, Unsupported, conformance_tests};

    /// The kernel at the width of AVX-512, which most machines cannot run, on instructions that all have.
    struct ThirtyTwoLanes;

    impl Strategy for ThirtyTwoLanes {
        fn name(&self) -> String {
            "simd".to_owned()
        }

        fn supports(&self, puzzle: PuzzleView<'_>) -> Result<(), Unsupported> {
            check_layout(puzzle.layout())
        }

        fn solver(&self) -> Box<dyn Solver> {
            #[cfg(target_arch = "x86_64")]
            let baseline = fearless_simd::Level::baseline().as_sse2().unwrap();
            #[cfg(target_arch = "aarch64")]
            let baseline = fearless_simd::Level::baseline().as_neon().unwrap();
            #[cfg(target_feature = "simd128")]
            let baseline = fearless_simd::Level::baseline().as_wasm_simd128().unwrap();
            #[cfg(not(any(
                target_arch = "x86_64",
                target_arch = "aarch64",
                target_feature = "simd128"
            )))]
            let baseline = fearless_simd::Fallback::new();
            LaneSolver::<_, u16x32<_>>::boxed(baseline, None)
        }
    }

    conformance_tests!(ThirtyTwoLanes);
}

//! The order of a run's work.

use super::case::Case;
use super::clock::nanos;
use super::cross_check::CrossCheck;
use super::journal::Journal;
use super::latency;
use super::memory::{self, SolverCommand};
use super::progress::Progress;
use super::throughput::Passes;
use super::turn::Comparable;
use crate::records::{FolderError, Options, PuzzleRow, Results, Run, SavedPuzzle};
use nonet_strategy::{CancelFlag, Strategy};

use std::ops::Range;

/// Replicas are kept from one round to the next, up to this many cells in the whole run. The rest
/// are made again for each pass.
const KEPT_REPLICA_CELLS: usize = 64 << 20;

pub(super) struct Scheduler<'a, 'w> {
    /// In the order of the summary rows, and so grouped by dataset.
    pub(super) cases: Vec<Case<'a>>,
    pub(super) options: &'a Options,
    pub(super) referee: Option<&'a dyn Strategy>,
    pub(super) solver_command: Option<&'a SolverCommand>,
    pub(super) cancel: &'a CancelFlag,
    pub(super) journal: Journal<'a>,
    pub(super) watcher: &'w mut dyn FnMut(Progress<'_>),
}

impl<'a> Scheduler<'a, '_> {
    /// Does whatever the cases lack, unless the run is cancelled first. The results have the puzzle
    /// rows that `keep` asks for.
    pub(super) fn run(
        mut self,
        run: Run,
        keep: &mut dyn FnMut(&PuzzleRow) -> bool,
    ) -> Result<Results, FolderError> {
        for dataset in self.datasets() {
            self.measure_latency(dataset)?;
        }
        self.cross_check()?;
        self.measure_throughput()?;
        for case in self.cases.iter_mut().take_while(|_| !self.cancel.is_cancelled()) {
            case.summary.peak_bytes = memory::peak_bytes(case, self.solver_command);
        }
        let mut results = self.summarize(run);
        self.journal.finish(&self.cases, &mut results, keep)?;
        Ok(results)
    }

    /// The numbers of each dataset's cases.
    fn datasets(&self) -> Vec<Range<usize>> {
        let mut end = 0;
        let range = |cases: &[Case<'_>]| {
            end += cases.len();
            end - cases.len()..end
        };
        self.cases.chunk_by(Case::has_same_dataset).map(range).collect()
    }

    fn measure_latency(&mut self, dataset: Range<usize>) -> Result<(), FolderError> {
        for number in dataset.clone() {
            if self.cases[number].sampled || self.cancel.is_cancelled() {
                continue;
            }
            self.announce(number, None, number);
            let case = &mut self.cases[number];
            case.summary.startup_ns = case.executor.startup(case.pool).map(nanos);
            latency::measure(case, self.options, self.journal.folder)?;
            case.sampled = !self.cancel.is_cancelled();
            self.journal.save(&self.cases, false)?;
        }
        if self.cancel.is_cancelled() {
            return Ok(());
        }
        latency::match_samples(&mut self.cases[dataset], self.options, self.journal.folder)
    }

    fn cross_check(&mut self) -> Result<(), FolderError> {
        let check =
            CrossCheck { options: self.options, referee: self.referee, cancel: self.cancel };
        let mut changed = false;
        for cases in self.cases.chunk_by_mut(Case::has_same_dataset) {
            changed |= check.run(cases);
        }
        self.journal.save(&self.cases, changed)
    }

    /// Each round visits every case, so that a case's passes are spread over the whole run, and a
    /// slow spell of the machine falls on all the solvers alike. A case's nth pass is in the nth
    /// round, which is what lets two cases be compared pass by pass.
    fn measure_throughput(&mut self) -> Result<(), FolderError> {
        let mut passes: Vec<Passes<'_>> = self.cases.iter().map(|_| Passes::default()).collect();
        let (datasets, mut kept_cells) = (self.datasets(), 0);
        for round in 1..=self.options.repeats {
            let mut is_idle = true;
            for (step, (number, dataset)) in self.turns(&datasets, round).into_iter().enumerate() {
                let (case, passes) = (&self.cases[number], &mut passes[number]);
                if self.cancel.is_cancelled() || !passes.is_due(case, self.options) {
                    continue;
                }
                is_idle = false;
                // It had this round's turn before the run was interrupted.
                if case.summary.passes.len() >= round {
                    continue;
                }
                let comparable = Comparable::all_of(case, &self.cases[dataset]);
                self.announce(number, Some(round), step);
                kept_cells -= passes.kept_cells();
                let changed = passes.take_turn(&mut self.cases[number], self.options, &comparable);
                if kept_cells + passes.kept_cells() > KEPT_REPLICA_CELLS {
                    passes.drop_replicas();
                }
                kept_cells += passes.kept_cells();
                self.journal.save(&self.cases, changed)?;
            }
            if is_idle {
                break;
            }
            if round == 1 {
                self.match_first_passes(&mut passes)?;
                kept_cells = passes.iter().map(Passes::kept_cells).sum();
            }
        }
        Ok(())
    }

    /// Only after the first round is it known how many replicas each outside solver needs.
    fn match_first_passes(&mut self, passes: &mut [Passes<'a>]) -> Result<(), FolderError> {
        for (number, dataset) in self.turns(&self.datasets(), 1) {
            let case = &self.cases[number];
            if case.executor.starts_cold()
                && case.summary.passes.len() == 1
                && !self.cancel.is_cancelled()
            {
                let comparable = Comparable::all_of(case, &self.cases[dataset]);
                let case = &mut self.cases[number];
                let changed = passes[number].match_first_pass(case, self.options, &comparable);
                self.journal.save(&self.cases, changed)?;
            }
        }
        Ok(())
    }

    /// The cases in the order of their turns, each with the cases of its dataset.
    ///
    /// Those that will be compared are neighbours. Their order is reversed in every other round,
    /// so that neither always runs first, or always runs in caches that the other has filled.
    fn turns(&self, datasets: &[Range<usize>], round: usize) -> Vec<(usize, Range<usize>)> {
        let mut turns = Vec::with_capacity(self.cases.len());
        for dataset in datasets {
            let mut numbers: Vec<usize> = dataset.clone().collect();
            numbers.sort_by_cached_key(|&number| self.cases[number].summary.threads as u64);
            if round.is_multiple_of(2) {
                numbers.reverse();
            }
            turns.extend(numbers.into_iter().map(|number| (number, dataset.clone())));
        }
        turns
    }

    fn announce(&mut self, number: usize, round: Option<usize>, step_in_round: usize) {
        let (row, cases) = (&self.cases[number].summary, self.cases.len() as u64);
        let done = round.unwrap_or(0) as u64 * cases + step_in_round as u64;
        let steps = (self.options.repeats as u64).saturating_add(1).saturating_mul(cases);
        (self.watcher)(Progress { row, round, done, steps });
    }

    fn summarize(&self, mut run: Run) -> Results {
        run.complete = !self.cancel.is_cancelled();
        let by_dataset = self.cases.chunk_by(Case::has_same_dataset);
        for (info, cases) in run.datasets.iter_mut().zip(by_dataset) {
            let dataset = cases[0].dataset;
            let mut slowest =
                Vec::from_iter(cases.iter().flat_map(|case| case.latencies.slowest()));
            slowest.sort_unstable();
            slowest.dedup();
            let keep =
                |index| Some(SavedPuzzle::new(index, dataset.puzzle(dataset.position(index)?)));
            info.slowest = slowest.into_iter().filter_map(keep).collect();
        }
        let sampled = self.cases.iter().filter(|case| case.sampled);
        let summary = sampled.map(|case| case.summary.clone()).collect();
        Results { run, summary, puzzles: Vec::new() }
    }
}

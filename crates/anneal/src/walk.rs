//! The search itself: a set of candidates that never clash, and the step that changes it.

use crate::cover::{Candidate, Cover, WORTH};
use crate::item_set::ItemSet;
use crate::schedule::{Schedule, rough_ln};
use crate::{Anneal, beliefs, singles};
use nonet_grid::{PuzzleView, Random};
use nonet_strategy::{End, Flow, Search, Unsupported};
use std::fmt;
use std::ops::ControlFlow;

/// A candidate that is pushed out may not return for this many steps, or up to twice as many.
const TABU_STEPS: u64 = 6;

/// The steps between two changes of the temperature.
const ROUND: u64 = 256;

/// Each gain gets up to this much noise, which breaks ties and softens the bias.
const NOISE: i32 = WORTH as i32 * 3 / 8;

/// The [work](Search::work) of a step, beside a unit for each candidate that it looks at.
const STEP_WORK: u64 = 6;

/// One run of [`Anneal`], which can be paused so that it takes turns with another search.
pub struct Walk {
    cover: Cover,
    schedule: Schedule,
    awaits_bias: bool,
    /// The placed candidate that covers each item.
    holders: Vec<Candidate>,
    /// The required items that have no holder.
    uncovered: ItemSet,
    /// For each cell, the candidate that was last pushed out, and the step when it may return.
    tabu: Vec<(Candidate, u32)>,
    random: Random,
    step: u64,
}

impl Walk {
    /// A walk on a puzzle whose givens do not clash. Each `number` makes other random choices. `None` if
    /// singles show that there is no solution. Breaks as unsupported if the puzzle has constraints.
    pub fn new(
        puzzle: PuzzleView<'_>,
        options: Anneal,
        number: u64,
        search: &mut Search<'_, '_>,
    ) -> ControlFlow<End, Option<Self>> {
        Unsupported::refuse_constraints(puzzle.layout())?;
        let Some(narrowed) = singles::narrow(puzzle, search)? else {
            return ControlFlow::Continue(None);
        };
        let cover = Cover::new(puzzle.layout(), narrowed, search)?;
        let mut uncovered = ItemSet::new(cover.item_count());
        (0..cover.item_count())
            .filter(|&item| cover.is_required[item] && !cover.candidates(item).is_empty())
            .for_each(|item| uncovered.insert(item));
        let blanks = cover.cells.iter().filter(|&&digit| digit == 0).count();
        ControlFlow::Continue(Some(Self {
            schedule: Schedule::new(blanks, cover.all().len()),
            awaits_bias: !options.is_unbiased && blanks > 0,
            holders: vec![Candidate::NONE; cover.item_count()],
            uncovered,
            tabu: vec![(Candidate::NONE, 0); cover.cells.len()],
            random: Random::for_item(options.seed, number),
            step: 0,
            cover,
        }))
    }

    /// Makes a walk, and runs it until it has a solution. Breaks as exhausted if singles show that
    /// there is none.
    pub fn finish(
        puzzle: PuzzleView<'_>,
        options: Anneal,
        number: u64,
        search: &mut Search<'_, '_>,
    ) -> ControlFlow<End, Vec<u8>> {
        let solution = match Self::new(puzzle, options, number, search)? {
            Some(mut walk) => walk.run(u64::MAX, search)?,
            None => None,
        };
        solution.map_or(ControlFlow::Break(End::Exhausted), ControlFlow::Continue)
    }

    /// How many walks on a puzzle with so many candidates fit in about 300 MB.
    pub fn most_side_by_side(candidates: usize) -> usize {
        (1 << 23) / candidates.max(1)
    }

    pub(crate) fn candidate_count(&self) -> usize {
        self.cover.all().len()
    }

    /// How many candidates a blank has on average, once the singles are placed.
    pub fn choice(&self) -> f32 {
        self.schedule.choice()
    }

    /// Walks on for about `effort` units of [work](Search::work). Returns a solution if it finds one.
    pub fn run(
        &mut self,
        effort: u64,
        search: &mut Search<'_, '_>,
    ) -> ControlFlow<End, Option<Vec<u8>>> {
        let round_work = ROUND * (STEP_WORK + self.choice() as u64);
        for _ in 0..effort.div_ceil(round_work) {
            search.work(round_work as usize)?;
            if self.awaits_bias && self.schedule.wants_bias(self.step) {
                self.add_bias(search)?;
            }
            let temperature = self.schedule.temperature(self.step);
            for _ in 0..ROUND {
                let bits = self.random.bits();
                let Some(item) = self.uncovered.draw(bits as u32) else {
                    return ControlFlow::Continue(Some(self.grid()));
                };
                self.step += 1;
                // A negative gain reaches this with probability exp(gain / temperature).
                let chance = ((bits >> 32) as u32 | 1) as f32 / u32::MAX as f32;
                let least_gain = (temperature * rough_ln(chance)) as i32;
                let (best, gain) = self.best_candidate(item);
                if gain >= least_gain.min(0) {
                    search.guessed(1);
                    self.place(best);
                }
            }
        }
        ControlFlow::Continue(None)
    }

    #[inline(always)]
    fn best_candidate(&mut self, item: usize) -> (Candidate, i32) {
        const FORBIDDEN: i32 = -1 << 20;
        let (candidates, mut bits) = (self.cover.candidates(item), self.random.bits() | 1);
        // A gain, in 256ths, stands above its candidate's place in the list. So one `max` finds the
        // best, with no branch for the processor to guess wrongly.
        let mut best = i64::MIN;
        for (place, &candidate) in candidates.iter().enumerate() {
            // The high bits of successive products are random enough for noise, and nearly free.
            bits = bits.wrapping_mul(0xD134_2543_DE82_EF95);
            let noise = (bits >> 56) as i32 * NOISE - 128 * NOISE;
            let (pushed_out, until) = self.tabu[candidate.cell()];
            let wait = u64::from(until.wrapping_sub(self.step as u32));
            let is_tabu = (pushed_out == candidate) & (wait < 2 * TABU_STEPS);
            let gain = candidate.worth() - self.loss(candidate) + i32::from(is_tabu) * FORBIDDEN;
            best = best.max(i64::from(256 * gain + noise) << 8 | place as i64);
        }
        (candidates[usize::from(best as u8)], (best >> 16) as i32)
    }

    /// The worth of all that `candidate` would push out.
    #[inline(always)]
    fn loss(&self, candidate: Candidate) -> i32 {
        let holder = |before: u32| self.holders[before as usize + usize::from(candidate.digit())];
        // One rival can hold the digit in two of these houses, and must count only once.
        let in_houses = match *self.cover.houses(candidate) {
            [row, column, region] => {
                let [a, b, c] = [row, column, region].map(holder);
                a.worth()
                    + i32::from(b != a) * b.worth()
                    + i32::from((c != a) & (c != b)) * c.worth()
            }
            ref houses => (0..houses.len())
                .filter(|&at| houses[..at].iter().all(|&other| holder(other) != holder(houses[at])))
                .map(|at| holder(houses[at]).worth())
                .sum(),
        };
        self.holders[candidate.cell()].worth() + in_houses
    }

    #[inline(always)]
    fn place(&mut self, candidate: Candidate) {
        let until = self.step + TABU_STEPS - 1 + self.random.below(TABU_STEPS as usize + 1) as u64;
        let Self { cover, holders, uncovered, tabu, .. } = self;
        cover.for_each_item(
            candidate,
            #[inline(always)]
            |item| {
                let rival = holders[item];
                if rival != Candidate::NONE {
                    tabu[rival.cell()] = (rival, until as u32);
                    cover.for_each_item(rival, |freed| {
                        holders[freed] = Candidate::NONE;
                        if cover.is_required[freed] {
                            uncovered.insert(freed);
                        }
                    });
                }
                holders[item] = candidate;
                if cover.is_required[item] {
                    uncovered.remove(item);
                }
            },
        );
    }

    /// Gives the candidates their worths, the placed ones included.
    fn add_bias(&mut self, search: &mut Search<'_, '_>) -> Flow {
        let worths = beliefs::worths(&self.cover, search)?;
        self.cover.set_worths(&worths, search)?;
        for &candidate in self.cover.all() {
            if self.holders[candidate.cell()].digit() == candidate.digit() {
                self.cover.for_each_item(candidate, |item| self.holders[item] = candidate);
            }
        }
        self.awaits_bias = false;
        Flow::Continue(())
    }

    fn grid(&self) -> Vec<u8> {
        let digit = |(&certain, holder): (&u8, &Candidate)| certain.max(holder.digit());
        self.cover.cells.iter().zip(&self.holders).map(digit).collect()
    }
}

impl fmt::Debug for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Walk").field("step", &self.step).finish_non_exhaustive()
    }
}

//! Making puzzles from a seed. There is no source, and the generator shares out its own attempts.

use super::rate::{RATING_COLUMNS, rating_value};
use crate::Driver;
use anyhow::Result;
use nonet::Layout;
use nonet::formats::Value;
use nonet::generate::{
    GenerateError, Generated, Generator, Minimality, Pattern, RatingRange, Shares,
};
use nonet::runner::parallel::pool;
use nonet::strategy::Solutions;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;
use web_time::Instant;

/// How long puzzles may gather before they are handed on together, and how many.
const MAX_DELAY: Duration = Duration::from_millis(100);
const MOST_AT_ONCE: usize = 1024;

/// A request for puzzles. [`Generator`] says what each option does.
#[derive(Clone, Debug, Default)]
pub struct Generate {
    /// How many.
    pub count: u64,
    /// The same options and seed give the same puzzles.
    pub seed: u64,
    /// The symmetry of the givens.
    pub symmetry: Pattern,
    /// How many givens.
    pub clues: Option<RangeInclusive<usize>>,
    /// The share of a full grid to keep at random, in place of removing what a unique solution can spare.
    pub keep: Option<Shares>,
    /// How hard. Several ranges share the count evenly, and their puzzles come in this order.
    pub ratings: Vec<RatingRange>,
    /// Whether each must need every single given.
    pub minimal: bool,
    /// The steps of hardening, if any.
    pub harden: u32,
    /// How many solutions each has.
    pub solutions: Solutions,
    /// Whether they have cages in place of givens.
    pub killer: bool,
    /// Whether each has random regions.
    pub jigsaw: bool,
    /// How many misses in a row end it.
    pub attempts: Option<u64>,
    /// Whether each comes with its solution.
    pub with_solution: bool,
    /// Whether each comes with its ratings.
    pub with_rating: bool,
}

/// How a request ended.
#[derive(Clone, Debug, Default)]
pub struct Made {
    /// How many puzzles there are of each minimality.
    pub counts: BTreeMap<Minimality, u64>,
    /// What ended them early, if anything did.
    pub error: Option<GenerateError>,
}

impl Generate {
    /// The steps of hardening for a user who names no number.
    pub const HARDENING_STEPS: u32 = 60;

    /// The columns that a table has beside the puzzles.
    pub fn columns(&self) -> Vec<&'static str> {
        let ratings = RATING_COLUMNS.into_iter().filter(|_| self.with_rating);
        self.with_solution.then_some("solution").into_iter().chain(ratings).collect()
    }

    /// A puzzle's values in those.
    pub fn values(made: &Generated) -> Vec<Value<'_>> {
        let ratings =
            made.ratings().map(|ratings| RATING_COLUMNS.map(|name| rating_value(&ratings, name)));
        made.solution().map(Value::Grid).into_iter().chain(ratings.into_iter().flatten()).collect()
    }

    /// Makes the puzzles in `layout`, and gives them to `take`, some at a time. The driver's time limit
    /// bounds the search for each next one.
    ///
    /// # Errors
    /// That of `take`, or that the threads cannot start, or that the driver is cancelled.
    pub fn run(
        &self,
        driver: &Driver<'_>,
        layout: Layout,
        take: &mut (dyn FnMut(&[Generated]) -> Result<()> + Send),
    ) -> Result<Made> {
        let (parts, mut made) = (self.parts(self.generator(layout, driver)), Made::default());
        driver.monitor.set_total(self.count);
        let mut work = || {
            let parts = parts.iter().map(|(part, count)| part.puzzles(driver.strategy, *count));
            let mut puzzles = match parts.collect::<Result<Vec<_>, _>>() {
                Ok(parts) => parts.into_iter().flatten(),
                Err(error) => return Ok(Some(error)),
            };
            let (mut chunk, mut error) = (Vec::new(), None);
            loop {
                let start = Instant::now();
                while error.is_none()
                    && chunk.len() < MOST_AT_ONCE
                    && (chunk.is_empty() || start.elapsed() < MAX_DELAY)
                    && let Some(next) = puzzles.next()
                {
                    chunk.extend(next.map_err(|cause| error = Some(cause)));
                }
                driver.check()?;
                if chunk.is_empty() {
                    return anyhow::Ok(error);
                }
                take(&chunk)?;
                driver.monitor.advance(chunk.len() as u64);
                chunk
                    .drain(..)
                    .for_each(|one| *made.counts.entry(one.minimality()).or_default() += 1);
            }
        };
        made.error = match pool(driver.threads.get()) {
            // Where there are no threads, as in WebAssembly, rayon works on the caller's.
            Err(_) if driver.threads.get() == 1 => work()?,
            pool => pool?.install(work)?,
        };
        Ok(made)
    }

    /// A generator for each range of ratings, and how many puzzles it must make.
    fn parts(&self, generator: Generator) -> Vec<(Generator, u64)> {
        if self.ratings.is_empty() {
            return vec![(generator, self.count)];
        }
        let ranges = self.ratings.len() as u64;
        let part = |(index, range): (u64, &RatingRange)| {
            // With one seed for all, an easy puzzle could be a hard one with more givens.
            let seed = self.seed ^ index.reverse_bits();
            let count = self.count / ranges + u64::from(index < self.count % ranges);
            (generator.clone().with_seed(seed).with_rating_range(range.clone()), count)
        };
        (0..).zip(&self.ratings).map(part).collect()
    }

    fn generator(&self, layout: Layout, driver: &Driver<'_>) -> Generator {
        let generator = Generator::new(layout)
            .with_seed(self.seed)
            .with_pattern(self.symmetry)
            .with_minimal_only(self.minimal)
            .with_solutions(self.solutions)
            .with_hardening(self.harden)
            .with_killer(self.killer)
            .with_jigsaw(self.jigsaw)
            .with_solution_kept(self.with_solution)
            .with_ratings_kept(self.with_rating)
            .with_timeout(driver.limits().timeout())
            .with_cancel(driver.cancel.clone());
        let generator = self.clues.clone().into_iter().fold(generator, Generator::with_givens);
        let generator = self.keep.into_iter().fold(generator, Generator::with_kept_share);
        self.attempts.into_iter().fold(generator, Generator::with_patience)
    }
}

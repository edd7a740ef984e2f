//! Rating difficulty on the Sudoku Explainer scale.

use crate::{Entry, Failure, Group, Job, Message, Results, Row, Worker};
use nonet::formats::Value;
use nonet::logic::{
    Difficulty, DifficultyError, DifficultyMeter, Effort, EffortMeter, Ratings, Shortfall,
};
use nonet::strategy::StatusWord;
use std::io::{self, Write};
use std::ops::ControlFlow;

/// The columns of [`Ratings`]. Without [`Rate::full`] a table has only the first two.
pub(super) const RATING_COLUMNS: [&str; 6] =
    ["rating", "technique", "first_placement", "first_step", "level", "at_least"];

/// Rates each puzzle that has exactly one solution.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rate {
    /// Whether a table gets all the columns of the rating.
    pub full: bool,
    /// How many scrambled copies to measure the search effort on. With 0 it is not measured.
    pub scrambles: u16,
    /// The seed of those.
    pub seed: u64,
}

/// One puzzle's difficulty.
#[derive(Clone, Debug)]
pub struct Rated(pub Difficulty);

impl Rated {
    /// `rated`, or else why the rating is only a lower bound.
    pub fn status(&self) -> &'static str {
        match self.0.ratings.shortfall {
            None => "rated",
            Some(Shortfall::Stopped) => StatusWord::Timeout.as_str(),
            Some(_) => StatusWord::Unsupported.as_str(),
        }
    }

    /// The search effort, if it was asked for and could be measured.
    pub fn effort(&self) -> Option<Effort> {
        self.0.effort.clone()?.ok()
    }
}

impl Job for Rate {
    type Output<'a> = Rated;

    fn columns(&self) -> Vec<&'static str> {
        let ratings = RATING_COLUMNS.into_iter().take(if self.full { usize::MAX } else { 2 });
        ratings.chain((self.scrambles > 0).then_some("effort")).chain(["status"]).collect()
    }

    fn run(
        &self,
        worker: &mut Worker<'_>,
        group: Group<'_>,
        results: &mut impl Results<Self>,
    ) -> ControlFlow<()> {
        let effort = EffortMeter::default().with_scrambles(self.scrambles).with_seed(self.seed);
        let mut meter = DifficultyMeter::default()
            .with_effort((self.scrambles > 0).then_some(effort))
            .with_limits(worker.limits.clone());
        group.entries().try_for_each(|(entry, puzzle)| {
            let result = meter.measure(&mut worker.solver, puzzle).map_err(|error| match error {
                DifficultyError::Solve(error) => Failure::of(&error, puzzle),
                DifficultyError::Multiple => Failure::multiple(),
            });
            // A cancelled run writes no result. This bound may have taken hours, so it goes in a message.
            if let Ok(Difficulty { ratings: Ratings { rating, shortfall: Some(_), .. }, .. }) =
                &result
                && worker.limits.is_cancelled()
            {
                worker.monitor.message(Message::new(
                    entry,
                    &format!("interrupted; the rating is at least {rating}"),
                ));
            }
            results.put(entry, result.map(Rated));
            results.pause()
        })
    }
}

impl Row for Rated {
    fn write_line(&self, _: Entry<'_>, out: &mut Vec<u8>) -> io::Result<()> {
        let Ratings { rating, technique, shortfall, .. } = self.0.ratings;
        let effort = self.effort().map_or_else(String::new, |effort| format!(" {effort}"));
        match (shortfall, technique) {
            (Some(_), _) => writeln!(out, "{rating}+ {}{effort}", self.status()),
            (_, Some(technique)) => writeln!(out, "{rating} {technique}{effort}"),
            (None, None) => writeln!(out, "{rating}{effort}"),
        }
    }

    fn value<'a>(&'a self, _: Entry<'a>, column: &str) -> Value<'a> {
        match column {
            "status" => self.status().into(),
            "effort" => self.effort().map(Effort::mean_guesses).into(),
            _ => rating_value(&self.0.ratings, column),
        }
    }

    fn faults(&self) -> Vec<String> {
        let Difficulty { ratings: Ratings { rating, shortfall, .. }, effort } = &self.0;
        let effort = effort.iter().filter_map(|effort| effort.as_ref().err());
        let bound = shortfall.map(|cause| format!("the rating is at least {rating}: {cause}"));
        effort.map(|cause| format!("the effort is unknown: {cause}")).chain(bound).collect()
    }
}

/// A lower bound has a column of its own, so that it is never taken for a rating.
pub(super) fn rating_value(ratings: &Ratings, column: &str) -> Value<'static> {
    let exact = ratings.shortfall.is_none().then_some(ratings.rating);
    let number = match column {
        "technique" => return exact.and(ratings.technique).map(|one| one.name()).into(),
        "level" => return exact.map(|rating| rating.level().name()).into(),
        "first_placement" => ratings.first_placement,
        "first_step" => ratings.first_step,
        "at_least" => ratings.shortfall.and(Some(ratings.rating)),
        _ => exact,
    };
    number.map(f64::from).into()
}

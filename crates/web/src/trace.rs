//! Several strategies' searches of one puzzle, each drawn at the same step.

use crate::document::{Document, Open};
use crate::run;
use anyhow::{Result, anyhow, ensure};
use nonet::draw::{self, Role};
use nonet::strategy::{Replay, StepKind, Steps};
use nonet_jobs::Driver;
use nonet_jobs::trace::{Part, Trace};
use serde::Deserialize;
use serde_json::{Value, json};

/// Which searches to show. These are the flags of `nonet trace`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Plan {
    document: Document,
    strategies: Vec<String>,
    limit: u64,
    max_steps: usize,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Frame {
    plan: Plan,
    /// How many steps each has taken.
    step: usize,
}

/// A strategy's search, or why it cannot be shown.
type Attempt = Result<Search, String>;

/// The searches of the last plan.
#[derive(Debug, Default)]
pub(crate) struct Searches(Option<(Plan, Open, Vec<Attempt>)>);

#[derive(Debug)]
struct Search {
    steps: Steps,
    status: &'static str,
    /// Its depths as a picture, on the scale of all the searches.
    depths: String,
}

impl Plan {
    fn searches(&self, open: &Open) -> Result<Vec<Attempt>> {
        ensure!(!open.is_too_large_to_show(), "this grid is too large to watch here");
        ensure!(
            self.max_steps <= Trace::MOST_STEPS,
            "a trace has at most {} steps",
            Trace::MOST_STEPS
        );
        let search = |spec: &String| self.search(open, spec).map_err(|error| error.to_string());
        let mut searches = Vec::from_iter(self.strategies.iter().map(search));
        let all = || searches.iter().flatten().map(|search| search.steps.iter());
        let most_steps = all().map(Iterator::count).max().unwrap_or(0);
        let most_depth = all().flatten().map(|(depth, _)| depth).max().unwrap_or(0);
        for search in searches.iter_mut().flatten() {
            search.depths = draw::depths(&search.steps, most_steps, most_depth);
        }
        Ok(searches)
    }

    fn search(&self, open: &Open, spec: &str) -> Result<Search> {
        let strategy = nonet::strategy(spec)?;
        Trace::check(&*strategy)?;
        let job = Trace { limit: self.limit, max_steps: self.max_steps, board: false };
        let mut search = Err(anyhow!("the search gave no result"));
        run::each(&Driver::new(&*strategy), &job, open, |_, part| match part {
            Ok(Part::Step { .. }) => {}
            Ok(Part::Whole(all)) => {
                search = Ok(Search {
                    steps: all.steps().clone(),
                    status: all.status(),
                    depths: String::new(),
                });
            }
            Err(failure) => search = Err(anyhow!(failure.cause)),
        })?;
        search
    }
}

impl Frame {
    pub(crate) fn draw(self, Searches(cache): &mut Searches) -> Result<Value> {
        // The old steps go first, since there may be millions.
        cache.take_if(|(plan, ..)| *plan != self.plan);
        let (_, open, searches) = match cache {
            Some(known) => known,
            None => {
                let open = self.plan.document.clone().open()?;
                let searches = self.plan.searches(&open)?;
                cache.insert((self.plan, open, searches))
            }
        };
        let frame = |search: &Result<Search, String>| match search {
            Ok(search) => search.frame(open, self.step),
            Err(cause) => json!({ "cause": cause }),
        };
        Ok(searches.iter().map(frame).collect())
    }
}

impl Search {
    fn frame(&self, open: &Open, count: usize) -> Value {
        let (layout, alphabet) = (open.layout(), open.alphabet.as_ref());
        let (mut replay, mut last, mut kinds) =
            (Replay::new(open.puzzle.view()), None, [0_usize; 5]);
        for (depth, step) in self.steps.iter().take(count) {
            last.replace((depth, step)).iter().for_each(|&(depth, step)| replay.take(depth, step));
            kinds[step.kind as usize] += 1;
        }
        // A dead end or a solution is shown before its guess is taken back.
        let ends_branch = |kind| matches!(kind, StepKind::DeadEnd | StepKind::Solution);
        last.iter()
            .filter(|(_, step)| !ends_branch(step.kind))
            .for_each(|&(depth, step)| replay.take(depth, step));

        let mut notes = open.blank_notes();
        for (notes, &digit) in notes.iter_mut().zip(replay.digits()) {
            notes.digit = (digit != 0).then_some((digit, Role::Plain));
        }
        replay
            .guessed()
            .for_each(|cell| notes[cell].digit = Some((replay.digits()[cell], Role::Guessed)));
        let mut words = String::new();
        if let Some((_, step)) = last {
            let is_dead_end = step.kind == StepKind::DeadEnd;
            for &cell in step.house.iter().flat_map(|&house| layout.houses()[house].cells()) {
                notes[cell].tint = Some(if is_dead_end { Role::Wrong } else { Role::Marked });
            }
            if let Some(notes) = step.cell.map(|cell| &mut notes[cell]) {
                notes.tint = Some(match step.kind {
                    StepKind::DeadEnd => Role::Wrong,
                    StepKind::Guess => Role::Guessed,
                    StepKind::Strike => Role::Marked,
                    _ => Role::Placed,
                });
                notes.marks = step.digits;
                let role =
                    if step.kind == StepKind::Strike { Role::Removed } else { Role::Guessed };
                notes.roles = step.digits.iter().map(|digit| (digit, role)).collect();
            }
            words = step.in_words(layout, alphabet);
        }
        json!({
            "board": open.picture().board(&notes, false).svg,
            "words": words,
            "step": kinds.iter().sum::<usize>(),
            "steps": self.steps.len(),
            "depth": last.map_or(0, |(depth, _)| depth),
            "guesses": kinds[StepKind::Guess as usize],
            "deadEnds": kinds[StepKind::DeadEnd as usize],
            "status": self.status,
            "depths": self.depths,
        })
    }
}

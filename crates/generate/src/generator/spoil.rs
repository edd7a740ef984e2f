//! Turns unique puzzles into ones with no solution, or with several.

use super::attempt::Attempt;
use crate::judge::{Inquiry, Judge};
use crate::pattern::Orbit;
use nonet_grid::PuzzleView;
use nonet_strategy::{Solutions, SolveError};

/// Changes the puzzles, an orbit at a time, until they have the `wanted` solutions. Drops those
/// that run out of orbits.
pub(super) fn spoil(
    attempts: &mut Vec<Attempt<'_>>,
    wanted: Solutions,
    orbits: &[Orbit],
    judge: &mut Judge<'_>,
) -> Result<(), SolveError> {
    let mut spoilers = Vec::new();
    for attempt in attempts.iter_mut() {
        let mut untried: Vec<&Orbit> = orbits.iter().collect();
        attempt.random.shuffle(&mut untried);
        spoilers.push(Spoiler { attempt, wanted, untried, verdict: Ok(Solutions::Unique) });
    }
    judge.settle(spoilers.iter_mut());
    let verdicts = spoilers.into_iter().map(|spoiler| spoiler.verdict);
    let mut verdicts = verdicts.collect::<Result<Vec<_>, _>>()?.into_iter();
    attempts.retain(|_| verdicts.next() == Some(wanted));
    Ok(())
}

struct Spoiler<'s, 'a> {
    attempt: &'s mut Attempt<'a>,
    wanted: Solutions,
    untried: Vec<&'s Orbit>,
    verdict: Result<Solutions, SolveError>,
}

impl Inquiry for Spoiler<'_, '_> {
    fn question(&mut self) -> Option<PuzzleView<'_>> {
        let Attempt { dug, random, .. } = &mut *self.attempt;
        while self.verdict == Ok(Solutions::Unique) {
            let orbit = self.untried.pop()?;
            let is_given = dug.board.cells()[orbit[0]] != 0;
            let changed = if self.wanted == Solutions::None {
                !is_given && dug.board.place_random(orbit, random)
            } else {
                dug.board.clear_all(orbit);
                is_given
            };
            if changed {
                return Some(dug.board.view());
            }
        }
        None
    }

    fn hear(&mut self, verdict: Result<Solutions, SolveError>) {
        self.verdict = verdict;
    }
}

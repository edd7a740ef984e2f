//! Claiming through clues: a full house needs a digit, and each of its places there rules out the
//! same candidate, by sight or by one clue. If the places all lie in one cage, that is what killer
//! solvers do when they keep only the combinations that have the digit.

use super::pattern::{Grounds, Pattern};
use crate::Candidate;
use crate::board::Board;
use crate::clues::{self, Clues, Source};
use crate::set::Set;
use crate::step::Effect;
use crate::words::{Words, list};

/// With more places than this, a player sees it only if one clue is enough.
const MOST_PLACES: usize = 4;

pub(super) struct ClueClaiming {
    house: usize,
    digit: u8,
    losers: Vec<Candidate>,
    /// The clues that it takes.
    sources: Vec<Source>,
    /// The cells of those whose candidates matter.
    clue_cells: Vec<usize>,
}

/// A candidate that another rules out, with the place of the clue that does so unless it is seen.
type Rival = (Candidate, Option<usize>);

pub(super) fn find<const W: usize>(
    board: &Board<'_, W>,
    stop: &dyn Fn() -> bool,
) -> Option<ClueClaiming> {
    let clues = board.clues.as_deref()?;
    let houses = board.geometry.full_houses.iter().take_while(|_| !stop());
    houses.copied().find_map(|house| {
        board.missing(house).iter().find_map(|digit| claimed(board, clues, house, digit))
    })
}

fn claimed<const W: usize>(
    board: &Board<'_, W>,
    clues: &Clues,
    house: usize,
    digit: u8,
) -> Option<ClueClaiming> {
    let (mut cases, mut losers): (Vec<(usize, Vec<Rival>)>, Vec<Candidate>) = Default::default();
    for cell in board.cells_at(house, board.places(house, digit)) {
        let rivals = rivals(board, clues, Candidate { cell, digit });
        if cases.is_empty() {
            losers.extend(rivals.iter().map(|rival| rival.0));
        }
        losers.retain(|loser| rivals.binary_search_by_key(loser, |rival| rival.0).is_ok());
        losers.first()?;
        cases.push((cell, rivals));
    }
    let (mut sources, mut clue_cells) = (Vec::new(), Vec::new());
    for (cell, rivals) in &cases {
        for (loser, clue) in rivals.iter().filter(|rival| losers.contains(&rival.0)) {
            let clue = clue.map(|index| clues.get(index));
            clue_cells.extend(clue.iter().flat_map(|clue| &clue.cells));
            let source =
                clue.map(|clue| &clue.source).or(clues.cause_of_difference(*cell, loser.cell));
            if let Some(source) = source.filter(|source| !sources.contains(*source)) {
                sources.push(source.clone());
            }
        }
    }
    let most_sources = if cases.len() <= MOST_PLACES { usize::MAX } else { 1 };
    (cases.len() > 1 && (1..=most_sources).contains(&sources.len())).then_some(ClueClaiming {
        house,
        digit,
        losers,
        sources,
        clue_cells,
    })
}

/// All that `assumed` rules out, in order and once each.
fn rivals<const W: usize>(board: &Board<'_, W>, clues: &Clues, assumed: Candidate) -> Vec<Rival> {
    let Candidate { cell, digit } = assumed;
    let own = board.candidates_among([cell], board.all().without(digit));
    let seen = board.peers_with(cell, digit).into_iter().map(|cell| Candidate { cell, digit });
    let mut rivals = Vec::from_iter(own.into_iter().chain(seen).map(|rival| (rival, None)));
    for &index in clues.at(cell) {
        let clue = clues.get(index);
        let linked = clues::links(clue, &board.options(&clue.cells), assumed).into_iter();
        let blank = linked.filter(|rival| board.digits()[rival.cell] == 0);
        rivals.extend(blank.map(|rival| (rival, Some(index))));
    }
    rivals.sort_unstable();
    rivals.dedup_by_key(|rival| rival.0);
    rivals
}

impl<const W: usize> Pattern<W> for ClueClaiming {
    fn effect(&self, _: &Board<'_, W>) -> Effect {
        Effect::Remove(self.losers.clone())
    }

    fn cells(&self, board: &Board<'_, W>) -> Vec<usize> {
        board.cells_at(self.house, board.places(self.house, self.digit)).collect()
    }

    fn grounds(&self, board: &Board<'_, W>) -> Grounds<W> {
        let mut grounds = board.throughout(self.house, Set::single(self.digit));
        grounds.extend(self.clue_cells.iter().map(|&cell| (cell, board.all())));
        Some(grounds)
    }

    fn reason(&self, board: &Board<'_, W>, words: &Words) -> String {
        let (house, digit) = (words.house(self.house), words.digit(self.digit));
        format!(
            "In {house}, the digit {digit} fits only {}.\n\
             Try it in each, with {}: the candidates to remove fail every time.",
            words.cells(self.cells(board)),
            list(self.sources.iter().map(|source| source.name(words)))
        )
    }
}

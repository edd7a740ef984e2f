//! What one clue rules out by itself: the candidates that are in no way to fill it.
//!
//! That is one step for every rule, and for the sums that houses imply. The techniques differ only in
//! which clues they look at, and so in how hard the step is to see.

use super::clue_pointing::{self, Required};
use super::clue_words::{Ways, introduction, so_far};
use super::pattern::{Grounds, Pattern};
use crate::board::Board;
use crate::clues::{Clue, Clues, Look, Source};
use crate::step::Effect;
use crate::words::Words;
use crate::{Candidate, Technique};
use nonet_grid::DigitSet;

pub(super) struct Narrowing {
    /// For [`Clues::get`].
    clue: usize,
    /// The clue's cells. A rule of the whole grid adds those that lose digits in the same way.
    cells: Vec<usize>,
    before: Vec<DigitSet>,
    after: Vec<DigitSet>,
    /// What a sole combination takes from the cells that see it.
    required: Vec<Required>,
    /// The place in `cells` of a blank that it fills at once.
    placed: Option<usize>,
}

pub(super) fn find<const W: usize>(
    board: &Board<'_, W>,
    technique: Technique,
    stop: &dyn Fn() -> bool,
) -> Option<Narrowing> {
    use Technique::*;
    let clues = board.clues.as_deref()?;
    let is_implied = matches!(technique, InnieOutie | AreaInnieOutie | HouseSum | AreaSum);
    clues.numbered(is_implied).find_map(|(clue, index)| {
        let (blanks, count) = board.blanks_and_candidates(&clue.cells);
        let is_of_one_house = matches!(&clue.source, Source::Sum(sum) if sum.houses.len() == 1);
        let applies = match technique {
            DirectClue => blanks == 1 || clue.is_cell_by_cell(),
            SoleCombination | Combinations => clue.is_cage(board.layout()),
            InnieOutie | AreaInnieOutie => {
                blanks == 1 && is_of_one_house == (technique == InnieOutie)
            }
            HouseSum | AreaSum => {
                clue.is_in_reach(blanks) && is_of_one_house == (technique == HouseSum)
            }
            _ => true,
        };
        let is_sole = technique == SoleCombination;
        let look = if is_sole { Look::SoleCombination } else { Look::Narrowing };
        (applies && blanks > 0).then_some(())?;
        clue.look(look, count, || {
            let (cells, before) = (clue.cells.clone(), board.options(&clue.cells));
            let after = (!stop()).then(|| clue.narrow(&before))?;
            let digits = after.iter().fold(DigitSet::EMPTY, |all, &own| all | own);
            (!is_sole || digits.len() == cells.len()).then_some(())?;
            // A blank that had one candidate already is a naked single, and no step of the clue's.
            let is_filled_by_clue = |&at: &usize| {
                board.digits()[cells[at]] == 0
                    && after[at].len() == 1
                    && (is_sole || after != before || allowed(clue, board, at).len() == 1)
            };
            let placed =
                (0..cells.len()).filter(|_| is_sole || blanks == 1).find(is_filled_by_clue);
            let required = match is_sole && placed.is_none() {
                true => clue_pointing::required(board, clue, &after),
                false => Vec::new(),
            };
            let is_new = placed.is_some() || after != before || !required.is_empty();
            let found = Narrowing { clue: index, cells, before, after, required, placed };
            is_new.then(|| found.widened(board, clues))
        })
    })
}

/// The digits that a clue allows the cell at one place, whatever that cell's own candidates are.
fn allowed<const W: usize>(clue: &Clue, board: &Board<'_, W>, at: usize) -> DigitSet {
    let mut options = board.options(&clue.cells);
    options[at] = board.all().resized();
    clue.narrow(&options)[at]
}

impl Narrowing {
    /// A rule between all neighbours is a clue for each two. A player takes all those round one cell at once.
    fn widened<const W: usize>(mut self, board: &Board<'_, W>, clues: &Clues) -> Self {
        let source = &clues.get(self.clue).source;
        let unchanged = (0..self.cells.len()).find(|&at| self.before[at] == self.after[at]);
        let (Source::Rule(_), 2, Some(at), None) =
            (source, self.cells.len(), unchanged, self.placed)
        else {
            return self;
        };
        let centre = self.cells[at];
        for other in clues.at(centre).iter().map(|&other| clues.get(other)) {
            let at = usize::from(other.cells[0] == centre);
            if other.source == *source
                && other.cells.len() == 2
                && !self.cells.contains(&other.cells[at])
            {
                let before = board.options(&other.cells);
                let after = other.narrow(&before)[at];
                if after != before[at] && !after.is_empty() {
                    self.cells.push(other.cells[at]);
                    self.before.push(before[at]);
                    self.after.push(after);
                }
            }
        }
        self
    }

    /// The places of the blanks that lose candidates.
    fn losers<const W: usize>(&self, board: &Board<'_, W>) -> Vec<usize> {
        let loses =
            |&at: &usize| self.before[at] != self.after[at] && board.digits()[self.cells[at]] == 0;
        (0..self.cells.len()).filter(loses).collect()
    }

    /// The cells whose candidates the result rests on. What a cell may not hold never rests on its own.
    fn premises<const W: usize>(&self, board: &Board<'_, W>) -> Vec<usize> {
        let clue = board.clue(self.clue);
        let results = self.placed.map_or_else(|| self.losers(board), |at| vec![at]);
        let are_apart = results.len() == 1 || self.cells.len() > clue.cells.len();
        let is_premise =
            |at: &usize| !(clue.is_cell_by_cell() || are_apart && results.contains(at));
        (0..self.cells.len()).filter(is_premise).map(|at| self.cells[at]).collect()
    }

    /// `That leaves only 1 or 2 for r1c1 and r1c2; 5 for r1c3.`, or what goes if that is less.
    fn result<const W: usize>(&self, board: &Board<'_, W>, words: &Words) -> String {
        if let Some(at) = self.placed {
            let (cell, digit) = (words.cell(self.cells[at]), words.options(self.after[at]));
            return match allowed(board.clue(self.clue), board, at) {
                several
                    if several.has_several() && board.blanks_and_candidates(&self.cells).0 == 1 =>
                {
                    format!(
                        "That allows {} in {cell}, and of those only {digit} is still a candidate.",
                        words.options(several)
                    )
                }
                _ => format!("That leaves only {digit} for {cell}."),
            };
        }
        let losers = self.losers(board);
        let count =
            |options: &[DigitSet]| losers.iter().map(|&at| options[at].len()).sum::<usize>();
        let names_kept = 3 * count(&self.after) <= 2 * count(&self.before);
        let mut groups: Vec<(DigitSet, Vec<usize>)> = Vec::new();
        for &at in &losers {
            let digits = if names_kept { self.after[at] } else { self.before[at] - self.after[at] };
            match groups.iter_mut().find(|group| group.0 == digits) {
                Some(group) => group.1.push(self.cells[at]),
                None => groups.push((digits, vec![self.cells[at]])),
            }
        }
        let clauses = groups.into_iter().map(|(digits, cells)| match names_kept {
            true => format!("{} for {}", words.options(digits), words.cells(cells)),
            false => format!("{} for {}", words.digits(digits), words.cells(cells)),
        });
        let start = if names_kept { "That leaves only" } else { "That rules out" };
        format!("{start} {}.", Vec::from_iter(clauses).join("; "))
    }
}

impl<const W: usize> Pattern<W> for Narrowing {
    fn effect(&self, board: &Board<'_, W>) -> Effect {
        if let Some((at, digit)) = self.placed.and_then(|at| Some((at, self.after[at].only()?))) {
            return Effect::Place(Candidate { cell: self.cells[at], digit });
        }
        let lost = |at: usize| {
            board.candidates_among([self.cells[at]], (self.before[at] - self.after[at]).resized())
        };
        let mut removals = Vec::from_iter(self.losers(board).into_iter().flat_map(lost));
        removals.extend(self.required.iter().flat_map(Required::removals));
        removals.sort_unstable();
        Effect::Remove(removals)
    }

    fn cells(&self, _: &Board<'_, W>) -> Vec<usize> {
        let mut cells = self.cells.clone();
        cells.sort_unstable();
        cells
    }

    fn grounds(&self, board: &Board<'_, W>) -> Grounds<W> {
        Some(self.cells.iter().map(|&cell| (cell, board.all())).collect())
    }

    fn reason(&self, board: &Board<'_, W>, words: &Words) -> String {
        let clue = board.clue(self.clue);
        let mut lines = vec![introduction(clue, &self.cells(board), words)];
        let ways = Ways::of(clue, board);
        // A digit that is in some combination goes only because the others would not fit.
        let needs_result = match &ways {
            Some(ways) => {
                let is_used = |&at: &usize| (self.before[at] - self.after[at]).meets(ways.digits());
                self.placed.is_some() || self.losers(board).iter().any(is_used)
            }
            None => self.cells.len() > 1 || !matches!(clue.source, Source::Sum(_)),
        };
        match ways {
            Some(ways) => lines.extend(ways.sentences(needs_result, board, words)),
            None => lines.extend(so_far(&self.premises(board), board, words)),
        }
        if self.after.iter().all(|digits| digits.is_empty()) {
            lines.push("There is no way to fill it.".to_owned());
        } else if needs_result {
            lines.push(self.result(board, words));
        }
        lines.extend(clue_pointing::reason(&self.required, words));
        lines.join("\n")
    }
}

//! nonet's own SAT solver: a clause [learner] that takes turns with a local search, the [walk].
//!
//! The learner is complete: it proves uniqueness, counts, and finds the lone solution of a tight
//! puzzle. The walk finds one of many solutions of a large, loose puzzle long before the learner
//! would. The [hybrid] module shares the work between them.
//!
//! Watched literals and variable activity come from Chaff and MiniSat.

mod activity;
mod analysis;
mod clauses;
mod faults;
mod groups;
mod hybrid;
mod learner;
mod literal;
mod schedule;
#[cfg(test)]
mod testing;
mod trail;
mod walk;

use crate::formula::{self, Formula, MOST_VARIABLES, TOO_LARGE};
use groups::Groups;
use hybrid::Hybrid;
use learner::Learner;
use nonet_grid::{DigitSet, House, Layout, Puzzle, PuzzleView};
use nonet_strategy::{End, Flow, Search};
use walk::Walk;

/// Up to this side the learner needs no help with a tight puzzle, and the walk would only slow it.
const LARGEST_EASY_SIDE: usize = 16;

/// With more candidates a cell than this, a puzzle is loose. It then goes to the walk first, before
/// any formula is built.
const LOOSE_CANDIDATES_PER_CELL: usize = 6;

/// The effort of that first try. The walk fills an empty grid in a tenth of it.
const EFFORT_PER_CANDIDATE: u64 = 100;

pub(crate) fn enumerate(puzzle: PuzzleView<'_>, search: &mut Search<'_, '_>) -> Flow {
    let (layout, givens) = (puzzle.layout(), puzzle.givens());
    let open = formula::open_candidates(puzzle);
    if is_plainly_unsolvable(puzzle, &open) {
        return Flow::Continue(());
    }
    let candidates = formula::candidate_count(&open);
    if !is_loose(layout, candidates) {
        return learn(puzzle, None, search);
    }

    let fits = candidates <= MOST_VARIABLES;
    let effort = if fits { EFFORT_PER_CANDIDATE * candidates as u64 } else { u64::MAX };
    let Some(first) = Walk::new(layout, givens.to_vec(), &open, 0, search)?.run(effort, search)?
    else {
        return learn(puzzle, None, search);
    };
    search.solution(&first)?;
    if fits {
        return learn(puzzle, Some(first), search);
    }
    // So loose a puzzle has more solutions near this one than anyone could wait for. If they did
    // run out, the count would not be the whole puzzle's.
    let nearby = narrowed(puzzle, &open, &first);
    learn(nearby.view(), Some(first), search)?;
    Flow::Break(End::Unsupported(TOO_LARGE))
}

/// Whether a cell has no digit, or a digit has no place in a full house. The walk cannot show that
/// there is no solution, and on the largest puzzles it runs alone.
fn is_plainly_unsolvable(puzzle: PuzzleView<'_>, open: &[DigitSet]) -> bool {
    let (layout, givens) = (puzzle.layout(), puzzle.givens());
    let possible = |cell: usize| open[cell] | DigitSet::single(givens[cell]);
    let lacks_a_digit = |house: &House| {
        let digits = house.cells().iter().fold(DigitSet::EMPTY, |all, &cell| all | possible(cell));
        house.is_full() && digits.len() < layout.side()
    };
    (0..givens.len()).any(|cell| possible(cell).is_empty())
        || layout.houses().iter().any(lacks_a_digit)
}

fn is_loose(layout: &Layout, candidates: usize) -> bool {
    // Pencil marks can leave a 9×9 many candidates and still a single solution.
    layout.side() > 9 && candidates > LOOSE_CANDIDATES_PER_CELL * layout.cell_count()
}

/// `puzzle` with as many of its first cells given from `solution` as make its formula small.
fn narrowed(puzzle: PuzzleView<'_>, open: &[DigitSet], solution: &[u8]) -> Puzzle {
    let mut left = formula::candidate_count(open);
    let marks = (0..open.len()).map(|cell| {
        if left <= MOST_VARIABLES / 4 {
            return puzzle.candidates(cell);
        }
        left -= open[cell].len();
        DigitSet::single(solution[cell])
    });
    Puzzle::from_marks(puzzle.layout().clone(), marks.collect::<Vec<_>>())
        .expect("the marks come from the puzzle")
}

/// Reports every solution, but for one that the walk has `found` and reported already.
fn learn(puzzle: PuzzleView<'_>, found: Option<Vec<u8>>, search: &mut Search<'_, '_>) -> Flow {
    let layout = puzzle.layout();
    let formula = Formula::new(puzzle, &mut |steps| search.work(steps))?;
    let groups = Groups::new(layout, &formula, search)?;
    let Some(learner) = Learner::new(groups, search)? else { return Flow::Continue(()) };
    let mut hybrid = Hybrid::new(layout, &formula, learner);
    let walk_may_help =
        layout.side() > LARGEST_EASY_SIDE || is_loose(layout, formula.variable_count());
    match found {
        Some(solution) => hybrid.go_on_from(solution, search),
        None if walk_may_help => hybrid.take_turns(search),
        None => hybrid.learn_alone(search),
    }
}

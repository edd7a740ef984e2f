//! Local search and clause learning in turns, with each solution reported once.
//!
//! The learner is complete: it proves uniqueness, counts, and finds the lone solution of a tight
//! puzzle. A walk finds one of the many solutions of a loose puzzle long before the learner would.
//! Turns are measured in work, never by the clock, so on one thread every answer repeats.

use super::trades;
use nonet_anneal::{Anneal, Walk};
use nonet_grid::{DigitSet, Puzzle, PuzzleView};
use nonet_sat::{Learning, Pause};
use nonet_strategy::{End, Flow, Search, Unsupported};
use std::collections::HashSet;
use std::ops::ControlFlow;

/// Up to this side the learner needs no help with a tight puzzle.
const LARGEST_EASY_SIDE: usize = 16;

/// With more candidates a cell than this, the walk goes first, before any formula is built.
const LOOSE_CANDIDATES_PER_CELL: usize = 6;

/// The learner's turn, in work for each candidate. A much shorter one would end before the
/// learner had once filled the grid as far as it could.
const TURN_PER_CANDIDATE: u64 = 400;

/// With up to this [choice](Walk::choice) for a blank, solutions are scarce, and the two get equal
/// shares. With more, the walk wins ever more often, and gets up to so many turns for the learner's one.
const LITTLE_CHOICE: f32 = 5.0;
const MOST_WALKS_PER_TURN: f32 = 8.0;

/// The work between two looks at whether another thread has found a solution.
const LONGEST_WALK: u64 = 1 << 21;

/// Solutions that the learner did not find must be remembered until it does. This bounds their memory.
const MOST_REMEMBERED: usize = 1024;

const TOO_LARGE: Unsupported =
    Unsupported::new("the grid is too large and too empty to list all its solutions");

type Seen = HashSet<Vec<u8>>;

/// Reports every solution of a puzzle whose givens do not clash, and which has no constraints.
pub(super) fn enumerate(puzzle: PuzzleView<'_>, search: &mut Search<'_, '_>) -> Flow {
    let (layout, open) = (puzzle.layout(), puzzle.open_candidates());
    let candidates = open.iter().map(|digits| digits.len()).sum();
    // Pencil marks can leave a 9×9 many candidates and still a single solution.
    let is_loose =
        layout.side() > 9 && candidates > LOOSE_CANDIDATES_PER_CELL * layout.cell_count();
    if layout.side() <= LARGEST_EASY_SIDE && !is_loose {
        return Learning::new(puzzle, search)?.finish(search);
    }
    if candidates > Learning::MOST_CANDIDATES {
        let first = Walk::finish(puzzle, Anneal::default(), 0, search)?;
        search.solution(&first)?;
        // So loose a puzzle has more solutions near this one than anyone could wait for. If they
        // did run out, the count would not be the whole puzzle's.
        let nearby = narrowed(puzzle, &open, candidates, &first);
        Turns::new(nearby.view(), Learning::MOST_CANDIDATES / 4)
            .go_on_from(first, false, search)?;
        return Flow::Break(End::Unsupported(TOO_LARGE));
    }
    let mut turns = Turns::new(puzzle, candidates);
    let mut credit = if is_loose { 0 } else { turns.turn };
    let (first, is_learners) = search.race(
        Walk::most_side_by_side(candidates),
        |number, search| {
            Walk::finish(puzzle, Anneal::default(), number, search).map_continue(|one| (one, false))
        },
        |search, rivals| turns.take_one(&mut credit, rivals, search),
    )?;
    search.solution(&first)?;
    turns.go_on_from(first, is_learners, search)
}

/// `puzzle` with as many of its first cells given from `solution` as make its formula small.
fn narrowed(puzzle: PuzzleView<'_>, open: &[DigitSet], mut left: usize, solution: &[u8]) -> Puzzle {
    let marks = (0..open.len()).map(|cell| {
        if left <= Learning::MOST_CANDIDATES / 4 {
            return puzzle.candidates(cell);
        }
        left -= open[cell].len();
        DigitSet::single(solution[cell])
    });
    Puzzle::from_marks(puzzle.layout().clone(), marks.collect::<Vec<_>>())
        .expect("the marks come from the puzzle")
}

/// The two searches. Each is set up when its first turn comes, which for most puzzles is never.
struct Turns<'a> {
    puzzle: PuzzleView<'a>,
    learning: Option<Learning>,
    walk: Option<Walk>,
    /// The work of the learner's turn.
    turn: u64,
    most_remembered: usize,
}

impl<'a> Turns<'a> {
    fn new(puzzle: PuzzleView<'a>, candidates: usize) -> Self {
        let turn = TURN_PER_CANDIDATE * candidates as u64;
        Self { puzzle, learning: None, walk: None, turn, most_remembered: MOST_REMEMBERED }
    }

    fn learning(&mut self, search: &mut Search<'_, '_>) -> ControlFlow<End, &mut Learning> {
        ControlFlow::Continue(match &mut self.learning {
            Some(learning) => learning,
            unstarted => unstarted.insert(Learning::new(self.puzzle, search)?),
        })
    }

    fn walk(&mut self, number: u64, search: &mut Search<'_, '_>) -> ControlFlow<End, &mut Walk> {
        if self.walk.is_none() {
            self.walk = Walk::new(self.puzzle, Anneal::default(), number, search)?;
        }
        self.walk.as_mut().map_or(ControlFlow::Break(End::Exhausted), ControlFlow::Continue)
    }

    /// A turn at finding the first solution, which comes with whether the learner found it. Walking
    /// earns the learner `credit`, and it runs when that is enough for a turn.
    fn take_one(
        &mut self,
        credit: &mut u64,
        rivals: usize,
        search: &mut Search<'_, '_>,
    ) -> ControlFlow<End, Option<(Vec<u8>, bool)>> {
        let turn = self.turn;
        if *credit >= turn {
            *credit = 0;
            let learning = self.learning(search)?;
            return match learning.run(turn, search)? {
                Pause::Exhausted => ControlFlow::Break(End::Exhausted),
                Pause::Solved => ControlFlow::Continue(Some((learning.grid(), true))),
                Pause::OutOfPatience => ControlFlow::Continue(None),
            };
        }
        let walk = self.walk(0, search)?;
        let (effort, ease) = (turn.min(LONGEST_WALK), walk.choice() / LITTLE_CHOICE);
        let walks_per_turn = (ease * ease * ease).clamp(1.0, MOST_WALKS_PER_TURN);
        if rivals as f32 >= walks_per_turn {
            // Other threads do the walk's whole share, so this one is left to the learner.
            *credit = turn;
            return ControlFlow::Continue(None);
        }
        *credit += (effort as f32 / walks_per_turn) as u64 + 1;
        ControlFlow::Continue(walk.run(effort, search)?.map(|solution| (solution, false)))
    }

    /// Reports the solutions that [trades] lead to from `first`, as many as can be remembered.
    /// Returns them with `first`.
    fn traded(&self, first: &[u8], search: &mut Search<'_, '_>) -> ControlFlow<End, Seen> {
        let (mut seen, mut to_visit) = (Seen::from([first.to_vec()]), vec![first.to_vec()]);
        while let Some(known) = to_visit.pop().filter(|_| seen.len() < self.most_remembered) {
            trades::for_each(self.puzzle, &known, search, |other, search| {
                search.work(other.len())?;
                if seen.len() < self.most_remembered && seen.insert(other.clone()) {
                    search.solution(&other)?;
                    to_visit.push(other);
                }
                Flow::Continue(())
            })?;
        }
        ControlFlow::Continue(seen)
    }

    /// Reports every solution but the `first`. Trades give the cheapest, and then the learner looks
    /// near the first. If a walk found that one, a new walk looks far away whenever the learner stalls.
    fn go_on_from(
        mut self,
        first: Vec<u8>,
        is_learners: bool,
        search: &mut Search<'_, '_>,
    ) -> Flow {
        let (turn, mut seen) = (self.turn, self.traded(&first, search)?);
        if !is_learners {
            self.learning(search)?.lead_to(&first, search)?;
        }
        self.walk = None;
        // How many of the solutions seen the learner has yet to come to.
        let mut ahead = seen.len() - 1;
        let mut is_walking = !is_learners && seen.len() < self.most_remembered;
        while is_walking || ahead > 0 {
            let learning = self.learning(search)?;
            let effort = if is_walking { turn } else { u64::MAX };
            let (solution, is_walks) = match learning.run(effort, search)? {
                Pause::Exhausted => return Flow::Continue(()),
                Pause::Solved => (learning.grid(), false),
                Pause::OutOfPatience => {
                    // The walks of a race count up from 0, so these count down from the top.
                    let walk = self.walk(u64::MAX - seen.len() as u64, search)?;
                    let Some(solution) = walk.run(turn.max(1), search)? else { continue };
                    self.walk = None;
                    (solution, true)
                }
            };
            search.work(8 * solution.len())?;
            match (seen.contains(&solution), is_walks) {
                // Solutions are few, then, and listing them all is the learner's job.
                (true, true) => is_walking = false,
                (true, false) => ahead -= 1,
                (false, _) => {
                    search.solution(&solution)?;
                    ahead += usize::from(is_walks);
                    seen.extend(is_walking.then_some(solution));
                    is_walking &= seen.len() < self.most_remembered;
                }
            }
        }
        self.learning(search)?.finish(search)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use nonet_strategy::Limits;
    use nonet_strategy::conformance::oracle_solutions;

    /// With turns this short the learner is always stalling, so both supply solutions. The walk
    /// leaves when it repeats one, or when the memory is full.
    #[test]
    fn each_solution_comes_once_whoever_finds_it() {
        // Easter Monster less a given: hundreds of solutions, with many conflicts between them.
        let text =
            "1.......2.9.4...5...6...7...5.9.3...............85..4.7.....6...3...9.8...2.....1";
        let puzzle: Puzzle = text.parse().unwrap();
        let expected = oracle_solutions(puzzle.view(), usize::MAX);
        for (turn, most_remembered) in [(1, 1024), (3000, 1024), (10_000, 1024), (1, 2), (3000, 40)]
        {
            for first in expected.iter().step_by(expected.len() / 3) {
                let mut found = vec![first.clone()];
                let mut keep = |cells: &[u8]| {
                    found.push(cells.to_vec());
                    ControlFlow::Continue(())
                };
                let turns = Turns { turn, most_remembered, ..Turns::new(puzzle.view(), 0) };
                let rest =
                    |search: &mut Search<'_, '_>| turns.go_on_from(first.clone(), false, search);
                let outcome = Search::run(puzzle.view(), &Limits::none(), Some(&mut keep), rest);
                found.sort();
                assert_eq!(outcome.end(), &End::Exhausted);
                assert!(found == expected, "turns of {turn}, {most_remembered} remembered");
            }
        }
    }
}

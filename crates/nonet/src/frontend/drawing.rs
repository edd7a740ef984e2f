//! The limits of a picture or a booklet.

use crate::Auto;
use nonet_draw::Picture;
use nonet_grid::PuzzleView;
use nonet_strategy::{CancelFlag, Limits, StatusWord, Strategy};
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::{thread, time::Duration};

/// Pictures stay in memory, and a file with more cells than this is too slow to open.
const MAX_CELLS: usize = 1_000_000;

/// How long a booklet waits for one solution, unless the user says.
const SOLVING_TIME: Duration = Duration::from_secs(10);

/// The one of `columns` that gives a picture its title.
pub fn title_column<C>(columns: &[C], name_of: impl Fn(&C) -> &str) -> Option<&C> {
    let named = |name| columns.iter().find(|column| name_of(column).eq_ignore_ascii_case(name));
    ["title", "name", "id"].into_iter().find_map(named)
}

/// One file would draw too much.
#[derive(Debug, thiserror::Error)]
#[error(
    "one file can draw at most {MAX_CELLS} cells, which is {} grids of 9x9; split the puzzles",
    MAX_CELLS / 81
)]
pub struct TooManyCells;

/// How many cells a picture counts as. Its frame takes room however little is in it.
pub fn drawn_cells(puzzle: Option<PuzzleView<'_>>) -> usize {
    puzzle.map_or(0, |puzzle| puzzle.givens().len()).max(16)
}

/// Checks the sum of a file's [`drawn_cells`].
pub fn check_drawn_cells(cells: usize) -> Result<(), TooManyCells> {
    if cells <= MAX_CELLS { Ok(()) } else { Err(TooManyCells) }
}

/// Solves the pictures that have no status yet, until `cancel` is raised. A `timeout` of 0 is no limit.
/// It returns the index and the new status of each that lacks exactly one solution.
pub fn solve_for_booklet(
    pictures: &mut [Picture],
    timeout: Option<Duration>,
    threads: NonZeroUsize,
    cancel: &CancelFlag,
    on_solved: impl Fn() + Sync,
) -> Vec<(usize, StatusWord)> {
    let timeout = Some(timeout.unwrap_or(SOLVING_TIME)).filter(|time| !time.is_zero());
    let limits = Limits::none().with_timeout(timeout).with_cancel(cancel.clone());
    let unmarked: Vec<usize> =
        (0..pictures.len()).filter(|&at| pictures[at].status().is_none()).collect();
    let queue = Mutex::new(pictures.iter_mut());
    let next = || queue.lock().ok()?.next().filter(|_| !cancel.is_cancelled());
    let work = || {
        let mut solver = Auto.solver();
        while let Some(picture) = next() {
            picture.solve(solver.as_mut(), &limits);
            on_solved();
        }
    };
    thread::scope(|scope| {
        // If a thread cannot be started, the others take its share.
        (1..threads.get().min(unmarked.len()))
            .for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, work));
        work();
    });
    unmarked.into_iter().filter_map(|index| Some((index, pictures[index].status()?))).collect()
}

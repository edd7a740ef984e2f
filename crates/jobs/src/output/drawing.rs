//! An SVG picture, or an HTML booklet.

use super::item::Item;
use crate::Driver;
use anyhow::{Result, ensure};
use nonet::draw::Picture;
use nonet::strategy::StatusWord;
use nonet::{Auto, Strategy};
use std::sync::Mutex;
use std::{thread, time::Duration};

/// Pictures stay in memory, and a file with more cells than this is too slow to open.
const MAX_CELLS: usize = 1_000_000;

/// How long a booklet waits for one solution, unless the user says.
const SOLVING_TIME: Duration = Duration::from_secs(10);

/// The columns that give a picture its title, the best first.
pub(super) const TITLE_COLUMNS: [&str; 3] = ["title", "name", "id"];

#[derive(Debug, Default)]
pub(super) struct Pictures {
    pub(super) list: Vec<Picture>,
    cells: usize,
}

impl Pictures {
    pub(super) fn add(&mut self, item: Item<'_>, title: Option<&str>) {
        // A picture's frame takes room however little is in it.
        self.cells += item.puzzle.map_or(0, |puzzle| puzzle.givens().len()).max(16);
        let mut picture = item.puzzle.map_or_else(Picture::unreadable, Picture::new);
        picture = item.solution.into_iter().fold(picture, Picture::with_solution);
        picture = item.status.into_iter().fold(picture, Picture::with_status);
        picture = title.into_iter().fold(picture, Picture::with_title);
        self.list.push(picture.with_alphabet(item.alphabet));
    }

    pub(super) fn size(&self) -> usize {
        2 * self.cells + size_of_val(self.list.as_slice())
    }

    pub(super) fn extend(&mut self, more: &Self) -> Result<()> {
        self.cells += more.cells;
        self.list.extend_from_slice(&more.list);
        ensure!(
            self.cells <= MAX_CELLS,
            "one file can draw at most {MAX_CELLS} cells, which is {} grids of 9x9; split the puzzles",
            MAX_CELLS / 81
        );
        Ok(())
    }

    /// Solves those that have no status yet, and returns the index and the new status of each that
    /// lacks exactly one solution.
    pub(super) fn solve(&mut self, driver: &Driver<'_>) -> Vec<(usize, StatusWord)> {
        let Driver { threads, cancel, monitor, .. } = driver;
        monitor.restart("solving for the booklet");
        monitor.set_total(self.list.len() as u64);
        let limits =
            Driver { timeout: driver.timeout.or(Some(SOLVING_TIME)), ..driver.clone() }.limits();
        let unmarked =
            Vec::from_iter((0..self.list.len()).filter(|&at| self.list[at].status().is_none()));
        let queue = Mutex::new(self.list.iter_mut());
        let next = || queue.lock().ok()?.next().filter(|_| !cancel.is_cancelled());
        let work = || {
            let mut solver = Auto::default().solver();
            while let Some(picture) = next() {
                picture.solve(solver.as_mut(), &limits);
                monitor.advance(1);
            }
        };
        thread::scope(|scope| {
            // If a thread cannot be started, the others take its share.
            (1..threads.get().min(unmarked.len()))
                .for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, work));
            work();
        });
        unmarked.into_iter().filter_map(|index| Some((index, self.list[index].status()?))).collect()
    }
}

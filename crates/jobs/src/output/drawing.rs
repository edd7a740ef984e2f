//! An SVG picture, or an HTML booklet.

use super::FileFormat;
use super::item::Item;
use crate::Driver;
use anyhow::{Result, ensure};
use nonet::draw::Picture;
use nonet::formats::Value;
use nonet::grid::PuzzleView;
use nonet::logic::{Level, Rater, Shortfall};
use nonet::strategy::{Deadline, StatusWord};
use nonet::{Auto, Strategy};
use std::sync::Mutex;
use std::{thread, time::Duration};

/// Pictures stay in memory, and a file with more cells than this is too slow to open.
const MAX_CELLS: usize = 1_000_000;

/// How long a booklet waits for the solution and the level of one puzzle, unless the user says.
const SOLVING_TIME: Duration = Duration::from_secs(10);

/// The columns that give a puzzle its title, the best first.
pub const TITLE_COLUMNS: &[&str] = &["title", "name", "id"];

/// Those that give it its author.
pub const AUTHOR_COLUMNS: &[&str] = &["author", "setter"];

/// The columns that give a picture its title, its author and its level, each the best first.
const CAPTION_COLUMNS: [&[&str]; 3] = [TITLE_COLUMNS, AUTHOR_COLUMNS, &["level", "difficulty"]];

/// The places among `names` of the title, the author and the level that `format` shows.
pub(super) fn caption_columns(format: FileFormat, names: &[impl AsRef<str>]) -> [Option<usize>; 3] {
    let place =
        |wanted: &&str| names.iter().position(|name| name.as_ref().eq_ignore_ascii_case(wanted));
    let [title, author, level] = CAPTION_COLUMNS.map(|wanted| wanted.iter().find_map(place));
    match format {
        FileFormat::Booklet => [title, author, level],
        FileFormat::Svg => [title, author, None],
        _ => [None; 3],
    }
}

#[derive(Debug, Default)]
pub(super) struct Pictures {
    pub(super) list: Vec<Picture>,
    cells: usize,
}

impl Pictures {
    pub(super) fn add<'a>(
        &mut self,
        format: FileFormat,
        item: Item<'_>,
        columns: impl Iterator<Item = (&'a str, &'a Value<'a>)>,
    ) {
        let (names, texts): (Vec<_>, Vec<_>) =
            columns.filter_map(|(name, value)| Some((name, value.to_text()?))).unzip();
        let [title, author, level] =
            caption_columns(format, &names).map(|place| place.map(|place| &*texts[place]));
        // A picture's frame takes room however little is in it.
        self.cells += item.puzzle.map_or(0, |puzzle| puzzle.givens().len()).max(16);
        let mut picture = item.puzzle.map_or_else(Picture::unreadable, Picture::new);
        picture = item.solution.into_iter().fold(picture, Picture::with_solution);
        picture = item.status.into_iter().fold(picture, Picture::with_status);
        picture = title.into_iter().fold(picture, Picture::with_title);
        picture = author.into_iter().fold(picture, Picture::with_author);
        level.into_iter().for_each(|level| picture.set_level(level));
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

    /// Solves those that have no status yet, unless they `are_solved`, and rates those that have no
    /// level. Returns the index and the new status of each that lacks exactly one solution.
    pub(super) fn solve(
        &mut self,
        driver: &Driver<'_>,
        are_solved: bool,
    ) -> Vec<(usize, StatusWord)> {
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
            let (mut solver, mut rater) = (Auto::default().solver(), Rater::new());
            while let Some(picture) = next() {
                let deadline = Deadline::after(limits.timeout());
                if !are_solved {
                    picture.solve(solver.as_mut(), &limits);
                }
                let stop = || cancel.is_cancelled() || deadline.has_passed();
                let unrated = picture
                    .puzzle()
                    .filter(|_| picture.status().is_none() && picture.level().is_none());
                if let Some(level) = unrated.and_then(|puzzle| level(&mut rater, puzzle, &stop)) {
                    picture.set_level(level.name());
                }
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

/// The level of a puzzle with one solution, if the rater takes it and is not stopped.
fn level(rater: &mut Rater, puzzle: PuzzleView<'_>, stop: &dyn Fn() -> bool) -> Option<Level> {
    // The slow techniques all belong to the highest level, so they need not be tried.
    let ratings = rater.rate_unique(puzzle, *Level::Hard.ratings().end(), stop).ok()?;
    match ratings.shortfall {
        None => Some(ratings.rating.level()),
        Some(Shortfall::Stalled) => Some(Level::Diabolical),
        Some(_) => None,
    }
}

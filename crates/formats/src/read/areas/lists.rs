//! Areas as lists of cells, each perhaps with a sum, a count or a number before or after it.
//!
//! ```text
//! 28 1,1 1,2 1,3        13:[1][2][3][11]        2 6
//! 1,1,2,1,3,1,27        3=A1+A2                 1 1
//! (0,0) (0,1) (1,0)     {"sum": 4, "cells": …   1 2
//! ```

use super::words::{self, Gap, STRANGE, Word, says_column_first};
use super::{Areas, Hints, LARGEST_SIDE, Section, Start, pieces, total};
use crate::Unreadable;
use crate::read::text::{count_lines, decode, line_end, side_of};
use crate::read::thresholds::{CLASSIC_SIDE, FEWEST_CELLS};

/// A list with this many connected areas of several cells is not one by chance.
const FEWEST_AREAS: usize = 5;

/// How a cell is written. Each may count from 0 or from 1.
#[derive(Clone, Copy, PartialEq)]
enum Notation {
    /// Its row and its column.
    Pair,
    /// The same as one number, such as `37`.
    Joined,
    /// Its place in reading order.
    Index,
}

/// What shows where an area's cells end.
#[derive(Clone, Copy)]
enum End {
    At(Gap),
    /// The number at this place before them is their count.
    Count(usize),
}

/// One way to read the numbers.
#[derive(Clone, Copy)]
struct Scheme {
    notation: Notation,
    /// How many other numbers stand before an area's cells, and after.
    before: usize,
    after: usize,
    end: End,
}

impl Scheme {
    fn all() -> impl Iterator<Item = Self> {
        let shapes = (0..=3).flat_map(|before| (0..=2).map(move |after| (before, after)));
        shapes.flat_map(|(before, after)| {
            let ends = [Gap::Stop, Gap::Line, Gap::EmptyLine].map(End::At);
            ends.into_iter().chain((0..before).map(End::Count)).flat_map(move |end| {
                [Notation::Pair, Notation::Joined, Notation::Index].map(|notation| Self {
                    notation,
                    before,
                    after,
                    end,
                })
            })
        })
    }

    /// Reads areas for as long as they name new cells, or until they tile a grid.
    fn follow(self, words: &[Word], is_all: bool) -> Attempt<'_> {
        let width = if self.notation == Notation::Pair { 2 } else { 1 };
        let (mut attempt, mut seen) = (Attempt::new(self), [0u32; 1000 / 32 + 1]);
        loop {
            let rest = &words[attempt.used..];
            let length = match self.end {
                End::Count(at) => rest.get(at).map(|count| {
                    self.before + (count.number as usize).min(1000) * width + self.after
                }),
                End::At(gap) => {
                    let end = rest.iter().skip(self.before + 1).position(|word| word.gap >= gap);
                    let is_whole = is_all || gap < Gap::EmptyLine;
                    end.map(|end| end + self.before + 1)
                        .or((is_whole && rest.len() > self.before).then_some(rest.len()))
                }
            };
            let area = &rest[..length.unwrap_or(usize::MAX).min(rest.len())];
            let is_cut = length != Some(area.len());
            let names = &area[self.before.min(area.len())..];
            let names = &names[..names.len().saturating_sub(self.after)];
            let cells = names.chunks_exact(width).map(|name| self.cell(name));
            let mut is_new = |cell: Option<usize>| {
                cell.is_some_and(|cell| {
                    seen[cell / 32] ^= 1 << (cell % 32);
                    seen[cell / 32] & 1 << (cell % 32) != 0
                })
            };
            let is_sound = length.unwrap_or(area.len()) <= 5 + width * LARGEST_SIDE
                && cells.len() <= LARGEST_SIDE
                && area.iter().all(|word| word.number != STRANGE)
                && cells.clone().all(&mut is_new);
            if is_cut || !is_sound || cells.len() == 0 || !names.len().is_multiple_of(width) {
                attempt.goes_on = is_cut && is_sound && !is_all;
                return attempt;
            }
            attempt.areas.push((area, cells.flatten().collect()));
            (attempt.used, attempt.covered) =
                (attempt.used + area.len(), attempt.covered + names.len() / width);
            let ends_line = words.get(attempt.used).is_none_or(|next| next.gap >= Gap::Line);
            if ends_line
                && attempt.covered >= FEWEST_CELLS
                && side_of(attempt.covered).is_some()
                && attempt.result().is_ok()
            {
                return attempt;
            }
        }
    }

    /// The cell's index as it is written, or its number in a grid with room for any.
    fn cell(self, name: &[Word]) -> Option<usize> {
        let (row, column) = match (self.notation, name[0].number as usize) {
            (Notation::Index, index) => {
                return Some(index).filter(|&index| index <= LARGEST_SIDE.pow(2));
            }
            (Notation::Joined, both @ ..100) => (both / 10, both % 10),
            (_, row) => (row, name.get(1)?.number as usize),
        };
        (row.max(column) < ROOM).then_some(row * ROOM + column)
    }
}

/// The side of a grid that has every row and column, whether they count from 0 or from 1.
const ROOM: usize = LARGEST_SIDE + 1;

/// How far a reading has got.
struct Attempt<'a> {
    scheme: Scheme,
    /// Each area's words and its cells.
    areas: Vec<(&'a [Word], Vec<usize>)>,
    used: usize,
    covered: usize,
    /// Whether it stopped only because the text did.
    goes_on: bool,
}

impl Attempt<'_> {
    fn new(scheme: Scheme) -> Self {
        Self { scheme, areas: Vec::new(), used: 0, covered: 0, goes_on: false }
    }

    /// Each area's cells as those of a grid of this `side`, if it has them all.
    fn cells(&self, side: usize) -> Option<Vec<Vec<usize>>> {
        let all = || self.areas.iter().flat_map(|(_, cells)| cells.iter().copied());
        let first = |part: fn(usize) -> usize| usize::from(all().all(|cell| part(cell) > 0));
        let (index, row, column) =
            (first(|cell| cell), first(|cell| cell / ROOM), first(|cell| cell % ROOM));
        let own = |&cell: &usize| match self.scheme.notation {
            Notation::Index => Some(cell - index).filter(|&cell| cell < side * side),
            _ => Some((cell / ROOM - row, cell % ROOM - column))
                .filter(|&(row, column)| row.max(column) < side)
                .map(|(row, column)| row * side + column),
        };
        self.areas.iter().map(|(_, cells)| cells.iter().map(own).collect()).collect()
    }

    /// The areas, or why they are neither cages nor regions.
    fn result(&self) -> Result<Areas, String> {
        let side = side_of(self.covered).filter(|side| side * side >= FEWEST_CELLS);
        let (side, cells) = (side.and_then(|side| Some((side, self.cells(side)?))))
            .ok_or_else(|| format!("they cover only {} cells of the grid", self.covered))?;
        let Scheme { before, after, .. } = self.scheme;
        let column = |place: usize| {
            let own = |words: &[Word]| {
                if place < before { place } else { words.len() - after + place - before }
            };
            Vec::from_iter(self.areas.iter().map(|(words, _)| words[own(words)].number))
        };
        let miss = |sums: &Vec<u32>| sums.iter().sum::<u32>().abs_diff(total(side));
        let is_region = |cells: &Vec<usize>| cells.len() == side && pieces(cells, side).len() == 1;
        match (0..before + after).map(column).min_by_key(miss) {
            // A list of every cell with its digit has the right total too.
            _ if 4 * cells.len() > 3 * self.covered => Err("most have only one cell".to_owned()),
            Some(sums) if miss(&sums) == 0 => Ok(Areas { side, cells, sums: Some(sums) }),
            _ if cells.iter().all(is_region) => Ok(Areas { side, cells, sums: None }),
            Some(sums) if cells.len() > side => Err(format!(
                "their sums add up to {}, and not to {}",
                sums.iter().sum::<u32>(),
                total(side)
            )),
            _ => Err(format!(
                "they are not {side} connected regions of {side} cells, and have no sums"
            )),
        }
    }

    /// Whether enough of its areas are connected that its scheme must be the right one.
    fn is_likely(&self) -> bool {
        let is_likely = |side: usize| {
            let Some(areas) = self.cells(side) else { return false };
            let large = areas.iter().filter(|cells| cells.len() > 1);
            let whole = large.clone().filter(|cells| pieces(cells, side).len() == 1).count();
            whole >= FEWEST_AREAS && 4 * whole >= 3 * large.count()
        };
        self.areas.len() >= FEWEST_AREAS
            && self.areas.iter().all(|(words, _)| words[0].gap > Gap::Space)
            && [CLASSIC_SIDE, 6, 4, 8, 12, 16].into_iter().any(is_likely)
    }
}

/// The areas of the one reading that checks out, and how many words they take.
fn only_result(
    attempts: &[Attempt<'_>],
    is_column_first: bool,
) -> Option<(Result<Areas, String>, usize)> {
    let whole = attempts.iter().filter(|attempt| attempt.covered >= FEWEST_CELLS);
    let mut results = whole.filter_map(|attempt| Some((attempt.result().ok()?, attempt)));
    let (mut areas, attempt) = results.next()?;
    if results.any(|(other, _)| other != areas) {
        return Some((Err("they can be read in more than one way".to_owned()), attempt.used));
    }
    let side = areas.side;
    let cells = areas.cells.iter_mut().flatten();
    let is_turned = is_column_first && attempt.scheme.notation != Notation::Index;
    cells.filter(|_| is_turned).for_each(|cell| *cell = *cell % side * side + *cell / side);
    Some((Ok(areas), attempt.used))
}

fn attempts(words: &[Word], is_all: bool) -> Vec<Attempt<'_>> {
    let attempts = Scheme::all().map(|scheme| scheme.follow(words, is_all));
    attempts.filter(|attempt| attempt.goes_on || attempt.areas.len() > 1).collect()
}

pub(super) fn of_value(text: &str) -> Option<Areas> {
    let words = words::of_value(text);
    let (areas, used) = only_result(&attempts(&words, true), says_column_first(text))?;
    areas.ok().filter(|_| used == words.len())
}

pub(super) fn fault_of_value(text: &str) -> Option<Unreadable> {
    let words = words::of_value(text);
    let likely = attempts(&words, true).into_iter().filter(Attempt::is_likely);
    let cause = likely.max_by_key(|one| (one.covered, one.used))?.result().err()?;
    Some(Unreadable::constraints(format!("this seems to list cages or regions, but {cause}")))
}

/// Looks at the whole lines that start an input. More may follow, unless they are `all`.
pub(super) fn at_start(text: &[u8], is_all: bool, hints: Hints) -> Start<Section> {
    let first_line = decode(&text[..line_end(text)]);
    let (first, _) = words::of_lines(&text[..line_end(text)], 1);
    // A framed row of a solved 16×16 names each cell of a 4×4 once, as a list of regions does.
    let is_framed = first_line.starts_with('|') && first.len() == 16;
    let is_grid = side_of(first.len()).is_some_and(|side| {
        let most = if is_framed { first.len() } else { side };
        side >= 4 && first.iter().all(|word| word.number as usize <= most)
    });
    let opens =
        first_line.matches(['[', '{', '(']).count() > first_line.matches([']', '}', ')']).count();
    if first.is_empty() || is_grid || opens || first.iter().any(|word| word.number == STRANGE) {
        return Start::Other;
    }
    // Nearly all other text fails in its first lines, so few are looked at to begin with.
    for count in [4, 16, 128, 1024] {
        let (words, is_used_up) = words::of_lines(text, count);
        let attempts = attempts(&words, is_all && is_used_up);
        let is_column_first = hints.is_column_first || says_column_first(&first_line);
        let (cause, used) = match only_result(&attempts, is_column_first) {
            Some((Ok(areas), used)) => {
                return Start::Found(Section {
                    areas: Ok(areas),
                    givens: Vec::new(),
                    length: words[used - 1].end,
                });
            }
            Some((Err(cause), used)) => (cause, used),
            None if attempts.iter().any(|attempt| attempt.goes_on) && is_used_up => {
                return Start::Unknown;
            }
            None if attempts.iter().any(|attempt| attempt.goes_on) => continue,
            None => match attempts
                .iter()
                .filter(|one| one.is_likely())
                .max_by_key(|one| (one.covered, one.used))
            {
                Some(best) => (cause(best, &words, text), best.used),
                None => return Start::Other,
            },
        };
        // What is left of a damaged list must not be taken for another puzzle.
        let lines = text[words[used - 1].end..].split_inclusive(|&byte| byte == b'\n');
        let rest: usize =
            lines.take_while(|line| !line.trim_ascii().is_empty()).map(<[u8]>::len).sum();
        let (length, cause) = (
            words[used - 1].end + rest,
            format!("these lines seem to list cages or regions, but {cause}"),
        );
        return match length == text.len() && !is_all {
            true => Start::Unknown,
            false => Start::Found(Section {
                areas: Err(Unreadable::constraints(cause)),
                givens: Vec::new(),
                length,
            }),
        };
    }
    Start::Other
}

/// What stopped the `best` attempt at the `words` of `text`.
fn cause(best: &Attempt<'_>, words: &[Word], text: &[u8]) -> String {
    let is_tiled = side_of(best.covered).is_some_and(|side| best.cells(side).is_some());
    match words.get(best.used).filter(|next| next.gap < Gap::EmptyLine && !is_tiled) {
        Some(next) => {
            let line = count_lines(&text[..next.end - 1]) + 1;
            format!("the one on their line {line} names a cell again, or is written in another way")
        }
        None => best.result().err().unwrap_or_default(),
    }
}

//! Areas as a grid of labels: a jigsaw's regions, or a killer's cages with their sums after them.
//!
//! ```text
//! 1 1 1 2        aabb        1..4 aabb
//! 1 3 2 2        cddb        .4.. cddb
//! 3 3 2 4        ceef        ...1 ceef
//! 3 4 4 4        ggff        .1.. ggff
//!                3 8 7 …     a=3 b=8 c=7 …
//! ```

use super::{Areas, Hints, LARGEST_SIDE, Section, Start, are_regions, pieces, total};
use crate::Unreadable;
use crate::options::region_labels;

use crate::read::text::{self, Token, is_comment, is_gap, side_of};
use crate::read::thresholds::{FEWEST_CELLS, SMALLEST_SIDE};
use nonet_grid::Position;
use std::ops::Range;

/// Up to this side, other short lines can look like a damaged map by chance.
const LARGEST_CHANCE_SIDE: usize = 5;

/// A label for each cell, and the cells of each label in the order in which they first appear.
struct Map<'a> {
    side: usize,
    areas: Vec<(&'a str, Vec<usize>)>,
    /// The same cells, with each label's divided into its connected pieces.
    pieces: Vec<Vec<usize>>,
}

impl<'a> Map<'a> {
    /// `None` if the `labels` have too few equal neighbours to be a map, or one covers a large
    /// connected area, as a puzzle's blank does.
    fn new(labels: &[&'a str]) -> Option<Self> {
        let side =
            side_of(labels.len()).filter(|side| (SMALLEST_SIDE..=LARGEST_SIDE).contains(side))?;
        // Lines that are all the same, or each one symbol over and over, are something else.
        let is_alike = |step: usize| {
            (step..labels.len())
                .any(|cell| labels[cell] == labels[cell - step] && (step > 1 || cell % side > 0))
        };
        (labels.iter().all(is_label)
            && has_neighbours(labels, side)
            && is_alike(1)
            && is_alike(side))
        .then_some(())?;
        let mut areas: Vec<(&str, Vec<usize>)> = Vec::new();
        for (cell, &label) in labels.iter().enumerate() {
            match areas.iter_mut().find(|(own, _)| *own == label) {
                Some((_, cells)) => cells.push(cell),
                None => areas.push((label, vec![cell])),
            }
        }
        let mut pieces = Vec::from_iter(areas.iter().flat_map(|(_, cells)| pieces(cells, side)));
        pieces.sort_by_cached_key(|piece| piece[0]);
        let is_map = 3 * pieces.len() <= 2 * labels.len()
            && pieces.iter().all(|piece| piece.len() <= side + 3);
        is_map.then_some(Self { side, areas, pieces })
    }

    /// Its regions, or their if it is meant as a map of them.
    fn regions(&self) -> Option<Result<Areas, String>> {
        let Self { side, areas, pieces } = self;
        let most_pieces = if *side > LARGEST_CHANCE_SIDE { 2 * side } else { side + 1 };
        (areas.len().abs_diff(*side) <= 1 && pieces.len() <= most_pieces).then_some(())?;
        let cells = Vec::from_iter(areas.iter().map(|(_, cells)| cells.clone()));
        Some(match cells.iter().find(|cells| cells.len() != *side) {
            None => Ok(Areas { side: *side, cells, sums: None }),
            Some(cells) => Err(format!(
                "these lines seem to be a map of regions, but the one at {} has {} cells, and not {side}",
                Position::new(cells[0] / side, cells[0] % side),
                cells.len()
            )),
        })
    }

    /// Whether each label stands for one cage. If not, they may be a few colours that tell
    /// neighbours apart.
    fn has_cage_labels(&self) -> bool {
        self.areas.len() > self.side + 1 && self.pieces.len() <= self.areas.len() + 2
    }

    /// The cages, if the `words` are their sums and no more: each after its label or before it, or
    /// in the labels' order, or in a grid.
    fn cages(&self, words: &[&str]) -> Option<Areas> {
        let (side, number) = (self.side, |word: &&str| word.parse::<u16>().ok().map(u32::from));
        let by_label = || self.areas.iter().map(|(_, cells)| cells.clone()).collect();
        let labelled = |at: usize| {
            let sum = |(label, _): &(&str, _)| {
                words
                    .chunks(2)
                    .find(|pair| pair[at] == *label)
                    .and_then(|pair| number(&pair[1 - at]))
            };
            (words.len() == 2 * self.areas.len())
                .then(|| Some((by_label(), self.areas.iter().map(sum).collect::<Option<_>>()?)))?
        };
        let in_grid = |cages: Vec<Vec<usize>>| {
            let sum =
                |cells: &Vec<usize>| cells.iter().filter_map(|&cell| number(&words[cell])).max();
            (words.len() == side * side)
                .then(|| Some((cages.clone(), cages.iter().map(sum).collect::<Option<_>>()?)))?
        };
        let in_order = |cages: Vec<Vec<usize>>| {
            let sums: Vec<u32> = words.iter().map(number).collect::<Option<_>>()?;
            let sums = sums
                .strip_prefix(&[cages.len() as u32])
                .filter(|rest| rest.len() == cages.len())
                .unwrap_or(&sums);
            (sums.len() == cages.len()).then(|| (cages, sums.to_vec()))
        };
        let sorted = |is_lower_first: bool| {
            let mut areas = self.areas.clone();
            areas.sort_by_key(|&(label, _)| {
                (label.len(), label.starts_with(char::is_uppercase) && is_lower_first, label)
            });
            areas.into_iter().map(|(_, cells)| cells).collect()
        };
        let readings =
            [labelled(0), labelled(1), in_grid(by_label()), in_grid(self.pieces.clone())];
        let ordered = [sorted(true), sorted(false), by_label(), self.pieces.clone()].map(in_order);
        // Sums in the wrong order have the right total, but seldom all suit their cages.
        let suits = |(cells, &sum): (&Vec<usize>, &u32)| {
            let least = cells.len() * (cells.len() + 1) / 2;
            cells.len() <= side
                && (least..=least + cells.len() * (side - cells.len())).contains(&(sum as usize))
        };
        let fits = |(cells, sums): &(Vec<Vec<usize>>, Vec<u32>)| {
            sums.iter().sum::<u32>() == total(side) && cells.iter().zip(sums).all(suits)
        };
        let (cells, sums) = readings.into_iter().chain(ordered).flatten().find(fits)?;
        Some(Areas { side, cells, sums: Some(sums) })
    }
}

fn is_label(label: &&str) -> bool {
    label.len() <= 3 && label.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// Whether two different labels each have an equal neighbour, in rows of this `width`. In a puzzle
/// only the blank has.
fn has_neighbours(labels: &[&str], width: usize) -> bool {
    let beside = labels.chunks(width).flat_map(|row| row.iter().zip(&row[1..]));
    let below = labels.iter().zip(labels.iter().skip(width));
    let mut alike = beside.chain(below).filter(|(one, other)| one == other).map(|(one, _)| *one);
    let first = alike.next();
    alike.any(|other| Some(other) != first)
}

/// The words of a list of sums. A dot or a dash stands for a cell that has none.
fn sum_words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.' && c != '-');
    words.filter(|word| (1..=2).contains(&word.len()) || word.parse::<u16>().is_ok())
}

/// Whether the cells of a grid, which has been read as digits, are a map of regions.
pub(crate) fn is_map(digits: &[u8]) -> bool {
    let pairs = digits.iter().zip(digits.iter().skip(1));
    pairs.filter(|&(one, other)| one == other && *one > 0).count() > 1 && {
        let labels = Vec::from_iter(digits.iter().map(u8::to_string));
        Map::new(&Vec::from_iter(labels.iter().map(String::as_str)))
            .is_some_and(|map| map.regions().is_some())
    }
}

/// The regions of a value of JSON's that is a map of them.
pub(crate) fn regions(text: &str) -> Option<Areas> {
    Map::new(&region_labels(text))?.regions()?.ok()
}

/// Whether a value of JSON's is a map with a label for each cage.
pub(crate) fn is_cage_map(text: &str) -> bool {
    Map::new(&region_labels(text)).is_some_and(|map| map.has_cage_labels())
}

/// Whether such a value could hold the sums of all the cages of a grid, with their labels or
/// without.
pub(crate) fn are_sums(text: &str) -> bool {
    let numbers =
        Vec::from_iter(sum_words(text).map(|word| word.parse::<u16>().map_or(0, u32::from)));
    let is_total = |step: usize| {
        let sum = numbers.iter().skip(step - 1).step_by(step).sum::<u32>();
        (SMALLEST_SIDE..=LARGEST_SIDE).any(|side| total(side) == sum)
    };
    numbers.len() <= LARGEST_SIDE.pow(2)
        && (is_total(1)
            || is_total(2)
            || numbers.len() >= FEWEST_CELLS && side_of(numbers.len()).is_some())
}

/// The cages of two such values.
pub(crate) fn with_sums(map: &str, sums: &str) -> Option<Areas> {
    Map::new(&region_labels(map))?.cages(&Vec::from_iter(sum_words(sums)))
}

/// Looks at the whole lines that start an input. More may follow, unless they are `all`.
pub(super) fn at_start(text: &[u8], is_all: bool, hints: Hints) -> Start<Section> {
    let lines = text.split_inclusive(|&byte| byte == b'\n').scan(0, |end, line| {
        *end += line.len();
        Some((str::from_utf8(line).unwrap_or("").trim(), *end))
    });
    let lines = lines.filter(|(line, _)| line.contains(char::is_alphanumeric) && !is_comment(line));
    let Some((first, end)) = lines.clone().next().filter(|&(_, end)| end == text::line_end(text))
    else {
        return Start::Other;
    };
    if text::status_word(first).is_some() {
        return Start::Other;
    } else if hints.follows_grid && are_regions(first, first.len()) {
        let (labels, side) = (region_labels(first), first.len().isqrt());
        let starts = (0..labels.len()).filter(|&cell| !labels[..cell].contains(&labels[cell]));
        let cells = starts.map(|start| {
            (start..labels.len()).filter(|&cell| labels[cell] == labels[start]).collect()
        });
        return section(Ok(Areas { side, cells: cells.collect(), sums: None }), &[], end);
    }
    let mut start = Start::Other;
    for split in [words as fn(&str) -> Vec<&str>, symbols] {
        let width = split(first).len();
        let half = if width % 2 == 0 { width / 2 } else { 0 };
        // The map fills its rows, or stands beside the givens, or is all on one line.
        for (place, height) in
            [(0..width, width), (half..width, half), (0..half, half), (0..width, 1)]
        {
            let side = side_of(place.len() * height).unwrap_or(0);
            let placement =
                Placement { split, width, place, height, follows_grid: hints.follows_grid };
            match (SMALLEST_SIDE..=LARGEST_SIDE)
                .contains(&side)
                .then(|| placement.read(lines.clone(), is_all))
            {
                Some(found @ Start::Found(_)) => return found,
                Some(Start::Unknown) => start = Start::Unknown,
                _ => {}
            }
        }
    }
    start
}

/// One way for a map to stand on its lines.
struct Placement {
    split: fn(&str) -> Vec<&str>,
    /// How many cells a line has, and which of them are labels.
    width: usize,
    place: Range<usize>,
    height: usize,
    follows_grid: bool,
}

impl Placement {
    /// Each of the `lines` comes with the offset of its end.
    fn read<'a>(
        &self,
        mut lines: impl Iterator<Item = (&'a str, usize)>,
        is_all: bool,
    ) -> Start<Section> {
        let (mut labels, mut givens, mut end) = (Vec::new(), Vec::new(), 0);
        for row in 0..self.height {
            let Some((line, line_end)) = lines.next() else {
                // A line that may be a whole puzzle must not have to wait for the next.
                let may_be_puzzle =
                    row == 1 && self.width >= FEWEST_CELLS && side_of(self.width).is_some();
                let is_unlikely = may_be_puzzle && !has_neighbours(&labels, self.place.len());
                return if is_all || is_unlikely { Start::Other } else { Start::Unknown };
            };
            let mut cells = (self.split)(line);
            if cells.len() != self.width
                || !cells[self.place.clone()].iter().all(is_label)
                || !cells.iter().all(|cell| Token::is_cell(cell) || is_label(cell))
            {
                return Start::Other;
            }
            labels.extend(cells.drain(self.place.clone()));
            givens.append(&mut cells);
            end = line_end;
            if row == 1 && !has_neighbours(&labels, self.place.len()) {
                return Start::Other;
            }
        }
        let Some(map) = Map::new(&labels) else { return Start::Other };
        if let Some(regions) =
            map.regions().filter(|regions| self.height > 1 || self.follows_grid && regions.is_ok())
        {
            return section(regions, &givens, end);
        } else if self.height == 1 && !map.has_cage_labels() {
            return Start::Other;
        }
        let (mut sums, mut is_whole) = (Vec::new(), is_all);
        for (line, line_end) in
            lines.filter(|(line, _)| line.contains(|c: char| c.is_ascii_digit()))
        {
            // Even if the sums turn out to be wrong, the lines with one for each cage are part of
            // this section, and must not be read as another puzzle.
            end = if sums.len() < map.areas.len() { line_end } else { end };
            sums.extend(sum_words(line));
            if let Some(cages) = map.cages(&sums) {
                return section(Ok(cages), &givens, line_end);
            } else if sums.is_empty() || sums.len() > 2 * labels.len() {
                is_whole = true;
                break;
            }
        }
        let total = total(map.side);
        let cause = format!(
            "these lines seem to be a map of cages, but no sums follow that suit them and add up to {total}"
        );
        match is_whole {
            false => Start::Unknown,
            true if map.has_cage_labels() && self.height > LARGEST_CHANCE_SIDE => {
                section(Err(cause), &givens, end)
            }
            true => Start::Other,
        }
    }
}

fn words(line: &str) -> Vec<&str> {
    text::words(line).collect()
}

/// Each symbol of `line`, if its words are equally long, as the boxes of a row are. Otherwise
/// empty.
fn symbols(line: &str) -> Vec<&str> {
    let mut lengths = text::words(line).map(str::len);
    let first = lengths.next();
    let count =
        if lengths.all(|length| Some(length) == first) { LARGEST_SIDE.pow(2) + 1 } else { 0 };
    line.matches(|c| !is_gap(c)).take(count).collect()
}

fn section(areas: Result<Areas, String>, givens: &[&str], length: usize) -> Start<Section> {
    let givens = givens.iter().map(|&cell| cell.to_owned()).collect();
    Start::Found(Section { areas: areas.map_err(Unreadable::constraints), givens, length })
}

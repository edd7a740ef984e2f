//! A killer's cages and a jigsaw's regions, as people's own programs write them: as [`lists`] of
//! cells, or as a [`map`] with a label for each cell.
//!
//! No two programs agree on the details, and none says what they are. So every usual reading is
//! tried, and the evidence decides: the areas must tile the grid, each region must have a cell for
//! each digit, and the cages' sums must add up to those of all the rows.

mod labels;
mod lists;
mod map;
mod words;

pub(crate) use labels::{are_regions, count_labels, has_runs, looks_like_map};

pub(crate) use map::{are_sums, is_cage_map, is_map, regions, with_sums};
pub(crate) use words::says_column_first;

use super::text::{Start, line_end, whole_lines};
use crate::Unreadable;
use nonet_grid::rules::Cage;
use nonet_grid::{Constraint, Position};

/// Numerals and letters run out past this side, and nobody sets larger killers or jigsaws.
const LARGEST_SIDE: usize = 25;

/// The bytes in which one puzzle's areas must end.
const LONGEST_TEXT: usize = 32 << 10;

/// A grid, divided.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Areas {
    pub(crate) side: usize,
    /// The cells of each area.
    cells: Vec<Vec<usize>>,
    /// The sum of each, if they are cages.
    sums: Option<Vec<u32>>,
}

impl Areas {
    pub(crate) fn are_cages(&self) -> bool {
        self.sums.is_some()
    }

    pub(crate) fn cages(&self) -> impl Iterator<Item = Constraint> {
        let position = |&cell: &usize| Position::new(cell / self.side, cell % self.side);
        let cages = self.cells.iter().zip(self.sums.iter().flatten());
        cages.map(move |(cells, &sum)| {
            Constraint::Cage(Cage { cells: cells.iter().map(position).collect(), sum: Some(sum) })
        })
    }

    /// The number of each cell's area, with commas between them.
    pub(crate) fn labels(&self) -> String {
        let mut labels = vec![String::new(); self.side * self.side];
        for (number, cells) in self.cells.iter().enumerate() {
            cells.iter().for_each(|&cell| labels[cell] = number.to_string());
        }
        labels.join(",")
    }
}

/// Some lines that state areas, or seem meant to.
pub(crate) struct Section {
    pub(crate) areas: Result<Areas, Unreadable>,
    /// The cells of a grid that stands on the same lines.
    pub(crate) givens: Vec<String>,
    /// The bytes of the lines.
    pub(crate) length: usize,
}

/// What is known beside the text.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hints {
    /// Whether the input has said that a cell is a column and then a row.
    pub(crate) is_column_first: bool,
    /// Whether a grid comes just before. Only then is one line of symbols a map of regions, and no
    /// puzzle whose givens clash.
    pub(crate) follows_grid: bool,
}

/// Looks at the lines that start `text`, which is all of the input if it has `ended`.
pub(crate) fn at_start(text: &[u8], ended: bool, hints: Hints) -> Start<Section> {
    let is_all = ended || text.len() > LONGEST_TEXT;
    let text = &text[..text.len().min(LONGEST_TEXT)];
    let text = &text[..whole_lines(text, ended && text.len() < LONGEST_TEXT)];
    if !text[..line_end(text)].iter().any(u8::is_ascii_alphanumeric) {
        return Start::Other;
    }
    match map::at_start(text, is_all, hints) {
        Start::Other => lists::at_start(text, is_all, hints),
        start => start,
    }
}

/// The areas in a list or an object of JSON's, each of whose items is one.
pub(crate) fn of_value(text: &str) -> Option<Areas> {
    lists::of_value(Some(text).filter(|text| text.len() <= LONGEST_TEXT)?)
}

/// Why such a value, which seems to list areas, does not check out.
pub(crate) fn fault_of_value(text: &str) -> Option<Unreadable> {
    lists::fault_of_value(
        Some(text).filter(|text| text.len() <= LONGEST_TEXT && text.starts_with(['[', '{']))?,
    )
}

/// What the digits of a full grid add up to.
fn total(side: usize) -> u32 {
    (side * side * (side + 1) / 2) as u32
}

/// `cells`, divided into the pieces whose cells can reach each other in a grid of this `side`.
fn pieces(cells: &[usize], side: usize) -> Vec<Vec<usize>> {
    let are_beside =
        |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side) == 1;
    let (mut rest, mut pieces) = (cells.to_vec(), Vec::new());
    while let Some(first) = rest.pop() {
        let (mut piece, mut next) = (vec![first], 0);
        while let Some(&cell) = piece.get(next) {
            piece.extend(rest.extract_if(.., |&mut other| are_beside(cell, other)));
            next += 1;
        }
        piece.sort_unstable();
        pieces.push(piece);
    }
    pieces
}

//! Givens, pencil marks and a solution.

use super::scene::Scene;
use crate::figure::{Layer, Shape};
use crate::geometry::{Area, CELL, Point, Rect, centre, mark_offset, marks_across, point};
use crate::pen::{DARK_GREY, INK};
use crate::text;
use nonet_grid::{Alphabet, PuzzleView};

/// The digits that a solver filled in. They are also lighter than the givens, for black and white.
const FILLED_IN: &str = "#1f5fbf";
const PENCIL: &str = "#444";

/// How far pencil marks reach from the middle of a cell whose edges may have signs and labels.
const AMONG_CLUES: Point = point(31, 22);

/// What the cells hold.
pub(crate) struct Digits<'a> {
    pub(crate) puzzle: PuzzleView<'a>,
    pub(crate) solution: Option<&'a [u8]>,
    pub(crate) alphabet: Option<&'a Alphabet>,
    /// Whether givens are only shaded, because they would be too small to read.
    pub(crate) are_shaded: bool,
}

impl Digits<'_> {
    /// With `has_clues`, it also keeps the middle of each cell free, for the digit that a player will write.
    pub(super) fn draw(&self, scene: &mut Scene<'_>, has_clues: bool) {
        let (layout, givens) = (self.puzzle.layout(), self.puzzle.givens());
        if self.are_shaded {
            let given = (0..givens.len()).filter(|&cell| givens[cell] != 0);
            let area = Area::new(given.map(|cell| layout.position(cell)));
            scene.add(Layer::Givens, None, Shape::Loops(area.outline(0))).fill(DARK_GREY);
            return;
        }
        let size = self.size_within(CELL * 62 / 100);
        let half = text::half_size(&self.symbol(layout.side() as u8), size);
        for (cell, &given) in givens.iter().enumerate() {
            let (middle, mut reach) = (centre(layout.position(cell)), half);
            let large = |digit| Shape::text(middle, size, self.symbol(digit));
            match (given, self.solution.and_then(|solution| solution.get(cell))) {
                (1.., _) => _ = scene.add(Layer::Givens, None, large(given)).fill(INK),
                (_, Some(&digit @ 1..)) => {
                    _ = scene.add(Layer::Digits, None, large(digit)).fill(FILLED_IN)
                }
                _ if self.puzzle.marks().is_none() => {}
                _ => {
                    let marks = self.pencil_marks(cell, middle, has_clues);
                    reach = if marks.is_empty() { half } else { AMONG_CLUES };
                    marks
                        .into_iter()
                        .for_each(|mark| _ = scene.add(Layer::Digits, None, mark).fill(PENCIL));
                }
            }
            if has_clues {
                scene.room.take(Rect::around(middle, reach));
            }
        }
    }

    /// Each candidate has its own place in a small grid, but among clues they close up in the middle.
    /// A cell with none is crossed out.
    fn pencil_marks(&self, cell: usize, middle: Point, has_clues: bool) -> Vec<Shape> {
        let (side, candidates) = (self.puzzle.layout().side(), self.puzzle.candidates(cell));
        match candidates.len() {
            0 => return vec![Shape::text(middle, 58, '×')],
            count if count == side => return Vec::new(),
            _ if has_clues => return self.closed_up(&Vec::from_iter(candidates.iter()), middle),
            _ => {}
        }
        let gap = CELL * 84 / 100 / marks_across(side as i32);
        let mark = |digit: u8| {
            let shift = mark_offset(i32::from(digit) - 1, side as i32, gap);
            Shape::text(middle + shift, self.size_within(gap * 9 / 10), self.symbol(digit))
        };
        candidates.iter().map(mark).collect()
    }

    /// The `digits` in rows, in the largest type that fits.
    fn closed_up(&self, digits: &[u8], middle: Point) -> Vec<Shape> {
        let symbols = Vec::from_iter(digits.iter().map(|&digit| self.symbol(digit)));
        let gap = if symbols.iter().any(|symbol| symbol.len() > 1) { " " } else { "" };
        let in_rows = |count: usize| {
            let rows = Vec::from_iter(
                symbols.chunks(symbols.len().div_ceil(count)).map(|row| row.join(gap)),
            );
            let widest = rows.iter().map(|row| text::width(row, 100)).fold(1, Ord::max);
            let size =
                (200 * AMONG_CLUES.x / widest).min(220 * AMONG_CLUES.y / 100 / rows.len() as i32);
            (size.clamp(1, 26), rows)
        };
        let layouts = (1..=symbols.len().isqrt() + 1).rev().map(in_rows);
        let Some((size, rows)) = layouts.max_by_key(|&(size, _)| size) else { return Vec::new() };
        let down = |row: i32| (2 * row + 1 - rows.len() as i32) * size * 46 / 100;
        (0..)
            .zip(&rows)
            .map(|(row, text)| Shape::text(middle + point(0, down(row)), size, text))
            .collect()
    }

    /// Numbers of two or three figures need smaller type.
    pub(crate) fn size_within(&self, room: i32) -> i32 {
        match self.symbol(self.puzzle.layout().side() as u8).len() {
            1 => room,
            2 => room * 8 / 10,
            _ => room * 6 / 10,
        }
    }

    /// Sums and differences are about numbers, so a puzzle with constraints is never in letters.
    pub(crate) fn symbol(&self, digit: u8) -> String {
        let layout = self.puzzle.layout();
        layout.digit_text(digit, self.alphabet.filter(|_| !layout.has_constraints()))
    }
}

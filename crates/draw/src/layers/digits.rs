//! Givens, pencil marks and a solution.

use crate::geometry::{Area, CELL, Point, centre, point};
use crate::pen::{self, DARK_GREY, INK};
use maud::{Markup, html};
use nonet_grid::{Alphabet, PuzzleView};

/// The digits that a solver filled in. They are also lighter than the givens, for black and white.
const FILLED_IN: &str = "#1f5fbf";

/// What the cells hold.
pub(crate) struct Digits<'a> {
    pub(crate) puzzle: PuzzleView<'a>,
    pub(crate) solution: Option<&'a [u8]>,
    pub(crate) alphabet: Option<&'a Alphabet>,
    /// Whether givens are only shaded, because they would be too small to read.
    pub(crate) are_shaded: bool,
}

impl Digits<'_> {
    pub(super) fn draw(&self) -> Markup {
        let (layout, givens) = (self.puzzle.layout(), self.puzzle.givens());
        let (given, blank): (Vec<usize>, Vec<usize>) =
            (0..givens.len()).partition(|&cell| givens[cell] != 0);
        if self.are_shaded {
            let cells = given.iter().map(|&cell| layout.position(cell));
            return pen::fill(&Area::new(cells).outline(0), DARK_GREY);
        }
        let size = self.size_within(CELL * 62 / 100);
        let large = |cell, digit, colour| {
            pen::text(centre(layout.position(cell)), size, colour, self.symbol(digit))
        };
        html! {
            g font-weight="bold" { @for cell in given { (large(cell, givens[cell], INK)) } }
            @for cell in blank {
                @match self.solution.and_then(|solution| solution.get(cell)) {
                    Some(&digit @ 1..) => (large(cell, digit, FILLED_IN)),
                    _ => (self.marks(cell)),
                }
            }
        }
    }

    /// Each candidate has its own place in a small grid. A cell with none is crossed out.
    fn marks(&self, cell: usize) -> Markup {
        let (layout, candidates) = (self.puzzle.layout(), self.puzzle.candidates(cell));
        let (side, middle) = (layout.side() as i32, centre(layout.position(cell)));
        if self.puzzle.marks().is_none() || candidates.len() == layout.side() {
            return html! {};
        }
        let across = (side - 1).isqrt() + 1;
        let down = (side + across - 1) / across;
        let gap = CELL * 84 / 100 / across;
        let place = |digit: u8| -> Point {
            let (row, column) = ((i32::from(digit) - 1) / across, (i32::from(digit) - 1) % across);
            middle + point((2 * column + 1 - across) * gap / 2, (2 * row + 1 - down) * gap / 2)
        };
        html! {
            @if candidates.is_empty() { (pen::text(middle, 60, DARK_GREY, '×')) }
            @for digit in candidates.iter() {
                (pen::text(place(digit), self.size_within(gap * 9 / 10), "#444", self.symbol(digit)))
            }
        }
    }

    /// Numbers of two or three figures need smaller type.
    fn size_within(&self, room: i32) -> i32 {
        match self.symbol(self.puzzle.layout().side() as u8).len() {
            1 => room,
            2 => room * 8 / 10,
            _ => room * 7 / 10,
        }
    }

    /// Sums and differences are about numbers, so a puzzle with constraints is never in letters.
    fn symbol(&self, digit: u8) -> String {
        let layout = self.puzzle.layout();
        layout.digit_text(digit, self.alphabet.filter(|_| !layout.has_constraints()))
    }
}

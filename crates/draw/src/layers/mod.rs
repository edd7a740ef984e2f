//! The parts of a grid's drawing, one file each. They know no rule: each constraint says which
//! [marks](nonet_grid::Mark) show it.

mod cages;
mod clues;
mod digits;
mod houses;
mod letters;
mod lines;
mod signs;

pub(crate) use digits::Digits;

use crate::geometry::{CELL, Point, point};
use letters::Letters;
use maud::{Markup, html};
use nonet_grid::Layout;

/// A grid with the top left corner of its first row and column at the origin.
pub(crate) struct Drawing {
    pub(crate) markup: Markup,
    /// How far it reaches past the cells on each side.
    pub(crate) margin: i32,
    /// Its width and height, with the margins.
    pub(crate) size: Point,
    /// Whether letters show which cells belong together.
    pub(crate) has_letters: bool,
}

impl Drawing {
    pub(crate) fn new(layout: &Layout, digits: &Digits<'_>) -> Self {
        let marks = Vec::from_iter(layout.constraints().iter().flat_map(|one| one.marks(layout)));
        let mut letters = Letters::of(&marks);
        let clues = clues::place(layout, &marks);
        // From the bottom up.
        let markup = html! {
            g fill="none" stroke-linecap="round" stroke-linejoin="round" text-anchor="middle"
                font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" {
                (houses::shading(layout, &mut letters))
                (signs::in_cells(&marks))
                (lines::draw(&marks))
                (houses::walls(layout, &mut letters))
                (cages::draw(&marks, &mut letters))
                (signs::between_cells(&marks))
                (clues::draw(&clues))
                (letters.draw())
                (digits.draw())
            }
        };
        let cells = (0..layout.cell_count()).map(|cell| Point::of(layout.position(cell)));
        let end = cells
            .fold(point(0, 0), |end, cell| point(end.x.max(cell.x + 1), end.y.max(cell.y + 1)));
        let margin = houses::wall_width(layout) + clues::depth(&clues, end) * CELL;
        let size = end * CELL + point(2 * margin, 2 * margin);
        Self { markup, margin, size, has_letters: letters.are_used() }
    }
}

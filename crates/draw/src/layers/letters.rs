//! Small letters in the corners of cells. They say what belongs together where shapes cannot, as
//! for a region in two pieces.

use crate::geometry::{Point, point};
use crate::pen;
use maud::{Markup, html};
use nonet_escape::terminal::safe;
use nonet_grid::{Mark, Position};
use std::collections::BTreeMap;

const SIZE: i32 = 19;
const SMALLEST_SIZE: i32 = 13;

/// The characters of a note that are shown.
const LONGEST_NOTE: usize = 40;

#[derive(Default)]
pub(super) struct Letters {
    used: usize,
    in_cells: BTreeMap<Point, Vec<String>>,
}

impl Letters {
    /// Starts with the letters and notes that the `marks` ask for.
    pub(super) fn of(marks: &[Mark]) -> Self {
        let mut letters = Self::default();
        for mark in marks {
            match mark {
                Mark::Order { lists } => letters.number(lists),
                Mark::Note { cell, text } => letters.put(Point::of(*cell), shortened(text)),
                _ => {}
            }
        }
        letters
    }

    /// One that nothing else in the grid has: `a` to `z`, then `aa` and so on.
    fn fresh(&mut self) -> String {
        self.used += 1;
        let (mut rest, mut name) = (self.used, String::new());
        while rest > 0 {
            name.insert(0, char::from(b'a' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        name
    }

    /// Gives the `cells` one letter, and returns it.
    pub(super) fn join(&mut self, cells: impl IntoIterator<Item = Point>) -> String {
        let letter = self.fresh();
        for cell in cells {
            self.put(cell, letter.clone());
        }
        letter
    }

    /// Gives the cells of all the `lists` one letter, and a number for their place in their list if that has several.
    fn number(&mut self, lists: &[Vec<Position>]) {
        let (letter, has_order) = (self.fresh(), lists.iter().any(|list| list.len() > 1));
        for (&cell, place) in lists.iter().flat_map(|cells| cells.iter().zip(1..)) {
            let place = if has_order { format!("{place}") } else { String::new() };
            self.put(Point::of(cell), format!("{letter}{place}"));
        }
    }

    fn put(&mut self, cell: Point, text: String) {
        let texts = self.in_cells.entry(cell).or_default();
        texts.extend((!texts.contains(&text)).then_some(text));
    }

    pub(super) fn are_used(&self) -> bool {
        self.used > 0
    }

    pub(super) fn draw(&self) -> Markup {
        html! {
            @for (cell, letters) in &self.in_cells {
                @let text = letters.join(" ");
                @let length = text.chars().count();
                // Long text gets smaller type, so that it stays in its cell for as long as it can.
                @let size = (SIZE * 8 / length.max(8) as i32).max(SMALLEST_SIZE);
                @let half = pen::text_width(length, size) / 2;
                (pen::label(cell.centre() + point((42 - half).max(half - 46), 34), size, &text))
            }
        }
    }
}

/// A note may be a name from the puzzle's file.
fn shortened(note: &str) -> String {
    let cut = note.char_indices().nth(LONGEST_NOTE).map(|(end, _)| format!("{}…", &note[..end]));
    safe(cut.as_deref().unwrap_or(note)).into_owned()
}

//! The formats that hold a grid and no columns.

use super::spelling::{self, Spelling};
use super::{Format, drawing, shaped};
use crate::{Losses, short_killer};
use nonet_grid::{Alphabet, BoxShape, DigitSet, Layout, PuzzleView};

/// A puzzle whose digits need not have been checked.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a> {
    pub(super) layout: &'a Layout,
    pub(super) cells: &'a [u8],
    pub(super) marks: Option<&'a [DigitSet]>,
}

impl<'a> From<PuzzleView<'a>> for Grid<'a> {
    fn from(puzzle: PuzzleView<'a>) -> Self {
        Self { layout: puzzle.layout(), cells: puzzle.givens(), marks: puzzle.marks() }
    }
}

impl Grid<'_> {
    /// Appends it as `format`. `Auto` is a line, spelled so that it reads back.
    pub(super) fn write(
        self,
        out: &mut Vec<u8>,
        format: Format,
        alphabet: Option<&Alphabet>,
    ) -> Losses {
        let Self { layout, cells, marks } = self;
        if layout.shape().is_some() {
            return shaped::write(out, layout, cells, format) | Losses::MARKS.when(marks.is_some());
        }
        let side = layout.side();
        let spelling = Spelling::new(side, alphabet);
        let all = Losses::of_layout(layout) | Losses::MARKS.when(marks.is_some());
        match format {
            Format::Numbers => {
                Spelling::Numbers.lines(out, cells.len(), cells);
                all
            }
            Format::Satdoku => {
                spelling::satdoku(out, layout, cells);
                let k = spelling::satdoku_box(layout);
                let reshaped = layout.box_shape().is_some_and(|shape| shape != BoxShape::new(k, k));
                all.without(Losses::BOXES) | Losses::BOXES.when(reshaped)
            }
            Format::Grid => {
                let marks = marks.filter(|marks| drawing::can_show(side, marks));
                let (spelling, loss) = match marks {
                    Some(_) => (Spelling::new(side, None), Losses::NONE),
                    None => spelling.made_recognisable(side, cells),
                };
                drawing::draw(out, layout, cells, marks, spelling);
                // Lines around every row, column or cell are read as decoration.
                let shows_boxes =
                    layout.box_shape().is_some_and(|shape| shape.height().min(shape.width()) > 1);
                let shown = Losses::BOXES.when(shows_boxes) | Losses::MARKS.when(marks.is_some());
                // Spaced out and with no other blank, the 0 of 0–9 is read as the number for a
                // blank.
                let hides_zero = matches!(spelling, Spelling::Symbols([b'0', ..], _))
                    && side <= 10
                    && !cells.contains(&0);
                all.without(shown) | loss | Losses::ALPHABET.when(hides_zero)
            }
            _ => {
                if let Some(text) = self.short_killer() {
                    out.extend_from_slice(text.as_bytes());
                    out.push(b'\n');
                    return Losses::NONE;
                }
                let (spelling, loss) = match format {
                    Format::Auto => spelling.made_recognisable(side, cells),
                    _ => (spelling, Losses::ALPHABET.when(!spelling.is_recognisable(side, cells))),
                };
                spelling.lines(out, cells.len(), cells);
                all | loss
            }
        }
    }

    fn short_killer(self) -> Option<String> {
        (self.layout.has_constraints() && self.marks.is_none()).then_some(())?;
        short_killer::write(PuzzleView::new(self.layout, self.cells).ok()?)
    }
}

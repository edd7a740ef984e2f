//! Pictures side by side in one SVG file.

use crate::geometry::CELL;
use crate::layers::Drawing;
use crate::pen::{self, FONTS, INK};
use crate::{Picture, figure, text};
use maud::{Markup, html};

const MOST_COLUMNS: usize = 3;
const GAP: i32 = CELL * 6 / 10;
const BORDER: i32 = CELL / 10;
/// A caption is at least this wide, however small its grid.
const NARROWEST_CAPTION: i32 = 4 * CELL;

/// The size, colour and weight of a caption's type.
type Style = (i32, &'static str, Option<&'static str>);
const HEADING: Style = (34, INK, Some("bold"));
const DETAILS: Style = (30, "#555b66", None);
const WORDS: Style = (28, INK, None);

/// At its natural size, a cell is so many pixels wide.
const CELL_PIXELS: i64 = 50;

/// A grid with its caption under it.
struct Tile {
    drawing: Drawing,
    /// Each line, with how far under the drawing it ends.
    caption: Vec<(String, Style, i64)>,
    width: i32,
}

/// An SVG file of the `pictures`, three to a row and numbered if there are several. Each shows its
/// solution if it has one. What cannot be drawn, such as anti-knight, is stated under it.
pub fn sheet(pictures: &[Picture]) -> String {
    let number = |index: usize| (pictures.len() > 1).then_some(index + 1);
    let columns = if pictures.len() == 4 { 2 } else { MOST_COLUMNS };

    // The height is the one length that grows with the number of pictures.
    let (mut placed, mut width, mut top) = (Vec::new(), 0, i64::from(BORDER));
    for (row, first) in pictures.chunks(columns).zip((0..).step_by(columns)) {
        let tiles =
            Vec::from_iter(row.iter().zip(first..).map(|(one, at)| Tile::new(one, number(at))));
        // The grids of a row line up, whatever clues stand above them.
        top += i64::from(tiles.iter().map(|tile| -tile.drawing.bounds.min.y).max().unwrap_or(0));
        let mut left = BORDER;
        for tile in &tiles {
            placed.push(tile.draw(left - tile.drawing.bounds.min.x, top));
            left += tile.width + GAP;
        }
        width = width.max(left - GAP);
        top += tiles.iter().map(Tile::bottom).max().unwrap_or(0) + i64::from(GAP);
    }
    let height = (top - i64::from(GAP)).max(0) + i64::from(BORDER);
    let width = i64::from(width + BORDER);
    let pixels = |units: i64| units * CELL_PIXELS / i64::from(CELL);
    let size = [width, height];
    pen::file(size.map(pixels), size, &html! { @for tile in placed { "\n" (tile) } })
}

impl Tile {
    fn new(picture: &Picture, number: Option<usize>) -> Self {
        let drawing = picture.drawing(picture.solution.as_deref(), false);
        let credits = picture.byline().into_iter().chain(picture.level().map(str::to_owned));
        let parts = [
            (picture.heading(number), HEADING),
            (Vec::from_iter(credits).join(", "), DETAILS),
            (picture.unseen_rules().join(", "), WORDS),
        ];
        let words = drawing.words.iter().map(|words| (format!("• {words}"), WORDS));
        let (room, mut caption, mut end) =
            (drawing.bounds.max.x.max(NARROWEST_CAPTION), Vec::new(), 8);
        for (part, style) in parts.into_iter().chain(words) {
            // A tenth is kept for bold type and wider fonts.
            for line in text::wrap(&part, style.0, room * 9 / 10) {
                end += i64::from(style.0 * 13 / 10);
                caption.push((line.trim_end().to_owned(), style, end));
            }
        }
        let right = if caption.is_empty() { drawing.bounds.max.x } else { room };
        Self { width: right - drawing.bounds.min.x, drawing, caption }
    }

    fn bottom(&self) -> i64 {
        i64::from(self.drawing.bounds.max.y) + self.caption.last().map_or(0, |&(.., end)| end)
    }

    fn draw(&self, left: i32, top: i64) -> Markup {
        html! {
            g transform={"translate(" (left) " " (top) ")"} {
                (figure::paint(&self.drawing.figures))
                @for &(ref line, (size, colour, weight), end) in &self.caption {
                    text y=(i64::from(self.drawing.bounds.max.y) + end - 8) font-size=(size)
                        font-family=(FONTS) font-weight=[weight] fill=(colour) { (line) }
                }
            }
        }
    }
}

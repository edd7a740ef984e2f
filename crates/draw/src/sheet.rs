//! Pictures side by side in one SVG file.

use crate::Picture;
use crate::geometry::CELL;
use crate::layers::Drawing;
use crate::pen::{self, INK, PAPER};
use maud::{Markup, html};

const MOST_COLUMNS: usize = 3;
const GAP: i32 = CELL * 6 / 10;
const BORDER: i32 = CELL / 10;
const CAPTION_SIZE: i32 = 36;
const CAPTION_LINE: i32 = 50;

/// At its natural size, a cell is so many pixels wide.
const CELL_PIXELS: i64 = 50;

/// A grid with its caption under it.
struct Tile {
    drawing: Drawing,
    caption: Vec<String>,
}

/// An SVG file of the `pictures`, three to a row and numbered if there are several. Each shows its
/// solution if it has one. Rules that cannot be drawn, such as anti-knight, are named under it.
pub fn sheet(pictures: &[Picture]) -> String {
    let number = |index: usize| (pictures.len() > 1).then_some(index + 1);
    let tiles: Vec<Tile> = pictures
        .iter()
        .enumerate()
        .map(|(index, picture)| Tile::new(picture, number(index)))
        .collect();
    let columns = if tiles.len() == 4 { 2 } else { MOST_COLUMNS };

    // The height is the one length that grows with the number of pictures.
    let (mut placed, mut width, mut top) = (Vec::new(), 0, i64::from(BORDER));
    for row in tiles.chunks(columns) {
        let mut left = BORDER;
        for tile in row {
            placed.push(tile.draw(left, top));
            left += tile.drawing.size.x + GAP;
        }
        width = width.max(left - GAP);
        top += i64::from(row.iter().map(Tile::height).max().unwrap_or(0) + GAP);
    }
    let height = (top - i64::from(GAP)).max(0) + i64::from(BORDER);
    let width = i64::from(width + BORDER);
    let pixels = |units: i64| units * CELL_PIXELS / i64::from(CELL);
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(pixels(width)) height=(pixels(height))
            viewBox={"0 0 " (width) " " (height)} {
            rect width=(width) height=(height) fill=(PAPER) {}
            @for tile in placed { "\n" (tile) }
        }
    };
    svg.into_string() + "\n"
}

impl Tile {
    fn new(picture: &Picture, number: Option<usize>) -> Self {
        let drawing = picture.drawing(picture.solution.as_deref(), false);
        let fits =
            ((drawing.size.x - drawing.margin) / pen::text_width(1, CAPTION_SIZE)).max(1) as usize;
        let parts = [picture.heading(number), picture.unseen_rules().join(", ")];
        let caption = parts.iter().flat_map(|part| textwrap::wrap(part, fits));
        let caption = caption.filter(|line| !line.is_empty()).map(String::from).collect();
        Self { drawing, caption }
    }

    fn height(&self) -> i32 {
        self.drawing.size.y + self.caption.len() as i32 * CAPTION_LINE
    }

    fn draw(&self, left: i32, top: i64) -> Markup {
        let Drawing { ref markup, margin, size, .. } = self.drawing;
        html! {
            g transform={"translate(" (left + margin) " " (top + i64::from(margin)) ")"} {
                (markup)
                @for (line, text) in (1..).zip(&self.caption) {
                    text y=(size.y - margin + line * CAPTION_LINE - 8) font-size=(CAPTION_SIZE)
                        font-family="Helvetica, Arial, sans-serif" fill=(INK) { (text) }
                }
            }
        }
    }
}

//! The SVG elements that everything is drawn with. They carry their own attributes, and need no
//! style sheet, so a picture looks the same in a file, a page and a converter.

use crate::geometry::{Point, STEPS};
use maud::{Markup, html};
use nonet_grid::Stroke;
use std::fmt::Display;

pub(crate) const INK: &str = "#111";
pub(crate) const PAPER: &str = "#fff";
pub(crate) const DARK_GREY: &str = "#808080";

/// A colour and a width to draw lines with.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    colour: &'static str,
    width: i32,
    dashes: Option<&'static str>,
}

impl From<&Stroke> for Pen {
    fn from(&Stroke { colour, width, dashes }: &Stroke) -> Self {
        Self { colour, width, dashes }
    }
}

impl Pen {
    pub(crate) const fn new(colour: &'static str, width: i32) -> Self {
        Self { colour, width, dashes: None }
    }

    /// `dashes` are the lengths drawn and left out, in turn.
    pub(crate) const fn dashed(self, dashes: &'static str) -> Self {
        Self { dashes: Some(dashes), ..self }
    }

    pub(crate) const fn width(self) -> i32 {
        self.width
    }

    pub(crate) const fn with_width(self, width: i32) -> Self {
        Self { width, ..self }
    }

    pub(crate) fn path(self, path: impl Display) -> Markup {
        html! {
            path d=(path.to_string()) stroke=(self.colour) stroke-width=(self.width)
                stroke-dasharray=[self.dashes] {}
        }
    }

    /// A ring round a filled disc.
    pub(crate) fn circle(self, at: Point, radius: i32, fill: &str) -> Markup {
        html! {
            circle cx=(at.x) cy=(at.y) r=(radius) fill=(fill) stroke=(self.colour)
                stroke-width=(self.width) stroke-dasharray=[self.dashes] {}
        }
    }

    /// The same as a square on its corner.
    pub(crate) fn diamond(self, at: Point, radius: i32) -> Markup {
        let [up, right, down, left] = STEPS.map(|step| at + step * radius);
        let path = format!("M{up}L{right}L{down}L{left}z");
        html! { (fill(&path, PAPER)) (self.path(path)) }
    }

    /// Two strokes, `size` long and wide, that meet at `tip` and point along `direction`.
    pub(crate) fn arrowhead(self, tip: Point, direction: Point, size: i32) -> Markup {
        let back = direction.with_length(size);
        self.path(format!("M{}L{tip}L{}", tip - back + back.turned(), tip - back - back.turned()))
    }
}

pub(crate) fn fill(path: &str, colour: &str) -> Markup {
    html! { path d=(path) fill=(colour) {} }
}

/// Text whose digits are centred on `at`. Few converters know `dominant-baseline`, hence the shift.
pub(crate) fn text(at: Point, size: i32, colour: &str, text: impl Display) -> Markup {
    html! {
        text x=(at.x) y=(at.y + size * 36 / 100) font-size=(size) fill=(colour) { (text.to_string()) }
    }
}

/// About how wide so many characters are.
pub(crate) fn text_width(characters: usize, size: i32) -> i32 {
    characters as i32 * size * 58 / 100
}

/// Text on a patch of paper, which hides the lines under it.
pub(crate) fn label(at: Point, size: i32, words: &str) -> Markup {
    let width = text_width(words.chars().count(), size) + 4;
    html! {
        rect x=(at.x - width / 2) y=(at.y - size / 2) width=(width) height=(size) fill=(PAPER) {}
        (text(at, size, INK, words))
    }
}

//! The SVG elements that everything is drawn with. They carry their own attributes, and need no
//! style sheet, so a picture looks the same in a file, a page and a converter.

use crate::geometry::{Point, Rect};
use maud::{Markup, html};
use nonet_grid::Stroke;

pub(crate) const INK: &str = "#111";
pub(crate) const PAPER: &str = "#fff";
pub(crate) const DARK_GREY: &str = "#808080";
pub(crate) const FONTS: &str = "Helvetica, Arial, 'Liberation Sans', sans-serif";

type Fill<'a> = Option<&'a str>;

fn parts(stroke: Option<Stroke>) -> (Fill<'static>, Option<i32>, Option<&'static str>) {
    stroke.map_or((None, None, None), |one| (Some(one.colour), Some(one.width), one.dashes))
}

pub(crate) fn path(data: &str, fill: Fill<'_>, stroke: Option<Stroke>) -> Markup {
    let (colour, width, dashes) = parts(stroke);
    html! { path d=(data) fill=[fill] stroke=[colour] stroke-width=[width] stroke-dasharray=[dashes] {} }
}

pub(crate) fn circle(at: Point, radius: i32, fill: Fill<'_>, stroke: Option<Stroke>) -> Markup {
    let (colour, width, dashes) = parts(stroke);
    html! {
        circle cx=(at.x) cy=(at.y) r=(radius) fill=[fill] stroke=[colour] stroke-width=[width]
            stroke-dasharray=[dashes] {}
    }
}

pub(crate) fn rect(rect: Rect, radius: i32, fill: Fill<'_>, stroke: Option<Stroke>) -> Markup {
    let ((colour, width, dashes), size) = (parts(stroke), rect.size());
    html! {
        rect x=(rect.min.x) y=(rect.min.y) width=(size.x) height=(size.y) rx=(radius) fill=[fill]
            stroke=[colour] stroke-width=[width] stroke-dasharray=[dashes] {}
    }
}

/// A whole SVG file on white paper, with a `size` in pixels, and a width and height in its own units.
pub(crate) fn file(size: [i64; 2], [width, height]: [i64; 2], content: &Markup) -> String {
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(size[0]) height=(size[1])
            viewBox={"0 0 " (width) " " (height)} {
            rect width=(width) height=(height) fill=(PAPER) {}
            (content)
        }
    };
    svg.into_string() + "\n"
}

/// Text whose digits are centred on `at`. Few converters know `dominant-baseline`, hence the shift.
pub(crate) fn text(at: Point, size: i32, colour: &str, text: &str) -> Markup {
    html! { text x=(at.x) y=(at.y + size * 36 / 100) font-size=(size) fill=(colour) { (text) } }
}

//! A panel alone, for a paper.

use super::canvas::{FONT, UNITS_PER_PIXEL};
use super::{Chart, Charts, Panel};
use crate::text;
use maud::{PreEscaped, html};

/// The width of a column in most two-column papers: 3.33 inches, or 85 mm.
const COLUMN_POINTS: i32 = 240;

/// One panel of a chart, without a title, a caption or warnings. It is 85 mm wide, as a column of a
/// two-column paper is, and at that size its smallest type is 8 points.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Figure {
    /// The datasets, question and thread count that it shows, safe to print.
    pub title: String,
    /// How to read it, safe to print.
    pub caption: String,
    /// The whole SVG file.
    pub svg: String,
}

impl Charts<'_> {
    pub(crate) fn figures(&self, chart: Chart) -> Vec<Figure> {
        let (width, caption) = (self.size.width, text::printable(&self.caption(chart)));
        let figure = |panel: Panel| {
            let points = f64::from(panel.height * COLUMN_POINTS) / f64::from(width);
            let svg = html! {
                svg xmlns="http://www.w3.org/2000/svg" width={(COLUMN_POINTS) "pt"}
                    height=(format!("{points:.2}pt")) viewBox={"0 0 " (width) " " (panel.height)}
                    font-family=(FONT) {
                    rect width=(width) height=(panel.height) fill="white" {}
                    g transform={"scale(" (1.0 / f64::from(UNITS_PER_PIXEL)) ")"} {
                        (PreEscaped(&panel.svg))
                    }
                }
            };
            let (title, svg) = (text::printable(&panel.title), svg.into_string() + "\n");
            Figure { title, caption: caption.clone(), svg }
        };
        self.panels(chart).into_iter().map(figure).collect()
    }
}

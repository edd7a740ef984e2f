//! A chart as an SVG file of its own, which says what it shows and where it was measured.

use super::canvas::{FONT, INK, MUTED, UNITS_PER_PIXEL, text_width};
use super::look::css;
use super::{Chart, Charts, Panel};
use crate::text;
use maud::{PreEscaped, html};

const MARGIN: i32 = 20;
const GAP: i32 = 28;
const HEADING_HEIGHT: i32 = 40;
const NOTE_SIZE: i32 = 11;
const NOTE_LINE: i32 = 15;

impl Charts<'_> {
    pub(crate) fn sheet(&self, chart: Chart) -> Option<String> {
        let panels = self.panels(chart);
        let columns = panels.len().min(2);
        if columns == 0 {
            return None;
        }
        let pitch = self.size.width + GAP;
        let inner_width = columns as i32 * pitch - GAP;
        let (placed, notes_top) = place(&panels, columns, pitch);
        let notes =
            self.notes(chart, (inner_width * 10 / text_width("ten digits", NOTE_SIZE)) as usize);
        let (width, height) =
            (inner_width + 2 * MARGIN, notes_top + notes.len() as i32 * NOTE_LINE + 8);
        let scale = 1.0 / f64::from(UNITS_PER_PIXEL);
        let sheet = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
                viewBox={"0 0 " (width) " " (height)} font-family=(FONT) role="img" {
                title { (chart.heading()) }
                rect width=(width) height=(height) rx="6" fill="white" {}
                text x=(MARGIN + 2) y=(MARGIN + 16) font-size="18" font-weight="bold" fill=(css(INK)) {
                    (chart.heading())
                }
                @for (panel, x, y) in placed {
                    g transform={"translate(" (x) " " (y) ") scale(" (scale) ")"} {
                        (PreEscaped(&panel.svg))
                    }
                }
                @for (line, number) in notes.iter().zip(0..) {
                    text x=(MARGIN + 2) y=(notes_top + number * NOTE_LINE) font-size=(NOTE_SIZE)
                        fill=(css(MUTED)) { (line) }
                }
            }
        };
        Some(sheet.into_string() + "\n")
    }

    /// The file travels without its report, so it carries the machine and the warnings.
    fn notes(&self, chart: Chart, columns: usize) -> Vec<String> {
        let warnings =
            self.report.warnings().into_iter().map(|warning| format!("Warning: {warning}"));
        let notes = [self.caption(chart), self.report.byline()].into_iter().chain(warnings);
        let wrapped: Vec<String> =
            notes.map(|note| textwrap::fill(&text::printable(&note), columns)).collect();
        wrapped.iter().flat_map(|note| note.lines()).map(str::to_owned).collect()
    }
}

/// Each panel with its corner, and the height at which the panels end.
fn place(panels: &[Panel], columns: usize, pitch: i32) -> (Vec<(&Panel, i32, i32)>, i32) {
    let mut placed = Vec::new();
    let mut y = MARGIN + HEADING_HEIGHT;
    for row in panels.chunks(columns) {
        placed.extend(row.iter().zip(0..).map(|(panel, at)| (panel, MARGIN + at * pitch, y)));
        y += row.iter().map(|panel| panel.height).max().unwrap_or(0) + GAP / 2;
    }
    (placed, y + NOTE_LINE / 2)
}

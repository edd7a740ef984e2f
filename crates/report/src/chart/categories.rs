//! Panels with a row for each category, and in it a mark for each strategy.

use super::axis::Axis;
use super::canvas::{INK, Margins, Panel, Size, Title, X_AXIS_HEIGHT, font, px, text_width};
use super::curves::{Legend, Mark};
use super::look::Key;
use super::rows::Arrow;
use crate::histograms::Bin;
use crate::{text, units};
use plotters::style::text_anchor::HPos;

const ROW_HEIGHT: i32 = 26;

/// The part of a row's height over which the strategies are spread, so that none hides another.
const SPREAD: f64 = 0.45;

pub(super) struct Category {
    pub(super) name: String,
    /// Each strategy's puzzles, with its place in the legend.
    pub(super) marks: Vec<(usize, Bin)>,
}

pub(super) fn panel(
    size: Size,
    title: &Title,
    rows: &[Category],
    strategies: &[Key],
    axis_title: &str,
) -> Panel {
    let longest = size.columns(0, 12) / 3;
    let names: Vec<String> = rows.iter().map(|row| text::shorten(&row.name, longest)).collect();
    let left = names.iter().map(|name| text_width(name, 12)).max().unwrap_or(0) + 14;
    let times = rows.iter().flat_map(|row| &row.marks).map(|(_, bin)| bin.ns());
    let axis = Axis::log(times, size.most_ticks - 1, units::time_tick);
    let legend = Legend::new(strategies, size);
    let height = ROW_HEIGHT * rows.len() as i32 + X_AXIS_HEIGHT + legend.height();
    Panel::draw(size, title, height, |canvas| {
        let margins = Margins { left, right: 22, bottom: legend.height() };
        let plot = canvas.plot(margins, (&axis, axis_title), (&Axis::rows(rows.len()), None))?;
        for (number, (row, name)) in rows.iter().zip(&names).enumerate() {
            canvas.stripe(&plot, number)?;
            let middle = number as f64 + 0.5;
            let (_, y) = plot.backend_coord(&(1.0, middle));
            canvas.text(name, (px(4), y), HPos::Left, font(12, &INK))?;
            for &(strategy, bin) in row.marks.iter().rev() {
                let offset = (strategy as f64 + 0.5) / strategies.len() as f64 - 0.5;
                let at = plot.backend_coord(&(bin.ns(), middle + SPREAD * offset));
                Mark::of_bin(0.0, bin).draw(canvas, at, &strategies[strategy], Arrow::Right)?;
            }
        }
        legend.draw(canvas)
    })
}

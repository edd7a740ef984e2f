//! Panels with a line for each strategy, and a legend.

use super::axis::Axis;
use super::canvas::{
    Canvas, Drawn, INK, MUTED, Margins, Panel, Point, Size, Title, font, px, text_width,
};
use super::look::Key;
use super::rows::Arrow;
use crate::histograms::Bin;
use crate::text;
use plotters::prelude::Color;
use plotters::style::text_anchor::HPos;

const LEGEND_LINE: i32 = 18;
const LEGEND_KEY: i32 = 16;

/// A mark that stands for fewer puzzles than this is drawn small.
pub(super) const FEW_PUZZLES: u64 = 5;

pub(super) struct Curve {
    pub(super) key: Key,
    pub(super) points: Vec<(f64, f64)>,
    pub(super) marks: Vec<Mark>,
}

pub(super) struct Mark {
    pub(super) at: (f64, f64),
    is_small: bool,
    is_bound: bool,
}

impl Mark {
    pub(super) fn new(at: (f64, f64)) -> Self {
        Self { at, is_small: false, is_bound: false }
    }

    pub(super) fn of_bin(x: f64, bin: Bin) -> Self {
        Self { at: (x, bin.ns()), is_small: bin.puzzles < FEW_PUZZLES, is_bound: bin.is_bound() }
    }

    /// `longer` is the way that longer times lie.
    pub(super) fn draw(&self, canvas: &Canvas, at: Point, key: &Key, longer: Arrow) -> Drawn {
        if self.is_bound {
            longer.draw(canvas, at)?;
        }
        canvas.marker(at, key, if self.is_small { 2.2 } else { 4.0 })
    }
}

pub(super) struct Axes<'a> {
    pub(super) x: Axis,
    pub(super) x_title: &'a str,
    pub(super) y: Axis,
    pub(super) y_title: &'a str,
    /// A grey line to read the curves against.
    pub(super) guide: Vec<(f64, f64)>,
}

pub(super) fn panel(size: Size, title: &Title, axes: &Axes, curves: &[Curve]) -> Panel {
    let legend = Legend::new(curves.iter().map(|curve| &curve.key), size);
    Panel::draw(size, title, size.plot_height + legend.height(), |canvas| {
        let margins = Margins { left: 66, right: 22, bottom: legend.height() };
        let plot = canvas.plot(margins, (&axes.x, axes.x_title), (&axes.y, Some(axes.y_title)))?;
        let place = |points: &[(f64, f64)]| -> Vec<Point> {
            points.iter().map(|point| plot.backend_coord(point)).collect()
        };
        if !axes.guide.is_empty() {
            canvas.line(place(&axes.guide), MUTED.mix(0.35), 1.0)?;
        }
        // In reverse, so that the fastest strategy lies on top.
        for curve in curves.iter().rev().filter(|curve| !curve.points.is_empty()) {
            canvas.line(place(&curve.points), curve.key.look.colour, 1.75)?;
        }
        // The small marks last, or a large one could hide a strategy's only mark.
        for is_small in [false, true] {
            for curve in curves.iter().rev() {
                for mark in curve.marks.iter().filter(|mark| mark.is_small == is_small) {
                    mark.draw(canvas, plot.backend_coord(&mark.at), &curve.key, Arrow::Up)?;
                }
            }
        }
        legend.draw(canvas)
    })
}

/// The strategies' names, at the foot of a panel.
pub(super) struct Legend<'a> {
    /// Each with its words, and its corner in pixels from the legend's.
    entries: Vec<(&'a Key, String, (i32, i32))>,
}

impl<'a> Legend<'a> {
    pub(super) fn new(keys: impl IntoIterator<Item = &'a Key>, size: Size) -> Self {
        let (mut x, mut y) = (0, 0);
        let entry = |key: &'a Key| {
            let words = text::caption(&key.name, &key.caveat, size.columns(LEGEND_KEY, 12));
            let width = LEGEND_KEY + text_width(&words, 12);
            if x > 0 && x + width > size.width {
                (x, y) = (0, y + LEGEND_LINE);
            }
            let corner = (x, y);
            x += width + 6;
            (key, words, corner)
        };
        Self { entries: keys.into_iter().map(entry).collect() }
    }

    pub(super) fn height(&self) -> i32 {
        self.entries.last().map_or(0, |&(_, _, (_, y))| y + LEGEND_LINE) + 6
    }

    pub(super) fn draw(&self, canvas: &Canvas) -> Drawn {
        let top = canvas.height - self.height() + 13;
        self.entries.iter().try_for_each(|(key, words, (x, y))| {
            canvas.marker((px(x + 7), px(top + y)), key, 4.5)?;
            canvas.text(words, (px(x + LEGEND_KEY), px(top + y)), HPos::Left, font(12, &INK))
        })
    }
}

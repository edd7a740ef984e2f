//! Panels with a row for each strategy along one axis.

use super::axis::Axis;
use super::canvas::{
    Canvas, Drawn, INK, Margins, Panel, Point, Size, Title, X_AXIS_HEIGHT, bold, font, px,
    rectangle, text_width,
};
use super::look::Key;
use crate::text;
use plotters::prelude::{Color, Ranged};
use plotters::style::text_anchor::HPos;

const ROW_HEIGHT: i32 = 42;

/// A row's words go above its shape, which leaves the shape the panel's whole width.
const WORDS_ABOVE: i32 = 17;

/// Between a row's name and its figure, whose bold type is wider than its estimate.
const WORDS_GAP: i32 = 20;

/// There is room on each side for an arrow.
const MARGINS: Margins = Margins { left: 14, right: 18, bottom: 4 };

pub(super) struct Row {
    pub(super) key: Key,
    /// The figure, written at the end of the row.
    pub(super) label: String,
    pub(super) shape: Option<Shape>,
    /// The way that the true value lies, if the drawn one is only a bound.
    pub(super) arrow: Option<Arrow>,
}

pub(super) enum Shape {
    Bar(f64),
    Dot(f64),
    /// Values, each with a thickness from 0 to 1, and the median.
    Violin(Vec<(f64, f64)>, f64),
    /// Values that are too few for a violin, and the median.
    Strokes(Vec<f64>, f64),
}

impl Shape {
    /// The values that the axis must hold.
    pub(super) fn values(&self) -> Vec<f64> {
        match self {
            Self::Bar(value) | Self::Dot(value) => vec![*value],
            Self::Violin(outline, _) => outline.iter().map(|&(value, _)| value).collect(),
            Self::Strokes(values, _) => values.clone(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Arrow {
    Left,
    Right,
    Up,
}

pub(super) fn panel(
    size: Size,
    title: &Title,
    rows: &[Row],
    axis: &Axis,
    axis_title: &str,
) -> Panel {
    Panel::draw(size, title, ROW_HEIGHT * rows.len() as i32 + X_AXIS_HEIGHT, |canvas| {
        let margins = Margins { right: MARGINS.right.max(axis.overhang(size.width)), ..MARGINS };
        let plot = canvas.plot(margins, (axis, axis_title), (&Axis::rows(rows.len()), None))?;
        rows.iter().enumerate().try_for_each(|(number, row)| {
            canvas.stripe(&plot, number)?;
            let place = |value: f64| plot.backend_coord(&(value, number as f64 + 0.7));
            let start = place(axis.range().start);
            row.draw_words(canvas, size, (start.0, start.1 - px(WORDS_ABOVE)))?;
            row.draw_shape(canvas, start, &|value| place(value).0)
        })
    })
}

impl Row {
    fn draw_words(&self, canvas: &Canvas, size: Size, (start, y): Point) -> Drawn {
        let taken = MARGINS.left + MARGINS.right + WORDS_GAP + text_width(&self.label, 13);
        let name = text::caption(&self.key.name, &self.key.caveat, size.columns(taken, 13));
        canvas.text(&name, (start, y), HPos::Left, font(13, &INK))?;
        canvas.text(&self.label, (px(canvas.width - MARGINS.right), y), HPos::Right, bold(13))
    }

    fn draw_shape(&self, canvas: &Canvas, (start, y): Point, x_of: &dyn Fn(f64) -> i32) -> Drawn {
        let colour = self.key.look.colour;
        let end = match &self.shape {
            None => return Ok(()),
            Some(Shape::Bar(value)) => {
                let bar = rectangle((start, y - px(6)), (x_of(*value), y + px(6)));
                canvas.shape(bar, &self.key)?;
                x_of(*value)
            }
            Some(Shape::Dot(value)) => {
                canvas.line(vec![(start, y), (x_of(*value), y)], colour.mix(0.35), 3.0)?;
                canvas.marker((x_of(*value), y), &self.key, 5.5)?;
                x_of(*value) + self.arrow.map_or(0, |arrow| arrow.direction().0 * px(7))
            }
            Some(Shape::Violin(outline, median)) => {
                let edge = |side: i32| {
                    outline.iter().map(move |&(value, thickness)| {
                        (x_of(value), y + side * (2 + (thickness * f64::from(px(8))) as i32))
                    })
                };
                canvas.fill(edge(-1).chain(edge(1).rev()).collect(), colour.mix(0.5))?;
                canvas.marker((x_of(*median), y), &self.key, 4.0)?;
                edge(1).next_back().map_or(start, |(x, _)| x)
            }
            Some(Shape::Strokes(values, median)) => {
                for x in values.iter().map(|&value| x_of(value)) {
                    canvas.line(vec![(x, y - px(7)), (x, y + px(7))], colour.mix(0.8), 1.25)?;
                }
                canvas.marker((x_of(*median), y), &self.key, 4.0)?;
                values.iter().map(|&value| x_of(value) + px(3)).max().unwrap_or(start)
            }
        };
        self.arrow.map_or(Ok(()), |arrow| arrow.draw(canvas, (end, y)))
    }
}

impl Arrow {
    fn direction(self) -> Point {
        match self {
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
            Self::Up => (0, -1),
        }
    }

    pub(super) fn draw(self, canvas: &Canvas, (x, y): Point) -> Drawn {
        let (dx, dy) = self.direction();
        let at = |along, aside| (x + px(dx * along + dy * aside), y + px(dy * along + dx * aside));
        canvas.line(vec![at(2, 0), at(9, 0)], INK, 1.25)?;
        canvas.fill(vec![at(8, -3), at(13, 0), at(8, 3)], INK)
    }
}

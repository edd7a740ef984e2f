//! The shapes that a grid's drawing is made of, and the order in which they are painted.

use crate::geometry::{Point, Rect};
use crate::pen::{self, FONTS};
use maud::{Markup, html};
use nonet_grid::Stroke;

/// From the bottom up. The more a figure could cover, the lower it lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    /// Tinted cells. They are translucent, so that they mix.
    Shades,
    /// Filled circles and squares.
    Discs,
    Lines,
    /// Empty circles and other thin shapes.
    Rings,
    Walls,
    Outlines,
    /// Small signs and labels, no two of which overlap.
    Signs,
    Givens,
    /// Pencil marks and a solution.
    Digits,
}

impl Layer {
    fn class(self) -> &'static str {
        ["shades", "discs", "lines", "rings", "walls", "outlines", "signs", "givens", "digits"]
            [self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// A rectangle with corners of this radius, which may make it a pill or a circle.
    Rounded(Rect, i32),
    /// Lines from point to point, with round ends.
    Lines(Vec<Vec<Point>>),
    /// The paper that shows along each side of a line where it crosses others. Its ends are flat.
    Casing(Vec<Vec<Point>>),
    Loops(Vec<Vec<Point>>),
    Text {
        at: Point,
        size: i32,
        text: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Figure {
    pub(crate) layer: Layer,
    /// The number of the clue that it is a part of.
    pub(crate) clue: Option<usize>,
    pub(crate) shape: Shape,
    pub(crate) fill: Option<&'static str>,
    pub(crate) stroke: Option<Stroke>,
}

impl Shape {
    pub(crate) fn circle(at: Point, radius: i32) -> Self {
        Self::Rounded(Rect::square(at, radius), radius)
    }

    pub(crate) fn text(at: Point, size: i32, text: impl ToString) -> Self {
        Self::Text { at, size, text: text.to_string() }
    }

    /// Two strokes, `size` long and wide, that meet at `tip` and point along `direction`.
    pub(crate) fn arrowhead(tip: Point, direction: Point, size: i32) -> Self {
        let back = direction.with_length(size);
        Self::Lines(vec![vec![tip - back + back.turned(), tip, tip - back - back.turned()]])
    }
}

impl Figure {
    pub(crate) fn fill(&mut self, colour: &'static str) -> &mut Self {
        self.fill = Some(colour);
        self
    }

    pub(crate) fn stroke(&mut self, stroke: impl Into<Option<Stroke>>) -> &mut Self {
        self.stroke = stroke.into();
        self
    }

    fn element(&self) -> Markup {
        let Self { fill, stroke, .. } = *self;
        match self.shape {
            Shape::Rounded(rect, radius) if rect == Rect::square(rect.centre(), radius) => {
                pen::circle(rect.centre(), radius, fill, stroke)
            }
            Shape::Rounded(rect, radius) => pen::rect(rect, radius, fill, stroke),
            Shape::Lines(ref lines) => pen::path(&path_data(lines, false), fill, stroke),
            Shape::Casing(ref lines) => html! {
                g stroke-linecap="butt" { (pen::path(&path_data(lines, false), fill, stroke)) }
            },
            Shape::Loops(ref loops) => pen::path(&path_data(loops, true), fill, stroke),
            Shape::Text { at, size, ref text } => {
                pen::text(at, size, fill.unwrap_or(pen::INK), text)
            }
        }
    }
}

pub(crate) fn path_data(lines: &[Vec<Point>], are_closed: bool) -> String {
    let mut data = String::new();
    for line in lines {
        for (index, at) in line.iter().enumerate() {
            data += &format!("{}{at}", if index == 0 { 'M' } else { 'L' });
        }
        data.extend(are_closed.then_some('z'));
    }
    data
}

/// The `figures`, which must be in the order of their layers, as a group for each layer.
pub(crate) fn paint(figures: &[Figure]) -> Markup {
    html! {
        g fill="none" stroke-linecap="round" stroke-linejoin="round" text-anchor="middle" font-family=(FONTS) {
            @for figures in figures.chunk_by(|a, b| a.layer == b.layer) {
                @let layer = figures[0].layer;
                g class=(layer.class()) fill-opacity=[(layer == Layer::Shades).then_some("0.3")]
                    font-weight=[(layer == Layer::Givens).then_some("bold")] {
                    @for figure in figures { (figure.element()) }
                }
            }
        }
    }
}

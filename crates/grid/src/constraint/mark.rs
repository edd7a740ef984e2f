//! The things that constraints are drawn with. A rule says which it needs, and `nonet-draw` places them.

use crate::Position;

/// How a line looks. Lengths are in hundredths of a cell. Each rule has a width or dashes of its
/// own as well as a colour, so that rules differ in black and white too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    /// A colour, as in CSS.
    pub colour: &'static str,
    /// The line's width.
    pub width: i32,
    /// The lengths drawn and left out, in turn.
    pub dashes: Option<&'static str>,
}

impl Stroke {
    pub(crate) const fn new(colour: &'static str, width: i32) -> Self {
        Self { colour, width, dashes: None }
    }

    pub(crate) const fn dashed(self, dashes: &'static str) -> Self {
        Self { dashes: Some(dashes), ..self }
    }

    /// A line through the middles of `cells`.
    pub(crate) fn along(self, cells: &[Position]) -> Mark {
        Mark::Line { cells: cells.to_vec(), stroke: self }
    }

    /// That line, with a dot and a `name` at its start.
    pub(crate) fn named(self, cells: &[Position], name: &str) -> Vec<Mark> {
        let dot = Mark::Disc { cell: cells[0], colour: self.colour, radius: 12 };
        vec![dot, self.along(cells), Mark::Note { cell: cells[0], text: name.to_owned() }]
    }

    /// That line, with a ring at each end.
    pub(crate) fn between_rings(self, cells: &[Position]) -> Vec<Mark> {
        let ring = |&cell: &Position| Mark::Ring { cells: vec![cell], stroke: self };
        let rings = cells.first().into_iter().chain(cells.last()).map(ring);
        [self.along(cells)].into_iter().chain(rings).collect()
    }
}

/// One part of a constraint's drawing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Mark {
    /// The cells are filled, up to `inset` from their outline.
    Shade { cells: Vec<Position>, colour: &'static str, inset: i32 },
    /// A filled circle, under any line.
    Disc { cell: Position, colour: &'static str, radius: i32 },
    /// A small arrowhead inside `cell`, at its edge with the cell `beside` it.
    Chevron { cell: Position, beside: Position, points_out: bool },
    /// A line through the middles of the cells.
    Line { cells: Vec<Position>, stroke: Stroke },
    /// An empty circle over any line, or a pill round several cells.
    Ring { cells: Vec<Position>, stroke: Stroke },
    /// An empty diamond over any line.
    Diamond { cell: Position, stroke: Stroke },
    /// The tip of an arrow whose last two cells these are.
    Arrowhead { cells: [Position; 2], stroke: Stroke },
    /// A dashed outline round the cells, with any label in the first.
    Outline { cells: Vec<Position>, label: String },
    /// A small circle halfway between the cells, with any label in it.
    Dot { cells: Vec<Position>, ring: Stroke, is_black: bool, label: String },
    /// Text halfway between two cells.
    Letter { cells: [Position; 2], text: &'static str },
    /// A sign between two cells that points at the second.
    Sign { cells: [Position; 2] },
    /// A circle with digits in it, at the corner between four cells.
    Corner { cells: [Position; 4], digits: Vec<u8> },
    /// A label outside the grid, before the first cell of a row, a column or a diagonal.
    Outside { cells: Vec<Position>, label: String },
    /// One small letter in all these cells, each with its place in its list.
    Order { lists: Vec<Vec<Position>> },
    /// Small text in the corner of a cell.
    Note { cell: Position, text: String },
    /// Text under the grid, for what no shape can show.
    Caption(String),
}

impl Mark {
    pub(crate) fn outline(cells: &[Position], label: impl ToString) -> Self {
        Self::Outline { cells: cells.to_vec(), label: label.to_string() }
    }

    pub(crate) fn outside(cells: &[Position], label: impl ToString) -> Self {
        Self::Outside { cells: cells.to_vec(), label: label.to_string() }
    }

    /// A line's number, in a circle between its first two cells.
    pub(crate) fn number_on(line: &[Position], stroke: Stroke, number: impl ToString) -> Self {
        let (cells, ring) = (line[..line.len().min(2)].to_vec(), Stroke::new(stroke.colour, 5));
        Self::Dot { cells, ring, is_black: false, label: number.to_string() }
    }
}

//! The things that constraints are drawn with. A rule says which it needs, and `nonet-draw` places them.

use crate::Position;

/// How a line looks. Lengths are in hundredths of a cell. Each rule has a width or dashes of its
/// own as well as a colour, so that rules differ in black and white too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stroke {
    /// A colour, as in CSS.
    pub colour: &'static str,
    /// The line's width.
    pub width: i32,
    /// The lengths drawn and left out, in turn.
    pub dashes: Option<&'static str>,
}

impl Stroke {
    /// A solid line.
    pub const fn new(colour: &'static str, width: i32) -> Self {
        Self { colour, width, dashes: None }
    }

    /// The same with these dashes.
    #[must_use]
    pub const fn dashed(self, dashes: &'static str) -> Self {
        Self { dashes: Some(dashes), ..self }
    }

    /// A plain line through `cells`.
    pub(crate) fn line(self, cells: &[Position]) -> Line {
        let (cells, label) = (cells.to_vec(), String::new());
        Line { cells, stroke: self, joins: Joins::Never, has_dot: false, has_tip: false, label }
    }

    /// That line as a mark.
    pub(crate) fn along(self, cells: &[Position]) -> Mark {
        Mark::Line(self.line(cells))
    }

    /// That line, with a `number` on it if there is one.
    pub(crate) fn numbered(self, cells: &[Position], number: Option<impl ToString>) -> Mark {
        let label = number.map(|number| number.to_string()).unwrap_or_default();
        Mark::Line(Line { label, ..self.line(cells) })
    }

    /// That line, with a dot at its start and a `name`.
    pub(crate) fn named(self, cells: &[Position], name: &str) -> Mark {
        Mark::Line(Line { has_dot: true, label: name.to_owned(), ..self.line(cells) })
    }

    /// That line, with a ring at each end.
    pub(crate) fn between_rings(self, cells: &[Position]) -> Vec<Mark> {
        let ring = |&cell: &Position| Mark::Ring { cells: vec![cell], stroke: self };
        let rings = cells.first().into_iter().chain(cells.last()).map(ring);
        [self.along(cells)].into_iter().chain(rings).collect()
    }
}

/// A line from cell to cell. It stops at any ring or diamond of its own constraint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its cells, from its start.
    pub cells: Vec<Position>,
    /// How it looks.
    pub stroke: Stroke,
    /// Where it may be drawn as one with others.
    pub joins: Joins,
    /// Whether a dot shows where it starts.
    pub has_dot: bool,
    /// Whether it ends in an arrowhead.
    pub has_tip: bool,
    /// Any text that stands on it.
    pub label: String,
}

/// Where lines of one stroke may be drawn as one branching line, because that means the same.
/// Elsewhere they run side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joins {
    /// Nowhere.
    Never,
    /// For as long as they have had the same cells from their start, like thermometers with one bulb.
    FromStart,
    /// Wherever they meet, since the rule is only about neighbours.
    Anywhere,
}

/// One part of a constraint's drawing. Text that is too long for the grid is printed beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Mark {
    /// The cells are tinted. Without a `colour`, they get the next of a few.
    Shade { cells: Vec<Position>, colour: Option<&'static str> },
    /// A filled circle, under any line.
    Disc { cell: Position, colour: &'static str },
    /// A filled square, under any line.
    Square { cell: Position, colour: &'static str },
    /// An empty circle, or a pill round a straight run of cells.
    Ring { cells: Vec<Position>, stroke: Stroke },
    /// An empty diamond.
    Diamond { cell: Position, stroke: Stroke },
    /// A small arrowhead inside `cell`, at its edge with each cell that lacks the same mark.
    Chevrons { cell: Position, point_out: bool },
    /// A line.
    Line(Line),
    /// A dashed outline round the cells, with any label in a corner.
    Outline { cells: Vec<Position>, label: String },
    /// A small circle between two cells, with any label in it.
    Dot { cells: [Position; 2], is_black: bool, label: String },
    /// Text between two cells.
    Letter { cells: [Position; 2], text: &'static str },
    /// A sign between two cells that points at the second.
    Sign { cells: [Position; 2] },
    /// A circle with digits in it, at the corner between four cells.
    Corner { cells: [Position; 4], digits: Vec<u8> },
    /// A label outside the grid, before the first cell of a row, a column or a diagonal.
    Outside { cells: Vec<Position>, label: String },
    /// One small letter in all these cells, each with its place in its list.
    Order { lists: Vec<Vec<Position>> },
    /// Two lists of cells that correspond. They get a tint and an order, which they share with all
    /// other copies of either.
    Copies([Vec<Position>; 2]),
    /// Small text in the corner of a cell.
    Note { cell: Position, text: String },
    /// Text beside the grid, for what no shape can show.
    Caption(String),
}

impl Mark {
    pub(crate) fn outline(cells: &[Position], label: impl ToString) -> Self {
        Self::Outline { cells: cells.to_vec(), label: label.to_string() }
    }

    pub(crate) fn outside(cells: &[Position], label: impl ToString) -> Self {
        Self::Outside { cells: cells.to_vec(), label: label.to_string() }
    }
}

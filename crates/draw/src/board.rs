//! A grid for a web page: the puzzle, what a player or a solver has written in it, and cells that
//! can be pointed at and read aloud.

use crate::geometry::{CELL, Point, centre, mark_offset, marks_across, point};
use crate::layers::Digits;
use crate::pen::FONTS;
use crate::{Picture, figure, key};
use maud::{Markup, html};
use nonet_grid::DigitSet;

/// A cell with more pencil marks than this shows only their number.
const MOST_MARKS: usize = 25;

nonet_grid::named_enum! {
    /// What a digit, a pencil mark or a cell's tint stands for. Its name is its class, which the
    /// page's style sheet must colour, and is read aloud.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Role {
        /// Nothing special.
        #[default]
        Plain = "plain",
        /// A search's guess.
        Guessed = "guessed",
        /// It may or may not be so.
        Undecided = "undecided",
        /// It is a part of a step's reason.
        Marked = "marked",
        /// A step places it.
        Placed = "placed",
        /// A step removes it.
        Removed = "removed",
        /// It is a mistake, or is to blame for one.
        Wrong = "wrong",
    }
}

/// What one cell shows beside its given and its clues.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CellNotes {
    /// Its digit. A given hides it.
    pub digit: Option<(u8, Role)>,
    /// Its pencil marks, which a digit hides. With none, it shows any that the puzzle has.
    pub marks: DigitSet,
    /// Those of the marks that are not plain.
    pub roles: Vec<(u8, Role)>,
    /// Its background.
    pub tint: Option<Role>,
}

/// A drawn grid, and what a player must be told beside it.
///
/// ```
/// use nonet_draw::{CellNotes, Picture, Role, grid::Puzzle};
///
/// let puzzle: Puzzle = "1..4.4.....1.1..".parse()?;
/// let mut notes = vec![CellNotes::default(); 16];
/// notes[1].digit = Some((3, Role::Wrong));
/// let board = Picture::new(puzzle.view()).board(&notes, true);
/// assert!(board.svg.contains(r#"aria-label="r1c2, 3 wrong""#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Board {
    /// An `svg` element that is as wide as its place in a page. All text in it is escaped.
    pub svg: String,
    /// The clues that it has no room or no shape for.
    pub words: Vec<String>,
    /// The name and the meaning of each rule, and of each way to show a clue that needs explaining.
    pub rules: Vec<(String, String)>,
}

impl Board {
    /// A browser takes seconds to lay out more cells than these. A larger grid's givens are only shaded.
    pub const MOST_CELLS: usize = 64 * 64;
}

impl Picture {
    /// The puzzle with the `notes` of its first cells, in reading order. With `has_cells`, each cell is
    /// a `gridcell` for the page to put in a `grid`, and has its name as `data-cell`.
    pub fn board(&self, notes: &[CellNotes], has_cells: bool) -> Board {
        let Some(digits) = self.digits(None, false) else { return Board::default() };
        let layout = digits.puzzle.layout();
        let is_large = layout.cell_count() > Board::MOST_CELLS;
        let mut drawing = self.drawing(None, is_large);
        // The puzzle's own pencil marks are drawn with the others.
        drawing.figures.retain(|figure| figure.layer != figure::Layer::Digits);

        let cell =
            |number| Cell::new(&digits, number, notes.get(number).cloned().unwrap_or_default());
        let mut cells = Vec::from_iter((0..layout.cell_count()).filter(|_| !is_large).map(cell));
        cells.sort_by_key(|cell| cell.middle);
        let svg = html! {
            svg viewBox={(drawing.bounds.min) " " (drawing.bounds.size())} role="none" {
                g.tints { @for cell in &cells { (cell.tint()) } }
                @for row in cells.chunk_by(|a, b| a.middle.y == b.middle.y).filter(|_| has_cells) {
                    g role="row" { @for cell in row { (cell.target()) } }
                }
                g.drawing aria-hidden="true" {
                    (figure::paint(&drawing.figures))
                    g.notes text-anchor="middle" font-family=(FONTS) { @for cell in &cells { (cell.writing()) } }
                }
            }
        };
        let others = key::rules(layout).into_iter().chain(drawing.aids);
        let others = others.map(|(name, meaning)| (name.to_owned(), meaning.to_owned()));
        let rules = [key::basic_rule(&digits)].into_iter().chain(others).collect();
        Board { svg: svg.into_string(), words: drawing.words, rules }
    }
}

struct Cell<'a> {
    digits: &'a Digits<'a>,
    number: usize,
    middle: Point,
    notes: CellNotes,
}

impl<'a> Cell<'a> {
    fn new(digits: &'a Digits<'a>, number: usize, mut notes: CellNotes) -> Self {
        let (puzzle, own) = (digits.puzzle, digits.puzzle.candidates(number));
        notes.digit = notes.digit.filter(|_| puzzle.givens()[number] == 0);
        if notes.digit.is_some() || puzzle.givens()[number] != 0 {
            notes.marks = DigitSet::EMPTY;
        } else if notes.marks.is_empty() && own.len() < puzzle.layout().side() {
            notes.marks = own;
        }
        Self { digits, number, middle: centre(puzzle.layout().position(number)), notes }
    }

    fn marks(&self) -> impl Iterator<Item = (u8, Role)> {
        let special = |digit| self.notes.roles.iter().copied().find(|&(own, _)| own == digit);
        self.notes.marks.iter().map(move |digit| special(digit).unwrap_or((digit, Role::Plain)))
    }

    fn tint(&self) -> Markup {
        let corner = self.middle - point(CELL / 2, CELL / 2);
        html! {
            @if let Some(role) = self.notes.tint {
                rect class=(role) x=(corner.x) y=(corner.y) width=(CELL) height=(CELL) {}
            }
        }
    }

    /// It lies a little inside the cell, so that its stroke can show a selection.
    fn target(&self) -> Markup {
        let name = self.digits.puzzle.layout().position(self.number);
        let (corner, side) = (self.middle - point(CELL / 2 - 4, CELL / 2 - 4), CELL - 8);
        html! {
            rect role="gridcell" data-cell=(name) aria-label={(name) ", " (self.in_words())}
                x=(corner.x) y=(corner.y) width=(side) height=(side) {}
        }
    }

    fn in_words(&self) -> String {
        let named = |(digit, role)| match role {
            Role::Plain => self.digits.symbol(digit),
            role => format!("{} {role}", self.digits.symbol(digit)),
        };
        let content = match (self.digits.puzzle.givens()[self.number], self.notes.digit) {
            (given @ 1.., _) => format!("given {}", self.digits.symbol(given)),
            (_, Some(digit)) => named(digit),
            _ if self.notes.marks.is_empty() => "empty".to_owned(),
            _ => format!("candidates {}", Vec::from_iter(self.marks().map(named)).join(", ")),
        };
        self.notes.tint.map_or(content.clone(), |role| format!("{content}, {role} cell"))
    }

    fn writing(&self) -> Markup {
        let text = |at: Point, size: i32, class: String, text: String| {
            html! {
                text class=(class) x=(at.x) y=(at.y + size * 36 / 100) font-size=(size) { (text) }
            }
        };
        if let Some((digit, role)) = self.notes.digit {
            let size = self.digits.size_within(CELL * 62 / 100);
            return text(self.middle, size, format!("digit {role}"), self.digits.symbol(digit));
        } else if self.notes.marks.len() > MOST_MARKS {
            return text(
                self.middle,
                30,
                "mark plain".into(),
                format!("({})", self.notes.marks.len()),
            );
        }
        // Each mark has its own place, if there is room for all. Cages and signs take a cell's edges.
        let layout = self.digits.puzzle.layout();
        let has_own_place = layout.side() <= MOST_MARKS;
        let places =
            if has_own_place { layout.side() } else { self.notes.marks.len().max(4) } as i32;
        let (room, lowered) = if layout.constraints().is_empty() { (84, 0) } else { (63, 6) };
        let gap = room / marks_across(places).max(3);
        html! {
            @for (index, (digit, role)) in (0..).zip(self.marks()) {
                @let place = if has_own_place { i32::from(digit) - 1 } else { index };
                @let at = self.middle + mark_offset(place, places, gap) + point(0, lowered);
                @if matches!(role, Role::Placed | Role::Removed | Role::Wrong) {
                    circle class=(role) cx=(at.x) cy=(at.y) r=(gap * 55 / 100) {}
                }
                (text(at, self.digits.size_within(gap * 95 / 100), format!("mark {role}"), self.digits.symbol(digit)))
            }
        }
    }
}

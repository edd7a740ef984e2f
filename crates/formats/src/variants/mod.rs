//! The formats in which setters share puzzles with cages, lines and dots. Each holds a whole puzzle
//! in one piece of text, and is known by its look alone.
//!
//! | Format | Looks like | Read in |
//! |---|---|---|
//! | Short killer | 81 sums and arrows: `G<<L<K<L<^G>^…` | [`short_killer`] |
//! | JSudoku | `3x3::k:` and a number for each cell | [`jsudoku`] |
//! | Solo | `3x3:b3_1a5d4…` | [`solo`] |
//! | Interactive Sudoku Solver | `.Cage~15~R2C5~R3C5.AntiKnight` | [`constraint_string`], [`iss`] |
//! | f-puzzles | Its JSON, or that packed: `N4Ig…` | [`fpuzzles`] |
//!
//! The last two may also stand in a [`link`], and any puzzle in a [`page_link`].
//! Each is a puzzle a line, and may fill the puzzle's
//! column of a table. A drawing, prose or a rule that nonet lacks puts the puzzle in doubt.
//! [`site`] writes such links.

pub(crate) mod constraint_string;
mod draft;
mod fpuzzles;
mod iss;
mod jsudoku;
mod link;
mod lz_string;
mod page_link;
pub mod short_killer;
pub(crate) mod site;
mod solo;
mod spelled;
pub(crate) mod stored;

pub(crate) use draft::limited;

use crate::error::excerpt;
use crate::{Column, ReadOptions, Unreadable};
use nonet_escape::terminal;
use nonet_grid::Puzzle;

/// A puzzle in one of these formats.
#[derive(Clone)]
pub(crate) struct Variant {
    pub(crate) puzzle: Puzzle,
    /// The parts of the text that may stand for a rule, and were not applied.
    pub(crate) unapplied: Vec<String>,
    /// The solution that is stored in the text.
    pub(crate) solution: Option<Vec<u8>>,
    /// Whether its layout is only a shape, to which the record may add boxes or regions.
    pub(crate) is_shape_only: bool,
    /// What else the text holds, such as a title.
    columns: Vec<Column<'static>>,
}

impl From<Puzzle> for Variant {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            unapplied: Vec::new(),
            solution: None,
            is_shape_only: false,
            columns: Vec::new(),
        }
    }
}

/// One of the ways to write such a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Notation {
    ShortKiller,
    JSudoku,
    Solo,
    ConstraintString,
    PackedFPuzzles,
    FPuzzles,
    Link,
}

impl Notation {
    /// The format that `text` has the look of.
    pub(crate) fn of(text: &str) -> Option<Self> {
        let word = first_word(text);
        Some(match word {
            _ if fpuzzles::is_json(text.trim_start()) => Self::FPuzzles,
            // Nearly every plain puzzle stops here.
            _ if word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') => return None,
            _ if short_killer::is_one(word) => Self::ShortKiller,
            _ if jsudoku::is_one(word) => Self::JSudoku,
            _ if solo::is_one(word) => Self::Solo,
            _ if link::is_link(word) => Self::Link,
            _ if constraint_string::is_one(word) => Self::ConstraintString,
            _ if fpuzzles::is_packed(word) => Self::PackedFPuzzles,
            _ => return None,
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::ShortKiller | Self::JSudoku => "killer cages",
            Self::Solo => "a game ID of Solo",
            Self::ConstraintString => "a constraint string",
            Self::PackedFPuzzles | Self::FPuzzles => "an f-puzzles puzzle",
            Self::Link => "a link to a puzzle",
        }
    }

    /// Where the puzzle ends in `text`. A name, a solution or a comment may follow it.
    pub(crate) fn end(self, text: &str) -> usize {
        let word_end = text.len() - text.trim_start().len() + first_word(text).len();
        match self {
            Self::FPuzzles => text.len(),
            // It may have spaces between its items.
            Self::ConstraintString => text.split('#').next().unwrap_or(text).trim_end().len(),
            // Unlike a link, a killer holds no delimiter, so one that follows starts the next
            // field.
            Self::JSudoku => text.find([',', ';']).map_or(word_end, |at| at.min(word_end)),
            Self::Solo => word_end - first_word(text).len() + solo::length(first_word(text)),
            _ => word_end,
        }
    }

    /// Reads `text`, if the `options` allow constraints.
    pub(crate) fn read(self, text: &str, options: &ReadOptions) -> Result<Variant, Unreadable> {
        let (text, rest) = text.split_at(self.end(text));
        let (text, rest) = (text.trim_start(), rest.trim());
        match self {
            _ if options.houses_only && self != Self::Solo => {
                Err(Unreadable::ConstraintsNotAllowed { name: self.name() })
            }
            // In the puzzle's own field it would be lost, and it may be a rule.
            _ if !rest.is_empty() && !rest.starts_with('#') => {
                Err(fault(format!("found {:?} after the puzzle, in its field", excerpt(rest))))
            }
            Self::ShortKiller => short_killer::read(text).map(Variant::from),
            Self::JSudoku => jsudoku::read(text),
            Self::Solo => solo::read(&link::decoded(text)),
            Self::ConstraintString => iss::read(text, 9),
            Self::PackedFPuzzles => fpuzzles::read_packed(&link::decoded(text)),
            Self::FPuzzles => fpuzzles::read_json(text),
            Self::Link => link::read(text),
        }
    }
}

/// Reads constraints that stand beside a grid of this `side`.
pub(crate) fn read_beside(
    text: &str,
    side: usize,
    options: &ReadOptions,
) -> Result<Variant, Unreadable> {
    let variant = match Notation::of(text) {
        None | Some(Notation::ConstraintString) => iss::read(text, side)?,
        Some(notation) => notation.read(text, options)?,
    };
    match variant.puzzle.layout().side() {
        _ if variant.puzzle.layout().shape().is_some() => Err(Unreadable::constraints(
            "constraints with a shape of their own must hold the givens too",
        )),
        other if other == side => Ok(variant),
        other => Err(Unreadable::constraints(format!(
            "the constraints are for a {other}x{other}, but the grid is {side}x{side}"
        ))),
    }
}

/// The text before a constraint string in `text`, that string, and the text after it. `None` unless
/// there is such other text.
pub(crate) fn items_beside(text: &str) -> Option<[&str; 3]> {
    let items = constraint_string::find(text)?;
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '#');
    let (before, after) = (&text[..items.start], &text[items.end..]);
    // The other program writes an empty item as a lone dot.
    let before = before.strip_prefix('.').filter(|rest| rest.is_empty()).unwrap_or(before);
    let [before, after] = [before, after].map(|part| part.trim_matches(is_gap));
    let is_inside = matches!(Notation::of(text), Some(Notation::Link | Notation::FPuzzles));
    (!is_inside && before.len() + after.len() > 0).then(|| [before, &text[items], after])
}

/// The puzzle in `text`, if its format has room for a title or a solution.
fn with_extras(text: &str) -> Option<Variant> {
    let has_extras = |one: &Notation| {
        matches!(one, Notation::FPuzzles | Notation::PackedFPuzzles | Notation::Link)
    };
    Notation::of(text).filter(has_extras)?.read(text, &ReadOptions::new()).ok()
}

/// Adds the title, the author and so on of the puzzle in `text`, if it has them. A solution that
/// the `columns` already have comes before its own.
pub(crate) fn add_columns(text: &str, columns: &mut Vec<Column<'_>>) {
    let Some(variant) = with_extras(text) else { return };
    columns.extend(variant.columns);
    let is_new = columns.iter().all(|column| column.name() != "solution");
    if let Some(cells) = variant.solution.filter(|_| is_new) {
        let between = if variant.puzzle.layout().side() > 9 { "," } else { "" };
        let text = Vec::from_iter(cells.iter().map(u8::to_string)).join(between);
        columns.push(Column::new("solution", text));
    }
}

/// The solution that is stored within the puzzle in `text`.
pub(crate) fn solution(text: &str) -> Option<Vec<u8>> {
    with_extras(text)?.solution
}

fn first_word(text: &str) -> &str {
    // Most text is one word. A fold vectorises; a search that stops early does not.
    match text.bytes().fold(true, |all, byte| all & byte.is_ascii_graphic()) {
        true => text,
        false => text.split_whitespace().next().unwrap_or_default(),
    }
}

fn fault(cause: impl Into<String>) -> Unreadable {
    // The cause may quote the input.
    Unreadable::Syntax { cause: terminal::safe(&cause.into()).into_owned() }
}

/// The fault of a rule that cannot be left out, since it changes what the others mean.
fn unsupported(rule: &str) -> Unreadable {
    let cause = format!("the puzzle has the rule {:?}, which is not supported", excerpt(rule));
    Unreadable::constraints(cause)
}

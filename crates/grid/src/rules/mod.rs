//! Every named rule. A rule's file has its fields, which are also its JSON, its meaning for the
//! verifier, its primitives for the solvers, its spelling in other programs and its drawing.
//!
//! | To add a rule | Declare it with `rule!`, and implement | And list it under |
//! |---|---|---|
//! | On particular cells | `Definition` | `on_cells` |
//! | Over the whole grid | `GlobalDefinition` | `everywhere` |

mod arrows;
mod automaton;
mod between;
mod cages;
mod candidates;
mod choice;
mod classes;
mod connected;
mod contains;
mod copies;
mod counting;
mod doppelganger;
mod dots;
mod extremes;
mod flatmates;
mod full_rank;
mod indexing;
mod moves;
mod negative;
mod pairs;
mod regex;
mod renban;
mod sandwich;
mod skyscraper;
mod sum_line;
mod sums;
mod thermometer;
mod whisper;

pub use {
    arrows::*, automaton::*, between::*, cages::*, candidates::*, choice::*, classes::*,
    connected::*, contains::*, copies::*, counting::*, doppelganger::*, dots::*, extremes::*,
    flatmates::*, full_rank::*, indexing::*, moves::*, negative::*, pairs::*, regex::*, renban::*,
    sandwich::*, skyscraper::*, sum_line::*, sums::*, thermometer::*, whisper::*,
};

// What the rules' files are written with.
use crate::constraint::declare::{Cells, list_rules, rule};
#[cfg(feature = "serde")]
use crate::constraint::declare::{is_default, usual};
use crate::constraint::draft::{Draft, Drafter};
use crate::constraint::fit::{
    Fault, all_different, known_values, needs, repeated, side_by_side, whole_line,
};
use crate::constraint::{Definition, GlobalDefinition, Lowering, Turns, weighted};
use crate::verify::FullGrid;
use crate::{Form, Joins, Layout, LayoutError, Line, Mark, Position, Spelling, Stroke};

list_rules! {
    on_cells {
        Cage = "cage",
        Thermometer = "thermometer",
        Arrow = "arrow",
        LittleKiller = "little-killer",
        Sandwich = "sandwich",
        RegionSum = "region-sum",
        WhiteDot = "white-dot",
        BlackDot = "black-dot",
        Xv = "xv",
        GreaterThan = "greater-than",
        Minimum = "minimum",
        Maximum = "maximum",
        Whisper = "whisper",
        Renban = "renban",
        Between = "between",
        Palindrome = "palindrome",
        Clones = "clone",
        Quadruple = "quadruple",
        Odd = "odd",
        Even = "even",
        Candidates = "candidates",
        SlowThermometer = "slow-thermometer",
        DoubleArrow = "double-arrow",
        Zipper = "zipper",
        SumLine = "sum-line",
        Entropic = "entropic",
        Modular = "modular",
        Nabner = "nabner",
        Lockout = "lockout",
        Lunchbox = "lunchbox",
        RellikCage = "rellik-cage",
        EqualityCage = "equality-cage",
        XSum = "x-sum",
        Skyscraper = "skyscraper",
        HiddenSkyscraper = "hidden-skyscraper",
        NumberedRoom = "numbered-room",
        FullRank = "full-rank",
        RowIndex = "row-index",
        ColumnIndex = "column-index",
        BoxIndex = "box-index",
        ValueIndex = "value-index",
        Contains = "contains",
        LookAndSay = "look-and-say",
        CountingCircles = "counting-circles",
        CountDistinct = "count-distinct",
        SameValues = "same-values",
        EqualSums = "equal-sums",
        Connected = "connected",
        Doppelganger = "doppelganger",
        WeightedSum = "sum",
        Pairs = "pairs",
        Regex = "regex",
        StateMachine = "automaton",
        Choice = "choice",
    }
    houses {
        /// The two long diagonals are houses.
        X = "x": "No digit repeats on either long diagonal.",
        /// Square windows one cell in from the edge and one cell apart are houses.
        /// They have the size of a default box, and the side must be a square.
        Windoku = "windoku": "No digit repeats in a shaded square.",
        /// The long diagonal from the top left is a house.
        FallingDiagonal = "falling-diagonal": "No digit repeats on the diagonal from the top left.",
        /// The long diagonal from the bottom left is a house.
        RisingDiagonal = "rising-diagonal": "No digit repeats on the diagonal from the bottom left.",
        /// The cells that have the same place in their boxes are a house. The layout needs boxes
        /// that are as large as a row.
        DisjointGroups = "disjoint-groups": "Cells with the same place in their boxes differ.",
    }
    everywhere {
        AntiKnight = "anti-knight",
        AntiKing = "anti-king",
        NonConsecutive = "non-consecutive",
        NegativeWhite = "negative-white",
        NegativeBlack = "negative-black",
        NegativeXv = "negative-xv",
        AntiTaxicab = "anti-taxicab",
        GlobalEntropy = "global-entropy",
        GlobalModular = "global-modular",
        DutchFlatmates = "dutch-flatmates",
        SameHouseDigits = "same-house-digits",
        NoRankTies = "no-rank-ties",
    }
}

impl Rule {
    /// All the names, for a message.
    pub(crate) fn names() -> String {
        Self::ALL.iter().map(|rule| rule.name()).collect::<Vec<_>>().join(", ")
    }
}

/// Case and hyphens do not matter: `AntiKnight` is `anti-knight`.
impl std::str::FromStr for Rule {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        let rule = Self::ALL.iter().find(|rule| crate::named::is_spelled(rule.name(), text));
        rule.copied().ok_or_else(|| LayoutError::UnknownRule(text.to_owned()))
    }
}

/// One of each two opposite steps to a cell beside another, so that each pair is met once.
const SIDEWAYS: [(isize, isize); 2] = [(0, 1), (1, 0)];

/// Each two cells of `line` that are `apart` places apart.
fn apart(line: &[Position], apart: usize) -> impl Iterator<Item = [Position; 2]> {
    line.iter().zip(line.iter().skip(apart)).map(|(&a, &b)| [a, b])
}

/// Each two cells of the grids that are one of the `steps` apart.
fn a_step_apart<'a>(
    layout: &'a Layout,
    steps: &'a [(isize, isize)],
) -> impl Iterator<Item = [Position; 2]> + 'a {
    let from = move |cell| steps.iter().filter_map(move |&by| Some([cell, layout.step(cell, by)?]));
    layout.grid_cells().flat_map(from)
}

/// `cells` in reading order, and once each.
fn once_each(cells: &[Position]) -> Vec<Position> {
    crate::house::in_reading_order(cells.iter().copied())
}

/// All the `cells`, or lists of cells, for a sentence.
fn spelled_out(cells: &impl Cells) -> String {
    cells.field().text(usize::MAX)
}

/// The same as [`listed`], with each run of four or more given by its ends.
fn in_ranges(numbers: &[u8]) -> String {
    let run = |run: &[u8]| match run {
        [first, _, _, .., last] => format!("{first}–{last}"),
        _ => listed(run),
    };
    Vec::from_iter(numbers.chunk_by(|a, b| a.checked_add(1) == Some(*b)).map(run)).join(",")
}

fn listed(numbers: &[u8]) -> String {
    Vec::from_iter(numbers.iter().map(u8::to_string)).join(",")
}

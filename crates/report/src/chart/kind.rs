//! The charts that there are, and what to say about each.

use crate::histograms::MOST_CATEGORIES;
use crate::text;

/// One of a report's charts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Chart<'a> {
    /// Each strategy's time against the winner's, by geometric mean over the datasets.
    Ranking,
    /// Puzzles a second on each dataset.
    Throughput,
    /// The distribution of the time for one puzzle.
    Latency,
    /// The share of the puzzles solved against the time allowed for each.
    Solved,
    /// The share of the puzzles on which each strategy is within some factor of the best.
    Profile,
    /// Time against guesses.
    Guesses,
    /// Speed-up against threads.
    Scaling,
    /// Time against the number of givens.
    Clues,
    /// Time against the side of the grid.
    Side,
    /// Time against the [carried column](nonet_records::Run::carried_columns) of this name.
    ///
    /// Numbers are drawn along an axis, in 20 groups if there are over 40 different ones. A column
    /// with words in it, such as `hard` or `4.5+`, is drawn as categories if there are at most 24.
    /// With more, it is drawn without its words if they are the minority. Blanks are left out.
    Column(&'a str),
}

impl<'a> Chart<'a> {
    /// Every chart but those of carried columns, in the order of the HTML page.
    pub const ALL: &'a [Self] = &[
        Self::Ranking,
        Self::Throughput,
        Self::Latency,
        Self::Solved,
        Self::Profile,
        Self::Guesses,
        Self::Scaling,
        Self::Clues,
        Self::Side,
    ];

    /// One lower-case word, or the column's name.
    pub const fn name(self) -> &'a str {
        match self {
            Self::Ranking => "ranking",
            Self::Throughput => "throughput",
            Self::Latency => "latency",
            Self::Solved => "solved",
            Self::Guesses => "guesses",
            Self::Scaling => "scaling",
            Self::Clues => "clues",
            Self::Profile => "profile",
            Self::Side => "side",
            Self::Column(name) => name,
        }
    }

    /// What a run must have for this chart to be drawn.
    pub(crate) fn needs(self) -> String {
        let timed = "a strategy that was timed one puzzle at a time";
        match self {
            Self::Ranking | Self::Throughput => "a measured strategy",
            Self::Latency | Self::Solved | Self::Clues => timed,
            Self::Profile => {
                "two strategies that were timed one puzzle at a time, on the same puzzles"
            }
            Self::Side => {
                "grids of two sizes, timed one puzzle at a time, in a run that saved grid_side"
            }
            Self::Guesses => "a strategy that counts its guesses",
            Self::Scaling => "two thread counts or more, as from `nonet bench --threads 1,2,4`",
            Self::Column(_) => {
                return format!(
                    "numbers or at most {MOST_CATEGORIES} different words in it, and {timed}"
                );
            }
        }
        .to_owned()
    }

    /// Safe to print.
    pub(crate) fn heading(self) -> String {
        match self {
            Self::Ranking => "Ranking",
            Self::Throughput => "Throughput by dataset",
            Self::Latency => "Latency",
            Self::Solved => "Puzzles solved against time allowed",
            Self::Guesses => "Time against guesses",
            Self::Scaling => "Scaling with threads",
            Self::Clues => "Time against clues",
            Self::Profile => "Performance profile",
            Self::Side => "Time against the grid's side",
            Self::Column(name) => return format!("Time against {}", text::shorten(name, 30)),
        }
        .to_owned()
    }

    pub(super) fn caption(self) -> String {
        match self {
            Self::Ranking => {
                "Time for a puzzle as a multiple of the winner's, by geometric mean over the \
                 datasets. Shorter is faster."
            }
            Self::Throughput => "Puzzles a second over a whole dataset. Further right is faster.",
            Self::Latency => {
                "The time for one puzzle solved alone. Each shape runs from the fastest puzzle to \
                 the slowest and is thickest where most lie. A few puzzles get a stroke each \
                 instead. The marker and the figure are the median."
            }
            Self::Solved => {
                "The share of the puzzles tried that would be answered if each were allowed this \
                 long. Time-outs and failures keep a line below 100%."
            }
            Self::Profile => {
                "The share of the puzzles that each strategy answered within this multiple of the \
                 best time for that puzzle, each solved alone. The left edge shows how often it was \
                 the fastest, and the right edge how often it answered at all."
            }
            Self::Side => {
                "The geometric mean time of the puzzles with this side, each solved alone. Each \
                 dataset weighs the same, and a side is left out for a strategy that lacks one."
            }
            Self::Guesses => {
                "The geometric mean time of the answered puzzles that took about the same number \
                 of guesses. A lower line has cheaper guesses; a shorter one needs fewer."
            }
            Self::Scaling => {
                "Throughput as a multiple of that with the fewest threads. The grey line is perfect \
                 scaling. Rows with time-outs or failures are left out."
            }
            Self::Clues => {
                "The geometric mean time of the puzzles with about the same number of clues, each \
                 solved alone."
            }
            Self::Column(name) => {
                return format!(
                    "The geometric mean time of the puzzles with about the same {name}, each \
                     solved alone. Blanks are left out, and so are words on an axis of numbers."
                );
            }
        }.to_owned()
    }
}

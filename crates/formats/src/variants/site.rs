//! Writes the links that [`link`](super::link) reads.

use super::{fpuzzles, iss, lz_string};
use nonet_grid::{ConstraintKind, PuzzleView, listed_with};

/// Chromium opens no longer address.
const LONGEST_LINK: usize = 2 << 20;

/// A program on the web, which opens a link that holds a whole puzzle.
///
/// ```
/// use nonet_formats::{Extras, Site, grid::Puzzle};
///
/// let puzzle: Puzzle = "1..4............".parse()?;
/// let link = Site::Iss.link(puzzle.view(), Extras::default())?;
/// assert!(link.address.ends_with("?q=.Shape~4x4.~R1C1_1~R1C4_4"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Site {
    /// f-puzzles, where puzzles are set.
    FPuzzles,
    /// SudokuPad, where they are played.
    SudokuPad,
    /// Interactive Sudoku Solver.
    Iss,
}

/// What a link holds beside its puzzle, if the site [has room](Site::has_extras). Empty text is
/// left out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras<'a> {
    /// The puzzle's title.
    pub title: &'a str,
    /// Who set it.
    pub author: &'a str,
    /// The setter's own words for the rules.
    pub ruleset: &'a str,
    /// The digits that a player's answer is checked against. The caller has verified them.
    pub solution: Option<&'a [u8]>,
    /// Whether the solution is what was asked for. f-puzzles then shows it, and Interactive Sudoku
    /// Solver gets it as givens. SudokuPad keeps it from the player either way.
    pub is_solved: bool,
}

/// A link to a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The whole address, from `https://` on.
    pub address: String,
    /// The rules that f-puzzles shows, but that its solver applies only with a user script.
    pub scripted: Vec<&'static str>,
}

/// Why a puzzle has no link. Displays as `f-puzzles lacks the rule lunchbox`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} lacks {what}", site.title())]
pub struct NoLink {
    site: Site,
    what: String,
}

/// What a site lacks, in words that complete a [`NoLink`].
pub(super) type Lack = String;

/// The lack of some `kinds` of rule, if there are any.
pub(super) fn lacking(mut kinds: Vec<ConstraintKind>) -> Result<(), Lack> {
    kinds.sort_by_cached_key(|&kind| kind as usize);
    kinds.dedup();
    match &Vec::from_iter(kinds.iter().map(|kind| kind.name()))[..] {
        [] => Ok(()),
        [only] => Err(format!("the rule {only}")),
        several => Err(format!("the rules {}", listed_with("and", several))),
    }
}

impl Site {
    /// Every site.
    pub const ALL: [Self; 3] = [Self::FPuzzles, Self::SudokuPad, Self::Iss];

    /// Its name as a format.
    pub const fn name(self) -> &'static str {
        match self {
            Self::FPuzzles => "fpuzzles",
            Self::SudokuPad => "sudokupad",
            Self::Iss => "iss",
        }
    }

    /// Its name for people.
    pub const fn title(self) -> &'static str {
        match self {
            Self::FPuzzles => "f-puzzles",
            Self::SudokuPad => "SudokuPad",
            Self::Iss => "Interactive Sudoku Solver",
        }
    }

    /// Whether its links have room for a title, an author, words for the rules and a stored
    /// solution.
    pub const fn has_extras(self) -> bool {
        !matches!(self, Self::Iss)
    }

    /// The link that opens `puzzle` there. It reads back as a puzzle with the same solutions.
    ///
    /// # Errors
    /// If the site lacks the puzzle's size, its shape or one of its rules.
    pub fn link(self, puzzle: PuzzleView<'_>, extras: Extras<'_>) -> Result<Link, NoLink> {
        self.try_link(puzzle, extras).map_err(|what| NoLink { site: self, what })
    }

    fn try_link(self, puzzle: PuzzleView<'_>, extras: Extras<'_>) -> Result<Link, Lack> {
        let too_long = || "room for so long a link".to_owned();
        let mut scripted = Vec::new();
        let address = if self == Self::Iss {
            let solved = extras.solution.filter(|_| extras.is_solved);
            let solved = solved.and_then(|cells| PuzzleView::new(puzzle.layout(), cells).ok());
            // The site decodes the address once, and then the names in it once more.
            let items = iss::write(solved.unwrap_or(puzzle))?.replace('%', "%25");
            format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={items}")
        } else {
            let (json, drawn) = fpuzzles::write(puzzle, extras, self)?;
            let packed = lz_string::pack(&json).ok_or_else(too_long)?;
            if self == Self::FPuzzles {
                scripted = drawn;
                // Its own links escape nothing.
                format!("https://www.f-puzzles.com/?load={packed}")
            } else {
                // Two slashes in a path may arrive as one.
                let packed = packed.replace('/', "%2F").replace('+', "%2B").replace('=', "%3D");
                format!("https://sudokupad.app/fpuzzles{packed}")
            }
        };
        (address.len() <= LONGEST_LINK).then_some(Link { address, scripted }).ok_or_else(too_long)
    }
}

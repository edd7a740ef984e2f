//! Reads texts that each hold one puzzle, such as the strings that a program passes to a library.

use super::Reader;
use super::format::plain;
use crate::{ReadError, ReadOptions, Unreadable};
use nonet_grid::{Alphabet, Layout, Puzzle};
use std::borrow::Cow;
use std::sync::{Mutex, OnceLock, PoisonError};

/// Building a layout of up to this side takes longer than solving a puzzle in it, so it is kept.
const LARGEST_KEPT_SIDE: usize = 16;

/// Reads a text that holds one puzzle, in any format that a [`Reader`] takes. Keep one for many
/// texts: a plain line then costs no detection and no new layout.
///
/// ```
/// use nonet_formats::{ReadOptions, SingleReader};
///
/// let reader = SingleReader::new(ReadOptions::new());
/// let (line, _) = reader.read("1..4.4.....1.1..")?;
/// assert_eq!(reader.read("[[1,0,0,4],[0,4,0,0],[0,0,0,1],[0,1,0,0]]")?.0, line);
/// # Ok::<(), nonet_formats::Unreadable>(())
/// ```
#[derive(Debug)]
pub struct SingleReader {
    options: ReadOptions,
    sides: [OnceLock<Box<Side>>; LARGEST_KEPT_SIDE + 1],
    /// The last of the larger layouts, which take too much memory to keep them all.
    large: Mutex<Option<Layout>>,
}

/// What all the plain puzzles of one side share.
#[derive(Debug)]
struct Side {
    layout: Result<Layout, Unreadable>,
    alphabet: Option<Alphabet>,
    /// The digit of each byte, where the blank is a dot and where it is a zero.
    digits: OnceLock<[[u8; 256]; 2]>,
}

impl SingleReader {
    /// Reads with these `options`.
    pub fn new(options: ReadOptions) -> Self {
        Self { options, sides: Default::default(), large: Mutex::default() }
    }

    /// The options that it reads with.
    pub fn options(&self) -> &ReadOptions {
        &self.options
    }

    /// The puzzle, and the symbols that it is written in unless it is in numbers.
    ///
    /// # Errors
    /// Unless the text holds exactly one puzzle.
    pub fn read(&self, text: &str) -> Result<(Puzzle, Option<Cow<'_, Alphabet>>), Unreadable> {
        if let Some((puzzle, alphabet)) = self.read_plain(text) {
            return Ok((puzzle, Some(Cow::Borrowed(alphabet))));
        }
        let fault = |error: ReadError| Unreadable::syntax(error.to_string());
        let mut records = Reader::new(text.as_bytes(), &self.options).map_err(fault)?.records();
        let record = records.next().unwrap_or(Err(ReadError::NoPuzzle)).map_err(fault)?;
        let alphabet = record.alphabet().cloned().map(Cow::Owned);
        let puzzle = record.into_puzzle()?;
        records.next().map_or(Ok((puzzle, alphabet)), |_| Err(Unreadable::SeveralPuzzles))
    }

    /// Like [`read`](Self::read), but only if the text is a line of the usual symbols and blanks.
    pub fn read_plain(&self, text: &str) -> Option<(Puzzle, &Alphabet)> {
        let mut givens = Vec::new();
        let (layout, alphabet) = self.append_plain(text, &mut givens)?;
        Some((Puzzle::new(layout.clone(), givens).ok()?, alphabet))
    }

    /// Like [`read_plain`](Self::read_plain), and appends the puzzle's `givens` to those of others.
    #[inline]
    pub fn append_plain(&self, text: &str, givens: &mut Vec<u8>) -> Option<(&Layout, &Alphabet)> {
        let ReadOptions {
            format: None,
            symbols: None,
            column: None,
            shape: None,
            houses_only: false,
            ..
        } = self.options
        else {
            return None;
        };
        let line = text.trim_ascii_end().as_bytes();
        // A shorter line may be one row of a grid.
        let side =
            self.side([9, 4, 6, 8, 12, 16].into_iter().find(|side| side * side == line.len())?)?;
        let (layout, alphabet) = (side.layout.as_ref().ok()?, side.alphabet.as_ref()?);
        // Past side 9, only its last symbol shows that a line is in the usual alphabet.
        let is_usual = || {
            line.contains(&b'.')
                && alphabet.symbols().last().is_some_and(|last| line.contains(last))
        };
        (layout.side() <= 9 || is_usual()).then_some(())?;
        let tables = side.digits.get_or_init(|| ['.', '0'].map(|one| plain::digits(alphabet, one)));
        // A line with both blanks is left to the reader, since its 0 may be a digit.
        let digits = &tables[usize::from(!line.contains(&b'.'))];
        plain::append_by_table(line, digits, givens).then_some((layout, alphabet))
    }

    /// The layout that the options give a puzzle of this `side`, and its usual symbols.
    ///
    /// # Errors
    /// If the options do not fit the side.
    pub fn layout(&self, side: usize) -> Result<(Layout, Option<Cow<'_, Alphabet>>), Unreadable> {
        if let Some(kept) = self.side(side) {
            return Ok((kept.layout.clone()?, kept.alphabet.as_ref().map(Cow::Borrowed)));
        }
        let mut last = self.large.lock().unwrap_or_else(PoisonError::into_inner);
        let same = last.take().filter(|last| last.side() == side);
        let layout = same.map_or_else(|| self.options.layout(Some(side)), Ok)?;
        Ok((last.insert(layout).clone(), Alphabet::standard(side).map(Cow::Owned)))
    }

    fn side(&self, side: usize) -> Option<&Side> {
        let build = || {
            let layout = self.options.layout(Some(side)).map_err(Unreadable::from);
            Box::new(Side { layout, alphabet: Alphabet::standard(side), digits: OnceLock::new() })
        };
        Some(self.sides.get(side)?.get_or_init(build))
    }
}

//! The numbers that detection goes by, each with its reason.

/// Nobody collects 2×2s and 3×3s, so a smaller grid is believed only where nothing else fits.
pub(crate) const SMALLEST_SIDE: usize = 4;
/// The cells of that side. Shorter text is never taken for a damaged grid.
pub(crate) const FEWEST_CELLS: usize = SMALLEST_SIDE * SMALLEST_SIDE;
/// The side to expect until an input shows otherwise.
pub(crate) const CLASSIC_SIDE: usize = 9;
/// The cells of that side.
pub(crate) const CLASSIC_CELLS: usize = CLASSIC_SIDE * CLASSIC_SIDE;
/// Numerals and letters run out at 36, so a longer word is no row.
pub(crate) const LONGEST_SYMBOL_ROW: usize = 36;
/// A row of the largest side, and a label.
pub(crate) const LONGEST_NUMBER_ROW: usize = 256;
/// A lone list in brackets with fewer cells than this is taken for one row of a drawing. From here
/// on it is taken for a whole grid, since an 8×8 has this many.
pub(crate) const LONGEST_BRACKETED_ROW: usize = 64;
/// SHA-256 in hexadecimal. A longer word of letters and numerals is a grid.
pub(crate) const LONGEST_HASH: usize = 64;
/// The numerals in the largest digit, 255.
pub(crate) const LONGEST_CELL: usize = 3;
/// The most numerals in a line that only counts the puzzles. With more, the line could be a row of
/// a 9×9 that has lost a cell.
pub(crate) const LONGEST_COUNT: usize = 7;
/// A side and a box shape, as in `144 12 12`, with room to spare.
pub(crate) const LONGEST_HEADING: usize = 12;
/// The ids and labels that may stand before separated cells, or the ratings after them.
pub(crate) const MOST_OTHER_FIELDS: usize = 4;
/// The keys of an object among which its puzzle stands. One with more is a map of records.
pub(crate) const MOST_KEYS: usize = 32;

/// The repeated digits that typos may put in one row. A whole puzzle has more.
pub(crate) const ROW_TYPOS: usize = 4;
/// The repeated digits that typos may put in the columns of one grid.
pub(crate) const COLUMN_TYPOS: usize = 2;
/// It takes this many rows to call an input a drawing. Fewer short lines may be damaged puzzles at
/// the start of a file with a puzzle a line.
pub(crate) const FEWEST_ROWS: usize = SMALLEST_SIDE;
/// The triples that show a list of givens: more than a 9×9 has rows with three givens each.
pub(crate) const FEWEST_TRIPLES: usize = 10;
/// 729 symbols are either the pencil marks of a 9×9 or the cells of a 27×27. With fewer digits than
/// this among them, at most one for each of 27 rows, they are taken for a nearly empty 27×27.
pub(crate) const FEWEST_MARKS: usize = 28;

/// How many of an input's first records fix its usual side and spelling. There are enough that a
/// few damaged ones among them do not decide.
pub(crate) const OPENING_RECORDS: usize = 24;
/// The lines of text above a table, with its header. More are prose.
pub(crate) const MOST_TITLES: usize = 64;
/// Detection chooses a format after at most this many rows, which is two of the largest grids.
pub(crate) const MOST_ROWS: usize = 2 * LONGEST_NUMBER_ROW + 2;
/// The bytes of a line that show whether it opens a document, and of an input whether it is text.
pub(crate) const OPENING_BYTES: usize = 4096;

/// A fraction that a count must reach.
#[derive(Clone, Copy)]
pub(crate) struct Share(usize, usize);

impl Share {
    pub(crate) fn is_met(self, part: usize, whole: usize) -> bool {
        part * self.1 >= whole * self.0
    }
}

/// The numerals and blanks in a grid without letters. The rest are typos.
pub(crate) const NUMERIC: Share = Share(9, 10);
/// The symbols and blanks in a grid with letters. It may have fewer typos than one of numerals, or
/// prose would pass for it.
pub(crate) const LETTERED: Share = Share(19, 20);
/// The blanks that set a grid apart from a word or a hash, where `0` is one symbol in sixteen.
pub(crate) const BLANKS: Share = Share(1, 4);
/// The blanks that show a row whatever else is in it.
pub(crate) const ROW_BLANKS: Share = Share(1, 3);
/// The sound cells in a row with typos.
pub(crate) const SOUND_CELLS: Share = Share(3, 4);
/// The rows of a drawing, or the groups in a row, that must have the same length for the others to
/// count as damaged.
pub(crate) const REGULAR: Share = Share(2, 3);
/// The control characters in a binary file. Random bytes have one in ten.
pub(crate) const CONTROLS: Share = Share(1, 24);

pub(crate) fn is_most(part: usize, whole: usize) -> bool {
    2 * part > whole
}

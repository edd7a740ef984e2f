//! Finds the grids in a text, whatever is written around them.
//!
//! The text is cut into *runs*: cells with nothing but punctuation between them. Rows that follow
//! each other closely make a *block*, and a block of the right height is a grid.

use super::prose::{Remark, remarks};
use super::{filled, words};
use nonet_grid::Alphabet;
use std::ops::Range;

/// More letters than this between two rows are a sentence, which ends their block.
pub(super) const LONGEST_LABEL: usize = 12;

/// The words before a row may hold a label, as in "Wait, I think row 7 should be", if they are
/// no more than this many.
const MOST_LABEL_WORDS: usize = 10;

/// What a label says that a line of cells is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum House {
    Row,
    Column,
    Box,
}

/// A house and its number, as in `Column 3:`.
type Label = Option<(House, usize)>;

/// A grid, or else cells that make none.
#[derive(Default)]
pub(super) struct Piece {
    pub(super) cells: Vec<u8>,
    pub(super) span: Range<usize>,
    /// The label of its first row.
    pub(super) label: Label,
    /// Whether a remark or a tick follows its first row.
    pub(super) has_remark: bool,
}

struct Run<'a> {
    words: Vec<&'a str>,
    span: Range<usize>,
    letters_before: usize,
}

struct Row {
    cells: Vec<u8>,
    span: Range<usize>,
    label: Label,
    /// Whether a word or an empty line comes before it, so that a grid may start here.
    is_set_off: bool,
    /// Whether more rows follow it on its line.
    has_more: bool,
}

/// Finds the square grids of one side and alphabet.
pub(super) struct GridFinder {
    side: usize,
    alphabet: Option<Alphabet>,
}

impl GridFinder {
    pub(super) fn new(side: usize, alphabet: Option<&Alphabet>) -> Self {
        Self { side, alphabet: alphabet.cloned().or_else(|| Alphabet::standard(side)) }
    }

    pub(super) fn has_only_cells(&self, text: &str) -> bool {
        text.split(|c| !self.is_in_word(c)).all(|word| self.is_cells(word))
    }

    /// The grids and the parts of grids in `text`, in order.
    pub(super) fn pieces(&self, text: &str) -> Vec<Piece> {
        let side = self.side;
        let size = side * side;
        let (mut pieces, mut block) = (Vec::new(), Vec::<Row>::new());
        let (mut gap_start, mut letters) = (0, 0);
        for Run { words, span, letters_before } in self.runs(text) {
            letters += letters_before;
            // It is a label, a number in a sentence, or a stray full stop.
            if words.iter().map(|word| word.len()).sum::<usize>() < side.min(4) {
                continue;
            }
            let gap = &text[gap_start..span.start];
            let with_first_word = &text[gap_start..span.start + words[0].len()];
            let rows = (self.rows(&words).map(|cells| (cells, label(gap))))
                .or_else(|| self.numbered_row(&words, label(with_first_word), &block))
                .or_else(|| Some((self.rows_before_full_stop(&words)?, label(gap))));
            match rows {
                // A line may show a row of the puzzle, and then the same row filled in.
                Some((cells, None))
                    if !gap.contains('\n')
                        && block.last().is_some_and(|row| fills_in(&cells, &row.cells)) =>
                {
                    let last = block.len() - 1;
                    (block[last].cells, block[last].span.end) = (cells, span.end);
                }
                Some((mut cells, label)) if cells.len() % size != 0 => {
                    if fills_in(&cells[side..], &cells[..side]) {
                        cells.drain(..side);
                    }
                    let follows = match (block.last().and_then(|row| row.label), label) {
                        (Some((house, number)), Some(next)) => {
                            let is_near = letters <= LONGEST_LABEL || gap.lines().count() <= 3;
                            is_near && next == (house, number + 1)
                        }
                        (last, next) => last == next && letters <= LONGEST_LABEL,
                    };
                    if !follows {
                        self.close(text, &mut block, &mut pieces);
                    }
                    // A grid may be followed at once by "1 2 3 4 5 6 7 8 9 are in each row".
                    let is_afterword =
                        counts_up(&cells) && block.len() == side && !counts_up(&block[0].cells);
                    let is_set_off = letters > 1 || has_empty_line(gap) || is_afterword;
                    // After a label, a second row on the line is only the first one sorted.
                    let most = if label.is_some() { 1 } else { usize::MAX };
                    block.extend(cells.chunks(side).take(most).enumerate().map(|(at, row)| Row {
                        cells: row.to_vec(),
                        span: span.clone(),
                        label,
                        is_set_off: is_set_off && at == 0,
                        has_more: cells.len() > side,
                    }));
                }
                _ => {
                    self.close(text, &mut block, &mut pieces);
                    let piece = |cells| Piece { cells, span: span.clone(), ..Piece::default() };
                    match rows {
                        Some((grids, _)) => {
                            pieces.extend(grids.chunks(size).map(|grid| piece(grid.to_vec())));
                        }
                        None => pieces.push(piece(self.symbols(&words))),
                    }
                }
            }
            (gap_start, letters) = (span.end, 0);
        }
        self.close(text, &mut block, &mut pieces);
        pieces
    }

    fn runs<'a>(&self, text: &'a str) -> Vec<Run<'a>> {
        let (mut runs, mut at) = (Vec::<Run<'a>>::new(), 0);
        let (mut is_open, mut letters, mut brackets) = (false, 0, 0_usize);
        while let Some(offset) = text[at..].find(|c| self.is_in_word(c)) {
            let (gap, rest) = text[at..].split_at(offset);
            let (word, after) =
                rest.split_at(rest.find(|c| !self.is_in_word(c)).unwrap_or(rest.len()));
            let span = at + offset..at + offset + word.len();
            at = span.end;
            for symbol in gap.bytes() {
                match symbol {
                    b'[' => brackets += 1,
                    b']' => brackets = brackets.saturating_sub(1),
                    // A list may be wrapped anywhere, or have a line for each cell.
                    b'\n' | b'\r' if brackets > 0 => {}
                    b'\n' | b'\r' | b':' | b'=' => is_open = false,
                    _ => {}
                }
            }
            let is_tag = after.starts_with('>') && gap.trim_end_matches('/').ends_with('<');
            if (is_tag || gap.ends_with('\\')) && word.starts_with(char::is_lowercase) {
                // Markup such as `\textbf` or `<td>` may stand between the cells of a row.
                continue;
            } else if !self.is_cells(word) {
                (is_open, letters, brackets) = (false, letters + word.len(), 0);
                continue;
            }
            let is_negative =
                gap.strip_suffix('-').is_some_and(|gap| gap.ends_with([' ', ',', '[']));
            let word = if is_negative { "." } else { word };
            match runs.last_mut().filter(|_| is_open) {
                Some(run) => {
                    run.words.push(word);
                    run.span.end = span.end;
                }
                None => runs.push(Run { words: vec![word], span, letters_before: letters }),
            }
            (is_open, letters) = (true, 0);
        }
        runs
    }

    fn is_in_word(&self, symbol: char) -> bool {
        symbol.is_alphanumeric() || self.cell(symbol).is_some()
    }

    /// Lower-case words such as `a` and `face` are prose, unless they are as long as a row.
    fn is_cells(&self, word: &str) -> bool {
        let is_prose =
            word.len() < self.side && word.len() > 1 && word.contains(char::is_lowercase);
        !is_prose && word.chars().all(|c| self.cell(c).is_some())
    }

    fn cell(&self, symbol: char) -> Option<u8> {
        self.alphabet.as_ref().and_then(|alphabet| alphabet.digit(symbol)).or(match symbol {
            '.' | '_' | '?' | 'x' | 'X' => Some(0),
            _ => symbol.to_digit(10).map(|digit| digit as u8),
        })
    }

    /// Empties `block` into `pieces`. A grid starts and ends only where the rows are set off, so
    /// that a stray row beside it neither spoils it nor becomes part of it.
    fn close(&self, text: &str, block: &mut Vec<Row>, pieces: &mut Vec<Piece>) {
        let side = self.side;
        let mut add = |rows: &[Row]| {
            let Some((first, last)) = rows.first().zip(rows.last()) else { return };
            let gap = rows.get(1).and_then(|next| text.get(first.span.end..next.span.start));
            let remark = gap.and_then(|gap| gap.split_once('\n')).map_or("", |(rest, _)| rest);
            pieces.push(Piece {
                cells: rows.iter().flat_map(|row| &row.cells).copied().collect(),
                span: first.span.start..last.span.end,
                label: first.label,
                has_remark: first.label.is_some() && first.has_more
                    || !remark.contains(['\\', '<'])
                        && remark.contains(|c: char| c.is_alphabetic() || "✓✔✅√".contains(c)),
            });
        };
        // Where the grids in `rows` start, if they hold any. A table may number its columns.
        let grids_in = |rows: Range<usize>| match rows.len() % side {
            0 => Some(rows.start),
            1 if rows.len() > 1 && counts_up(&block[rows.start].cells) => Some(rows.start + 1),
            _ => None,
        };
        let (mut start, mut end) = (0, 0);
        for part in block.chunk_by(|_, next| !next.is_set_off) {
            end += part.len();
            if let Some(first) = grids_in(end - part.len()..end).or_else(|| grids_in(start..end)) {
                add(&block[start..first]);
                block[first..end].chunks(side).for_each(&mut add);
                start = end;
            }
        }
        add(&block[start..]);
        block.clear();
    }

    /// A row that has its number in front, as in a table or a numbered list.
    fn numbered_row(
        &self,
        words: &[&str],
        label: Label,
        block: &[Row],
    ) -> Option<(Vec<u8>, Label)> {
        let (first, rest) = words.split_first()?;
        let number = usize::from(first.trim_end_matches('.').parse::<u8>().ok()?);
        let row = self.rows(rest).or_else(|| self.rows_before_full_stop(rest));
        let row = row.filter(|row| row.len() == self.side)?;
        let is_expected = match block.last().and_then(|row| row.label) {
            Some((_, last)) => number <= 1 || number == last + 1,
            // A last row that starts with 1 and ends in a full stop looks just the same.
            None => number <= 1 && block.len() % self.side != self.side - 1,
        };
        let named = label.filter(|&(_, named)| named == number);
        Some((row, Some(named.or(is_expected.then_some((House::Row, number)))?)))
    }

    /// The cells of `words`, if they make whole rows.
    fn rows(&self, words: &[&str]) -> Option<Vec<u8>> {
        let is_whole = |cells: &Vec<u8>| !cells.is_empty() && cells.len().is_multiple_of(self.side);
        // Where 0 is a symbol, only a number of two figures shows that the cells are numbers.
        let counts_from_zero = self.alphabet.as_ref().is_some_and(|own| own.digit('0').is_some());
        let numbers = words.iter().map(|word| self.number(word)).collect::<Option<Vec<u8>>>();
        let are_numbers = |cells: &Vec<u8>| !counts_from_zero || cells.iter().any(|&cell| cell > 9);
        (numbers.filter(is_whole).filter(are_numbers))
            .or_else(|| Some(self.symbols(words)).filter(is_whole))
    }

    fn symbols(&self, words: &[&str]) -> Vec<u8> {
        words.iter().flat_map(|word| word.chars()).filter_map(|symbol| self.cell(symbol)).collect()
    }

    /// Rows whose last dot ends a sentence, and is no blank.
    fn rows_before_full_stop(&self, words: &[&str]) -> Option<Vec<u8>> {
        let (last, others) = words.split_last()?;
        let last = Some(last.strip_suffix('.')?).filter(|rest| !rest.is_empty());
        self.rows(&[others, last.as_slice()].concat())
    }

    /// One cell written as a number, which an array of floats spells `7.` or `7.0`.
    fn number(&self, word: &str) -> Option<u8> {
        if matches!(word, "." | "_" | "?") {
            return Some(0);
        }
        let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
        // Three figures may also be a box's share of a row.
        let fits = whole.len() <= self.side.ilog10() as usize + 1 || whole == "10";
        let offset = self.alphabet.as_ref().is_some_and(Alphabet::is_numbers_from_zero);
        (fits && fraction.bytes().all(|figure| figure == b'0'))
            .then(|| whole.parse::<u8>().ok()?.checked_add(offset.into()))?
    }
}

/// Whether `row` is 1, 2, 3 and so on.
pub(super) fn counts_up(row: &[u8]) -> bool {
    row.iter().zip(1..).all(|(&digit, place)| usize::from(digit) == place)
}

/// Whether `later` is `row` with blanks filled in. It may miscopy a few digits, whereas another
/// row of the same grid would have none of them in its place.
fn fills_in(later: &[u8], row: &[u8]) -> bool {
    let kept = row.iter().zip(later).filter(|&(&digit, &own)| digit != 0 && digit == own).count();
    later.len() == row.len()
        && filled(later) > filled(row)
        && 2 * kept >= filled(row)
        && (kept > 0 || !later.contains(&0))
}

/// Makes a grid of rows that have sentences between them, if those name each row in its turn.
pub(super) fn with_named_rows_joined(text: &str, side: usize, pieces: Vec<Piece>) -> Vec<Piece> {
    let size = side * side;
    let (mut joined, mut cells) = (Vec::<Piece>::new(), Vec::new());
    // The piece with the first row, and where the text after the last row starts.
    let (mut first, mut end) = (0, 0);
    for piece in pieces {
        // Fewer digits than a row has may be a list of those that it lacks.
        if piece.cells.len() >= side {
            let gap = text.get(end..piece.span.start).unwrap_or_default();
            let is_row = piece.cells.len() == side;
            let takes_back = |&(one, _): &_| {
                matches!(one, Remark::Retract | Remark::RuleOut(..) | Remark::GiveUp)
            };
            if !is_row || !cells.is_empty() && remarks(gap).iter().any(takes_back) {
                cells.clear();
            }
            let last_row = cells.len().saturating_sub(side);
            if is_row && names_row(gap, cells.len() / side + 1) {
                first = if cells.is_empty() { joined.len() } else { first };
                cells.extend(&piece.cells);
            } else if fills_in(&piece.cells, &cells[last_row..]) {
                cells[last_row..].copy_from_slice(&piece.cells);
            } else {
                cells.clear();
            }
            end = piece.span.end;
        }
        joined.push(piece);
        // The last row may yet be filled in.
        if cells.len() == size && !cells[size - side..].contains(&0) {
            let (span, cells) = (joined[first].span.start..end, std::mem::take(&mut cells));
            joined.truncate(first);
            joined.push(Piece { cells, span, label: Some((House::Row, 1)), has_remark: true });
        }
    }
    joined
}

/// Whether `text` speaks of the row with this `number`, as "row 2" or "the second row" does.
fn names_row(text: &str, number: usize) -> bool {
    let ordinals = "first second third fourth fifth sixth seventh eighth ninth";
    let (text, ordinal) = (text.to_ascii_lowercase(), ordinals.split(' ').nth(number - 1));
    Vec::from_iter(words(&text)).windows(2).any(|pair| match *pair {
        ["row", word] => word.parse() == Ok(number),
        [word, "row"] => Some(word) == ordinal,
        _ => false,
    })
}

fn has_empty_line(gap: &str) -> bool {
    gap.split_inclusive('\n').skip(1).any(|line| line.ends_with('\n') && line.trim().is_empty())
}

/// The label, such as `Row 7` or `C3`, on the last line of the text `before` a row.
fn label(before: &str) -> Label {
    let line = before.rsplit('\n').next()?.to_ascii_lowercase();
    let words = Vec::from_iter(words(&line));
    (0..words.len()).filter(|_| words.len() <= MOST_LABEL_WORDS).find_map(|at| {
        let (name, number) = match words[at].find(|c: char| c.is_ascii_digit()) {
            Some(first_figure) => words[at].split_at(first_figure),
            None => (words[at], *words.get(at + 1)?),
        };
        let house = match name {
            "row" | "r" | "line" => House::Row,
            "column" | "col" | "c" => House::Column,
            "box" | "b" | "block" | "subgrid" | "square" | "region" => House::Box,
            _ => return None,
        };
        Some((house, number.parse::<u8>().ok()?.into()))
    })
}

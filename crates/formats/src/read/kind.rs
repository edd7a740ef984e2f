//! Sorts lines into rows, borders and the text around them.

use super::appearance::{is_grid_like, longest_cell_run};
use super::cells::is_entry;
use super::spelling::Context;
use super::text::{self, Token, is_bar, is_delimiter, is_gap, sole_blank};
use super::thresholds::*;
use crate::symbols::is_blank;
use crate::variants;
use std::mem;

/// What a line is, judged on its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An empty line or a comment.
    Gap,
    /// Delimiters alone: a row of blanks in a sheet, or an empty row in any other table.
    Delimiters,
    /// A horizontal line of the frame, or a row of blanks that looks like one.
    Border,
    /// A count, an index or a box size, unless it is a short row.
    Heading,
    Row,
    Status(&'static str),
    Title,
}

pub(crate) fn of(line: &str, context: Context<'_>) -> Kind {
    let is_symbol = |c: char| context.is_given_symbol(c);
    if text::is_empty_row(line) {
        let is_wide = line.matches(is_delimiter).count() + 1 >= SMALLEST_SIDE;
        return if is_wide { Kind::Delimiters } else { Kind::Gap };
    }
    if text::is_comment(line) && !line.starts_with(is_symbol) {
        return Kind::Gap;
    }
    if let Some(word) = text::status_word(line) {
        return Kind::Status(word);
    }
    if variants::short_killer::is_row(line) {
        return Kind::Row;
    }
    if !line.contains(|c: char| c.is_alphanumeric() || is_symbol(c)) {
        let is_horizontal = |c: char| {
            "-=_*~+—¯‾".contains(c) || ('\u{2500}'..='\u{257F}').contains(&c) && !is_bar(c)
        };
        let is_empty_frame = line.matches(is_bar).count() >= 2
            && line.chars().all(is_gap)
            && !line.contains(['[', ']', '(', ')']);
        return match line {
            _ if line.contains(is_horizontal) => Kind::Border,
            _ if is_empty_frame || line.contains('.') => Kind::Row,
            _ if sole_blank(line).is_some() => Kind::Border,
            _ => Kind::Title,
        };
    }
    match heading_numbers(line) {
        _ if is_letter_label(line) && context.demanded_side() != Some(1) => Kind::Title,
        Some(_) => Kind::Heading,
        None if is_row(line, context) || is_sheet_row(line) || is_wide_row(line.trim()) => {
            Kind::Row
        }
        None => Kind::Title,
    }
}

/// Whether `line` is a letter alone, as `A` and `b)` are.
pub(crate) fn is_letter_label(line: &str) -> bool {
    matches!(line.trim().as_bytes(), [letter] | [letter, b':' | b')' | b'.'] if letter.is_ascii_alphabetic())
}

/// The numbers of a line such as `12`, `7.`, `2 3`, `12,3,4` or `9x9`.
pub(super) fn heading_numbers(line: &str) -> Option<Vec<usize>> {
    let bare = line.trim().trim_end_matches([',', ';', '\t', ')', ':']);
    let bare = bare.strip_suffix('.').filter(|number| number.len() < LONGEST_CELL).unwrap_or(bare);
    if bare.len() > LONGEST_HEADING || text::is_tabbed_row(line) {
        return None;
    }
    let is_narrow = [',', ';'].iter().all(|&mark| line.split(mark).count() < SMALLEST_SIDE);
    let texts: Vec<&str> = match bare.split_once('x') {
        Some((height, width)) => vec![height, width],
        None if is_narrow && bare.contains([',', ';']) => bare.split([',', ';']).collect(),
        None => bare.split_whitespace().collect(),
    };
    let is_padded = |text: &str| text.starts_with(['0', '+']) && text.len() >= LONGEST_CELL;
    let number =
        |text: &str| text.parse().ok().filter(|_| text.len() <= LONGEST_COUNT && !is_padded(text));
    (1..SMALLEST_SIDE).contains(&texts.len()).then_some(())?;
    texts.into_iter().map(str::trim).map(number).collect()
}

/// Whether a line with letters or numerals on it is a row, even a damaged one, and not prose.
fn is_row(line: &str, context: Context<'_>) -> bool {
    let is_note = match line.trim().as_bytes() {
        // A date, or a move in Simple Sudoku's saved game.
        [b'1' | b'2', _, _, _, b'-', b'0' | b'1', _, b'-', _, _] => true,
        [b'E'..=b'W', at @ ..] => at.len() <= LONGEST_COUNT && at.iter().all(u8::is_ascii_digit),
        _ => false,
    };
    if is_note || line.contains('/') && !context.is_given_symbol('/') {
        return false;
    }
    let (mut cells, mut blanks, mut odd) = (0, 0, Vec::new());
    // Most rows have only numerals and blanks.
    let is_plain = |c| matches!(c, '0'..='9' | '.') || is_gap(c);
    if line.chars().all(is_plain) {
        return true;
    }
    let words = || text::words(line);
    for word in words() {
        let is_spelled_out = Token::of(word) != Token::Other && word.contains(char::is_alphabetic);
        let is_one_cell = word.len() > 1 && (is_entry(word) || is_spelled_out);
        cells += if is_one_cell { 1 } else { word.chars().count() };
        for character in word.chars().filter(|&c| !is_one_cell && !context.is_given_symbol(c)) {
            blanks += usize::from(matches!(character, '.' | '_' | '0'));
            odd.extend(Some(character).filter(|&c| !is_blank(c) && !c.is_ascii_digit()));
        }
    }
    // Among the letters of a large grid, one other symbol that recurs is the blank.
    let mut marks = odd.iter().copied().filter(|mark| !mark.is_alphanumeric());
    let mark = marks
        .next()
        .filter(|&first| cells > CLASSIC_SIDE && marks.clone().all(|mark| mark == first));
    if let Some(mark) = mark.filter(|_| marks.count() > 0 || words().all(|word| word.len() == 1)) {
        blanks += odd.extract_if(.., |other| *other == mark).count();
    }
    let (is_word, is_wide) = (odd.len() == cells, cells >= SMALLEST_SIDE);
    let cells = cells.max(line.matches(is_delimiter).count() + 1);
    let is_spaced_out = cells >= SMALLEST_SIDE && words().all(|word| word.len() == 1);
    // The letters of a row are in one case, do not repeat, and stay within an alphabet as long as
    // the row. A frame may hide how long that is.
    let is_one_case =
        odd.iter().all(char::is_ascii_lowercase) || odd.iter().all(char::is_ascii_uppercase);
    let is_framed = line.trim().starts_with(is_bar)
        && line.matches(is_bar).count() > 2
        && words().all(|word| word.len() == 1);
    let places =
        odd.iter().map(|letter| (letter.to_ascii_lowercase() as u8).wrapping_sub(b'a' - 1));
    let are_letters = odd.iter().all(char::is_ascii_alphabetic)
        && (is_one_case || is_spaced_out || BLANKS.is_met(blanks, cells))
        && (is_framed || places.clone().all(|place| usize::from(place) <= cells + 1))
        && (is_spaced_out || text::repeats(places) <= usize::from(!is_word) + blanks / 2);
    let are_titles = words().all(|word| word.len() == 2);
    let has_other_blank =
        is_wide && blanks == 0 && !are_titles && odd.windows(2).all(|pair| pair[0] == pair[1]);
    let is_mostly_blank =
        ROW_BLANKS.is_met(blanks, cells) && cells > SMALLEST_SIDE + 1 && !line.trim().contains(' ');
    let has_typos = cells >= SMALLEST_SIDE
        && (odd.len() == 1 || is_spaced_out && SOUND_CELLS.is_met(cells - odd.len(), cells));
    are_letters
        || is_mostly_blank
        || (has_other_blank || has_typos) && !line.trim_start().starts_with("No")
}

/// Whether `line` is delimited cells, with at most one field of text among them.
fn is_sheet_row(line: &str) -> bool {
    let fields = line.split(is_delimiter).map(text::unwrap);
    let numbers = fields.clone().filter(|field| matches!(Token::of(field), Token::Number(0..256)));
    let others = fields.clone().filter(|field| !Token::is_cell(field));
    fields.count() >= SMALLEST_SIDE && numbers.count() >= 2 && others.count() <= 1
}

/// Whether `word` is a row of a grid that no usual alphabet reaches. A whole puzzle of its length
/// would have fewer symbols, or repeat them.
fn is_wide_row(word: &str) -> bool {
    let mut seen = [false; 256];
    let symbols = word.bytes().filter(|&byte| !is_blank(char::from(byte)));
    let is_new =
        |byte: u8| byte.is_ascii_graphic() && !mem::replace(&mut seen[byte as usize], true);
    (LONGEST_SYMBOL_ROW + 1..CLASSIC_CELLS).contains(&word.len())
        && symbols.clone().all(is_new)
        && symbols.count() > CLASSIC_SIDE
}

/// Whether `line` has a word too long to be a row.
pub(crate) fn holds_whole_grid(line: &str, context: Context<'_>) -> bool {
    let longest_row = context.demanded_side().unwrap_or(0).max(LONGEST_SYMBOL_ROW);
    let is_grid = |word: &str| {
        word.len() > longest_row
            && (is_grid_like(word) || longest_cell_run(word) > longest_row)
            && !is_wide_row(word)
    };
    line.len() > longest_row && line.split(is_gap).any(is_grid)
        || variants::Notation::of(line).is_some()
}

/// The row of `width` numerals and blanks that starts `line`, and the words after it, as in
/// `........5 (gentle)`.
pub(crate) fn row_and_remark(line: &str, width: usize) -> Option<(&str, &str)> {
    let letter = line.find(|c: char| c.is_alphabetic() && !is_blank(c))?;
    let start = line[..letter].rfind([' ', '\t'])?;
    let row = line[..start].trim_end_matches([' ', '\t']);
    // A dash may be the row's last blank, or set the remark off.
    let row = [row, row.trim_end_matches(" -")].into_iter().find(|row| row_width(row) == width)?;
    let remark = line[start..]
        .trim()
        .trim_start_matches(['(', '[', '#', '-', ' '])
        .trim_end_matches([')', ']']);
    let is_word = |word: &str| word.len() > 1 && Token::of(word) == Token::Other;
    (width >= SMALLEST_SIDE && is_word(text::first_word(remark))).then_some((row, remark))
}

/// About how many cells `line` has: its words, or else its symbols.
pub(crate) fn row_width(line: &str) -> usize {
    let words = text::words(line.trim_end());
    let (count, length) =
        words.fold((0, 0), |(count, length), word| (count + 1, length + word.len()));
    if length < 3 * count { count } else { length }
}

/// `line` without a label such as `Row 3:` before it, or a comment after it.
pub(crate) fn bare_row(line: &str) -> &str {
    if !line.contains(|c: char| c.is_alphabetic() || c == '[' || c == '\\') {
        return line;
    }
    let is_label = |label: &str| {
        text::first_word(label).eq_ignore_ascii_case("row") && text::numbers(label).len() == 1
    };
    let labelled = line.split_once([':', '=']).filter(|(label, _)| is_label(label));
    let row = labelled.map_or(line, |(_, row)| row);
    // YAML starts a row with a dash, and LaTeX ends it with backslashes.
    let row = row.trim_start().strip_prefix("- [").unwrap_or(row);
    let row = row.split_once(r"\\").map_or(row, |(row, _)| row);
    let comment = [" #", " //", " %", " <-"].iter().find_map(|mark| row.split_once(mark));
    comment.filter(|(_, comment)| text::first_word(comment).len() > 1).map_or(row, |(row, _)| row)
}

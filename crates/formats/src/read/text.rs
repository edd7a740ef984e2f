//! The characters and words that every family shares.

use crate::symbols::is_blank;
use std::borrow::Cow;

/// The words that `nonet solve` prints in the place of a solution.
const STATUS_WORDS: [&str; 7] =
    ["unsolvable", "multiple", "invalid", "unreadable", "timeout", "unsupported", "error"];

/// Reads UTF-8, and any byte that is not part of that as Windows-1252, the usual form of Latin-1.
///
/// Going byte by byte gives the same text wherever the input is cut into lines or chunks.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // The check of the whole is several times faster than the division into chunks.
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| windows_1252(byte)));
    }
    text.into()
}

fn windows_1252(byte: u8) -> char {
    /// The characters from 0x80 to 0x9F. Every other byte is its own code point.
    const SPECIAL: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";
    SPECIAL.chars().nth(byte.wrapping_sub(0x80).into()).unwrap_or(byte.into())
}

/// Drops the line end, and undoes what word processors and web pages do to plain text.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    let text = text.trim_end_matches(['\n', '\r', '\x1A']);
    if text.is_ascii() {
        return text.into();
    }
    let mut tidy = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{AD}' => {}
            '…' => tidy.push_str("..."),
            '·' | '•' | '∙' | '⋅' | '□' => tidy.push('.'),
            '–' | '−' | '‐' | '‑' => tidy.push('-'),
            '‘' | '’' => tidy.push('\''),
            '“' | '”' => tidy.push('"'),
            '！'..='～' => tidy.extend(char::from_u32(u32::from(character) - 0xFEE0)),
            _ if !character.is_ascii() && character.is_whitespace() => tidy.push(' '),
            _ => tidy.push(character),
        }
    }
    tidy.into()
}

pub(crate) fn tidy_line(bytes: &[u8]) -> Cow<'_, str> {
    match decode(bytes) {
        Cow::Borrowed(text) => tidy(text),
        Cow::Owned(text) => tidy(&text).into_owned().into(),
    }
}

/// Strips spaces, quotes, and the `'` or `="…"` that keeps a spreadsheet from seeing a number.
pub(crate) fn unwrap(text: &str) -> &str {
    let text = text.trim_matches(' ');
    let text = text.strip_prefix("=\"").unwrap_or(text);
    text.trim_matches([' ', '"', '\'', '`'])
}

/// What opens and closes a block pasted from Markdown.
pub(crate) const FENCE: &str = "```";

/// A [`FENCE`] counts as a comment too. A spreadsheet's `#VALUE!` does not: it stands for lost
/// data.
pub(crate) fn is_comment(line: &str) -> bool {
    const FAILED_FORMULAS: [&str; 7] =
        ["#VALUE!", "#REF!", "#N/A", "#NUM!", "#NAME?", "#DIV/0!", "#ERROR!"];
    let line = line.trim_start();
    ["#", "%", "//", "\"#", FENCE].iter().any(|mark| line.starts_with(mark))
        && !FAILED_FORMULAS.iter().any(|error| line.trim_start_matches('"').starts_with(error))
        && !has_hashes_as_blanks(line)
}

/// Whether `line` is a 9×9, or a row of one, with `#` for its blanks.
fn has_hashes_as_blanks(line: &str) -> bool {
    let cells = line.chars().filter(|&c| !is_gap(c));
    cells.clone().all(|c| matches!(c, '#' | '1'..='9'))
        && matches!(cells.count(), 9 | 81)
        && line.matches('#').count() > 1
}

/// Whether `line` starts as a JSON object does.
pub(crate) fn is_object(line: &[u8]) -> bool {
    let inside = line.trim_ascii_start().strip_prefix(b"{").map(<[u8]>::trim_ascii_start);
    inside.is_some_and(|inside| inside.starts_with(b"\"") && inside.contains(&b':'))
}

/// Whether `line` is a row copied from a sheet, however few of its cells are filled.
pub(crate) fn is_tabbed_row(line: &str) -> bool {
    line.matches('\t').count() >= 3 && line.trim_end().contains('\t')
}

pub(crate) const fn is_delimiter(character: char) -> bool {
    matches!(character, ',' | ';' | '\t')
}

/// Whether `character` separates cells as part of a frame.
pub(crate) const fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | ':' | '&' | '¦' | '│' | '┃' | '║' | '╎' | '┆' | '┊' | '‖')
        || matches!(character, '[' | ']' | '(' | ')' | '{' | '}')
}

/// Whether `character` can be no part of a cell in a row.
pub(crate) const fn is_gap(character: char) -> bool {
    is_bar(character) || is_delimiter(character) || matches!(character, ' ' | '"' | '\'')
}

/// What stands between the gaps of `text`.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// The letters of a name in lower case, which are the same for `boxWidth` and `box_width`.
pub(crate) fn letters(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase()).collect()
}

/// `line` up to the start of a comment.
pub(crate) fn without_comment(line: &str) -> &str {
    let starts = ["%", " #", "\t#", "//"].into_iter().filter_map(|mark| line.find(mark));
    if is_comment(line) { "" } else { &line[..starts.min().unwrap_or(line.len())] }
}

/// `text` without its numerals, which is the same for `Grid 01` and `Grid 02`.
pub(crate) fn wording(text: &str) -> String {
    text.trim().replace(|c: char| c.is_ascii_digit(), "")
}

/// The first run of letters in `text` that is no part of a number.
pub(crate) fn first_word(text: &str) -> &str {
    let others = words(text).filter(|word| !matches!(Token::of(word), Token::Number(_)));
    let mut runs = others.flat_map(|word| word.split(|c: char| !c.is_alphabetic()));
    runs.find(|run| !run.is_empty()).unwrap_or("")
}

/// The runs of numerals in `text`, but for the zeros of `5.0` or `5.00e+00`.
pub(crate) fn numbers(text: &str) -> Vec<usize> {
    let of_word = |word: &str| {
        let runs = word.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
        let parts = runs.map(|run| run.parse().unwrap_or(usize::MAX));
        if let Token::Number(whole) = Token::of(word) {
            vec![whole as usize]
        } else {
            parts.collect()
        }
    };
    words(text).flat_map(of_word).collect()
}

/// The two halves of a line such as `Level: easy` or `size = 9`.
pub(crate) fn label(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().split_once([':', '='])?;
    let is_name =
        name.starts_with(char::is_alphabetic) && !name.contains(|c: char| c.is_ascii_digit());
    is_name.then_some((name.trim(), value.trim()))
}

/// The name in a line such as `[Puzzle]`.
pub(crate) fn section(line: &str) -> Option<&str> {
    let name = line.trim().strip_prefix('[')?.strip_suffix(']')?;
    Some(name).filter(|name| name.starts_with(char::is_alphabetic) && !name.contains(','))
}

/// The end of the line that starts at 0, past its line feed.
pub(crate) fn line_end(text: &[u8]) -> usize {
    memchr::memchr(b'\n', text).map_or(text.len(), |at| at + 1)
}

/// How much of `text` is whole lines.
pub(crate) fn whole_lines(text: &[u8], ended: bool) -> usize {
    if ended { text.len() } else { memchr::memrchr(b'\n', text).map_or(0, |at| at + 1) }
}

pub(crate) fn count_lines(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

/// Whether a line has nothing but spaces, delimiters and quotes.
pub(crate) fn is_empty_row(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || is_delimiter(c) || c == '"')
}

/// The status word that `text` starts with, if no more than a remark follows it.
pub(crate) fn status_word(text: &str) -> Option<&'static str> {
    let first = unwrap(text).split([':', ',', '\t']).next()?.trim_end();
    STATUS_WORDS.into_iter().find(|&word| word == first)
}

/// The result of looking for something of several lines at the start of a text.
pub(crate) enum Start<T> {
    /// The text starts with something else.
    Other,
    /// It takes more lines to tell.
    Unknown,
    Found(T),
}

/// One cell of a grid whose cells are separated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Token {
    Blank,
    MinusOne,
    Number(u32),
    Other,
}

impl Token {
    pub(crate) fn of(text: &str) -> Self {
        const NOTHING: [&str; 7] = ["null", "none", "nan", "nil", "na", "n/a", "undefined"];
        if let Ok(number) = text.parse() {
            return Self::Number(number);
        }
        let is_drawn_blank = text.len() <= 3 && text.chars().all(|c| is_blank(c) && c != '0');
        if is_drawn_blank || NOTHING.iter().any(|word| word.eq_ignore_ascii_case(text)) {
            return Self::Blank;
        }
        // Numeric libraries write whole numbers as 5.0 or 5.000e+00.
        match text.parse::<f64>() {
            Ok(-1.0) => Self::MinusOne,
            Ok(number) if number.fract() == 0.0 && (0.0..256.0).contains(&number) => {
                let is_written_in_full = !text.starts_with(['.', '-']) && text.contains(['.', '+']);
                if is_written_in_full { Self::Number(number as u32) } else { Self::Other }
            }
            _ => Self::Other,
        }
    }

    /// Whether `text` could be one cell: a blank, a number or a lone symbol.
    pub(crate) fn is_cell(text: &str) -> bool {
        match Self::of(text) {
            Self::Number(_) => text.len() <= 3 || text.contains(['.', '+']),
            Self::Other => text.chars().count() == 1,
            Self::Blank | Self::MinusOne => true,
        }
    }
}

/// Whether `text` is a cell's candidates: numerals in rising order.
pub(crate) fn is_candidate_list(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b'1'..=b'9')) && text.bytes().is_sorted_by(|a, b| a < b)
}

/// The side of a grid with `count` cells.
pub(crate) fn side_of(count: usize) -> Option<usize> {
    Some(count.isqrt()).filter(|&side| side > 0 && side * side == count)
}

/// The most frequent item. The earliest wins a tie.
pub(crate) fn most_common<T: Copy + Ord>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut counts = std::collections::BTreeMap::new();
    for (index, item) in items.into_iter().enumerate() {
        counts.entry(item).or_insert((0, std::cmp::Reverse(index))).0 += 1;
    }
    counts.into_iter().max_by_key(|&(_, rank)| rank).map(|(item, _)| item)
}

/// How many digits are the same as an earlier one.
pub(crate) fn repeats(digits: impl IntoIterator<Item = u8>) -> usize {
    let mut seen = [false; 256];
    let is_repeat = |digit: &u8| std::mem::replace(&mut seen[usize::from(*digit)], true);
    digits.into_iter().filter(|&digit| digit != 0).filter(is_repeat).count()
}

/// The one character that a border is made of, if that could be a blank.
pub(crate) fn sole_blank(border: &str) -> Option<char> {
    let mut marks = border.chars().filter(|&c| !is_gap(c));
    let may_be_blank =
        |c: char| !c.is_alphanumeric() && !matches!(c, '=' | '\u{2500}'..='\u{257F}');
    marks.next().filter(|&first| may_be_blank(first) && marks.all(|mark| mark == first))
}

/// Whether `word` is one of `words`, which have spaces between them.
pub(crate) fn is_among(words: &str, word: &str) -> bool {
    words.contains(word) && words.split(' ').any(|known| known == word)
}

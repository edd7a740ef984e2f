//! The numbers in a list of areas, without the punctuation that each program puts between them.

use crate::read::text::{decode, is_comment};

/// Stands for a word that no list of areas has, such as a row of a grid.
pub(super) const STRANGE: u32 = u32::MAX;

/// What comes before a number. Each kind may end an area, and the later ones count as the earlier
/// too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    /// A semicolon or a bar.
    Stop,
    /// The end of a line, or of an item in JSON.
    Line,
    EmptyLine,
}

#[derive(Clone, Copy)]
pub(super) struct Word {
    pub(super) number: u32,
    pub(super) gap: Gap,
    /// Where its line ends.
    pub(super) end: usize,
    /// Whether it is the letter in a name such as `C7`.
    is_letter: bool,
}

/// The numbers on the first `count` lines that have any, and whether there are no more lines.
pub(super) fn of_lines(text: &[u8], count: usize) -> (Vec<Word>, bool) {
    let (mut words, mut gap, mut end, mut left) = (Vec::new(), Gap::EmptyLine, 0, count);
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        if left == 0 {
            break;
        }
        let (line, before) = (decode(line), words.len());
        end += memchr::memchr(b'\n', &text[end..]).map_or(text.len() - end, |at| at + 1);
        let own = if is_comment(&line) { "" } else { line.split(" #").next().unwrap_or("") };
        for piece in own.split([';', '|']) {
            let start = words.len();
            append(piece, gap, end, &mut words);
            gap = if words.len() > start { Gap::Stop } else { gap };
        }
        left -= usize::from(words.len() > before);
        gap = if words.len() > before { Gap::Line } else { Gap::EmptyLine };
    }
    (without_letter_i(words), end == text.len())
}

/// The numbers in a list or an object, with each of its items as a line.
pub(super) fn of_value(text: &str) -> Vec<Word> {
    let (mut words, mut depth, mut is_quoted) = (Vec::new(), 0, false);
    let ends_item = |character: char| {
        is_quoted ^= character == '"';
        if !is_quoted {
            depth += i32::from("[{(".contains(character)) - i32::from("]})".contains(character));
        }
        character == ',' && depth == 1 && !is_quoted
    };
    text.split(ends_item).for_each(|item| append(item, Gap::Line, text.len(), &mut words));
    without_letter_i(words)
}

/// A cell's name, such as `r3c7` or `C7`, gives its row and its column. Other words give nothing.
fn append(text: &str, mut gap: Gap, end: usize, words: &mut Vec<Word>) {
    let mut push = |number: Option<u32>, is_letter| {
        let number = number.filter(|&number| number < 1000).unwrap_or(STRANGE);
        words.push(Word { number, gap: std::mem::replace(&mut gap, Gap::Space), end, is_letter });
    };
    for word in text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.' && c != '#') {
        let is_blanks = word.contains("..") || word == ".";
        let word = word.strip_suffix(".0").unwrap_or(word).trim_end_matches('.');
        let runs = || word.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        let number = |run: &[u8]| str::from_utf8(run).ok()?.parse().ok().filter(|_| run.len() <= 3);
        let is = |run: &[u8], letter: &[u8]| run.eq_ignore_ascii_case(letter);
        match Vec::from_iter(runs().take(2 * super::LARGEST_SIDE * 2))[..] {
            _ if is_blanks || word.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
                push(number(word.as_bytes()).filter(|_| !is_blanks), false)
            }
            [&[letter], column] if letter.is_ascii_alphabetic() => {
                push(Some(u32::from(letter.to_ascii_lowercase() - b'a') + 1), true);
                push(number(column), false);
            }
            ref runs => {
                for &[first, one, second, other] in runs.as_chunks().0 {
                    if is(first, b"r") && is(second, b"c") {
                        [one, other].into_iter().for_each(|line| push(number(line), false));
                    } else if is(first, b"c") && is(second, b"r") {
                        [other, one].into_iter().for_each(|line| push(number(line), false));
                    }
                }
            }
        }
    }
}

/// Rows that are lettered for people often skip I, which looks like 1.
fn without_letter_i(mut words: Vec<Word>) -> Vec<Word> {
    if !words.iter().any(|word| word.is_letter && word.number == 9) {
        words
            .iter_mut()
            .filter(|word| word.is_letter && word.number > 9)
            .for_each(|word| word.number -= 1);
    }
    words
}

/// Whether `text` names a cell's column before its row, as `x,y` and `{"col": 1, "row": 2}` do.
pub(crate) fn says_column_first(text: &str) -> bool {
    let is_column = |word: &str| match word.to_ascii_lowercase().as_str() {
        "col" | "column" | "x" | "c" => Some(true),
        "row" | "y" | "r" => Some(false),
        _ => None,
    };
    // The two must stand together, or a title such as `Killer X` would count.
    let words = text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| word.starts_with(char::is_alphabetic));
    // In `x1 y1 x2 y2` the figures are an index, but `C1` alone is a cell.
    let mut words = words.map(|word| {
        if word.starts_with(['c', 'C', 'r', 'R']) && word.len() == 2 {
            ""
        } else {
            word.trim_end_matches(char::is_numeric)
        }
    });
    words.find_map(is_column) == Some(true) && words.next().and_then(is_column) == Some(false)
}

//! How much room text takes. No font is at hand, so these are estimates for Helvetica and its like.

use crate::geometry::{Point, point};

/// A character's width, in hundredths of the font's size.
fn advance(character: char) -> i64 {
    match character {
        ' ' | ',' | '.' | ':' | ';' | '!' | '/' | '|' | '[' | ']' | 'i' | 'j' | 'l' | 'f' | 't' => {
            28
        }
        '(' | ')' | '{' | '}' | '-' | '“' | '”' | 'r' => 34,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 92,
        'c' | 'k' | 's' | 'v' | 'x' | 'y' | 'z' => 50,
        '0'..='9' | 'a'..='z' | '–' => 56,
        'A'..='Z' | '&' => 74,
        '\0'..='\u{ff}' => 62,
        '\u{100}'..='\u{1fff}' | '≈' | '≠' | '≡' => 72,
        _ => 100,
    }
}

pub(crate) fn width(text: &str, size: i32) -> i32 {
    let hundredths = text.chars().map(advance).sum::<i64>() * i64::from(size);
    i32::try_from(hundredths / 100).unwrap_or(i32::MAX)
}

/// How far the figures and capitals of `text` reach from its middle.
pub(crate) fn half_size(text: &str, size: i32) -> Point {
    point((width(text, size) + 1) / 2, size * 37 / 100)
}

/// Cuts `text` into lines no wider than `room`, after spaces where it can. Together they are all of it.
pub(crate) fn wrap(text: &str, size: i32, room: i32) -> Vec<&str> {
    let room = 100 * i64::from(room) / i64::from(size);
    let (mut lines, mut start, mut used) = (Vec::new(), 0, 0);
    // Where the last word starts, and its width so far.
    let (mut word, mut word_width) = (0, 0);
    for (at, character) in text.char_indices() {
        if character != ' ' && used + advance(character) > room && at > start {
            (word, word_width) = if word > start { (word, word_width) } else { (at, 0) };
            lines.push(&text[start..word]);
            (start, used) = (word, word_width);
        }
        used += advance(character);
        word_width += advance(character);
        if character == ' ' {
            (word, word_width) = (at + 1, 0);
        }
    }
    lines.extend(Some(&text[start..]).filter(|rest| !rest.is_empty()));
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn lines_break_after_spaces_and_within_words_that_are_too_long() {
        assert_eq!(super::wrap("12 34 5678901 2", 100, 300), ["12 34 ", "56789", "01 2"]);
        assert_eq!(super::wrap("数独", 100, 0), ["数", "独"]);
        assert!(super::wrap("", 10, 10).is_empty());
    }
}

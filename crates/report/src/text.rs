//! Makes text from a result folder safe to show. Anyone may have written the folder.

use crate::group::distinct;
use std::hash::Hash;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// However long its caveat, a name keeps this many columns.
const SHORTEST_NAME: usize = 13;

/// Spells out the characters that would steer a terminal, reorder a line or break an XML file.
pub(crate) fn printable(text: &str) -> String {
    nonet_escape::terminal::safe(text).into_owned()
}

/// Text that Markdown shows as it is, inside a table or out of one.
pub(crate) fn markdown(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for symbol in printable(text).chars() {
        match symbol {
            '<' => safe.push_str("&lt;"),
            '&' => safe.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => {
                safe.extend(['\\', symbol])
            }
            _ => safe.push(symbol),
        }
    }
    safe
}

/// Printable text of at most `columns` columns. The middle goes, as names often differ at the end.
pub(crate) fn shorten(text: &str, columns: usize) -> String {
    let text = printable(text);
    if text.width() <= columns {
        return text;
    }
    let half = columns.saturating_sub(1) / 2;
    let head = take_columns(text.chars(), half);
    let tail = take_columns(text.chars().rev(), half);
    head.into_iter().chain(['…']).chain(tail.into_iter().rev()).collect()
}

/// `name (caveat)`, with the name shortened to fit.
pub(crate) fn caption(name: &str, caveat: &str, columns: usize) -> String {
    let caveat = if caveat.is_empty() { String::new() } else { format!(" ({caveat})") };
    shorten(name, columns.saturating_sub(caveat.width()).max(SHORTEST_NAME)) + &caveat
}

fn take_columns(symbols: impl Iterator<Item = char>, columns: usize) -> Vec<char> {
    let mut taken = 0;
    symbols
        .take_while(|symbol| {
            taken += symbol.width().unwrap_or(0);
            taken <= columns
        })
        .collect()
}

/// `a, b, c and 2 more`.
pub(crate) fn list(names: &[impl AsRef<str>]) -> String {
    list_up_to(names, 8)
}

/// A [`list`] with each name once, unless there is none.
pub(crate) fn distinct_list(
    names: impl IntoIterator<Item: AsRef<str> + Clone + Eq + Hash>,
) -> Option<String> {
    let names = distinct(names);
    (!names.is_empty()).then(|| list(&names))
}

/// A [`list`] for where the names are the point.
pub(crate) fn long_list(names: &[impl AsRef<str>]) -> String {
    list_up_to(names, 30)
}

fn list_up_to(names: &[impl AsRef<str>], most: usize) -> String {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    match names.len().saturating_sub(most) {
        0 | 1 => nonet_grid::listed_with("and", names),
        more => format!("{} and {more} more", names[..most].join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("a\x1b[2J\n\u{202e}é数"), "a\\u{1b}[2J\\n\\u{202e}é数");
    }

    #[test]
    fn markdown_cannot_open_a_tag_link_or_cell() {
        assert_eq!(markdown("<b>|[x](y)*&"), "&lt;b>\\|\\[x\\](y)\\*&amp;");
    }

    #[test]
    fn long_names_lose_their_middle() {
        assert_eq!(shorten("propagate:rules=naked", 11), "propa…naked");
        assert_eq!(shorten("数独数独数独", 9), "数独…数独");
        assert_eq!(shorten("dlx", 3), "dlx");
    }
}

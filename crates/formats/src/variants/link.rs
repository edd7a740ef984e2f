//! Links to the sites where puzzles are set and played. Only a link that holds its whole puzzle can
//! be read: nothing is fetched.

use super::{Variant, constraint_string, fault, fpuzzles, iss, page_link};
use crate::Unreadable;
use percent_encoding::percent_decode_str;

const SUDOKUPAD: [&str; 3] = ["sudokupad", "crackingthecryptic.com", "svencodes.com"];

/// Whether `word` is a link to one of the sites, or what follows the site in one of SudokuPad's.
pub(super) fn is_link(word: &str) -> bool {
    let is_bare = |prefix| word.strip_prefix(prefix).is_some_and(fpuzzles::is_packed);
    let site = site(word);
    (SUDOKUPAD.iter().chain(&["f-puzzles.com"]).any(|name| site.contains(name))
        && word.contains('/'))
        || page_link::is_one(word)
        || parameter(word, "q=").is_some_and(|text| constraint_string::is_one(&text))
        || ["fpuzzles", "fpuz", "scl", "ctc"].into_iter().any(is_bare)
        || word.contains('/') && packed(word).is_some()
}

fn site(link: &str) -> &str {
    let link = link.trim_start_matches("https://").trim_start_matches("http://");
    link.split('/').next().unwrap_or(link)
}

/// The value of a parameter, whose `name` ends in its `=`.
fn parameter(link: &str, name: &str) -> Option<String> {
    let mut parameters = link.split_once('?')?.1.split(['&', '#']);
    parameters.find_map(|parameter| parameter.strip_prefix(name)).map(decoded)
}

/// The f-puzzles puzzle in a link. Many sites play them, each with a path or a parameter of its
/// own.
fn packed(link: &str) -> Option<String> {
    let is_start = |&at: &usize| {
        let before = link[..at].trim_end_matches("fpuzzles").trim_end_matches("fpuz");
        before.is_empty() || before.ends_with(['/', '=', '#', '?'])
    };
    let start = link.match_indices("N4Ig").map(|(at, _)| at).find(is_start)?;
    link[start..].split(['?', '&', '#']).next().map(decoded)
}

pub(super) fn read(link: &str) -> Result<Variant, Unreadable> {
    if page_link::is_one(link) {
        return page_link::read(link);
    }
    if let Some(text) = parameter(link, "q=") {
        return iss::read(&text.replace('+', " "), 9);
    }
    if let Some(packed) = packed(link).or_else(|| parameter(link, "load=")) {
        return fpuzzles::read_packed(&packed);
    }
    let path = link.split(['?', '#']).next().unwrap_or(link);
    let id = parameter(link, "puzzleid=").unwrap_or_else(|| decoded(path));
    // The packed text may hold slashes itself.
    let starts = std::iter::once(0).chain(id.match_indices('/').map(|(slash, _)| slash + 1));
    for part in starts.map(|start| &id[start..]) {
        let after = |prefix| part.strip_prefix(prefix).filter(|rest| fpuzzles::is_packed(rest));
        if after("scl").or(after("ctc")).is_some() || part.starts_with("scl") && part.len() > 40 {
            return Err(fault(
                "a SudokuPad scl link holds drawings and not rules; use the puzzle's f-puzzles link",
            ));
        }
    }
    Err(fault("this short link holds only an id and not the puzzle; use its full f-puzzles link"))
}

/// `text` with each `%2B` and the like turned back into its character.
pub(super) fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

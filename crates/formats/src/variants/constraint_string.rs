//! Interactive Sudoku Solver's constraint strings, such as `.Cage~15~R2C5~R3C5.AntiKnight.~R3C7_9`.
//! Each item is a dot, a name, and arguments after tildes. An item with no name holds givens.
//! This finds them among other text, and [`iss`] reads them.

use super::iss;
use crate::symbols::FEWEST_GIVENS;
use std::ops::Range;

/// Whether some item of `word` could come from no other format.
pub(super) fn is_one(word: &str) -> bool {
    let is_item = |item: &str| match item.split_once('~') {
        Some(("", given)) => given.get(..4).is_some_and(|name| iss::grid_cell(name).is_some()),
        Some((name, _)) => name.bytes().all(|byte| byte.is_ascii_alphabetic()),
        // A given that lacks its tilde is taken too, so that the message can show how to write it.
        None => {
            iss::is_flag(item)
                || item
                    .split_once(['_', '='])
                    .is_some_and(|(cell, digit)| digit.len() == 1 && iss::grid_cell(cell).is_some())
        }
    };
    // Names alone, as in `.GlobalEntropy`. A grid in letters has neither their case nor their
    // length.
    let is_name = |item: &str| {
        let lower = item.bytes().filter(u8::is_ascii_lowercase).count();
        starts_item(item) && item.bytes().all(|byte| byte.is_ascii_alphabetic()) && lower > 5
    };
    word.strip_prefix('.')
        .is_some_and(|items| items.split('.').any(is_item) || items.split('.').all(is_name))
}

/// Whether an item may start so, after its dot.
pub(super) fn starts_item(text: &str) -> bool {
    // Some names start with several capitals, as `XSum` and `NFA` do.
    let capitals = text.bytes().take(3).take_while(u8::is_ascii_uppercase).count();
    matches!((capitals, text.as_bytes().get(capitals)), (_, Some(b'~')) | (1.., Some(b'a'..=b'z')))
}

/// Where a constraint string stands among other text.
pub(super) fn find(text: &str) -> Option<Range<usize>> {
    // Plain puzzles stop here.
    text.bytes().fold(false, |any, byte| any | (byte >= b'a')).then_some(())?;
    let text = text.split('#').next().unwrap_or(text);
    let start =
        text.match_indices('.').map(|(at, _)| at).find(|&at| starts_item(&text[at + 1..]))?;
    let field = text[start..].split([',', ';', '"', '\t']).next()?;
    let is_items = |word: &&str| {
        word.trim().is_empty()
            || word.contains('~')
            || word.strip_prefix('.').is_some_and(starts_item)
    };
    let length: usize = field.split_inclusive([' ', '\n']).take_while(is_items).map(str::len).sum();
    is_one(&bare(&field[..length])).then_some(start..start + length)
}

/// `text` without its white space and its comments.
pub(crate) fn bare(text: &str) -> String {
    let lines = text.lines().flat_map(|line| line.split('#').take(1));
    lines.flat_map(str::split_whitespace).collect()
}

/// Whether `line` may continue a constraint string, which can be broken anywhere.
pub(crate) fn goes_on(line: &str) -> bool {
    let text = bare(line);
    let has_item = || text.split('.').skip(1).any(starts_item) && !line.trim().contains(". ");
    let is_other = text.starts_with(['{', '%', '/']) || text.contains("://") || text.contains("..");
    !is_other && (text.contains('~') || has_item())
}

/// Whether `line` is too little for a puzzle: one item, unless that is enough givens, or the rest
/// of a line that was broken.
pub(crate) fn is_part(line: &str) -> bool {
    let text = bare(line);
    let has_givens = || text.starts_with(".~") && text.matches('~').count() >= FEWEST_GIVENS;
    !text.starts_with('.') || text.matches('.').count() == 1 && !has_givens()
}

/// Whether `line` is a constraint string that is meant for a grid on other lines.
pub(crate) fn is_rule_line(line: &str) -> bool {
    let is_flags = || !line.contains(".Shape") && !line.contains("~R");
    line.split_whitespace().next().is_some_and(is_one)
        && goes_on(line)
        && (is_part(line) || is_flags())
}

//! A puzzle inside a prompt for a language model.

use super::cells::Cells;
use super::keys::rule_word;
use super::text::{is_among, letters};
use super::thresholds::CLASSIC_SIDE;
use crate::Unreadable;
use crate::answer::grids_in;

/// The fewest words that make a prompt, as in `Solve this Sudoku`.
const FEWEST_WORDS: usize = 3;

const OTHER_RULES: &str = "jigsaw irregular region regions area areas zone zones sum sums adjacent";

/// Whether a column of this name may hold prompts. One of replies has grids in prose too.
pub(crate) fn is_name(name: &str) -> bool {
    let names = "question prompt problem input instruction query task text puzzle user messages conversation conversations";
    let name = letters(name);
    is_among(names, &name) || name.ends_with("prompt") && !name.contains("system")
}

/// The puzzle in `text`, if that is prose with any grid that has blanks. `usual` is the likeliest
/// side.
pub(super) fn read(text: &str, usual: Option<usize>) -> Option<Result<Cells, Unreadable>> {
    let words = || text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1);
    words()
        .find(|word| word.contains(char::is_lowercase) && !word.contains('x') || word.len() > 4)?;
    let mut sides = usual.into_iter().chain([CLASSIC_SIDE, 16, 12, 8, 6, 4]);
    let (side, mut puzzles) = sides.find_map(|side| {
        Some((side, puzzles(text, side))).filter(|(_, found)| !found.is_empty())
    })?;
    let (Some(givens), []) = (puzzles.pop(), &puzzles[..]) else {
        let cause = "found several puzzles inside this prompt; give the one that is meant a field of its own";
        return Some(Err(Unreadable::syntax(cause)));
    };
    // A prompt always describes the usual rules, so only the words of other rules raise a doubt.
    let is_variant = |word: &&str| {
        rule_word(word.as_bytes()).is_some() || is_among(OTHER_RULES, &word.to_ascii_lowercase())
    };
    let doubt = words().find(is_variant).map(|word| format!("the word {word:?} in the prompt"));
    // One or two words are no prompt, and may name a rule that nonet does not know.
    let doubt = doubt.or_else(|| {
        words().nth(FEWEST_WORDS - 1).is_none().then(|| "the text beside the grid".to_owned())
    });
    Some(Ok(Cells { is_in_prompt: true, doubt, ..Cells::from_digits(side, givens) }))
}

/// Whether `text` is a prompt for the puzzle with these `givens`.
pub(crate) fn holds(text: &str, givens: &[u8]) -> bool {
    read(text, Some(givens.len().isqrt()))
        .is_some_and(|cells| cells.is_ok_and(|one| one.givens == givens))
}

/// The prompt `text` with the cells `new` in the places of `old`, if those are numerals and blanks
/// with no other figures among them.
pub(crate) fn with_cells(text: &str, old: &[u8], new: &[u8]) -> Option<String> {
    b".0_*-?xX".iter().find_map(|&blank| {
        let symbol = |&digit: &u8| if digit == 0 { blank } else { b'0' + digit.min(10) };
        let mut bytes = text.as_bytes().to_vec();
        let mut symbols = Vec::from_iter(
            bytes.iter_mut().filter(|byte| matches!(byte, b'1'..=b'9') || **byte == blank),
        );
        let all = Vec::from_iter(symbols.iter().map(|byte| **byte));
        for start in memchr::memmem::find_iter(&all, &Vec::from_iter(old.iter().map(symbol))) {
            symbols[start..].iter_mut().zip(new).for_each(|(byte, digit)| **byte = symbol(digit));
        }
        String::from_utf8(bytes).ok().filter(|text| holds(text, new))
    })
}

/// The different puzzles of this `side` in `text`. If there are several, those that it goes on to
/// solve are examples, and are left out.
fn puzzles(text: &str, side: usize) -> Vec<Vec<u8>> {
    let mut grids = grids_in(text, side, None);
    grids.retain(|grid| {
        grid.iter().all(|&digit| usize::from(digit) <= side) && grid.iter().any(|&digit| digit > 0)
    });
    grids.sort_unstable();
    grids.dedup();
    let (mut open, full): (Vec<_>, Vec<_>) =
        grids.into_iter().take(64).partition(|grid| grid.contains(&0));
    let is_solved = |puzzle: &Vec<u8>| {
        full.iter().any(|grid| {
            puzzle.iter().zip(grid).all(|(&given, &digit)| given == 0 || given == digit)
        })
    };
    if !open.iter().all(is_solved) {
        open.retain(|puzzle| !is_solved(puzzle));
    }
    open
}

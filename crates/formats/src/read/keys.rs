//! What the name of a column, JSON key, XML attribute or XML element says about its value.
//!
//! The words here only spare ordinary columns from [doubt](super::doubt), or add to it. A name that
//! none of them covers is judged by its value.

use super::text::{is_among, letters};
use nonet_grid::Rule;

/// The starts of words that give a rule away where nothing else would, as in `Variant: killer`.
const RULE_WORDS: [&str; 19] = [
    "killer",
    "cage",
    "anti",
    "diagonal",
    "windoku",
    "hyper",
    "disjoint",
    "consecutive",
    "nonconsecutive",
    "negative",
    "knight",
    "thermo",
    "arrow",
    "kropki",
    "sandwich",
    "whisper",
    "renban",
    "palindrom",
    "inequalit",
];

/// Words that mark a name as a puzzle's origin, grade or solving, or as a model's text. They match
/// in the plural too.
const HARMLESS: &str = "\
    source url author creator created published date time timestamp seed hash version license \
    origin original rating difficulty level score stat statistic status solution solve solved \
    solver solvable solving answer correct valid reward prompt question message conversation \
    chat response reply replies completion prediction predicted output reason reasoning thinking \
    thought explanation hint history trace technique strategy strategies used candidate \
    pencilmark backdoor guess guesses error fault mistake elimination remove removed unavoidable \
    duplicate shuffled canonical token usage metric";

/// Words that are harmless only among themselves: `given_cells` is, and `given_sums` is not.
const HARMLESS_ALONE: &str = "\
    id uuid index idx key is has as at of no num n least most ok success link puzzle sudoku quiz \
    quizzes problem grid board state initial start current final input pred sol ideal target \
    text content instruction system model cell clue given mask masked empty blank hole fixed \
    filled pencil mark step move action place placement notation path unique minimal checked \
    verified complete completed size shape row col column width height digit symbol";

/// Names of objects that only gather other keys.
const GROUPS: &str =
    "meta metadata info extra extras options settings config properties data header";

fn is_listed(words: &str, word: &str) -> bool {
    is_among(words, word) || word.strip_suffix('s').is_some_and(|one| is_among(words, one))
}

/// The rule word that starts `word`, in either case.
pub(super) fn rule_word(word: &[u8]) -> Option<&'static str> {
    let starts = |known: &&str| {
        word.get(..known.len()).is_some_and(|start| start.eq_ignore_ascii_case(known.as_bytes()))
    };
    RULE_WORDS.into_iter().find(starts)
}

/// Our rule of that name, among the names that other programs use.
pub(super) fn known_rule(name: &str) -> Option<Rule> {
    match letters(name).replace("sudoku", "").as_str() {
        // A sign picks one of the two diagonals, and `9x9` is a size.
        _ if name.ends_with(['+', '-']) || name.contains(|c: char| c.is_ascii_digit()) => None,
        "x" | "diagonal" | "diagonals" => Some(Rule::X),
        "windoku" | "hyper" => Some(Rule::Windoku),
        other => other.parse().ok(),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Key {
    /// The five that nonet writes.
    Shape,
    Box,
    Regions,
    Rules,
    Constraints,
    BoxHeight,
    BoxWidth,
    /// Regions, under a name that has other uses too.
    Areas,
    /// The names of rules, or prose that may state some.
    Description,
    /// One of our rules, on or off.
    Flag(Rule),
    /// A rule that is not one of ours, or is not in our form.
    Variant,
    /// An id, a rating, a source, a model's reply or the like.
    Harmless,
    /// It may mention a rule, but is too loose to state one.
    Title,
    /// Remarks or tags, among which a rule may stand.
    Note,
    /// An object whose members are keys in their own right.
    Group,
    Other,
}

impl Key {
    pub(crate) fn of(name: &str) -> Self {
        let name = name.trim_start_matches("nonet_");
        let (plain, words) = (letters(name), words(name));
        let has = |test: &dyn Fn(&str) -> bool| words.iter().any(|word| test(word));
        let bare = ["is", "has", "use"].iter().find_map(|verb| plain.strip_prefix(verb));
        match bare.unwrap_or(&plain) {
            "box" if name.len() == 3 => Self::Box,
            "shape" if bare.is_none() => Self::Shape,
            "regions" => Self::Regions,
            "rules" => Self::Rules,
            "constraints" => Self::Constraints,
            "boxheight" | "boxrows" | "blockheight" | "blockrows" => Self::BoxHeight,
            "boxwidth" | "boxcols" | "blockwidth" | "blockcols" => Self::BoxWidth,
            "region" | "regionmap" | "areas" | "jigsaw" | "irregular" | "boxes" => Self::Areas,
            "type" | "mode" | "kind" | "gametype" | "puzzletype" | "desc" | "instructions" => {
                Self::Description
            }
            "sums" | "totals" => Self::Variant,
            "title" | "name" => Self::Title,
            "note" | "notes" | "comment" | "comments" | "tags" | "labels" | "label" => Self::Note,
            // Alone, it is far more often a coordinate or a model's input.
            "x" if bare.is_none() => Self::Other,
            // A symmetry may be called diagonal too.
            bare if bare.contains("sym") => Self::Harmless,
            bare => match known_rule(bare).filter(|_| !name.ends_with(['+', '-'])) {
                Some(rule) => Self::Flag(rule),
                None if has(&|word| rule_word(word.as_bytes()).is_some()) => Self::Variant,
                None if has(&|word| is_listed(HARMLESS, word)) => Self::Harmless,
                None if !has(&|word| !is_listed(HARMLESS_ALONE, word)) => Self::Harmless,
                None if ["rul", "constrain", "variant", "descri"]
                    .iter()
                    .any(|word| bare.contains(word)) =>
                {
                    Self::Description
                }
                None if is_among(GROUPS, bare) => Self::Group,
                None => Self::Other,
            },
        }
    }

    /// Whether the name alone shows that its value is about rules, and so is no puzzle.
    pub(crate) fn is_rule(self) -> bool {
        !matches!(self, Self::Harmless | Self::Title | Self::Note | Self::Group | Self::Other)
    }

    /// Whether it is one of the five that nonet writes.
    pub(crate) fn is_ours(self) -> bool {
        matches!(self, Self::Shape | Self::Box | Self::Regions | Self::Rules | Self::Constraints)
    }
}

/// The words of `box_width`, `boxWidth` and the like, in lower case.
fn words(name: &str) -> Vec<String> {
    let is_joined = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic() && b.is_ascii_lowercase()
            || a.is_ascii_uppercase() && b.is_ascii_uppercase()
    };
    let words = name
        .as_bytes()
        .chunk_by(is_joined)
        .filter(|word| !word[0].is_ascii() || word[0].is_ascii_alphabetic());
    words.map(|word| String::from_utf8_lossy(word).to_ascii_lowercase()).collect()
}

//! The rules in text that has no names for its parts: a title, a comment or the rest of a line.

use super::{Stated, quoted};
use crate::read::keys::{Key, known_rule, rule_word};
use crate::read::text::{self, is_among};
use crate::variants::Notation;
use std::mem;

impl Stated {
    /// What a line that holds no puzzle states, and whether it is surely about rules, as
    /// `Rules: anti-knight` and `.AntiKnight` are. Any other line can only mention one.
    pub(crate) fn of_line(line: &str) -> (Self, bool) {
        if text::is_comment(line) {
            return (Self::of_comment(line), false);
        }
        let mut stated = Self::default();
        let label = text::label(line).or(text::section(line).zip(Some("true")));
        let is_sure = match label.map(|(name, value)| (Key::of(name), name, value)) {
            _ if Notation::of(line) == Some(Notation::ConstraintString) => {
                stated.take(Key::Note, "", line)
            }
            Some((Key::Harmless | Key::BoxHeight | Key::BoxWidth | Key::Box | Key::Shape, ..)) => {
                false
            }
            // A sentence may have a colon too.
            Some((key, name, value)) if key.is_rule() && name.split(' ').count() <= 2 => {
                stated.take(key, name, value.trim_end_matches(';'));
                key != Key::Description || !stated.rules.is_empty()
            }
            _ if is_among("classic standard", &text::letters(line).replace("sudoku", "")) => true,
            // A title that is a rule's name and nothing else states it.
            _ => {
                stated.take(
                    if known_rule(line).is_some() { Key::Note } else { Key::Title },
                    "",
                    line,
                );
                !stated.rules.is_empty()
            }
        };
        (stated, is_sure)
    }

    /// A comment such as `# Rules: x` may state a rule or switch one off, so it only mentions it.
    fn of_comment(line: &str) -> Self {
        let text = line.trim_start_matches(['#', '%', '/', ' ', '\t']);
        let mut found = Self::default();
        match text::label(text).map(|(name, value)| (Key::of(name), name, value)) {
            Some((Key::Rules, name, value)) => _ = found.take(Key::Rules, name, value),
            Some((Key::Harmless, ..)) => {}
            // An item of a constraint string has been switched off.
            _ if text.starts_with('.') => {}
            _ => {
                let is_word = text.starts_with(char::is_alphabetic);
                found.rules.extend(is_word.then(|| known_rule(text)).flatten());
                // A link only says where the puzzles came from.
                let words = text.split_inclusive(' ').filter(|word| !word.contains("://"));
                found.take(Key::Title, "", &String::from_iter(words));
            }
        }
        let (rules, mentions) = (mem::take(&mut found.rules), mem::take(&mut found.mentions));
        let mut stated = if found.is_empty() { found } else { Self::doubting(line.trim()) };
        let words = rules.iter().map(|rule| rule.name()).chain(mentions.iter().map(|one| one.0));
        words.for_each(|word| stated.mention(word, quoted(line.trim())));
        stated
    }

    /// Takes in Andoku's `|regions|extra` from the text after a puzzle of so many `cells`, and
    /// returns their length. Other uses of `|` must not pass for them.
    ///
    /// No regions means boxes. `X` adds the diagonals, `H` the windoku windows, and any other
    /// letter is a doubt.
    pub(crate) fn take_andoku_fields(&mut self, text: &str, cells: usize) -> usize {
        let Some(after) = text.trim_start().strip_prefix('|') else { return 0 };
        let mut fields =
            after.split('|').map(|field| field.split_whitespace().next().unwrap_or(""));
        let (regions, extra) = (fields.next().unwrap_or(""), fields.next().unwrap_or(""));
        let code =
            Some(extra).filter(|code| code.len() == 1 && code.starts_with(char::is_alphabetic));
        let rule =
            known_rule(if extra.eq_ignore_ascii_case("h") { "hyper" } else { code.unwrap_or("") });
        // Neighbours often share a region, and never share a digit of a solution.
        let alike = regions.as_bytes().windows(2).filter(|pair| pair[0] == pair[1]).count();
        if !regions.is_empty() && rule.is_none() && (alike < cells.isqrt() || regions.contains('.'))
        {
            return 0;
        }
        self.is_andoku = true;
        self.regions = Some(regions.to_owned()).filter(|regions| !regions.is_empty());
        self.rules.extend(rule);
        self.doubts.extend(code.filter(|_| rule.is_none()).map(quoted));
        let past =
            |start: usize, word: &str| start + text[start..].find(word).unwrap_or(0) + word.len();
        past(past(0, regions), code.unwrap_or(""))
    }
}

/// Whether a remark could state or mention a rule. It is quick enough to ask of every line.
#[inline]
pub(crate) fn may_state(text: &[u8]) -> bool {
    // Most remarks are numbers. A fold vectorises; a search that stops early does not.
    text.iter().fold(false, |any, &byte| any | (byte > b';')) && has_rule_text(text)
}

fn has_rule_text(text: &[u8]) -> bool {
    let is_rule_word = |word: &[u8]| {
        word.len() > 3 && (rule_word(word).is_some() || word.eq_ignore_ascii_case(b"sudoku"))
    };
    let starts_notation = |three: &[u8]| {
        matches!(
            three,
            [b'~' | b'<' | b'^', ..] | b":k:" | b"N4I" | [b'.', b'A'..=b'Z', b'a'..=b'z']
        )
    };
    text.windows(3).any(starts_notation)
        || text.split(|byte| !byte.is_ascii_alphabetic()).any(is_rule_word)
}

//! Messages about single records, of which one input can cause millions.

use nonet_escape::terminal::safe;
use std::collections::HashMap;
use std::fmt::{self, Display};

/// `FILE:LINE: cause`, safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    text: String,
    /// Where the cause starts.
    cause: usize,
}

impl Message {
    /// `place` says what it is about.
    pub fn new(place: impl Display, cause: &str) -> Self {
        let cause = safe(cause);
        let text = format!("{}: {cause}", safe(&place.to_string()));
        Self { cause: text.len() - cause.len(), text }
    }

    /// The first words of its cause, less the numbers and the quoted text, which differ from record to record.
    fn kind(&self) -> String {
        let (mut kind, mut quote) = (String::new(), None);
        for character in self.text[self.cause..].chars() {
            match (quote, character) {
                (Some(open), _) => quote = Some(open).filter(|&open| open != character),
                (None, '"' | '\'') if !kind.ends_with(char::is_alphabetic) => {
                    quote = Some(character)
                }
                (None, ':' | ';' | ',') => break,
                (None, _) => kind.extend(Some(character).filter(|own| !own.is_ascii_digit())),
            }
        }
        kind
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Lets the first few messages of each kind through, and counts the others.
///
/// ```
/// use nonet_jobs::{Message, Repeats};
///
/// let message = |line: u64| Message::new(format_args!("a.txt:{line}"), &format!("found {line} cells"));
/// let mut repeats = Repeats::default();
/// assert_eq!(repeats.filter(&Vec::from_iter((1..=25).map(message))).lines().count(), 20);
/// assert_eq!(repeats.left_out(), ["5 more like this were left out: a.txt:21: found 21 cells"]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Repeats {
    /// For each kind, its place in `kinds`.
    places: HashMap<String, usize>,
    /// How many messages each kind has had, and the first that was left out.
    kinds: Vec<(u64, Option<Message>)>,
}

impl Repeats {
    /// How many of each kind get through.
    pub const SHOWN: u64 = 20;
    /// Any further kinds count as one.
    const MOST_KINDS: usize = 200;

    /// Those of the `messages` that get through, a line each.
    pub fn filter(&mut self, messages: &[Message]) -> String {
        let mut lines = String::new();
        for message in messages {
            let (kind, next) = (message.kind(), self.kinds.len().min(Self::MOST_KINDS));
            let place = self.places.get(&kind).copied().unwrap_or(next);
            if place == self.kinds.len() {
                self.places.insert(kind, place);
                self.kinds.push((0, None));
            }
            let (count, first_left_out) = &mut self.kinds[place];
            *count += 1;
            match *count <= Self::SHOWN {
                true => lines.extend([&message.text, "\n"]),
                false => _ = first_left_out.get_or_insert_with(|| message.clone()),
            }
        }
        lines
    }

    /// A line for each kind of which some were left out.
    pub fn left_out(&self) -> Vec<String> {
        let line = |(count, first): &(u64, Option<Message>)| match (
            first.as_ref()?,
            count - Self::SHOWN,
        ) {
            (only, 1) => Some(only.to_string()),
            (first, count) => Some(format!("{count} more like this were left out: {first}")),
        };
        self.kinds.iter().filter_map(line).collect()
    }
}

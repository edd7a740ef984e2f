//! Tells a list of replies from one reply that is a list.

use super::sections::plain_text;
use super::{find_grid_of, json};
use crate::{Column, Value};
use nonet_grid::{Alphabet, Layout};
use serde_json::Value as Json;

impl Column<'_> {
    /// Whether text in a column of this name may be a list of replies. CSV has no lists, so only a
    /// plural such as `responses` shows that.
    pub fn names_several_replies(name: &str) -> bool {
        name.ends_with('s')
    }
}

impl Value<'_> {
    /// The replies in this field, if it is a list of several, as when a model is sampled repeatedly.
    ///
    /// A list of chat messages, or of a grid's rows, is one reply. So is [text](Self::Text) that
    /// looks like a list, or else a model could have several guesses.
    pub fn replies(&self, layout: &Layout, alphabet: Option<&Alphabet>) -> Option<Vec<String>> {
        let Self::Json(text) = self else { return None };
        // A grid of numbers is the commonest list, and need not be parsed twice.
        let is_numbers = text.trim_start_matches(['[', ' ']).starts_with(char::is_numeric);
        if !text.starts_with('[') || is_numbers && text.matches(',').count() < layout.cell_count() {
            return None;
        }
        let items: Vec<Json> = serde_json::from_str(text).ok()?;
        let is_message =
            |item: &Json| ["role", "from", "type"].iter().any(|k| item.get(k).is_some());
        if items.len() < 2 || items.iter().any(is_message) {
            return None;
        }
        let items =
            Vec::from_iter(items.into_iter().map(|one| json::text(one).unwrap_or_default()));
        let is_row = |item: &String| {
            let text = plain_text(item);
            let figures = text.matches(|c: char| c.is_ascii_digit() || c == '_').count();
            let letters = text.matches(char::is_alphabetic).count();
            (letters.max(1)..layout.cell_count() / 2).contains(&figures)
        };
        let has_grid = |text: &str| find_grid_of(&plain_text(text), layout, alphabet).is_some();
        // Replies that all lack a grid still count one by one.
        let are_replies = !items.iter().all(is_row)
            && (items.iter().any(|item| has_grid(item)) || !has_grid(text));
        are_replies.then_some(items)
    }
}

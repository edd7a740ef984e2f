//! Fills pages from the top. All lengths are in millimetres.

use crate::text;
use maud::{Markup, PreEscaped, html};

/// The room above the foot of a page.
pub(super) const PAGE_WIDTH: f64 = 186.0;
pub(super) const PAGE_HEIGHT: f64 = 246.0;
pub(super) const HEADING_HEIGHT: f64 = 9.0;
/// The room for the bullet before a clue in words.
pub(super) const INDENT: f64 = 3.0;

pub(super) const BODY: Type = Type { size: 3.6, line: 4.6 };
pub(super) const BOLD: Type = Type { size: 4.0, line: 4.6 };
pub(super) const SMALL: Type = Type { size: 3.15, line: 3.8 };

/// The size of some type, and the height of its lines. The size is a little above the style sheet's,
/// to allow for bold type and wider fonts.
#[derive(Clone, Copy)]
pub(super) struct Type {
    pub(super) size: f64,
    pub(super) line: f64,
}

impl Type {
    fn lines(self, text: &str, width: f64) -> Vec<&str> {
        text::wrap(text, 100, (100.0 * width / self.size) as i32)
    }

    pub(super) fn height(self, text: &str, width: f64) -> f64 {
        self.lines(text, width).len() as f64 * self.line
    }

    pub(super) fn width(self, text: &str) -> f64 {
        f64::from(text::width(text, 100)) * self.size / 100.0
    }
}

#[derive(Default)]
pub(super) struct Pages {
    done: Vec<String>,
    last: String,
    used: f64,
}

impl Pages {
    pub(super) fn count(&self) -> usize {
        self.done.len() + 1
    }

    /// The height that is left on the last page.
    pub(super) fn room(&self) -> f64 {
        PAGE_HEIGHT - self.used
    }

    /// Starts a new page.
    pub(super) fn turn(&mut self) {
        self.done.push(std::mem::take(&mut self.last));
        self.used = 0.0;
    }

    /// Starts a new page unless this one has so much room.
    pub(super) fn keep_room(&mut self, height: f64) {
        if height > self.room() {
            self.turn();
        }
    }

    pub(super) fn add(&mut self, height: f64, block: Markup) {
        self.keep_room(height);
        self.last += &block.into_string();
        self.used += height;
    }

    /// Leaves a gap, unless the page ends first.
    pub(super) fn skip(&mut self, height: f64) {
        let height = height.min(self.room());
        self.add(height, html! { div style={"height:" (format!("{height:.1}")) "mm"} {} });
    }

    /// Adds a clue in words, which may go on over several pages.
    pub(super) fn add_words(&mut self, words: &str) {
        let all = SMALL.lines(words, PAGE_WIDTH - INDENT);
        let mut lines = &all[..];
        while !lines.is_empty() {
            self.keep_room(SMALL.line);
            let (here, rest) =
                lines.split_at(((self.room() / SMALL.line) as usize).clamp(1, lines.len()));
            let block = html! { p.words.continued[lines.len() < all.len()] { (here.concat()) } };
            self.add(here.len() as f64 * SMALL.line, block);
            lines = rest;
        }
    }

    pub(super) fn finish(mut self) -> impl Iterator<Item = Markup> {
        self.turn();
        self.done.into_iter().map(PreEscaped)
    }
}

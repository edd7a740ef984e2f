//! One grid of a booklet with its caption, and how large it can be. All lengths are in millimetres.

use super::pages::{BODY, BOLD, INDENT, PAGE_HEIGHT, PAGE_WIDTH, SMALL};
use crate::Picture;
use crate::geometry::{CELL, Point};
use crate::key::{self, Explained};
use maud::{Markup, html};

const COLUMN_GAP: f64 = 8.0;
const ROW_GAP: f64 = 5.0;
/// The margins above and below a grid, together.
const GRID_MARGINS: f64 = 2.0;
const LARGEST_CELL: f64 = 19.0;
/// The least length of a grid's longer side.
const SMALLEST_GRID: f64 = 20.0;
/// A caption is as wide as its grid, but no narrower than this, which every slot allows.
const NARROWEST_CAPTION: f64 = 56.0;
/// To make room for clues in words, a grid shrinks to no less than this share of its width.
const SHRINKS_TO: f64 = 0.7;
const ELSEWHERE: &str = "More of its clues follow this page.";

/// The room for each grid of a page.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    columns: usize,
    width: f64,
    height: f64,
}

impl Slot {
    /// One of `count` that share a `height`.
    pub(super) fn new(count: usize, height: f64) -> Self {
        let columns = match count {
            // Under the rules, two may be larger side by side.
            2 if height < PAGE_WIDTH => 2,
            ..=2 => 1,
            3..=6 => 2,
            _ => 3,
        };
        let width = (PAGE_WIDTH + COLUMN_GAP) / columns as f64 - COLUMN_GAP;
        Self { columns, width, height: height / count.div_ceil(columns) as f64 }
    }

    pub(super) fn fill(self, entries: &[Entry<'_>]) -> Markup {
        let (columns, height) = (self.columns, self.height - 0.1);
        let style = format!(
            "grid-template-columns:repeat({columns},1fr);grid-auto-rows:minmax({height:.1}mm,auto)"
        );
        html! { div.grids style=(style) { @for entry in entries { (entry.figure(entry.fit(self))) "\n" } } }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub(super) width: f64,
    /// Whether all its clues in words stand under it.
    pub(super) has_words: bool,
}

pub(super) struct Entry<'a> {
    pub(super) number: usize,
    pub(super) picture: &'a Picture,
    grid: Markup,
    /// That of its drawing, in the drawing's units.
    size: Point,
    heading: String,
    level: &'a str,
    pub(super) byline: String,
    /// The names of its rules.
    named: String,
    pub(super) words: Vec<String>,
    pub(super) aids: Vec<Explained>,
    /// How many like it fit a page.
    pub(super) per_page: usize,
}

impl<'a> Entry<'a> {
    pub(super) fn puzzle(number: usize, picture: &'a Picture) -> Self {
        let layout = picture.puzzle().map(|puzzle| puzzle.layout());
        let rules = layout.map(key::rules).unwrap_or_default();
        let mut names = Vec::from_iter(rules.iter().map(|&(name, _)| name.to_owned()));
        let unseen = picture.unseen_rules().into_iter().filter(|rule| !names.contains(rule));
        names.extend(Vec::from_iter(unseen));
        let drawing = picture.drawing(None, false);
        let size = drawing.bounds.size();
        // A cell must leave room to write in, beside any sums, signs and pencil marks.
        let is_bare = picture
            .puzzle()
            .is_none_or(|one| one.layout().constraints().is_empty() && one.marks().is_none());
        let side = layout.map_or(9, |layout| layout.width().max(layout.height()));
        // Clues and cells outside the grid take room too.
        let side = side.max((size.x.max(size.y) / CELL - 2).max(0) as usize);
        let mut entry = Self {
            number,
            picture,
            grid: picture.element(&drawing, true),
            size,
            heading: picture.heading(Some(number)),
            level: picture.level().unwrap_or_default(),
            byline: picture.byline().unwrap_or_default(),
            named: if names.is_empty() {
                String::new()
            } else {
                format!("Rules: {}", names.join(", "))
            },
            words: drawing.words.into_iter().filter(|words| !names.contains(words)).collect(),
            aids: drawing.aids,
            per_page: match (side, is_bare) {
                (13.., _) | (10.., false) => 1,
                (10.., true) | (7.., false) => 4,
                _ => 6,
            },
        };
        if !entry.fit(Slot::new(entry.per_page, PAGE_HEIGHT)).has_words {
            entry.per_page = 1;
        }
        entry
    }

    pub(super) fn solution(number: usize, picture: &'a Picture) -> Option<Self> {
        let drawing = picture.drawing(Some(picture.solution.as_deref()?), false);
        let size = drawing.bounds.size();
        Some(Self {
            number,
            picture,
            grid: picture.element(&drawing, true),
            size,
            heading: picture.heading(Some(number)),
            level: "",
            byline: String::new(),
            named: String::new(),
            words: Vec::new(),
            aids: Vec::new(),
            per_page: match size.x.max(size.y) / CELL {
                26.. => 1,
                14.. => 4,
                _ => 12,
            },
        })
    }

    /// Its height with a grid of this width, and these `words` under it.
    fn height(&self, grid: f64, words: &[impl AsRef<str>]) -> f64 {
        let width = grid.max(NARROWEST_CAPTION);
        let level =
            if self.level.is_empty() { 0.0 } else { BODY.width(self.level).min(width / 2.0) + 3.0 };
        let heading =
            BOLD.height(&self.heading, width - level).max(BODY.height(self.level, width / 2.0));
        let details = SMALL.height(&self.byline, width) + SMALL.height(&self.named, width);
        let words: f64 =
            words.iter().map(|words| SMALL.height(words.as_ref(), width - INDENT)).sum();
        heading
            + details
            + words
            + GRID_MARGINS
            + grid * f64::from(self.size.y) / f64::from(self.size.x)
    }

    /// The greatest width, down to `least`, at which it fits `slot` with these `words`.
    fn widest(&self, slot: Slot, least: f64, words: &[impl AsRef<str>]) -> Option<f64> {
        let most = slot.width.min(LARGEST_CELL * f64::from(self.size.x) / f64::from(CELL));
        let fits = |&width: &f64| self.height(width, words) + ROW_GAP <= slot.height;
        (0..)
            .map(|less| most - f64::from(less))
            .take_while(|&width| width >= least.min(most))
            .find(fits)
    }

    pub(super) fn fit(&self, slot: Slot) -> Fit {
        let least =
            SMALLEST_GRID * f64::from(self.size.x) / f64::from(self.size.x.max(self.size.y));
        let bare = self.widest(slot, least, &[""]).unwrap_or(least);
        if self.words.is_empty() {
            return Fit { width: bare, has_words: true };
        }
        // Measuring is slow, and no page has room for more text than this.
        let is_short = self.words.iter().map(String::len).sum::<usize>() < 12_000;
        match is_short.then(|| self.widest(slot, SHRINKS_TO * bare, &self.words)).flatten() {
            Some(width) => Fit { width, has_words: true },
            None => Fit {
                width: self.widest(slot, least, &[ELSEWHERE]).unwrap_or(least),
                has_words: false,
            },
        }
    }

    fn figure(&self, Fit { width, has_words }: Fit) -> Markup {
        html! {
            figure style=(format!("width:{:.1}mm;--grid:{width:.1}mm", width.max(NARROWEST_CAPTION))) {
                figcaption {
                    p { b { (self.heading) } @if !self.level.is_empty() { " " span.level { (self.level) } } }
                    @if !self.byline.is_empty() { p.author { (self.byline) } }
                }
                (self.grid)
                @if !self.named.is_empty() { p.named { (self.named) } }
                @if has_words { @for words in &self.words { p.words { (words) } } } @else { p.words { (ELSEWHERE) } }
            }
        }
    }
}

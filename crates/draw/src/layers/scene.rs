//! A drawing in the making: its figures so far, and what later ones must know about them.

use super::Drawing;
use super::badges::Edge;
use super::room::Room;
use super::{houses, labels};
use crate::figure::{Figure, Layer, Shape};
use crate::geometry::{CELL, Point, Rect};
use crate::key::{self, Explained};
use crate::text;
use nonet_escape::terminal::safe;
use nonet_grid::{Layout, Position, Stroke};
use std::collections::{HashMap, HashSet};

/// The letters that stand for text beside the grid. The others could pass for digits or clues.
const KEYS: &[u8] = b"ABCDEFGHJKLMNPQRSTUWYZ";

/// Text that is wider than this does not fit a cell.
pub(super) const WIDEST_LABEL: i32 = 78;

pub(super) struct Scene<'a> {
    pub(super) layout: &'a Layout,
    figures: Vec<Figure>,
    pub(super) bounds: Rect,
    /// The clues that found no room.
    pub(super) crowded: Vec<usize>,
    /// The places of digits, signs and labels.
    pub(super) room: Room,
    /// Where lines run, which small text avoids if it can.
    pub(super) lines: Room,
    /// The cells that have an outline, and those that have a badge.
    pub(super) outlined: HashSet<Point>,
    pub(super) badged: HashSet<Point>,
    /// The edge of each clue's badge in a cell.
    pub(super) badges: HashMap<(usize, Point), Edge>,
    /// The level of each outline, in the order of the marks.
    pub(super) outline_levels: Vec<usize>,
    /// The frame for the notes of a clue whose outline lies within another.
    pub(super) frames: HashMap<usize, Stroke>,
    /// The places along each line for its label, in the order of the marks.
    pub(super) places_on_lines: Vec<Vec<Point>>,
    /// The cells that have chevrons, and whether those point out.
    pub(super) chevrons: HashSet<(Position, bool)>,
    pub(super) words: Vec<String>,
    keys: HashMap<String, String>,
    letters: usize,
    aids: Vec<Explained>,
}

impl<'a> Scene<'a> {
    pub(super) fn new(layout: &'a Layout) -> Self {
        let cells = (0..layout.cell_count()).map(|cell| Point::of(layout.position(cell)).centre());
        Self {
            layout,
            figures: Vec::new(),
            bounds: Rect::holding(cells).grown(CELL / 2 + houses::wall_width(layout)),
            crowded: Vec::new(),
            room: Room::default(),
            lines: Room::default(),
            outlined: HashSet::new(),
            badged: HashSet::new(),
            badges: HashMap::new(),
            outline_levels: Vec::new(),
            frames: HashMap::new(),
            places_on_lines: Vec::new(),
            chevrons: HashSet::new(),
            words: Vec::new(),
            keys: HashMap::new(),
            letters: 0,
            aids: Vec::new(),
        }
    }

    /// Adds a figure on top of its layer. It is invisible until it gets a fill or a stroke.
    pub(super) fn add(&mut self, layer: Layer, clue: Option<usize>, shape: Shape) -> &mut Figure {
        let index = self.figures.len();
        self.figures.push(Figure { layer, clue, shape, fill: None, stroke: None });
        &mut self.figures[index]
    }

    /// Takes the first free one of `places` for a part of `clue`, which is crowded if there is none.
    pub(super) fn place(
        &mut self,
        clue: usize,
        places: impl IntoIterator<Item = Rect>,
    ) -> Option<Rect> {
        let place = self.room.take_first(places);
        self.crowded.extend(place.is_none().then_some(clue));
        place
    }

    /// `label` if it fits a cell. Otherwise a capital that stands for it beside the grid.
    pub(super) fn shortened(&mut self, label: &str) -> String {
        let label = safe(label);
        if text::width(&label, labels::SMALLEST) <= WIDEST_LABEL {
            return label.into_owned();
        }
        self.explain(key::CAPITALS);
        let next = self.keys.len();
        let key = self.keys.entry(label.into_owned()).or_insert_with_key(|label| {
            let key = spelled(next, KEYS);
            self.words.push(format!("{key}: {label}"));
            key
        });
        key.clone()
    }

    /// A small letter that nothing else in the grid has.
    pub(super) fn fresh_letter(&mut self) -> String {
        self.explain(key::LETTERS);
        self.letters += 1;
        spelled(self.letters - 1, b"abcdefghjkmnpqrstuwyz")
    }

    pub(super) fn explain(&mut self, aid: Explained) {
        if !self.aids.contains(&aid) {
            self.aids.push(aid);
        }
    }

    pub(super) fn finish(self) -> Drawing {
        let Self { mut figures, bounds, mut words, aids, .. } = self;
        figures.sort_by_key(|figure| figure.layer);
        let mut seen = HashSet::new();
        words.retain(|line| seen.insert(line.clone()));
        Drawing { figures, bounds, words, aids }
    }
}

/// Counts from 0 with each of the `letters`, then with each two of them, and so on.
fn spelled(number: usize, letters: &[u8]) -> String {
    let before = (number / letters.len()).checked_sub(1).map(|rest| spelled(rest, letters));
    format!("{}{}", before.unwrap_or_default(), char::from(letters[number % letters.len()]))
}

//! Small text in the corners of cells: notes, and letters that say what belongs together where
//! shapes cannot, as for a region in two pieces.

use super::Marked;
use super::scene::{Scene, WIDEST_LABEL};
use crate::figure::{Layer, Shape};
use crate::geometry::{CELL, Point, Rect, point};
use crate::pen::{INK, PAPER};
use crate::text;
use nonet_grid::{Mark, Position, Stroke};

/// The sizes of type. Text that is too wide for one gets the next.
pub(super) const LARGE: i32 = 26;
pub(super) const SMALL: i32 = 20;
pub(super) const SMALLEST: i32 = 17;

/// A label keeps this far from the edges of its cell, where there may be a wall.
const MARGIN: i32 = 5;
/// Half a label's height. One fits above a digit, and one below.
const HALF_HEIGHT: i32 = 11;
/// How far apart the places are that a label tries.
const SLIDE: usize = 4;

pub(super) struct Label {
    text: String,
    size: i32,
    frame: Option<Stroke>,
    colour: &'static str,
}

impl Label {
    pub(super) fn new(scene: &mut Scene<'_>, text: &str, size: i32, frame: Option<Stroke>) -> Self {
        let text = scene.shortened(text);
        let mut sizes = [if frame.is_some() { SMALL } else { size }, SMALL].into_iter();
        let size = sizes.find(|&size| text::width(&text, size) <= WIDEST_LABEL).unwrap_or(SMALLEST);
        Self { text, size, frame, colour: INK }
    }

    /// Its text takes the colour of its frame.
    pub(super) fn coloured(self) -> Self {
        Self { colour: self.frame.map_or(INK, |frame| frame.colour), ..self }
    }

    pub(super) fn around(&self, at: Point) -> Rect {
        let padding = if self.frame.is_some() { 6 } else { 2 };
        Rect::around(at, point(text::half_size(&self.text, self.size).x + padding, HALF_HEIGHT))
    }

    /// Its places in a `cell`: along the top from the left, and along the bottom. With `is_turned`,
    /// they start from the bottom right instead. The sides stay clear, and so does the foot of
    /// a badge, so that it and any outline show there.
    pub(super) fn places_in(&self, scene: &Scene<'_>, cell: Point, is_turned: bool) -> Vec<Rect> {
        let half = self.around(point(0, 0)).max;
        let reach = point(CELL / 2 - MARGIN, CELL / 2 - MARGIN) - half;
        let corners = [point(-reach.x, -reach.y), point(reach.x, -reach.y)];
        let row = |y| (-reach.x..reach.x).step_by(SLIDE).chain([reach.x]).map(move |x| point(x, y));
        let others = [-reach.y, reach.y].into_iter().flat_map(row);
        // A note looks best in a corner. An outline's label is looked for at the top left, so it slides.
        let first =
            corners.into_iter().chain(corners.map(|at| point(at.x, -at.y))).filter(|_| is_turned);
        let turn = if is_turned { -1 } else { 1 };
        let foot = Rect::square(cell.centre() + point(0, reach.y), 9);
        let has_badge = scene.badged.contains(&cell);
        let places = first.chain(others).map(|at| self.around(cell.centre() + at * turn));
        places.filter(|place| !(has_badge && place.overlaps(foot))).collect()
    }

    /// With `has_patch`, it stands on a patch of paper, which hides the lines under it.
    pub(super) fn draw(self, scene: &mut Scene<'_>, clue: usize, place: Rect, has_patch: bool) {
        if has_patch || self.frame.is_some() {
            let patch = place.grown(-i32::from(self.frame.is_some()));
            scene
                .add(Layer::Signs, Some(clue), Shape::Rounded(patch, 5))
                .fill(PAPER)
                .stroke(self.frame);
        }
        let text = Shape::text(place.centre(), self.size, self.text);
        scene.add(Layer::Signs, Some(clue), text).fill(self.colour);
    }
}

pub(super) fn draw(scene: &mut Scene<'_>, marks: &[Marked<'_>]) {
    for &(clue, mark) in marks {
        match mark {
            Mark::Caption(text) => scene.words.push(text.clone()),
            Mark::Note { cell, text } => note(scene, clue, *cell, text),
            Mark::Order { lists } => {
                let (letter, has_order) =
                    (scene.fresh_letter(), lists.iter().any(|list| list.len() > 1));
                for (&cell, place) in lists.iter().flat_map(|cells| cells.iter().zip(1..)) {
                    let place = if has_order { format!("{place}") } else { String::new() };
                    note(scene, clue, cell, &format!("{letter}{place}"));
                }
            }
            _ => {}
        }
    }
}

fn note(scene: &mut Scene<'_>, clue: usize, cell: Position, text: &str) {
    if scene.crowded.last() == Some(&clue) {
        return;
    }
    let (cell, frame) = (Point::of(cell), scene.frames.get(&clue).copied());
    let label = Label::new(scene, text, SMALL, frame).coloured();
    let places = label.places_in(scene, cell, true);
    let is_clear = |&&place: &&Rect| scene.room.is_free(place) && scene.lines.is_free(place);
    let clear = places.iter().find(is_clear).copied();
    if let Some(place) = scene.place(clue, clear.into_iter().chain(places)) {
        let is_busy =
            clear.is_none() || scene.outlined.contains(&cell) || scene.badged.contains(&cell);
        label.draw(scene, clue, place, is_busy);
    }
}

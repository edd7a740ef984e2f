//! Lines that take the same step from one cell to another run side by side, each in a lane, as on a
//! map of railways. Lines that may [join](Joins) share a lane.

use crate::geometry::{Point, point};
use nonet_grid::{Joins, Line, Stroke};
use std::collections::{HashMap, HashSet};

const GAP: i32 = 5;
/// A thin line's lane is wider than it is, and wider still where it has an arrowhead.
const NARROWEST_LANE: i32 = 9;
const ARROWHEAD_LANE: i32 = 20;
/// Beyond this width, the lanes of a step would seem to run through the cells beside it.
const WIDEST_STEP: i32 = 72;
/// Lines that are wider than this together would bury each other where they cross.
const WIDEST_IN_CELL: i32 = 78;
/// A diagonal is drawn over the lines, and would hide any that is narrower than this.
const SHOWS_UNDER_DIAGONAL: i32 = 11;

/// What lines are known by where they are drawn as one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    /// A line that joins no other, by its number.
    Alone(usize),
    Network(Stroke),
    Start(Stroke, Point),
    /// The lines that come from the same part of a tree to a cell.
    Branch(usize, Point),
}

/// A part of a line, and for one that may pass the same way twice, the number of its step.
type Lane = (usize, usize);

/// The way that one line takes.
pub(super) struct Route {
    pub(super) cells: Vec<Point>,
    /// For each cell, a number that is the same for the lines that are one line there.
    pub(super) parts: Vec<usize>,
    lanes: Vec<Lane>,
}

/// The lanes between two cells, from left to right as seen along `direction`.
struct Step {
    direction: Point,
    /// How far the first line turns to the right before the step, and after it.
    turns: [f64; 2],
    lanes: Vec<(Lane, i32)>,
    is_on_diagonal: bool,
}

#[derive(Default)]
pub(super) struct Lanes {
    numbers: HashMap<Key, usize>,
    steps: HashMap<[Point; 2], Step>,
    diagonals: HashSet<[Point; 2]>,
    /// The parts of lines in each cell, and their widths.
    visits: HashMap<Point, Vec<(usize, i32)>>,
}

fn unordered(pair: &[Point]) -> [Point; 2] {
    [pair[0].min(pair[1]), pair[0].max(pair[1])]
}

/// How far a line turns to the right in each of its `cells`.
fn turns(cells: &[Point]) -> Vec<f64> {
    let turn = |three: &[Point]| {
        let (inwards, outwards) = (three[1] - three[0], three[2] - three[1]);
        f64::from(inwards.cross(outwards)).atan2(inwards.cross(outwards.turned()).into())
    };
    [0.0].into_iter().chain(cells.windows(3).map(turn)).chain([0.0]).collect()
}

impl Lanes {
    pub(super) fn add_diagonal(&mut self, cells: &[Point]) {
        self.diagonals.extend(cells.windows(2).map(unordered));
    }

    /// `None` if a cell or a step has no room for it, or if it cannot be drawn: it has only one cell, stays on
    /// one, doubles back, or would pass over cells that are no part of it.
    pub(super) fn add(&mut self, line: &Line) -> Option<Route> {
        let cells = Vec::from_iter(line.cells.iter().copied().map(Point::of));
        let is_move = |pair: &[Point]| {
            let (x, y) = ((pair[1].x - pair[0].x).abs(), (pair[1].y - pair[0].y).abs());
            // A label seldom finds room on a knight's move.
            x.max(y) == 1 || (x.min(y), x.max(y)) == (1, 2) && line.label.is_empty()
        };
        let doubles_back =
            line.joins != Joins::Anywhere && cells.windows(3).any(|three| three[0] == three[2]);
        if cells.len() < 2 || doubles_back || !cells.windows(2).all(is_move) {
            return None;
        }
        let (alone, mut parts) = (Key::Alone(self.numbers.len()), Vec::new());
        for &cell in &cells {
            let key = match (line.joins, parts.last()) {
                (Joins::Never, _) => alone,
                (Joins::Anywhere, _) => Key::Network(line.stroke),
                (Joins::FromStart, None) => Key::Start(line.stroke, cell),
                (Joins::FromStart, Some(&before)) => Key::Branch(before, cell),
            };
            let next = self.numbers.len();
            parts.push(*self.numbers.entry(key).or_insert(next));
        }
        let width = line.stroke.width.max(NARROWEST_LANE);
        let is_full = |(cell, &part): (&Point, &usize)| {
            let others =
                self.visits.get(cell).into_iter().flatten().filter(|(other, _)| *other != part);
            width + others.map(|(_, width)| width).sum::<i32>() > WIDEST_IN_CELL
        };
        if cells.iter().zip(&parts).any(is_full) {
            return None;
        }
        let lane = |step| (parts[step], if line.joins == Joins::Never { step } else { 0 });
        let lanes = Vec::from_iter((1..cells.len()).map(lane));
        let turns = turns(&cells);
        let on_the_right = self.sides(&cells, &turns);
        for (index, pair) in cells.windows(2).enumerate() {
            let (direction, turns) = (pair[1] - pair[0], [turns[index], turns[index + 1]]);
            let is_on_diagonal = self.diagonals.contains(&unordered(pair));
            let empty = Step { direction, turns, lanes: Vec::new(), is_on_diagonal };
            let step = self.steps.entry(unordered(pair)).or_insert(empty);
            let least = if line.has_tip && index + 1 == lanes.len() && !is_on_diagonal {
                ARROWHEAD_LANE
            } else {
                NARROWEST_LANE
            };
            let is_last = on_the_right[index] == (step.direction == direction);
            step.admit(lanes[index], line.stroke.width.max(least), is_last)?;
        }
        for (&cell, &part) in cells.iter().zip(&parts) {
            let visits = self.visits.entry(cell).or_default();
            if !visits.contains(&(part, width)) {
                visits.push((part, width));
            }
        }
        Some(Route { cells, parts, lanes })
    }

    /// For each step through `cells`, whether a line should keep to the right of those that are there.
    /// It keeps one side for as long as it runs beside them: the side where it comes in and leaves, so
    /// that it need not cross them.
    fn sides(&self, cells: &[Point], turns: &[f64]) -> Vec<bool> {
        let others = Vec::from_iter(cells.windows(2).map(|pair| {
            let &Step { direction, turns: [first, last], .. } = self.steps.get(&unordered(pair))?;
            Some(if direction == pair[1] - pair[0] { [first, last] } else { [-last, -first] })
        }));
        let mut sides = Vec::new();
        for run in others.chunk_by(|a, b| a.zip(*b).is_some_and(|(a, b)| a[1] == b[0])) {
            let (start, end) = (sides.len(), sides.len() + run.len());
            let theirs =
                run[0].zip(run[run.len() - 1]).map_or(0.0, |(first, last)| first[0] + last[1]);
            sides.resize(end, turns[start] + turns[end] >= theirs);
        }
        sides
    }

    /// Whether lines meet in `cell` that are not drawn as one.
    pub(super) fn is_shared(&self, cell: Point) -> bool {
        self.visits.get(&cell).is_some_and(|visits| visits.len() > 1)
    }

    /// For each step of a `route`, how far it runs from the middle, and whether it runs alone.
    pub(super) fn offsets(&self, route: &Route) -> Vec<(Point, bool)> {
        let offset = |(pair, &lane): (&[Point], &Lane)| {
            let step = self.steps.get(&unordered(pair));
            step.map_or((point(0, 0), true), |step| (step.offset(lane), step.lanes.len() == 1))
        };
        route.cells.windows(2).zip(&route.lanes).map(offset).collect()
    }
}

impl Step {
    fn admit(&mut self, lane: Lane, width: i32, is_last: bool) -> Option<()> {
        if self.lanes.iter().all(|&(other, _)| other != lane) {
            let index = if is_last { self.lanes.len() } else { 0 };
            self.lanes.insert(index, (lane, width));
            if (-self.left_edge()).max(self.left_edge() + self.width()) > WIDEST_STEP / 2 {
                self.lanes.remove(index);
                return None;
            }
        }
        Some(())
    }

    fn width(&self) -> i32 {
        self.lanes.iter().map(|(_, width)| width + GAP).sum::<i32>() - GAP
    }

    /// The lanes are centred, unless that could put a thin line under a diagonal.
    fn left_edge(&self) -> i32 {
        let is_thin = |&(_, width): &(Lane, i32)| width < SHOWS_UNDER_DIAGONAL;
        match self.lanes.iter().position(is_thin).filter(|_| self.is_on_diagonal) {
            Some(thin) => GAP - self.before(thin),
            None => -self.width() / 2,
        }
    }

    /// The width of the lanes before one, with their gaps.
    fn before(&self, index: usize) -> i32 {
        self.lanes[..index].iter().map(|(_, width)| width + GAP).sum()
    }

    fn offset(&self, lane: Lane) -> Point {
        let index = self.lanes.iter().position(|&(other, _)| other == lane).unwrap_or(0);
        let middle = self.left_edge() + self.before(index) + self.lanes[index].1 / 2;
        self.direction.turned().with_length(middle)
    }
}

//! Lines from cell to cell, with their dots, arrowheads and labels.

use super::lanes::{Lanes, Route};
use super::scene::Scene;
use super::{Marked, houses, labels};
use crate::figure::{Layer, Shape};
use crate::geometry::{Point, Rect};
use crate::pen::PAPER;
use nonet_grid::{Line, Mark, Stroke};

/// The paper that shows on each side of a line where it may cross another.
const CASING: i32 = 3;
/// A line that ends where another passes stops this far from the middle of the cell, so that the
/// two are not taken for one.
const SHORT_OF_OTHERS: i32 = 17;
/// An arrow that ends alone goes this far past the middle, so that a digit leaves its head in sight.
const PAST_MIDDLE: i32 = 24;
const ARROWHEAD: i32 = 12;
const DOT: i32 = 12;
/// How far from its line the middle of a label is, if it stands beside it.
const BESIDE: i32 = 19;
/// A line that spans less than this could be covered whole by a dot or a circle.
const STUB: i32 = 52;
/// A shorter one could be covered by a wall.
const SHORTEST: f64 = 18.0;
/// The length over which a straight line changes lanes.
const SWERVE: i32 = 36;
/// A corner that would lie further than this from the middle of its cell is cut off.
const FURTHEST_CORNER: f64 = 42.0;

fn of<'a>(marks: &[Marked<'a>]) -> Vec<(usize, &'a Line)> {
    let line = |&(clue, mark): &Marked<'a>| {
        if let Mark::Line(line) = mark { Some((clue, line)) } else { None }
    };
    marks.iter().filter_map(line).collect()
}

pub(super) fn draw(scene: &mut Scene<'_>, marks: &[Marked<'_>]) {
    let (mut lanes, mut routes) = (Lanes::default(), Vec::new());
    houses::diagonals(scene.layout).for_each(|cells| lanes.add_diagonal(&cells));
    for (clue, line) in of(marks) {
        match lanes.add(line) {
            Some(route) => routes.push((clue, line, route)),
            None => scene.crowded.push(clue),
        }
    }
    if !scene.crowded.is_empty() {
        return;
    }
    scene.places_on_lines =
        routes.iter().map(|(_, line, route)| places_on(line, route, &lanes)).collect();
    // Thin lines lie over wide ones. Branches of one line get their casings first, or those would cut them apart.
    routes.sort_by_key(|(_, line, route)| (-line.stroke.width, route.parts[0]));
    for branches in routes.chunk_by(|a, b| a.2.parts[0] == b.2.parts[0]) {
        for &(clue, line, ref route) in branches {
            let has_badge =
                |cell| scene.badged.contains(&cell) && !scene.badges.contains_key(&(clue, cell));
            let is_wide = line.stroke.width > 2 * CASING;
            if route.cells.iter().any(|&cell| lanes.is_shared(cell) || is_wide && has_badge(cell)) {
                let shape = Shape::Casing(pieces(scene, clue, line, route, &lanes, true));
                let stroke = Stroke::new(PAPER, line.stroke.width + 2 * CASING);
                scene.add(Layer::Lines, Some(clue), shape).stroke(stroke);
            }
        }
        for &(clue, line, ref route) in branches {
            let pieces = pieces(scene, clue, line, route, &lanes, false);
            draw_ends(scene, clue, line, &pieces);
            for pair in pieces.iter().flat_map(|piece| piece.windows(2)) {
                let count = ((pair[1] - pair[0]).length() / 12.0).ceil().max(1.0);
                for at in (0..=count as i32)
                    .map(|n| pair[0] + (pair[1] - pair[0]).scaled(f64::from(n) / count))
                {
                    scene.lines.take(Rect::square(at, line.stroke.width / 2 + 1));
                }
            }
            scene.add(Layer::Lines, Some(clue), Shape::Lines(pieces)).stroke(line.stroke);
        }
    }
}

fn draw_ends(scene: &mut Scene<'_>, clue: usize, line: &Line, pieces: &[Vec<Point>]) {
    // A sign may stand on a line, but not on its end, nor on a stub that it would cover.
    for piece in pieces {
        let (ends, whole) =
            ([piece[0], piece[piece.len() - 1]], Rect::holding(piece.iter().copied()));
        ends.into_iter()
            .filter(|&end| !scene.badges.contains_key(&(clue, end.cell())))
            .for_each(|end| scene.room.take(Rect::square(end, 2)));
        if whole.size().x.max(whole.size().y) < STUB {
            scene.room.take(whole.grown(2));
        }
        scene.crowded.extend((whole.size().length() < SHORTEST).then_some(clue));
    }
    if let (true, Some(&[start, ..])) = (line.has_dot, pieces.first().map(Vec::as_slice)) {
        scene.add(Layer::Rings, Some(clue), Shape::circle(start, DOT)).fill(line.stroke.colour);
        scene.room.take(Rect::square(start, DOT));
    }
    if let (true, Some(&[.., before, tip])) = (line.has_tip, pieces.last().map(Vec::as_slice)) {
        let head = Shape::arrowhead(tip, tip - before, ARROWHEAD);
        if let Shape::Lines(strokes) = &head {
            scene.room.take(Rect::holding(strokes.concat()).grown(1));
        }
        scene.add(Layer::Rings, Some(clue), head).stroke(Stroke { dashes: None, ..line.stroke });
    }
}

/// The points of a line, or of its casing, in one piece between each two of its own badges.
fn pieces(
    scene: &Scene<'_>,
    clue: usize,
    line: &Line,
    route: &Route,
    lanes: &Lanes,
    is_casing: bool,
) -> Vec<Vec<Point>> {
    let (cells, offsets, width) = (&route.cells, lanes.offsets(route), line.stroke.width);
    let (badge, last) = (|index: usize| scene.badges.get(&(clue, cells[index])), cells.len() - 1);
    let is_loop = cells[0] == cells[last] && !line.has_dot && !line.has_tip;
    // Moves the first of the `points`, which is in the cell with this index, to where the line ends.
    let end = |points: &mut Vec<Point>, index: usize| {
        let (start, onwards) = (points[0], points[1] - points[0]);
        match badge(index) {
            Some(edge) if edge.is_filled() && !is_casing => {}
            Some(edge) => cut(points, |at| edge.holds(at, if is_casing { 0 } else { width })),
            None if is_loop => {}
            None if lanes.is_shared(cells[index]) => {
                let own = if index == 0 && line.has_dot { DOT } else { width / 2 };
                cut(points, |at| (at - start).length() < f64::from(SHORT_OF_OTHERS + own));
            }
            None if index == last && line.has_tip => {
                points[0] = start - onwards.with_length(PAST_MIDDLE)
            }
            None => {}
        }
    };
    let ends =
        Vec::from_iter((0..=last).filter(|&at| at == 0 || at == last || badge(at).is_some()));
    let piece = |ends: &[usize]| {
        let mut points = corners(&cells[ends[0]..=ends[1]], &offsets[ends[0]..ends[1]]);
        for &index in ends {
            end(&mut points, index);
            points.reverse();
        }
        points
    };
    ends.windows(2).map(piece).collect()
}

/// The corners of a line that runs through the `cells`, with an offset for each step.
fn corners(cells: &[Point], offsets: &[(Point, bool)]) -> Vec<Point> {
    let mut points = vec![cells[0].centre() + offsets[0].0];
    for (three, two) in cells.windows(3).zip(offsets.windows(2)) {
        let (middle, inwards, outwards) =
            (three[1].centre(), three[1] - three[0], three[2] - three[1]);
        let (from, to) = (middle + two[0].0, middle + two[1].0);
        let turn = inwards.cross(outwards);
        if turn != 0 {
            let corner =
                from + inwards.scaled(f64::from((to - from).cross(outwards)) / f64::from(turn));
            match (corner - middle).length() <= FURTHEST_CORNER {
                true => points.push(corner),
                false => points.extend([from, to]),
            }
        } else if inwards != outwards {
            points.extend([from, to]);
        } else if from != to {
            let half = inwards.with_length(SWERVE / 2);
            points.extend([from - half, to + half]);
        }
    }
    points.push(cells[cells.len() - 1].centre() + offsets[offsets.len() - 1].0);
    points.dedup();
    points
}

/// Moves the start of a line along its first stretch, for as long as it `is_too_near`.
fn cut(points: &mut [Point], is_too_near: impl Fn(Point) -> bool) {
    let (start, onwards) = (points[0], points[1] - points[0]);
    let places = (0..onwards.length() as i32 - 2).map(|length| start + onwards.with_length(length));
    for at in places {
        points[0] = at;
        if !is_too_near(at) {
            break;
        }
    }
}

/// Where a line's label may stand, the best first: halfway along a step, and away from other lines.
fn places_on(line: &Line, route: &Route, lanes: &Lanes) -> Vec<Point> {
    if line.label.is_empty() {
        return Vec::new();
    }
    let mut places = Vec::new();
    for (pair, (offset, is_alone)) in route.cells.windows(2).zip(lanes.offsets(route)) {
        let (from, to) = (pair[0].centre() + offset, pair[1].centre() + offset);
        // Halfway along a diagonal step is a corner, where another line may cross.
        let is_straight = pair[0].x == pair[1].x || pair[0].y == pair[1].y;
        let shares = if is_straight { [0.5, 0.4, 0.6] } else { [0.34, 0.66, 0.5] };
        for (rank, share) in shares.into_iter().enumerate() {
            places.push((!is_alone, rank, from + (to - from).scaled(share)));
        }
        // A short line may have no room on it.
        let aside = (to - from).turned().with_length(BESIDE);
        let beside = [aside, -aside]
            .map(|aside| (true, shares.len(), from + (to - from).scaled(0.5) + aside));
        places.extend(beside.into_iter().filter(|_| is_alone && is_straight));
    }
    places.sort_by_key(|&(is_shared, rank, _)| (is_shared, rank));
    places.into_iter().map(|(.., at)| at).collect()
}

/// A label is framed in the colour of its line.
pub(super) fn label(scene: &mut Scene<'_>, marks: &[Marked<'_>]) {
    let places = std::mem::take(&mut scene.places_on_lines);
    for ((clue, line), places) in of(marks).into_iter().zip(places) {
        if !line.label.is_empty() {
            let frame = Stroke::new(line.stroke.colour, 3);
            let label = labels::Label::new(scene, &line.label, labels::SMALL, Some(frame));
            if let Some(place) = scene.place(clue, places.into_iter().map(|at| label.around(at))) {
                label.draw(scene, clue, place, true);
            }
        }
    }
}

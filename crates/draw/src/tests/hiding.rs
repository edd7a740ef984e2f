//! No clue hides another. This paints the finished figures point by point, and so knows nothing of
//! how they were given their places.

use crate::Picture;
use crate::figure::{Figure, Layer, Shape};
use crate::geometry::{Point, Rect, point};
use crate::layers::{self, Clue, Subject};
use crate::pen::PAPER;
use crate::text;
use nonet_grid::{ConstraintKind, DigitSet, Layout, Mark, Puzzle, Random, Rule};

/// How far apart the points are that stand for a figure.
const SPACING: usize = 5;
/// The longest stretch of a line that may be covered. A step is 100 or more.
const LONGEST_COVERED: usize = 90;

fn strokes(shape: &Shape) -> Vec<[Point; 2]> {
    let open = |line: &Vec<Point>| Vec::from_iter(line.windows(2).map(|pair| [pair[0], pair[1]]));
    match shape {
        Shape::Lines(lines) | Shape::Casing(lines) => lines.iter().flat_map(open).collect(),
        Shape::Loops(loops) => {
            loops.iter().flat_map(|one| open(&[&one[..], &one[..1]].concat())).collect()
        }
        _ => Vec::new(),
    }
}

/// A figure, with what is slow to work out.
struct Painted<'a> {
    figure: &'a Figure,
    strokes: Vec<[Point; 2]>,
    reach: f64,
    bounds: Rect,
}

impl<'a> Painted<'a> {
    fn new(figure: &'a Figure) -> Self {
        let (strokes, width) = (strokes(&figure.shape), figure.stroke.map_or(0, |one| one.width));
        let bounds = match &figure.shape {
            Shape::Rounded(rect, _) => *rect,
            Shape::Text { at, size, text } => Rect::around(*at, text::half_size(text, *size)),
            _ => Rect::holding(strokes.concat()),
        };
        Self { figure, strokes, reach: f64::from(width) / 2.0, bounds: bounds.grown(width / 2) }
    }

    fn is_text(&self) -> bool {
        matches!(self.figure.shape, Shape::Text { .. })
    }

    fn covers(&self, at: Point) -> bool {
        let is_on = |&[from, to]: &[Point; 2]| {
            let (way, length) = (to - from, (to - from).length());
            let along = f64::from((at - from).cross(way.turned())) / length;
            let is_beside = (0.0..=length).contains(&along)
                && f64::from(way.cross(at - from)).abs() / length <= self.reach;
            let is_round = !matches!(self.figure.shape, Shape::Casing(_));
            is_beside || is_round && (at - from).length().min((at - to).length()) <= self.reach
        };
        let Shape::Rounded(rect, radius) = self.figure.shape else {
            return self.strokes.iter().any(is_on);
        };
        let Rect { min, max } = rect.grown(-radius);
        let nearest = point(at.x.clamp(min.x, max.x), at.y.clamp(min.y, max.y));
        let beyond = (at - nearest).length() - f64::from(radius);
        beyond <= self.reach && (self.figure.fill.is_some() || beyond >= -self.reach)
    }

    /// Points all over it, or in order along its lines. Each has the step from there to the line's edge.
    fn points(&self) -> Vec<[Point; 2]> {
        let along = |&[from, to]: &[Point; 2]| {
            let (way, edge) = (to - from, (to - from).turned().with_length(self.reach as i32 - 2));
            (0..=way.length() as i32)
                .step_by(SPACING)
                .map(move |far| [from + way.with_length(far), edge])
        };
        if !self.strokes.is_empty() {
            return self.strokes.iter().flat_map(along).collect();
        }
        let Rect { min, max } = self.bounds;
        let row = |y| (min.x..=max.x).step_by(SPACING).map(move |x| point(x, y));
        (min.y..=max.y)
            .step_by(SPACING)
            .flat_map(row)
            .filter(|&at| self.covers(at))
            .map(|at| [at, point(0, 0)])
            .collect()
    }
}

/// Whether figures of two clues mean the same when one lies on the other.
fn are_one(figures: [&Figure; 2], clues: [&Clue<'_>; 2]) -> bool {
    use ConstraintKind::{Arrow, SlowThermometer, Thermometer, Whisper};
    let [a, b] = figures;
    let is_badge =
        matches!(a.shape, Shape::Rounded(..) | Shape::Loops(_)) && a.layer <= Layer::Rings;
    let [Subject::Constraint(first), Subject::Constraint(second)] = clues.map(|clue| &clue.subject)
    else {
        return false;
    };
    let start = |clue: &Clue<'_>| {
        clue.marks.iter().find_map(|mark| match mark {
            Mark::Line(line) if line.label.is_empty() => Some(line.cells[0]),
            _ => None,
        })
    };
    let is_branch = match (first.kind(), start(clues[0]).zip(start(clues[1]))) {
        (Whisper, Some(_)) => true,
        (Thermometer | SlowThermometer | Arrow, Some((a, b))) => a == b,
        _ => false,
    };
    (a.fill, a.stroke) == (b.fill, b.stroke)
        && (is_badge && a.shape == b.shape || is_branch && first.kind() == second.kind())
}

/// Returns how many clues are drawn, and how many there are.
fn check(puzzle: &Puzzle) -> (usize, usize) {
    let (drawing, clues) =
        (Picture::new(puzzle.view()).drawing(None, false), layers::clues(puzzle.layout()));
    let all = Vec::from_iter(drawing.figures.iter().map(Painted::new));
    let listed = || Vec::from_iter(clues.iter().map(Clue::in_words)).join("; ");
    let mut seen = vec![Vec::new(); clues.len()];
    for (index, one) in all.iter().enumerate() {
        let figure = one.figure;
        let fault = |what: &str| format!("{figure:?} {what} in {}", listed());
        assert_eq!(drawing.bounds.union(one.bounds), drawing.bounds, "{}", fault("is cut off"));
        let over = all[index + 1..].iter().filter(|other| other.bounds.overlaps(one.bounds));
        if one.is_text() {
            assert!(over.clone().next().is_none(), "{}", fault("is under something"));
        }
        // A tint is translucent, and paper is no clue.
        let is_paper = figure.fill.or(figure.stroke.map(|stroke| stroke.colour)) == Some(PAPER)
            && figure.layer < Layer::Signs;
        let Some(clue) = figure.clue else { continue };
        if one.is_text() || is_paper || figure.layer == Layer::Shades {
            continue;
        }
        let hides = |other: &&Painted<'_>| {
            let is_same = |theirs| {
                theirs == clue || are_one([figure, other.figure], [&clues[clue], &clues[theirs]])
            };
            // Thin dashes can hide only other thin dashes.
            let is_sheer = other.figure.layer == Layer::Outlines && figure.layer != Layer::Outlines;
            !other.is_text() && !is_sheer && !other.figure.clue.is_some_and(is_same)
        };
        let (over, points) = (Vec::from_iter(over.filter(hides)), one.points());
        let is_clear = |at| !over.iter().any(|other| other.covers(at));
        let shows = Vec::from_iter(
            points.iter().map(|&[at, edge]| [at, at + edge, at - edge].into_iter().any(is_clear)),
        );
        let share = 100 * shows.iter().filter(|&&shows| shows).count() / shows.len();
        let least = match figure.layer {
            Layer::Signs => 100,
            Layer::Rings | Layer::Outlines => 30,
            Layer::Lines => 20,
            _ => 10,
        };
        assert!(share >= least, "{}", fault(&format!("shows {share}%")));
        if figure.layer == Layer::Lines {
            let longest = shows.split(|&shows| shows).map(<[_]>::len).max().unwrap_or(0);
            assert!(longest * SPACING <= LONGEST_COVERED, "{}", fault("has a hidden step"));
        }
        let shown = points.into_iter().zip(shows).filter(|&(_, shows)| shows);
        seen[clue].extend(shown.map(|([at, _], _)| at.cell()));
    }
    let mut drawn = 0;
    for (number, clue) in clues.iter().enumerate() {
        let (words, has_figure) =
            (clue.in_words(), all.iter().any(|one| one.figure.clue == Some(number)));
        let is_stated = |line: &String| match line.rsplit_once("see ") {
            Some((start, key)) => words
                .strip_prefix(start)
                .is_some_and(|rest| drawing.words.contains(&format!("{key}: {rest}"))),
            None => *line == words,
        };
        if drawing.words.iter().any(is_stated) {
            continue;
        }
        drawn += 1;
        assert!(!clue.marks.is_empty(), "{words} is lost");
        for mark in &clue.marks {
            let is_shown = match mark {
                Mark::Caption(text) => drawing.words.contains(text),
                Mark::Line(line) => {
                    line.cells.iter().all(|&cell| seen[number].contains(&Point::of(cell)))
                }
                // The first of a family draws them all.
                Mark::Copies(_) => true,
                _ => has_figure,
            };
            assert!(is_shown, "{words} is lost in {}", listed());
        }
    }
    (drawn, clues.len())
}

/// A puzzle with `count` clues of these `kinds`, and with givens or pencil marks.
fn crowded(kinds: &[ConstraintKind], count: usize, random: &mut Random) -> Puzzle {
    let builder = match random.below(6) {
        0 => Layout::builder(4),
        1 => Layout::builder(6).rule(Rule::X),
        2 => Layout::builder(4).house([0, 5, 6]).house([5, 6, 7]),
        3 => nonet_grid::Shape::new(4, 4).with_values(8..=13).builder(),
        _ => Layout::builder(6),
    };
    let layout = builder.build().unwrap();
    let draw = |_| {
        let kind = kinds[random.below(kinds.len())];
        // Many random lines stay on a cell, and so would not be drawn.
        let drafts =
            Vec::from_iter((0..3).map_while(|_| layout.random_constraint(kind, &[], random)));
        drafts.into_iter().min_by_key(|one| one.cells().windows(2).any(|pair| pair[0] == pair[1]))
    };
    let layout = layout.with_constraints((0..count).filter_map(draw).collect()).unwrap();
    let (side, cells) = (layout.side(), 0..layout.cell_count());
    if layout.shape().is_none() && random.below(3) == 0 {
        let marks = |_| DigitSet::from_iter((1..=side as u8).filter(|_| random.below(3) > 0));
        return Puzzle::from_marks(layout, Vec::from_iter(cells.map(marks))).unwrap();
    }
    Puzzle::new(layout, Vec::from_iter(cells.map(|_| random.below(side + 1) as u8))).unwrap()
}

#[test]
fn no_clue_hides_another_of_its_kind() {
    for (index, kind) in ConstraintKind::ALL.chunks(1).enumerate() {
        let random = &mut Random::for_item(1, index as u64);
        (0..3).for_each(|_| _ = check(&crowded(kind, 8, random)));
    }
}

#[test]
fn no_clue_hides_one_of_another_kind_and_most_are_drawn() {
    let (mut drawn, mut all) = (0, 0);
    for index in 0..200 {
        let random = &mut Random::for_item(2, index);
        // A few kinds meet more often than all of them do.
        let mut kinds = ConstraintKind::ALL.to_vec();
        random.shuffle(&mut kinds);
        kinds.truncate(if index % 2 == 0 { 5 } else { usize::MAX });
        let counts = check(&crowded(&kinds, 20, random));
        (drawn, all) = (drawn + counts.0, all + counts.1);
    }
    // Stating every clue in words would hide none.
    assert!((60..95).contains(&(100 * drawn / all)), "{drawn} of {all}");
}

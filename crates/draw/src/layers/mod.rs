//! The parts of a grid's drawing, one file each. They know no rule: each constraint says which
//! [marks](nonet_grid::Mark) show it.
//!
//! No clue may hide another. So large shapes lie [under](crate::figure::Layer) small ones, shapes in
//! one cell [nest](badges), lines that share a step run [side by side](lanes), and each sign and
//! label takes a [free place](room). There is only so much room for each of those. A clue that finds
//! none is left out of the grid, and stated in words beside it.

mod badges;
mod copies;
mod digits;
mod houses;
mod labels;
mod lanes;
mod lines;
mod outlines;
mod outside;
mod room;
mod scene;
mod signs;

pub(crate) use digits::Digits;

use crate::figure::Figure;
use crate::geometry::Rect;
use crate::key::{self, Explained};
use nonet_escape::terminal::safe;
use nonet_grid::{Constraint, Layout, Line, Mark, Position};
use scene::Scene;
use std::collections::HashSet;

/// Each try leaves out the clues that found no room. After so many, all are stated in words.
const MOST_TRIES: usize = 20;

/// Clues that are stated in words repeat a label of up to so many bytes. A longer one is printed once.
const LONGEST_REPEATED: usize = 40;

/// One thing to draw, and its marks.
pub(crate) struct Clue<'a> {
    pub(crate) subject: Subject<'a>,
    pub(crate) marks: Vec<Mark>,
}

/// A constraint, or a house that walls do not show.
pub(crate) enum Subject<'a> {
    Constraint(&'a Constraint),
    /// Its name and its cells.
    House(&'static str, Vec<Position>),
}

impl Clue<'_> {
    pub(crate) fn in_words(&self) -> String {
        match &self.subject {
            Subject::Constraint(constraint) => safe(&constraint.in_full()).into(),
            Subject::House(name, cells) => {
                format!(
                    "the {name} at {}",
                    Vec::from_iter(cells.iter().map(Position::to_string)).join(", ")
                )
            }
        }
    }
}

/// The clues of a puzzle, in the order in which they get room: the usual rules before the rare ones.
pub(crate) fn clues(layout: &Layout) -> Vec<Clue<'_>> {
    let mut seen = HashSet::new();
    let mut constraints =
        Vec::from_iter(layout.constraints().iter().filter(|&one| seen.insert(one)));
    constraints.sort_by_key(|constraint| constraint.kind());
    let clue = |one| Clue { subject: Subject::Constraint(one), marks: one.marks(layout) };
    houses::clues(layout).into_iter().chain(constraints.into_iter().map(clue)).collect()
}

/// A mark, and the number of its clue.
type Marked<'a> = (usize, &'a Mark);

/// A grid with the top left corner of its first row and column at the origin.
pub(crate) struct Drawing {
    /// From the bottom up.
    pub(crate) figures: Vec<Figure>,
    pub(crate) bounds: Rect,
    /// What a player must be told beside it.
    pub(crate) words: Vec<String>,
    /// The ways of showing clues that it uses, and that need explaining.
    pub(crate) aids: Vec<Explained>,
}

impl Drawing {
    pub(crate) fn new(digits: &Digits<'_>) -> Self {
        let clues = clues(digits.puzzle.layout());
        let mut is_drawn = Vec::from_iter(clues.iter().map(|clue| !clue.marks.is_empty()));
        let mut tries = 0;
        let mut scene = loop {
            let scene = arrange(digits, &clues, &is_drawn);
            if scene.crowded.is_empty() {
                break scene;
            }
            scene.crowded.iter().for_each(|&clue| is_drawn[clue] = false);
            tries += 1;
            if tries == MOST_TRIES {
                is_drawn.fill(false);
            }
        };
        if is_drawn.contains(&false) {
            outside::name_lines(&mut scene);
            scene.explain(key::WORDS);
        }
        for (clue, _) in clues.iter().zip(is_drawn).filter(|(_, is_drawn)| !is_drawn) {
            let mut words = clue.in_words();
            // Many clues may end in one long text, such as a table, which is printed only once.
            if let Some(Mark::Line(Line { label, .. })) = clue.marks.first()
                && let Some(rest) = words.strip_suffix(&*safe(label))
                && label.len() > LONGEST_REPEATED
            {
                words = format!("{rest}see {}", scene.shortened(label));
            }
            scene.words.push(words);
        }
        scene.finish()
    }
}

/// Draws those clues that are to be drawn. It stops after the first kind of mark that lacks room.
fn arrange<'a>(digits: &Digits<'a>, clues: &[Clue<'_>], is_drawn: &[bool]) -> Scene<'a> {
    let all = clues.iter().enumerate();
    let all = all.flat_map(|(number, clue)| clue.marks.iter().map(move |mark| (number, mark)));
    let mut marks = Vec::from_iter(all.clone().filter(|&(clue, _)| is_drawn[clue]));
    let families = copies::families(&marks);
    marks.extend(families.iter().map(|(clue, mark)| (*clue, mark)));
    let mut scene = Scene::new(digits.puzzle.layout());
    // No chevron points at a neighbour with the same mark, even if that one is stated in words.
    scene.chevrons.extend(all.filter_map(|(_, mark)| match *mark {
        Mark::Chevrons { cell, point_out } => Some((cell, point_out)),
        _ => None,
    }));
    digits.draw(&mut scene, !marks.is_empty());
    houses::draw(&mut scene, &marks);
    let stages: [fn(&mut Scene<'_>, &[Marked<'_>]); 8] = [
        outlines::draw,
        badges::draw,
        lines::draw,
        signs::draw,
        outlines::label,
        lines::label,
        labels::draw,
        outside::draw,
    ];
    for stage in stages {
        if scene.crowded.is_empty() {
            stage(&mut scene, &marks);
        }
    }
    scene
}

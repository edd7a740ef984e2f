use crate::figure::{self, Figure, Layer, Shape};
use crate::geometry::{CELL, Rect, point};
use crate::key;
use crate::layers::{Digits, Drawing};
use crate::pen::DARK_GREY;
use maud::{Markup, html};
use nonet_escape::terminal::safe;
use nonet_grid::{Alphabet, Puzzle, PuzzleView, Stroke};
use nonet_strategy::{Limits, Solver, StatusWord};

/// In a thumbnail, a larger grid's digits could not be read.
const LARGEST_THUMBNAIL_WITH_DIGITS: usize = 25;

/// The characters of a title or a name that are shown.
const LONGEST_TEXT: usize = 160;

/// A puzzle to draw, with its solution and its caption if it has them.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(crate) puzzle: Option<Puzzle>,
    pub(crate) solution: Option<Vec<u8>>,
    alphabet: Option<Alphabet>,
    title: Option<String>,
    author: Option<String>,
    level: Option<String>,
    pub(crate) status: Option<StatusWord>,
}

impl Picture {
    /// The puzzle alone.
    pub fn new(puzzle: PuzzleView<'_>) -> Self {
        Self { puzzle: Some(puzzle.to_puzzle()), status: None, ..Self::unreadable() }
    }

    /// An empty frame, which keeps the place of a puzzle that could not be read.
    pub fn unreadable() -> Self {
        let status = Some(StatusWord::Unreadable);
        Self {
            puzzle: None,
            solution: None,
            alphabet: None,
            title: None,
            author: None,
            level: None,
            status,
        }
    }

    /// Fills the blanks from `cells`, in another colour. They are drawn as they are, right or wrong.
    #[must_use]
    pub fn with_solution(self, cells: &[u8]) -> Self {
        Self { solution: Some(cells.to_vec()), ..self }
    }

    /// Spells the digits in `alphabet` instead of as numbers, unless the puzzle has constraints.
    #[must_use]
    pub fn with_alphabet(self, alphabet: Option<&Alphabet>) -> Self {
        Self { alphabet: alphabet.cloned(), ..self }
    }

    /// Names it in its caption.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self { title: one_line(title), ..self }
    }

    /// Says in its caption who set it.
    #[must_use]
    pub fn with_author(self, author: &str) -> Self {
        Self { author: one_line(author), ..self }
    }

    /// Says in its caption how hard it is, in a word such as `easy` or as a number.
    pub fn set_level(&mut self, level: &str) {
        let is_number = level.trim().parse::<f64>().is_ok();
        self.level =
            one_line(level).map(|level| if is_number { format!("level {level}") } else { level });
    }

    /// How hard its caption says that it is.
    pub fn level(&self) -> Option<&str> {
        self.level.as_deref()
    }

    /// `None` if it could not be read.
    pub fn puzzle(&self) -> Option<PuzzleView<'_>> {
        self.puzzle.as_ref().map(Puzzle::view)
    }

    /// Says in its caption what is wrong with it, such as that it has no solution.
    #[must_use]
    pub fn with_status(self, status: StatusWord) -> Self {
        Self { status: Some(status), ..self }
    }

    /// What is wrong with it, if anything is known to be.
    pub fn status(&self) -> Option<StatusWord> {
        self.status
    }

    /// Finds the solution for a [booklet](crate::Booklet), and sets a status unless there is exactly
    /// one. A picture that has a solution keeps it, and one with a status is left alone.
    pub fn solve(&mut self, solver: &mut dyn Solver, limits: &Limits) {
        let (Some(puzzle), None) = (&self.puzzle, self.status) else { return };
        let (limits, mut first) =
            (limits.clone().with_solutions(2), vec![0; puzzle.givens().len()]);
        let status =
            StatusWord::of(&solver.search_keeping_first(puzzle.view(), &limits, &mut first));
        self.status = Some(status).filter(|&status| status != StatusWord::Solved);
        let found = Some(first).filter(|cells| puzzle.view().verify(cells).is_ok());
        self.solution = self.solution.take().or(found);
    }

    /// The grid alone, as an `svg` element of the class `grid` that is as wide as its place in a
    /// page, whose style sheet must size it. Above 25×25 the givens are only shaded.
    pub fn thumbnail(&self) -> String {
        let side = self.puzzle.as_ref().map_or(0, |puzzle| puzzle.layout().width());
        let are_shaded = side > LARGEST_THUMBNAIL_WITH_DIGITS;
        self.element(&self.drawing(self.solution.as_deref(), are_shaded), !are_shaded).into_string()
    }

    /// With `has_text`, it is named by the puzzle as text, for those who cannot see it.
    pub(crate) fn element(&self, drawing: &Drawing, has_text: bool) -> Markup {
        let (corner, size) = (drawing.bounds.min, drawing.bounds.size());
        html! {
            svg.grid viewBox={(corner) " " (size)} role="img" {
                @if let Some(puzzle) = self.puzzle.as_ref().filter(|_| has_text) { title { (puzzle) } }
                (figure::paint(&drawing.figures))
            }
        }
    }

    pub(crate) fn digits<'a>(
        &'a self,
        solution: Option<&'a [u8]>,
        are_shaded: bool,
    ) -> Option<Digits<'a>> {
        Some(Digits {
            puzzle: self.puzzle()?,
            solution,
            alphabet: self.alphabet.as_ref(),
            are_shaded,
        })
    }

    pub(crate) fn drawing(&self, solution: Option<&[u8]>, are_shaded: bool) -> Drawing {
        self.digits(solution, are_shaded).as_ref().map_or_else(empty_frame, Drawing::new)
    }

    pub(crate) fn byline(&self) -> Option<String> {
        self.author.as_ref().map(|author| format!("by {author}"))
    }

    /// Its number if it has one, its title and its status.
    pub(crate) fn heading(&self, number: Option<usize>) -> String {
        let status = self.status.map(|status| match status {
            StatusWord::Multiple => "(several solutions)".to_owned(),
            status => format!("({})", status.as_str()),
        });
        let parts = [number.map(|number| format!("{number}.")), self.title.clone(), status];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn unseen_rules(&self) -> Vec<String> {
        self.puzzle.as_ref().map_or_else(Vec::new, |puzzle| key::unseen_rules(puzzle.layout()))
    }
}

/// Users' text as a caption shows it, or `None` if it is blank.
pub(crate) fn one_line(text: &str) -> Option<String> {
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    let cut = text.char_indices().nth(LONGEST_TEXT).map(|(end, _)| format!("{}…", &text[..end]));
    Some(safe(&cut.unwrap_or(text)).into_owned()).filter(|text| !text.is_empty())
}

fn empty_frame() -> Drawing {
    let frame = Rect { min: point(0, 0), max: point(9, 9) * CELL };
    let figure =
        |shape, fill, stroke| Figure { layer: Layer::Walls, clue: None, shape, fill, stroke };
    let figures = vec![
        figure(Shape::Rounded(frame, 0), None, Some(Stroke::new(DARK_GREY, 3).dashed("20 20"))),
        figure(Shape::text(frame.centre(), 200, '?'), Some(DARK_GREY), None),
    ];
    Drawing { figures, bounds: frame.grown(6), words: Vec::new(), aids: Vec::new() }
}

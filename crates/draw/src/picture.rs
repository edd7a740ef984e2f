use crate::geometry::{CELL, point};
use crate::key;
use crate::layers::{Digits, Drawing};
use crate::pen::{self, DARK_GREY, Pen};
use maud::{Markup, html};
use nonet_escape::terminal::safe;
use nonet_grid::{Alphabet, Puzzle, PuzzleView};
use nonet_strategy::{Limits, Solver, StatusWord};

/// In a thumbnail, a larger grid's digits could not be read.
const LARGEST_THUMBNAIL_WITH_DIGITS: usize = 25;

/// A puzzle to draw, with its solution and its caption if it has them.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(crate) puzzle: Option<Puzzle>,
    pub(crate) solution: Option<Vec<u8>>,
    alphabet: Option<Alphabet>,
    title: Option<String>,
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
        Self { puzzle: None, solution: None, alphabet: None, title: None, status }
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
        Self { title: Some(safe(title).into_owned()), ..self }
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

    /// Finds the solution for a [booklet](crate::booklet), and sets a status unless there is exactly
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
        self.element(self.solution.as_deref(), side > LARGEST_THUMBNAIL_WITH_DIGITS).into_string()
    }

    pub(crate) fn element(&self, solution: Option<&[u8]>, are_shaded: bool) -> Markup {
        let Drawing { markup, margin, size, .. } = self.drawing(solution, are_shaded);
        html! {
            svg.grid viewBox={(-margin) " " (-margin) " " (size.x) " " (size.y)} role="img" {
                @if let Some(puzzle) = self.puzzle.as_ref().filter(|_| !are_shaded) {
                    title { (puzzle) }
                }
                (markup)
            }
        }
    }

    pub(crate) fn drawing(&self, solution: Option<&[u8]>, are_shaded: bool) -> Drawing {
        let Some(puzzle) = &self.puzzle else { return empty_frame() };
        let alphabet = self.alphabet.as_ref();
        Drawing::new(
            puzzle.layout(),
            &Digits { puzzle: puzzle.view(), solution, alphabet, are_shaded },
        )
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

fn empty_frame() -> Drawing {
    let (side, margin) = (9 * CELL, 6);
    let markup = html! {
        g fill="none" text-anchor="middle" font-family="sans-serif" {
            (Pen::new(DARK_GREY, 3).dashed("20 20").path(format!("M0 0H{side}V{side}H0z")))
            (pen::text(point(side / 2, side / 2), 200, DARK_GREY, '?'))
        }
    };
    Drawing { markup, margin, size: point(1, 1) * (side + 2 * margin), has_letters: false }
}

use crate::board::Board;
use crate::geometry::{Geometries, Geometry};
use crate::set::LARGEST_SMALL_SIDE;
use crate::step::Effect;
use crate::walk::{Choice, Shortfall, Walk};
use crate::{Contradiction, Rating, Technique};
use nonet_grid::PuzzleView;

/// A puzzle's ratings. The Sudoku forums call `rating`, `first_placement` and `first_step` ER, EP
/// and ED.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ratings {
    /// The rating of the hardest step. With a `shortfall`, the least that it can be.
    pub rating: Rating,
    /// The technique of the hardest step taken, if any was.
    pub technique: Option<Technique>,
    /// The rating of the hardest step up to the first placement, if one was made.
    pub first_placement: Option<Rating>,
    /// The rating of the first step, if one was taken.
    pub first_step: Option<Rating>,
    /// Why the steps did not fill the grid, if they did not.
    pub shortfall: Option<Shortfall>,
}

/// Rates puzzles by the hardest step that they need when every step is the easiest there is.
///
/// From 4.5 up some techniques assume one solution, so **the puzzle must be known to have exactly
/// one**. [`DifficultyMeter`](crate::DifficultyMeter) proves that first. Reuse a rater, as it keeps
/// what it has worked out about the last layout.
///
/// ```
/// use nonet_logic::{Rater, Rating, grid::Puzzle};
///
/// let unique: Puzzle = "1... ..2. .3.. ...4".parse()?;
/// let ratings = Rater::new().rate_unique(unique.view(), Rating::MAX, &|| false)?;
/// assert_eq!((ratings.rating.to_string(), ratings.shortfall), ("1.2".to_owned(), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Rater {
    geometries: Geometries,
}

impl Rater {
    /// A rater for any layout.
    pub fn new() -> Self {
        Self::default()
    }

    /// The ratings of a puzzle that has exactly one solution.
    ///
    /// It ends early with a lower bound once `stop` returns true, which is asked many times a
    /// millisecond. To save time it also ends, as [stalled](Shortfall::Stalled), once the rating
    /// must be over `ceiling`. With a ceiling under 4.5 nothing is assumed, so any puzzle will do,
    /// and one that it finishes has exactly one solution.
    ///
    /// # Errors
    /// If the steps meet a contradiction, which shows that the puzzle has no solution or several.
    pub fn rate_unique(
        &mut self,
        puzzle: PuzzleView<'_>,
        ceiling: Rating,
        stop: &dyn Fn() -> bool,
    ) -> Result<Ratings, Contradiction> {
        let layout = puzzle.layout();
        if layout.side() <= LARGEST_SMALL_SIDE {
            rate(self.geometries.small(layout), puzzle, ceiling, stop)
        } else {
            rate(self.geometries.large(layout), puzzle, ceiling, stop)
        }
    }
}

fn rate<const W: usize>(
    geometry: &Geometry<W>,
    puzzle: PuzzleView<'_>,
    ceiling: Rating,
    stop: &dyn Fn() -> bool,
) -> Result<Ratings, Contradiction> {
    let mut ratings = Ratings::default();
    let Some(board) = Board::new(geometry, puzzle, stop) else {
        return Ok(Ratings { shortfall: Some(Shortfall::Stopped), ..ratings });
    };
    // A family is tried whole or not at all, since its easiest step may be of any of its members.
    let allowed = geometry.techniques.partition_point(|one| one.family().rating() <= ceiling);
    let mut walk = Walk::new(board, &geometry.techniques[..allowed], stop);
    while walk.board.is_open() {
        let record = |step: Choice<'_, W>, _: &_| {
            ratings.record(step.technique, step.rating, matches!(step.effect, Effect::Place(_)));
        };
        let shortfall = match walk.step(record) {
            Ok(()) if ratings.rating > ceiling && walk.board.is_open() => Shortfall::Stalled,
            Ok(()) => continue,
            Err(shortfall) => shortfall,
        };
        return Ok(Ratings { rating: walk.lower_bound(), shortfall: Some(shortfall), ..ratings });
    }
    walk.board.contradiction().cloned().map_or(Ok(ratings), Err)
}

impl Ratings {
    fn record(&mut self, technique: Technique, rating: Rating, is_placement: bool) {
        if (rating, Some(technique)) > (self.rating, self.technique) {
            (self.rating, self.technique) = (rating, Some(technique));
        }
        if self.first_placement.is_none() {
            self.first_step.get_or_insert(rating);
            self.first_placement = is_placement.then_some(self.rating);
        }
    }
}

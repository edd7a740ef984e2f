//! Human Sudoku techniques, explanations and ratings.
//!
//! A person solves a puzzle by spotting patterns among the candidates. Each pattern proves that a
//! cell holds a digit, or that it cannot. This crate does the same: it tries each [`Technique`]
//! from the easiest up, takes the first step it finds, and starts again from the easiest. It never
//! guesses, and assumes that the puzzle has only one solution only if you say so.
//!
//! An [`Explainer`] puts every step into words. A [`Rater`] keeps only the difficulty of the
//! hardest step, which is the puzzle's [`Rating`] and falls into one of four [`Level`]s.
//!
//! ```
//! use nonet_logic::{Ending, Explainer, grid::Puzzle};
//!
//! let puzzle: Puzzle = "1... ..2. .3.. ...4".parse()?;
//! let explanation = Explainer::new().explain(puzzle.view());
//! assert_eq!(explanation.ending(), &Ending::Solved);
//! for step in explanation.steps() {
//!     println!("{step}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Given a solver to count the solutions first, a [`Tutor`] explains with every technique and gives
//! a player hints, and a [`DifficultyMeter`] rates any puzzle. An [`EffortMeter`] measures the other
//! kind of difficulty: how much a solver must search.
//!
//! # The scale
//!
//! The ratings are those of Nicolas Juillerat's Sudoku Explainer 1.2.1, as the
//! [Sukaku Explainer wiki][wiki] lists them. This crate shares no code with either program.
//! **[`Technique`] lists every technique**, with its rating, pattern and result, and says how a
//! chain's length adds to its rating.
//!
//! Techniques are tried in order of their lowest ratings, and each step is the easiest of the first
//! one that applies. Unique rectangles and loops count as one technique there. So do the three
//! cycles and the two simple chains.
//!
//! Up to 4.4 a rating does not depend on which of two equally easy steps is taken. From 4.5 up it
//! can, as one step may spoil a unique rectangle or a short chain that the other leaves. The choice
//! goes by position and digit, so a scrambled copy of such a puzzle may be rated differently.
//!
//! Two shortcuts make the hardest puzzles quick. They touch only ratings from 9.5 up, which may
//! differ from Sudoku Explainer's by a tenth or two:
//!
//! - After a step of 9.5 or more, the first chain found that is no harder will do.
//! - A chain within a chain removes only the candidate that it starts from. Sudoku Explainer
//!   sometimes has a shorter one.
//!
//! # Other layouts
//!
//! The scale was made for the classic 9×9. In any other layout of houses each technique keeps its
//! number, and there are no published ratings to compare with.
//!
//! - A region counts as a box. A diagonal, a window or an extra house counts as a line.
//! - A *full* house has a cell for every digit. A short one, such as a 3×3 box of a 12×12 grid, need
//!   not hold any one digit, so no technique argues that a digit must go somewhere in it. It still
//!   never repeats a digit, so naked subsets, wings and the removals of claiming hold there.
//! - Pencil marks are the starting candidates, and a cell with one mark is a given.
//! - Chains are looked for only while at most 8,192 candidates remain.
//!
//! # Constraints
//!
//! A cage, a thermometer or any other constraint is a *clue*. [Some techniques](Technique::needs_clues)
//! find what one clue rules out, or one of the sums that houses imply, and chains follow the links
//! that those make. Sudoku Explainer has no such techniques, so their ratings are this crate's own.
//! Cells that a constraint keeps different are [`peers`].
//!
//! [wiki]: https://github.com/SudokuMonster/SukakuExplainer/wiki/Difficulty-ratings-in-Sudoku-Explainer-v1.2.1

mod board;
mod chains;
mod clues;
mod contradiction;
mod difficulty;
mod effort;
mod explainer;
mod explanation;
mod geometry;
mod hint;
mod level;
mod memo;
mod rater;
mod rating;
mod set;
mod sheet;
mod step;
mod technique;
mod techniques;
mod tutor;
mod walk;
mod words;

pub use clues::peers;
pub use contradiction::Contradiction;
pub use difficulty::{Difficulty, DifficultyError, DifficultyMeter};
pub use effort::{Effort, EffortError, EffortMeter};
pub use explainer::Explainer;
pub use explanation::{Ending, Explanation};
pub use hint::{Hint, Mistake};
pub use level::Level;
pub use nonet_grid as grid;
pub use nonet_strategy as strategy;
pub use rater::{Rater, Ratings};
pub use rating::{ParseRatingError, Rating};
pub use step::{Candidate, Step};
pub use technique::Technique;
pub use tutor::Tutor;
pub use walk::Shortfall;

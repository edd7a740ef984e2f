//! Finds the player's grid among a record's columns.

use super::keys::Key;
use super::names::is_solution_name;
use super::text::letters;
use crate::{RecordView, Value};

/// Names that mean the grid as a player has filled it so far, perhaps with `grid` or the like after
/// them.
const STATE_NAMES: [&str; 9] =
    ["state", "current", "progress", "position", "player", "played", "user", "entries", "attempt"];

fn is_state_name(name: &str) -> bool {
    let name = letters(name);
    let rest = STATE_NAMES.iter().find_map(|start| name.strip_prefix(start));
    rest.is_some_and(|rest| ["", "grid", "board", "state", "position"].contains(&rest))
}

/// Why a record's [state](RecordView::state) cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the player's grid in {0:?} is not a grid of digits of the puzzle's size")]
pub struct UnreadableState(String);

impl RecordView<'_> {
    /// The cells as a player has filled them so far, if it has them. They may be wrong.
    ///
    /// That is a column with a name such as `state` or `current`. Failing that, it is a second grid
    /// that has blanks, and either has all the givens or stands in the place of the solution.
    ///
    /// # Errors
    /// If a column with such a name is about as long as a grid, and is none.
    pub fn state(self) -> Result<Option<Vec<u8>>, UnreadableState> {
        let Ok(puzzle) = self.puzzle() else { return Ok(None) };
        let mut unnamed = None;
        for column in self.columns().iter().filter(|column| !Key::of(column.name()).is_rule()) {
            let (name, givens) = (column.name(), puzzle.givens());
            let is_long = matches!(&column.value, Value::Text(text) | Value::Json(text) if 2 * text.len() > givens.len());
            let has_givens = |grid: &[u8]| {
                givens.iter().zip(grid).all(|(given, own)| *given == 0 || given == own)
            };
            match self.grid_in(column) {
                Some(grid) if is_state_name(name) => return Ok(Some(grid)),
                None if is_state_name(name) && is_long => {
                    return Err(UnreadableState(name.to_owned()));
                }
                Some(grid)
                    if grid.contains(&0) && (is_solution_name(name) || has_givens(&grid)) =>
                {
                    // Of several, the one that has got furthest.
                    let blanks = |grid: &Vec<u8>| grid.iter().filter(|&&digit| digit == 0).count();
                    unnamed = unnamed.into_iter().chain([grid]).min_by_key(blanks);
                }
                _ => {}
            }
        }
        Ok(unnamed)
    }
}

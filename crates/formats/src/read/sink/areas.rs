//! Gives the cages or regions on some lines to the grid before or after them.

use super::{Label, Reading, Sink};
use crate::Unreadable;
use crate::read::areas::{Hints, Section};
use crate::read::cells::Cells;

/// Whether an input has each puzzle's cages or regions after its grid, or before.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Order {
    #[default]
    Unknown,
    GridFirst,
    AreasFirst,
}

impl Sink {
    /// What a [`Section`] that starts on the next line may rely on.
    pub(crate) fn hints(&self) -> Hints {
        let follows_grid = self.last.as_ref().is_some_and(|(cells, _)| cells.variant.is_none());
        Hints { is_column_first: self.is_column_first, follows_grid }
    }

    /// Gives cages or regions to the grid before them. If there is none, or it has its own, they
    /// start a puzzle, and wait for the givens that may follow.
    pub(crate) fn take_areas(&mut self, Section { areas, givens, .. }: Section) {
        self.confirm_pairs();
        self.is_paired = true;
        let (side, are_cages) =
            areas.as_ref().map_or((0, false), |one| (one.side, one.are_cages()));
        if !givens.is_empty() {
            let cells =
                self.context().read_cells(&Vec::from_iter(givens.iter().map(String::as_str)));
            self.order = Order::GridFirst;
            self.push_or_pair(Reading::new(self.line, cells), Label::Puzzle);
        }
        let may_own =
            self.last.as_ref().map_or(self.follows_fault, |(_, waiting)| waiting.is_none());
        let is_late = may_own && self.newest.is_none();
        let waiting = self.last.as_mut().and_then(|(_, waiting)| waiting.as_mut());
        let has_room = |Reading { cells, stated, has_areas, .. }: &&mut Reading| match cells {
            Ok(cells)
                if cells.variant.is_some() || side > 0 && cells.side() != side && *has_areas =>
            {
                false
            }
            _ if are_cages => {
                stated.cages.is_none() && (cells.is_ok() || stated.regions.is_some() || !has_areas)
            }
            _ => {
                !has_areas
                    || side > 0
                        && stated.regions.is_none()
                        && cells.is_ok()
                        && stated.cages.is_some()
                        && self.order != Order::GridFirst
            }
        };
        let owner = waiting.or(self.newest.as_mut()).filter(has_room);
        if let Some(reading) =
            owner.filter(|reading| self.order != Order::AreasFirst || reading.lacks_givens)
        {
            self.order = if reading.lacks_givens { self.order } else { Order::GridFirst };
            return reading.add_areas(areas);
        } else if is_late {
            let cause =
                "these cages or regions arrived after their puzzle was answered; put it in a file";
            return self.push_fault(self.line, Unreadable::constraints(cause));
        }
        self.flush();
        let cause = "these lines are a jigsaw's regions, but no puzzle comes with them";
        let mut reading = Reading::new(self.line, Err(Unreadable::constraints(cause)));
        reading.lacks_givens = self.order != Order::GridFirst || are_cages;
        reading.add_areas(areas);
        self.last = Some((Cells::empty(side), Some(reading)));
    }

    /// Takes a `grid` as the givens or the solution of the areas before it, and returns whether it
    /// did.
    pub(super) fn follows_areas(&mut self, grid: &Cells) -> bool {
        let Some((cells, Some(reading))) = &mut self.last else { return false };
        // A side of 0 stands for damaged areas, which spoil their grid.
        let (is_damaged, is_full) = (cells.side() == 0, !grid.givens.contains(&0));
        let fits = grid.variant.is_none() && (is_damaged || cells.side() == grid.side());
        if !(reading.lacks_givens && fits) || self.order == Order::GridFirst && !is_full {
            return false;
        }
        if is_full {
            reading.store_solution(grid, &self.options);
        } else if !is_damaged {
            (reading.cells, *cells, self.order) =
                (Ok(grid.clone()), grid.clone(), Order::AreasFirst);
        }
        reading.lacks_givens = false;
        true
    }
}

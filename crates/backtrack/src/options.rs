//! The strategy and its heuristics.

use crate::solver::BacktrackSolver;
use nonet_strategy::{Descriptor, OptionInfo, Solver, Strategy};

/// Describes `backtrack`, and builds it from options such as `cells=fewest`.
pub const DESCRIPTOR: Descriptor = Descriptor {
    name: "backtrack",
    summary: "Tries each digit in each blank, in order, and infers nothing",
    supports: "any layout, constraints and pencil marks",
    options: &[
        OptionInfo {
            key: "cells",
            values: "reading|fewest|random",
            help: "The blank to fill next: the first (the default), one that fewest digits fit, or any",
        },
        OptionInfo {
            key: "digits",
            values: "ascending|random",
            help: "The digit to try next: the smallest (the default), or any",
        },
        OptionInfo::SEED,
    ],
    from_options: |options| {
        Ok(Box::new(Backtrack {
            cells: options.choice("cells", CellOrder::ALL)?.unwrap_or_default(),
            digits: options.choice("digits", DigitOrder::ALL)?.unwrap_or_default(),
            seed: options.seed()?,
        }))
    },
};

nonet_grid::named_enum! {
    /// Which blank is filled next.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub enum CellOrder {
        /// The first, left to right and top to bottom.
        #[default]
        Reading = "reading",
        /// One that the fewest digits fit: the "minimum remaining values" heuristic. It has to look
        /// at every blank, but finds a dead end or a naked single as soon as there is one.
        Fewest = "fewest",
        /// The next in an order that is drawn before the search. That is far worse than reading
        /// order, in which a blank shares a house with the one before, and so soon shows a mistake.
        Random = "random",
    }
}

nonet_grid::named_enum! {
    /// Which of the digits that fit a blank is tried next. This changes how soon a solution comes,
    /// but not the work of trying everything.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub enum DigitOrder {
        /// The smallest.
        #[default]
        Ascending = "ascending",
        /// Any, with equal chances.
        Random = "random",
    }
}

/// Naive backtracking. By default it finds solutions in lexicographic order.
///
/// It counts a guess for each digit that it writes while another that fits is still untried, and a
/// backtrack for each blank that it comes to and finds no digit for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Backtrack {
    pub(crate) cells: CellOrder,
    pub(crate) digits: DigitOrder,
    pub(crate) seed: u64,
}

impl Backtrack {
    /// Fills the blanks in another order.
    #[must_use]
    pub const fn with_cells(self, cells: CellOrder) -> Self {
        Self { cells, ..self }
    }

    /// Tries the digits in another order.
    #[must_use]
    pub const fn with_digits(self, digits: DigitOrder) -> Self {
        Self { digits, ..self }
    }

    /// Draws the random orders from another seed than 0.
    #[must_use]
    pub const fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    fn values(self) -> [String; 3] {
        [self.cells.to_string(), self.digits.to_string(), self.seed.to_string()]
    }
}

impl Strategy for Backtrack {
    fn name(&self) -> String {
        DESCRIPTOR.name_with(self.values(), Self::default().values())
    }

    fn reports_steps(&self) -> bool {
        true
    }

    fn solver(&self) -> Box<dyn Solver> {
        Box::new(BacktrackSolver::new(*self))
    }
}

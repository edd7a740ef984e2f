//! What all constraints share. The [rules](crate::rules) themselves have a file each.
//!
//! A [`Constraint`] keeps a rule as its setter stated it, which is what is drawn, written and
//! verified. Solvers work on the few [`Primitive`]s that all of them come down to.

mod automaton;
pub(crate) mod declare;
pub(crate) mod draft;
pub(crate) mod fit;
mod key;
mod lower;
mod mark;
mod name;
mod primitive;
mod spelling;

pub use automaton::{Automaton, Move};
pub use key::{Key, KeyType};
pub(crate) use lower::{Lowering, weighted};
pub use mark::{Joins, Line, Mark, Stroke};
pub(crate) use name::Field;
pub use primitive::{Primitive, Quota, Relation};
pub use spelling::{Form, Program, Spelling};

use crate::verify::FullGrid;
use crate::{Constraint, ConstraintKind, Layout, Position};
use declare::Cells;
use fit::Fault;
use std::fmt;

/// What a rule on particular cells does. Its fields and its words are in its [declaration](declare::rule).
pub(crate) trait Definition {
    /// What keeps it from describing anything. Its cells are known to exist. The other methods are
    /// called only if this finds nothing.
    fn fault(&self, _layout: &Layout) -> Option<Fault> {
        None
    }

    /// Whether a full grid obeys it. This is the verifier's check. It goes by the rule's plain
    /// meaning and uses no primitive, so that a mistake in [`lower`](Self::lower) cannot hide.
    fn holds(&self, grid: &FullGrid<'_>) -> bool;

    /// States it in primitives, for the solvers.
    fn lower(&self, to: &mut Lowering<'_>);

    /// What shows it in a drawing. With none, it is stated in words beside the grid.
    fn marks(&self, layout: &Layout) -> Vec<Mark>;

    /// Those words, if a list of its fields would not do.
    fn in_full(&self) -> Option<String> {
        None
    }

    /// The turns and reflections of the grid after which its moved cells make the same puzzle.
    fn turns(&self) -> Turns {
        Turns::All
    }
}

/// The same for a rule that covers the whole grid. A drawing names it in its caption.
pub(crate) trait GlobalDefinition {
    /// What `layout` lacks for the rule to make sense.
    fn need(&self, _layout: &Layout) -> Option<&'static str> {
        None
    }

    /// The first cells of a full grid that break it.
    fn breach(&self, grid: &FullGrid<'_>) -> Option<Vec<Position>>;

    fn lower(&self, to: &mut Lowering<'_>);

    fn turns(&self) -> Turns {
        Turns::All
    }
}

/// Some of the eight ways to turn or reflect a grid.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Turns {
    None,
    /// Rows may become columns, but neither may be reversed.
    Transposing,
    All,
}

impl Constraint {
    /// Every cell that it names, in the order of its fields.
    pub fn cells(&self) -> Vec<Position> {
        let mut cells = Vec::new();
        self.each_cell(&mut |cell| cells.push(cell));
        cells
    }

    /// The same rule with each cell moved.
    #[must_use]
    pub fn moved(&self, to: impl Fn(Position) -> Position) -> Self {
        let mut moved = self.clone();
        moved.move_cells(&to);
        moved
    }

    /// What shows it in a drawing of `layout`, which must be one that it fits. If nothing can,
    /// it must be stated [in words](Self::in_full).
    pub fn marks(&self, layout: &Layout) -> Vec<Mark> {
        self.definition().marks(layout)
    }

    /// Shows `visit` its own kind, and those of the constraints inside it.
    pub(crate) fn each_kind(&self, visit: &mut impl FnMut(ConstraintKind)) {
        visit(self.kind());
        self.options().iter().flatten().for_each(|inner| inner.each_kind(visit));
    }

    /// The sets of constraints inside it.
    fn options(&self) -> &[Vec<Self>] {
        if let Self::Choice(choice) = self { &choice.options } else { &[] }
    }
}

impl ConstraintKind {
    /// Whether it asks only which digits are equal, so that relabelling them keeps it.
    pub const fn ignores_values(self) -> bool {
        matches!(self, Self::AntiKnight | Self::AntiKing)
    }
}

/// Digits that break a constraint. Displays as `the cage rule is broken at r1c1 r1c2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    pub(crate) kind: ConstraintKind,
    pub(crate) positions: Vec<Position>,
}

impl Breach {
    /// The rule that is broken.
    pub fn kind(&self) -> ConstraintKind {
        self.kind
    }

    /// The cells that break it.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} rule is broken at", self.kind)?;
        self.positions.iter().try_for_each(|position| write!(f, " {position}"))
    }
}

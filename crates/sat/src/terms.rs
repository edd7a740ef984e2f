//! The terms that the formula and its encodings share.

use nonet_strategy::Flow;

/// Stands for "this cell holds this digit". Numbered from 0, by cell and then by digit.
pub(crate) type Variable = u32;

/// As in DIMACS: variables count from 1, and a minus sign means "not".
pub(crate) type Literal = i32;

pub(crate) fn literal(variable: Variable) -> Literal {
    variable as Literal + 1
}

/// Told the steps taken, as [`Search::work`](nonet_strategy::Search::work) is, and breaks to stop the work.
pub(crate) type Pace<'a> = &'a mut dyn FnMut(usize) -> Flow;

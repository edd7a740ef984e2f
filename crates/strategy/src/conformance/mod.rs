//! The test suite that every strategy runs, with its puzzle generators and its oracle.
//!
//! [`conformance_tests!`](crate::conformance_tests) makes a `#[test]` of each check. A check
//! panics when the strategy fails it. A strategy must answer `unsupported` for exactly the puzzles
//! that it says it does not support, and must support the classic layout. One that
//! [finds solutions only](crate::Strategy::finds_solutions_only) gets the checks in [`first_only`].

mod answers;
mod constrained_puzzles;
mod constraints;
pub mod first_only;
mod limits;
mod oracle;
mod puzzles;
mod steps;

pub use answers::{
    answers_batches_like_single_puzzles, carries_nothing_between_puzzles, checked_search,
    matches_the_oracle, refuses_clashing_givens, solves_known_puzzles,
};
pub use constrained_puzzles::constrained_puzzles;
pub use constraints::honours_or_refuses_constraints;
pub use limits::{
    stops_at_the_solution_limit, stops_at_the_time_limit, stops_when_cancelled,
    stops_when_the_visitor_asks,
};
pub use oracle::oracle_solutions;
pub use puzzles::{
    full_grid, large_layouts, planted, sample_layouts, sample_puzzles, sparse_grids, thinned,
};
pub use steps::reports_true_steps;

/// The one list of the checks. It hands their names to another macro, after some `arguments`.
#[doc(hidden)]
#[macro_export]
macro_rules! with_conformance_checks {
    ($($callback:ident)::+ ! ($($arguments:tt)*)) => {
        $($callback)::+ ! { $($arguments)*
            solves_known_puzzles matches_the_oracle refuses_clashing_givens
            answers_batches_like_single_puzzles carries_nothing_between_puzzles
            honours_or_refuses_constraints reports_true_steps
            stops_at_the_solution_limit stops_when_the_visitor_asks
            stops_at_the_time_limit stops_when_cancelled
        }
    };
}

/// Runs the form of one check that suits the strategy.
#[doc(hidden)]
#[macro_export]
macro_rules! conformance_check {
    ($check:ident, $strategy:expr) => {{
        let strategy: &dyn $crate::Strategy = $strategy;
        match strategy.finds_solutions_only() {
            true => $crate::conformance::first_only::$check(strategy),
            false => $crate::conformance::$check(strategy),
        }
    }};
}

/// Runs every check in turn, for strategies that are known only at run time.
pub fn check_all(strategy: &dyn crate::Strategy) {
    macro_rules! run_each {
        ($($check:ident)+) => { $($crate::conformance_check!($check, strategy);)+ };
    }
    with_conformance_checks!(run_each!());
}

/// Makes a `#[test]` of each conformance check, for the strategy that the expression builds.
#[macro_export]
macro_rules! conformance_tests {
    ($strategy:expr) => {
        $crate::with_conformance_checks!($crate::conformance_tests!($strategy;));
    };
    ($strategy:expr; $($check:ident)+) => {
        $(#[test]
        fn $check() {
            $crate::conformance_check!($check, &$strategy);
        })+
    };
}

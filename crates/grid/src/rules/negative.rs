//! Rules for every two side-by-side cells, or for all that have no mark between them.

use super::*;
use std::collections::{BTreeSet, HashSet};

const DOTS: &[ConstraintKind] = &[ConstraintKind::WhiteDot, ConstraintKind::BlackDot];

rule! {
    /// No two side-by-side cells differ by 1.
    pub struct NonConsecutive;
    meaning: "Side-by-side digits never differ by 1.",
    spellings: [Spelling::iss("AntiConsecutive", Form::Flag)],
}

impl GlobalDefinition for NonConsecutive {
    fn breach(&self, grid: &FullGrid<'_>) -> Option<Vec<Position>> {
        unmarked_pair(grid, &[], |low, high| low + 1 == high)
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.pairs(unmarked(to.layout, &[]), |a, b| a.abs_diff(b) != 1);
    }
}

rule! {
    /// No two side-by-side cells without a dot of either colour differ by 1.
    pub struct NegativeWhite;
    meaning: "Side-by-side digits without a dot never differ by 1.",
    spellings: [
        Spelling::iss("StrictKropki", Form::Flag),
        Spelling::fpuzzles("nonconsecutive", Form::Flag),
    ],
}

impl GlobalDefinition for NegativeWhite {
    fn breach(&self, grid: &FullGrid<'_>) -> Option<Vec<Position>> {
        unmarked_pair(grid, DOTS, |low, high| low + 1 == high)
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.pairs(unmarked(to.layout, DOTS), |a, b| a.abs_diff(b) != 1);
    }
}

rule! {
    /// No two side-by-side cells without a dot of either colour are in a ratio that a black dot of the
    /// puzzle has. With no black dot, that ratio is 2.
    pub struct NegativeBlack;
    meaning: "Side-by-side digits without a dot never fit a black dot's rule.",
    spellings: [Spelling::iss("StrictKropki", Form::Flag)],
}

impl GlobalDefinition for NegativeBlack {
    fn breach(&self, grid: &FullGrid<'_>) -> Option<Vec<Position>> {
        let ratios = ratios(grid.layout);
        unmarked_pair(grid, DOTS, |low, high| ratios.iter().any(|ratio| high == low * ratio))
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let ratios = ratios(to.layout);
        to.pairs(unmarked(to.layout, DOTS), move |a, b| {
            ratios.iter().all(|ratio| a != ratio * b && b != ratio * a)
        });
    }
}

rule! {
    /// No two side-by-side cells without an X or a V add up to 10 or 5.
    pub struct NegativeXv;
    meaning: "Side-by-side digits without an X or a V never add up to 10 or 5.",
    spellings: [Spelling::iss("StrictXV", Form::Flag)],
}

impl GlobalDefinition for NegativeXv {
    fn breach(&self, grid: &FullGrid<'_>) -> Option<Vec<Position>> {
        unmarked_pair(grid, &[ConstraintKind::Xv], |low, high| matches!(low + high, 5 | 10))
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.pairs(unmarked(to.layout, &[ConstraintKind::Xv]), |a, b| a + b != 5 && a + b != 10);
    }
}

fn ratios(layout: &Layout) -> BTreeSet<i64> {
    let shown = BTreeSet::from_iter(layout.shown_constraints().filter_map(|one| match one {
        Constraint::BlackDot(dot) => Some(dot.ratio.into()),
        _ => None,
    }));
    if shown.is_empty() { [2].into() } else { shown }
}

/// For the verifier: the first two side-by-side cells that have none of the `marks` between them, and
/// whose values `breaks` picks. It is given the lower value first.
fn unmarked_pair(
    grid: &FullGrid<'_>,
    marks: &[ConstraintKind],
    breaks: impl Fn(i64, i64) -> bool,
) -> Option<Vec<Position>> {
    grid.find_pair(1, |[rows, columns], a, b| {
        let (x, y) = (grid.value(a), grid.value(b));
        rows + columns == 1
            && breaks(x.min(y), x.max(y))
            && !marks.iter().any(|&kind| grid.shows(kind, &[a, b]))
    })
}

/// For the solvers: each two side-by-side cells without one of the `marks`.
fn unmarked<'a>(
    layout: &'a Layout,
    marks: &[ConstraintKind],
) -> impl Iterator<Item = [Position; 2]> + use<'a> {
    let marks = layout.shown_constraints().filter(|mark| marks.contains(&mark.kind()));
    let marked: HashSet<_> = marks.map(|mark| once_each(&mark.cells())).collect();
    a_step_apart(layout, &SIDEWAYS).filter(move |pair| !marked.contains(&pair[..]))
}

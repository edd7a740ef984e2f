//! Random regions that are sure to have a solution.
//!
//! Start from the boxes and a full grid. Two regions can trade two cells that hold the same digit,
//! and the grid still solves them. Trades that keep both regions in one piece are made at random.
//! One grid allows only some shapes, so the regions are filled anew between rounds of trading.

use crate::fill::full_grid;
use crate::neighbours::beside;
use nonet_grid::{BoxShape, HouseKind, Layout, Random};

/// Past this side, filling irregular regions can take long, so there is only one round.
const LARGEST_REFILLED_SIDE: usize = 9;

/// Whether the regions are filled anew between rounds.
fn is_refilled(layout: &Layout) -> bool {
    layout.side() <= LARGEST_REFILLED_SIDE && !layout.has_constraints()
}

/// Whether trading would leave `layout`'s boxes as they are. Boxes that are whole lines, as on a
/// prime side, can trade only their end cells, and one grid seldom allows even that.
pub(crate) fn would_stay_lines(layout: &Layout) -> bool {
    let are_lines = |boxes: BoxShape| boxes.height() == 1 || boxes.width() == 1;
    !is_refilled(layout) && layout.box_shape().is_some_and(are_lines)
}

/// `layout` with random regions in place of its own or its boxes, given a full `grid` of it. The
/// grid may be replaced by another that fits the new regions.
pub(crate) fn random_regions(layout: &Layout, grid: &mut Vec<u8>, random: &mut Random) -> Layout {
    let side = layout.side();
    let mut region_of: Vec<usize> =
        (0..grid.len()).filter_map(|cell| layout.box_of(cell)).collect();
    // On a prime side the regions start as rows. A row stays in one piece only if it trades a cell
    // at either end, so they need more rounds to change shape.
    let rounds = if BoxShape::default_for(side).height() == 1 { 24 } else { 6 };
    for round in 0..if is_refilled(layout) { rounds } else { 1 } {
        if round > 0
            && let Some(another) = full_grid(&with_regions(layout, &region_of), random)
        {
            *grid = another;
        }
        for _ in 0..8 * grid.len() {
            trade(side, &mut region_of, grid, random);
        }
    }
    with_regions(layout, &region_of)
}

/// Tries to move a random cell into a neighbouring region, in return for that region's like digit.
fn trade(side: usize, region_of: &mut [usize], grid: &[u8], random: &mut Random) {
    let cell = random.below(grid.len());
    let Some(neighbour) = beside(side, cell).nth(random.below(4)) else { return };
    let is_twin =
        |&other: &usize| region_of[other] == region_of[neighbour] && grid[other] == grid[cell];
    let Some(twin) = (0..grid.len()).find(is_twin).filter(|&twin| twin != cell) else { return };
    region_of.swap(cell, twin);
    if !is_connected(side, region_of, cell) || !is_connected(side, region_of, twin) {
        region_of.swap(cell, twin);
    }
}

/// Whether the region of `start` is in one piece.
fn is_connected(side: usize, region_of: &[usize], start: usize) -> bool {
    let (mut reached, mut next) = (vec![start], 0);
    while let Some(&cell) = reached.get(next) {
        for other in beside(side, cell).filter(|&other| region_of[other] == region_of[start]) {
            if !reached.contains(&other) {
                reached.push(other);
            }
        }
        next += 1;
    }
    reached.len() == region_of.iter().filter(|&&region| region == region_of[start]).count()
}

fn with_regions(layout: &Layout, region_of: &[usize]) -> Layout {
    let builder = Layout::builder(layout.side()).regions(region_of);
    let builder = layout.rules().iter().fold(builder, |builder, &rule| builder.rule(rule));
    let extra = layout.houses().iter().filter(|house| house.kind() == HouseKind::Extra);
    let builder = extra.fold(builder, |builder, house| builder.house(house.cells().to_vec()));
    let built =
        builder.build().and_then(|built| built.with_constraints(layout.constraints().to_vec()));
    built.expect("a request for regions has no rule that depends on the boxes")
}

//! Random regions that are sure to have a solution.
//!
//! Start from the boxes and a full grid. Two regions can trade two cells that hold the same digit,
//! and the grid still solves them. Trades that keep both regions in one piece are made at random.
//! One grid allows only some shapes, so the regions are filled anew between rounds of trading.

use crate::fill::full_grid;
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
    let mut regions = Regions::of(layout);
    // On a prime side the regions start as rows. A row stays in one piece only if it trades a cell
    // at either end, so they need more rounds to change shape.
    let rounds = if BoxShape::default_for(side).height() == 1 { 24 } else { 6 };
    for round in 0..if is_refilled(layout) { rounds } else { 1 } {
        if round > 0
            && let Some(another) = full_grid(&with_regions(layout, &regions.region_of), random)
        {
            *grid = another;
        }
        regions.trade_at_random(grid, random);
    }
    with_regions(layout, &regions.region_of)
}

struct Regions {
    side: usize,
    region_of: Vec<usize>,
    /// The cells beside each cell, padded with itself.
    neighbours: Vec<[usize; 4]>,
    /// Room for the cells that a walk has reached.
    reached: Vec<usize>,
}

impl Regions {
    fn of(layout: &Layout) -> Self {
        let (side, cells) = (layout.side(), 0..layout.cell_count());
        let padded = |cell| {
            let mut others = layout.beside(cell).fuse();
            std::array::from_fn(|_| others.next().unwrap_or(cell))
        };
        Self {
            side,
            region_of: cells.clone().filter_map(|cell| layout.box_of(cell)).collect(),
            neighbours: cells.map(padded).collect(),
            reached: vec![0; side + 1],
        }
    }

    /// Many times over, tries to move a random cell into a neighbouring region, in return for that
    /// region's like digit.
    fn trade_at_random(&mut self, grid: &[u8], random: &mut Random) {
        let side = self.side;
        let slot = |region: usize, cell: usize| region * side + usize::from(grid[cell]) - 1;
        // For each region and digit, its cell.
        let mut holders = vec![0; grid.len()];
        (0..grid.len()).for_each(|cell| holders[slot(self.region_of[cell], cell)] = cell);
        for _ in 0..8 * grid.len() {
            let cell = random.below(grid.len());
            let neighbour = self.neighbours[cell][random.below(4)];
            let slots = [cell, neighbour].map(|own| slot(self.region_of[own], cell));
            let twin = holders[slots[1]];
            if twin == cell {
                continue;
            }
            self.region_of.swap(cell, twin);
            if self.is_connected(twin) && self.is_connected(cell) {
                holders.swap(slots[0], slots[1]);
            } else {
                self.region_of.swap(cell, twin);
            }
        }
    }

    /// Whether the region of `start` is in one piece.
    fn is_connected(&mut self, start: usize) -> bool {
        // A cell that is reached leaves the region for the moment, so that it is reached once.
        let region = std::mem::replace(&mut self.region_of[start], usize::MAX);
        let (mut next, mut count) = (0, 1);
        self.reached[0] = start;
        while next < count {
            for other in self.neighbours[self.reached[next]] {
                // There is no branch here, since it could not be predicted.
                let is_new = self.region_of[other] == region;
                self.region_of[other] |= usize::from(is_new).wrapping_neg();
                self.reached[count] = other;
                count += usize::from(is_new);
            }
            next += 1;
        }
        self.reached[..count].iter().for_each(|&cell| self.region_of[cell] = region);
        count == self.side
    }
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

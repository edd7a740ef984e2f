//! Sorts a layout's houses by the way in which they are swept, and finds those that it implies.

use nonet_grid::{BitSet, Layout};

/// Cells by their index, which fits a byte.
pub(super) type CellSet = BitSet<u8, 4>;

/// Comparing houses with each other takes time in the square of their number. Full houses beyond
/// this many still get singles, which is all that a right answer needs.
pub(super) const MOST_COMPARED: usize = 128;

/// [Leftovers](leftovers) of more cells than this hold nearly every digit, and so tell nothing.
const MOST_LEFT_OVER: usize = 6;

pub(super) struct Houses {
    /// The rows, and then the columns.
    pub(super) lines: Vec<CellSet>,
    /// Sets of full houses that cover the grid without overlap: the boxes, say, or the windows.
    pub(super) tilings: Vec<Vec<CellSet>>,
    /// The full houses that are in no tiling, such as diagonals.
    pub(super) full: Vec<CellSet>,
    pub(super) short: Vec<CellSet>,
}

impl Houses {
    pub(super) fn of(layout: &Layout) -> Self {
        let side = layout.side();
        let mut all = layout
            .houses()
            .iter()
            .map(|house| house.cells().iter().map(|&cell| cell as u8).collect::<CellSet>());
        let lines: Vec<CellSet> = all.by_ref().take(2 * side).collect();
        // A house within a line adds nothing. The boxes of a prime side are such.
        let (mut full, short): (Vec<_>, Vec<_>) = all
            .filter(|house| !lines.iter().any(|&line| house.is_within(line)))
            .partition(|house| house.len() == side);
        let stated = full.clone();
        add_implied(&mut full, &lines);
        let mut tilings = Vec::new();
        while let Some(tiling) = find_tiling(&full, side) {
            full.retain(|house| !tiling.contains(house));
            tilings.push(tiling);
        }
        // An implied house that is in no tiling costs more to sweep than it saves.
        full.retain(|house| stated.contains(house));
        Self { lines, tilings, full, short }
    }
}

/// Three rows hold each digit three times. If two full houses lie side by side within them, the
/// cells left over hold each digit once, and so are a house too. The same goes for any number of
/// rows or columns. This gives a windoku its five hidden windows.
fn add_implied(full: &mut Vec<CellSet>, lines: &[CellSet]) {
    let side = lines.len() / 2;
    let mut next = 0;
    while next < full.len() && full.len() < MOST_COMPARED {
        let house = full[next];
        for parallel in lines.chunks(side) {
            let crossed = parallel.iter().filter(|line| line.meets(house));
            let mut left = crossed.fold(CellSet::EMPTY, |all, &line| all | line) - house;
            for &other in &*full {
                if other.is_within(left) {
                    left = left - other;
                }
            }
            if left.len() == side && !lines.contains(&left) {
                full.push(left);
            }
        }
        next += 1;
    }
}

/// The *law of leftovers*. The first few rows hold the same digits as the same number of tiles do.
/// So the cells that only the rows have hold the same digits as the cells that only the tiles have.
/// Returns such pairs of sets, where the tiles fit the rows, or columns, closely enough to tell.
pub(super) fn leftovers(tiling: &[CellSet], lines: &[CellSet]) -> Vec<[CellSet; 2]> {
    let (side, mut pairs) = (tiling.len(), Vec::new());
    for parallel in lines.chunks(side) {
        let (mut in_lines, mut in_tiles) = (CellSet::EMPTY, CellSet::EMPTY);
        for (count, &line) in (1..side - 1).zip(parallel) {
            in_lines = in_lines | line;
            for &tile in tiling {
                if tile.meets(line) && !tile.meets(in_tiles) && 2 * (tile & in_lines).len() > side {
                    in_tiles = in_tiles | tile;
                }
            }
            let pair = [in_lines - in_tiles, in_tiles - in_lines];
            let is_small = (1..=MOST_LEFT_OVER).contains(&pair[0].len());
            // A single line at either end makes an ordinary crossing.
            if count > 1 && is_small && pair[0].len() == pair[1].len() {
                pairs.push(pair);
            }
        }
    }
    pairs
}

/// Tries each house as the first of a tiling, and adds each later one that fits.
fn find_tiling(full: &[CellSet], side: usize) -> Option<Vec<CellSet>> {
    let full = &full[..full.len().min(MOST_COMPARED)];
    (0..full.len()).find_map(|first| {
        let (mut tiling, mut covered) = (Vec::with_capacity(side), CellSet::EMPTY);
        for &house in &full[first..] {
            if !house.meets(covered) {
                tiling.push(house);
                covered = covered | house;
            }
        }
        (tiling.len() == side).then_some(tiling)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use nonet_grid::Rule;

    fn sizes(layout: &Layout) -> (usize, usize, usize) {
        let houses = Houses::of(layout);
        (houses.tilings.len(), houses.full.len(), houses.short.len())
    }

    #[test]
    fn the_windows_of_a_windoku_tile_the_grid() {
        for side in [9, 16] {
            let windoku = Layout::builder(side).rule(Rule::Windoku);
            assert_eq!(sizes(&windoku.clone().build().unwrap()), (2, 0, 0));
            assert_eq!(sizes(&windoku.rule(Rule::X).build().unwrap()), (2, 2, 0));
        }
        let houses = Houses::of(&Layout::builder(9).rule(Rule::Windoku).build().unwrap());
        assert!(houses.tilings[1].contains(&CellSet::from_iter([0, 4, 8, 36, 40, 44, 72, 76, 80])));
    }

    #[test]
    fn plain_layouts_imply_nothing() {
        assert_eq!(sizes(&Layout::with_side(12).unwrap()), (1, 0, 0));
        assert_eq!(sizes(&Layout::with_side(7).unwrap()), (0, 0, 0));
    }
}

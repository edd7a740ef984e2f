//! The solutions that come from a known one when two digits trade places in some cells.
//!
//! Take the cells that hold either digit, and join two if they share a house. Swapping the digits
//! throughout one connected part breaks no house. A large grid with many blanks has dozens of parts
//! that hold no given, and a search would be slow to find them.

use nonet_grid::PuzzleView;
use nonet_strategy::{Flow, Search};

/// Shows `visit` each solution that is one trade away from `solution`.
pub(super) fn for_each(
    puzzle: PuzzleView<'_>,
    solution: &[u8],
    search: &mut Search<'_, '_>,
    mut visit: impl FnMut(Vec<u8>, &mut Search<'_, '_>) -> Flow,
) -> Flow {
    let (layout, side) = (puzzle.layout(), puzzle.layout().side());
    let mut cells_of = vec![Vec::new(); side + 1];
    solution.iter().enumerate().for_each(|(cell, &digit)| cells_of[usize::from(digit)].push(cell));
    // For each house, its cell with each digit of the pair at hand.
    let mut holders = vec![[None; 2]; layout.houses().len()];
    let (mut is_reached, mut part) = (vec![false; solution.len()], Vec::new());
    for (low, high) in (2..=side).flat_map(|high| (1..high).map(move |low| (low, high))) {
        search.work(16 * side)?;
        let pair = || cells_of[low].iter().chain(&cells_of[high]).copied();
        let is_high = |cell: usize| usize::from(solution[cell]) == high;
        let traded = |cell: usize| if is_high(cell) { low as u8 } else { high as u8 };
        for cell in pair() {
            for &house in layout.houses_of(cell) {
                holders[house][usize::from(is_high(cell))] = Some(cell);
            }
        }
        for start in pair() {
            part.clear();
            let mut reach = |cell: usize, part: &mut Vec<usize>| {
                part.extend((!std::mem::replace(&mut is_reached[cell], true)).then_some(cell));
            };
            reach(start, &mut part);
            let mut done = 0;
            while let Some(&cell) = part.get(done) {
                let peers = layout.houses_of(cell).iter().flat_map(|&house| holders[house]);
                peers.flatten().for_each(|peer| reach(peer, &mut part));
                done += 1;
            }
            if done > 0 && part.iter().all(|&cell| puzzle.candidates(cell).contains(traded(cell))) {
                let mut other = solution.to_vec();
                part.iter().for_each(|&cell| other[cell] = traded(cell));
                visit(other, search)?;
            }
        }
        for cell in pair() {
            is_reached[cell] = false;
            layout.houses_of(cell).iter().for_each(|&house| holders[house] = [None; 2]);
        }
    }
    Flow::Continue(())
}

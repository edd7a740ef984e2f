//! Which cells share an edge.

use nonet_grid::Layout;

/// The cells that share an edge with `cell`.
pub(crate) fn beside(layout: &Layout, cell: usize) -> impl Iterator<Item = usize> {
    let (from, steps) = (layout.position(cell), [(-1, 0), (0, -1), (0, 1), (1, 0)]);
    steps.into_iter().filter_map(move |step| layout.find(layout.step(from, step)?))
}

/// Each two cells of the grids that share an edge, once.
pub(crate) fn side_by_side(layout: &Layout) -> Vec<[usize; 2]> {
    let cells = 0..layout.grid_cell_count();
    cells.flat_map(|a| beside(layout, a).map(move |b| [a, b])).filter(|[a, b]| a < b).collect()
}

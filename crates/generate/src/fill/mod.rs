//! Random full grids.

pub(crate) mod constrained;
mod counted_grid;
mod matching;
mod packed_grid;
mod search;

use nonet_grid::{Layout, Random};

/// A random grid that fills the houses, or `None` if a bounded search finds none. Any grid can come
/// out, though not all are equally likely. For a layout with constraints, see [`constrained`].
pub(crate) fn full_grid(layout: &Layout, random: &mut Random) -> Option<Vec<u8>> {
    match layout.box_shape() {
        Some(shape) if layout.is_plain() && shape.height() * shape.width() == layout.side() => {
            Some(matching::full_grid(shape, random))
        }
        _ => search::full_grid(layout, random),
    }
}

//! Sets of digits, or of a house's slots. Both count from 1, so one type serves for both.

use nonet_grid::BitSet;

/// A set of numbers from 1 to the side, in `W` words. The techniques are compiled for two widths,
/// so that the usual sides work in one machine word and the largest still work.
pub(crate) type Set<const W: usize> = BitSet<u8, W, 1>;

/// The largest side whose sets fit one word. The others take four.
pub(crate) const LARGEST_SMALL_SIDE: usize = 64;

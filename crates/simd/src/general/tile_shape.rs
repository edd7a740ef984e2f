//! How the cells of a tile fall into rows and columns.

use super::tables::{ROWS, Tile, USUAL_OTHERS};
use crate::candidates::MAX_SIDE;
use std::ops::Range;

/// Answers questions about a tile, from its tables unless the type knows better.
///
/// A tile numbers from 0 its segments in rows, and likewise those in columns. A cell's *place* is
/// its number in reading order. The clamps below change nothing, but spare the bounds checks.
pub(super) trait TileShape {
    #[inline(always)]
    fn size(tile: &Tile) -> usize {
        tile.cells.len()
    }

    #[inline(always)]
    fn segment_count(tile: &Tile, way: usize) -> usize {
        tile.lengths[way].len()
    }

    /// The segment that holds the cell at `place`.
    #[inline(always)]
    fn segment_of(tile: &Tile, way: usize, place: usize) -> usize {
        tile.segment_of[way].nth(place) % MAX_SIDE
    }

    /// The numbers of the other segments in the line of `segment`. The first range is a constant,
    /// which saves a loop, and may repeat a segment.
    #[inline(always)]
    fn others(tile: &Tile, way: usize, segment: usize) -> [Range<usize>; 2] {
        [0..USUAL_OTHERS, USUAL_OTHERS..tile.others[way][segment].len()]
    }

    /// The tiling's index for one of those.
    #[inline(always)]
    fn other(tile: &Tile, way: usize, segment: usize, nth: usize) -> usize {
        tile.others[way][segment].nth(nth)
    }
}

/// Any tile.
pub(super) struct Irregular;

impl TileShape for Irregular {}

/// A box, or a window. Its rows and columns need not be adjacent.
pub(super) struct Rectangle<const HEIGHT: usize, const WIDTH: usize>;

impl<const HEIGHT: usize, const WIDTH: usize> TileShape for Rectangle<HEIGHT, WIDTH> {
    #[inline(always)]
    fn size(_: &Tile) -> usize {
        HEIGHT * WIDTH
    }

    #[inline(always)]
    fn segment_count(_: &Tile, way: usize) -> usize {
        if way == ROWS { HEIGHT } else { WIDTH }
    }

    #[inline(always)]
    fn segment_of(_: &Tile, way: usize, place: usize) -> usize {
        if way == ROWS { place / WIDTH } else { place % WIDTH }
    }

    #[inline(always)]
    fn others(tile: &Tile, way: usize, _: usize) -> [Range<usize>; 2] {
        [0..Self::segment_count(tile, way) - 1, 0..0]
    }

    /// The same tiles cross all of its rows, or columns, so the first list serves for the rest.
    #[inline(always)]
    fn other(tile: &Tile, way: usize, segment: usize, nth: usize) -> usize {
        tile.others[way][0].nth(nth) + segment
    }
}

/// Runs `body` for each place below `size`. Left to itself, the compiler unrolls only small tiles.
macro_rules! for_each_place {
    ($place:ident < $size:expr => $body:block) => {
        for_each_place!($place, $size, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($place:ident, $size:expr, $body:block, $($number:literal)*) => {
        'places: {
            $(
                let $place: usize = $number;
                if $place >= $size {
                    break 'places;
                }
                $body
            )*
        }
    };
}
pub(super) use for_each_place;

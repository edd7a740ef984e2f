//! Links between nodes, in two widths.
//!
//! A link is an index into a vector, which is smaller than a pointer and needs no `unsafe`.

use std::fmt::Debug;
use std::ops::{Add, AddAssign, Sub, SubAssign};

/// The number of a node, or a column's size.
pub(crate) trait Link:
    Copy + Debug + Default + Ord + Add<Output = Self> + Sub<Output = Self> + AddAssign + SubAssign
{
    /// The length of every table that such links index, if that is fixed.
    const TABLE_LEN: Option<usize>;
    /// Added to the size of a secondary column, so that it never looks forced or empty.
    const SECONDARY: Self;
    /// Added to the size of a covered column, for the same reason.
    const COVERED: Self;

    fn new(index: usize) -> Self;

    fn index(self) -> usize;

    /// Makes `table` long enough for so many entries, and keeps those that it has.
    fn make_room<T: Copy + Default>(table: &mut Vec<T>, entries: usize) {
        let len = Self::TABLE_LEN.unwrap_or(entries);
        if table.is_empty() {
            // The system hands out zeroed memory only as it is touched, so this takes no time.
            *table = vec![T::default(); len];
        } else if table.len() < len {
            table.resize(len, T::default());
        }
    }

    /// `table`, with its length known to the compiler if it is fixed.
    #[inline(always)]
    fn table<T>(table: &mut [T]) -> &mut [T] {
        match Self::TABLE_LEN {
            Some(len) => &mut table[..len],
            None => table,
        }
    }
}

macro_rules! link {
    ($type:ty, $table_len:expr) => {
        impl Link for $type {
            const TABLE_LEN: Option<usize> = $table_len;
            const SECONDARY: Self = 1 << (Self::BITS - 2);
            const COVERED: Self = 1 << (Self::BITS - 1);

            #[inline(always)]
            fn new(index: usize) -> Self {
                index as Self
            }

            #[inline(always)]
            fn index(self) -> usize {
                self as usize
            }
        }
    };
}

// No `u16` lies outside a table of 65,536 entries, so the compiler leaves out the bounds checks.
link!(u16, Some(1 << 16));
link!(u32, None);

//! The memory that the kernel works in.

use crate::candidates::{MAX_SIDE, group_count};

/// Room for the largest grid, so that a cell's index, which is a byte, needs no bounds check.
pub(super) type Slots<V> = [V; 8 * group_count(MAX_SIDE * MAX_SIDE)];

/// Fills an array on the heap. Building it on the stack would touch twice the memory, which is most
/// of what a process with one easy puzzle spends here.
pub(super) fn boxed_array<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}

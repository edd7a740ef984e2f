//! The two kinds of table in which the engine keeps its state.

use std::ops::{Index, IndexMut};

/// A list whose length is fixed when it is made.
pub(crate) trait Table<T>:
    IndexMut<usize, Output = T> + AsRef<[T]> + AsMut<[T]> + Send
{
    /// A table of `len` default entries.
    fn with_len(len: usize) -> Self;

    /// The `len` entries from `start`, which is a multiple of `len`.
    #[inline(always)]
    fn part(&mut self, start: usize, len: usize) -> &mut [T] {
        &mut self.as_mut()[start..start + len]
    }
}

impl<T: Copy + Default + Send> Table<T> for Vec<T> {
    fn with_len(len: usize) -> Self {
        vec![T::default(); len]
    }
}

/// A table of up to `N` entries, where `N` is a power of two. It is faster
/// than a vector: it lies within its owner, so there is no pointer to load, and an index is
/// taken modulo `N`, so there is no bound to check.
pub(crate) struct InlineTable<T, const N: usize> {
    entries: [T; N],
    len: usize,
}

impl<T: Copy + Default + Send, const N: usize> Table<T> for InlineTable<T, N> {
    fn with_len(len: usize) -> Self {
        assert!(len <= N, "a layout with {len} entries needs a wider word");
        Self { entries: [T::default(); N], len }
    }

    #[inline(always)]
    fn part(&mut self, start: usize, len: usize) -> &mut [T] {
        &mut self.entries[start % N / len * len..][..len]
    }
}

impl<T, const N: usize> Index<usize> for InlineTable<T, N> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.entries[index % N]
    }
}

impl<T, const N: usize> IndexMut<usize> for InlineTable<T, N> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.entries[index % N]
    }
}

impl<T, const N: usize> AsRef<[T]> for InlineTable<T, N> {
    #[inline(always)]
    fn as_ref(&self) -> &[T] {
        &self.entries[..self.len]
    }
}

impl<T, const N: usize> AsMut<[T]> for InlineTable<T, N> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [T] {
        &mut self.entries[..self.len]
    }
}

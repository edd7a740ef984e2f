use crate::table::Table;
use crate::word::Word;

/// A first-in, first-out list of indices, with room for as many pushes as it was made for.
///
/// It never grows, so a loop that pushes makes no calls, and keeps its state in registers.
pub(crate) struct Queue<W: Word, const N: usize> {
    items: W::Table<u32, N>,
    head: usize,
    tail: usize,
}

impl<W: Word, const N: usize> Queue<W, N> {
    pub(crate) fn with_room(pushes: usize) -> Self {
        Self { items: Table::with_len(pushes + 1), head: 0, tail: 0 }
    }

    #[inline]
    pub(crate) fn push(&mut self, item: usize) {
        self.push_if(true, item);
    }

    /// The processor cannot predict whether a set has just become a single. So this has no branch:
    /// it always writes the item, and keeps it only if it is `wanted`.
    #[inline]
    pub(crate) fn push_if(&mut self, wanted: bool, item: usize) {
        self.items[self.tail] = item as u32;
        self.tail += usize::from(wanted);
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<usize> {
        (self.head < self.tail).then(|| {
            self.head += 1;
            self.items[self.head - 1] as usize
        })
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.head == self.tail
    }

    /// How many items have been pushed, whether or not they have been popped since.
    #[inline]
    pub(crate) fn pushed(&self) -> usize {
        self.tail
    }

    /// Goes back to when `pushed` items had been pushed and popped.
    #[inline]
    pub(crate) fn rewind(&mut self, pushed: usize) {
        (self.head, self.tail) = (pushed, pushed);
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.rewind(0);
    }

    /// Every item that has been pushed, whether or not it has been popped since.
    #[inline]
    pub(crate) fn all(&self) -> impl Iterator<Item = usize> {
        self.items.as_ref()[..self.tail].iter().map(|&item| item as usize)
    }

    /// The item that was pushed after `index` others, whether or not it has been popped since.
    #[inline]
    pub(crate) fn get(&self, index: usize) -> usize {
        self.items[index] as usize
    }
}

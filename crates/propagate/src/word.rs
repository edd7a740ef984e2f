//! Sets of small numbers as bits. Everything is written once over [`Word`], and compiled for each
//! width, so that a 9×9 grid does not pay for the 255 digits of the largest.

use nonet_grid::{BitSet, DigitSet};
use std::ops::{BitAnd, BitOr, Not};

/// A set of numbers below `BITS`: a cell's candidates, or a digit's places in a house.
pub(crate) trait Word:
    Copy + Eq + Send + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    const BITS: usize;
    const EMPTY: Self;

    /// An empty set for each possible member, on the stack.
    fn empty_row() -> impl AsMut<[Self]>;

    /// The set of `member` alone.
    fn bit(member: usize) -> Self;

    /// The numbers below `end`, which is at most `BITS`.
    fn below(end: usize) -> Self;

    /// The smallest member of a set that is not empty.
    fn first(self) -> usize;

    fn without_first(self) -> Self;

    fn len(self) -> usize;

    /// Digits count from 0 here, and from 1 in a [`DigitSet`].
    fn from_digits(digits: DigitSet) -> Self;

    #[inline]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    fn is_single(self) -> bool {
        !self.is_empty() & self.without_first().is_empty()
    }

    /// The members, ascending.
    #[inline]
    fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let set = self;
            self = set.without_first();
            (!set.is_empty()).then(|| set.first())
        })
    }

    fn to_digits(self) -> DigitSet {
        self.members().map(|digit| digit as u8 + 1).collect()
    }
}

macro_rules! machine_words {
    ($($word:ty),+) => {$(
        impl Word for $word {
            const BITS: usize = <$word>::BITS as usize;
            const EMPTY: Self = 0;

            #[inline]
            fn empty_row() -> impl AsMut<[Self]> {
                [0; <$word>::BITS as usize]
            }

            #[inline]
            fn bit(member: usize) -> Self {
                1 << member
            }

            #[inline]
            fn below(end: usize) -> Self {
                !Self::MAX.unbounded_shl(end as u32)
            }

            #[inline]
            fn first(self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline]
            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline]
            fn len(self) -> usize {
                self.count_ones() as usize
            }

            #[inline]
            fn from_digits(digits: DigitSet) -> Self {
                digits.low_bits() as Self
            }

            #[inline]
            fn is_single(self) -> bool {
                // Subtracting 1 changes the bits up to the lowest member. That is all of them only
                // if there is no other member.
                let below = self.wrapping_sub(1);
                self ^ below > below
            }
        }
    )+};
}

machine_words!(u16, u32, u64);

/// The word for sides over 64.
pub(crate) type Wide = BitSet<u8, 4>;

impl Word for Wide {
    const BITS: usize = 256;
    const EMPTY: Self = Self::EMPTY;

    fn empty_row() -> impl AsMut<[Self]> {
        [Self::EMPTY; Self::BITS]
    }

    #[inline]
    fn bit(member: usize) -> Self {
        Self::single(member as u8)
    }

    fn below(end: usize) -> Self {
        Self::lowest(end)
    }

    #[inline]
    fn first(self) -> usize {
        BitSet::first(self).map_or(Self::BITS, usize::from)
    }

    #[inline]
    fn without_first(self) -> Self {
        BitSet::without_first(self)
    }

    #[inline]
    fn len(self) -> usize {
        BitSet::len(self)
    }

    #[inline]
    fn members(self) -> impl Iterator<Item = usize> {
        self.iter().map(usize::from)
    }

    fn from_digits(digits: DigitSet) -> Self {
        digits.iter().map(|digit| digit - 1).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holds_every_pair<W: Word>() {
        assert!(!W::EMPTY.is_single());
        for low in 0..W::BITS {
            assert!(W::below(low + 1).members().eq(0..=low));
            assert!(W::bit(low).is_single());
            for high in low + 1..W::BITS {
                let pair = W::bit(low) | W::bit(high);
                assert_eq!(pair.members().collect::<Vec<_>>(), [low, high]);
                assert_eq!((pair.len(), pair.is_single()), (2, false));
            }
        }
        let all = DigitSet::up_to(W::BITS);
        assert_eq!(W::from_digits(all).to_digits(), all);
    }

    #[test]
    fn every_width_is_a_set() {
        holds_every_pair::<u16>();
        holds_every_pair::<u32>();
        holds_every_pair::<u64>();
        holds_every_pair::<Wide>();
    }
}

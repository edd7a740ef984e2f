//! Sets of small numbers as bits. Everything is written once over [`Word`], and compiled for each
//! width, so that a 9×9 grid does not pay for the 255 digits of the largest.

use crate::table::{InlineTable, Table};
use nonet_grid::{BitSet, DigitSet};
use std::ops::{BitAnd, BitOr, Not};

/// A set of numbers below `BITS`: a cell's candidates, or a digit's places in a house.
pub(crate) trait Word:
    Copy + Default + Eq + Send + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    const BITS: usize;
    const EMPTY: Self;

    /// A table, which for the narrowest word has no more than `N` entries.
    type Table<T: Copy + Default + Send, const N: usize>: Table<T>;

    /// Whether a board with such words is small enough to [scan](crate::scan).
    const IS_SMALL: bool = Self::BITS == 16;

    /// The same `words`, if the board is small.
    #[inline(always)]
    fn if_small(_words: &[Self]) -> Option<&[u16]> {
        None
    }

    /// Adds `members` to each of `sets` whose number is in `which`.
    #[inline(always)]
    fn add_to_each(sets: &mut [Self], which: Self, members: Self) {
        which.members().for_each(|index| sets[index] = sets[index] | members);
    }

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

    /// The members of three sets, each after the number of its set.
    #[inline(always)]
    fn members_of_three(mut sets: [Self; 3]) -> impl Iterator<Item = (usize, usize)> {
        let mut which = 0;
        std::iter::from_fn(move || {
            while sets.get(which)?.is_empty() {
                which += 1;
            }
            let member = sets[which].first();
            sets[which] = sets[which].without_first();
            Some((which, member))
        })
    }

    fn to_digits(self) -> DigitSet {
        self.members().map(|digit| digit as u8 + 1).collect()
    }
}

macro_rules! machine_word {
    ($word:ty, $($more:item)+) => {
        impl Word for $word {
            $($more)+

            const BITS: usize = <$word>::BITS as usize;
            const EMPTY: Self = 0;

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
    };
}

machine_word! {
    u16,
    type Table<T: Copy + Default + Send, const N: usize> = InlineTable<T, N>;

    #[inline(always)]
    fn if_small(words: &[Self]) -> Option<&[u16]> {
        Some(words)
    }

    /// Looking at every set compiles to a few vector operations, with no branch.
    #[inline(always)]
    fn add_to_each(sets: &mut [Self], which: Self, members: Self) {
        const BITS: [u16; 16] =
            [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];
        for (set, bit) in sets[..16].iter_mut().zip(&BITS) {
            *set |= if which & bit == *bit { members } else { 0 };
        }
    }

    /// The end of a loop is hard to predict, so one loop is quicker than three.
    #[inline(always)]
    fn members_of_three([a, b, c]: [Self; 3]) -> impl Iterator<Item = (usize, usize)> {
        let side_by_side = u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32;
        side_by_side.members().map(|member| (member / 16, member % 16))
    }
}
machine_word! { u32, type Table<T: Copy + Default + Send, const N: usize> = Vec<T>; }
machine_word! { u64, type Table<T: Copy + Default + Send, const N: usize> = Vec<T>; }

/// The word for sides over 64.
pub(crate) type Wide = BitSet<u8, 4>;

impl Word for Wide {
    const BITS: usize = 256;
    const EMPTY: Self = Self::EMPTY;
    type Table<T: Copy + Default + Send, const N: usize> = Vec<T>;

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

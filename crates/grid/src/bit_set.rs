//! Sets of small numbers, with a bit for each.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitXor, Not, Sub};

/// A type of number that a [`BitSet`] can hold.
pub trait Member: Copy + Into<usize> {
    /// The inverse of `into`.
    fn from_usize(number: usize) -> Self;
}

macro_rules! members {
    ($($type:ty),+) => {$(
        impl Member for $type {
            #[inline]
            fn from_usize(number: usize) -> Self {
                number as Self
            }
        }
    )+};
}

members!(u8, u16, usize);

/// A set with room for `64 * WORDS` numbers, from `FIRST` up: digits, cells, candidates or lanes.
///
/// A number below `FIRST` is never a member, and adding one changes nothing. Passing a number that
/// there is no room for is a bug, like an overflow, and panics in a debug build.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BitSet<T, const WORDS: usize, const FIRST: usize = 0>([u64; WORDS], PhantomData<T>);

impl<T: Member, const WORDS: usize, const FIRST: usize> BitSet<T, WORDS, FIRST> {
    /// No member.
    pub const EMPTY: Self = Self([0; WORDS], PhantomData);

    /// The `count` lowest numbers, as far as there is room.
    #[inline]
    pub fn lowest(count: usize) -> Self {
        Self::from_words(|word| match count.saturating_sub(64 * word) {
            64.. => u64::MAX,
            bits => (1 << bits) - 1,
        })
    }

    /// Only `member`.
    #[inline]
    pub fn single(member: T) -> Self {
        Self::EMPTY.with(member)
    }

    /// The numbers whose bits are set. Bit 0 stands for `FIRST`.
    #[inline]
    pub const fn from_low_bits(bits: u64) -> Self {
        let mut set = Self::EMPTY;
        set.0[0] = bits;
        set
    }

    /// The members among the 64 lowest numbers, as bits. Bit 0 stands for `FIRST`.
    #[inline]
    pub const fn low_bits(self) -> u64 {
        self.0[0]
    }

    /// The same members in a set of another size, as far as that has room.
    #[inline]
    pub fn resized<const OTHER: usize>(self) -> BitSet<T, OTHER, FIRST> {
        BitSet::from_words(|word| self.0.get(word).copied().unwrap_or(0))
    }

    #[inline]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        Self(std::array::from_fn(word), PhantomData)
    }

    /// The word and the bit that stand for `member`. A number below `FIRST` gets some word and no
    /// bit. That needs no branch, which the blanks among a puzzle's digits would make slow.
    #[inline]
    fn word_and_bit(member: T) -> (usize, u64) {
        let number = member.into();
        debug_assert!(number < FIRST + 64 * WORDS, "the set has no room for {number}");
        let index = number.wrapping_sub(FIRST);
        let word = if FIRST > 0 { index / 64 % WORDS } else { index / 64 };
        (word, u64::from(number >= FIRST) << (index % 64))
    }

    #[inline]
    fn lowest_in(word: usize, bits: u64) -> T {
        T::from_usize(FIRST + 64 * word + bits.trailing_zeros() as usize)
    }

    /// Whether `member` is in the set.
    #[inline]
    pub fn contains(&self, member: T) -> bool {
        let (word, bit) = Self::word_and_bit(member);
        self.0[word] & bit != 0
    }

    /// Adds `member`.
    #[inline]
    pub fn insert(&mut self, member: T) {
        let (word, bit) = Self::word_and_bit(member);
        self.0[word] |= bit;
    }

    /// Takes `member` out.
    #[inline]
    pub fn remove(&mut self, member: T) {
        let (word, bit) = Self::word_and_bit(member);
        self.0[word] &= !bit;
    }

    /// A copy that has `member`.
    #[inline]
    #[must_use]
    pub fn with(mut self, member: T) -> Self {
        self.insert(member);
        self
    }

    /// A copy that lacks `member`.
    #[inline]
    #[must_use]
    pub fn without(mut self, member: T) -> Self {
        self.remove(member);
        self
    }

    /// A copy that lacks the smallest member.
    #[inline]
    #[must_use]
    pub fn without_first(mut self) -> Self {
        let mut is_ahead = true;
        for word in &mut self.0 {
            (*word, is_ahead) =
                (*word & word.wrapping_sub(is_ahead.into()), is_ahead & (*word == 0));
        }
        self
    }

    /// How many members it has.
    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has no member.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Whether it has two members or more. This is quicker than counting them.
    #[inline]
    pub fn has_several(self) -> bool {
        !self.without_first().is_empty()
    }

    /// Whether the two sets share a member.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether `other` has all its members.
    #[inline]
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// The smallest member.
    #[inline]
    pub fn first(self) -> Option<T> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(Self::lowest_in(word, self.0[word]))
    }

    /// The member, if there is exactly one.
    #[inline]
    pub fn only(self) -> Option<T> {
        if self.has_several() { None } else { self.first() }
    }

    /// The members that pass `test`. It does not branch on the results, which are hard to predict.
    #[inline]
    #[must_use]
    pub fn filter(self, test: impl Fn(T) -> bool) -> Self {
        self.iter().fold(self, |kept, member| {
            std::hint::select_unpredictable(test(member), kept, kept.without(member))
        })
    }

    /// The members, ascending.
    #[inline]
    pub fn iter(self) -> Members<T, WORDS, FIRST> {
        Members { bits: self.0[0], word: 0, set: self }
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $on_words:expr) => {
        impl<T: Member, const W: usize, const F: usize> $trait for BitSet<T, W, F> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self::from_words(|word| $on_words(self.0[word], other.0[word]))
            }
        }
    };
}

operator!(BitAnd, bitand, |a: u64, b: u64| a & b);
operator!(BitOr, bitor, |a: u64, b: u64| a | b);
operator!(BitXor, bitxor, |a: u64, b: u64| a ^ b);
operator!(Sub, sub, |a: u64, b: u64| a & !b);

/// All the other numbers that there is room for.
impl<T: Member, const W: usize> Not for BitSet<T, W> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::from_words(|word| !self.0[word])
    }
}

impl<T: Member, const W: usize, const F: usize> Default for BitSet<T, W, F> {
    #[inline]
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Member, const W: usize, const F: usize> FromIterator<T> for BitSet<T, W, F> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

impl<T: Member, const W: usize, const F: usize> IntoIterator for BitSet<T, W, F> {
    type Item = T;
    type IntoIter = Members<T, W, F>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: Member, const W: usize, const F: usize> fmt::Debug for BitSet<T, W, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Into::<usize>::into)).finish()
    }
}

/// The members of a [`BitSet`], ascending.
#[derive(Clone, Debug)]
pub struct Members<T: Member, const WORDS: usize, const FIRST: usize> {
    /// What is left of the current word.
    bits: u64,
    word: usize,
    set: BitSet<T, WORDS, FIRST>,
}

impl<T: Member, const W: usize, const F: usize> Iterator for Members<T, W, F> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        while self.bits == 0 {
            self.bits = *self.set.0[1..].get(self.word)?;
            self.word += 1;
        }
        let member = BitSet::<T, W, F>::lowest_in(self.word, self.bits);
        self.bits &= self.bits - 1;
        Some(member)
    }
}

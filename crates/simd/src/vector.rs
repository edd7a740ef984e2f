//! The vector interface that the engine is written against.
//!
//! Code gets a level's instructions only if it is inlined into a `vectorize` call, which is why
//! this crate says `#[inline(always)]` so often and avoids closures in vector code.

use fearless_simd::{prelude::*, u16x8, u16x16, u16x32};
use nonet_grid::BitSet;

/// The most lanes that a vector has.
pub(crate) const MAX_LANES: usize = 32;

/// One 16-bit value in each lane. Eight lanes make a 128-bit *block*.
pub(crate) trait Vector<S: Simd>: SimdInt<S, Element = u16> {
    /// Interleaves the first four lanes of each block with `other`'s, and then the last four.
    /// Staying within blocks makes each half one cheap instruction.
    fn zip_in_blocks(self, other: Self) -> (Self, Self);

    /// Each lane without its lowest bit: zero where there was at most one.
    #[inline(always)]
    fn without_lowest_bit(self) -> Self {
        self & (self - 1)
    }

    /// Itself in the lanes where `test` is zero, and zero in the others.
    #[inline(always)]
    fn where_zero(self, test: Self) -> Self {
        test.simd_eq(0).select(self, Self::splat(self.token(), 0))
    }

    /// Itself in the lanes that have one bit, and zero in the others.
    #[inline(always)]
    fn where_single(self) -> Self {
        self.where_zero(self.without_lowest_bit())
    }

    /// The lanes that are zero.
    #[inline(always)]
    fn zero_lanes(self) -> LaneSet {
        LaneSet::from_low_bits(self.simd_eq(0).to_bitmask())
    }
}

impl<S: Simd> Vector<S> for u16x8<S> {
    #[inline(always)]
    fn zip_in_blocks(self, other: Self) -> (Self, Self) {
        (self.zip_low(other), self.zip_high(other))
    }
}

/// A wide vector zips with one instruction on the level that has it, or else half by half.
macro_rules! wide_vector {
    ($vector:ident, $level:ident, $as_level:ident, $zip_low:ident, $zip_high:ident) => {
        impl<S: Simd> Vector<S> for $vector<S> {
            #[inline(always)]
            fn zip_in_blocks(self, other: Self) -> (Self, Self) {
                #[cfg(target_arch = "x86_64")]
                if let Some(level) = self.simd.level().$as_level() {
                    use fearless_simd::$level;
                    use std::arch::x86_64::{$zip_high, $zip_low};
                    type Native = $vector<$level>;
                    fearless_simd::kernel!(
                        #[inline(always)]
                        fn zip(level: $level, a: Native, b: Native) -> (Native, Native) {
                            let (a, b) = (a.into(), b.into());
                            ($zip_low(a, b).simd_into(level), $zip_high(a, b).simd_into(level))
                        }
                    );
                    let (low, high) =
                        zip(level, (*self).simd_into(level), (*other).simd_into(level));
                    return ((*low).simd_into(self.simd), (*high).simd_into(self.simd));
                }
                let ((a, b), (other_a, other_b)) = (self.split(), other.split());
                let ((low_a, high_a), (low_b, high_b)) =
                    (a.zip_in_blocks(other_a), b.zip_in_blocks(other_b));
                (low_a.combine(low_b), high_a.combine(high_b))
            }
        }
    };
}

wide_vector!(u16x16, Avx2, as_avx2, _mm256_unpacklo_epi16, _mm256_unpackhi_epi16);
wide_vector!(u16x32, Avx512, as_avx512, _mm512_unpacklo_epi16, _mm512_unpackhi_epi16);

/// Some of a vector's lanes.
pub(crate) type LaneSet = BitSet<usize, 1>;

/// `[body; 3]` for an index of 0, 1 and 2. Unlike `array::from_fn`, it is always unrolled and inlined.
macro_rules! three {
    (|$index:ident| $body:expr) => {
        [
            {
                let $index: usize = 0;
                $body
            },
            {
                let $index: usize = 1;
                $body
            },
            {
                let $index: usize = 2;
                $body
            },
        ]
    };
}
pub(crate) use three;

/// The digits in any of three sets.
#[inline(always)]
pub(crate) fn in_any<S: Simd, V: Vector<S>>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

/// The digits in at least two of three sets.
#[inline(always)]
pub(crate) fn in_two<S: Simd, V: Vector<S>>([a, b, c]: [V; 3]) -> V {
    (a & b) | (c & (a | b))
}

#[inline(always)]
pub(crate) fn least_of<S: Simd, V: Vector<S>>([a, b, c]: [V; 3]) -> V {
    a.min(b).min(c)
}

#[inline(always)]
pub(crate) fn columns_of<V: Copy>(cells: [[V; 3]; 3]) -> [[V; 3]; 3] {
    three!(|column| three!(|row| cells[row][column]))
}

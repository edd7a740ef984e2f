//! Tells which numbers an array has for its blanks and its digits.

use std::sync::OnceLock;

/// How an array's numbers stand for cells. Data for neural networks often differs from the usual.
///
/// ```
/// use nonet_formats::ArrayCoding;
///
/// let plus_one = [2, 1, 1, 5, 1, 5, 1, 1, 1, 1, 1, 2, 1, 2, 1, 1].map(f64::from);
/// let coding = ArrayCoding::of(&plus_one, 4);
/// assert_eq!([1.0, 5.0, 0.0].map(|number| coding.digit(number)), [Some(0), Some(4), None]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArrayCoding {
    /// 0 for a blank, and digits from 1.
    Usual,
    /// -1 for a blank, and digits from 1.
    MinusOneBlank,
    /// -1 for a blank, and digits from 0.
    FromZero,
    /// 1 for a blank, and digits from 2.
    PlusOne,
}

impl ArrayCoding {
    /// The coding of some whole grids of this `side`. It is the usual one, unless their `numbers`
    /// leave no doubt of another.
    pub fn of(numbers: &[f64], side: usize) -> Self {
        let grids = numbers.len().div_ceil(side * side);
        let count = |wanted: f64| numbers.iter().filter(|&&number| number == wanted).count();
        let [minus_ones, zeros, ones, tops, past_tops] =
            [-1.0, 0.0, 1.0, side as f64, side as f64 + 1.0].map(count);
        // A digit stands at most once a row, and nearly every puzzle has each digit.
        let (may_be_digit, is_common) =
            (|count| count <= side * grids, |count| 2 * count >= grids.max(1));
        match (minus_ones, zeros) {
            (1.., 0) if is_common(tops) => Self::MinusOneBlank,
            (1.., 1..) if tops == 0 && may_be_digit(zeros) && minus_ones > zeros => Self::FromZero,
            (0, 0) if is_common(past_tops) && (ones == 0 || !may_be_digit(ones)) => Self::PlusOne,
            _ => Self::Usual,
        }
    }

    /// The digit that `number` stands for, with 0 for a blank. It may be too large for the grid.
    #[inline]
    pub fn digit(self, number: f64) -> Option<u16> {
        let shifted = match self {
            Self::Usual => number,
            Self::MinusOneBlank if number == -1.0 => 0.0,
            Self::MinusOneBlank => Some(number).filter(|&number| number != 0.0)?,
            Self::FromZero => number + 1.0,
            Self::PlusOne => number - 1.0,
        };
        Some(shifted as u16).filter(|&digit| f64::from(digit) == shifted)
    }

    /// The digits of the numbers from -1 to 253, and 255 where there is none.
    pub fn table(self) -> &'static [u8; 256] {
        static TABLES: [OnceLock<[u8; 256]>; 4] = [const { OnceLock::new() }; 4];
        let digit = |place: usize| self.digit(place as f64 - 1.0).filter(|_| place < 255);
        TABLES[self as usize].get_or_init(|| {
            std::array::from_fn(|place| digit(place).map_or(u8::MAX, |digit| digit as u8))
        })
    }
}

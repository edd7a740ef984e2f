//! Columns with a value for each of millions of puzzles, in as few bytes as the values allow.
//!
//! A puzzle's status, count, time and two counters take about 10 bytes here, and would take over 60
//! as `Option<u64>`s. For six strategies, that would be four times the size of the puzzles.

/// Whole numbers, of which any may be missing. Each takes as many bytes as the largest needs.
#[derive(Clone, Debug, Default)]
pub(super) struct Numbers {
    /// Little-endian, and one more than the number, so that 0 stands for a missing one.
    bytes: Vec<u8>,
    width: usize,
    len: usize,
}

impl Numbers {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// `None` for a missing number, and past the end.
    #[inline]
    pub(super) fn get(&self, at: usize) -> Option<u64> {
        let bytes = self.bytes.get(at * self.width..(at + 1) * self.width)?;
        bytes.iter().rev().fold(0, |code, &byte| code << 8 | u64::from(byte)).checked_sub(1)
    }

    /// For a column of places in another.
    #[inline]
    pub(super) fn place(&self, at: usize) -> Option<usize> {
        self.get(at).map(|place| place as usize)
    }

    /// Grows the column if `at` is past its end. `u64::MAX` is kept as one less.
    pub(super) fn set(&mut self, at: usize, number: Option<u64>) {
        let code = number.map_or(0, |number| number.saturating_add(1));
        self.widen((u64::BITS - code.leading_zeros()).div_ceil(8) as usize);
        if at >= self.len {
            self.len = at + 1;
            self.bytes.resize(self.len * self.width, 0);
        }
        let bytes = self.bytes[at * self.width..][..self.width].iter_mut();
        bytes.zip(code.to_le_bytes()).for_each(|(byte, value)| *byte = value);
    }

    pub(super) fn push(&mut self, number: Option<u64>) {
        self.set(self.len, number);
    }

    /// Where `number` is in a column that is sorted.
    pub(super) fn binary_search(&self, number: u64) -> Option<usize> {
        let (mut low, mut high) = (0, self.len);
        while low < high {
            let middle = low.midpoint(high);
            if self.get(middle) < Some(number) { low = middle + 1 } else { high = middle }
        }
        (self.get(low) == Some(number)).then_some(low)
    }

    fn widen(&mut self, width: usize) {
        if width <= self.width {
            return;
        }
        let mut wider = vec![0; self.len * width];
        for (at, new) in wider.chunks_exact_mut(width).enumerate() {
            new[..self.width].copy_from_slice(&self.bytes[at * self.width..][..self.width]);
        }
        (self.bytes, self.width) = (wider, width);
    }
}

/// Texts, end to end in one string.
#[derive(Clone, Debug, Default)]
pub(super) struct Texts {
    joined: String,
    ends: Numbers,
}

impl Texts {
    /// Empty past the end.
    pub(super) fn get(&self, at: usize) -> &str {
        let start = at.checked_sub(1).and_then(|before| self.ends.place(before)).unwrap_or(0);
        self.ends.place(at).map_or("", |end| &self.joined[start..end])
    }

    /// Puts `text` at a place past the end, with empty texts before it. Other places keep theirs.
    pub(super) fn put(&mut self, at: usize, text: &str) {
        while self.ends.len() <= at {
            if self.ends.len() == at {
                self.joined.push_str(text);
            }
            self.ends.push(Some(self.joined.len() as u64));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use nonet_grid::Random;

    #[test]
    fn numbers_of_any_width_come_back_in_any_order() {
        let (mut random, mut numbers, mut expected) =
            (Random::new(1), Numbers::default(), [None; 50]);
        for bits in (0..=64).flat_map(|bits| [bits; 8]) {
            let (at, number) = (random.below(50), random.bits().checked_shr(64 - bits));
            numbers.set(at, number);
            expected[at] = number;
            assert!((0..51).map(|at| numbers.get(at)).eq(expected.into_iter().chain([None])));
        }
    }

    #[test]
    fn small_numbers_take_little_room_and_can_be_searched() {
        let mut numbers = Numbers::default();
        (1..1000).for_each(|number| numbers.push(Some(number * 2)));
        assert_eq!(numbers.bytes.len(), 2 * 999);
        let found = [0, 2, 3, 1998, 1999].map(|number| numbers.binary_search(number));
        assert_eq!(found, [None, Some(0), None, Some(998), None]);
    }

    #[test]
    fn places_without_a_text_are_empty() {
        let mut texts = Texts::default();
        [(1, "é"), (1, "twice"), (3, "b")].into_iter().for_each(|(at, text)| texts.put(at, text));
        assert_eq!([0, 1, 2, 3, 4].map(|at| texts.get(at)), ["", "é", "", "b", ""]);
    }
}

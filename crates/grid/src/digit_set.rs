use crate::{BitSet, MAX_SIDE};

/// A set of digits from 1 to 255, such as a cell's candidates. It never holds 0.
pub type DigitSet = BitSet<u8, 4, 1>;

impl DigitSet {
    /// The digits from 1 to `side`.
    #[inline]
    pub fn up_to(side: usize) -> Self {
        Self::lowest(side.min(MAX_SIDE))
    }

    /// Its subsets of `size` digits that add up to `sum`: the ways to fill a killer cage.
    ///
    /// Each dead end of the search for them is a `None`. Where the set has gaps, a great many can
    /// come in a row, and a solver must be able to look at its clock in between.
    ///
    /// ```
    /// use nonet_grid::DigitSet;
    ///
    /// let sets = DigitSet::up_to(9).combinations(3, 8).flatten();
    /// let ways: Vec<Vec<u8>> = sets.map(|set| set.iter().collect()).collect();
    /// assert_eq!(ways, [[1, 2, 5], [1, 3, 4]]);
    /// ```
    pub fn combinations(self, size: usize, sum: u32) -> impl Iterator<Item = Option<Self>> {
        let digits: Vec<u8> = self.iter().collect();
        // The sum of the first 0, 1, 2 … digits.
        let mut sums = vec![0];
        digits.iter().for_each(|&digit| sums.push(sums[sums.len() - 1] + u32::from(digit)));
        // Each entry has decided on the digits before `next`, and needs `size` more for `sum`.
        let mut pending = vec![(Self::EMPTY, 0, size, sum)];
        std::iter::from_fn(move || {
            loop {
                let (chosen, next, size, sum) = pending.pop()?;
                let end = digits.len();
                if size > end - next
                    || sum < sums[next + size] - sums[next]
                    || sum > sums[end] - sums[end - size]
                {
                    return Some(None);
                }
                if size == 0 {
                    return Some(Some(chosen));
                }
                let with_next = chosen.with(digits[next]);
                pending.push((chosen, next + 1, size, sum));
                pending.push((with_next, next + 1, size - 1, sum - u32::from(digits[next])));
            }
        })
    }
}

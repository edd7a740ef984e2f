//! The typical time of the puzzles that share a value, such as a number of clues or a rating.

use std::collections::BTreeMap;

/// Numbers are kept apart until there are more than this, and then rounded.
const MOST_BINS: usize = 512;

/// A column with more different words than this holds names, not categories.
pub(crate) const MOST_CATEGORIES: usize = 24;

/// Anything larger is taken for a word, such as a puzzle's digits, and cannot overflow an axis.
const LARGEST_NUMBER: f64 = 1e18;

/// Some puzzles, summed up.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Bin {
    pub(crate) puzzles: u64,
    timeouts: u64,
    value_sum: f64,
    log_ns_sum: f64,
}

impl Bin {
    /// One puzzle, with no value yet.
    pub(super) fn of_time(ns: f64, timed_out: bool) -> Self {
        Self { puzzles: 1, timeouts: u64::from(timed_out), value_sum: 0.0, log_ns_sum: ns.ln() }
    }

    pub(super) fn with_value(self, value: f64) -> Self {
        Self { value_sum: value, ..self }
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        self.puzzles += other.puzzles;
        self.timeouts += other.timeouts;
        self.value_sum += other.value_sum;
        self.log_ns_sum += other.log_ns_sum;
    }

    /// All of `bins` together, with each weighing the same in the time.
    pub(crate) fn evenly(bins: &[Self]) -> Self {
        let mut all = Self::default();
        bins.iter().for_each(|&bin| all.absorb(bin));
        let mean = bins.iter().map(|bin| bin.ns().ln()).sum::<f64>() / bins.len() as f64;
        Self { log_ns_sum: mean * all.puzzles as f64, ..all }
    }

    /// The mean value.
    pub(crate) fn value(self) -> f64 {
        self.value_sum / self.puzzles as f64
    }

    /// The geometric mean time.
    pub(crate) fn ns(self) -> f64 {
        (self.log_ns_sum / self.puzzles as f64).exp()
    }

    pub(crate) fn is_bound(self) -> bool {
        self.timeouts > 0
    }
}

/// Puzzles by a number whose range is not known beforehand.
///
/// A bin's key is the number's bits, in an order that sorts like the number. Whenever there are too
/// many bins, the lowest bit is dropped, which joins neighbours and keeps the leading digits.
#[derive(Debug, Clone, Default)]
pub(crate) struct ByNumber {
    bins: BTreeMap<i64, Bin>,
    dropped_bits: u32,
}

impl ByNumber {
    pub(super) fn add(&mut self, value: f64, puzzle: Bin) {
        let magnitude = value.abs().to_bits().cast_signed();
        let key = if value < 0.0 { !magnitude } else { magnitude };
        self.bins.entry(key >> self.dropped_bits).or_default().absorb(puzzle.with_value(value));
        while self.bins.len() > MOST_BINS {
            self.dropped_bits += 1;
            for (key, bin) in std::mem::take(&mut self.bins) {
                self.bins.entry(key >> 1).or_default().absorb(bin);
            }
        }
    }

    /// By rising value.
    pub(crate) fn bins(&self) -> Vec<Bin> {
        self.bins.values().copied().collect()
    }
}

/// Puzzles by the text of a carried column, which may prove to hold numbers or categories.
#[derive(Debug, Clone)]
pub(crate) struct ByColumn {
    /// Those whose text is a number.
    pub(crate) numbers: ByNumber,
    /// All that have any text, until there are too many different ones.
    pub(crate) categories: Option<BTreeMap<String, Bin>>,
    pub(crate) number_count: u64,
    pub(crate) word_count: u64,
}

impl ByColumn {
    pub(super) fn new() -> Self {
        let (numbers, categories) = (ByNumber::default(), Some(BTreeMap::new()));
        Self { numbers, categories, number_count: 0, word_count: 0 }
    }

    pub(super) fn add(&mut self, text: &str, puzzle: Bin) {
        let text = text.trim();
        match text.parse::<f64>() {
            _ if text.is_empty() => return,
            Ok(number) if number.abs() <= LARGEST_NUMBER => {
                self.numbers.add(number, puzzle);
                self.number_count += 1;
            }
            _ => self.word_count += 1,
        }
        let Some(categories) = &mut self.categories else { return };
        if let Some(bin) = categories.get_mut(text) {
            bin.absorb(puzzle);
        } else if categories.len() < MOST_CATEGORIES {
            categories.insert(text.to_owned(), puzzle);
        } else {
            self.categories = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_numbers_take_few_bins_and_keep_their_order_and_times() {
        let mut by_number = ByNumber::default();
        for step in -50_000..50_000 {
            let value = f64::from(step) / 7.0;
            by_number.add(value, Bin::of_time((10.0 + value / 1000.0).exp(), false));
        }
        let bins = by_number.bins();
        assert!((MOST_BINS / 4..=MOST_BINS).contains(&bins.len()), "{}", bins.len());
        assert_eq!(bins.iter().map(|bin| bin.puzzles).sum::<u64>(), 100_000);
        assert!(bins.windows(2).all(|two| two[0].value() < two[1].value()));
        assert!(bins.iter().all(|bin| (bin.ns().ln() - 10.0 - bin.value() / 1000.0).abs() < 1e-6));
    }

    #[test]
    fn blanks_are_left_out_and_too_many_words_are_no_categories() {
        let mut column = ByColumn::new();
        for text in [" 2.5", "", "NaN", "hard", "hard "] {
            column.add(text, Bin::of_time(1.0, false));
        }
        assert_eq!((column.number_count, column.word_count), (1, 3));
        assert_eq!(column.categories.as_ref().unwrap()["hard"].puzzles, 2);
        (0..MOST_CATEGORIES).for_each(|id| column.add(&format!("id{id}"), Bin::default()));
        assert!(column.categories.is_none());
    }
}

//! Which bit of which integer stands for a house.

use nonet_grid::Layout;

/// Every row of the search carries all the bits, so they are kept for this many full houses. Short
/// houses get none: a Latin square has one for each cell.
const MOST_HOUSES: usize = 200;

/// SQLite's integers are signed.
const WORD_BITS: usize = 63;

pub(crate) struct HouseBits<'a> {
    layout: &'a Layout,
    /// The houses that have bits, by their places in the layout, in ascending order.
    houses: Vec<usize>,
    /// A house takes a bit for each digit, all in one word.
    houses_in_a_word: usize,
}

impl<'a> HouseBits<'a> {
    pub(crate) fn new(layout: &'a Layout) -> Self {
        let full = (0..layout.houses().len()).filter(|&house| layout.houses()[house].is_full());
        let houses = full.take(MOST_HOUSES).collect();
        Self { layout, houses, houses_in_a_word: WORD_BITS / layout.side() }
    }

    pub(crate) fn word_count(&self) -> usize {
        self.houses.len().div_ceil(self.houses_in_a_word).max(1)
    }

    /// The words in which the first bit of each house of `cell` is set.
    pub(crate) fn of(&self, cell: usize) -> Vec<u64> {
        let mut words = vec![0; self.word_count()];
        for place in self.layout.houses_of(cell).iter().filter_map(|&house| self.place(house)) {
            let (word, slot) = (place / self.houses_in_a_word, place % self.houses_in_a_word);
            words[word] |= 1 << (slot * self.layout.side());
        }
        words
    }

    /// The peers of `cell` that the bits do not keep from holding its digit.
    pub(crate) fn other_peers(&self, cell: usize) -> Vec<usize> {
        let mut peers = self.layout.peers(cell);
        let with_bits = |house: &&usize| self.place(**house).is_some();
        for house in self.layout.houses_of(cell).iter().filter(with_bits) {
            peers.retain(|&peer| !self.layout.houses_of(peer).contains(house));
        }
        peers
    }

    fn place(&self, house: usize) -> Option<usize> {
        self.houses.binary_search(&house).ok()
    }
}

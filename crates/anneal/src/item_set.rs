//! A set of items that can add, remove and draw one in constant time.

pub(crate) struct ItemSet {
    items: Vec<u32>,
    /// Where each item that is in the set stands in `items`.
    places: Vec<u32>,
}

impl ItemSet {
    pub(crate) fn new(item_count: usize) -> Self {
        Self { items: Vec::new(), places: vec![0; item_count] }
    }

    /// The item that 32 random bits pick, or `None` if there is none.
    #[inline(always)]
    pub(crate) fn draw(&self, bits: u32) -> Option<usize> {
        let place = (u64::from(bits) * self.items.len() as u64) >> 32;
        self.items.get(place as usize).map(|&item| item as usize)
    }

    /// `item` must not be in the set.
    #[inline(always)]
    pub(crate) fn insert(&mut self, item: usize) {
        self.places[item] = self.items.len() as u32;
        self.items.push(item as u32);
    }

    /// `item` must be in the set.
    #[inline(always)]
    pub(crate) fn remove(&mut self, item: usize) {
        let (place, last) = (self.places[item], self.items[self.items.len() - 1]);
        self.places[last as usize] = place;
        self.items.swap_remove(place as usize);
    }
}

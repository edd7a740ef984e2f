//! What the local search has got wrong, and how much each fault weighs.
//!
//! An *owner* is a house or a cell, and it has a *slot* for each digit. A slot is at fault when it
//! holds more than one. A cell's slot for a digit that is not its candidate starts out holding
//! one, so that the same rule covers it.

use nonet_grid::Random;

/// A digit that is no candidate can never be right, unlike one that a peer holds for now.
const CELL_WEIGHT: u8 = 4;
const HOUSE_WEIGHT: u8 = 1;

/// The place of an owner's slot for digit 0, which is never used. Add a digit to get its slot.
pub(super) type Owner = u32;

#[derive(Clone, Copy)]
struct Slot {
    held: u8,
    weight: u8,
    listed: bool,
}

pub(super) struct Faults {
    slots_per_owner: usize,
    house_count: usize,
    slots: Vec<Slot>,
    /// Every slot at fault, and some that have been mended since.
    faults: Vec<usize>,
    /// The slots that weigh more than they did at first.
    raised: Vec<usize>,
}

/// A slot at fault: the digit is repeated in the house, or does not belong in the cell.
#[derive(Clone, Copy)]
pub(super) struct Fault {
    pub(super) owner: Owner,
    pub(super) digit: u8,
}

impl Faults {
    /// Starts with the houses, which are the first owners. They hold nothing yet.
    pub(super) fn new(side: usize, house_count: usize) -> Self {
        let empty = Slot { held: 0, weight: HOUSE_WEIGHT, listed: false };
        let slots = vec![empty; house_count * (side + 1)];
        Self { slots_per_owner: side + 1, house_count, slots, faults: vec![], raised: vec![] }
    }

    /// Adds a cell as the next owner.
    pub(super) fn add_cell(&mut self, candidates: impl IntoIterator<Item = u8>) -> Owner {
        let owner = self.slots.len();
        let taken = Slot { held: 1, weight: CELL_WEIGHT, listed: false };
        self.slots.resize(owner + self.slots_per_owner, taken);
        candidates.into_iter().for_each(|digit| self.slots[owner + usize::from(digit)].held = 0);
        owner as Owner
    }

    pub(super) fn house(&self, index: usize) -> Owner {
        (index * self.slots_per_owner) as Owner
    }

    /// How many owners come before this one.
    pub(super) fn number(&self, owner: Owner) -> usize {
        owner as usize / self.slots_per_owner
    }

    /// The weight of the fault that one more `digit` would make.
    #[inline]
    pub(super) fn cost_to_add(&self, owner: Owner, digit: u8) -> i32 {
        let slot = self.slots[owner as usize + usize::from(digit)];
        i32::from(slot.held > 0) * i32::from(slot.weight)
    }

    /// The weight of the fault that one `digit` fewer would mend.
    #[inline]
    pub(super) fn gain_to_remove(&self, owner: Owner, digit: u8) -> i32 {
        let slot = self.slots[owner as usize + usize::from(digit)];
        i32::from(slot.held > 1) * i32::from(slot.weight)
    }

    pub(super) fn add(&mut self, owner: Owner, digit: u8) {
        let index = owner as usize + usize::from(digit);
        let slot = &mut self.slots[index];
        slot.held += 1;
        if slot.held > 1 && !slot.listed {
            slot.listed = true;
            self.faults.push(index);
        }
    }

    pub(super) fn remove(&mut self, owner: Owner, digit: u8) {
        self.slots[owner as usize + usize::from(digit)].held -= 1;
    }

    /// `None` if there is no fault left.
    pub(super) fn random_fault(&mut self, random: &mut Random) -> Option<Fault> {
        loop {
            let place = random.below(self.faults.len());
            let index = *self.faults.get(place)?;
            if self.slots[index].held > 1 {
                let digit = index % self.slots_per_owner;
                return Some(Fault { owner: (index - digit) as Owner, digit: digit as u8 });
            }
            self.slots[index].listed = false;
            self.faults.swap_remove(place);
        }
    }

    fn first_weight(&self, index: usize) -> u8 {
        if index < self.house_count * self.slots_per_owner { HOUSE_WEIGHT } else { CELL_WEIGHT }
    }

    pub(super) fn raise_weight(&mut self, fault: Fault) {
        let index = fault.owner as usize + usize::from(fault.digit);
        if self.slots[index].weight == self.first_weight(index) {
            self.raised.push(index);
        }
        self.slots[index].weight = self.slots[index].weight.saturating_add(1);
    }

    /// Halves what each weight has gained, so that old troubles stop steering the search.
    pub(super) fn relax_weights(&mut self) {
        let mut raised = std::mem::take(&mut self.raised);
        raised.retain(|&index| {
            let first = self.first_weight(index);
            let weight = &mut self.slots[index].weight;
            *weight = first + (*weight - first) / 2;
            *weight > first
        });
        self.raised = raised;
    }
}

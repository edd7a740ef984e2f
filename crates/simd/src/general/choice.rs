//! Picks a cell to guess in, for all lanes at once.
//!
//! Fewest candidates comes first. Among those cells, the best is the one whose houses hold the most
//! cells that are nearly decided, for a guess there sets off the longest chain. Weighing each digit
//! as well, as the classic kernel does, saves fewer guesses here than it costs.

use super::slots::{Slots, boxed_array};
use super::tables::Tables;
use crate::candidates::MAX_SIDE;
use crate::vector::Vector;
use fearless_simd::prelude::*;

/// A cell's key holds its candidates beyond two, and below them a number from which the weight of
/// its houses is taken. The least key wins. A settled cell's key wraps round to the top.
const SIZE_SHIFT: u32 = 12;
/// More weight than this would change the part of the key that counts the candidates.
pub(crate) const MOST_WEIGHT: u16 = (1 << SIZE_SHIFT) - 1;
/// What a cell with two candidates weighs.
const PAIR_WEIGHT: u16 = 5;
/// How much each further candidate takes from that.
const WEIGHT_STEP: u16 = 3;

/// A cell's key before any weight is taken from it, and its own weight.
#[inline(always)]
pub(crate) fn key_and_weight<S: Simd, V: Vector<S>>(candidates: V, pair_weight: u16) -> [V; 2] {
    let beyond_two = candidates.count_ones() - 2;
    let weight = V::splat(candidates.token(), pair_weight).saturating_sub(beyond_two * WEIGHT_STEP);
    [(beyond_two << SIZE_SHIFT) | MOST_WEIGHT, weight]
}

/// Working memory, which is kept only to spare clearing it.
pub(super) struct Chooser<V> {
    keys: Box<Slots<V>>,
    weights: Box<Slots<V>>,
}

impl<V: Copy> Chooser<V> {
    pub(super) fn new(zero: V) -> Self {
        Self { keys: boxed_array(zero), weights: boxed_array(zero) }
    }

    /// In each lane, the index of the cell to guess in.
    #[inline(always)]
    pub(super) fn choose<S: Simd>(&mut self, slots: &Slots<V>, tables: &Tables) -> V
    where
        V: Vector<S>,
    {
        let (side, zero) = (tables.layout.side().min(MAX_SIDE), V::splat(slots[0].token(), 0));
        let (keys, weights) = (&mut *self.keys, &mut *self.weights);
        let (mut rows, mut columns) = ([zero; MAX_SIDE], [zero; MAX_SIDE]);
        for (row, row_weight) in rows[..side].iter_mut().enumerate() {
            for (column, column_weight) in columns[..side].iter_mut().enumerate() {
                let cell = cell_at(side, row, column);
                let [key, weight] = key_and_weight(slots[cell], PAIR_WEIGHT);
                (keys[cell], weights[cell]) = (key, weight);
                *row_weight += weight;
                *column_weight += weight;
            }
        }

        for house in &tables.weighed {
            let mut weight = zero;
            for cell in house.iter() {
                weight += weights[cell];
            }
            for cell in house.iter() {
                keys[cell] = keys[cell].saturating_sub(weight);
            }
        }

        let (mut least, mut chosen, mut index) = (!zero, zero, zero);
        for (row, &row_weight) in rows[..side].iter().enumerate() {
            for (column, &column_weight) in columns[..side].iter().enumerate() {
                let key = keys[cell_at(side, row, column)];
                let key = key.saturating_sub(row_weight + column_weight);
                least = least.min(key);
                chosen = key.simd_eq(least).select(index, chosen);
                index += 1;
            }
        }
        chosen
    }
}

/// Going through a byte changes nothing, but spares the bounds checks.
#[inline(always)]
fn cell_at(side: usize, row: usize, column: usize) -> usize {
    usize::from((row * side + column) as u8)
}

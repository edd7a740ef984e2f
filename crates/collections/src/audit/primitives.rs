//! Identifies what a layout's constraints ask, however they were stated or ordered.

use super::refine::stir;
use nonet_grid::{Automaton, Layout, Move, Primitive, Relation};
use sha2::{Digest as _, Sha256};
use std::hash::{Hash, Hasher};

type Digest = [u8; 32];

pub(super) fn digest(layout: &Layout) -> Digest {
    Digester { side: layout.side() as u8, last: None }.of_all(&layout.primitives())
}

struct Digester {
    side: u8,
    /// The last relation, and the digests of its table read both ways. Its pairs come together.
    last: Option<(Relation, [Digest; 2])>,
}

impl Digester {
    fn of_all(&mut self, primitives: &[Primitive]) -> Digest {
        let mut all = Vec::from_iter(primitives.iter().map(|one| self.bytes(one)));
        all.sort_unstable();
        all.dedup();
        Sha256::digest(bytes_of(&all)).into()
    }

    fn bytes(&mut self, primitive: &Primitive) -> Vec<u8> {
        let fields = match primitive {
            Primitive::OneOf { cell, digits } => bytes_of(&(cell, digits)),
            Primitive::Pair { cells: [a, b], relation } => {
                bytes_of(&(a.min(b), a.max(b), self.tables(relation)[usize::from(a > b)]))
            }
            Primitive::Sequence { cells, automaton } => {
                bytes_of(&[0, 1].map(|seed| sum_of_paths(cells, automaton, seed)))
            }
            Primitive::Choice { options } => {
                let mut options = Vec::from_iter(options.iter().map(|one| self.of_all(one)));
                options.sort_unstable();
                bytes_of(&options)
            }
            Primitive::Distinct { cells } => bytes_of(cells),
            Primitive::Combination { cells, sets } => bytes_of(&(cells, sets)),
            Primitive::Sum { terms, total } => {
                // An equation means the same with its signs changed.
                let sign = terms.first().map_or(1, |(_, weight)| weight.signum());
                let terms = terms.iter().map(|&(cell, weight)| (cell, sign * weight));
                bytes_of(&(Vec::from_iter(terms), sign * total))
            }
            Primitive::Counts { cells, quotas } => {
                let mut cells = cells.clone();
                cells.sort_unstable();
                bytes_of(&(cells, quotas))
            }
            Primitive::Connected { cells, digits, most, .. } => bytes_of(&(cells, digits, most)),
        };
        [bytes_of(&std::mem::discriminant(primitive)), fields].concat()
    }

    fn tables(&mut self, relation: &Relation) -> [Digest; 2] {
        self.last.take_if(|(last, _)| !last.is_shared_with(relation));
        let digits = 1..=self.side;
        let table = |is_reversed: bool| {
            let pairs = digits.clone().flat_map(|a| digits.clone().map(move |b| (a, b)));
            let pairs = pairs.map(|(a, b)| if is_reversed { (b, a) } else { (a, b) });
            Sha256::digest(Vec::from_iter(pairs.map(|(a, b)| u8::from(relation.allows(a, b)))))
        };
        let both = || (relation.clone(), [false, true].map(|way| table(way).into()));
        self.last.get_or_insert_with(both).1
    }
}

/// Identifies the digits that `automaton` accepts in `cells`, whichever end they are read from. A
/// sandwich is listed from its clue, so a rotated copy may well run the other way.
///
/// Each digit in each cell gets a random weight, and each accepting path the product of its weights.
/// The sum over the paths is a polynomial in the weights, and two different ones agree at a random
/// point with a chance of at most their degree in 2⁶¹.
fn sum_of_paths(cells: &[usize], automaton: &Automaton, seed: u64) -> u64 {
    const PRIME: u128 = (1 << 61) - 1;
    // For each state of a layer, the sum over the paths from there to the end.
    let mut sums = vec![1];
    for (&cell, layer) in cells.iter().zip(automaton.layers()).rev() {
        let weight =
            |digit: u8| u128::from(stir(seed << 24 | (cell as u64) << 8 | u64::from(digit)));
        let through =
            |one: &Move| one.digits.iter().map(weight).sum::<u128>() % PRIME * sums[one.to];
        let from =
            |moves: &Vec<Move>| moves.iter().fold(0, |sum, one| (sum + through(one)) % PRIME);
        sums = layer.iter().map(from).collect();
    }
    sums.first().map_or(0, |&sum| sum as u64)
}

/// What `value` feeds to a hasher, which differs for values that differ.
pub(super) fn bytes_of(value: &impl Hash) -> Vec<u8> {
    struct Bytes(Vec<u8>);

    impl Hasher for Bytes {
        fn write(&mut self, bytes: &[u8]) {
            self.0.extend_from_slice(bytes);
        }

        fn finish(&self) -> u64 {
            unreachable!("only the bytes are wanted")
        }
    }

    let mut bytes = Bytes(Vec::new());
    value.hash(&mut bytes);
    bytes.0
}

use crate::{Breach, DigitSet, House, Position, PuzzleView};
use std::fmt;

/// A digit given more than once in a house. Displays as `5 twice in row 3: r3c1 r3c7`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    value: i64,
    house: House,
    positions: Vec<Position>,
}

impl Clash {
    /// The [number](crate::Layout::value) that the repeated digit stands for.
    pub fn value(&self) -> i64 {
        self.value
    }

    /// The house that repeats it.
    pub fn house(&self) -> &House {
        &self.house
    }

    /// The cells of the house that hold it, in reading order.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.positions.len() {
            2 => write!(f, "{} twice in {}:", self.value, self.house)?,
            times => write!(f, "{} {times} times in {}:", self.value, self.house)?,
        }
        self.positions.iter().try_for_each(|position| write!(f, " {position}"))
    }
}

impl PuzzleView<'_> {
    /// Whether the givens have no [clash](Self::clashes) and no [breach](Self::breaches). It does
    /// not search, and allocates only for constraints.
    pub fn is_consistent(self) -> bool {
        if self.layout.is_classic() {
            return classic_is_consistent(self.givens);
        }
        self.layout.houses().iter().all(|house| self.repeated_in(house).is_empty())
            && self.breaches().is_empty()
    }

    /// Every constraint that the givens [break outright](crate::Primitive::is_broken_by).
    pub fn breaches(self) -> Vec<Breach> {
        let mut breaches = Vec::new();
        if self.layout.has_constraints() && self.given_count() > 0 {
            self.layout.lower(&mut |kind, primitives| {
                for broken in primitives.iter().filter(|one| one.is_broken_by(self.givens)) {
                    breaches
                        .push(Breach { kind, positions: self.layout.positions(&broken.cells()) });
                }
            });
        }
        breaches.dedup();
        breaches
    }

    /// Every digit that is given twice in a house, by house and then by digit.
    pub fn clashes(self) -> Vec<Clash> {
        let mut clashes = Vec::new();
        for house in self.layout.houses() {
            for digit in self.repeated_in(house) {
                let holders = house.cells().iter().filter(|&&cell| self.givens[cell] == digit);
                let positions = holders.map(|&cell| self.layout.position(cell)).collect();
                clashes.push(Clash {
                    value: self.layout.value(digit),
                    house: house.clone(),
                    positions,
                });
            }
        }
        clashes
    }

    #[inline]
    fn repeated_in(self, house: &House) -> DigitSet {
        let digits = house.cells().iter().map(|&cell| self.givens[cell]);
        // Solvers ask once a puzzle, so the common sides stay in one register and never branch.
        if self.layout.side() < 64 {
            let (_, repeated) = digits.fold((0u64, 0u64), |(seen, repeated), digit| {
                let bit = 1 << digit;
                (seen | bit, repeated | (seen & bit))
            });
            return DigitSet::from_low_bits(repeated >> 1);
        }
        let mut seen = [false; 256];
        digits.filter(|&digit| std::mem::replace(&mut seen[usize::from(digit)], true)).collect()
    }
}

/// Reads each cell once rather than once a house. Let a digit be a bit. The union of a house's bits
/// equals their sum unless one repeats, when it is less. Every cell is in three houses, so with no
/// clash the unions add up to three times the sum of all cells.
fn classic_is_consistent(givens: &[u8]) -> bool {
    let (mut sum, mut unions) = (0, 0);
    let mut columns = [0u32; 9];
    for band in givens[..81].chunks_exact(27) {
        let mut boxes = [0u32; 3];
        for cells in band.chunks_exact(9) {
            let mut row = 0;
            for (column, &digit) in cells.iter().enumerate() {
                let bit = (1 << digit) >> 1;
                sum += bit;
                row |= bit;
                columns[column] |= bit;
                boxes[column / 3] |= bit;
            }
            unions += row;
        }
        unions += boxes.iter().sum::<u32>();
    }
    unions + columns.iter().sum::<u32>() == 3 * sum
}

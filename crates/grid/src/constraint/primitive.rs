use crate::DigitSet;

/// What constraints come down to for a solver. Cells are numbered in reading order, and none comes
/// twice in one list.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Primitive {
    /// The cell holds one of the digits.
    OneOf { cell: usize, digits: DigitSet },
    /// The digits of two cells stand in the relation.
    Pair { cells: [usize; 2], relation: Relation },
    /// The digits differ.
    Distinct { cells: Vec<usize> },
    /// The digits differ, and form a run in any order.
    Run { cells: Vec<usize> },
    /// Each term is a cell and its weight, which is not 0. The weighted digits add up to `total`.
    Sum { terms: Vec<(usize, i64)>, total: i64 },
    /// The digits of `cells` lie strictly between those of the two `ends`, which are other cells.
    Between { ends: [usize; 2], cells: Vec<usize> },
    /// At least `times` of the cells hold the digit.
    Contains { cells: Vec<usize>, digit: u8, times: usize },
    /// The cells are a full house. The digits between its lowest and its highest add up to `sum`.
    Sandwich { cells: Vec<usize>, sum: u32 },
}

/// How two digits must be related.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Relation {
    test: Test,
    is_negated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Test {
    Less,
    Difference(u8),
    DifferenceAtLeast(u8),
    Ratio(u8),
    Sum(u8),
}

impl Test {
    pub(super) const fn holds(self) -> Relation {
        Relation { test: self, is_negated: false }
    }

    pub(super) const fn fails(self) -> Relation {
        Relation { test: self, is_negated: true }
    }
}

impl Relation {
    /// The digits differ.
    pub const DIFFERENT: Self = Test::Difference(0).fails();

    /// Whether the pair's first and second cells may hold these digits.
    #[inline]
    pub fn allows(self, first: u8, second: u8) -> bool {
        let (first, second) = (u32::from(first), u32::from(second));
        let holds = match self.test {
            Test::Less => first < second,
            Test::Difference(gap) => first.abs_diff(second) == gap.into(),
            Test::DifferenceAtLeast(gap) => first.abs_diff(second) >= gap.into(),
            Test::Ratio(ratio) => first.max(second) == u32::from(ratio) * first.min(second),
            Test::Sum(sum) => first + second == sum.into(),
        };
        holds != self.is_negated
    }

    pub(super) fn is_symmetric(self) -> bool {
        self.test != Test::Less
    }
}

impl Primitive {
    /// The cells that it bears on.
    pub fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        let (first, second, terms): (&[usize], &[usize], &[(usize, i64)]) = match self {
            Self::OneOf { cell, .. } => (std::slice::from_ref(cell), &[], &[]),
            Self::Pair { cells, .. } => (cells, &[], &[]),
            Self::Distinct { cells }
            | Self::Run { cells }
            | Self::Contains { cells, .. }
            | Self::Sandwich { cells, .. } => (cells, &[], &[]),
            Self::Between { ends, cells } => (ends, cells, &[]),
            Self::Sum { terms, .. } => (&[], &[], terms),
        };
        first.iter().chain(second).copied().chain(terms.iter().map(|&(cell, _)| cell))
    }

    /// Whether the digits in `grid`, where 0 is a blank, break it outright. It infers nothing.
    /// `Distinct` and `Run` can be broken by any two of their cells, and the others only once all
    /// their cells are filled. A cell past the end of `grid` is a blank.
    pub fn is_broken_by(&self, grid: &[u8]) -> bool {
        let digit = |cell: usize| grid.get(cell).copied().unwrap_or(0);
        let filled = self.cells().map(digit).filter(|&digit| digit != 0);
        let repeats = || filled.clone().collect::<DigitSet>().len() < filled.clone().count();
        match self {
            Self::Distinct { .. } => repeats(),
            Self::Run { cells } => {
                let ends = filled.clone().min().zip(filled.clone().max());
                repeats() || ends.is_some_and(|(low, high)| usize::from(high - low) >= cells.len())
            }
            _ if self.cells().any(|cell| digit(cell) == 0) => false,
            Self::OneOf { cell, digits } => !digits.contains(digit(*cell)),
            Self::Pair { cells: [a, b], relation } => !relation.allows(digit(*a), digit(*b)),
            Self::Sum { terms, total } => {
                let value = |&(cell, weight): &(usize, i64)| weight * i64::from(digit(cell));
                terms.iter().map(value).sum::<i64>() != *total
            }
            Self::Between { ends, cells } => {
                let [a, b] = ends.map(digit);
                cells.iter().any(|&cell| digit(cell) <= a.min(b) || digit(cell) >= a.max(b))
            }
            Self::Contains { digit, times, .. } => filled.filter(|d| d == digit).count() < *times,
            Self::Sandwich { cells, sum } => {
                let is_inner = |&digit: &u8| digit != 1 && usize::from(digit) != cells.len();
                let between = filled.skip_while(is_inner).skip(1).take_while(is_inner);
                between.map(u32::from).sum::<u32>() != *sum
            }
        }
    }
}

//! Cells that must hold certain digits.

use super::*;
use crate::BoxShape;
use std::collections::BTreeMap;

rule! {
    /// The four cells round a corner hold the `digits`, repeats included.
    pub struct Quadruple {
        cells: [Position; 4],
        digits: Vec<u8>,
    }
    meaning: "The digits in a small circle are among those of the four cells round it.",
}

impl Definition for Quadruple {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        let cells = once_each(&self.cells);
        let square = Vec::from_iter(BoxShape::new(2, 2).cells_from(cells[0]));
        let are_digits = self.digits.len() <= 4 && known_values(&self.digits, layout).is_none();
        needs(cells == square, "the four cells round a corner")
            .or(needs(are_digits, "at most four digits, each from 1 to the side"))
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        self.digits
            .iter()
            .all(|&digit| grid.count(&self.cells, digit.into()) >= times(&self.digits, digit))
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        lower(to, &self.cells, &self.digits, false);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Mark::Corner { cells: self.cells, digits: self.digits.clone() }]
    }
}

rule! {
    /// The cells hold each of the `digits` at least as often as it is listed, or `exactly` as often.
    pub struct Contains {
        cells: Vec<Position>,
        digits: Vec<u8>,
        #[optional] exactly: bool,
    }
    meaning: "An outline marked ⊇ holds at least the digits listed. With ≡, it holds each exactly as often as it is listed.",
}

impl Definition for Contains {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        known_values(&self.digits, layout)
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        self.digits.iter().all(|&digit| {
            let (held, listed) =
                (grid.count(&self.cells, digit.into()), times(&self.digits, digit));
            held == listed || held > listed && !self.exactly
        })
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        lower(to, &self.cells, &self.digits, self.exactly);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Mark::outline(
            &self.cells,
            format!("{}{}", if self.exactly { '≡' } else { '⊇' }, listed(&self.digits)),
        )]
    }
}

rule! {
    /// The `clue` is pairs of a count and a digit. The cells hold each of those digits exactly so often.
    pub struct LookAndSay {
        cells: Vec<Position>,
        clue: Vec<[u8; 2]>,
    }
    meaning: "A clue in quotes is read aloud: \"23\" says that the outline holds exactly two 3s.",
}

impl LookAndSay {
    /// Numbers of two figures would run together without spaces.
    fn quoted(&self) -> String {
        let numbers = self.clue.as_flattened();
        let gap = if numbers.iter().any(|&number| number > 9) { " " } else { "" };
        format!("“{}”", Vec::from_iter(numbers.iter().map(u8::to_string)).join(gap))
    }
}

impl Definition for LookAndSay {
    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        self.clue
            .iter()
            .all(|&[count, digit]| grid.count(&self.cells, digit.into()) == count.into())
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        let counts = BTreeMap::from_iter(self.clue.iter().map(|&[count, digit]| (digit, count)));
        if self.clue.iter().any(|[count, digit]| counts[digit] != *count) {
            return to.never(self.cells[0]);
        }
        let quota = |(digit, count): (u8, u8)| {
            (to.digits(|value| value == digit.into()), count.into()..=count.into())
        };
        to.counts(&self.cells, Vec::from_iter(counts.into_iter().map(quota)));
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Mark::outline(&self.cells, self.quoted())]
    }

    fn in_full(&self) -> Option<String> {
        Some(format!("the look-and-say clue {} at {}", self.quoted(), spelled_out(&self.cells)))
    }
}

fn times(digits: &[u8], digit: u8) -> usize {
    digits.iter().filter(|&&other| other == digit).count()
}

fn lower(to: &mut Lowering<'_>, cells: &[Position], digits: &[u8], exactly: bool) {
    let mut least = BTreeMap::new();
    digits.iter().for_each(|&digit| *least.entry(i64::from(digit)).or_insert(0) += 1);
    let quota = |(listed, least)| {
        (to.digits(|value| value == listed), least..=if exactly { least } else { usize::MAX })
    };
    to.counts(cells, Vec::from_iter(least.into_iter().map(quota)));
}

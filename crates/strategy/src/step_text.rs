//! A step of a search in words.

use crate::{Step, StepKind};
use nonet_grid::{Alphabet, Layout};

impl Step {
    /// Its kind, its [change](Self::change) and [why](Self::why), as in `place r1c2 = 5: naked single`.
    pub fn in_words(&self, layout: &Layout, alphabet: Option<&Alphabet>) -> String {
        let parts = [(" ", self.change(layout, alphabet)), (": ", self.why(layout, alphabet))];
        let said = parts.into_iter().filter(|(_, words)| !words.is_empty());
        said.fold(self.kind.to_string(), |all, (before, words)| all + before + &words)
    }

    /// Its digits with spaces between them, in the puzzle's symbols if it has any.
    fn digit_text(&self, layout: &Layout, alphabet: Option<&Alphabet>) -> String {
        let symbol = |digit: u8| layout.digit_text(digit, alphabet);
        self.digits.iter().map(symbol).collect::<Vec<_>>().join(" ")
    }

    /// What it does to the grid, as in `r1c3 = 5`, `r1c3 ≠ 5` or `r1c3 in {1 2 3}`. Empty for a dead
    /// end and a solution.
    pub fn change(&self, layout: &Layout, alphabet: Option<&Alphabet>) -> String {
        let digits = self.digit_text(layout, alphabet);
        match (self.kind, self.cell.map(|cell| layout.position(cell))) {
            (StepKind::DeadEnd | StepKind::Solution, _) => String::new(),
            (_, None) => format!("{{{digits}}}"),
            (StepKind::Strike, Some(cell)) => format!("{cell} ≠ {digits}"),
            (_, Some(cell)) if self.digits.has_several() => format!("{cell} in {{{digits}}}"),
            (_, Some(cell)) => format!("{cell} = {digits}"),
        }
    }

    /// Its reason and where that holds, as in `hidden single in row 3` or `no candidate in r4c5`.
    pub fn why(&self, layout: &Layout, alphabet: Option<&Alphabet>) -> String {
        let mut words = self.reason.to_owned();
        if self.kind == StepKind::DeadEnd {
            if !self.digits.is_empty() {
                words += &format!(" for {}", self.digit_text(layout, alphabet));
            }
            words.extend(self.cell.map(|cell| format!(" in {}", layout.position(cell))));
        }
        let house = self.house.and_then(|house| layout.houses().get(house));
        words.extend(house.map(|house| format!(" in {house}")));
        words
    }
}

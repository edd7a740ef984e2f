//! Automata as clauses, and the sums and counts that are stated as automata.
//!
//! A helper says that the path of the digits goes through a state. The start's is true, and a state
//! and a digit imply a next state. That is all that correctness needs. The other clauses let a solver
//! reason backwards too.

use super::{Encoder, MOST_LITERALS, TOO_LARGE, TRUE};
use nonet_grid::{Automaton, DigitSet, Quota};
use nonet_strategy::{End, Flow};
use std::ops::{ControlFlow::Break, RangeInclusive};

impl Encoder<'_, '_> {
    pub(super) fn quota(&mut self, cells: &[usize], Quota { digits, least, most }: Quota) -> Flow {
        self.running_total(
            cells,
            |_, digit| digits.contains(digit).into(),
            least as i64..=most as i64,
        )
    }

    /// What each cell is `worth`, by its place and its digit, adds up to one of the `totals`.
    pub(super) fn running_total(
        &mut self,
        cells: &[usize],
        worth: impl Fn(usize, u8) -> i64,
        totals: RangeInclusive<i64>,
    ) -> Flow {
        let digits = |&cell: &usize| self.options[cell].iter().map(|&(digit, _)| digit).collect();
        let (domains, mut budget): (Vec<DigitSet>, _) =
            (cells.iter().map(digits).collect(), MOST_LITERALS / 8);
        let step = |so_far: &i64, place, digit| Some(so_far + worth(place, digit));
        match Automaton::unrolled(
            &domains,
            vec![0],
            step,
            |total| totals.contains(total),
            &mut budget,
        ) {
            Some(automaton) => self.sequence(cells, &automaton),
            None => Break(End::Unsupported(TOO_LARGE)),
        }
    }

    pub(super) fn sequence(&mut self, cells: &[usize], automaton: &Automaton) -> Flow {
        let layers = automaton.layers();
        if layers[0].is_empty() {
            return self.add([]);
        }
        let mut states = vec![TRUE];
        for (place, (&cell, layer)) in cells.iter().zip(layers).enumerate() {
            let next = match layers.get(place + 1).map(Vec::len) {
                None | Some(1) => vec![TRUE],
                Some(count) => Vec::from_iter((0..count).map(|_| self.helper())),
            };
            let options = &self.options[cell];
            let mut sources_of_digit = vec![Vec::new(); options.len()];
            let mut sources_of_state = vec![Vec::new(); next.len()];
            for (moves, &state) in layer.iter().zip(&states) {
                let readable = moves.iter().fold(DigitSet::EMPTY, |all, one| all | one.digits);
                self.add(self.holds(cell, |digit| readable.contains(digit)).chain([-state]))?;
                for (&(digit, chosen), sources) in options.iter().zip(&mut sources_of_digit) {
                    let taken = moves.iter().filter(|one| one.digits.contains(digit));
                    self.clauses.has_open_helpers |= taken.clone().count() > 1;
                    self.add(taken.clone().map(|one| next[one.to]).chain([-state, -chosen]))?;
                    sources.extend(readable.contains(digit).then_some(state));
                    taken.for_each(|one| sources_of_state[one.to].push(state));
                }
            }
            let digits = options.iter().map(|&(_, chosen)| chosen).zip(sources_of_digit);
            for (reached, mut sources) in digits.chain(next.iter().copied().zip(sources_of_state)) {
                sources.dedup();
                self.add(sources.into_iter().chain([-reached]))?;
            }
            states = next;
        }
        Flow::Continue(())
    }
}

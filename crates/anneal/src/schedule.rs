//! The temperature, and when to bring in the bias.
//!
//! Too cold, and the gaps get stuck where no move is free. Too hot, and new gaps open faster than
//! old ones close. The best value between depends on the puzzle and is narrow, so the search cools
//! through a range again and again, keeping its grid. The range comes from the puzzle's *choice*:
//! how many candidates a blank has on average. With less choice, free moves are rarer, and it takes
//! more heat. The constants were fitted on grids of side 36 to 81, with 40 to 60% given.

use crate::cover::WORTH;

/// With more choice than this, a puzzle is loose.
const LOOSE: f32 = 10.0;

/// The length of one cooling. That of a loose puzzle is up to four times as long.
const STEPS_PER_BLANK: f32 = 100.0;

/// Runs of coolings are in turn this much hotter, in case the range does not suit an unusual layout.
const VARIATION: [f32; 6] = [1.0, 1.0, 1.0, 1.15, 1.0, 0.87];
const COOLINGS_IN_A_RUN: u64 = 16;

pub(crate) struct Schedule {
    choice: f32,
    /// The steps of one cooling.
    length: u64,
}

impl Schedule {
    pub(crate) fn new(blanks: usize, candidates: usize) -> Self {
        let blanks = blanks.max(1) as f32;
        let choice = candidates as f32 / blanks;
        let stretch = (choice / LOOSE).clamp(1.0, 2.0);
        Self { choice, length: (STEPS_PER_BLANK * stretch * stretch * blanks) as u64 }
    }

    pub(crate) fn choice(&self) -> f32 {
        self.choice
    }

    pub(crate) fn temperature(&self, step: u64) -> f32 {
        let scarcity = 1.0 / self.choice.max(5.0);
        let (hot, cold) = (0.19 + 1.75 * scarcity, 0.18 + 0.95 * scarcity);
        let cooled = (step % self.length) as f32 / self.length as f32;
        let run = step / self.length / COOLINGS_IN_A_RUN;
        let variation = VARIATION[(run % VARIATION.len() as u64) as usize];
        f32::from(WORTH) * variation * (hot + cooled * (cold - hot))
    }

    /// A loose puzzle is solved sooner with no bias, so it has some coolings without.
    pub(crate) fn wants_bias(&self, step: u64) -> bool {
        let ease = self.choice / LOOSE;
        step / self.length >= 3 * (ease * ease) as u64
    }
}

/// The natural logarithm of a positive number, to within 0.03. A float's bits are nearly its
/// logarithm already, and unlike the system's function they are the same on every machine.
#[inline(always)]
pub(crate) fn rough_ln(value: f32) -> f32 {
    let one = 1.0_f32.to_bits() as i32;
    (value.to_bits() as i32 - one) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32) + 0.03
}

#[test]
fn the_rough_logarithm_is_as_close_as_it_says() {
    for value in (1..100_000).map(|number| number as f32 / 997.0) {
        assert!((rough_ln(value) - value.ln()).abs() < 0.0301, "{value}");
    }
}

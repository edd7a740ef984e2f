//! Takes givens out of a unique puzzle for as long as it stays unique.
//!
//! One pass is enough: a given that is needed now is still needed when others have gone.

use crate::board::Board;
use crate::judge::Inquiry;
use crate::pattern::Orbit;
use nonet_grid::{PuzzleView, Random};
use nonet_strategy::{Limits, Solutions, SolveError};

/// How a removal is shown to be safe when the given is not at once a single.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    /// By a search, which finds every safe removal.
    Search,
    /// By up to this many sweeps for singles, which bounds the work and misses some.
    Sweeps(usize),
}

/// One puzzle's digging, as an [`Inquiry`].
pub(crate) struct Dig<'a> {
    board: Board<'a>,
    proof: Proof,
    limits: Limits,
    /// The fewest givens to leave.
    floor: usize,
    /// The orbits still to try, last first.
    untried: Vec<&'a Orbit>,
    /// Each cell taken out and its digit, in order. Those on trial are at the end.
    removed: Vec<(usize, u8)>,
    /// Where each orbit starts in `removed`.
    starts: Vec<usize>,
    has_spare: bool,
    error: Option<SolveError>,
}

/// What digging left.
pub(crate) struct Dug<'a> {
    pub(crate) board: Board<'a>,
    /// Whether an orbit that could go was kept for the sake of the floor.
    pub(crate) has_spare: bool,
}

impl<'a> Dig<'a> {
    /// Will try `orbits` in a random order. The `board` must have one solution.
    pub(crate) fn new(board: Board<'a>, orbits: &'a [Orbit], random: &mut Random) -> Self {
        let mut untried: Vec<&Orbit> = orbits.iter().collect();
        random.shuffle(&mut untried);
        Self {
            proof: Proof::Search,
            limits: Limits::none(),
            floor: 0,
            untried,
            removed: Vec::with_capacity(board.given_count()),
            starts: Vec::with_capacity(board.given_count()),
            board,
            has_spare: false,
            error: None,
        }
    }

    /// Sweeps ask no solver, so they watch the `limits` themselves.
    pub(crate) fn with_proof(self, proof: Proof, limits: &Limits) -> Self {
        Self { proof, limits: limits.clone(), ..self }
    }

    pub(crate) fn with_floor(self, floor: usize) -> Self {
        Self { floor, ..self }
    }

    /// If the floor stopped the digging, puts back the last orbits removed, up to `target` givens.
    pub(crate) fn refill(&mut self, target: usize) {
        while let Some(&start) = self.starts.last()
            && self.has_spare
            && self.board.given_count() + self.removed.len() - start <= target
        {
            self.put_back();
        }
    }

    pub(crate) fn finish(self) -> Result<Dug<'a>, SolveError> {
        self.error.map_or(Ok(Dug { board: self.board, has_spare: self.has_spare }), Err)
    }

    /// Takes out the givens of `orbit`, and returns whether each was a single as it went.
    fn take_out(&mut self, orbit: &Orbit) -> bool {
        self.starts.push(self.removed.len());
        let mut all_singles = true;
        for &cell in orbit {
            let digit = self.board.clear(cell);
            if digit != 0 {
                self.removed.push((cell, digit));
                all_singles = all_singles && self.board.is_single(cell, digit);
            }
        }
        all_singles
    }

    fn put_back(&mut self) {
        let start = self.starts.pop().unwrap_or_default();
        for (cell, digit) in self.removed.drain(start..) {
            self.board.place(cell, digit);
        }
    }

    /// Ends the trial of the last orbit taken out.
    fn decide(&mut self, is_safe: bool) {
        let is_below_floor = self.board.given_count() < self.floor;
        self.has_spare |= is_safe && is_below_floor;
        if !is_safe || is_below_floor {
            self.put_back();
        }
    }

    /// Whether singles bring back the whole of `orbit` within `sweeps`.
    fn singles_recover(&self, orbit: &Orbit, sweeps: usize) -> bool {
        if sweeps == 0 {
            return false;
        }
        let (mut board, mut trail) = (self.board.clone(), Vec::new());
        for _ in 0..sweeps {
            if !matches!(board.sweep(&mut trail), Ok(true)) {
                break;
            }
            if orbit.iter().all(|&cell| board.cells()[cell] != 0) {
                return true;
            }
        }
        false
    }
}

impl Inquiry for Dig<'_> {
    fn question(&mut self) -> Option<PuzzleView<'_>> {
        loop {
            let orbit = self.untried.pop()?;
            // An orbit that must stay anyway is tried only to learn whether the puzzle is minimal.
            if self.has_spare && self.board.given_count() < self.floor + orbit.len() {
                continue;
            }
            let is_safe = self.take_out(orbit)
                || match self.proof {
                    Proof::Search => return Some(self.board.view()),
                    Proof::Sweeps(_) if self.limits.is_cancelled() => {
                        self.hear(Err(SolveError::Cancelled));
                        return None;
                    }
                    Proof::Sweeps(sweeps) => self.singles_recover(orbit, sweeps),
                };
            self.decide(is_safe);
        }
    }

    fn hear(&mut self, verdict: Result<Solutions, SolveError>) {
        self.decide(verdict == Ok(Solutions::Unique));
        if let Err(error) = verdict {
            self.error = Some(error);
            self.untried.clear();
        }
    }
}

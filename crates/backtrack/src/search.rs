//! The search: fill the next blank, or step back to the last one that has a digit left to try.

use crate::board::{Blank, Board, Digits};
use crate::{Backtrack, CellOrder, DigitOrder};
use nonet_grid::Random;
use nonet_strategy::{End, Flow, Search, Step};
use std::ops::ControlFlow::{self, Continue};

/// Reports every way to fill the `blanks`.
///
/// The first `filled` of them are the search's stack. Recursive calls would read much the same, but
/// would overflow on the 65,025 blanks of the largest grid.
#[inline(always)]
pub(crate) fn fill<const W: usize, const USUAL: bool>(
    board: &mut Board<W, USUAL>,
    blanks: &mut [Blank<W>],
    order: Backtrack,
    search: &mut Search,
) -> Flow {
    if blanks.is_empty() {
        return board.report_solution(blanks, search);
    }
    let mut random = Random::new(order.seed);
    if order.cells == CellOrder::Random {
        random.shuffle(blanks);
    }
    let mut filled = 0;
    // The digits that are still to be tried in `blanks[filled]`.
    let mut digits = look_ahead(board, blanks, &Blank::default(), order, search)?;
    loop {
        while digits.is_empty() {
            if filled == 0 {
                return Continue(());
            }
            search.work(16)?;
            board.erase(blanks[filled].site);
            filled -= 1;
            board.flip_in_houses(&blanks[filled]);
            digits = blanks[filled].untried;
        }

        let untried = match order.digits {
            DigitOrder::Ascending => digits.without_first(),
            DigitOrder::Random => without_any(digits, &mut random),
        };
        let blank = Blank { site: blanks[filled].site, digit: digits ^ untried, untried };
        board.write(&blank);
        search.guessed(u64::from(!untried.is_empty()));
        if !USUAL {
            search.report(|| match untried.is_empty() {
                true => Step::place(blank.site.cell(), blank.digit(), Step::LAST_OPTION),
                false => Step::guess(blank.site.cell(), blank.digit()),
            });
        }

        // Many a digit fails at the very next blank. So it joins its houses only after that blank
        // has been looked at, and if it fails there is nothing to undo.
        let next = if filled + 1 < blanks.len() {
            look_ahead(board, &mut blanks[filled + 1..], &blank, order, search)?
        } else {
            blanks[filled] = blank;
            board.report_solution(blanks, search)?;
            Digits::EMPTY
        };
        if next.is_empty() {
            digits = untried;
        } else {
            board.flip_in_houses(&blank);
            (blanks[filled].digit, blanks[filled].untried) = (blank.digit, untried);
            (filled, digits) = (filled + 1, next);
        }
    }
}

/// Moves the blank that comes after `last` to the front of `blanks`, and returns the digits that
/// fit it. If there are none, it reports the dead end.
#[inline(always)]
fn look_ahead<const W: usize, const USUAL: bool>(
    board: &mut Board<W, USUAL>,
    blanks: &mut [Blank<W>],
    last: &Blank<W>,
    order: Backtrack,
    search: &mut Search,
) -> ControlFlow<End, Digits<W>> {
    let mut digits = board.digits_that_fit(blanks[0].site, last, search)?;
    if order.cells == CellOrder::Fewest {
        let (mut best, mut fewest) = (0, digits.len());
        for (index, blank) in blanks.iter().enumerate().skip(1) {
            // Filling a blank that has one digit risks nothing, so there is no need to look further.
            if fewest <= 1 {
                break;
            }
            search.work(1)?;
            let others = board.digits_that_fit(blank.site, last, search)?;
            if others.len() < fewest {
                (best, digits, fewest) = (index, others, others.len());
            }
        }
        blanks.swap(0, best);
    }
    if digits.is_empty() {
        search.backtracked(1);
        if !USUAL {
            search.report(|| Step::no_candidate(blanks[0].site.cell()));
        }
    }
    Continue(digits)
}

fn without_any<const W: usize>(digits: Digits<W>, random: &mut Random) -> Digits<W> {
    let drawn = digits.iter().nth(random.below(digits.len()));
    drawn.map_or(digits, |digit| digits.without(digit))
}

//! The short format for 9×9 killers, from the Enjoy Sudoku forum: 81 characters, with each cage's
//! sum in one of its cells, and in the others arrows that lead there. A sum of 0 is no sum.

use super::fault;
use crate::Unreadable;
use nonet_grid::rules::Cage;
use nonet_grid::{BitSet, Constraint, Layout, Position, Puzzle, PuzzleView};

/// The sums from 0 to 45.
const SUMS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

/// Each arrow, and the rows and columns to the cell that it points at. The straight ones are first.
const ARROWS: [(char, (isize, isize)); 8] = [
    ('<', (0, -1)),
    ('^', (-1, 0)),
    ('>', (0, 1)),
    ('v', (1, 0)),
    ('`', (-1, -1)),
    ('\'', (-1, 1)),
    (',', (1, -1)),
    ('.', (1, 1)),
];

const STRAIGHT: [char; 4] = ['<', '^', '>', 'v'];

/// Stands for a byte that is neither a sum nor an arrow.
const STRANGE: u8 = u8::MAX;

/// What each byte means: its place among the sums and then the arrows.
const MEANINGS: [u8; 256] = {
    let (mut meanings, mut place) = ([STRANGE; 256], 0);
    while place < SUMS.len() + ARROWS.len() {
        let symbol = match place.checked_sub(SUMS.len()) {
            Some(arrow) => ARROWS[arrow].0 as u8,
            None => SUMS.as_bytes()[place],
        };
        meanings[symbol as usize] = place as u8;
        place += 1;
    }
    meanings
};

/// Whether `word` is a short killer, or one that has lost or gained a few characters. A plain
/// puzzle with an arrow for its blanks is not: it has neither a letter nor a second kind of arrow.
pub(super) fn is_one(word: &str) -> bool {
    if !(72..=90).contains(&word.len()) {
        return false;
    }
    let mut counts = [0u8; 256];
    for symbol in word.chars() {
        counts[usize::from(MEANINGS[(symbol as usize).min(255)])] += 1;
    }
    let (letters, straight) = (&counts[10..SUMS.len()], &counts[SUMS.len()..][..STRAIGHT.len()]);
    let (arrows, downward) = (straight.iter().sum::<u8>(), straight[3]);
    arrows >= if word.len() == 81 { 1 } else { 27 }
        && counts[usize::from(STRANGE)] <= 2
        && (!straight.contains(&arrows) || letters.iter().sum::<u8>() > 0)
        // A name may have a `v`, and be joined to a short puzzle by commas.
        && (arrows > downward || downward >= 27)
}

/// Whether `line` is one of the nine rows of a short killer.
pub(crate) fn is_row(line: &str) -> bool {
    let cells = || line.chars().filter(|c| !c.is_whitespace());
    let is_cell = |c: char| matches!(c, '0'..='9' | 'A'..='Z' | 'a'..='j') || STRAIGHT.contains(&c);
    line.contains(['<', '^', '>']) && cells().count() == 9 && cells().all(is_cell)
}

/// Reads a killer such as `G<<L<K<L<^G>^>^E^^…`.
///
/// # Errors
/// If the text does not hold 81 sums and arrows, or some arrows lead to no sum.
pub fn read(text: &str) -> Result<Puzzle, Unreadable> {
    let found = text.chars().count();
    if found != 81 {
        return Err(Unreadable::CellCount { found, expected: 81 });
    }
    let position = |cell: u8| Position::new(usize::from(cell / 9), usize::from(cell % 9));
    // Where each cell's arrow points. A sum points at itself.
    let (mut ends, mut meanings) = ([0u8; 81], [0u8; 81]);
    for (cell, symbol) in (0..81).zip(text.chars()) {
        let meaning = MEANINGS[(symbol as usize).min(255)];
        if meaning == STRANGE {
            let cause = "which is neither a cage's sum nor an arrow";
            return Err(fault(format!("{} holds {symbol:?}, {cause}", position(cell))));
        }
        let arrow = ARROWS.get(usize::from(meaning).wrapping_sub(SUMS.len()));
        let end = position(cell).step(arrow.unwrap_or(&(' ', (0, 0))).1, 9);
        let end = end
            .ok_or_else(|| fault(format!("the arrow in {} points off the grid", position(cell))))?;
        (ends[usize::from(cell)], meanings[usize::from(cell)]) =
            ((9 * end.row() + end.column()) as u8, meaning);
    }
    // Each round at least doubles the number of arrows that have been followed.
    let follow = |ends: &[u8; 81]| ends.map(|end| ends[usize::from(end)]);
    for _ in 0..=81_u32.ilog2() {
        let further = follow(&ends);
        if std::mem::replace(&mut ends, further) == further {
            break;
        }
    }
    let ends = ends.map(usize::from);
    if let Some(start) = ends.iter().position(|&end| usize::from(meanings[end]) >= SUMS.len()) {
        let start = position(start as u8);
        return Err(fault(format!("the arrows from {start} go round in a loop, and reach no sum")));
    }
    // Each cage's cells, as bits, by the cell with its sum.
    let mut cages = [BitSet::<u8, 2>::EMPTY; 81];
    (0..81).zip(ends).for_each(|(cell, end)| cages[end].insert(cell));
    let heads = BitSet::<u8, 2>::from_iter(ends.map(|end| end as u8));
    let mut constraints = Vec::with_capacity(heads.len());
    for end in heads.iter().map(usize::from) {
        let (cage, sum) = (cages[end], meanings[end]);
        if cage.has_several() || sum > 0 {
            let mut cells = Vec::with_capacity(cage.len());
            cells.extend(cage.iter().map(position));
            constraints
                .push(Constraint::Cage(Cage { cells, sum: (sum > 0).then_some(sum.into()) }));
        }
    }
    Ok(Puzzle::empty(Layout::classic().with_constraints(constraints)?))
}

/// The puzzle in the short format, if that can hold all of it: a
/// classic grid with no givens, and with connected cages that do not overlap.
pub fn write(puzzle: PuzzleView<'_>) -> Option<String> {
    let layout = puzzle.layout();
    let is_bare = || puzzle.given_count() == 0 && puzzle.marks().is_none();
    if layout.constraints().is_empty()
        || !is_bare()
        || !layout.with_constraints(Vec::new()).ok()?.is_classic()
    {
        return None;
    }
    let mut symbols = [None; 81];
    for constraint in layout.constraints() {
        let Constraint::Cage(Cage { cells, sum: sum @ (None | Some(1..)) }) = constraint else {
            return None;
        };
        let symbol = char::from(*SUMS.as_bytes().get(sum.unwrap_or(0) as usize)?);
        let mut reached = Vec::with_capacity(cells.len());
        reached.push((*cells.iter().min()?, symbol));
        while reached.len() < cells.len() {
            let is_reached = |cell: Position| reached.iter().any(|&(other, _)| other == cell);
            let next = ARROWS.iter().find_map(|&(arrow, step)| {
                let joins = |&&cell: &&Position| {
                    !is_reached(cell) && cell.step(step, 9).is_some_and(is_reached)
                };
                Some((*cells.iter().find(joins)?, arrow))
            });
            reached.push(next?);
        }
        for (cell, symbol) in reached {
            if symbols[layout.cell_at(cell)].replace(symbol).is_some() {
                return None;
            }
        }
    }
    let text: String = symbols.iter().map(|symbol| symbol.unwrap_or('0')).collect();
    // With no letter, or no straight arrow, it could be taken for a plain puzzle.
    let is_letter = |symbol| SUMS[10..].contains(symbol);
    (text.contains(is_letter) && text.contains(STRAIGHT)).then_some(text)
}

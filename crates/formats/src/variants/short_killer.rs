//! The short format for 9×9 killers, from the Enjoy Sudoku forum: 81 characters, with each cage's
//! sum in one of its cells, and in the others arrows that lead there. A sum of 0 is no sum.

use super::fault;
use crate::Unreadable;
use nonet_grid::{Constraint, Layout, Position, Puzzle, PuzzleView};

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

/// Whether `word` is a short killer, or one that has lost or gained a few characters. A plain
/// puzzle with an arrow for its blanks is not: it has neither a letter nor a second kind of arrow.
pub(super) fn is_one(word: &str) -> bool {
    let is_letter = |symbol: char| matches!(symbol, 'A'..='Z' | 'a'..='j');
    let is_strange = |symbol: char| !is_letter(symbol) && !"0123456789<^>v`',.".contains(symbol);
    let kinds = || STRAIGHT.into_iter().filter(|&arrow| word.contains(arrow)).count();
    (72..=90).contains(&word.len())
        && word.matches(STRAIGHT).count() >= if word.len() == 81 { 1 } else { 27 }
        && word.matches(is_strange).count() <= 2
        && (kinds() > 1 || word.contains(is_letter))
        // A name may have a `v`, and be joined to a short puzzle by commas.
        && (word.contains(['<', '^', '>']) || word.matches('v').count() >= 27)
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
    let symbols: Vec<char> = text.chars().collect();
    if symbols.len() != 81 {
        return Err(Unreadable::CellCount { found: symbols.len(), expected: 81 });
    }
    let (classic, mut cages) = (Layout::classic(), vec![(0, Vec::new()); 81]);
    for start in (0..81).map(|cell| classic.position(cell)) {
        let end = follow_arrows(&symbols, start)?;
        let (symbol, cage) = (symbols[classic.cell_at(end)], &mut cages[classic.cell_at(end)]);
        let cause =
            || format!("{end} holds {symbol:?}, which is neither a cage's sum nor an arrow");
        cage.0 = SUMS.find(symbol).ok_or_else(|| fault(cause()))? as u32;
        cage.1.push(start);
    }
    let cages = cages.into_iter().filter(|(sum, cells)| *sum > 0 || cells.len() > 1);
    let cage = |(sum, cells)| Constraint::Cage { cells, sum: (sum > 0).then_some(sum) };
    Ok(Puzzle::empty(classic.with_constraints(cages.map(cage).collect())?))
}

/// The first cell with no arrow on the way from `start`.
fn follow_arrows(symbols: &[char], start: Position) -> Result<Position, Unreadable> {
    let mut cell = start;
    for _ in symbols {
        let symbol = symbols[9 * cell.row() + cell.column()];
        let Some(&(_, step)) = ARROWS.iter().find(|&&(arrow, _)| arrow == symbol) else {
            return Ok(cell);
        };
        cell = cell
            .step(step, 9)
            .ok_or_else(|| fault(format!("the arrow in {cell} points off the grid")))?;
    }
    Err(fault(format!("the arrows from {start} go round in a loop, and reach no sum")))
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
        let Constraint::Cage { cells, sum: sum @ (None | Some(1..)) } = constraint else {
            return None;
        };
        let mut reached =
            vec![(*cells.iter().min()?, SUMS.chars().nth(sum.unwrap_or(0) as usize)?)];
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

//! The two formats that hold killer cages alone.

use super::draft::Draft;
use super::{Variant, excerpt, fault, unsupported};
use crate::Unreadable;
use nonet_grid::{Constraint, Position, Puzzle, Rule};

const STRAIGHT: [char; 4] = ['<', '^', '>', 'v'];

/// Whether `word` is a short killer, or one that has lost or gained a few characters. A plain
/// puzzle with an arrow for its blanks is not: it has neither a letter nor a second kind of arrow.
pub(super) fn is_short(word: &str) -> bool {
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
pub(crate) fn is_killer_row(line: &str) -> bool {
    let cells = || line.chars().filter(|c| !c.is_whitespace());
    let is_cell = |c: char| matches!(c, '0'..='9' | 'A'..='Z' | 'a'..='j') || STRAIGHT.contains(&c);
    line.contains(['<', '^', '>']) && cells().count() == 9 && cells().all(is_cell)
}

pub(super) fn read_short(word: &str) -> Result<Puzzle, Unreadable> {
    Puzzle::from_short_killer(word).map_err(|error| fault(error.to_string()))
}

/// Whether `word` starts as `3x3::k:` does.
pub(super) fn is_jsudoku(word: &str) -> bool {
    let mut fields = word.split(':');
    let shape = fields.next().and_then(|shape| shape.split_once('x'));
    shape.is_some_and(|(a, b)| a.parse::<u8>().is_ok() && b.parse::<u8>().is_ok())
        && fields.nth(1) == Some("k")
}

/// Reads the boxes' shape, `d` for diagonals, `k`, and then a number for each cell: 256 times its
/// cage's sum, plus the cage's number. A cell whose sum is 0 is in no cage.
pub(super) fn read_jsudoku(word: &str) -> Result<Variant, Unreadable> {
    let fields: Vec<&str> = word.split_terminator(':').collect();
    let mut draft = Draft::new(match fields[0] {
        "2x2" => 4,
        "3x3" => 9,
        "4x4" => 16,
        shape => return Err(fault(format!("JSudoku's shape {shape} is not supported"))),
    })?;
    match fields[1] {
        "" => {}
        "d" => draft.rules.push(Rule::X),
        flags => return Err(unsupported(flags)),
    }
    let (found, expected) = (fields.len() - 3, draft.side().pow(2));
    if found != expected {
        return Err(Unreadable::CellCount { found, expected });
    }
    let mut cages: Vec<(u32, Vec<Position>)> = Vec::new();
    for (cell, field) in draft.cells().zip(&fields[3..]) {
        let not_a_number =
            |_| fault(format!("{cell} holds {:?}, which is not a number", excerpt(field)));
        let value: u32 = field.parse().map_err(not_a_number)?;
        let (sum, number) = (value / 256, value % 256);
        if sum == 0 {
            continue;
        }
        match cages.iter_mut().find(|(other, _)| other % 256 == number) {
            None => cages.push((value, vec![cell])),
            Some((other, cells)) if *other == value => cells.push(cell),
            Some((other, cells)) => {
                let (first, other) = (cells[0], *other / 256);
                let cause =
                    format!("{first} and {cell} share a cage, but have sums of {other} and {sum}");
                return Err(fault(cause));
            }
        }
    }
    let cage = |(value, cells)| Constraint::Cage { cells, sum: Some(value / 256) };
    draft.constraints = cages.into_iter().map(cage).collect();
    draft.finish()
}

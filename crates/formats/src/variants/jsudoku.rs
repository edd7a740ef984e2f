//! JSudoku's killers: `3x3::k:` and a number for each cell.

use super::draft::Draft;
use super::{Variant, excerpt, fault, unsupported};
use crate::Unreadable;
use nonet_grid::rules::Cage;
use nonet_grid::{Constraint, Position, Rule};

/// Whether `word` starts as `3x3::k:` does.
pub(super) fn is_one(word: &str) -> bool {
    let mut fields = word.split(':');
    let shape = fields.next().and_then(|shape| shape.split_once('x'));
    shape.is_some_and(|(a, b)| a.parse::<u8>().is_ok() && b.parse::<u8>().is_ok())
        && fields.nth(1) == Some("k")
}

/// Reads the boxes' shape, `d` for diagonals, `k`, and then a number for each cell: 256 times its
/// cage's sum, plus the cage's number. A cell whose sum is 0 is in no cage.
pub(super) fn read(word: &str) -> Result<Variant, Unreadable> {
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
    for (cell, field) in draft.cells().into_iter().zip(&fields[3..]) {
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
    let cage = |(value, cells)| Constraint::Cage(Cage { cells, sum: Some(value / 256) });
    draft.constraints = cages.into_iter().map(cage).collect();
    draft.finish()
}

//! Reads and [writes](mod@write) Interactive Sudoku Solver's [constraint
//! strings](super::constraint_string).
//!
//! | File | Reads |
//! |---|---|
//! | `board.rs` | The shape, the cells outside the grid, and the names of cells |
//! | `houses.rs` | Boxes, jigsaw pieces, windows and disjoint groups |
//! | `groups.rs` | `And`, `Or` and `Replicate`, and the items inside them |
//! | `rules.rs` | One item that is a constraint |
//! | `encoded.rs` | The tables, patterns and automata that are packed in Base64 |

mod board;
mod encoded;
mod groups;
mod houses;
mod rules;
mod write;

pub(super) use board::grid_cell;
pub(super) use write::write;

use super::constraint_string::bare;
use super::draft::Draft;
use super::{Variant, excerpt, fault, spelled, unsupported};
use crate::Unreadable;
use board::Board;
use groups::{Groups, Part};
use nonet_grid::rules::{Candidates, Doppelganger};
use nonet_grid::{Constraint, ConstraintKind, Program, Rule};
use std::str::FromStr;

/// An item's name, and then its arguments.
type Item<'a> = Vec<&'a str>;

/// The items that shape the grid or its houses, and are read before the others.
const LAYOUT: [&str; 9] = [
    "Shape",
    "Var",
    "Doppelganger",
    "RegionSize",
    "NoBoxes",
    "Jigsaw",
    "Windoku",
    "DisjointSets",
    "FullRankTies",
];

/// Whether `name` is an item that takes no arguments.
pub(super) fn is_flag(name: &str) -> bool {
    ["NoBoxes", "Windoku", "DisjointSets"].contains(&name)
        || name.starts_with(char::is_uppercase) && !spelled::flags(Program::Iss, name).is_empty()
}

/// Reads a puzzle whose side is `usual` unless it states another shape.
pub(super) fn read(text: &str, usual: usize) -> Result<Variant, Unreadable> {
    let text = bare(text);
    let items = Vec::from_iter(text.split('.').map(|item| Item::from_iter(item.split('~'))));
    if let Some(item) = items.iter().find(|item| item[0].starts_with("Chaos")) {
        let is_main = |item: &&Item<'_>| item[0] == "ChaosConstruction";
        return Err(unsupported(items.iter().find(is_main).unwrap_or(item)[0]));
    } else if let Some(item) =
        items.iter().find(|item| is_flag(item[0]) && !item[1..].concat().is_empty())
    {
        return Err(within(item, fault("it takes no arguments")));
    }
    let board = Board::new(&items, usual)?;
    let mut draft = Draft::of_layout(board.layout.clone());
    houses::add(&mut draft, &board, &items)?;
    let ties =
        named(&items, "FullRankTies").last().map_or("only-unclued", |item| item[item.len() - 1]);
    match ties {
        "none" => draft.rules.push(Rule::NoRankTies),
        "any" | "only-unclued" => {}
        other => return Err(fault(format!("FullRankTies cannot be {:?}", excerpt(other)))),
    }
    let parts = Groups::read(&items, &board, ties == "any", &mut draft)?;
    parts.into_iter().try_for_each(|part| add(&mut draft, part))?;
    if named(&items, "Doppelganger").next().is_some() {
        let mut missing =
            Vec::from_iter(["DGC", "DGR", "DGB"].iter().flat_map(|name| board.group_cells(name)));
        missing.truncate(Doppelganger::cells_needed(&draft.houses_alone()?));
        draft.constraints.push(Doppelganger { missing }.into());
    }
    let variant = draft.finish()?;
    check_negative_rules(&variant)?;
    Ok(variant)
}

/// Adds what holds whatever else does.
fn add(draft: &mut Draft, part: Part) -> Result<(), Unreadable> {
    let is_square = draft.plain.shape().is_none();
    match part {
        Part::House(cells) => draft.add_house(&cells)?,
        // Under a shape, several digits stay a constraint. Its text has no room for pencil marks.
        Part::Rule(Constraint::Candidates(Candidates { cells, digits }))
            if is_square || digits.len() == 1 =>
        {
            let digits = Vec::from_iter(digits.into_iter().map(u32::from));
            cells.into_iter().try_for_each(|cell| draft.limit(cell, &digits))?;
        }
        Part::Rule(constraint) => groups::push_joined(&mut draft.constraints, constraint),
    }
    Ok(())
}

/// A mark that only may hold neither exempts its pair from a negative rule nor fails to.
fn check_negative_rules(variant: &Variant) -> Result<(), Unreadable> {
    fn has(constraint: &Constraint, marks: &[ConstraintKind]) -> bool {
        let Constraint::Choice(choice) = constraint else { return false };
        choice.options.iter().flatten().any(|one| marks.contains(&one.kind()) || has(one, marks))
    }
    let (layout, dots) =
        (variant.puzzle.layout(), [ConstraintKind::WhiteDot, ConstraintKind::BlackDot]);
    for (rule, name, marks) in [
        (Rule::NegativeWhite, "StrictKropki", &dots[..]),
        (Rule::NegativeXv, "StrictXV", &[ConstraintKind::Xv]),
    ] {
        if layout.rules().contains(&rule) && layout.constraints().iter().any(|one| has(one, marks))
        {
            return Err(fault(format!(
                "{name} has no meaning when one of its marks is inside an Or"
            )));
        }
    }
    Ok(())
}

fn named<'a>(items: &'a [Item<'a>], name: &'a str) -> impl Iterator<Item = &'a Item<'a>> {
    items.iter().filter(move |item| item[0] == name)
}

/// Says in which `item` an `error` is.
fn within(item: &[&str], error: Unreadable) -> Unreadable {
    match error {
        Unreadable::Syntax { cause } => fault(format!("in .{}: {cause}", excerpt(&item.join("~")))),
        other => other,
    }
}

fn number<T: FromStr>(text: &str) -> Result<T, Unreadable> {
    text.parse().map_err(|_| fault(format!("{:?} is not a number that fits", excerpt(text))))
}

fn numbers<'a, T: FromStr>(texts: impl IntoIterator<Item = &'a str>) -> Result<Vec<T>, Unreadable> {
    texts.into_iter().map(number).collect()
}

//! Makes constraints of any kind from the selected cells and a few fields of text.
//!
//! A form has a field for each [key](Key) of the rule. A field for cells that is left empty takes the
//! selection, so that most rules need only a number, or nothing.

use crate::document::Open;
use anyhow::{Context, Result, bail, ensure};
use nonet::grid::KeyType::{self, Cell, Flag, List, Number, Other, Text};
use nonet::grid::{Constraint, ConstraintKind, Key, Layout, Position};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

/// Two kinds that have a form as constraints do, but that add a house or change the boxes.
pub(super) const HOUSE: &str = "house";
pub(super) const REGION: &str = "region";

const NO_SELECTION: &str = "select the cells first";

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Form {
    pub(super) kind: String,
    /// In the order in which they were selected.
    cells: Vec<Position>,
    fields: BTreeMap<String, String>,
}

/// Each kind's name, meaning and fields.
pub(crate) fn forms() -> Vec<Value> {
    let field = |key: &Key| {
        let (input, example) = match key.holds {
            Cell => ("cells", "r1c2"),
            List(Cell, _) => ("cells", "r1c1 r1c2"),
            List(List(Cell, _), _) => ("cells", "r1c1 r1c2; r5c5 r5c6"),
            Number => ("number", ""),
            Flag => ("flag", ""),
            Text => ("text", ""),
            List(Number, _) => ("text", "1 2 3"),
            List(List(Number, _), _) => ("text", "1 2; 3 4"),
            _ => ("text", "JSON"),
        };
        json!({ "name": key.name, "input": input, "example": example, "isOptional": key.is_optional })
    };
    let form = |name: &str, meaning: &str, keys: &[Key]| {
        let fields = Vec::from_iter(keys.iter().map(field));
        json!({ "name": name, "meaning": meaning, "fields": fields })
    };
    let kinds = ConstraintKind::ALL.iter().filter(|kind| !kind.keys().is_empty());
    let houses = [
        form(HOUSE, "No digit repeats in a coloured region.", &[]),
        form(REGION, "The cells leave their boxes, and make a region of their own.", &[]),
    ];
    kinds.map(|kind| form(kind.name(), kind.meaning(), kind.keys())).chain(houses).collect()
}

impl Form {
    pub(super) fn selected(&self, open: &Open) -> Result<Vec<usize>> {
        ensure!(!self.cells.is_empty(), NO_SELECTION);
        open.cells(&self.cells)
    }

    /// One constraint, or several if the rule takes fewer cells than are selected.
    pub(super) fn constraints(&self, layout: &Layout) -> Result<Vec<Constraint>> {
        let kind = ConstraintKind::from_name(&self.kind)
            .with_context(|| format!("{:?} is not a rule", self.kind))?;
        let (mut typed, mut unfilled) =
            (Map::from_iter([("type".to_owned(), json!(kind.name()))]), Vec::new());
        for key in kind.keys() {
            match self.fields.get(key.name).map_or("", |text| text.trim()) {
                "" if has_cells(key.holds) => unfilled.push(key),
                "" => ensure!(key.is_optional, "the {kind} rule needs a value for {}", key.name),
                text => {
                    _ = typed.insert(key.name.to_owned(), parse(text, key.holds).context(key.name)?)
                }
            }
        }
        ensure!(unfilled.is_empty() || !self.cells.is_empty(), NO_SELECTION);
        let build = |cells: &[Position]| -> Result<Vec<Constraint>> {
            let one = |lists: Vec<Value>| {
                let mut all = typed.clone();
                all.extend(unfilled.iter().map(|key| key.name.to_owned()).zip(lists));
                serde_json::from_value(all.into()).with_context(|| format!("the {kind} rule"))
            };
            let constraints =
                assign_cells(cells, &unfilled)?.into_iter().map(one).collect::<Result<Vec<_>>>()?;
            let _ = layout.without_constraints().with_constraints(constraints.clone())?;
            Ok(constraints)
        };
        // For a clue outside the grid, it is enough to select the first two cells of its line.
        build(&self.cells).or_else(|error| match whole_line(&self.cells, layout) {
            Some(line) => build(&line).map_err(|_| error),
            None => Err(error),
        })
    }
}

fn has_cells(holds: KeyType) -> bool {
    matches!(holds, Cell | List(Cell | List(Cell, _), _))
}

fn parse(text: &str, holds: KeyType) -> Result<Value> {
    let list = |items: &mut dyn Iterator<Item = &str>, holds| {
        items
            .map(str::trim)
            .filter(|item| !item.is_empty())
            .map(|item| parse(item, holds))
            .collect()
    };
    match holds {
        Cell | Text => Ok(json!(text)),
        _ if text.starts_with('[') => Ok(serde_json::from_str(text)?),
        Flag => Ok(json!(text != "false")),
        Number => Ok(json!(
            text.parse::<i64>().ok().with_context(|| format!("{text:?} is not a whole number"))?
        )),
        List(&item @ (Cell | Number), _) => list(&mut text.split([' ', ',']), item),
        List(&item @ List(Cell | Number, _), _) => list(&mut text.split(';'), item),
        List(..) | Other => Ok(serde_json::from_str(text)?),
    }
}

/// Divides the selected `cells` among the `keys` that need cells. The result has a list of values for each
/// constraint: a thermometer takes all the cells, while a dot makes one constraint of each pair.
fn assign_cells(cells: &[Position], keys: &[&Key]) -> Result<Vec<Vec<Value>>> {
    let alone = |value| vec![vec![value]];
    Ok(match *keys {
        [] => vec![Vec::new()],
        [key] => match key.holds {
            Cell => cells.iter().map(|cell| vec![json!(cell)]).collect(),
            List(_, Some(2)) if cells.len() >= 2 => {
                cells.windows(2).map(|pair| vec![json!(pair)]).collect()
            }
            List(_, Some(count)) => {
                ensure!(cells.len() == count, "select {count} cells");
                let mut sorted = cells.to_vec();
                sorted.sort_unstable();
                alone(json!(sorted))
            }
            List(Cell, _) => alone(json!(cells)),
            // Each stretch of cells that touch is a set.
            _ => alone(json!(Vec::from_iter(cells.chunk_by(|&a, &b| step(a, b).is_some())))),
        },
        // An arrow starts at its circle, and a copy is as large as its original.
        [first, _] => {
            let (first, second) =
                cells.split_at(if first.name == "circle" { 1 } else { cells.len() / 2 });
            vec![vec![json!(first), json!(second)]]
        }
        _ => bail!("name the cells of each part"),
    })
}

/// The step between two cells that touch, if only at a corner.
fn step(from: Position, to: Position) -> Option<(isize, isize)> {
    let (down, right) =
        (to.row() as isize - from.row() as isize, to.column() as isize - from.column() as isize);
    (down.abs().max(right.abs()) == 1).then_some((down, right))
}

/// The straight line to the grid's edge that starts with `cells`.
fn whole_line(cells: &[Position], layout: &Layout) -> Option<Vec<Position>> {
    let line = layout.line(*cells.first()?, step(cells[0], *cells.get(1)?)?);
    line.starts_with(cells).then_some(line)
}

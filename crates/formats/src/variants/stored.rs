//! The `constraints` of nonet's own CSV and JSON: a list with an object for each constraint, and
//! one of the type `house` for each extra house.

use super::draft::number;
use crate::Unreadable;
use nonet_escape::terminal;
use nonet_grid::{Constraint, HouseKind, Layout, Position};
use serde_json::{Value, json};

/// The list for `layout`, if it needs one.
pub(crate) fn write(layout: &Layout) -> Option<String> {
    let houses = layout.houses().iter().filter(|house| house.kind() == HouseKind::Extra);
    let houses = houses.map(|house| {
        let cells: Vec<Position> =
            house.cells().iter().map(|&cell| layout.position(cell)).collect();
        format!(r#"{{"type":"house","cells":{}}}"#, json!(cells))
    });
    let text = |one| serde_json::to_string(one).expect("a constraint is plain data");
    let items: Vec<String> = layout.constraints().iter().map(text).chain(houses).collect();
    (!items.is_empty()).then(|| format!("[{}]", items.join(",")))
}

/// Whether `text` starts as such a list does.
pub(crate) fn is_list(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('{'))
}

/// A number without a fraction, which other programs may write as `28.0` or `"28"`.
pub(super) fn whole_number(json: &Value) -> Option<u64> {
    let number = json.as_f64().or_else(|| json.as_str()?.trim().parse().ok())?;
    Some(number as u64).filter(|&whole| whole as f64 == number)
}

/// Gives numbers, and the names of rules, their plain spelling.
pub(crate) fn respell(json: &mut Value) {
    let number = json.as_f64().or_else(|| json.as_str()?.trim().parse().ok());
    match (number.filter(|&number| number as i64 as f64 == number), json) {
        (Some(number), json) => *json = (number as i64).into(),
        (_, Value::Array(items)) => items.iter_mut().for_each(respell),
        (_, Value::Object(keys)) => {
            keys.iter_mut().for_each(|(key, value)| match (key.as_str(), value) {
                ("type", Value::String(name)) => *name = name.trim().to_ascii_lowercase(),
                ("pattern" | "name", _) => {}
                (_, value) => respell(value),
            })
        }
        _ => {}
    }
}

/// `layout` with the constraints and houses of a list added.
pub(crate) fn read(layout: Layout, text: &str) -> Result<Layout, Unreadable> {
    let items: Vec<Value> = serde_json::from_str(text).map_err(|error| {
        Unreadable::constraints(format!("the constraints are not JSON: {error}"))
    })?;
    let (mut constraints, mut houses) = (layout.constraints().to_vec(), Vec::new());
    for (mut item, place) in items.into_iter().zip(1..) {
        respell(&mut item);
        let located = |cause: &dyn std::fmt::Display| {
            // The cause may quote the input.
            let cause: String = terminal::safe(&cause.to_string()).chars().take(400).collect();
            Unreadable::constraints(format!("in constraint {place}: {cause}"))
        };
        match item["type"].as_str() {
            Some("house") if item.as_object().is_some_and(|keys| keys.len() == 2) => {
                let cells: Vec<Position> = serde_json::from_value(item["cells"].clone())
                    .map_err(|error| located(&error))?;
                let cells = cells.into_iter().map(|cell| number(&layout, cell));
                houses.push(cells.collect::<Result<Vec<_>, _>>().map_err(|error| located(&error))?);
            }
            Some("house") => {
                return Err(located(&"a house has a type and cells, and nothing else"));
            }
            _ => constraints
                .push(serde_json::from_value::<Constraint>(item).map_err(|error| located(&error))?),
        }
    }
    if houses.is_empty() {
        return Ok(layout.with_constraints(constraints)?);
    }
    let builder =
        houses.into_iter().fold(layout.to_builder(), |builder, cells| builder.house(cells));
    Ok(builder.build()?.with_constraints(constraints)?)
}

//! The shapes that a JSON file of answers may have.

use serde_json::{Map, Value as Json};
use std::collections::BTreeMap;

/// An item for each answer: a reply, or an object with one in it. `None` if `text` is not JSON.
pub(super) fn items(
    text: &str,
    is_only_puzzle: bool,
    has_grid: &dyn Fn(&str) -> bool,
) -> Result<Option<Vec<Json>>, String> {
    let has_objects =
        text.trim_start_matches(|c: char| c == '[' || c.is_whitespace()).starts_with('{');
    if !has_objects && !text.trim_start().starts_with('[') {
        return Ok(None);
    }
    // Python writes a missing value as NaN, which JSON does not have.
    let text = text.replace(": NaN", ": null");
    let values: Vec<Json> = match serde_json::Deserializer::from_str(&text).into_iter().collect() {
        Ok(values) => values,
        // Read as plain lines, damaged objects would offer the stored solutions in them.
        Err(error) if has_objects => return Err(format!("it is not valid JSON: {error}")),
        Err(_) => return Ok(None),
    };
    let is_answer = |item: &Json| item.is_object() || has_grid(&item.to_string());
    let inside = match &values[..] {
        [Json::Array(items)] if !is_only_puzzle || items.iter().any(is_answer) => {
            Some(items.clone())
        }
        [whole @ Json::Object(members)] if !is_only_puzzle => {
            listed(whole).or_else(|| only_list_of_objects(members)).or_else(|| rows(members))
        }
        _ => None,
    };
    Ok(Some(inside.unwrap_or(values)))
}

/// A string without its quotes, and any other value but `null` as JSON.
pub(super) fn text(value: Json) -> Option<String> {
    match value {
        Json::Null => None,
        Json::String(text) => Some(text),
        other => Some(other.to_string()),
    }
}

/// The items of a list, or of an object whose keys number them, as pandas writes a column.
fn listed(value: &Json) -> Option<Vec<Json>> {
    let Json::Object(members) = value else { return value.as_array().cloned() };
    let numbered = members.iter().map(|(key, item)| Some((key.parse::<u64>().ok()?, item.clone())));
    Some(numbered.collect::<Option<BTreeMap<_, _>>>()?.into_values().collect())
}

/// The rows in `{"model": "mine", "results": [{...}, {...}]}`.
fn only_list_of_objects(members: &Map<String, Json>) -> Option<Vec<Json>> {
    let lists = members.values().filter_map(Json::as_array);
    let mut lists = lists.filter(|list| list.iter().any(Json::is_object));
    lists.next().filter(|_| lists.next().is_none()).cloned()
}

/// The rows of a table that is stored a column a member.
fn rows(members: &Map<String, Json>) -> Option<Vec<Json>> {
    let mut rows = Vec::new();
    for (name, column) in members {
        let column = listed(column)?;
        rows.resize(rows.len().max(column.len()), Map::new());
        for (row, item) in rows.iter_mut().zip(column) {
            row.insert(name.clone(), item);
        }
    }
    Some(rows.into_iter().map(Json::Object).collect())
}

//! Tells whether a line opens a nested list, or only has brackets in it.

use super::Lists;
use crate::read::appearance::{is_grid_like, is_numeric};
use crate::read::format::Format;
use crate::read::text::{Token, is_delimiter, unwrap};
use crate::read::thresholds::*;

pub(in crate::read::format) fn detect(line: &str, is_first: bool) -> Option<Box<dyn Format>> {
    let is_table_row =
        line.split(is_delimiter).any(|field| field.len() >= FEWEST_CELLS && is_numeric(field));
    (opens_list(line) && (is_first || !is_table_row)).then(|| Lists::opened_by(line, is_first))
}

fn opens_list(line: &str) -> bool {
    let Some((before, inside)) = line.split_once(['[', '{']) else { return false };
    // A list in a table's field, or in a remark after a puzzle, is not the input's structure.
    if before.ends_with('"') || before.split([' ', ',', ';', '\t']).any(is_grid_like) {
        return false;
    }
    let inside = inside.trim_start();
    let is_nested =
        inside.starts_with(['[', '{', '(', '|']) || line.contains("{{") || line.contains("[[");
    let is_object = line.starts_with('{') && inside.contains(':');
    let first_list = inside.split([']', '}']).next().unwrap_or_default();
    let items: Vec<&str> = first_list.split([',', ' ']).filter(|item| !item.is_empty()).collect();
    let is_text = |item: &&str| unwrap(item).len() > LONGEST_CELL;
    let has_texts = inside.starts_with(['"', '\'']) && items.iter().any(is_text);
    let are_cells = |items: &[&str]| items.iter().all(|item| Token::is_cell(unwrap(item)));
    // Bracketed rows with nothing around them are a drawing.
    let is_lone_row = matches!(before, "" | "- ")
        && first_list.len() < inside.len()
        && items.len() < LONGEST_BRACKETED_ROW;
    let has_cells = items.get(..SMALLEST_SIDE).is_some_and(are_cells) && !is_lone_row;
    is_nested || is_object || has_texts || has_cells || line.ends_with(['[', '{']) || line == "[]"
}

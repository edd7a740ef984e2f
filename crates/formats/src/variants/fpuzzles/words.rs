//! The text of the rules. SudokuPad shows a player nothing of a rule such as anti-knight, and no
//! drawing explains itself.
//!
//! The sentences follow from the JSON alone. So the reader can tell them from a setter's own words,
//! which may hold a further rule.

use super::{NAMED, is_native, is_used, items, row_and_column};
use crate::variants::spelled;
use foldhash::{HashMap, HashSet};
use nonet_grid::{ConstraintKind, Program};
use serde_json::Value;

/// Sentences for the keys that have no kind of rule, or that look different here than in our
/// drawings.
const OWN: [(&str, &str); 6] = [
    ("diagonal+", "No digit repeats on a marked diagonal."),
    ("diagonal-", "No digit repeats on a marked diagonal."),
    ("disjointgroups", "No digit repeats among the cells that have the same place in their boxes."),
    ("extraregion", "No digit repeats in a shaded region."),
    ("palindrome", "A grey line with no bulb reads the same from both ends."),
    (
        "betweenline",
        "The digits on a pale grey line lie strictly between those in its two circles.",
    ),
];

/// The setter's words, and then ours. Where there are any of the setter's, those are taken to
/// explain the clues that have their usual look.
pub(super) fn added_to(ruleset: &str, json: &Value) -> String {
    let (ruleset, [usual, others]) = (ruleset.trim_end(), sentences(json));
    let first = if ruleset.is_empty() { usual.join("\n") } else { ruleset.to_owned() };
    [vec![first], others].concat().join("\n")
}

/// The setter's words in the `ruleset` of `json`.
pub(super) fn without_ours(ruleset: &str, json: &Value) -> String {
    let ours = HashSet::<String>::from_iter(sentences(json).concat());
    Vec::from_iter(ruleset.split('\n').filter(|line| !ours.contains(*line))).join("\n")
}

/// Those for the clues that have their usual look, and the others.
fn sentences(json: &Value) -> [Vec<String>; 2] {
    let side = items(&json["grid"]).len();
    let mut all = [
        vec![format!(
            "Place the digits 1 to {side} so that none repeats in a row, a column or a region with a bold outline."
        )],
        Vec::new(),
    ];
    let mut add = |is_usual: bool, sentence: &str| {
        let list = &mut all[usize::from(!is_usual)];
        if !list.iter().any(|known| known == sentence) {
            list.push(sentence.to_owned());
        }
    };
    let mut keys =
        Vec::from_iter(json.as_object().into_iter().flatten().filter(|(_, value)| is_used(value)));
    keys.sort_by_key(|&(key, _)| key);
    for &(key, value) in &keys {
        let is_usual = is_native(key) && value.is_array() && key != "clone";
        match (OWN.iter().find(|(own, _)| own == key), kind(key)) {
            (Some((_, sentence)), _) => add(is_usual || key.starts_with("diagonal"), sentence),
            (_, Some(kind)) if is_native(key) => add(is_usual, kind.meaning()),
            // The programs cannot draw a line with dashes.
            (_, Some(kind)) => add(false, &kind.meaning().replace("dashed ", "")),
            _ => {}
        }
    }
    let no_ratio = "Of side-by-side digits without a dot, one is never twice the other.";
    for (name, sentence) in [("ratio", no_ratio), ("xv", ConstraintKind::NegativeXv.meaning())] {
        if items(&json["negative"]).iter().any(|one| one == name) {
            add(false, sentence);
        }
    }
    if items(&json["grid"]).iter().flat_map(items).any(|cell| is_used(&cell["givenPencilMarks"])) {
        add(false, "A cell that starts with small digits holds one of them.");
    }
    if side > 9 {
        add(false, "Where letters stand for digits, A is 10, B is 11, and so on.");
    }
    all[1].extend(unclear(&keys));
    all
}

fn kind(key: &str) -> Option<ConstraintKind> {
    let named = NAMED.iter().find(|(name, _)| *name == key).map(|&(_, kind)| kind);
    named.or_else(|| Some(spelled::named(Program::FPuzzles, key).next()?.kind))
}

type Cell = (usize, usize);

/// What a clue covers: a kind of place, and the two cells that it lies between.
type Place = (&'static str, Cell, Cell);

/// A sentence for each clue that a player could not make out: one that shares a place with another,
/// a line that leaps, or a cage in several pieces.
fn unclear(keys: &[(&String, &Value)]) -> Vec<String> {
    let (mut clues, mut users) = (Vec::new(), HashMap::<Place, (&str, bool)>::default());
    for &(key, value) in keys {
        let name = if key == "extraregion" {
            Some("shaded region")
        } else {
            kind(key).map(ConstraintKind::name)
        };
        // A `cage` is only a note in a corner, where it may hide a sum.
        for item in items(value).iter().filter(|_| name.is_some() || key == "cage") {
            let (list, places, is_whole) = places(key, item);
            for &place in &places {
                // Thermometers and arrows may branch.
                let may_share =
                    |first: &str| first == key && ["thermometer", "arrow"].contains(&first);
                let user = users
                    .entry(place)
                    .and_modify(|(first, is_shared)| *is_shared |= !may_share(first));
                user.or_insert((key, false));
            }
            clues.extend(name.map(|name| (name, item, list, places, is_whole)));
        }
    }
    clues.retain(|(.., places, is_whole)| !is_whole || places.iter().any(|place| users[place].1));
    let sentence = |(name, item, list, ..): (&str, &Value, Vec<&str>, _, _)| {
        let numbers = items(&item["values"]).iter().map(Value::to_string);
        let label = numbers.chain(item["value"].as_str().map(str::to_owned));
        let label = String::from_iter(label.map(|part| format!(" {part}")));
        format!("Hard to make out: the {name}{label} at {}.", list.join(" "))
    };
    clues.into_iter().map(sentence).collect()
}

/// The names of an item's cells, the places that it covers, and whether it is drawn in one piece.
fn places<'a>(key: &str, item: &'a Value) -> (Vec<&'a str>, Vec<Place>, bool) {
    let list = [&item["lines"][0], &item["cells"]].into_iter().find(|list| list.is_array());
    let names = list.map_or(std::slice::from_ref(&item["cell"]), items);
    let names = Vec::from_iter(names.iter().filter_map(Value::as_str));
    let cells = Vec::from_iter(names.iter().filter_map(|name| row_and_column(name)));
    let each = |what| Vec::from_iter(cells.iter().map(|&cell| (what, cell, cell)));
    let (places, is_whole) = match (key, item["cell"].as_str().and_then(row_and_column)) {
        (_, Some(cell)) => (vec![("cell", cell, cell)], true),
        ("killercage" | "cage", _) => (each("cage"), is_connected(&cells)),
        ("extraregion", _) => (each("region"), is_connected(&cells)),
        _ if item["lines"].is_array() => {
            let steps = Vec::from_iter(
                cells.windows(2).map(|two| ("line", two[0].min(two[1]), two[0].max(two[1]))),
            );
            let is_short = |&(_, a, b): &Place| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) == 1;
            let is_whole = !steps.is_empty() && steps.iter().all(is_short);
            (steps, is_whole)
        }
        ("difference" | "ratio" | "xv" | "quadruple", _) => {
            let ends = cells.iter().min().zip(cells.iter().max());
            (Vec::from_iter(ends.map(|(&first, &last)| ("mark", first, last))), true)
        }
        _ => (Vec::new(), true),
    };
    (names, places, is_whole)
}

fn is_connected(cells: &[Cell]) -> bool {
    let mut left = HashSet::<Cell>::from_iter(cells.iter().skip(1).copied());
    let mut reached = Vec::from_iter(cells.first().copied());
    while let Some((row, column)) = reached.pop() {
        let beside = [
            (row + 1, column),
            (row, column + 1),
            (row.wrapping_sub(1), column),
            (row, column.wrapping_sub(1)),
        ];
        reached.extend(beside.iter().filter_map(|cell| left.take(cell)));
    }
    left.is_empty()
}

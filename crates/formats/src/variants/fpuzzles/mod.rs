//! The JSON of f-puzzles: a `size`, a `grid` of cells, and a key for each rule in use.

mod drawings;
mod words;
mod write;

pub(super) use write::write;

use super::draft::Draft;
use super::stored::whole_number;
use super::{Variant, excerpt, fault, lz_string, spelled, unsupported};
use crate::read::may_be_rule;
use crate::{Column, Unreadable};
use nonet_grid::rules::*;
use nonet_grid::{BoxShape, Form, Position, Program};
use serde_json::Value;

/// Prose, which is kept in columns.
const KEPT: [&str; 3] = ["title", "author", "ruleset"];

/// Keys that have no bearing on the solutions. Fog only hides clues for a time.
const IGNORED: [&str; 12] = [
    "size",
    "grid",
    "title",
    "author",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "fogofwar",
    "foglight",
    "triggereffect",
    "successMessage",
];

/// The rules that do not spell themselves, by the key that they are written under.
const NAMED: [(&str, ConstraintKind); 10] = [
    ("killercage", ConstraintKind::Cage),
    ("regionsumline", ConstraintKind::RegionSum),
    ("whispers", ConstraintKind::Whisper),
    ("arrow", ConstraintKind::Arrow),
    ("littlekillersum", ConstraintKind::LittleKiller),
    ("difference", ConstraintKind::WhiteDot),
    ("ratio", ConstraintKind::BlackDot),
    ("xv", ConstraintKind::Xv),
    ("clone", ConstraintKind::Clones),
    ("quadruple", ConstraintKind::Quadruple),
];

/// Whether f-puzzles has the rule with this `key` without a user script. SudokuPad has the same
/// ones.
fn is_native(key: &str) -> bool {
    const NATIVE: &str = "antiking antiknight arrow betweenline clone diagonal+ diagonal- difference \
        disjointgroups even extraregion killercage littlekillersum maximum minimum negative \
        nonconsecutive odd palindrome quadruple ratio sandwichsum thermometer xv";
    NATIVE.split(' ').any(|native| native == key)
}

/// The labels from here on are each for one cell that is in no region.
const NO_REGION: usize = 1 << 16;

/// Whether `word` starts as packed JSON does: with the code for `{"`.
pub(super) fn is_packed(word: &str) -> bool {
    word.starts_with("N4Ig")
}

/// Whether `text` is an object with a `size`, and a `grid` whose rows hold objects.
pub(super) fn is_json(text: &str) -> bool {
    // The parser of nested lists spells an empty object as an empty list.
    let opens_cells = |rest: &str| {
        let start: String = rest.chars().filter(|c| !c.is_whitespace()).take(5).collect();
        start.starts_with(":[[{") || start == ":[[[]"
    };
    text.starts_with('{')
        && text.contains("\"size\"")
        && text.split("\"grid\"").skip(1).any(opens_cells)
}

pub(super) fn read_packed(packed: &str) -> Result<Variant, Unreadable> {
    read_json(&lz_string::unpack(packed)?)
}

pub(super) fn read_json(text: &str) -> Result<Variant, Unreadable> {
    let mut json: Value = serde_json::from_str(text)
        .map_err(|error| fault(format!("bad f-puzzles JSON: {error}")))?;
    if let Some(ruleset) = json["ruleset"].as_str() {
        json["ruleset"] = words::without_ours(ruleset, &json).into();
    }
    remove_drawings_of_rules(&mut json);
    let (Some(keys), Ok(Some(side))) = (json.as_object(), number(&json["size"])) else {
        return Err(fault(
            "this has no size, so it is not an f-puzzles puzzle; SudokuPad's own format holds drawings and not rules",
        ));
    };
    let mut draft = Draft::new(side)?;
    add_grid(&mut draft, &json["grid"])?;
    for (key, value) in keys.iter().filter(|(_, value)| is_used(value)) {
        add_key(&mut draft, key, value).map_err(|error| match error {
            Unreadable::Syntax { cause } => fault(format!("in {key}: {cause}")),
            other => other,
        })?;
    }
    draft.name_houses();
    // Our negative rules forbid only the usual dots, and a setter may mean these ones too.
    let is_negative = |kind: &str| items(&json["negative"]).iter().any(|name| name == kind);
    for constraint in &draft.constraints {
        match constraint {
            Constraint::WhiteDot(WhiteDot { difference: 2.., .. }) if is_negative("difference") => {
                return Err(unsupported("negative difference other than 1"));
            }
            Constraint::BlackDot(BlackDot { ratio: 3.., .. }) if is_negative("ratio") => {
                return Err(unsupported("negative ratio other than 2"));
            }
            _ => {}
        }
    }
    let column = |name: &str| {
        let text = json[name].as_str().filter(|text| !text.is_empty())?;
        Some(Column::new(name.to_owned(), text.to_owned()))
    };
    let is_whole = |cells: &Vec<u8>| {
        cells.len() == side * side && cells.iter().all(|&digit| (1..=side).contains(&digit.into()))
    };
    Ok(Variant {
        solution: digits(&json["solution"]).filter(is_whole),
        columns: KEPT.into_iter().filter_map(column).collect(),
        ..draft.finish()?
    })
}

/// A drawing that only shows a rule which the file states is no further rule.
fn remove_drawings_of_rules(json: &mut Value) {
    let Some(keys) = json.as_object_mut() else { return };
    let is_rule = |key: &str| {
        NAMED.iter().any(|(name, _)| *name == key)
            || spelled::named(Program::FPuzzles, key).next().is_some()
    };
    let stated = Vec::from_iter(
        keys.iter()
            .filter(|(key, value)| is_rule(key) && is_used(value))
            .map(|(key, _)| key.clone()),
    );
    for key in ["line", "circle", "rectangle", "text", "cage"] {
        if let Some(Value::Array(drawings)) = keys.get_mut(key) {
            // User scripts write `Region Sum Line` for `regionsumline`.
            let rule = |drawing: &Value| {
                Some(drawing["fromConstraint"].as_str()?.replace(' ', "").to_lowercase())
            };
            drawings.retain(|drawing| rule(drawing).is_none_or(|rule| !stated.contains(&rule)));
        }
    }
}

fn is_used(value: &Value) -> bool {
    !(value.is_null()
        || value == false
        || value == ""
        || value.as_array().is_some_and(Vec::is_empty))
}

fn add_grid(draft: &mut Draft, grid: &Value) -> Result<(), Unreadable> {
    let side = draft.side();
    if items(grid).len() != side {
        return Err(Unreadable::RowCount { found: items(grid).len(), side });
    }
    if let Some(row) = items(grid).iter().position(|row| items(row).len() != side) {
        return Err(Unreadable::RowLength { row, found: items(&grid[row]).len(), expected: side });
    }
    let (mut regions, mut has_own_regions) = (Vec::new(), false);
    for (cell, json) in draft.cells().into_iter().zip(items(grid).iter().flat_map(items)) {
        let within = |error| fault(format!("in {cell}: {error}"));
        // Any other value is a player's entry.
        let value =
            if json["given"] == true { digit(&json["value"]).map_err(within)? } else { None };
        if let Some(digit) = value.filter(|&digit| digit > 0) {
            draft.limit(cell, &[digit])?;
        } else if is_used(&json["givenPencilMarks"]) {
            draft.limit(cell, &numbers(&json["givenPencilMarks"]).map_err(within)?)?;
        }
        let usual = usual_region(cell, side);
        let region = match json.get("region").map(number::<u16>).transpose().map_err(within)? {
            None => usual,
            Some(Some(region)) => region.into(),
            // A cell that is in no region gets one of its own.
            Some(None) => NO_REGION + regions.len(),
        };
        has_own_regions |= region != usual;
        regions.push(region);
    }
    draft.regions = has_own_regions.then_some(regions);
    Ok(())
}

/// The region of a cell that names none.
fn usual_region(cell: Position, side: usize) -> usize {
    let shape = BoxShape::default_for(side);
    cell.row() / shape.height() * shape.height() + cell.column() / shape.width()
}

fn add_key(draft: &mut Draft, key: &str, value: &Value) -> Result<(), Unreadable> {
    let flags = spelled::flags(Program::FPuzzles, key);
    match key {
        _ if IGNORED.contains(&key) => {}
        "diagonal+" => draft.rules.push(Rule::RisingDiagonal),
        "diagonal-" => draft.rules.push(Rule::FallingDiagonal),
        "disjointgroups" => draft.rules.push(Rule::DisjointGroups),
        _ if !flags.is_empty() => draft.rules.extend(flags),
        "negative" => {
            for name in list(value)?.iter().filter(|&name| name != "foglight") {
                match name.as_str().unwrap_or_default() {
                    "difference" => draft.rules.push(Rule::NegativeWhite),
                    "ratio" => draft.rules.push(Rule::NegativeBlack),
                    "xv" => draft.rules.push(Rule::NegativeXv),
                    other => draft.skip(&format!("negative {other}")),
                }
            }
        }
        "extraregion" => {
            list(value)?
                .iter()
                .try_for_each(|region| draft.add_house(&cells(&region["cells"])?))?;
        }
        // Its other keys work as those beside a plain grid do.
        _ if !value.is_array() => {
            if may_be_rule(key, &value.as_str().map_or(value.to_string(), str::to_owned)) {
                draft.skip(key);
            }
        }
        _ => {
            for item in items(value) {
                let constraints = constraints(draft, key, item)?;
                draft.constraints.extend(constraints);
            }
        }
    }
    Ok(())
}

fn constraints(draft: &mut Draft, key: &str, item: &Value) -> Result<Vec<Constraint>, Unreadable> {
    let lines = |make: &dyn Fn(Vec<Position>) -> Constraint| {
        list(&item["lines"])?.iter().map(|line| cells(line).map(make)).collect()
    };
    let (own, value) = (&item["cells"], &item["value"]);
    Ok(vec![match key {
        "killercage" => {
            Cage { cells: cells(own)?, sum: number(value)?.filter(|&sum| sum > 0) }.into()
        }
        "regionsumline" => {
            let label = |cell: &Position| {
                draft.regions.as_ref()?.get(cell.row() * draft.side() + cell.column())
            };
            let mut lines =
                list(&item["lines"])?.iter().map(cells).collect::<Result<Vec<_>, _>>()?;
            for line in &mut lines {
                line.retain(|cell| label(cell).is_none_or(|&label| label < NO_REGION));
            }
            lines.retain(|line| !line.is_empty());
            return Ok(lines.into_iter().map(|cells| RegionSum { cells }.into()).collect());
        }
        "whispers" | "germanwhispers" | "dutchwhispers" => {
            let usual = draft.side().div_ceil(2) - usize::from(key == "dutchwhispers");
            let difference = number(value)?.unwrap_or(usual as u8);
            return lines(&|cells| Whisper { cells, difference }.into());
        }
        "arrow" => {
            let mut circle = cells(own)?;
            circle.sort_unstable();
            if circle.len() > 1 && draft.side() > 9 {
                return Err(unsupported("arrow with a long circle, on a side over 9"));
            }
            // Each line starts in the circle.
            let beyond =
                |line: Vec<_>| line.into_iter().skip_while(|cell| circle.contains(cell)).collect();
            return lines(&|line| Arrow { circle: circle.clone(), cells: beyond(line) }.into());
        }
        "littlekillersum" => {
            // A clue that was left blank says nothing, and no diagonal adds up to 0.
            let Some(sum) = number(value)?.filter(|&sum| sum > 0) else { return Ok(Vec::new()) };
            let cells = if is_used(own) { cells(own)? } else { seen_from(draft, item)? };
            LittleKiller { cells, sum }.into()
        }
        "difference" => {
            WhiteDot { cells: exactly(own)?, difference: number(value)?.unwrap_or(1) }.into()
        }
        "ratio" => BlackDot { cells: exactly(own)?, ratio: number(value)?.unwrap_or(2) }.into(),
        "xv" => match value.as_str() {
            _ if !is_used(value) => return Ok(Vec::new()),
            Some("X" | "x") => Xv { cells: exactly(own)?, sum: 10 }.into(),
            Some("V" | "v") => Xv { cells: exactly(own)?, sum: 5 }.into(),
            _ => return Err(fault(format!("the mark at {} is neither X nor V", cell(&own[0])?))),
        },
        "clone" => Clones { cells: cells(own)?, copy: cells(&item["cloneCells"])? }.into(),
        "quadruple" => Quadruple { cells: exactly(own)?, digits: numbers(&item["values"])? }.into(),
        _ => {
            let rule = spelled::named(Program::FPuzzles, key).next();
            // Drawings, such as `line` and `cage`, end here too.
            rule.is_none().then(|| draft.skip(key));
            return rule.map_or(Ok(Vec::new()), |rule| spelled_rule(draft, rule, item));
        }
    }])
}

fn spelled_rule(
    draft: &Draft,
    rule: spelled::Spelled,
    item: &Value,
) -> Result<Vec<Constraint>, Unreadable> {
    let value = if rule.spelling.number.is_some() { number(&item["value"])? } else { None };
    match rule.spelling.form {
        // A clue that was left blank says nothing.
        Form::Outside if value.is_none() => Ok(Vec::new()),
        Form::Outside => rule.on(&seen_from(draft, item)?, value),
        Form::EachCell if item["cell"].is_null() && item["cells"].is_array() => {
            rule.on(&cells(&item["cells"])?, value)
        }
        Form::EachCell => rule.on(&[cell(&item["cell"])?], value),
        Form::Line | Form::Flag => {
            let lines = list(&item["lines"])?.iter().map(|line| rule.on(&cells(line)?, value));
            Ok(lines.collect::<Result<Vec<_>, _>>()?.concat())
        }
    }
}

/// The line that an outside clue looks along. Such a clue lies in row or column 0, or past the
/// last.
fn seen_from(draft: &Draft, clue: &Value) -> Result<Vec<Position>, Unreadable> {
    let name = clue["cell"].as_str().unwrap_or_default();
    let find = || {
        let (row, column) = row_and_column(name)?;
        let inwards = |line: usize| isize::from(line == 0) - isize::from(line > draft.side());
        let step = match clue["direction"].as_str() {
            Some("UL") => (-1, -1),
            Some("UR") => (-1, 1),
            Some("DL") => (1, -1),
            Some("DR") => (1, 1),
            _ => Some((inwards(row), inwards(column))).filter(|&step| step != (0, 0))?,
        };
        let first = Position::new(
            row.checked_add_signed(step.0 - 1)?,
            column.checked_add_signed(step.1 - 1)?,
        );
        Some(draft.plain.line(first, step)).filter(|line| !line.is_empty())
    };
    find().ok_or_else(|| {
        fault(format!("the clue at {:?} does not look into the grid", excerpt(name)))
    })
}

/// The numbers in a name such as `R0C3`.
fn row_and_column(name: &str) -> Option<(usize, usize)> {
    let (row, column) = name.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    Some((row.parse::<u16>().ok()?.into(), column.parse::<u16>().ok()?.into()))
}

/// The items of a list, or none if it is something else.
fn items(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}

fn list(json: &Value) -> Result<&[Value], Unreadable> {
    json.as_array().map(Vec::as_slice).ok_or_else(|| not_a("list", json))
}

fn cell(json: &Value) -> Result<Position, Unreadable> {
    json.as_str().and_then(Position::from_name).ok_or_else(|| not_a("cell of the grid", json))
}

fn cells(json: &Value) -> Result<Vec<Position>, Unreadable> {
    list(json)?.iter().map(cell).collect()
}

fn exactly<const N: usize>(json: &Value) -> Result<[Position; N], Unreadable> {
    cells(json)?.try_into().map_err(|_| not_a(&format!("list of {N} cells"), json))
}

/// A number, which is often written as a string, or `None` for a blank.
fn number<T: TryFrom<u64>>(json: &Value) -> Result<Option<T>, Unreadable> {
    if json.is_null() || json == "" {
        return Ok(None);
    }
    whole_number(json)
        .and_then(|number| number.try_into().ok())
        .map(Some)
        .ok_or_else(|| not_a("number that fits", json))
}

/// A cell's digit. SudokuPad has letters for those past 9.
fn digit(json: &Value) -> Result<Option<u32>, Unreadable> {
    let letter = json.as_str().and_then(|text| text.parse::<char>().ok()?.to_digit(36));
    letter.map_or_else(|| number(json), |digit| Ok(Some(digit)))
}

fn digits(json: &Value) -> Option<Vec<u8>> {
    items(json).iter().map(|item| digit(item).ok()??.try_into().ok()).collect()
}

fn numbers<T: TryFrom<u64>>(json: &Value) -> Result<Vec<T>, Unreadable> {
    list(json)?.iter().filter_map(|item| number(item).transpose()).collect()
}

fn not_a(wanted: &str, found: &Value) -> Unreadable {
    fault(format!("{} is not a {wanted}", excerpt(&found.to_string())))
}

use super::*;
use nonet::grid::{ConstraintKind, KeyType, Layout, Random};

fn try_edit(document: &Value, edit: Value) -> Result<Value, String> {
    try_ask(json!({ "job": "edit", "document": document, "edit": edit }), "")
}

fn add(document: &Value, kind: &str, selected: &str, fields: Value) -> Result<Value, String> {
    try_edit(
        document,
        json!({ "edit": "add", "kind": kind, "cells": cells(selected), "fields": fields }),
    )
}

fn constraints(document: &Value) -> Value {
    serde_json::from_str::<Value>(document["puzzle"].as_str().unwrap()).unwrap()["constraints"]
        .take()
}

fn count(document: &Value) -> Value {
    ask(json!({ "job": "count", "document": document }))["count"].take()
}

/// `value` as a person would type it into a field of this type.
fn typed(value: &Value, holds: KeyType) -> String {
    use KeyType::{Cell, List, Number};
    let joined = |item, between| {
        Vec::from_iter(value.as_array().unwrap().iter().map(|one| typed(one, item))).join(between)
    };
    match (holds, value) {
        (_, Value::Null) => String::new(),
        (List(&item @ (Cell | Number), _), _) => joined(item, " "),
        (List(&item @ List(Cell | Number, _), _), _) if !value.to_string().contains("null") => {
            joined(item, "; ")
        }
        (_, Value::String(text)) => text.clone(),
        _ => value.to_string(),
    }
}

#[test]
fn every_rule_can_be_typed_into_its_form() {
    let (layout, document, mut random) = (Layout::classic(), blank("9"), Random::new(3));
    let mut kinds = 0;
    for &kind in ConstraintKind::ALL {
        let Some(constraint) = layout.random_constraint(kind, &[], &mut random) else { continue };
        let json = json!(constraint);
        let fields = kind.keys().iter().map(|key| (key.name, typed(&json[key.name], key.holds)));
        let added = add(&document, kind.name(), "", Value::from_iter(fields));
        assert_eq!(added.as_ref().map(constraints), Ok(json!([json])), "{kind}");
        kinds += 1;
    }
    assert!(kinds > 50);
}

#[test]
fn the_selection_fills_the_fields_for_cells() {
    let added =
        |kind, selected, fields| constraints(&add(&blank("4"), kind, selected, fields).unwrap());
    let arrow = &added("arrow", "r1c1 r2c2 r3c3", json!({}))[0];
    assert_eq!((&arrow["circle"], &arrow["cells"]), (&json!(["r1c1"]), &json!(["r2c2", "r3c3"])));
    assert_eq!(
        added("clone", "r1c1 r1c2 r3c3 r3c4", json!({}))[0]["copy"],
        json!(["r3c3", "r3c4"])
    );
    assert_eq!(
        added("white-dot", "r1c1 r1c2 r2c2", json!({}))[1]["cells"],
        json!(["r1c2", "r2c2"])
    );
    assert_eq!(added("odd", "r1c1 r4c4", json!({}))[1]["cell"], "r4c4");
    assert_eq!(
        added("sandwich", "r4c2 r3c2", json!({ "sum": "5" }))[0]["cells"],
        json!(cells("r4c2 r3c2 r2c2 r1c2"))
    );
    assert_eq!(
        added("equal-sums", "r1c1 r1c2 r4c4", json!({}))[0]["sets"],
        json!([["r1c1", "r1c2"], ["r4c4"]])
    );
}

#[test]
fn a_senseless_rule_is_refused_with_its_cause() {
    let refusal = |kind, selected, fields| add(&blank("4"), kind, selected, fields).unwrap_err();
    assert_eq!(refusal("cage", "", json!({})), "select the cells first");
    assert_eq!(refusal("cage", "r1c1", json!({ "sum": "x" })), "sum: \"x\" is not a whole number");
    assert_eq!(refusal("xv", "r1c1 r1c2", json!({})), "the xv rule needs a value for sum");
    assert!(refusal("white-dot", "r1c1 r3c3", json!({})).contains("side by side"));
    assert!(refusal("cage", "r1c1 r9c9", json!({})).contains("r9c9"));
}

#[test]
fn each_listed_part_can_be_removed_alone() {
    let mut document = add(&blank("4"), "region", "r1c1 r1c2 r1c3 r2c1", json!({})).unwrap();
    document = add(&document, "house", "r1c1 r4c4", json!({})).unwrap();
    document = add(&document, "cage", "r3c3 r3c4", json!({ "sum": "3" })).unwrap();
    document = add(&document, "thermometer", "r4c1 r4c2", json!({})).unwrap();
    document =
        try_edit(&document, json!({ "edit": "setRule", "rule": "anti-king", "holds": true }))
            .unwrap();
    for left in (1..=5).rev() {
        let parts = ask(json!({ "job": "describe", "document": document }))["parts"].take();
        assert_eq!(parts.as_array().unwrap().len(), left);
        document = try_edit(&document, parts[left / 2]["remove"].clone()).unwrap();
    }
    assert_eq!(document, blank("4"));
}

#[test]
fn one_diagonal_stays_when_the_other_is_taken_away() {
    let set = |document: &Value, rule, holds| {
        try_edit(document, json!({ "edit": "setRule", "rule": rule, "holds": holds })).unwrap()
    };
    let both = set(&blank("4"), "x", true);
    assert_eq!((count(&both), set(&both, "x", false)), (json!("48"), blank("4")));
    assert_eq!(set(&both, "rising-diagonal", false), set(&blank("4"), "falling-diagonal", true));
}

#[test]
fn a_broken_draft_has_its_clues_blamed() {
    let line = add(&blank("4"), "thermometer", "r1c1 r1c2 r1c3", json!({})).unwrap();
    let answer = ask(json!({ "job": "candidates", "document": line, "unique": false }));
    assert_eq!((label(&answer["board"], "r1c1"), count(&line)), ("candidates 1, 2", json!("48")));
    let broken = try_edit(&line, json!({ "edit": "give", "cells": ["r1c1"], "digit": 3 })).unwrap();
    let answer = ask(json!({ "job": "candidates", "document": broken, "unique": false }));
    assert_eq!(answer["blamed"], json!(["r1c1=3", "the thermometer clue at r1c1, r1c2 and r1c3"]));
    assert_eq!(
        (label(&answer["board"], "r1c3"), count(&broken)),
        ("empty, wrong cell", json!("0"))
    );
}

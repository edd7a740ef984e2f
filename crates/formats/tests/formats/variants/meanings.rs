//! What each item of another program's format means.

use super::*;

#[test]
fn each_item_of_a_constraint_string_has_its_meaning() {
    for (text, expected) in [
        (".Shape~4x4.LittleKiller~5~R3C4", "little-killer r3c4 r2c3 r1c2 sum 5"),
        (".Sandwich~2~C2.Shape~4x4", "sandwich r1c2 r2c2 r3c2 r4c2 sum 2"),
        (".Arrow~R1C1~R1C2~R1C3", "arrow circle r1c1 r1c2 r1c3"),
        (".Whisper~4~R1C1~R1C2", "whisper r1c1 r1c2 difference 4"),
        (".GreaterThan~R2C2~R1C1~R1C2", "greater-than r2c2 r1c2 greater-than r1c1 r1c2"),
        (".SameValues~2~R1C1~R5C5", "clone r5c5 copy r1c1"),
        (".Shape~16x16.Cage~0~RaCg~RbCg", "cage r10c16 r11c16"),
    ] {
        assert_eq!(constraints(text), expected);
    }
    let marked = one(".Shape~4x4.~R1C1_1_2~R1C2_3.Diagonal~1");
    assert_eq!((marked.view().candidates(0).len(), marked.givens()[1]), (2, 3));
    assert_eq!(marked.layout().rules(), [Rule::RisingDiagonal]);
    // The boxes stay beside a jigsaw's pieces, unless they are taken away.
    assert_eq!(one(".Shape~4x4.Jigsaw~0001011122232333").layout().houses().len(), 8 + 4 + 4);
    assert_eq!(one(".Shape~4x4.NoBoxes.Jigsaw~0001201122132333").layout().box_shape(), None);
}

#[test]
fn each_key_of_fpuzzles_has_its_meaning() {
    let arrow = json!({"cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C2"], ["R1C1", "R2C1"]]});
    for (keys, expected) in [
        (json!({"arrow": [arrow]}), "arrow circle r1c1 r1c2 r2c2 arrow circle r1c1 r1c2 r2c1"),
        (
            json!({"sandwichsum": [{"cell": "R2C5", "value": "0"}]}),
            "sandwich r2c4 r2c3 r2c2 r2c1 sum 0",
        ),
        (
            json!({"ratio": [{"cells": ["R1C1", "R1C2"], "value": "3"}]}),
            "black-dot r1c1 r1c2 ratio 3",
        ),
        (
            json!({"littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": 4}]}),
            "little-killer r1c2 r2c1 sum 4",
        ),
    ] {
        assert_eq!(constraints(&fpuzzles(keys)), expected);
    }
    let negative =
        one(&fpuzzles(json!({"nonconsecutive": true, "negative": ["xv"], "antiknight": false})));
    assert_eq!(negative.layout().rules(), [Rule::NegativeWhite, Rule::NegativeXv]);
}

#[test]
fn what_says_nothing_in_its_own_program_says_nothing_here() {
    let (pair, empty) = (["R1C1", "R1C2"], one(&fpuzzles(json!({}))));
    let clue = json!({"cell": "R0C3", "direction": "DL", "value": "0"});
    let mut entered = vec![vec![json!({}); 4]; 4];
    entered[0][0] = json!({"value": 4});
    let solved = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]];
    for keys in [
        json!({"xv": [{"cells": pair}], "littlekillersum": [clue], "successMessage": "No cage!"}),
        json!({"grid": entered}),
        json!({"grid": solved.map(|row| row.map(|value| json!({"value": value})))}),
    ] {
        assert_eq!(one(&fpuzzles(keys)), empty);
    }
    entered[0][0] = json!({"region": null});
    let line = json!([{"lines": [["R1C1", "R1C2", "R1C3"]]}]);
    let keys = json!({"grid": entered, "regionsumline": line});
    assert_eq!(constraints(&fpuzzles(keys)), "region-sum r1c2 r1c3");
    let twice = ".Quad~R2C2~1.Sandwich~5~R1.Quad~R2C2~3.Sandwich~0~R1";
    assert_eq!(one(twice), one(".Quad~R2C2~3.Sandwich~0~R1"));
}

#[test]
fn windows_and_disjoint_sets_follow_the_sides_usual_boxes() {
    let window = ".AllDifferent~R2C2~R2C3~R2C4~R3C2~R3C3~R3C4";
    assert_eq!(one(".Shape~6x6.Windoku"), one(&format!(".Shape~6x6{window}")));
    let sets = one(".Shape~4x4.NoBoxes.DisjointSets");
    let houses = Vec::from_iter(sets.layout().houses().iter().map(|house| house.cells()));
    assert!(houses.contains(&&[0, 2, 8, 10][..]) && !houses.contains(&&[0, 1, 4, 5][..]));
}

#[test]
fn a_number_in_a_constraint_may_be_spelled_as_other_programs_do() {
    for sum in ["28", "28.0", "\"28\"", "2.8e1"] {
        let cage = format!(r#"{{"type": "Cage", "cells": ["r1c1"], "sum": {sum}}}"#);
        assert_eq!(
            constraints(&format!(r#"{{"size": 9.0, "constraints": [{cage}]}}"#)),
            "cage r1c1 sum 28"
        );
    }
}

use super::*;
use crate::document::Document;
use nonet::grid::{ConstraintKind, DigitSet, Layout, Puzzle, Random, Shape};
use nonet_strategy::conformance::constrained_puzzles;

fn assert_reads_back(puzzle: &Puzzle) {
    let document = Document::default().with_puzzle(puzzle.view());
    let back = document.clone().open().map(|open| open.puzzle);
    assert!(
        back.as_ref().is_ok_and(|back| back == puzzle),
        "{}: {:?}",
        document.puzzle,
        back.err()
    );
}

#[test]
fn a_draft_of_any_size_or_shape_reads_back_however_few_its_givens() {
    let shapes = Shape::named().map(|(_, shape)| shape);
    let odd = [Shape::new(6, 9), Shape::new(9, 9).with_values(0..=8)];
    let squares = (1..=26).chain([35, 36, 49, 81]).map(Layout::builder);
    let mut random = Random::new(1);
    for layout in shapes.chain(odd).map(Shape::builder).chain(squares) {
        let layout = layout.build().unwrap();
        for count in [0, 1, 1, 1, 2, 2, 3, 5, 20] {
            let mut givens = vec![0; layout.cell_count()];
            for _ in 0..count {
                givens[random.below(layout.cell_count())] = 1 + random.below(layout.side()) as u8;
            }
            assert_reads_back(&Puzzle::new(layout.clone(), givens).unwrap());
        }
    }
}

#[test]
fn a_draft_with_any_rule_or_with_pencil_marks_reads_back() {
    for (&kind, seed) in ConstraintKind::ALL.iter().zip(0..) {
        constrained_puzzles(&[kind], 2, seed).iter().for_each(assert_reads_back);
    }
    for side in [4, 9, 16] {
        let mut marks = vec![DigitSet::up_to(side); side * side];
        marks[1] = DigitSet::up_to(3);
        assert_reads_back(&Puzzle::from_marks(Layout::with_side(side).unwrap(), marks).unwrap());
    }
}

#[test]
fn an_unreadable_record_keeps_its_place_and_names_its_line() {
    let text = format!("{CLASSIC}\n{}\n{CLASSIC}\n", &CLASSIC[1..]);
    let request = |index| json!({ "job": "read", "input": { "name": "a.txt" }, "index": index });
    let [second, third] = [1, 2].map(|index| try_ask(request(index), &text).unwrap());
    assert_eq!(second["cause"], "a.txt:2: found 80 cells, expected 81");
    assert_eq!((&third["count"], &third["document"]["puzzle"]), (&json!(3), &json!(CLASSIC)));
}

#[test]
fn letters_stay_letters() {
    let document = &read("AB.DC..BB.DADA.C")["document"];
    assert_eq!((&document["puzzle"], &document["symbols"]), (&json!(SMALL), &json!("ABCD")));
    assert_eq!(label(&ask(json!({ "job": "solve", "document": document }))["board"], "r1c3"), "C");
}

#[test]
fn an_export_reads_back_with_its_title_or_is_refused() {
    let text = r#"{"size": 4, "puzzle": "12.43..22.4141.3", "title": "<b>", "constraints":
        [{"type": "thermometer", "cells": ["r1c1", "r1c2"]}]}"#;
    let document = &read(text)["document"];
    let export = |format| {
        try_ask(
            json!({ "job": "export", "document": document, "format": format, "solved": false }),
            "",
        )
    };
    for format in ["json", "csv", "fpuzzles", "sudokupad"] {
        assert_eq!(
            &read(export(format).unwrap()["text"].as_str().unwrap())["document"],
            document,
            "{format}"
        );
    }
    assert!(export("svg").unwrap()["text"].as_str().unwrap().contains("&lt;b&gt;"));
    assert!(export("line").unwrap_err().contains("would lose"));
}

#[test]
fn the_benchmark_names_a_wrong_stored_solution_as_the_command_does() {
    let table = format!("puzzle,solution\n{SMALL},1234341223414123\n{SMALL},1234341223414132\n");
    let request = json!({ "job": "bench", "input": { "name": "a.csv" }, "strategies": ["dlx"], "limit": 2, "maxTimeMs": 50 });
    let warning = try_ask(request, &table).unwrap()["warnings"][0].take();
    assert!(
        warning.as_str().unwrap().starts_with("a.csv:3: the stored solution is wrong"),
        "{warning}"
    );
}

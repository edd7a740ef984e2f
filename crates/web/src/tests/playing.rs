use super::*;

fn play(document: &Value, action: Value) -> Value {
    ask(json!({ "job": "play", "document": document, "move": action }))
}

fn board(document: &Value) -> Value {
    ask(json!({ "job": "describe", "document": document }))["playBoard"].take()
}

#[test]
fn an_entry_strikes_the_marks_that_it_sees_and_erasing_it_shows_its_own_again() {
    let marked =
        play(&blank("4"), json!({ "move": "mark", "cells": cells("r1c1 r1c4 r4c4"), "digit": 2 }));
    let entered = play(&marked, json!({ "move": "enter", "cells": ["r1c1"], "digit": 2 }));
    let shown = board(&entered);
    assert_eq!(
        ["r1c1", "r1c4", "r4c4"].map(|cell| label(&shown, cell)),
        ["2", "empty", "candidates 2"]
    );
    let erased = play(&entered, json!({ "move": "erase", "cells": ["r1c1"] }));
    assert_eq!(label(&board(&erased), "r1c1"), "candidates 2");
}

#[test]
fn a_hint_names_a_wrong_entry_and_a_lost_mark() {
    let hint =
        |play| ask(json!({ "job": "hint", "document": { "puzzle": CLASSIC, "play": play } }));
    assert_eq!(hint("r1c1-1")["mistakes"], json!(["the entry 1 in r1c1 is wrong"]));
    assert_eq!(label(&hint("r1c1.1.8")["board"], "r1c1"), "candidates 1, 8, wrong cell");
}

#[test]
fn following_the_hints_solves_a_puzzle_with_pencil_marks_or_without() {
    let start = json!({ "puzzle": CLASSIC });
    for mut document in [play(&start, json!({ "move": "markAll" })), start] {
        for _ in 0..200 {
            let mut hint = ask(json!({ "job": "hint", "document": document }));
            assert_eq!(hint["mistakes"], json!([]));
            if hint["steps"] == json!([]) {
                break;
            }
            document = hint["after"].take();
        }
        assert_eq!(ask(json!({ "job": "describe", "document": document }))["isSolved"], true);
    }
}

#[test]
fn an_explanation_marks_each_step_and_ends_in_the_solution() {
    let frame =
        |step| ask(json!({ "job": "explain", "document": { "puzzle": SMALL }, "step": step }));
    assert_eq!(frame(0)["step"]["action"], "place 4 in r2c2");
    assert_eq!(label(&frame(0)["board"], "r2c2"), "candidates 4 placed, placed cell");
    assert_eq!((label(&frame(99)["board"], "r4c3"), &frame(99)["step"]), ("2", &Value::Null));
}

#[test]
fn every_traced_search_ends_on_the_solution() {
    let strategies = ["backtrack", "propagate", "dlx", "simd"];
    let plan = json!({ "document": { "puzzle": CLASSIC }, "strategies": strategies, "limit": 1, "maxSteps": 1_000_000 });
    let frames = ask(json!({ "job": "trace", "plan": plan, "step": 1_000_000 }));
    for frame in &frames.as_array().unwrap()[..3] {
        assert_eq!((&frame["status"], &frame["step"]), (&json!("solved"), &frame["steps"]));
        assert_eq!(
            frame["board"].as_str().unwrap().matches("class=\"digit ").count(),
            CLASSIC.matches('.').count()
        );
    }
    assert!(frames[3]["cause"].as_str().unwrap().starts_with("simd reports no steps"));
}

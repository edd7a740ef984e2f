//! Ratings, explanations and hints for puzzles with constraints.

use crate::support::{nonet, pipe};

#[test]
fn a_generated_killer_has_the_rating_asked_for_and_is_explained() {
    let flags = ["generate", "--killer", "--size", "6", "--rating", "medium", "--seed", "1"];
    let killer = nonet(&flags).exits(0).stdout;
    assert!(
        pipe(&killer, &["rate", "--full", "--format", "csv"]).exits(0).stdout.contains(",medium,")
    );
    let explained = pipe(&killer, &["explain"]).exits(0).stdout;
    assert!(explained.contains(" cage at r") && explained.contains("\nSolved in "), "{explained}");
    let hint = pipe(&killer, &["explain", "--next"]).exits(0).stdout;
    assert_eq!(hint.matches("): place ").count(), 1, "{hint}");
}

#[test]
fn a_constraint_decides_the_status() {
    // The houses alone leave two solutions, in which r1c1 and r1c2 are 1 and 2 either way round.
    let rate = |clue: &str| {
        pipe(format!(r#"{{"puzzle": "..343412..434321", "constraints": [{clue}]}}"#), &["rate"])
            .stdout
    };
    assert_eq!(rate(r#"{"type": "thermometer", "cells": ["r1c1", "r1c2"]}"#), "2.4 clue\n");
    assert_eq!(rate(r#"{"type": "cage", "cells": ["r1c1", "r1c2"], "sum": 3}"#), "multiple\n");
    assert_eq!(rate(r#"{"type": "cage", "cells": ["r1c1", "r1c2"], "sum": 4}"#), "unsolvable\n");
    assert_eq!(rate(r#"{"type": "cage", "cells": ["r1c3", "r1c4"], "sum": 4}"#), "invalid\n");
}

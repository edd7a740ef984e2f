//! Links that open in other programs.

use crate::support::{puzzles, try_read};
use nonet_formats::grid::{ConstraintKind, Puzzle, Rule};
use nonet_formats::{Extras, ReadOptions, Site, Value};
use nonet_strategy::conformance::{constrained_puzzles, oracle_solutions};

fn puzzle(text: &str) -> Puzzle {
    puzzles(text).remove(0)
}

fn with_constraints(side: usize, constraints: &str) -> Puzzle {
    puzzle(&format!(r#"{{"size": {side}, "constraints": [{constraints}]}}"#))
}

fn link(site: Site, puzzle: &Puzzle) -> Result<String, String> {
    let link = site.link(puzzle.view(), Extras::default());
    link.map(|link| link.address).map_err(|refusal| refusal.to_string())
}

/// The digits in the grid, since the cells outside may read back in another order.
fn solutions(puzzle: &Puzzle) -> Vec<Vec<u8>> {
    let mut all = oracle_solutions(puzzle.view(), usize::MAX);
    all.iter_mut().for_each(|cells| cells.truncate(puzzle.layout().grid_cell_count()));
    all.sort_unstable();
    all
}

/// The reader has no judge here, so it also finds no drawing or word of ours in doubt.
#[test]
fn a_link_has_the_same_solutions_under_every_rule_or_names_what_is_lacking() {
    let mut written = [0; 3];
    for (&kind, seed) in ConstraintKind::ALL.iter().zip(0..) {
        let mut has_iss_link = false;
        for original in constrained_puzzles(&[kind], 12, seed) {
            let expected = std::cell::LazyCell::new(|| solutions(&original));
            for (site, count) in Site::ALL.into_iter().zip(&mut written) {
                match link(site, &original) {
                    Ok(link) => {
                        let back = puzzle(&link);
                        assert!(
                            back == original || solutions(&back) == *expected,
                            "{kind}: {link}"
                        );
                        has_iss_link |= site == Site::Iss
                            && original.layout().constraint_kinds().contains(&kind);
                        *count += 1;
                    }
                    Err(why) if why.contains("the shape") => {
                        assert!(original.layout().shape().is_some())
                    }
                    Err(why) => {
                        assert!(
                            why.contains(kind.name()) || why.contains("no candidate"),
                            "{kind}: {why}"
                        );
                        assert!(
                            site != Site::Iss
                                || why.ends_with("connected")
                                || why.ends_with("choice"),
                            "{why}"
                        );
                    }
                }
            }
        }
        assert!(has_iss_link || kind == ConstraintKind::Connected, "{kind}");
    }
    assert!(written.iter().all(|&count| count > 250), "{written:?}");
}

#[test]
fn houses_and_pencil_marks_read_back_as_they_were() {
    let blank = |side: usize| ".".repeat(side * side);
    for text in [
        format!(r#"{{"puzzle": "{}", "rules": "x,windoku,disjoint-groups,anti-king"}}"#, blank(9)),
        format!(r#"{{"puzzle": "{}", "box": "1x1"}}"#, blank(4)),
        format!(r#"{{"puzzle": "{}", "regions": "aabbacbbaccdcddd"}}"#, blank(4)),
        format!("G.A1{}", &blank(16)[4..]),
        format!("1.3.{}", "1234".repeat(15)),
        blank(9),
    ] {
        let original = puzzle(&text);
        for site in Site::ALL {
            assert_eq!(puzzle(&link(site, &original).unwrap()), original, "{site:?}: {text}");
        }
    }
}

#[test]
fn a_setters_words_and_solution_read_back_without_our_sentences() {
    let original = with_constraints(4, r#"{"type": "renban", "cells": ["r1c1", "r3c3"]}"#);
    let solution = &oracle_solutions(original.view(), 1)[0];
    let (title, author, ruleset) = ("Été 数独 🧩", "A \"B\"", "Normal sudoku rules apply.");
    for site in [Site::FPuzzles, Site::SudokuPad] {
        let extras = Extras { title, author, ruleset, solution: Some(solution), is_solved: true };
        let link = site.link(original.view(), extras).unwrap();
        assert_eq!(link.scripted, &["renban"][..usize::from(site == Site::FPuzzles)]);
        let record = try_read(link.address.as_bytes(), &ReadOptions::new()).unwrap().remove(0);
        assert_eq!((record.puzzle(), record.solution()), (Ok(&original), Some(Ok(&solution[..]))));
        let values = Vec::from_iter(record.columns().iter().map(|column| column.value().clone()));
        assert_eq!(values[..3], [title, author, ruleset].map(Value::from));
    }
}

#[test]
fn a_drawing_or_a_sentence_of_a_rule_that_is_not_stated_is_in_doubt() {
    let start = format!(r#"{{"size":4,"grid":[{}]"#, ["[{},{},{},{}]"; 4].join(","));
    let renban = r#","renban":[{"lines":[["R1C1","R1C2"]]}]"#;
    let is_read = |keys: &str| {
        let text = format!("{start}{keys}}}");
        try_read(text.as_bytes(), &ReadOptions::new()).unwrap()[0].puzzle().is_ok()
    };
    for shown in [
        r#","line":[{"lines":[["R1C1","R1C2"]],"fromConstraint":"Renban"}]"#.to_owned(),
        format!(r#","ruleset":"{}""#, ConstraintKind::Renban.meaning()),
    ] {
        assert!(is_read(&format!("{renban}{shown}")) && !is_read(&shown), "{shown}");
    }
}

#[test]
fn a_refusal_names_what_the_site_lacks() {
    let lunch = r#"{"type": "lunchbox", "cells": ["r1c1", "r1c2"], "sum": 0},
        {"type": "modular", "cells": ["r1c1", "r1c2"], "modulus": 2}"#;
    let dotted = with_constraints(4, r#"{"type": "black-dot", "cells": ["r1c1", "r1c2"]}"#);
    let dotted = dotted.layout().to_builder().rule(Rule::NonConsecutive).build().unwrap();
    for (site, puzzle, expected) in [
        (
            Site::SudokuPad,
            with_constraints(4, lunch),
            "SudokuPad lacks the rules modular and lunchbox",
        ),
        (Site::FPuzzles, Puzzle::empty(dotted), "f-puzzles lacks the rule non-consecutive"),
        (Site::FPuzzles, puzzle(&".".repeat(625)), "f-puzzles lacks the size 25x25;"),
        (
            Site::Iss,
            puzzle(r#"{"shape": "samurai"}"#),
            "Interactive Sudoku Solver lacks the shape samurai;",
        ),
    ] {
        let refusal = link(site, &puzzle).unwrap_err();
        assert!(refusal.starts_with(expected), "{refusal}");
    }
}

/// Our reader takes the named item in each of these cases, so a round trip would not show the fault.
#[test]
fn what_interactive_sudoku_solver_would_refuse_by_name_is_written_in_general_rules() {
    for (constraint, expected) in [
        (r#""between", "cells": ["r1c1", "r1c2", "r1c3"]"#, ".Between~R1C1~R1C2~R1C3"),
        (r#""between", "cells": ["r1c1", "r1c2"]"#, ""),
        (r#""entropic", "cells": ["r1c1", "r1c2"]"#, ".Pair~emH~_entropic~R1C1~R1C2"),
        (r#""little-killer", "cells": ["r4c2", "r3c1"], "sum": 5"#, ".LittleKiller~5~R3C1"),
        (r#""little-killer", "cells": ["r1c4"], "sum": 3"#, ".Sum~3~R1C4"),
        (r#""cage", "cells": ["r1c1"], "sum": 0"#, ".Sum~0~R1C1"),
        (r#""odd", "cell": "r1c1""#, ".~R1C1_1_3"),
        (r#""odd", "cell": "r1c1"}, {"type": "even", "cell": "r1c1""#, ".~R1C1_1_3.Sum~-1~R1C1"),
        (r#""regex", "cells": ["r1c1"], "pattern": "[15]""#, ".NFA~"),
        (r#""sum", "cells": ["r1c1", "r1c2"], "weights": [1000, 1], "sum": 2003"#, ".NFA~"),
        (r#""sum-line", "cells": ["r1c1", "r1c2"], "sum": 31"#, ".Sum~-1~R1C1"),
    ] {
        let original = with_constraints(4, &format!(r#"{{"type": {constraint}}}"#));
        let link = link(Site::Iss, &original).unwrap();
        let items = link.split_once(".Shape~4x4").unwrap().1;
        assert!(
            items.contains(expected) && (!expected.is_empty() || !items.contains("Between")),
            "{items}"
        );
        assert_eq!(solutions(&puzzle(&link)), solutions(&original), "{items}");
    }
    for (items, name) in [
        (".Shape~4x4~0-3.Sandwich~1~R1", "Sandwich"),
        (".Shape~4x4~1-4~Raw.LittleKiller~6~R1C1", "LittleKiller"),
        (".Shape~4x4.AntiTaxicab.Cage~3~R1C1~R1C2", "AntiTaxicab"),
        (".Shape~4x4.Skyscraper~R1~5", "Skyscraper"),
        (".Shape~4x4.Or.RellikCage~3~R1C1~R2C3.~R1C1_1.End", "RellikCage"),
    ] {
        assert!(!link(Site::Iss, &puzzle(items)).unwrap().contains(name), "{items}");
    }
}

#[test]
fn the_address_of_the_web_page_holds_its_puzzle_with_every_rule() {
    let json = r#"{"puzzle": "12.43..22.4141.3", "rules": "anti-king"}"#;
    let field = "%7B%22puzzle%22%3A+%2212.43..22.4141.3%22%2C+%22rules%22%3A+%22anti-king%22%7D";
    let address =
        format!("https://example.org/a/#nonet={field}&title=A+%26+B&play=r1c3-3&view=set");
    let record = try_read(address.as_bytes(), &ReadOptions::new()).unwrap().remove(0);
    assert_eq!(record.puzzle(), Ok(&puzzle(json)));
    assert_eq!(record.columns()[0].value().to_text().unwrap(), "A & B");

    for field in ["", "123", "x%23nonet=12.43..22.4141.3"] {
        let address = format!("https://example.org/#nonet={field}");
        let read = try_read(address.as_bytes(), &ReadOptions::new());
        assert!(read.is_err() || read.unwrap()[0].puzzle().is_err(), "{field}");
    }
}

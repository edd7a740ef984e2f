//! Puzzles with cages, lines and dots, through the commands.

use crate::support::{nonet, pipe, shared};
use std::fs;

const THERMO: &str = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.~R2C1_3~R3C1_2~R3C2_3";

#[test]
fn each_command_honours_a_constraint_or_refuses() {
    assert_eq!(pipe(THERMO, &["solve", "--unique"]).exits(0).lines(), ["1234341223414123"]);
    for command in [&["solve", "-s", "simd"][..], &["canon"], &["export", "--to", "sql"]] {
        assert!(pipe(THERMO, command).exits(1).stdout.contains("unsupported"), "{command:?}");
    }
    for command in ["convert", "shuffle", "minimize"] {
        let json = pipe(THERMO, &[command, "--format", "json"]).exits(0).stdout;
        assert!(json.contains("thermometer"));
        assert_eq!(pipe(json, &["count"]).exits(0).lines(), ["1"], "{command}");
    }
    pipe(THERMO, &["convert", "--format", "line"]).says("loses the constraints");
    let broken = pipe(format!("{THERMO}~R1C2_4~R1C3_2"), &["check"]).exits(1);
    assert_eq!(broken.lines(), ["invalid the thermometer rule is broken at r1c2 r1c3"]);
}

#[test]
fn rules_that_need_no_cells_come_by_flag() {
    let count = nonet(&["count", "--rules", "anti-knight", "--puzzle", super::EMPTY_SMALL]);
    assert_eq!(count.exits(0).lines(), ["24"]);
}

#[test]
fn what_is_generated_reads_back_with_no_flag() {
    for flags in [
        &["--killer"][..],
        &["--jigsaw", "--size", "6"],
        &["--killer", "--size", "6", "--format", "csv"],
    ] {
        let made = nonet(&[&["generate", "--count", "2", "--seed", "1"], flags].concat()).exits(0);
        assert_eq!(pipe(made.stdout, &["count"]).exits(0).lines(), ["1", "1"], "{flags:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn published_puzzles_have_their_published_solutions() {
    let path = |name: &str| shared(&format!("corpus/constraints/{name}"));
    let quick = ["killers-janko", "killers-tarek", "killers-forum", "iss", "fpuzzles"];
    let others = [("auto", "killers-hardest"), ("sat", "killers-janko"), ("dlx", "killers-janko")];
    for (strategy, name) in quick.map(|name| ("auto", name)).into_iter().chain(others) {
        let puzzles = path(&format!("{name}.txt"));
        let run = nonet(&["solve", "--unique", "--format", "numbers", "-s", strategy, &puzzles]);
        assert!(
            run.exits(0).stdout == fs::read_to_string(path(&format!("{name}.solutions"))).unwrap(),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_rule_of_the_peer_is_honoured_or_refused_by_name() {
    let read =
        |name: &str| fs::read_to_string(shared(&format!("corpus/constraints/{name}"))).unwrap();
    let (puzzles, solutions) = (read("iss-wide.txt"), read("iss-wide.solutions"));
    for ((puzzle, solution), line) in puzzles.lines().zip(solutions.lines()).zip(1..) {
        let solve = || pipe(puzzle, &["solve", "--unique", "--format", "numbers"]);
        match line {
            _ if puzzle.contains("ChaosConstruction") => drop(solve().says("ChaosConstruction")),
            // These take seconds, even when optimised.
            95 | 169 => {}
            // It has further solutions, which the peer accepts as givens but does not find.
            152 => assert_eq!(pipe(puzzle, &["count"]).lines(), ["201"]),
            _ => assert_eq!(solve().exits(0).lines(), [solution], "line {line}"),
        }
    }
}

/// The counts are those of Interactive Sudoku Solver.
#[test]
fn its_items_mean_what_they_mean_to_the_other_program() {
    for (items, count) in [
        ("4x4.Skyscraper~R1~2~2", "72"),
        ("4x4.HiddenSkyscraper~R2~~2", "96"),
        ("4x4.NumberedRoom~C2~3~", "48"),
        ("4x4.FullRank~R1~6~", "9"),
        ("4x4.FullRank~R1~5~.FullRankTies~any", "27"),
        ("4x4.Indexing~R~R1C1~R2C2", "80"),
        ("4x4.ValueIndexing~R1C1~R2C2~R2C3~R3C3~R4C4", "72"),
        ("4x4.Lunchbox~2~R1C1~R2C2~R3C3", "24"),
        ("4x4.Lockout~1~R1C1~R2C2~R3C3", "96"),
        ("4x4.Zipper~R1C1~R2C2~R3C3", "36"),
        ("4x4.DoubleArrow~R1C1~R2C2~R2C3~R3C3", "76"),
        ("4x4.SumLine~5~R1C2~R1C3~R2C3~R2C2~LOOP", "96"),
        ("4x4.Modular~2~R1C1~R1C2~R2C3", "96"),
        ("4x4.EqualityCage~R1C2~R1C3", "96"),
        ("4x4.CountingCircles~R1C1~R2C2~R3C3", "12"),
        ("4x4.CountDistinct~R1C1~R2C2~R3C3~R2C3", "72"),
        ("4x4.ContainExact~1_1~R1C1~R2C3~R3C2", "36"),
        ("4x4.LookAndSay~21~R1C1~R2C3~R3C2", "36"),
        ("4x4.SameValues~2~R1C1~R1C2~R3C2~R3C3", "24"),
        ("4x4.EqualSum~R1C1~R1C2~-~R3C3", "24"),
        ("4x4.ConnectedValues~~1_2_3", "216"),
        ("4x4.Sum~3_=_2_-1~R1C1~R3C3", "36"),
        ("4x4.Var~A~~1.Arrow~VA~R1C1~R3C3", "108"),
        ("4x4.Or.Thermo~R1C1~R1C2~R1C3.And.Cage~3~R4C1~R4C2.~R2C2_4.End.End", "56"),
        ("4x4~0-3.PillArrow~2~R1C1~R1C2~R2C3~R3C3", "36"),
        ("2x4~5.Thermo~R1C1~R1C2~R1C3~R1C4", "100"),
        ("2x2~1-3~Raw.Whisper~2~R1C1~R1C2", "18"),
    ] {
        assert_eq!(pipe(format!(".Shape~{items}"), &["count"]).lines(), [count], "{items}");
    }
}

#[test]
fn a_person_can_write_a_new_rule() {
    for (rule, count) in [
        (r#""type": "regex", "cells": ["r1c1", "r1c2", "r1c3"], "pattern": "[12]+4""#, "24"),
        (r#""type": "pairs", "cells": ["r1c1", "r1c2"], "allowed": [[1, 2], [4, 1]]"#, "48"),
        (r#""type": "sum", "cells": ["r1c1", "r1c2"], "weights": [2, -1.0], "sum": "0""#, "48"),
        (r#""type": "regex", "cells": ["r1c1", "r1c2"], "pattern": "12""#, "24"),
    ] {
        let puzzle = format!(r#"{{"size": 4, "constraints": [{{{rule}}}]}}"#);
        assert_eq!(pipe(puzzle, &["count"]).exits(0).lines(), [count], "{rule}");
    }
}

#[test]
fn a_short_text_cannot_ask_for_unbounded_work() {
    let cells = Vec::from_iter((0..81).map(|at| format!("r{}c{}", 1 + at / 9, 1 + at % 9)));
    let regex = |pattern: &str| {
        format!(
            r#"{{"constraints": [{{"type": "regex", "cells": {cells:?}, "pattern": "{pattern}"}}]}}"#
        )
    };
    let copies = ".Replicate~_____________H";
    for text in [
        regex("((1{100}){100}){100}"),
        format!("{}.Thermo~R1C1~R1C2{}", ".Or".repeat(5000), ".End".repeat(5000)),
        format!(".Shape~16x16{}.Thermo~R1C1~R1C2{}", copies.repeat(8), ".End".repeat(8)),
        format!(".Shape~16x16.CountDistinct{}", "~R1C1~R2C5~R3C9~R5C2~R6C6".repeat(8)),
        ".Var~A~~99999999.AntiKing".to_owned(),
        r#"{"shape": {"grids": ["r1c1", "r9999c9999"]}, "rules": "x"}"#.to_owned(),
    ] {
        assert_eq!(pipe(&text, &["check"]).exits(1).lines(), ["unreadable"], "{:.60}", text);
    }
}

#[test]
fn a_constraint_string_may_be_quoted_or_start_with_an_empty_item() {
    for text in [format!("puzzle\n\"{THERMO}\"\n"), format!(".{THERMO}")] {
        assert_eq!(pipe(&text, &["count"]).exits(0).lines(), ["1"], "{text}");
    }
}

#[test]
fn a_refusal_that_no_strategy_would_change_advises_none() {
    let puzzle = ["--rules", "anti-knight", "--puzzle", "1..............."];
    let run = nonet(&[&["export", "--to", "sql"][..], &puzzle].concat()).exits(1);
    assert!(run.stdout.contains("unsupported") && !run.stderr.contains("-s auto"), "{run:?}");
}

#[test]
fn the_help_names_every_rule() {
    let help = nonet(&["solve", "--help"]).exits(0).stdout;
    let words: Vec<&str> = help.split([' ', ',', '\n']).collect();
    for rule in nonet::grid::Rule::ALL {
        assert!(words.contains(&rule.name()), "{}", rule.name());
    }
}

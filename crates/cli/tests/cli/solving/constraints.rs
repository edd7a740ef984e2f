//! Puzzles with cages, lines and dots, through the commands.

use crate::support::{nonet, pipe, shared};
use std::fs;

const THERMO: &str = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.~R2C1_3~R3C1_2~R3C2_3";

#[test]
fn each_command_honours_a_constraint_or_refuses() {
    assert_eq!(pipe(THERMO, &["solve", "--unique"]).exits(0).lines(), ["1234341223414123"]);
    for command in [
        &["solve", "-s", "simd"][..],
        &["rate"],
        &["explain"],
        &["canon"],
        &["export", "--to", "sql"],
    ] {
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
    for (name, count) in [("iss-other-rules.txt", 37), ("fpuzzles-other-rules.txt", 5)] {
        assert_eq!(nonet(&["solve", &path(name)]).exits(1).lines(), vec!["unreadable"; count]);
    }
}

#[test]
fn a_refusal_that_no_strategy_would_change_advises_none() {
    let puzzle = ["--rules", "anti-knight", "--puzzle", "1..............."];
    for command in ["rate", "rate --full", "explain", "explain --full", "export --to sql"] {
        let words: Vec<&str> = command.split(' ').chain(puzzle).collect();
        let run = nonet(&words).exits(1);
        assert!(run.stdout.contains("unsupported") && !run.stderr.contains("-s auto"), "{run:?}");
    }
}

#[test]
fn the_help_names_every_rule() {
    let help = nonet(&["solve", "--help"]).exits(0).stdout;
    let words: Vec<&str> = help.split([' ', ',', '\n']).collect();
    for rule in nonet::grid::Rule::ALL {
        assert!(words.contains(&rule.name()), "{}", rule.name());
    }
}

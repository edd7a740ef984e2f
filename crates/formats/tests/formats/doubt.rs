//! Records that hold something which may be a rule, and those that must not seem to.

use crate::support::*;
use nonet_formats::grid::Rule;
use nonet_formats::{Chunk, Format, ReadOptions, Reader, Records};
use serde_json::json;

/// A 4×4 with one solution, that solution, and a 4×4 with several.
const UNIQUE: &str = "12.43..22.4141.3";
const ITS_SOLUTION: &str = "1234341223414123";
const OPEN: &str = "1234............";

/// More records than are read before the fast path takes over.
const MANY: usize = 30;

/// So many records of `puzzle` with one more value, as JSON Lines and as CSV.
fn with_column(puzzle: &str, name: &str, value: &str) -> [String; 2] {
    let text = serde_json::from_str(value).unwrap_or_else(|_| value.to_owned());
    let row = format!("{puzzle},\"{}\"\n", text.replace('"', "\"\""));
    let row = if text.contains([',', '"', '\n']) { row } else { row.replace('"', "") };
    let json = format!("{{\"puzzle\": {puzzle:?}, {name:?}: {value}}}\n");
    [json.repeat(MANY), format!("puzzle,{name}\n{}", row.repeat(MANY))]
}

#[test]
fn a_record_in_doubt_is_read_only_if_it_has_one_solution() {
    for (name, value) in [
        ("rules", r#""Each row starts with a smaller digit than it ends with.""#),
        ("description", r#""Good luck!""#),
        ("special_rule", r#""ripple""#),
        ("type", r#""snake""#),
        ("comment", r#""It is an anti-knight puzzle""#),
        ("no_adj_consec", "true"),
        ("antiBishop", "1"),
        ("kings_move", "true"),
        ("target_sums", r#""3 4 5 6 7""#),
        ("snakes", "[[0, 1, 10], [40, 49]]"),
        ("visual_elements", r#"[{"kind": "circle", "at": 3}]"#),
        ("outside_clues", r#"{"top": 7}"#),
        ("pills", r#""r1c1 r2c1""#),
        ("zones", r#""aabbacbbaccdcddd""#),
        ("zones", "[[5, 5, 6, 6], [5, 7, 6, 6], [5, 7, 7, 7], [7, 8, 8, 8]]"),
    ] {
        for (puzzle, options, refusal) in [
            (UNIQUE, judged(), None),
            (OPEN, judged(), Some("has several solutions")),
            ("12....3...4.....", judged(), Some("has no solution")),
            (OPEN, judged().ignore_unknown(true), None),
            (UNIQUE, ReadOptions::new(), Some("cannot tell")),
            (PUZZLE, ReadOptions::new(), Some("cannot tell")),
        ] {
            for text in with_column(puzzle, name, value) {
                let read = outcomes_with(&text, &options);
                let is_right = |outcome: &String| match refusal {
                    Some(refusal) => outcome.contains(name) && outcome.contains(refusal),
                    None => outcome == puzzle,
                };
                assert!(read.len() == MANY && read.iter().all(is_right), "{text:.200} {read:?}");
            }
        }
    }
}

#[test]
fn its_one_solution_must_be_the_stored_one() {
    let digits = |text: &str| Vec::from_iter(text.bytes().map(|byte| byte - b'0'));
    let cell = |c: char| c.to_digit(10).map_or(json!({}), |n| json!({"value": n, "given": true}));
    let cells = Vec::from_iter(UNIQUE.chars().map(cell));
    for (stored, expected) in [(ITS_SOLUTION, UNIQUE), ("4321214334121234", "not the stored one")] {
        let grid = Vec::from_iter(cells.chunks(4));
        for (header, row) in [
            ("puzzle,solution,rules\n", format!("{UNIQUE},{stored},Mind the gap")),
            ("", json!({"puzzle": UNIQUE, "answer": stored, "tricky": true}).to_string()),
            ("", format!("{UNIQUE} {stored} with thermometers")),
            (
                "",
                json!({"size": 4, "grid": grid, "text": [0], "solution": digits(stored)})
                    .to_string(),
            ),
        ] {
            let read =
                outcomes_with(header.to_owned() + &format!("{row}\n").repeat(MANY), &judged());
            assert!(read.iter().all(|outcome| outcome.contains(expected)), "{row} {read:?}");
        }
    }
}

#[test]
fn ordinary_columns_raise_no_doubt() {
    let reply = json!("Row 1 needs a 2.\nNo diagonal rule applies. ".repeat(9)).to_string();
    for (name, value) in [
        ("id", r#""windoku-17""#),
        ("source", r#""https://example.com/killer""#),
        ("rules", r#""Normal sudoku rules apply.""#),
        ("type", r#""9x9""#),
        ("mode", r#""very hard""#),
        ("symmetry", r#""diagonal""#),
        ("unique", "true"),
        ("is_correct", "true"),
        ("tags", r#"["easy", "daily"]"#),
        ("shape", "[3, 3]"),
        ("empty_cells", "[[0, 1], [1, 2]]"),
        ("steps", r#"[{"technique": "single", "cells": [3]}]"#),
        ("messages", r#"[{"role": "user", "content": "No cages here"}]"#),
        ("used_rules", r#"["naked single"]"#),
        ("prompt", r#""Solve it. The diagonals do not matter.""#),
        ("some_model", &reply),
        ("some_model", "[[1, 2, 3, 4], [3, 4, 1, 2], [2, 3, 4, 1], [4, 1, 2, 3]]"),
        ("why", r#""a pair in r1c1, r1c2""#),
        ("cages", "[]"),
        ("antiknight", "false"),
        ("whatever", "17"),
        // These are among those that nonet writes.
        ("cells", r#""r1c1 r1c2""#),
        ("removes", r#""r1c1=2 r1c2=2""#),
        ("faults", r#""the cage rule is broken at r1c1 r1c2""#),
        ("at_least", "true"),
        ("nonet_minimal", &format!("\"{:0<81}\"", "F<")),
    ] {
        for text in with_column(PUZZLE, name, value) {
            assert_all_read(MANY, std::slice::from_ref(&text));
            assert!(puzzles(&text).iter().all(|puzzle| puzzle.layout().is_classic()), "{text}");
        }
    }
    let nested = json!({"puzzle": PUZZLE, "metadata": {"num_empty": 40, "origin": {"site": "a"}}});
    assert_all_read(
        1,
        &[nested.to_string(), format!("a1 {PUZZLE} 4.5 by Ann, x, diagonal symmetry")],
    );
}

#[test]
fn a_rule_that_turns_up_in_a_late_row_counts() {
    for (usual, late) in [("", "r1c1 r2c1"), ("false", "true"), ("fine", "has cages")] {
        let rows = format!("{PUZZLE},{usual}\n").repeat(MANY);
        let read = outcomes(format!("puzzle,pills\n{rows}{PUZZLE},{late}\n"));
        assert!(read[MANY - 1] == PUZZLE && read[MANY].contains("\"pills"), "{read:?}");
    }
}

#[test]
fn a_rules_name_is_applied_wherever_it_stands() {
    let line = format!("{PUZZLE}\n");
    let mut texts = vec![
        format!("Rules: anti-knight\n{}", line.repeat(MANY)),
        format!(".AntiKnight\n{}", line.repeat(MANY)),
        format!("Anti-Knight Sudoku\n{}", line.repeat(MANY)),
        format!("{PUZZLE} # anti-knight\n").repeat(MANY),
        format!("{PUZZLE}\n\nVariant: Anti-Knight Sudoku\n"),
    ];
    for after in
        [" .AntiKnight", ".AntiKnight", ",4.5,anti-knight", &format!(" {SOLUTION} AntiKnight")]
    {
        texts.push(format!("{PUZZLE}{after}\n").repeat(MANY));
    }
    texts.extend(with_column(PUZZLE, "tags", r#"["hard", "anti-knight"]"#));
    texts.extend(with_column(PUZZLE, "special", r#""anti_knight""#));
    for text in texts {
        for puzzle in puzzles(&text) {
            let found = (puzzle.to_string(), puzzle.layout().rules());
            assert_eq!(found, (PUZZLE.to_owned(), &[Rule::AntiKnight][..]), "{text:.200}");
        }
    }
}

#[test]
fn a_comment_that_states_a_rule_is_a_doubt() {
    let are_read = |text: String| {
        let records = try_read(text.as_bytes(), &judged()).unwrap();
        Vec::from_iter(records.iter().map(|record| record.puzzle().is_ok()))
    };
    for comment in [
        "# anti-knight",
        "% Rules: x",
        "// rules: No two neighbours add up to 5.",
        "# Anti-knight puzzles",
        "# From a book of killers",
    ] {
        assert_eq!(are_read(format!("{comment}\n{OPEN}\n{UNIQUE}\n")), [false, true], "{comment}");
        assert_eq!(are_read(format!("{OPEN}\n{comment}\n")), [false], "{comment}");
        assert_eq!(are_read(format!("{comment}\n1234\n....\n....\n....\n")), [false], "{comment}");
    }
    for comment in
        ["# Rules: classic", "# .AntiKnight", "# See https://example.org/killer", "# Level: 3"]
    {
        assert_eq!(are_read(format!("{comment}\n{OPEN}\n")), [true], "{comment}");
    }
}

#[test]
fn a_word_for_a_rule_that_the_puzzle_has_is_no_doubt() {
    let thermometer = json!([{"type": "thermometer", "cells": ["r1c1", "r1c2"]}]);
    for (title, is_read) in [
        ("My first thermo", true),
        ("Anti-knight thermometers", true),
        ("Thermo and arrow", false),
        ("Anti-king thermo", false),
        ("Killer", false),
    ] {
        let object =
            json!({"title": title, "size": 4, "rules": "anti-knight", "constraints": thermometer});
        for text in
            [object.to_string(), format!("# {title}\n{OPEN} .AntiKnight.Thermo~R1C1~R1C2\n")]
        {
            let records = try_read(text.as_bytes(), &ReadOptions::new()).unwrap();
            assert_eq!(records[0].puzzle().is_ok(), is_read, "{text}");
        }
    }
    let text = format!("# Rules: x\n{}", format!("{OPEN}\n").repeat(MANY));
    assert_eq!(puzzles_with(text, &ReadOptions::new().rules([Rule::X])).len(), MANY);
}

#[test]
fn a_line_that_is_applied_is_not_called_skipped() {
    for (line, warnings) in [("Rules: x", 0), ("Level: easy", 1)] {
        let (text, mut chunk, mut records) =
            (format!("{OPEN}\n{line}\n"), Chunk::new(), Records::new());
        let (mut reader, mut found) = (Reader::new(text.as_bytes(), &judged()).unwrap(), 0);
        while reader.read_chunk(&mut chunk).unwrap() {
            chunk.parse_into(&mut records);
            found += records.warnings().len();
        }
        assert_eq!(found, warnings, "{line}");
    }
}

#[test]
fn a_rule_between_puzzles_goes_to_the_next_only_under_headings() {
    let headed = format!("Rules: x\n{OPEN}\n\nRules: classic\n{OPEN}\n\nRules: windoku\n{OPEN}\n");
    let rules = puzzles(headed.repeat(MANY)).into_iter().map(|one| one.layout().rules().to_vec());
    assert!(
        rules.eq([vec![Rule::X], vec![], vec![Rule::Windoku]].into_iter().cycle().take(3 * MANY))
    );

    let read = |text: String| try_read(text.as_bytes(), &judged()).unwrap();
    let between = read(format!("{OPEN}\nRules: x\n{OPEN}\n{OPEN}\n"));
    assert!(between.iter().map(|record| record.puzzle().is_ok()).eq([false, false, true]));
    let footer = read(format!("{OPEN}\n{OPEN}\nRules: x\n"));
    assert!(footer[2].puzzle().unwrap_err().to_string().contains("put it before them"));
    // A slow pipe has had the puzzle answered by the time that its rule arrives.
    let late = try_read(Trickle(format!("{PUZZLE}\n.AntiKnight\n").as_bytes(), 5), &judged());
    assert!(late.unwrap()[1].puzzle().unwrap_err().to_string().contains(".AntiKnight"));
}

#[test]
fn regions_may_follow_the_givens() {
    let regions =
        "111112222111122222333334444333344444555556666555566666777778888777788888999999999";
    for (puzzle, regions) in [(OPEN, "1122132213343444"), (PUZZLE, regions)] {
        let expected = puzzles_with(puzzle, &ReadOptions::new().regions(regions.to_owned()));
        for gap in [" ", "   ", "", ",", "\n"] {
            let text = format!("{puzzle}{gap}{regions}\n").repeat(MANY);
            assert_eq!(puzzles(&text), vec![expected[0].clone(); MANY], "{text:.200}");
            assert!(
                !convert(text.as_bytes(), &ReadOptions::new(), Format::Csv).0.contains("solution")
            );
        }
    }
}

#[test]
fn givens_may_be_left_out_but_not_lost() {
    let [empty] = puzzles(r#"{"size": 4, "rules": "x"}"#).try_into().unwrap();
    assert_eq!((empty.givens(), empty.layout().rules()), (&[0; 16][..], &[Rule::X][..]));
    let odd = json!([{"type": "odd", "cell": "r1c1"}]);
    let mistyped = json!({"size": 4, "puzle": &OPEN[..15], "constraints": odd});
    assert_outcomes(mistyped.to_string(), &["found no puzzle among"]);
}

#[test]
fn the_marks_of_a_saved_game_constrain_nothing() {
    let game = "1 u2 34 4\n1234 4 12 23\n23 23 1234 1\n234 1 23 23\n";
    let [puzzle] = puzzles(game).try_into().unwrap();
    assert_eq!((&*puzzle.to_string(), puzzle.view().marks()), ("1..4.4.....1.1..", None));
    assert!(puzzles(game.replace("u2", "23"))[0].view().marks().is_some());
}

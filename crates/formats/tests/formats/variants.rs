//! Puzzles with constraints: the four formats made for them, and our own tables.

use crate::support::{PUZZLE, SOLUTION, convert, judged, puzzles_with, try_read};
use nonet_formats::grid::{ConstraintKind, Puzzle, Rule};
use nonet_formats::{Columns, Format, Losses, ReadOptions, Unreadable, Writer};
use nonet_strategy::conformance::constrained_puzzles;
use serde_json::{Value, json};

/// `{"size":4,"grid":[[{"value":1,"given":true},{},{},{}],…],"antiking":true}`, packed.
const PACKED: &str = "N4IgzglgXgpiBcAWANCA5gJwgEwQbT1ADcBDAGwFc54BGVNCImAOwQBcMqBfZYHv3lwC6yQv3GCRYwTL5SBC8UJEgSzNhADWEZmnacYXIA==";

fn one(text: &str) -> Puzzle {
    let [puzzle] = puzzles_with(text, &ReadOptions::new()).try_into().unwrap();
    puzzle
}

/// The constraints of the puzzle, with a space between each two words of their JSON.
fn constraints(text: &str) -> String {
    let json = serde_json::to_string(one(text).layout().constraints()).unwrap();
    let words = json.split(|c: char| !c.is_alphanumeric() && c != '-');
    words.filter(|word| !["", "type", "cells"].contains(word)).collect::<Vec<_>>().join(" ")
}

fn cause(text: &str, options: &ReadOptions) -> Unreadable {
    let [record] = try_read(text.as_bytes(), options).unwrap().try_into().unwrap();
    record.into_puzzle().unwrap_err()
}

fn short_killer(start: &str) -> String {
    format!("{start:0<81}")
}

fn jsudoku(head: &str, start: &[u32]) -> String {
    let numbers = start.iter().chain(&[0; 81]).take(81);
    numbers.fold(head.to_owned(), |text, number| format!("{text}{number}:"))
}

/// An empty 4×4 with these further keys.
fn fpuzzles(keys: Value) -> String {
    let mut puzzle = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
    puzzle.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    puzzle.to_string()
}

#[test]
fn the_four_formats_say_the_same() {
    let cage = "cage r1c1 r1c2 r2c1 sum 15";
    assert_eq!(constraints(&short_killer("F<0000000^")), cage);
    let mut numbers = [0; 10];
    [0, 1, 9].into_iter().for_each(|cell| numbers[cell] = 256 * 15 + 7);
    assert_eq!(constraints(&jsudoku("3x3::k:", &numbers)), cage);
    assert_eq!(one(&jsudoku("3x3:d:k:", &numbers)).layout().rules(), [Rule::X]);
    assert_eq!(constraints(".Cage~15~R1C1~R1C2~R2C1"), cage);
    assert_eq!(constraints("https://example.com/?q=.Cage%7E15~R1C1~R1C2~R2C1&mode=all"), cage);
    let keys = json!({"killercage": [{"cells": ["R1C1", "R1C2", "R2C1"], "value": "15"}]});
    assert_eq!(constraints(&fpuzzles(keys.clone())), cage);
    let pretty = format!("{:#}", fpuzzles(keys).parse::<Value>().unwrap());
    assert_eq!(constraints(&pretty), cage);
}

#[test]
fn text_after_a_killer_is_a_note_on_a_line_and_refused_in_its_field() {
    for killer in [short_killer("F<0000000^"), jsudoku("3x3::k:", &[256 * 3, 256 * 3])] {
        for gap in [" ", ",", ";", "\t"] {
            assert_eq!(one(&format!("{killer}{gap}easy")), one(&killer), "{gap:?}");
        }
        let table = format!("id,puzzle\n1,{killer} # easy\n2,{killer} odd\n");
        let [first, second] =
            try_read(table.as_bytes(), &ReadOptions::new()).unwrap().try_into().unwrap();
        assert_eq!(first.into_puzzle().unwrap(), one(&killer));
        let cause = second.into_puzzle().unwrap_err().to_string();
        assert!(cause.contains("\"odd\" after the puzzle"), "{cause}");
    }
}

#[test]
fn a_packed_puzzle_is_read_bare_in_links_and_in_tables() {
    let escaped = PACKED.replace('+', "%2B").replace('/', "%2F");
    for text in [
        PACKED.to_owned(),
        format!("https://www.f-puzzles.com/?load={PACKED}"),
        format!("https://example.org/solver/?load={PACKED}"),
        format!("https://sudokupad.app/fpuzzles{escaped}?setting-nogrid=1"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuz{escaped}"),
        format!("title,puzzle\nfirst,{PACKED}"),
        json!({"title": "first", "puzzle": PACKED}).to_string(),
    ] {
        let puzzle = one(&text);
        assert_eq!(puzzle.to_string(), "1...............", "{text}");
        assert_eq!(puzzle.layout().rules(), [Rule::AntiKing]);
    }
}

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
fn drawings_and_descriptions_are_named_as_not_applied() {
    let drawn = fpuzzles(json!({"ruleset": "Grey cells are odd", "circle": [{"cells": ["R1C1"]}]}));
    let killer = short_killer("F<");
    for (text, parts) in [
        (drawn, r#""circle", "ruleset""#),
        (fpuzzles(json!({"antibishop": true})), "\"antibishop\""),
        (format!("puzzle,rules,type\n{killer},frobnicate,killer"), "\"rules: frobnicate\""),
        (format!("puzzle,type\n{killer},anti-knight killer"), "\"type: anti-knight killer\""),
        (format!("puzzle,type\n{PACKED},killer"), "\"type: killer\""),
        (format!("puzzle,other\n{PUZZLE},{killer}"), "\"other\""),
    ] {
        let found = cause(&text, &ReadOptions::new()).to_string();
        assert!(found.starts_with(&format!("{parts} may state a rule")), "{found}");
    }
}

#[test]
fn constraints_beside_a_plain_grid_are_applied() {
    let cage = "cage r1c1 r1c2 sum 15";
    let items = ".Cage~15~R1C1~R1C2";
    let mut texts = vec![
        format!("{PUZZLE}{items}"),
        format!("{items} {PUZZLE}"),
        format!("{items}\n\n{PUZZLE}"),
        format!("{PUZZLE}\n\n{items}"),
        format!("a17,{PUZZLE},{SOLUTION},{items},easy"),
        format!("id,puzzle\n1,{PUZZLE} {items}"),
        format!("{}\n{items}", crate::support::rows(".", " ").join("\n")),
        json!({"puzzle": PUZZLE, "anything": items}).to_string(),
    ];
    for value in [short_killer("F<"), jsudoku("3x3::k:", &[256 * 15; 2]), items.into()] {
        texts.push(format!("{PUZZLE} {value}"));
        texts.push(format!("puzzle,cages\n{PUZZLE},{value}"));
        texts.push(json!({"puzzle": PUZZLE, "constraints": value}).to_string());
    }
    for text in texts {
        assert_eq!((&*constraints(&text), &*one(&text).to_string()), (cage, PUZZLE), "{text}");
        // The text is not kept too, where it would be applied a second time.
        for format in [Format::Csv, Format::Json] {
            assert_eq!(
                one(&convert(text.as_bytes(), &ReadOptions::new(), format).0),
                one(&text),
                "{text}"
            );
        }
    }
    let jigsaw = one("1234............\n.Jigsaw~0011021102232333\n.NoBoxes\n");
    assert_eq!(jigsaw, one("1234............ 0011021102232333"));
    assert_eq!(one("1..4.4.....1.1.. .~R1C2_2.AntiKing").to_string(), "12.4.4.....1.1..");
    assert_eq!(
        one(&format!("puzzle,extra\n{PUZZLE},https://sudokupad.app/abc123xyz")),
        one(PUZZLE)
    );
}

#[test]
fn a_constraint_string_may_have_an_item_a_line() {
    let whole = ".Shape~4x4.~R1C1_1~R2C3_2.Cage~5~R3C1~R4C1.Thermo~R1C2~R1C3.AntiKing";
    let items = whole.replace('.', "\n.");
    for text in [
        items.clone(),
        format!("My puzzle\n# by Ann{}\n", items.replace('\n', "\r\n\r\n  ")),
        whole.replace(".Cage", "\n.Cage").replace(".Anti", " # note\n.Anti"),
        whole.replace("R4", "\nR4").replace("C3.", "\nC3."),
    ] {
        assert_eq!(one(&text), one(whole), "{text}");
    }
    // Where every line has several items, only the solutions show that they belong together.
    let halves = ".Shape~4x4.~R1C1_1~R1C2_2~R2C1_3\n.~R3C1_2~R3C2_3.~R1C3_3~R2C3_1~R3C3_4\n";
    assert_eq!(puzzles_with(halves, &judged()), [one(&halves.replace('\n', ""))]);
    assert_eq!(puzzles_with(format!("{whole}\n{whole}\n"), &ReadOptions::new()).len(), 2);
}

#[test]
fn a_short_killer_may_have_a_row_a_line() {
    let killer = short_killer("F<0000000^>>>>>>>j");
    for between in ["", " "] {
        let row = |row: &[u8]| Vec::from_iter(row.iter().map(|&c| char::from(c).to_string()));
        let rows = killer.as_bytes().chunks(9).map(|cells| row(cells).join(between) + "\n");
        let text = format!("Killer Sudoku\n{}\n", String::from_iter(rows)).repeat(2);
        assert_eq!(
            puzzles_with(&text, &ReadOptions::new()),
            [one(&killer), one(&killer)],
            "{text}"
        );
    }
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

#[test]
fn a_title_and_an_author_are_columns() {
    let text = fpuzzles(json!({"title": "Uphill", "author": "Ann"}));
    for text in [text.clone(), format!("{PUZZLE}\n").repeat(30) + &text] {
        let written = convert(text.as_bytes(), &ReadOptions::new(), Format::Json).0;
        assert!(written.ends_with("\"title\":\"Uphill\",\"author\":\"Ann\"}\n"), "{written}");
    }
}

#[test]
fn a_killer_may_be_called_one_and_still_reads_back() {
    let killer = short_killer("F<");
    let table = format!("puzzle,type,box\n{killer},Killer Sudoku,3x3");
    for text in [&table, &format!("Variant: killer\n{killer}")] {
        assert_eq!(one(text), one(&killer));
    }
    for format in [Format::Csv, Format::Json] {
        assert_eq!(one(&convert(table.as_bytes(), &ReadOptions::new(), format).0), one(&killer));
    }
}

#[test]
fn a_name_and_a_solution_after_the_puzzle_are_kept() {
    for puzzle in [&short_killer("F<"), &jsudoku("3x3::k:", &[257]), PACKED, ".AntiKing .Windoku"] {
        // The first lines and the later ones are read by different paths.
        let text = format!("{puzzle} # by Ann\n").repeat(30);
        let records = try_read(text.as_bytes(), &ReadOptions::new()).unwrap();
        assert_eq!(records.len(), 30);
        for record in records {
            assert_eq!(record.puzzle(), Ok(&one(puzzle)));
            assert_eq!(record.columns()[0].value(), &"by Ann".into(), "{puzzle}");
        }
    }
    let text = format!("{} {SOLUTION}\n", short_killer("F<")).repeat(30);
    for record in try_read(text.as_bytes(), &ReadOptions::new()).unwrap() {
        assert_eq!(record.solution(), Some(Ok(one(SOLUTION).givens())));
    }
}

#[test]
fn sixteen_small_puzzles_with_constraints_are_not_the_rows_of_a_large_one() {
    let line = |cell: usize| format!(".Shape~4x4.AntiKing.~R{}C{}_1\n", cell / 4 + 1, cell % 4 + 1);
    assert_eq!(puzzles_with(String::from_iter((0..16).map(line)), &ReadOptions::new()).len(), 16);
}

#[test]
fn what_cannot_be_honoured_is_refused_with_its_name_or_place() {
    let ours = |constraint: Value| json!({"size": 4, "constraints": [constraint]}).to_string();
    let beside = |name: &str, value: &str| format!("puzzle,{name}\n{},{value}", short_killer("F<"));
    let rows = String::from_iter(('a'..='i').flat_map(|label| [label; 9]));
    let triple = json!([{"cells": ["R1C1", "R1C2"], "value": 3}]);
    for (text, message) in [
        (beside("regions", &rows), "other boxes or regions are stated beside it"),
        (beside("box", "1x9"), "other boxes or regions are stated beside it"),
        (beside("type", "jigsaw"), "other boxes or regions are stated beside it"),
        (".AntiKing~R1C1".into(), "takes no arguments"),
        (fpuzzles(json!({"ratio": triple, "negative": ["ratio"]})), "negative ratio other than 2"),
        (short_killer("F<><"), "the arrows from r1c3 go round in a loop"),
        (short_killer("F^"), "the arrow in r1c2 points off the grid"),
        (short_killer("j<<<<<<<<^"), "at r1c1 has 10 cells, more than the side of 9"),
        (jsudoku("3x3::k:", &[257, 513]), "r1c1 and r1c2 share a cage, but have sums of 1 and 2"),
        ("3x3::k:257:".into(), "found 1 cell, expected 81"),
        (".ChaosConstruction.AntiKing".into(), "ChaosConstruction"),
        (".Or.AntiKing.Windoku.End".into(), "AntiKing"),
        (".Shape~4x4.Shape~6x6".into(), "two shapes"),
        (format!("{PUZZLE} .Shape~4x4.AntiKing"), "for a 4x4, but the grid is 9x9"),
        (ours(json!({"type": "cage", "cells": ["r1c1"], "sum": 2.5})), "in constraint 1"),
        (".Shape~4x6~5.AntiKing".into(), "fewer digits than a row"),
        (".Shape~4x4.Thermo~R1C1~R5C1".into(), "names r5c1, which is outside the 4x4 grid"),
        (".~R1C1_1~R1Ca_2".into(), "r1c10 is outside the 9x9 grid"),
        (fpuzzles(json!({"chaos": [{"cell": "R0C1"}]})), "chaos"),
        (fpuzzles(json!({"odd": [{"cell": "R0C1"}]})), "in odd: \"R0C1\" is not a cell"),
        (PACKED[..PACKED.len() / 2].into(), "cut short"),
        (format!("https://sudokupad.app/scl{PACKED}"), "holds drawings and not rules"),
        ("https://sudokupad.app/abc123xyz".into(), "holds only an id"),
        (ours(json!({"type": "snake"})), "in constraint 1: unknown variant `snake`"),
        (ours(json!({"type": "cage", "cells": ["r1c1"], "total": 3})), "unknown field `total`"),
        (ours(json!({"type": "house", "cells": ["r9c9"]})), "r9c9 is outside the 4x4 grid"),
    ] {
        let found = cause(&text, &ReadOptions::new()).to_string();
        assert!(found.contains(message), "{text}: {found}");
    }
}

#[test]
fn a_link_may_not_unpack_without_bound() {
    // `{"a`, and then each code repeats the last phrase with one more character.
    let start = [
        (0, 2),
        (usize::from(b'{'), 8),
        (0, 3),
        (usize::from(b'"'), 8),
        (0, 3),
        (usize::from(b'a'), 8),
    ];
    let codes = (8usize..4000).map(|code| (code, code.ilog2() + 1));
    let bits = start
        .into_iter()
        .chain(codes)
        .flat_map(|(code, width)| (0..width).map(move |at| code >> at & 1));
    let symbols = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let symbol =
        |six: &[usize]| char::from(symbols[six.iter().fold(0, |value, bit| 2 * value + bit)]);
    let packed: String = bits.collect::<Vec<_>>().chunks(6).map(symbol).collect();
    assert!(cause(&packed, &ReadOptions::new()).to_string().contains("unpacks to over"));
}

#[test]
fn a_reader_that_has_opted_out_is_handed_none() {
    let cage = json!([{"type": "cage", "cells": ["r1c1"], "sum": 1}]);
    for text in [
        short_killer("F<"),
        jsudoku("3x3::k:", &[257]),
        ".AntiKnight".to_owned(),
        PACKED.to_owned(),
        fpuzzles(json!({})),
        json!({"puzzle": "1...............", "constraints": cage}).to_string(),
        "puzzle,rules\n1...............,anti-king".to_owned(),
    ] {
        let found = cause(&text, &ReadOptions::new().constraints(false));
        assert!(matches!(found, Unreadable::ConstraintsNotAllowed { .. }), "{text}: {found}");
    }
    let by_flag = ReadOptions::new().constraints(false).rules([Rule::AntiKing]);
    assert!(cause("1...............", &by_flag).to_string().starts_with("found anti-king, but"));
}

#[test]
fn tables_hold_every_rule_and_the_other_formats_own_up() {
    let mut puzzles = constrained_puzzles(ConstraintKind::ALL, 12, 1);
    // No format has pencil marks for a shape. Files state them as constraints.
    puzzles.retain(|one| one.layout().shape().is_none() || one.view().marks().is_none());
    puzzles.push(one(".Shape~4x4.AllDifferent~R1C1~R3C3.DisjointSets.Diagonal~-1"));
    for &format in Format::ALL {
        let columns =
            puzzles.iter().fold(Columns::default(), |all, one| all.with_layout(one.layout()));
        let (writer, mut text) = (Writer::new(format).columns(columns, &[]), Vec::new());
        let holds_rules = format.is_table() || format == Format::Auto;
        writer.write_header(&mut text);
        for puzzle in &puzzles {
            let losses = writer.write_puzzle(&mut text, puzzle.view(), None, &[]);
            assert_eq!(losses.is_empty(), holds_rules, "{format}");
        }
        if holds_rules {
            assert_eq!(puzzles_with(&text, &ReadOptions::new()), puzzles, "{format}");
            assert_eq!(
                convert(&text, &ReadOptions::new(), format),
                (String::from_utf8(text).unwrap(), Losses::NONE)
            );
        }
    }
}

#[test]
fn a_line_holds_a_killer_where_the_short_format_can() {
    let line = format!("{}\n", short_killer("F<00000000^<"));
    assert_eq!(convert(line.as_bytes(), &ReadOptions::new(), Format::Line), (line, Losses::NONE));
    for other in
        [".Cage~15~R1C1~R1C3", ".Cage~15~R1C1~R1C2.~R9C9_1", ".Cage~15~R1C1~R1C2.Cage~9~R1C2"]
    {
        assert_eq!(
            convert(other.as_bytes(), &ReadOptions::new(), Format::Line).1,
            Losses::CONSTRAINTS
        );
    }
}

#[test]
fn a_plain_puzzle_in_a_query_is_no_constraint_string() {
    let plain = format!("..3{}", ".".repeat(78));
    assert_eq!(one(&format!("https://example.com/?q={plain}")).to_string(), plain);
}

#[test]
fn the_seeds_of_the_fuzzer_are_read() {
    let seeds =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../fuzz/seeds")).unwrap();
    let options = ReadOptions::new().ignore_unknown(true);
    let texts = seeds.map(|seed| std::fs::read(seed.unwrap().path()).unwrap());
    let puzzles = texts.flat_map(|text| puzzles_with(text, &options));
    assert_eq!(puzzles.filter(|puzzle| puzzle.layout().has_constraints()).count(), 11);
}

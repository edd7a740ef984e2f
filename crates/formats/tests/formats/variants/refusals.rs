//! What is refused or left unapplied, and the messages for it.

use super::*;
use crate::support::{assert_outcomes, outcomes_with};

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
fn a_slip_in_an_item_says_what_to_write() {
    for (item, advice) in [
        ("R5C5_3", ".~R5C5_3"),
        ("R5C5=3", ".~R5C5_3"),
        ("thermo~r2c1~r2c2", "mean Thermo?"),
        ("Thermometer~R2C1~R2C2", "mean Thermo?"),
        ("Arrows~R2C1~R2C2", "mean Arrow?"),
        ("ThermoSnake~R2C1~R2C2", "--ignore-unknown"),
    ] {
        assert_outcomes(format!(".Thermo~R1C1~R1C2.{item}"), &[advice]);
    }
    assert_outcomes(".R5C5=3", &[".~R5C5_3"]);
    let samurai = ReadOptions::new().shape("samurai".parse().ok());
    assert!(outcomes_with(".Thermo~R1C1~R1C2", &samurai)[0].contains("as JSON"));
}

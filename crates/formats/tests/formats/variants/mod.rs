//! Puzzles with constraints: the four formats made for them, and our own tables.

mod meanings;
mod placement;
mod refusals;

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
#[cfg(feature = "parquet")]
fn the_seeds_of_the_fuzzer_are_read() {
    let seeds =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../fuzz/seeds")).unwrap();
    let options = ReadOptions::new().ignore_unknown(true);
    let texts = seeds.map(|seed| std::fs::read(seed.unwrap().path()).unwrap());
    let puzzles = texts.flat_map(|text| puzzles_with(text, &options));
    assert_eq!(puzzles.filter(|puzzle| puzzle.layout().has_constraints()).count(), 11);
}

//! Nested lists and XML.

use crate::support::*;
use nonet_formats::grid::Puzzle;
use nonet_formats::{Format, ReadOptions};

fn nested(blank: &str) -> String {
    format!("[[{}]]", rows(blank, ", ").join("],\n ["))
}

#[test]
fn every_way_to_nest_a_grid() {
    let strings = format!("[[\"{}\"]]", rows(".", "\",\"").join("\"],[\""));
    let grids = [
        nested("0"),
        nested("null"),
        nested("None"),
        nested("_"),
        nested("0").replace(',', ""),
        nested("0").replace(", ", ",\n").replace('[', "[\n"),
        strings.replace('"', "'"),
        strings.replace('.', ""),
        strings,
        format!("[{}]", rows("0", ",").join(",")),
        format!("[\"{}\"]", rows(".", "").join("\", \"")),
        format!("{{\"puzzle\": \"{PUZZLE}\", \"solution\": \"{SOLUTION}\"}}"),
        format!("{{\"solution\": \"{SOLUTION}\", \"id\": 1, \"x\": {}}}", nested("0")),
        format!(
            "{{\"meta\": {{\"grid\": \"9x9\"}}, \"board\": {}, \"steps\": [{}]}}",
            nested("0"),
            nested("1")
        ),
    ];
    assert_all_read(1, &grids);
    assert_all_read(
        1,
        &grids
            .clone()
            .map(|grid| format!("# a grid\nimport x\ngrid = {grid}\nprint(grid[0][1])\n")),
    );
    assert_all_read(2, &grids.clone().map(|grid| format!("{grid}\n{grid}\n")));
    assert_all_read(2, &grids.clone().map(|grid| format!("[{grid}, {grid}]")));
    assert_all_read(
        2,
        &grids.map(|grid| {
            format!("{{\"n\": 2, \"data\": {{\"puzzles\": [{grid}, {grid}]}}, \"ok\": true}}")
        }),
    );
    assert_all_read(
        1,
        &[
            format!("int grid[9][9] = {};", nested("0").replace('[', "{").replace(']', "}")),
            format!("% it's [1, 2]\nrows([A,B|T]) :- f([]).\nproblem(1, {}).", nested("_")),
        ],
    );
    assert_all_read(
        2,
        &[
            format!("[\"{PUZZLE}\", \"{PUZZLE}\"]"),
            format!(
                "{{\"puzzle\": {{\"0\": \"{PUZZLE}\", \"1\": \"{PUZZLE}\"}}, \"solution\": {{\"0\": \"{SOLUTION}\"}}}}"
            ),
            format!(
                "{{\"puzzles\": [\"{PUZZLE}\", \"{PUZZLE}\"], \"solutions\": [\"{SOLUTION}\"]}}"
            ),
        ],
    );
}

#[test]
fn a_bad_item_keeps_its_place() {
    let (good, ragged) = (nested("0"), nested("0").replacen("0, ", "", 1));
    assert_outcomes(
        format!("[{good},\n{ragged}, {good}]"),
        &[PUZZLE, "10: found 8 cells in row 1", PUZZLE],
    );
    assert_outcomes(
        format!("[\"53..7\", \"{PUZZLE}\", null]"),
        &["found 5 cells", PUZZLE, "found 4 cells"],
    );
    let line = format!("{{\"id\": 1, \"puzzle\": \"{PUZZLE}\"}}");
    for bad in [
        &line[..40],
        &line[..9],
        "{\"id\": 2}",
        "oops",
        &format!("{{\"solution\": \"{SOLUTION}\"}}"),
    ] {
        assert_outcomes(format!("{line}\n{bad}\n{line}\n"), &[PUZZLE, "2: ", PUZZLE]);
    }
    assert_outcomes(format!("{}\n{line}\n", &line[..40]), &["1: ", PUZZLE]);
    assert_outcomes(format!("[{good}, {}", &good[..50]), &[PUZZLE, "the input ends inside"]);
    assert_outcomes(good.replace("]]", "]}"), &["closing bracket"]);
}

#[test]
fn objects_keep_their_keys_and_solutions() {
    let solution: Puzzle = SOLUTION.parse().unwrap();
    let rows: Vec<&[u8]> = solution.givens().chunks(9).collect();
    let text = format!(
        r#"{{"id": "a\"\ud83d\ude00", "grid": {}, "tags": [1.5e3, None, {{'a': True}}], "answer": {rows:?}}}"#,
        nested("0")
    );
    let records = try_read(text.as_bytes(), &ReadOptions::new()).unwrap();
    assert_eq!(records[0].solution(), Some(Ok(solution.givens())));
    let answer = format!("{rows:?}").replace(' ', "");
    let grid = nested("0").replace(char::is_whitespace, "");
    assert_eq!(
        convert(text.as_bytes(), &ReadOptions::new(), Format::Json).0,
        format!(
            r#"{{"id":"a\"😀","grid":{grid},"tags":[1.5e3,null,{{"a":true}}],"answer":{answer}}}"#
        ) + "\n"
    );
}

#[test]
fn an_object_that_departs_from_the_first_is_read_on_its_own() {
    let object = |a: &str, b: &str| format!("{{\"a\": {a}, \"b\": {b}}}\n");
    let (puzzle, solution) = (format!("{PUZZLE:?}"), format!("{SOLUTION:?}"));
    let objects = [
        object(&puzzle, &solution),
        object(&solution, &puzzle),
        object("7", &nested("0")),
        object("7", &format!("[{puzzle}, {puzzle}]")),
        format!("{{\"b\": {puzzle}}}\n"),
    ];
    assert_all_read(6, &[objects.concat()]);
}

#[test]
fn a_long_map_is_not_one_record() {
    let pad = "a".repeat(4000);
    let entry = |id: usize| format!("\"{id}\": {{\"puzzle\": \"{PUZZLE}\", \"pad\": \"{pad}\"}}");
    let text = format!("{{{}}}", Vec::from_iter((0..10_000).map(entry)).join(","));
    assert_eq!(puzzles(text).len(), 10_000);
}

#[test]
fn a_long_list_is_not_one_record() {
    let object =
        format!("{{\"id\": 1, \"puzzle\": \"{PUZZLE}\", \"pad\": \"{}\"}}", "a".repeat(4000));
    let text = format!("{{\"puzzles\": [{}]}}", vec![object; 10_000].join(","));
    assert_eq!(puzzles(text).len(), 10_000);
}

#[test]
fn xml_games_are_found_at_any_depth() {
    let zeros = PUZZLE.replace('.', "0");
    let cell =
        |digit: char| if digit == '0' { "5|1,2,|1|".to_owned() } else { format!("{digit}|-|0|") };
    let saved: String = zeros.chars().map(cell).collect();
    assert_all_read(
        2,
        &[
            format!(
                "<?xml version='1.0'?>\n<opensudoku version='2'><folder name='a &amp; b'><game data='{zeros}'/></folder><!-- <game data='1'/> --><folder><game note='a > b' data=\"version: 1&#10;{saved}\"></game></folder></opensudoku>"
            ),
            format!(
                "<puzzles><name>Easy</name><puzzle>{PUZZLE}</puzzle><puzzle><grid>\n{}\n</grid><solution>{SOLUTION}</solution></puzzle></puzzles>",
                rows(".", "").join("\n")
            ),
        ],
    );
    assert_outcomes(
        format!("<a>\n<game data='12'/>\n<game/><game data='{zeros}'/></a>"),
        &["2: found 2 cells", "3: ", PUZZLE],
    );
    assert_outcomes(format!("<a><game data='{zeros}'/>"), &["<a> is never closed"]);
    assert_outcomes("<html><p>Hello</p></html>", &["found no puzzle"]);
    assert_outcomes(format!("<!DOCTYPE html><meta><p>{PUZZLE}</p>"), &["this is a web page"]);
}

#[test]
fn json_may_be_pasted_from_markdown() {
    assert_all_read(1, &[format!("```json\n{{\"puzzle\": \"{PUZZLE}\"}}\n```\n")]);
}

#[test]
fn the_grids_in_a_prompt_or_a_reply_are_no_puzzles_even_before_their_own() {
    let chat = format!(r#"[{{"role": "assistant", "content": "{SOLUTION}"}}]"#);
    for said in [format!(r#"{{"grid": "{SOLUTION}"}}"#), format!(r#"{{"grid": "{PUZZLE}"}}"#), chat]
    {
        for key in ["prompt", "response"] {
            let object = format!("{{\"{key}\": {said}, \"puzzle\": \"{PUZZLE}\"}}\n");
            assert_all_read(2, &[object.repeat(2), format!("{PUZZLE}\n{object}")]);
        }
    }
    assert_all_read(
        1,
        &[format!(r#"{{"response": {{"puzzle": "{PUZZLE}"}}, "question": "Easy?"}}"#)],
    );
}

#[test]
fn a_size_alone_is_an_empty_grid() {
    assert_eq!(outcomes(r#"[{"size": 6}, {"size": 4}]"#), [".".repeat(36), ".".repeat(16)]);
    assert_outcomes(r#"{"size": 6, "id": 3}"#, &["found no puzzle"]);
    assert_outcomes(r#"{"size": 0}"#, &["side"]);
}

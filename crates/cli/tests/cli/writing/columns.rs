//! Tables keep their columns and their spelling, and hand on the puzzle that was made.

use super::*;
use crate::support::{EASY, EASY_SOLUTION};

fn table() -> String {
    format!("id,quizzes,solutions,level\n7,{EASY},{EASY_SOLUTION},easy\n")
}

#[test]
fn columns_that_the_format_cannot_hold_are_named() {
    let folder = Folder::new();
    folder.write("in.csv", table());
    for command in ["convert in.csv -o out.txt", "shuffle in.csv", "convert in.csv -o out.npy"] {
        folder.run_line(command).exits(0).says("columns id, solutions, level");
    }
    // The id is the picture's caption.
    folder.run_line("convert in.csv -o out.svg").exits(0).says("columns solutions, level");
    for command in ["convert in.csv -o out.json", "solve in.csv", "convert famous"] {
        assert_eq!(folder.run_line(command).exits(0).stderr, "", "{command}");
    }
}

#[test]
fn a_header_has_room_for_columns_that_come_late() {
    let folder = Folder::new();
    let easy = nonet::datasets::find("easy").unwrap().text();
    folder.write("late", format!("{easy}{EASY} mine\n")).write("in.csv", table());
    let text = printed(&folder, "convert late in.csv --format csv");
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!(lines[0], "puzzle,note,id,solutions,level");
    assert!(lines[5001].ends_with(",mine,,,"));
    assert!(lines[5002].ends_with(&format!(",,7,{EASY_SOLUTION},easy")));
}

#[test]
fn the_next_command_reads_the_new_puzzle() {
    let oddly_named = format!("id,p\n1,{EASY}\n");
    for (text, flags) in [
        (table(), ""),
        (format!("{EASY}\n"), ""),
        (oddly_named, ""),
        (format!("puzzle,solution\n{EASY},{EASY_SOLUTION}\n"), " --column solution"),
    ] {
        for command in ["shuffle", "minimize", "canon"].map(|command| format!("{command}{flags}")) {
            let expected = piped(&text, &command);
            for format in ["csv", "json"] {
                let table = piped(&text, &format!("{command} --format {format}"));
                assert_eq!(piped(&table, "convert"), expected, "{command}: {table}");
                assert_eq!(piped(&table, "check"), "consistent\n", "{command}: {table}");
            }
        }
    }
}

#[test]
fn the_original_stays_as_it_was_down_a_pipe() {
    let twice = piped(&piped(&table(), "shuffle --format csv"), "shuffle --format csv");
    assert_eq!(piped(&twice, "convert --column original"), piped(EASY, "convert"));
    assert_eq!(piped(&twice, "check"), "consistent\n");
}

/// One puzzle and its solution, as different people's files have them.
fn spellings(puzzle: &str, solution: &str) -> Vec<(String, &'static str)> {
    let list = |cells: &str, blank: &str| {
        Vec::from_iter(cells.chars().map(|cell| cell.to_string().replace('0', blank)))
    };
    let nested = |cells, blank| {
        let rows =
            Vec::from_iter(list(cells, blank).chunks(9).map(|row| format!("[{}]", row.join(","))));
        format!("[{}]", rows.join(","))
    };
    let titles = Vec::from_iter((0..81).map(|cell| format!("c{cell}"))).join(",");
    let (zeros, nulls) = (nested(puzzle, "0"), nested(puzzle, "null"));
    vec![
        (format!("{puzzle}\n"), "txt"),
        (format!("{}\n", list(puzzle, "0").join(",")), "txt"),
        (format!("quizzes,solutions\n{puzzle},{solution}\n"), "csv"),
        (format!("id;puzzle\n1;{}\n", puzzle.replace('0', "_")), "csv"),
        (format!("id\tpuzzle\n1\t{puzzle}\n"), "tsv"),
        (format!("id,board\n1,\"{zeros}\"\n"), "csv"),
        (format!("id,{titles}\n1,{}\n", list(puzzle, "0").join(",")), "csv"),
        (format!("id,{titles}\n1,{}\n", list(puzzle, "").join(",")), "csv"),
        (format!("{{\"board\":{nulls},\"solution\":{}}}\n", nested(solution, "")), "jsonl"),
    ]
}

#[test]
fn a_cleaned_file_is_spelled_like_its_input() {
    let folder = Folder::new();
    for (text, extension) in spellings(EASY, EASY_SOLUTION) {
        printed(folder.write("in", &text), &format!("audit in --clean out.{extension}"));
        assert_eq!(folder.read(&format!("out.{extension}")), text);
    }
}

#[test]
fn a_replaced_puzzle_is_spelled_like_its_input() {
    let folder = Folder::new();
    for (kind, (text, extension)) in spellings(EASY, EASY_SOLUTION).into_iter().enumerate() {
        let copy = printed(folder.write("in", &text), "shuffle in");
        let solution = piped(&copy, "solve");
        let (expected, _) = spellings(&copy.trim().replace('.', "0"), solution.trim()).remove(kind);
        printed(&folder, &format!("shuffle --replace in -o out.{extension}"));
        assert_eq!(folder.read(&format!("out.{extension}")), expected);
    }
}

use super::*;
use crate::support::{EASY, EASY_SOLUTION, pipe};

#[test]
fn a_table_comes_back_annotated() {
    let table = format!("id,puzzle,level\n=1+1,{EASY},-3\nb,{},4\n", EASY.replacen("00", "33", 1));
    let clashing = EASY.replacen("00", "33", 1);
    assert_eq!(
        pipe(&table, &["solve", "--format", "csv"]).exits(1).lines(),
        [
            "id,puzzle,level,solution,status".to_owned(),
            format!("'=1+1,{EASY},-3,{EASY_SOLUTION},solved"),
            format!("b,{clashing},4,,invalid"),
        ]
    );
}

#[test]
fn a_count_in_a_table_is_a_number_with_a_status() {
    let text = lines(&[SMALL, EMPTY_SMALL, CLASHING_SMALL]);
    let run = pipe(text, &["count", "--limit", "5", "--format", "json"]).exits(1);
    let rows: Vec<serde_json::Value> = run.lines().iter().map(|row| row.parse().unwrap()).collect();
    let answers =
        rows.iter().map(|row| (row["solutions"].as_u64(), row["status"].as_str().unwrap()));
    assert_eq!(
        answers.collect::<Vec<_>>(),
        [(Some(1), "exact"), (Some(5), "limit"), (None, "invalid")]
    );
}

#[test]
fn check_compares_stored_solutions() {
    let swapped = EASY_SOLUTION.replacen("48", "84", 1);
    let table = format!("quizzes,solutions\n{EASY},{EASY_SOLUTION}\n{EASY},{swapped}\n");
    let run = pipe(&table, &["check"]).exits(1).says("<stdin>:3: the stored solution is wrong");
    assert_eq!(
        run.lines(),
        ["consistent", "wrong the stored solution is wrong: column 1 repeats 8"]
    );
    let run = pipe(&table, &["check", "--format", "csv"]).exits(1);
    assert_eq!(run.lines()[0], "quizzes,solutions,status,faults");
    assert!(run.lines()[2].contains(",wrong,"));
}

#[test]
fn every_format_reads_back_as_the_same_puzzles() {
    let text = lines(&[&EASY.replace('0', "."), EASY_SOLUTION]);
    for format in nonet::formats::Format::ALL {
        let written = pipe(&text, &["convert", "--format", format.name()]).exits(0);
        assert_eq!(pipe(written.stdout, &["convert"]).exits(0).stdout, text, "{format}");
    }
}

#[test]
fn the_readers_warnings_name_their_line() {
    let input = format!("{EASY}\n{:.<64}\n", "12345678");
    let run = pipe(&input, &["convert"]).exits(0).says("warning: <stdin>:2: read as 8x8");
    assert_eq!(run.lines().len(), 2);
}

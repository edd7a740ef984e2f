use crate::support::{Folder, Run, nonet, pipe, shared, words};

const PUZZLE: &str = "12.43..22.4141.3";
const SOLUTION: &str = "1234341223414123";
/// Four of the puzzle's five blanks are right.
const WRONG: &str = "1234341223414133";

fn with_results() -> Folder {
    let rows = [
        format!("{PUZZLE},{SOLUTION},{SOLUTION},2"),
        format!("{PUZZLE},{SOLUTION},{WRONG},10"),
        format!("{PUZZLE},{SOLUTION},,10"),
        format!("{PUZZLE},{SOLUTION},I cannot solve this,2"),
        format!("{PUZZLE},{SOLUTION},\"Sure, here:\n1 2 3 4\n3 4 1 2\n2 3 4 1\n4 1 2 3\nDone.\",2"),
        format!("12..............,{SOLUTION},1243341221344321,2"),
    ];
    let folder = Folder::new();
    folder.write("in.csv", format!("puzzle,solution,prediction,rating\n{}\n", rows.join("\n")));
    folder
}

#[test]
fn any_solution_is_correct_and_an_answer_with_no_grid_is_missing() {
    let run = with_results().run(&["grade", "in.csv", "--answer-column", "prediction"]).exits(1);
    let (correct, missing) = ("correct 1.0000", "missing 0.0000");
    assert_eq!(run.lines(), [correct, "wrong 0.8000", missing, missing, correct, correct]);
    assert!(run.stderr.split_whitespace().skip(8).eq("all 6 3 1 2 0 0.5000 0.6333".split(' ')));
}

#[test]
fn totals_are_split_by_a_column_in_the_order_of_its_numbers() {
    let flags = "grade in.csv --answer-column prediction --by rating --summary --format csv";
    let run = with_results().run_line(flags);
    assert_eq!(
        run.lines(),
        [
            "rating,puzzles,correct,wrong,missing,ungraded,accuracy,blanks_right",
            "2,4,3,0,1,0,0.7500,0.7500",
            "10,2,0,1,1,0,0.0000,0.4000",
            "all,6,3,1,2,0,0.5000,0.6333"
        ]
    );
}

#[test]
fn totals_are_split_by_several_columns_with_readable_labels() {
    let labels = ["a,0.30000000000000004", "a,2.5349999999999997", "a,7", ",8.50", "b,7"];
    let rows = labels.map(|labels| format!("{PUZZLE},{SOLUTION},{labels}\n"));
    let table = format!("puzzle,reply,model,rating\n{}", rows.concat());
    for by in ["--by model,rating", "--by model --by rating"] {
        let flags = format!("grade {by} --bins 2 --summary --format csv");
        let run = pipe(&table, &words(&flags)).exits(0);
        let starts = run.stdout.lines().map(|row| Vec::from_iter(row.split(',').take(3)).join(","));
        assert_eq!(
            Vec::from_iter(starts),
            ["model,rating,puzzles", "(none),8.50,1", "a,0.3 to 7,3", "b,0.3 to 7,1", "all,all,5"]
        );
    }
}

#[test]
fn a_list_of_replies_gets_a_mark_for_each() {
    let (correct, wrong, missing) = ("correct 1.0000", "wrong 0.8000", "missing 0.0000");
    let grid = "[[1,2,3,4],[3,4,1,2],[2,3,4,1],[4,1,2,3]]";
    let said = |text| format!(r#"{{"role":"assistant","content":"{text}"}}"#);
    for (list, marks) in [
        (format!(r#"["{SOLUTION}","It is {WRONG}",null]"#), &[correct, wrong, missing][..]),
        (format!("[{grid},{grid}]"), &[correct; 2]),
        (format!("[[{}],[{}]]", said(SOLUTION), said(WRONG)), &[correct, wrong]),
        (r#"["No idea",""]"#.to_owned(), &[missing; 2]),
        (format!("[{},{}]", said(WRONG), said(SOLUTION)), &[correct]),
        (format!(r#""[\"{SOLUTION}\",\"{WRONG}\"]""#), &[wrong]),
        (r#"["1234","3412","2341","4123"]"#.to_owned(), &[correct]),
        (r#"["1234","3412","2341"]"#.to_owned(), &[missing]),
        (grid.to_owned(), &[correct]),
    ] {
        let row = format!("{{\"puzzle\":\"{PUZZLE}\",\"responses\":{list}}}\n");
        assert_eq!(grade_two(row.repeat(2), &[]).lines(), marks.repeat(2), "{list}");
        assert_eq!(pipe(row.repeat(500), &["grade"]).lines(), marks.repeat(500), "{list}");
    }
    let table = format!("puzzle,responses\n{PUZZLE},\"[\"\"{SOLUTION}\"\",\"\"\"\"]\"\n");
    let run = pipe(&table, &["grade", "--format=csv"]);
    assert!(run.lines()[2].ends_with("missing,0.0,the reply is empty"), "{run:?}");
    let run = pipe(&table, &["grade", "--puzzle", PUZZLE, "--answers", "-"]);
    assert_eq!(run.lines(), [correct, missing]);
}

#[test]
fn a_wrong_stored_solution_is_mentioned_once_and_changes_no_grade() {
    let table =
        format!("puzzle,solution,reply\n{}", format!("{PUZZLE},{WRONG},{SOLUTION}\n").repeat(3));
    let run =
        pipe(&table, &["grade", "--summary"]).exits(0).says(":2: the stored solution is wrong");
    assert_eq!(run.stderr.matches("stored").count(), 1);
    assert!(!pipe(&table, &["grade", "--answer-column=solution"]).stderr.contains("stored"));
}

#[test]
fn levels_are_listed_from_the_easiest_up() {
    let folder = Folder::new();
    let rows = ["custom", "diabolical", "hard", "easy", "medium"];
    let rows = rows.map(|level| format!("{PUZZLE},{SOLUTION},{level}\n"));
    folder.write("in.csv", format!("puzzle,reply,level\n{}", rows.concat()));
    let flags = "grade in.csv --answer-column reply --by level --summary --format csv";
    let run = folder.run_line(flags);
    let names = Vec::from_iter(run.stdout.lines().filter_map(|line| line.split(',').next()));
    assert_eq!(names, ["level", "easy", "medium", "hard", "diabolical", "custom", "all"]);
}

#[test]
fn a_file_of_answers_keeps_its_order_in_every_form() {
    let folder = Folder::new();
    folder.write("in.txt", format!("{PUZZLE}\n").repeat(3));
    folder.write("grids.txt", format!("{PUZZLE}\n{WRONG}\n{SOLUTION}\n"));
    for (answers, first) in [
        (format!("No idea\n{WRONG}\nIt is {SOLUTION}.\n"), "missing"),
        (format!("\n{WRONG}\n{SOLUTION}"), "missing"),
        (format!("Sorry, I cannot\r\nSure, {WRONG}\r\nSure, {SOLUTION}\r\n\r\n \n"), "missing"),
        (format!("Run 7\n\nid;gpt\n1;No\n2;{WRONG}\n3;{SOLUTION}\n;\n\n"), "missing"),
        (format!(",0\n0,\n \n1,{WRONG}\n2,{SOLUTION}\n"), "missing"),
        (format!("sep=,\nRun 7,,\nid,gpt,time\n1,No,3\n2,{WRONG},3\n3,{SOLUTION},3\n"), "missing"),
        (format!(r#"{{"pred": {{"8": null, "9": "{WRONG}", "10": "{SOLUTION}"}}}}"#), "missing"),
        (format!(r#"{{"0": null, "1": "{WRONG}", "2": "{SOLUTION}"}}"#), "missing"),
        (format!("answer\nNo\n{WRONG}\n{SOLUTION}\n"), "missing"),
        (
            format!(r#"{{"rows": [{{"a": NaN}}, {{"a": "{WRONG}"}}, {{"a": "{SOLUTION}"}}]}}"#),
            "missing",
        ),
        (format!("id,answer\n1,\n2,{WRONG}\n3,{SOLUTION}\n"), "missing"),
        (
            format!("{{\"id\":1}}\n{{\"answer\":\"{WRONG}\"}}\n{{\"answer\":\"{SOLUTION}\"}}"),
            "missing",
        ),
        (format!("[null, \"{WRONG}\", [[1,2,3,4],[3,4,1,2],[2,3,4,1],[4,1,2,3]]]"), "missing"),
        (folder.run(&["convert", "grids.txt", "--format", "grid"]).stdout, "wrong"),
    ] {
        let run = folder.pipe(&answers, &["grade", "in.txt", "--answers", "-"]).exits(1);
        assert_eq!(
            run.lines(),
            [&format!("{first} 0.0000"), "wrong 0.8000", "correct 1.0000"],
            "{answers}"
        );
    }
    let cells = String::from_iter(SOLUTION.chars().flat_map(|cell| [',', cell]));
    let header = Vec::from_iter((0..16).map(|cell| format!("c{cell}"))).join(",");
    let table = format!("{header}\n{}", format!("{}\n", &cells[1..]).repeat(3));
    folder.pipe(table, &["grade", "in.txt", "--answers", "-"]).exits(0);
    folder.run(&["solve", "in.txt", "--format", "npy", "-o", "a.npy"]).exits(0);
    folder.run(&["grade", "in.txt", "--answers", "a.npy"]).exits(0);
}

/// Grades `answers` to two copies of the puzzle.
fn grade_two(answers: impl AsRef<[u8]>, flags: &[&str]) -> Run {
    let args = ["grade", "--puzzle", PUZZLE, "--puzzle", PUZZLE, "--answers", "-"];
    Folder::new().pipe(answers, &[&args, flags].concat())
}

#[test]
fn the_replies_are_graded_and_not_the_solutions_beside_them() {
    let folder = Folder::new();
    folder.write("in.txt", format!("{PUZZLE}\n").repeat(2));
    let rows = format!("{PUZZLE},{SOLUTION},{WRONG}\n{PUZZLE},{SOLUTION},No idea\n");
    let object =
        |reply| format!(r#"{{"puzzle":"{PUZZLE}","target":"{SOLUTION}","said":"{reply}"}}"#);
    for (table, column) in [
        (format!("puzzle,solution,pred\n{rows}"), "pred"),
        (format!("question,answer,response\n{rows}"), "response"),
        (format!("puzzle,solution,gpt\n{rows}").replace(',', "\t"), "gpt"),
        (object(WRONG) + "\n" + &object("No idea"), "said"),
    ] {
        let utf16 = format!("\u{feff}{table}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [table.into_bytes(), utf16] {
            folder.write("replies", bytes);
            for args in [&["grade", "in.txt", "--answers", "replies"][..], &["grade", "replies"]] {
                let run = folder.run(args).exits(1).says(&format!("the column {column:?}"));
                assert_eq!(run.lines(), ["wrong 0.8000", "missing 0.0000"]);
            }
        }
    }
    for delimiter in [",", " "] {
        let run = folder.pipe(
            rows.replace("No idea", "none").replace(',', delimiter),
            &["grade", "in.txt", "--answers", "-"],
        );
        assert_eq!(run.says("column_3").lines(), ["wrong 0.8000", "missing 0.0000"]);
    }
}

#[test]
fn a_doubtful_column_is_refused_until_it_is_named() {
    let table = format!("puzzle,a,b\n{}", format!("{PUZZLE},{WRONG},{WRONG}\n").repeat(2));
    grade_two(&table, &[]).exits(2).says(r#""a", "b""#).says("--answer-column");
    Folder::new().pipe(&table, &["grade"]).exits(2).says(r#""a", "b""#);
    assert_eq!(grade_two(&table, &["--answer-column=B"]).lines(), ["wrong 0.8000"; 2]);

    let solved =
        |format| nonet(&["solve", "--puzzle", PUZZLE, "--puzzle", PUZZLE, "--format", format]);
    grade_two(solved("line").stdout, &[]).exits(0);
    for table in [solved("csv").stdout, solved("json").stdout] {
        grade_two(&table, &[]).exits(2).says("stored solutions");
        Folder::new().pipe(&table, &["grade"]).exits(2).says("stored solutions");
        grade_two(&table, &["--answer-column=solution"]).exits(0);
    }
    // R writes each row's name with no title above it, which moves every field.
    let shifted =
        format!("puzzle,solution,pred\n{}", format!("1,{PUZZLE},{SOLUTION},No\n").repeat(2));
    grade_two(shifted, &[]).exits(2).says("more fields");
}

#[test]
fn a_reply_may_be_huge_and_full_of_drafts() {
    let drafts = "Try \"\"this\"\":\n1 2 3 4\n3 4 1 2\n2 3 4 1\n4 1 2 3\n\n".repeat(3000);
    let row = |answer| format!("{PUZZLE},\"<think>\n{drafts}</think>\n{answer}\"\n");
    let table = format!("puzzle,response\n{}{}", row(WRONG), row("No idea"));
    for run in [grade_two(&table, &[]), Folder::new().pipe(&table, &["grade"])] {
        assert_eq!(run.lines(), ["wrong 0.8000", "missing 0.0000"]);
    }
}

#[test]
fn a_text_on_several_lines_is_one_reply_to_a_lone_puzzle() {
    for start in [&format!("Perhaps {WRONG}.\nNo, it is:"), "Solution", "<answer>", "Sure, here"] {
        let reply = format!("{start}\n1 2 3 4\n3 4 1 2\n2 3 4 1\n4 1 2 3\n");
        Folder::new().pipe(reply, &["grade", "--puzzle", PUZZLE, "--answers", "-"]).exits(0);
    }
}

#[test]
fn an_answer_that_changes_a_given_earns_no_share() {
    let run = grade_two(format!("2{}\n{WRONG}\n", &SOLUTION[1..]), &[]);
    assert_eq!(run.lines(), ["wrong 0.0000", "wrong 0.8000"]);
}

#[test]
fn answers_in_another_order_than_their_puzzles_are_refused() {
    const OTHER: &str = "21.34..1.23.3.12";
    let folder = Folder::new();
    folder.write("in.csv", format!("id,puzzle\n1,{PUZZLE}\n2,{OTHER}\n"));
    let grade = |name, first, second| {
        let table = format!("{name},pred\n{first},{SOLUTION}\n{second},{SOLUTION}\n");
        folder.pipe(table, &["grade", "in.csv", "--answers", "-"])
    };
    grade("puzzle", OTHER, PUZZLE).exits(2).says("another puzzle");
    grade("id", "2", "1").exits(2).says("another order");
    grade("id", "0", "1").exits(1);
}

#[test]
#[ignore = "needs the shared folder"]
fn the_shared_replies_get_the_status_that_they_want() {
    let run = nonet(&["grade", &shared("faults/replies.jsonl"), "--format=json"]);
    assert!(run.lines().len() > 1, "{run:?}");
    for line in run.lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        assert_eq!(row["status"], row["want"], "{}", row["id"]);
    }
}

#[test]
fn answers_that_cannot_be_matched_are_an_error() {
    let folder = with_results();
    let grade = |column| folder.run(&["grade", "in.csv", "--answer-column", column]).exits(2);
    grade("guess").says("it has puzzle, solution, prediction, rating");
    grade("puzzle").says("was read as the puzzles");
    for (count, message) in [(5, "only 5 answers"), (7, "7 answers for 6 puzzles")] {
        let answers = format!("{SOLUTION}\n").repeat(count);
        folder.pipe(answers, &["grade", "in.csv", "--answers", "-"]).exits(2).says(message);
    }
}

#[test]
fn a_bad_puzzle_is_not_held_against_the_answer() {
    let rows =
        format!("puzzle,guess\n{PUZZLE},{SOLUTION}\n11..............,{WRONG}\nlost,{WRONG}\n");
    let run = Folder::new().pipe(rows, &["grade", "--answer-column", "guess"]).exits(1);
    assert_eq!(run.lines(), ["correct 1.0000", "invalid", "unreadable"]);
    assert!(run.stderr.split_whitespace().rev().take(3).eq(["1.0000", "1.0000", "2"]));
}

#[test]
fn columns_that_the_first_input_lacks_are_kept() {
    let folder = Folder::new();
    folder.write("a.csv", format!("puzzle,guess\n{PUZZLE},{SOLUTION}\n"));
    folder.write("b.csv", format!("puzzle,guess,model\n{PUZZLE},{SOLUTION},mine\n"));
    let run = folder.run(&["grade", "a.csv", "b.csv", "--answer-column=guess", "--format=csv"]);
    assert!(run.exits(0).lines()[2].contains(",mine,"));
}

#[test]
fn check_says_what_it_did_not_check() {
    let folder = with_results();
    folder.run(&["check", "in.csv"]).exits(0).says("column \"prediction\" were not checked");
    let rows =
        format!("puzzle,answer\n{PUZZLE},{SOLUTION}\n{PUZZLE},\n{PUZZLE},I cannot solve this\n");
    let run = folder.pipe(rows, &["check"]).exits(0).says("2 of the stored answers are not grids");
    assert!(!run.says("on line 3").stderr.contains("column"));
    assert_eq!(folder.pipe(format!("id,puzzle\n1,{PUZZLE}\n"), &["check"]).stderr, "");
}

#[test]
fn the_totals_come_in_every_table_format() {
    let totals = |format| {
        grade_two(format!("{SOLUTION}\n{WRONG}\n"), &["--summary", "--format", format]).stdout
    };
    assert_eq!(totals("tsv"), totals("csv").replace(',', "\t"));
    let row: serde_json::Value = serde_json::from_str(&totals("json")).unwrap();
    assert!(row["group"] == "all" && row["puzzles"] == 2 && row["accuracy"] == 0.5, "{row}");
}

#[test]
fn talk_of_rules_puts_no_drawn_answer_in_doubt() {
    let drawing = "Thermo, solved\n| 1 2 | 3 4 |\n| 3 4 | 1 2 |\n| 2 3 | 4 1 |\n| 4 1 |   3 |\n\n";
    assert_eq!(grade_two(drawing.repeat(2), &[]).lines(), ["wrong 0.8000"; 2]);
}

#[test]
fn a_groups_name_stays_one_field_of_text_in_a_spreadsheet() {
    let text = "puzzle,pred,tag\n12.43..22.4141.3,1234341223414123,\"a;=1+1\"\n";
    for (format, start) in [("csv", "\"a;=1+1\",1,1,"), ("tsv", "\"a;=1+1\"\t1\t1\t")] {
        let run = pipe(text, &["grade", "--by", "tag", "--summary", "--format", format]).exits(0);
        assert!(run.lines()[1].starts_with(start), "{}", run.stdout);
    }
}

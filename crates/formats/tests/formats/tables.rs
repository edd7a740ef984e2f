//! Tables with a header, read and written.

use crate::support::*;
use nonet_formats::{Format, Losses, ReadOptions, Value};

#[test]
fn every_way_to_save_a_table() {
    let table = |header: &str, row: &str| {
        let row = row.replace('P', PUZZLE).replace('S', SOLUTION);
        format!("{header}\n{row}\n{row}\n")
    };
    assert_all_read(
        2,
        &[
            table("quizzes,solutions", "P,S"),
            table("Solution;Puzzle", "S;P"),
            table("id\tanswer\tquestion", "7\tS\tP"),
            table("id|grid", "7|P"),
            table("| id | grid |\n|:--|---|", "| 7 | `P` |"),
            table(" id | puzzle\n----+-------", "  7 | P"),
            table("seed,aufgabe", "1234567890123456789,P"),
            table("Collected puzzles, 2020,\n,,\nid,puzzle,note", "#1,P,x\n,,"),
            table("sep=;\nid;puzzle", "7;'P"),
            table("\"id\", \"puzzle\", \"note\"", "\"a,b\", \"P\", \"say \"\"hi\"\"\""),
            table("note,puzzle", "\"two\nlines\",P"),
            table("puzzle,note", "P,\"two\nlines\""),
            table("puzzle,note", "P,5\" tall"),
            table("Puzzle,Solution", "P,S,"),
            table("nr,lösung,rätsel", "1,S,P"),
            table("puzzle,board", "12,P"),
            table("\"puzzle\",\"solution\"", "\"1\",\"P\",\"S\""),
            table("id,puzzle", &format!("1,\"[[{}]]\"", rows("0", ", ").join("], ["))),
            table("id,puzzle", &format!("1,\"{}\"", rows(".", "").join("\n"))),
            format!("id,puzzle\n1,{PUZZLE}\nid,puzzle\n# remark\n2,{PUZZLE}"),
        ],
    );
}

#[test]
fn a_bad_row_spoils_only_itself() {
    let text = format!(
        "puzzle,solution\nnone,{SOLUTION}\n\"{PUZZLE},\n{PUZZLE},\"a\nb\"\n,{SOLUTION}\n{PUZZLE}\n"
    );
    assert_outcomes(
        text,
        &["2: found 4 cells, expected 81", PUZZLE, PUZZLE, "6: found 0 cells", PUZZLE],
    );
}

/// Past the first rows, those whose `type` is known to state nothing take the fast path.
#[test]
fn a_rule_column_counts_on_every_row() {
    let kinds = ["easy", "", "windoku", "easy", "killer", "hard"];
    for (header, row) in [("puzzle,type\n", "P,K\n"), ("mode;id;puzzle\r\n", "K;1;P\r\n")] {
        let rows =
            kinds.repeat(20).into_iter().map(|kind| row.replace('P', PUZZLE).replace('K', kind));
        let text = header.to_owned() + &String::from_iter(rows);
        let records = try_read(text.as_bytes(), &ReadOptions::new()).unwrap();
        let rules = records.iter().map(|record| Some(record.puzzle().ok()?.layout().rules().len()));
        assert!(rules.eq([Some(0), Some(0), Some(1), Some(0), None, Some(0)].repeat(20)));
    }
}

#[test]
fn a_failed_formula_is_no_comment() {
    let expected = [PUZZLE, "3: found", PUZZLE];
    assert_outcomes(format!("puzzle,id\n{PUZZLE},1\n#VALUE!,2\n{PUZZLE},3\n"), &expected);
    assert_outcomes(format!("# remark\n{PUZZLE}\n#N/A\n{PUZZLE}\n"), &expected);
}

#[test]
fn a_solution_may_come_first_without_a_header() {
    let text = format!("a,{SOLUTION},{PUZZLE},easy\n");
    let (written, _) = convert(text.as_bytes(), &ReadOptions::new(), Format::Csv);
    assert_eq!(written, format!("id,puzzle,solution,note\na,{PUZZLE},{SOLUTION},easy\n"));
    assert_all_read(2, &[format!("{SOLUTION} {PUZZLE}\n").repeat(2)]);
}

#[test]
fn two_puzzle_columns_need_the_flag() {
    let other = SOLUTION.replace('1', ".");
    let text = format!("left,right\n{other},{PUZZLE}\n");
    assert_outcomes(
        &text,
        &["both \"left\" and \"right\" could hold the puzzle; choose with --column"],
    );
    let with = |column: &str| outcomes_with(&text, &ReadOptions::new().column(column.to_owned()));
    assert_eq!(with("Right"), [PUZZLE]);
    assert_eq!(with("1"), [other]);
    assert_eq!(with("middle"), [r#"found no column "middle" among ["left", "right"]"#]);
}

#[test]
fn tables_keep_their_columns_and_add_ours() {
    let text = format!(
        "id;quizzes;status;rating\n007;{};\"a,b\";-1.50\n8;oops;;\n",
        PUZZLE.replace('.', "0")
    );
    let added = [("status", "solved".into()), ("guesses", Value::Integer(3))];
    let written = |format| convert_adding(text.as_bytes(), &ReadOptions::new(), format, &added).0;
    assert_eq!(
        written(Format::Csv),
        format!(
            "id,quizzes,status,rating,nonet_status,guesses\n007,{},\"a,b\",-1.50,solved,3\n8,oops,,,solved,3\n",
            PUZZLE.replace('.', "0")
        )
    );
    assert_eq!(
        written(Format::Json).lines().next().unwrap(),
        format!(
            r#"{{"id":"007","quizzes":"{PUZZLE}","status":"a,b","rating":-1.50,"nonet_status":"solved","guesses":3}}"#
        )
    );
}

#[test]
fn fields_without_a_header_get_names() {
    let text = format!("ab12 {PUZZLE}  easy, 30 clues\nab13 {PUZZLE},{SOLUTION},1.2,x\n");
    assert_eq!(
        convert(text.as_bytes(), &ReadOptions::new(), Format::Csv).0,
        format!(
            "id,puzzle,note,solution,note_2\nab12,{PUZZLE},\"easy, 30 clues\",,\nab13,{PUZZLE},1.2,{SOLUTION},x\n"
        )
    );
}

#[test]
fn text_never_becomes_a_formula_or_acts_on_a_terminal() {
    let text = format!(
        "=id,puzzle\n=1+1,{PUZZLE}\n@a,-x\n+1,{PUZZLE}\n-2,{PUZZLE}\n\x1b[2J\u{9b},{PUZZLE}\n"
    );
    let csv = convert(text.as_bytes(), &ReadOptions::new(), Format::Csv).0;
    assert_eq!(
        csv,
        format!(
            "'=id,puzzle\n'=1+1,{PUZZLE}\n'@a,'-x\n'+1,{PUZZLE}\n-2,{PUZZLE}\n\x1b[2J\u{9b},{PUZZLE}\n"
        )
    );
    assert_eq!(convert(csv.as_bytes(), &ReadOptions::new(), Format::Csv).0, csv);
    let json = convert(csv.as_bytes(), &ReadOptions::new(), Format::Json).0;
    assert!(json.starts_with(r#"{"=id":"=1+1","#) && json.contains(r"\u001b[2J\u009b"), "{json}");

    let mut out = Vec::new();
    nonet_formats::Writer::new(Format::Csv).terminal(true).write_word(&mut out, "\x1b[2J");
    assert_eq!(out, b"\\u{1b}[2J\n");
}

#[test]
fn what_the_header_has_no_room_for_is_reported() {
    let text = format!("{PUZZLE}\n").repeat(5000) + &format!("{PUZZLE} late note\n{PUZZLE}||X\n");
    let (_, losses) = convert(text.as_bytes(), &ReadOptions::new(), Format::Csv);
    assert_eq!(losses, Losses::COLUMNS | Losses::RULES);
    assert_eq!(losses.to_string(), "the rules and some columns");
}

#[test]
fn a_puzzle_with_unknown_rules_never_comes_back_plain() {
    for format in [Format::Csv, Format::Json] {
        let (text, _) =
            convert(format!("{PUZZLE}\n{PUZZLE}||P\n").as_bytes(), &ReadOptions::new(), format);
        assert_outcomes(text, &[PUZZLE, "unreadable"]);
    }
    assert_outcomes(
        format!("puzzle,rules\n{PUZZLE},Normal rules.\n{PUZZLE},Killer cages\n"),
        &[PUZZLE, "may state a rule"],
    );
}

#[test]
fn a_quoted_field_is_one_value_whatever_it_holds() {
    let draft = rows(".", " ").join("\n") + "\n\n";
    let replies = [
        format!("First try:\n{}", draft.repeat(5)),
        format!("{SOLUTION}\n").repeat(1000),
        format!("The puzzle, grid, rows\n[[{}]]\n", rows("0", ", ").join("],\n[")),
        format!("So “it”, then: [[{}]]", rows("0", ", ").join("], [")),
        format!("# Draft\n{draft}He said \"\"no\"\",\n{{\n"),
    ];
    for reply in replies {
        for (header, row) in [("puzzle,reply", "P,R"), ("reply;id;question", "R;1;\"P\"")] {
            let row = row.replace('P', PUZZLE).replace('R', &format!("\"{reply}\""));
            let text = format!("{header}\n{}", format!("{row}\n").repeat(30));
            let records = try_read(Trickle(text.as_bytes(), 4000), &ReadOptions::new()).unwrap();
            assert_eq!(records.len(), 30, "{reply:.80}");
            for record in records {
                assert_eq!(record.puzzle().unwrap().to_string(), PUZZLE);
                assert_eq!(record.columns()[0].value(), &reply.replace("\"\"", "\"").into());
            }
        }
    }
}

#[test]
fn a_field_past_the_limit_stops_the_reading_and_invents_nothing() {
    let long = format!("{PUZZLE},\"{}\"\n", format!("{PUZZLE}\n").repeat(60_000));
    for before in [0, 1, 40] {
        let text = format!("puzzle,reply\n{}{long}", format!("{PUZZLE},no\n").repeat(before));
        let read = crate::rules::everything(text.as_bytes());
        assert_eq!(read.records.len(), before);
        assert!(read.fault.unwrap().starts_with(&format!("Some({}): a quote", before + 2)));
    }
}

#[test]
fn titles_may_be_single_letters() {
    for table in [
        "a,b\n7,#\n",
        "a | b\n---|---\n7 | #\n",
        "| a | b |\n|---|---|\n| 7 | # |\n",
        "a | b | c | d\n--|--|--|--\n7 | # | easy | 3\n",
    ] {
        let input = table.replace('#', PUZZLE);
        let (csv, _) = convert(input.as_bytes(), &ReadOptions::new(), Format::Csv);
        assert!(csv.starts_with("a,b") && csv.contains(&format!("\n7,{PUZZLE}")), "{csv}");
        assert_outcomes(input, &[PUZZLE]);
    }
    assert_outcomes(format!("x,y\n{PUZZLE},{SOLUTION}\n"), &[PUZZLE]);
}

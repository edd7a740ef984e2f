use super::{CLASHING, ONE_BLANK, TWO_SOLUTIONS, UNSOLVABLE, X_CHAIN};
use crate::support::{EASY, nonet, pipe};

#[test]
fn a_solve_shows_the_puzzle_the_steps_and_the_ending() {
    let run = nonet(&["explain", "--puzzle", ONE_BLANK]).exits(0);
    assert_eq!(run.lines()[0], "<puzzle>:1: 4x4 with 2x2 boxes");
    for line in [
        "r1 | .  2  | 3  4  |",
        "1. Last cell (1.0): place 1 in r1c1",
        "   r1c1 is the last blank in box 1, which lacks only 1.",
        "Solved in 1 step. Hardest: Last cell (1.0).",
        "r1 | 1  2  | 3  4  |",
    ] {
        assert!(run.lines().contains(&line), "{line:?} is not in\n{}", run.stdout);
    }
}

#[test]
fn techniques_restricts_the_steps() {
    let run = nonet(&["explain", "--techniques", "naked-single", "--puzzle", EASY]).exits(0);
    let blanks = EASY.matches(['.', '0']).count();
    assert_eq!(run.stdout.matches(". Naked single (2.3): place ").count(), blanks);
    assert!(run.stdout.contains(&format!("Solved in {blanks} steps.")));

    let run = nonet(&["explain", "--techniques", "x-wing,XY-wing", "--puzzle", ONE_BLANK]).exits(0);
    assert!(run.stdout.contains("Stalled after 0 steps, with 1 blank left"));
}

#[test]
fn a_wrong_technique_lists_the_right_ones() {
    nonet(&["explain", "--techniques", "guess", "--puzzle", EASY]).exits(2).says("naked-single");
}

#[test]
fn several_solutions_show_the_candidates_that_remain() {
    let run = nonet(&["explain", "--puzzle", TWO_SOLUTIONS]).exits(1);
    assert_eq!(run.lines().last(), Some(&"multiple"));
    assert!(run.stdout.contains("Stalled") && run.lines().contains(&"r1 | 12  12  | [3] [4] |"));
}

#[test]
fn a_bad_puzzle_gets_a_status_word_and_stops_no_other() {
    let run = pipe([CLASHING, UNSOLVABLE, ONE_BLANK].join("\n"), &["explain"]).exits(1);
    let run = run.says(":1: the givens clash").says(":2: the puzzle has no solution");
    assert_eq!(run.lines()[0], "invalid");
    assert!(
        run.stdout.contains("r1c1 has no candidate left") && run.lines().contains(&"unsolvable")
    );
    assert!(run.stdout.contains("Solved in 1 step."));
}

#[test]
fn digits_are_written_in_the_inputs_symbols() {
    let args = ["explain", "--symbols", "WXYZ", "--puzzle", ".XYZYZWXXWZYZYXW"];
    assert!(nonet(&args).exits(0).stdout.contains("place W in r1c1"));
    assert!(nonet(&[&args[..], &["--format", "csv"]].concat()).stdout.contains(",r1c1=W,"));
}

#[test]
fn csv_has_a_row_a_step_and_a_row_for_the_ending() {
    let input = [ONE_BLANK, TWO_SOLUTIONS, UNSOLVABLE].join("\n");
    let reason = "r1c1 is the last blank in box 1, which lacks only 1.";
    assert_eq!(
        pipe(input, &["explain", "--format", "csv"]).exits(1).lines(),
        [
            "puzzle,line,step,technique,rating,cells,places,removes,reason,status",
            &format!("{ONE_BLANK},1,1,last-cell,1.0,r1c1,r1c1=1,,\"{reason}\","),
            ",1,,,,,,,,solved",
            &format!("{TWO_SOLUTIONS},,,,,,,,,multiple"),
            &format!("{UNSOLVABLE},,,,,,,,,unsolvable"),
        ]
    );
}

#[test]
fn json_lists_each_removal() {
    let args = ["explain", "--techniques", "pointing", "--format", "json"];
    let run = pipe("....23..........", &args).exits(1);
    let step: serde_json::Value = serde_json::from_str(run.lines()[0]).unwrap();
    assert_eq!(step["cells"], serde_json::json!([[1, 1], [1, 2]]));
    assert_eq!(step["removes"], serde_json::json!([[1, 3, 1], [1, 4, 1]]));
    assert_eq!(step["places"], serde_json::json!([]));
}

#[test]
fn each_board_follows_from_the_last_and_only_the_first_step_has_the_inputs_columns() {
    let run = pipe("id,puzzle\n7,12.43..22.4141.3\n", &["explain", "--board", "--format", "json"])
        .exits(0);
    let rows =
        Vec::from_iter(run.lines().iter().map(|line| line.parse::<serde_json::Value>().unwrap()));
    let mut board = *b"12.43..22.4141.3";
    for (index, step) in rows[..5].iter().enumerate() {
        assert_eq!(
            (step.get("id").is_some(), step.get("puzzle").is_some()),
            (index == 0, index == 0)
        );
        assert_eq!(
            (step["board"].as_str().unwrap().as_bytes(), &step["line"]),
            (&board[..], &2.into())
        );
        let [row, column, digit] =
            [0, 1, 2].map(|at| step["places"][0][at].as_u64().unwrap() as usize);
        board[4 * (row - 1) + column - 1] = b'0' + digit as u8;
    }
    assert_eq!((&board, &rows[5]["status"]), (b"1234341223414123", &"solved".into()));
}

#[test]
fn a_chain_has_an_outline_and_with_full_its_proof() {
    let notation = "(3)r2c9 = (3)r2c2 - (3)r8c2 = (3)r8c8 => r1c8<>3";
    let explain = |flags: &[&str]| pipe(X_CHAIN, &[&["explain"], flags].concat()).exits(0).stdout;
    let (short, whole) = (explain(&[]), explain(&["--full"]));
    for text in [&short, &whole] {
        assert!(text.contains("X-chain (6.6): remove 3 from r1c8"));
        assert!(text.contains("Hardest: Chain (7.3)"));
    }
    assert!(short.contains("If r1c8 is 3, a chain shows that r8c8 is 3"));
    for part in ["(1) Suppose r1c8 is 3.", notation] {
        assert!(whole.contains(part) && !short.contains(part), "{part}");
    }

    let x_chain = |flags: &[&str]| -> serde_json::Value {
        let rows = explain(&[flags, &["--format", "json"]].concat());
        serde_json::from_str(rows.lines().find(|row| row.contains("x-chain")).unwrap()).unwrap()
    };
    let (short, whole) = (x_chain(&[]), x_chain(&["--full"]));
    assert!(short["rating"] == 6.6 && whole["rating"] == 6.6);
    assert!(short.get("notation").is_none() && whole["notation"] == notation);
}

#[test]
fn any_technique_can_be_chosen_and_a_stall_is_no_failure() {
    let args = ["explain", "--techniques", "x-chain", "--format", "csv"];
    let run = pipe(X_CHAIN, &args).exits(0);
    assert!(run.stdout.contains(",x-chain,6.6,") && run.stdout.ends_with(",stalled\n"));
}

//! Grids of another shape than the usual square, which share the paths of all the others.

use crate::support::*;
use nonet_formats::grid::{Puzzle, Shape};
use nonet_formats::{ReadOptions, Value, npy_header};

fn samurai() -> Shape {
    "samurai".parse().unwrap()
}

#[test]
fn the_callers_shape_holds_for_formats_that_give_a_side() {
    let options = ReadOptions::new().shape(samurai());
    for input in [
        [npy_header(1, 4, 4), vec![1; 16]].concat(),
        b"4 2\n1..4.4.....1.1..\n".to_vec(),
        b"1,1,1\n1,4,4\n2,2,4\n3,4,1\n4,2,1\n".to_vec(),
        br#"{"prompt": "Please solve this sudoku: 1..4.4.....1.1.."}"#.to_vec(),
    ] {
        let [outcome] = outcomes_with(&input, &options).try_into().unwrap();
        assert!(outcome.starts_with("1: found 16 cells"), "{outcome}");
    }
    let [rules_only] = puzzles_with(r#"{"rules": "anti-king"}"#, &options).try_into().unwrap();
    assert_eq!(rules_only.layout().shape(), Some(&samurai()));
}

#[test]
fn a_reply_is_followed_to_its_end_whatever_the_shape() {
    let puzzle = Puzzle::empty(samurai().builder().build().unwrap());
    let [ones, twos] = ["1", "2"].map(|digit| digit.repeat(puzzle.givens().len()));
    for (reply, first_cell) in [
        (format!("First try: {ones}\n\nFinal answer: {twos}"), Some(2)),
        (format!("<answer>{ones}</answer>\nIt was like this one:\n{twos}"), Some(1)),
        (format!("{ones}\nWait, r1c1 should be 7."), Some(7)),
        (format!("{ones}\nThat is wrong. I give up."), None),
    ] {
        let answer = Value::from(reply.as_str()).final_answer(puzzle.view(), None).ok();
        assert_eq!(answer.map(|cells| cells[0]), first_cell, "{reply}");
    }
}

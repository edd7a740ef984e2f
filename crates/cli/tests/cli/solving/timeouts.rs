//! `--timeout` bounds all the work on a puzzle, and changes no answer that it leaves time for.

use super::*;
use crate::support::{EASY, nonet, pipe};

#[test]
fn a_count_that_is_cut_short_says_how_far_it_got() {
    for threads in ["1", "3"] {
        let args = ["count", "--limit", "0", "--timeout", "1s", "--threads", threads];
        let run = pipe(empty_classic(), &args).exits(1).says("solutions so far");
        assert_eq!(run.stdout, "timeout\n");
        let found = run.stderr.split(' ').find_map(|word| word.parse::<u64>().ok());
        assert!(found > Some(0), "{run:?}");
    }
}

#[test]
fn logic_is_bounded() {
    for command in ["rate", "explain"] {
        assert_eq!(pipe(EASY, &[command, "--timeout", "1ns"]).exits(1).stdout, "timeout\n");
    }
}

#[test]
fn minimize_gives_up_on_the_largest_full_grid() {
    let digit = |cell: usize| {
        let (row, column) = (cell / 255, cell % 255);
        ((row % 15 * 17 + row / 15 + column) % 255 + 1).to_string()
    };
    let grid = (0..255 * 255).map(digit).collect::<Vec<_>>().join(",");
    assert_eq!(pipe(grid, &["minimize", "--timeout", "300ms"]).exits(1).stdout, "timeout\n");
}

#[test]
fn ample_time_changes_nothing() {
    for command in ["rate", "explain", "minimize"] {
        assert_eq!(nonet(&[command, "famous", "--timeout", "1h"]), nonet(&[command, "famous"]));
    }
}

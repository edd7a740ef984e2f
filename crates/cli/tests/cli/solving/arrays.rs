//! NumPy's `.npy` files.

use crate::support::{EASY, EASY_SOLUTION, Folder};
use std::fs;

#[test]
fn an_array_reads_back_as_the_puzzles_that_were_written() {
    let folder = Folder::new();
    for flags in [["--size", "9"], ["--size", "6"]] {
        let generate = [&["generate", "-n", "81", "--seed", "1"][..], &flags].concat();
        folder.run(&[&generate[..], &["--format", "npy", "-o", "a.npy"]].concat()).exits(0);
        assert_eq!(folder.run(&["convert", "a.npy"]).exits(0).stdout, folder.run(&generate).stdout);
    }
}

#[test]
fn a_puzzle_with_no_solution_keeps_its_place_as_zeros() {
    let folder = Folder::new();
    let clash = format!("11{}", ".".repeat(79));
    folder.write("in.csv", format!("puzzle\nlost\n{EASY}\n{clash}\n1..4\n{EASY}\n"));
    folder.run(&["solve", "in.csv", "--format", "npy", "-o", "out.npy"]).exits(1).says("in.csv:4:");
    let bytes = fs::read(folder.path("out.npy")).unwrap();
    assert!(String::from_utf8_lossy(&bytes[..128]).contains("'shape': (5, 9, 9)"));
    let (solved, zeros): (Vec<u8>, _) =
        (EASY_SOLUTION.bytes().map(|digit| digit - b'0').collect(), [0; 81]);
    assert_eq!(bytes[128..], [&zeros[..], &solved, &zeros, &zeros, &solved].concat());
}

#[test]
fn a_missing_puzzle_does_not_read_back_as_an_empty_grid() {
    let folder = Folder::new();
    let clash = format!("11{}", ".".repeat(79));
    folder.write("in.csv", format!("puzzle\nlost\n{EASY}\n{clash}\n1..4\n"));
    folder.run(&["canon", "in.csv", "--format", "npy", "-o", "out.npy"]).exits(1);
    let counts = folder.run(&["count", "out.npy"]);
    assert_eq!(counts.exits(1).stdout, "unreadable\n1\nunreadable\nunreadable\n");
}

#[test]
fn what_an_array_cannot_hold_is_named() {
    let folder = Folder::new();
    let convert = ["convert", "--format", "npy", "-o", "a.npy", "--puzzle", EASY];
    folder
        .run(&[&convert[..], &["--puzzle", "1..4.4.....1.1.."]].concat())
        .exits(2)
        .says("grid 2 is 4x4");
    assert!(folder.names().is_empty());
    folder.run(&[&convert[..], &["--rules", "x"]].concat()).exits(0).says("loses the rules");
}

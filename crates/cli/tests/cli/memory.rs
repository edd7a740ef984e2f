//! Memory follows the cells in flight, and not the number of large grids in the input.

use crate::support::{Folder, Run};
use std::process::Command;

/// The grids' cells take 6.5 MB. A layout for every other grid would take 300 MB.
const GRIDS: usize = 100;
const LIMIT_KB: &str = "200000";

#[test]
fn audit_and_bench_get_through_many_of_the_largest_grids_in_little_memory() {
    let folder = Folder::new();
    folder.write("large.txt", (["0"; 255 * 255].join(",") + "\n").repeat(GRIDS));
    let run = |command: &str| -> Run {
        let script = format!("ulimit -d {LIMIT_KB} && exec \"$0\" {command} --threads 1 large.txt");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_nonet")]).current_dir(folder.path(""));
        shell.output().unwrap().into()
    };
    // `simd` refuses such grids at once, so the time goes on reading them.
    run("audit -s simd --verbose").exits(1).says(&format!("large.txt:{GRIDS}: exact duplicate"));
    run("bench -s simd --max-time 0 --out run").exits(0);
    assert_eq!(folder.read("run/puzzles.csv").lines().count(), 1 + GRIDS);
}

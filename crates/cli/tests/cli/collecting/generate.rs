use super::{given_count, run, words};
use crate::support::{Folder, pipe};

#[test]
fn puzzles_are_unique_and_minimal_and_the_same_on_any_threads() {
    let made =
        run("generate --count 20 --seed 5 --threads 1").exits(0).says("seed 5: 20 minimal\n");
    assert_eq!(pipe(&made.stdout, &["count"]).lines(), ["1"; 20]);
    assert_eq!(pipe(&made.stdout, &["minimize"]).stdout, made.stdout);
    assert_eq!(run("generate --count 20 --seed 5 --threads 3 -s dlx"), made);
}

#[test]
fn without_a_seed_it_shows_the_one_that_it_drew() {
    let made = run("generate").exits(0);
    let seed = made.stderr.split([' ', ':']).nth(1).unwrap();
    assert_eq!(run(&format!("generate --seed {seed}")), made);
    assert_ne!(run("generate").stdout, made.stdout);
}

#[test]
fn ranges_hold_however_they_are_written() {
    for (text, range) in [
        ("30", 30..=30),
        ("28-32", 28..=32),
        ("40..41", 40..=41),
        ("-23", 17..=23),
        ("70-", 70..=81),
    ] {
        let made = run(&format!("generate -n 5 --seed 1 --clues {text}")).exits(0);
        assert!(made.lines().iter().all(|line| range.contains(&given_count(line))), "{text}");
    }
    let made = run("generate -n 3 --seed 1 --rating 2.6 --symmetry rotate180").exits(0);
    let rated = pipe(&made.says("3 minimal within the symmetry").stdout, &["rate"]);
    assert_eq!(rated.lines().iter().map(|line| &line[..3]).collect::<Vec<_>>(), ["2.6"; 3]);
}

#[test]
fn the_layout_flags_imply_the_size() {
    for (flags, cells) in [("--box 3x2", 36), ("--regions aaabcabbccdbcddd", 16), ("--rules x", 81)]
    {
        let made = run(&format!("generate --seed 1 --format line {flags}")).exits(0);
        assert_eq!(made.stdout.trim().len(), cells);
        assert_eq!(pipe(&made.stdout, &words(&format!("count {flags}"))).lines(), ["1"]);
    }
}

#[test]
fn it_says_when_puzzles_are_not_minimal() {
    run("generate --seed 1 --size 25").exits(0).says("1 unique, but not minimal");
    run("generate --seed 1 --clues 40").exits(0).says("1 not minimal, to reach --clues");
}

#[test]
fn a_request_that_cannot_be_met_says_what_to_do() {
    for (flags, message) in [
        ("--clues 16", "from 17 to 81; change --clues"),
        ("--clues 30-20", "write the lower end first"),
        ("--clues many", "a range is LOW-HIGH"),
        ("--clues 18 --attempts 20", "gave up after 20 attempts"),
        ("--rating 2.1", "widen --rating"),
        ("--rating 13", "no known puzzle is rated from 13.0"),
        ("--size 0", "must be from 1 to 255"),
        ("--size 9 --box 2x3", "do not tile"),
        ("--size 3 --rules x", "there may be none"),
        ("--size 16 --harden", "leave out --harden"),
        ("--size 18 -s simd", "try another strategy"),
    ] {
        assert_eq!(run(&format!("generate --seed 1 {flags}")).exits(2).says(message).stdout, "");
    }
}

#[test]
fn giving_up_keeps_the_puzzles_found_but_never_replaces_a_file() {
    let (folder, line) =
        (Folder::new(), words("generate --seed 1 -n 5 --size 2 --clues 4 --attempts 50 -o out"));
    folder.run(&line).exits(2).says("gave up");
    assert_eq!(folder.read("out").lines().count(), 2);
    folder.write("out", "old").run(&line).exits(2);
    assert_eq!(folder.read("out"), "old");
}

#[test]
fn regions_may_be_labels_with_commas_as_in_other_commands() {
    let made = |regions: &str| run(&format!("generate --seed 1 --regions {regions}")).exits(0);
    assert_eq!(made("0,0,0,1,2,0,1,1,2,2,3,1,2,3,3,3").stdout, made("aaabcabbccdbcddd").stdout);
}

#[test]
fn a_time_limit_ends_a_hopeless_search_and_changes_no_puzzle() {
    for request in ["--clues 17 --attempts 1000000000000", "--size 144"] {
        let made = run(&format!("generate --seed 1 --timeout 10ms {request}"));
        assert_eq!(made.exits(2).says("--timeout").stdout, "");
    }
    assert_eq!(
        run("generate -n 40 --seed 1 --timeout 10m"),
        run("generate -n 40 --seed 1").exits(0)
    );
}

#[test]
fn keep_leaves_a_share_of_a_full_grid_and_covers_a_range_evenly() {
    for share in ["40%", "0.4"] {
        let made = run(&format!("generate --size 10 -n 3 --seed 1 --keep {share}")).exits(0);
        assert_eq!(Vec::from_iter(made.lines().into_iter().map(given_count)), [40; 3]);
    }
    let made = run("generate --size 10 -n 40 --seed 1 --keep 20-23%").exits(0);
    for givens in 20..=23 {
        let with_so_many = made.lines().into_iter().filter(|line| given_count(line) == givens);
        assert!((8..=12).contains(&with_so_many.count()), "{givens}");
    }
    assert_eq!(pipe(&made.stdout, &["count", "--limit", "2"]).lines(), ["2+"; 40]);
    for (wrong, advice) in [("150%", "45%"), ("60-30%", "lower end first"), ("half", "45%")] {
        run(&format!("generate --keep {wrong}")).exits(2).says(advice);
    }
}

/// A seed must keep giving this grid, so a change to the local search must leave it alone.
#[test]
fn a_layout_that_the_search_cannot_fill_is_filled_by_local_search() {
    let made =
        run("generate --size 25 --rules windoku --keep 100% --seed 1 --format line").exits(0);
    assert_eq!(pipe(&made.stdout, &["count", "--rules", "windoku"]).lines(), ["1"]);
    assert_eq!(&made.stdout[..25], "NHOKC8BF74JGMD23PI6A9L5E1");
}

//! `generate --rating` and `--with-rating`.

use crate::support::{Folder, nonet};

#[test]
fn generate_takes_a_range_or_a_level_and_adds_columns() {
    let generate =
        |flags: &[&str]| nonet(&[&["generate", "--seed", "1", "-n", "2"], flags].concat());
    for (range, level) in [("7.0-8.5", "diabolical"), ("7+", "diabolical"), ("Medium", "medium")] {
        let run =
            generate(&["--rating", range, "--with-solution", "--with-rating", "--format", "csv"])
                .exits(0);
        assert!(run.lines()[0].starts_with("puzzle,solution,rating,technique,"));
        let row: Vec<&str> = run.lines()[2].split(',').collect();
        assert_eq!(nonet(&["solve", "--puzzle", row[0]]).lines(), [row[1]]);
        assert_eq!(nonet(&["rate", "--puzzle", row[0]]).lines(), [row[2..4].join(" ")]);
        assert_eq!(row[6], level);
    }
    generate(&["--rating", "fiendish"]).exits(2).says("easy, medium, hard, diabolical");
    generate(&["--with-rating"]).exits(2).says("--format csv");
}

#[test]
fn json_has_the_ratings_as_numbers() {
    let flags = "generate --seed 1 --rating 7+ --with-rating --format json";
    let made = nonet(&Vec::from_iter(flags.split(' '))).exits(0).stdout;
    let row: serde_json::Value = serde_json::from_str(&made).unwrap();
    assert!(row["rating"].as_f64() >= Some(7.0) && row["first_step"].is_number(), "{row}");
}

/// A level and the numbers that it stands for begin to add givens after different waits.
#[test]
fn a_seed_keeps_the_puzzles_that_it_has_always_given() {
    for (flags, start) in [
        ("--rating 2.6-3.4", ".4.8.........5...9..674..2..6......88..6"),
        ("--rating 4.5+", "4.3...98..5........1..6....378.........5"),
        ("--size 12 --rating easy", ".2.....6A....5.C9.7...6...6..2...7.5.3.6"),
        ("--size 12 --rating 0-1.4", "4..B..6.2.1..3568..........9.......3.C83"),
    ] {
        let args = Vec::from_iter(["generate", "--seed", "1"].into_iter().chain(flags.split(' ')));
        assert_eq!(&nonet(&args).exits(0).stdout[..start.len()], start, "{flags}");
    }
}

#[test]
fn a_test_set_is_graded_by_its_levels() {
    let folder = Folder::new();
    let run = |flags: &str| folder.run_line(flags).exits(0).stdout;
    run("generate -n 20 --seed 1 --with-solution --with-rating --format csv -o test.csv");
    folder.write("replies.txt", run("solve test.csv --format line"));
    let totals = run("grade test.csv --answers replies.txt --by level --summary --format csv");
    for row in ["medium,10,10,", "hard,4,4,", "diabolical,6,6,"] {
        assert!(totals.contains(row), "{totals}");
    }
}

#[test]
fn several_levels_share_the_count_in_their_order() {
    let flags =
        "generate --seed 1 -n 5 --rating hard,easy --with-solution --with-rating --format csv";
    let run = nonet(&Vec::from_iter(flags.split(' '))).exits(0);
    let column = |at: usize| {
        Vec::from_iter(
            run.lines()[1..].iter().map(|row| row.split(',').nth(at).unwrap().to_owned()),
        )
    };
    assert_eq!(column(6), ["hard", "hard", "hard", "easy", "easy"]);
    assert_eq!(std::collections::HashSet::<String>::from_iter(column(1)).len(), 5);
    // A range that no puzzle can meet is refused before any other is made.
    assert_eq!(nonet(&["generate", "-n", "2", "--rating", "easy,1.6"]).exits(2).stdout, "");
}

//! `--format svg` and `--format html`.

use crate::support::Folder;

const PUZZLE: &str = "1..4.4.....1.1..";

fn digits_in(drawing: &str) -> usize {
    drawing.matches("<text x=").count()
}

#[test]
fn commands_that_print_grids_draw_them() {
    let folder = Folder::new();
    for (command, digits) in [("convert", 5), ("shuffle", 5), ("solve", 16)] {
        let run = folder.run(&[command, "--format", "svg", "--puzzle", PUZZLE]).exits(0);
        assert!(run.stdout.starts_with("<svg") && run.stdout.ends_with("</svg>\n"), "{command}");
        assert_eq!((digits_in(&run.stdout), run.stderr.as_str()), (digits, ""), "{command}");
    }
    folder.run(&["count", "--format", "svg", "--puzzle", PUZZLE]).exits(2).says("invalid value");
}

#[test]
fn a_booklet_has_a_solution_for_each_puzzle_on_any_number_of_threads() {
    let folder = Folder::new();
    let booklet = |threads| {
        let flags =
            ["generate", "-n", "7", "--seed", "1", "--format", "html", "--threads", threads];
        folder.run(&flags).exits(0).stdout
    };
    let page = booklet("1");
    let (puzzles, solutions) = page.split_once("<h2>Solutions</h2>").unwrap();
    assert_eq!((puzzles.matches("<figure").count(), digits_in(solutions)), (7, 7 * 81));
    assert_eq!(page, booklet("3"));
}

#[test]
fn a_bad_puzzle_keeps_its_place_in_a_booklet() {
    let folder = Folder::new();
    let rows = "id,puzzle\n7,1234341223414...\nshort,1..4\nopen,1...............\nclash,11..............\n";
    folder.write("in.csv", rows);
    let run = folder.run(&["convert", "in.csv", "--format", "html"]).exits(1).says("in.csv:3: ");
    for heading in ["1. 7<", "2. short (unreadable)", "3. open (several", "4. clash (invalid)"] {
        assert!(run.stdout.contains(heading), "{heading}");
    }
    run.says("puzzle 3 of the booklet is marked: multiple");
}

#[test]
fn a_booklet_has_a_title_and_each_puzzle_has_its_level_and_author() {
    let folder = Folder::new();
    let hard = nonet::datasets::find("hard").unwrap().text().lines().next().unwrap();
    let easy = folder.run(&["solve", "--puzzle", hard]).exits(0).stdout.trim().replace('1', ".");
    let rows = format!("puzzle,author,level\n{easy},Ann,gentle\n{easy},,3\n{easy},,\n{hard},,\n");
    folder.write("in.csv", rows);
    let run = folder
        .run(&["convert", "in.csv", "--format", "html", "--title", "A & B", "--per-page", "2"])
        .exits(0);
    assert_eq!(run.stderr, "");
    let levels =
        run.stdout.split("class=\"level\">").skip(1).filter_map(|rest| rest.split('<').next());
    assert_eq!(Vec::from_iter(levels), ["gentle", "level 3", "easy", "diabolical"]);
    for part in ["<h1>A &amp; B</h1>", ">by Ann<", "4 puzzles, with solutions from page 4"] {
        assert!(run.stdout.contains(part), "{part}");
    }
    for command in [&["convert", "in.csv"][..], &["generate"], &["solve", "--stats", "in.csv"]] {
        folder.run(&[command, &["--title", "A"]].concat()).exits(2).says("are for a booklet");
    }
    folder.run(&["generate", "--format", "html", "--per-page", "13"]).exits(2).says("from 1 to 12");
}

#[test]
fn a_drawing_never_outgrows_memory() {
    let folder = Folder::new();
    let empty = ".".repeat(81);
    let run = folder.run(&["solve", "--all", "--format", "svg", "--puzzle", &empty]);
    assert_eq!(run.exits(2).says("at most 1000000 cells").stdout, "");
}

#[test]
fn a_booklet_gives_up_on_a_hard_puzzle_and_marks_it() {
    let hard = nonet::datasets::find("16x16").unwrap().text().lines().next().unwrap();
    for command in ["convert", "shuffle"] {
        let args = [command, "--puzzle", hard, "--format", "html", "--timeout", "1ns"];
        let run =
            Folder::new().run(&args).exits(1).says("puzzle 1 of the booklet is marked: timeout");
        assert!(run.stdout.contains("(timeout)"));
    }
}

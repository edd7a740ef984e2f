//! With no `--format`, the output holds every rule.

use super::*;
use crate::support::EASY;

const LAYOUTS: [&str; 9] = [
    "--rules x",
    "--size 6 --box 3x2",
    "--size 4 --box 1x1",
    "--size 6 --rules anti-king",
    "--regions aabbacbbaccdcddd",
    "--size 6 --jigsaw",
    "--size 6 --killer",
    "--killer --rules x",
    "--size 3",
];

#[test]
fn generated_puzzles_read_back_with_their_rules() {
    let folder = Folder::new();
    for layout in LAYOUTS {
        let generate = format!("generate --count 3 --seed 1 {layout}");
        let text = folder.run_line(&generate).exits(0);
        assert!(!text.stderr.contains("warning"), "{text:?}");
        let whole = printed(&folder, &format!("{generate} --format json"));
        assert_eq!(piped(&text.stdout, "convert --format json"), whole, "{layout}");
        assert_eq!(piped(&text.stdout, "count"), "1\n1\n1\n", "{layout}");
    }
}

#[test]
fn derived_puzzles_read_back_with_their_rules() {
    let folder = Folder::new();
    let marks =
        "{\"puzzle\":\"1....23.1234...41234...41234123412341234.2341...12341...12341234\"}\n";
    let texts = LAYOUTS.map(|layout| printed(&folder, &format!("generate -n 2 --seed 1 {layout}")));
    for text in &texts {
        for command in ["convert", "shuffle", "minimize"] {
            let whole = piped(&piped(text, &format!("{command} --format json")), "solve --unique");
            assert_eq!(piped(&piped(text, command), "solve --unique"), whole, "{command}: {text}");
        }
    }
    assert_eq!(piped(&piped(marks, "shuffle"), "count"), piped(marks, "count"));
}

#[test]
fn classic_puzzles_stay_bare_lines_among_the_others() {
    let (folder, easy) = (Folder::new(), EASY.replace('0', "."));
    folder.write("easy", EASY).write("x", printed(&folder, "generate --seed 1 --rules x"));
    for (inputs, bare) in [("easy x easy", 0), ("x easy x", 1)] {
        let text = printed(&folder, &format!("convert {inputs}"));
        assert_eq!(text.lines().nth(bare), Some(easy.as_str()));
        assert_eq!(piped(&text, "solve --unique"), printed(&folder, &format!("solve {inputs}")));
    }
}

#[test]
fn a_large_grid_that_lacks_its_last_digit_reads_back() {
    let symbols = format!("{:.<256}", "123456789ABCDEF");
    let numbers = piped(&symbols, "convert --symbols 123456789ABCDEFG --format numbers");
    let text = piped(&symbols, "convert --symbols 123456789ABCDEFG");
    assert_eq!(piped(&text, "convert --format numbers"), numbers);
}

/// More plain lines than a reader looks at before it starts, and then two killers.
fn late_killers() -> String {
    let killers = nonet::datasets::find("killer").unwrap().text().split_inclusive('\n');
    nonet::datasets::find("easy").unwrap().text().repeat(2) + &String::from_iter(killers.take(2))
}

#[test]
fn a_header_has_room_for_rules_that_come_late() {
    let folder = Folder::new();
    folder
        .write("late", late_killers())
        .write("x", printed(&folder, "generate --seed 1 --rules x"));
    for inputs in ["late", "famous x"] {
        let table = printed(&folder, &format!("convert {inputs} --format csv"));
        assert!(piped(&table, "convert") == printed(&folder, &format!("convert {inputs}")));
    }
    let killers: String = late_killers().split_inclusive('\n').skip(10_000).collect();
    folder.write("killers", killers);
    for name in ["clean.csv", "clean.txt", "clean.jsonl"] {
        printed(&folder, &format!("audit famous killers x --clean {name}"));
        let expected = printed(&folder, "convert famous killers x");
        assert_eq!(printed(&folder, &format!("convert {name}")), expected, "{name}");
    }
}

#[test]
fn a_rule_that_a_pipe_brings_after_the_header_stops_the_command() {
    let folder = Folder::new();
    folder.pipe(late_killers(), &["convert", "-o", "out.csv"]).exits(2).says("constraints");
    assert!(folder.names().is_empty());
    let run = folder.pipe(late_killers(), &["convert", "--format", "csv"]).exits(2);
    assert!(!run.stdout.contains(&".".repeat(81)));
}

#[test]
fn only_the_flag_gives_rules_up() {
    let folder = Folder::new();
    folder.run_line("generate --rules x -o x.npy").exits(2).says("rules");
    assert!(folder.names().is_empty());
    folder.run_line("generate --rules x --format npy -o x.npy").exits(0).says("loses the rules");
    let bare = folder.run_line("generate --rules x --format line").exits(0).says("loses the rules");
    assert_eq!(bare.stdout.len(), 82);
}

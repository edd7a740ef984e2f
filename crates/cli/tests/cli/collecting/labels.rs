//! Datasets whose solutions are labels to learn from.

use crate::support::{Folder, nonet, pipe};

fn labelled(format: &str) -> String {
    nonet(&["solve", "famous", "--format", format]).exits(0).stdout
}

#[test]
fn a_shuffled_copy_gets_its_own_solution() {
    let run = pipe(labelled("csv"), &["shuffle", "-n", "2", "--format", "csv"]).exits(0);
    assert_eq!(run.lines()[0], "puzzle,solution,status,original,nonet_status");
    for row in &run.lines()[1..] {
        let fields: Vec<&str> = row.split(',').collect();
        assert_eq!(nonet(&["solve", "--puzzle", fields[0]]).lines(), [fields[1]]);
    }
}

#[test]
fn replacing_keeps_the_columns_and_moves_the_solution_with_the_puzzle() {
    for format in ["csv", "json"] {
        let original = labelled(format);
        let copies = pipe(&original, &["shuffle", "--format", format, "--replace"]).exits(0).stdout;
        assert_eq!(copies.len(), original.len());
        assert_eq!(pipe(&copies, &["convert"]).stdout, pipe(&original, &["shuffle"]).stdout);
        pipe(&copies, &["grade", "--answer-column", "solution"]).exits(0);
    }
}

#[test]
fn replacing_keeps_a_table_a_table_by_default() {
    let shuffled =
        |flags: &[&str]| pipe(labelled("csv"), &[&["shuffle", "--replace"], flags].concat());
    assert_eq!(shuffled(&[]).exits(0), shuffled(&["--format", "csv"]));
}

#[test]
fn a_puzzle_with_more_givens_in_disguise_still_leaks() {
    let folder = Folder::new();
    let puzzles = nonet(&["generate", "-n", "3", "--seed", "1"]).stdout;
    let solutions = pipe(&puzzles, &["solve"]).stdout;
    let (first, solved) = (&puzzles[..81], &solutions[..81]);
    folder.write("b.txt", first);
    let easier = pipe(format!("{}{}", &solved[..20], &first[20..]), &["shuffle"]).stdout;
    folder.write("a.txt", easier + &puzzles[82..]);
    let run = folder.run(&["audit", "a.txt", "--against", "b.txt", "--clean", "c.txt"]).exits(1);
    run.says("a.txt:1: shared solution: its solution is that of b.txt:1");
    assert_eq!(folder.read("c.txt"), puzzles[82..]);
}

#[test]
fn a_killers_cages_move_with_its_solution() {
    let killers = nonet(&["generate", "--killer", "--size", "6", "-n", "8", "--seed", "1"]).stdout;
    let labelled = pipe(killers, &["solve", "--format", "json"]).exits(0).stdout;
    let copies = pipe(&labelled, &["shuffle", "--format", "json"]).exits(0).stdout;
    assert_ne!(pipe(&copies, &["solve"]).stdout, pipe(&labelled, &["solve"]).stdout);
    pipe(&copies, &["grade", "--answer-column", "solution"]).exits(0);
}

#[test]
fn a_canonical_form_gets_its_own_solution() {
    let copies = pipe(labelled("csv"), &["shuffle", "-n", "8", "--format", "csv"]).exits(0).stdout;
    let forms = pipe(copies, &["canon", "--format", "csv"]).exits(0).stdout;
    let stored = pipe(&forms, &["convert", "--column", "solution"]).exits(0).stdout;
    assert_eq!(pipe(&forms, &["solve"]).stdout, stored);
}

#[test]
fn many_numbers_make_ranges_and_spaces_round_a_label_mean_nothing() {
    let labels = (1..=40)
        .map(|number| number.to_string())
        .chain([" hard", "hard ", "1.0"].map(String::from));
    let rows = labels.map(|label| format!("12.43..22.4141.3,1234341223414123,{label}\n"));
    let table = format!("puzzle,reply,rating\n{}", String::from_iter(rows));
    let groups = |flags: &str| {
        let run = crate::support::pipe(
            &table,
            &super::words(&format!("grade --by rating --summary --format csv {flags}")),
        );
        Vec::from_iter(
            run.exits(0).lines()[1..]
                .iter()
                .map(|row| Vec::from_iter(row.split(',').take(2)).join(": ")),
        )
    };
    assert_eq!(groups("--bins 2"), ["1 to 20: 21", "21 to 40: 20", "hard: 2", "all: 43"]);
    assert_eq!((groups("").len(), groups("--bins 0").len()), (10 + 2, 40 + 2));
}

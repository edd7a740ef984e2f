//! Overlapping grids and other shapes, through the commands.

use crate::support::{Folder, nonet, pipe, shared};
use nonet::grid::Shape;
use std::fs;

fn samurai() -> &'static str {
    nonet::datasets::find("samurai").unwrap().text().lines().next().unwrap()
}

fn solution(text: impl AsRef<[u8]>) -> String {
    pipe(text, &["solve", "--unique", "--format", "numbers"]).exits(0).stdout
}

#[test]
fn every_named_shape_is_generated_and_reads_back_from_every_format() {
    for (name, _) in Shape::named() {
        let made = nonet(&["generate", "--shape", name, "--seed", "1"]).exits(0).stdout;
        let expected = solution(&made);
        for format in ["line", "numbers", "grid", "csv", "json"] {
            let text = pipe(&made, &["convert", "--format", format]).exits(0).stdout;
            assert_eq!(solution(text), expected, "{name} as {format}");
        }
        for strategy in ["propagate", "simd", "sat", "sat:engine=native"] {
            let run = pipe(&made, &["solve", "--unique", "--format", "numbers", "-s", strategy]);
            assert_eq!(run.stdout, expected, "{name} by {strategy}");
        }
    }
}

#[test]
fn gaps_may_be_blanks_or_spaces_or_left_out() {
    let layout = "samurai".parse::<Shape>().unwrap().builder().build().unwrap();
    let written = |gap: &str, line_end: &str| {
        let places = layout.rectangle().zip(samurai().chars()).zip(1..);
        String::from_iter(places.map(|((cell, symbol), count)| {
            let text = cell.map_or(gap.to_owned(), |_| symbol.to_string());
            text + if count % 21 == 0 { line_end } else { "" }
        }))
    };
    let expected = solution(samurai());
    assert_eq!(expected.split(',').nth(9), Some("0"));
    for (gap, line_end) in [("0", "\n"), (" ", "\r\n"), ("", "\n"), ("", "")] {
        assert_eq!(solution(written(gap, line_end)), expected, "{gap:?} {line_end:?}");
    }
}

#[test]
fn the_other_commands_take_a_shape() {
    let rated = nonet(&["generate", "--shape", "butterfly", "--seed", "2", "--rating", "3-4.2"]);
    let puzzle = rated.exits(0).stdout;
    let rating: f64 = pipe(&puzzle, &["rate"]).stdout.split(' ').next().unwrap().parse().unwrap();
    assert!((3.0..=4.2).contains(&rating));
    assert!(pipe(&puzzle, &["explain"]).exits(0).stdout.contains("r12 |"));

    let copy = pipe(samurai(), &["shuffle", "--seed", "1"]).exits(0).stdout;
    assert_ne!(copy.trim(), samurai());
    assert!(
        pipe(format!("{}\n{copy}", samurai()), &["audit"]).exits(1).stdout.contains("equivalent")
    );

    let solved = pipe(samurai(), &["solve", "--format", "grid"]).exits(0).stdout;
    let row = format!("puzzle,reply\n{},\"Here it is:\n{solved}Done.\"\n", samurai());
    assert!(pipe(row, &["grade"]).exits(0).stdout.starts_with("correct"));

    let folder = Folder::new();
    folder.pipe(samurai(), &["convert", "-o", "one.npy"]).exits(0);
    assert_eq!(
        folder.run(&["solve", "one.npy", "--format", "numbers"]).stdout,
        solution(samurai())
    );
    nonet(&["generate", "--shape", "windmill", "--symmetry", "mirror"]).exits(2).says("symmetry");
}

#[test]
fn json_places_grids_anywhere_and_digits_may_start_from_zero() {
    let count = |shape: &str| pipe(format!(r#"{{"shape": {shape}}}"#), &["count"]).exits(0).stdout;
    // Given one box, 12 of the 288 grids fit it.
    assert_eq!(count(r#"{"size": "4x4", "grids": ["r1c1", "r3c3"]}"#), "3456\n");
    assert_eq!(count(r#"{"size": "2x2", "digits": [1.0, "3"], "houses": false}"#), "81\n");
    let from_zero = r#"{"puzzle": "01.32..11.3030.2", "shape": {"size": "4x4", "digits": [0, 3]}}"#;
    assert_eq!(pipe(from_zero, &["solve"]).exits(0).lines(), ["0123230112303012"]);
    assert!(pipe(from_zero, &["explain"]).exits(0).stdout.contains("place 2 in r1c3"));
}

#[test]
#[ignore = "needs ../shared"]
fn published_overlapping_grids_have_their_published_solutions() {
    for (name, _) in Shape::named().filter(|(name, _)| *name != "mirrored-windmill") {
        let read =
            |end: &str| fs::read_to_string(shared(&format!("corpus/overlapping/{name}.{end}")));
        let expected = read("solutions").unwrap().replace('.', "0");
        assert!(solution(read("txt").unwrap()) == expected, "{name}");
    }
}

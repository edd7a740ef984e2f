//! The output's name picks its format, unless `--format` does.

use super::*;
use std::fs;
use std::io::Read;

#[test]
fn the_name_picks_the_format() {
    let folder = Folder::new();
    let tables = [("a.csv", "csv"), ("a.TSV", "tsv"), ("a.json", "json"), ("a.jsonl", "json")];
    let others = [("a.npy", "npy"), ("a.html", "html"), ("a.svg", "svg"), ("a.txt", "auto")];
    let all = [tables, others].concat();
    let (grids, words) =
        (["solve famous", "convert famous", "generate --seed 1"], ["count famous"]);
    for (commands, names) in [(&grids[..], &all[..]), (&words, &tables)] {
        for command in commands {
            for (name, format) in names {
                printed(&folder, &format!("{command} -o {name}"));
                printed(&folder, &format!("{command} --format {format} -o given"));
                let [named, given] =
                    [name, "given"].map(|name| fs::read(folder.path(name)).unwrap());
                assert!(named == given, "{command} -o {name}");
            }
        }
    }
    printed(&folder, "export --puzzle 12.43..22.4141.3 -o a.cnf");
    assert!(folder.read("a.cnf").contains("p cnf"));
}

#[test]
fn the_flag_overrules_the_name() {
    let folder = Folder::new();
    for name in ["a.csv", "a.pdf"] {
        let run = folder.run_line(&format!("convert famous --format line -o {name}")).exits(0);
        assert_eq!(
            (folder.read(name), run.stderr),
            (printed(&folder, "convert famous"), String::new())
        );
    }
}

#[test]
fn a_name_that_ends_in_gz_is_packed() {
    let folder = Folder::new();
    for (name, format) in [("a.gz", "auto"), ("a.csv.gz", "csv")] {
        printed(&folder, &format!("solve easy -o {name}"));
        let mut text = String::new();
        let file = fs::File::open(folder.path(name)).unwrap();
        flate2::read::GzDecoder::new(file).read_to_string(&mut text).unwrap();
        assert!(text == printed(&folder, &format!("solve easy --format {format}")));
    }
}

#[test]
fn a_name_that_would_mislead_is_refused() {
    let folder = Folder::new();
    for command in [
        "convert famous -o a.pdf",
        "generate -o a.xlsx",
        "solve famous --format csv -o a.csv.zst",
        "count famous -o a.npy",
        "audit famous -o a.json",
        "strategies -o a.html",
    ] {
        folder.run_line(command).exits(2).says("cannot write a.");
    }
    assert!(folder.names().is_empty());
}

use super::{run, words};
use crate::support::Folder;

/// 150 puzzles with an id and a level, which are 50 grids, each with two copies and a puzzle with more givens.
fn collection() -> String {
    let grids = run("generate --count 50 --seed 1 --with-solution --format csv").exits(0).stdout;
    let mut rows = Vec::new();
    for (at, row) in grids.lines().skip(1).enumerate() {
        let (puzzle, solution) = row.split_once(',').unwrap();
        let turned = String::from_iter(puzzle.chars().rev());
        for grid in [puzzle, &turned, &format!("{}{}", &solution[..20], &puzzle[20..])] {
            rows.push(format!(
                "{},{},{}\n",
                rows.len(),
                grid.replace('.', "0"),
                if at % 5 == 0 { " rare" } else { "usual" }
            ));
        }
    }
    format!("id,quiz,level\n{}", rows.concat())
}

#[test]
fn the_parts_have_their_shares_share_nothing_and_lose_nothing() {
    let (folder, all) = (Folder::new(), collection());
    folder.write("all.csv", &all);
    let split = "split all.csv --balance level --into a.csv=80% --into b.csv=20";
    folder.run(&words(split)).exits(0).says("b.csv: 30 of 150 puzzles, 20.0%");
    let (train, test) = (folder.read("a.csv"), folder.read("b.csv"));
    assert_eq!(test.matches("rare").count(), 6);
    let mut rows = Vec::from_iter(train.lines().chain(test.lines().skip(1)));
    rows[1..].sort_by_key(|row| row.split(',').next().unwrap().parse::<u32>().unwrap());
    assert_eq!(rows, Vec::from_iter(all.lines()));
    let audit = folder.run(&words("audit a.csv --against b.csv")).stdout;
    let count = |name: &str| audit.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim();
    assert_eq!((count("overlap"), count("shared solution")), ("0", "0"));

    folder
        .pipe(&all, &words("split --threads 1 --balance level --into c.csv=4 --into d.csv=1"))
        .exits(0);
    assert_eq!(folder.read("d.csv"), test);
    folder.run(&words(&format!("{split} --seed 1"))).exits(0);
    assert_ne!(folder.read("b.csv"), test);
}

#[test]
fn a_mistake_writes_nothing_and_a_bad_record_is_named() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("--into a.txt=1", "two shares or more"),
        ("--into a.txt=1 --into b.txt=0", "each above 0"),
        ("--into a.txt=1 --into b.txt", "as in test.csv=10"),
        ("--into a.txt=1 --into a.txt=1", "a.txt"),
        ("--into a.txt=1 --into b.txt=1 --balance level", "no column \"level\""),
    ] {
        folder.run(&words(&format!("split famous {flags}"))).exits(2).says(cause);
    }
    assert!(folder.names().is_empty());
    let damaged = collection() + "150,123,usual\n";
    folder
        .pipe(damaged, &words("split --into a.csv=1 --into b.csv=1"))
        .exits(1)
        .says("<stdin>:152: found 3 cells");
    assert!((folder.read("a.csv") + &folder.read("b.csv")).contains("150,123,usual"));
}

use super::{run, words};
use crate::support::{nonet, pipe};
use nonet::datasets::{self, Dataset, Origin};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

/// `--harden` follows a strategy's guesses, which may change in any release.
fn reproducible() -> impl Iterator<Item = &'static Dataset> {
    datasets::all().iter().filter(|dataset| !dataset.origin().to_string().contains("--harden"))
}

/// Runs the dataset's command for its first `count` puzzles.
fn assert_reproduced(dataset: &Dataset, count: usize) {
    let Origin::Command(command) = dataset.origin() else { return };
    let (mut args, lines) = (words(command), dataset.text().lines());
    let place = args.iter().position(|&word| word == "--count").unwrap() + 1;
    assert_eq!(args[place], lines.clone().count().to_string());
    let shortened = lines.take(count).count().to_string();
    args[place] = &shortened;
    let made = pipe(nonet(&args[1..]).exits(0).stdout, &["convert", "--format", "json"]).stdout;
    let stored = nonet(&["convert", dataset.name(), "--format", "json"]).stdout;
    let same = made.lines().eq(stored.lines().take(count));
    assert!(same, "`{command}` no longer gives datasets/{}.txt", dataset.name());
}

#[test]
fn each_command_gives_the_start_of_its_dataset() {
    for dataset in reproducible() {
        assert_reproduced(dataset, dataset.text().lines().count().div_ceil(50));
    }
}

#[test]
#[ignore = "needs half a minute"]
fn each_command_gives_the_whole_of_its_dataset() {
    for dataset in reproducible() {
        assert_reproduced(dataset, usize::MAX);
    }
}

/// Results name their datasets, so other puzzles under an old name would make them incomparable.
#[test]
fn no_dataset_ever_changes() {
    let frozen = BTreeMap::from([
        ("easy", "d1862251575d18c824e93624874dd5fb02115cf37a8a2ad0026b7c4a331afa26"),
        ("minimal", "d3ff9c2ef6de375936edad5aaa76a4b0ddc5b2abf8e35578a9da49224f5156c7"),
        ("hard", "25c5100f9c1843c17322b4be1a26fa2395eef4d3b37b440ef112f30892e1dd0a"),
        ("famous", "709dc94053e3c4883e595fa1833df5b7c6ccf24a59320a666499c019ae34ad14"),
        ("multiple", "ca85b2e4e536f53944061f78ff5757bdeae497aa88c0f278ef06972ba61276b0"),
        ("unsolvable", "d376b5fb74139021354c8782dfe00b7831ea315b93cff376b11a555646f41348"),
        ("4x4", "f581bb2e9b4d2e5286d0ea68cc25fd43dff27a7c66bc5246822f8562e3d752e8"),
        ("6x6", "ef33f4d976fef703f03d0c63b3c8cf0160c70fddf01e7bca74787f61eb65402f"),
        ("16x16", "ff0c1b675bdde91023ae74724abc62b4dfbc45fc648aac0a97638d51d3c4dbd5"),
        ("49x49", "ba78104a428a6ae0505a4d431c4b0feb90fba5cd79060e940fb68ac9dfffaa7e"),
        ("variant-x", "bd423689278a1b418f064849cbf858dfa8ecb7e93c1d7e0fd985526a69743fc9"),
        ("variant-windoku", "b1999d5a4e0dc297462c669b515bed3309e915cf6e15cfd3015b634c7b1ac877"),
        ("variant-jigsaw", "4d2f56a2c65ef9fc4c8f7fb450b2ab79d0924fedffa2a8ff9b57c4657f254f09"),
        ("killer", "627c8babbc5ea4dd8a3706d509993ae2f66170bb96ea673bc41068ccdf23a451"),
        ("samurai", "4fec52f760525042d05e42a474343e88d9720ee1e7b6d2c0714f5efe6cf05c33"),
    ]);
    for (name, expected) in &frozen {
        let hash = Sha256::digest(
            datasets::all().iter().find(|set| set.name() == *name).expect(name).text(),
        );
        let hash: String = hash.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(hash, *expected, "{name} has changed; give new puzzles a new name");
    }
    for dataset in datasets::all().iter() {
        assert!(frozen.contains_key(dataset.name()), "add the hash of {}", dataset.name());
    }
}

#[test]
fn the_readme_gives_each_origin_and_the_sets_are_small() {
    let readme = concat!(env!("CARGO_MANIFEST_DIR"), "/../../datasets/README.md");
    let readme = std::fs::read_to_string(readme).unwrap();
    for dataset in datasets::all().iter() {
        match dataset.origin() {
            Origin::Credits(credits) => {
                assert_eq!(credits.len(), dataset.puzzles().count());
                assert!(credits.iter().all(|credit| readme.contains(credit)));
            }
            command => assert!(readme.contains(&format!("`{command}`")), "{command}"),
        }
    }
    assert!(datasets::all().iter().map(|dataset| dataset.text().len()).sum::<usize>() < 2_000_000);
}

/// Without its layout, a minimal variant would have many solutions.
#[test]
fn a_variant_brings_its_layout_to_the_command_and_the_library() {
    let variants = Vec::from_iter(datasets::all().iter().filter(|dataset| !dataset.is_plain()));
    assert_eq!(variants.len(), 5);
    for dataset in variants {
        let counts = nonet(&["count", "--limit", "2", dataset.name()]).exits(0).stdout;
        assert_eq!(counts, "1\n".repeat(dataset.puzzles().count()));
        let mut solver = nonet::strategy("auto").unwrap().solver();
        assert_eq!(solver.is_unique(dataset.puzzles().next().unwrap().view()), Ok(true));
        assert_eq!(dataset.batch().is_none(), dataset.name() == "killer");
    }
}

#[test]
fn the_hard_and_famous_puzzles_are_unique_and_all_different() {
    run("audit hard famous").exits(0);
}

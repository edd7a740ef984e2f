use crate::support::{Folder, nonet};

/// The subcommands that `nonet --help` lists.
fn commands() -> Vec<String> {
    let help = nonet(&["--help"]).exits(0).stdout;
    let listed = help.lines().take_while(|line| *line != "Options:");
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<String> = names.filter(|name| *name != "help").map(str::to_owned).collect();
    assert!(names.iter().any(|name| name == "solve"), "{help}");
    names
}

#[test]
fn every_command_has_examples_in_its_help() {
    for command in commands() {
        let help = nonet(&[&command, "--help"]).exits(0).stdout;
        let (_, examples) = help.split_once("Examples:").unwrap_or_default();
        assert!(examples.contains("nonet "), "{help}");
    }
}

#[test]
fn every_command_opens_its_help_with_the_summary_that_lists_it() {
    let list = nonet(&["--help"]).exits(0).stdout;
    for command in commands() {
        let listed = list.lines().find_map(|line| line.strip_prefix(&format!("  {command} ")));
        let help = nonet(&[&command, "-h"]).exits(0).stdout;
        assert_eq!(help.lines().next(), listed.map(str::trim), "{command}");
    }
}

#[test]
fn the_commands_are_grouped_by_job_and_fit_the_page() {
    let help = nonet(&["--help"]).exits(0).stdout;
    assert!(help.contains("\nBenchmark:\n  bench "), "{help}");
    assert!(help.lines().all(|line| line.chars().count() <= 100), "{help}");
    assert_eq!(nonet(&["help"]).exits(0).stdout, help);
}

#[test]
fn with_no_command_it_shows_how_to_start() {
    nonet(&[]).exits(2).says("Usage:").says("nonet solve");
    assert_eq!(
        nonet(&["--version"]).exits(0).lines(),
        [concat!("nonet ", env!("CARGO_PKG_VERSION"))]
    );
}

#[test]
fn strategies_lists_each_with_its_options() {
    let listed = nonet(&["strategies"]).exits(0).stdout;
    for strategy in nonet::strategies() {
        assert!(listed.lines().any(|line| line.starts_with(strategy.name)));
        assert!(listed.contains(strategy.supports));
        for option in strategy.options {
            assert!(
                listed.contains(&format!("{}:{}={}", strategy.name, option.key, option.values))
            );
        }
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert!(nonet(&["completions", shell]).exits(0).stdout.contains("input-format"), "{shell}");
    }
}

#[test]
fn there_is_a_manual_page_for_every_command() {
    let folder = Folder::new();
    folder.run(&["man", "--out", "man1"]).exits(0);
    assert_eq!(folder.read("man1/nonet.1"), folder.run(&["man"]).exits(0).stdout);
    for command in commands() {
        assert!(
            folder
                .read(&format!("man1/nonet-{command}.1"))
                .contains(&format!(".TH nonet-{command} 1"))
        );
    }
    assert!(folder.run(&["man", "solve"]).exits(0).stdout.contains(r"\-\-unique"));
    folder.run(&["man", "dance"]).exits(2).says("not a command");
}

//! Choosing a strategy by name.

use nonet::{Count, Layout, Puzzle};

fn refusal(spec: &str) -> String {
    nonet::strategy(spec).expect_err("the text names no strategy").to_string()
}

#[test]
fn each_strategy_goes_by_its_listed_name() {
    for descriptor in nonet::strategies() {
        assert_eq!(nonet::strategy(descriptor.name).unwrap().name(), descriptor.name);
    }
    assert_eq!(nonet::strategy("DLX").unwrap().name(), "dlx");
}

#[test]
fn a_wrong_name_or_option_lists_the_right_ones() {
    let message = refusal("dancing:x=1");
    assert!(message.starts_with("\"dancing\" is not a strategy"), "{message}");
    assert!(nonet::strategies().iter().all(|known| message.contains(known.name)), "{message}");
    assert!(refusal("propagate:rule=naked").contains("rules=naked|hidden|locked"));
    assert!(refusal("auto:fast").contains("no options"));
}

#[test]
fn the_empty_4x4_has_288_solutions_under_every_strategy() {
    let empty = Puzzle::empty(Layout::with_side(4).unwrap());
    for name in nonet::strategies().iter().map(|known| known.name) {
        assert_eq!(crate::solver(name).count(empty.view(), 0), Ok(Count::Exactly(288)), "{name}");
    }
}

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
    assert!(refusal("propagate:rule=naked").contains("rules=none|naked|hidden|locked"));
    assert!(refusal("digits=random").contains("a colon before each option"));
    assert!(refusal("auto:fast").contains("no options"));
}

#[test]
fn the_empty_4x4_has_288_solutions_under_every_strategy_that_counts() {
    let empty = Puzzle::empty(Layout::with_side(4).unwrap());
    for name in crate::complete_strategies() {
        assert_eq!(crate::solver(name).count(empty.view(), 0), Ok(Count::Exactly(288)), "{name}");
    }
}

#[test]
fn a_star_stands_for_every_value_of_each_option() {
    let names = |specs: &[&str]| -> Vec<String> {
        nonet::variants(specs.iter().copied()).unwrap().iter().map(|one| one.name()).collect()
    };
    let all = names(&["backtrack:cells=*:digits=*", "backtrack", "dlx", "dlx"]);
    assert_eq!(all.len(), 3 * 2 + 1, "{all:?}");
    assert_eq!(all[0], "backtrack:cells=reading:digits=ascending");
    assert!(all.iter().all(|name| nonet::strategy(name).is_ok()));
    // Only the levels that this processor has.
    assert!(names(&["simd:level=*"]).iter().all(|name| nonet::strategy(name).is_ok()));
    for wrong in ["backtrack:seed=*", "dlx:rows=*", "propagate:rules=*:guess=best"] {
        assert!(nonet::variants([wrong]).is_err(), "{wrong}");
    }
}

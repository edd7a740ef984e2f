//! The conformance suite at each strength, and what is particular to this strategy.

mod candidates;
mod search;

use nonet_propagate::{Guessing, Propagate, Rules};

const ALL_RULES: [Rules; 3] = [Rules::Naked, Rules::Hidden, Rules::Locked];

mod none {
    nonet_strategy::conformance_tests!(super::Propagate::with_rules(super::Rules::None));
}

mod random {
    use super::{Guessing, Propagate};
    nonet_strategy::conformance_tests!(Propagate::default().with_guessing(Guessing::Random));
}

mod naked {
    nonet_strategy::conformance_tests!(super::Propagate::with_rules(super::Rules::Naked));
}

mod hidden {
    nonet_strategy::conformance_tests!(super::Propagate::with_rules(super::Rules::Hidden));
}

mod locked {
    nonet_strategy::conformance_tests!(super::Propagate::default());
}

#[test]
fn options_pick_the_rules_and_show_in_the_name() {
    let name = |options| nonet_propagate::DESCRIPTOR.build(options).map(|built| built.name());
    assert_eq!(name("").unwrap(), "propagate");
    assert_eq!(name("rules=locked").unwrap(), "propagate");
    assert_eq!(name("rules=hidden").unwrap(), "propagate:rules=hidden");
    assert_eq!(name("rules=naked").unwrap(), "propagate:rules=naked");
    assert_eq!(name("rules=none:guess=reading").unwrap(), "propagate:rules=none");
    assert_eq!(name("seed=3:guess=random").unwrap(), "propagate:guess=random:seed=3");
    assert!(name("rules=all").unwrap_err().to_string().contains("naked, hidden, locked"));
}

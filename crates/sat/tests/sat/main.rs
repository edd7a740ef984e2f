//! The `sat` strategy with each of its engines.

mod batsat;
mod native;
#[cfg(unix)]
mod outside;

use nonet_sat::DESCRIPTOR;

#[test]
fn options_pick_the_engine() {
    let name = |options| DESCRIPTOR.build(options).map(|sat| sat.name()).map_err(|e| e.to_string());
    assert_eq!(name("").unwrap(), "sat");
    assert_eq!(name("engine=batsat").unwrap(), "sat");
    assert_eq!(name("engine=native").unwrap(), "sat:engine=native");
    assert_eq!(name("command=cadical -q").unwrap(), "sat:command=cadical -q");
    assert!(name("engine=fast").unwrap_err().contains("batsat, native"));
    assert!(name("command= ").unwrap_err().contains("name a program"));
    assert!(name("engine=native:command=minisat").unwrap_err().contains("not both"));
}

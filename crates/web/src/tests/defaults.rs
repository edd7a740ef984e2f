//! The page's forms start with the defaults of the shared jobs.

use super::*;
use nonet::runner::records::Options;
use nonet_jobs::generate::Generate;
use nonet_jobs::trace::Trace;

/// The value of the first option of the page's list with this `id`.
fn first_choice(id: &str) -> u64 {
    let page =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/index.html"))
            .unwrap();
    let list = page.split_once(&format!("<select id=\"{id}\">")).unwrap().1;
    list.split('"').nth(1).unwrap().parse().unwrap()
}

#[test]
fn the_first_choices_are_the_jobs_defaults() {
    assert_eq!(first_choice("watch-limit"), Trace::default().limit);
    assert_eq!(first_choice("time-limit"), Options::default().limit);
    let catalog = ask(json!({ "job": "catalog" }));
    assert_eq!(catalog["symmetries"][0], Generate::default().symmetry.name());
}

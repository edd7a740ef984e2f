//! What must work in WebAssembly, which has no threads, no standard clock and a 32-bit `usize`.

use nonet::formats::{ReadOptions, Reader};
use nonet::generate::Generator;
use nonet::strategy::{Answers, End, conformance_check};
use nonet::{Count, Layout, Limits, Puzzle, Strategy, datasets};
use std::time::Duration;
use wasm_bindgen::prelude::wasm_bindgen;
use web_time::Instant;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn log(text: &str);
}

/// Panics at the first fault. `level` is the vector level that this build must use.
#[wasm_bindgen]
pub fn check(level: &str) {
    std::panic::set_hook(Box::new(|panic| log(&panic.to_string())));
    assert_eq!(nonet::simd::detected_level(), level);
    let listed = nonet::strategies().iter().map(|descriptor| descriptor.name);
    for name in listed.chain(["sat:engine=native"]) {
        let strategy = nonet::strategy(name).unwrap();
        conforms(&*strategy);
        if !strategy.finds_solutions_only() {
            solves_a_collection(&*strategy);
            runs_until_the_time_limit(&*strategy);
        }
        log(&format!("{level}: {name} passed"));
    }
    reads_a_collection();
    generates_the_same_puzzles_as_other_platforms();
}

/// The whole suite but `stops_when_cancelled`, which needs a second thread.
fn conforms(strategy: &dyn Strategy) {
    conformance_check!(solves_known_puzzles, strategy);
    conformance_check!(matches_the_oracle, strategy);
    conformance_check!(refuses_clashing_givens, strategy);
    conformance_check!(answers_batches_like_single_puzzles, strategy);
    conformance_check!(carries_nothing_between_puzzles, strategy);
    conformance_check!(stops_at_the_solution_limit, strategy);
    conformance_check!(stops_when_the_visitor_asks, strategy);
    conformance_check!(stops_at_the_time_limit, strategy);
}

fn solves_a_collection(strategy: &dyn Strategy) {
    let batch = datasets::find("easy").unwrap().batch().unwrap();
    let limits = Limits::solutions(2).with_timeout(Duration::from_secs(60));
    let mut answers = Answers::with_solutions();
    strategy.solver().search_batch(batch.view(), &limits, &mut answers);
    for (index, puzzle) in batch.view().iter().enumerate() {
        assert_eq!(answers.outcomes()[index].count(), Ok(Count::Exactly(1)), "{puzzle}");
        assert_eq!(puzzle.verify(answers.solution(index).unwrap()), Ok(()), "{puzzle}");
    }
}

fn runs_until_the_time_limit(strategy: &dyn Strategy) {
    let (endless, limit) = (Puzzle::empty(Layout::classic()), Duration::from_millis(100));
    let start = Instant::now();
    let outcome =
        strategy.solver().search(endless.view(), &Limits::none().with_timeout(limit), None);
    assert_eq!(outcome.end(), &End::Timeout);
    assert!(start.elapsed() >= limit);
}

fn reads_a_collection() {
    let text = datasets::find("hard").unwrap().text();
    let records = Reader::new(text.as_bytes(), &ReadOptions::new()).unwrap().records();
    let read = records.map(|record| record.unwrap().puzzle().unwrap().to_string());
    assert!(read.eq(text.lines()));
}

fn generates_the_same_puzzles_as_other_platforms() {
    for (name, side, seed, count) in
        [("minimal", 9, 2, 100), ("6x6", 6, 7, 100), ("16x16", 16, 8, 1)]
    {
        let generator = Generator::new(Layout::builder(side).build().unwrap()).with_seed(seed);
        let made = generator
            .puzzles(&nonet::Auto::default(), count)
            .unwrap()
            .map(Result::unwrap)
            .collect::<Vec<_>>();
        let made = made.iter().map(|made| made.puzzle().to_string());
        assert!(
            made.eq(datasets::find(name).unwrap().text().lines().take(count as usize)),
            "{name}"
        );
    }
}

//! Long counts, and estimates of longer ones.

use crate::{solver, under_every_rule};
use nonet::grid::{Layout, Random};
use nonet::strategy::conformance::{sample_puzzles, thinned};
use nonet::strategy::{Amount, End, Estimate, Sampler};
use nonet::{Count, Limits, Puzzle};
use std::ops::ControlFlow;

fn estimate(strategy: &str, puzzle: &Puzzle, seed: u64, margin: f64) -> Option<Estimate> {
    let mut sampler = Sampler::new(seed, margin, 100_000_000);
    assert_eq!(
        solver(strategy).sample(puzzle.view(), &Limits::none(), &mut sampler),
        End::Exhausted
    );
    sampler.estimate()
}

fn holds(estimate: Estimate, count: f64) -> bool {
    (estimate.low.log10()..=estimate.high.log10()).contains(&count.log10())
}

/// Those of the `drafts` that have some thousands of solutions, with their numbers. A visitor keeps
/// the search from any short cut.
fn counted(drafts: impl Iterator<Item = Puzzle>) -> impl Iterator<Item = (Puzzle, u64)> {
    let mut solver = solver("propagate");
    drafts.filter_map(move |draft| {
        let mut look = |_: &[u8]| ControlFlow::Continue(());
        match solver.search(draft.view(), &Limits::solutions(3000), Some(&mut look)).count() {
            Ok(Count::Exactly(count @ 400..)) => Some((draft, count)),
            _ => None,
        }
    })
}

fn constrained_drafts() -> impl Iterator<Item = (Puzzle, u64)> {
    let mut random = Random::new(4);
    counted(under_every_rule(2).step_by(2).map(move |puzzle| thinned(&puzzle, 75, &mut random)))
}

#[test]
fn a_long_count_under_constraints_is_exact() {
    let mut checked = 0;
    for (draft, count) in constrained_drafts() {
        for strategy in ["auto", "propagate"] {
            let count_to = |limit| solver(strategy).count(draft.view(), limit).unwrap();
            let context = format!("{strategy} {draft:?} {:?}", draft.layout().constraints());
            assert_eq!(
                [0, 300].map(count_to),
                [Count::Exactly(count), Count::AtLeast(300)],
                "{context}"
            );
        }
        checked += 1;
    }
    assert!(checked > 40, "only {checked} drafts had many solutions");
}

#[test]
fn nine_intervals_in_ten_hold_the_count() {
    let mut random = Random::new(5);
    let plain = sample_puzzles(&Layout::classic(), 200, 6).into_iter();
    let plain = Vec::from_iter(counted(plain.map(|puzzle| thinned(&puzzle, 88, &mut random))));
    let constrained = Vec::from_iter(constrained_drafts());
    for (strategy, drafts, runs) in
        [("auto", &plain, 200), ("propagate", &plain, 30), ("auto", &constrained, 100)]
    {
        let (mut sampled, mut held) = (0, 0);
        for (seed, (draft, count)) in (0..runs).zip(drafts.iter().cycle()) {
            let estimate = estimate(strategy, draft, seed, 0.3).unwrap();
            if estimate.is_exact() {
                assert_eq!(estimate, Estimate::exactly(*count));
            } else {
                (sampled, held) = (sampled + 1, held + usize::from(holds(estimate, *count as f64)));
            }
        }
        assert!(
            2 * sampled > runs as usize && 10 * held >= 9 * sampled,
            "{strategy}: {held} of {sampled}"
        );
    }
}

#[test]
fn the_empty_grids_have_their_known_numbers() {
    for (side, count) in [(6, 28_200_960.0), (9, 6.671e21)] {
        let empty = Puzzle::empty(Layout::with_side(side).unwrap());
        let found = estimate("auto", &empty, 0, 0.05).unwrap();
        assert!(holds(found, count) && found.margin() <= 0.05, "{found}");
        assert_eq!(estimate("auto", &empty, 0, 0.05), Some(found));
        assert_ne!(estimate("auto", &empty, 1, 0.05), Some(found));
    }
}

#[test]
fn an_estimate_is_the_same_at_every_vector_level() {
    for layout in [Layout::classic(), Layout::with_side(6).unwrap()] {
        let on =
            |strategy: &str| estimate(strategy, &Puzzle::empty(layout.clone()), 3, 0.5).unwrap();
        for level in nonet::simd::Level::available() {
            assert_eq!(on(&format!("simd:level={level}")), on("auto"));
        }
    }
}

#[test]
fn too_little_work_gives_no_estimate() {
    let mut sampler = Sampler::new(0, 0.01, 1000);
    solver("auto").sample(Puzzle::empty(Layout::classic()).view(), &Limits::none(), &mut sampler);
    assert_eq!(sampler.estimate(), None);
}

#[test]
fn an_amount_shows_four_figures_at_any_size() {
    let shown =
        [21.824_19, 308.639_5, 2.999_999].map(|power| Amount::PowerOfTen(power).to_string());
    assert_eq!(shown, ["6.671e21", "4.360e308", "1.000e3"]);
}

//! `simd` at every vector level, against `propagate` and `dlx`, on random puzzles of many layouts.

use nonet::grid::{Batch, BoxShape, DigitSet, LayoutBuilder, Random, Rule};
use nonet::simd::{Level, Simd};
use nonet::strategy::Answers;
use nonet::{Count, Layout, Limits, Puzzle, Solver, Strategy};

const LIMIT: u64 = 5;

fn layouts() -> Vec<Layout> {
    let plain = Layout::builder;
    let boxes = |side, height, width| plain(side).boxes(BoxShape::new(height, width));
    let regions = |side, text: &str| plain(side).regions(text.replace(' ', "").chars());
    let centres = (0..9).map(|number| 10 + number / 3 * 27 + number % 3 * 3);
    let disjoint_groups = (0..9).fold(plain(9), |builder: LayoutBuilder, place| {
        builder.house(centres.clone().map(|centre| centre - 10 + place / 3 * 9 + place % 3))
    });
    let others = [
        boxes(6, 3, 2),
        boxes(8, 4, 2),
        boxes(12, 4, 3),
        boxes(12, 2, 6),
        boxes(16, 2, 8),
        boxes(6, 2, 2),
        boxes(9, 1, 3),
        boxes(12, 3, 3),
        plain(4).rule(Rule::X),
        plain(7).rule(Rule::X),
        plain(9).rule(Rule::X),
        plain(16).rule(Rule::X),
        plain(4).rule(Rule::Windoku),
        plain(9).rule(Rule::Windoku),
        plain(9).rule(Rule::Windoku).rule(Rule::X),
        plain(9).house(centres.clone()),
        plain(9).house([0, 1, 12, 13, 40]).house([8, 16, 26, 71]),
        disjoint_groups,
        regions(
            9,
            "111222333 111222333 114222336 144555366 444555666 447555669 477888699 777888999 777888999",
        ),
        regions(6, "aaabbb aaabbb cccddd ccdddf ceefff eeeeff"),
        regions(6, "aabbcc daabbc ddeeff gdheef gghhif jjjiii"),
        plain(5).regions((0..25).map(|cell| (cell / 5 + cell) % 5)),
        plain(12).regions((0..144).map(|cell| (cell / 36, (cell % 12 + cell / 12 % 3) % 12 / 4))),
    ];
    let builders = (2..=16).map(plain).chain(others);
    builders.map(|builder| builder.build().unwrap()).collect()
}

/// Part of the `full` grid, relabelled and perhaps turned, and one time in three with a given that
/// clashes with nothing but is wrong. Large grids keep enough givens for `dlx` to finish.
fn random_puzzle(full: &Puzzle, marked: bool, random: &mut Random) -> Puzzle {
    let (layout, solution) = (full.layout(), full.view().scrambled(random));
    let (side, mut givens) = (layout.side(), solution.givens().to_vec());
    let most = givens.len() * if side <= 9 { 78 } else { 55 } / 100;
    let order = random.permutation(givens.len());
    let blanks = &order[..most - random.below(most / 2)];
    blanks.iter().for_each(|&cell| givens[cell] = 0);
    if random.below(3) == 0 {
        let mut taken: DigitSet =
            layout.peers(blanks[0]).iter().map(|&peer| givens[peer]).collect();
        taken.insert(solution.givens()[blanks[0]]);
        givens[blanks[0]] = (DigitSet::up_to(side) - taken).first().unwrap_or(0);
    }
    if !marked {
        return Puzzle::new(layout.clone(), givens).unwrap();
    }
    let marks = givens.iter().zip(solution.givens()).map(|(&given, &digit)| match given {
        0 => {
            let rival = digit % side as u8 + 1;
            (1..=side as u8).filter(|_| random.below(4) > 0).chain([digit, rival]).collect()
        }
        given => DigitSet::single(given),
    });
    Puzzle::from_marks(layout.clone(), marks.collect::<Vec<_>>()).unwrap()
}

/// The counts of a batch. Each first solution that is kept is checked.
fn counts(solver: &mut dyn Solver, batch: &Batch, mut answers: Answers) -> Vec<Count> {
    solver.search_batch(batch.view(), &Limits::solutions(LIMIT), &mut answers);
    for (index, puzzle) in batch.view().iter().enumerate() {
        answers.solution(index).inspect(|cells| assert_eq!(puzzle.verify(cells), Ok(())));
    }
    answers.outcomes().iter().map(|outcome| outcome.count().unwrap()).collect()
}

/// Returns how many puzzles had no solution, one, and more.
fn compare(puzzles_in_a_batch: usize) -> [usize; 3] {
    let mut random = Random::new(13);
    let (mut propagate, mut dlx) = (crate::solver("propagate"), crate::solver("dlx"));
    let mut levels: Vec<_> = Level::available()
        .into_iter()
        .map(|level| (level, Simd::with_level(level).solver()))
        .collect();
    let mut kinds = [0; 3];
    for layout in layouts() {
        let full = nonet::solve(&Puzzle::empty(layout.clone())).expect("the layout can be filled");
        let full = Puzzle::new(layout.clone(), full.cells().to_vec()).unwrap();
        for marked in [false, true] {
            let mut batch = Batch::new(layout.clone());
            for _ in 0..puzzles_in_a_batch {
                batch.push(random_puzzle(&full, marked, &mut random).view()).unwrap();
            }
            let expected = counts(&mut *propagate, &batch, Answers::counts_only());
            assert_eq!(counts(&mut *dlx, &batch, Answers::counts_only()), expected, "{layout}");
            for (level, simd) in &mut levels {
                let together = counts(&mut **simd, &batch, Answers::with_solutions());
                assert_eq!(
                    counts(&mut **simd, &batch, Answers::counts_only()),
                    together,
                    "{level}, {layout}"
                );
                for ((puzzle, count), expected) in batch.view().iter().zip(together).zip(&expected)
                {
                    assert_eq!(count, *expected, "{level} in a batch, on {puzzle:?}");
                    assert_eq!(simd.count(puzzle, LIMIT), Ok(count), "{level} on {puzzle:?}");
                }
            }
            for Count::Exactly(count) | Count::AtLeast(count) in expected {
                kinds[count.min(2) as usize] += 1;
            }
        }
    }
    kinds
}

#[test]
fn every_level_agrees_with_the_scalar_strategies() {
    let kinds = compare(40);
    assert!(kinds.iter().all(|&count| count > 200), "{kinds:?}");
}

#[test]
#[ignore = "needs half a minute"]
fn every_level_agrees_on_a_hundred_thousand_puzzles() {
    let kinds = compare(1400);
    assert!(layouts().len() >= 30 && kinds.iter().sum::<usize>() >= 100_000);
    assert!(kinds.iter().all(|&count| count > 10_000), "{kinds:?}");
}

/// The first `count` puzzles of a dataset, each less `removed` random givens.
fn thinned(name: &str, count: usize, removed: usize) -> Batch {
    let (dataset, mut random) =
        (nonet::datasets::find(name).unwrap().batch().unwrap(), Random::new(7));
    let mut batch = Batch::new(dataset.layout().clone());
    for puzzle in dataset.view().iter().take(count) {
        let mut givens = puzzle.givens().to_vec();
        let order = random.permutation(givens.len()).into_iter();
        let given = order.filter(|&cell| puzzle.givens()[cell] != 0);
        given.take(removed).for_each(|cell| givens[cell] = 0);
        batch.push_givens(&givens).unwrap();
    }
    batch
}

/// A count takes the last few cells as two solutions without filling them.
#[test]
fn counts_that_skip_the_last_guess_are_exact() {
    let batch = thinned("minimal", 100, 2);
    let counts_of = |solver: &mut dyn Solver, limit| {
        let mut answers = Answers::counts_only();
        solver.search_batch(batch.view(), &Limits::solutions(limit), &mut answers);
        answers.outcomes().iter().map(|outcome| outcome.count().unwrap()).collect::<Vec<_>>()
    };
    for limit in [0, 1, 3] {
        let expected = counts_of(&mut *crate::solver("propagate"), limit);
        for level in Level::available() {
            let mut simd = Simd::with_level(level).solver();
            assert_eq!(counts_of(&mut *simd, limit), expected, "{level}");
            let alone = batch.view().iter().map(|puzzle| simd.count(puzzle, limit).unwrap());
            assert_eq!(alone.collect::<Vec<_>>(), expected, "{level}");
        }
    }
}

/// Alone, a puzzle is shared by all lanes from the start. Among others it has one to itself.
#[test]
fn sharing_a_puzzle_among_idle_lanes_changes_no_answer_or_counter() {
    let limits = Limits::solutions(3);
    for (name, removed) in [("hard", 0), ("minimal", 1), ("variant-x", 0), ("variant-jigsaw", 1)] {
        let batch = thinned(name, 100, removed);
        for mut together in [Answers::with_solutions(), Answers::counts_only()] {
            Simd::default().solver().search_batch(batch.view(), &limits, &mut together);
            let mut alone = together.clone();
            for level in Level::available() {
                let mut simd = Simd::with_level(level).solver();
                for (index, puzzle) in batch.view().iter().enumerate() {
                    simd.search_batch(puzzle.into(), &limits, &mut alone);
                    assert_eq!(alone.outcomes()[0], together.outcomes()[index], "{level} {puzzle}");
                    assert_eq!(alone.solution(0), together.solution(index), "{level} {puzzle}");
                }
            }
        }
    }
}

/// Four digits have only three cells in the second row. That is quickly seen by guessing a digit's
/// place, but the lanes guess only cells, and the other rows have cells with fewer candidates.
#[test]
fn auto_leaves_the_lanes_when_they_stall() {
    let marks = (0..256_usize).map(|cell| match cell {
        ..16 | 32.. => {
            let digit = (cell / 16 % 4 * 4 + cell / 64 + cell % 16) as u8 % 16;
            (0..8).map(|step| 1 + (digit + step) % 16).collect()
        }
        16 | 20 | 24 => DigitSet::up_to(16),
        _ => DigitSet::up_to(12),
    });
    let layout = Layout::with_side(16).unwrap();
    let puzzle = Puzzle::from_marks(layout, marks.collect::<Vec<_>>()).unwrap();
    let mut answers = Answers::counts_only();
    crate::solver("auto").search_batch(puzzle.view().into(), &Limits::solutions(2), &mut answers);
    let outcome = &answers.outcomes()[0];
    assert_eq!(outcome.count(), Ok(Count::Exactly(0)));
    assert!(outcome.counters().guesses() < Some(20_000), "{outcome:?}");
}

//! The parts of the interface that need no real strategy, and proof that the suite can fail.

use nonet_grid::rules;
use nonet_grid::{
    BoxShape, Constraint, ConstraintKind, DigitSet, Layout, Position, Primitive, Puzzle, PuzzleView,
};
use nonet_strategy::{
    Answers, Count, Counters, Descriptor, Flow, Limits, OptionInfo, Outcome, Search, SolveError,
    Solver, Strategy, Visitor, conformance, conformance_tests,
};
use std::ops::ControlFlow;

/// A plain recursive search, with a fault that can be switched on.
#[derive(Clone, Default)]
struct Recursive {
    name: String,
    ignores_marks: bool,
    takes_cages: bool,
}

impl Strategy for Recursive {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn solver(&self) -> Box<dyn Solver> {
        Box::new(self.clone())
    }
}

impl Solver for Recursive {
    fn search(
        &mut self,
        puzzle: PuzzleView<'_>,
        limits: &Limits,
        visit: Option<Visitor<'_>>,
    ) -> Outcome {
        let unmarked = PuzzleView::new(puzzle.layout(), puzzle.givens()).unwrap();
        let puzzle = if self.ignores_marks { unmarked } else { puzzle };
        Search::run(puzzle, limits, visit, |search| {
            let cages = if self.takes_cages { puzzle.layout().primitives() } else { Vec::new() };
            fill(puzzle, &cages, &mut puzzle.givens().to_vec(), search)
        })
    }

    fn handles(&self, kind: ConstraintKind) -> bool {
        self.takes_cages && kind == ConstraintKind::Cage
    }
}

fn fill(
    puzzle: PuzzleView<'_>,
    cages: &[Primitive],
    cells: &mut [u8],
    search: &mut Search,
) -> Flow {
    search.work(100)?;
    if cages.iter().any(|cage| cage.is_broken_by(cells)) {
        return Flow::Continue(());
    }
    let Some(cell) = cells.iter().position(|&digit| digit == 0) else {
        return search.solution(cells);
    };
    let taken: DigitSet = puzzle.layout().peers(cell).iter().map(|&peer| cells[peer]).collect();
    for digit in puzzle.candidates(cell) - taken {
        cells[cell] = digit;
        fill(puzzle, cages, cells, search)?;
    }
    cells[cell] = 0;
    Flow::Continue(())
}

conformance_tests!(Recursive::default());

/// An empty 4×4 whose first two cells add up to 7, as they do in 48 of the 288 grids.
fn killer() -> Puzzle {
    let cells = vec![Position::new(0, 0), Position::new(0, 1)];
    let layout =
        Layout::builder(4).constraint(Constraint::Cage(rules::Cage { cells, sum: Some(7) }));
    Puzzle::empty(layout.build().unwrap())
}

/// The count by every method that gives one.
fn counts(solver: &mut dyn Solver, puzzle: PuzzleView<'_>) -> [Result<Count, SolveError>; 5] {
    let (limits, mut answers) = (Limits::none(), Answers::counts_only());
    let mut verify = |cells: &[u8]| {
        assert_eq!(puzzle.verify(cells), Ok(()));
        ControlFlow::Continue(())
    };
    solver.search_batch(puzzle.into(), &limits, &mut answers);
    [
        answers.outcomes()[0].count(),
        solver.count(puzzle, 0),
        solver.search(puzzle, &limits, None).count(),
        solver.search(puzzle, &limits, Some(&mut verify)).count(),
        solver.search_keeping_first(puzzle, &limits, &mut [0; 16]).count(),
    ]
}

#[test]
fn naming_a_constraint_in_handles_is_enough() {
    let (mut strategy, killer) =
        (Recursive { takes_cages: true, ..Recursive::default() }, killer());
    assert_eq!(strategy.supports(killer.view()), Ok(()));
    assert_eq!(counts(&mut strategy, killer.view()), [const { Ok(Count::Exactly(48)) }; 5]);
    conformance::honours_or_refuses_constraints(&strategy);
}

#[test]
fn a_constraint_that_is_not_named_is_unsupported() {
    let (mut strategy, killer) = (Recursive::default(), killer());
    assert!(strategy.supports(killer.view()).is_err());
    assert!(matches!(strategy.solve(killer.view()), Err(SolveError::Unsupported(_))));
    assert!(matches!(strategy.is_unique(killer.view()), Err(SolveError::Unsupported(_))));
    for count in counts(&mut strategy, killer.view()) {
        assert!(matches!(count, Err(SolveError::Unsupported(_))), "{count:?}");
    }
}

#[test]
#[should_panic(expected = "assertion")]
fn the_suite_catches_an_ignored_rule() {
    conformance::matches_the_oracle(&Recursive { ignores_marks: true, ..Recursive::default() });
}

#[test]
fn every_plain_layout_has_samples() {
    for side in 1..=16 {
        let shapes = (1..=side).flat_map(|high| (1..=side).map(move |wide| (high, wide)));
        let layouts = shapes
            .map(|(high, wide)| Layout::builder(side).boxes(BoxShape::new(high, wide)).build());
        for layout in layouts.flatten() {
            for puzzle in conformance::sample_puzzles(&layout, 3, 1) {
                assert!(puzzle.view().is_consistent(), "{puzzle:?}");
            }
        }
    }
}

const OPTIONS: &[OptionInfo] = &[
    OptionInfo { key: "command", values: "PROGRAM", help: "" },
    OptionInfo { key: "speed", values: "slow|fast", help: "" },
];

const ECHO: Descriptor = Descriptor {
    name: "echo",
    summary: "",
    supports: "",
    options: OPTIONS,
    from_options: |options| {
        let speed = options.choice("speed", &["slow", "fast"])?;
        let name = format!("{:?} {speed:?}", options.get("command"));
        Ok(Box::new(Recursive { name, ..Recursive::default() }))
    },
};

#[test]
fn options_are_split_at_colons_and_checked() {
    let build =
        |text| ECHO.build(text).map_or_else(|error| error.to_string(), |built| built.name());
    assert_eq!(build(""), "None None");
    assert_eq!(
        build("command=C:/sat --seed=1:speed=fast"),
        r#"Some("C:/sat --seed=1") Some("fast")"#
    );
    assert_eq!(build("speed=warp"), r#"speed cannot be "warp": use one of slow, fast"#);
    assert_eq!(build("speed=slow:speed=fast"), "the option speed is given twice");
    assert_eq!(
        build("fast"),
        r#""fast" is not an option of echo, which takes command=PROGRAM, speed=slow|fast"#
    );
}

#[test]
fn a_star_stands_for_each_listed_value() {
    let expand = |text| ECHO.expand(text).map_err(|error| error.to_string());
    assert_eq!(expand("").unwrap(), ["echo"]);
    assert_eq!(
        expand("speed=*:command=a:b").unwrap(),
        ["echo:speed=slow:command=a:b", "echo:speed=fast:command=a:b"]
    );
    assert_eq!(
        expand("command=*").unwrap_err(),
        r#"command cannot be "*": it has no list of values"#
    );
    assert!(expand("colour=*").unwrap_err().contains("is not an option of echo"));
}

#[test]
fn an_unknown_counter_stays_unknown_in_a_sum() {
    assert_eq!(Counters::new(1, 2) + Counters::new(10, 20), Counters::new(11, 22));
    assert_eq!(Counters::new(1, 2) + Counters::UNKNOWN, Counters::UNKNOWN);
}

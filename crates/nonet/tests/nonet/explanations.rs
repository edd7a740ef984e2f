//! Logic on published puzzles with constraints and shapes, from the `shared` folder.

use crate::corpus::{files_in, read, shared};
use nonet::formats::{ReadOptions, Reader};
use nonet::logic::{Explainer, Rater, Rating};
use std::cell::Cell;
use std::fs::{self, File};

#[test]
#[ignore = "needs ../shared"]
fn no_step_loses_a_published_solution() {
    let files = ["corpus/constraints", "corpus/overlapping"].map(files_in).concat();
    let mut steps = 0;
    for path in files.iter().filter(|path| path.extension().is_some_and(|end| end == "solutions")) {
        let solutions = fs::read_to_string(path).unwrap();
        let file = File::open(path.with_extension("txt")).unwrap();
        let records = Reader::new(file, &ReadOptions::new()).unwrap().records();
        for (record, solution) in records.zip(solutions.lines()) {
            // A few have a rule that is not read.
            let Ok(puzzle) = record.unwrap().into_puzzle() else { continue };
            let layout = puzzle.layout();
            let values =
                Vec::from_iter(solution.split(',').map(|value| value.parse().unwrap_or(0)));
            assert_eq!(values.len(), layout.rectangle().len(), "{path:?}");
            let solution =
                layout.rectangle().zip(values).filter_map(|(cell, value)| Some((cell?, value)));
            let explainer = Explainer::new();
            // The hardest would take hours, so each gets a fixed amount of work. Some of the rarer
            // rules take far longer between two looks than a cage does.
            let most = if path.ends_with("iss-wide.solutions") { 1_000 } else { 5_000 };
            let looks = Cell::new(0);
            let stop = || looks.replace(looks.get() + 1) > most;
            let explanation = explainer.explain_up_to(puzzle.view(), usize::MAX, &stop).unwrap();
            for (cell, value) in solution {
                let (left, digit) =
                    (explanation.candidates()[cell], layout.digit_for(value).unwrap());
                assert!(left.contains(digit), "{path:?}\n{explanation}");
            }
            steps += explanation.steps().len();
        }
    }
    assert!(steps > 30_000, "{steps}");
}

#[test]
#[ignore = "needs ../shared"]
fn published_killers_need_no_chain() {
    for puzzle in read(shared("corpus/constraints/killers-janko.txt")) {
        let ratings = Rater::new().rate_unique(puzzle.view(), Rating::from_tenths(44), &|| false);
        assert_eq!(ratings.unwrap().shortfall, None, "{puzzle:?}");
    }
}

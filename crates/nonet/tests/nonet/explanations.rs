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
            let explainer = Explainer::new().with_proofs(true);
            // The hardest would take hours, so each gets the same amount of work.
            let looks = Cell::new(0);
            let stop = || looks.replace(looks.get() + 1) > 10_000;
            let explanation = explainer.explain_up_to(puzzle.view(), usize::MAX, &stop).unwrap();
            for (cell, value) in solution {
                let (left, digit) =
                    (explanation.candidates()[cell], layout.digit_for(value).unwrap());
                assert!(left.contains(digit), "{path:?}\n{explanation}");
            }
            steps += explanation.steps().len();
        }
    }
    assert!(steps > 50_000, "{steps}");
}

#[test]
#[ignore = "needs ../shared"]
fn published_killers_need_no_chain() {
    for puzzle in read(shared("corpus/constraints/killers-janko.txt")) {
        let ratings = Rater::new().rate_unique(puzzle.view(), Rating::from_tenths(44), &|| false);
        assert_eq!(ratings.unwrap().shortfall, None, "{puzzle:?}");
    }
}

//! Each technique over 4.4 on a position that needs it.
//!
//! The puzzles are from `nonet generate --seed 16`. Up to the dynamic chain, Sudoku Explainer 1.2.1
//! takes a step of the same rating.

use crate::puzzles::{Sketch, from_marks};
use nonet_grid::{Layout, Puzzle};
use nonet_logic::{Ending, Explainer, Step, Technique};
use nonet_strategy::conformance::oracle_solutions;

fn explainer() -> Explainer {
    Explainer::new().with_one_solution(true).with_proofs(true)
}

/// Checks the first step that the techniques up to 4.4 cannot take.
#[track_caller]
fn assert_needs(technique: Technique, puzzle: &str, lines: &[&str]) {
    let explanation = explainer().explain(puzzle.parse::<Puzzle>().unwrap().view());
    assert_eq!(explanation.ending(), &Ending::Solved);
    let is_hard = |step: &&Step| step.technique() > Technique::XyzWing;
    let step = explanation.steps().iter().find(is_hard).expect("the puzzle is hard");
    assert_eq!((step.technique(), step.to_string()), (technique, lines.join("\n")));
}

/// The first step from pencil marks, which is of `technique` only if all easier ones stall.
#[track_caller]
fn first_step(technique: Technique, explainer: &Explainer, puzzle: &Puzzle) -> Step {
    let explanation = explainer.explain_up_to(puzzle.view(), 1, &|| false).unwrap();
    let step = explanation.steps()[0].clone();
    assert_eq!(step.technique(), technique, "{step}");
    step
}

#[test]
fn unique_rectangle_type_1() {
    assert_needs(
        Technique::UniqueRectangle,
        "...........5.896.....6.4.12.7....1.61........596....8....39.84....8.....71.4...95",
        &[
            "Unique rectangle (4.5): remove 1 and 7 from r8c6",
            "If r7c6, r7c9, r8c6 and r8c9 held only 1 and 7, exchanging the two would give a second solution.",
            "Assuming that the puzzle has only one solution, r8c6 is 5.",
            "So it loses its other candidates (type 1).",
        ],
    );
}

#[test]
fn unique_rectangle_type_2() {
    assert_needs(
        Technique::UniqueRectangle,
        "...........93..45...3....7......8...658......3..5...6.41......8.6.1.2..7...64.9..",
        &[
            "Unique rectangle (4.5): remove 2 from r5c9",
            "If r4c3, r4c9, r6c3 and r6c9 held only 1 and 4, exchanging the two would give a second solution.",
            "Assuming that the puzzle has only one solution, r4c9 is 2, or r6c9 is 2.",
            "So no cell that sees them all can be 2 (type 2).",
        ],
    );
}

#[test]
fn unique_rectangle_type_3() {
    assert_needs(
        Technique::UniqueRectangle,
        ".......2...1.2...99....31.41.7..45.35.....8.....18...7.......4..4.3..9...2.7.....",
        &[
            "Unique rectangle (4.6): remove 3 from r2c7",
            "If r2c4, r2c8, r3c4 and r3c8 held only 5 and 8, exchanging the two would give a second solution.",
            "Assuming that the puzzle has only one solution, r2c4 is 4, or r2c8 is 3.",
            "With r2c1, that uses up 3 and 4 in row 2, so its other cells lose them (type 3).",
        ],
    );
}

#[test]
fn unique_rectangle_type_3_hidden() {
    assert_needs(
        Technique::UniqueRectangle,
        "......9.7.7.16..2546.........72.6....5...7...........13.9...2..52..4.7.6.1.8.2.9.",
        &[
            "Unique rectangle (4.5): remove 1 from r4c1",
            "If r5c1, r5c7, r6c1 and r6c7 held only 6 and 8, exchanging the two would give a second solution.",
            "Assuming that the puzzle has only one solution, r5c1 is 1, or r6c1 is 2.",
            "That leaves 6 and 8 only one of those cells in box 4, so they need r4c1 as well (type 3).",
        ],
    );
}

#[test]
fn unique_rectangle_type_4() {
    assert_needs(
        Technique::UniqueRectangle,
        "..........4...9.1...9.6.5.82.895.4......71.......2.3..7..846...46.....5.3.......9",
        &[
            "Unique rectangle (4.5): remove 6 from r5c3 and r6c3",
            "If r5c3, r5c4, r6c3 and r6c4 held only 4 and 6, exchanging the two would give a second solution.",
            "Assuming that the puzzle has only one solution, r5c3 is 3, or r6c3 is 7.",
            "The other cell must be 4, which has no third place in box 4 (type 4).",
        ],
    );
}

#[test]
fn unique_loop_type_1() {
    assert_needs(
        Technique::UniqueLoop,
        ".........2...6.9.88.4...2.74...1.....19.5.4.....9....658...6.2....1......3..4...5",
        &[
            "Unique loop (4.6): remove 6 and 7 from r5c4",
            "If r1c1, r1c2, r4c2, r4c4, r5c1 and r5c4 held only 6 and 7, exchanging the two would give a second solution.",
            "Assuming that the puzzle has only one solution, r5c4 is 8.",
            "So it loses its other candidates (type 1).",
        ],
    );
}

#[test]
fn unique_loop_type_3() {
    assert_needs(
        Technique::UniqueLoop,
        "2...5...357...69....12..7.....9......2........6.7....5.......3...3..15..18..6..2.",
        &[
            "Unique loop (4.7): remove 8 from r5c8",
            "If r5c1, r5c3, r8c1, r8c9, r9c3 and r9c9 held only 7 and 9, exchanging the two would give a second solution.",
            "Assuming that the puzzle has only one solution, r5c1 is 4 or 8, or r5c3 is 4 or 8.",
            "With r5c5, that uses up 4 and 8 in row 5, so its other cells lose them (type 3).",
        ],
    );
}

#[test]
fn naked_quad() {
    assert_needs(
        Technique::NakedQuad,
        "....849.1...9.6.5....2.3......1.....5.3....8.74..3.....74...3...5.....67.2..5..18",
        &[
            "Naked quad (5.0): remove 9 from r8c6",
            "In box 8, the cells r8c4, r8c5, r9c4 and r9c6 have only the candidates 3, 4, 7 and 9.",
            "These four cells use those four digits up, so no other cell of box 8 can take one.",
        ],
    );
}

#[test]
fn jellyfish() {
    assert_needs(
        Technique::Jellyfish,
        "..97..638....6.......4..7...3..59..6...3....54......9.5....79..7..8.31..38.......",
        &[
            "Jellyfish (5.2): remove 2 from r2c9 and r7c5",
            "In rows 1, 4, 6 and 8, the digit 2 fits only columns 1, 4, 5 and 9: r1c1, r1c5, r4c1, r4c4, r6c4, r6c9, r8c5 and r8c9.",
            "Each row needs its 2 in a different column, so together they supply those four columns.",
            "No other cell of columns 1, 4, 5 and 9 can be 2.",
        ],
    );
}

#[test]
fn hidden_quad() {
    assert_needs(
        Technique::HiddenQuad,
        "972...6....4..9......5..3..3.....41........7..61...9..1..35...9..842.........7.6.",
        &[
            "Hidden quad (5.4): remove 2 and 8 from r4c4 and r5c4; 3 and 8 from r5c5; 8 from r4c5",
            "In box 5, the digits 1, 6, 7 and 9 fit only r4c4, r4c5, r5c4 and r5c5.",
            "These four digits fill those four cells, so no other digit can go there.",
        ],
    );
}

const GRAVE: [&str; 2] = [
    "Every blank would then have two candidates, and each missing digit two places in every house.",
    "Any solution from those marks would give a second, by switching every blank to its other candidate.",
];

#[test]
fn bug_type_1() {
    assert_needs(
        Technique::Bug,
        "................947.8.36..1.6.12..8.89......5.....3...6.....21....2....3..3.98...",
        &[
            "Bivalue universal grave (5.6): remove 3 and 5 from r2c2",
            "Imagine the pencil marks without the 1 in r2c2.",
            GRAVE[0],
            GRAVE[1],
            "Assuming that the puzzle has only one solution, r2c2 is 1.",
            "So it loses its other candidates (type 1).",
        ],
    );
}

#[test]
fn bug_type_2() {
    assert_needs(
        Technique::Bug,
        ".....7...7.1.....3..6.....4....5..96..2..94...84.....1..5.14.3..9.7...1..1.6.....",
        &[
            "Bivalue universal grave (5.7): remove 3 from r9c1",
            "Imagine the pencil marks without the 3 in r3c1 and the 3 in r9c3.",
            GRAVE[0],
            GRAVE[1],
            "Assuming that the puzzle has only one solution, r3c1 is 3, or r9c3 is 3.",
            "So no cell that sees them all can be 3 (type 2).",
        ],
    );
}

#[test]
fn bug_type_3() {
    assert_needs(
        Technique::Bug,
        "..3.....5..5...7.8.9...8.16...6.....67..4.....3.2...9.....17...8...9....5..48....",
        &[
            "Bivalue universal grave (6.1): remove 2 from r9c7",
            "Imagine the pencil marks without the 2 in r7c7, the 4 in r8c7 and the 7 in r8c8.",
            GRAVE[0],
            GRAVE[1],
            "Assuming that the puzzle has only one solution, r7c7 is 2, or r8c7 is 4, or r8c8 is 7.",
            "With r7c9, r8c9, r9c8 and r9c9, that uses up 2, 3, 4, 7 and 9 in box 9, so its other cells lose them (type 3).",
        ],
    );
}

#[test]
fn bug_type_4() {
    assert_needs(
        Technique::Bug,
        "...8.....15.........32.91..8.7...5........2..2....4..3.....8924..6..7....3.4.1..8",
        &[
            "Bivalue universal grave (5.7): remove 1 from r4c2; 9 from r6c2",
            "Imagine the pencil marks without the 9 in r4c2 and the 1 in r6c2.",
            GRAVE[0],
            GRAVE[1],
            "Assuming that the puzzle has only one solution, r4c2 is 9, or r6c2 is 1.",
            "The other cell must be 6, which has no third place in box 4 (type 4).",
        ],
    );
}

#[test]
fn aligned_pair() {
    assert_needs(
        Technique::AlignedPair,
        "...4....572....84..56...1...9.1.54........9..1.7.......4296...3....13.....9...6..",
        &[
            "Aligned pair exclusion (6.2): remove 2 from r3c4",
            "r2c4 (3, 5 or 6) and r3c4 (2, 3 or 7) each see r1c5 (2 or 3), r6c4 (2 or 6) and r9c4 (2 or 5).",
            "With r3c4=2, the rest cannot be filled: r2c4=3 would empty r1c5; r2c4=5 would empty r9c4; r2c4=6 would empty r6c4; any other way repeats a digit between peers.",
        ],
    );
}

#[test]
fn x_cycle() {
    assert_needs(
        Technique::XCycle,
        "...4...2..28..5..7....79....5.7...3.....1..96..3.24.....6.4...839......5.4.......",
        &[
            "X-cycle (6.5): remove 1 from r9c8",
            "(1) Suppose r2c4 is 1.",
            "(2) r1c2 is 1, the digit's last place in row 1: (1) rules out r1c6.",
            "(3) r7c8 is 1, the digit's last place in row 7: (2) rules out r7c2.",
            "(4) r2c4 is 1, the digit's last place in row 2: (3) rules out r2c8.",
            "The chain is a loop, so if r2c4 is not 1 it runs backwards.",
            "Either r2c4=1, r1c2=1 and r7c8=1 all hold, or r1c6=1, r7c2=1 and r2c8=1 do.",
            "A cell that sees a digit in both lists cannot have it: remove 1 from r9c8.",
            "Notation: (1)r1c6 = (1)r1c2 - (1)r7c2 = (1)r7c8 - (1)r2c8 = (1)r2c4 - loop => r9c8<>1",
        ],
    );
}

#[test]
fn y_cycle() {
    assert_needs(
        Technique::YCycle,
        "..358.....9...1..3..1.2..7..6....15.34....29...7...3....47...2.9...5.....1.4.....",
        &[
            "Y-cycle (6.6): remove 4 from r6c9",
            "(1) Suppose r4c9 is 8.",
            "(2) r4c4 is 3, its last candidate: (1) rules out 8.",
            "(3) r8c4 is 1, its last candidate: (2) rules out 3.",
            "(4) r8c9 is 4, its last candidate: (3) rules out 1.",
            "(5) r4c9 is 8, its last candidate: (4) rules out 4.",
            "The chain is a loop, so if r4c9 is not 8 it runs backwards.",
            "Either r4c9=8, r4c4=3, r8c4=1 and r8c9=4 all hold, or r4c4=8, r8c4=3, r8c9=1 and r4c9=4 do.",
            "A cell that sees a digit in both lists cannot have it: remove 4 from r6c9.",
            "Notation: (8=3)r4c4 - (3=1)r8c4 - (1=4)r8c9 - (4=8)r4c9 - loop => r6c9<>4",
        ],
    );
}

#[test]
fn x_chain() {
    assert_needs(
        Technique::XChain,
        "............58..1....43.98..973.8..1..6........3759...6...2.75.5....6..8.79...1..",
        &[
            "X-chain (6.6): remove 3 from r1c8",
            "(1) Suppose r1c8 is 3.",
            "(2) r2c2 is 3, the digit's last place in row 2: (1) rules out r2c9.",
            "(3) r8c8 is 3, the digit's last place in row 8: (2) rules out r8c2.",
            "(4) r1c8 is not 3: it sees the 3 in r8c8, by (3).",
            "That contradicts the supposition, so r1c8 is not 3.",
            "Notation: (3)r2c9 = (3)r2c2 - (3)r8c2 = (3)r8c8 => r1c8<>3",
        ],
    );
}

#[test]
fn chain() {
    assert_needs(
        Technique::Chain,
        "..........5...67.87.1.5....6..3.....2....1947.1...8.....4.23..9.7....6..53......1",
        &[
            "Chain (7.1): remove 1 from r1c4",
            "(1) Suppose r1c4 is 1.",
            "(2) r3c6 is 9, the digit's last place in box 2: (1) rules out r1c4.",
            "(3) r9c6 is 4, its last candidate: (2) rules out 9.",
            "(4) r8c4 is 1, its last candidate: (3) rules out 4.",
            "(5) r1c4 is not 1: it sees the 1 in r8c4, by (4).",
            "That contradicts the supposition, so r1c4 is not 1.",
            "Notation: (9)r1c4 = (9)r3c6 - (9=4)r9c6 - (4=1)r8c4 => r1c4<>1",
        ],
    );
}

#[test]
fn cycle() {
    assert_needs(
        Technique::Cycle,
        "....2....1.7.......9...615..1.4....23......9..2..13.8.......7....9.65.....8..9.3.",
        &[
            "Cycle (7.0): remove 8 from r4c5",
            "(1) Suppose r4c6 is 7.",
            "(2) r5c2 is 7, the digit's last place in row 5: (1) rules out r5c6.",
            "(3) r4c1 is 8, the digit's last place in box 4: (2) rules out r5c2.",
            "(4) r4c6 is 7, its last candidate: (3) rules out 8.",
            "The chain is a loop, so if r4c6 is not 7 it runs backwards.",
            "Either r4c6=7, r5c2=7 and r4c1=8 all hold, or r5c6=7, r5c2=8 and r4c6=8 do.",
            "A cell that sees a digit in both lists cannot have it: remove 8 from r4c5.",
            "Notation: (7)r5c6 = (7-8)r5c2 = (8)r4c1 - (8=7)r4c6 - loop => r4c5<>8",
        ],
    );
}

#[test]
fn aligned_triplet() {
    assert_needs(
        Technique::AlignedTriplet,
        ".....9.......5.2.6637.....9.9.8...6......541.1..3.......8..13...239....8..1..8.2.",
        &[
            "Aligned triplet exclusion (7.5): remove 2 from r4c6",
            "r1c4 (6 or 7), r2c4 (4 or 7) and r4c6 (2, 4 or 7) each see r3c6 (2 or 4) and r5c4 (2, 6 or 7).",
            "With r4c6=2, the rest cannot be filled: r1c4=6 and r2c4=4 would empty r3c6; r1c4=6 and r2c4=7 would empty r5c4; r1c4=7 and r2c4=4 would empty r3c6; any other way repeats a digit between peers.",
        ],
    );
}

#[test]
fn nishio() {
    assert_needs(
        Technique::Nishio,
        "......9..14..2.6.7...9.1.823..........82.6..1971.....8....1..297...........47....",
        &[
            "Nishio (7.6): remove 3 from r8c5",
            "(1) Suppose r8c5 is 3.",
            "(2) r7c2 is 3, the digit's last place in row 7: (1) rules out r7c4 and r7c6.",
            "(3) r3c2 is not 3: it sees the 3 in r7c2, by (2).",
            "(4) r3c2 is 3, the digit's last place in row 3: (1) rules out r3c5.",
            "(3) and (4) cannot both hold, so r8c5 is not 3.",
            "Notation: r8c5=3 -> r7c4<>3; r8c5=3 -> r7c6<>3; r8c5=3 -> r3c5<>3 -> r3c2=3; r7c4<>3 & r7c6<>3 -> r7c2=3 -> r3c2<>3; r3c2=3 & r3c2<>3 -> contradiction => r8c5<>3",
        ],
    );
}

#[test]
fn multiple_chain() {
    assert_needs(
        Technique::MultipleChain,
        ".......2.568.1.....4....8.......15.89...4......6....97...5.7..37.5..2.8..2.4.....",
        &[
            "Multiple chain (8.2): remove 3 from r6c2",
            "The 8 of box 4 is in r5c2, r6c1 or r6c2.",
            "(1) Suppose r5c2 is 8.",
            "(2) r6c2 is 5, the digit's last place in box 4: (1) rules out r5c2.",
            "(3) r6c2 is not 3: it is 5, by (2).",
            "(4) Suppose r6c1 is 8.",
            "(5) r6c4 is 3, its last candidate: (4) rules out 8.",
            "(6) r6c2 is not 3: it sees the 3 in r6c4, by (5).",
            "(7) Suppose r6c2 is 8.",
            "(8) r6c2 is not 3: it is 8, by (7).",
            "In every case r6c2 is not 3, by (3), (6) and (8).",
            "Notation: (8-5)r5c2 = (5-3)r6c2 || (8)r6c1 - (8=3)r6c4 - (3)r6c2 || (8-3)r6c2 => r6c2<>3",
        ],
    );
}

#[test]
fn dynamic_chain() {
    assert_needs(
        Technique::DynamicChain,
        ".1...3...82.67...4.....56.7.78........3...5..9...4......17...5.68....7.2........9",
        &[
            "Dynamic chain (8.8): remove 4 from r7c1",
            "r7c2 is 3, 4 or 9.",
            "(1) Suppose r7c2 is 3.",
            "(2) r7c9 is 8, its last candidate: (1) rules out 3.",
            "(3) r7c7 is 4, its last candidate: (1) rules out 3, (2) rules out 8.",
            "(4) r7c1 is not 4: it sees the 4 in r7c7, by (3).",
            "(5) Suppose r7c2 is 4.",
            "(6) r7c1 is not 4: it sees the 4 in r7c2, by (5).",
            "(7) Suppose r7c2 is 9.",
            "(8) r8c3 is 4, its last candidate: (7) rules out 9.",
            "(9) r7c1 is not 4: it sees the 4 in r8c3, by (8).",
            "In every case r7c1 is not 4, by (4), (6) and (9).",
            "Notation: r7c2=3 -> r7c7<>3; r7c2=3 -> r7c9<>3 -> r7c9=8 -> r7c7<>8; r7c7<>3 & r7c7<>8 -> r7c7=4 -> r7c1<>4 || r7c2=4 -> r7c1<>4 || r7c2=9 -> r8c3<>9 -> r8c3=4 -> r7c1<>4 => r7c1<>4",
        ],
    );
}

/// Checks a step from a generated puzzle that was then given more candidates, and kept its one
/// solution. `means` are words of the pattern or inner chain that it uses.
#[track_caller]
fn assert_uses(technique: Technique, means: &str, marks: &str) {
    let puzzle = from_marks(marks);
    let step = first_step(technique, &explainer(), &puzzle);
    let (before_conclusion, _) = step.reason().rsplit_once('\n').unwrap();
    assert!(before_conclusion.contains(means), "{step}");

    let solution = oracle_solutions(puzzle.view(), 1).pop().unwrap();
    assert!(step.placement().is_none_or(|one| solution[one.cell()] == one.digit()));
    assert!(step.removals().iter().all(|one| solution[one.cell()] != one.digit()));
}

#[test]
fn dynamic_chain_with_patterns() {
    assert_uses(
        Technique::DynamicChainPlus,
        "by locked candidates",
        "1368 568 2 3459 345789 134 479 36 134569
         1379 157 137 6 234579 23479 1479 38 34589
         136789 345 1346 3579 78 179 1279 27 2569
         56 37 1569 14789 1469 345789 1247 2679 12468
         128 167 159 123479 1234679 23579 56 3678 13468
         28 148 347 13789 123679 57 358 79 136
         35 69 38 12 12359 2378 36 4 27
         347 1269 168 23489 479 2346789 29 5 2367
         347 26 3567 34579 34579 4679 38 1 23789",
    );
}

#[test]
fn nested_chain() {
    assert_uses(
        Technique::NestedChain,
        "That contradicts the supposition",
        "1368 568 26 3459 2345789 134 479 36 134569
         1379 1257 1357 6 234579 23479 1479 38 34589
         136789 13456 1346 3579 78 179 1279 27 2569
         56 37 14569 14789 1469 345789 1247 26789 12468
         1268 1467 13579 123479 1234679 23579 56 3678 13468
         12568 148 23467 13789 123679 2345789 358 3789 136
         35 69 38 12 12359 2378 36 4 27
         347 12679 13678 23489 479 2346789 29 5 2367
         2347 256 3567 34579 34579 4679 38 1 23789",
    );
}

#[test]
fn nested_multiple_chain() {
    assert_uses(
        Technique::NestedMultipleChain,
        "In every case",
        "2378 569 4 123589 1235789 236789 15789 15789 13579
         3678 1257 12689 345689 468 23456789 1245789 345689 12345679
         678 23 159 145689 146789 45679 24589 234689 1245679
         1239 12568 2568 7 2368 35 13459 29 2349
         1279 13456 567 234569 2356 234569 1359 157 8
         345789 458 258 3589 3489 1 6 57 237
         146 146789 136789 1345689 45789 34579 1278 14678 12567
         124 146789 3679 12689 126789 25679 35789 149 145679
         57 145678 123679 1234689 126789 36789 14789 13468 1467",
    );
}

#[test]
fn nested_dynamic_chain() {
    assert_uses(
        Technique::NestedDynamicChain,
        "cannot both hold",
        "13568 2568 1256 13459 2345789 134 345789 36 134569
         1379 125789 13578 6 234579 234789 1345789 2378 1234589
         136789 134567 134678 13579 2578 179 123579 127 12569
         56 135789 124569 14789 1469 345789 12457 256789 12468
         12368 14567 13579 123479 1234679 23579 256 23678 12345689
         123568 148 23467 135789 123679 2345789 235689 135789 13569
         358 369 38 1278 123579 2378 136 4 2578
         3479 1236789 135678 234589 45789 23456789 259 2589 23567
         2347 2568 35679 134579 1345789 14679 368 1368 235789",
    );
}

/// A naked quad in a short house, for the chains alone: no easier one can count that far.
#[test]
fn twice_nested_chain() {
    let layout = Layout::builder(6).house([0, 9, 13, 22, 26]).build().unwrap();
    let quad = [(1, 1), (2, 4), (3, 2), (4, 5)];
    let sketch =
        quad.iter().fold(Sketch::new(layout), |all, at| all.cell(at.0, at.1, &[1, 2, 3, 4]));
    let chains = Technique::ALL.iter().copied().filter(|&one| one >= Technique::XCycle);
    let step = first_step(
        Technique::TwiceNestedChain,
        &explainer().with_techniques(chains),
        &sketch.puzzle(),
    );
    assert!(matches!(step.removals(), [one] if one.cell() == 26 && one.digit() <= 4), "{step}");
}

#[test]
fn without_proofs_a_chain_has_an_outline_and_the_same_result() {
    let cases = [
        (
            "..........5...67.87.1.5....6..3.....2....1947.1...8.....4.23..9.7....6..53......1",
            "If r1c4 is 1, a chain shows that r8c4 is 1, and those cannot both hold.\nSo r1c4 is not 1.",
        ),
        (
            "....2....1.7.......9...615..1.4....23......9..2..13.8.......7....9.65.....8..9.3.",
            "A chain forms a loop.\n\
             Either r4c6=7, r5c2=7 and r4c1=8 all hold, or r5c6=7, r5c2=8 and r4c6=8 do.\n\
             A cell that sees a digit in both lists cannot have it: remove 8 from r4c5.",
        ),
        (
            "......9..14..2.6.7...9.1.823..........82.6..1971.....8....1..297...........47....",
            "If r8c5 is 3, a chain shows that r3c2 is 3, and also that it is not.\nSo r8c5 is not 3.",
        ),
        (
            ".......2.568.1.....4....8.......15.89...4......6....97...5.7..37.5..2.8..2.4.....",
            "The 8 of box 4 is in r5c2, r6c1 or r6c2.\nIn every case a chain shows that r6c2 is not 3.",
        ),
        (
            "8.49...2..265.........7...3..72..4..46...5..7........1...683.5..5..............4.",
            "If r1c2 is not 7, a chain shows that r1c7 is not 7, yet the 7 of row 1 is in r1c2 or r1c7.\nSo r1c2 is 7.",
        ),
        (
            "1..7..5.3...........6...2.44.....3...8.5....7.793.......5..91..8....3..69..87....",
            "Whether or not r9c8 is 3, a chain shows that r9c8 is not 2.",
        ),
    ];
    for (puzzle, outline) in cases {
        let puzzle: Puzzle = puzzle.parse().unwrap();
        let [short, whole] =
            [false, true].map(|one| explainer().with_proofs(one).explain(puzzle.view()));
        assert!(short.steps().iter().any(|step| step.reason() == outline), "{outline}\n{short}");
        assert!(short.steps().iter().all(|step| step.notation().is_none()));
        let result = |step: &Step| (step.rating(), step.placement(), step.removals().to_vec());
        assert!(short.steps().iter().map(result).eq(whole.steps().iter().map(result)));
    }
}

//! Killers and jigsaws as people's own programs write them.

use crate::support::{
    PUZZLE, SOLUTION, Trickle, convert, judged, outcomes_with, puzzles_with, rows, try_read,
};
use nonet_formats::grid::{BoxShape, Constraint, Layout, Position, Puzzle, Random, Rule};
use nonet_formats::{Format, ReadOptions};
use nonet_grid::rules;

type Cage = (u32, Vec<(usize, usize)>);

/// Random cages that [`SOLUTION`] fits, in the order of their first cells.
fn cages(seed: u64) -> Vec<Cage> {
    let (mut random, mut is_free, mut cages) = (Random::new(seed), [true; 81], Vec::new());
    let digit = |cell: usize| u32::from(SOLUTION.as_bytes()[cell] - b'0');
    while let Some(first) = is_free.iter().position(|&is_free| is_free) {
        let mut cells = vec![first];
        is_free[first] = false;
        for _ in 0..2 + random.below(5) {
            let from = cells[random.below(cells.len())];
            let next = if random.below(2) == 0 && from % 9 < 8 { from + 1 } else { from + 9 };
            if next < 81 && is_free[next] && cells.iter().all(|&cell| digit(cell) != digit(next)) {
                is_free[next] = false;
                cells.push(next);
            }
        }
        cells.sort_unstable();
        cages.push((
            cells.iter().copied().map(digit).sum(),
            cells.iter().map(|cell| (cell / 9, cell % 9)).collect(),
        ));
    }
    cages
}

fn killer(cages: &[Cage], givens: &str) -> Puzzle {
    let cage = |(sum, cells): &Cage| {
        Constraint::Cage(rules::Cage {
            cells: cells.iter().map(|&(row, column)| Position::new(row, column)).collect(),
            sum: Some(*sum),
        })
    };
    let layout = Layout::classic().with_constraints(cages.iter().map(cage).collect()).unwrap();
    Puzzle::new(layout, givens.parse::<Puzzle>().unwrap().givens()).unwrap()
}

fn cells(cells: &[(usize, usize)], between: &str, name: fn(usize, usize) -> String) -> String {
    Vec::from_iter(cells.iter().map(|&(row, column)| name(row, column))).join(between)
}

fn lines(cages: &[Cage], line: fn(usize, u32, &[(usize, usize)]) -> String) -> String {
    cages.iter().enumerate().map(|(at, (sum, cells))| line(at, *sum, cells) + "\n").collect()
}

fn plain(cages: &[Cage]) -> String {
    lines(cages, |_, sum, own| {
        format!("{sum} {}", cells(own, " ", |row, column| format!("{row},{column}")))
    })
}

fn map(cages: &[Cage], between: &str, label: fn(usize) -> String) -> String {
    let own = |row, column| {
        label(cages.iter().position(|(_, cells)| cells.contains(&(row, column))).unwrap())
    };
    (0..9)
        .map(|row| Vec::from_iter((0..9).map(|column| own(row, column))).join(between) + "\n")
        .collect()
}

fn letter(number: usize) -> String {
    ('a'..='z').chain('A'..='Z').nth(number).unwrap().to_string()
}

fn json(cages: &[Cage], item: fn(usize, u32, &[(usize, usize)]) -> String) -> String {
    lines(cages, item).trim_end().replace('\n', ", ").replace('(', "[").replace(')', "]")
}

fn texts(cages: &[Cage]) -> Vec<String> {
    let sums = Vec::from_iter(cages.iter().map(|(sum, _)| sum.to_string()));
    let objects = json(cages, |_, sum, own| format!(r#"{{"sum": {sum}, "cells": {own:?}}}"#));
    let labels = map(cages, ",", |number| number.to_string());
    vec![
        plain(cages),
        lines(cages, |_, sum, own| {
            format!(
                "{},{sum}",
                cells(own, ",", |row, column| format!("{},{}", row + 1, column + 1))
            )
        }),
        lines(cages, |_, sum, own| {
            format!(
                "{} {sum}\n{}",
                own.len(),
                cells(own, "\n", |row, column| format!("{row} {column}"))
            )
        }),
        lines(cages, |_, sum, own| {
            format!("{sum}:{}", cells(own, "", |row, column| format!("[{}]", 9 * row + column + 1)))
        }),
        lines(cages, |_, sum, own| {
            format!(
                "{sum}={}",
                cells(own, "+", |row, column| format!("r{}c{}", row + 1, column + 1))
            )
        }),
        lines(cages, |_, sum, own| {
            format!(
                "{} = {sum}",
                cells(own, " ", |row, column| format!("{}{}", &"ABCDEFGHJ"[row..=row], column + 1))
            )
        }),
        lines(cages, |_, sum, own| {
            format!(
                "{sum}\n{}",
                cells(own, " ", |row, column| format!("{}{}", row + 1, column + 1))
            )
        }),
        lines(cages, |at, sum, own| format!("Cage {at}: sum={sum} cells={own:?}")),
        format!("{}\n{}", cages.len(), plain(cages).replace('\n', "\r\n")),
        format!(
            "# sum x,y x,y\n{}",
            lines(cages, |_, sum, own| format!(
                "{sum} {}",
                cells(own, " ", |row, column| format!("{column},{row}"))
            ))
        ),
        format!("{labels}\n{}\n", sums.join(" ")),
        format!(
            "{}Sums:\n{}",
            map(cages, "", letter),
            lines(cages, |at, sum, _| format!("{}={sum}", letter(at)))
        ),
        format!("{{\"cages\": [{objects}]}}\n"),
        format!("[{objects}]\n"),
        format!("{{\"puzzle\": [{objects}]}}\n"),
        format!(
            "{{\"groups\": [{}]}}\n",
            json(cages, |at, sum, own| {
                let own =
                    cells(own, ", ", |row, column| format!(r#"{{"x": {column}, "y": {row}}}"#));
                format!(r#"{{"id": {at}, "cells": [{own}], "total": {sum}}}"#)
            })
        ),
        format!(
            "{{\"cage_map\": [[{}]], \"sums\": [{}]}}\n",
            labels.trim_end().replace('\n', "],["),
            sums.join(",")
        ),
    ]
}

#[test]
fn cages_are_read_however_they_are_listed_and_however_they_arrive() {
    let empty = ".".repeat(81);
    for seed in 0..6 {
        let (one, other) = (cages(seed), cages(seed + 100));
        let expected = [killer(&one, &empty), killer(&other, &empty)];
        for (first, second) in texts(&one).into_iter().zip(texts(&other)) {
            assert_eq!(puzzles_with(first.trim_end(), &judged()), expected[..1], "{first}");
            let both = format!("{first}\n{second}");
            assert_eq!(puzzles_with(&both, &judged()), expected, "{both}");
            let trickled = try_read(Trickle(both.as_bytes(), 64), &judged()).unwrap();
            assert!(trickled.iter().map(|record| record.puzzle().unwrap()).eq(&expected), "{both}");
        }
        let program =
            format!("cages = [\n{}]\n", lines(&one, |_, sum, own| format!("  ({sum}, {own:?}),")));
        assert_eq!(puzzles_with(program, &judged()), expected[..1]);
    }
}

#[test]
fn givens_and_a_solution_may_stand_before_after_or_beside_the_cages() {
    let (cages, grid) = (cages(1), rows("0", " ").join("\n"));
    let (list, expected) = (plain(&cages), killer(&cages, PUZZLE));
    let labels = map(&cages, "", letter);
    let beside = rows(".", "").into_iter().zip(labels.lines());
    let beside = String::from_iter(beside.map(|(givens, labels)| format!("{givens} {labels}\n")));
    let listed = json(&cages, |_, sum, own| format!("[{sum}, {own:?}]"));
    for text in [
        format!("{grid}\n{list}"),
        format!("Killer Sudoku\n{grid}\n\nCages:\n{list}\nSolution: {SOLUTION}\n"),
        format!("{list}\n{grid}\n"),
        format!("{PUZZLE}\n{list}"),
        beside + &lines(&cages, |at, sum, _| format!("{} {sum}", letter(at))),
        format!("{{\"board\": \"{PUZZLE}\", \"cages\": [{listed}]}}\n"),
        format!("puzzle,cages\n{PUZZLE},\"[{listed}]\"\n"),
    ] {
        assert_eq!(
            puzzles_with(text.trim_end(), &judged()),
            std::slice::from_ref(&expected),
            "{text}"
        );
        let many = format!("{text}\n").repeat(30);
        assert_eq!(puzzles_with(&many, &judged()), vec![expected.clone(); 30], "{text}");
        // The cages are written once, in nonet's own form.
        let written = convert(text.as_bytes(), &judged(), Format::Csv).0;
        assert_eq!(puzzles_with(&written, &judged()), std::slice::from_ref(&expected), "{written}");
    }
}

#[test]
fn cages_that_do_not_check_out_spoil_their_puzzle_and_say_why() {
    let (whole, grid) = (cages(1), rows("0", " ").join("\n"));
    let (mut miscounted, mut repeated) = (whole.clone(), whole.clone());
    miscounted[5].0 += 1;
    repeated.insert(12, whole[3].clone());
    let objects = json(&miscounted, |_, sum, own| format!("[{sum}, {own:?}]"));
    for (text, cause) in [
        (plain(&miscounted), "add up to 406, and not to 405"),
        (plain(&whole[..whole.len() - 2]), "they cover only"),
        (plain(&repeated), "on their line 13 names a cell again"),
        (
            map(&whole, " ", letter) + &lines(&miscounted, |_, sum, _| sum.to_string()),
            "a map of cages, but no sums follow",
        ),
    ] {
        for text in [text.clone(), format!("{grid}\n\n{text}")] {
            let records = try_read(text.as_bytes(), &judged()).unwrap();
            let causes =
                Vec::from_iter(records.iter().map(|one| one.puzzle().unwrap_err().to_string()));
            assert!(causes.len() == 1 && causes[0].contains(cause), "{causes:?}");
        }
    }
    assert!(
        outcomes_with(format!("{{\"cages\": [{objects}]}}"), &judged())[0]
            .contains("add up to 406")
    );
    let mut random = Random::new(1);
    let numbers = String::from_iter(
        (1..=165).map(|at| format!("{}{}", random.below(40), if at % 5 == 0 { "\n" } else { " " })),
    );
    assert!(outcomes_with(numbers, &judged())[0].contains("33 lines seem to be lists of numbers"));
}

const GIVENS: [&str; 6] =
    ["0 0 0 0 5 0", "0 3 0 0 0 0", "0 0 0 1 0 0", "4 0 0 0 0 0", "0 0 0 0 0 2", "0 0 6 0 0 0"];
const REGIONS: [&str; 6] = ["aaabbb", "aacbbb", "acccdd", "eccddd", "eeefdf", "eeffff"];

#[test]
fn regions_may_be_a_second_grid_or_lists_of_cells() {
    let (grid, letters) = (GIVENS.join("\n"), REGIONS.concat());
    let givens = Vec::from_iter(grid.split_whitespace().map(|digit| digit.parse::<u8>().unwrap()));
    let expected =
        Puzzle::new(Layout::builder(6).regions(letters.chars()).build().unwrap(), givens.clone())
            .unwrap();
    let numbered = |first: u8| {
        Vec::from_iter(
            REGIONS.map(|row| Vec::from_iter(row.bytes().map(|label| label - b'a' + first))),
        )
    };
    let drawn = |first: u8| {
        String::from_iter(
            numbered(first).iter().map(|row| format!("{row:?}\n").replace(['[', ']', ','], "")),
        )
    };
    let lists =
        Vec::from_iter(('a'..='f').map(|label| {
            Vec::from_iter(letters.match_indices(label).map(|(at, _)| (at / 6, at % 6)))
        }));
    let listed = String::from_iter(
        lists.iter().map(|own| cells(own, " ", |row, column| format!("({row},{column})")) + "\n"),
    );
    let board = format!("{:?}", Vec::from_iter(givens.chunks(6)));
    for text in [
        format!("6\n{grid}\n\n{}", drawn(1)),
        format!("{grid}\n{}", drawn(0)),
        format!("Regions:\n{}\nPuzzle:\n{grid}\n", drawn(1)),
        format!("{grid}\n\n{}\n", REGIONS.join("\n")),
        format!("{grid}\n{listed}"),
        format!(
            "{{\"grid\": {board}, \"regions\": {}}}\n",
            format!("{lists:?}").replace('(', "[").replace(')', "]")
        ),
        format!("{{\"grid\": {board}, \"blocks\": {:?}}}\n", numbered(1)),
    ] {
        assert_eq!(
            puzzles_with(text.trim_end(), &judged()),
            std::slice::from_ref(&expected),
            "{text}"
        );
        assert_eq!(
            puzzles_with(format!("{text}\n").repeat(40), &judged()),
            vec![expected.clone(); 40],
            "{text}"
        );
    }
    let cause = |text: String| {
        try_read(text.as_bytes(), &judged()).unwrap()[0].puzzle().unwrap_err().to_string()
    };
    assert!(
        cause(format!("{grid}\n\n{}", drawn(1).replacen('1', "2", 1)))
            .contains("has 7 cells, and not 6")
    );
    assert!(cause(drawn(1)).contains("no puzzle comes with them"));
    let late =
        try_read(Trickle(format!("{grid}\n\n{}", drawn(1)).as_bytes(), 1), &judged()).unwrap();
    assert!(late[1].puzzle().unwrap_err().to_string().contains("arrived after"));
}

#[test]
fn a_game_id_of_solo_has_boxes_regions_diagonals_and_cages() {
    let read = |id: &str| puzzles_with(id, &ReadOptions::new()).remove(0);
    let tall = read("3x2x:b3_1a5zd");
    assert_eq!(tall.givens()[..7], [0, 0, 3, 1, 0, 5, 0]);
    assert_eq!(
        (tall.layout().box_shape(), tall.layout().rules()),
        (Some(BoxShape::new(3, 2)), &[Rule::X][..])
    );
    assert_eq!(read("https://example.org/solo.html#3x2x:b3_1a5zd"), tall);
    // Each row is open all along, and each column has only walls.
    let rows = read("4j:1o,l____________");
    assert_eq!(
        rows.layout(),
        &Layout::builder(4).regions("aaaabbbbccccdddd".chars()).build().unwrap()
    );
    let killer = read("2x2k:p,l____________,10c10c10c10c");
    let row = |row: usize| {
        Constraint::Cage(rules::Cage {
            cells: (0..4).map(|column| Position::new(row, column)).collect(),
            sum: Some(10),
        })
    };
    assert_eq!(killer.layout().constraints(), Vec::from_iter((0..4).map(row)));
    for (id, cause) in [
        ("3x3#1234", "random seed"),
        ("2x2:1n", "found 15 cells"),
        ("4j:1o,l___", "does not fit"),
        ("2x2k:p", "lacks its cages"),
    ] {
        assert!(outcomes_with(id, &ReadOptions::new())[0].contains(cause), "{id}");
    }
    assert_eq!(read(&format!("3x3:{PUZZLE}")).to_string(), PUZZLE);
}

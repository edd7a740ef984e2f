//! Past its first records, a file is read by the pattern of an earlier one. That must change nothing.

use crate::support::{PUZZLE, SOLUTION, judged, try_read};
use nonet_formats::grid::{Puzzle, Random};
use nonet_formats::{Format, Writer};

/// Ways to write a puzzle with its solution and its number, and what stands before and after all of them.
type Style = (&'static str, fn(&Puzzle, &[u8], usize) -> String, &'static str);

fn written(format: Format, puzzle: &Puzzle) -> String {
    let mut text = Vec::new();
    Writer::new(format).write_puzzle(&mut text, puzzle.view(), None, &[]);
    String::from_utf8(text).unwrap()
}

fn nested(cells: &[u8]) -> String {
    format!("{:?}", Vec::from_iter(cells.chunks(9)))
}

fn line(cells: &[u8]) -> String {
    cells.iter().map(u8::to_string).collect()
}

const STYLES: [Style; 9] = [
    ("", |puzzle, _, _| written(Format::Numbers, puzzle), ""),
    ("", |puzzle, _, _| written(Format::Grid, puzzle), ""),
    ("", |puzzle, _, _| written(Format::Grid, puzzle).replace('\n', "\r\n"), ""),
    (
        "",
        |puzzle, _, at| {
            format!("Grid {at}\n{}", written(Format::Grid, puzzle).replace("\n\n", "\n"))
        },
        "",
    ),
    ("", |puzzle, solution, _| format!("{puzzle},{}\n", line(solution)), ""),
    (
        "",
        |puzzle, solution, at| {
            format!(
                "{{\"id\": {at}, \"puzzle\": \"{puzzle}\", \"solution\": \"{}\", \"by\": \"a\\u00e9\", \"ok\": true}}\n",
                line(solution)
            )
        },
        "",
    ),
    (
        "",
        |puzzle, solution, at| {
            format!(
                "{{\"board\":{},\"answer\":{},\"r\":-{at}.5}}\n",
                nested(puzzle.givens()),
                nested(solution)
            )
        },
        "",
    ),
    (
        "{\"puzzles\": [\n",
        |puzzle, _, _| format!(" {{\n  \"grid\": \"{puzzle}\",\n  \"x\": null\n }},\n"),
        "]}",
    ),
    ("[\n", |puzzle, _, _| format!("{},\n", nested(puzzle.givens())), "]"),
];

#[test]
fn a_long_file_gives_what_its_records_give_among_few() {
    let (original, mut random) = (PUZZLE.parse::<Puzzle>().unwrap(), Random::new(1));
    let solution = SOLUTION.parse::<Puzzle>().unwrap();
    let read = |text: String| {
        let records = try_read(text.as_bytes(), &judged()).unwrap().into_iter();
        Vec::from_iter(records.map(|one| {
            let solution = one.solution().map(|cells| cells.ok().map(<[u8]>::to_vec));
            (
                one.line(),
                one.puzzle().ok().cloned(),
                one.alphabet().cloned(),
                one.columns().to_vec(),
                solution,
            )
        }))
    };
    for (start, write, end) in STYLES {
        // A list inside an object is held back until it is long.
        let count = if start.starts_with('{') { 2500 } else { 120 };
        let texts = Vec::from_iter((0..count).map(|at| {
            let (puzzle, symmetry) = original.view().scrambled_with_symmetry(&mut random);
            let text = write(&puzzle, &symmetry.apply(solution.givens()).unwrap(), at);
            // A stray symbol, and a rule, must not slip through a pattern.
            match count - at {
                20 => text.replacen('9', "é", 1),
                10 => text.replace("\"a\\u00e9\"", "\"anti-knight\"").replace("null", "true"),
                _ => text,
            }
        }));
        let whole = read(format!("{start}{}{end}", texts.concat()));
        let height = texts[0].matches('\n').count();
        assert_eq!(whole.len(), count, "{}", texts[0]);
        for at in count - 100..count {
            let mut expected =
                read(format!("{start}{}{}{end}", texts[0], texts[at])).pop().unwrap();
            expected.0 += ((at - 1) * height) as u64;
            assert_eq!(whole[at], expected, "{}", texts[at]);
        }
    }
}

#[test]
fn large_grids_as_numbers_fit_a_pattern_whatever_their_widths() {
    let cells = (0..256).map(|cell: usize| {
        if cell % 3 == 1 { 0 } else { (cell % 16 + cell / 16 * 4 + cell / 64) as u8 % 16 + 1 }
    });
    let original =
        Puzzle::new(nonet_formats::grid::Layout::with_side(16).unwrap(), Vec::from_iter(cells))
            .unwrap();
    let mut random = Random::new(2);
    let puzzles = Vec::from_iter((0..80).map(|_| original.view().scrambled(&mut random)));
    for format in [Format::Numbers, Format::Grid, Format::Json] {
        let text = String::from_iter(puzzles.iter().map(|puzzle| written(format, puzzle)));
        assert!(crate::support::puzzles(text) == puzzles, "{format}");
    }
}

//! A row a line.

use crate::support::*;
use nonet_formats::grid::{BoxShape, Layout, Puzzle};
use nonet_formats::{Format, InputFormat, ReadOptions};

/// [`PUZZLE`] with `bar` between stacks, `edges` around each row and `rule` between bands.
fn drawn(blank: &str, between: &str, bar: &str, edges: [&str; 2], rule: &str) -> String {
    let row = |row: &String| {
        let cells: Vec<&str> = row.split('\t').collect();
        let stacks: Vec<String> = cells.chunks(3).map(|stack| stack.join(between)).collect();
        format!("{}{}{}\n", edges[0], stacks.join(bar), edges[1])
    };
    let bands: Vec<String> =
        rows(blank, "\t").chunks(3).map(|band| band.iter().map(row).collect()).collect();
    bands.join(rule)
}

fn framed(rule: &str, blank: &str, between: &str, bar: &str, edges: [&str; 2]) -> String {
    format!("{rule}{}{rule}", drawn(blank, between, bar, edges, rule))
}

fn plain(blank: &str, between: &str) -> String {
    rows(blank, between).join("\n") + "\n"
}

#[test]
fn every_way_to_draw_a_grid() {
    let wide = "+-------+-------+-------+\n";
    let grids = [
        plain(".", ""),
        plain("0", ""),
        plain("-", ""),
        plain("x", " "),
        plain("_", " "),
        plain("*", " "),
        plain(" ", ""),
        plain("0", ","),
        plain("", ";"),
        plain("", "\t"),
        plain("-1", " "),
        plain("NaN", ","),
        plain("0", "E+00,").replace('\n', "E+00\n"),
        drawn("0", "\",\"", "\",\"", ["\"", "\""], ""),
        format!("```\n{}```\n", plain(".", "")),
        plain("0", ".0 ").replace('\n', ".0\n"),
        plain("0", ",").replace('\n', ",\n"),
        plain("", ",").replace('\n', ",\n"),
        drawn("0", ", ", ", ", ["[", "]"], ""),
        drawn("", "\",\"", "\",\"", ["\"", "\""], ""),
        drawn("", ",", ",", [",,", ""], ""),
        drawn("0", "", " ", ["", ""], "\n"),
        drawn(".", "", "!", ["", ""], "---!---!---\n"),
        drawn("-", "", "|", ["", ""], "---+---+---\n"),
        drawn("-", " ", " | ", ["", ""], "------|-------|------\n"),
        drawn(".", " ", " | ", ["", ""], "- - - + - - - + - - -\n"),
        drawn(" ", " ", " | ", ["", ""], "------+-------+------\n"),
        framed(".-------.-------.-------.\n", ".", " ", " | ", ["| ", " |"]),
        framed("╠═══════╬═══════╬═══════╣\n", "·", " ", " ║ ", ["║ ", " ║"]),
        framed(wide, " ", " ", " | ", ["| ", " |"]),
        framed("+---+---+---+\n", " ", "", "|", ["|", "|"]),
        framed("+---+---+---+---+---+---+---+---+---+\n", " ", " | ", " | ", ["| ", " |"]),
        plain("0", " ").replace('\n', "\n\n"),
    ];
    assert_all_read(1, &grids);
    assert_all_read(2, &grids.clone().map(|grid| format!("{grid}\n\n{grid}")));
    assert_all_read(2, &grids.map(|grid| format!("Grid 01\n{grid}No. 2 (EASY)\n{grid}the end")));
}

#[test]
fn headings_labels_and_sections_are_not_cells() {
    let (grid, sheet) = (plain(".", ""), plain("", ","));
    let labelled = |label: &dyn Fn(usize) -> String, text: &str| -> String {
        text.lines().enumerate().map(|(row, line)| format!("{}{line}\n", label(row))).collect()
    };
    assert_all_read(
        1,
        &[
            format!("3\n1\n{}", plain("-1", "\t")),
            format!("9 9\n{}", plain("0", " ")),
            format!("3 3\n{}", plain("0", " ")),
            format!("9x9\n2020-01-31\n{grid}"),
            format!("[State]\n{}[Puzzle]\n{grid}[Other]\n{grid}", plain("1", "")),
            format!("My puzzle,,,,,,,,\n,,,,,,,,\n{sheet}"),
            format!("A,B,C,D,E,F,G,H,I\n{sheet}"),
            format!("c1,c2,c3,c4,c5,c6,c7,c8,c9\n{sheet}"),
            format!(",0,1,2,3,4,5,6,7,8\n{}", labelled(&|row| format!("{row},"), &plain("0", ","))),
            format!(
                "  1 2 3 4 5 6 7 8 9\n{}",
                labelled(&|row| format!("{} ", char::from(b'A' + row as u8)), &plain(".", " "))
            ),
        ],
    );
    assert_all_read(
        2,
        &[
            format!("{grid}{grid}"),
            format!("1\n{grid}2\n{grid}"),
            format!("{sheet},,,,,,,,\n{sheet}"),
            format!("{grid}\n{PUZZLE}\n"),
        ],
    );
}

#[test]
fn a_row_of_blanks_may_look_like_nothing_or_like_a_rule() {
    let expected = ".".repeat(9) + &PUZZLE[9..];
    for (blank, between) in [("", ","), ("", "\t"), ("-", ""), ("_", " ")] {
        let mut rows = rows(blank, between);
        rows[0] = [blank; 9].join(between);
        assert_outcomes(rows.join("\n"), &[&expected]);
    }
}

#[test]
fn a_grid_borrows_nothing_from_the_next() {
    let grid = plain(".", "");
    let short = &grid[10..];
    assert_outcomes(format!("{short}\n{grid}"), &["1: found 8 rows of 9 cells", PUZZLE]);
    assert_outcomes(format!("A title\n{short}Another\n{grid}"), &["2: found 8 rows", PUZZLE]);
    assert_outcomes(format!("{short}{grid}"), &["found 17 rows"]);
    assert_outcomes(
        format!("{}{grid}", grid.replacen("4..7", "4.7", 1)),
        &["2: found 8 cells in row 2, expected 9", PUZZLE],
    );
    let banded = drawn(".", "", " ", ["", ""], "\n");
    assert_outcomes(format!("{}\n{banded}", &banded[12..]), &["found 8 rows", PUZZLE]);
    let spaced = framed("+-------+-------+-------+\n", " ", " ", " | ", ["| ", " |"]);
    assert_outcomes(spaced.replacen("|     3 |", "|    3 |", 1), &["do not line up"]);
    assert_outcomes(plain("0", ",").replacen('3', "13", 1), &["r1c3 holds \"13\""]);
    assert_outcomes(plain("", ",").replacen('3', "#REF!", 1), &["r1c3 holds \"#REF"]);
    assert_outcomes(
        format!("{grid}\nunsolvable\n\n{grid}"),
        &[PUZZLE, "11: found the status word", PUZZLE],
    );
}

#[test]
fn a_long_unbroken_run_is_read_in_pieces() {
    let read = puzzles(plain("0", "").repeat(9000));
    assert!(read.len() == 9000 && read.iter().all(|puzzle| puzzle.to_string() == PUZZLE));
}

#[test]
fn values_may_start_at_zero_where_minus_one_is_the_blank() {
    let lower = |c: char| c.to_digit(10).map_or(c, |digit| char::from(b'0' + digit as u8 - 1));
    let text: String = plain(".", " ").chars().map(lower).collect();
    assert_outcomes(text.replace('.', "-1"), &[PUZZLE]);
    assert_outcomes(&text, &["both 0-8 and 1-9"]);
}

#[test]
fn frames_and_headings_give_the_boxes() {
    let shape = |text: &str| puzzles(text)[0].layout().box_shape().unwrap();
    let rows = "1 . | . . | . 6\n".to_owned() + &". . | . . | . .\n".repeat(2);
    assert_eq!(shape(&format!("{rows}----+-----+----\n{rows}")), BoxShape::new(3, 2));
    assert_eq!(shape(&format!("3 2\n{}", "0 0 0 0 0 6\n".repeat(6))), BoxShape::new(3, 2));
    assert_eq!(shape(&"0 0 0 0 0 6\n".repeat(6)), BoxShape::new(2, 3));
}

#[test]
fn candidates_are_marks() {
    let puzzle = &puzzles(plain("1289", " "))[0];
    assert_eq!(puzzle.to_string(), PUZZLE);
    assert_eq!(puzzle.view().candidates(1).iter().collect::<Vec<_>>(), [1, 2, 8, 9]);
}

#[test]
fn square_rows_are_told_from_small_puzzles() {
    for side in [4, 9, 16, 25, 36, 255] {
        let empty = Puzzle::empty(Layout::with_side(side).unwrap());
        assert_eq!(puzzles((vec!["0"; side].join(" ") + "\n").repeat(side)), [empty]);
    }
    let clash = "1,1,0,0,0,0,0,0,0\n".to_owned() + &"0,0,0,0,0,0,0,0,0\n".repeat(8);
    assert_outcomes(clash, &[&format!("{:.<81}", "11")]);
    assert_eq!(puzzles("1..2....3...4...\n".repeat(16)).len(), 16);
    assert_outcomes("1234\n3412\n2143\n4321\n", &["1234341221434321"]);

    let diagonal: String = (0..16).map(|row| format!("{:.<16}\n", ".".repeat(row) + "1")).collect();
    assert_outcomes(&diagonal, &["--input-format line or --input-format grid"]);
    assert_eq!(puzzles_with(&diagonal, &ReadOptions::new().format(InputFormat::Line)).len(), 16);
    assert_eq!(puzzles_with(&diagonal, &ReadOptions::new().format(InputFormat::Grid)).len(), 1);
}

#[test]
fn satdoku_has_square_boxes_and_optional_commas() {
    let twelve = format!("12 3\n10,11.12{}\n", ".".repeat(140));
    let puzzle = &puzzles(&twelve)[0];
    assert_eq!(puzzle.givens()[..5], [10, 11, 0, 12, 0]);
    assert_eq!(puzzle.layout().box_shape(), Some(BoxShape::new(3, 3)));
    assert_all_read(
        1,
        &[
            format!("9 3\n{}", plain(".", ",")),
            format!("9 3\n{PUZZLE}"),
            format!("9 3 {}", rows(".", ",").join(",")),
        ],
    );
    assert_outcomes(
        format!("{}timeout\n{twelve}", twelve.replacen('.', ",", 1)),
        &["found 143 cells, expected 144", "status", "AB.C"],
    );
    assert_outcomes(twelve.replace("12 3", "12 5"), &["do not tile"]);
    assert_outcomes("100000 10\n1,2..", &["the side is 100000"]);
}

#[test]
fn a_row_full_of_clashes_is_still_a_row() {
    for (side, symbols) in [(16, "123456789ABCDEFG"), (16, "ABCDEFGHIJKLMNOP"), (49, "")] {
        let mut givens = vec![2; side * side];
        givens[..4].copy_from_slice(&[16, 16, 16, 0]);
        let puzzle = Puzzle::new(Layout::with_side(side).unwrap(), givens).unwrap();
        let (writer, mut text) =
            (nonet_formats::Writer::new(nonet_formats::Format::Grid), Vec::new());
        writer.write_puzzle(&mut text, puzzle.view(), symbols.parse().ok().as_ref(), &[]);
        assert_eq!(puzzles(text), [puzzle]);
    }
}

#[test]
fn a_row_with_two_givens_is_no_header() {
    let first_two_rows = ["......7.3.5.......", "9.3......4..7.....", ".4.2.......6....2."];
    for start in first_two_rows {
        let puzzle = format!("{start}{}", &PUZZLE[18..]);
        for (blank, between) in [("", "\t"), (" ", "")] {
            let cells: Vec<String> =
                puzzle.chars().map(|cell| cell.to_string().replace('.', blank)).collect();
            let text: String = cells.chunks(9).map(|row| row.join(between) + "\n").collect();
            assert_outcomes(text, &[&puzzle]);
        }
    }
}

#[test]
fn a_row_with_two_slips_spoils_one_grid() {
    let mut rows = rows("0", " ");
    rows[4].replace_range(..3, "l O");
    assert_outcomes(format!("{}\n\n{}", rows.join("\n"), plain("0", " ")), &["r5c1", PUZZLE]);
}

#[test]
fn two_long_rows_run_together_spoil_one_grid() {
    let row =
        |first: usize| (0..25).map(|n| format!("{} ", (first + n) % 25 + 1)).collect::<String>();
    let grid: String = (0..25).map(|first| row(first) + "\n").collect();
    assert_outcomes(
        format!("{}\n{grid}", grid.replacen('\n', "", 1)),
        &["found 24 rows", "123456789A"],
    );
}

/// A row a line of a grid whose second row is blank. `symbol` spells the digits from 0.
fn large(side: usize, between: &str, symbol: impl Fn(usize) -> String) -> String {
    let cell = |row: usize, column: usize| match (row + 2 * column) % 5 {
        _ if row == 1 => ".".to_owned(),
        1 => ".".to_owned(),
        _ => symbol((row % side.isqrt() * side.isqrt() + row / side.isqrt() + column) % side),
    };
    let row = |row| Vec::from_iter((0..side).map(|column| cell(row, column))).join(between) + "\n";
    (0..side).map(row).collect()
}

#[test]
fn numbers_from_zero_are_written_as_they_were_read() {
    let text = large(25, " ", |digit| digit.to_string());
    let line = Vec::from_iter(text.split_whitespace()).join(",") + "\n";
    assert_eq!(convert(text.as_bytes(), &ReadOptions::new(), Format::Auto).0, line);
    let full =
        Vec::from_iter((0..256).map(|cell| ((cell + cell / 16 * 4 + cell / 64) % 16).to_string()))
            .join(",");
    for text in [text, full.clone(), "0,-1,-1,3,-1,3,-1,-1,-1,-1,-1,0,-1,0,-1,-1".to_owned()] {
        for &format in Format::ALL {
            let (written, _) = convert(text.as_bytes(), &ReadOptions::new(), format);
            assert_eq!(puzzles(written), puzzles(&text), "{format}");
        }
    }
    let record = &try_read(full.as_bytes(), &ReadOptions::new()).unwrap()[0];
    let puzzle = record.puzzle().unwrap();
    let answer = nonet_formats::find_grid_of(&full, puzzle.layout(), record.alphabet());
    assert!(answer.unwrap() == puzzle.givens() && !puzzle.givens().contains(&0));
}

#[test]
fn a_grid_past_the_usual_alphabets_asks_for_its_symbols() {
    for (side, ranges, between, cause) in [
        (49, "1-9A-Za-n", "", "no usual alphabet has 49"),
        (49, "1-9A-Za-n", " ", "no usual alphabet has 49"),
        (36, "1-6#7-9A-Z", " ", "was skipped as a comment"),
    ] {
        let alphabet: nonet_formats::grid::Alphabet = ranges.parse().unwrap();
        let hash_first = |digit: usize| alphabet.symbol((digit + 6) as u8 % side as u8 + 1).into();
        let text = large(side, between, hash_first);
        assert_outcomes(&text, &[cause]);
        assert_eq!(puzzles_with(text, &ReadOptions::new().symbols(alphabet)).len(), 1);
    }
}

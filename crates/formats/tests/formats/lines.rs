//! A puzzle a line.

use crate::support::*;
use nonet_formats::grid::{Alphabet, BoxShape, Layout, Puzzle, Rule};
use nonet_formats::{Format, InputFormat, ReadOptions};

const SMALL: &str = "1..4.4.....1.1..";

#[test]
fn every_way_to_write_a_line() {
    let zeros = PUZZLE.replace('.', "0");
    let mut lines: Vec<String> =
        ["0", "-", "_", "*", "x", "X", "·", " "].map(|blank| PUZZLE.replace('.', blank)).into();
    lines.extend([
        format!("  {PUZZLE}\u{A0} "),
        format!("'{zeros}"),
        format!("\"{zeros}\""),
        format!("=\"{zeros}\""),
        format!("{PUZZLE}#remark"),
        format!("{PUZZLE} 1 # 17 clues, [1, 2, 3, 4]"),
        format!("{PUZZLE};7.2;x"),
        format!("{PUZZLE}|{SOLUTION}"),
        format!("12,{zeros},{SOLUTION}"),
        format!("Easy one: {PUZZLE}"),
        format!("0000000000000001 {zeros}"),
        format!("123e4567-e89b-12d3-a456-426614174000,{zeros}"),
        format!("{} {zeros}", "9f86d081884c7d65".repeat(4)),
        format!("https://example.com/?bd={zeros}"),
        format!("{} {}", &PUZZLE[..40], &PUZZLE[40..]),
        PUZZLE.replace("...", "…"),
        PUZZLE.replacen('.', "0", 5),
        rows(".", "").join(" "),
        rows("0", "").join("/"),
        rows(".", "").join("|") + " 7.2",
        rows("0", ",").join(","),
        rows("0", ",").join(",") + ",",
        rows("0", ",").join(",") + " 3",
        rows("", ",").join(","),
        rows("0", ", ").join(", "),
        rows(".", " ").join(" "),
        rows("-1", "\t").join("\t"),
        format!("first,{}", rows("0", ",").join(",")),
        format!("\"{}\",easy", rows("0", ",").join(",")),
    ]);
    assert_all_read(1, &lines);
    assert_all_read(2, &lines.iter().map(|line| format!("{line}\n{line}\n")).collect::<Vec<_>>());
    assert_all_read(2, &lines.iter().map(|line| format!("{PUZZLE}\n{line}\n")).collect::<Vec<_>>());
}

#[test]
fn preambles_are_skipped() {
    let preambles =
        ["2\n", "# 1\n\n% 2\n// 3\n", "My puzzles, 2020\n==========\n", "Set [a]\n2\n", "puzzle\n"];
    assert_all_read(2, &preambles.map(|preamble| format!("{preamble}{PUZZLE}\n\n{PUZZLE}")));
    assert_all_read(2, &[format!("Grid 1\n{PUZZLE}\nGrid 2\n{PUZZLE}\n")]);
}

#[test]
fn a_line_of_any_wrong_length_is_unreadable_wherever_it_stands() {
    for blank in [".", "0"] {
        let long = PUZZLE.replace('.', blank).repeat(4);
        for length in (1..=324usize)
            .filter(|&length| length != 81 && (length < 110 || length.isqrt().pow(2) == length))
        {
            let (bad, count) = (&long[..length], format!("found {length} cell"));
            assert_outcomes(format!("{PUZZLE}\n{bad}\n{PUZZLE}\n"), &[PUZZLE, &count, PUZZLE]);
            assert_outcomes(format!("{bad}\n{PUZZLE}\n{PUZZLE}\n"), &[&count, PUZZLE, PUZZLE]);
            assert_outcomes(format!("{PUZZLE},{SOLUTION}\n{bad},{SOLUTION}\n"), &[PUZZLE, &count]);
        }
    }
}

#[test]
fn a_short_line_borrows_nothing_from_its_own_fields() {
    assert_outcomes(format!("{} 1", &PUZZLE[..80]), &["1: found 80 cells, expected 81"]);
    assert_outcomes(format!("{} 7.2", &PUZZLE[..78]), &["1: found 78 cells, expected 81"]);
    assert_outcomes(format!("{PUZZLE},{SOLUTION}\n,{SOLUTION}"), &[PUZZLE, "2: found 0 cells"]);
    let numbers = rows("0", ",").join(",");
    assert_outcomes(
        format!("{}\n{numbers}", &numbers[..160]),
        &["found 80 cells, expected 81", PUZZLE],
    );
}

#[test]
fn faults_name_their_cause_and_place() {
    let text = format!("{PUZZLE}\nhello there\n{}\nunsolvable\n", PUZZLE.replacen('7', "\x1b", 1));
    assert_outcomes(
        text,
        &[PUZZLE, "2: found 10 cells", r"3: r1c7 holds '\u{1b}'", "4: found the status word"],
    );
    assert_outcomes(
        format!("{PUZZLE}\nx\n53..7\n53..7.\n"),
        &[PUZZLE, "2: found 1 cell,", "3: found 5", "4: found 6"],
    );
    assert_outcomes(
        format!("timeout\n{PUZZLE}"),
        &["1: found the status word \"timeout\"", PUZZLE],
    );
    for nothing in
        ["", "\n\n", "# nothing\n", "just some words\n", "0\n", "puzzle,solution\n", "[]"]
    {
        assert_outcomes(nothing, &["found no puzzle"]);
    }
}

#[test]
fn spreadsheet_damage_is_called_that() {
    let zeros = PUZZLE.replace('.', "0");
    let rounded = format!("{:0<81}", &zeros[2..17]);
    for damaged in ["3.05E+78", "3,05E+78", "3.0507e+78", &zeros[2..], &rounded] {
        assert_outcomes(format!("{zeros}\n{damaged}\n"), &[PUZZLE, "spreadsheet"]);
        assert_outcomes(format!("{damaged}\n"), &["spreadsheet"]);
        assert_outcomes(format!("quizzes;solutions\n{damaged};1.23E+80\n"), &["spreadsheet"]);
    }
    let begun = format!("{:0<81}", "123456789456");
    assert_outcomes(&begun, &[&begun.replace('0', ".")]);
}

#[test]
fn sizes_may_be_mixed() {
    let empty = ".".repeat(16);
    assert_outcomes(
        format!("{PUZZLE}\n{SMALL}\n{empty}\n{PUZZLE}"),
        &[PUZZLE, SMALL, &empty, PUZZLE],
    );
    assert_outcomes(format!("{SMALL}\n{PUZZLE}\n{SMALL}\n"), &[SMALL, PUZZLE, SMALL]);
}

/// A 16×16 with the given digits along its first row, in `symbols`.
fn sixteen(digits: std::ops::RangeInclusive<u8>, symbols: &str, blank: &str) -> (Puzzle, String) {
    let mut givens: Vec<u8> = digits.collect();
    givens.resize(256, 0);
    let alphabet: Alphabet = symbols.parse().unwrap();
    let text: String = givens.iter().map(|&digit| alphabet.symbol(digit)).collect();
    (Puzzle::new(Layout::with_side(16).unwrap(), givens).unwrap(), text.replace('.', blank))
}

#[test]
fn alphabets_are_inferred_and_kept() {
    for symbols in ["0123456789ABCDEF", "123456789ABCDEFG", "ABCDEFGHIJKLMNOP"] {
        let (puzzle, text) = sixteen(1..=16, symbols, ".");
        assert_eq!(puzzles(text.to_lowercase()), [puzzle]);
        assert_eq!(convert(text.as_bytes(), &ReadOptions::new(), Format::Line).0, text + "\n");
    }
    let (puzzle, text) = sixteen(1..=15, "123456789ABCDEFG", "0");
    assert_eq!(puzzles(text), [puzzle]);
}

#[test]
fn an_ambiguous_alphabet_needs_a_flag_or_a_neighbour() {
    let (puzzle, text) = sixteen(1..=15, "123456789ABCDEFG", ".");
    assert_outcomes(&text, &["both 0-F and 1-G; choose with --symbols"]);
    let options = ReadOptions::new().symbols(Alphabet::standard(16));
    assert_eq!(puzzles_with(&text, &options), std::slice::from_ref(&puzzle));
    assert_outcomes(PUZZLE.replace('9', "0") + "\n", &["both 0-8 and 1-9"]);
    let (_, clear) = sixteen(1..=16, "123456789ABCDEFG", ".");
    assert_eq!(puzzles(format!("{clear}\n{text}\n"))[1], puzzle);
}

#[test]
fn given_symbols_may_be_any_characters() {
    let options = ReadOptions::new().symbols("#W:x".parse::<Alphabet>().unwrap());
    assert_eq!(outcomes_with("#..x.x.....#.#..\n", &options), [SMALL]);
    let options = ReadOptions::new().symbols("WORDPLAYS".parse::<Alphabet>().unwrap());
    let alphabet: Alphabet = "WORDPLAYS".parse().unwrap();
    let text: String =
        PUZZLE.bytes().map(|byte| alphabet.symbol(byte.saturating_sub(b'0'))).collect();
    assert_eq!(outcomes_with(&text, &options), [PUZZLE]);
    assert_outcomes(&text, &["--symbols"]);
}

#[test]
fn andoku_fields_state_the_layout() {
    let regions: String = (0..81).map(|cell| char::from(b'1' + (cell + 1) % 81 / 9)).collect();
    let jigsaw = || Layout::builder(9).regions(regions.chars());
    let cases = [
        (format!("|{regions}"), jigsaw()),
        (format!("|{regions}|X # remark"), jigsaw().rule(Rule::X)),
        (format!(" | {regions} | h"), jigsaw().rule(Rule::Windoku)),
        ("||H".to_owned(), Layout::builder(9).rule(Rule::Windoku)),
        (format!("|{SOLUTION}"), Layout::builder(9)),
    ];
    for (fields, layout) in cases {
        assert_eq!(
            puzzles(format!("{PUZZLE}\n{PUZZLE}{fields}\n"))[1].layout(),
            &layout.build().unwrap()
        );
    }
    assert_outcomes(format!("{PUZZLE}||P"), &["\"P\" may state a rule"]);
    assert_outcomes(format!("{PUZZLE}|{}", &regions[1..]), &["the regions cover 80 cells"]);
}

#[test]
fn options_set_the_layout() {
    let options = ReadOptions::new().rules([Rule::X]);
    let layouts = puzzles_with(format!("{PUZZLE}\n{PUZZLE}||H\n"), &options);
    assert_eq!(layouts[0].layout().rules(), [Rule::X]);
    assert_eq!(layouts[1].layout().rules(), [Rule::X, Rule::Windoku]);
    let options = ReadOptions::new().boxes(BoxShape::new(2, 3));
    assert!(outcomes_with(format!("{PUZZLE}\n"), &options)[0].contains("do not tile"));
    let options = ReadOptions::new().regions("aaaaabbbccccdddd".to_owned());
    assert!(outcomes_with(SMALL, &options)[0].contains("has 5 cells"));
    let options = ReadOptions::new().column("2".to_owned());
    assert_eq!(outcomes_with(format!("{SOLUTION},{PUZZLE}\n"), &options), [PUZZLE]);
}

#[test]
fn pencil_marks_have_a_place_each() {
    let marks = |cell: char| match cell {
        '.' => "12.45678.".to_owned(),
        digit => "123456789".replace(|other| other != digit, "."),
    };
    let text: String = PUZZLE.chars().map(marks).collect();
    let puzzle = &puzzles(&text)[0];
    assert_eq!(puzzle.to_string(), PUZZLE);
    assert_eq!(puzzle.view().candidates(0).iter().collect::<Vec<_>>(), [1, 2, 4, 5, 6, 7, 8]);
    assert_outcomes(text.replacen("12", "21", 1), &["marks of r1c1 have '2' in the place of '1'"]);
    assert_outcomes(format!("{text}\n{}", &text[1..]), &[PUZZLE, "found 728 cells, expected 729"]);
    let forced = ReadOptions::new().format(InputFormat::Pencilmarks);
    assert_eq!(outcomes_with(PUZZLE, &forced), ["1: found 81 cells, expected 729"]);
}

#[test]
fn stored_solutions_are_found_and_damage_to_them_is_told() {
    let numbers =
        |text: &str| text.replace('.', "0").chars().map(String::from).collect::<Vec<_>>().join(",");
    let text = format!(
        "{PUZZLE}:1:{SOLUTION}\n{PUZZLE}:0\n{PUZZLE} {}\n{},{}\n",
        &SOLUTION[1..],
        numbers(PUZZLE),
        numbers(SOLUTION)
    );
    let records = try_read(text.as_bytes(), &ReadOptions::new()).unwrap();
    let solution: Puzzle = SOLUTION.parse().unwrap();
    assert_eq!(records[0].solution(), Some(Ok(solution.givens())));
    assert_eq!(records[1].solution(), None);
    assert_eq!(
        records[2].solution().unwrap().unwrap_err().to_string(),
        "found 80 cells, expected 81"
    );
    assert_eq!(records[3].solution(), Some(Ok(solution.givens())));
}

#[test]
fn a_line_that_would_pass_for_glued_ones_is_written_with_a_warning() {
    let (text, options) =
        (&PUZZLE.repeat(2)[..100], ReadOptions::new().symbols(Alphabet::standard(10)));
    let (written, losses) = convert(text.as_bytes(), &options, Format::Line);
    assert_eq!(losses, nonet_formats::Losses::ALPHABET);
    assert_eq!(outcomes_with(written, &options), [text]);
}

/// A space after each line keeps it from the fast paths, and changes nothing else.
#[test]
fn bare_lines_of_any_side_read_as_they_do_in_general() {
    let mut random = nonet_formats::grid::Random::new(1);
    let alphabets =
        ["1234", "123456", "12345678", "123456789ABC", "0123456789ABCDEF", "abcdefghij"];
    for (alphabet, blank, end) in alphabets.iter().flat_map(|a| [(a, '.', "\n"), (a, '0', "\r\n")])
    {
        let (side, symbols) = (alphabet.len(), Vec::from_iter(alphabet.chars()));
        let line = |number: usize| {
            let mut cells = vec![blank; side * side];
            (0..side).for_each(|row| cells[row * side + (row + number) % side] = symbols[row]);
            // Once the first lines have set the spelling, some depart from it.
            let place = random.below(cells.len());
            match if number < 30 { 9 } else { random.below(10) } {
                0 => cells[place] = ['.', '0', 'G', 'a', '?', 'é'][random.below(6)],
                1 => cells.truncate(cells.len() - 1),
                2 => cells.fill(blank),
                _ => {}
            }
            String::from_iter(cells)
        };
        let lines: Vec<String> = (0..200).map(line).collect();
        let read = |end: &str| {
            let text = lines.join(end) + end;
            let records = try_read(text.as_bytes(), &ReadOptions::new()).unwrap();
            let puzzles =
                records.into_iter().map(|record| (record.line(), record.into_puzzle().ok()));
            (
                puzzles.collect::<Vec<_>>(),
                convert(text.as_bytes(), &ReadOptions::new(), Format::Csv).0,
            )
        };
        assert_eq!(read(end), read(&format!(" {end}")), "{alphabet} with {blank}");
    }
}

#[test]
fn plain_lines_and_json_objects_mix_in_any_order() {
    let marks = PUZZLE.chars().map(|given| {
        String::from_iter(('1'..='9').map(|c| if given == '.' || given == c { c } else { '.' }))
    });
    let lines = [
        format!(r#"{{"title":"“A”","puzzle":"{PUZZLE}","solution":"{SOLUTION}","rules":"x"}}"#),
        r#"{"puzzle":"1..4.4.....1.1..","regions":"aabbacbbaccdcddd"}"#.to_owned(),
        PUZZLE.to_owned(),
        SOLUTION.to_owned(),
        "1..4.4.....1.1..".to_owned(),
        format!("{:.<36}", "12345.3"),
        rows("0", ",").join(","),
        marks.collect(),
        format!("{:0<81}", "F<0000000^"),
        "unsolvable".to_owned(),
    ];
    let read = |text: &str| {
        let options = ReadOptions::new();
        let records = try_read(Trickle(text.as_bytes(), 50), &options).unwrap();
        let parts = |record: &nonet_formats::Record| {
            let solution = record.solution().is_some();
            (record.puzzle().ok().cloned(), record.columns().to_vec(), solution)
        };
        Vec::from_iter(records.iter().map(parts))
    };
    for object in &lines[..2] {
        for other in &lines {
            // Past the first few, the lines are read by another path.
            for (first, second, count) in
                [(object, other, 1), (other, object, 1), (other, object, 30), (object, other, 30)]
            {
                let mut all = vec![first; count];
                all.extend([second, first, second]);
                let text = String::from_iter(all.iter().map(|line| format!("{line}\n")));
                let expected = Vec::from_iter(all.iter().flat_map(|line| read(line)));
                assert_eq!(read(&text), expected, "{text}");
            }
        }
    }
    assert_outcomes(format!("{PUZZLE}\n{}\n", &lines[0][..120]), &[PUZZLE, "2: among plain"]);
}

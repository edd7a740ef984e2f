//! Blanks of any kind, givens as triples, solutions, columns of cells, and text around a grid.

use crate::rules::everything;
use crate::support::*;
use nonet_formats::grid::{BoxShape, Puzzle};
use nonet_formats::{Format, ReadOptions};

const OTHER: &str =
    "1.3.5.7.9.5.7.9.2.7.9.2.4.6.3.5.7.9.5.7.9.2.4.9.2.4.6.3.5.7.9.2.7.9.2.4.9.2.4.6.8";

fn lines(blank: &str, between: &str) -> String {
    rows(blank, between).join("\n") + "\n"
}

/// Each given of [`PUZZLE`], from its row, column and digit, which count from 1.
fn triples(write: impl Fn(usize, usize, u32) -> String) -> String {
    let digits = PUZZLE.chars().enumerate();
    digits
        .filter_map(|(cell, c)| Some(write(cell / 9 + 1, cell % 9 + 1, c.to_digit(10)?)))
        .collect()
}

fn warned_lines(text: &str) -> Vec<u64> {
    everything(text.as_bytes()).warnings.iter().map(|warning| warning.line()).collect()
}

#[test]
fn any_one_symbol_may_be_the_blank() {
    for blank in ["?", "#", "@", "+", "~", "o", "B", "e", "■", "$"] {
        let mut texts = ["", " ", ",", "\t"].map(|between| lines(blank, between)).to_vec();
        texts.extend(["", " ", ","].map(|between| rows(blank, between).join(between) + "\n"));
        texts.push(format!("id,puzzle\n1,{}\n", PUZZLE.replace('.', blank)));
        texts.push(format!("[[\"{}\"]]", rows(blank, "\",\"").join("\"],[\"")));
        assert_all_read(1, &texts);
        let empty_row = [blank; 9].join(" ") + "\n" + &rows(blank, " ")[1..].join("\n");
        assert_outcomes(empty_row, &[&(".".repeat(9) + &PUZZLE[9..])]);
    }
    assert_outcomes(PUZZLE.replace('.', "?").replacen('3', "$", 1), &["r1c3 holds '$'"]);
    assert_outcomes(SOLUTION.replacen('3', "?", 1), &["r1c3 holds '?'"]);
}

#[test]
fn givens_may_be_triples() {
    let plain = triples(|r, c, d| format!("{r},{c},{d}\n"));
    let facts = triples(|r, c, d| format!("given({r},{c},{d}).\n"));
    assert_all_read(
        1,
        &[
            plain.clone(),
            triples(|r, c, d| format!("{r}.0 {c}.0 {d}.000e+00\n")),
            plain.replace(',', ""),
            format!("{plain}0,0,0\n"),
            format!("31\n{}", plain.replace(',', " ")),
            plain.replace(',', "\t"),
            plain.replace("\n4,1", "\n\n4,1"),
            facts.replace('\n', " "),
            format!("% givens\n#const n=9.\nrow(1..9).\n{facts}:- at(X,Y,N), at(X,Z,N), Y != Z.\n"),
            triples(|r, c, d| format!("r{r}c{c}={d}\n")),
            triples(|r, c, d| format!("({r}, {c}, {d}),\n")),
            triples(|r, c, d| format!("{} {} {d}\n", r - 1, c - 1)),
            triples(|r, c, d| format!("{} {} {}\n", r - 1, c - 1, d - 1)),
            "value,col,row\n".to_owned() + &triples(|r, c, d| format!("{d},{c},{r}\n")),
            format!("c a puzzle\np cnf 999 {}\n", plain.lines().count())
                + &triples(|r, c, d| format!("{r}{c}{d} 0\n")),
            format!("p cnf 729 {}\n", plain.lines().count())
                + &triples(|r, c, d| format!("{} 0\n", 81 * r + 9 * c + d as usize - 90)),
            triples(|r, c, d| format!("{r}{c}{d} 0\n")),
            format!("clues = [{}]", triples(|r, c, d| format!("({r}, {c}, {d}), "))),
            format!(
                "{{\"givens\": [{}]}}",
                triples(|r, c, d| format!("{{\"col\": {c}, \"row\": {r}, \"v\": {d}}},"))
            ),
        ],
    );
    assert_all_read(2, &[format!("{plain}\n{plain}")]);
    assert_outcomes(format!("NaN,1,1\n{plain}"), &["expected a row, a column and a digit"]);
    assert_outcomes(format!("{plain}1,3,4\n"), &["give r1c3 different digits"]);
    assert_outcomes(format!("{plain}1,1\n"), &["expected a row, a column and a digit"]);
    assert_outcomes(format!("{plain}12,1,1\n"), &["the largest number in these triples, 12"]);
    assert_outcomes(format!("{facts}cage(1,1,1,2,3).\n"), &["\"cage\" may state a rule"]);
    assert_outcomes(
        "p cnf 999 2\n113 0\n-111 -112 0\n",
        &["3: found \"-111 -112 0\", which is no given"],
    );
}

#[test]
fn no_line_among_triples_is_lost_in_silence() {
    for style in ["R,C,D", "R C D", "rRcC=D", "given(R,C,D).", "RCD 0", "RCD"] {
        let write = |[r, c, d]: [&str; 3]| style.replace('R', r).replace('C', c).replace('D', d);
        let whole =
            triples(|r, c, d| write([&r.to_string(), &c.to_string(), &d.to_string()]) + "\n");
        let lines = Vec::from_iter(whole.lines());
        for at in [0, 1, 5, 20, lines.len() - 1] {
            let with = |line: &str| [&lines[..at], &[line], &lines[at + 1..]].concat().join("\n");
            let line = lines[at];
            assert_all_read(
                1,
                &[" # sure", " // sure", " % sure"].map(|remark| with(&format!("{line}{remark}"))),
            );
            let slips = [["l", "4", "1"], ["1", "?", "1"], ["1", "4", "x"], ["1", "4", ""]];
            let worded = [format!("{line} sure"), format!("a {line}"), line.to_uppercase()];
            for bad in slips.map(write).into_iter().chain(worded) {
                let read = everything(with(&bad).as_bytes());
                let mut puzzles = read.records.iter().filter_map(|record| record.puzzle().ok());
                assert!(puzzles.all(|puzzle| puzzle.to_string() == PUZZLE), "{bad} at {at}");
            }
        }
        let text = [&lines[..20], &["lost"], &lines[21..]].concat().join("\n");
        assert_outcomes(text, &["\"lost\" may state a rule"]);
    }
}

#[test]
fn two_lists_of_givens_need_no_cell_in_common() {
    let blanks = PUZZLE.chars().zip(SOLUTION.chars());
    let rest: String =
        blanks.map(|(given, digit)| if given == '.' { digit } else { '.' }).collect();
    let givens = rest.chars().enumerate().filter(|&(_, digit)| digit != '.');
    let second: String =
        givens.map(|(at, d)| format!("{} {} {d}\n", at / 9 + 1, at % 9 + 1)).collect();
    let first = triples(|r, c, d| format!("{r} {c} {d}\n"));
    assert_outcomes(format!("Puzzle 1 of 2\n{first}Puzzle 2 of 2\n{second}"), &[PUZZLE, &rest]);
}

#[test]
fn dimacs_has_as_many_clauses_as_its_header_says() {
    let clauses = triples(|r, c, d| format!("{r}{c}{d} 0\n"));
    let count = clauses.lines().count();
    let file = |stated: usize| format!("p cnf 999 {stated}\n{clauses}");
    let fault = |stated: usize| format!("found {count} clauses, but the header says {stated}");
    assert_outcomes(file(count + 1) + &file(count), &[&fault(count + 1), PUZZLE]);
    assert_outcomes(file(count) + &file(1), &[PUZZLE, &fault(1)]);
    assert_outcomes("p cnf 999 3\n", &["1: found 0 clauses, but the header says 3"]);
}

#[test]
fn a_ruler_is_no_empty_grid() {
    for (mark, length) in [("-", 81), ("_", 81), ("*", 81), ("=", 81), ("-", 64), ("-", 80)] {
        let ruler = mark.repeat(length) + "\n";
        for count in [1, 40] {
            let puzzles = format!("{PUZZLE}\n{ruler}").repeat(count);
            let headers = ["", "Title\n", "puzzle\n", "puzzle,note\n"];
            assert_all_read(count, &headers.map(|header| format!("{header}{ruler}{puzzles}")));
        }
        assert_outcomes(&ruler, &["found no puzzle"]);
    }
    let (dashes, empty) = ("-".repeat(81), ".".repeat(81));
    let text = format!("{dashes}\n{}\n{dashes}\n", PUZZLE.replace('.', "-"));
    assert_outcomes(text, &[&empty, PUZZLE, &empty]);
    let named = ReadOptions::new().format(nonet_formats::InputFormat::Line);
    assert_eq!(outcomes_with(dashes, &named), [empty]);
}

#[test]
fn a_lone_pair_is_two_puzzles_only_if_nonet_may_have_written_it() {
    let pair = |blank: &str| format!("{}\n{SOLUTION}\n", PUZZLE.replace('.', blank));
    assert_all_read(1, &["0", "_", "-"].map(pair));
    assert_outcomes(pair("."), &[PUZZLE, SOLUTION]);
    assert_eq!(warned_lines(&pair(".")), [2]);
    assert_all_read(1, &[format!("{PUZZLE}\nsolution: {SOLUTION}\n")]);
}

#[test]
fn a_refusal_says_what_hides_a_grid() {
    for between in ["", ",", " "] {
        let line = rows("0", between).join(".") + "\n";
        assert_outcomes(&line, &["dots between the rows"]);
        assert!(outcomes(line.repeat(2)).iter().all(|cause| cause.contains("dots between")));
    }
}

#[test]
fn a_solution_may_follow_its_puzzle() {
    let drawn = |grid: &str| {
        grid.as_bytes()
            .chunks(9)
            .map(|row| format!("{}\n", str::from_utf8(row).unwrap()))
            .collect::<String>()
    };
    let solution: Puzzle = SOLUTION.parse().unwrap();
    let pairs = [
        format!("puzzle: {PUZZLE}\nanswer: {SOLUTION}\n"),
        format!("Puzzle\n{}Solution:\n{}", drawn(PUZZLE), drawn(SOLUTION)),
        format!("{PUZZLE}\n{SOLUTION}\nNumber of Givens: 38\nDifficulty: Easy\n"),
        format!("{PUZZLE}\n{SOLUTION}\n"),
        format!("{}\n{}\n", drawn(PUZZLE), drawn(SOLUTION)),
    ];
    for pair in &pairs {
        let read = everything(pair.repeat(30).as_bytes());
        assert_eq!((read.records.len(), read.warnings.len()), (30, 0), "{pair}");
        for record in read.records {
            assert_eq!(record.puzzle().unwrap().to_string(), PUZZLE);
            assert_eq!(record.solution(), Some(Ok(solution.givens())));
        }
    }
    // A slow pipe has had its first puzzle answered by the time that the solution arrives.
    let read = everything(Trickle(pairs[3].repeat(30).as_bytes(), 5));
    assert_eq!((read.records.len(), read.warnings.len()), (30, 1));
    // nonet may have written these as puzzles.
    let text = format!("{PUZZLE}\n{SOLUTION}\n{OTHER}\n");
    for &format in Format::ALL {
        assert_outcomes(
            convert(text.as_bytes(), &ReadOptions::new(), format).0,
            &[PUZZLE, SOLUTION, OTHER],
        );
    }
}

#[test]
fn a_table_may_have_a_column_a_cell() {
    let titles = |name: &dyn Fn(usize) -> String| Vec::from_iter((0..81).map(name)).join(",");
    let (plain, cells) = (titles(&|n| format!("c{n}")), rows("0", ",").join(","));
    let solution = Vec::from_iter(SOLUTION.chars().map(String::from)).join(",");
    let table = |header: String, row: String| format!("{header}\n{row}\n{row}\n");
    assert_all_read(
        2,
        &[
            table(format!("id,{plain},rating"), format!("7,{cells},3")),
            table(titles(&|n| format!("c{}", 80 - n)), cells.chars().rev().collect()),
            table(format!("id,{plain}"), format!("7,{}", rows("", ",").join(","))),
            table(
                titles(&|n| format!("r{}c{}", n / 9 + 1, n % 9 + 1)) + ",level",
                format!("{cells},1"),
            ),
            table(
                titles(&|n| format!("{}{}", char::from(b'A' + n as u8 / 9), n % 9 + 1)),
                cells.clone(),
            ),
            table(format!(",{}", titles(&|n| n.to_string())), format!("0,{cells}")),
            table(format!("id,{}", titles(&|n| (n + 1).to_string())), format!("5,{cells}")),
            table(format!("id,{plain}"), format!("7,{cells}")).replace(',', ";"),
        ],
    );
    let text = table(
        format!("id,{plain},{}", titles(&|n| format!("s{n}"))),
        format!("7,{cells},{solution}"),
    );
    let written = convert(text.as_bytes(), &ReadOptions::new(), Format::Csv).0;
    assert!(
        written.starts_with(&format!("id,puzzle,solution\n7,{PUZZLE},\"{solution}\"\n")),
        "{written}"
    );
    assert_outcomes(
        format!("id,{plain}\n1,{cells}\n2,0,{cells}\n{cells}\n"),
        &[PUZZLE, "found 82 cells", "found 80 cells"],
    );
}

#[test]
fn text_may_stand_around_a_grid() {
    let grid = lines(".", " ");
    let labelled = rows("0", "").into_iter().zip(1..).map(|(row, n)| format!("Row {n}: {row}\n"));
    assert_all_read(
        1,
        &[
            format!("https://example.com/play/{PUZZLE}/easy\n"),
            format!("https://example.com/#{PUZZLE}\n"),
            format!("solve(\"{PUZZLE}\");\n"),
            format!(
                "From https://example.com/7\n{PUZZLE}\n-----\nGenerated in 0.25 seconds.\nend\n"
            ),
            format!("{grid}\nSource: https://example.com/1\nPage 1 of 2\n1\n"),
            format!("{}\nI006\nE79001\n", lines(".", "")),
            grid.replacen('\n', "  # the first row\n", 1),
            labelled.collect(),
            format!("{PUZZLE}\n1 puzzle\nGood luck!\n"),
            format!("9,9\n{}", lines("0", ",")),
            format!("grid:\n  - [{}]\n", rows("0", ", ").join("]\n  - [")),
            lines("0", " & ").replace('\n', " \\\\\n"),
            lines(".", " ").lines().map(|row| format!("* {row} *\n")).collect(),
            format!("<a><row>{}</row></a>", rows("0", "").join("</row><row>")),
            format!("<a><cell>{}</cell></a>", rows("", "</cell><cell>").join("</cell><cell>")),
            format!("101,{}\n", rows("0", ",").join(",")),
            format!("n = 9;\ngrid = [|\n{} |];", rows("_", ", ").join(" |\n")),
            format!("9,3,3;\n{}", lines("-", ",").replace('\n', ";\n")),
            format!(":0000:x:{}:::\n", PUZZLE.replace('3', "+3")),
            format!("<a><b>&#46;&#x2E;{}</b></a>", &PUZZLE[2..]),
        ],
    );
    assert_all_read(2, &[format!("{PUZZLE}\n\n{grid}")]);
    assert_eq!(warned_lines(&format!("{PUZZLE}\nThat is all.\n")), [2]);
    let hidden: String =
        rows("0", "").iter().map(|row| format!("add(\"{row}\", here);\n")).collect();
    assert_outcomes(format!("{hidden}\n{grid}"), &["1: these lines hold rows of cells", PUZZLE]);
    let shape = puzzles(format!("6,3,2;\n{}", "-,-,-,-,-,6;\n".repeat(6)))[0].layout().box_shape();
    assert_eq!(shape, Some(BoxShape::new(3, 2)));
}

#[test]
fn a_line_that_may_have_been_cut_gets_a_warning_wherever_it_stands() {
    let (whole, cut) = (format!("{PUZZLE}\n"), format!("{:.<64}\n", "12345678"));
    for before in [0, 1, 40] {
        assert_eq!(warned_lines(&(whole.repeat(before) + &cut + &whole)), [before as u64 + 1]);
    }
    assert!(warned_lines(&cut.repeat(40)).is_empty());
    assert_outcomes(
        format!("1.....1.........\n{whole}{whole}"),
        &["1.....1.........", PUZZLE, PUZZLE],
    );
    assert_outcomes("1\n", &["found 1 cell"]);
}

#[test]
fn a_short_grid_in_xml_keeps_its_place() {
    let text = format!("<a><n>2</n>\n<p>53..7</p>\n<p>{PUZZLE}</p>\n<p>123</p></a>");
    assert_outcomes(text, &["2: found 5 cells", PUZZLE, "4: found 3 cells"]);
}

#[test]
fn hodoku_removes_candidates() {
    let puzzle = &puzzles(format!(":0100:5:{PUZZLE}:112 212::\n"))[0];
    assert_eq!(Vec::from_iter(puzzle.view().candidates(1).iter()), [3, 4, 5, 6, 7, 8, 9]);
    assert_outcomes(format!(":0100:5:{PUZZLE}:12::\n"), &["expected a digit, a row and a column"]);
}

#[test]
fn andokus_odd_sides_need_their_regions() {
    let five = format!("{:.<25}", "12345.1");
    assert_outcomes(format!("{five}\n"), &[&five]);
    for text in [format!("{five}||X\n"), format!("{five}||\n"), format!("# Andoku\n{five}\n")] {
        assert_outcomes(text, &["has irregular regions, but does not state them"]);
    }
    assert_outcomes(format!("# Andoku\n{five}|1111122222333334444455555\n"), &[&five]);
}

#[test]
fn rules_outside_a_record_are_not_dropped() {
    let nested = format!("[[{}]]", rows("0", ",").join("],["));
    assert_outcomes(
        format!("grid = {nested}\ncages = [[3, 0, 1]]\n"),
        &["\"cages\" may state a rule"],
    );
    let [record] =
        everything(format!("{}[Cages]\n", lines(".", "")).as_bytes()).records.try_into().unwrap();
    assert!(record.puzzle().unwrap_err().to_string().contains("\"Cages\" may state a rule"));
    let many = format!(
        "{{\"puzzles\": [{}], \"diagonals\": true}}",
        format!("{PUZZLE:?},").repeat(20_000)
    );
    assert_outcomes(many, &["\"diagonals\" may state a rule, too long after its puzzles"]);
    let harmless = "\"symmetry\": {\"type\": \"diagonal\"}, \"cages\": [], \"antiknight\": false, \"type\": \"easy\"";
    assert!(puzzles(format!("{{\"puzzle\": {PUZZLE:?}, {harmless}}}"))[0].layout().is_classic());
}

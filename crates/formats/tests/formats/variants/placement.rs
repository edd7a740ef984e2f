//! Where such a puzzle may stand in a file, and what may stand beside it.

use super::*;

#[test]
fn text_after_a_killer_is_a_note_on_a_line_and_refused_in_its_field() {
    for killer in [short_killer("F<0000000^"), jsudoku("3x3::k:", &[256 * 3, 256 * 3])] {
        for gap in [" ", ",", ";", "\t"] {
            assert_eq!(one(&format!("{killer}{gap}easy")), one(&killer), "{gap:?}");
        }
        let table = format!("id,puzzle\n1,{killer} # easy\n2,{killer} odd\n");
        let [first, second] =
            try_read(table.as_bytes(), &ReadOptions::new()).unwrap().try_into().unwrap();
        assert_eq!(first.into_puzzle().unwrap(), one(&killer));
        let cause = second.into_puzzle().unwrap_err().to_string();
        assert!(cause.contains("\"odd\" after the puzzle"), "{cause}");
    }
}

#[test]
fn a_packed_puzzle_is_read_bare_in_links_and_in_tables() {
    let escaped = PACKED.replace('+', "%2B").replace('/', "%2F");
    for text in [
        PACKED.to_owned(),
        format!("https://www.f-puzzles.com/?load={PACKED}"),
        format!("https://example.org/solver/?load={PACKED}"),
        format!("https://sudokupad.app/fpuzzles{escaped}?setting-nogrid=1"),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuz{escaped}"),
        format!("title,puzzle\nfirst,{PACKED}"),
        json!({"title": "first", "puzzle": PACKED}).to_string(),
    ] {
        let puzzle = one(&text);
        assert_eq!(puzzle.to_string(), "1...............", "{text}");
        assert_eq!(puzzle.layout().rules(), [Rule::AntiKing]);
    }
}

#[test]
fn constraints_beside_a_plain_grid_are_applied() {
    let cage = "cage r1c1 r1c2 sum 15";
    let items = ".Cage~15~R1C1~R1C2";
    let mut texts = vec![
        format!("{PUZZLE}{items}"),
        format!("{items} {PUZZLE}"),
        format!("{items}\n\n{PUZZLE}"),
        format!("{PUZZLE}\n\n{items}"),
        format!("a17,{PUZZLE},{SOLUTION},{items},easy"),
        format!("id,puzzle\n1,{PUZZLE} {items}"),
        format!("{}\n{items}", crate::support::rows(".", " ").join("\n")),
        json!({"puzzle": PUZZLE, "anything": items}).to_string(),
    ];
    for value in [short_killer("F<"), jsudoku("3x3::k:", &[256 * 15; 2]), items.into()] {
        texts.push(format!("{PUZZLE} {value}"));
        texts.push(format!("puzzle,cages\n{PUZZLE},{value}"));
        texts.push(json!({"puzzle": PUZZLE, "constraints": value}).to_string());
    }
    for text in texts {
        assert_eq!((&*constraints(&text), &*one(&text).to_string()), (cage, PUZZLE), "{text}");
        // The text is not kept too, where it would be applied a second time.
        for format in [Format::Csv, Format::Json] {
            assert_eq!(
                one(&convert(text.as_bytes(), &ReadOptions::new(), format).0),
                one(&text),
                "{text}"
            );
        }
    }
    let jigsaw = one("1234............\n.Jigsaw~0011021102232333\n.NoBoxes\n");
    assert_eq!(jigsaw, one("1234............ 0011021102232333"));
    assert_eq!(one("1..4.4.....1.1.. .~R1C2_2.AntiKing").to_string(), "12.4.4.....1.1..");
    assert_eq!(
        one(&format!("puzzle,extra\n{PUZZLE},https://sudokupad.app/abc123xyz")),
        one(PUZZLE)
    );
}

#[test]
fn a_constraint_string_may_have_an_item_a_line() {
    let whole = ".Shape~4x4.~R1C1_1~R2C3_2.Cage~5~R3C1~R4C1.Thermo~R1C2~R1C3.AntiKing";
    let items = whole.replace('.', "\n.");
    for text in [
        items.clone(),
        format!("My puzzle\n# by Ann{}\n", items.replace('\n', "\r\n\r\n  ")),
        whole.replace(".Cage", "\n.Cage").replace(".Anti", " # note\n.Anti"),
        whole.replace("R4", "\nR4").replace("C3.", "\nC3."),
    ] {
        assert_eq!(one(&text), one(whole), "{text}");
    }
    // Where every line has several items, only the solutions show that they belong together.
    let halves = ".Shape~4x4.~R1C1_1~R1C2_2~R2C1_3\n.~R3C1_2~R3C2_3.~R1C3_3~R2C3_1~R3C3_4\n";
    assert_eq!(puzzles_with(halves, &judged()), [one(&halves.replace('\n', ""))]);
    assert_eq!(puzzles_with(format!("{whole}\n{whole}\n"), &ReadOptions::new()).len(), 2);
}

#[test]
fn a_short_killer_may_have_a_row_a_line() {
    let killer = short_killer("F<0000000^>>>>>>>j");
    for between in ["", " "] {
        let row = |row: &[u8]| Vec::from_iter(row.iter().map(|&c| char::from(c).to_string()));
        let rows = killer.as_bytes().chunks(9).map(|cells| row(cells).join(between) + "\n");
        let text = format!("Killer Sudoku\n{}\n", String::from_iter(rows)).repeat(2);
        assert_eq!(
            puzzles_with(&text, &ReadOptions::new()),
            [one(&killer), one(&killer)],
            "{text}"
        );
    }
}

#[test]
fn a_title_and_an_author_are_columns() {
    let text = fpuzzles(json!({"title": "Uphill", "author": "Ann"}));
    for text in [text.clone(), format!("{PUZZLE}\n").repeat(30) + &text] {
        let written = convert(text.as_bytes(), &ReadOptions::new(), Format::Json).0;
        assert!(written.ends_with("\"title\":\"Uphill\",\"author\":\"Ann\"}\n"), "{written}");
    }
}

#[test]
fn a_killer_may_be_called_one_and_still_reads_back() {
    let killer = short_killer("F<");
    let table = format!("puzzle,type,box\n{killer},Killer Sudoku,3x3");
    for text in [&table, &format!("Variant: killer\n{killer}")] {
        assert_eq!(one(text), one(&killer));
    }
    for format in [Format::Csv, Format::Json] {
        assert_eq!(one(&convert(table.as_bytes(), &ReadOptions::new(), format).0), one(&killer));
    }
}

#[test]
fn a_name_and_a_solution_after_the_puzzle_are_kept() {
    for puzzle in [&short_killer("F<"), &jsudoku("3x3::k:", &[257]), PACKED, ".AntiKing .Windoku"] {
        // The first lines and the later ones are read by different paths.
        let text = format!("{puzzle} # by Ann\n").repeat(30);
        let records = try_read(text.as_bytes(), &ReadOptions::new()).unwrap();
        assert_eq!(records.len(), 30);
        for record in records {
            assert_eq!(record.puzzle(), Ok(&one(puzzle)));
            assert_eq!(record.columns()[0].value(), &"by Ann".into(), "{puzzle}");
        }
    }
    let text = format!("{} {SOLUTION}\n", short_killer("F<")).repeat(30);
    for record in try_read(text.as_bytes(), &ReadOptions::new()).unwrap() {
        assert_eq!(record.solution(), Some(Ok(one(SOLUTION).givens())));
    }
}

#[test]
fn sixteen_small_puzzles_with_constraints_are_not_the_rows_of_a_large_one() {
    let line = |cell: usize| format!(".Shape~4x4.AntiKing.~R{}C{}_1\n", cell / 4 + 1, cell % 4 + 1);
    assert_eq!(puzzles_with(String::from_iter((0..16).map(line)), &ReadOptions::new()).len(), 16);
}

#[test]
fn a_plain_puzzle_in_a_query_is_no_constraint_string() {
    let plain = format!("..3{}", ".".repeat(78));
    assert_eq!(one(&format!("https://example.com/?q={plain}")).to_string(), plain);
}

#[test]
fn the_lines_of_a_draft_are_joined_or_called_ambiguous() {
    let thermos = ".Shape~4x4.Thermo~R1C1~R1C2.Thermo~R2C1~R2C2";
    for (second, expected) in [
        (".Cage~3~R3C1~R3C2.Cage~7~R4C1~R4C2", Some(1)),
        (".Shape~4x4.Cage~3~R3C1~R3C2", Some(2)),
        (".Thermo~R3C2~R3C1.Thermo~R4C2~R4C1", None),
        (".Cage~3~R3C1~R3C2.Cage~3~R3C3~R3C4", None),
    ] {
        let read = try_read(format!("{thermos}\n{second}\n").as_bytes(), &judged());
        assert_eq!(read.as_ref().ok().map(Vec::len), expected, "{second}");
        assert!(read.err().is_none_or(|error| error.to_string().contains("one puzzle or")));
    }
}

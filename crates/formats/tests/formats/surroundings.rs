//! Puzzles among other text: prompts, labels, remarks, footers and tables in Markdown.

use crate::support::{
    PUZZLE, SOLUTION, assert_all_read, assert_outcomes, convert, outcomes, puzzles, rows, try_read,
};
use nonet_formats::grid::Rule;
use nonet_formats::{Format, ReadOptions};

#[test]
fn a_puzzle_may_stand_inside_a_prompt() {
    let lists = format!("[[{}]]", rows("0", ", ").join("], ["));
    for grid in [lists, rows(".", " ").join("\\n"), rows("_", " ").join("\\n"), PUZZLE.to_owned()] {
        let prompt = format!("\"Fill in this 9x9 with 1 to 9:\\n{grid}\\nThank you\"");
        let system = r#"{"role": "system", "content": "Be brief."}"#;
        let chat = format!("[{system}, {{\"role\": \"user\", \"content\": {prompt}}}]");
        assert_all_read(
            2,
            &[
                format!("{{\"input\": {chat}}}\n").repeat(2),
                format!("{{\"messages\": {chat}}}\n").repeat(2),
                format!("{{\"prompt\": {prompt}, \"response\": \"It is {SOLUTION}\"}}\n").repeat(2),
                format!(
                    "{{\"data\": [{{\"instruction\": {prompt}}}, {{\"instruction\": {prompt}}}]}}"
                ),
                format!("id,question\n1,{0}\n2,{0}\n", prompt.replace("\\n", "\n")),
            ],
        );
    }
}

#[test]
fn a_prompt_stays_a_column_and_its_other_grids_and_rules_count() {
    let object = |prompt: &str| format!("{{\"question\": \"{prompt}\"}}\n");
    let prompt = format!("Please solve this {PUZZLE}");
    for text in [object(&prompt), format!("question,id\n{prompt},\n")] {
        let written = convert(text.as_bytes(), &ReadOptions::new(), Format::Json).0;
        assert!(written.contains(&format!("\"question\":\"{prompt}\"")), "{written}");
        assert_eq!(puzzles(written)[0].to_string(), PUZZLE);
    }
    let [other, solved] = [PUZZLE, SOLUTION].map(|grid| String::from_iter(grid.chars().rev()));
    assert_outcomes(object(&format!("As {other} gives {solved}, so solve {PUZZLE}")), &[PUZZLE]);
    assert_outcomes(object(&format!("Pick one of {other} and {PUZZLE}")), &["several puzzles"]);
    assert_outcomes(
        object(&format!("No digit repeats on a diagonal: {PUZZLE}")),
        &["\"diagonal\" in the prompt"],
    );
}

#[test]
fn a_grid_may_have_a_letter_over_it_and_a_remark_after_it() {
    let (tight, spaced) = (rows(".", "").join("\n"), rows("0", " ").join("\n"));
    assert_all_read(
        3,
        &[
            format!("A\n{tight}\n\nB\n{tight}\n\nC\n{tight}\n"),
            format!("a)\n{spaced}\nb)\n{spaced}\nc)\n{spaced}\n"),
            format!("A\n{PUZZLE}\nB\n{PUZZLE}\nC\n{PUZZLE}\n"),
            format!("{tight} (gentle)\n\n").repeat(3),
            format!("{spaced} very easy, 28 clues\n").repeat(3),
        ],
    );
    let record =
        try_read(format!("{tight} (gentle)\n").as_bytes(), &ReadOptions::new()).unwrap().remove(0);
    assert_eq!(record.columns()[0].value(), &"gentle".into());
    assert_eq!(puzzles(format!("{tight} (anti-knight)\n"))[0].layout().rules(), [Rule::AntiKnight]);
    assert_outcomes(format!("{tight} with a thermo\n"), &["may state a rule"]);
}

#[test]
fn a_footer_is_skipped_but_a_lost_puzzle_is_not() {
    let table = format!("id,puzzle,time\n1,{PUZZLE},0.5\n2,{PUZZLE},0.25\n");
    let footers = ["2 puzzles solved in 0.75 seconds.", "Total,,0.75", "\nAverage time: 0.4 ms,,"];
    assert_all_read(2, &footers.map(|footer| format!("{table}{footer}\n")));
    let solved = format!("puzzle,solution,note\n{PUZZLE},{SOLUTION},a\n");
    let footers =
        ["1 puzzle solved in 0.75 seconds.,,checked".to_owned(), format!("Total,{SOLUTION}0,")];
    assert_all_read(1, &footers.map(|footer| format!("{solved}{footer}\n")));
    for row in ["3,,0.1", "3,no puzzle here,0.1", &format!("3,{},0.1", &PUZZLE[1..])] {
        assert_outcomes(format!("{table}{row}\n"), &[PUZZLE, PUZZLE, "4: found"]);
    }
}

#[test]
fn a_table_in_markdown_holds_puzzles_or_is_one() {
    let grid = rows(".", "").join(" ");
    let listed = format!(
        "# Results\n\n| Name | Score | Grid (by rows) |\n|---|:-:|---|\n| p0 | 5 / 9 | `{grid}` |\n\nThat is all.\n"
    );
    let labelled = rows(" ", " | ")
        .into_iter()
        .zip(1..)
        .map(|(row, number)| format!("| **R{number}** | {row} |\n"));
    let header = String::from_iter((1..=9).map(|number| format!(" C{number} |")));
    let drawn = format!("| |{header}\n|{}\n{}", "---|".repeat(10), String::from_iter(labelled));
    assert_all_read(1, &[listed.clone(), drawn]);
    assert!(
        convert(listed.as_bytes(), &ReadOptions::new(), Format::Csv)
            .0
            .starts_with("Name,Score,Grid (by rows)\np0,5 / 9,")
    );
}

#[test]
fn numbers_with_a_decimal_point_and_numbered_features_are_only_columns() {
    let titles = String::from_iter((0..81).map(|number| format!("f{number},")));
    assert_all_read(
        1,
        &[
            format!(
                "{{\"runs\": [{{\"question\": \"{PUZZLE}\"}}], \"metrics\": {{\"seconds\": 41.90238475610293}}}}"
            ),
            format!(
                "{{\"runs\": [{{\"question\": \"{PUZZLE}\"}}], \"metrics\": {{\"seconds\": 12.3412341223414}}}}"
            ),
            format!("t,g\n0.8444218515250481,{PUZZLE}\n"),
            format!("{titles}puzzle\n{}{PUZZLE}\n", "1,".repeat(81)),
        ],
    );
    assert_outcomes("123.341223414123\n", &["123.341223414123"]);
}

#[test]
fn any_one_symbol_may_be_the_blank_among_letters() {
    let letter = |cell: usize| match (cell % 16 + cell / 16 * 4 + cell / 64) % 16 {
        _ if cell % 3 == 1 => "+".to_owned(),
        digit => char::from(b'a' + digit as u8).to_string(),
    };
    let text = String::from_iter(
        (0..256).map(|cell| letter(cell) + if cell % 16 == 15 { "\n" } else { "," }),
    );
    assert_eq!(puzzles(&text), puzzles(text.replace('+', ".")));
}

#[test]
fn a_jigsaw_in_a_field_is_never_taken_for_a_plain_puzzle() {
    let (givens, regions) = ("1..4.4.....1.1..", "aaabacbbccdbcddd");
    let object = format!(r#"{{"puzzle": "{givens}", "regions": "{regions}"}}"#);
    let table = format!("id,puzzle\n1,\"{}\"\n", object.replace('"', "\"\""));
    assert_eq!(puzzles(table), puzzles(object));
    let prompt = format!("id,prompt\n1,Solve this puzzle: {givens} Its regions are {regions}\n");
    assert!(outcomes(&prompt)[0].contains("may state a rule"), "{:?}", outcomes(&prompt));
}

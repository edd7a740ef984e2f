//! Finding a grid in what a model wrote.

use nonet_formats::grid::Layout;
use nonet_formats::{Chunk, Column, ReadOptions, Reader, Records, Value, find_grid_of};
use nonet_grid::{Alphabet, Puzzle};
use proptest::{collection, prop_assert, sample, test_runner::TestRunner};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// Each row as `row(number, digits)` spells it.
fn rows(grid: &str, row: impl Fn(usize, Vec<String>) -> String) -> String {
    let digits = |line: &[u8]| line.iter().map(|&digit| char::from(digit).to_string()).collect();
    (1..).zip(grid.as_bytes().chunks(9)).map(|(number, line)| row(number, digits(line))).collect()
}

/// The final answer in a reply to [`PUZZLE`].
fn found(text: &str) -> Option<String> {
    let puzzle: Puzzle = PUZZLE.parse().unwrap();
    let spell = |digit: u8| if digit == 0 { '.' } else { char::from(b'0' + digit) };
    let cells = Value::from(text).final_answer(puzzle.view(), None).ok()?;
    Some(cells.into_iter().map(spell).collect())
}

#[test]
fn a_grid_is_found_however_it_is_laid_out_and_whatever_surrounds_it() {
    let layouts: [fn(&str) -> String; 18] = [
        |grid| grid.to_owned(),
        |grid| {
            format!("[\n{}]", rows(grid, |_, row| format!(" [\n  {}\n ],\n", row.join(",\n  "))))
        },
        |grid| format!("[{}\n {}]", &grid[..37], &grid[37..]),
        |grid| rows(grid, |_, row| format!("\\textbf{{{}}} \\\\\n", row.join("} & \\textbf{"))),
        |grid| rows(grid, |_, row| format!("<tr><td>{}</td></tr>\n", row.join("</td><td>"))),
        |grid| rows(grid, |number, row| format!("Row {number} - {}\n\n", row.join(" "))),
        |grid| rows(grid, |number, row| row.join(" ") + ["\n\n", "\n", "\n"][number % 3]),
        |grid| rows(grid, |_, row| row.concat() + " "),
        |grid| rows(grid, |_, row| row.join(" ") + "\r\n"),
        |grid| rows(grid, |_, row| row.concat() + "\\n"),
        |grid| format!("```\n{}```", rows(grid, |_, row| format!("[{}],\n", row.join(", ")))),
        |grid| rows(grid, |number, row| format!("**Row {number}:** {}\n", row.join(", "))),
        |grid| rows(grid, |number, row| format!("R{number} = {}; ", row.concat())),
        |grid| rows(grid, |number, row| format!("{number}. {}\n", row.join(" "))),
        |grid| rows(grid, |_, row| row.join(" & ") + " \\\\ \\hline\n"),
        |grid| rows(&grid.replace('.', "0"), |_, row| format!("[{}.0]", row.join(".0, "))),
        |grid| {
            let rule = |number| if number % 3 == 0 { "+-----+-----+-----+\n" } else { "" };
            let boxes = |row: Vec<String>| row.chunks(3).map(<[_]>::concat).collect::<Vec<_>>();
            rows(grid, |number, row| format!("| {} |\n{}", boxes(row).join(" | "), rule(number)))
        },
        |grid| {
            let table = rows(grid, |number, row| format!("| {number} | {} |\n", row.join(" | ")));
            format!("| | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|---|:-:|\n{table}")
        },
    ];
    for layout in layouts {
        let (puzzle, solution) = (layout(PUZZLE), layout(SOLUTION));
        for text in [
            solution.clone(),
            format!(
                "Sure. Each of the 9 rows holds 1-9. The answer is\n{solution}\nIt took 3 steps."
            ),
            format!("Puzzle:\n{puzzle}\nSolution:\n{solution}"),
            format!("{solution}\nThis completes the puzzle that you gave me:\n{puzzle}"),
        ] {
            assert_eq!(found(&text).as_deref(), Some(SOLUTION), "{text}");
        }
        assert_eq!(found(&puzzle).as_deref(), Some(PUZZLE), "{puzzle}");
    }
    assert_eq!(found(&format!("It is {SOLUTION}. Done.")).as_deref(), Some(SOLUTION));
}

/// A near miss: two blanks of the first row are swapped.
fn wrong() -> String {
    SOLUTION.replacen("534678", "536478", 1)
}

/// `reply` with its placeholders, such as `{right}`, filled in.
fn spelled(reply: &str) -> String {
    let reordered = |place: fn(usize) -> usize| {
        String::from_iter((0..81).map(|at| char::from(SOLUTION.as_bytes()[place(at)])))
    };
    let columns = reordered(|at| at % 9 * 9 + at / 9);
    let boxes = reordered(|at| at / 27 * 27 + at % 9 / 3 * 9 + at / 9 % 3 * 3 + at % 3);
    let plain = |grid: &str| format!("\n{}", rows(grid, |_, row| row.join(" ") + "\n"));
    let listed = |grid: &str, name: &str, after: &str| {
        rows(grid, |number, row| format!("- {name} {number}: {}{after}\n", row.join(", ")))
    };
    let sorted = "123456789".repeat(9);
    [
        ("{right}", plain(SOLUTION)),
        ("{wrong}", plain(&wrong())),
        ("{right line}", SOLUTION.to_owned()),
        ("{wrong line}", wrong()),
        ("{puzzle}", plain(PUZZLE)),
        ("{miscopied puzzle}", plain(&PUZZLE.replacen("53..7.", "53.7.1", 1))),
        ("{half}", plain(&format!("{}{}", &SOLUTION[..36], &PUZZLE[36..]))),
        ("{one blank}", plain(&SOLUTION.replacen('4', ".", 1))),
        ("{short row}", plain(SOLUTION).replacen("4 2 6 ", "4 6 ", 1)),
        ("{cut right}", plain(&SOLUTION[..54])),
        ("{cut wrong}", plain(&wrong()[..54])),
        ("{right rows}", listed(SOLUTION, "Row", "")),
        ("{wrong rows}", listed(&wrong(), "Row", "")),
        ("{right rows ticked}", listed(SOLUTION, "Row", " ✓ (no digit is repeated)")),
        ("{wrong rows ticked}", listed(&wrong(), "Row", " ✓")),
        ("{rows then sorted}", listed(SOLUTION, "Row", " → 1 2 3 4 5 6 7 8 9")),
        ("{sorted rows}", listed(&sorted, "Row", "")),
        ("{two rows}", listed(&SOLUTION[..18], "Row", " ok")),
        ("{columns}", listed(&columns, "Column", "")),
        (
            "{three of each}",
            ["Row", "Col", "Box"].map(|name| listed(&sorted[..27], name, "")).concat(),
        ),
        ("{boxes}", listed(&boxes, "Box", " ✓")),
        ("{placed}", "Row 1: put 4, 6, 8, 9, 1\n".repeat(9)),
        ("{bare columns}", plain(&columns)),
        ("{bare boxes}", plain(&boxes)),
        ("{bare sorted}", plain(&sorted)),
    ]
    .iter()
    .fold(reply.to_owned(), |reply, (name, text)| reply.replace(name, text))
}

#[track_caller]
fn assert_answers(expected: Option<&str>, replies: &[&str]) {
    let is_missed = |reply: &&&str| found(&spelled(reply)).as_deref() != expected;
    assert_eq!(Vec::from_iter(replies.iter().filter(is_missed)), [&""; 0]);
}

#[test]
fn thinking_is_no_part_of_the_answer() {
    assert_answers(
        Some(SOLUTION),
        &[
            "<think>{wrong}No.</think><answer>{right}</answer>",
            "<think>I give up. <answer>{wrong}</answer></think>{right}",
            "{wrong}</think>{right}",
            "<think>{wrong}<answer>{right}",
            "{right}<reflection>Or {wrong}</reflection>",
            "I reason in <think> tags.{right}",
            "<|channel|>analysis<|message|>{wrong}<|channel|>final<|message|>{right}",
        ],
    );
    assert_answers(
        None,
        &[
            "<think>{right}</think><answer>There is none.</answer>",
            "<think>{right}</think>Hard to say.",
            "<THINKING>{right}",
            "{right}</think>Désolé.",
            "<thinking><reflection>Hm.</reflection>{right}</thinking>",
            "<think><answer>{right}</answer></think>",
            "[THINK]{right}[/THINK]",
            "<|begin_of_thought|>{right}<|end_of_thought|>Sorry.",
            "analysis{right}assistantfinalNo.",
        ],
    );
}

#[test]
fn the_last_answer_in_tags_counts_unless_the_reply_changes_its_mind() {
    assert_answers(
        Some(SOLUTION),
        &[
            "<answer>{right}</answer> A near miss was {wrong}",
            "<answer>{wrong}</answer><answer>{right}</answer>",
            "<answer>{wrong}</answer> Wait, row 1 is off. Let me check. It is this:{right}",
            "<answer>{right}</answer> It is in <answer> and </answer> tags, as you asked.",
            "<answer>See below.</answer>{right}",
        ],
    );
    assert_answers(None, &["{right}<answer>N/A</answer>", "{right}<answer>{cut right}"]);
}

#[test]
fn checks_and_explanations_after_the_answer_leave_it_standing() {
    let endings = [
        "{columns}",
        "{boxes}",
        "{sorted rows}",
        "{two rows}",
        "{three of each}",
        "{rows then sorted}",
        "{right rows ticked}",
        "Verification:\n{right rows}{columns}{boxes}",
        "Wait, let me double-check.\n{right rows}",
        "Spalten:{bare columns}",
        "Wait, the columns are:{bare columns}",
        "1 2 3 4 5 6 7 8 9 are in each row.",
        "```python\nelse:\n    print('No solution')\n```",
        "Note that r1c2 cannot be 9, since that is invalid.",
        "We can't put a 9 in r1c2 because it is not valid.",
        "A 2 there makes it unsolvable.",
        "The solution is valid:\n{wrong rows}",
        "In this solution:\n{placed}",
        "Blöcke:{bare boxes}",
        "Sorted, the rows are:{bare sorted}",
        "The digits are 1 2 3 4 5 6 7 8 9.",
        "You gave me:{miscopied puzzle}",
        "After the singles it stood so:{half}",
        "There is no other solution. Let me know if this is wrong!",
        "It has no solution other than this, and I cannot find a mistake.",
        "If r1c3 were 1, there would be no solution. I didn't give up.",
        "It cannot be solved without guessing.",
        "Wait, that's wrong. No, it is correct after all.",
        "Once more, the answer is{cut right}",
        "Actually, each row should hold 1 2 3 4 5 6 7 8 9.",
    ];
    for (start, answer) in [("{right}", SOLUTION), ("{wrong}", &wrong())] {
        // Repeating the right rows is a check only where it says so.
        let fits = |ending: &&&str| answer == SOLUTION || !ending.contains("cut right");
        let replies = Vec::from_iter(endings.iter().filter(fits).map(|end| [start, end].concat()));
        assert_answers(Some(answer), &Vec::from_iter(replies.iter().map(String::as_str)));
    }
    assert_answers(Some(SOLUTION), &["{right}{wrong rows ticked}", "{columns}"]);
}

#[test]
fn a_later_attempt_replaces_an_earlier_one_whether_or_not_it_is_better() {
    for reply in [
        "{A}{B}",
        "{A line} {B line}",
        "{A}On second thoughts:{B}",
        "{A}Alternatively:\n{B rows}",
        "{A}After checking each row, the solution is:\n{B rows ticked}",
        "{A}Let me check. Column 3 has a repeat. Corrected:\n{B rows ticked}",
        "{A}There is no solution. Oh, there is:{B}{puzzle}",
        "{A}{columns}Final answer: \\boxed{{B line}}",
        "<answer>{A}{A}{B}</answer>",
    ] {
        let with = |a, b| reply.replace("{A", a).replace("{B", b);
        assert_answers(Some(SOLUTION), &[&with("{wrong", "{right")]);
        assert_answers(Some(&wrong()), &[&with("{right", "{wrong")]);
    }
    assert_answers(
        Some(SOLUTION),
        &[
            "{half}Going on:\n{right rows ticked}",
            "{wrong}Oops, row 1 should be: 5 3 4 6 7 8 9 1 2",
            "{wrong}Correction: r1c3 should be 4, and r1c4 should be 6.",
        ],
    );
    assert_answers(Some(&wrong()), &["{right}Correction: Row 1: 5 3 6 4 7 8 9 1 2"]);
    assert_ne!(found(&spelled("{right}On second thoughts:{bare columns}")).unwrap(), SOLUTION);
    for reply in ["{right}{one blank}", "{right}Actually, I am certain only of this:{half}"] {
        assert!(found(&spelled(reply)).unwrap().contains('.'), "{reply}");
    }
}

#[test]
fn a_reply_that_gives_up_or_takes_its_grid_back_has_no_answer() {
    assert_answers(
        None,
        &[
            "{right}Hmm, row 3 clashes. I give up.",
            "{right}So the puzzle has no valid solution.",
            "{right}I’m sorry, I can’t solve this, but ask me if you want a hint.",
            "{right}That can't be right.",
            "{right}I don't know.",
            "{right}But r1c3 cannot be 4, since that is invalid.",
            "{right}But r1c3 cannot be 9, so that is invalid.",
            "{right}Do not use it, since it is invalid.",
            "{right}The puzzle is invalid.",
            "{right}Final answer: N/A",
            "{right}So a solution does not exist.",
            "{right}I can't solve it with these clues.",
            "{right}I was unable to find a solution.",
            "{right}Final answer: \\boxed{\\text{No solution}}",
            "{right}Wait, that's not right. Let me start over from{puzzle}",
            "{right}Final answer:{short row}",
            "{right}On second thoughts:{cut wrong}",
            "The puzzle is{puzzle}Let me look at the first row",
            "I cannot solve this puzzle:{puzzle}",
        ],
    );
}

#[test]
fn rows_may_be_worked_out_one_by_one() {
    let styles = [
        "Row {n}: {given} -> {row}\n",
        "Row {n}: {given} becomes {row}\n",
        "{given} => {row}\n",
        "{given}   |   {row}\n",
        "**Row {n}** needs a few digits, which gives:\n`{row}`\n\n",
        "Now for row {n}, which is\n{given}\nIt may take 1, 2, 4, 8, and so we get\n{row}\n\n",
    ];
    let wrong = wrong();
    for (style, grid) in styles.iter().flat_map(|style| [(style, SOLUTION), (style, &wrong)]) {
        let reply = rows(grid, |number, row| {
            let given = PUZZLE[9 * number - 9..][..9].replace('.', "0");
            let text = style.replace("{n}", &number.to_string()).replace("{given}", &given);
            text.replace("{row}", &row.join(" "))
        });
        assert_eq!(found(&reply).as_deref(), Some(grid), "{reply}");
        assert_eq!(found(&format!("{reply}That is wrong.")), None, "{reply}");
        let checked = found(&format!("{SOLUTION}\nTo check:\n{reply}"));
        assert!(!style.contains("{n}") || checked.unwrap() == SOLUTION, "{reply}");
    }
    let doubting =
        |number, row: Vec<_>| format!("That is wrong.\n\nRow {number}:\n{}\n", row.concat());
    assert_eq!(found(&rows(SOLUTION, doubting)), None);
}

#[test]
fn a_reply_with_no_answer_gets_the_cause() {
    let puzzle: Puzzle = PUZZLE.parse().unwrap();
    for (reply, cause) in [
        (" ", "is empty"),
        ("Error: 429 rate limit", "has no final grid"),
        ("<think>{right}", "is only thinking"),
        ("{right}I give up.", "gives up"),
        ("{right}That is wrong.", "takes its grid back"),
        ("Solution:{short row}", "has 80 cells that make no grid of 81"),
        ("{cut right}", "has 54 cells"),
    ] {
        let answer = Value::from(spelled(reply)).final_answer(puzzle.view(), None);
        assert!(answer.as_ref().is_err_and(|own| own.contains(cause)), "{reply}: {answer:?}");
    }
}

#[test]
fn a_reply_in_json_is_what_the_model_said_in_it() {
    assert_answers(
        Some(SOLUTION),
        &[
            r#"{"answer": "{right line}", "first_try": "{wrong line}", "tokens": 7}"#,
            r#"{"choices": [{"index": 0, "message": {"content": "{right line}"}}]}"#,
            r#"{"solution": {right line}}"#,
        ],
    );
    assert_answers(
        None,
        &[
            r#"{"role": "assistant", "reasoning_content": "{right line}", "content": "Hm."}"#,
            r#"[{"role": "user", "content": "As in {right line}"}, {"role": "assistant"}]"#,
            r#"[{"type": "thinking", "text": "{right line}"}, {"type": "text", "text": "Hm."}]"#,
            r#"{"solution": "{right line}", "response": "Hm."}"#,
        ],
    );
}

/// Each would take minutes if the time grew with the square of its length.
#[test]
fn a_reply_that_repeats_itself_at_length_is_read_to_its_end() {
    for unit in ["<think>", "[", "<", "1 x ", "Row 1: 123456789 ", "wait ", "{wrong}", "1\n"] {
        let unit = spelled(unit);
        let start = format!("{SOLUTION} {}", unit.repeat(200_000 / unit.len()));
        let reply = format!("{start}</think>\nSo the answer is {SOLUTION}");
        assert_eq!(found(&reply).as_deref(), Some(SOLUTION), "{unit}");
    }
}

#[test]
fn any_jumble_of_a_replys_parts_gives_a_whole_grid_or_none() {
    let parts = "<|>|[|]|<think>|</think>|<answer>|</answer>|\n|\\|é|\"|Row 9: |Row 1 |Column 1: |.\
        |123456789 |1 |wait |r9c9 should be 3|r0c10 should be 1|solution|{right}|{half}|{two rows}";
    let parts = Vec::from_iter(parts.split('|').map(spelled));
    let mut runner = TestRunner::deterministic();
    let replies = collection::vec(sample::select(parts), 0..20);
    let is_sound = |parts: Vec<String>| {
        prop_assert!(found(&parts.concat()).is_none_or(|grid| grid.chars().count() == 81));
        Ok(())
    };
    runner.run(&replies, is_sound).unwrap();
}

/// The column of replies in a table of two rows. Each column is its name, a colon and a word
/// for what it holds.
fn chosen(table: &str) -> Result<String, String> {
    let puzzle: Puzzle = PUZZLE.parse().unwrap();
    let columns = Vec::from_iter(table.split(' ').map(|column| column.split_once(':').unwrap()));
    let field = |kind: &str, row: usize| match kind {
        "p" => PUZZLE.to_owned(),
        "key" => SOLUTION.to_owned(),
        "mixed" => [SOLUTION.to_owned(), wrong()][row].clone(),
        "refusals" => "I cannot solve this".to_owned(),
        "prompt" => format!("As in {}, solve {PUZZLE}", String::from_iter(SOLUTION.chars().rev())),
        "regions" => "111222333".repeat(3) + &"444555666".repeat(3) + &"777888999".repeat(3),
        "number" => row.to_string(),
        _ => String::new(),
    };
    let names = Vec::from_iter(columns.iter().map(|column| column.0.to_owned()));
    let row = |row| (puzzle.view(), None, Vec::from_iter(columns.iter().map(|c| field(c.1, row))));
    Column::of_replies(&names, [row(0), row(1)], false).map(|column| names[column].clone())
}

#[test]
fn the_column_of_replies_is_never_the_stored_solution() {
    for table in [
        "puzzle:p solution:key pred:mixed",
        "puzzle:p solution:key pred:key",
        "puzzle:p solution:mixed pred:refusals",
        "puzzle:p solution:key pred:empty",
        "puzzle:p solution:key answer:key",
        "puzzle:p solution:key gpt:key",
        "question:p answer:key response:refusals",
        "question:p answer:key output:refusals",
        "question:p answer:key gpt:key",
        "input:p output:key model_output:key",
        "q:prompt gold:key response_time:number answer:mixed",
        "aufgabe:p lösung:key antwort:mixed",
        "x:p map:regions reasoning:mixed y:mixed",
        "id:number answer:key",
        "id:number solution:mixed",
        "puzzle:p answer:mixed",
    ] {
        let last = table.rsplit([' ', ':']).nth(1).unwrap();
        assert_eq!(chosen(table).as_deref(), Ok(last), "{table}");
    }
    for (table, cause) in [
        ("puzzle:p solution:key a:mixed b:mixed", r#""a", "b" may each"#),
        ("puzzle:p solution:key a:key b:mixed", r#""a", "b" may each"#),
        ("question:p answer:mixed response:refusals", r#""answer", "response" may each"#),
        ("puzzle:p solution:key", r#""solution" may hold the stored"#),
        ("puzzle:p solution:mixed", r#""solution" may hold the stored"#),
        ("question:p answer:key", r#""answer" may hold the stored"#),
        ("id:number solution:key", r#""solution" may hold the stored"#),
        ("id:number answer:key gpt:refusals", r#""answer" may hold the stored"#),
        ("id:number answer:key gpt:empty", r#""answer" may hold the stored"#),
        ("id:number puzzle:p", "no column holds replies"),
    ] {
        assert!(chosen(table).is_err_and(|error| error.contains(cause)), "{:?}", chosen(table));
    }
}

#[test]
fn cells_that_make_no_grid_are_not_pieced_together() {
    let spaced = rows(SOLUTION, |_, row| row.join(" ") + "\n");
    let scattered = rows(SOLUTION, |_, row| format!("Perhaps the next row is {}\n", row.concat()));
    let long = format!("{SOLUTION}1");
    for text in ["", "no", &SOLUTION[1..], &long, &spaced[18..], &spaced[2..], &scattered] {
        assert_eq!(found(text), None, "{text}");
    }
}

#[test]
fn large_grids_are_read_in_numbers_or_in_letters() {
    let cells: Vec<u8> = (0..=255).map(|cell| (cell / 16 + cell % 16) % 16 + 1).collect();
    let hex: Alphabet = "0123456789ABCDEF".parse().unwrap();
    let letters: String = cells.iter().map(|&digit| hex.symbol(digit)).collect();
    assert_eq!(
        find_grid_of(&format!("I faced {cells:?}."), &Layout::with_side(16).unwrap(), None)
            .as_ref(),
        Some(&cells)
    );
    assert_eq!(
        find_grid_of(&format!("Here: {letters}"), &Layout::with_side(16).unwrap(), Some(&hex)),
        Some(cells)
    );
}

#[test]
fn a_column_is_a_grid_only_if_it_has_no_words() {
    let table =
        format!("puzzle,solution,bare,wordy\n{PUZZLE},{SOLUTION},{SOLUTION},{SOLUTION} maybe\n");
    let mut reader = Reader::new(table.as_bytes(), &ReadOptions::new()).unwrap();
    let (mut chunk, mut records) = (Chunk::new(), Records::new());
    assert!(reader.read_chunk(&mut chunk).unwrap());
    chunk.parse_into(&mut records);
    let names: Vec<String> =
        records.get(0).unwrap().grids().into_iter().map(|grid| grid.0).collect();
    assert!(names.contains(&"bare".into()) && !names.contains(&"wordy".into()), "{names:?}");
}

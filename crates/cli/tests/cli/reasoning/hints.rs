//! `explain --next`.

use super::X_CHAIN;
use crate::support::pipe;

/// `1.....2..3.....4` as a grid of candidates, with `{}` for r1c2, which is 2.
const GAME: &str = "1 {} 34 34\n34 34 2 13\n24 3 12 12\n23 12 13 4\n";

fn hint(second_cell: &str, flags: &[&str]) -> crate::support::Run {
    pipe(GAME.replace("{}", second_cell), &[&["explain", "--next"], flags].concat())
}

#[test]
fn a_hint_builds_on_a_right_entry_and_names_a_wrong_one() {
    assert!(hint("24", &[]).exits(0).stdout.contains("place 2 in r1c2\nIn box 1,"));
    assert!(!hint("u2", &[]).exits(0).stdout.contains(" 2 in r1c2\n"));
    assert_eq!(hint("u4", &[]).exits(1).stdout, "Mistake: the entry 4 in r1c2 is wrong.\n");
    assert_eq!(
        hint("34", &[]).exits(1).stdout,
        "Mistake: r1c2 needs the mark 2, which was erased.\n"
    );
    assert!(
        hint("u4", &["--format", "csv"])
            .stdout
            .ends_with(",r1c2,,,the entry 4 in r1c2 is wrong,,mistake\n")
    );
}

#[test]
fn a_hint_reads_the_entries_and_marks_of_saved_games() {
    let rows = |text: &str| {
        text.as_bytes().chunks(9).map(|row| format!("{}\n", row.escape_ascii())).collect::<String>()
    };
    // Column 1 has a 6 already, and r8c2 is not 8.
    let state = X_CHAIN.replacen('.', "6", 1);
    let marks = ",,,,,,,,\n".repeat(7) + ",78,,,,,,,\n,,,,,,,,\n";
    let sadman =
        format!("[Puzzle]\n{}[State]\n{}[PencilMarks]\n{marks}", rows(X_CHAIN), rows(&state));
    let run = pipe(sadman, &["explain", "--next"]).exits(1);
    assert_eq!(run.lines()[0], "Mistake: the entry 6 in r1c1 is wrong.");
    assert!(run.lines()[1].starts_with("Mistake: r8c2 needs the mark"));

    let field = |(digit, given): (char, char)| {
        format!("{}|0|{}|", digit.to_digit(10).unwrap_or(0), u8::from(given == '.'))
    };
    let data: String = state.chars().zip(X_CHAIN.chars()).map(field).collect();
    let game = format!("<opensudoku><game data=\"version: 1&#10;{data}\"/></opensudoku>");
    assert_eq!(pipe(game, &["explain", "--next"]).exits(1).lines(), run.lines()[..1]);
}

#[test]
fn a_hint_takes_the_players_grid_from_a_key_a_column_or_the_same_line() {
    let puzzle = "1.....2..3.....4";
    let inputs = |state: &str| {
        [
            format!(r#"{{"puzzle": "{puzzle}", "state": "{state}"}}"#),
            format!("id,puzzle,current_grid\n7,{puzzle},{state}\n"),
            format!("puzzle,mine\n{puzzle},{state}\n"),
            format!("{puzzle} {state}\n"),
        ]
    };
    for input in inputs("14....2..3.....4") {
        let run = pipe(&input, &["explain", "--next"]).exits(1);
        assert_eq!(run.stdout, "Mistake: the entry 4 in r1c2 is wrong.\n", "{input}");
    }
    let played = pipe("12....2..3.....4", &["explain", "--next"]).stdout;
    assert_ne!(played, pipe(puzzle, &["explain", "--next"]).stdout);
    for input in inputs("12....2..3.....4") {
        assert_eq!(pipe(&input, &["explain", "--next"]).exits(0).stdout, played, "{input}");
    }

    // A full grid is the player's only by its name. Otherwise it is a stored solution.
    let [named, _, _, beside] = inputs("1243342143122134");
    assert_eq!(pipe(named, &["explain", "--next"]).stdout, "The grid is full, and right.\n\n");
    assert!(pipe(beside, &["explain", "--next"]).stdout.contains("): place "));

    pipe(&inputs("2.....2..3.....4")[0], &["explain", "--next"]).exits(1).says("has 2 in r1c1");
    pipe(&inputs("12....2..3....4")[0], &["explain", "--next"])
        .exits(1)
        .says("\"state\" is not a grid");
}

#[test]
fn without_pencil_marks_a_hint_goes_on_to_a_digit() {
    let text = pipe(X_CHAIN, &["explain", "--format", "csv", "--board"]).exits(0).stdout;
    let first_removal = text.lines().find(|line| line.contains(",x-chain,")).unwrap();
    let stuck = first_removal.rsplit(',').nth(1).unwrap();
    let hint = pipe(stuck, &["explain", "--next"]).exits(0).stdout;
    let (earlier, last) = hint.rsplit_once("\nThen:\n").unwrap();
    assert!(earlier.contains("): remove ") && last.contains("): place "), "{hint}");
}

//! Puzzles as text, in the form that a program wants.

use super::habits::{Arrangement, Habits, Header, Separator};
use nonet_formats::short_killer;
use nonet_grid::{Alphabet, PuzzleView};
use std::io::{self, Write};

/// Writes all that one process will read: any header, and the puzzles.
pub(super) fn write<'a>(
    habits: &Habits,
    puzzles: impl Iterator<Item = PuzzleView<'a>> + Clone,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut puzzles = puzzles.peekable();
    let mut side = puzzles.peek().map_or(0, |first| first.layout().side());
    match habits.header {
        Header::None => {}
        Header::Count => writeln!(out, "{}", puzzles.clone().count())?,
        Header::Side => writeln!(out, "{side}")?,
    }
    let (mut alphabet, mut text) = (habits.alphabet(side), String::new());
    for (number, puzzle) in (1..).zip(puzzles) {
        if puzzle.layout().side() != side {
            side = puzzle.layout().side();
            alphabet = habits.alphabet(side);
        }
        if habits.arrangement == Arrangement::TitledGrid {
            writeln!(out, "Grid {number:02}")?;
        }
        text.clear();
        push_cells(habits, alphabet.as_ref(), puzzle, &mut text);
        text.push_str(if habits.separator == Separator::EmptyLine { "\n\n" } else { "\n" });
        out.write_all(text.as_bytes())?;
    }
    Ok(())
}

/// Like [`write`], for a few puzzles.
pub(super) fn text(habits: &Habits, puzzles: &[PuzzleView<'_>]) -> Vec<u8> {
    let mut text = Vec::new();
    write(habits, puzzles.iter().copied(), &mut text).expect("memory takes any text");
    text
}

fn push_cells(
    habits: &Habits,
    alphabet: Option<&Alphabet>,
    puzzle: PuzzleView<'_>,
    text: &mut String,
) {
    if let Some(killer) = short_killer::write(puzzle) {
        return text.push_str(&killer);
    }
    // Numbers cannot be packed, so they get commas, and 0 for a blank.
    let packed_numbers = alphabet.is_none()
        && matches!(
            habits.arrangement,
            Arrangement::Line | Arrangement::Grid | Arrangement::TitledGrid
        );
    let (packed, blank) = if packed_numbers { (",", '0') } else { ("", habits.blank) };
    let [open, between_cells, between_rows, close] = match habits.arrangement {
        Arrangement::Line => ["", packed, packed, ""],
        Arrangement::SpacedLine => ["", " ", " ", ""],
        Arrangement::CommaLine => ["", ",", ",", ""],
        Arrangement::Grid | Arrangement::TitledGrid => ["", packed, "\n", ""],
        Arrangement::SpacedGrid => ["", " ", "\n", ""],
        Arrangement::CommaGrid => ["", ",", "\n", ""],
        Arrangement::Json => ["[[", ",", "],[", "]]"],
    };
    for (row, digits) in puzzle.givens().chunks(puzzle.layout().side()).enumerate() {
        text.push_str(if row == 0 { open } else { between_rows });
        for (column, &digit) in digits.iter().enumerate() {
            if column > 0 {
                text.push_str(between_cells);
            }
            match alphabet {
                _ if digit == 0 => text.push(blank),
                Some(alphabet) => text.push(alphabet.symbol(digit)),
                None => text.push_str(&digit.to_string()),
            }
        }
    }
    text.push_str(close);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::outside::example::Example;
    use nonet_grid::{Layout, Puzzle};

    #[test]
    fn the_plain_form_is_how_a_puzzle_displays() {
        for side in [1, 4, 9, 16, 35, 36] {
            let puzzle = Example::new(&Layout::with_side(side).unwrap(), 0).puzzle;
            assert_eq!(text(&Habits::PLAIN, &[puzzle.view()]), format!("{puzzle}\n").as_bytes());
        }
    }

    #[test]
    fn a_killer_is_in_the_short_format() {
        let line = "j<<<<<<<<".repeat(9);
        let killer = short_killer::read(&line).unwrap();
        assert_eq!(text(&Habits::PLAIN, &[killer.view()]), format!("{line}\n").as_bytes());
    }

    #[test]
    fn writes_each_arrangement() {
        let puzzle: Puzzle = "1...".parse().unwrap();
        for (arrangement, expected) in [
            (Arrangement::SpacedLine, "1 0 0 0"),
            (Arrangement::CommaLine, "1,0,0,0"),
            (Arrangement::Grid, "10\n00"),
            (Arrangement::SpacedGrid, "1 0\n0 0"),
            (Arrangement::CommaGrid, "1,0\n0,0"),
            (Arrangement::TitledGrid, "Grid 01\n10\n00"),
            (Arrangement::Json, "[[1,0],[0,0]]"),
        ] {
            let habits = Habits { arrangement, blank: '0', header: Header::Count, ..Habits::PLAIN };
            assert_eq!(text(&habits, &[puzzle.view()]), format!("1\n{expected}\n").as_bytes());
        }
    }
}

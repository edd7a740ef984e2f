//! What an outside solver wrote about one puzzle, and what that means.

use crate::bench::answer::Answer;
use crate::records::Status;
use nonet_grid::{Alphabet, Layout, PuzzleView};

pub(super) struct Reply {
    /// A full grid, right or wrong.
    pub(super) grid: Option<Vec<u8>>,
    /// The text in which to look for status words.
    pub(super) remarks: String,
    /// The cause, if the program wrote a stack trace.
    pub(super) crash: Option<String>,
}

impl Reply {
    /// For a program that writes one line for each puzzle.
    pub(super) fn of_line(line: &str, layout: &Layout) -> Self {
        Self { grid: last_grid(line, layout), remarks: line.to_owned(), crash: None }
    }

    pub(super) fn solves(&self, puzzle: PuzzleView<'_>) -> bool {
        self.grid.as_ref().is_some_and(|grid| puzzle.verify(grid).is_ok())
    }

    pub(super) fn says(&self, word: &str) -> bool {
        words(&self.remarks).any(|other| other.eq_ignore_ascii_case(word))
    }

    /// A reply with no full grid says that there is no solution, unless it has a status word.
    pub(super) fn judge(&self, puzzle: PuzzleView<'_>, limit: u64) -> Answer {
        let has_several = self.says("multiple") || states_several(&self.remarks, puzzle.layout());
        let multiple = limit > 1 && has_several;
        if let Some(cause) = self.crash.as_ref().filter(|_| !self.solves(puzzle) && !multiple) {
            let answer =
                if self.grid.is_some() { Answer::plain(Status::Error) } else { Answer::counted(0) };
            return answer.with_note(format!("{}: {cause}", Answer::CRASHED));
        }
        let quoted = || match self.remarks.trim().chars().take(100).collect::<String>() {
            start if start.is_empty() => "it wrote no full grid".to_owned(),
            start => format!("it wrote {start:?}"),
        };
        match &self.grid {
            Some(grid) => Answer::counted(if multiple { 2 } else { 1 }).verified(puzzle, grid),
            None if multiple => Answer::counted(2).with_note(quoted()),
            None if has_several => Answer::error(format!("{}, and no solution", quoted())),
            None if self.says("unsupported") => Answer::plain(Status::Unsupported),
            None if self.says("timeout") => Answer::plain(Status::Timeout),
            None if self.says("error") => Answer::error(quoted()),
            None => Answer::counted(0).with_note(quoted()),
        }
    }
}

/// Whether a line of `text` is a grid, a colon and a count of 2 or more, as tdoku writes.
pub(super) fn states_several(text: &str, layout: &Layout) -> bool {
    text.lines().any(|line| {
        let mut fields = line.split(':').map(str::trim);
        let is_grid = fields.next().is_some_and(|grid| grid.len() == layout.cell_count());
        let count = fields.next().filter(|count| count.len() < layout.cell_count());
        is_grid && count.and_then(|count| count.parse::<u64>().ok()) >= Some(2)
    })
}

pub(super) fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.split(|symbol: char| !symbol.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// The last grid with a digit in every cell: as one word, as a word a row, or as a number a cell.
fn last_grid(line: &str, layout: &Layout) -> Option<Vec<u8>> {
    let (side, cells) = (layout.side(), layout.cell_count());
    let alphabet = Alphabet::standard(side);
    let symbols = |word: &str| -> Option<Vec<u8>> {
        let alphabet = alphabet.as_ref()?;
        word.chars().map(|symbol| alphabet.digit(symbol)).collect()
    };
    let one_word = || {
        let mut long = words(line).rev().filter(|word| word.len() % cells == 0);
        long.find_map(|word| symbols(&word[word.len() - cells..]))
    };
    let row = |word: &str| symbols(word).filter(|digits| digits.len() == side);
    let number = |word: &str| {
        let digit = word.parse().ok().filter(|&digit: &u8| (1..=side).contains(&digit.into()));
        digit.map(|digit| vec![digit]).or_else(|| symbols(word).filter(|digits| digits.len() == 1))
    };
    one_word().or_else(|| last_run(line, cells, row)).or_else(|| last_run(line, cells, number))
}

/// The last `cells` digits of the last unbroken run of words that `read` accepts and that has so
/// many.
fn last_run(line: &str, cells: usize, read: impl Fn(&str) -> Option<Vec<u8>>) -> Option<Vec<u8>> {
    let mut backwards = Vec::new();
    // An echoed puzzle's blanks are words too here, so that its givens do not join up.
    let pieces = line.split(|symbol: char| !symbol.is_ascii_alphanumeric() && symbol != '.');
    for word in pieces.rev().filter(|word| !word.is_empty()) {
        match read(word) {
            Some(digits) => backwards.extend(digits.into_iter().rev()),
            None => backwards.clear(),
        }
        if backwards.len() == cells {
            backwards.reverse();
            return Some(backwards);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use nonet_grid::Puzzle;

    const PUZZLE: &str = "1..4.4.....1.1..";

    fn status(line: &str, limit: u64) -> Status {
        let puzzle: Puzzle = PUZZLE.parse().unwrap();
        Reply::of_line(line, puzzle.layout()).judge(puzzle.view(), limit).status
    }

    #[test]
    fn finds_the_last_whole_grid_however_it_is_spelled() {
        for line in [
            "1234341223414123\r\n",
            "1..4.4.....1.1..,1234341223414123",
            "1004040000010100 -> 1234341223414123 in 0.25 ms",
            "1..4.4.....1.1.. | 1234341223414123",
            "1..4.4.....1.1.. | 1234341223414123",
            "1111111111111111 1234341223414123:1",
            "1234341223414123 1004040000010100",
            "1234 3412 2341 4123",
            "[[1,2,3,4],[3,4,1,2],[2,3,4,1],[4,1,2,3]] took 17 steps",
        ] {
            assert_eq!(status(line, 1), Status::Solved, "{line}");
        }
    }

    #[test]
    fn reads_letters_and_numbers_past_nine() {
        let layout = Layout::with_side(12).unwrap();
        let digits: Vec<u8> = (1..=12).cycle().take(144).collect();
        let numbers: Vec<String> = digits.iter().map(u8::to_string).collect();
        assert_eq!(last_grid(&"123456789abc".repeat(12), &layout), Some(digits.clone()));
        assert_eq!(last_grid(&numbers.join(" "), &layout), Some(digits));
    }

    #[test]
    fn a_line_with_no_grid_is_a_claim_or_a_status_word() {
        assert_eq!(status("Puzzle has no solution.", 1), Status::Unsolvable);
        assert_eq!(status(PUZZLE, 1), Status::Unsolvable);
        assert_eq!(status("123434122341412", 1), Status::Unsolvable);
        assert_eq!(status("Error: out of memory", 1), Status::Error);
        assert_eq!(status("unsupported", 1), Status::Unsupported);
        assert_eq!(status("multiple", 2), Status::Multiple);
        assert_eq!(status("1234341223414123 multiple", 1), Status::Solved);
    }

    #[test]
    fn a_number_between_colons_is_a_count() {
        let line = |rest| format!("{PUZZLE}:{rest}\n");
        assert_eq!(status(&line("2:"), 2), Status::Multiple);
        assert_eq!(status(&line("10000:"), 2), Status::Multiple);
        assert_eq!(status(&line("1:1234341223414123"), 2), Status::Solved);
        assert_eq!(status(&line("1234341223414123"), 2), Status::Solved);
        assert_eq!(status(&line("0:"), 2), Status::Unsolvable);
        assert_eq!(status(&line("2:"), 1), Status::Error);
    }

    #[test]
    fn a_grid_that_breaks_the_rules_or_the_givens_is_wrong() {
        assert_eq!(status("1234341223414132", 1), Status::Wrong);
        assert_eq!(status("2134342113424213 multiple", 2), Status::Wrong);
    }
}

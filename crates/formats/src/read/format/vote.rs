//! Whether an input has a puzzle a line, or a row a line.
//!
//! Sixteen lines of 16 symbols are one 16×16 or sixteen 4×4s, whichever fits. If both do, the
//! caller must name the format. A 2×2 or 3×3 on one line may be taken for a row of a 4×4 or 9×9
//! unless it is named.

use super::lines::Fields;
use crate::read::appearance;
use crate::read::cells::{Cells, Form};
use crate::read::kind::{self, Kind};
use crate::read::sink::Label;
use crate::read::spelling::Context;
use crate::read::text::{most_common, repeats, unwrap};
use crate::read::thresholds::*;
use crate::{InputFormat, ReadError};

const SEPARATORS: [char; 4] = [' ', ',', ';', '\t'];
const BARS: [char; 3] = ['|', '│', '║'];

pub(crate) enum Vote {
    /// A comment, a title, a frame or a heading.
    Abstain,
    /// A whole puzzle, even a damaged one.
    Puzzle,
    /// Too many numbers for a row: a damaged puzzle, or rows run together.
    List,
    /// A row, and about how wide it is.
    Row(usize),
    /// A small puzzle, or a row of a large one.
    Either(Cells),
}

pub(crate) struct SampleLine {
    pub(super) text: String,
    pub(super) kind: Kind,
    pub(super) vote: Vote,
}

impl SampleLine {
    pub(super) fn new(text: &str, context: Context<'_>) -> Self {
        let row = kind::bare_row(text);
        let kind = kind::of(row, context);
        Self { vote: vote(row, kind, context), kind, text: text.to_owned() }
    }

    pub(super) fn abstains(&self) -> bool {
        matches!(self.vote, Vote::Abstain)
    }

    pub(super) fn is_record(&self) -> bool {
        !self.abstains() || matches!(self.kind, Kind::Status(_))
    }

    pub(super) fn is_row(&self) -> bool {
        matches!(self.vote, Vote::Row(_))
    }
}

fn vote(text: &str, kind: Kind, context: Context<'_>) -> Vote {
    let is_empty_puzzle =
        text.trim().len() == CLASSIC_CELLS && !text.contains(['+', '|', ' ', '=']);
    let may_be_puzzle =
        matches!(kind, Kind::Row | Kind::Title) || kind == Kind::Border && is_empty_puzzle;
    if !may_be_puzzle || appearance::is_cell_header(text) || appearance::is_ruler(text, context) {
        return Vote::Abstain;
    }
    let fields = Fields::new(text, context, None);
    let puzzle = fields.puzzle_text();
    let is_quoted = puzzle.starts_with('"') && puzzle.matches('"').count() == 2;
    let is_separated = puzzle.contains(SEPARATORS);
    let is_drawn = (is_separated || puzzle.len() < CLASSIC_CELLS) && puzzle.contains(BARS)
        || is_separated && text.contains('|');
    let is_framed = is_separated && fields.position == 0 && text.trim_start().starts_with(BARS);
    let width = Some(text.split(SEPARATORS).count()).filter(|&count| count >= SMALLEST_SIDE);
    let row = Vote::Row(width.unwrap_or(text.len()));
    let numbers = || puzzle.split(SEPARATORS).filter_map(|word| word.parse::<u8>().ok());
    let is_long_list = || numbers().count() > LONGEST_SYMBOL_ROW && repeats(numbers()) > ROW_TYPOS;
    let has_cells = || appearance::longest_cell_run(text) > LONGEST_COUNT;
    match fields.cells(context) {
        Ok(cells) if cells.variant.is_some() => Vote::Puzzle,
        _ if is_framed && kind == Kind::Row && context.options.format.is_none() => row,
        Ok(_) if kind == Kind::Title && !fields.has_grid => Vote::Abstain,
        Ok(_) if context.options.format.is_some() => Vote::Puzzle,
        Ok(cells) if is_drawn && cells.repeats() <= ROW_TYPOS => row,
        Ok(cells) => {
            let longest = if is_separated { LONGEST_NUMBER_ROW } else { LONGEST_SYMBOL_ROW };
            let has_other_fields = fields.has_grid && puzzle.trim().len() < text.trim().len();
            // A row never repeats a digit, and a puzzle nearly always does.
            let has_repeats = cells.side() >= SMALLEST_SIDE && cells.repeats() > 0;
            let is_puzzle =
                cells.givens.len() > longest || has_other_fields || is_quoted || has_repeats;
            if is_puzzle { Vote::Puzzle } else { Vote::Either(cells) }
        }
        _ if kind::holds_whole_grid(text, context) => Vote::Puzzle,
        _ if appearance::is_scientific(unwrap(puzzle)) || fields.has_grid && is_quoted => {
            Vote::Puzzle
        }
        _ if fields.has_grid && is_long_list() => Vote::List,
        _ if kind == Kind::Row => row,
        _ if has_cells() && Label::of(text) == Label::Puzzle => Vote::Puzzle,
        _ => Vote::Abstain,
    }
}

/// Whether the lines are rows. `None` if it takes more of them to tell.
pub(super) fn are_rows(seen: &[SampleLine], is_last: bool) -> Result<Option<bool>, ReadError> {
    let (mut puzzles, mut widths, mut either) = (0, Vec::new(), Vec::new());
    for line in seen {
        match &line.vote {
            Vote::Abstain => {}
            Vote::Puzzle | Vote::List => puzzles += 1,
            Vote::Row(width) => widths.push(*width),
            Vote::Either(cells) => either.push(cells),
        }
    }
    let count = |kind: Kind| seen.iter().filter(|line| line.kind == kind).count();
    // A grid's rows are equally wide, and damaged lines are not.
    let usual = most_common(widths.iter().copied().filter(|&width| width >= SMALLEST_SIDE));
    let are_even = widths.iter().filter(|&&width| Some(width) == usual).count() >= FEWEST_ROWS;
    // A line that could be a 2×2 or a 3×3 is a row if any other is.
    let doubts = either.iter().filter(|cells| cells.side() >= SMALLEST_SIDE).count();
    let favours_rows = widths.len() > puzzles + doubts / 2;
    // A typo can make one row of a 16×16 pass for a 4×4.
    let is_typo = |line: &SampleLine| match line.vote {
        Vote::Puzzle => usual == Some(line.text.len()),
        Vote::List => puzzles == 1,
        _ => false,
    };
    Ok(match either.first() {
        _ if favours_rows && are_even => Some(true),
        _ if puzzles > 0 && (is_last || !seen.iter().any(is_typo)) => Some(false),
        _ if !is_last => None,
        _ if favours_rows => Some(true),
        // A solved 4×4 is all short numbers, and an empty sheet all commas.
        None => Some(count(Kind::Heading).max(count(Kind::Delimiters)) >= FEWEST_ROWS),
        Some(first) => {
            let short_rows = if first.side() == 2 { count(Kind::Heading) } else { 0 };
            Some(fill_grids(&either, widths.len() + count(Kind::Delimiters) + short_rows)?)
        }
    })
}

/// Whether `lines`, each of which could be a small puzzle, are the rows of larger grids. `others`
/// counts the further lines that can only be rows.
fn fill_grids(lines: &[&Cells], others: usize) -> Result<bool, ReadError> {
    let (side, count) = (lines[0].givens.len(), lines.len() + others);
    let all_have_givens = lines.iter().all(|cells| cells.given_count() > 0);
    if !count.is_multiple_of(side) || lines.iter().any(|cells| cells.givens.len() != side) {
        return Ok(side < FEWEST_CELLS && !all_have_givens && count > 1);
    }
    let column = |index: usize| repeats(lines.iter().take(side).map(|cells| cells.givens[index]));
    let clashes: usize = (0..side).map(column).sum();
    if side >= FEWEST_CELLS && clashes == 0 && all_have_givens && others == 0 {
        let is_numbers = lines[0].spelling.form == Form::Numbers;
        let lines = if is_numbers { InputFormat::Numbers } else { InputFormat::Line };
        return Err(ReadError::AmbiguousFormat { side, lines });
    }
    Ok(clashes <= COLUMN_TYPOS)
}

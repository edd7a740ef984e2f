//! What a piece of text looks like, judged on its own.

use super::spelling::Context;
use super::text::{is_comment, is_delimiter, is_gap, side_of, unwrap};
use super::thresholds::*;
use crate::symbols::is_blank;

/// Whether puzzles of this side are common enough to be believed on little evidence.
pub(crate) fn is_common_side(side: usize) -> bool {
    matches!(side, 6 | 12) || side >= SMALLEST_SIDE && side_of(side).is_some()
}

pub(crate) fn is_numeric(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_digit() || is_blank(c))
}

/// Whether `text` is meant as a whole grid, even if it is a damaged one. Hashes, UUIDs and prose
/// are not.
pub(crate) fn is_grid_like(text: &str) -> bool {
    let text = unwrap(text);
    if text.len() < FEWEST_CELLS || is_scientific(text) {
        return is_scientific(text);
    } else if is_decimal(text) {
        return false;
    }
    let (mut numerals, mut blanks, mut letters, mut others) = (0, 0, 0, 0);
    let (mut first_other, mut alike) = (None, 0);
    for character in text.chars() {
        match character {
            _ if is_blank(character) => blanks += 1,
            '1'..='9' => numerals += 1,
            'a'..='z' | 'A'..='Z' => letters += 1,
            ' ' | ',' | ';' | '|' | '/' | '[' | ']' | '(' | ')' | '\t' | '\r' | '\n' => {}
            _ if *first_other.get_or_insert(character) == character => alike += 1,
            _ => others += 1,
        }
    }
    // One symbol that recurs among several numerals is a blank.
    *(if alike.min(numerals) >= SMALLEST_SIDE { &mut blanks } else { &mut others }) += alike;
    let cells = numerals + blanks + letters + others;
    let is_word = LETTERED.is_met(cells - others, cells) && !text.contains([' ', '/', ',']);
    let is_lettered = is_word
        && cells > LONGEST_SYMBOL_ROW
        && (BLANKS.is_met(blanks, cells) || cells > LONGEST_HASH);
    cells >= FEWEST_CELLS && (NUMERIC.is_met(numerals + blanks, cells) || is_lettered)
}

/// Whether `text` is a number with a decimal point, and not a 4×4 with one blank.
fn is_decimal(text: &str) -> bool {
    /// A float is never printed with more figures, and a 5×5 has as many.
    const LONGEST: usize = 24;
    let is_small_grid =
        text.len() == FEWEST_CELLS && text.bytes().all(|byte| matches!(byte, b'.' | b'1'..=b'4'));
    text.len() <= LONGEST && text.contains('.') && text.parse::<f64>().is_ok() && !is_small_grid
}

/// Whether `text` is a number such as `5.3E+80`, too large for anything but a mangled puzzle.
pub(crate) fn is_scientific(text: &str) -> bool {
    text.len() < 32
        && text.rsplit_once('+').is_some_and(|(before, exponent)| {
            let mantissa = before.strip_suffix(['E', 'e']);
            mantissa.is_some_and(|mantissa| mantissa.replace(',', ".").parse::<f64>().is_ok())
                && exponent.parse::<u16>().is_ok_and(|exponent| exponent >= 11)
        })
}

/// Whether `text` is what a spreadsheet leaves of a 9×9: 15 significant digits, then zeros. A
/// grid that someone has only begun to fill, with a full first row or few givens, is not.
pub(crate) fn is_rounded(text: &str) -> bool {
    let kept = text.trim_end_matches('0');
    let zeros = || kept.matches('0').count();
    text.len() == CLASSIC_CELLS
        && (10..=15).contains(&kept.len())
        && kept.bytes().all(|byte| byte.is_ascii_digit())
        && !kept.starts_with('0')
        && (3..=kept.len() - SMALLEST_SIDE).contains(&zeros())
}

/// Whether `text` is a 9×9 whose blanks would otherwise divide it into fields.
pub(crate) fn has_other_blank(text: &str) -> bool {
    let fits = |blank: u8| text.bytes().all(|byte| byte == blank || matches!(byte, b'1'..=b'9'));
    let has_spaces = || fits(b' ') && text.trim().contains("  ");
    text.len() == CLASSIC_CELLS && (has_spaces() || b"#=:".iter().copied().any(fits))
}

/// Whether `line` is one mark over and over, which divides a file. As an empty grid it would need
/// the input's other puzzles to have that mark as their blank, or the caller to name the format.
pub(crate) fn is_ruler(line: &str, context: Context<'_>) -> bool {
    let line = line.trim();
    let Some(mark) = line.chars().next().filter(|&mark| "-_*=~+:".contains(mark)) else {
        return false;
    };
    let is_blank = context.usual.spelling.is_some_and(|usual| usual.blank == Some(mark));
    let is_named = context.options.format.is_some() && side_of(line.len()).is_some();
    line.len() >= FEWEST_CELLS && line.chars().all(|c| c == mark) && !is_blank && !is_named
}

/// The most numerals and blanks that stand together in `text`, however they are spaced.
pub(crate) fn longest_cell_run(text: &str) -> usize {
    let runs = text.split(|c: char| !c.is_ascii_digit() && !"._ ,;|\t".contains(c));
    let runs = runs.filter(|run| run.contains(|c: char| c.is_ascii_digit()));
    runs.map(|run| run.matches(|c| !is_gap(c)).count()).max().unwrap_or(0)
}

/// Whether a line of text has a row of cells in it.
pub(crate) fn hides_row(line: &str) -> bool {
    !is_comment(line) && longest_cell_run(line) >= CLASSIC_SIDE
}

/// Whether `line` only numbers the columns of a table with a column for each cell of a 9×9.
pub(crate) fn is_cell_header(line: &str) -> bool {
    let titles = line.split(is_delimiter).map(unwrap);
    let numbers: Vec<usize> = titles.filter_map(|title| title.parse().ok()).collect();
    // From 1, they are as likely a row of an 81×81, unless another column has a name.
    let first = usize::from(line.contains(char::is_alphabetic) && !numbers.contains(&0));
    numbers.into_iter().take(CLASSIC_CELLS).eq(first..first + CLASSIC_CELLS)
}

//! Works out how the rows of a drawing are written, and which boxes they show.

use super::division::Division;
use super::split::{self, Line, Row, Split, Style};
use crate::read::appearance::is_common_side;
use crate::read::kind::{Kind, heading_numbers};
use crate::read::spelling::Context;
use crate::read::text::{Token, is_candidate_list, is_delimiter, is_gap, most_common, words};
use crate::read::thresholds::*;
use nonet_grid::BoxShape;

/// Divides `lines` in the first style that makes whole grids of them, or else in the likeliest.
pub(crate) fn divide(lines: &[Line], goes_on: bool) -> Option<Division<'_>> {
    let splits = splits(lines);
    let mut likeliest: Option<Division<'_>> = None;
    for &split in &splits {
        let bare = Style {
            split,
            borders_as_rows: true,
            bar: None,
            has_top_labels: false,
            margins: (0, 0),
        };
        let trimmed = without_labels(lines, bare).filter(|&style| style != bare);
        let no_borders = Style { borders_as_rows: false, ..bare };
        let barred = ['+', '*'].map(|bar| Style { bar: Some(bar), ..no_borders });
        for style in trimmed.into_iter().chain([bare, no_borders]).chain(barred) {
            let Some(mut division) = Division::new(lines, style, goes_on) else { continue };
            // A few givens a row among spaces must not pass for a stack of tiny grids.
            if division.side < SMALLEST_SIDE && (division.starts.len() > 1 || split != splits[0]) {
                division.starts.clear();
            }
            if division.is_whole() {
                return Some(division);
            }
            let divides = !division.starts.is_empty() && style.bar.is_none() && split == splits[0];
            if likeliest.as_ref().is_none_or(|known| divides && known.starts.is_empty()) {
                likeliest = Some(division);
            }
        }
    }
    let mut division = likeliest?;
    let (rows, side) = (&division.rows, division.side);
    let has_bars = rows.iter().any(|row| row.stack_width < row.cells.len());
    let even = rows.iter().filter(|row| row.cells.len() == side).count();
    if splits.contains(&Split::Aligned) && has_bars && !REGULAR.is_met(even, rows.len()) {
        (division.style.split, division.starts) = (Split::Aligned, Vec::new());
    }
    Some(division)
}

/// Whether these are a stray number or two, and not a tiny grid.
pub(crate) fn is_stray(lines: &[Line], division: &Division<'_>, context: Context<'_>) -> bool {
    let is_unlikely = division.side == 1 || context.usual.side >= Some(SMALLEST_SIDE);
    let is_framed = lines.iter().any(|line| line.kind == Kind::Border && line.text.contains('+'));
    division.side < SMALLEST_SIDE && is_unlikely && !is_framed
}

/// The ways to split `lines`, likeliest first.
fn splits(lines: &[Line]) -> Vec<Split> {
    let rows = lines.iter().filter(|line| matches!(line.kind, Kind::Row | Kind::Heading));
    let rows: Vec<&str> = rows.map(|line| line.text.as_str()).collect();
    let most =
        |test: fn(&str) -> bool| is_most(rows.iter().filter(|row| test(row)).count(), rows.len());
    let spells_blanks = rows.iter().any(|row| row.split(is_gap).any(spells_blank));
    let is_delimited =
        rows.is_empty() || most(|row| row.split(is_delimiter).count() >= SMALLEST_SIDE);
    let plain = if most(is_grouped) { Split::Characters } else { Split::Words };
    match (is_delimited, spells_blanks) {
        // Where blanks are spelled out, a delimiter at the end of each row adds no cell.
        (true, true) if most(|row| row.trim_end().ends_with(';')) => vec![plain],
        (true, true) => vec![plain, Split::Fields],
        (true, false) => vec![Split::Fields, plain],
        (false, true) => vec![plain],
        (false, false) => vec![plain, Split::Aligned],
    }
}

/// Whether a word is a blank, or a group of symbols with a blank in it.
fn spells_blank(word: &str) -> bool {
    match Token::of(word) {
        Token::Blank | Token::MinusOne | Token::Number(0) => !word.is_empty(),
        Token::Number(_) => word.len() > LONGEST_CELL && word.contains('0') && !word.contains('.'),
        Token::Other => word.contains(['.', '0', '-', '_', '*']),
    }
}

/// Whether the words of `row` are groups of cells, such as boxes, rather than cells.
fn is_grouped(row: &str) -> bool {
    let words: Vec<&str> = words(row).collect();
    let lengths = words.iter().map(|word| word.chars().count());
    let length = most_common(lengths.clone()).unwrap_or(0);
    let is_regular = REGULAR.is_met(lengths.filter(|&other| other == length).count(), words.len());
    let all = |test: fn(&str) -> bool| {
        words.len() >= SMALLEST_SIDE && words.iter().all(|word| test(word))
    };
    let are_cells = all(is_candidate_list)
        || all(|word| Token::is_cell(word) && word.len() != LONGEST_CELL && word != "..")
        || all(|word| word.ends_with(".0"));
    // Boxes are about as many as they are wide.
    length >= 2 && words.len() <= length + 2 && is_regular && !are_cells
}

/// Leaves out a first row and a first column that only number the others, and the empty columns
/// that a trailing delimiter or a sheet's margin makes.
fn without_labels(lines: &[Line], mut style: Style) -> Option<Style> {
    let rows = split::rows(lines, style)?;
    let titles: Vec<&str> =
        rows.first()?.cells.iter().copied().filter(|&cell| !matches!(cell, "" | "=")).collect();
    style.has_top_labels = titles.len() + 1 == rows.len() && is_sequence(&titles);
    let rows = &rows[style.has_top_labels.into()..];
    let labels = rows.iter().map(|row| (row.cells.len() == rows.len() + 1).then(|| row.cells[0]));
    let width = split::width(rows)?;
    if labels.collect::<Option<Vec<_>>>().is_some_and(|labels| is_sequence(&labels)) {
        style.margins = (1, 0);
    } else if style.split == Split::Fields && !style.has_top_labels && !is_common_side(width) {
        let side = (0..width).rfind(|&side| is_common_side(side))?;
        let is_used = |column: usize| {
            let sure = rows.iter().filter(|row| !row.is_optional);
            sure.filter_map(|row| row.cells.get(column)).any(|cell| !cell.is_empty())
        };
        let left = (side..width).rfind(|&column| is_used(column)).map_or(0, |last| last + 1 - side);
        let is_sparse_square =
            left == 0 && width - side > 1 && (side + 1..=width).contains(&rows.len());
        style.margins = (!(0..left).any(is_used) && !is_sparse_square)
            .then_some((left, width - side - left))?;
    }
    Some(style)
}

/// Whether `labels` count up from 0, 1 or A, perhaps as `r1`, `r2` and so on.
fn is_sequence(labels: &[&str]) -> bool {
    let number = |index: usize| match labels[index].to_ascii_lowercase().as_bytes() {
        // Rows lettered for people often skip I, which looks like 1.
        b"j" if index == 8 => Some(index),
        &[letter @ b'a'..=b'z'] => Some(usize::from(letter - b'a')),
        _ => labels[index].trim_start_matches(['r', 'R']).parse().ok(),
    };
    let counts_from =
        |first: usize| (0..labels.len()).all(|index| number(index) == Some(first + index));
    labels.len() >= SMALLEST_SIDE && (counts_from(0) || counts_from(1))
}

/// The boxes that a heading gives as a height and a width, or else that the frame shows. Lines
/// around every cell, or none, show nothing.
pub(crate) fn boxes(lines: &[Line], rows: &[Row<'_>]) -> Option<BoxShape> {
    let side = rows.len();
    let above = lines[..rows[0].index].iter().rev().take_while(|line| line.kind == Kind::Heading);
    let mut numbers =
        above.flat_map(|line| heading_numbers(&line.text).into_iter().flatten().rev());
    if let (Some(width @ 2..), Some(height @ 2..)) = (numbers.next(), numbers.next())
        && height.checked_mul(width) == Some(side)
    {
        return Some(BoxShape::new(height, width));
    }
    let is_solid =
        |line: &Line| line.kind == Kind::Border && line.text.contains(|c| c != '+' && !is_gap(c));
    let is_under_border =
        |&row: &usize| lines[rows[row - 1].index + 1..rows[row].index].iter().any(is_solid);
    let band_starts: Vec<usize> = (1..side).filter(is_under_border).collect();
    let divides = |&length: &usize| (2..side).contains(&length) && side.is_multiple_of(length);
    let is_even = |&height: &usize| band_starts.iter().copied().eq((height..side).step_by(height));
    let width = most_common(rows.iter().map(|row| row.stack_width)).filter(divides);
    let height = band_starts.first().copied().filter(divides).filter(is_even);
    let height = height.or(width.map(|width| side / width))?;
    let width = width.unwrap_or(side / height);
    (height * width <= side).then_some(BoxShape::new(height, width))
}

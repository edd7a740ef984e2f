//! Tells a table of replies from lines of them, which may have commas too.

use crate::read::csv;
use std::borrow::Cow;

/// How many lines of titles or comments may stand above a header.
const MOST_TITLES: usize = 10;

pub(super) type Row = Vec<String>;

/// The names of the columns in `text` and the rows under them, if it is a table.
pub(super) fn find(
    text: &str,
    wanted: Option<&str>,
    has_grid: &dyn Fn(&str) -> bool,
) -> Option<(Vec<String>, Vec<Row>)> {
    let mut rest = text;
    for line in text.split_inclusive('\n').take(MOST_TITLES) {
        for delimiter in *b",\t;| " {
            let sample = Vec::from_iter(rows(rest, delimiter).take(MOST_TITLES));
            let (first, others) = sample.split_first()?;
            if delimiter != b' ' && is_header(first, others, wanted, has_grid) {
                let names = first.iter().map(|name| name.trim().to_owned());
                return Some((names.collect(), rows(rest, delimiter).skip(1).collect()));
            } else if has_grid_columns(&sample, delimiter, has_grid) {
                let names =
                    (1..=sample.iter().map(Vec::len).max()?).map(|at| format!("column_{at}"));
                return Some((names.collect(), rows(rest, delimiter).collect()));
            }
        }
        rest = (!has_grid(line)).then(|| &rest[line.len()..])?;
    }
    None
}

fn rows(mut text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    std::iter::from_fn(move || {
        text = Some(text.trim_start_matches('\n')).filter(|rest| !rest.is_empty())?;
        let row;
        (row, text) = text.split_at(csv::row_end(text.as_bytes(), delimiter, true)?);
        Some(csv::fields(row, delimiter).into_iter().map(Cow::into_owned).collect())
    })
}

/// Whether `first` names the columns of the `others`, and is not a reply such as "Sorry, I cannot".
fn is_header(
    first: &Row,
    others: &[Row],
    wanted: Option<&str>,
    has_grid: &dyn Fn(&str) -> bool,
) -> bool {
    let names = Vec::from_iter(first.iter().map(|name| name.trim()));
    if let Some(wanted) = wanted.filter(|wanted| !wanted.starts_with("column_")) {
        return names.iter().any(|name| name.eq_ignore_ascii_case(wanted));
    }
    let is_name = |name: &&str| {
        name.split(' ').count() <= 4
            && !name.contains([',', '\t', ';', '|', '!', '='])
            && !has_grid(name)
    };
    // A lone name could as well be a reply such as "unsolvable", unless it is a usual one.
    let is_usual = |name: &&str| {
        let name = name.to_ascii_lowercase();
        let is_word = name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
        is_word && USUAL_NAMES.iter().any(|usual| name.contains(usual))
    };
    // A title is padded with empty fields, and a sentence has a space after its comma.
    let is_title = 2 * names.iter().filter(|name| name.is_empty()).count() > names.len();
    let is_sentence = first.iter().any(|name| name.starts_with(' '));
    let fits = |row: &Row| row.len() >= names.len();
    let has_grids = || others.iter().any(|row| row.iter().any(|text| has_grid(text)));
    names.iter().all(is_name)
        && !is_title
        && (names[0].is_empty() || names.iter().any(|name| name.contains(char::is_alphabetic)))
        && match names.len() {
            // "Solution" may also be the heading of a drawn grid.
            1 => is_usual(&names[0]) && (has_grids() || !names[0].starts_with(char::is_uppercase)),
            _ if 2 * others.iter().filter(|row| fits(row)).count() <= others.len() => false,
            _ => names.iter().any(is_usual) || has_grids() && !is_sentence,
        }
}

const USUAL_NAMES: [&str; 7] =
    ["pred", "answer", "response", "reply", "output", "completion", "solution"];

/// Whether rows with no header have a column of bare grids, and grids in another too. Read as
/// lines, they would give the stored solution wherever the reply has no grid.
fn has_grid_columns(rows: &[Row], delimiter: u8, has_grid: &dyn Fn(&str) -> bool) -> bool {
    let is_bare = |text: &String| !text.contains(char::is_lowercase) && has_grid(text);
    let is_column = |column: usize| rows.iter().all(|row| row.get(column).is_some_and(is_bare));
    let has_two = |row: &Row| row.iter().filter(|text| has_grid(text)).count() > 1;
    // Spaces also part a reply's grids, so there the first must be a puzzle, with blanks.
    let is_puzzle = |row: &Row| row[0].contains(['.', '0']);
    (0..rows[0].len()).any(is_column)
        && rows.iter().any(has_two)
        && (delimiter != b' ' || is_column(0) && rows.iter().all(is_puzzle))
}

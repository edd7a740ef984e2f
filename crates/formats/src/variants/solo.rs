//! The game IDs of Solo, in Simon Tatham's Portable Puzzle Collection, alone or in a link.
//!
//! An ID is the grid's shape, a colon and the givens, as in `2x3:b3_1a5d4…`. After the shape, `x`
//! adds the diagonals, `j` a field for a jigsaw's regions, and `k` two fields for a killer's cages
//! and their sums. Commas come between the fields.

use super::draft::Draft;
use super::{Variant, excerpt, fault};
use crate::Unreadable;
use nonet_grid::rules::Cage;
use nonet_grid::{BoxShape, Constraint, Position, Rule};

struct Parameters<'a> {
    /// The boxes' height and width. A jigsaw states only its side.
    boxes: (usize, usize),
    flags: &'a str,
}

/// The parameters of the ID in `word`, where its fields start, and whether a random seed stands for
/// them.
fn parameters(word: &str) -> Option<(Parameters<'_>, usize, bool)> {
    let start = if word.contains("://") { word.find('#')? + 1 } else { 0 };
    let end = start + word[start..].find([':', '#', '%'])?;
    let number = |text: &str| {
        let length = text.bytes().take_while(u8::is_ascii_digit).count();
        Some((text[..length].parse::<u8>().ok()?.into(), length))
    };
    let (height, length) = number(&word[start..end])?;
    let rest = &word[start + length..end];
    let (width, flags) = match rest.strip_prefix('x').and_then(number) {
        Some((width, length)) => (width, &rest[1 + length..]),
        None => (1, Some(rest).filter(|flags| flags.contains('j'))?),
    };
    let is_seed = !word[end..].starts_with(':');
    flags.bytes().all(|byte| byte.is_ascii_alphanumeric()).then_some((
        Parameters { boxes: (height, width), flags },
        end + 1,
        is_seed,
    ))
}

/// Whether `word` starts as an ID does. A label such as `3x3:` may stand before a plain puzzle too.
pub(super) fn is_one(word: &str) -> bool {
    parameters(word).is_some_and(|(_, start, is_seed)| {
        let givens = word[start..].split([',', ';']).next().unwrap_or("").trim_end_matches('"');
        let is_symbol = |byte: u8| matches!(byte, b'0'..=b'9' | b'a'..=b'z' | b'_');
        let has_zero =
            givens.split(|c: char| !c.is_ascii_digit()).any(|number| number.starts_with('0'));
        let has_run = givens.contains(|c: char| c.is_ascii_lowercase());
        givens.bytes().all(is_symbol)
            && if is_seed { !givens.is_empty() && !has_run } else { has_run && !has_zero }
    })
}

/// Where the ID that starts `word` ends. Another field may follow it after a comma.
pub(super) fn length(word: &str) -> usize {
    let Some((Parameters { flags, .. }, start, _)) = parameters(word) else { return word.len() };
    let fields = 1 + usize::from(flags.contains('j')) + 2 * usize::from(flags.contains('k'));
    let ends = word[start..].match_indices([',', ';']).map(|(at, _)| start + at);
    ends.take(fields).nth(fields - 1).unwrap_or(word.len())
}

pub(super) fn read(word: &str) -> Result<Variant, Unreadable> {
    let Some((Parameters { boxes: (height, width), flags }, start, false)) = parameters(word)
    else {
        return Err(fault(
            "this is a random seed of Solo's, which holds no puzzle; use its game ID",
        ));
    };
    let mut draft = Draft::new(height * width)?;
    let (side, mut fields) = (draft.side(), word[start..].split(','));
    let mut next = |what: &str| {
        fields.next().ok_or_else(|| fault(format!("this game ID of Solo's lacks its {what}")))
    };
    for (cell, given) in draft.cells().into_iter().zip(numbers(next("givens")?, side)?) {
        if given > 0 {
            draft.limit(cell, &[given])?;
        }
    }
    let boxes = BoxShape::new(height, width);
    if flags.contains('j') {
        draft.regions = Some(areas(next("regions")?, side)?);
    } else if boxes != BoxShape::default_for(side) {
        draft.boxes = Some(boxes);
    }
    draft.rules.extend(flags.contains('x').then_some(Rule::X));
    if flags.contains('k') {
        let (labels, sums) = (areas(next("cages")?, side)?, numbers(next("sums")?, side)?);
        let mut cells = Vec::from_iter(labels.into_iter().zip(draft.cells()).zip(sums));
        cells.sort_by_cached_key(|&((label, _), _)| label);
        let cage = |cells: &[((usize, Position), u32)]| {
            Constraint::Cage(Cage {
                cells: cells.iter().map(|&((_, cell), _)| cell).collect(),
                sum: cells.iter().map(|&(_, sum)| sum).find(|&sum| sum > 0),
            })
        };
        draft.constraints = cells.chunk_by(|a, b| a.0.0 == b.0.0).map(cage).collect();
    }
    draft.finish()
}

/// A number for each cell. The letters from `a` stand for 1, 2, 3 and more empty cells.
fn numbers(text: &str, side: usize) -> Result<Vec<u32>, Unreadable> {
    let mut cells = Vec::new();
    for run in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        match run {
            _ if cells.len() > side * side => break,
            b"_" => {}
            &[letter @ b'a'..=b'z'] => cells.extend((b'a'..=letter).map(|_| 0)),
            _ => cells.push(String::from_utf8_lossy(run).parse().map_err(|_| unreadable(text))?),
        }
    }
    let (found, expected) = (cells.len(), side * side);
    if found == expected { Ok(cells) } else { Err(Unreadable::CellCount { found, expected }) }
}

/// Each cell's area, as the number of one of its cells.
///
/// The text goes through the edges between neighbours: those within each row, and then those within
/// each column. Each symbol counts the open edges before the next wall, with `_` for none and `a`
/// for one. `z` is 25 with no wall, and one more wall ends the text.
fn areas(text: &str, side: usize) -> Result<Vec<usize>, Unreadable> {
    let in_rows = (0..side).flat_map(|row| {
        (1..side).map(move |column| (row * side + column - 1, row * side + column))
    });
    let turned = |cell: usize| cell % side * side + cell / side;
    let mut edges = in_rows.clone().chain(in_rows.map(|(one, other)| (turned(one), turned(other))));
    let mut parents = Vec::from_iter(0..side * side);
    let root = |parents: &mut [usize], mut cell: usize| {
        while parents[cell] != cell {
            (parents[cell], cell) = (parents[parents[cell]], parents[cell]);
        }
        cell
    };
    let mut has_ended = false;
    for symbol in text.bytes() {
        let open = match symbol {
            b'_' if !has_ended => 0,
            b'a'..=b'z' if !has_ended => (symbol - b'a' + 1).min(25),
            _ => return Err(unreadable(text)),
        };
        for _ in 0..open {
            let (one, other) = edges.next().ok_or_else(|| unreadable(text))?;
            let (one, other) = (root(&mut parents, one), root(&mut parents, other));
            parents[one.max(other)] = one.min(other);
        }
        has_ended = symbol != b'z' && edges.next().is_none();
    }
    has_ended
        .then(|| (0..side * side).map(|cell| root(&mut parents, cell)).collect())
        .ok_or_else(|| unreadable(text))
}

fn unreadable(field: &str) -> Unreadable {
    fault(format!("the field {:?} of this game ID of Solo's does not fit its grid", excerpt(field)))
}

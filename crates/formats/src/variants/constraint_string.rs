//! Interactive Sudoku Solver's constraint strings, such as `.Cage~15~R2C5~R3C5.AntiKnight.~R3C7_9`.
//! Each item is a dot, a name, and arguments after tildes. An item with no name holds givens.

use super::draft::Draft;
use super::{Variant, excerpt, fault, unsupported};
use crate::Unreadable;
use crate::symbols::FEWEST_GIVENS;
use nonet_grid::{BoxShape, Constraint, Position, Rule};
use std::collections::HashSet;
use std::ops::Range;
use std::str::FromStr;

/// The items that take no arguments, and the rules that they are.
const FLAGS: [(&str, &[Rule]); 8] = [
    ("AntiKnight", &[Rule::AntiKnight]),
    ("AntiKing", &[Rule::AntiKing]),
    ("AntiConsecutive", &[Rule::NonConsecutive]),
    ("StrictKropki", &[Rule::NegativeWhite, Rule::NegativeBlack]),
    ("StrictXV", &[Rule::NegativeXv]),
    ("Windoku", &[Rule::Windoku]),
    ("DisjointSets", &[Rule::DisjointGroups]),
    ("NoBoxes", &[]),
];

/// The items that we lack and cannot leave out, since they change what the others mean.
const MODIFIERS: [&str; 8] =
    ["Or", "And", "End", "Replicate", "Var", "RegionSize", "ChaosConstruction", "Doppelganger"];

/// The clues whose first argument is their place, and those whose second is. Of several at one
/// place, only the last counts.
const PLACED: [(&str, usize); 3] = [("Quad", 1), ("LittleKiller", 2), ("Sandwich", 2)];

const LARGEST_SIDE: usize = 16;

/// Whether some item of `word` could come from no other format.
pub(super) fn is_one(word: &str) -> bool {
    let is_item = |item: &str| match item.split_once('~') {
        Some(("", given)) => given.get(..4).is_some_and(|name| cell(name).is_ok()),
        Some((name, _)) => name.bytes().all(|byte| byte.is_ascii_alphabetic()),
        None => FLAGS.iter().any(|&(flag, _)| flag == item),
    };
    // Names alone, as in `.GlobalEntropy`. A grid in letters has neither their case nor their length.
    let is_name = |item: &str| {
        let lower = item.bytes().filter(u8::is_ascii_lowercase).count();
        starts_item(item) && item.bytes().all(|byte| byte.is_ascii_alphabetic()) && lower > 5
    };
    word.strip_prefix('.')
        .is_some_and(|items| items.split('.').any(is_item) || items.split('.').all(is_name))
}

/// Whether an item may start so, after its dot.
fn starts_item(text: &str) -> bool {
    matches!(text.as_bytes(), [b'~', ..] | [b'A'..=b'Z', b'a'..=b'z' | b'~', ..])
}

/// Where a constraint string stands among other text.
pub(super) fn find(text: &str) -> Option<Range<usize>> {
    // Plain puzzles stop here.
    text.bytes().fold(false, |any, byte| any | (byte >= b'a')).then_some(())?;
    let text = text.split('#').next().unwrap_or(text);
    let start =
        text.match_indices('.').map(|(at, _)| at).find(|&at| starts_item(&text[at + 1..]))?;
    let field = text[start..].split([',', ';', '"', '\t']).next()?;
    let is_items = |word: &&str| {
        word.trim().is_empty()
            || word.contains('~')
            || word.strip_prefix('.').is_some_and(starts_item)
    };
    let length: usize = field.split_inclusive([' ', '\n']).take_while(is_items).map(str::len).sum();
    is_one(&bare(&field[..length])).then_some(start..start + length)
}

/// `text` without its white space and its comments.
pub(crate) fn bare(text: &str) -> String {
    let lines = text.lines().flat_map(|line| line.split('#').take(1));
    lines.flat_map(str::split_whitespace).collect()
}

/// Whether `line` may continue a constraint string, which can be broken anywhere.
pub(crate) fn goes_on(line: &str) -> bool {
    let text = bare(line);
    let has_item = || text.split('.').skip(1).any(starts_item) && !line.trim().contains(". ");
    let is_other = text.starts_with(['{', '%', '/']) || text.contains("://") || text.contains("..");
    !is_other && (text.contains('~') || has_item())
}

/// Whether `line` is too little for a puzzle: one item, unless that is enough givens, or the rest
/// of a line that was broken.
pub(crate) fn is_part(line: &str) -> bool {
    let text = bare(line);
    let has_givens = || text.starts_with(".~") && text.matches('~').count() >= FEWEST_GIVENS;
    !text.starts_with('.') || text.matches('.').count() == 1 && !has_givens()
}

/// Whether `line` is a constraint string that is meant for a grid on other lines.
pub(crate) fn is_rule_line(line: &str) -> bool {
    let is_flags = || !line.contains(".Shape") && !line.contains("~R");
    line.split_whitespace().next().is_some_and(is_one)
        && goes_on(line)
        && (is_part(line) || is_flags())
}

/// Reads a puzzle whose side is `usual` unless it states another.
pub(super) fn read(text: &str, usual: usize) -> Result<Variant, Unreadable> {
    let text = bare(text);
    let items = text.split('.').map(|item| Vec::from_iter(item.split('~')));
    let mut places = HashSet::new();
    let is_last = |item: &Vec<&str>| match PLACED.iter().find(|(name, _)| *name == item[0]) {
        Some(&(name, at)) => places.insert((name, item.get(at).map(|place| place.to_lowercase()))),
        None => true,
    };
    let mut items = Vec::from_iter(items.rev().filter(is_last));
    items.reverse();
    let named = |name: &'static str| items.iter().filter(move |item| item[0] == name);

    let sides = named("Shape").map(|item| side(&item[1..])).collect::<Result<Vec<_>, _>>()?;
    if let Some([a, b]) = sides.windows(2).find(|pair| pair[0] != pair[1]) {
        return Err(fault(format!("it has two shapes, {a}x{a} and {b}x{b}")));
    }
    let mut draft = Draft::new(sides.first().copied().unwrap_or(usual))?;
    // A prime side has no boxes there, where here it has boxes that are its rows.
    let has_boxes =
        named("NoBoxes").next().is_none() && BoxShape::default_for(draft.side()).height() > 1;
    let mut has_regions = has_boxes;
    for item in named("Jigsaw") {
        has_regions |= add_jigsaw(&mut draft, item[item.len() - 1], !has_regions)?;
    }
    if !has_regions && named("RegionSumLine").next().is_some() {
        return Err(fault("a RegionSumLine needs boxes, or regions that cover the grid"));
    }
    if !has_regions && named("NoBoxes").next().is_some() {
        draft.boxes = Some(BoxShape::new(1, 1));
    }
    for item in &items {
        add_item(&mut draft, item[0], &item[1..]).map_err(|error| match error {
            Unreadable::Syntax { cause } => {
                fault(format!("in .{}: {cause}", excerpt(&item.join("~"))))
            }
            other => other,
        })?;
    }
    draft.finish()
}

/// The side of a shape such as `6x6`, which may go on to state its digits.
fn side(shape: &[&str]) -> Result<usize, Unreadable> {
    let is_spelt_by = |side: &usize| match shape {
        [] => *side == 9,
        [size, rest @ ..] => {
            let is_usual = |digits: &&str| {
                [side.to_string(), format!("1-{side}")].contains(&digits.to_string())
            };
            *size == format!("{side}x{side}") && rest.iter().all(is_usual)
        }
    };
    (1..=LARGEST_SIDE).find(is_spelt_by).ok_or_else(|| {
        let shape = excerpt(&shape.join("~"));
        fault(format!("the shape {shape} is not supported: the grid must be square, with digits from 1 to its side"))
    })
}

/// Adds the pieces as regions if that is `allowed` and they cover the grid, and says whether it did.
/// Otherwise they are extra houses. One piece may have another size, and holds the cells left over.
fn add_jigsaw(draft: &mut Draft, labels: &str, allowed: bool) -> Result<bool, Unreadable> {
    let (side, labels) = (draft.side(), labels.as_bytes());
    if labels.len() != side * side {
        return Err(fault(format!(
            "the Jigsaw has {} cells, expected {}",
            labels.len(),
            side * side
        )));
    }
    let mut cells: Vec<(u8, Position)> = labels.iter().copied().zip(draft.cells()).collect();
    cells.sort_unstable();
    let (pieces, others): (Vec<_>, Vec<_>) =
        cells.chunk_by(|a, b| a.0 == b.0).partition(|piece| piece.len() == side);
    if let [_, piece, ..] = others[..] {
        let (first, size) = (piece[0].1, piece.len());
        return Err(fault(format!(
            "the Jigsaw piece at {first} has {size} cells, expected {side}"
        )));
    }
    if allowed && others.is_empty() {
        draft.regions = Some(labels.iter().map(|&label| label.into()).collect());
        return Ok(true);
    }
    for piece in pieces {
        draft.add_house(&piece.iter().map(|&(_, cell)| cell).collect::<Vec<_>>())?;
    }
    Ok(false)
}

fn add_item(draft: &mut Draft, name: &str, arguments: &[&str]) -> Result<(), Unreadable> {
    match (name, arguments) {
        ("Shape" | "Jigsaw", _) => {}
        ("" | "Given", _) => {
            for given in arguments {
                let mut parts = given.split('_');
                let cell = cell(parts.next().unwrap_or_default())?;
                draft.limit(cell, &parts.map(number).collect::<Result<Vec<_>, _>>()?)?;
            }
        }
        ("Diagonal", ["1"]) => draft.rules.push(Rule::RisingDiagonal),
        ("Diagonal", ["-1"]) => draft.rules.push(Rule::FallingDiagonal),
        ("Windoku", []) if draft.side().isqrt().pow(2) != draft.side() => add_windows(draft)?,
        // Our rule goes by the layout's boxes, and this one by those that the side would have.
        ("DisjointSets", []) if draft.boxes.is_some() || draft.regions.is_some() => {
            add_groups(draft)?
        }
        _ if MODIFIERS.contains(&name) => return Err(unsupported(name)),
        ("AllDifferent", _) => draft.add_house(&cells(arguments)?)?,
        _ => match FLAGS.iter().find(|&&(flag, _)| flag == name) {
            Some(_) if !arguments.concat().is_empty() => {
                return Err(fault("it takes no arguments"));
            }
            Some((_, rules)) => draft.rules.extend(*rules),
            None => {
                let constraints = constraints(draft, name, arguments)?;
                draft.constraints.extend(constraints);
            }
        },
    }
    Ok(())
}

/// Adds windows in the shape of the boxes, one cell in from the edge and one cell apart.
fn add_windows(draft: &mut Draft) -> Result<(), Unreadable> {
    let (side, shape) = (draft.side(), BoxShape::default_for(draft.side()));
    let starts = |length: usize| (1..side.saturating_sub(length)).step_by(length + 1);
    for top in starts(shape.height()) {
        for left in starts(shape.width()) {
            let cell = |at| Position::new(top + at / shape.width(), left + at % shape.width());
            draft.add_house(&Vec::from_iter((0..side).map(cell)))?;
        }
    }
    Ok(())
}

/// Adds a house for each place in a box.
fn add_groups(draft: &mut Draft) -> Result<(), Unreadable> {
    let shape = BoxShape::default_for(draft.side());
    let place = |cell: &Position| (cell.row() % shape.height(), cell.column() % shape.width());
    let mut cells = Vec::from_iter(draft.cells().filter(|_| shape.height() > 1));
    cells.sort_by_key(place);
    cells.chunks(draft.side()).try_for_each(|group| draft.add_house(group))
}

fn constraints(draft: &mut Draft, name: &str, all: &[&str]) -> Result<Vec<Constraint>, Unreadable> {
    let (first, rest) = all.split_first().map_or(("", all), |(first, rest)| (first, rest));
    let second = rest.first().copied().unwrap_or_default();
    Ok(vec![match name {
        "Cage" => {
            let sum = if first.is_empty() { 0 } else { number(first)? };
            Constraint::Cage { cells: cells(rest)?, sum: (sum > 0).then_some(sum) }
        }
        "Thermo" => Constraint::Thermometer { cells: cells(all)? },
        "Arrow" => Constraint::Arrow { circle: vec![cell(first)?], cells: cells(rest)? },
        "LittleKiller" => {
            Constraint::LittleKiller { cells: diagonal(draft, cell(second)?)?, sum: number(first)? }
        }
        "Sandwich" => Constraint::Sandwich { cells: line(draft, second)?, sum: number(first)? },
        "RegionSumLine" => Constraint::RegionSum { cells: cells(all)? },
        "Whisper" => match number(first) {
            Ok(difference) => Constraint::Whisper { cells: cells(rest)?, difference },
            Err(_) => Constraint::Whisper { cells: cells(all)?, difference: 5 },
        },
        "Renban" => Constraint::Renban { cells: cells(all)? },
        "Between" => Constraint::Between { cells: cells(all)? },
        "Palindrome" => Constraint::Palindrome { cells: cells(all)? },
        "Quad" => {
            let corner = cell(first)?;
            let round = |at: usize| Position::new(corner.row() + at / 2, corner.column() + at % 2);
            let digits = rest.iter().copied().map(number).collect::<Result<_, _>>()?;
            Constraint::Quadruple { cells: [0, 1, 2, 3].map(round), digits }
        }
        // Larger sets may hold their digits in any order, which is another rule.
        "SameValues" if rest.len() > 1 && number(first) == Ok(rest.len()) => {
            let all = cells(rest)?;
            Constraint::Clone { cells: all[1..].to_vec(), copy: all[..all.len() - 1].to_vec() }
        }
        "WhiteDot" => return marks(all, |cells| Constraint::WhiteDot { cells, difference: 1 }),
        "BlackDot" => return marks(all, |cells| Constraint::BlackDot { cells, ratio: 2 }),
        "X" => return marks(all, |cells| Constraint::Xv { cells, sum: 10 }),
        "V" => return marks(all, |cells| Constraint::Xv { cells, sum: 5 }),
        "GreaterThan" => return marks(all, |cells| Constraint::GreaterThan { cells }),
        "Diagonal" => return Err(fault("the direction must be 1 or -1")),
        _ if !starts_item(&format!("{name}~"))
            && !name.bytes().all(|byte| byte.is_ascii_uppercase()) =>
        {
            return Err(fault("it is no item"));
        }
        _ => {
            draft.skip(name);
            return Ok(Vec::new());
        }
    }])
}

/// A mark between each two of the cells that are side by side, with the earlier one first.
fn marks(
    names: &[&str],
    mark: fn([Position; 2]) -> Constraint,
) -> Result<Vec<Constraint>, Unreadable> {
    let (mut earlier, mut marks) = (Vec::<Position>::new(), Vec::new());
    for cell in cells(names)? {
        if !earlier.contains(&cell) {
            let is_beside = |other: &&Position| {
                cell.row().abs_diff(other.row()) + cell.column().abs_diff(other.column()) == 1
            };
            marks.extend(earlier.iter().filter(is_beside).map(|&other| mark([other, cell])));
            earlier.push(cell);
        }
    }
    if marks.is_empty() { Err(fault("no two of the cells are side by side")) } else { Ok(marks) }
}

/// A diagonal is named by its first cell, and its direction depends on that cell's edge.
fn diagonal(draft: &Draft, first: Position) -> Result<Vec<Position>, Unreadable> {
    let last = draft.side() - 1;
    let step = match (first.row(), first.column()) {
        (row, 0) if row < last => (1, 1),
        (0, column) if column <= last => (1, -1),
        (row, column) if row < last && column == last => (-1, -1),
        (row, column) if row == last && (1..last).contains(&column) => (-1, 1),
        _ => return Err(fault(format!("no diagonal starts at {first}"))),
    };
    Ok(draft.line(first, step))
}

/// The row or column with a name such as `R3`.
fn line(draft: &Draft, name: &str) -> Result<Vec<Position>, Unreadable> {
    let index = name.get(1..).and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
    match (name.get(..1), index.filter(|&index| index < draft.side())) {
        (Some("R" | "r"), Some(row)) => Ok(draft.line(Position::new(row, 0), (0, 1))),
        (Some("C" | "c"), Some(column)) => Ok(draft.line(Position::new(0, column), (1, 0))),
        _ => Err(fault(format!("{:?} is not a row or a column of the grid", excerpt(name)))),
    }
}

fn cells(names: &[&str]) -> Result<Vec<Position>, Unreadable> {
    names.iter().copied().map(cell).collect()
}

/// A name such as `R3Cb`, where letters count on from 9.
fn cell(name: &str) -> Result<Position, Unreadable> {
    let index = |symbol: u8| (char::from(symbol).to_digit(36)? as usize).checked_sub(1);
    let cell = match *name.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => index(row).zip(index(column)),
        _ => None,
    };
    cell.map(|(row, column)| Position::new(row, column))
        .ok_or_else(|| fault(format!("{:?} is not a cell", excerpt(name))))
}

fn number<T: FromStr>(text: &str) -> Result<T, Unreadable> {
    text.parse().map_err(|_| fault(format!("{:?} is not a number that fits", excerpt(text))))
}

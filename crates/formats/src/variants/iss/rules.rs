//! One item that is a constraint. Most rules [spell themselves](crate::variants::spelled), and the
//! others, whose arguments have a form of their own, are here.

use super::board::{Board, grid_cell};
use super::{LAYOUT, encoded, number, numbers};
use crate::Unreadable;
use crate::read::text::letters;
use crate::variants::spelled::{self, Spelled};
use crate::variants::{draft, fault, link};
use nonet_grid::rules::*;
use nonet_grid::{ConstraintKind, Form, Position, Program};

/// The common items that do not spell themselves, for suggesting one.
const OTHER_NAMES: &str = "Cage Arrow PillArrow Sum SumLine EqualSum LittleKiller Sandwich Quad \
    WhiteDot BlackDot X V GreaterThan Regex Diagonal AllDifferent Given";

/// The constraints of the item `name` with the arguments `all`, or `None` if it is no rule of ours.
pub(super) fn read(
    name: &str,
    all: &[&str],
    board: &Board,
    ties: bool,
) -> Result<Option<Vec<Constraint>>, Unreadable> {
    let (first, rest) = all.split_first().map_or(("", all), |(first, rest)| (first, rest));
    let second = rest.first().copied().unwrap_or_default();
    let one = |constraint: Constraint| vec![constraint];
    Ok(Some(match name {
        "" | "Given" => {
            all.iter().map(|given| candidates(given, board)).collect::<Result<_, _>>()?
        }
        "Cage" => {
            let sum = if first.is_empty() { 0 } else { number(first)? };
            cage(board.cells(rest)?, (sum > 0).then_some(sum))
        }
        "Arrow" => {
            one(Arrow { circle: vec![board.cell(first)?], cells: board.cells(rest)? }.into())
        }
        "PillArrow" => {
            let mut circle = board.cells(rest)?;
            let cells = circle.split_off(circle.len().min(number(first)?));
            circle.sort_unstable();
            one(Arrow { circle, cells }.into())
        }
        "Sum" => {
            let (sum, weights) = first.split_once("_=_").unwrap_or((first, ""));
            let weights = numbers(weights.split_terminator('_'))?;
            one(WeightedSum { cells: board.cells(rest)?, weights, sum: number(sum)? }.into())
        }
        "SumLine" => {
            let cells = rest.strip_suffix(&["LOOP"]).unwrap_or(rest);
            one(SumLine {
                cells: board.cells(cells)?,
                sum: number(first)?,
                closed: cells.len() < rest.len(),
            }
            .into())
        }
        "EqualSum" => {
            let sets = all.split(|&name| name == "-").map(|set| board.cells(set));
            one(EqualSums { sets: sets.collect::<Result<_, _>>()? }.into())
        }
        "LittleKiller" => {
            one(LittleKiller { cells: board.diagonal(second)?, sum: number(first)? }.into())
        }
        "Sandwich" => one(Sandwich { cells: board.line(second)?, sum: number(first)? }.into()),
        "Quad" => {
            let corner = board.cell(first)?;
            let round = |at: usize| Position::new(corner.row() + at / 2, corner.column() + at % 2);
            one(Quadruple {
                cells: [0, 1, 2, 3].map(round),
                digits: numbers(rest.iter().copied())?,
            }
            .into())
        }
        "ContainAtLeast" | "ContainExact" => {
            let (digits, exactly) = (numbers(first.split('_'))?, name == "ContainExact");
            one(Contains { cells: board.cells(rest)?, digits, exactly }.into())
        }
        "LookAndSay" => {
            let figures: Vec<u8> = numbers(first.matches(|_| true))?;
            let (clue @ [_, ..], []) = figures.as_chunks() else {
                return Err(fault("the clue must be pairs of a count and a digit"));
            };
            one(LookAndSay { cells: board.cells(rest)?, clue: clue.to_vec() }.into())
        }
        "ConnectedValues" => {
            let size =
                rest.get(1).filter(|size| !size.is_empty()).map(|size| number(size)).transpose()?;
            one(Connected {
                cells: board.group_cells(first),
                digits: numbers(second.split('_'))?,
                size,
            }
            .into())
        }
        "SameValues" => one(same_values(number(first)?, board.cells(rest)?)?),
        "WhiteDot" => marks(board.cells(all)?, |cells| WhiteDot { cells, difference: 1 }.into())?,
        "BlackDot" => marks(board.cells(all)?, |cells| BlackDot { cells, ratio: 2 }.into())?,
        "X" => marks(board.cells(all)?, |cells| Xv { cells, sum: 10 }.into())?,
        "V" => marks(board.cells(all)?, |cells| Xv { cells, sum: 5 }.into())?,
        "GreaterThan" => marks(board.cells(all)?, |cells| GreaterThan { cells }.into())?,
        "Pair" | "PairX" | "Binary" | "BinaryX" => {
            let allowed = encoded::pairs(first, name.starts_with('B'), &board.layout)?;
            each_line(rest, |name_of_line, line| {
                let (allowed, every) = (allowed.clone(), name.ends_with('X'));
                Ok(Pairs { cells: board.cells(line)?, allowed, every, name: name_of_line }.into())
            })?
        }
        "Regex" => {
            let pattern = encoded::pattern(first)?;
            each_line(rest, |_, line| {
                Ok(Regex { cells: board.cells(line)?, pattern: pattern.clone() }.into())
            })?
        }
        "NFA" => {
            let machine = encoded::automaton(first, &board.layout)?;
            each_line(rest, |name, line| {
                let line =
                    line.iter().map(|&name| (name != "-").then(|| board.cell(name)).transpose());
                Ok(StateMachine {
                    lines: vec![line.collect::<Result<_, _>>()?],
                    name,
                    ..machine.clone()
                }
                .into())
            })?
        }
        // It steers the other program's search.
        "SearchPriority" => Vec::new(),
        // Some names go on into the first argument, as `Indexing~R` does.
        _ => match spelled::named(Program::Iss, &format!("{name}~{first}")).next() {
            Some(rule) => spelled_rule(rule, rest, board, ties)?,
            None => match spelled::named(Program::Iss, name).next() {
                Some(rule) => spelled_rule(rule, all, board, ties)?,
                None => return check_unknown(name).map(|()| None),
            },
        },
    }))
}

/// Refuses a `name` that is a slip, and so no rule that nonet lacks. Leaving it out would drop a
/// clue that the setter can easily mend.
fn check_unknown(name: &str) -> Result<(), Unreadable> {
    let plain = letters(name);
    let is_ours = ConstraintKind::ALL.iter().any(|kind| letters(kind.name()) == plain);
    let is_meant = |known: &&str| {
        let rest = plain.strip_prefix(&known.to_ascii_lowercase());
        rest.is_some_and(|rest| matches!(rest, "" | "s") || is_ours && rest.len() < known.len())
    };
    let mut known = spelled::names(Program::Iss).chain(LAYOUT).chain(OTHER_NAMES.split(' '));
    Err(fault(match known.find(is_meant) {
        _ if name.get(..4).and_then(grid_cell).is_some() => {
            "it is no item; a given is written as in .~R5C5_3".to_owned()
        }
        Some(meant) => format!("it is no item; did you mean {meant}?"),
        None if name.starts_with(char::is_uppercase) && name.chars().all(char::is_alphabetic) => {
            return Ok(());
        }
        None => "it is no item".to_owned(),
    }))
}

fn spelled_rule(
    rule: Spelled,
    arguments: &[&str],
    board: &Board,
    ties: bool,
) -> Result<Vec<Constraint>, Unreadable> {
    match (rule.spelling.form, arguments) {
        // A row or a column, the clue at its start, and the clue at its end.
        (Form::Outside, [line, clues @ ..]) if clues.len() <= 2 => {
            let (mut line, mut constraints) = (board.line(line)?, Vec::new());
            for clue in clues {
                if !clue.is_empty() {
                    constraints.extend(rule.on(&line, Some(number(clue)?))?);
                }
                line.reverse();
            }
            for constraint in &mut constraints {
                if let Constraint::FullRank(rank) = constraint {
                    rank.ties = ties;
                }
            }
            Ok(constraints)
        }
        (Form::Outside, _) => Err(fault("it takes a row or a column, and a clue for each end")),
        (_, [first, rest @ ..]) if rule.spelling.number.is_some() && board.cell(first).is_err() => {
            rule.on(&board.cells(rest)?, Some(number(first)?))
        }
        _ => rule.on(&board.cells(arguments)?, None),
    }
}

/// A cell that is listed again counts again in the sum.
fn cage(cells: Vec<Position>, sum: Option<u32>) -> Vec<Constraint> {
    let mut once = cells.clone();
    once.sort_unstable();
    once.dedup();
    if once.len() == cells.len() {
        return vec![Cage { cells, sum }.into()];
    }
    let sum =
        sum.map(|sum| WeightedSum { cells, weights: Vec::new(), sum: sum.min(1 << 30) as i32 });
    [Cage { cells: once, sum: None }.into()].into_iter().chain(sum.map(Into::into)).collect()
}

/// A cell and its digits, as in `R1C1_5_6`.
fn candidates(text: &str, board: &Board) -> Result<Constraint, Unreadable> {
    let mut parts = text.split('_');
    let (position, values) =
        (board.cell(parts.next().unwrap_or_default())?, numbers::<u32>(parts)?);
    draft::digits(&board.layout, position, &values)?;
    Ok(Candidates {
        cells: vec![position],
        digits: values.into_iter().map(|value| value as u8).collect(),
    }
    .into())
}

/// The `cells` are so many sets of one size.
fn same_values(sets: usize, cells: Vec<Position>) -> Result<Constraint, Unreadable> {
    match cells.len() {
        count if sets == 0 || count == 0 || !count.is_multiple_of(sets) => {
            Err(fault("the cells do not make so many sets of one size"))
        }
        count if count == sets && count > 1 => {
            Ok(Clones { cells: cells[1..].to_vec(), copy: cells[..count - 1].to_vec() }.into())
        }
        count => {
            Ok(SameValues { sets: cells.chunks(count / sets).map(<[_]>::to_vec).collect() }.into())
        }
    }
}

/// A mark between each two of the `cells` that are side by side, with the earlier one first.
fn marks(
    cells: Vec<Position>,
    mark: fn([Position; 2]) -> Constraint,
) -> Result<Vec<Constraint>, Unreadable> {
    let (mut earlier, mut marks) = (Vec::<Position>::new(), Vec::new());
    for cell in cells {
        if !earlier.contains(&cell) {
            let beside = earlier.iter().filter(|other| other.is_beside(cell));
            marks.extend(beside.map(|&other| mark([other, cell])));
            earlier.push(cell);
        }
    }
    if marks.is_empty() { Err(fault("no two of the cells are side by side")) } else { Ok(marks) }
}

/// A constraint for each line in the `arguments`, with its name. An empty argument starts another
/// line, and so does a new name, which has `_` before it.
fn each_line(
    arguments: &[&str],
    make: impl Fn(String, &[&str]) -> Result<Constraint, Unreadable>,
) -> Result<Vec<Constraint>, Unreadable> {
    /// Every line keeps a copy of its name.
    const LONGEST_NAME: usize = 80;
    let is_start = |text: &str| text.is_empty() || text.starts_with('_');
    let (mut name, mut constraints) = (String::new(), Vec::new());
    for line in arguments.chunk_by(|_, next| !is_start(next)) {
        if let Some(new) = line[0].strip_prefix('_') {
            name = link::decoded(new).chars().take(LONGEST_NAME).collect();
        }
        if let cells @ [_, ..] = &line[usize::from(is_start(line[0]))..] {
            constraints.push(make(name.clone(), cells)?);
        }
    }
    Ok(constraints)
}

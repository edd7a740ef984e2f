//! The rules that hold for every family, as properties whose failures shrink.

use crate::support::*;
use nonet_formats::grid::{Layout, Puzzle, Random, Rule};
use nonet_formats::{
    Chunk, Format, ReadOptions, Reader, Record, Records, Unreadable, Warning, Writer,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use std::io::{self, Read};

/// A way to write a collection: what comes before, each puzzle, and what comes after.
#[derive(Clone, Copy, Debug)]
enum Family {
    Written(Format),
    Rows,
    Nested,
    Xml,
    Triples,
    CellColumns,
    Labelled,
}

fn families() -> impl Strategy<Value = Family> {
    use Family::*;
    let others = [Rows, Nested, Xml, Triples, CellColumns, Labelled];
    select(Vec::from_iter(Format::ALL.iter().copied().map(Written).chain(others)))
}

impl Family {
    fn pieces(self, puzzles: &[Puzzle]) -> Vec<String> {
        let (start, end) = match self {
            Self::Written(Format::Csv) => ("puzzle\n".to_owned(), ""),
            Self::Nested => ("{\"puzzles\": [\n".to_owned(), "]}\n"),
            Self::Xml => ("<set>\n".to_owned(), "</set>\n"),
            Self::CellColumns => {
                ((0..81).fold("id".to_owned(), |to, n| format!("{to},c{n}")) + "\n", "")
            }
            _ => (String::new(), ""),
        };
        [start]
            .into_iter()
            .chain(puzzles.iter().map(|puzzle| self.write(puzzle)))
            .chain([end.to_owned()])
            .collect()
    }

    fn write(self, puzzle: &Puzzle) -> String {
        let (cells, side) = (puzzle.givens(), puzzle.layout().side());
        let rows: Vec<&[u8]> = cells.chunks(side).collect();
        let bare = |cells: &[u8]| format!("{cells:?}").replace(['[', ']', ' '], "");
        match self {
            Self::Written(format) => {
                let mut out = Vec::new();
                Writer::new(format).write_puzzle(&mut out, puzzle.view(), None, &[]);
                String::from_utf8(out).unwrap()
            }
            Self::Rows => {
                rows.iter().map(|row| bare(row).replace(',', "") + "\n").collect::<String>() + "\n"
            }
            Self::Nested => format!("{rows:?},\n"),
            Self::Xml => format!("<p>{puzzle}</p>\n"),
            Self::Triples => {
                let givens = cells.iter().enumerate().filter(|(_, digit)| **digit != 0);
                let facts = givens.map(|(cell, digit)| {
                    format!("at({},{},{digit}).\n", cell / 9 + 1, cell % 9 + 1)
                });
                facts.collect::<String>() + "\n"
            }
            Self::CellColumns => format!("a,{}\n", bare(cells)),
            Self::Labelled => format!("puzzle: {puzzle}\nLevel: easy\n"),
        }
    }
}

/// Part of a Latin square, with so many cells in a hundred given.
fn puzzle(side: usize, percent: usize, seed: u64) -> Puzzle {
    let random = &mut Random::new(seed);
    crate::properties::puzzle(random, &Layout::with_side(side).unwrap(), percent)
}

/// Collections both shorter and longer than the opening, after which other threads take over.
fn classics() -> impl Strategy<Value = Vec<Puzzle>> {
    let one = || any::<u64>().prop_map(|seed| puzzle(9, 45, seed));
    prop_oneof![3 => vec(one(), 2..5), 1 => vec(one(), 25..30)]
}

/// A pipe that delivers each of these many bytes in turn.
struct Pipe<'a>(&'a [u8], std::iter::Cycle<std::slice::Iter<'a, usize>>);

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(*self.1.next().unwrap());
        self.0.read(&mut buffer[..length])
    }
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Everything {
    pub(crate) records: Vec<Record>,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) fault: Option<String>,
}

pub(crate) fn everything(input: impl Read) -> Everything {
    let mut all = Everything::default();
    let read = || {
        let mut reader = Reader::new(input, &ReadOptions::new())?;
        let (mut chunk, mut records) = (Chunk::new(), Records::new());
        while reader.read_chunk(&mut chunk)? {
            chunk.parse_into(&mut records);
            all.records.extend(records.iter().map(|record| record.to_record()));
            all.warnings.extend_from_slice(records.warnings());
        }
        Ok::<(), nonet_formats::ReadError>(())
    };
    all.fault = read().err().map(|fault| format!("{:?}: {fault}", fault.line()));
    all
}

const SCRAPS: &[&str] = &[
    "",
    "\n",
    "\r\n",
    "\n\n",
    "\"",
    ",",
    "|",
    " ",
    "[",
    "}",
    "#",
    "é",
    "0",
    "<",
    "\n1\n",
    "\n1.....1.........\n",
    "\nSee you soon.\n",
];

/// Each rule's name and value, and what it becomes if it is one of ours.
const RULES: &[(&str, &str, Option<Rule>)] = &[
    ("diagonals", "true", Some(Rule::X)),
    ("isHyper", "true", Some(Rule::Windoku)),
    ("variant", "windoku", Some(Rule::Windoku)),
    ("knights_move", "true", None),
    ("anti_king", "1", Some(Rule::AntiKing)),
    ("cages", "[[3]]", None),
    ("no_adj_consec", "true", None),
    ("Thermos", "[[0]]", None),
    ("diagonal+", "true", None),
    ("type", "killer", None),
    ("rules", "frobnicate", None),
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_same_bytes_give_the_same_records(
        family in families(),
        puzzles in classics(),
        edits in vec((any::<Index>(), select(&[0usize, 1, 17, 65][..]), select(SCRAPS)), 0..4),
        reads in vec(1..200usize, 1..5),
    ) {
        let mut text = family.pieces(&puzzles).concat().into_bytes();
        for (at, length, scrap) in edits {
            let at = at.index(text.len() + 1);
            text.splice(at..text.len().min(at + length), scrap.bytes());
        }
        let piped = everything(Pipe(&text, reads.iter().cycle()));
        prop_assert_eq!(everything(&text[..]), piped, "{}", String::from_utf8_lossy(&text));
    }

    #[test]
    fn damage_to_one_puzzle_invents_nothing_and_hides_nothing(
        family in families(),
        puzzles in classics(),
        (victim, at) in any::<(Index, Index)>(),
        kept in proptest::option::of(prop_oneof![select(&[16usize, 25, 49, 64][..]), 8..81usize]),
    ) {
        let (mut pieces, victim) = (family.pieces(&puzzles), victim.index(puzzles.len()));
        let (piece, line) = (&mut pieces[victim + 1], puzzles[victim].to_string());
        match kept.filter(|_| piece.contains(&line)) {
            Some(kept) => *piece = piece.replace(&line, &line[..kept]),
            None => {
                let skipped = if matches!(family, Family::Written(Format::Satdoku)) { 2 } else { 0 };
                let digits = piece.match_indices(|c: char| c.is_ascii_digit()).skip(skipped);
                let at = *at.get(&Vec::from_iter(digits.map(|(at, _)| at)));
                piece.replace_range(at..=at, "$");
            }
        }
        let text = pieces.concat();
        let read = everything(text.as_bytes());
        prop_assert_eq!((read.records.len(), &read.fault), (puzzles.len(), &None), "{}", text);
        for (index, record) in read.records.iter().enumerate() {
            let is_doubted = read.warnings.iter().any(|warning| warning.line() == record.line());
            if index == victim {
                prop_assert!(record.puzzle().is_err() || is_doubted, "{}", text);
            } else {
                prop_assert_eq!(record.puzzle(), Ok(&puzzles[index]), "{}", text);
            }
        }
    }

    #[test]
    fn stray_numbers_and_prose_are_no_puzzles(lines in vec("[1-9]|[0-9]{2,3}|-?[1-9]{3} -[1-9]{3} 0|[A-Z][a-z]{1,8}( [a-z]{2,9}){2,6}|", 1..3)) {
        let read = everything(lines.join("\n").as_bytes());
        prop_assert!(read.records.iter().all(|record| record.puzzle().is_err()), "{:?}", read);
    }

    #[test]
    fn a_rule_is_applied_or_refused_by_name(
        (name, value, rule) in select(RULES),
        shape in 0..7usize,
        comes_first in any::<bool>(),
        count in select(&[1usize, 30][..]),
    ) {
        let both = |rule: String, puzzle: String, between: &str| {
            if comes_first { [rule, puzzle] } else { [puzzle, rule] }.join(between)
        };
        let quoted = if value.contains(char::is_alphabetic) && value != "true" { format!("{value:?}") } else { value.to_owned() };
        let (member, puzzle) = (format!("{name:?}: {quoted}"), format!("\"puzzle\": {PUZZLE:?}"));
        let text = match shape {
            0 => both(name.into(), "puzzle".into(), ",") + &("\n".to_owned() + &both(value.into(), PUZZLE.into(), ",")).repeat(count),
            1 => format!("{{{}}}\n", both(member, puzzle, ", ")).repeat(count),
            2 => format!("{{{}}}\n", both(format!("\"options\": {{{member}}}"), puzzle, ", ")).repeat(count),
            3 => format!("{{{}}}", both(member, format!("\"set\": [{}]", format!("{{{puzzle}}},").repeat(count)), ", ")),
            4 => format!("<a>{}</a>", format!("<game {}/>", both(format!("{name}='{value}'"), format!("data='{PUZZLE}'"), " ")).repeat(count)),
            5 => format!("<a>{}</a>", both(format!("<{name}>{value}</{name}>"), format!("<grid>{PUZZLE}</grid>").repeat(count), "")),
            // Among titles, an unknown name is just another.
            _ if name == "no_adj_consec" => return Ok(()),
            _ => format!("{name}: {value}\n{}", format!("{PUZZLE}\n").repeat(count)),
        };
        let records = everything(text.as_bytes()).records;
        prop_assert_eq!(records.len(), count, "{}", text);
        for record in records {
            match record.puzzle() {
                Ok(puzzle) => prop_assert!(rule.is_some_and(|rule| puzzle.layout().rules() == [rule]), "{}", text),
                Err(Unreadable::UnknownRule { name: named, .. }) => {
                    prop_assert!(named.to_lowercase().contains(&name.to_lowercase()) || named == value, "{}", text);
                    prop_assert!(rule.is_none(), "{}", text);
                }
                Err(other) => prop_assert!(false, "{} in {}", other, text),
            }
        }
    }

    #[test]
    fn mixed_sizes_and_empty_grids_read_back(
        format in select(Format::ALL),
        shapes in vec((prop_oneof![4..=16usize, Just(4), Just(9), Just(25)], select(&[0usize, 4, 40, 100][..]), any::<u64>()), 1..5),
    ) {
        let puzzles = Vec::from_iter(shapes.into_iter().map(|(side, percent, seed)| puzzle(side, percent, seed)));
        let text = Family::Written(format).pieces(&puzzles).concat();
        let read = everything(text.as_bytes()).records;
        let read = Vec::from_iter(read.iter().map(|record| record.puzzle().map(Puzzle::givens)));
        prop_assert_eq!(read, Vec::from_iter(puzzles.iter().map(|puzzle| Ok(puzzle.givens()))), "{}", text);
    }
}

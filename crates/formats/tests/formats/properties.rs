//! Seeded round trips, and mangled input.

use crate::support::*;
use nonet_formats::grid::{Alphabet, BoxShape, DigitSet, Layout, Puzzle, Random, Rule};
use nonet_formats::{
    Columns, Format, InputFormat, Losses, ReadOptions, Reader, SingleReader, Value, Writer,
};

fn layout(random: &mut Random, side: usize) -> Layout {
    let divisors: Vec<usize> = (1..=side).filter(|&d| side.is_multiple_of(d)).collect();
    let mut divisor = || divisors[random.below(divisors.len())];
    let shape = BoxShape::new(divisor(), divisor());
    let builder = match random.below(8) {
        0 => Layout::builder(side).boxes(shape),
        1 => Layout::builder(side).rule(Rule::X),
        2 => Layout::builder(side).regions((0..side * side).map(|cell| (cell + 1) / side % side)),
        _ => Layout::builder(side),
    };
    builder.build().or(Layout::with_side(side)).unwrap()
}

/// Part of a Latin square, with so many cells in a hundred given.
pub(crate) fn puzzle(random: &mut Random, layout: &Layout, percent: usize) -> Puzzle {
    let side = layout.side();
    let [rows, columns, digits] = [(); 3].map(|()| random.permutation(side));
    let cell = |cell: usize| {
        let digit = digits[(rows[cell / side] + columns[cell % side]) % side] as u8 + 1;
        if random.below(100) < percent { digit } else { 0 }
    };
    Puzzle::new(layout.clone(), (0..side * side).map(cell).collect::<Vec<u8>>()).unwrap()
}

fn with_marks(random: &mut Random, puzzle: &Puzzle) -> Puzzle {
    let side = puzzle.layout().side();
    let marks = puzzle.givens().iter().map(|&digit| match digit {
        0 => (1..=side as u8).filter(|&digit| digit <= 2 || random.below(2) == 0).collect(),
        _ => DigitSet::single(digit),
    });
    Puzzle::from_marks(puzzle.layout().clone(), marks.collect::<Vec<_>>()).unwrap()
}

fn alphabet(random: &mut Random, side: usize) -> Option<Alphabet> {
    let symbols = [
        "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        "",
    ];
    symbols[if side > 9 { random.below(4) } else { 0 }].get(..side)?.parse().ok()
}

/// Writes a status word for each `None`.
fn write(
    format: Format,
    puzzles: &[Option<Puzzle>],
    alphabet: Option<&Alphabet>,
    adds: bool,
) -> (Vec<u8>, Losses) {
    let columns = puzzles
        .iter()
        .flatten()
        .fold(Columns::default(), |columns, p| columns.with_layout(p.layout()));
    let added: &[&str] = if adds { &["solution", "status", "ns"] } else { &[] };
    let writer = Writer::new(format).columns(columns, added);
    let (mut out, mut losses) = (Vec::new(), Losses::NONE);
    writer.write_header(&mut out);
    for puzzle in puzzles {
        let Some(puzzle) = puzzle else {
            writer.write_word(&mut out, "unsolvable");
            continue;
        };
        let full: Vec<u8> = puzzle.givens().iter().map(|&digit| digit.max(1)).collect();
        let values = [Value::Grid(&full), "a, \"b\"\nc".into(), 1.5.into()];
        losses |= writer.write_puzzle(&mut out, puzzle.view(), alphabet, &values[..added.len()]);
    }
    (out, losses)
}

#[test]
fn what_is_written_reads_back_but_for_the_reported_losses() {
    let mut faults = Vec::new();
    for seed in 0..300 {
        let random = &mut Random::new(seed);
        let side = match seed {
            0 => 121,
            1..6 => [49, 64, 81, 100, 37][seed as usize - 1],
            _ if seed % 2 == 0 => [4, 6, 9, 9, 16][random.below(5)],
            _ => 2 + random.below(35),
        };
        let (layout, alphabet) = (layout(random, side), alphabet(random, side));
        let percent = [0, 30, 60, 100][random.below(4)];
        let has_marks = (4..=16).contains(&side) && percent < 100 && random.below(6) == 0;
        let mut written: Vec<Option<Puzzle>> = (0..if side > 36 { 1 } else { 1 + random.below(3) })
            .map(|_| puzzle(&mut Random::new(random.bits()), &layout, percent))
            .map(|puzzle| {
                Some(if has_marks { with_marks(&mut Random::new(seed), &puzzle) } else { puzzle })
            })
            .collect();
        if random.below(3) == 0 {
            written.insert(random.below(written.len() + 1), None);
        }
        for &format in Format::ALL {
            let (text, losses) = write(format, &written, alphabet.as_ref(), seed % 3 == 0);
            let mut options = ReadOptions::new();
            if losses.contains(Losses::ALPHABET) {
                options = options.symbols(alphabet.clone());
            }
            // A 2×2 or 3×3 on one line is also a row of a 4×4 or 9×9.
            if side < 4 && matches!(format, Format::Line | Format::Numbers) {
                options = options.format(InputFormat::Line);
            }
            let read = try_read(&text[..], &options).unwrap_or_default();
            let is_same = |(record, written): (&nonet_formats::Record, &Option<Puzzle>)| match (
                record.puzzle().ok(),
                written,
            ) {
                (Some(read), Some(written)) if losses.is_empty() => read == written,
                (read, written) => read.map(Puzzle::givens) == written.as_ref().map(Puzzle::givens),
            };
            if read.len() != written.len() || !read.iter().zip(&written).all(is_same) {
                let start = String::from_utf8_lossy(&text[..text.len().min(200)]).into_owned();
                let causes: Vec<_> = read
                    .iter()
                    .map(|record| record.puzzle().map(|p| p.layout().to_string()))
                    .collect();
                faults.push(format!("seed {seed}, {layout} as {format}: {causes:?}\n{start}"));
            }
        }
    }
    assert!(
        faults.is_empty(),
        "{} faults\n{}",
        faults.len(),
        faults[..faults.len().min(25)].join("\n")
    );
}

#[test]
fn mangling_one_puzzle_leaves_the_others_and_never_shifts_a_cell() {
    for seed in 0..1500 {
        let random = &mut Random::new(seed);
        let format = Format::ALL[random.below(Format::ALL.len())];
        let written: Vec<_> =
            (0..5).map(|_| Some(puzzle(random, &Layout::classic(), 40))).collect();
        let victim = random.below(5);
        let offset = |count: usize| write(format, &written[..count], None, false).0.len();
        let (mut text, _) = write(format, &written, None, false);
        let start = offset(victim) + if format == Format::Satdoku { 4 } else { 0 };
        let cells: Vec<usize> = (start..offset(victim + 1))
            .filter(|&at| text[at].is_ascii_digit() || text[at] == b'.')
            .collect();
        let at = cells[random.below(cells.len())];
        match random.below(3) {
            0 if format != Format::Numbers => drop(text.remove(at)),
            1 if format != Format::Numbers => text.insert(at, b'.'),
            _ => text[at] = b"?Z\0$"[random.below(4)],
        }
        let read = try_read(&text[..], &ReadOptions::new()).unwrap();
        let read: Vec<Option<Puzzle>> =
            read.into_iter().map(|record| record.into_puzzle().ok()).collect();
        let mut expected = written;
        // Two dots together are still one blank in a drawing.
        expected[victim].take_if(|_| format != Format::Grid || read[victim].is_none());
        assert!(read == expected, "seed {seed}:\n{}", String::from_utf8_lossy(&text));
    }
}

#[test]
fn no_mangling_panics_and_every_message_is_safe_to_print() {
    for seed in 0..1500 {
        let random = &mut Random::new(seed);
        let side = [4, 6, 9, 12][random.below(4)];
        let layout = layout(random, side);
        let written: Vec<_> = (0..2).map(|_| Some(puzzle(random, &layout, 40))).collect();
        let (mut text, _) =
            write(Format::ALL[random.below(Format::ALL.len())], &written, None, true);
        for _ in 0..=random.below(8) {
            let at = random.below(text.len());
            let end = text.len().min(at + [0, 1, 1, 30][random.below(4)]).max(at);
            let pieces =
                ["\n", "\r", "\"", ",", "|", " ", "[", "}", "#", "é", "\x1b", "0", "-1", "<", "\t"];
            text.splice(at..end, pieces[random.below(pieces.len())].bytes());
        }
        let messages = match try_read(Trickle(&text, 1 + random.below(500)), &ReadOptions::new()) {
            Ok(records) => {
                records.iter().filter_map(|r| Some(r.puzzle().err()?.to_string())).collect()
            }
            Err(error) => vec![error.to_string()],
        };
        assert!(!messages.concat().contains(char::is_control), "seed {seed}: {messages:?}");
    }
}

#[test]
fn a_plain_line_alone_reads_as_it_does_in_a_file() {
    let (single, random) = (SingleReader::new(ReadOptions::new()), &mut Random::new(22));
    for _ in 0..2000 {
        let side = [4, 6, 8, 9][random.below(4)];
        let percent = [0, 3, 30, 100][random.below(4)];
        let puzzle = puzzle(random, &Layout::with_side(side).unwrap(), percent);
        let line = puzzle.to_string().replace('.', [".", "0"][random.below(2)]);
        let (plain, alphabet) = single.read_plain(&line).expect(&line);
        assert_eq!(plain, puzzle);
        let mut records = Reader::new(line.as_bytes(), single.options()).expect(&line).records();
        let record = records.next().unwrap().unwrap();
        assert_eq!((record.puzzle(), record.alphabet()), (Ok(&plain), Some(alphabet)), "{line}");
    }
}

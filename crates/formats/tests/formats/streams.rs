//! Encodings, pipes and limits.

use crate::support::*;
use flate2::{Compression, write::GzEncoder};
use nonet_formats::{Chunk, Format, ReadError, ReadOptions, Reader, Records};
use std::io::{self, Read, Write};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = ["# 😀", PUZZLE, "", "12345", PUZZLE].join(line_end);
        let marked = format!("\u{FEFF}{text}");
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        let inputs = [
            text.clone().into_bytes(),
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            text.replace('😀', "é").chars().map(|latin1| latin1 as u8).collect(),
        ];
        for input in inputs {
            let (front, back) = input.split_at(100);
            for input in
                [gzip(&input), [gzip(front), gzip(back), vec![0; 50]].concat(), input.clone()]
            {
                assert_outcomes(input, &[PUZZLE, "4: found 5 cells", PUZZLE]);
            }
        }
    }
}

#[test]
fn utf16_with_no_byte_order_mark_is_refused() {
    let bytes = Vec::from_iter(PUZZLE.encode_utf16().flat_map(u16::to_le_bytes));
    assert!(matches!(try_read(&bytes[..], &ReadOptions::new()), Err(ReadError::NotText { .. })));
}

#[test]
fn blanks_and_frames_may_be_in_latin_1() {
    let table = format!("author,puzzle\nMüller,{}", PUZZLE.replace('.', "·"));
    let styles = [("·", ""), ("·", " "), (".", "\u{A0}"), ("0", " ¦ ")];
    let drawings = styles.map(|(blank, between)| rows(blank, between).join("\n"));
    for text in drawings.into_iter().chain([PUZZLE.replace('.', "·"), table]) {
        assert_outcomes(Vec::from_iter(text.chars().map(|latin1| latin1 as u8)), &[PUZZLE]);
    }
}

#[test]
fn accents_in_latin_1_are_kept() {
    for (before, after) in [
        ("puzzle,note\n#,", "\n"),
        ("# ", "\n"),
        ("{\"puzzle\":\"#\",\"note\":\"", "\"}\n"),
        ("<game data='#' note='", "'/>\n"),
    ] {
        let before = before.replace('#', PUZZLE);
        let input = [before.as_bytes(), b"caf\xE9 \x80 \x9C", after.as_bytes()].concat();
        let (json, _) = convert(&input, &ReadOptions::new(), Format::Json);
        assert!(json.contains(r#""note":"café € œ""#), "{json}");
    }
}

#[test]
fn a_cut_archive_is_an_error() {
    let packed = gzip(format!("{PUZZLE}\n").repeat(50).as_bytes());
    assert_outcomes(&packed[..packed.len() - 10], &["cannot unpack the gzip data"]);
}

/// A pipe whose writer has stalled.
struct Stalled;

impl Read for Stalled {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waited for more although a record was at hand")
    }
}

#[test]
fn a_record_at_hand_is_delivered_without_waiting() {
    let inputs = [
        format!("{PUZZLE}\n"),
        format!("{PUZZLE}\r"),
        format!("{}\n", &PUZZLE[1..]),
        format!("100\n{PUZZLE}\n53.."),
        format!("id,puzzle\n\"1\",{PUZZLE}\n"),
        format!("{{\"puzzle\": \"{PUZZLE}\"}}\n"),
        format!("9 3\n{}\n", rows(".", ",").join(",")),
        rows("0", ",").join(",") + "\n",
        rows("0", " ").join("\n") + "\n\n",
        "1..4.4.....1.1..\n".to_owned(),
    ];
    for input in inputs {
        let reader = Reader::new(input.as_bytes().chain(Stalled), &ReadOptions::new()).unwrap();
        assert!(reader.records().next().unwrap().is_ok());
    }
}

#[test]
fn line_numbers_and_runs_hold_across_reused_chunks() {
    let line = |number: u64| match number % 1000 {
        0 => "# remark\n".to_owned(),
        1 => format!("{PUZZLE} note\r\n"),
        500 => "bad\n".to_owned(),
        700 => format!(" {PUZZLE}\n"),
        _ => format!("{PUZZLE}\n"),
    };
    let text: String = (1..=20_000).map(line).collect();
    let mut reader = Reader::new(text.as_bytes(), &ReadOptions::new()).unwrap();
    let (mut chunk, mut records, mut seen) = (Chunk::new(), Records::new(), Vec::new());
    while reader.read_chunk(&mut chunk).unwrap() {
        std::thread::scope(|scope| drop(scope.spawn(|| chunk.parse_into(&mut records))));
        assert!(records.runs().len() <= 9);
        for (index, record) in records.iter().enumerate() {
            assert_eq!(records.get(index).unwrap().line(), record.line());
            seen.push((record.line(), record.puzzle().is_ok(), record.columns().len()));
        }
    }
    let expected = (1..=20_000)
        .filter(|n| n % 1000 != 0)
        .map(|n| (n, n % 1000 != 500, usize::from(n % 1000 == 1)));
    assert!(seen.into_iter().eq(expected));
}

#[test]
fn endless_and_binary_inputs_are_refused() {
    let fault = |start: &str, byte: u8| {
        try_read(start.as_bytes().chain(io::repeat(byte)), &ReadOptions::new()).unwrap_err()
    };
    assert!(matches!(fault("", b'1'), ReadError::LineTooLong { line: 1, .. }));
    assert!(matches!(fault(&format!("{PUZZLE}\n"), b'.'), ReadError::LineTooLong { line: 2, .. }));
    assert!(matches!(fault("[\"", b'a'), ReadError::LineTooLong { .. }));
    assert!(matches!(fault("<a b='", b'a'), ReadError::LineTooLong { .. }));
    assert!(matches!(fault("", b'['), ReadError::TooDeep { .. }));
    assert!(matches!(fault(&"{\"a\":".repeat(100), b' '), ReadError::TooDeep { .. }));
    assert!(matches!(fault(&"<a>".repeat(100), b' '), ReadError::TooDeep { .. }));
    assert!(matches!(
        fault(&format!("[[{}", "0,".repeat(1 << 20)), b' '),
        ReadError::RecordTooLarge { .. }
    ));
    assert!(matches!(fault("", 0), ReadError::NotText { .. }));
    assert!(matches!(fault("%PDF-", b'a'), ReadError::NotText { .. }));
}

#[test]
fn short_lines_end_the_search_for_a_format_but_comments_may_go_on() {
    let after =
        |line: &str| try_read((line.repeat(40_000) + PUZZLE).as_bytes(), &ReadOptions::new());
    assert!(matches!(after("?\n"), Err(ReadError::NoPuzzle)));
    assert_eq!(after("#\n").unwrap()[0].line(), 40_001);
}

#[test]
fn the_chunks_of_an_input_share_one_layout() {
    let text = (["0"; 100 * 100].join(",") + "\n").repeat(40);
    let records = Reader::new(text.as_bytes(), &ReadOptions::new()).unwrap().records();
    let puzzles: Vec<_> = records.map(|record| record.unwrap().into_puzzle().unwrap()).collect();
    assert_eq!(puzzles.len(), 40);
    let first = puzzles[0].layout().houses();
    assert!(puzzles.iter().all(|puzzle| std::ptr::eq(puzzle.layout().houses(), first)));
}

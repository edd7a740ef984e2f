//! Reads any bytes, and writes what it found in every format.
//!
//! Nothing may panic, no message may act on a terminal, and a slow pipe must give the same
//! records. A puzzle that is written with no reported loss must read back the same.

#![no_main]

use libfuzzer_sys::fuzz_target;
use nonet_formats::grid::{Alphabet, BoxShape, Puzzle};
use nonet_formats::short_killer;
use nonet_formats::{
    Chunk, Columns, Format, InputFormat, ReadError, ReadOptions, Reader, Record, RecordView,
    Records, Verdict, Writer,
};
use std::io::{self, Read};

/// A pipe that delivers so many bytes at a time.
struct Pipe<'a>(&'a [u8], usize);

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.1.min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

/// Text leaves everything to detection, so that any puzzle file is a seed. A last byte past ASCII
/// picks options.
fn options(last: u8) -> ReadOptions {
    let options = ReadOptions::new().constraints(last != 0x8D);
    match last {
        0x80..=0x87 => options.format(InputFormat::ALL[usize::from(last - 0x80)]),
        0x88 => options.symbols(Alphabet::standard(16)),
        0x89 => options.symbols("#x:\"".parse::<Alphabet>().ok()),
        0x8A => options.column("2".to_owned()),
        0x8B => options.column("a".to_owned()),
        0x8C => options.boxes(BoxShape::new(2, 2)),
        0x8E => options.ignore_unknown(true),
        0x8F => options.judge(|puzzle, _| Verdict::Unique(puzzle.givens().to_vec())),
        _ => options,
    }
}

fn read(text: &[u8], options: &ReadOptions) -> Result<(), ReadError> {
    let mut reader = Reader::new(text, options)?;
    let format = Format::ALL[text.len() % Format::ALL.len()];
    let writer = Writer::new(format).columns(reader.columns(), &["status"]);
    let (mut chunk, mut records, mut count) = (Chunk::new(), Records::new(), 0);
    while reader.read_chunk(&mut chunk)? {
        let most = chunk.max_records();
        chunk.parse_into(&mut records);
        assert!(records.len() <= most && records.iter().count() == records.len());
        for record in records.iter() {
            writer.write_record(&mut Vec::new(), record, &["done".into()]);
            record.to_record();
            match record.puzzle() {
                Ok(_) if count < 2 => check_round_trip(record, format),
                Ok(_) => {}
                Err(cause) => assert!(!cause.to_string().contains(char::is_control), "{cause:?}"),
            }
            count += 1;
        }
    }
    assert!(count > 0, "an input with no record must be an error");
    Ok(())
}

/// The records and then the fault, if there is one, when so many bytes arrive at a time.
fn outcomes(text: &[u8], size: usize, options: &ReadOptions) -> Vec<Result<Record, String>> {
    match Reader::new(Pipe(text, size), options) {
        Ok(reader) => {
            reader.records().map(|read| read.map_err(|error| error.to_string())).collect()
        }
        Err(error) => vec![Err(error.to_string())],
    }
}

/// Whether a rule or a solution arrives after its puzzle was handed on. Only then may the pace of a
/// pipe matter, and the reader must say so.
fn has_late_line(text: &[u8], size: usize, options: &ReadOptions) -> bool {
    let Ok(mut reader) = Reader::new(Pipe(text, size), options) else { return false };
    let (mut chunk, mut records, mut messages) = (Chunk::new(), Records::new(), Vec::new());
    while let Ok(true) = reader.read_chunk(&mut chunk) {
        chunk.parse_into(&mut records);
        messages.extend(records.warnings().iter().map(ToString::to_string));
        messages.extend(records.iter().filter_map(|one| Some(one.puzzle().err()?.to_string())));
    }
    messages.iter().any(|text| text.contains("arrived after") || text.contains("put it before"))
}

fn check_round_trip(record: RecordView<'_>, format: Format) {
    // Smaller grids on one line cannot be told from rows.
    let Some(puzzle) = record.puzzle().ok().filter(|puzzle| puzzle.layout().side() >= 4) else {
        return;
    };
    let writer = Writer::new(format).columns(Columns::default().with_layout(puzzle.layout()), &[]);
    let mut text = Vec::new();
    writer.write_header(&mut text);
    if writer.write_puzzle(&mut text, puzzle, record.alphabet(), &[]).is_empty() {
        let reader = Reader::new(&text[..], &options(0));
        let read: Vec<Puzzle> = (reader.into_iter().flat_map(Reader::records).flatten())
            .filter_map(|record| record.into_puzzle().ok())
            .collect();
        // The short format lists a killer's cages in an order of its own.
        let short =
            short_killer::write(puzzle).filter(|_| matches!(format, Format::Auto | Format::Line));
        let expected = short.map_or(puzzle.to_puzzle(), |text| short_killer::read(&text).unwrap());
        assert!(read == [expected], "{}", String::from_utf8_lossy(&text));
    }
}

/// The reader turns a panic in a container's library into an error, so only others end the run.
fn allow_library_panics() {
    let abort = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let is_container_thread = std::thread::current().name() == Some("container");
        if !is_container_thread || panic.location().is_some_and(|at| at.file().contains("crates/formats")) {
            abort(panic);
        }
    }));
}

fuzz_target!(init: allow_library_panics(), |data: &[u8]| {
    let (text, options) = match data.split_last() {
        Some((&last, text)) if !last.is_ascii() => (text, options(last)),
        _ => (data, options(0)),
    };
    if let Err(error) = read(text, &options) {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
    // How much of a damaged container is unpacked before its fault is up to the library.
    if ![&b"\x1F\x8B"[..], b"PK", b"PAR1"].iter().any(|start| text.starts_with(start)) {
        let size = 1 + text.len() % 97;
        let piped = outcomes(text, size, &options);
        assert!(
            piped == outcomes(text, usize::MAX, &options) || has_late_line(text, size, &options)
        );
    }
});

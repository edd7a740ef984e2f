use nonet_formats::grid::Puzzle;
use nonet_formats::{
    Chunk, Format, Losses, ReadError, ReadOptions, Reader, Record, Records, Value, Verdict, Writer,
};
use nonet_strategy::conformance::oracle_solutions;
use std::io::{self, Read};

/// Options with a judge, which suits small puzzles.
pub(crate) fn judged() -> ReadOptions {
    ReadOptions::new().judge(|puzzle, _| match &oracle_solutions(puzzle, 2)[..] {
        [] => Verdict::Unsolvable,
        [only] => Verdict::Unique(only.clone()),
        _ => Verdict::Multiple,
    })
}

pub(crate) fn try_read(input: impl Read, options: &ReadOptions) -> Result<Vec<Record>, ReadError> {
    Reader::new(input, options)?.records().collect()
}

/// The whole input in `format`, as `nonet convert` writes it.
pub(crate) fn convert(input: &[u8], options: &ReadOptions, format: Format) -> (String, Losses) {
    convert_adding(input, options, format, &[])
}

pub(crate) fn convert_adding(
    input: &[u8],
    options: &ReadOptions,
    format: Format,
    added: &[(&str, Value<'_>)],
) -> (String, Losses) {
    let (names, values): (Vec<&str>, Vec<Value<'_>>) = added.iter().cloned().unzip();
    let mut reader = Reader::new(input, options).unwrap();
    let writer = Writer::new(format).columns(reader.columns(), &names);
    let (mut chunk, mut records) = (Chunk::new(), Records::new());
    let (mut out, mut losses) = (Vec::new(), Losses::NONE);
    writer.write_header(&mut out);
    while reader.read_chunk(&mut chunk).unwrap() {
        let most = chunk.max_records();
        chunk.parse_into(&mut records);
        assert!(records.len() <= most);
        for record in records.iter() {
            losses |= writer.write_record(&mut out, record, &values);
        }
    }
    (String::from_utf8(out).unwrap(), losses)
}

/// The puzzles of an input that has no fault.
#[track_caller]
pub(crate) fn puzzles_with(input: impl AsRef<[u8]>, options: &ReadOptions) -> Vec<Puzzle> {
    let input = input.as_ref();
    let shown = || String::from_utf8_lossy(&input[..input.len().min(3000)]);
    let records =
        try_read(input, options).unwrap_or_else(|error| panic!("{error} in\n{}", shown()));
    let puzzle = |record: Record| {
        let line = record.line();
        record.into_puzzle().unwrap_or_else(|cause| panic!("{line}: {cause} in\n{}", shown()))
    };
    records.into_iter().map(puzzle).collect()
}

#[track_caller]
pub(crate) fn puzzles(input: impl AsRef<[u8]>) -> Vec<Puzzle> {
    puzzles_with(input, &ReadOptions::new())
}

/// A pipe that delivers so many bytes at a time.
pub(crate) struct Trickle<'a>(pub(crate) &'a [u8], pub(crate) usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.1.min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

/// A puzzle of this project's own making, with every digit among its givens.
pub(crate) const PUZZLE: &str =
    "..3.5.7..4..7..12..8..2.4.62.4..7.9..6.8..2..8..2.4.673..6..9.2..89...4.9.2..5..8";
pub(crate) const SOLUTION: &str =
    "123456789456789123789123456234567891567891234891234567345678912678912345912345678";

/// [`PUZZLE`]'s rows, with `blank` for a blank and `between` between cells.
pub(crate) fn rows(blank: &str, between: &str) -> Vec<String> {
    let cell =
        |&byte: &u8| if byte == b'.' { blank.to_owned() } else { char::from(byte).to_string() };
    let row = |row: &[u8]| row.iter().map(cell).collect::<Vec<_>>().join(between);
    PUZZLE.as_bytes().chunks(9).map(row).collect()
}

/// Each record as its puzzle or as `LINE: cause`, or else the input's fault. It checks that a slow
/// pipe gives the same.
#[track_caller]
pub(crate) fn outcomes_with(input: impl AsRef<[u8]>, options: &ReadOptions) -> Vec<String> {
    let describe = |records: Result<Vec<Record>, ReadError>| match records {
        Ok(records) => (records.iter())
            .map(|record| match record.puzzle() {
                Ok(puzzle) => puzzle.to_string(),
                Err(cause) => format!("{}: {cause}", record.line()),
            })
            .collect(),
        Err(error) => vec![error.to_string()],
    };
    let whole = describe(try_read(input.as_ref(), options));
    let trickled = describe(try_read(Trickle(input.as_ref(), 5), options));
    assert_eq!(whole, trickled, "in\n{}", String::from_utf8_lossy(input.as_ref()));
    whole
}

#[track_caller]
pub(crate) fn outcomes(input: impl AsRef<[u8]>) -> Vec<String> {
    outcomes_with(input, &ReadOptions::new())
}

/// Checks that each text is [`PUZZLE`], `count` times. It reports all that are not.
#[track_caller]
pub(crate) fn assert_all_read(count: usize, texts: &[String]) {
    let faults = texts
        .iter()
        .map(|text| (text, outcomes(text)))
        .filter(|(_, read)| *read != vec![PUZZLE; count]);
    let faults: Vec<String> = faults.map(|(text, read)| format!("{text}\n=> {read:?}")).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

/// Checks that the outcomes contain the `expected` texts, one each.
#[track_caller]
pub(crate) fn assert_outcomes(input: impl AsRef<[u8]>, expected: &[&str]) {
    let found = outcomes(&input);
    let fits = found.len() == expected.len()
        && found.iter().zip(expected).all(|(found, part)| found.contains(part));
    assert!(fits, "{found:#?} in\n{}", String::from_utf8_lossy(input.as_ref()));
}

use crate::args::{FormatArg, StrategyArg, TimeoutArg, format_parser};
use crate::stream::{Prints, Stream, StreamArgs};
use anyhow::Result;
use nonet::formats::Format;
use nonet_jobs::candidates;
use nonet_jobs::output::FileFormat;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Prints a grid a puzzle, or one of unsolvable, invalid, unreadable, unsupported and error. --timeout bounds \
all of a puzzle's searches together. A candidate that is undecided by then is shown with a ?.

Examples:
  nonet candidates --puzzle 12..3...........
  nonet candidates --unique --puzzle 12..34..21..4...
  nonet candidates --format line --timeout 2s multiple -o marks.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Candidates {
    #[command(flatten)]
    strategy: StrategyArg,

    /// Mark with a * each candidate that would make the puzzle unique if it were given
    #[arg(long)]
    unique: bool,

    /// How to write the candidates. grid is a drawing in text, and line has a place for each digit of
    /// each cell. csv, tsv, json (an object a line) and parquet add that line to the input's columns
    /// [default: by the name given to -o, or else grid]
    #[arg(long, ignore_case = true, value_parser = format_parser(has_room))]
    format: Option<FileFormat>,

    #[command(flatten)]
    timeout: TimeoutArg,
    #[command(flatten)]
    stream: StreamArgs,
}

fn has_room(format: &FileFormat) -> bool {
    matches!(format, FileFormat::Text(Format::Grid | Format::Line)) || format.text().is_table()
}

impl Candidates {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let as_line = self.format == Some(FileFormat::Text(Format::Line));
        Stream::new(&self.stream, Prints::Words(FormatArg { format: self.format }))
            .strategy(&self.strategy)
            .timeout(self.timeout)
            .run(&candidates::Candidates { unique: self.unique, as_line })
    }
}

use super::Destination;
use crate::args::{self, FormatArg, GridFormatArg, ThreadsArg, TimeoutArg};
use crate::input::{self, InputArgs};
use crate::output::OutputArg;
use crate::progress::Progress;
use crate::{status, terminal};
use anyhow::Result;
use nonet::draw::Booklet;
use nonet::formats::{Columns, Format, Writer};
use nonet_jobs::DEFAULT_STRATEGY;
use nonet_jobs::output::{Contents, Encoder, Encoders, FileFormat};
use nonet_jobs::print::{Print, Printer};
use nonet_jobs::source::{File, Files};
use std::process::ExitCode;

#[derive(Clone, Debug, clap::Args)]
pub(crate) struct StreamArgs {
    #[command(flatten)]
    pub(crate) output: OutputArg,
    #[command(flatten)]
    pub(crate) threads: ThreadsArg,
    #[command(flatten)]
    pub(crate) input: InputArgs,
}

/// What a command prints for a puzzle, and the format that its flags ask for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Prints<'a> {
    /// Words and numbers: a line each, unless the format is a table.
    Words(FormatArg),
    Grids(Grids, &'a GridFormatArg),
    /// Text for another program. If that is SQL, a status word is a comment.
    Code {
        is_sql: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grids {
    /// The puzzles themselves.
    Puzzles,
    /// New puzzles, which a table has beside the ones that they were made from.
    NewPuzzles,
    /// New puzzles, in a file that is shaped like the input.
    Replacements,
    Solutions,
}

#[derive(Debug)]
#[must_use]
pub(crate) struct Stream<'a> {
    args: &'a StreamArgs,
    prints: Prints<'a>,
    strategy: &'a str,
    timeout: TimeoutArg,
}

impl<'a> Stream<'a> {
    pub(crate) fn new(args: &'a StreamArgs, prints: Prints<'a>) -> Self {
        Self { args, prints, strategy: DEFAULT_STRATEGY, timeout: TimeoutArg::default() }
    }

    pub(crate) fn strategy(self, strategy: &'a impl AsRef<str>) -> Self {
        Self { strategy: strategy.as_ref(), ..self }
    }

    pub(crate) fn timeout(self, timeout: TimeoutArg) -> Self {
        Self { timeout, ..self }
    }

    pub(crate) fn run(self, job: &dyn Print) -> Result<ExitCode> {
        let strategy = nonet::strategy(self.strategy)?;
        let (sources, options) = (self.args.input.sources()?, self.args.input.read_options());
        let output = self.args.output.open()?.beside(&sources)?;
        let (choice, grids, booklet) = match self.prints {
            Prints::Words(flag) => {
                (output.format_for_words(flag.format)?, None, Booklet::default())
            }
            Prints::Code { .. } => (
                output.format_for_words(Some(FileFormat::Text(Format::Line)))?,
                None,
                Booklet::default(),
            ),
            Prints::Grids(grids, flag) => {
                let choice = output.format_for_grids(flag.format)?;
                (choice, Some(grids), flag.booklet.for_format(choice.format)?)
            }
        };
        let (is_terminal, is_like_input) =
            (output.is_terminal(), grids == Some(Grids::Replacements));
        let (needs_columns, first) =
            (is_like_input || choice.format.text().has_header(), sources[0].open()?);
        let may_draw =
            is_terminal && choice.format == FileFormat::Text(Format::Auto) && !choice.is_given;
        let (is_lone, first) = match sources.as_slice() {
            [source, ..] if needs_columns && source.size().is_none() => {
                (false, input::with_whole_start(first))
            }
            [_] if may_draw => input::peek(first, &options),
            _ => (false, first),
        };
        // Results that scroll by show their own progress.
        let progress = if is_terminal { Progress::default() } else { Progress::new("puzzles") };
        let driver = args::driver(strategy.as_ref(), self.args.threads, self.timeout, &progress);
        let mut files = Files::new(&sources, first, options)?;

        let choice =
            if is_like_input { choice.with_room_for(&files.input().columns) } else { choice };
        let format = choice.format;
        let columns = if is_like_input { Vec::new() } else { job.added_columns() };
        let writer = Writer::new(format.text())
            .terminal(is_terminal)
            .drawn(is_lone)
            .like_input(is_like_input);
        let encoders = Encoders::new(&files, format.text(), &driver.cancel, |input: Columns| {
            let input = match grids {
                Some(Grids::NewPuzzles) => {
                    input.with_plain_puzzle_name(self.args.input.picks_column())
                }
                _ => input,
            };
            Encoder::new(format, writer.clone(), input, &columns)
        });
        let contents = Contents {
            are_solutions: grids == Some(Grids::Solutions),
            booklet,
            ..Contents::default()
        };
        let mut destination =
            Destination::new(output, choice, encoders.get(files.input()), contents)?;

        let is_sql = matches!(self.prints, Prints::Code { is_sql: true });
        let printer =
            Printer { driver: &driver, encoders: &encoders, advice: status::advice, is_sql };
        let (mut has_fault, mut has_result) = (false, false);
        job.print(&printer, &mut files, &mut |printed| {
            destination.write(&printed.encoded)?;
            destination.flush()?;
            terminal::report(&printed.messages);
            has_fault |= printed.has_fault;
            has_result |= printed.has_result;
            Ok(())
        })?;
        if !has_result {
            destination.keep_old_file("got no result");
        }
        Ok(status::exit_code(destination.finish(&driver)? || has_fault))
    }
}

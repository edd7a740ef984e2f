//! Runs a command over each puzzle of its input: in parallel, in order and in constant memory.
//!
//! The command says only what to print for a puzzle. Unreadable records, messages, progress, the
//! output file and the exit status are handled here.

mod document;
mod encoder;
mod feed;
mod group;
mod printer;
mod scan;
mod sink;

pub(crate) use document::{DocumentOptions, Item};
pub(crate) use encoder::{Encoder, Encoders};
pub(crate) use group::{Entry, Group};
pub(crate) use printer::Printer;
pub(crate) use scan::{Scan, Visit};
pub(crate) use sink::{Printed, Sink};

use crate::args::{FormatArg, GridFormatArg, ThreadsArg, TimeoutArg};
use crate::input::{self, InputArgs};
use crate::output::{Output, OutputArg};
use crate::progress::Progress;
use crate::{interrupt, status};
use anyhow::Result;
use feed::{Feed, Piece, Share};
use nonet::formats::{Columns, Format, Writer};
use nonet::frontend::{FileFormat, FormatChoice};
use nonet::runner::parallel::{Outlet, pipeline};
use nonet::strategy::StatusWord;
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
pub(crate) enum Prints {
    /// Words and numbers: a line each, unless the format is a table.
    Words(FormatArg),
    /// The puzzle itself. A booklet allows so long for each solution.
    Puzzles(GridFormatArg, TimeoutArg),
    /// New puzzles, which a table has beside the ones that they were made from.
    NewPuzzles(GridFormatArg, TimeoutArg),
    /// New puzzles, in a file that is shaped like the input.
    Replacements(GridFormatArg, TimeoutArg),
    Solutions(GridFormatArg, TimeoutArg),
    /// Text for another program. If that is SQL, a status word is a comment.
    Code {
        is_sql: bool,
    },
}

impl Prints {
    fn grid_flags(self) -> Option<(GridFormatArg, TimeoutArg)> {
        match self {
            Self::Puzzles(format, timeout)
            | Self::NewPuzzles(format, timeout)
            | Self::Replacements(format, timeout)
            | Self::Solutions(format, timeout) => Some((format, timeout)),
            Self::Words(_) | Self::Code { .. } => None,
        }
    }

    fn format(self, output: &Output) -> Result<FormatChoice> {
        match (self, self.grid_flags()) {
            (_, Some((flag, _))) => output.format_for_grids(flag.format),
            (Self::Words(flag), _) => output.format_for_words(flag.format),
            _ => output.format_for_words(Some(Format::Line)),
        }
    }
}

#[derive(Debug)]
#[must_use]
pub(crate) struct Stream<'a> {
    args: &'a StreamArgs,
    prints: Prints,
    columns: &'a [&'a str],
}

impl<'a> Stream<'a> {
    pub(crate) fn new(args: &'a StreamArgs, prints: Prints) -> Self {
        let adds_original = matches!(prints, Prints::NewPuzzles(..));
        Self {
            args,
            prints,
            columns: if adds_original { printer::NEW_PUZZLE_COLUMNS } else { &[] },
        }
    }

    /// Names the columns that CSV and JSON add to the input's. Status words go under `status`.
    pub(crate) fn columns(self, columns: &'a [&'a str]) -> Self {
        Self { columns, ..self }
    }

    /// Calls `each` for every readable puzzle, with a `state` that each thread makes once.
    pub(crate) fn for_each_puzzle<S>(
        self,
        state: impl Fn() -> S + Sync,
        each: impl Fn(&mut S, Entry<'_>, &mut Printer<'_>) + Sync,
    ) -> Result<ExitCode> {
        self.for_each_group(state, |state, group, printer| {
            for entry in group.entries() {
                each(state, entry, printer);
                if printer.flush_if_full().is_break() {
                    return;
                }
            }
        })
    }

    /// Like [`for_each_puzzle`](Self::for_each_puzzle), for batch calls. A group has thousands of
    /// puzzles if they are quick, and one if they are slow.
    pub(crate) fn for_each_group<S>(
        self,
        state: impl Fn() -> S + Sync,
        each: impl Fn(&mut S, Group<'_>, &mut Printer<'_>) + Sync,
    ) -> Result<ExitCode> {
        let (sources, options) = (self.args.input.sources()?, self.args.input.read_options());
        let output = self.args.output.open()?.beside(&sources)?;
        let (choice, is_terminal) = (self.prints.format(&output)?, output.is_terminal());
        let (format, first) = (choice.format, sources[0].open()?);
        let may_draw = is_terminal && format == FileFormat::Text(Format::Auto) && !choice.is_given;
        let (is_lone, first) = match sources.as_slice() {
            [source, ..] if format.text().has_header() && source.size().is_none() => {
                (false, input::with_whole_start(first))
            }
            [_] if may_draw => input::peek(first, &options),
            _ => (false, first),
        };
        let writer = Writer::new(format.text()).terminal(is_terminal).drawn(is_lone);
        let mut encoders = Encoders::new(&sources, &options, |columns| {
            Encoder::new(format, self.with_columns(writer.clone(), columns))
        });
        // Results that scroll by show their own progress.
        let progress =
            if is_terminal { Progress::default() } else { Progress::new("puzzles", None) };
        let threads = self.args.threads.count();
        let describe = |columns| encoders.next(columns);
        let mut feed = Feed::new(&sources, first, options.clone(), threads, &progress, describe)?;
        let document = DocumentOptions {
            holds_solutions: matches!(self.prints, Prints::Solutions(..)),
            ..DocumentOptions::new(
                self.prints.grid_flags().map(|flags| flags.1).unwrap_or_default(),
                threads,
            )
        };
        let mut sink = Sink::new(output, choice, &feed.origin().about, document, &progress)?;

        let cancel = interrupt::flag();
        let worker = || {
            let (mut state, each, cancel, stream) = (state(), &each, &cancel, &self);
            move |piece: &mut Piece<Encoder>, outlet: Outlet<'_, Printed>| {
                let Some((origin, Share { records, range })) = piece.open() else { return };
                let mut printer = Printer::new(outlet, &origin, stream, cancel);
                for group in group::groups(&records, range.clone()) {
                    match group {
                        _ if printer.flush_if_full().is_break() => break,
                        Ok(group) => each(&mut state, group, &mut printer),
                        Err((run, cause)) => run.iter().for_each(|record| {
                            printer.status(record, StatusWord::Unreadable, cause)
                        }),
                    }
                }
                printer.count_records(range.len());
            }
        };
        pipeline(
            threads,
            |piece, size| feed.next(piece, size),
            worker,
            |printed| sink.write_now(printed),
        )?;
        Ok(status::exit_code(sink.finish()?))
    }

    /// Gives `writer` the `input`'s columns, and the command's.
    fn with_columns(&self, writer: Writer, input: Columns) -> Writer {
        let input = match self.prints {
            Prints::NewPuzzles(..) => input.with_plain_puzzle_name(self.args.input.picks_column()),
            _ => input,
        };
        writer
            .like_input(matches!(self.prints, Prints::Replacements(..)))
            .columns(input, self.columns)
    }
}

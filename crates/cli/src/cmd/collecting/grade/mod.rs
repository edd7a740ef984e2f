mod answers;
mod summary;

use super::require_column;
use crate::args::{self, FormatArg, StrategyArg, TimeoutArg};
use crate::input::{self, Source};
use crate::progress::Progress;
use crate::stream::{Destination, StreamArgs};
use crate::{status, terminal};
use answers::AnswerFile;
use anyhow::{Result, ensure};
use nonet::collections::BINS;
use nonet::formats::{Format, Replies, Value, Writer};
use nonet_jobs::grade::{COLUMNS, FileGrading, ReplySource};
use nonet_jobs::output::{Contents, Encoder, Encoders};
use nonet_jobs::{Entry, Input};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Prints a line a reply: correct, wrong or missing, and the share of the blanks filled rightly. Any \
valid solution is correct. Only a reply's final answer is graded: its thinking, its earlier drafts \
and its checks do not count. A puzzle that is unreadable, invalid or unsolvable gets that word, and \
counts towards no share. The totals go to standard error.

Examples:
  nonet grade results.csv
  nonet grade results.csv --answer-column prediction --by rating --summary
  nonet grade puzzles.txt --answers replies.txt --format csv

Exit status: 1 unless every answer is correct.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct GradeAnswers {
    /// The column or JSON key that holds the answers, in the input or in --answers [default: the
    /// one that holds replies, and never the stored solutions]
    #[arg(long, value_name = "NAME")]
    answer_column: Option<String>,

    /// A file with exactly one answer for each puzzle, in order: lines, grids, CSV, JSON or .npy
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,

    /// Also give the totals for each value of this column, such as a rating, or for each combination
    /// of several, as in model,rating
    #[arg(long, value_name = "COLUMN", value_delimiter = ',')]
    by: Vec<String>,

    /// The most groups for the numbers in such a column, which otherwise make ranges with about as many
    /// puzzles in each; 0 is no limit
    #[arg(long, value_name = "N", default_value_t = BINS, requires = "by")]
    bins: usize,

    /// Print only the totals, as the result
    #[arg(long)]
    summary: bool,

    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    strategy: StrategyArg,
    #[command(flatten)]
    timeout: TimeoutArg,
    #[command(flatten)]
    stream: StreamArgs,
}

impl GradeAnswers {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let strategy = self.strategy.build()?;
        let (sources, options) = (self.stream.input.sources()?, self.stream.input.read_options());
        let answers = self.answers.as_deref().map(Source::find).transpose()?;
        let all: Vec<Source> = sources.iter().chain(&answers).cloned().collect();
        input::ensure_one_stdin(&all)?;
        let (column, by) = (self.answer_column.as_deref(), &self.by[..]);
        let open = |source| AnswerFile::open(&source, column, sources.len() == 1);
        let mut replies = ReplyFlags { file: answers.map(open).transpose()?, column, by };

        let output = self.stream.output.open()?.beside(&all)?;
        let (choice, is_terminal) =
            (output.format_for_words(self.format.format)?, output.is_terminal());
        let progress = if is_terminal && !self.summary {
            Progress::default()
        } else {
            Progress::new("puzzles")
        };
        let driver = args::driver(strategy.as_ref(), self.stream.threads, self.timeout, &progress);
        let mut files = input::open_files(&sources, &options)?;
        // The totals alone have a header of their own.
        let format = if self.summary { Format::Line } else { choice.format.text() };
        let encoders = Encoders::new(&files, format, &driver.cancel, |columns| {
            Encoder::new(
                choice.format,
                Writer::new(format).terminal(is_terminal),
                columns,
                &COLUMNS,
            )
        });
        let mut destination =
            Destination::new(output, choice, encoders.get(files.input()), Contents::default())?;

        let grading = FileGrading {
            driver: &driver,
            encoders: Some(&encoders).filter(|_| !self.summary),
            by,
        };
        let summary = grading.run(&mut files, &mut replies, &mut |printed| {
            terminal::report(&printed.messages);
            destination.write(&printed.encoded)
        })?;
        replies.file.map(AnswerFile::finish).transpose()?;

        if self.summary {
            let text = summary::text(&summary, by, self.bins, choice.format.text())?;
            destination.add(|out| out.text = text.into_bytes())?;
        }
        destination.finish(&driver)?;
        drop(progress);
        terminal::report_left_out();
        if !self.summary {
            terminal::write_messages(&summary::text(&summary, by, self.bins, Format::Line)?);
        }
        Ok(status::exit_code(summary.all.correct != summary.all.puzzles()))
    }
}

/// Where the flags say that the replies are.
struct ReplyFlags<'a> {
    file: Option<AnswerFile<'a>>,
    column: Option<&'a str>,
    by: &'a [String],
}

impl ReplySource for ReplyFlags<'_> {
    fn start(&mut self, input: &Input) -> Result<()> {
        let column = self.column.filter(|_| self.file.is_none());
        let mut wanted = column.into_iter().chain(self.by.iter().map(String::as_str));
        wanted.try_for_each(|name| require_column(&input.columns, name))
    }

    fn column(&mut self, first: Entry<'_>) -> Result<Option<String>> {
        if self.file.is_some() || self.column.is_some() {
            return Ok(self.column.filter(|_| self.file.is_none()).map(str::to_owned));
        }
        let (name, table) = (first.input().to_string(), Replies::beside(first.record()));
        ensure!(
            !table.names().is_empty(),
            "{name} holds only puzzles; give the replies with --answers"
        );
        Ok(Some(table.names()[answers::choose(&table, &name, first.record(), 0, true)?].clone()))
    }

    fn next(&mut self, entry: Entry<'_>) -> Result<Value<'_>> {
        self.file.as_mut().map_or(Ok(Value::Empty), |file| file.next(entry.record()))
    }
}

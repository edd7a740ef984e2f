mod answers;
mod summary;

use crate::args::{self, FormatArg, StrategyArg, TimeoutArg};
use crate::input::{self, Source};
use crate::progress::Progress;
use crate::stream::{Destination, StreamArgs};
use crate::{status, terminal};
use answers::AnswerFile;
use anyhow::{Context, Result, ensure};
use nonet::formats::{Columns, Format, RecordView, Replies, Writer};
use nonet_jobs::grade::{FindKeys, Summary};
use nonet_jobs::output::{Contents, Encoder, Encoders};
use nonet_jobs::{Failure, Job};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Prints a line a puzzle: correct, wrong or missing, and the share of the blanks filled rightly. Any \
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

    /// Also give the totals for each value of this column, such as a rating
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,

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
        let (column, by) = (self.answer_column.as_deref(), self.by.as_deref());
        let open = |source| AnswerFile::open(&source, column, sources.len() == 1);
        let mut answers = answers.map(open).transpose()?;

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
                &FindKeys.columns(),
            )
        });
        let mut destination =
            Destination::new(output, choice, encoders.get(files.input()), Contents::default())?;

        let wanted = Vec::from_iter(column.filter(|_| answers.is_none()).into_iter().chain(by));
        // The input that is being graded, and its own column of replies once that is known.
        let (mut summary, mut current, mut own) = (Summary::default(), None, None);
        FindKeys::in_order(&driver, &mut files, &mut |entry, key| {
            let (input, record) = (entry.input(), entry.record());
            if current.replace(input.index) != Some(input.index) {
                wanted.iter().try_for_each(|name| require(&input.columns, name))?;
                own = column.map(str::to_owned);
            }
            if answers.is_none() && own.is_none() && key.is_ok() {
                own = Some(own_column(&input.name, record)?);
            }
            let reply = match &mut answers {
                Some(file) => file.next(record)?,
                None => own.as_ref().and_then(|own| record.column_text(own)).into(),
            };
            let grade = key.and_then(|key| key.grade(entry, &reply));
            if let Err(Failure { cause, .. }) = &grade {
                terminal::message(format_args!("{entry}: {cause}"));
            }
            summary
                .add(by.map(|by| record.column_text(by).unwrap_or_default()), grade.as_ref().ok());
            if self.summary {
                return Ok(());
            }
            destination.add(|out| match &grade {
                Ok(grade) => encoders.get(input).row(out, entry, grade),
                Err(failure) => encoders.get(input).status(out, record, failure.status),
            })
        })?;
        answers.map(AnswerFile::finish).transpose()?;

        if self.summary {
            let text = summary::text(&summary, by, choice.format.text())?;
            destination.add(|out| out.text = text.into_bytes())?;
        }
        destination.finish(&driver)?;
        drop(progress);
        if !self.summary {
            terminal::write_messages(&summary::text(&summary, by, Format::Line)?);
        }
        Ok(status::exit_code(summary.all.correct != summary.all.puzzles()))
    }
}

fn require(columns: &Columns, name: &str) -> Result<()> {
    answers::place_of(name, columns.names()).context("the input")?;
    ensure!(
        !columns.puzzle().eq_ignore_ascii_case(name),
        "the column {name:?} was read as the puzzles; name theirs with --column"
    );
    Ok(())
}

/// The column of replies in the input `name`, whose first readable record is `first`.
fn own_column(name: &str, first: RecordView<'_>) -> Result<String> {
    let table = Replies::beside(first);
    ensure!(
        !table.names().is_empty(),
        "{name} holds only puzzles; give the replies with --answers"
    );
    Ok(table.names()[answers::choose(&table, name, first, 0, true)?].clone())
}

mod answers;
mod summary;

use crate::args::{FormatArg, StrategyArg, TimeoutArg};
use crate::input::{self, Source, column_text};
use crate::progress::Progress;
use crate::stream::{
    DocumentOptions, Encoder, Encoders, Group, Printed, Scan, Sink, StreamArgs, Visit,
};
use crate::{status, terminal};
use answers::AnswerFile;
use anyhow::{Context, Result, ensure};
use nonet::collections::Grade;
use nonet::formats::{Columns, Format, RecordView, Replies, Value, Writer};
use nonet::runner::parallel::GuardedSolver;
use nonet::strategy::{SolveError, StatusWord};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use summary::Summary;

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

const COLUMNS: &[&str] = &["status", "blanks_right", "fault"];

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
        let (strategy, limits) = (self.strategy.build()?, self.timeout.limits());
        let (sources, options) = (self.stream.input.sources()?, self.stream.input.read_options());
        let answers = self.answers.as_deref().map(Source::find).transpose()?;
        let all: Vec<Source> = sources.iter().chain(&answers).cloned().collect();
        input::ensure_one_stdin(&all)?;
        let column = self.answer_column.as_deref();
        let open = |source| AnswerFile::open(&source, column, sources.len() == 1);
        let mut answers = answers.map(open).transpose()?;

        let output = self.stream.output.open()?.beside(&all)?;
        let (choice, is_terminal) =
            (output.format_for_words(self.format.format)?, output.is_terminal());
        let progress = match is_terminal && !self.summary {
            true => Progress::default(),
            false => Progress::new("puzzles", None),
        };

        let names: Vec<String> = sources.iter().map(Source::name).collect();
        let (mut summary, threads) = (Summary::new(self.by.clone()), self.stream.threads.count());
        // The totals alone have a header of their own.
        let format = if self.summary { Format::Line } else { choice.format.text() };
        let mut encoders = Encoders::new(&sources, &options, |columns| {
            Encoder::new(
                choice.format,
                Writer::new(format).terminal(is_terminal).columns(columns, COLUMNS),
            )
        });
        let scan = Scan::open(&sources, &options, threads, &progress)?;
        // The input's own column of replies, once it is known.
        let mut own = None;
        let mut encoder = encoders.next(scan.columns().clone());
        let mut sink = Sink::new(
            output,
            choice,
            &encoder,
            DocumentOptions::new(self.timeout, threads),
            &progress,
        )?;
        scan.run(
            || GuardedSolver::new(strategy.as_ref()),
            |solver, group: Group<'_>| {
                let stored = |index| group.get(index)?.record.solution()?.ok();
                Grade::reference_solutions(solver, group.batch, stored, &limits)
            },
            |visit| {
                match visit {
                    Visit::Input(columns) => {
                        own = column.map(str::to_owned);
                        let wanted = column.filter(|_| answers.is_none()).into_iter();
                        wanted
                            .chain(self.by.as_deref())
                            .try_for_each(|name| require(columns, name))?;
                        encoder = encoders.next(columns.clone());
                    }
                    Visit::Record(input, record, solution) => {
                        let answer = match (&mut answers, record.puzzle()) {
                            (Some(file), _) => file.next(record)?,
                            (None, Err(_)) => None,
                            (None, Ok(puzzle)) => {
                                if own.is_none() {
                                    own = Some(own_column(&names[input], record)?);
                                }
                                let reply = own.as_ref().and_then(|own| column_text(record, own));
                                Value::from(reply.unwrap_or_default())
                                    .final_answer(puzzle, record.alphabet())
                            }
                        };
                        let grade = grade(record, answer, solution, &names[input]);
                        summary.add(record, grade.as_ref().ok());
                        if !self.summary {
                            sink.print(|printed| write(&encoder, printed, record, &grade))?;
                        }
                    }
                }
                Ok(())
            },
        )?;
        answers.map(AnswerFile::finish).transpose()?;

        if self.summary {
            let text = summary.text(choice.format.text())?;
            sink.print(|printed| printed.results = text.into_bytes())?;
        }
        sink.finish()?;
        drop(progress);
        if !self.summary {
            terminal::write_messages(&summary.text(Format::Line)?);
        }
        Ok(status::exit_code(!summary.is_all_correct()))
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

/// The grade, or else the status word of a puzzle that cannot have one, which is also reported.
fn grade(
    record: RecordView<'_>,
    answer: Option<Vec<u8>>,
    solution: Option<Result<Vec<u8>, SolveError>>,
    input: &str,
) -> Result<Grade, StatusWord> {
    let (status, cause) = match record.puzzle() {
        Err(cause) => (StatusWord::Unreadable, cause.to_string()),
        Ok(puzzle) => {
            let solution = solution.unwrap_or(Err(SolveError::Cancelled));
            match Grade::new(puzzle, answer.as_deref(), &solution) {
                Ok(grade) => return Ok(grade),
                Err(error) => (StatusWord::of_error(&error), error.describe(puzzle)),
            }
        }
    };
    terminal::message(format_args!("{input}:{}: {cause}", record.line()));
    Err(status)
}

fn write(
    encoder: &Encoder,
    printed: &mut Printed,
    record: RecordView<'_>,
    grade: &Result<Grade, StatusWord>,
) {
    let (status, share, fault) = match grade {
        Ok(grade) => (grade.status.as_str(), grade.blanks_right, grade.fault.as_deref()),
        Err(status) => (status.as_str(), None, None),
    };
    if encoder.writer.format().is_table() {
        let share = share.map_or(Value::Empty, |share| Value::Decimal(summary::rounded(share)));
        encoder.record(
            printed,
            record,
            &[status.into(), share, fault.map_or(Value::Empty, Value::from)],
        );
    } else {
        let share =
            share.map(|share| format!(" {:.4}", summary::rounded(share))).unwrap_or_default();
        let _ = writeln!(printed.results, "{status}{share}");
    }
}

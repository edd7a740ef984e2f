use crate::args::{FormatArg, StrategyArg, TimeoutArg};
use crate::stream::{Entry, Printer, Prints, Stream, StreamArgs};
use crate::{interrupt, terminal};
use anyhow::Result;
use nonet::formats::Value;
use nonet::frontend::{RATING_COLUMNS, lower_bound, rating_values};
use nonet::logic::Ratings;
use nonet::logic::{Difficulty, DifficultyError, DifficultyMeter, EffortMeter};
use nonet::runner::parallel::GuardedSolver;
use nonet::strategy::StatusWord;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Prints a line a puzzle: the rating and the hardest technique needed, as in `2.6 pointing` or `7.1 \
chain`. If time or techniques run out, the line is a lower bound, as in `9.5+ timeout`. A puzzle with \
no rating gets one of multiple, unsolvable, invalid, unreadable, timeout, unsupported and error.

A shuffled copy keeps a rating of up to 4.4. From 4.5 up its rating can differ, since that depends on \
which of two equally easy steps comes first. Ratings can differ from those that Sudoku Exchange \
publishes, which come from a later Sudoku Explainer, and they can pass 11.9.

Examples:
  nonet rate famous
  nonet rate --timeout 10s large.txt
  nonet rate --full --format csv puzzles.txt
  nonet rate --scrambles 32 puzzles.txt";

/// How many of the [`RATING_COLUMNS`] a table has without `--full`: the rating and the technique.
const MAIN_COLUMNS: usize = 2;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Rate {
    /// In CSV and JSON, add the columns first_placement, first_step, level and at_least
    #[arg(long)]
    full: bool,

    /// Add the search effort: the mean number of guesses that the strategy needs on N scrambled copies
    #[arg(long, value_name = "N", default_value_t = 0)]
    scrambles: u16,

    /// The seed of --scrambles
    #[arg(long, default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    strategy: StrategyArg,
    #[command(flatten)]
    timeout: TimeoutArg,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    stream: StreamArgs,
}

impl Rate {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let strategy = self.strategy.build()?;
        let effort = EffortMeter::default().with_scrambles(self.scrambles).with_seed(self.seed);
        let meter = DifficultyMeter::default()
            .with_effort((self.scrambles > 0).then_some(effort))
            .with_limits(self.timeout.limits());

        let columns = self.row(RATING_COLUMNS, "effort", "status");
        let stream = Stream::new(&self.stream, Prints::Words(self.format)).columns(&columns);
        let state = || (meter.clone(), GuardedSolver::new(strategy.as_ref()));
        stream.for_each_puzzle(state, |(meter, solver), entry, printer| {
            match meter.measure(solver, entry.puzzle) {
                Ok(difficulty) => self.print(difficulty, entry, printer),
                Err(DifficultyError::Solve(error)) => super::no_answer(entry, &error, printer),
                Err(error @ DifficultyError::Multiple) => {
                    printer.status(entry.record, StatusWord::Multiple, error);
                }
            }
        })
    }

    /// The names or the values of the columns that were asked for.
    fn row<T>(&self, ratings: [T; RATING_COLUMNS.len()], effort: T, status: T) -> Vec<T> {
        let ratings = ratings.into_iter().take(if self.full { usize::MAX } else { MAIN_COLUMNS });
        ratings.chain((self.scrambles > 0).then_some(effort)).chain([status]).collect()
    }

    fn print(&self, difficulty: Difficulty, entry: Entry<'_>, printer: &mut Printer<'_>) {
        let Difficulty { ratings, effort } = difficulty;
        let Ratings { rating, technique, shortfall, .. } = ratings;
        if shortfall.is_some() && interrupt::happened() {
            // After Ctrl-C no result is written, since the others would have gaps.
            let (name, line) = (printer.input_name(), entry.record.line());
            return terminal::message(format_args!(
                "{name}:{line}: interrupted; the rating is at least {rating}"
            ));
        }
        let effort = effort.transpose().unwrap_or_else(|cause| {
            printer.fail(entry.record, format_args!("the effort is unknown: {cause}"));
            None
        });
        let bound = lower_bound(&ratings);
        let status = bound.as_ref().map_or("rated", |(status, _)| status.as_str());
        if printer.format().is_table() {
            let effort = effort.map_or(Value::Empty, |effort| effort.mean_guesses().into());
            printer.record(entry.record, &self.row(rating_values(&ratings), effort, status.into()));
        } else {
            let effort = effort.map_or_else(String::new, |effort| format!(" {effort}"));
            match (shortfall, technique) {
                (Some(_), _) => printer.line(format_args!("{rating}+ {status}{effort}")),
                (_, Some(technique)) => printer.line(format_args!("{rating} {technique}{effort}")),
                (None, None) => printer.line(format_args!("{rating}{effort}")),
            }
        }
        if let Some((_, cause)) = bound {
            printer.fail(entry.record, cause);
        }
    }
}

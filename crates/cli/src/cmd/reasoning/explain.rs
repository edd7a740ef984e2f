use super::rows::Rows;
use crate::args::{FormatArg, StrategyArg, TimeoutArg, one_of};
use crate::stream::{Entry, Printer, Prints, Stream, StreamArgs};
use crate::{interrupt, terminal};
use anyhow::Result;
use nonet::logic::{Ending, Explainer, Explanation, Step, Technique};
use nonet::logic::{Hint, Tutor};
use nonet::runner::parallel::GuardedSolver;
use nonet::strategy::Solutions;
use nonet::strategy::{SolveError, Solver, StatusWord};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Always takes the easiest step, and never guesses. When no technique applies, it says so and shows \
the candidates that remain. --format csv or json gives a row a step, then a row with the status: \
solved, stalled, multiple, unsolvable, invalid, unreadable, unsupported or timeout.

It counts the solutions first, since some techniques hold only where there is one. For --next, write \
a player's entry as u5 in a grid of candidates.

Examples:
  nonet explain --puzzle 1.....2..3.....4
  nonet explain --full puzzle.txt
  nonet explain --next game.sdx
  nonet explain --techniques naked-single puzzle.txt
  nonet explain --techniques hidden-single,pointing,x-wing --format json puzzles.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Explain {
    /// Give each chain's whole proof, in sentences and in the forums' notation, in place of an outline
    #[arg(long)]
    full: bool,

    /// Give one step from a player's position, with its whole proof, or say which entry or pencil mark is wrong
    #[arg(long)]
    next: bool,

    /// Use only these techniques, separated by commas; the easiest always goes first [default: all]
    #[arg(
        long,
        value_name = "NAMES",
        value_delimiter = ',',
        ignore_case = true,
        value_parser = one_of(Technique::ALL, Technique::name)
    )]
    techniques: Option<Vec<Technique>>,

    #[command(flatten)]
    strategy: StrategyArg,
    #[command(flatten)]
    timeout: TimeoutArg,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    stream: StreamArgs,
}

impl Explain {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let has_proofs = self.full || self.next;
        let mut explainer = Explainer::new().with_proofs(has_proofs);
        if let Some(techniques) = &self.techniques {
            explainer = explainer.with_techniques(techniques.iter().copied());
        }
        let (strategy, limits) = (self.strategy.build()?, self.timeout.limits());
        let rows = Rows::new(has_proofs);

        let stream = Stream::new(&self.stream, Prints::Words(self.format)).columns(&rows.columns);
        let solver = || GuardedSolver::new(strategy.as_ref());
        stream.for_each_puzzle(solver, |solver, entry, printer| {
            let explainer = match entry.record.alphabet() {
                Some(alphabet) => explainer.clone().with_alphabet(alphabet.clone()),
                None => explainer.clone(),
            };
            let tutor = Tutor::new(explainer).with_limits(limits.clone());
            let answer = if self.next { hint } else { explain };
            if let Err(error) = answer(&tutor, solver, &rows, entry, printer) {
                super::no_answer(entry, &error, printer);
            }
        })
    }
}

fn explain(
    tutor: &Tutor,
    solver: &mut dyn Solver,
    rows: &Rows,
    entry: Entry<'_>,
    printer: &mut Printer<'_>,
) -> Result<(), SolveError> {
    let (explanation, solutions) = tutor.explain(solver, entry.puzzle)?;
    let hardest = explanation.hardest().map(Step::rating).unwrap_or_default();
    print_steps(rows, &explanation, entry, printer);
    match (solutions, explanation.ending()) {
        (Solutions::None, _) | (_, Ending::Contradiction(_)) => return Err(SolveError::Unsolvable),
        (Solutions::Multiple, _) => print_multiple(entry, printer),
        (_, Ending::Unfinished) if interrupt::happened() => {
            let (name, line) = (printer.input_name(), entry.record.line());
            terminal::message(format_args!(
                "{name}:{line}: interrupted; the hardest step so far is {hardest}"
            ));
        }
        (_, Ending::Unfinished) => {
            let cause = format_args!("time ran out; the hardest step so far is {hardest}");
            printer.status(entry.record, StatusWord::Timeout, cause);
        }
        _ if !printer.format().is_table() => {}
        (_, Ending::Solved) => rows.status(entry, "solved", printer),
        _ => rows.status(entry, "stalled", printer),
    }
    Ok(())
}

fn hint(
    tutor: &Tutor,
    solver: &mut dyn Solver,
    rows: &Rows,
    entry: Entry<'_>,
    printer: &mut Printer<'_>,
) -> Result<(), SolveError> {
    let is_table = printer.format().is_table();
    match tutor.hint(solver, entry.puzzle, &entry.record.notes())? {
        Hint::Step(step) if is_table => rows.step(entry, 1, &step, Some("hint"), printer),
        Hint::Step(step) => printer.line(format_args!("{step}\n")),
        Hint::Mistakes(mistakes) => {
            for mistake in &mistakes {
                let text = mistake.describe(entry.record.alphabet());
                if is_table {
                    rows.mistake(entry, mistake, &text, printer);
                } else {
                    printer.line(format_args!("Mistake: {text}."));
                }
            }
            printer.fail(entry.record, "no solution fits this position");
        }
        Hint::Stalled(Solutions::Multiple) => print_multiple(entry, printer),
        Hint::Solved if is_table => rows.status(entry, "solved", printer),
        Hint::Solved => printer.line("The grid is full, and right.\n"),
        Hint::Stalled(_) if is_table => rows.status(entry, "stalled", printer),
        Hint::Stalled(_) => printer.line("No step was found with the techniques in use.\n"),
    }
    Ok(())
}

fn print_multiple(entry: Entry<'_>, printer: &mut Printer<'_>) {
    printer.status(entry.record, StatusWord::Multiple, "the puzzle has more than one solution");
}

fn print_steps(
    rows: &Rows,
    explanation: &Explanation,
    entry: Entry<'_>,
    printer: &mut Printer<'_>,
) {
    if !printer.format().is_table() {
        let (name, line) = (printer.input_name(), entry.record.line());
        return printer
            .line(format_args!("{name}:{line}: {}\n{explanation}\n", entry.puzzle.layout()));
    }
    for (step, number) in explanation.steps().iter().zip(1..) {
        rows.step(entry, number, step, None, printer);
        // Every row repeats the puzzle, which adds up on a large grid.
        if printer.flush_if_full().is_break() {
            return;
        }
    }
}

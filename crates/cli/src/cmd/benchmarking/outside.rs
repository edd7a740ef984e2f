//! The flags that name outside solvers, and finding those programs' habits before a run.

use crate::{interrupt, terminal};
use anyhow::{Result, bail, ensure};
use nonet::runner::bench::{Dataset, OutsideSolver, ProbeError};
use nonet::runner::records::Options;
use std::time::Duration;

/// How many of the datasets' puzzles an outside solver's habits are tried on.
const SAMPLES: usize = 200;

#[derive(Debug, clap::Args)]
pub(super) struct OutsideArgs {
    /// A program that finds a first solution; may be repeated. It gets the puzzles on standard
    /// input, or as {file} or {puzzle} in the command
    #[arg(long, value_name = "NAME=COMMAND", value_parser = parse_solver, allow_hyphen_values = true)]
    external: Vec<OutsideSolver>,

    /// Like --external, for a program that writes a second solution, or "multiple", if there is one
    #[arg(long, value_name = "NAME=COMMAND", value_parser = parse_solver, allow_hyphen_values = true)]
    external_unique: Vec<OutsideSolver>,

    /// Override what is found out about a program, as in mine:blank=0; may be repeated. The habits
    /// are listed below
    #[arg(long = "habit", value_name = "NAME:HABIT=VALUE", value_parser = parse_habit, allow_hyphen_values = true)]
    habits: Vec<Habit>,
}

#[derive(Clone, Debug)]
struct Habit {
    solver: String,
    name: String,
    value: String,
}

impl OutsideArgs {
    pub(super) fn is_empty(&self) -> bool {
        self.external.is_empty() && self.external_unique.is_empty() && self.habits.is_empty()
    }

    /// The solvers, with any habits that were given.
    pub(super) fn solvers(&self) -> Result<Vec<OutsideSolver>> {
        let unique = self.external_unique.iter().cloned().map(OutsideSolver::proving_uniqueness);
        let mut solvers: Vec<_> = self.external.iter().cloned().chain(unique).collect();
        for Habit { solver, name, value } in &self.habits {
            let named = solvers.iter_mut().find(|other| other.info().name.as_str() == solver);
            let Some(named) = named else {
                bail!("--habit names {solver:?}, but no --external does")
            };
            *named = named.clone().with_habit(name, value)?;
        }
        Ok(solvers)
    }

    /// Finds each solver's habits, and says what they are.
    pub(super) fn probe(
        &self,
        datasets: &[Dataset],
        options: &Options,
    ) -> Result<Vec<OutsideSolver>> {
        let layouts = Vec::from_iter(datasets.iter().flat_map(Dataset::layouts).cloned());
        let samples =
            || datasets.iter().flat_map(|dataset| dataset.sample(SAMPLES / datasets.len()));
        let timeout = options.timeout_ns.map(Duration::from_nanos);
        let probe = |solver: OutsideSolver| match solver.with_samples(samples()).probe(
            &layouts,
            timeout,
            &interrupt::flag(),
        ) {
            Ok(solver) => {
                solver.notes().iter().for_each(terminal::message);
                Ok(solver)
            }
            Err(error) => {
                if let ProbeError::NoFit { transcript, .. } = &error {
                    transcript.iter().for_each(terminal::message);
                }
                Err(error.into())
            }
        };
        self.solvers()?.into_iter().map(probe).collect()
    }
}

/// The first character belongs to the name, whatever it is.
fn split_at_equals(text: &str) -> Option<(&str, &str)> {
    let at = text.match_indices('=').map(|(at, _)| at).find(|&at| at > 0)?;
    Some((text[..at].trim(), text[at + 1..].trim()))
}

fn parse_solver(text: &str) -> Result<OutsideSolver> {
    let (name, command) = split_at_equals(text).unwrap_or_default();
    ensure!(
        !name.is_empty() && !command.is_empty(),
        "write a name, = and a command, as in 'qqwing=qqwing --solve'"
    );
    Ok(OutsideSolver::new(name, command))
}

fn parse_habit(text: &str) -> Result<Habit> {
    let (left, value) = split_at_equals(text).unwrap_or_default();
    let Some((solver, name)) = left.rsplit_once(':') else {
        bail!("write a solver's name, a habit and its value, as in mine:blank=0");
    };
    Ok(Habit { solver: solver.to_owned(), name: name.to_owned(), value: value.to_owned() })
}

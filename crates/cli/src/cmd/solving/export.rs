use crate::stream::{Prints, Stream, StreamArgs};
use anyhow::{Context, Result};
use clap::ValueEnum;
use nonet_jobs::export;
use nonet_jobs::output::FileName;
use std::path::Path;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Prints what the sat or the sql strategy would run. Several puzzles are printed one after another. \
The sqlite3 shell runs them all; a SAT solver takes one at a time.

In SQL a status word is a comment, so that the other queries still run. In DIMACS it stays bare, so \
that a solver rejects it; given only a comment, a solver could call the empty formula satisfiable.

Examples:
  nonet export --to dimacs --puzzle 1..4.4..2..1.1.3 | cadical -q
  nonet export --to sql --puzzle 1..4.4..2..1.1.3 | sqlite3
  nonet export --rules x puzzle.txt -o puzzle.cnf";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Export {
    /// What to print [default: by the name given to -o, which ends in .cnf, .dimacs or .sql]
    #[arg(long, value_enum, ignore_case = true, value_name = "LANGUAGE")]
    to: Option<Language>,
    #[command(flatten)]
    stream: StreamArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Language {
    /// Clauses in DIMACS CNF, with comments that name each variable's cell and digit
    #[value(alias = "cnf")]
    Dimacs,
    /// A recursive query that yields a row for each solution
    Sql,
}

impl Language {
    /// The one that a file's name stands for.
    fn named_by(path: &Path) -> Option<Self> {
        Self::from_str(&FileName::of(path).ok()?.extension?, true).ok()
    }
}

impl Export {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let language = self.to.or_else(|| Language::named_by(self.stream.output.path()?));
        let job = match language.context("give --to dimacs or --to sql")? {
            Language::Dimacs => export::Export::Dimacs,
            Language::Sql => export::Export::Sql,
        };
        Stream::new(&self.stream, Prints::Code { is_sql: job == export::Export::Sql }).run(&job)
    }
}

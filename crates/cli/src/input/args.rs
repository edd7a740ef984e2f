//! The flags that say what to read, and how.

use super::source::Source;
use crate::args::{LayoutArgs, one_of};
use anyhow::{Result, ensure};
use nonet::formats::{InputFormat, ReadOptions};
use nonet::grid::Alphabet;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct InputArgs {
    /// Files, which may be gzipped or zipped; folders of Parquet files; names of embedded datasets, such as famous; or - for standard
    /// input, which is also read if there is no other
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// A puzzle, written as it would be in a file, and read after any files; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Input")]
    puzzle: Vec<String>,

    /// Read the input as this format, instead of detecting it
    #[arg(long, value_name = "FORMAT", ignore_case = true, help_heading = "Input")]
    #[arg(value_parser = one_of(InputFormat::ALL, InputFormat::name))]
    input_format: Option<InputFormat>,

    /// The symbols for the digits, in order, as in 0-9A-F or WORDPLAYS [default: detected]
    #[arg(long, value_name = "TEXT", help_heading = "Input")]
    symbols: Option<Alphabet>,

    /// The column or JSON key that holds the puzzle, by name or by number from 1 [default: detected]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    column: Option<String>,

    /// In a zip, a workbook or an .npz, read only the file, sheet or array of this name, or else those
    /// with this text in their names [default: all that hold puzzles]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    member: Option<String>,

    /// Answer a puzzle even if it comes with something that may be a rule and that nonet cannot
    /// apply, such as prose or a drawing [default: only if it has one solution without that]
    #[arg(long, help_heading = "Input")]
    ignore_unknown: bool,

    #[command(flatten)]
    layout: LayoutArgs,
}

impl InputArgs {
    /// Whether the command line names no input.
    pub(crate) fn is_empty(&self) -> bool {
        self.inputs.is_empty() && self.puzzle.is_empty()
    }

    /// Whether the puzzles' column was picked by name or number.
    pub(crate) fn picks_column(&self) -> bool {
        self.column.is_some()
    }

    pub(crate) fn read_options(&self) -> ReadOptions {
        let options = self.layout.read_options().format(self.input_format);
        let options = options.ignore_unknown(self.ignore_unknown).member(self.member.clone());
        options.symbols(self.symbols.clone()).column(self.column.clone())
    }

    /// The inputs in order, or else piped standard input. There is at least one.
    pub(crate) fn sources(&self) -> Result<Vec<Source>> {
        if self.is_empty() {
            ensure!(
                !io::stdin().is_terminal(),
                "no input: name a file or a dataset, give --puzzle TEXT, or pipe puzzles in"
            );
            return Ok(vec![Source::Stdin]);
        }
        let named = self.inputs.iter().map(|name| Source::find_all(name));
        Ok(named
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .chain(self.typed_puzzles())
            .collect())
    }

    pub(crate) fn names(&self) -> &[PathBuf] {
        &self.inputs
    }

    /// Those given with `--puzzle`.
    pub(crate) fn typed_puzzles(&self) -> impl Iterator<Item = Source> {
        self.puzzle.iter().cloned().map(Source::Text)
    }
}

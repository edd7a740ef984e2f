use crate::args::{FormatArg, StrategyArg, TimeoutArg, one_of};
use crate::stream::{Prints, Stream, StreamArgs};
use anyhow::Result;
use nonet::logic::Technique;
use nonet_jobs::explain;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Always takes the easiest step, and never guesses. When no technique applies, it says so and shows \
the candidates that remain. --format csv or json gives a row a step, then a row with the status: \
solved, stalled, multiple, unsolvable, invalid, unreadable, unsupported or timeout. Only a puzzle's \
first row has the input's columns.

It counts the solutions first, since some techniques hold only where there is one. It takes killers and \
every other rule.

For --next, put the player's grid after the puzzle on its line, or in a column or key named state. \
A saved game works too, and so does a grid of candidates in which u5 is an entry. For a player with \
no pencil marks, the hint goes on to the next digit.

Examples:
  nonet explain --puzzle 1.....2..3.....4
  nonet explain --full puzzle.txt
  nonet explain --next game.sdx
  nonet explain --next --puzzle '1.....2..3.....4 12....2..3.....4'
  nonet explain --techniques naked-single puzzle.txt
  nonet explain --techniques hidden-single,pointing,x-wing --format json puzzles.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Explain {
    /// Give each chain's whole proof, in sentences and in the forums' notation, in place of an outline
    #[arg(long)]
    full: bool,

    /// Give a hint from a player's position, with its whole proof, or say which entry or pencil mark is wrong
    #[arg(long)]
    next: bool,

    /// In a table, add the digits as they stand before each step
    #[arg(long, conflicts_with = "next")]
    board: bool,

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
        let job = explain::Explain {
            full: self.full,
            next: self.next,
            board: self.board,
            techniques: self.techniques,
            ..Default::default()
        };
        Stream::new(&self.stream, Prints::Words(self.format))
            .strategy(&self.strategy)
            .timeout(self.timeout)
            .run(&job)
    }
}

use crate::args::{GridFormatArg, TimeoutArg};
use crate::stream::{Grids, Prints, Stream, StreamArgs};
use anyhow::Result;
use nonet_jobs::shuffle;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Prints a line a copy, or unreadable. A copy has its digits relabelled and its bands, stacks and \
lines reordered, and may be transposed, so it has as many solutions. Its rating is usually the \
same, but can differ. A puzzle with regions or extra houses is only relabelled. In csv and json the \
copy takes the puzzle's place, which moves to the column original, and a stored solution and any \
other grid are scrambled alike.

Examples:
  nonet shuffle --seed 1 famous
  nonet shuffle --count 100 --seed 7 puzzles.txt -o copies.txt
  nonet shuffle --count 10 --format csv --replace train.csv -o augmented.csv";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Shuffle {
    /// How many copies of each puzzle to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = shuffle::Shuffle::default().count)]
    count: u64,

    /// The seed; the same seed and input give the same copies
    #[arg(long, value_name = "N", default_value_t = shuffle::Shuffle::default().seed)]
    seed: u64,

    /// Write a file that is shaped and spelled like the input, with no column added. By default an
    /// input with columns gives csv
    #[arg(long)]
    replace: bool,

    #[command(flatten)]
    format: GridFormatArg,
    #[command(flatten)]
    timeout: TimeoutArg,
    #[command(flatten)]
    stream: StreamArgs,
}

impl Shuffle {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let job = shuffle::Shuffle { count: self.count, seed: self.seed };
        let grids = if self.replace { Grids::Replacements } else { Grids::NewPuzzles };
        Stream::new(&self.stream, Prints::Grids(grids, &self.format))
            .timeout(self.timeout)
            .run(&job)
    }
}

//! Making, scrambling and auditing collections, and grading answers to them.

mod audit;
mod canon;
mod generate;
mod grade;
mod minimize;
mod shuffle;

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Make puzzles from a seed
    Generate(generate::Generate),
    /// Strip each puzzle's redundant givens
    Minimize(minimize::Minimize),
    /// Print the one form that all equivalent 9x9 puzzles share
    Canon(canon::Canon),
    /// Make equivalent copies of each puzzle
    Shuffle(shuffle::Shuffle),
    /// Find the faults and duplicates in a collection, and clean it
    Audit(audit::Audit),
    /// Grade a solver's or a model's answers
    Grade(grade::GradeAnswers),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<std::process::ExitCode> {
        match self {
            Self::Generate(command) => command.run(),
            Self::Minimize(command) => command.run(),
            Self::Canon(command) => command.run(),
            Self::Shuffle(command) => command.run(),
            Self::Audit(command) => command.run(),
            Self::Grade(command) => command.run(),
        }
    }
}

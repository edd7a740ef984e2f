//! The subcommands, one file each, in groups.

mod benchmarking;
mod collecting;
mod reasoning;
mod reporting;
mod solving;

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
pub(crate) enum Command {
    /// Print each puzzle's solution
    Solve(solving::solve::Solve),
    /// Count each puzzle's solutions, or estimate their number
    Count(solving::count::Count),
    /// Show the digits that each cell has in some solution
    Candidates(solving::candidates::Candidates),
    /// Show a strategy's search step by step, or as a tree
    Trace(solving::trace::Trace),
    /// Look for clashing givens and wrong stored solutions, without searching
    Check(solving::check::Check),
    /// Write the puzzles in another format
    Convert(solving::convert::Convert),
    /// List the strategies, their options and what they support
    Strategies(solving::strategies::Strategies),
    /// Print a puzzle as clauses for a SAT solver, or as a query for SQLite
    Export(solving::export::Export),
    /// Print a completion script for a shell
    #[command(display_order = 100)]
    Completions(solving::completions::Completions),
    /// Print the manual page, or write a page for each command
    #[command(display_order = 101)]
    Man(solving::man::Man),
    /// Time strategies on datasets, rank them, and save the results as CSV
    Bench(benchmarking::bench::Bench),
    /// Join the shards of a benchmark into one result folder
    Merge(benchmarking::merge::Merge),
    /// Show a saved benchmark, or several, as tables, an HTML page or SVG charts
    Report(reporting::report::Report),
    /// Compare two saved benchmarks, or two solvers of one, telling real changes from noise
    Compare(reporting::compare::Compare),
    /// Solve each puzzle as a person would, and say why each step holds
    Explain(reasoning::explain::Explain),
    /// Rate each puzzle's difficulty on the Sudoku Explainer scale
    Rate(reasoning::rate::Rate),
    /// Make puzzles from a seed
    Generate(collecting::generate::Generate),
    /// Strip each puzzle's redundant givens, and on request its constraints
    Minimize(collecting::minimize::Minimize),
    /// Print the one form that all equivalent 9x9 puzzles share
    Canon(collecting::canon::Canon),
    /// Make equivalent copies of each puzzle
    Shuffle(collecting::shuffle::Shuffle),
    /// Find the faults and duplicates in a collection, and clean it
    Audit(collecting::audit::Audit),
    /// Divide a collection into parts that share no puzzle and no solution
    Split(collecting::split::Split),
    /// Grade a solver's or a model's answers
    Grade(collecting::grade::GradeAnswers),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<std::process::ExitCode> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::Candidates(command) => command.run(),
            Self::Trace(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Strategies(command) => command.run(),
            Self::Export(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Rate(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Minimize(command) => command.run(),
            Self::Canon(command) => command.run(),
            Self::Shuffle(command) => command.run(),
            Self::Audit(command) => command.run(),
            Self::Split(command) => command.run(),
            Self::Grade(command) => command.run(),
        }
    }
}

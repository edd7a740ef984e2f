use crate::args::{GridFormatArg, LayoutArgs, StrategyArg, ThreadsArg, TimeoutArg, one_of};
use crate::output::OutputArg;
use crate::progress::Progress;
use crate::stream::{DocumentOptions, Encoder, Item, Printed, Sink};
use crate::{interrupt, terminal};
use anyhow::{Result, anyhow, ensure};
use nonet::SolveError;
use nonet::formats::{Columns, Value, Writer};
use nonet::frontend::{FileFormat, RATING_COLUMNS, rating_values};
use nonet::generate::{
    GenerateError, Generated, Generator, Minimality, Pattern, RatingRange, parse_givens,
};
use nonet::grid::{Alphabet, Layout};
use nonet::runner::parallel::{Outlet, pipeline};
use nonet::strategy::Solutions;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::time::{Duration, Instant};

const EXAMPLES: &str = "\
Prints a line a puzzle, as JSON if a bare line would not hold its rules. By default each has exactly one solution and is minimal: it needs every \
given. Standard error says how many are. The same flags and seed give the same puzzles on any \
machine and number of threads.

Examples:
  nonet generate --count 1000 --seed 1 -o puzzles.txt
  nonet generate --symmetry rotate180 --clues 28-32 --rating 2.6-3.4 --format grid
  nonet generate --count 50 --rating 7.0-8.5 --with-solution --with-rating --format csv
  nonet generate --size 16 --rating easy
  nonet generate --size 6 --rules x --count 5
  nonet generate --killer --count 5
  nonet generate --jigsaw -o jigsaws.csv
  nonet generate --count 10 --harden";

/// How long puzzles may gather before they are written together, and how many.
const MAX_DELAY: Duration = Duration::from_millis(100);
const MOST_AT_ONCE: usize = 1024;

const SOLUTIONS: &[Solutions] = &[Solutions::Unique, Solutions::Multiple, Solutions::None];

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Generate {
    /// How many puzzles to make; a larger count gives the same puzzles and then more
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// The seed [default: a new one, shown on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The symmetry of the pattern of givens; mirror is left to right, flip is top to bottom, and
    /// dihedral is all of them
    #[arg(long, value_name = "NAME", default_value_t, ignore_case = true)]
    #[arg(value_parser = one_of(Pattern::ALL, Pattern::name))]
    symmetry: Pattern,

    /// How many givens, as in 30, 28-32, 30- or -24; redundant ones stay if need be
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = parse_givens)]
    clues: Option<RangeInclusive<usize>>,

    /// The rating that `nonet rate` must give, as in 2.6, 7.0-8.5, -2.3 or 4.5+, or a level:
    /// easy (under 1.5), medium (under 2.5), hard (under 5.0), diabolical, or a range such as
    /// medium-hard. Puzzles over 9.2 are too rare to find
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    rating: Option<RatingRange>,

    /// Add each puzzle's solution, with --format csv or json
    #[arg(long, conflicts_with = "solutions")]
    with_solution: bool,

    /// Add each puzzle's ratings, as `nonet rate --full` does, with --format csv or json
    #[arg(long, conflicts_with = "solutions")]
    with_rating: bool,

    /// Keep only puzzles that need every single given, even with --clues or --symmetry
    #[arg(long)]
    minimal: bool,

    /// Change each puzzle for STEPS steps, towards ones that cost the strategy most guesses. The side
    /// can be 9 at most [STEPS: 60 if left out]
    #[arg(long, value_name = "STEPS", num_args = 0..=1, default_missing_value = "60")]
    harden: Option<u32>,

    /// How many solutions each puzzle has; multiple and none are for testing solvers
    #[arg(long, value_name = "KIND", default_value = "unique", ignore_case = true)]
    #[arg(value_parser = one_of(SOLUTIONS, Solutions::name))]
    solutions: Solutions,

    /// Make killers, with a side of 4 to 16: cages with sums, and no givens
    #[arg(long, conflicts_with_all = ["symmetry", "clues", "rating", "minimal", "harden", "solutions"])]
    killer: bool,

    /// Give each puzzle random irregular regions in place of the boxes
    #[arg(long, conflicts_with_all = ["boxes", "regions"], help_heading = "Layout")]
    jigsaw: bool,

    /// Give up after N attempts in a row miss the request [default: some seconds' worth, which is
    /// 160000 for the classic 9x9]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    attempts: Option<u64>,

    #[command(flatten)]
    strategy: StrategyArg,
    #[command(flatten)]
    timeout: TimeoutArg,
    #[command(flatten)]
    format: GridFormatArg,
    #[command(flatten)]
    output: OutputArg,
    #[command(flatten)]
    threads: ThreadsArg,

    /// The side of the grid [default: what --box or --regions implies, or 9]
    #[arg(long, value_name = "N", help_heading = "Layout")]
    size: Option<usize>,
    #[command(flatten)]
    layout: LayoutArgs,
}

/// How many puzzles there are of each minimality.
type Tally = BTreeMap<Minimality, u64>;

impl Generate {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let (layout, strategy) =
            (self.layout.read_options().layout(self.size)?, self.strategy.build()?);
        let output = self.output.open()?;
        let choice = output.format_for_grids(self.format.format)?;
        ensure!(
            choice.format.text().is_table() || !(self.with_solution || self.with_rating),
            "only a table has room for a solution or a rating; add --format csv or --format json"
        );
        let is_solved = choice.format == FileFormat::Booklet && self.solutions == Solutions::Unique;
        // Short enough to type again.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32);
        let generator = self
            .generator(layout.clone(), seed)
            .with_solution_kept(self.with_solution || is_solved);
        let mut puzzles =
            generator.puzzles(strategy.as_ref(), self.count).map_err(advise)?.peekable();
        let (pool, progress) = (self.threads.pool()?, Progress::new("puzzles", Some(self.count)));

        // Only a puzzle shows the columns that its random cages or regions need.
        let first = pool.install(|| puzzles.peek()).and_then(|made| made.as_ref().ok());
        let columns =
            Columns::default().with_layout(first.map_or(&layout, |made| made.puzzle().layout()));
        let mut added = Vec::from_iter(self.with_solution.then_some("solution"));
        added.extend(RATING_COLUMNS.iter().filter(|_| self.with_rating));
        let is_drawn = self.count == 1 && output.is_terminal() && !choice.is_given;
        let writer = Writer::new(choice.format.text()).drawn(is_drawn).columns(columns, &added);
        let encoder = Encoder::new(choice.format, writer);
        let document = DocumentOptions {
            is_solved,
            ..DocumentOptions::new(self.timeout, self.threads.count())
        };
        let replaces_file = output.target().is_some_and(|target| target.exists());
        let mut sink = Sink::new(output, choice, &encoder, document, &progress)?;
        let (tally, failure) =
            pool.install(|| print(puzzles, layout.side(), &encoder, &mut sink))?;

        interrupt::check()?;
        // Puzzles that were hard to find are worth keeping, but an old file is worth more.
        match failure {
            Some(error) if tally.is_empty() || replaces_file => Err(advise(error)),
            _ => {
                sink.finish()?;
                terminal::message(summary(&tally, seed, self.rating.is_some()));
                failure.map_or(Ok(ExitCode::SUCCESS), |error| Err(advise(error)))
            }
        }
    }

    fn generator(&self, layout: Layout, seed: u64) -> Generator {
        let mut generator = Generator::new(layout)
            .with_seed(seed)
            .with_pattern(self.symmetry)
            .with_minimal_only(self.minimal)
            .with_solutions(self.solutions)
            .with_hardening(self.harden.unwrap_or(0))
            .with_killer(self.killer)
            .with_jigsaw(self.jigsaw)
            .with_ratings_kept(self.with_rating)
            .with_timeout(self.timeout.duration())
            .with_cancel(interrupt::flag());
        if let Some(clues) = &self.clues {
            generator = generator.with_givens(clues.clone());
        }
        if let Some(rating) = &self.rating {
            generator = generator.with_rating_range(rating.clone());
        }
        if let Some(attempts) = self.attempts {
            generator = generator.with_patience(attempts);
        }
        generator
    }
}

/// Returns what was printed, and the error that ended it early, if one did.
fn print(
    puzzles: impl Iterator<Item = Result<Generated, GenerateError>> + Send,
    side: usize,
    encoder: &Encoder,
    sink: &mut Sink<'_>,
) -> Result<(Tally, Option<GenerateError>)> {
    let (mut tally, mut failure, alphabet) = (Tally::new(), None, Alphabet::standard(side));
    let mut puzzles = puzzles.map_while(|made| made.map_err(|error| failure = Some(error)).ok());
    let read = |chunk: &mut Vec<Generated>, _| {
        let start = Instant::now();
        chunk.clear();
        while chunk.len() < MOST_AT_ONCE
            && start.elapsed() < MAX_DELAY
            && let Some(made) = puzzles.next()
        {
            *tally.entry(made.minimality()).or_default() += 1;
            chunk.push(made);
        }
        Ok(Some(chunk.len()).filter(|&length| length > 0))
    };
    let print = |chunk: &mut Vec<Generated>, mut outlet: Outlet<'_, Printed>| {
        let printed = outlet.product();
        printed.records = chunk.len() as u64;
        for made in chunk {
            let (puzzle, solution, alphabet) =
                (made.puzzle().view(), made.solution(), alphabet.as_ref());
            if encoder.makes_document() {
                encoder.item(
                    printed,
                    Item { puzzle: Some(puzzle), solution, alphabet, ..Item::default() },
                );
                continue;
            }
            let mut added = Vec::from_iter(solution.map(Value::Grid));
            added.extend(made.ratings().iter().flat_map(rating_values));
            printed.trouble.losses |=
                encoder.writer.write_puzzle(&mut printed.results, puzzle, alphabet, &added);
        }
    };
    // The generator has the other threads: only it knows how many attempts are worth making.
    pipeline(NonZeroUsize::MIN, read, || print, |printed| sink.write_now(printed))?;
    Ok((tally, failure))
}

/// Reads like `seed 7: 98 minimal, 2 with redundant givens`.
fn summary(tally: &Tally, seed: u64, has_rating: bool) -> String {
    let part = |(minimality, count): (&Minimality, &u64)| {
        let words = match minimality {
            Minimality::Minimal => "minimal",
            Minimality::WithinPattern => "minimal within the symmetry",
            Minimality::Redundant if has_rating => "not minimal, to reach --clues or --rating",
            Minimality::Redundant => "not minimal, to reach --clues",
            Minimality::Unproved => {
                "unique, but not minimal: at this size only singles remove givens"
            }
            Minimality::NoGivens => "unique, with no givens",
            _ => "not unique, as asked",
        };
        format!("{count} {words}")
    };
    let parts: Vec<String> = tally.iter().map(part).collect();
    format!(
        "seed {seed}: {}",
        if parts.is_empty() { "no puzzle".to_owned() } else { parts.join("; ") }
    )
}

/// Adds what to do next.
fn advise(error: GenerateError) -> anyhow::Error {
    let advice = match error {
        GenerateError::GivensOutOfReach { .. } => "change --clues",
        GenerateError::NoSuchRating { .. } => "widen --rating",
        GenerateError::NeedsUnique => "leave out --solutions",
        GenerateError::TooLargeToHarden => "leave out --harden",
        GenerateError::TooLargeForMinimal => "leave out --minimal",
        GenerateError::NeedsHousesOnly => {
            "leave out --rating, --with-rating, --harden and --solutions none"
        }
        GenerateError::NoFullGrid(_)
        | GenerateError::KillerSide
        | GenerateError::JigsawNeedsBoxes
        | GenerateError::NeedsFixedRegions => "change the layout",
        GenerateError::GaveUp { .. } => {
            "ask for less (a low --rating may need more --clues, and a high one --harden), or raise --attempts"
        }
        GenerateError::Solve(SolveError::Timeout) => "ask for less, or allow more with --timeout",
        _ => "try another strategy with -s",
    };
    anyhow!("{error}; {advice}")
}

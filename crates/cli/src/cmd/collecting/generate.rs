use crate::args::{self, GridFormatArg, LayoutArgs, StrategyArg, ThreadsArg, TimeoutArg, one_of};
use crate::output::OutputArg;
use crate::progress::Progress;
use crate::stream::Destination;
use crate::terminal;
use anyhow::{Result, anyhow, ensure};
use nonet::formats::{Columns, Writer};
use nonet::generate::{GenerateError, Minimality, Pattern, RatingRange, Shares, parse_givens};
use nonet::grid::{Alphabet, Layout};
use nonet::strategy::{Solutions, SolveError};
use nonet_jobs::generate::{self, Made};
use nonet_jobs::output::{Contents, Encoder};
use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Prints a line a puzzle, as JSON if a bare line would not hold its rules. By default each has exactly one solution and is minimal: it needs every \
given. Standard error says how many are. The same flags and seed give the same puzzles on any \
machine and number of threads.

Examples:
  nonet generate --count 1000 --seed 1 -o puzzles.txt
  nonet generate --symmetry rotate180 --clues 28-32 --rating 2.6-3.4 --format grid
  nonet generate --count 50 --rating 7.0-8.5 --with-solution --with-rating --format csv
  nonet generate --size 16 --rating easy
  nonet generate --size 25 --keep 30-60% --count 100
  nonet generate --size 6 --rules x --count 5
  nonet generate --killer --rating medium --count 5
  nonet generate --jigsaw -o jigsaws.csv
  nonet generate --count 10 --harden";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Generate {
    /// How many puzzles to make; with one rating or none, a larger count gives the same puzzles and then more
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

    /// Keep this share of a full grid at random, as in 45%, whether or not the solution is then unique.
    /// A range such as 30-60% is covered evenly, in steps of 1%
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["clues", "rating", "with_rating", "minimal", "harden", "solutions", "killer"])]
    keep: Option<Shares>,

    /// The rating that `nonet rate` must give, as in 2.6, 7.0-8.5, -2.3 or 4.5+, or a level:
    /// easy (under 1.5), medium (under 2.5), hard (under 5.0), diabolical, or a range such as
    /// medium-hard. Several, as in easy,hard, share the count in that order. Puzzles over 9.2 are too
    /// rare to find
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_delimiter = ',')]
    rating: Vec<RatingRange>,

    /// Add each puzzle's solution, with --format csv, json or parquet
    #[arg(long, conflicts_with = "solutions")]
    with_solution: bool,

    /// Add each puzzle's ratings, as `nonet rate --full` does, with --format csv, json or parquet
    #[arg(long, conflicts_with = "solutions")]
    with_rating: bool,

    /// Keep only puzzles that need every single given, even with --clues or --symmetry
    #[arg(long)]
    minimal: bool,

    /// Change each puzzle for STEPS steps, towards ones that cost the strategy most guesses. The side
    /// can be 9 at most [STEPS: 60 if left out]
    #[arg(long, value_name = "STEPS")]
    harden: Option<Option<u32>>,

    /// How many solutions each puzzle has; multiple and none are for testing solvers
    #[arg(long, value_name = "KIND", default_value = Solutions::default().name(), ignore_case = true)]
    #[arg(value_parser = one_of(Solutions::ALL, Solutions::name))]
    solutions: Solutions,

    /// Make killers, with a side of 4 to 16: cages with sums, and no givens. Most are too hard
    /// for people, so add --rating
    #[arg(long, conflicts_with_all = ["symmetry", "clues", "minimal", "harden", "solutions"])]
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
    #[arg(long, value_name = "N", conflicts_with = "shape", help_heading = "Layout")]
    size: Option<usize>,
    #[command(flatten)]
    layout: LayoutArgs,
}

impl Generate {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let (layout, strategy) =
            (self.layout.read_options().layout(self.size)?, self.strategy.build()?);
        let output = self.output.open()?;
        let choice = output.format_for_grids(self.format.format)?;
        ensure!(
            choice.format.text().is_table()
                || !(self.with_solution && !choice.format.keeps_solution() || self.with_rating),
            "only a table has room for a solution or a rating; add --format csv, json or parquet"
        );
        let are_solved = choice.format.keeps_solution()
            && self.solutions == Solutions::Unique
            && self.keep.is_none();
        let mut job = self.job();
        let added = job.columns();
        job.with_solution |= are_solved;

        let booklet = self.format.booklet.for_format(choice.format)?;
        let is_drawn = self.count == 1 && output.is_terminal() && !choice.is_given;
        let replaces_file = output.target().is_some_and(|target| target.exists());
        let (mut output, mut started) = (Some(output), None);
        // Only a puzzle shows the columns that its random cages or regions need.
        let mut start = |layout: &Layout| {
            let writer = Writer::new(choice.format.text()).drawn(is_drawn);
            let encoder =
                Encoder::new(choice.format, writer, Columns::default().with_layout(layout), &added);
            let contents = Contents {
                are_solved,
                usual_side: layout.side(),
                booklet: booklet.clone(),
                ..Contents::default()
            };
            let output = output.take().expect("the file is started once");
            anyhow::Ok((Destination::new(output, choice, &encoder, contents)?, encoder))
        };
        let (progress, alphabet) = (Progress::new("puzzles"), Alphabet::standard(layout.side()));
        let driver = args::driver(strategy.as_ref(), self.threads, self.timeout, &progress);
        let Made { counts, error } = job.run(&driver, layout.clone(), &mut |puzzles| {
            let (destination, encoder) = match &mut started {
                Some(started) => started,
                None => started.insert(start(puzzles[0].puzzle().layout())?),
            };
            destination.add(|out| {
                for made in puzzles {
                    let values = generate::Generate::values(made);
                    encoder.puzzle(
                        out,
                        made.puzzle().view(),
                        alphabet.as_ref(),
                        made.solution(),
                        &values,
                    );
                }
            })?;
            destination.flush()
        })?;

        // After an error the puzzles so far are kept, unless they would replace an older file.
        if error.is_none() || !(counts.is_empty() || replaces_file) {
            started.map_or_else(|| start(&layout), Ok)?.0.finish(&driver)?;
            terminal::message(summary(&counts, job.seed, !self.rating.is_empty()));
        }
        error.map_or(Ok(ExitCode::SUCCESS), |error| Err(advise(error)))
    }

    fn job(&self) -> generate::Generate {
        generate::Generate {
            count: self.count,
            // Short enough to type again.
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32),
            symmetry: self.symmetry,
            clues: self.clues.clone(),
            keep: self.keep,
            ratings: self.rating.clone(),
            minimal: self.minimal,
            harden: self
                .harden
                .map_or(0, |steps| steps.unwrap_or(generate::Generate::HARDENING_STEPS)),
            solutions: self.solutions,
            killer: self.killer,
            jigsaw: self.jigsaw,
            attempts: self.attempts,
            with_solution: self.with_solution,
            with_rating: self.with_rating,
        }
    }
}

/// Reads like `seed 7: 98 minimal, 2 with redundant givens`.
fn summary(counts: &BTreeMap<Minimality, u64>, seed: u64, has_rating: bool) -> String {
    let part = |(minimality, count): (&Minimality, &u64)| {
        let words = match minimality {
            Minimality::Minimal => "minimal",
            Minimality::WithinPattern => "minimal within the symmetry",
            Minimality::Redundant if has_rating => "not minimal, to reach --clues or --rating",
            Minimality::Redundant => "not minimal, to reach --clues",
            Minimality::Unproved => {
                "unique, but not minimal: at this size only singles remove givens"
            }
            Minimality::RandomShare => "with a random share of givens, unique or not",
            Minimality::NoGivens => "unique, with no givens",
            _ => "not unique, as asked",
        };
        format!("{count} {words}")
    };
    let parts: Vec<String> = counts.iter().map(part).collect();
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
        GenerateError::ShapeLacksSymmetry(_) => "change --symmetry",
        GenerateError::NeedsUnique => "leave out --solutions",
        GenerateError::TooLargeToHarden => "leave out --harden",
        GenerateError::TooLargeForMinimal => "leave out --minimal",
        GenerateError::NeedsHousesOnly => "leave out --harden and --solutions none",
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

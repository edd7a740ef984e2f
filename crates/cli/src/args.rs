//! Flags that mean the same in every subcommand.

use crate::interrupt;
use crate::output::BookletArgs;
use crate::progress::Progress;
use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use nonet::formats::ReadOptions;
use nonet::grid::{BoxShape, Rule, Shape};
use nonet::strategy::Strategy;
use nonet_jobs::output::FileFormat;
use nonet_jobs::{DEFAULT_STRATEGY, Driver, MAX_THREADS, all_cores};
use std::num::NonZeroUsize;
use std::time::Duration;

#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct ThreadsArg {
    /// Threads to work on; the results keep the order of the input [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<NonZeroUsize>,
}

/// Reads a number of threads. 0 is all cores.
pub(crate) fn parse_threads(text: &str) -> Result<NonZeroUsize, String> {
    match text.trim().parse() {
        Ok(threads @ 0..=MAX_THREADS) => Ok(NonZeroUsize::new(threads).unwrap_or_else(all_cores)),
        _ => Err(format!("give a number from 1 to {MAX_THREADS}, or 0 for all cores")),
    }
}

#[derive(Clone, Debug, clap::Args)]
pub(crate) struct StrategyArg {
    /// The strategy and its options, as in propagate:rules=naked; `nonet strategies` lists them
    #[arg(short, long, value_name = "NAME", default_value = DEFAULT_STRATEGY)]
    strategy: String,
}

impl AsRef<str> for StrategyArg {
    fn as_ref(&self) -> &str {
        &self.strategy
    }
}

impl StrategyArg {
    pub(crate) fn build(&self) -> Result<Box<dyn Strategy>> {
        Ok(nonet::strategy(&self.strategy)?)
    }
}

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub(crate) struct TimeoutArg {
    /// Give up on a puzzle after this long, as in 500ms, 2s or 1m30s; a bare number is seconds
    /// [default: 0, which is no limit, but 10s for each puzzle of a booklet]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    timeout: Option<Duration>,
}

/// The driver that the flags ask for, which Ctrl-C cancels.
pub(crate) fn driver<'a>(
    strategy: &'a dyn Strategy,
    threads: ThreadsArg,
    timeout: TimeoutArg,
    progress: &'a Progress,
) -> Driver<'a> {
    let threads = threads.threads.unwrap_or_else(all_cores);
    Driver {
        strategy,
        threads,
        timeout: timeout.timeout,
        cancel: interrupt::flag(),
        monitor: progress,
    }
}

/// Reads `2s`, `1m30s`, `500ms` and the like. A bare number is seconds.
pub(crate) fn parse_duration(text: &str) -> Result<Duration, String> {
    let duration = match text.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    duration.ok_or_else(|| "write a time such as 500ms, 2s or 1m30s".to_owned())
}

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub(crate) struct FormatArg {
    /// How to write the results: csv, tsv, json (an object a line) and parquet add them to the input's
    /// columns, and the others give plain lines [default: by the name given to -o, or else line]
    #[arg(long, ignore_case = true, value_parser = format_parser(|format| matches!(format, FileFormat::Text(_) | FileFormat::Parquet)))]
    pub(crate) format: Option<FileFormat>,
}

// The format of a command that prints grids. clap would show a doc comment as the command's summary.
#[derive(Clone, Debug, clap::Args)]
pub(crate) struct GridFormatArg {
    /// How to write the grids. auto is a line if that holds the whole puzzle, and otherwise json.
    /// line is a symbol a cell, numbers has commas between, grid is a drawing in text, and satdoku
    /// is "n k" and then the values. csv, tsv, json (an object a line) and parquet keep all rules and columns.
    /// svg is a picture, html a booklet to print, and npy a NumPy array. fpuzzles, sudokupad and
    /// iss (Interactive Sudoku Solver) are links that open in those programs [default: by the name
    /// given to -o, or else auto, which draws a lone grid on a terminal]
    #[arg(long, ignore_case = true, value_parser = format_parser(|_| true))]
    pub(crate) format: Option<FileFormat>,
    #[command(flatten)]
    pub(crate) booklet: BookletArgs,
}

pub(crate) fn format_parser(
    is_allowed: fn(&FileFormat) -> bool,
) -> impl TypedValueParser<Value = FileFormat> {
    PossibleValuesParser::new(FileFormat::all().filter(is_allowed).map(FileFormat::name))
        .try_map(|name| name.parse())
}

/// Parses one of a library's `values` by name, so that help and completions list them.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static>(
    values: &'static [T],
    name_of: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|&value| name_of(value))).try_map(move |name| {
        let named = values.iter().find(|&&value| name_of(value).eq_ignore_ascii_case(&name));
        named.copied().ok_or("no such value")
    })
}

#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct LayoutArgs {
    /// Overlapping grids: samurai, sohei, windmill, mirrored-windmill, butterfly, flower, gattai-8,
    /// shogun or sumo [default: the only one that fits the input, if any]
    #[arg(long, value_name = "NAME", help_heading = "Layout")]
    pub(crate) shape: Option<Shape>,

    /// The boxes' height and width [default: the squarest, such as 2x3 for a side of 6]
    #[arg(long = "box", value_name = "HxW", conflicts_with = "regions", help_heading = "Layout")]
    pub(crate) boxes: Option<BoxShape>,

    /// Rules to add to any that the input states, with commas between: x, windoku, falling-diagonal, rising-diagonal,
    /// disjoint-groups, anti-knight, anti-king, non-consecutive, negative-white, negative-black,
    /// negative-xv, anti-taxicab, global-entropy, global-modular, dutch-flatmates, same-house-digits,
    /// no-rank-ties
    #[arg(long, value_delimiter = ',', help_heading = "Layout")]
    pub(crate) rules: Vec<Rule>,

    /// Irregular regions in place of the boxes: a symbol a cell, or labels with commas between
    #[arg(long, value_name = "TEXT", help_heading = "Layout")]
    pub(crate) regions: Option<String>,
}

impl LayoutArgs {
    pub(crate) fn read_options(&self) -> ReadOptions {
        let options = nonet::read_options().boxes(self.boxes).regions(self.regions.clone());
        options.shape(self.shape.clone()).rules(self.rules.iter().copied())
    }
}

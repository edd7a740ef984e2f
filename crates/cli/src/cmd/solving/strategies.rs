use crate::output::OutputArg;
use anyhow::Result;
use std::io::Write;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Options follow a strategy's name, after a colon.

Examples:
  nonet strategies
  nonet solve -s propagate:rules=naked puzzles.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Strategies {
    #[command(flatten)]
    output: OutputArg,
}

impl Strategies {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let mut output = self.output.open()?.for_text()?;
        let names = nonet::strategies().iter().map(|strategy| strategy.name.len());
        let width = names.max().unwrap_or(0);
        for (index, strategy) in nonet::strategies().iter().enumerate() {
            if index > 0 {
                writeln!(output)?;
            }
            writeln!(output, "{:width$}  {}", strategy.name, strategy.summary)?;
            writeln!(output, "{:width$}  Supports: {}", "", strategy.supports)?;
            for option in strategy.options {
                let (name, key, values) = (strategy.name, option.key, option.values);
                writeln!(output, "{:width$}  Option: {name}:{key}={values}", "")?;
                writeln!(output, "{:width$}    {}", "", option.help)?;
            }
        }
        output.finish()?;
        Ok(ExitCode::SUCCESS)
    }
}

use crate::output::{Output, OutputArg};
use anyhow::{Context, Result};
use clap::CommandFactory;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  nonet man -o nonet.1
  nonet man solve -o nonet-solve.1
  nonet man --out man1";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Man {
    /// Print this command's page instead of the main one
    command: Option<String>,

    /// Write every page into this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["command", "output"])]
    out: Option<PathBuf>,

    #[command(flatten)]
    output: OutputArg,
}

impl Man {
    pub(crate) fn run(self) -> Result<ExitCode> {
        let mut nonet = crate::Arguments::command().disable_help_subcommand(true);
        nonet.build();
        if let Some(folder) = &self.out {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot create {}", folder.display()))?;
            for page in nonet.get_subcommands().chain([&nonet]).map(page) {
                write(&page, Output::named(&folder.join(page.get_filename()))?)?;
            }
            return Ok(ExitCode::SUCCESS);
        }
        let command = match &self.command {
            Some(name) => nonet
                .find_subcommand(name)
                .with_context(|| format!("{name:?} is not a command; `nonet --help` lists them"))?,
            None => &nonet,
        };
        write(&page(command), self.output.open()?.for_text()?)?;
        Ok(ExitCode::SUCCESS)
    }
}

fn page(command: &clap::Command) -> clap_mangen::Man {
    clap_mangen::Man::new(command.clone()).source(concat!("nonet ", env!("CARGO_PKG_VERSION")))
}

fn write(page: &clap_mangen::Man, mut output: Output) -> Result<()> {
    page.render(&mut output)?;
    output.finish()
}

use crate::output::OutputArg;
use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use std::io::Write;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  source <(nonet completions bash)
  nonet completions zsh -o _nonet
  nonet completions fish -o nonet.fish";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Completions {
    /// The shell that will read the script
    shell: Shell,

    #[command(flatten)]
    output: OutputArg,
}

impl Completions {
    pub(crate) fn run(self) -> Result<ExitCode> {
        // The generator panics if a write fails, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Arguments::command(), "nonet", &mut script);
        let mut output = self.output.open()?.for_text()?;
        output.write_all(&script)?;
        output.finish()?;
        Ok(ExitCode::SUCCESS)
    }
}

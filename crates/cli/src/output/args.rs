use super::Output;
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct OutputArg {
    /// Write to this file, which is replaced only once the new one is complete. An ending such as
    /// .csv picks the format, and .gz packs it [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputArg {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-")
    }

    pub(crate) fn open(&self) -> Result<Output> {
        self.path().map_or_else(|| Ok(Output::stdout()), Output::named)
    }
}

impl Output {
    /// Standard output for `-`, and otherwise a file.
    pub(crate) fn named(path: &Path) -> Result<Self> {
        let output = if path.as_os_str() == "-" { Self::stdout() } else { Self::create(path)? };
        output.ensure_spares_unfinished_run()?;
        Ok(output)
    }
}

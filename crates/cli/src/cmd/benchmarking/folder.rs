//! Where a benchmark's results go.

use super::inputs::DatasetFiles;
use crate::output::{Output, RESULT_FILES};
use anyhow::{Context, Result, ensure};
use nonet::runner::bench::IfExists;
use same_file::Handle;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// Holds a numbered folder for each run that names none.
const DEFAULT_PARENT: &str = "nonet-results";

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Results")]
pub(super) struct FolderArgs {
    /// The folder for summary.csv, puzzles.csv and run.json [default: a new nonet-results/run-N]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Finish the interrupted run in --out, or else the latest in nonet-results
    #[arg(long, conflicts_with = "force")]
    pub(super) resume: bool,

    /// Replace the results that --out already holds
    #[arg(long, requires = "out")]
    force: bool,
}

impl FolderArgs {
    /// The folder that the flags name, or `None` if the run is to have a new one.
    pub(super) fn named(&self) -> Result<Option<PathBuf>> {
        if self.out.is_some() || !self.resume {
            return Ok(self.out.clone());
        }
        let latest = latest_run();
        Ok(Some(numbered(
            latest.context("there is no run to resume here; name its folder with --out")?,
        )))
    }

    pub(super) fn if_exists(&self) -> IfExists {
        nonet_jobs::bench::if_exists(self.resume, self.force)
    }
}

/// Makes the next free folder. Making it is what claims it, so two runs never get the same one.
pub(super) fn create_next() -> Result<PathBuf> {
    fs::create_dir_all(DEFAULT_PARENT)
        .with_context(|| format!("cannot create {DEFAULT_PARENT}"))?;
    let mut number = latest_run().unwrap_or(0);
    loop {
        number = number.wrapping_add(1);
        let folder = numbered(number);
        match fs::create_dir(&folder) {
            Ok(()) => return Ok(folder),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error).context(format!("cannot create {}", folder.display())),
        }
    }
}

/// Takes back [`create_next`], if the run wrote nothing.
pub(super) fn remove_if_empty(folder: &Path) {
    let _ = fs::remove_dir(folder).and_then(|()| fs::remove_dir(DEFAULT_PARENT));
}

/// Refuses a folder whose result files are being read from, or are where the ranking is sent.
pub(super) fn ensure_spares(folder: &Path, inputs: &[DatasetFiles]) -> Result<()> {
    // Opening a named pipe just to look at it would disturb its writer.
    for path in RESULT_FILES.map(|name| folder.join(name)).iter().filter(|path| path.is_file()) {
        let Ok(file) = Handle::from_path(path) else { continue };
        ensure!(
            !inputs.iter().flat_map(|input| &input.sources).any(|source| source.reads(&file)),
            "{} is an input, and the results would replace it; choose another --out",
            path.display()
        );
    }
    Output::stdout().ensure_spares_results(folder)
}

fn numbered(number: u64) -> PathBuf {
    Path::new(DEFAULT_PARENT).join(format!("run-{number}"))
}

fn latest_run() -> Option<u64> {
    let number =
        |entry: fs::DirEntry| entry.file_name().to_str()?.strip_prefix("run-")?.parse().ok();
    fs::read_dir(DEFAULT_PARENT).ok()?.flatten().filter_map(number).max()
}

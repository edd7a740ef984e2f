use super::Output;
use anyhow::{Result, ensure};
use nonet::draw::{Booklet, PerPage};
use nonet_jobs::output::FileFormat;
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

#[derive(Clone, Debug, clap::Args)]
pub(crate) struct BookletArgs {
    /// The title of an html booklet [default: Sudoku]
    #[arg(long, value_name = "TEXT", help_heading = "Booklet")]
    title: Option<String>,
    /// How many puzzles a page holds, from 1 to 12 [default: 6, or fewer if they need more room]
    #[arg(long, value_name = "N", help_heading = "Booklet")]
    per_page: Option<PerPage>,
}

impl BookletArgs {
    /// Refuses flags that `format` would ignore.
    pub(crate) fn for_format(&self, format: FileFormat) -> Result<Booklet> {
        let booklet = Booklet { title: self.title.clone(), per_page: self.per_page };
        ensure!(
            format == FileFormat::Booklet || booklet == Booklet::default(),
            "--title and --per-page are for a booklet; add -o FILE.html or --format html"
        );
        Ok(booklet)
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

use super::folder;
use super::peek::with_whole_start;
use super::piped::Sampled;
use anyhow::{Context, Result, bail, ensure};
use nonet::datasets::{self, Dataset};
use nonet::formats::ReadOptions;
use nonet::grid::Puzzle;
use nonet_jobs::source::{Bytes, File, Files};
use same_file::Handle;
use std::fs;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// One input.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    File(PathBuf),
    /// A file of a Parquet table that fills a folder.
    Part(PathBuf),
    Stdin,
    /// Given with `--puzzle`.
    Text(String),
    Dataset(&'static Dataset),
    /// A stream's name, and all that it has delivered.
    Kept(String, Arc<[u8]>),
}

impl Source {
    /// What `name` stands for. A file comes before a dataset of the same name.
    pub(crate) fn find(name: &Path) -> Result<Self> {
        if name.as_os_str() == "-" {
            return Ok(Self::Stdin);
        }
        let shown = name.display();
        match (fs::metadata(name), name.to_str().and_then(datasets::find)) {
            (Ok(found), _) if !found.is_dir() => Ok(Self::File(name.to_owned())),
            (_, Some(dataset)) => Ok(Self::Dataset(dataset)),
            (Ok(_), None) => {
                let first = files_in(name).unwrap_or_default().into_iter().next();
                let first = first.with_context(|| format!("{shown} is a folder with no files"))?;
                let below = first.components().skip(name.components().count());
                let pattern = below.fold(name.to_owned(), |path, _| path.join("*"));
                bail!("{shown} is a folder; name the files in it, as in {}", pattern.display())
            }
            (Err(_), None) if looks_like_a_puzzle(name) => {
                bail!("there is no file {shown}; to give a puzzle itself, put --puzzle before it")
            }
            (Err(error), None) if error.kind() == io::ErrorKind::NotFound => {
                let names: Vec<&str> = datasets::all().iter().map(Dataset::name).collect();
                bail!("there is no file or dataset {shown}; the datasets are {}", names.join(", "))
            }
            (Err(error), None) => Err(error).with_context(|| format!("cannot read {shown}")),
        }
    }

    /// Like [`find`](Self::find), but a folder of Parquet files stands for them all.
    pub(crate) fn find_all(name: &Path) -> Result<Vec<Self>> {
        let is_parquet = |path: &PathBuf| path.extension().is_some_and(|own| own == "parquet");
        Self::find(name).map(|source| vec![source]).or_else(|error| match files_in(name) {
            Ok(files) if !files.is_empty() && files.iter().all(is_parquet) => {
                Ok(files.into_iter().map(Self::Part).collect())
            }
            _ => Err(error),
        })
    }

    /// The same input, in memory if it could otherwise be read only once.
    pub(crate) fn kept(self) -> Result<Self> {
        if self.size().is_some() {
            return Ok(self);
        }
        let mut bytes = Vec::new();
        self.open()?
            .read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {}", self.name()))?;
        Ok(Self::Kept(self.name(), bytes.into()))
    }

    /// Whether its bytes come from another program, which may be reading any file.
    fn is_pipe(&self) -> bool {
        let is_file = |stdin: Handle| stdin.as_file().metadata().is_ok_and(|file| file.is_file());
        self.size().is_none()
            && !(matches!(self, Self::Stdin) && Handle::stdin().is_ok_and(is_file))
    }

    /// Whether it reads the regular file `file`, under whatever name.
    pub(crate) fn reads(&self, file: &Handle) -> bool {
        match self {
            // Opening a named pipe just to look at it would disturb its writer.
            Self::File(path) | Self::Part(path) => {
                path.is_file() && Handle::from_path(path).is_ok_and(|own| own == *file)
            }
            Self::Stdin => Handle::stdin().is_ok_and(|own| own == *file),
            Self::Text(_) | Self::Dataset(_) | Self::Kept(..) => false,
        }
    }
}

impl File for Source {
    fn name(&self) -> String {
        match self {
            Self::File(path) | Self::Part(path) => path.display().to_string(),
            Self::Stdin => "<stdin>".to_owned(),
            Self::Text(_) => "<puzzle>".to_owned(),
            Self::Dataset(dataset) => dataset.name().to_owned(),
            Self::Kept(name, _) => name.clone(),
        }
    }

    fn open(&self) -> Result<Bytes> {
        let bytes: Bytes = match self {
            Self::File(path) | Self::Part(path) => Box::new(
                fs::File::open(path).with_context(|| format!("cannot read {}", self.name()))?,
            ),
            Self::Stdin => Box::new(io::stdin()),
            Self::Text(text) => Box::new(Cursor::new(text.clone())),
            Self::Dataset(dataset) => Box::new(dataset.text().as_bytes()),
            Self::Kept(_, bytes) => Box::new(Cursor::new(Arc::clone(bytes))),
        };
        Ok(if self.is_pipe() { Box::new(Sampled(bytes)) } else { bytes })
    }

    fn partition(&self) -> Option<String> {
        matches!(self, Self::Part(_)).then(|| self.name())
    }

    fn size(&self) -> Option<u64> {
        match self {
            Self::File(path) | Self::Part(path) => {
                fs::metadata(path).ok().filter(|file| file.is_file()).map(|file| file.len())
            }
            Self::Stdin => None,
            Self::Text(text) => Some(text.len() as u64),
            Self::Dataset(dataset) => Some(dataset.text().len() as u64),
            Self::Kept(_, bytes) => Some(bytes.len() as u64),
        }
    }
}

/// The files in `folder` and below, less hidden ones and markers such as `_SUCCESS`.
fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    folder::files(folder, &|_, name| name.starts_with(['.', '_']) && !name.contains('='))
}

/// Starts on the first of `sources`, with all the columns that its start shows.
pub(crate) fn open_files<'a>(sources: &'a [Source], options: &ReadOptions) -> Result<Files<'a>> {
    let first = sources[0].open()?;
    let first = if sources[0].size().is_none() { with_whole_start(first) } else { first };
    Files::new(sources, first, options.clone())
}

/// For a command that reads more than its main inputs.
pub(crate) fn ensure_one_stdin(sources: &[Source]) -> Result<()> {
    let uses = sources.iter().filter(|source| matches!(source, Source::Stdin)).count();
    ensure!(uses < 2, "standard input can be read only once; name a file instead");
    Ok(())
}

fn looks_like_a_puzzle(name: &Path) -> bool {
    name.to_str().is_some_and(|text| text.len() >= 16 && text.parse::<Puzzle>().is_ok())
}

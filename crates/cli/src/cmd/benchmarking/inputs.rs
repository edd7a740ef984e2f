//! Which inputs make which datasets, and what the datasets are called.
//!
//! A folder is one dataset: every file in it and below, but for hidden files, READMEs, licences,
//! Markdown and saved results.

use crate::input::{self, InputArgs, Source};
use crate::output::RESULT_FILES;
use anyhow::{Context, Result, ensure};
use nonet::runner::records::Run;
use nonet_jobs::source::File;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// The sources of one dataset.
pub(super) struct DatasetFiles {
    /// Its name in the results.
    pub(super) name: String,
    /// The folder that the sources are in, if that is what was named.
    pub(super) folder: Option<PathBuf>,
    /// There is at least one.
    pub(super) sources: Vec<Source>,
}

impl DatasetFiles {
    fn of(sources: Vec<Source>) -> Self {
        Self { name: short_name(&sources[0]), folder: None, sources }
    }

    fn of_folder(folder: &Path) -> Result<Self> {
        let shown = folder.display();
        let files = input::folder::files(folder, &is_about_the_folder)
            .with_context(|| format!("cannot read {shown}"))?;
        ensure!(!files.is_empty(), "the folder {shown} holds no puzzle file");
        // `.` has no name of its own.
        let real = folder.canonicalize().unwrap_or_default();
        let name = folder.file_name().or(real.file_name()).unwrap_or(folder.as_os_str());
        Ok(Self {
            name: name.to_string_lossy().into_owned(),
            folder: Some(folder.to_owned()),
            sources: files.into_iter().map(Source::File).collect(),
        })
    }

    /// Its name as it was typed.
    pub(super) fn full_name(&self) -> String {
        self.folder.as_ref().map_or_else(|| self.sources[0].name(), |at| at.display().to_string())
    }
}

/// The embedded datasets of plain grids, but for those too large for a quick look. Most outside
/// solvers take only 9×9, and cannot say so.
pub(super) fn overview(classic_only: bool) -> Vec<DatasetFiles> {
    let suits = |layout: &nonet::Layout| {
        if classic_only { layout.is_classic() } else { layout.side() <= 16 }
    };
    let all = nonet::datasets::all().iter().filter(|set| set.is_plain());
    all.filter(|set| set.puzzles().take(1).all(|first| suits(first.layout())))
        .map(|set| DatasetFiles::of(vec![Source::Dataset(set)]))
        .collect()
}

/// A dataset for each file or folder that is named, and one for all the `--puzzle`s together.
pub(super) fn named(args: &InputArgs) -> Result<Vec<DatasetFiles>> {
    if args.is_empty() {
        return Ok(vec![DatasetFiles::of(args.sources()?)]);
    }
    let find = |name: &PathBuf| match Source::find(name) {
        // An embedded dataset comes before a folder of its name, which `./` picks instead.
        Err(_) if name.is_dir() => DatasetFiles::of_folder(name),
        found => Ok(DatasetFiles::of(vec![found?])),
    };
    let mut inputs = args.names().iter().map(find).collect::<Result<Vec<_>>>()?;
    let typed: Vec<Source> = args.typed_puzzles().collect();
    inputs.extend((!typed.is_empty()).then(|| DatasetFiles::of(typed)));

    // A file goes by its bare name, unless another input has that too.
    let mut full_names = HashMap::<String, HashSet<String>>::new();
    for input in &inputs {
        full_names.entry(input.name.clone()).or_default().insert(input.full_name());
    }
    for input in inputs.iter_mut().filter(|input| full_names[&input.name].len() > 1) {
        input.name = input.full_name();
    }
    Ok(inputs)
}

fn short_name(source: &Source) -> String {
    match source {
        Source::File(path) | Source::Part(path) => {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let unpacked = Path::new(name.strip_suffix(".gz").unwrap_or(&name));
            unpacked.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
        }
        Source::Stdin | Source::Kept(..) => "stdin".to_owned(),
        Source::Text(_) => "puzzle".to_owned(),
        Source::Dataset(dataset) => dataset.name().to_owned(),
    }
}

fn is_about_the_folder(folder: &Path, name: &str) -> bool {
    let starts = [".", "readme", "license", "licence", "copying"];
    starts.iter().any(|start| name.starts_with(start))
        || name.ends_with(".md")
        || RESULT_FILES.contains(&name) && Run::read(folder).is_ok()
}

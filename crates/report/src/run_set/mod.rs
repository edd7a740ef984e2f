//! Result folders, read to be ranked together.

mod names;
mod selection;
mod unlike;

pub use selection::Selection;

use crate::group::{distinct, group_by};
use crate::histograms::{self, Histograms};
use crate::{Report, ReportError, text, warnings};
use names::Names;
use nonet_records::{FolderError, Name, PuzzleRows, Results, RowKey, Run, SummaryRow};
use selection::Selected;
use std::collections::{HashMap, HashSet};
use std::path::Path;

/// One result folder or several, ready for a [`Report`].
///
/// Puzzle rows are folded into histograms as they are read, so memory does not grow with their
/// number. Where folders use one name for different things, each gets its folder's name added, as
/// in `simd@before`, and is ranked apart. Datasets differ if their puzzles or shards do. Strategies
/// differ if the machine, the build or the command does, or if two folders ran them on one dataset
/// and thread count.
///
/// ```no_run
/// use nonet_report::{RunSet, Selection};
///
/// let selection = Selection { datasets: vec!["hard".into()], strategies: Vec::new() };
/// let runs = RunSet::read(&["before", "after"], &selection)?;
/// println!("{}", runs.report().latex());
/// # Ok::<(), nonet_report::ReportError>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct RunSet {
    /// Each run that has a selected row, with the name of its folder.
    pub(crate) runs: Vec<(String, Run)>,
    pub(crate) summary: Vec<SummaryRow>,
    /// The strategies that gave a wrong answer, even on a dataset that was not selected.
    pub(crate) wrong: HashSet<Name>,
    pub(crate) warnings: Vec<String>,
    pub(crate) histograms: Histograms,
}

/// A folder as it was saved, without its puzzle rows.
struct Folder<'a> {
    path: &'a Path,
    /// The end of its path, long enough to tell it from the others.
    label: String,
    results: Results,
}

/// Whether `puzzles.csv` is read for charts, or only checked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Charts,
    Tables,
}

impl RunSet {
    /// Reads the selected part of the folders.
    ///
    /// # Errors
    /// If a folder is given twice, lacks a file or is damaged, or the selection names something
    /// that no folder has.
    pub fn read(folders: &[impl AsRef<Path>], selection: &Selection) -> Result<Self, ReportError> {
        Self::read_for(
            Purpose::Charts,
            &Vec::from_iter(folders.iter().map(AsRef::as_ref)),
            selection,
        )
    }

    /// Like [`read`](Self::read), but only checks `puzzles.csv`, and only warns if it is absent.
    /// The report has no chart that needs that file.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_tables(
        folders: &[impl AsRef<Path>],
        selection: &Selection,
    ) -> Result<Self, ReportError> {
        Self::read_for(
            Purpose::Tables,
            &Vec::from_iter(folders.iter().map(AsRef::as_ref)),
            selection,
        )
    }

    /// Ranks the strategies of all the folders together.
    pub fn report(&self) -> Report<'_> {
        Report::of_set(self)
    }

    fn read_for(
        purpose: Purpose,
        paths: &[&Path],
        selection: &Selection,
    ) -> Result<Self, ReportError> {
        let read =
            |(&path, label)| Ok(Folder { path, label, results: Results::read_summary(path)? });
        let folders = paths.iter().zip(names::labels(paths)?).map(read);
        let folders = folders.collect::<Result<Vec<Folder>, FolderError>>()?;
        let names = Names::new(&folders);
        let selected = Selected::new(selection, &names)?;

        let mut set = Self::default();
        let (mut parts, mut by_folder, mut wrong_rows) = (Vec::new(), Vec::new(), Vec::new());
        for (folder, names) in folders.iter().zip(&names) {
            let mut part = names.applied_to(&folder.results);
            let is_wrong =
                |row: &&SummaryRow| row.wrong > 0 && selected.has_strategy(&row.strategy);
            wrong_rows.extend(part.summary.iter().filter(is_wrong).cloned());
            selected.retain(&mut part);
            if part.summary.is_empty() && !folder.results.summary.is_empty() {
                continue;
            }
            set.summary.extend(part.summary.iter().cloned());
            let charted = match purpose {
                Purpose::Charts => charted_rows(folder, names, &part, &set.summary),
                Purpose::Tables => HashMap::new(),
            };
            let about_file = set.read_puzzles(folder, charted, purpose)?;
            let own = about_file.into_iter().chain(warnings::about_measuring(&part));
            by_folder.extend(own.map(|warning| (warning, folder.label.as_str())));
            parts.push((folder.label.as_str(), part));
        }
        if parts.is_empty() && !folders.is_empty() {
            return Err(ReportError::NothingSelected);
        }

        set.warnings = unlike::warnings(&parts);
        set.warnings.extend(names::other_puzzles(&names, &set.summary));
        set.warnings.extend(warnings::wrong_answers(&wrong_rows));
        set.warnings.extend(warnings::mixed_questions(&set.summary));
        set.warnings.extend(attributed(by_folder, folders.len()));
        set.wrong = wrong_rows.into_iter().map(|row| row.strategy).collect();
        set.runs = parts.into_iter().map(|(label, part)| (label.to_owned(), part.run)).collect();
        Ok(set)
    }

    /// Goes through `puzzles.csv`, and returns a warning if it is absent.
    fn read_puzzles(
        &mut self,
        folder: &Folder,
        charted: HashMap<RowKey, RowKey>,
        purpose: Purpose,
    ) -> Result<Option<String>, ReportError> {
        let run = &folder.results.run;
        let rows = PuzzleRows::open(folder.path, run);
        let count = rows.and_then(|rows| self.histograms.add_run(run, charted, rows));
        match count.and_then(|count| folder.results.check_puzzle_count(folder.path, count)) {
            Ok(()) => Ok(None),
            Err(cause @ FolderError::Damaged { .. }) => Err(ReportError::Invalid(format!(
                "{cause}; the tables can still be had by removing that file"
            ))),
            Err(FolderError::Io { cause, .. }) if purpose == Purpose::Tables => Ok(Some(format!(
                "puzzles.csv cannot be read: {cause}. The tables do not need it, but charts do."
            ))),
            Err(other) => Err(other.into()),
        }
    }
}

/// The folder's rows that charts will show, each with its key in the set. `part` is what was
/// selected of the folder, and `so_far` is the set's summary up to and with it.
fn charted_rows(
    folder: &Folder,
    names: &Names,
    part: &Results,
    so_far: &[SummaryRow],
) -> HashMap<RowKey, RowKey> {
    let datasets = histograms::charted_datasets(so_far);
    let charted = part.summary.iter().filter(|row| datasets.contains(&row.dataset.as_str()));
    let charted: HashSet<RowKey> = charted.map(SummaryRow::key).collect();
    let keys = folder.results.summary.iter().map(SummaryRow::key);
    let keys = keys.map(|key| (key.clone(), names.of_key(key)));
    keys.filter(|(_, renamed)| charted.contains(renamed)).collect()
}

/// Each warning once, with the folders that it is about.
fn attributed(by_folder: Vec<(String, &str)>, folders: usize) -> impl Iterator<Item = String> {
    group_by(by_folder, |(warning, _)| warning.clone()).into_iter().map(move |(warning, places)| {
        let labels = distinct(places.into_iter().map(|(_, label)| label));
        if folders > 1 { format!("In {}: {warning}", text::list(&labels)) } else { warning }
    })
}

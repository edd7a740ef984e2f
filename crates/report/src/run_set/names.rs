//! Telling apart the datasets and strategies that have one name in several folders.

use super::Folder;
use crate::group::{distinct, group_by};
use crate::{ReportError, setup, text};
use nonet_records::{Name, Results, RowKey, Run, SummaryRow};
use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::path::{Path, PathBuf};

/// Stands between a name and its folder's, as in `simd@before`.
const IN_FOLDER: char = '@';

/// The shortest end of each path that no other has.
pub(super) fn labels(paths: &[&Path]) -> Result<Vec<String>, ReportError> {
    let mut seen = HashSet::new();
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if let Some(path) = paths.iter().find(|path| !seen.insert(real(path))) {
        return Err(ReportError::Invalid(format!("{} is given twice", path.display())));
    }
    let absolute = |path: &&Path| std::path::absolute(path).unwrap_or_else(|_| path.to_path_buf());
    let paths: Vec<PathBuf> = paths.iter().map(absolute).collect();
    let label = |path: &PathBuf| {
        let parts: Vec<_> = path.components().collect();
        let mut ends = (0..parts.len()).rev().map(|from| parts[from..].iter().collect::<PathBuf>());
        let is_own = |end: &PathBuf| paths.iter().filter(|path| path.ends_with(end)).count() == 1;
        ends.find(is_own).as_ref().unwrap_or(path).display().to_string()
    };
    Ok(paths.iter().map(label).collect())
}

/// Each of a folder's own names, and what it is called among the other folders.
pub(super) type Renaming = Vec<(Name, Name)>;

/// The names of one folder.
pub(super) struct Names {
    pub(super) datasets: Renaming,
    pub(super) strategies: Renaming,
    /// The same two, for looking up.
    lookup: [HashMap<Name, Name>; 2],
}

impl Names {
    /// One for each folder.
    ///
    /// A dataset keeps its name if it is the same puzzles everywhere. A strategy keeps its name if
    /// the folders only add to each other: the same program on the same machine, and no row twice.
    pub(super) fn new(folders: &[Folder]) -> Vec<Self> {
        let datasets = tell_apart(folders, |_, Results { run, summary, .. }| {
            let hashes: HashMap<_, _> =
                run.datasets.iter().map(|info| (&info.name, &info.puzzles_sha256)).collect();
            let shard = setup::partial_shard(run);
            let names = summary.iter().map(|row| &row.dataset);
            let names = distinct(names.chain(run.datasets.iter().map(|info| &info.name)));
            names.into_iter().map(|name| (name, (hashes.get(name).copied(), shard))).collect()
        });
        let repeated = measured_twice(folders);
        let strategies = tell_apart(folders, |number, Results { run, summary, .. }| {
            let names = distinct(summary.iter().map(|row| &row.strategy));
            let identity = |name| (repeated.contains(name).then_some(number), program(run, name));
            names.into_iter().map(|name| (name, identity(name))).collect()
        });
        let names = |(datasets, strategies): (Renaming, Renaming)| Self {
            lookup: [&datasets, &strategies].map(|names| names.iter().cloned().collect()),
            datasets,
            strategies,
        };
        datasets.into_iter().zip(strategies).map(names).collect()
    }

    pub(super) fn of_key(&self, (dataset, strategy, threads): RowKey) -> RowKey {
        (self.dataset(&dataset), self.strategy(&strategy), threads)
    }

    pub(super) fn applied_to(&self, results: &Results) -> Results {
        let mut results = results.clone();
        for row in &mut results.summary {
            (row.dataset, row.strategy) =
                (self.dataset(&row.dataset), self.strategy(&row.strategy));
        }
        results.run.datasets.iter_mut().for_each(|info| info.name = self.dataset(&info.name));
        results.run.strategies.iter_mut().for_each(|info| info.name = self.strategy(&info.name));
        results
    }

    fn dataset(&self, own: &Name) -> Name {
        self.lookup[0].get(own).unwrap_or(own).clone()
    }

    fn strategy(&self, own: &Name) -> Name {
        self.lookup[1].get(own).unwrap_or(own).clone()
    }
}

/// The strategies that two folders both ran on one dataset and thread count.
fn measured_twice<'a>(folders: &'a [Folder]) -> HashSet<&'a Name> {
    let mut seen = HashSet::new();
    let rows = folders.iter().flat_map(|folder| &folder.results.summary);
    let again = rows.filter(|row| !seen.insert((&row.dataset, &row.strategy, row.threads)));
    again.map(|row| &row.strategy).collect()
}

/// All that a run says of what a strategy was, and where it ran.
fn program(run: &Run, strategy: &Name) -> (String, String, Option<String>) {
    let info = run.strategies.iter().find(|info| info.name == *strategy);
    (setup::byline(run), setup::compiler(run), info.and_then(|info| info.command.clone()))
}

/// `things` lists a folder's names, each with what it stands for. Where a name stands for several
/// things, each is named after the first folder that has it.
fn tell_apart<'a, Identity: Clone + Eq + Hash>(
    folders: &'a [Folder],
    things: impl Fn(usize, &'a Results) -> Vec<(&'a Name, Identity)>,
) -> Vec<Renaming> {
    let of_folder = |(number, folder): (usize, &'a Folder)| {
        things(number, &folder.results).into_iter().map(move |(name, what)| (name, what, number))
    };
    let by_name = group_by(folders.iter().enumerate().flat_map(of_folder), |&(name, ..)| name);
    let mut taken: HashSet<Name> = by_name.iter().map(|&(name, _)| name.clone()).collect();
    let mut renamings = vec![Renaming::new(); folders.len()];
    for (name, uses) in by_name {
        let meanings = group_by(uses, |(_, what, _)| what.clone());
        for (_, uses) in &meanings {
            let mut new_name = name.clone();
            if meanings.len() > 1 {
                new_name = format!("{name}{IN_FOLDER}{}", folders[uses[0].2].label).into();
                while !taken.insert(new_name.clone()) {
                    new_name = format!("{new_name}'").into();
                }
            }
            for &(_, _, folder) in uses {
                renamings[folder].push((name.clone(), new_name.clone()));
            }
        }
    }
    renamings
}

/// A warning for the datasets in `summary` that had to be told apart.
pub(super) fn other_puzzles(names: &[Names], summary: &[SummaryRow]) -> Option<String> {
    let shown: HashSet<&Name> = summary.iter().map(|row| &row.dataset).collect();
    let renamed = names.iter().flat_map(|names| &names.datasets);
    let renamed = renamed.filter(|(own, new)| own != new && shown.contains(new));
    let datasets = text::distinct_list(renamed.map(|(own, _)| own))?;
    Some(format!(
        "The folders have different puzzles in {datasets}, so each version is ranked apart."
    ))
}

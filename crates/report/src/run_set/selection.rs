//! Choosing some of the datasets and strategies.

use super::names::Names;
use crate::ReportError;
use nonet_records::{Name, Results, shorten_home};
use std::collections::{HashMap, HashSet};

/// The part of a [`RunSet`](crate::RunSet) to report on. The default is all of it.
///
/// An entry is a name, or several with commas between. `simd` selects that strategy in every
/// folder, and `simd@before` in one.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Selection {
    /// The datasets, or none for all.
    pub datasets: Vec<String>,
    /// The strategies and outside solvers, or none for all.
    pub strategies: Vec<String>,
}

/// A [`Selection`] as the names that the set's rows have. None is all of them.
pub(super) struct Selected {
    datasets: Option<HashSet<Name>>,
    strategies: Option<HashSet<Name>>,
}

impl Selected {
    pub(super) fn new(selection: &Selection, names: &[Names]) -> Result<Self, ReportError> {
        let datasets = names.iter().flat_map(|names| &names.datasets);
        let strategies = names.iter().flat_map(|names| &names.strategies);
        Ok(Self {
            datasets: resolve("dataset", &selection.datasets, datasets)?,
            strategies: resolve("strategy", &selection.strategies, strategies)?,
        })
    }

    pub(super) fn has_strategy(&self, name: &Name) -> bool {
        self.strategies.as_ref().is_none_or(|names| names.contains(name))
    }

    fn has_dataset(&self, name: &Name) -> bool {
        self.datasets.as_ref().is_none_or(|names| names.contains(name))
    }

    pub(super) fn retain(&self, Results { run, summary, .. }: &mut Results) {
        summary.retain(|row| self.has_dataset(&row.dataset) && self.has_strategy(&row.strategy));
        run.datasets.retain(|info| self.has_dataset(&info.name));
        run.strategies.retain(|info| self.has_strategy(&info.name));
    }
}

/// `known` has each name as its folder has it, and as the set does.
fn resolve<'a>(
    kind: &'static str,
    entries: &[String],
    known: impl Iterator<Item = &'a (Name, Name)> + Clone,
) -> Result<Option<HashSet<Name>>, ReportError> {
    let mut meanings = HashMap::<&str, Vec<Name>>::new();
    for (own, new) in known.clone() {
        for name in [own, new] {
            meanings.entry(name).or_default().push(new.clone());
        }
    }
    let mut selected = HashSet::new();
    for entry in entries.iter().map(|entry| shorten_home(entry)) {
        // A name may itself have a comma in it.
        let is_name = meanings.contains_key(entry.as_str());
        for name in entry.split(|symbol| symbol == ',' && !is_name) {
            let all = known.clone().map(|(_, new)| new.as_str());
            let meant = meanings.get(name).ok_or_else(|| ReportError::unknown(kind, name, all))?;
            selected.extend(meant.iter().cloned());
        }
    }
    Ok((!entries.is_empty()).then_some(selected))
}

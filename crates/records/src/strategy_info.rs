use super::Name;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A strategy or outside solver of a run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StrategyInfo {
    /// Its name in the rows.
    pub name: Name,
    /// The question that it answered, as in [`SummaryRow::limit`](super::SummaryRow::limit).
    pub limit: u64,
    /// The shell command, if it is an outside solver.
    pub command: Option<String>,
    /// How an outside solver read and wrote, by name, such as `blank` and `0`. For a solver that
    /// was not probed, it has only those that the user gave.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub habits: BTreeMap<String, String>,
}

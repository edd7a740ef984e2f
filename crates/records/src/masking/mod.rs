//! Keeps secrets and home folders out of results, which people publish.
//!
//! A run is masked before it is saved, and again whenever it is read, since older releases saved
//! everything as it was typed. Nothing is kept of a masked value, not even a hash: a weak password
//! can be found from its hash by trying them all.

mod home;
mod secrets;

pub use home::{expand_home, shorten_home};
pub use secrets::MASK;

use crate::{Name, Run};
use secrets::Secrets;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::fmt;

/// What was masked in a [`Run`], so that the same can be done to its rows.
#[derive(Clone, Default)]
pub struct Masking {
    secrets: Secrets,
    /// The datasets and strategies whose names changed.
    renamed: HashMap<Name, Name>,
}

impl Run {
    /// Replaces the secrets in its commands by [`MASK`], and home folders by `~`.
    ///
    /// ```
    /// let mut run = nonet_records::Run::default();
    /// let command = Some("API_KEY=secret /home/ann/solver --token abc --fast".to_owned());
    /// run.strategies.push(nonet_records::StrategyInfo { command, ..Default::default() });
    /// let masking = run.mask();
    ///
    /// let masked = run.strategies[0].command.as_deref();
    /// assert_eq!(masked, Some("API_KEY=[masked] ~/solver --token [masked] --fast"));
    /// assert_eq!(masking.note("abc has expired"), "[masked] has expired");
    /// ```
    pub fn mask(&mut self) -> Masking {
        let mut secrets = Secrets::default();
        // What was typed for each solver, with its masked form.
        let mut typed: Vec<(String, String)> = Vec::new();
        for command in self.strategies.iter_mut().filter_map(|info| info.command.as_mut()) {
            let masked = secrets.mask(command);
            typed.push((std::mem::replace(command, masked.clone()), masked));
        }

        let datasets = self.datasets.iter_mut().map(|info| &mut info.name);
        let names: Vec<&mut Name> =
            datasets.chain(self.strategies.iter_mut().map(|info| &mut info.name)).collect();
        let mut taken: HashSet<Name> = names.iter().map(|name| Name::clone(name)).collect();
        let mut renamed = HashMap::new();
        for name in names {
            let masked = mask_name(name, &mut secrets);
            if *name != masked.as_str() {
                // The part before the colon may have been typed in another case.
                let options = |name: &str| Some(name.split_once(':')?.1.to_owned());
                typed.extend(options(name).zip(options(&masked)));
                let unique = || unique_name(&masked, &mut taken);
                *name = renamed.entry(name.clone()).or_insert_with(unique).clone();
            }
        }

        // The longest first, since one command may be the start of another.
        typed.sort_by_key(|(text, _)| Reverse(text.len()));
        for word in &mut self.command {
            let masked = typed.iter().fold(word.clone(), |word, (old, new)| word.replace(old, new));
            *word = shorten_home(&masked);
        }
        Masking { secrets, renamed }
    }
}

impl Masking {
    /// Masks a puzzle's note, which may quote a command or whatever a program wrote.
    pub fn note(&self, note: &str) -> String {
        self.secrets.mask_quotation(note)
    }

    /// What a dataset or strategy is now called.
    pub(crate) fn name(&self, name: &str) -> Name {
        // A kill while an older run is resumed can leave `run.json` masked and the rows not.
        let unlisted = || mask_name(name, &mut Secrets::default()).into();
        self.renamed.get(name).cloned().unwrap_or_else(unlisted)
    }
}

/// A strategy's options may hold a command, as in `sat:command=minisat`. Any other name is a path
/// or the user's own label, in which `depth=high` is no secret.
fn mask_name(name: &str, secrets: &mut Secrets) -> String {
    let has_options = name.split_once('=').is_some_and(|(start, _)| start.contains(':'));
    if has_options { secrets.mask(name) } else { shorten_home(name) }
}

/// Rows are told apart by name, so names that differed only in what was masked get numbers.
fn unique_name(masked: &str, taken: &mut HashSet<Name>) -> Name {
    let (mut name, mut number) = (Name::from(masked), 1);
    while !taken.insert(name.clone()) {
        number += 1;
        name = format!("{masked} ({number})").into();
    }
    name
}

/// Two runs are equal if what is left of them is.
impl PartialEq for Masking {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Masking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Masking").finish_non_exhaustive()
    }
}

//! The list of strategies, and choosing one by name.

use nonet_strategy::{Descriptor, OptionError, Strategy};

const STRATEGIES: &[Descriptor] = &[
    crate::auto::DESCRIPTOR,
    nonet_backtrack::DESCRIPTOR,
    nonet_propagate::DESCRIPTOR,
    nonet_dlx::DESCRIPTOR,
    nonet_simd::DESCRIPTOR,
    nonet_sat::DESCRIPTOR,
    #[cfg(feature = "sql")]
    nonet_sql::DESCRIPTOR,
];

/// Every strategy in this build, `auto` first.
pub fn strategies() -> &'static [Descriptor] {
    STRATEGIES
}

/// Builds a strategy from its name and any options, as in `propagate:rules=naked`.
///
/// ```
/// assert_eq!(nonet::strategy("propagate:rules=naked")?.name(), "propagate:rules=naked");
///
/// let error = nonet::strategy("guess").unwrap_err();
/// assert!(error.to_string().starts_with("\"guess\" is not a strategy; use one of auto, backtrack"));
/// # Ok::<(), nonet::StrategyError>(())
/// ```
///
/// # Errors
/// If no strategy has the name, or it does not take the options.
pub fn strategy(spec: &str) -> Result<Box<dyn Strategy>, StrategyError> {
    let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
    let name = name.trim();
    match STRATEGIES.iter().find(|known| known.name.eq_ignore_ascii_case(name)) {
        Some(descriptor) => Ok(descriptor.build(options)?),
        None => Err(StrategyError::UnknownName(name.to_owned())),
    }
}

/// Why text does not name a strategy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StrategyError {
    /// No strategy has this name. The message lists those that exist.
    #[error("{0:?} is not a strategy; use one of {names}", names = names())]
    UnknownName(String),
    /// The strategy does not take the options.
    #[error(transparent)]
    Option(#[from] OptionError),
}

fn names() -> String {
    STRATEGIES.iter().map(|known| known.name).collect::<Vec<_>>().join(", ")
}

//! The list of strategies, and choosing one by name.

use nonet_grid::PuzzleView;
use nonet_strategy::{Descriptor, OptionError, Solver, Strategy, Unsupported};
use std::collections::HashSet;

const STRATEGIES: &[Descriptor] = &[
    crate::auto::DESCRIPTOR,
    nonet_backtrack::DESCRIPTOR,
    nonet_propagate::DESCRIPTOR,
    nonet_dlx::DESCRIPTOR,
    nonet_simd::DESCRIPTOR,
    nonet_sat::DESCRIPTOR,
    nonet_anneal::DESCRIPTOR,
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
    let (descriptor, options) = split(spec)?;
    Ok(descriptor.build(options)?)
}

/// Builds several strategies, where `OPTION=*` stands for each value of the option that can be used
/// on this machine. Those are named with their values, even where that is the default, so that a
/// table says what each one is. A strategy that comes up again is left out.
///
/// ```
/// let names = |specs| -> Result<Vec<String>, nonet::StrategyError> {
///     Ok(nonet::variants(specs)?.iter().map(|strategy| strategy.name()).collect())
/// };
/// assert_eq!(names(["dlx:column=*", "dlx"])?, ["dlx:column=fewest", "dlx:column=first"]);
/// # Ok::<(), nonet::StrategyError>(())
/// ```
///
/// # Errors
/// As for [`strategy`].
pub fn variants<'a>(
    specs: impl IntoIterator<Item = &'a str>,
) -> Result<Vec<Box<dyn Strategy>>, StrategyError> {
    let (mut all, mut seen) = (Vec::new(), HashSet::new());
    for spec in specs {
        let (descriptor, options) = split(spec)?;
        let spelled = descriptor.expand(options)?;
        let usable = spelled.iter().filter_map(|name| Some((name, strategy(name).ok()?)));
        let built = Vec::from_iter(usable);
        if built.is_empty() {
            strategy(&spelled[0])?;
        }
        for (name, strategy) in built.into_iter().filter(|(_, one)| seen.insert(one.name())) {
            all.push(match spelled.len() {
                1 => strategy,
                _ => Box::new(Renamed { name: name.clone(), strategy }),
            });
        }
    }
    Ok(all)
}

struct Renamed {
    name: String,
    strategy: Box<dyn Strategy>,
}

impl Strategy for Renamed {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn supports(&self, puzzle: PuzzleView<'_>) -> Result<(), Unsupported> {
        self.strategy.supports(puzzle)
    }

    fn finds_solutions_only(&self) -> bool {
        self.strategy.finds_solutions_only()
    }

    fn reports_steps(&self) -> bool {
        self.strategy.reports_steps()
    }

    fn solver(&self) -> Box<dyn Solver> {
        self.strategy.solver()
    }
}

fn split(spec: &str) -> Result<(&'static Descriptor, &str), StrategyError> {
    let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
    let known = STRATEGIES.iter().find(|known| known.name.eq_ignore_ascii_case(name.trim()));
    Ok((known.ok_or_else(|| StrategyError::UnknownName(name.trim().to_owned()))?, options))
}

/// Why text does not name a strategy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StrategyError {
    /// No strategy has this name. The message lists those that exist.
    #[error("{0:?} is not a strategy; {advice}", advice = advice(.0))]
    UnknownName(String),
    /// The strategy does not take the options.
    #[error(transparent)]
    Option(#[from] OptionError),
}

fn advice(name: &str) -> String {
    if name.contains('=') {
        return "put a colon before each option, as in backtrack:cells=fewest:digits=random".into();
    }
    let names = Vec::from_iter(STRATEGIES.iter().map(|known| known.name));
    format!("use one of {}", names.join(", "))
}

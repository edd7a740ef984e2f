//! Finds the processor's vector levels, and makes the solver for each.

use crate::solver::LaneSolver;
use crate::vector::Vector;
use fearless_simd::{Simd, u16x8};
use nonet_strategy::Solver;
use std::{fmt, str::FromStr};

/// A set of vector instructions that this processor has. It parses from its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Level(&'static str);

/// Makes the solver of one level, given its fallback.
type Maker = Box<dyn FnOnce(Option<Box<dyn Solver>>) -> Box<dyn Solver>>;

/// `simd` is the proof that the instructions exist, which is what makes using them safe.
fn maker<S: Simd, V: Vector<S>>(simd: S) -> Maker {
    Box::new(move |fallback| LaneSolver::<S, V>::boxed(simd, fallback))
}

/// The levels of this processor, best first.
fn detect() -> impl Iterator<Item = (Level, Maker)> {
    #[allow(unused_variables, reason = "some platforms have only the scalar level")]
    let found = fearless_simd::Level::new();
    let levels = [
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx512", found.as_avx512().map(maker::<_, fearless_simd::u16x32<_>>)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx2", found.as_avx2().map(maker::<_, fearless_simd::u16x16<_>>)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse4.2", found.as_sse4_2().map(maker::<_, u16x8<_>>)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse2", found.as_sse2().map(maker::<_, u16x8<_>>)),
        #[cfg(target_arch = "aarch64")]
        ("neon", found.as_neon().map(maker::<_, u16x8<_>>)),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        ("wasm", found.as_wasm_simd128().map(maker::<_, u16x8<_>>)),
        // Plain Rust. It is slow to compile, so it is left out where vectors are sure to exist.
        #[cfg(not(any(
            target_arch = "x86_64",
            target_arch = "aarch64",
            target_feature = "simd128"
        )))]
        ("scalar", Some(maker::<_, u16x8<_>>(fearless_simd::Fallback::new()))),
    ];
    levels.into_iter().filter_map(|(name, maker)| Some((Level(name), maker?)))
}

impl Level {
    /// Every level of this processor, best first. There is always one.
    pub fn available() -> Vec<Self> {
        detect().map(|(level, _)| level).collect()
    }

    /// The best level of this processor.
    pub(crate) fn best() -> Self {
        Self::available()[0]
    }

    pub(crate) fn solver(self, fallback: Option<Box<dyn Solver>>) -> Box<dyn Solver> {
        let found = detect().find(|&(level, _)| level == self);
        found.expect("every level comes from this processor").1(fallback)
    }
}

/// The name of the best level of this processor, such as `avx2`.
pub fn detected_level() -> &'static str {
    Level::best().0
}

/// A name that is not one of this processor's levels.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this processor has the levels {available}")]
pub struct UnavailableLevel {
    available: String,
}

impl FromStr for Level {
    type Err = UnavailableLevel;

    fn from_str(name: &str) -> Result<Self, UnavailableLevel> {
        let levels = Self::available();
        levels.iter().find(|level| level.0 == name).copied().ok_or_else(|| {
            let names: Vec<&str> = levels.iter().map(|level| level.0).collect();
            UnavailableLevel { available: names.join(", ") }
        })
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

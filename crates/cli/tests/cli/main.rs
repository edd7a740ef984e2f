//! The command line, as users call it.

mod benchmarking;
mod collecting;
mod manual;
#[cfg(target_os = "linux")]
mod memory;
mod reasoning;
mod reporting;
#[cfg(unix)]
mod signals;
mod solving;
mod support;
mod writing;

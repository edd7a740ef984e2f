//! What the computer is, and how it is behaving.

use crate::records::Machine;
use std::collections::BTreeSet;
use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::Duration;
use std::{env, fs, thread};
use sysinfo::{Cpu, CpuRefreshKind, RefreshKind, System};

pub(super) fn describe(vector_level: Option<String>) -> Machine {
    Machine {
        cpu: cpu_name(),
        cores: thread::available_parallelism().map_or(1, NonZeroUsize::get),
        vector_level,
        os: env::consts::OS.to_owned(),
        arch: env::consts::ARCH.to_owned(),
    }
}

/// How many threads have lately wanted each core: over 1, they take turns. It is 0 if unknown.
pub(super) fn load() -> f64 {
    // The load average is the whole machine's, so the cores are too, even in a container.
    System::load_average().one / list_cores().cpus().len().max(1) as f64
}

fn list_cores() -> System {
    System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()))
}

fn cpu_name() -> Option<String> {
    let name = join_names(list_cores().cpus().iter().map(Cpu::brand));
    // sysinfo has no name for Windows on Arm. The model numbers still tell machines apart.
    name.or_else(|| env::var("PROCESSOR_IDENTIFIER").ok().filter(|_| cfg!(windows)))
}

/// Names each kind of core once. Many Arm processors have a fast kind and a frugal one.
fn join_names<'a>(cores: impl Iterator<Item = &'a str>) -> Option<String> {
    let kinds: BTreeSet<&str> = cores.map(str::trim).filter(|name| !name.is_empty()).collect();
    (!kinds.is_empty()).then(|| Vec::from_iter(kinds).join(" + "))
}

/// How long this thread has been ready to run but without a processor. Only Linux says.
pub(super) fn time_queued() -> Option<Duration> {
    let statistics = fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    statistics.split_whitespace().nth(1)?.parse().ok().map(Duration::from_nanos)
}

/// About a millisecond of work that no release may change, so that its time measures the machine.
///
/// The chains are independent and fill the core's arithmetic units, as a solver does. One chain
/// would feel the clock speed, but not a neighbour on the same core.
pub(super) fn gauge() {
    let mut chains: [u64; 6] = black_box([1, 2, 3, 5, 8, 13]);
    // An unoptimised build takes about as long over far fewer rounds.
    let rounds = if cfg!(debug_assertions) { 5_000 } else { 200_000 };
    for _ in 0..rounds {
        for bits in &mut chains {
            *bits = (*bits ^ (*bits >> 7)).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(23);
        }
    }
    black_box(chains);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_core_is_named_once() {
        let name = |cores: &[&str]| join_names(cores.iter().copied());
        assert_eq!(name(&["Apple M2 ", "Apple M2"]).unwrap(), "Apple M2");
        let mixed = ["Cortex-A76", "Cortex-A55", "Cortex-A76"];
        assert_eq!(name(&mixed).unwrap(), "Cortex-A55 + Cortex-A76");
        assert_eq!(name(&["", " "]), None);
    }

    /// Saved results have this name, and another spelling would pass for another machine.
    #[test]
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    fn the_name_is_the_model_name_that_linux_gives() {
        let info = fs::read_to_string("/proc/cpuinfo").unwrap();
        let line = info.lines().find(|line| line.starts_with("model name")).unwrap();
        assert_eq!(cpu_name().unwrap(), line.split_once(':').unwrap().1.trim());
    }
}

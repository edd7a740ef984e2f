//! The machine, build and options of a run, in words.

use crate::ranking::question;
use crate::text;
use crate::units::{self, counted};
use nonet_records::{Machine, Run, Shard};

/// Something about a run that bears on its times, with its name.
pub(crate) type Fact = (&'static str, String);

/// The same facts in the same order for every run, so that two can be laid side by side.
pub(crate) fn facts(run: &Run) -> Vec<Fact> {
    let build = [("Machine", machines(run)), ("Compiler", compiler(run))];
    build.into_iter().chain(options(run)).collect()
}

/// The facts that the user chose.
pub(crate) fn options(run: &Run) -> [Fact; 7] {
    let options = &run.options;
    let allowed = |ns: Option<u64>| ns.map_or("none".to_owned(), |ns| units::time_tick(ns as f64));
    [
        ("Question", question(options.limit)),
        ("Number of repeats", options.repeats.to_string()),
        ("Time limit for a puzzle", allowed(options.timeout_ns)),
        ("Time limit for a dataset", allowed(options.max_time_ns)),
        ("Scrambling", if options.permute { "on" } else { "off" }.to_owned()),
        ("Seed", options.seed.to_string()),
        ("Shard", options.shard.map_or("none".to_owned(), |shard| shard.to_string())),
    ]
}

/// The run's shard, unless that is 1/1, which has all the puzzles.
pub(crate) fn partial_shard(run: &Run) -> Option<Shard> {
    run.options.shard.filter(|shard| shard.count() > 1)
}

/// `nonet 0.1.0 on AMD EPYC (2 cores, avx2, linux x86_64)`.
pub(crate) fn byline(run: &Run) -> String {
    format!("nonet {} on {}", run.nonet_version, machines(run))
}

pub(crate) fn machines(run: &Run) -> String {
    text::list(
        &[&run.machine].into_iter().chain(&run.other_machines).map(machine).collect::<Vec<_>>(),
    )
}

fn machine(machine: &Machine) -> String {
    // WebAssembly has no system, and is told nothing of the processor.
    if machine.os.is_empty() && machine.arch == "wasm32" {
        return "WebAssembly".to_owned();
    }
    let cpu = machine.cpu.as_deref().unwrap_or("an unknown processor");
    let vectors = machine.vector_level.as_ref().map_or(String::new(), |level| format!("{level}, "));
    let cores = counted(machine.cores as u64, "core");
    format!("{cpu} ({cores}, {vectors}{} {})", machine.os, machine.arch)
}

pub(crate) fn compiler(run: &Run) -> String {
    format!("{}, {} build", run.rustc_version, if run.debug_build { "debug" } else { "release" })
}

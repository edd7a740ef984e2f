//! A case's peak memory, measured in a process of its own after all the timing is over.
//!
//! The strategies share one process with each other and with the puzzles, so its size says nothing
//! about any of them. The new process gets the case's slowest puzzles, which mostly need the most
//! memory, and then the start of its sample.

use super::case::Case;
use nonet_grid::PuzzleView;
use nonet_process::Watchdog;
use nonet_strategy::CancelFlag;
use std::io::{self, Read, Seek};
use std::ops::ControlFlow;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

/// How many cells the puzzles from the start of the sample have: some 400 9×9 grids.
const SAMPLE_CELLS: usize = 1 << 15;

/// The process is stopped once it has had the time of the slowest puzzle, and this much more.
const SPARE_TIME: Duration = Duration::from_millis(20);

/// How often a process is run, at most, to see its memory up to its end.
const TRIES: usize = 20;

/// Makes the command that searches as the named strategy does, up to so many solutions.
pub(super) type SolverCommand = dyn Fn(&str, u64) -> Command + Send + Sync;

/// What a process is to solve.
pub(super) struct MemoryTrial<'a> {
    pub(super) puzzles: Vec<PuzzleView<'a>>,
    /// How long it may take, once it has started.
    pub(super) time: Duration,
    pub(super) cancel: &'a CancelFlag,
    pub(super) solver_command: Option<&'a SolverCommand>,
}

/// `None` if the case searched no puzzle, or the system does not tell.
pub(super) fn peak_bytes(case: &Case<'_>, solver_command: Option<&SolverCommand>) -> Option<u64> {
    let slowest = case.latencies.slowest().filter_map(|index| case.dataset.position(index));
    let sample = case.measurements.iter().filter(|(_, one)| one.status.is_timed());
    let mut puzzles = Vec::from_iter(slowest.map(|position| case.dataset.puzzle(position)));
    let mut cells = 0;
    for puzzle in sample.map(|(position, _)| case.dataset.puzzle(position)) {
        puzzles.push(puzzle);
        cells += puzzle.givens().len();
        if cells >= SAMPLE_CELLS {
            break;
        }
    }
    if puzzles.is_empty() || !Path::new("/proc/self/status").exists() {
        return None;
    }
    let summary = &case.summary;
    let longest = summary.max_ns.or(summary.ns_per_puzzle.map(|ns| ns as u64)).unwrap_or(0);
    let time = Duration::from_nanos(longest) + SPARE_TIME;
    case.executor.peak_bytes(&MemoryTrial {
        puzzles,
        time,
        cancel: &case.pool.cancel,
        solver_command,
    })
}

impl MemoryTrial<'_> {
    /// Runs `command` on this `input`, with `startup` more time, and watches its memory.
    pub(super) fn run(
        &self,
        mut command: Command,
        input: &mut dyn Read,
        startup: Duration,
        watchdog: &Watchdog,
    ) -> Option<u64> {
        let mut file = tempfile::tempfile().ok()?;
        io::copy(input, &mut file).ok()?;
        let mut most = None;
        for _ in 0..TRIES {
            file.rewind().ok()?;
            command.stdin(file.try_clone().ok()?).stdout(Stdio::null()).stderr(Stdio::null());
            let peak = watchdog.spawn(&mut command).ok()?.peak_bytes_while(|waited| {
                match waited < self.time + startup && !self.cancel.is_cancelled() {
                    true => ControlFlow::Continue(()),
                    false => ControlFlow::Break(()),
                }
            });
            most = most.max(peak.bytes);
            if peak.is_whole || self.cancel.is_cancelled() {
                break;
            }
        }
        most.filter(|_| !self.cancel.is_cancelled())
    }
}

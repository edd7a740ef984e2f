//! Running an outside solver once, under a search's limits.

use super::reply;
use crate::terms::Literal;
use nonet_process::Watchdog;
use nonet_strategy::End;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use tempfile::TempDir;

/// What a program may write to each stream besides a model: some hours of a talkative solver's log.
const LONGEST_LOG: u64 = 8 << 20;

/// Room for one literal of a model, even on a `v` line of its own.
const BYTES_A_VARIABLE: u64 = 16;

/// Why a call brought no answer. The texts complete a sentence about the program.
pub(super) enum Failure {
    /// The time was up, or the search was cancelled.
    Stopped(End),
    /// It may be the output file's fault: the program refused it, or filled it with a proof.
    Unanswered(String),
    /// Calling it another way would not help.
    Fault(String),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Fault(format!("could not be given temporary files: {error}"))
    }
}

/// The files that follow the program's own arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Files {
    InputAndOutput,
    InputOnly,
}

/// Called every few milliseconds, to say whether the call must stop.
pub(super) type Poll<'a> = &'a mut dyn FnMut() -> ControlFlow<End>;

/// The temporary folder in which the calls for one puzzle run. Nothing of them is left once it is dropped.
pub(super) struct Workspace {
    // Fields drop in order, so the programs are dead before their folder goes.
    watchdog: Watchdog,
    folder: TempDir,
    /// The most that the program may write to any one place.
    most_bytes: u64,
}

impl Workspace {
    pub(super) fn new(variables: usize) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("nonet-sat-").tempdir()?;
        let most_bytes = LONGEST_LOG + BYTES_A_VARIABLE * variables as u64;
        Ok(Self { watchdog: Watchdog::new(Some(folder.path())), folder, most_bytes })
    }

    /// Returns the model of the formula whose text is in `parts`, or `None` for "unsatisfiable".
    pub(super) fn call(
        &self,
        mut command: Command,
        files: Files,
        parts: &[&str],
        poll: Poll<'_>,
    ) -> Result<Option<Vec<Literal>>, Failure> {
        let [infile, outfile, stdout, stderr] =
            ["puzzle.cnf", "answer", "stdout", "stderr"].map(|name| self.fresh(name));
        let mut file = File::create(&infile)?;
        for piece in parts.iter().flat_map(|part| part.as_bytes().chunks(1 << 20)) {
            if let ControlFlow::Break(end) = poll() {
                return Err(Failure::Stopped(end));
            }
            file.write_all(piece)?;
        }
        drop(file);

        command.arg(&infile).args((files == Files::InputAndOutput).then_some(&outfile));
        // Files rather than pipes, which not every system can read without waiting.
        command.stdin(Stdio::null()).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
        let check = || self.check(&stdout, &stderr, &outfile);
        let status = self.run(&mut command, || match poll() {
            ControlFlow::Break(end) => ControlFlow::Break(Failure::Stopped(end)),
            ControlFlow::Continue(()) => check(),
        })?;
        if let ControlFlow::Break(failure) = check() {
            return Err(failure);
        }

        let printed = self.read(&stdout);
        reply::read(status, &printed, || self.read(&outfile)).map_err(|fault| {
            Failure::Unanswered(match last_line(&self.read(&stderr)).or(last_line(&printed)) {
                Some(last) => format!("{fault}; it said {last}"),
                None => fault,
            })
        })
    }

    /// A path at which an earlier call has left nothing.
    fn fresh(&self, name: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        let _ = fs::remove_file(&path);
        path
    }

    fn run(
        &self,
        command: &mut Command,
        mut check: impl FnMut() -> ControlFlow<Failure>,
    ) -> Result<ExitStatus, Failure> {
        let mut process = self.watchdog.spawn(command).map_err(|error| {
            Failure::Fault(match error.kind() {
                ErrorKind::NotFound => "was not found; install it, or give its path".into(),
                _ => format!("could not be started: {error}"),
            })
        })?;
        match process.wait_while(|_| check()) {
            Ok(ControlFlow::Continue(status)) => Ok(status),
            Ok(ControlFlow::Break(failure)) => Err(failure),
            Err(error) => Err(Failure::Fault(format!("could not be waited for: {error}"))),
        }
    }

    /// Breaks if the program is filling the disk, or has left something that a read could hang on.
    fn check(&self, stdout: &Path, stderr: &Path, outfile: &Path) -> ControlFlow<Failure> {
        let places =
            [(stdout, "standard output"), (stderr, "standard error"), (outfile, "output file")];
        for (path, name) in places {
            let Ok(found) = fs::metadata(path) else { continue };
            if !found.is_file() {
                let fault = format!("left something other than a plain file as its {name}");
                return ControlFlow::Break(Failure::Fault(fault));
            }
            if found.len() > self.most_bytes {
                let fault = format!("wrote more than {} MB to its {name}", self.most_bytes >> 20);
                let kind = if path == outfile { Failure::Unanswered } else { Failure::Fault };
                return ControlFlow::Break(kind(fault));
            }
        }
        ControlFlow::Continue(())
    }

    /// A file that is missing or unreadable says nothing, which is then reported as such.
    fn read(&self, path: &Path) -> String {
        let mut bytes = Vec::new();
        let _ =
            File::open(path).and_then(|file| file.take(self.most_bytes).read_to_end(&mut bytes));
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

/// Cut short, and with nothing in it that a terminal would obey.
fn last_line(text: &str) -> Option<String> {
    let line = text.lines().map(str::trim).rfind(|line| !line.is_empty())?;
    let printable = |symbol: char| if symbol.is_control() { ' ' } else { symbol };
    Some(line.chars().take(200).map(printable).collect())
}

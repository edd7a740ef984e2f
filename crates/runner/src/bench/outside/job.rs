//! Some puzzles for one process, put where it will look. All this is done outside the clock.

use super::command::Template;
use super::habits::{Habits, Via};
use super::input;
use super::no_answer::NoAnswer;
use nonet_grid::PuzzleView;
use nonet_process::Watchdog;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Seek};
use std::process::Command;
use tempfile::{SpooledTempFile, TempDir};

/// Longer text waits in a temporary file, so that millions of puzzles need no more memory.
pub(super) const BYTES_IN_MEMORY: usize = 4 << 20;

const NO_FILE: &str = "its puzzles could not be put in a temporary file";

/// Puzzles as a process is to read them.
pub(super) type Text = Box<dyn BufRead>;

pub(super) fn text_of<'a>(
    habits: &Habits,
    puzzles: impl Iterator<Item = PuzzleView<'a>> + Clone,
) -> Result<Text, NoAnswer> {
    let written = || -> io::Result<Text> {
        let mut text = BufWriter::new(SpooledTempFile::new(BYTES_IN_MEMORY));
        input::write(habits, puzzles, &mut text)?;
        let mut text = text.into_inner()?;
        let length = text.stream_position()?;
        text.rewind()?;
        Ok(Box::new(BufReader::with_capacity(length.clamp(1, 1 << 16) as usize, text)))
    };
    written().map_err(NoAnswer::io(NO_FILE))
}

/// What processes run in, one after another. Dropping it kills all that they started.
pub(super) struct Workspace {
    // Fields drop in order, so the programs are dead before their folder goes.
    pub(super) watchdog: Watchdog,
    /// For `{file}`.
    folder: Option<TempDir>,
}

impl Workspace {
    fn new(via: Via) -> io::Result<Self> {
        let new_folder = || tempfile::Builder::new().prefix("nonet-bench-").tempdir();
        let folder = (via != Via::Stdin).then(new_folder).transpose()?;
        Ok(Self { watchdog: Watchdog::new(folder.as_ref().map(TempDir::path)), folder })
    }
}

pub(super) struct Job {
    pub(super) shell: Command,
    pub(super) stdin: Text,
    pub(super) workspace: Workspace,
    /// Whether its output is to be a terminal, and not a pipe.
    pub(super) has_terminal: bool,
}

impl Job {
    /// `reused` saves making a workspace.
    pub(super) fn new<'a>(
        command: &str,
        habits: &Habits,
        puzzles: impl Iterator<Item = PuzzleView<'a>> + Clone,
        reused: Option<Workspace>,
    ) -> Result<Self, NoAnswer> {
        if cfg!(not(unix)) {
            return Err(NoAnswer::Fault("outside solvers need a Unix system".to_owned()));
        }
        let (mut text, no_file) = (text_of(habits, puzzles)?, NoAnswer::io(NO_FILE));
        let workspace = reused.map_or_else(|| Workspace::new(habits.via), Ok).map_err(&no_file)?;
        let mut shell = Command::new("sh");
        let Some(folder) = &workspace.folder else {
            shell.args(["-c", command]);
            return Ok(Self { shell, stdin: text, workspace, has_terminal: false });
        };
        let path = folder.path().join("puzzles.txt");
        File::create(&path)
            .and_then(|mut file| io::copy(&mut text, &mut file))
            .map_err(&no_file)?;
        let argument = match habits.via {
            Via::Argument => fs::read_to_string(&path).map_err(no_file)?,
            _ => String::new(),
        };
        shell.args(["-c", &Template::new(command).script, "sh", argument.trim_end_matches('\n')]);
        shell.arg(path);
        Ok(Self { shell, stdin: Box::new(io::empty()), workspace, has_terminal: false })
    }
}

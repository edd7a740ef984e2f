//! Runs the binary in a scratch folder.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use tempfile::TempDir;

/// A 9×9 puzzle that naked singles solve, and its only solution.
pub(crate) const EASY: &str =
    "003009000050040000902003608200180406874300052001000300100230000700004001048701000";
pub(crate) const EASY_SOLUTION: &str =
    "483619527657842913912573648239185476874396152561427389195238764726954831348761295";

/// Runs `nonet` with empty standard input, in an empty folder.
pub(crate) fn nonet(args: &[&str]) -> Run {
    Folder::new().run(args)
}

/// Runs `nonet` with `input` piped in, in an empty folder.
pub(crate) fn pipe(input: impl AsRef<[u8]>, args: &[&str]) -> Run {
    Folder::new().pipe(input, args)
}

/// The words of a command line that needs no quotes.
pub(crate) fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

/// A file under the `shared` folder beside the workspace. Only ignored tests may ask for one.
pub(crate) fn shared(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(name);
    assert!(path.exists(), "{} is missing", path.display());
    path.display().to_string()
}

/// A working folder that is removed afterwards.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        #[cfg(unix)]
        let_children_heed_signals();
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in it, sorted.
    pub(crate) fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `nonet`, ready to start here, with all three streams piped.
    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nonet"));
        command.args(args).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, args: &[&str]) -> Run {
        self.pipe("", args)
    }

    /// Runs a command line that needs no quotes.
    pub(crate) fn run_line(&self, line: &str) -> Run {
        self.run(&words(line))
    }

    pub(crate) fn pipe(&self, input: impl AsRef<[u8]>, args: &[&str]) -> Run {
        let mut child = self.command(args).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        std::thread::scope(|scope| {
            // The command may rightly end without reading it all.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap().into()
        })
    }
}

/// Under `nohup` or `&` the tests ignore some signals, and nonet would inherit that. A handler is
/// not inherited, so this installs ones that do what is usual.
#[cfg(unix)]
fn let_children_heed_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        for signal in [SIGHUP, SIGINT, SIGQUIT] {
            let always = std::sync::Arc::new(true.into());
            signal_hook::flag::register_conditional_default(signal, always).unwrap();
        }
    });
}

/// A finished command.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Run {
    /// As a shell reports it: 128 and its number, if a signal ended the command.
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    /// Asserts the exit status.
    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        self
    }

    /// Asserts that standard error holds `text`.
    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "expected {text:?} in {self:#?}");
        self
    }

    pub(crate) fn lines(&self) -> Vec<&str> {
        self.stdout.lines().collect()
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let status = output.status.code();
        #[cfg(unix)]
        let status = status.or_else(|| {
            std::os::unix::process::ExitStatusExt::signal(&output.status).map(|signal| 128 + signal)
        });
        Self {
            status,
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

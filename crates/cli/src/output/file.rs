//! Opens an output, and puts a file in its place once it is complete.

use super::backup;
use super::blocks::BlockWriter;
use crate::input::{self, Source};
use crate::{interrupt, progress, terminal};
use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};
use nonet_jobs::output::FileName;
use same_file::Handle;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// A buffered writer whose errors name the file. Unless it is [finished](Self::finish), it
/// replaces nothing.
#[derive(Debug)]
pub(crate) struct Output {
    pub(super) name: String,
    pub(super) file_name: FileName,
    /// What packs the bytes on their way to the stream, if the name asks for that.
    packer: Option<GzEncoder<Vec<u8>>>,
    pub(super) stream: BufWriter<Stream>,
    is_terminal: bool,
    pub(super) replacement: Option<Replacement>,
}

#[derive(Debug)]
pub(super) struct Replacement {
    pub(super) temporary: TempPath,
    pub(super) target: PathBuf,
    /// Whether the command names the target as an input.
    is_input: bool,
}

impl Output {
    pub(crate) fn stdout() -> Self {
        let stream = Stream::Stdout(io::stdout());
        Self::new("standard output".to_owned(), FileName::default(), stream, None)
    }

    pub(super) fn create(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let failure = || format!("cannot write {name}");
        let file_name = FileName::of(path).with_context(failure)?;
        let (stream, replacement) = open(path).with_context(failure)?;
        Ok(Self::new(name, file_name, stream, replacement))
    }

    fn new(
        name: String,
        file_name: FileName,
        stream: Stream,
        replacement: Option<Replacement>,
    ) -> Self {
        let is_terminal = match &stream {
            Stream::Stdout(stdout) => stdout.is_terminal(),
            Stream::File(file) => file.is_terminal(),
            Stream::Draft(_) => false,
        };
        // The usual level takes many times as long as solving, for a file that is little smaller.
        let packer = file_name.is_packed.then(|| GzEncoder::new(Vec::new(), Compression::fast()));
        let stream = BufWriter::with_capacity(1 << 16, stream);
        Self { name, file_name, packer, stream, is_terminal, replacement }
    }

    /// Takes note of the command's inputs, so that one which it replaces is kept. It is an error to
    /// append to one, which would feed the results back in for ever.
    pub(crate) fn beside(mut self, inputs: &[Source]) -> Result<Self> {
        let is_input =
            self.existing_file().is_some_and(|file| inputs.iter().any(|input| input.reads(&file)));
        match &mut self.replacement {
            Some(replacement) => replacement.is_input = is_input,
            None => ensure!(
                !is_input,
                "the output is redirected to an input file; to replace that file, name it with -o"
            ),
        }
        Ok(self)
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub(crate) fn is_stdout(&self) -> bool {
        matches!(self.stream.get_ref(), Stream::Stdout(_))
    }

    /// The file that finishing will create or replace.
    pub(crate) fn target(&self) -> Option<&Path> {
        self.replacement.as_ref().map(|replacement| replacement.target.as_path())
    }

    /// The regular file that it appends to or will replace, if there is one yet.
    pub(super) fn existing_file(&self) -> Option<Handle> {
        let file = match (self.target(), self.stream.get_ref()) {
            (Some(target), _) => return regular_file(target),
            (None, Stream::Stdout(_)) => Handle::stdout(),
            (None, Stream::Draft(_)) => return None,
            (None, Stream::File(file)) => file.try_clone().and_then(Handle::from_file),
        };
        file.ok().filter(|file| file.as_file().metadata().is_ok_and(|file| file.is_file()))
    }

    /// Declares the output complete, and puts a file in its place.
    pub(crate) fn finish(mut self) -> Result<()> {
        if let Some(packer) = self.packer.take() {
            self.write_all(&packer.finish()?)?;
        }
        self.flush()?;
        let replaced = self.replacement.as_ref();
        let is_input = replaced.is_some_and(|old| old.is_input || input::came_from(&old.target));
        self.attempt(|stream| match stream.get_mut() {
            // Waiting for the disk is slow, and worth it only before replacing an input.
            Stream::Draft(draft) if is_input => {
                draft.complete().and_then(|()| draft.file().sync_data())
            }
            Stream::Draft(draft) => draft.complete(),
            Stream::Stdout(_) | Stream::File(_) => Ok(()),
        })?;
        drop(self.stream);
        let Some(Replacement { temporary, target, .. }) = self.replacement else { return Ok(()) };
        interrupt::check()?;
        let name = self.name;
        let backup = is_input.then(|| backup::keep(&target)).transpose();
        let backup = backup
            .with_context(|| format!("{name} is left as it was, because no copy can be kept"))?;
        if let Err(failure) = temporary.persist(target) {
            backup.iter().for_each(|backup| _ = fs::remove_file(backup));
            return Err(failure.error).with_context(|| format!("cannot replace {name}"));
        }
        if let Some(backup) = backup {
            let backup = backup.display();
            terminal::message(format_args!(
                "{name} was an input; the old file is kept as {backup}"
            ));
        }
        Ok(())
    }

    fn attempt<T>(
        &mut self,
        action: impl FnOnce(&mut BufWriter<Stream>) -> io::Result<T>,
    ) -> io::Result<T> {
        let result = match self.is_terminal {
            true => progress::suspend(|| {
                let value = action(&mut self.stream)?;
                self.stream.flush().map(|()| value)
            }),
            false => action(&mut self.stream),
        };
        result.map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write {}: {error}", self.name))
        })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(packer) = &mut self.packer else {
            return self.attempt(|stream| stream.write(bytes));
        };
        packer.write_all(bytes)?;
        let packed = std::mem::take(packer.get_mut());
        self.attempt(|stream| stream.write_all(&packed)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(Write::flush)
    }
}

#[derive(Debug)]
pub(super) enum Stream {
    Stdout(io::Stdout),
    /// A device, a pipe or a descriptor, which is written to directly.
    File(File),
    /// A hidden file, to be renamed once it is complete.
    Draft(BlockWriter),
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout(stdout) => stdout.write(bytes),
            Self::File(file) => file.write(bytes),
            Self::Draft(draft) => draft.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stdout(stdout) => stdout.flush(),
            Self::File(file) => file.flush(),
            Self::Draft(draft) => draft.flush(),
        }
    }
}

fn open(path: &Path) -> io::Result<(Stream, Option<Replacement>)> {
    let in_place = || Ok((Stream::File(OpenOptions::new().append(true).open(path)?), None));
    // A link is kept, and the file that it leads to is replaced.
    let mut target = path.to_owned();
    for _ in 0..MAX_LINKS {
        if names_a_descriptor(&target) {
            let is_stdout = target.ends_with("1");
            return if is_stdout { Ok((Stream::Stdout(io::stdout()), None)) } else { in_place() };
        }
        let Ok(link) = fs::read_link(&target) else { break };
        target = folder_of(&target).join(link);
    }
    let permissions = match fs::metadata(&target) {
        Ok(old) if old.is_file() => {
            // Renaming would get round a file's being read-only.
            OpenOptions::new().append(true).open(&target)?;
            Some(old.permissions())
        }
        Ok(_) => return in_place(),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let create = interrupt::create_unfinished_file;
    let mut builder = tempfile::Builder::new();
    let (file, temporary) =
        builder.prefix(".nonet-").suffix(".tmp").make_in(folder_of(&target), create)?.into_parts();
    let replaces_a_file = permissions.is_some();
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    let draft = BlockWriter::new(file, replaces_a_file);
    Ok((Stream::Draft(draft), Some(Replacement { temporary, target, is_input: false })))
}

/// Whether `path` stands for a file that the shell opened for us, as `/dev/stdout` leads to.
/// Replacing that file would cut it off from the shell, and undo a `>>`.
fn names_a_descriptor(path: &Path) -> bool {
    let folder = folder_of(path);
    folder == Path::new("/dev/fd") || folder == Path::new("/proc/self/fd")
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Opening a named pipe just to look at it would wait for its other end.
pub(super) fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

//! Opens an output, and puts a file in its place once it is complete.

use super::backup;
use super::blocks::BlockWriter;
use crate::input::{self, Source};
use crate::{interrupt, progress, terminal};
use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};
use nonet_jobs::output::{FileName, Replacement, Target};
use same_file::Handle;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

/// A buffered writer whose errors name the file. Unless it is [finished](Self::finish), it
/// replaces nothing.
#[derive(Debug)]
pub(crate) struct Output {
    pub(super) name: String,
    pub(super) file_name: FileName,
    /// What packs the bytes on their way to the stream, if the name asks for that.
    packer: Option<GzEncoder<Vec<u8>>>,
    pub(super) stream: BufWriter<Channel>,
    is_terminal: bool,
    pub(super) replacement: Option<Replacement>,
    /// Why the file that it replaces must be kept, if it must.
    reason_to_keep: Option<&'static str>,
}

const WAS_INPUT: &str = "was an input";

impl Output {
    pub(crate) fn stdout() -> Self {
        let stream = Channel::Stdout(io::stdout());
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
        stream: Channel,
        replacement: Option<Replacement>,
    ) -> Self {
        let is_terminal = match &stream {
            Channel::Stdout(stdout) => stdout.is_terminal(),
            Channel::File(file) => file.is_terminal(),
            Channel::Draft(_) => false,
        };
        // The usual level takes many times as long as solving, for a file that is little smaller.
        let packer = file_name.is_packed.then(|| GzEncoder::new(Vec::new(), Compression::fast()));
        let stream = BufWriter::with_capacity(1 << 16, stream);
        Self { name, file_name, packer, stream, is_terminal, replacement, reason_to_keep: None }
    }

    /// Takes note of the command's inputs, so that one which it replaces is kept. It is an error to
    /// append to one, which would feed the results back in for ever.
    pub(crate) fn beside(mut self, inputs: &[Source]) -> Result<Self> {
        let is_input =
            self.existing_file().is_some_and(|file| inputs.iter().any(|input| input.reads(&file)));
        ensure!(
            self.replacement.is_some() || !is_input,
            "the output is redirected to an input file; to replace that file, name it with -o"
        );
        self.reason_to_keep = is_input.then_some(WAS_INPUT);
        Ok(self)
    }

    /// Has any file that it replaces kept under another name. `reason` follows the file's name in a message.
    pub(crate) fn keep_old_file(&mut self, reason: &'static str) {
        if self.replacement.as_ref().is_some_and(|replacement| replacement.has_old_file) {
            self.reason_to_keep.get_or_insert(reason);
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub(crate) fn is_stdout(&self) -> bool {
        matches!(self.stream.get_ref(), Channel::Stdout(_))
    }

    /// The file that finishing will create or replace.
    pub(crate) fn target(&self) -> Option<&Path> {
        self.replacement.as_ref().map(|replacement| replacement.target.as_path())
    }

    /// The regular file that it appends to or will replace, if there is one yet.
    pub(super) fn existing_file(&self) -> Option<Handle> {
        let file = match (self.target(), self.stream.get_ref()) {
            (Some(target), _) => return regular_file(target),
            (None, Channel::Stdout(_)) => Handle::stdout(),
            (None, Channel::Draft(_)) => return None,
            (None, Channel::File(file)) => file.try_clone().and_then(Handle::from_file),
        };
        file.ok().filter(|file| file.as_file().metadata().is_ok_and(|file| file.is_file()))
    }

    /// Declares the output complete, and puts a file in its place.
    pub(crate) fn finish(mut self) -> Result<()> {
        if let Some(packer) = self.packer.take() {
            self.write_all(&packer.finish()?)?;
        }
        self.flush()?;
        let was_piped = || self.target().is_some_and(input::came_from).then_some(WAS_INPUT);
        let reason = self.reason_to_keep.or_else(was_piped);
        self.attempt(|stream| match stream.get_mut() {
            // Waiting for the disk is slow, and worth it only before replacing a file that matters.
            Channel::Draft(draft) if reason.is_some() => {
                draft.complete().and_then(|()| draft.file().sync_data())
            }
            Channel::Draft(draft) => draft.complete(),
            Channel::Stdout(_) | Channel::File(_) => Ok(()),
        })?;
        drop(self.stream);
        let Some(Replacement { temporary, target, .. }) = self.replacement else { return Ok(()) };
        interrupt::check()?;
        let name = self.name;
        let backup = reason.map(|_| backup::keep(&target)).transpose();
        let backup = backup
            .with_context(|| format!("{name} is left as it was, because no copy can be kept"))?;
        if let Err(failure) = temporary.persist(target) {
            backup.iter().for_each(|backup| _ = fs::remove_file(backup));
            return Err(failure.error).with_context(|| format!("cannot replace {name}"));
        }
        if let Some((backup, reason)) = backup.zip(reason) {
            let backup = backup.display();
            terminal::message(format_args!("{name} {reason}; the old file is kept as {backup}"));
        }
        Ok(())
    }

    fn attempt<T>(
        &mut self,
        action: impl FnOnce(&mut BufWriter<Channel>) -> io::Result<T>,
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
pub(super) enum Channel {
    Stdout(io::Stdout),
    /// A device, a pipe or a descriptor, which is written to directly.
    File(File),
    /// A hidden file, to be renamed once it is complete.
    Draft(BlockWriter),
}

impl Write for Channel {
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

fn open(path: &Path) -> io::Result<(Channel, Option<Replacement>)> {
    Ok(match Target::open(path, interrupt::create_unfinished_file)? {
        Target::Stdout => (Channel::Stdout(io::stdout()), None),
        Target::InPlace => (Channel::File(OpenOptions::new().append(true).open(path)?), None),
        Target::Draft(file, replacement) => {
            (Channel::Draft(BlockWriter::new(file, replacement.has_old_file)), Some(replacement))
        }
    })
}

/// Opening a named pipe just to look at it would wait for its other end.
pub(super) fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

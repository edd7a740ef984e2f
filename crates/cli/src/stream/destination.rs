//! An output as the jobs' sink, with the command's words for what goes wrong.

use crate::output::Output;
use crate::{interrupt, status, terminal};
use anyhow::{Error, Result};
use nonet::strategy::StatusWord;
use nonet_jobs::output::{Contents, Encoded, Encoder, Finished, FormatChoice, OutputError, Sink};
use nonet_jobs::{Driver, Message, Remedy};
use std::io::{self, Write};

/// Unless it is [finished](Self::finish), it replaces nothing.
pub(crate) struct Destination(Sink<Output>);

impl Destination {
    pub(crate) fn new(
        output: Output,
        choice: FormatChoice,
        encoder: &Encoder,
        contents: Contents,
    ) -> Result<Self> {
        Sink::new(output, choice, encoder, contents).map(Self)
    }

    /// Writes the part that `encode` makes.
    pub(crate) fn add(&mut self, encode: impl FnOnce(&mut Encoded)) -> Result<()> {
        self.0.add(encode).map_err(|error| self.give_up(error))
    }

    pub(crate) fn write(&mut self, part: &Encoded) -> Result<()> {
        self.0.write(part).map_err(|error| self.give_up(error))
    }

    /// Passes what has been written on to whoever waits for it.
    pub(crate) fn flush(&mut self) -> Result<()> {
        self.0.output.flush().map_err(|error| self.give_up(error.into()))
    }

    /// See [`Output::keep_old_file`].
    pub(crate) fn keep_old_file(&mut self, reason: &'static str) {
        self.0.output.keep_old_file(reason);
    }

    fn give_up(&self, error: Error) -> Error {
        error.downcast_ref::<io::Error>().into_iter().for_each(interrupt::abandon);
        match error.is::<OutputError>() {
            true => error.context(format!("cannot write {}", self.0.output.name())),
            false => error,
        }
    }

    /// Completes the output, and says what it lost. Returns whether a booklet marked any puzzle.
    pub(crate) fn finish(self, driver: &Driver<'_>) -> Result<bool> {
        let Finished { output, marked, warnings } = self.0.finish(driver)?;
        for &(index, word) in &marked {
            let advice = status::advice((word == StatusWord::Timeout).then_some(Remedy::MoreTime));
            let place = format!("puzzle {} of the booklet is marked", index + 1);
            terminal::report(&[Message::new(place, &format!("{word}{advice}"))]);
        }
        output.finish()?;
        warnings.into_iter().for_each(terminal::warning);
        Ok(!marked.is_empty())
    }
}

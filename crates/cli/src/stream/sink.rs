//! The last stage of a stream: writing what was printed, and adding up what went wrong.

use super::document::{Builder, DocumentOptions, Items};
use super::encoder::Encoder;
use crate::output::Output;
use crate::progress::Progress;
use crate::{interrupt, terminal};
use anyhow::{Context, Result};
use nonet::formats::Losses;
use nonet::frontend::FormatChoice;
use nonet::runner::parallel::Product;
use std::io::Write;

/// A message names no more lost columns than these.
const MOST_NAMED_COLUMNS: usize = 20;

/// Everything printed for one piece of a stream.
#[derive(Debug, Default)]
pub(crate) struct Printed {
    pub(crate) results: Vec<u8>,
    pub(crate) items: Items,
    pub(crate) messages: String,
    pub(crate) records: u64,
    pub(crate) trouble: Trouble,
}

/// What decides the warnings and the exit status at the end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trouble {
    pub(crate) has_status_word: bool,
    pub(crate) losses: Losses,
    /// The names of columns that were lost.
    pub(crate) columns: Vec<String>,
}

impl Product for Printed {
    fn footprint(&self) -> usize {
        self.results.capacity() + self.messages.capacity() + self.items.size()
    }

    fn clear(&mut self) {
        self.results.clear();
        self.messages.clear();
        self.items = Items::default();
        (self.records, self.trouble) = (0, Trouble::default());
    }
}

/// Unless it is [finished](Self::finish), its output replaces nothing.
pub(crate) struct Sink<'a> {
    output: Output,
    choice: FormatChoice,
    progress: &'a Progress,
    /// Of all that has been written.
    trouble: Trouble,
    document: Option<Builder>,
    /// Memory for [`print`](Self::print) to use again.
    spare: Printed,
}

impl<'a> Sink<'a> {
    /// Starts the output with any header that `encoder` has.
    pub(crate) fn new(
        mut output: Output,
        choice: FormatChoice,
        encoder: &Encoder,
        options: DocumentOptions,
        progress: &'a Progress,
    ) -> Result<Self> {
        let mut header = Vec::new();
        encoder.writer.write_header(&mut header);
        output.write_all(&header)?;
        let document = Builder::new(choice.format, options);
        let (trouble, spare) = Default::default();
        Ok(Self { output, choice, progress, trouble, document, spare })
    }

    /// Writes whatever `fill` prints.
    pub(crate) fn print(&mut self, fill: impl FnOnce(&mut Printed)) -> Result<()> {
        let mut printed = std::mem::take(&mut self.spare);
        fill(&mut printed);
        self.write(&printed)?;
        printed.clear();
        self.spare = printed;
        Ok(())
    }

    /// Like [`write`](Self::write), and passes it on at once to whoever waits for it.
    pub(crate) fn write_now(&mut self, printed: &Printed) -> Result<()> {
        self.write(printed)?;
        self.output.flush().inspect_err(interrupt::abandon)?;
        terminal::write_messages(&printed.messages);
        Ok(())
    }

    /// Writes the results, unless they lack a rule that the user did not give up.
    fn write(&mut self, printed: &Printed) -> Result<()> {
        // After Ctrl-C, what the threads hand in has gaps.
        interrupt::check()?;
        self.accept(printed).inspect_err(|_| interrupt::flag().cancel())?;
        self.output.write_all(&printed.results).inspect_err(interrupt::abandon)?;
        self.progress.advance(printed.records);
        Ok(())
    }

    fn accept(&mut self, Printed { items, trouble, .. }: &Printed) -> Result<()> {
        let allowed = self.choice.allow(trouble.losses);
        allowed.with_context(|| format!("cannot write {}", self.output.name()))?;
        self.trouble.has_status_word |= trouble.has_status_word;
        self.trouble.losses |= trouble.losses;
        for name in &trouble.columns {
            let named = &mut self.trouble.columns;
            if named.len() < MOST_NAMED_COLUMNS && !named.contains(name) {
                named.push(name.clone());
            }
        }
        self.document.iter_mut().try_for_each(|document| document.extend(items))
    }

    /// Completes the output, and says what it lost. Returns whether any puzzle got a status word.
    pub(crate) fn finish(mut self) -> Result<bool> {
        let Trouble { mut has_status_word, losses, columns } = self.trouble;
        if let Some(document) = self.document {
            interrupt::check()?;
            has_status_word |= document.write(&mut self.output, self.progress)?;
        }
        self.output.finish()?;
        self.choice.warnings(losses, &columns).into_iter().for_each(terminal::warning);
        Ok(has_status_word)
    }
}

//! Writes the parts of a file in order, and adds up what they lost.

use super::document::{Contents, Document};
use super::{Encoded, Encoder, FormatChoice, OutputError};
use crate::Driver;
use anyhow::Result;
use nonet::formats::Losses;
use nonet::runner::parallel::Product;
use nonet::strategy::StatusWord;
use std::io::Write;

/// Adds the `names` that `list` lacks, up to as many as a message has room for.
pub(super) fn note_names(list: &mut Vec<String>, names: &mut dyn Iterator<Item = &str>) {
    const MOST: usize = 20;
    for name in names {
        if list.len() < MOST && !list.iter().any(|known| known == name) {
            list.push(name.to_owned());
        }
    }
}

/// A file that is being written. It is whole only once it is [finished](Self::finish).
#[derive(Debug)]
pub struct Sink<W> {
    /// Where the bytes go.
    pub output: W,
    choice: FormatChoice,
    contents: Contents,
    document: Option<Document>,
    losses: Losses,
    lost_columns: Vec<String>,
    scripted: Vec<String>,
    /// Memory for [`add`](Self::add) to use again.
    spare: Encoded,
}

/// What there is to say of a whole file.
#[derive(Debug)]
pub struct Finished<W> {
    /// Where the bytes went.
    pub output: W,
    /// The index and the status of each puzzle that a booklet found to lack exactly one solution.
    pub marked: Vec<(usize, StatusWord)>,
    /// What the format lost, in words.
    pub warnings: Vec<String>,
}

impl<W: Write> Sink<W> {
    /// Starts the file with any header that `encoder` has.
    ///
    /// # Errors
    /// If that cannot be written.
    pub fn new(
        mut output: W,
        choice: FormatChoice,
        encoder: &Encoder,
        contents: Contents,
    ) -> Result<Self> {
        let mut header = Vec::new();
        encoder.writer.write_header(&mut header);
        output.write_all(&header)?;
        let (document, (losses, lost_columns, scripted, spare)) = (
            Document::new(choice.format, &contents, encoder.writer.input_columns()),
            Default::default(),
        );
        Ok(Self { output, choice, contents, document, losses, lost_columns, scripted, spare })
    }

    /// Writes the next part.
    ///
    /// # Errors
    /// An [`OutputError`] if it lacks a rule that the user did not give up, or has a
    /// [refusal](Encoded::take_refusal) that nobody took. Any other if it does not fit the document, or cannot be written.
    pub fn write(&mut self, part: &Encoded) -> Result<()> {
        self.choice.allow(part.losses)?;
        if let Some(refusal) = &part.refusal {
            return Err(OutputError::NoLink(refusal.clone()).into());
        }
        self.losses |= part.losses;
        note_names(&mut self.scripted, &mut part.scripted.iter().map(String::as_str));
        note_names(&mut self.lost_columns, &mut part.lost_columns.iter().map(String::as_str));
        match &mut self.document {
            Some(document) => document.extend(part),
            None => Ok(self.output.write_all(&part.text)?),
        }
    }

    /// Writes the part that `encode` makes.
    ///
    /// # Errors
    /// As for [`write`](Self::write).
    pub fn add(&mut self, encode: impl FnOnce(&mut Encoded)) -> Result<()> {
        let mut part = std::mem::take(&mut self.spare);
        encode(&mut part);
        self.write(&part)?;
        part.clear();
        self.spare = part;
        Ok(())
    }

    /// Writes any document. A booklet's puzzles are solved within the limits of `driver`.
    ///
    /// # Errors
    /// If it cannot be written, or the driver is cancelled.
    pub fn finish(mut self, driver: &Driver<'_>) -> Result<Finished<W>> {
        driver.check()?;
        let marked =
            self.document.map(|document| document.write(&mut self.output, &self.contents, driver));
        let (marked, mut warnings) = marked.transpose()?.unwrap_or_default();
        warnings.extend(self.choice.warnings(self.losses, &self.lost_columns));
        if !self.scripted.is_empty() {
            let names = self.scripted.join(", ");
            warnings.push(format!(
                "f-puzzles shows these rules, but its solver needs a user script for them: {names}"
            ));
        }
        Ok(Finished { output: self.output, marked, warnings })
    }
}

//! The format of an output: the one that `--format` gives, or else the one that its name stands for.

use super::Output;
use anyhow::{Context, Result, bail};
use nonet::formats::Format;
use nonet_jobs::output::{FileFormat, FormatChoice, OutputError};

impl Output {
    /// The name's ending, in lower case and without any `.gz`.
    pub(crate) fn extension(&self) -> Option<&str> {
        self.file_name.extension.as_deref()
    }

    /// The format for puzzles or solutions.
    pub(crate) fn format_for_grids(&self, given: Option<FileFormat>) -> Result<FormatChoice> {
        FormatChoice::new(given, &self.file_name)
            .with_context(|| format!("cannot write {}", self.name))
    }

    /// The format for words and numbers: a table, or else plain lines.
    pub(crate) fn format_for_words(&self, given: Option<FileFormat>) -> Result<FormatChoice> {
        match FormatChoice::new(given, &self.file_name) {
            Err(error @ OutputError::NoParquet) => bail!("cannot write {}: {error}", self.name),
            Ok(choice) if choice.format.text().is_table() => Ok(choice),
            Ok(choice @ FormatChoice { format: FileFormat::Text(_), .. }) => {
                Ok(FormatChoice { format: FileFormat::Text(Format::Line), ..choice })
            }
            _ => {
                bail!(
                    "cannot write {}: this command writes .txt, .csv, .jsonl or .parquet files",
                    self.name
                )
            }
        }
    }

    /// Refuses a name that promises anything but plain text.
    pub(crate) fn for_text(self) -> Result<Self> {
        match self.file_name.format() {
            Ok(None) => Ok(self),
            _ => bail!(
                "cannot write {}: this is plain text, so give it a name such as .txt",
                self.name
            ),
        }
    }
}

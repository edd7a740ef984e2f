//! A file of some of the input's records, shaped and spelled like the input.

use super::Destination;
use crate::args::GridFormatArg;
use crate::output::Output;
use anyhow::Result;
use nonet::formats::Writer;
use nonet_jobs::output::{Contents, Encoder, Encoders};
use nonet_jobs::source::Files;
use nonet_jobs::{Driver, Entry};

pub(crate) struct Subset {
    destination: Destination,
    encoders: Encoders<'static>,
}

impl Subset {
    pub(crate) fn new(
        output: Output,
        flag: GridFormatArg,
        files: &Files<'_>,
        driver: &Driver<'_>,
    ) -> Result<Self> {
        let choice = output.format_for_copy(flag.format, &files.input().columns)?;
        let format = choice.format;
        let writer = Writer::new(format.text()).terminal(output.is_terminal()).like_input(true);
        let make = move |columns| Encoder::new(format, writer.clone(), columns, &[]);
        let encoders = Encoders::new(files, format.text(), &driver.cancel, make);
        let destination =
            Destination::new(output, choice, encoders.get(files.input()), Contents::default())?;
        Ok(Self { destination, encoders })
    }

    pub(crate) fn add(&mut self, entry: Entry<'_>) -> Result<()> {
        self.destination.add(|out| self.encoders.get(entry.input()).record(out, entry.record()))
    }

    pub(crate) fn finish(self, driver: &Driver<'_>) -> Result<()> {
        self.destination.finish(driver).map(drop)
    }
}

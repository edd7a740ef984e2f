//! A file of some of the input's records, shaped and spelled like the input.

use super::Destination;
use crate::args::GridFormatArg;
use crate::output::Output;
use crate::terminal;
use anyhow::Result;
use nonet::formats::Writer;
use nonet_jobs::output::{Contents, Encoder, Encoders};
use nonet_jobs::source::Files;
use nonet_jobs::{Driver, Entry, Message};

pub(crate) struct Subset {
    destination: Destination,
    encoders: Encoders<'static>,
    has_refusal: bool,
}

impl Subset {
    pub(crate) fn new(
        output: Output,
        flag: &GridFormatArg,
        files: &Files<'_>,
        driver: &Driver<'_>,
    ) -> Result<Self> {
        let choice = output.format_for_grids(flag.format)?.with_room_for(&files.input().columns);
        let format = choice.format;
        let contents =
            Contents { booklet: flag.booklet.for_format(format)?, ..Contents::default() };
        let writer = Writer::new(format.text()).terminal(output.is_terminal()).like_input(true);
        let make = move |columns| Encoder::new(format, writer.clone(), columns, &[]);
        let encoders = Encoders::new(files, format.text(), &driver.cancel, make);
        let destination = Destination::new(output, choice, encoders.get(files.input()), contents)?;
        Ok(Self { destination, encoders, has_refusal: false })
    }

    pub(crate) fn add(&mut self, entry: Entry<'_>) -> Result<()> {
        self.destination.add(|out| {
            self.encoders.get(entry.input()).record(out, entry.record());
            if let Some(refusal) = out.take_refusal() {
                terminal::report(&[Message::new(entry, &refusal.to_string())]);
                self.has_refusal = true;
            }
        })
    }

    /// Returns whether any record got a status word in a booklet, or in the place of its link.
    pub(crate) fn finish(self, driver: &Driver<'_>) -> Result<bool> {
        self.destination.finish(driver).map(|is_marked| is_marked || self.has_refusal)
    }
}

//! Reading the inputs into the runner's datasets, a chunk at a time.

use super::inputs::DatasetFiles;
use crate::input::Source;
use crate::{interrupt, terminal};
use anyhow::{Context, Result, bail};
use nonet::formats::{ReadOptions, Reader};
use nonet::runner::bench::Dataset;
use nonet::runner::records::{PuzzleRow, Shard};
use nonet_jobs::Entry;
use nonet_jobs::bench::add_record;
use nonet_jobs::source::{File, read_serially};
use std::collections::BTreeSet;
use std::io;
use std::path::Path;

pub(super) struct Loader<'a> {
    options: ReadOptions,
    shard: Option<Shard>,
    /// The columns to carry, each with whether any puzzle has had it.
    carried: Vec<(&'a str, bool)>,
    /// The columns that the inputs have, to help with a misspelled one.
    available: BTreeSet<String>,
}

impl<'a> Loader<'a> {
    pub(super) fn new(options: ReadOptions, shard: Option<Shard>, carry: &'a [String]) -> Self {
        let carried = carry.iter().map(|name| (name.trim(), false)).collect();
        Self { options, shard, carried, available: BTreeSet::new() }
    }

    /// Reads each input, and reports its unreadable puzzles and wrong stored solutions.
    pub(super) fn read(mut self, inputs: &[DatasetFiles]) -> Result<Vec<Dataset>> {
        let datasets = inputs.iter().map(|input| self.read_input(input)).collect::<Result<_>>()?;
        let Some((name, _)) = self.carried.iter().find(|(_, was_seen)| !was_seen) else {
            return Ok(datasets);
        };
        match Vec::from_iter(self.available).join(", ").as_str() {
            "" => bail!("--carry names the column {name:?}, but the input has only puzzles"),
            names => bail!("--carry names the column {name:?}, but the input has {names}"),
        }
    }

    fn read_input(&mut self, input: &DatasetFiles) -> Result<Dataset> {
        let name = input.name.as_str();
        let mut dataset = match self.shard {
            Some(shard) => Dataset::for_shard(name, shard),
            None => Dataset::new(name),
        };
        let mut has_readable_file = false;
        for source in &input.sources {
            let file = input.folder.as_deref().map(|folder| name_within(folder, source));
            match self.read_source(source, file.as_deref(), &mut dataset) {
                // One bad file of many is like one bad line of a file.
                Err(error) if file.is_some() && !interrupt::happened() => {
                    terminal::message(format_args!("{error:#}"));
                    dataset.push_unreadable();
                }
                read => has_readable_file = read.map(|()| true)?,
            }
        }
        match (&input.folder, input.sources.as_slice()) {
            (Some(folder), _) if !has_readable_file => {
                bail!("the folder {} holds no puzzle file", folder.display())
            }
            // A stream cannot be read twice.
            (None, [source]) if source.size().is_some() => {
                let hashed = dataset.hash_file(&mut source.open()?);
                hashed.with_context(|| format!("cannot read {}", source.name()))?;
            }
            _ => {}
        }
        Ok(dataset)
    }

    /// `file` is the source's name within its folder, if a folder was named.
    fn read_source(
        &mut self,
        source: &Source,
        file: Option<&str>,
        into: &mut Dataset,
    ) -> Result<()> {
        let reader = Reader::new(source.open()?, &self.options);
        let read = read_serially(
            reader.map_err(|error| source.locate(error))?,
            &source.name(),
            &mut |share| {
                interrupt::check().map_err(io::Error::other)?;
                terminal::report(&share.warnings("warning: "));
                for entry in share.entries() {
                    if let Some(fault) = add_record(into, entry) {
                        terminal::report(&[fault]);
                    }
                    self.carry_columns(entry, into);
                    file.into_iter().for_each(|file| into.carry(PuzzleRow::FILE_COLUMN, file));
                }
                Ok(())
            },
        );
        read.map_err(|error| source.locate(error))
    }

    fn carry_columns(&mut self, entry: Entry<'_>, into: &mut Dataset) {
        if self.carried.is_empty() {
            return;
        }
        let columns = entry.record().columns();
        for (name, was_seen) in &mut self.carried {
            let exact = columns.iter().find(|column| column.name() == *name);
            let column =
                exact.or_else(|| columns.iter().find(|one| one.name().eq_ignore_ascii_case(name)));
            into.carry(name, &column.and_then(|one| one.value().to_text()).unwrap_or_default());
            *was_seen |= column.is_some();
            if !*was_seen {
                self.available.extend(columns.iter().map(|column| column.name().to_owned()));
            }
        }
    }
}

fn name_within(folder: &Path, source: &Source) -> String {
    let name = source.name();
    Path::new(&name).strip_prefix(folder).map_or(name.clone(), |rest| rest.display().to_string())
}

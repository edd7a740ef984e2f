//! Reading the inputs into the runner's datasets, a chunk at a time.

use super::inputs::Input;
use crate::input::Source;
use crate::{interrupt, terminal};
use anyhow::{Context, Result, bail};
use nonet::formats::{Chunk, ReadOptions, Reader, RecordView, Records};
use nonet::runner::bench::Dataset;
use nonet::runner::records::{PuzzleRow, Shard};
use nonet_jobs::Message;
use nonet_jobs::source::File;
use std::collections::BTreeSet;
use std::fmt::Display;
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
    pub(super) fn read(mut self, inputs: &[Input]) -> Result<Vec<Dataset>> {
        let datasets = inputs.iter().map(|input| self.read_input(input)).collect::<Result<_>>()?;
        let Some((name, _)) = self.carried.iter().find(|(_, was_seen)| !was_seen) else {
            return Ok(datasets);
        };
        match Vec::from_iter(self.available).join(", ").as_str() {
            "" => bail!("--carry names the column {name:?}, but the input has only puzzles"),
            names => bail!("--carry names the column {name:?}, but the input has {names}"),
        }
    }

    fn read_input(&mut self, input: &Input) -> Result<Dataset> {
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
        let locate = |error| source.locate(error);
        let mut reader = Reader::new(source.open()?, &self.options).map_err(locate)?;
        let (mut chunk, mut records) = (Chunk::new(), Records::new());
        while reader.read_chunk(&mut chunk).map_err(locate)? {
            interrupt::check()?;
            chunk.parse_into(&mut records);
            for doubt in records.warnings() {
                let place = format!("warning: {}", doubt.place(&source.name(), reader.member()));
                terminal::report(&[Message::new(place, &doubt.to_string())]);
            }
            let name = source.name()
                + &reader.member().map_or(String::new(), |member| format!("/{member}"));
            for record in records.iter() {
                add(into, record, &name);
                self.carry_columns(record, into);
                file.into_iter().for_each(|file| into.carry(PuzzleRow::FILE_COLUMN, file));
            }
        }
        Ok(())
    }

    fn carry_columns(&mut self, record: RecordView<'_>, into: &mut Dataset) {
        if self.carried.is_empty() {
            return;
        }
        let columns = record.columns();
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

fn add(dataset: &mut Dataset, record: RecordView<'_>, name: &str) {
    let line = record.line();
    let report = |cause: &dyn Display| {
        terminal::report(&[Message::new(format_args!("{name}:{line}"), &cause.to_string())])
    };
    match (record.puzzle(), record.solution()) {
        (Err(cause), _) => {
            report(cause);
            dataset.push_unreadable();
        }
        (Ok(puzzle), None) => dataset.push(puzzle, Some(line)),
        (Ok(puzzle), Some(stored)) => {
            let cells = stored.as_deref().unwrap_or_default();
            if let Err(fault) = dataset.push_solved(puzzle, Some(line), cells) {
                let cause = stored.map_or_else(|damage| damage.to_string(), |_| fault.to_string());
                report(&format_args!("the stored solution is wrong: {cause}"));
            }
        }
    }
}

fn name_within(folder: &Path, source: &Source) -> String {
    let name = source.name();
    Path::new(&name).strip_prefix(folder).map_or(name.clone(), |rest| rest.display().to_string())
}

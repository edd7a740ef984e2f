//! The records of a source, as a job sees them.

use crate::Message;
use nonet::formats::{Chunk, Columns, Reader, RecordView, Records};
use nonet::grid::{BatchView, PuzzleView};
use nonet_escape::terminal::safe;
use std::fmt;
use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

/// One of a source's inputs, such as a file, or one member of an archive.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// Its place among the inputs, from 0.
    pub index: usize,
    /// The place of its file among the files.
    pub file: usize,
    /// That file's name in messages, safe for a terminal.
    pub name: String,
    /// Its own name in that file, if it is a member.
    pub member: Option<String>,
    /// Whether it is a program's list, whose places count from 0 and are written as `name[7]`.
    pub is_list: bool,
    /// The columns that its start shows.
    pub columns: Columns,
}

impl Input {
    /// The start of the file that `reader` has just opened.
    pub(crate) fn new(name: &str, reader: &Reader<impl Read>) -> Self {
        let (name, member) = (safe(name).into_owned(), reader.member().map(str::to_owned));
        Self { name, member, columns: reader.columns(), ..Self::default() }
    }

    /// The input that follows this one, if `chunk` starts another `member` of the same file.
    pub(crate) fn next_member(&self, chunk: &Chunk, member: Option<&str>) -> Option<Arc<Self>> {
        let (columns, member) = (chunk.new_columns()?.clone(), member.map(str::to_owned));
        Some(Arc::new(Self { index: self.index + 1, member, columns, ..self.clone() }))
    }
}

/// Displays as `FILE`, or as `FILE/MEMBER`.
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.member.iter().try_for_each(|member| write!(f, "/{member}"))
    }
}

/// An input, and a line there. Unlike an [`Entry`], it can be kept.
#[derive(Clone, Debug)]
pub(crate) struct Place(Arc<Input>, u64);

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(input, line) = self;
        if input.is_list { write!(f, "{input}[{}]", line - 1) } else { write!(f, "{input}:{line}") }
    }
}

/// The records of one input that a thread takes at a time.
#[derive(Clone, Debug)]
pub struct Share {
    /// Where they come from.
    pub input: Arc<Input>,
    /// These records, and perhaps other threads' too.
    pub records: Arc<Records>,
    /// Which of `records` they are.
    pub range: Range<usize>,
}

impl Share {
    /// Each of its records.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.range.clone().map(|index| Entry { share: self, index })
    }

    /// The reader's warnings, each after `prefix`. Only the first share of some records has them.
    pub fn warnings(&self, prefix: &str) -> Vec<Message> {
        let Input { name, member, .. } = &*self.input;
        let all = self.records.warnings().iter().filter(|_| self.range.start == 0);
        all.map(|warning| {
            let place = warning.place(name, member.as_deref());
            Message::new(format_args!("{prefix}{place}"), &warning.to_string())
        })
        .collect()
    }

    /// Its groups of puzzles and, between them, each unreadable record with the cause.
    pub(crate) fn groups(&self) -> impl Iterator<Item = Result<Group<'_>, (Entry<'_>, String)>> {
        self.records.runs_in(self.range.clone()).map(|(start, run)| {
            let first = Entry { share: self, index: start.max(self.range.start) };
            let batch = run.batch().map_err(|cause| (first, cause.to_string()))?;
            Ok(Group { batch: batch.slice(first.index - start..self.range.end - start), first })
        })
    }
}

/// The place of one record. It costs nothing until the record is asked for. Displays as `FILE:LINE`.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub(crate) share: &'a Share,
    pub(crate) index: usize,
}

impl<'a> Entry<'a> {
    /// The record.
    #[inline]
    pub fn record(self) -> RecordView<'a> {
        self.share.records.get(self.index).expect("a share's range is within its records")
    }

    /// The input that it comes from.
    #[inline]
    pub fn input(self) -> &'a Input {
        &self.share.input
    }

    /// Whether it is the last of the records that were read together.
    pub(crate) fn ends_share(self) -> bool {
        self.index + 1 == self.share.range.end
    }

    pub(crate) fn place(self) -> Place {
        Place(Arc::clone(&self.share.input), self.record().line())
    }
}

impl fmt::Display for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place().fmt(f)
    }
}

/// Neighbouring puzzles that share a layout and an alphabet. A group has thousands if they are
/// quick, and one if they are slow.
#[derive(Clone, Copy, Debug)]
pub struct Group<'a> {
    /// The puzzles.
    pub batch: BatchView<'a>,
    first: Entry<'a>,
}

impl<'a> Group<'a> {
    /// The record of the puzzle at `index` in the batch.
    #[inline]
    pub(crate) fn entry(self, index: usize) -> Entry<'a> {
        Entry { index: self.first.index + index, ..self.first }
    }

    /// Each puzzle, after its record.
    #[inline]
    pub fn entries(self) -> impl Iterator<Item = (Entry<'a>, PuzzleView<'a>)> {
        self.batch.iter().enumerate().map(move |(index, puzzle)| (self.entry(index), puzzle))
    }
}

use super::format::rows::SharedRows;
use super::source::Block;
use crate::{Columns, Records};
use std::sync::Arc;
use std::{fmt, mem};

/// A piece of an input that any thread can parse. Filling it again reuses its memory.
#[derive(Clone, Default)]
pub struct Chunk {
    /// The records that had to be read in order.
    pub(super) parsed: Records,
    /// Whole rows that follow them, with the number of the first line and the way to read them.
    pub(super) text: Block,
    pub(super) rows: Option<(u64, Arc<SharedRows>)>,
    pub(super) max_records: usize,
    pub(super) columns: Option<Columns>,
}

impl fmt::Debug for Chunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chunk").field("max_records", &self.max_records).finish_non_exhaustive()
    }
}

impl Chunk {
    /// An empty chunk, for [`Reader::read_chunk`](crate::Reader::read_chunk) to fill.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most records that it can hold, known without parsing.
    pub fn max_records(&self) -> usize {
        self.max_records
    }

    /// If it starts a later [member](crate::Reader::member) of a container, that member's columns.
    pub fn new_columns(&self) -> Option<&Columns> {
        self.columns.as_ref()
    }

    /// Replaces `records` with this chunk's. The chunk is left empty, ready to be filled again.
    pub fn parse_into(&mut self, records: &mut Records) {
        records.clear();
        self.max_records = 0;
        if self.parsed.has_record_or_warning() {
            mem::swap(records, &mut self.parsed);
        }
        if let Some((first_line, rows)) = self.rows.take() {
            rows.parse(&self.text, first_line, records);
            records.rows = Some(rows);
            mem::swap(&mut records.text, &mut self.text);
        }
        records.seal();
    }
}

use nonet::formats::RecordView;
use nonet::grid::{Alphabet, PuzzleView};
use nonet::strategy::StatusWord;

/// One grid of an array or a drawing.
#[derive(Clone, Copy, Default)]
pub(super) struct Item<'a> {
    /// `None` if it is unreadable.
    pub(super) puzzle: Option<PuzzleView<'a>>,
    pub(super) solution: Option<&'a [u8]>,
    pub(super) status: Option<StatusWord>,
    pub(super) alphabet: Option<&'a Alphabet>,
}

impl<'a> Item<'a> {
    pub(super) fn of(record: RecordView<'a>) -> Self {
        Self { puzzle: record.puzzle().ok(), alphabet: record.alphabet(), ..Self::default() }
    }
}

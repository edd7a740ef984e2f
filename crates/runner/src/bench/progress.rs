use crate::records::SummaryRow;

/// The step that a benchmark is about to take.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// The row that it is for, as far as it is known.
    pub row: &'a SummaryRow,
    /// The round of throughput passes, from 1, or `None` for the latency pass.
    pub round: Option<usize>,
    /// How many steps are done or passed over.
    pub done: u64,
    /// How many there are in all.
    pub steps: u64,
}

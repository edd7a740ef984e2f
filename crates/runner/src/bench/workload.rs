use super::columns::Numbers;
use super::measurements::Measurement;
use super::puzzle_list::PuzzleList;
use super::shuffled::Shuffled;
use nonet_grid::PuzzleView;

/// What a throughput pass runs through: the answered puzzles, then any scrambled replicas of them.
/// Only the replicas are its own.
pub(super) struct Workload<'a> {
    dataset: &'a Shuffled,
    /// The position and the count of each answered puzzle.
    positions: Numbers,
    solutions: Numbers,
    replicas: PuzzleList,
    pub(super) cells: usize,
}

impl<'a> Workload<'a> {
    /// `copies` versions of each puzzle that has a count among the `measurements`.
    pub(super) fn new<'m>(
        dataset: &'a Shuffled,
        measurements: impl Iterator<Item = (usize, Measurement<'m>)>,
        copies: usize,
    ) -> Self {
        let counted = measurements.filter_map(|(position, one)| Some((position, one.count()?)));
        Self::of_counts(dataset, counted, copies)
    }

    fn of_counts(
        dataset: &'a Shuffled,
        counted: impl Iterator<Item = (usize, u64)>,
        copies: usize,
    ) -> Self {
        let (positions, solutions, replicas) = Default::default();
        let mut workload = Self { dataset, positions, solutions, replicas, cells: 0 };
        for (position, count) in counted {
            workload.positions.push(Some(position as u64));
            workload.solutions.push(Some(count));
            workload.cells += dataset.puzzle(position).givens().len() * copies;
        }
        for copy in 1..copies {
            for place in 0..workload.positions.len() {
                let replica = dataset.replica(workload.position(place), copy);
                workload.replicas.push(replica.view());
            }
        }
        workload
    }

    /// About the first `size` of its puzzles, so many `times` over.
    pub(super) fn start(&self, size: usize, times: usize) -> Self {
        let puzzles = size.min(self.positions.len());
        let places = (0..times).flat_map(|_| 0..puzzles);
        let counted = places.map(|place| (self.position(place), self.solutions(place)));
        Self::of_counts(self.dataset, counted, size / puzzles)
    }

    pub(super) fn len(&self) -> usize {
        self.positions.len() + self.replicas.len()
    }

    pub(super) fn replica_cells(&self) -> usize {
        self.replicas.cells()
    }

    pub(super) fn copies(&self) -> usize {
        self.len() / self.positions.len()
    }

    pub(super) fn puzzle(&self, place: usize) -> PuzzleView<'_> {
        match place.checked_sub(self.positions.len()) {
            Some(replica) => self.replicas.get(replica),
            None => self.dataset.puzzle(self.position(place)),
        }
    }

    /// The position in the dataset of the puzzle of which this place holds a copy.
    pub(super) fn position(&self, place: usize) -> usize {
        self.positions.place(place % self.positions.len()).unwrap_or_default()
    }

    /// How many solutions the latency pass found for that puzzle.
    pub(super) fn solutions(&self, place: usize) -> u64 {
        self.solutions.get(place % self.positions.len()).unwrap_or_default()
    }

    pub(super) fn is_replica(&self, place: usize) -> bool {
        place >= self.positions.len()
    }
}

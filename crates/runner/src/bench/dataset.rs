use super::columns::{Numbers, Texts};
use super::origins::Origins;
use super::puzzle_list::PuzzleList;
use super::stored_solution;
use crate::records::{DatasetInfo, Name, Shard};
use nonet_grid::rules::Cage;
use nonet_grid::{Constraint, Layout, PuzzleView, VerifyError};
use sha2::{Digest, Sha256};
use std::io::{self, BufRead, BufReader, Read};

/// Named puzzles to benchmark on, of any layouts, held in memory.
#[derive(Clone, Debug, Default)]
pub struct Dataset {
    name: Name,
    /// If set, other shards' puzzles are counted and hashed, but not kept.
    pub(super) shard: Option<Shard>,
    file_sha256: Option<String>,
    puzzles_hash: PuzzlesHash,
    readable: u64,
    unreadable: u64,
    wrong_stored_solutions: Vec<u64>,
    /// The input's names for the columns in `origins`.
    pub(super) carried_names: Vec<String>,
    // These three have a slot for each puzzle that is kept, in the input's order.
    pub(super) puzzles: PuzzleList,
    pub(super) origins: Origins,
    /// The hash of the input's solution, if it gave one that is right.
    pub(super) solution_hashes: Numbers,
}

impl Dataset {
    /// A dataset with no puzzle yet.
    pub fn new(name: impl Into<Name>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Like [`new`](Self::new), for a benchmark of just one `shard`. Push every puzzle all the
    /// same: those of other shards are counted and hashed, and take no memory.
    pub fn for_shard(name: impl Into<Name>, shard: Shard) -> Self {
        Self { shard: Some(shard), ..Self::new(name) }
    }

    /// Adds a puzzle, and the line of the input on which it starts.
    pub fn push(&mut self, puzzle: PuzzleView<'_>, line: Option<u64>) {
        self.add(puzzle, line, None);
    }

    /// Adds a puzzle with the solution that the input gives for it. A strategy that finds none, or
    /// calls a different one unique, is then wrong.
    ///
    /// # Errors
    /// If `solution` does not solve the puzzle. The puzzle is added all the same, without it.
    pub fn push_solved(
        &mut self,
        puzzle: PuzzleView<'_>,
        line: Option<u64>,
        solution: &[u8],
    ) -> Result<(), VerifyError> {
        let verified = puzzle.verify(solution);
        self.add(puzzle, line, verified.is_ok().then_some(solution));
        if verified.is_err() {
            self.wrong_stored_solutions.push(self.last_index());
        }
        verified
    }

    /// Notes a puzzle that could not be read, so that those after it keep their indices.
    pub fn push_unreadable(&mut self) {
        self.unreadable += 1;
    }

    /// Gives the puzzle that was added last a `value`, such as its id or its rating, for a `column`
    /// that is [carried](crate::records::Run::carried_columns) into `puzzles.csv`. Puzzles that are
    /// given none have it empty.
    pub fn carry(&mut self, column: &str, value: &str) {
        let place =
            self.carried_names.iter().position(|name| name == column).unwrap_or_else(|| {
                self.carried_names.push(column.to_owned());
                self.origins.carried.push(Texts::default());
                self.carried_names.len() - 1
            });
        let last = self.origins.len().checked_sub(1);
        if let Some(slot) = last.filter(|&slot| self.origins.index(slot) == self.last_index()) {
            self.origins.carried[place].put(slot, value);
        }
    }

    /// Records the SHA-256 of the file that the puzzles came from.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn hash_file(&mut self, file: &mut dyn Read) -> io::Result<()> {
        let (mut file, mut hash) = (BufReader::with_capacity(1 << 16, file), Sha256::new());
        while let bytes @ [_, ..] = file.fill_buf()? {
            hash.update(bytes);
            let length = bytes.len();
            file.consume(length);
        }
        self.file_sha256 = Some(hex(hash));
        Ok(())
    }

    /// The layouts of its puzzles. One may come more than once.
    pub fn layouts(&self) -> impl Iterator<Item = &Layout> {
        self.puzzles.layouts()
    }

    /// Up to `most` of its puzzles, evenly spread.
    pub fn sample(&self, most: usize) -> impl Iterator<Item = PuzzleView<'_>> {
        let step = self.puzzles.len().div_ceil(most.max(1)).max(1);
        (0..self.puzzles.len()).step_by(step).map(|slot| self.puzzles.get(slot))
    }

    fn last_index(&self) -> u64 {
        self.readable + self.unreadable
    }

    fn add(&mut self, puzzle: PuzzleView<'_>, line: Option<u64>, solution: Option<&[u8]>) {
        self.readable += 1;
        let index = self.last_index();
        self.puzzles_hash.add(index, puzzle);
        if self.shard.is_none_or(|shard| shard.holds(index)) {
            self.puzzles.push(puzzle);
            self.origins.push(index, line);
            self.solution_hashes.push(solution.map(stored_solution::hash));
        }
    }

    pub(super) fn info(&self) -> DatasetInfo {
        let puzzles_sha256 = hex(self.puzzles_hash.hash.clone());
        DatasetInfo {
            name: self.name.clone(),
            sha256: self.file_sha256.clone().unwrap_or_else(|| puzzles_sha256.clone()),
            puzzles_sha256,
            puzzles: self.readable,
            unreadable: self.unreadable,
            wrong_stored_solutions: self.wrong_stored_solutions.clone(),
            slowest: Vec::new(),
        }
    }
}

/// Saved results hold this hash, so what goes into it must never change.
#[derive(Clone, Debug, Default)]
struct PuzzlesHash {
    hash: Sha256,
    last_layout: Option<Layout>,
}

impl PuzzlesHash {
    fn add(&mut self, index: u64, puzzle: PuzzleView<'_>) {
        let hash = &mut self.hash;
        if self.last_layout.as_ref() != Some(puzzle.layout()) {
            self.last_layout = Some(puzzle.layout().clone());
            for house in puzzle.layout().houses() {
                house.cells().iter().for_each(|&cell| hash.update((cell as u16).to_le_bytes()));
                hash.update(u16::MAX.to_le_bytes());
            }
            if puzzle.layout().has_constraints() {
                hash.update(constraints_text(puzzle.layout()));
            }
            if let Some(shape) = puzzle.layout().shape() {
                hash.update(serde_json::to_string(shape).expect("a shape is plain data"));
            }
        }
        hash.update(index.to_le_bytes());
        hash.update(puzzle.givens());
        for marks in puzzle.marks().unwrap_or_default() {
            marks.iter().chain([0]).for_each(|digit| hash.update([digit]));
        }
    }
}

/// The rules and constraints in their stored form, which is as fixed as the hash. File formats list
/// the constraints, and the cells of a cage, in different orders, so both are sorted.
fn constraints_text(layout: &Layout) -> String {
    let text = |constraint: &Constraint| {
        let mut constraint = constraint.clone();
        if let Constraint::Cage(Cage { cells, .. }) = &mut constraint {
            cells.sort_unstable();
        }
        serde_json::to_string(&constraint).expect("constraints are plain data")
    };
    let mut constraints: Vec<String> = layout.constraints().iter().map(text).collect();
    constraints.sort_unstable();
    serde_json::to_string(layout.rules()).expect("rules are plain data") + &constraints.concat()
}

fn hex(hash: Sha256) -> String {
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use nonet_grid::rules::Thermometer;
    use nonet_grid::{LayoutBuilder, Position, Puzzle, Rule};

    fn hash_of(layout: LayoutBuilder) -> String {
        let puzzle = Puzzle::empty(layout.build().unwrap());
        let mut dataset = Dataset::new("one");
        dataset.push(puzzle.view(), None);
        dataset.info().puzzles_sha256
    }

    #[test]
    fn the_hash_tells_constraints_apart() {
        let cage =
            |sum| Constraint::Cage(Cage { cells: vec![Position::new(0, 0)], sum: Some(sum) });
        let plain = || Layout::builder(4);
        let layouts = [
            plain(),
            plain().rule(Rule::AntiKing),
            plain().constraint(cage(1)),
            plain().constraint(cage(2)),
        ];
        assert_eq!(std::collections::HashSet::from(layouts.map(hash_of)).len(), 4);
    }

    #[test]
    fn the_order_of_cages_and_of_their_cells_does_not_change_the_hash() {
        let cells = |row, columns: [usize; 2]| columns.map(|at| Position::new(row, at)).to_vec();
        let cage =
            |row, columns| Constraint::Cage(Cage { cells: cells(row, columns), sum: Some(3) });
        let killer = |one, two| hash_of(Layout::builder(4).constraint(one).constraint(two));
        let hash = killer(cage(0, [0, 1]), cage(2, [2, 3]));
        assert_eq!(killer(cage(2, [3, 2]), cage(0, [1, 0])), hash);
        // Saved results hold this hash, so it must never change.
        assert_eq!(hash, "db7e74fa26e9379173fcbef36448375c64f576da739541342a3ebce265130fc0");

        let rising = |columns| Constraint::Thermometer(Thermometer { cells: cells(0, columns) });
        let with = |columns| hash_of(Layout::builder(4).constraint(rising(columns)));
        assert_ne!(with([0, 1]), with([1, 0]));
    }
}

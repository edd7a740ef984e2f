//! A rearrangement of the grid that is decided only as far as its first rows force it.

use std::array::from_fn;

/// Digits by row and column, with 0 for a blank.
pub(super) type Grid = [[u8; 9]; 9];

/// Stands for a digit that has no label yet. It will get one larger than any given out so far.
const UNLABELLED: u8 = 10;

/// The first rows of a rearranged grid, with the order of columns and the labels that they force.
///
/// Columns that are blank in all those rows are *loose*: they can still trade places within their
/// stack. So can stacks that are wholly blank. Blanks sort first, so the loose ones always lead.
/// Leaving them undecided is what keeps sparse puzzles quick.
#[derive(Clone, Copy)]
pub(super) struct Arrangement<'a> {
    grid: &'a Grid,
    rows: [u8; 9],
    row_count: u8,
    stacks: [Stack; 3],
    /// For each digit, its label or [`UNLABELLED`]. A blank is labelled 0.
    labels: [u8; 10],
    label_count: u8,
}

#[derive(Clone, Copy)]
struct Stack {
    columns: [u8; 3],
    /// How many of the leading columns are loose.
    loose: u8,
}

impl<'a> Arrangement<'a> {
    /// Nothing is decided.
    pub(super) fn new(grid: &'a Grid) -> Self {
        let stack = |first: u8| Stack { columns: [first, first + 1, first + 2], loose: 3 };
        let mut labels = [UNLABELLED; 10];
        labels[0] = 0;
        Self {
            grid,
            rows: [0; 9],
            row_count: 0,
            stacks: [0, 3, 6].map(stack),
            labels,
            label_count: 0,
        }
    }

    /// The columns are all decided, and so are the first two rows.
    pub(super) fn with_opening(grid: &'a Grid, rows: [usize; 2], columns: [u8; 9]) -> Self {
        let stacks =
            from_fn(|stack| Stack { columns: from_fn(|i| columns[3 * stack + i]), loose: 0 });
        rows.into_iter().fold(Self { stacks, ..Self::new(grid) }, Self::with_row)
    }

    pub(super) fn is_complete(&self) -> bool {
        self.row_count == 9
    }

    /// For each cell of the complete arrangement, the puzzle's cell that it comes from. `transposed`
    /// is the very grid that a transposing arrangement was made with.
    pub(super) fn sources(&self, transposed: &Grid) -> [u8; 81] {
        let (down, across) = if std::ptr::eq(self.grid, transposed) { (1, 9) } else { (9, 1) };
        let column = |place: usize| self.stacks[place / 3].columns[place % 3];
        from_fn(|cell| self.rows[cell / 9] * down + column(cell % 9) * across)
    }

    /// The label of each digit. Those that the puzzle lacks get the labels that are left.
    pub(super) fn labels(&self) -> [u8; 10] {
        let mut unused = self.label_count + 1..;
        self.labels
            .map(|label| if label == UNLABELLED { unused.next().unwrap_or(0) } else { label })
    }

    fn chosen_rows(&self) -> &[u8] {
        &self.rows[..usize::from(self.row_count)]
    }

    /// The rows that may come next: the rest of the current band, or any row of an unused one.
    /// Of a band's blank rows only the first is offered, since any would do.
    pub(super) fn next_rows(&self) -> impl Iterator<Item = usize> {
        let chosen = self.chosen_rows();
        let used = chosen.iter().fold(0_u16, |used, row| used | 1 << row);
        let is_free = move |row: usize| used & 1 << row == 0;
        let rows = match chosen.last().filter(|_| !chosen.len().is_multiple_of(3)) {
            Some(&last) => usize::from(last / 3 * 3)..usize::from(last / 3 * 3 + 3),
            None => 0..9,
        };
        let is_blank = |row: usize| self.grid[row] == [0; 9];
        let has_twin = move |row: usize| {
            is_blank(row) && (row / 3 * 3..row).any(|other| is_free(other) && is_blank(other))
        };
        rows.filter(move |&row| is_free(row) && !has_twin(row))
    }

    /// The smallest that `row` can be made to read, as a number with four bits a cell.
    pub(super) fn smallest_key(&self, row: usize) -> u64 {
        let mut keys = self.stacks.map(|stack| {
            let mut labels = self.labels_in(row, stack);
            sort_leading(&mut labels, stack.loose);
            stack_key(labels)
        });
        sort_leading(&mut keys, self.loose_stacks());
        keys.iter().fold(0, |whole, &key| whole << 12 | u64::from(key))
    }

    /// Adds to `extended` every way of taking `row` next that reaches its smallest key.
    pub(super) fn extend(mut self, row: usize, extended: &mut Vec<Self>) {
        let loose_stacks = usize::from(self.loose_stacks());
        let label = |column: &u8| self.labels[usize::from(self.grid[row][usize::from(*column)])];
        let mut stacks = self.stacks;
        for stack in &mut stacks {
            stack.columns[..usize::from(stack.loose)].sort_by_key(label);
        }
        stacks[..loose_stacks].sort_by_key(|stack| self.labels_in(row, *stack));
        self.stacks = stacks;

        // Unlabelled digits read alike in any order. But the order decides their labels, which
        // matter in later rows, so each order is an arrangement of its own.
        let first = extended.len();
        extended.push(self);
        for (place, stack) in stacks.into_iter().enumerate() {
            let labels = self.labels_in(row, stack);
            for i in 1..usize::from(stack.loose) {
                let ties = (0..i).filter(|&j| labels[j] == UNLABELLED);
                branch(extended, first, ties, |copy, j| copy.stacks[place].columns.swap(i, j));
            }
        }
        for i in 1..loose_stacks {
            let labels = self.labels_in(row, stacks[i]);
            let ties =
                (0..i).filter(|&j| labels != [0; 3] && self.labels_in(row, stacks[j]) == labels);
            branch(extended, first, ties, |copy, j| copy.stacks.swap(i, j));
        }
        for arrangement in &mut extended[first..] {
            *arrangement = arrangement.with_row(row);
        }
    }

    /// Takes `row` next with the columns as they stand, and labels its new digits left to right.
    fn with_row(mut self, row: usize) -> Self {
        self.rows[usize::from(self.row_count)] = row as u8;
        self.row_count += 1;
        for stack in &mut self.stacks {
            for (place, column) in (0..).zip(stack.columns) {
                let digit = usize::from(self.grid[row][usize::from(column)]);
                if digit != 0 {
                    stack.loose = stack.loose.min(place);
                }
                if self.labels[digit] == UNLABELLED {
                    self.label_count += 1;
                    self.labels[digit] = self.label_count;
                }
            }
        }
        self
    }

    fn loose_stacks(&self) -> u8 {
        self.stacks.iter().take_while(|stack| stack.loose == 3).count() as u8
    }

    fn labels_in(&self, row: usize, stack: Stack) -> [u8; 3] {
        stack.columns.map(|column| self.labels[usize::from(self.grid[row][usize::from(column)])])
    }
}

/// Adds a changed copy of each arrangement from `first` on, for each of `ties`. Swapping each item
/// with each earlier one that it ties with, in turn, reaches every order of the ties once.
fn branch<'a>(
    arrangements: &mut Vec<Arrangement<'a>>,
    first: usize,
    ties: impl Iterator<Item = usize>,
    swap: impl Fn(&mut Arrangement<'a>, usize),
) {
    let originals = first..arrangements.len();
    for tie in ties {
        for original in originals.clone() {
            let mut copy = arrangements[original];
            swap(&mut copy, tie);
            arrangements.push(copy);
        }
    }
}

fn stack_key(labels: [u8; 3]) -> u16 {
    labels.iter().fold(0, |key, &label| key << 4 | u16::from(label))
}

/// Sorts the first `count` items. This is the innermost loop, where a general sort is slow.
fn sort_leading<T: Copy + Ord>(items: &mut [T; 3], count: u8) {
    let mut order = |i: usize, j: usize| {
        (items[i], items[j]) = (items[i].min(items[j]), items[i].max(items[j]));
    };
    if count >= 2 {
        order(0, 1);
    }
    if count == 3 {
        order(1, 2);
        order(0, 1);
    }
}

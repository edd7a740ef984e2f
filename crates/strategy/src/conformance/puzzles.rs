use super::oracle::oracle_solutions;
use crate::Strategy;
use nonet_grid::{Batch, BoxShape, DigitSet, Layout, Position, Puzzle, Random, Rule, Shape};

/// Small layouts of every kind: square, rectangular and short boxes, full and short regions,
/// diagonals, windows, an extra house, and shapes.
pub fn sample_layouts() -> Vec<Layout> {
    let boxes = |side, height, width| Layout::builder(side).boxes(BoxShape::new(height, width));
    let builders = [
        Layout::builder(1),
        Layout::builder(2),
        Layout::builder(4),
        Layout::builder(5),
        Layout::builder(6),
        Layout::builder(9),
        boxes(6, 3, 2),
        boxes(6, 2, 2),
        boxes(8, 2, 2),
        Layout::builder(5).regions("aaabb aabbb ccccd ecddd eeeed".replace(' ', "").chars()),
        Layout::builder(4).regions("aabb acbd eccd eeff".replace(' ', "").chars()),
        Layout::builder(4).rule(Rule::X),
        Layout::builder(6).rule(Rule::X),
        Layout::builder(4).rule(Rule::Windoku),
        Layout::builder(6).house([0, 10, 20, 35]),
        Shape::new(4, 6).builder(),
        Shape::new(4, 4).with_values(0..=3).with_outside([Position::new(5, 0)]).builder(),
        Shape::new(2, 4).with_values(1..=5).builder(),
        Shape::new(2, 2).with_houses(false).builder(),
        Shape::new(4, 4).with_grids([0, 2].map(|at| Position::new(at, at))).builder(),
    ];
    builders.into_iter().map(|builder| builder.build().expect("the houses fit")).collect()
}

/// `count` seeded puzzles with no clash, and with no, one or many solutions. Every third one has
/// pencil marks.
///
/// A [plain](Layout::is_plain) layout may have any size. Any other is filled by the
/// [oracle](oracle_solutions), which may never finish past a side of 9.
///
/// # Panics
/// If the layout has no solution at all.
pub fn sample_puzzles(layout: &Layout, count: usize, seed: u64) -> Vec<Puzzle> {
    let full = full_grid(layout);
    let sample = |index: usize| {
        let mut random = Random::for_item(seed, index as u64);
        let solution = full.view().scrambled(&mut random);
        let mut givens = solution.givens().to_vec();
        // At most 48 blanks keep the slowest strategies quick.
        let most = (givens.len() * 4 / 5).clamp(1, 48);
        let blanks = most - random.below(most.div_ceil(2));
        for &cell in &random.permutation(givens.len())[..blanks] {
            givens[cell] = 0;
        }
        if random.below(3) == 0 {
            add_wrong_given(layout, &mut givens, solution.givens(), &mut random);
        }
        let puzzle = Puzzle::new(layout.clone(), givens).expect("the digits fit");
        if index % 3 == 2 { with_marks(&puzzle, solution.givens(), &mut random) } else { puzzle }
    };
    (0..count).map(sample).collect()
}

/// A seeded puzzle of any size that has a solution, with about `percent` of its cells given. They come
/// from a full grid that `strategy` finds.
///
/// # Panics
/// If it finds none.
pub fn planted(strategy: &dyn Strategy, layout: &Layout, percent: usize, seed: u64) -> Puzzle {
    let full = strategy
        .solver()
        .solve(Puzzle::empty(layout.clone()).view())
        .expect("the layout has a solution");
    thinned(&full.view().to_puzzle(), percent, &mut Random::new(seed))
}

/// `puzzle` with about `percent` of its givens kept, and with no pencil marks.
pub fn thinned(puzzle: &Puzzle, percent: usize, random: &mut Random) -> Puzzle {
    let givens = puzzle.givens().iter().map(|&given| given * u8::from(random.below(100) < percent));
    Puzzle::new(puzzle.layout().clone(), Vec::from_iter(givens)).expect("the digits fit")
}

/// Layouts of every kind that are too large for the oracle.
pub fn large_layouts() -> Vec<Layout> {
    let slanted = (0..20 * 20).map(|cell| (cell / 80, (cell + cell / 20) % 20 / 5));
    let builders = [
        Layout::builder(49),
        Layout::builder(23),
        Layout::builder(40).boxes(BoxShape::new(1, 1)),
        Layout::builder(24).boxes(BoxShape::new(4, 4)),
        Layout::builder(25).rule(Rule::X),
        Layout::builder(20).regions(slanted),
    ];
    builders.into_iter().map(|builder| builder.build().expect("the houses fit")).collect()
}

/// Seeded 9×9 grids of 5 to 30 random givens that do not clash, solvable or not. A few in a
/// million are where searches have their heavy tails.
pub fn sparse_grids(count: usize, seed: u64) -> Batch {
    let layout = Layout::classic();
    let peers: Vec<Vec<usize>> = (0..81).map(|cell| layout.peers(cell)).collect();
    let (mut batch, mut random) = (Batch::new(layout), Random::new(seed));
    for _ in 0..count {
        let (mut givens, mut missing) = ([0; 81], 5 + random.below(26));
        while missing > 0 {
            let (cell, digit) = (random.below(81), 1 + random.below(9) as u8);
            if givens[cell] == 0 && peers[cell].iter().all(|&peer| givens[peer] != digit) {
                givens[cell] = digit;
                missing -= 1;
            }
        }
        batch.push_givens(&givens).expect("the digits fit");
    }
    batch
}

/// Some solution of the empty grid, with every cell given. As for [`sample_puzzles`], only a plain
/// layout may be large.
///
/// # Panics
/// If the layout has no solution.
pub fn full_grid(layout: &Layout) -> Puzzle {
    let side = layout.side();
    let cells = match layout.box_shape().filter(|_| layout.is_plain() && side > 9) {
        // Each row is the first one rotated, and the rows of a band are at least a box's width apart.
        Some(shape) => {
            let shift =
                |row: usize| row % shape.height() * (side / shape.height()) + row / shape.height();
            (0..side * side)
                .map(|cell| 1 + ((shift(cell / side) + cell % side) % side) as u8)
                .collect()
        }
        None => oracle_solutions(Puzzle::empty(layout.clone()).view(), 1)
            .pop()
            .expect("the layout has a solution"),
    };
    Puzzle::new(layout.clone(), cells).expect("a solution fits its layout")
}

/// Fills a blank with a digit that clashes with nothing but is not the solution's.
fn add_wrong_given(layout: &Layout, givens: &mut [u8], solution: &[u8], random: &mut Random) {
    for cell in random.permutation(givens.len()) {
        let mut taken: DigitSet = layout.peers(cell).iter().map(|&peer| givens[peer]).collect();
        taken.insert(solution[cell]);
        if let (0, Some(digit)) = (givens[cell], (DigitSet::up_to(layout.side()) - taken).first()) {
            givens[cell] = digit;
            return;
        }
    }
}

/// Strikes a few random digits from the blanks, sparing the solution's.
fn with_marks(puzzle: &Puzzle, solution: &[u8], random: &mut Random) -> Puzzle {
    let side = puzzle.layout().side();
    let marks = solution.iter().enumerate().map(|(cell, &digit)| {
        let allowed = puzzle.view().candidates(cell);
        let struck: DigitSet = (0..side / 3).map(|_| 1 + random.below(side) as u8).collect();
        Some(allowed - (struck - DigitSet::single(digit)))
            .filter(|left| left.len() > 1)
            .unwrap_or(allowed)
    });
    Puzzle::from_marks(puzzle.layout().clone(), marks.collect::<Vec<_>>()).expect("the marks fit")
}

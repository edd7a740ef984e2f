//! Random constraints of any kind, for tests. Each field is drawn by its type, and most drafts are then
//! thrown away, so a new rule needs no code here.

use crate::rules::Moves;
use crate::verify::FullGrid;
use crate::{Constraint, ConstraintKind, Layout, Position, Random};

impl Layout {
    /// A random constraint of this `kind` that fits the layout, and that `grid` obeys if it is a full
    /// one. `None` if a short search finds none, or if the kind has no cells.
    pub fn random_constraint(
        &self,
        kind: ConstraintKind,
        grid: &[u8],
        random: &mut Random,
    ) -> Option<Constraint> {
        const TRIES: usize = 3000;
        let is_full = grid.len() == self.cell_count()
            && grid.iter().all(|&digit| (1..=self.side()).contains(&digit.into()));
        let relabelled = Vec::from_iter((0..8).filter(|_| is_full).map(|_| {
            let labels = random.permutation(self.side());
            Vec::from_iter(grid.iter().map(|&digit| labels[usize::from(digit) - 1] as u8 + 1))
        }));
        let holds = |draft: &Constraint, grid| draft.definition().holds(&FullGrid::new(self, grid));
        let drafts = (0..TRIES).map_while(|_| {
            let length = 1 + random.below(6);
            kind.draft(&mut Drafter { layout: self, random, length, depth: 0 })
        });
        let mut obeyed = drafts
            .filter(|draft| draft.check_fit(self, 0).is_ok() && (!is_full || holds(draft, grid)));
        // The first that a grid obeys is often one that every grid does, such as a `between` line
        // with no inner cell. That would test nothing, so one that tells grids apart comes first.
        let tells =
            |draft: &Constraint| !is_full || relabelled.iter().any(|other| !holds(draft, other));
        let first = obeyed.next()?;
        Some(if tells(&first) { first } else { obeyed.take(20).find(tells).unwrap_or(first) })
    }
}

pub(crate) struct Drafter<'a> {
    layout: &'a Layout,
    random: &'a mut Random,
    /// That of most lists, since many rules need two lists of one length.
    length: usize,
    /// How many choices the draft lies within.
    depth: usize,
}

impl Drafter<'_> {
    fn list<T>(&mut self, length: usize, item: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..length).map(|_| item(self)).collect()
    }

    fn length(&mut self) -> usize {
        if self.random.below(3) > 0 { self.length } else { 1 + self.random.below(3) }
    }

    fn step(&mut self) -> (isize, isize) {
        (self.random.below(3) as isize - 1, self.random.below(3) as isize - 1)
    }

    fn value(&mut self) -> u8 {
        self.layout.value(1 + self.random.below(self.layout.side()) as u8) as u8
    }
}

/// A type that a rule's field may have.
pub(crate) trait Draft: Sized {
    fn draft(from: &mut Drafter<'_>) -> Self;

    fn draft_list(from: &mut Drafter<'_>) -> Vec<Self> {
        let length = from.length();
        from.list(length, Self::draft)
    }
}

impl<T: Draft> Draft for Vec<T> {
    fn draft(from: &mut Drafter<'_>) -> Self {
        T::draft_list(from)
    }

    fn draft_list(from: &mut Drafter<'_>) -> Vec<Self> {
        let length = 1 + from.random.below(3);
        from.list(length, Self::draft)
    }
}

impl<T: Draft> Draft for Option<T> {
    fn draft(from: &mut Drafter<'_>) -> Self {
        (from.random.below(5) > 0).then(|| T::draft(from))
    }
}

impl Draft for Position {
    fn draft(from: &mut Drafter<'_>) -> Self {
        from.layout.position(from.random.below(from.layout.cell_count()))
    }

    /// A straight line from edge to edge, all the cells inside or outside the grids, or most often a
    /// path of king's moves, which may stay on a cell or cross itself.
    fn draft_list(from: &mut Drafter<'_>) -> Vec<Self> {
        let (layout, mut cell, (down, right)) = (from.layout, Self::draft(from), from.step());
        match from.random.below(12) {
            0..3 => {
                let end = layout.line(cell, (-down, -right)).pop();
                end.map_or(Vec::new(), |end| layout.line(end, (down, right)))
            }
            3 if down == 0 => layout.grid_cells().collect(),
            3 => (layout.grid_cell_count()..layout.cell_count())
                .map(|n| layout.position(n))
                .collect(),
            _ => Vec::from_iter((0..from.length()).map(|_| {
                let next = layout.step(cell, from.step()).unwrap_or(cell);
                std::mem::replace(&mut cell, next)
            })),
        }
    }
}

/// Cells side by side, or round a corner.
impl<const N: usize> Draft for [Position; N] {
    fn draft(from: &mut Drafter<'_>) -> Self {
        let (first, width) =
            (Position::draft(from), if N == 2 { 1 + from.random.below(2) } else { 2 });
        let mut cells: Self = std::array::from_fn(|at| {
            Position::new(first.row() + at / width, first.column() + at % width)
        });
        if N == 2 {
            from.random.shuffle(&mut cells);
        }
        cells
    }
}

impl Draft for [u8; 2] {
    fn draft(from: &mut Drafter<'_>) -> Self {
        [from.value(), from.value()]
    }

    fn draft_list(from: &mut Drafter<'_>) -> Vec<Self> {
        let length = if bool::draft(from) { 1 } else { from.layout.side().pow(2) };
        from.list(length, Self::draft)
    }
}

impl Draft for bool {
    fn draft(from: &mut Drafter<'_>) -> Self {
        from.random.below(2) == 0
    }
}

impl Draft for u8 {
    fn draft(from: &mut Drafter<'_>) -> Self {
        if from.random.below(4) > 0 { from.value() } else { from.random.below(16) as u8 }
    }
}

impl Draft for u32 {
    fn draft(from: &mut Drafter<'_>) -> Self {
        let end = if bool::draft(from) { 4 } else { 5 * from.layout.side() };
        from.random.below(end) as u32
    }
}

impl Draft for i32 {
    fn draft(from: &mut Drafter<'_>) -> Self {
        u32::draft(from) as i32 - 2
    }
}

/// A regular expression, which does for a name too.
impl Draft for String {
    fn draft(from: &mut Drafter<'_>) -> Self {
        let piece = |from: &mut Drafter<'_>| {
            let [a, b] = <[u8; 2]>::draft(from).map(|value| value.min(9));
            match from.random.below(5) {
                0 => format!("[^{a}{b}]*"),
                1 => format!("({a}|{b}.)"),
                2 => format!("[^{a}]+"),
                3 => format!("{a}?"),
                _ => ".*".to_owned(),
            }
        };
        from.list(3, piece).concat()
    }
}

impl Draft for Moves {
    fn draft(from: &mut Drafter<'_>) -> Self {
        let one = |from: &mut Drafter<'_>| {
            let read = bool::draft(from).then(|| from.value()).or_else(|| Draft::draft(from));
            (from.random.below(3) as u32, read, from.random.below(3) as u32)
        };
        from.list(4 * from.layout.side(), one).into()
    }
}

impl Draft for Constraint {
    fn draft(from: &mut Drafter<'_>) -> Self {
        from.depth += 1;
        let draft = loop {
            let kind = ConstraintKind::ALL[from.random.below(ConstraintKind::ALL.len())];
            let draft =
                (kind != ConstraintKind::Choice || from.depth < 2).then(|| kind.draft(from));
            if let Some(draft) = draft.flatten().filter(|one| one.check_fit(from.layout, 0).is_ok())
            {
                break draft;
            }
        };
        from.depth -= 1;
        draft
    }

    fn draft_list(from: &mut Drafter<'_>) -> Vec<Self> {
        let length = 1 + from.random.below(2);
        from.list(length, Self::draft)
    }
}

//! Digits that say at which place of a line another digit stands. Places count from 1.

use super::*;
use crate::HouseKind;

rule! {
    /// If the cell is in row R and holds V, then row V of its column holds R.
    pub struct RowIndex {
        cell: Position,
    }
    meaning: "If a cell marked ↕ is in row R and holds V, then row V of its column holds R.",
    spellings: [
        Spelling::iss("Indexing~R", Form::EachCell),
        Spelling::fpuzzles("rowindexer", Form::EachCell),
    ],
}

impl Definition for RowIndex {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        lacks_house(layout, self.cell, HouseKind::Column)
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        indexes_itself(grid, self.cell, HouseKind::Column)
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        lower_own(to, self.cell, HouseKind::Column);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![
            Mark::Shade { cells: vec![self.cell], colour: Some("#6fb0f0") },
            Mark::Note { cell: self.cell, text: "↕".to_owned() },
        ]
    }

    fn turns(&self) -> Turns {
        Turns::None
    }
}

rule! {
    /// If the cell is in column C and holds V, then column V of its row holds C.
    pub struct ColumnIndex {
        cell: Position,
    }
    meaning: "If a cell marked ↔ is in column C and holds V, then column V of its row holds C.",
    spellings: [
        Spelling::iss("Indexing~C", Form::EachCell),
        Spelling::fpuzzles("columnindexer", Form::EachCell),
    ],
}

impl Definition for ColumnIndex {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        lacks_house(layout, self.cell, HouseKind::Row)
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        indexes_itself(grid, self.cell, HouseKind::Row)
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        lower_own(to, self.cell, HouseKind::Row);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![
            Mark::Shade { cells: vec![self.cell], colour: Some("#f08a8a") },
            Mark::Note { cell: self.cell, text: "↔".to_owned() },
        ]
    }

    fn turns(&self) -> Turns {
        Turns::None
    }
}

rule! {
    /// If the cell has place P in its box or region and holds V, then place V there holds P.
    pub struct BoxIndex {
        cell: Position,
    }
    meaning: "If a cell marked □ has place P in its box and holds V, then place V there holds P.",
    spellings: [Spelling::fpuzzles("boxindexer", Form::EachCell)],
}

impl Definition for BoxIndex {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        lacks_house(layout, self.cell, HouseKind::Box)
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        indexes_itself(grid, self.cell, HouseKind::Box)
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        lower_own(to, self.cell, HouseKind::Box);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![
            Mark::Shade { cells: vec![self.cell], colour: Some("#7fd07a") },
            Mark::Note { cell: self.cell, text: "□".to_owned() },
        ]
    }

    fn turns(&self) -> Turns {
        Turns::None
    }
}

rule! {
    /// In a whole row or column, listed from its clue's end, the first digit is the place of `digit`.
    pub struct NumberedRoom {
        cells: Vec<Position>,
        digit: u8,
    }
    meaning: "A number between colons is the Nth digit from it, where N is the first of them.",
    spellings: [Spelling::iss("NumberedRoom", Form::Outside).with("digit")],
}

impl Definition for NumberedRoom {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        whole_line(&self.cells, layout)
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        pointed_at(grid, self.cells[0], &self.cells) == Some(self.digit.into())
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        lower(to, self.cells[0], &self.cells, self.digit.into());
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        vec![Mark::outside(&self.cells, format!(":{}:", self.digit))]
    }
}

rule! {
    /// The first cell's digit comes again on the line. The second cell's is how many cells after itself.
    pub struct ValueIndex {
        cells: Vec<Position>,
    }
    meaning: "The digit at a dashed arrow's dot comes again on it. The next digit says how many cells further on.",
    spellings: [Spelling::iss("ValueIndexing", Form::Line)],
}

impl Definition for ValueIndex {
    fn fault(&self, _layout: &Layout) -> Option<Fault> {
        needs(self.cells.len() >= 3, "three cells or more")
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        pointed_at(grid, self.cells[1], &self.cells[2..]) == Some(grid.value(self.cells[0]))
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        // The state is the digit, and how many cells are left before it must come.
        let step = |&(digit, left): &(i64, i64), place, value: i64| match (place, left) {
            (0, _) => Some((value, 0)),
            (1, _) => (value > 0).then_some((digit, value)),
            (_, 1) => (value == digit).then_some((0, 0)),
            _ => Some((digit, (left - 1).max(0))),
        };
        to.sequence(&self.cells, [(0, 0)], step, |&(_, left)| left == 0);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        let line = Stroke::new("#8a7fb8", 4).dashed("12 10").line(&self.cells);
        let dot = Mark::Disc { cell: self.cells[0], colour: "#cfc9e6" };
        vec![dot, Mark::Line(Line { has_tip: true, ..line })]
    }
}

/// The cells of the house of this `kind` that holds `cell`, if there is just one.
fn house_of(layout: &Layout, cell: Position, kind: HouseKind) -> Option<Vec<Position>> {
    let houses =
        layout.houses_of(layout.cell_at(cell)).iter().map(|&house| &layout.houses()[house]);
    let mut houses =
        houses.filter(|house| house.kind() == kind || house.kind().is_box() && kind.is_box());
    let house = houses.next().filter(|_| houses.next().is_none())?;
    Some(layout.positions(house.cells()))
}

fn lacks_house(layout: &Layout, cell: Position, kind: HouseKind) -> Option<Fault> {
    needs(house_of(layout, cell, kind).is_some(), "to lie in just one line or box of its kind")
}

/// The value at the place of `line` that the `index` gives.
fn pointed_at(grid: &FullGrid<'_>, index: Position, line: &[Position]) -> Option<i64> {
    let place = usize::try_from(grid.value(index) - 1).ok()?;
    line.get(place).map(|&cell| grid.value(cell))
}

fn indexes_itself(grid: &FullGrid<'_>, cell: Position, kind: HouseKind) -> bool {
    let house = house_of(grid.layout, cell, kind).unwrap_or_default();
    let own_place = house.iter().take_while(|&&other| other != cell).count() + 1;
    pointed_at(grid, cell, &house) == Some(own_place as i64)
}

fn lower_own(to: &mut Lowering<'_>, cell: Position, kind: HouseKind) {
    let house = house_of(to.layout, cell, kind).unwrap_or_default();
    lower(to, cell, &house, house.partition_point(|&other| other <= cell) as i64);
}

/// The `index` is the place of `wanted` in `house`. It has no other place there.
fn lower(to: &mut Lowering<'_>, index: Position, house: &[Position], wanted: i64) {
    to.one_of(index, |place| (1..=house.len() as i64).contains(&place));
    for (&cell, place) in house.iter().zip(1..) {
        to.pairs([[index, cell]], move |index, value| (index == place) == (value == wanted));
    }
}

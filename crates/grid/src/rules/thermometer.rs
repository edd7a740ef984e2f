//! Lines along which the digits rise from a bulb.

use super::*;

rule! {
    /// The digits rise strictly from the bulb, which is the first cell.
    pub struct Thermometer {
        cells: Vec<Position>,
    }
    meaning: "Digits rise from the grey bulb.",
    spellings: [Spelling::iss("Thermo", Form::Line), Spelling::fpuzzles("thermometer", Form::Line)],
}

impl Definition for Thermometer {
    fn fault(&self, layout: &Layout) -> Option<Fault> {
        all_different(&self.cells, layout)
    }

    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        grid.values(&self.cells).is_sorted_by(|a, b| a < b)
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.pairs(apart(&self.cells, 1), |a, b| a < b);
        // This follows from the pairs, but a solver can make more of it.
        to.distinct(&self.cells);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        let stroke = Stroke::new("#c6c6c6", 26);
        let line = Line { joins: Joins::FromStart, ..stroke.line(&self.cells) };
        vec![Mark::Disc { cell: self.cells[0], colour: stroke.colour }, Mark::Line(line)]
    }
}

rule! {
    /// The digits never fall from the bulb, which is the first cell.
    pub struct SlowThermometer {
        cells: Vec<Position>,
    }
    meaning: "Digits rise or stay the same from a hollow bulb on a wide, pale blue line.",
    spellings: [Spelling::fpuzzles("slowthermometer", Form::Line)],
}

impl Definition for SlowThermometer {
    fn holds(&self, grid: &FullGrid<'_>) -> bool {
        grid.values(&self.cells).is_sorted()
    }

    fn lower(&self, to: &mut Lowering<'_>) {
        to.pairs(apart(&self.cells, 1), |a, b| a <= b);
    }

    fn marks(&self, _layout: &Layout) -> Vec<Mark> {
        let stroke = Stroke::new("#b3cde6", 22);
        let bulb = Mark::Ring { cells: vec![self.cells[0]], stroke: Stroke { width: 8, ..stroke } };
        vec![bulb, Mark::Line(Line { joins: Joins::FromStart, ..stroke.line(&self.cells) })]
    }
}

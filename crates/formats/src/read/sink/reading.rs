//! One record, from when a format has read its cells until it gets its layout.

use crate::read::areas::Areas;
use crate::read::cells::Cells;
use crate::read::rules::Stated;
use crate::read::shaped;
use crate::read::spelling::Context;
use crate::record::Details;
use crate::{Column, ReadOptions, Unreadable};
use nonet_grid::{Puzzle, Shape};

/// All that one record holds.
#[derive(Clone)]
pub(crate) struct Reading {
    pub(crate) line: u64,
    pub(crate) cells: Result<Cells, Unreadable>,
    pub(crate) stated: Stated,
    pub(crate) details: Details<'static>,
    /// Whether lines of cages or regions belong to it, and whether it has only those so far.
    pub(super) has_areas: bool,
    pub(super) lacks_givens: bool,
    /// The text of its stored solution, which a shape that is stated later reads again.
    solution_text: Option<String>,
}

impl Reading {
    pub(crate) fn new(line: u64, cells: Result<Cells, Unreadable>) -> Self {
        let (stated, details) = Default::default();
        Self {
            line,
            cells,
            stated,
            details,
            has_areas: false,
            lacks_givens: false,
            solution_text: None,
        }
    }

    pub(crate) fn stating(self, stated: Stated) -> Self {
        Self { stated, ..self }
    }

    pub(super) fn add_areas(&mut self, areas: Result<Areas, Unreadable>) {
        self.has_areas = true;
        match areas {
            Ok(areas) => {
                if self.lacks_givens && areas.are_cages() {
                    self.cells = Ok(Cells::empty(areas.side));
                }
                self.stated.take_areas(areas);
            }
            Err(cause) => self.cells = Err(cause),
        }
    }

    pub(super) fn store_solution(&mut self, cells: &Cells, options: &ReadOptions) {
        self.details.columns.push(Column::new("solution", cells.to_text(options.symbols.as_ref())));
        self.details.solution = Some(Ok(cells.givens.clone()));
    }

    pub(crate) fn read_solution(&mut self, text: Option<&str>, context: Context<'_>) {
        // With the shape applied first, the solution is read once, and not again in that shape.
        self.apply_shape(context.options);
        self.solution_text = text.map(str::to_owned);
        if let (Ok(cells), Some(text)) = (&self.cells, text) {
            self.details.solution = match cells.shaped_layout() {
                Some(layout) => shaped::read_solution(text, layout),
                None => context.read_solution(text, cells.side(), cells.spelling.symbols),
            };
        }
    }

    /// Reads the grid and its solution again, if they were not read in the shape that the caller or
    /// the record states.
    pub(super) fn apply_shape(&mut self, options: &ReadOptions) {
        let stated = self.stated.shape.take();
        // Most formats have already read their text in the caller's shape, but not those that
        // give a side themselves, such as arrays and triples.
        let is_square = self.cells.as_ref().is_ok_and(|cells| cells.variant.is_none());
        let demanded = |shape: &Shape| is_square.then(|| Ok(shape.clone()));
        let Some(shape) = options.shape.as_ref().map_or(stated, demanded) else { return };
        let own = self.cells.as_ref().ok().and_then(|cells| cells.shaped_layout()?.shape());
        if own.is_some() && own == shape.as_ref().ok() {
            return;
        }
        let shape = shape.map_err(Unreadable::constraints);
        self.cells = shape.and_then(|shape| shaped::layout(&shape)).and_then(|layout| {
            self.details.solution =
                self.solution_text.as_ref().and_then(|text| shaped::read_solution(text, &layout));
            match (&*self.details.source, &self.cells) {
                ("", Ok(cells)) if cells.given_count() == 0 => {
                    Ok(Cells::in_shape(Puzzle::empty(layout)))
                }
                ("", Ok(cells)) => shaped::read_text(&cells.to_text(None), &layout),
                ("", Err(cause)) => Err(cause.clone()),
                (text, _) => shaped::read_text(text, &layout),
            }
        });
    }
}

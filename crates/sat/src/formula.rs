//! What the givens leave open, as variables and the groups in which they exclude each other.

use crate::constraints::Clauses;
use crate::terms::{Pace, Variable};
use nonet_grid::{DigitSet, PuzzleView};
use nonet_strategy::{End, Unsupported};
use std::ops::ControlFlow;

/// More variables than this would take gigabytes in any solver. The empty 128×128 has this many.
pub(crate) const MOST_VARIABLES: usize = 1 << 21;

pub(crate) const TOO_LARGE: Unsupported =
    Unsupported::new("sat handles puzzles whose givens leave at most 2,097,152 candidates");

/// Variables of which at most one is true: a cell's candidates, or a digit's places in a house.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Group<'a> {
    pub(crate) members: &'a [Variable],
    /// Whether one must be true. Not so in a short house, which may lack the digit.
    pub(crate) required: bool,
    /// Where its house stands in the layout, or `None` for a cell's group.
    pub(crate) house: Option<usize>,
}

/// A variable for each candidate that no given rules out, the houses as groups, and any
/// constraints as clauses.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    givens: Vec<u8>,
    /// The cell and digit of each variable.
    meanings: Vec<(u16, u8)>,
    /// The members of all groups end to end. Each group's start is here, and then the last's end.
    members: Vec<Variable>,
    starts: Vec<usize>,
    /// Whether each group is required, and its house.
    kinds: Vec<(bool, Option<usize>)>,
    pub(crate) constraints: Clauses,
}

impl Formula {
    /// The formula of a puzzle whose givens do not clash.
    pub(crate) fn new(puzzle: PuzzleView<'_>, pace: Pace<'_>) -> ControlFlow<End, Self> {
        let (layout, givens) = (puzzle.layout(), puzzle.givens());
        let (given_in, open) = (puzzle.givens_by_house(), puzzle.open_candidates());
        if open.iter().map(|digits| digits.len()).sum::<usize>() > MOST_VARIABLES {
            return ControlFlow::Break(End::Unsupported(TOO_LARGE));
        }

        let mut formula = Self {
            givens: givens.to_vec(),
            meanings: Vec::new(),
            members: Vec::new(),
            starts: vec![0],
            kinds: Vec::new(),
            constraints: Clauses::default(),
        };
        let mut variables_of = Vec::with_capacity(givens.len());
        for (cell, digits) in open.iter().enumerate() {
            pace(layout.side())?;
            let first = formula.meanings.len() as Variable;
            formula.meanings.extend(digits.iter().map(|digit| (cell as u16, digit)));
            let variables = first..formula.meanings.len() as Variable;
            if givens[cell] == 0 {
                formula.add_group(variables.clone(), true, None);
            }
            variables_of.push(variables);
        }

        let mut places_of = vec![Vec::new(); layout.side() + 1];
        for (index, house) in layout.houses().iter().enumerate() {
            pace(layout.cell_count())?;
            for variable in house.cells().iter().flat_map(|&cell| variables_of[cell].clone()) {
                places_of[usize::from(formula.meaning(variable).1)].push(variable);
            }
            for digit in DigitSet::up_to(layout.side()) - given_in[index] {
                let places = places_of[usize::from(digit)].drain(..);
                formula.add_group(places, house.is_full(), Some(index));
            }
        }
        if layout.has_constraints() {
            formula.constraints = Clauses::new(puzzle, &formula.meanings, pace)?;
        }
        ControlFlow::Continue(formula)
    }

    fn add_group(
        &mut self,
        members: impl Iterator<Item = Variable>,
        required: bool,
        house: Option<usize>,
    ) {
        self.members.extend(members);
        self.starts.push(self.members.len());
        self.kinds.push((required, house));
    }

    pub(crate) fn variable_count(&self) -> usize {
        self.meanings.len()
    }

    /// The cell and the digit that `variable` stands for.
    pub(crate) fn meaning(&self, variable: Variable) -> (usize, u8) {
        let (cell, digit) = self.meanings[variable as usize];
        (usize::from(cell), digit)
    }

    /// The groups of the blank cells, then those of each house.
    pub(crate) fn groups(&self) -> impl ExactSizeIterator<Item = Group<'_>> + Clone {
        (self.starts.windows(2).zip(&self.kinds)).map(|(span, &(required, house))| Group {
            members: &self.members[span[0]..span[1]],
            required,
            house,
        })
    }

    /// The givens, with the digits of the `chosen` variables written in.
    pub(crate) fn grid(&self, chosen: impl IntoIterator<Item = Variable>) -> Vec<u8> {
        let mut cells = self.givens.clone();
        for (cell, digit) in chosen.into_iter().map(|variable| self.meaning(variable)) {
            cells[cell] = digit;
        }
        cells
    }
}

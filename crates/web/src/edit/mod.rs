//! A setter's changes to the puzzle.

mod form;

pub(crate) use form::forms;

use crate::document::Open;
use anyhow::{Result, ensure};
use form::Form;
use nonet::grid::{
    Clue, Constraint, DigitSet, HouseKind, Layout, LayoutBuilder, Position, Puzzle, Rule, Shape,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The page lists no more parts than these.
const MOST_LISTED: usize = 2_000;

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "edit", rename_all = "camelCase")]
pub(crate) enum Edit {
    /// Gives the digit in the cells. It clears them if they all have it, or if it is 0.
    Give {
        cells: Vec<Position>,
        digit: u8,
    },
    Add(Form),
    SetRule {
        rule: Rule,
        holds: bool,
    },
    RemoveConstraint {
        index: usize,
    },
    RemoveHouse {
        index: usize,
    },
    RemoveRegions,
}

/// All that a layout is made from, where it can be changed.
struct Parts {
    /// The label of each cell's box or region, unless it has plain boxes.
    regions: Option<Vec<usize>>,
    rules: Vec<Rule>,
    houses: Vec<Vec<usize>>,
    constraints: Vec<Constraint>,
}

impl Parts {
    fn of(layout: &Layout) -> Self {
        let extra = layout.houses().iter().filter(|house| house.kind() == HouseKind::Extra);
        let mut rules = layout.rules().to_vec();
        // So that either diagonal can be taken away alone.
        rules.extend(DIAGONALS.into_iter().filter(|_| layout.rules().contains(&Rule::X)));
        Self {
            regions: layout.box_shape().is_none().then(|| labels(layout)),
            rules,
            houses: extra.map(|house| house.cells().to_vec()).collect(),
            constraints: layout.constraints().to_vec(),
        }
    }

    /// A layout of the same shape as `old`.
    fn build(self, old: &Layout) -> Result<Layout> {
        let mut builder = old.shape().cloned().map_or(Layout::builder(old.side()), Shape::builder);
        builder = match self.regions {
            Some(labels) => builder.regions(labels),
            None => old.box_shape().into_iter().fold(builder, LayoutBuilder::boxes),
        };
        builder = self.rules.into_iter().fold(builder, LayoutBuilder::rule);
        builder = self.houses.into_iter().fold(builder, LayoutBuilder::house);
        Ok(self.constraints.into_iter().fold(builder, LayoutBuilder::constraint).build()?)
    }
}

const DIAGONALS: [Rule; 2] = [Rule::FallingDiagonal, Rule::RisingDiagonal];

/// A cell in no box gets a label of its own.
fn labels(layout: &Layout) -> Vec<usize> {
    let label = |cell| layout.box_of(cell).unwrap_or(layout.cell_count() + cell);
    (0..layout.grid_cell_count()).map(label).collect()
}

impl Edit {
    pub(crate) fn apply(&self, open: &Open) -> Result<Value> {
        let (old, mut parts) = (open.layout(), Parts::of(open.layout()));
        let mut givens = open.puzzle.givens().to_vec();
        let mut marks = open.puzzle.view().marks().map(<[DigitSet]>::to_vec);
        match *self {
            Self::Give { ref cells, digit } => {
                let cells = open.cells(cells)?;
                let digit = if cells.iter().all(|&cell| givens[cell] == digit) { 0 } else { digit };
                let allowed =
                    if digit == 0 { DigitSet::up_to(old.side()) } else { DigitSet::single(digit) };
                for cell in cells {
                    givens[cell] = digit;
                    marks.iter_mut().for_each(|marks| marks[cell] = allowed);
                }
            }
            Self::Add(ref form) if form.kind == form::HOUSE => {
                parts.houses.push(form.selected(open)?)
            }
            Self::Add(ref form) if form.kind == form::REGION => {
                let (cells, labels) = (form.selected(open)?, parts.regions.insert(labels(old)));
                ensure!(
                    cells.iter().all(|&cell| cell < labels.len()),
                    "a region must lie within the grid"
                );
                cells.into_iter().for_each(|cell| labels[cell] = usize::MAX);
            }
            Self::Add(ref form) => {
                let mut added = form.constraints(old)?;
                added.retain(|constraint| !parts.constraints.contains(constraint));
                parts.constraints.extend(added);
            }
            Self::SetRule { rule, holds: true } => parts.rules.push(rule),
            Self::SetRule { rule, holds: false } => {
                let implies = |whole, part| whole == Rule::X && DIAGONALS.contains(&part);
                parts
                    .rules
                    .retain(|&own| own != rule && !implies(rule, own) && !implies(own, rule));
            }
            Self::RemoveConstraint { index } => remove(&mut parts.constraints, index)?,
            Self::RemoveHouse { index } => remove(&mut parts.houses, index)?,
            Self::RemoveRegions => parts.regions = None,
        }
        let puzzle = match (parts.build(old)?, marks) {
            (layout, Some(marks)) => Puzzle::from_marks(layout, marks)?,
            (layout, None) => Puzzle::new(layout, givens)?,
        };
        // The new text is read back at once. If that fails, the edit is refused and the old document stays.
        Ok(json!(open.document.clone().with_puzzle(puzzle.view()).open()?.document))
    }
}

fn remove<T>(parts: &mut Vec<T>, index: usize) -> Result<()> {
    ensure!(index < parts.len(), "the puzzle no longer has that part");
    parts.remove(index);
    Ok(())
}

/// Each part that a setter has added, with its name, its cells and the edit that removes it.
pub(crate) fn parts(open: &Open) -> Vec<Value> {
    let (layout, puzzle) = (open.layout(), open.puzzle.view());
    fn part(name: String, cells: Vec<Position>, remove: Edit) -> Value {
        json!({ "name": name, "cells": cells, "remove": remove })
    }
    let Parts { regions, houses, .. } = Parts::of(layout);
    let regions =
        regions.map(|_| part("the irregular regions".into(), Vec::new(), Edit::RemoveRegions));
    let rules = layout.rules().iter().map(|&rule| {
        part(
            puzzle.name_of(Clue::Rule(rule), None),
            Vec::new(),
            Edit::SetRule { rule, holds: false },
        )
    });
    let houses = houses.iter().enumerate().map(|(index, cells)| {
        let cells = Vec::from_iter(cells.iter().map(|&cell| layout.position(cell)));
        part(format!("the extra region at {}", cells[0]), cells, Edit::RemoveHouse { index })
    });
    let constraints = layout.constraints().iter().enumerate().map(|(index, constraint)| {
        part(constraint.in_words(), constraint.cells(), Edit::RemoveConstraint { index })
    });
    regions.into_iter().chain(rules).chain(houses).chain(constraints).take(MOST_LISTED).collect()
}

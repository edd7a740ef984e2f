//! The sums that houses imply.
//!
//! Full houses that do not overlap make an *area* whose sum is known: 45 for each house of a 9×9.
//! Take away some cages, and what is left is the cells of the area that they miss (*innies*), less
//! their cells that stick out of it (*outies*). Any other clue that is a plain sum counts as a cage.

use super::{Clue, Clues, Source};
use crate::words::{Words, capitalised, list};
use foldhash::HashSet;
use nonet_grid::{ConstraintKind, House, HouseKind, Layout, Primitive};

/// The most rows or columns in an area, and the most houses of any other kind.
const MOST_LINES: usize = 5;
const MOST_BOXES: usize = 4;

/// A large grid has a great many areas. Only so many of the smallest are tried.
const MOST_AREAS: usize = 4000;

/// A sum of more cells is seldom down to a few blanks while it is still of use.
const MOST_CELLS: usize = 8;

/// The digits of the `innies`, less those of the `outies`, come to `total`. The numbers are those
/// that a player sees, whatever the digits [stand for](Layout::value).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ImpliedSum {
    pub(crate) houses: Vec<usize>,
    /// The first cell and the sum of each cage that is taken away.
    cages: Vec<(usize, i64)>,
    are_all_cages: bool,
    innies: Vec<usize>,
    outies: Vec<usize>,
    total: i64,
}

struct Cage<'a> {
    cells: &'a [usize],
    sum: i64,
    is_drawn_as_cage: bool,
}

pub(super) fn find(clues: &Clues) -> Vec<Clue> {
    let layout = &clues.layout;
    let (cages, cage_of) = cages(clues);
    let (mut seen, mut found) = (HashSet::default(), Vec::new());
    let mut is_inside = vec![false; layout.cell_count()];
    for houses in if cages.is_empty() { Vec::new() } else { areas(layout) } {
        let area = || houses.iter().flat_map(|&house| layout.houses()[house].cells()).copied();
        area().for_each(|cell| is_inside[cell] = true);
        let mut met = Vec::from_iter(area().filter_map(|cell| cage_of[cell]));
        let uncaged = area().count() - met.len();
        met.sort_unstable();
        // Each cage that meets the area, with its numbers of cells inside and outside.
        let met =
            Vec::from_iter(met.chunk_by(|a, b| a == b).map(|inside| {
                (inside[0], inside.len(), cages[inside[0]].cells.len() - inside.len())
            }));
        // Innies alone, outies alone, and the fewest of both.
        let choices: [fn(usize, usize) -> bool; 3] =
            [|_, outside| outside == 0, |_, _| true, |inside, outside| inside > outside];
        for takes in choices {
            let left =
                |&(_, inside, outside): &_| if takes(inside, outside) { outside } else { inside };
            if !(1..=MOST_CELLS).contains(&(uncaged + met.iter().map(left).sum::<usize>())) {
                continue;
            }
            let taken =
                Vec::from_iter(met.iter().filter(|one| takes(one.1, one.2)).map(|one| one.0));
            let is_missed = |&cell: &usize| cage_of[cell].is_none_or(|cage| !taken.contains(&cage));
            let covered = taken.iter().flat_map(|&cage| cages[cage].cells).copied();
            let mut innies = Vec::from_iter(area().filter(is_missed));
            let mut outies = Vec::from_iter(covered.filter(|&cell| !is_inside[cell]));
            innies.sort_unstable();
            outies.sort_unstable();
            // An area and the rest of the grid give one sum, with opposite signs.
            let key = ((&innies).min(&outies).clone(), (&innies).max(&outies).clone());
            if taken.is_empty() || !seen.insert(key) {
                continue;
            }
            let taken = || taken.iter().map(|&cage| &cages[cage]);
            let sum = ImpliedSum {
                total: area_sum(layout, &houses) - taken().map(|cage| cage.sum).sum::<i64>(),
                houses: houses.clone(),
                cages: taken().map(|cage| (cage.cells[0], cage.sum)).collect(),
                are_all_cages: taken().all(|cage| cage.is_drawn_as_cage),
                innies,
                outies,
            };
            let primitives = vec![sum.primitive(layout)];
            found.push(Clue::new(Source::Sum(Box::new(sum)), primitives, clues));
        }
        area().for_each(|cell| is_inside[cell] = false);
    }
    // Players see a short sum first.
    found.sort_by_key(|clue| clue.cells.len());
    found
}

/// Stated sums that do not overlap, and the one that each cell is in. Real cages are preferred.
fn cages(clues: &Clues) -> (Vec<Cage<'_>>, Vec<Option<usize>>) {
    let layout = &clues.layout;
    let mut all = Vec::from_iter(clues.stated.iter().filter_map(|clue| {
        let Source::Constraint(index) = clue.source else { return None };
        Some(Cage {
            cells: &clue.cells,
            sum: clue.total()? + layout.value(0) * clue.cells.len() as i64,
            is_drawn_as_cage: layout.constraints()[index].kind() == ConstraintKind::Cage,
        })
    }));
    all.sort_by_key(|cage| (!cage.is_drawn_as_cage, cage.cells[0]));
    let (mut cages, mut cage_of) = (Vec::new(), vec![None; layout.cell_count()]);
    for cage in all {
        if cage.cells.iter().all(|&cell| cage_of[cell].is_none()) {
            cage.cells.iter().for_each(|&cell| cage_of[cell] = Some(cages.len()));
            cages.push(cage);
        }
    }
    (cages, cage_of)
}

/// Each full house, and then larger and larger sets of one kind that touch and do not overlap.
fn areas(layout: &Layout) -> Vec<Vec<usize>> {
    let houses = layout.houses();
    let overlap = |a: usize, b: usize| {
        houses[a].cells().iter().any(|&cell| layout.houses_of(cell).contains(&b))
    };
    let touching = |house: usize| {
        let beside = houses[house].cells().iter().flat_map(|&cell| layout.beside(cell));
        let is_alike = |&other: &usize| {
            houses[other].is_full() && houses[other].kind() == houses[house].kind()
        };
        let mut others = Vec::from_iter(
            beside.flat_map(|cell| layout.houses_of(cell)).copied().filter(is_alike),
        );
        others.sort_unstable();
        others.dedup();
        others.retain(|&other| !overlap(house, other));
        others
    };
    let touching = Vec::from_iter((0..houses.len()).map(touching));
    let mut full = Vec::from_iter((0..houses.len()).filter(|&house| houses[house].is_full()));
    full.sort_by_key(|&house| !houses[house].kind().is_box());
    let mut areas = Vec::from_iter(full.into_iter().map(|house| vec![house]));
    let (mut seen, mut next) = (HashSet::default(), 0);
    while let Some(area) = areas.get(next).filter(|_| areas.len() < MOST_AREAS).cloned() {
        next += 1;
        let is_line = houses[area[0]].kind() <= HouseKind::Column;
        if area.len() == if is_line { MOST_LINES } else { MOST_BOXES } {
            continue;
        }
        for &other in area.iter().flat_map(|&house| &touching[house]) {
            let Err(place) = area.binary_search(&other) else { continue };
            let larger = [&area[..place], &[other], &area[place..]].concat();
            if seen.insert(larger.clone()) && !area.iter().any(|&house| overlap(house, other)) {
                areas.push(larger);
            }
        }
    }
    areas
}

fn area_sum(layout: &Layout, houses: &[usize]) -> i64 {
    houses.len() as i64 * (1..=layout.side()).map(|digit| layout.value(digit as u8)).sum::<i64>()
}

impl ImpliedSum {
    /// The cells that are added, those that are taken away, and the total. Some are always added.
    fn equation(&self) -> (&[usize], &[usize], i64) {
        match self.innies.is_empty() || (self.total < 0 && !self.outies.is_empty()) {
            true => (&self.outies, &self.innies, -self.total),
            false => (&self.innies, &self.outies, self.total),
        }
    }

    fn primitive(&self, layout: &Layout) -> Primitive {
        let (added, taken, total) = self.equation();
        let terms = added.iter().map(|&cell| (cell, 1)).chain(taken.iter().map(|&cell| (cell, -1)));
        let offset = layout.value(0) * (added.len() as i64 - taken.len() as i64);
        Primitive::Sum { terms: terms.collect(), total: total - offset }
    }

    /// `r1c9 + r2c9 - r4c1 = 7`.
    fn equation_text(&self, words: &Words) -> String {
        let (added, taken, total) = self.equation();
        let added = Vec::from_iter(added.iter().map(|&cell| words.cell(cell))).join(" + ");
        let taken = String::from_iter(taken.iter().map(|&cell| format!(" - {}", words.cell(cell))));
        format!("{added}{taken} = {total}")
    }

    /// `row 1`, or `boxes 1 and 2`.
    fn area_text(&self, words: &Words) -> String {
        let houses = Vec::from_iter(self.houses.iter().map(|&at| &words.layout().houses()[at]));
        let numbers = list(houses.iter().copied().map(House::number));
        match houses[0].kind() {
            _ if houses.len() == 1 || words.layout().grids().len() > 1 => list(houses),
            HouseKind::Box => format!("boxes {numbers}"),
            kind => format!("{kind}s {numbers}"),
        }
    }

    pub(super) fn name(&self, words: &Words) -> String {
        format!("{} (from the sum of {})", self.equation_text(words), self.area_text(words))
    }

    /// Why it holds, in two sentences.
    pub(crate) fn reason(&self, words: &Words) -> String {
        let (area, area_sum) = (self.area_text(words), area_sum(words.layout(), &self.houses));
        let (verb, it) = if self.houses.len() == 1 { ("adds", "it") } else { ("add", "them") };
        let noun = if self.are_all_cages { "cage" } else { "sum" };
        let places = words.cells(self.cages.iter().map(|cage| cage.0));
        let sums = Vec::from_iter(self.cages.iter().map(|cage| cage.1.to_string())).join(" + ");
        let (cages, cover) = match self.cages.len() {
            1 => (format!("the {noun} at {places} to {sums}"), format!("That {noun} covers")),
            _ => (
                format!("the {noun}s at {places} to {sums} = {}", area_sum - self.total),
                format!("Those {noun}s cover"),
            ),
        };
        let [innies, outies] =
            [&self.innies, &self.outies].map(|all| words.cells(all.iter().copied()));
        let extent = match (innies.is_empty(), outies.is_empty()) {
            (false, true) => format!("all of {it} but {innies}"),
            (true, _) => format!("all of {it}, and {outies} as well"),
            (false, false) => format!("all of {it} but {innies}, and {outies} as well"),
        };
        format!(
            "{} {verb} up to {area_sum}, and {cages}.\n{cover} {extent}, so {}.",
            capitalised(&area),
            self.equation_text(words)
        )
    }
}

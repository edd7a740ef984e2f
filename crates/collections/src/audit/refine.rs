//! A standard form for puzzles of any layout, found as graph isomorphism programs find theirs.
//!
//! Give every row, column and digit a *colour*, the same at first. Recolour each from the colours
//! that it meets in the givens, until no more are told apart. Colours do not depend on the order of
//! the lines, so sorting by colour brings equivalent puzzles to one form. Where lines still tie,
//! single out each in turn, refine again, and keep the smallest form that results.

use nonet_grid::{BoxShape, DigitSet, Layout, PuzzleView};

/// A row, a column and a digit, each from 0.
pub(super) type Fact = [u8; 3];

/// The search gives up after visiting this many facts and lines. Equivalent puzzles take the same
/// number of visits, so they all give up or none does.
const MAX_VISITS: usize = 20_000_000;

/// The givens or, with pencil marks, the candidates ruled out. In ascending order.
pub(super) fn facts(puzzle: PuzzleView<'_>) -> Vec<Fact> {
    let side = puzzle.layout().side();
    // The lines of a shape are never rearranged, so any two bytes that tell its cells apart will do.
    let width = if puzzle.layout().shape().is_some() { 256 } else { side };
    let mut facts = Vec::new();
    for (cell, &given) in puzzle.givens().iter().enumerate() {
        let digits = puzzle
            .marks()
            .map_or(DigitSet::single(given), |marks| DigitSet::up_to(side) - marks[cell]);
        facts.extend(
            digits.iter().map(|digit| [(cell / width) as u8, (cell % width) as u8, digit - 1]),
        );
    }
    facts
}

/// The facts of an equivalent puzzle, which is the same one for all that are equivalent.
pub(super) fn standard_form(layout: &Layout, facts: &[Fact]) -> Vec<Fact> {
    let shape = layout.box_shape().filter(|_| layout.is_plain());
    let side = layout.side();
    shape
        .and_then(|shape| rearranged(side, shape, facts))
        .unwrap_or_else(|| relabelled(side, facts))
}

fn rearranged(side: usize, shape: BoxShape, facts: &[Fact]) -> Option<Vec<Fact>> {
    let mut visits_left = MAX_VISITS;
    let mut smallest = |facts: &[Fact]| {
        let graph = Graph { facts, group_sizes: [shape.height(), shape.width(), side] };
        graph.smallest_form(std::array::from_fn(|_| vec![0; side]), &mut visits_left)
    };
    let upright = smallest(facts)?;
    if shape.height() != shape.width() {
        return Some(upright);
    }
    let transposed: Vec<Fact> =
        facts.iter().map(|&[row, column, digit]| [column, row, digit]).collect();
    Some(upright.min(smallest(&transposed)?))
}

/// Numbers the digits in the order of the cells that they are in.
pub(super) fn relabelled(side: usize, facts: &[Fact]) -> Vec<Fact> {
    let mut cells_of_digit = vec![Vec::new(); side];
    for &[row, column, digit] in facts {
        cells_of_digit[usize::from(digit)].push([row, column]);
    }
    cells_of_digit.sort_unstable();
    let digits = cells_of_digit.into_iter().zip(0..=u8::MAX);
    let mut form: Vec<Fact> = digits
        .flat_map(|(cells, digit)| cells.into_iter().map(move |[row, column]| [row, column, digit]))
        .collect();
    form.sort_unstable();
    form
}

/// The colours of the rows, the columns and the digits. Each of the three is an *axis*.
type Colours = [Vec<u64>; 3];

struct Graph<'a> {
    facts: &'a [Fact],
    /// Rows come in bands and columns in stacks. The digits are all one group.
    group_sizes: [usize; 3],
}

impl Graph<'_> {
    /// The recursion is no deeper than twice the side, since each level singles out a line.
    fn smallest_form(&self, mut colours: Colours, visits_left: &mut usize) -> Option<Vec<Fact>> {
        let mut count = 0;
        loop {
            *visits_left = visits_left.checked_sub(self.facts.len() + 3 * colours[0].len())?;
            colours = self.recoloured(&colours);
            let before =
                std::mem::replace(&mut count, colours.iter().map(|axis| distinct(axis)).sum());
            if count <= before {
                break;
            }
        }
        let Some((axis, lines)) = self.largest_tie(&colours) else {
            return Some(self.sorted_by(&colours));
        };
        let mut smallest: Option<Vec<Fact>> = None;
        for line in lines {
            let mut colours = colours.clone();
            colours[axis][line] = mix(colours[axis][line], 1);
            let form = self.smallest_form(colours, visits_left)?;
            smallest = smallest.into_iter().chain([form]).min();
        }
        smallest
    }

    fn recoloured(&self, colours: &Colours) -> Colours {
        let mut next: Colours = std::array::from_fn(|axis| {
            let groups = colours[axis].chunks(self.group_sizes[axis]);
            groups
                .flat_map(|group| {
                    let shared = group_colour(group);
                    group.iter().map(move |&own| mix(own, shared))
                })
                .collect()
        });
        for fact in self.facts {
            let [row, column, digit] = fact.map(usize::from);
            let colour = mix(mix(colours[0][row], colours[1][column]), colours[2][digit]);
            for (axis, index) in next.iter_mut().zip([row, column, digit]) {
                axis[index] = axis[index].wrapping_add(colour);
            }
        }
        next
    }

    /// The most rows or columns that share a colour, with their axis. Lines with no fact may tie,
    /// since their order changes nothing. So may digits, once the lines are settled.
    fn largest_tie(&self, colours: &Colours) -> Option<(usize, Vec<usize>)> {
        let mut lines = Vec::new();
        for axis in [0, 1] {
            let mut has_fact = [false; 256];
            self.facts.iter().for_each(|fact| has_fact[usize::from(fact[axis])] = true);
            let used = colours[axis].iter().enumerate().filter(|&(line, _)| has_fact[line]);
            lines.extend(used.map(|(line, &colour)| ((axis, colour), line)));
        }
        lines.sort_unstable();
        let tie = lines
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|tie| tie.len() > 1)
            .max_by_key(|tie| tie.len())?;
        Some((tie[0].0.0, tie.iter().map(|&(_, line)| line).collect()))
    }

    /// The facts once groups, and the members of each, stand in the order of their colours.
    fn sorted_by(&self, colours: &Colours) -> Vec<Fact> {
        let places: [Vec<u8>; 3] = std::array::from_fn(|axis| {
            let (colours, size) = (&colours[axis], self.group_sizes[axis]);
            let groups: Vec<u64> = colours.chunks(size).map(group_colour).collect();
            let mut order: Vec<usize> = (0..colours.len()).collect();
            order.sort_by_key(|&index| (groups[index / size], index / size, colours[index]));
            let mut places = vec![0; order.len()];
            order.into_iter().zip(0..=u8::MAX).for_each(|(index, place)| places[index] = place);
            places
        });
        let moved = |fact: &Fact| std::array::from_fn(|axis| places[axis][usize::from(fact[axis])]);
        let mut form: Vec<Fact> = self.facts.iter().map(moved).collect();
        form.sort_unstable();
        form
    }
}

fn distinct(colours: &[u64]) -> usize {
    let mut colours = colours.to_vec();
    colours.sort_unstable();
    colours.dedup();
    colours.len()
}

/// A sum, so that the order of the members plays no part.
fn group_colour(members: &[u64]) -> u64 {
    members.iter().fold(0, |sum, &colour| sum.wrapping_add(mix(colour, 0)))
}

/// A new colour from two. If it ever collides, lines merely stay tied for longer.
fn mix(first: u64, second: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let stir = |bits: u64| (bits ^ bits >> 32).wrapping_add(ODD).wrapping_mul(ODD);
    stir(stir(stir(first) ^ second))
}

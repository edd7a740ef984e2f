//! A standard form for plain grids of any size, found as graph isomorphism programs find theirs.
//!
//! Give every row, column and digit a *colour*, the same at first. Recolour each from the colours
//! that it meets in the givens, until no more are told apart. Colours do not depend on the order of
//! the lines, so sorting by colour brings equivalent puzzles to one form.
//!
//! Lines may still tie, as all those of a full grid do. They then get colours from their
//! [cycles](super::cycles), which settles nearly every such grid. For the rest, a [`Search`] singles
//! out each tied line in turn, refines again, and keeps the smallest form that results.

use super::cycles;
use super::facts::Fact;
use super::partition::Partition;
use nonet_grid::BoxShape;

/// The search gives up after visiting this many facts and lines, which takes a second or two.
const MAX_VISITS: usize = 500_000_000;

/// The facts of an equivalent puzzle, which is the same one for all that differ only in their labels
/// and in the order of their bands, stacks and lines. `None` if the search gives up.
pub(super) fn standard_form(
    side: usize,
    boxes: BoxShape,
    facts: &[Fact],
    givens: &[Fact],
) -> Option<Vec<Fact>> {
    let mut search = Search::new(side, boxes, facts, MAX_VISITS);
    let mut colours =
        search.refined((0..3 * side).map(|item| stir((item / side) as u64)).collect())?;
    if !search.largest_tie(&colours).is_empty() {
        cycles::add_colours(side, givens, &mut colours);
        colours = search.refined(colours)?;
    }
    search.visit(&colours)?;
    search.best.map(|leaf| leaf.form)
}

/// A search through the ways to break ties. An *item* is a row, a column or a digit, and they are
/// numbered in that order.
///
/// A regular puzzle has a vast number of ways, but most give the same few forms. Two that give the
/// same form reveal an *automorphism*, a rearrangement that leaves the puzzle as it is. A choice that
/// an automorphism turns into an earlier choice has nothing new to show, and is skipped.
struct Search<'a> {
    side: usize,
    /// Rows come in bands and columns in stacks. The digits are all one group.
    group_sizes: [usize; 3],
    facts: &'a [Fact],
    /// Whether each item is in some fact.
    is_used: Vec<bool>,
    /// The lines singled out so far.
    path: Vec<usize>,
    /// A summary of the colours at each depth on the way to the best leaf. Leaves are ranked by these
    /// before their forms, so most choices can be dropped without reaching a leaf.
    summaries: Vec<u64>,
    best: Option<Leaf>,
    /// Each says where it takes each item.
    automorphisms: Vec<Vec<usize>>,
    visits_left: usize,
}

/// A way to break all the ties.
struct Leaf {
    path: Vec<usize>,
    /// The items in their standard order.
    order: Vec<usize>,
    form: Vec<Fact>,
}

impl<'a> Search<'a> {
    fn new(side: usize, boxes: BoxShape, facts: &'a [Fact], visits_left: usize) -> Self {
        let mut is_used = vec![false; 3 * side];
        facts.iter().flat_map(|&fact| items(side, fact)).for_each(|item| is_used[item] = true);
        let group_sizes = [boxes.height(), boxes.width(), side];
        let (path, summaries, best, automorphisms) = Default::default();
        Self {
            side,
            group_sizes,
            facts,
            is_used,
            path,
            summaries,
            best,
            automorphisms,
            visits_left,
        }
    }

    fn spend(&mut self, visits: usize) -> Option<()> {
        self.visits_left = self.visits_left.checked_sub(visits)?;
        Some(())
    }

    /// Tries the ways on from the current path, whose refined colours are given. Returns the depth at
    /// which the search goes on, or `None` if it gives up.
    ///
    /// The recursion is no deeper than twice the side, since each level singles out a line.
    fn visit(&mut self, colours: &[u64]) -> Option<usize> {
        let (depth, summary) = (self.path.len(), group_colour(colours));
        match self.summaries.get(depth) {
            Some(&best) if summary > best => return Some(depth),
            Some(&best) if summary == best => {}
            _ => {
                self.summaries.truncate(depth);
                self.summaries.push(summary);
                self.best = None;
            }
        }
        let tie = self.largest_tie(colours);
        if tie.is_empty() {
            return self.reach_leaf(colours);
        }
        let (mut orbits, mut known) = (Partition::new(2 * self.side), 0);
        for (place, &line) in tie.iter().enumerate() {
            if place > 0 {
                self.spend((self.automorphisms.len() - known) * (depth + tie.len()))?;
                // Only those that leave the path in place say anything about the choices here.
                for images in &self.automorphisms[known..] {
                    if self.path.iter().all(|&fixed| images[fixed] == fixed) {
                        tie.iter().for_each(|&line| orbits.join(line, images[line]));
                    }
                }
                known = self.automorphisms.len();
            }
            if orbits.first(line) < line {
                continue;
            }
            let mut colours = colours.to_vec();
            colours[line] = stir(colours[line]);
            let colours = self.refined(colours)?;
            self.path.push(line);
            let resume_at = self.visit(&colours)?;
            self.path.pop();
            if resume_at < depth {
                return Some(resume_at);
            }
        }
        Some(depth)
    }

    /// The same as [`visit`](Self::visit), once no lines tie.
    fn reach_leaf(&mut self, colours: &[u64]) -> Option<usize> {
        self.spend(self.facts.len() + colours.len())?;
        let leaf = self.sorted_by(colours);
        match &self.best {
            Some(best) if best.form < leaf.form => {}
            Some(best) if best.form == leaf.form => {
                let mut images = vec![0; colours.len()];
                leaf.order.iter().zip(&best.order).for_each(|(&from, &to)| images[from] = to);
                self.automorphisms.push(images);
                // From where the two paths part, this branch is a copy of one that is finished.
                return Some(leaf.path.iter().zip(&best.path).take_while(|(a, b)| a == b).count());
            }
            _ => self.best = Some(leaf),
        }
        Some(self.path.len())
    }

    /// Recolours until no more items are told apart.
    fn refined(&mut self, mut colours: Vec<u64>) -> Option<Vec<u64>> {
        let mut count = distinct(&colours);
        loop {
            // Sorting and grouping make an item cost about as much as eight facts.
            self.spend(self.facts.len() + 8 * colours.len())?;
            colours = self.recoloured(&colours);
            let before = std::mem::replace(&mut count, distinct(&colours));
            if count <= before || count == colours.len() {
                return Some(colours);
            }
        }
    }

    fn recoloured(&self, colours: &[u64]) -> Vec<u64> {
        let mut next = Vec::with_capacity(colours.len());
        for group in self.groups(colours) {
            let shared = group_colour(group);
            next.extend(group.iter().map(|&own| stir(own.rotate_left(1) ^ shared)));
        }
        for &fact in self.facts {
            let [row, column, digit] = items(self.side, fact);
            let colour = stir(colours[row] ^ colours[column] ^ colours[digit]);
            next[row] = next[row].wrapping_add(colour);
            next[column] = next[column].wrapping_add(colour);
            next[digit] = next[digit].wrapping_add(colour);
        }
        // A row and a column share terms of their sums, which could cancel out in the next round.
        next.iter_mut().for_each(|colour| *colour = stir(*colour));
        next
    }

    /// The colours of each band, each stack, and the digits.
    fn groups<'c>(&self, colours: &'c [u64]) -> impl Iterator<Item = &'c [u64]> {
        colours.chunks(self.side).zip(self.group_sizes).flat_map(|(all, size)| all.chunks(size))
    }

    /// The most lines that share a colour, ascending, or none. Lines with no fact may tie, since their
    /// order changes nothing. So may digits, once the lines are settled.
    fn largest_tie(&self, colours: &[u64]) -> Vec<usize> {
        let used = (0..2 * self.side).filter(|&line| self.is_used[line]);
        let mut lines = Vec::from_iter(used.map(|line| (colours[line], line)));
        lines.sort_unstable();
        let ties = lines.chunk_by(|a, b| a.0 == b.0).filter(|tie| tie.len() > 1);
        ties.max_by_key(|tie| tie.len()).into_iter().flatten().map(|&(_, line)| line).collect()
    }

    /// Puts the groups, and the members of each, in the order of their colours.
    fn sorted_by(&self, colours: &[u64]) -> Leaf {
        let mut keys = Vec::with_capacity(colours.len());
        for (number, group) in self.groups(colours).enumerate() {
            let (kind, shared) = (keys.len() / self.side, group_colour(group));
            keys.extend(group.iter().map(|&own| (kind, shared, number, own)));
        }
        let mut order = Vec::from_iter(0..keys.len());
        order.sort_unstable_by_key(|&item| keys[item]);
        let mut places = vec![0; order.len()];
        order
            .iter()
            .enumerate()
            .for_each(|(place, &item)| places[item] = (place % self.side) as u8);
        let moved = |&fact: &Fact| items(self.side, fact).map(|item| places[item]);
        let mut form = Vec::from_iter(self.facts.iter().map(moved));
        form.sort_unstable_by_key(|&[row, column, digit]| {
            u32::from_be_bytes([0, row, column, digit])
        });
        Leaf { path: self.path.clone(), order, form }
    }
}

fn items(side: usize, [row, column, digit]: Fact) -> [usize; 3] {
    [usize::from(row), side + usize::from(column), 2 * side + usize::from(digit)]
}

fn distinct(colours: &[u64]) -> usize {
    let mut colours = colours.to_vec();
    colours.sort_unstable();
    colours.dedup();
    colours.len()
}

/// A sum, so that the order of the members plays no part.
fn group_colour(members: &[u64]) -> u64 {
    members.iter().fold(0, |sum, &colour| sum.wrapping_add(stir(colour)))
}

/// A new colour that looks unrelated to the old. Colours only choose an order for the lines, so a
/// collision can never make different puzzles match.
#[inline]
pub(super) fn stir(colour: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let bits = (colour ^ colour >> 32).wrapping_add(ODD).wrapping_mul(ODD);
    let bits = (bits ^ bits >> 29).wrapping_mul(ODD);
    bits ^ bits >> 32
}

//! What the techniques need to know about a layout, worked out once.

use crate::Technique;
use crate::set::Set;
use nonet_grid::{House, HouseKind, Layout, Position};
use std::collections::BTreeMap;

/// Where a cell stands in one of its houses. Slots count from 1, so a cell's slot in its row is
/// its column number, and the other way round.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seat<const W: usize> {
    pub(crate) house: usize,
    /// As a set of one, which is quicker to add to another or take from it.
    pub(crate) slot: Set<W>,
}

/// Two cells or more that one house, the base, shares with another house, the cover.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing<const W: usize> {
    pub(crate) cover: usize,
    pub(crate) base_slots: Set<W>,
    pub(crate) cover_slots: Set<W>,
}

/// The rows or the columns of one grid, in order. A line's place among them, from 1, is also its slot
/// in each line across it.
pub(crate) type Lines = Vec<usize>;

#[derive(Clone, Debug)]
pub(crate) struct Geometry<const W: usize> {
    pub(crate) layout: Layout,
    /// For each cell, its seat in each of its houses.
    pub(crate) seats: Vec<Vec<Seat<W>>>,
    /// For each cell, its houses: its box first.
    pub(crate) houses_of: Vec<Vec<usize>>,
    /// Every house, in the order that people scan them: boxes first.
    pub(crate) houses: Vec<usize>,
    /// The houses that must hold every digit, boxes first.
    pub(crate) full_houses: Vec<usize>,
    /// The boxes or regions that must hold every digit.
    pub(crate) full_boxes: Vec<usize>,
    /// The other houses that must hold every digit: rows, columns, diagonals and so on.
    pub(crate) full_lines: Vec<usize>,
    /// For each house, the crossings that have it as their base.
    pub(crate) crossings: Vec<Vec<Crossing<W>>>,
    /// The rows and the columns of each grid.
    pub(crate) grids: Vec<[Lines; 2]>,
    /// The techniques that can apply, from the easiest up.
    pub(crate) techniques: Vec<Technique>,
}

impl<const W: usize> Geometry<W> {
    pub(crate) fn new(layout: &Layout) -> Self {
        let mut seats = vec![Vec::new(); layout.cell_count()];
        for (house, members) in layout.houses().iter().enumerate() {
            for (&cell, slot) in members.cells().iter().zip(1..=u8::MAX) {
                seats[cell].push(Seat { house, slot: Set::single(slot) });
            }
        }

        let is_box = |house: &usize| layout.houses()[*house].kind().is_box();
        let is_full = |house: &usize| layout.houses()[*house].is_full();
        let mut houses: Vec<usize> = (0..layout.houses().len()).collect();
        houses.sort_by_key(|house| !is_box(house));
        let full_houses: Vec<usize> = houses.iter().copied().filter(is_full).collect();
        let (full_boxes, full_lines) = full_houses.iter().copied().partition(is_box);
        let crossings = (0..houses.len()).map(|base| crossings_of(base, layout, &seats)).collect();

        let mut houses_of = vec![Vec::new(); layout.cell_count()];
        for &house in &houses {
            layout.houses()[house].cells().iter().for_each(|&cell| houses_of[cell].push(house));
        }

        let grids = layout.grids().iter().filter_map(|&first| lines_from(first, layout)).collect();
        let applies = |one: &Technique| layout.has_constraints() || !one.needs_clues();
        Self {
            techniques: Technique::ALL.iter().copied().filter(applies).collect(),
            layout: layout.clone(),
            seats,
            houses_of,
            houses,
            full_houses,
            full_boxes,
            full_lines,
            crossings,
            grids,
        }
    }
}

/// The rows and the columns of the grid that starts at `first`, unless those are no houses.
fn lines_from(first: Position, layout: &Layout) -> Option<[Lines; 2]> {
    let lines = |kind: HouseKind, count: usize, step: (isize, isize)| {
        let starts = layout.line(first, step).into_iter().take(count);
        let line = |start: Position| {
            let cell = layout.cell_at(start);
            let is_line = |house: &House| house.kind() == kind && house.cells()[0] == cell;
            layout.houses_of(cell).iter().copied().find(|&house| is_line(&layout.houses()[house]))
        };
        starts.map(line).collect::<Option<Lines>>()
    };
    let size = layout.grid_size();
    let rows = lines(HouseKind::Row, size.height(), (1, 0))?;
    Some([rows, lines(HouseKind::Column, size.width(), (0, 1))?])
}

/// The geometry of the last layout met, for each width of set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Geometries {
    small: Option<Geometry<1>>,
    large: Option<Geometry<4>>,
}

impl Geometries {
    pub(crate) fn small(&mut self, layout: &Layout) -> &Geometry<1> {
        renew(&mut self.small, layout)
    }

    pub(crate) fn large(&mut self, layout: &Layout) -> &Geometry<4> {
        renew(&mut self.large, layout)
    }
}

fn renew<'a, const W: usize>(
    last: &'a mut Option<Geometry<W>>,
    layout: &Layout,
) -> &'a Geometry<W> {
    last.take_if(|geometry| geometry.layout != *layout);
    last.get_or_insert_with(|| Geometry::new(layout))
}

fn crossings_of<const W: usize>(
    base: usize,
    layout: &Layout,
    seats: &[Vec<Seat<W>>],
) -> Vec<Crossing<W>> {
    let mut shared: BTreeMap<usize, (Set<W>, Set<W>)> = BTreeMap::new();
    for (&cell, slot) in layout.houses()[base].cells().iter().zip(1..=u8::MAX) {
        for seat in seats[cell].iter().filter(|seat| seat.house != base) {
            let (base_slots, cover_slots) = shared.entry(seat.house).or_default();
            *base_slots = base_slots.with(slot);
            *cover_slots = *cover_slots | seat.slot;
        }
    }
    shared
        .into_iter()
        .map(|(cover, (base_slots, cover_slots))| Crossing { cover, base_slots, cover_slots })
        .filter(|crossing| crossing.base_slots.has_several())
        .collect()
}

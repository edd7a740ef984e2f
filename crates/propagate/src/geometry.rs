//! A layout, turned into the tables that propagation looks things up in.

use crate::table::Table;
use crate::word::Word;
use fearless_simd::Level;
use nonet_grid::Layout;
use nonet_strategy::{End, Flow, Search};
use std::ops::ControlFlow;

/// The most cells, houses and [slots](slot) of a small board.
pub(crate) const CELLS: usize = 256;
pub(crate) const HOUSES: usize = 64;
pub(crate) const SLOTS: usize = 16 * HOUSES;

/// The index of `entry` in `row` of a table whose rows are `W::BITS` long. Most tables have a row
/// for each house, and an entry for each digit or each place.
#[inline]
pub(crate) fn slot<W: Word>(row: usize, entry: usize) -> usize {
    row * W::BITS + entry
}

/// The row and the entry of a [`slot`].
#[inline]
pub(crate) fn split_slot<W: Word>(slot: usize) -> (usize, usize) {
    (slot / W::BITS, slot % W::BITS)
}

/// Where a cell sits in one of its houses.
#[derive(Clone, Copy, Default)]
pub(crate) struct Seat<W> {
    first_slot: u32,
    /// The cell's place in the house.
    pub(crate) place: W,
    /// The places of those peers that are in none of the cell's earlier houses.
    pub(crate) peers: W,
}

impl<W: Word> Seat<W> {
    #[inline]
    pub(crate) fn house(self) -> usize {
        split_slot::<W>(self.slot(0)).0
    }

    /// The [`slot`] of a digit or a place in this house.
    #[inline]
    pub(crate) fn slot(self, entry: usize) -> usize {
        self.first_slot as usize + entry
    }
}

/// A cell's seats.
#[derive(Clone, Copy, Default)]
pub(crate) struct Seats<W> {
    /// In its first three houses, which usually are its row, its column, and its box or region.
    pub(crate) usual: [Seat<W>; 3],
    /// Where any others start and end in [`Geometry::other_seats`].
    others: (u32, u32),
}

/// A full house meets another house in two cells or more.
#[derive(Clone, Copy, Default)]
pub(crate) struct Crossing<W> {
    pub(crate) other: u32,
    /// The first house's places outside the shared cells.
    pub(crate) own_rest: W,
    /// The other house's places outside the shared cells.
    pub(crate) other_rest: W,
}

/// `layout` with three houses or more for each cell. One that has fewer gets houses of its own.
pub(crate) fn padded(layout: &Layout) -> Layout {
    let lacking = |cell: usize| {
        std::iter::repeat_n(cell, 3usize.saturating_sub(layout.houses_of(cell).len()))
    };
    let mut cells =
        (0..layout.shape().map_or(0, |_| layout.cell_count())).flat_map(lacking).peekable();
    if cells.peek().is_none() {
        return layout.clone();
    }
    let builder = cells.fold(layout.to_builder(), |builder, cell| builder.house([cell]));
    builder.build().expect("a house of one cell always fits")
}

pub(crate) struct Geometry<W: Word> {
    pub(crate) layout: Layout,
    pub(crate) seats: W::Table<Seats<W>, CELLS>,
    other_seats: Vec<Seat<W>>,
    /// A short house need not hold every digit, so it gets one more place, which means "nowhere"
    /// and is never struck. No rule can then force a digit into it. Empty for a full house.
    pub(crate) nowhere: W::Table<W, HOUSES>,
    /// The cell at each place of each house.
    pub(crate) cells: W::Table<u16, SLOTS>,
    /// The crossings through each place of each house, end to end.
    crossings: Vec<Crossing<W>>,
    /// Where the crossings of each slot start. They end where the next slot's start.
    crossing_starts: Vec<u32>,
    /// For a small board, each house's crossings, and the vector instructions to scan it with.
    pub(crate) crossings_of_house: Vec<Vec<Crossing<u16>>>,
    pub(crate) level: Level,
}

impl<W: Word> Geometry<W> {
    pub(crate) fn new(layout: &Layout, search: &mut Search) -> ControlFlow<End, Self> {
        let slots = slot::<W>(layout.houses().len(), 0);
        let mut geometry = Self {
            layout: layout.clone(),
            seats: Table::with_len(layout.cell_count()),
            other_seats: Vec::new(),
            nowhere: Table::with_len(layout.houses().len()),
            cells: Table::with_len(slots),
            crossings: Vec::new(),
            crossing_starts: vec![0],
            crossings_of_house: vec![
                Vec::new();
                if W::IS_SMALL { layout.houses().len() } else { 0 }
            ],
            level: Level::new(),
        };
        let mut seats = vec![Vec::new(); layout.cell_count()];
        for (index, house) in layout.houses().iter().enumerate() {
            search.work(8 * W::BITS)?;
            for (place, &cell) in house.cells().iter().enumerate() {
                let first_slot = slot::<W>(index, 0) as u32;
                seats[cell].push(Seat { first_slot, place: W::bit(place), peers: W::EMPTY });
                geometry.cells[slot::<W>(index, place)] = cell as u16;
            }
            let nowhere = if house.is_full() { W::EMPTY } else { W::bit(house.cells().len()) };
            geometry.nowhere[index] = nowhere;
        }
        let mut met = vec![Crossing::default(); layout.houses().len()];
        for house in 0..layout.houses().len() {
            geometry.survey(house, &mut seats, &mut met, search)?;
        }
        for (cell, seats) in seats.iter().enumerate() {
            search.work(32)?;
            let start = geometry.other_seats.len() as u32;
            geometry.other_seats.extend(&seats[3..]);
            let others = (start, geometry.other_seats.len() as u32);
            geometry.seats[cell] = Seats { usual: [seats[0], seats[1], seats[2]], others };
        }
        ControlFlow::Continue(geometry)
    }

    /// Finds how `house` meets the others. That gives the peers of its seats, and its crossings.
    /// `met` is scratch space, with an entry for each house.
    fn survey(
        &mut self,
        house: usize,
        seats: &mut [Vec<Seat<W>>],
        met: &mut [Crossing<W>],
        search: &mut Search,
    ) -> Flow {
        let houses = self.layout.houses();
        let cells = houses[house].cells();
        let all_of = |house: usize| W::below(houses[house].cells().len());
        let all = all_of(house);

        for other in cells.iter().flat_map(|&cell| &seats[cell]).map(|seat| seat.house()) {
            search.work(16)?;
            met[other] = Crossing { other: other as u32, own_rest: all, other_rest: all_of(other) };
        }
        for (place, &cell) in cells.iter().enumerate() {
            for seat in &seats[cell] {
                let crossing = &mut met[seat.house()];
                crossing.own_rest = crossing.own_rest & !W::bit(place);
                crossing.other_rest = crossing.other_rest & !seat.place;
            }
        }

        for place in 0..W::BITS {
            let mut unseen = all;
            for seat in cells.get(place).map_or(&mut [][..], |&cell| &mut seats[cell]) {
                let crossing = met[seat.house()];
                if seat.house() == house {
                    seat.peers = unseen & !seat.place;
                } else if houses[house].is_full() && !(all & !crossing.own_rest).is_single() {
                    self.crossings.push(crossing);
                    // Each is listed once, at its first place.
                    if let Some(&[own_rest, other_rest]) =
                        W::if_small(&[crossing.own_rest, crossing.other_rest])
                        && (!own_rest).first() == place
                    {
                        self.crossings_of_house[house].push(Crossing {
                            other: crossing.other,
                            own_rest,
                            other_rest,
                        });
                    }
                }
                unseen = unseen & crossing.own_rest;
            }
            self.crossing_starts.push(self.crossings.len() as u32);
        }
        search.work(W::BITS)
    }

    #[inline]
    pub(crate) fn house_count(&self) -> usize {
        self.layout.houses().len()
    }

    #[inline]
    pub(crate) fn cell_at(&self, house: usize, place: usize) -> usize {
        usize::from(self.cells[slot::<W>(house, place)])
    }

    /// The seats of `cell` beyond the usual three.
    #[inline(always)]
    pub(crate) fn other_seats(&self, cell: usize) -> &[Seat<W>] {
        let (start, end) = self.seats[cell].others;
        if start == end { &[] } else { &self.other_seats[start as usize..end as usize] }
    }

    /// This is the innermost loop of everything, so the usual seats are spelled out.
    #[inline(always)]
    pub(crate) fn each_seat(&self, cell: usize, mut visit: impl FnMut(&Seat<W>)) {
        let [row, column, region] = &self.seats[cell].usual;
        visit(row);
        visit(column);
        visit(region);
        for seat in self.other_seats(cell) {
            visit(seat);
        }
    }

    #[inline]
    pub(crate) fn crossings_at(&self, house: usize, place: usize) -> &[Crossing<W>] {
        let bounds = &self.crossing_starts[slot::<W>(house, place)..][..2];
        &self.crossings[bounds[0] as usize..bounds[1] as usize]
    }
}

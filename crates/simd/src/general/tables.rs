//! A layout, turned into the lists that a sweep runs through.

use super::houses::{CellSet, Houses, MOST_COMPARED, leftovers};
use crate::candidates::MAX_SIDE;
use nonet_grid::Layout;

/// The index of the rows in a pair. Such an index is called a `way`.
pub(super) const ROWS: usize = 0;
/// The index of the columns in a pair.
pub(super) const COLUMNS: usize = 1;

/// Most lines of a jigsaw have no more segments than this, beside any one.
pub(super) const USUAL_OTHERS: usize = 3;

/// Crossings beyond this many cost more than they save, and are left out.
const MOST_CROSSINGS: usize = 512;
/// Few enough that their weight can never make a settled cell look like the best one to guess in.
const MOST_WEIGHED: usize = 256;

/// A short list of cells, segments or other small numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct Indices {
    padded: [u8; MAX_SIDE],
    len: u8,
}

impl From<CellSet> for Indices {
    fn from(set: CellSet) -> Self {
        let mut cells = Self::default();
        set.iter().for_each(|cell| cells.push(cell));
        cells
    }
}

impl Indices {
    fn push(&mut self, index: u8) {
        self.padded[self.len()] = index;
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        usize::from(self.len).min(MAX_SIDE)
    }

    #[inline(always)]
    pub(super) fn nth(&self, place: usize) -> usize {
        self.padded[place].into()
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        self.padded[..self.len()].iter().map(|&index| index.into())
    }
}

/// One house of a [`Tiling`]. Each pair has the rows first, and then the columns.
#[derive(Clone, Default)]
pub(super) struct Tile {
    pub(super) cells: Indices,
    /// For each cell, the number of its segment.
    pub(super) segment_of: [Indices; 2],
    /// For each segment, how many cells it has.
    pub(super) lengths: [Indices; 2],
    /// The index of its first segment among the tiling's. The others follow it.
    pub(super) first_segments: [u8; 2],
    /// For each of its segments, the others in that line, padded with the first.
    pub(super) others: [[Indices; MAX_SIDE]; 2],
}

impl Tile {
    /// Its height and width, if it is a rectangle.
    fn rectangle(&self) -> Option<[usize; 2]> {
        let [height, width] = self.lengths.map(|lengths| lengths.len());
        (height * width == self.cells.len()).then_some([height, width])
    }

    /// Whether the tiles that cross its first line cross its other lines too, in the same order.
    fn is_aligned(&self) -> bool {
        [ROWS, COLUMNS].into_iter().all(|way| {
            let others = &self.others[way][..self.lengths[way].len()];
            let is_shifted = |(shift, list): (usize, &Indices)| {
                list.iter().eq(others[0].iter().map(|index| index + shift))
            };
            others.iter().enumerate().all(is_shifted)
        })
    }
}

/// Full houses that cover the grid without overlap, and so cut every line into segments.
pub(super) struct Tiling {
    pub(super) tiles: Vec<Tile>,
    /// The height and width of the tiles, if they are equal rectangles that line up as boxes do.
    pub(super) rectangle: Option<[usize; 2]>,
}

impl Tiling {
    fn new(houses: &[CellSet]) -> Self {
        // Boxes on one diagonal share no line, so in this order the processor overlaps their work.
        let (side, across) = (houses.len(), houses.len().isqrt());
        let mut houses: Vec<(usize, CellSet)> = houses.iter().copied().enumerate().collect();
        houses
            .sort_by_cached_key(|(number, _)| (number + (across - 1) * (number / across)) % across);
        let mut tiles = vec![Tile::default(); side];
        // The line of each segment, and the segments of each line.
        let mut line_of = [ROWS, COLUMNS].map(|_| Vec::with_capacity(side * side));
        let mut in_line = [[Indices::default(); MAX_SIDE]; 2];
        for (tile, (_, house)) in tiles.iter_mut().zip(houses) {
            tile.cells = house.into();
            tile.first_segments = [ROWS, COLUMNS].map(|way| line_of[way].len() as u8);
            let mut numbers = [[None; MAX_SIDE]; 2];
            for &cell in &tile.cells.padded[..side] {
                let lines = [cell / side as u8, cell % side as u8].map(usize::from);
                for (way, line) in lines.into_iter().enumerate() {
                    let number = *numbers[way][line].get_or_insert_with(|| {
                        in_line[way][line].push(line_of[way].len() as u8);
                        line_of[way].push(line);
                        tile.lengths[way].push(0);
                        tile.lengths[way].len() - 1
                    });
                    tile.segment_of[way].push(number as u8);
                    tile.lengths[way].padded[number] += 1;
                }
            }
        }
        for tile in &mut tiles {
            for way in [ROWS, COLUMNS] {
                let lists = &mut tile.others[way][..tile.lengths[way].len()];
                for (own, others) in (usize::from(tile.first_segments[way])..).zip(lists) {
                    let in_line = in_line[way][line_of[way][own]].iter();
                    in_line
                        .filter(|&other| other != own)
                        .for_each(|other| others.push(other as u8));
                    let first = others.padded[0];
                    (others.len()..USUAL_OTHERS).for_each(|place| others.padded[place] = first);
                }
            }
        }
        let rectangle = tiles[0].rectangle();
        let is_box = |tile: &Tile| tile.rectangle() == rectangle && tile.is_aligned();
        let rectangle = rectangle.filter(|_| tiles.iter().all(is_box));
        Self { tiles, rectangle }
    }
}

/// Two houses that share two cells or more, of which the first is full. [Leftovers](leftovers) work
/// like the rests of two full houses.
pub(super) struct Crossing {
    /// The cells of each house that the other lacks.
    pub(super) rests: [Indices; 2],
    pub(super) are_both_full: bool,
}

pub(super) struct Tables {
    pub(super) layout: Layout,
    pub(super) tilings: Vec<Tiling>,
    /// The houses that sweeping the tilings does not cover, the full ones first.
    pub(super) loose: Vec<Indices>,
    /// The crossings that sweeping the tilings does not cover.
    pub(super) crossings: Vec<Crossing>,
    /// The sets of cells that, with the rows and columns, [rank the cells](super::choice) to guess in.
    pub(super) weighed: Vec<Indices>,
}

impl Tables {
    pub(super) fn new(layout: &Layout) -> Self {
        let Houses { lines, tilings, full, short } = Houses::of(layout);
        let loose_lines = if tilings.is_empty() { &lines[..] } else { &[] };
        let loose = loose_lines.iter().chain(&full).chain(&short);

        // Two lines share one cell at most, and sweeping a tiling already covers its crossings with
        // the lines. So the lines are crossed only with the houses outside the tilings.
        let (mut crossings, mut earlier) = (Vec::new(), Vec::new());
        for tiling in &tilings {
            // In a small grid, such as a 9×9 windoku, those of two tilings cost more than they save.
            let tiles = tiling.iter().filter(|_| layout.side() > 9);
            tiles.for_each(|&tile| add_crossings(&mut crossings, &earlier, tile));
            earlier.extend(tiling);
        }
        earlier.extend(&lines);
        for &house in full.iter().take(MOST_COMPARED) {
            add_crossings(&mut crossings, &earlier, house);
            earlier.push(house);
        }
        short.iter().for_each(|&house| add_crossings(&mut crossings, &earlier, house));

        // A guess in a diagonal or a leftover strikes more than one elsewhere. So a full house that
        // is in no tiling is weighed twice, and a leftover is weighed like a house.
        let weighed = tilings.iter().flatten().chain(&full).chain(&full).chain(&short);
        let mut weighed: Vec<Indices> = weighed.take(MOST_WEIGHED).map(|&set| set.into()).collect();
        if let (None, Some(regions)) = (layout.box_shape(), tilings.first()) {
            for pair in leftovers(regions, &lines) {
                crossings.push(Crossing { rests: pair.map(Indices::from), are_both_full: true });
                weighed.push((pair[0] | pair[1]).into());
            }
        }
        Self {
            layout: layout.clone(),
            tilings: tilings.iter().map(|tiling| Tiling::new(tiling)).collect(),
            loose: loose.map(|&house| house.into()).collect(),
            crossings,
            weighed,
        }
    }
}

/// Adds the crossings of `house` with each of `full`.
fn add_crossings(crossings: &mut Vec<Crossing>, full: &[CellSet], house: CellSet) {
    let crossed = full.iter().filter(|&&other| other.meets(house) && (other & house).len() >= 2);
    crossings.extend(crossed.take(MOST_CROSSINGS - crossings.len()).map(|&other| Crossing {
        rests: [(other - house).into(), (house - other).into()],
        are_both_full: house.len() == other.len(),
    }));
}

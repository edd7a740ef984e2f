//! Symmetry in where the givens stand.

use nonet_grid::Layout;

nonet_grid::named_enum! {
    /// A symmetry of the pattern that the givens make. It says nothing of their digits.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub enum Pattern {
        /// Any cells.
        #[default]
        None = "none",
        /// The same after a half turn, as in newspapers.
        Rotate180 = "rotate180",
        /// The same after a quarter turn.
        Rotate90 = "rotate90",
        /// The left mirrors the right.
        Mirror = "mirror",
        /// The top mirrors the bottom.
        Flip = "flip",
        /// Mirrored in the diagonal from the top left.
        Diagonal = "diagonal",
        /// Mirrored in the diagonal from the top right.
        Antidiagonal = "antidiagonal",
        /// All of the others at once.
        Dihedral = "dihedral",
    }
    parsed as "symmetry", "symmetries";
}

/// Cells that a pattern maps to each other, which are therefore given or blank together.
pub(crate) type Orbit = Vec<usize>;

impl Pattern {
    /// Whether the layout's own cells have this symmetry.
    pub(crate) fn fits(self, layout: &Layout) -> bool {
        layout.shape().is_none() || self.images(layout).flatten().all(|image| image.is_some())
    }

    /// The orbits, in the order of their first cells. A cell outside the grids is alone in its own.
    pub(crate) fn orbits(self, layout: &Layout) -> Vec<Orbit> {
        let images = self.images(layout).chain(std::iter::repeat(Vec::new()));
        let orbit = |(cell, images): (usize, Vec<Option<usize>>)| {
            let mut orbit: Orbit = images.into_iter().flatten().chain([cell]).collect();
            orbit.sort_unstable();
            orbit.dedup();
            (orbit[0] == cell).then_some(orbit)
        };
        (0..layout.cell_count()).zip(images).filter_map(orbit).collect()
    }

    /// For each cell of the grids, the cells that it is mapped to. `None` is a gap, or off the edge.
    fn images(self, layout: &Layout) -> impl Iterator<Item = Vec<Option<usize>>> {
        let (places, height, width) =
            (Vec::from_iter(layout.rectangle()), layout.height(), layout.width());
        (0..places.len()).filter_map(move |place| {
            places[place]?;
            let (row, column) = (place / width, place % width);
            let (row_back, column_back) = (height - 1 - row, width - 1 - column);
            let turns = [(row_back, column_back), (column, row_back), (column_back, row)];
            let mirrors =
                [(row, column_back), (row_back, column), (column, row), (column_back, row_back)];
            let images = match self {
                Self::None => Vec::new(),
                Self::Rotate180 => vec![turns[0]],
                Self::Rotate90 => turns.to_vec(),
                Self::Mirror => vec![mirrors[0]],
                Self::Flip => vec![mirrors[1]],
                Self::Diagonal => vec![mirrors[2]],
                Self::Antidiagonal => vec![mirrors[3]],
                Self::Dihedral => [&turns[..], &mirrors[..]].concat(),
            };
            let cell = |(row, column)| {
                (row < height && column < width).then(|| places[row * width + column])?
            };
            Some(images.into_iter().map(cell).collect())
        })
    }
}

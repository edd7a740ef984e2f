//! Symmetry in where the givens stand.

use nonet_grid::Layout;
use std::str::FromStr;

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
}

/// A word that names no [`Pattern`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a symmetry; the symmetries are {names}", names = Pattern::names())]
pub struct ParsePatternError(String);

/// Cells that a pattern maps to each other, which are therefore given or blank together.
pub(crate) type Orbit = Vec<usize>;

impl Pattern {
    fn names() -> String {
        Self::ALL.iter().map(|pattern| pattern.name()).collect::<Vec<_>>().join(", ")
    }

    /// The orbits, in the order of their first cells.
    pub(crate) fn orbits(self, layout: &Layout) -> Vec<Orbit> {
        let side = layout.side();
        let orbit = |cell: usize| {
            let (row, column) = (cell / side, cell % side);
            let (row_back, column_back) = (side - 1 - row, side - 1 - column);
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
            let mut orbit: Orbit = images.iter().map(|(row, column)| row * side + column).collect();
            orbit.push(cell);
            orbit.sort_unstable();
            orbit.dedup();
            (orbit[0] == cell).then_some(orbit)
        };
        (0..layout.cell_count()).filter_map(orbit).collect()
    }
}

impl FromStr for Pattern {
    type Err = ParsePatternError;

    fn from_str(text: &str) -> Result<Self, ParsePatternError> {
        Self::from_name(text).ok_or_else(|| ParsePatternError(text.to_owned()))
    }
}

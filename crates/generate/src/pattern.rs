//! Symmetry in where the givens stand.

use nonet_grid::Layout;
use std::{fmt, str::FromStr};

/// A symmetry of the pattern that the givens make. It says nothing of their digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// Any cells. Written `none`.
    #[default]
    None,
    /// The same after a half turn, as in newspapers. Written `rotate180`.
    Rotate180,
    /// The same after a quarter turn. Written `rotate90`.
    Rotate90,
    /// The left mirrors the right. Written `mirror`.
    Mirror,
    /// The top mirrors the bottom. Written `flip`.
    Flip,
    /// Mirrored in the diagonal from the top left. Written `diagonal`.
    Diagonal,
    /// Mirrored in the diagonal from the top right. Written `antidiagonal`.
    Antidiagonal,
    /// All of the others at once. Written `dihedral`.
    Dihedral,
}

/// A word that names no [`Pattern`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a symmetry; the symmetries are {names}", names = Pattern::names())]
pub struct ParsePatternError(String);

/// Cells that a pattern maps to each other, which are therefore given or blank together.
pub(crate) type Orbit = Vec<usize>;

impl Pattern {
    /// Every pattern.
    pub const ALL: &[Self] = &[
        Self::None,
        Self::Rotate180,
        Self::Rotate90,
        Self::Mirror,
        Self::Flip,
        Self::Diagonal,
        Self::Antidiagonal,
        Self::Dihedral,
    ];

    /// The word that it parses from and displays as.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
            Self::Antidiagonal => "antidiagonal",
            Self::Dihedral => "dihedral",
        }
    }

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

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Pattern {
    type Err = ParsePatternError;

    fn from_str(text: &str) -> Result<Self, ParsePatternError> {
        let named =
            Self::ALL.iter().find(|pattern| pattern.name().eq_ignore_ascii_case(text.trim()));
        named.copied().ok_or_else(|| ParsePatternError(text.to_owned()))
    }
}

use crate::{BoxShape, ConstraintKind, HouseKind, MAX_SIDE, Position, Rule, Shape};

/// Why a layout is impossible.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum LayoutError {
    #[error("the side is {0}, but must be from 1 to {MAX_SIDE}")]
    Side(usize),
    #[error("{0:?} is not a box shape; write HEIGHTxWIDTH, such as 2x3")]
    BoxSyntax(String),
    #[error("{shape} boxes do not tile a {grid} grid: their height and width must divide its own")]
    BoxesDoNotTile { shape: BoxShape, grid: BoxShape },
    #[error("{shape} boxes have more cells than the {side} digits of a {grid} grid")]
    BoxTooLarge { shape: BoxShape, side: usize, grid: BoxShape },
    #[error("{0:?} is not a shape; the shapes are {names}", names = Shape::names())]
    UnknownShape(String),
    #[error("the shape {0}")]
    Shape(String),
    #[error("the {rule} rule needs {need}")]
    Rule { rule: Rule, need: &'static str },
    #[error(
        "the puzzle's {0} constraints are too large: they would take a solver over 4 million steps to set up"
    )]
    TooLarge(ConstraintKind),
    #[error("regions take the place of boxes; give one or the other")]
    BoxesAndRegions,
    #[error("the regions cover {found} cells, but the grid has {expected}")]
    RegionCellCount { found: usize, expected: usize },
    #[error("the {kind} that starts at {first} has {size} cells, more than the side of {side}")]
    HouseTooLarge { kind: HouseKind, first: Position, size: usize, side: usize },
    #[error("an extra house names cell {cell}, but the cells are numbered below {cell_count}")]
    CellOutsideGrid { cell: usize, cell_count: usize },
    #[error("windoku needs a side that is a square, such as 4, 9 or 16, not {0}")]
    WindokuSide(usize),
    #[error("{0:?} is not a rule; the rules are {names}", names = Rule::names())]
    UnknownRule(String),
    #[error("disjoint-groups needs boxes that each hold every digit")]
    DisjointGroupsWithoutBoxes,
    #[error("the {kind} that starts at {first} {fault}")]
    Constraint { kind: ConstraintKind, first: Position, fault: String },
    #[error("the puzzle has a constraint of the type {0} with no cells")]
    EmptyConstraint(ConstraintKind),
}

//! Boxes, jigsaw pieces, windows and disjoint groups.

use super::board::Board;
use super::{Item, named, number};
use crate::Unreadable;
use crate::variants::draft::Draft;
use crate::variants::fault;
use nonet_grid::{BoxShape, Position, Rule};

pub(super) fn add(draft: &mut Draft, board: &Board, items: &[Item<'_>]) -> Result<(), Unreadable> {
    let has = |name: &str| named(items, name).next().is_some();
    let (shape, grid) = (&board.shape, board.shape.size());
    let stated =
        named(items, "RegionSize").last().map(|item| number(item[item.len() - 1])).transpose()?;
    let size = stated.unwrap_or(grid.height().max(grid.width()));
    // A prime side has no boxes there, where here it has boxes that are its rows.
    let boxes = shape.boxes_of(size).filter(|_| shape.has_houses() && !has("NoBoxes"));
    let mut has_regions = boxes.is_some();
    for item in named(items, "Jigsaw") {
        has_regions |= add_jigsaw(draft, item[item.len() - 1], size, !has_regions)?;
    }
    if !has_regions && has("RegionSumLine") {
        return Err(fault("a RegionSumLine needs boxes, or regions that cover the grid"));
    } else if draft.regions.is_none() && (has("NoBoxes") || stated.is_some()) {
        draft.boxes = Some(boxes.unwrap_or(BoxShape::new(1, 1)))
            .filter(|&own| own != draft.plain.default_boxes());
    }
    if (has("Windoku") || has("DisjointSets")) && grid.height() != grid.width() {
        return Err(fault("Windoku and DisjointSets need a square grid"));
    }
    // Our rules go by the grid and its boxes, and these by the size of a region.
    let window_size = stated.unwrap_or(shape.values().len());
    match shape.boxes_of(window_size).filter(|_| has("Windoku")) {
        Some(window) if window.height() == window.width() && window_size == grid.width() => {
            draft.rules.push(Rule::Windoku)
        }
        Some(window) => add_windows(draft, window)?,
        None => {}
    }
    match shape.boxes_of(size).filter(|_| has("DisjointSets")) {
        Some(_) if draft.boxes.is_none() && draft.regions.is_none() => {
            draft.rules.push(Rule::DisjointGroups)
        }
        Some(boxes) => add_groups(draft, boxes)?,
        None => {}
    }
    Ok(())
}

/// Adds the pieces as regions if that is `allowed` and they cover the grid, and says whether it
/// did. Otherwise they are extra houses. One piece may have another `size`, and holds the cells
/// left over.
fn add_jigsaw(
    draft: &mut Draft,
    labels: &str,
    size: usize,
    allowed: bool,
) -> Result<bool, Unreadable> {
    let (expected, labels) = (draft.plain.grid_cell_count(), labels.as_bytes());
    if labels.len() != expected {
        return Err(fault(format!("the Jigsaw has {} cells, expected {expected}", labels.len())));
    }
    let mut cells: Vec<(u8, Position)> = labels.iter().copied().zip(draft.cells()).collect();
    cells.sort_by_cached_key(|&(label, _)| usize::from(label));
    let (pieces, others): (Vec<_>, Vec<_>) =
        cells.chunk_by(|a, b| a.0 == b.0).partition(|piece| piece.len() == size);
    if let [_, piece, ..] = others[..] {
        let (first, found) = (piece[0].1, piece.len());
        return Err(fault(format!(
            "the Jigsaw piece at {first} has {found} cells, expected {size}"
        )));
    }
    if allowed && others.is_empty() {
        draft.regions = Some(labels.iter().map(|&label| label.into()).collect());
        return Ok(true);
    }
    for piece in pieces {
        draft.add_house(&piece.iter().map(|&(_, cell)| cell).collect::<Vec<_>>())?;
    }
    Ok(false)
}

/// Adds windows of this `shape`, one cell in from the edge and one cell apart.
fn add_windows(draft: &mut Draft, shape: BoxShape) -> Result<(), Unreadable> {
    let side = draft.plain.width();
    let starts = |length: usize| (1..side.saturating_sub(length)).step_by(length + 1);
    for top in starts(shape.height()) {
        for left in starts(shape.width()) {
            draft.add_house(&Vec::from_iter(shape.cells_from(Position::new(top, left))))?;
        }
    }
    Ok(())
}

/// Adds a house for each place in a box of this `shape`.
fn add_groups(draft: &mut Draft, shape: BoxShape) -> Result<(), Unreadable> {
    let place = |cell: &Position| {
        cell.row() % shape.height() * shape.width() + cell.column() % shape.width()
    };
    let mut cells = draft.cells();
    cells.sort_by_cached_key(place);
    cells.chunk_by(|a, b| place(a) == place(b)).try_for_each(|group| draft.add_house(group))
}

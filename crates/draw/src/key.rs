//! The rules in words, for players.

use nonet_grid::{HouseKind, Layout, Mark};

/// A rule's name, and what it asks.
pub(crate) type Explained = (&'static str, &'static str);

pub(crate) const LETTERS: Explained = (
    "letters",
    "Cells with the same small letter belong to one region, cage or clone. A number gives their order.",
);

const OVERLAPPING: Explained = (
    "overlapping",
    "Each of the overlapping grids is a puzzle of its own. Where they meet, they share their cells.",
);

const DISJOINT_GROUPS: Explained =
    ("disjoint groups", "Cells with the same place in their boxes differ.");

/// Every rule of `layout` beyond rows, columns and boxes.
pub(crate) fn rules(layout: &Layout) -> Vec<Explained> {
    let mut rules: Vec<_> =
        layout.houses().iter().filter_map(|house| of_house(house.kind())).collect();
    rules.dedup();
    rules.extend((layout.grids().len() > 1).then_some(OVERLAPPING));
    rules.extend(layout.constraint_kinds().iter().map(|&kind| (kind.name(), kind.meaning())));
    rules
}

/// The rules that a drawing cannot show: those that hold everywhere, and those that have no shape.
pub(crate) fn unseen_rules(layout: &Layout) -> Vec<String> {
    let has_groups = layout.houses().iter().any(|house| house.kind() == HouseKind::DisjointGroup);
    let kinds = layout.rules().iter().filter_map(|rule| rule.constraint_kind());
    let names =
        has_groups.then_some(DISJOINT_GROUPS.0).into_iter().chain(kinds.map(|kind| kind.name()));
    let mut rules = Vec::from_iter(names.map(str::to_owned));
    let values = [layout.value(1), layout.value(layout.side() as u8)];
    let length = layout.grid_size().height().max(layout.grid_size().width());
    rules.extend(
        (values != [1, length as i64]).then(|| format!("digits {}–{}", values[0], values[1])),
    );
    // Where grids share more than a corner, their outline does not show where each one is.
    let (grids, size) = (layout.grids(), layout.grid_size());
    let all_cells = grids.len() * size.height() * size.width();
    rules.extend((8 * layout.grid_cell_count() < 7 * all_cells).then(|| {
        let starts = Vec::from_iter(grids.iter().map(ToString::to_string));
        format!("{size} grids start at {}", starts.join(" "))
    }));
    rules.extend((layout.line_count() == 0).then(|| "rows and columns may repeat".to_owned()));
    for mark in layout.constraints().iter().flat_map(|constraint| constraint.marks(layout)) {
        match mark {
            Mark::Caption(text) if !rules.contains(&text) => rules.push(text),
            _ => {}
        }
    }
    rules
}

fn of_house(kind: HouseKind) -> Option<Explained> {
    Some(match kind {
        HouseKind::Row | HouseKind::Column | HouseKind::Box => return None,
        HouseKind::Region => ("jigsaw", "The regions within thick lines take the place of boxes."),
        HouseKind::Diagonal => ("diagonal", "No digit repeats on a marked diagonal."),
        HouseKind::Window => ("windoku", "No digit repeats in a shaded square."),
        HouseKind::DisjointGroup => DISJOINT_GROUPS,
        HouseKind::Extra => ("extra region", "No digit repeats in a coloured region."),
    })
}

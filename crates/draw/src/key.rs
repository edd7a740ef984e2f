//! The rules in words, for players.

use crate::layers::Digits;
use nonet_grid::{HouseKind, Layout, Rule, Shape};

/// A rule's name, and what it asks.
pub(crate) type Explained = (&'static str, &'static str);

pub(crate) const LETTERS: Explained = (
    "small letters",
    "Cells or outlines with the same small letter belong together. A number after it gives their order.",
);

pub(crate) const CAPITALS: Explained = (
    "capitals",
    "A capital letter on a line or in a corner stands for the text beside the puzzle.",
);

pub(crate) const NESTED: Explained = (
    "framed labels",
    "Where outlines overlap, a label in a frame belongs to the outline with the same colour and dashes.",
);

pub(crate) const WORDS: Explained = (
    "clues in words",
    "A clue that the grid cannot show is stated beside it. r2c3 is the cell in row 2 and column 3, and “r1c1 to r1c4” is a straight run of cells. Cells are listed in order, from any bulb, dot or outside clue.",
);

const OVERLAPPING: Explained = (
    "overlapping",
    "Each of the overlapping grids is a puzzle of its own. Where they meet, they share their cells.",
);

const DISJOINT_GROUPS: &str = "disjoint groups";

/// The size of a puzzle, and the rule that its others add to.
pub(crate) fn basic_rule(digits: &Digits<'_>) -> (String, String) {
    let layout = digits.puzzle.layout();
    let symbols = Vec::from_iter((1..=layout.side()).map(|digit| digits.symbol(digit as u8)));
    let (first, last) = (&symbols[0], &symbols[symbols.len() - 1]);
    let choice = match symbols
        .iter()
        .zip(1..=u8::MAX)
        .all(|(symbol, digit)| *symbol == layout.value(digit).to_string())
    {
        true => {
            format!("a {} from {first} to {last}", if last.len() > 1 { "number" } else { "digit" })
        }
        false => format!("one of {}", symbols.join(" ")),
    };
    let has =
        |kind| layout.houses().iter().any(|house| house.kind() == kind && house.cells().len() > 1);
    let repeats = match (layout.line_count() > 0, has(HouseKind::Region), has(HouseKind::Box)) {
        (true, true, _) => "None may repeat in a row, a column or a region.",
        (true, _, true) => "None may repeat in a row, a column or a box.",
        (true, ..) => "None may repeat in a row or a column.",
        (false, ..) => "They may repeat in rows and columns.",
    };
    let size = layout.grid_size();
    let jigsaw = if has(HouseKind::Region) { " jigsaw" } else { "" };
    let range = unusual_digits(layout).map(|range| format!(", {range}")).unwrap_or_default();
    let shape =
        layout.shape().and_then(Shape::name).map(|name| format!(" {name}")).unwrap_or_default();
    let name = format!("{}×{}{jigsaw}{shape}{range}", size.height(), size.width());
    (name, format!("Fill each empty cell with {choice}. {repeats}"))
}

pub(crate) const PENCIL_MARKS: Explained =
    ("pencil marks", "A cell with small digits holds one of them.");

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
        has_groups.then_some(DISJOINT_GROUPS).into_iter().chain(kinds.map(|kind| kind.name()));
    let mut rules = Vec::from_iter(names.map(str::to_owned));
    rules.extend(unusual_digits(layout));
    // Where grids share more than a corner, their outline does not show where each one is.
    let (grids, size) = (layout.grids(), layout.grid_size());
    let all_cells = grids.len() * size.height() * size.width();
    rules.extend((8 * layout.grid_cell_count() < 7 * all_cells).then(|| {
        let starts = Vec::from_iter(grids.iter().map(ToString::to_string));
        format!("{size} grids start at {}", starts.join(" "))
    }));
    rules.extend((layout.line_count() == 0).then(|| "rows and columns may repeat".to_owned()));
    rules
}

/// The range of its digits, unless that is from 1 to the length of a row.
fn unusual_digits(layout: &Layout) -> Option<String> {
    let values = [layout.value(1), layout.value(layout.side() as u8)];
    let length = layout.grid_size().height().max(layout.grid_size().width());
    (values != [1, length as i64]).then(|| format!("digits {}–{}", values[0], values[1]))
}

fn of_house(kind: HouseKind) -> Option<Explained> {
    Some(match kind {
        HouseKind::Row | HouseKind::Column | HouseKind::Box => return None,
        HouseKind::Region => ("jigsaw", "The regions within thick lines take the place of boxes."),
        HouseKind::Diagonal => ("diagonal", "No digit repeats on a marked diagonal."),
        HouseKind::Window => ("windoku", Rule::Windoku.meaning()),
        HouseKind::DisjointGroup => (DISJOINT_GROUPS, Rule::DisjointGroups.meaning()),
        HouseKind::Extra => ("extra region", "No digit repeats in a coloured region."),
    })
}

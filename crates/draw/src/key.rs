//! The rules in words, for players.

use nonet_grid::{ConstraintKind, HouseKind, Layout};

/// A rule's name, and what it asks.
pub(crate) type Explained = (&'static str, &'static str);

pub(crate) const LETTERS: Explained = (
    "letters",
    "Cells with the same small letter belong to one region, cage or clone. A number gives their order.",
);

const DISJOINT_GROUPS: Explained =
    ("disjoint groups", "Cells with the same place in their boxes differ.");

/// Every rule of `layout` beyond rows, columns and boxes.
pub(crate) fn rules(layout: &Layout) -> Vec<Explained> {
    let mut rules: Vec<_> =
        layout.houses().iter().filter_map(|house| of_house(house.kind())).collect();
    rules.dedup();
    rules.extend(layout.constraint_kinds().iter().map(|&kind| (kind.name(), meaning(kind))));
    rules
}

/// The names of the rules that a drawing cannot show, because they hold everywhere.
pub(crate) fn unseen_rules(layout: &Layout) -> Vec<&'static str> {
    let has_groups = layout.houses().iter().any(|house| house.kind() == HouseKind::DisjointGroup);
    let kinds = layout.rules().iter().filter_map(|rule| rule.constraint_kind());
    has_groups
        .then_some(DISJOINT_GROUPS.0)
        .into_iter()
        .chain(kinds.map(|kind| kind.name()))
        .collect()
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

pub(crate) fn meaning(kind: ConstraintKind) -> &'static str {
    use ConstraintKind::*;
    match kind {
        Cage => {
            "The digits within a dashed outline differ, and add up to its number if it has one."
        }
        Thermometer => "Digits rise from the grey bulb.",
        Arrow => "The digits along an arrow add up to the number in its circle. They may repeat.",
        LittleKiller => "A number with an arrow is the sum of that diagonal. Digits may repeat.",
        Sandwich => {
            "A number beside a row or column is the sum of the digits between its lowest and highest."
        }
        RegionSum => "A dashed blue line has the same sum each time that it passes through a box.",
        WhiteDot => "Digits joined by a white dot differ by 1, or by the number on it.",
        BlackDot => {
            "Of two digits joined by a black dot, one is 2, or its number, times the other."
        }
        Xv => "Digits joined by an X add up to 10, and by a V to 5.",
        GreaterThan => "A sign between two cells points at the lower digit.",
        Minimum => "A cell with arrows pointing in is lower than the cells that they come from.",
        Maximum => "A cell with arrows pointing out is higher than the cells that they point at.",
        Whisper => "Neighbours on a green line differ by at least 5, or by the number on it.",
        Renban => "A wide purple line holds consecutive digits, in any order.",
        Between => "The digits on an orange line lie strictly between those in its two circles.",
        Palindrome => "A line of grey dots reads the same from both ends.",
        Clone => "Cells with the same small letter and number hold the same digit.",
        Quadruple => "The digits in a small circle are among those of the four cells round it.",
        Odd => "A grey circle holds an odd digit.",
        Even => "A grey square holds an even digit.",
        AntiKnight => "Cells a chess knight's move apart differ.",
        AntiKing => "Cells that touch, even at a corner, differ.",
        NonConsecutive => "Side-by-side digits never differ by 1.",
        NegativeWhite => "Side-by-side digits without a dot never differ by 1.",
        NegativeBlack => "Side-by-side digits without a dot never fit a black dot's rule.",
        NegativeXv => "Side-by-side digits without an X or a V never add up to 10 or 5.",
    }
}

//! The forms of input that the probe tries, the likeliest first.

use crate::bench::outside::command::Template;
use crate::bench::outside::habits::{Arrangement, Digits, Habits, Header, Settings, Via};
use nonet_grid::Layout;
use std::collections::HashSet;
use std::iter;

const COMMON: [(Arrangement, char); 6] = [
    (Arrangement::Line, '.'),
    (Arrangement::Line, '0'),
    (Arrangement::SpacedGrid, '0'),
    (Arrangement::Grid, '0'),
    (Arrangement::Grid, '.'),
    (Arrangement::SpacedGrid, '.'),
];

const RARER: [(Arrangement, char); 6] = [
    (Arrangement::SpacedLine, '0'),
    (Arrangement::CommaGrid, '0'),
    (Arrangement::CommaLine, '0'),
    (Arrangement::Json, '0'),
    (Arrangement::TitledGrid, '0'),
    (Arrangement::SpacedLine, '.'),
];

const RARE_BLANKS: [char; 7] = ['_', '-', 'x', '*', '?', 'X', ' '];

/// Rare forms are tried on only so many layouts, to keep a failing probe short.
const LAYOUTS_FOR_RARE_FORMS: usize = 2;

/// A form of input, and the puzzle to send in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct TestInput {
    pub(super) habits: Habits,
    /// An index among the layouts.
    pub(super) layout: usize,
    pub(super) example: u64,
}

/// The forms to try with `command`, in order.
pub(super) fn test_inputs(
    command: &str,
    layouts: &[&Layout],
    overrides: &Settings,
) -> Vec<TestInput> {
    let template = Template::new(command);
    let (via, literal) = (template.via, template.via_if_literal());
    let (all, few) = (layouts.len(), LAYOUTS_FOR_RARE_FORMS);
    let with_header = if via == Via::Argument { 0 } else { few };
    let arrangements = [Arrangement::Line, Arrangement::Grid, Arrangement::SpacedGrid];
    let rare_blanks =
        arrangements.map(|arrangement| RARE_BLANKS.map(|blank| (arrangement, blank))).concat();
    // A program may fail on one puzzle by chance, so the common forms are tried with several.
    let table = [
        // Forms, via, header, examples, how many layouts.
        (&COMMON[..1], literal, Header::None, 0..3, all),
        (&COMMON, via, Header::None, 0..1, all),
        (&RARER, via, Header::None, 0..1, few),
        (&COMMON, via, Header::Count, 0..1, with_header),
        (&COMMON, via, Header::Side, 0..1, with_header),
        (&COMMON, via, Header::None, 1..2, few),
        (&COMMON, literal, Header::None, 0..1, few),
        (&rare_blanks, via, Header::None, 0..1, few),
    ];
    let mut list = Vec::new();
    for (forms, via, header, examples, layout_count) in table {
        for (example, &(arrangement, blank)) in
            examples.flat_map(|number| iter::repeat(number).zip(forms))
        {
            let form = Habits { via, header, arrangement, blank, ..Habits::PLAIN };
            for (place, layout) in layouts.iter().enumerate().take(layout_count) {
                let each = with_each_alphabet(form, layout.side(), overrides);
                list.extend(each.map(|habits| TestInput { habits, layout: place, example }));
            }
        }
    }
    let mut seen = HashSet::new();
    list.retain(|input| seen.insert(*input));
    list
}

/// The form with each way to write the digits of this side that leaves its blank distinct.
pub(super) fn with_each_alphabet(
    form: Habits,
    side: usize,
    overrides: &Settings,
) -> impl Iterator<Item = Habits> {
    let is_packed =
        matches!(form.arrangement, Arrangement::Line | Arrangement::Grid | Arrangement::TitledGrid);
    let alphabets: &[Digits] = match side {
        ..=9 => &[Digits::Standard],
        _ if is_packed => &[Digits::Standard, Digits::FromZero, Digits::Letters],
        _ => &[Digits::Numbers, Digits::Standard, Digits::FromZero, Digits::Letters],
    };
    let each =
        alphabets.iter().map(move |&digits| Habits { digits, ..form }.overridden_by(overrides));
    each.filter(move |habits| {
        habits.alphabet(side).is_none_or(|alphabet| alphabet.digit(habits.blank).is_none())
    })
}

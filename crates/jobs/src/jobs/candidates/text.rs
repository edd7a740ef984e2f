//! Candidates as a line of pencil marks, and as a grid.

use super::{Found, each_in};
use nonet::formats::write_framed;
use nonet::grid::{Alphabet, BoxShape, DigitSet, Layout};
use std::io::{self, Write};

/// What follows a digit in a grid, and what it means.
const UNIQUE: (char, &str) = ('*', "would make the puzzle unique");
const UNDECIDED: (char, &str) = ('?', "is undecided");

/// How each digit is written, after a dot for none.
fn symbols(layout: &Layout, alphabet: Option<&Alphabet>) -> Vec<String> {
    let digits =
        DigitSet::up_to(layout.side()).iter().map(|digit| layout.digit_text(digit, alphabet));
    [".".to_owned()].into_iter().chain(digits).collect()
}

/// A place for each digit of each cell, as pencil marks are read. Where digits take several
/// characters, it lists those of each cell instead, with commas between them and spaces between cells.
pub(super) fn pencil_marks(found: &Found<'_>) -> String {
    let (side, sets) = (found.layout.side(), &found.possible);
    let alphabet = Alphabet::standard(side).filter(|_| found.layout.shape().is_none());
    let last = found.layout.value(side as u8);
    if alphabet.is_none() && last > 9 {
        let symbols = symbols(found.layout, None);
        let listed = |digits: &DigitSet| {
            Vec::from_iter(digits.iter().map(|digit| symbols[usize::from(digit)].as_str()))
                .join(",")
        };
        return Vec::from_iter(sets.iter().map(listed)).join(" ");
    }
    let mut line = vec![b'.'; side * sets.len()];
    for (cell, digit) in each_in(sets) {
        line[cell * side + usize::from(digit) - 1] = match &alphabet {
            Some(alphabet) => alphabet.symbol(digit) as u8,
            None => b'0' + found.layout.value(digit) as u8,
        };
    }
    String::from_utf8(line).expect("the standard symbols are ASCII")
}

/// The pencil marks, and after a `#` any candidates that stand out.
pub(super) fn write_line(
    found: &Found<'_>,
    _: Option<&Alphabet>,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    out.extend_from_slice(pencil_marks(found).as_bytes());
    let undecided = Some(&found.undecided).filter(|_| found.is_cut_short);
    for (name, sets) in [("unique", found.unique.as_ref()), ("undecided", undecided)] {
        let Some(sets) = sets else { continue };
        let symbols = symbols(found.layout, Alphabet::standard(found.layout.side()).as_ref());
        write!(out, " # {name}:")?;
        for (cell, digit) in each_in(sets) {
            write!(out, " {}={}", found.layout.position(cell), symbols[usize::from(digit)])?;
        }
    }
    writeln!(out)
}

/// The candidates in their cells' places, with a frame round each box and a key to any signs.
pub(super) fn write_grid(
    found: &Found<'_>,
    alphabet: Option<&Alphabet>,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let (layout, symbols) = (found.layout, symbols(found.layout, alphabet));
    let signs =
        [(UNIQUE, found.unique.as_deref().unwrap_or_default()), (UNDECIDED, &found.undecided)];
    let between = if symbols.iter().all(|symbol| symbol.len() == 1) { "" } else { "," };
    // One string holds the text of every cell, since a string for each would cost more than the search.
    let (mut all, mut spans) = (String::new(), Vec::with_capacity(layout.cell_count()));
    for (cell, digits) in found.possible.iter().enumerate() {
        let start = all.len();
        for digit in *digits {
            all.push_str(if all.len() == start { "" } else { between });
            all.push_str(&symbols[usize::from(digit)]);
            let has = |sets: &[DigitSet]| sets.get(cell).is_some_and(|set| set.contains(digit));
            all.extend(signs.iter().filter(|(_, sets)| has(sets)).map(|((sign, _), _)| sign));
        }
        spans.push(start..all.len());
    }
    let text_of = |cell: usize| &all[spans[cell].clone()];
    let texts = Vec::from_iter(layout.rectangle().map(|cell| cell.map_or("", text_of)));
    let width = texts.iter().map(|text| text.len()).max().unwrap_or(0);
    let (rows, columns) = (layout.height(), layout.width());
    let is_framed = |boxes: &BoxShape| {
        boxes.height().min(boxes.width()) > 1
            && rows % boxes.height() == 0
            && columns % boxes.width() == 0
    };
    let boxes = layout.box_shape().filter(is_framed).unwrap_or(BoxShape::new(rows, columns));
    write_framed(out, [rows, columns], boxes, width, |cell, place| {
        place[width - texts[cell].len()..].copy_from_slice(texts[cell].as_bytes());
    });
    for outside in layout.grid_cell_count()..layout.cell_count() {
        writeln!(out, "{}: {}", layout.position(outside), text_of(outside))?;
    }
    for ((sign, meaning), _) in signs.iter().filter(|(_, sets)| each_in(sets).next().is_some()) {
        writeln!(out, "# A digit before a {sign} {meaning}")?;
    }
    if found.unique.as_deref().is_some_and(|unique| each_in(unique).next().is_none())
        && !found.is_cut_short
    {
        let note = match found.possible.iter().any(|digits| digits.has_several()) {
            true => "No one digit would make the puzzle unique",
            false => "The puzzle is unique already",
        };
        writeln!(out, "# {note}")?;
    }
    writeln!(out)
}

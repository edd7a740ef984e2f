//! A grid as a boxed drawing.

use super::spelling::{Spelling, numeral};
use nonet_grid::{BoxShape, DigitSet, Layout};

/// Whether a drawing can show `marks`: it needs a numeral for each, and at least one in each cell.
pub(super) fn can_show(side: usize, marks: &[DigitSet]) -> bool {
    (4..=9).contains(&side) && marks.iter().all(|set| !set.is_empty())
}

/// Draws the cells, or each cell's candidates if there are `marks`. Regions get the frame alone.
pub(super) fn draw(
    out: &mut Vec<u8>,
    layout: &Layout,
    cells: &[u8],
    marks: Option<&[DigitSet]>,
    spelling: Spelling<'_>,
) {
    let (side, blank) = (layout.side(), spelling.decimal_blank());
    let spell = |out: &mut Vec<u8>, cell: usize| match marks {
        Some(marks) => marks[cell].iter().for_each(|digit| spelling.digit(out, digit)),
        None => spelling.digit(out, cells[cell]),
    };
    let width = match (spelling, marks) {
        (Spelling::Numbers, _) => side.to_string().len(),
        (Spelling::FromZero(_), _) => side.to_string().len().max(2),
        (_, Some(marks)) => marks.iter().map(|set| set.len()).max().unwrap_or(1),
        (_, None) => 1,
    };
    let (boxes, mut word) = (layout.box_shape().unwrap_or(BoxShape::new(side, side)), Vec::new());
    write_framed(out, [side, side], boxes, width, |cell, place| match (marks, blank) {
        (None, Some(blank)) => place[0] = numeral(cells[cell], blank),
        _ => {
            word.clear();
            spell(&mut word, cell);
            // A number that is too large for the grid must not run into the frame.
            word.truncate(width);
            place[width - word.len()..].copy_from_slice(&word);
        }
    });
    out.push(b'\n');
}

/// Appends a grid of so many `rows` and `columns`, with a frame round each of the `boxes`, which must
/// tile it. `fill` gets each cell's number in reading order, and `width` spaces to write its text over.
#[inline]
pub fn write_framed(
    out: &mut Vec<u8>,
    [rows, columns]: [usize; 2],
    boxes: BoxShape,
    width: usize,
    mut fill: impl FnMut(usize, &mut [u8]),
) {
    let (stacks, stack_width) = (columns / boxes.width(), boxes.width() * (width + 1) + 2);
    let line_width = stacks * stack_width + 2;
    let start = out.len();

    // The frame comes first, made of copies of its first two lines. Then the cells go into it.
    for [corner, filler] in [*b"+-", *b"| "] {
        for _ in 0..stacks {
            out.push(corner);
            out.resize(out.len() + stack_width - 1, filler);
        }
        out.extend([corner, b'\n']);
    }
    (1..boxes.height())
        .for_each(|_| out.extend_from_within(start + line_width..start + 2 * line_width));
    let band = start..out.len();
    (1..rows / boxes.height()).for_each(|_| out.extend_from_within(band.clone()));
    out.extend_from_within(start..start + line_width);

    let mut cell = 0;
    for band in out[start..].chunks_exact_mut(band.len()) {
        for line in band[line_width..].chunks_exact_mut(line_width) {
            for stack in line.chunks_exact_mut(stack_width) {
                for place in stack[2..].chunks_exact_mut(width + 1) {
                    fill(cell, &mut place[..width]);
                    cell += 1;
                }
            }
        }
    }
}

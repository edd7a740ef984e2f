//! A grid as a boxed drawing.

use super::spelling::Spelling;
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
    let side = layout.side();
    let spell = |out: &mut Vec<u8>, cell: usize| match marks {
        Some(marks) => marks[cell].iter().for_each(|digit| spelling.digit(out, digit)),
        None => spelling.digit(out, cells[cell]),
    };
    let width = match (spelling, marks) {
        (Spelling::Numbers, _) => side.to_string().len(),
        (_, Some(marks)) => marks.iter().map(|set| set.len()).max().unwrap_or(1),
        (_, None) => 1,
    };
    let shape = layout.box_shape().unwrap_or(BoxShape::new(side, side));
    let segment = format!("+{}", "-".repeat(shape.width() * (width + 1) + 1));
    let border = segment.repeat(side / shape.width()) + "+\n";

    out.extend_from_slice(border.as_bytes());
    for row in 0..side {
        for stack in (row * side..(row + 1) * side).step_by(shape.width()) {
            out.extend_from_slice(b"| ");
            for cell in stack..stack + shape.width() {
                let start = out.len();
                spell(out, cell);
                while out.len() < start + width {
                    out.insert(start, b' ');
                }
                out.push(b' ');
            }
        }
        out.extend_from_slice(b"|\n");
        if (row + 1) % shape.height() == 0 {
            out.extend_from_slice(border.as_bytes());
        }
    }
    out.push(b'\n');
}

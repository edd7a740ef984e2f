//! Grids that have a [shape](nonet_grid::Shape), in the formats with no columns. Each holds the
//! rectangle round the grids, and leaves out any cells outside them.

use super::Format;
use super::spelling::number;
use crate::Losses;
use crate::read::overlapping;
use nonet_grid::Layout;

pub(super) fn write(out: &mut Vec<u8>, layout: &Layout, cells: &[u8], format: Format) -> Losses {
    match format {
        Format::Grid => draw(out, layout, cells),
        _ => {
            line(
                out,
                layout,
                layout.rectangle(),
                cells,
                matches!(format, Format::Numbers | Format::Satdoku),
            );
            out.push(b'\n');
        }
    }
    Losses::of_layout(layout).without(Losses::SHAPE.when(overlapping::is_evident(layout, cells)))
}

/// Appends the digit at each of the `places`: a numeral, with a dot for a blank or a gap; or if it
/// is `in_numbers` or must be, a number and a comma, with 0 for those. Where 0 is a digit, a blank
/// stays a dot.
pub(super) fn line(
    out: &mut Vec<u8>,
    layout: &Layout,
    places: impl Iterator<Item = Option<usize>>,
    cells: &[u8],
    in_numbers: bool,
) {
    let (offset, in_numbers) =
        (layout.value(0), in_numbers || layout.value(layout.side() as u8) > 9);
    for (place, cell) in places.enumerate() {
        out.extend((in_numbers && place > 0).then_some(b','));
        match cell.map(|cell| cells[cell]) {
            Some(digit @ 1..) => number(out, (i64::from(digit) + offset) as u8),
            Some(0) if offset < 0 => out.push(b'.'),
            _ => out.push(if in_numbers { b'0' } else { b'.' }),
        }
    }
}

/// A row a line, with spaces in the gaps and a wider space between boxes.
fn draw(out: &mut Vec<u8>, layout: &Layout, cells: &[u8]) {
    let width = layout.value(layout.side() as u8).to_string().len();
    let box_width = layout.box_shape().map(|shape| shape.width()).filter(|&width| width > 1);
    for row in Vec::from_iter(layout.rectangle()).chunks(layout.width()) {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let text = match cell.map(|cell| cells[cell]) {
                None => String::new(),
                Some(0) => ".".to_owned(),
                Some(digit) => layout.value(digit).to_string(),
            };
            let gap = usize::from(column > 0)
                * (1 + usize::from(box_width.is_some_and(|n| column % n == 0)));
            line += &format!("{text:>0$}", gap + width);
        }
        out.extend(line.trim_end().bytes().chain(*b"\n"));
    }
    out.push(b'\n');
}

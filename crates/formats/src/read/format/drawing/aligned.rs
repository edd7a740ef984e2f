//! Rows whose blanks are spaces, so that a cell is known only by its place between the bars.

use crate::read::text::is_bar;

/// The cells of each of `rows`, and how many stand between two bars. The rows must make exactly one
/// grid, since only their number says how many cells a row has.
pub(crate) fn split<'a>(rows: &[&'a str]) -> Option<(Vec<Vec<&'a str>>, usize)> {
    let side = Some(rows.len()).filter(|side| (4..=nonet_grid::MAX_SIDE).contains(side))?;
    let is_framed = rows.iter().all(|row| row.trim_start().starts_with(is_bar));
    let stacks_of = |row: &'a str| -> Vec<&'a str> {
        let inner = row.trim().strip_prefix(is_bar).filter(|_| is_framed);
        let stacks = inner.unwrap_or(row).split(is_bar);
        stacks.filter(|stack| !is_framed || !stack.is_empty()).collect()
    };
    let first = stacks_of(rows[0]);
    let per_stack = Some(side / first.len()).filter(|count| count * first.len() == side)?;
    let width = first[usize::from(first.len() > 2)].len();
    // Where each column's cells stand. They must all start or all end at the same place.
    let mut places: Vec<Option<std::ops::Range<usize>>> = vec![None; side];
    let mut grid = vec![vec![""; side]; side];

    for (row, cells) in rows.iter().zip(&mut grid) {
        let stacks = stacks_of(row);
        if stacks.len() != first.len() {
            return None;
        }
        for (number, &stack) in stacks.iter().enumerate() {
            if per_stack == 1 {
                cells[number] = Some(stack.trim()).filter(|cell| !cell.contains(' '))?;
                continue;
            }
            // With no frame, the first stack is measured back from its bar, and the last may be
            // short.
            let is_open = !is_framed && first.len() > 1;
            let is_last = is_open && number + 1 == stacks.len();
            let shift = width as isize - stack.len() as isize;
            let shift = if is_open && number == 0 { shift } else { 0 };
            if shift == 0 && !is_last && stack.len() != width {
                return None;
            }
            for (start, cell) in cells_of(stack, width, per_stack)? {
                let start = start.checked_add_signed(shift)?;
                let slot = Some((2 * start + cell.len()) * per_stack / (2 * width));
                let column = number * per_stack + slot.filter(|&slot| slot < per_stack)?;
                let place = places[column].get_or_insert(start..start + cell.len());
                let is_aligned = place.start == start || place.end == start + cell.len();
                let is_digit = cell.len() == 1 || cell.parse().is_ok_and(|n: usize| n <= side);
                if !is_aligned || !is_digit || !cells[column].is_empty() {
                    return None;
                }
                cells[column] = cell;
            }
        }
    }
    Some((grid, per_stack))
}

/// The cells in one stack of a row, each with its offset.
fn cells_of(stack: &str, width: usize, per_stack: usize) -> Option<Vec<(usize, &str)>> {
    if width == per_stack {
        return Some(stack.match_indices(|c| c != ' ').collect());
    }
    let mut at = 0;
    let words = stack.split(' ').map(|word| {
        at += word.len() + 1;
        (at - word.len() - 1, word)
    });
    (width + 1 >= 2 * per_stack).then(|| words.filter(|(_, word)| !word.is_empty()).collect())
}

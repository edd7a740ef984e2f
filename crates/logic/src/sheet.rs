//! Draws a grid whose cells hold any text, such as their candidates.

use nonet_grid::Layout;

/// Labels the rows and columns, and rules off the boxes. The last line has no line break.
pub(crate) fn draw(layout: &Layout, text_of: impl Fn(usize) -> String) -> String {
    let cells = Vec::from_iter(layout.rectangle().map(|cell| cell.map_or(String::new(), &text_of)));
    let (height, width) = (layout.height(), layout.width());
    let (top, left) = layout.grids().iter().fold((usize::MAX, usize::MAX), |(top, left), first| {
        (top.min(first.row()), left.min(first.column()))
    });
    let (box_height, box_width) =
        layout.box_shape().map_or((height, width), |shape| (shape.height(), shape.width()));
    let headings: Vec<String> = (1..=width).map(|column| format!("c{}", left + column)).collect();
    let widths: Vec<usize> = (0..width)
        .map(|column| cells[column..].iter().step_by(width).map(String::len))
        .zip(&headings)
        .map(|(lengths, heading)| lengths.fold(heading.len(), usize::max))
        .collect();

    let margin = format!("r{}", top + height).len();
    let line = |label: &str, texts: &[String], edge: char| {
        let padded: Vec<String> =
            texts.iter().zip(&widths).map(|(text, &width)| format!("{text:width$}")).collect();
        let stacks: String =
            padded.chunks(box_width).map(|stack| format!(" {} {edge}", stack.join(" "))).collect();
        format!("{label:margin$} {edge}{stacks}").trim_end().to_owned()
    };
    let dashes = |stack: &[usize]| "-".repeat(stack.iter().sum::<usize>() + stack.len() + 1) + "+";
    let rule =
        format!("{:margin$} +{}", "", widths.chunks(box_width).map(dashes).collect::<String>());

    let mut lines = vec![line("", &headings, ' '), rule.clone()];
    for (texts, row) in cells.chunks(width).zip(1usize..) {
        lines.push(line(&format!("r{}", top + row), texts, '|'));
        if row.is_multiple_of(box_height) || row == height {
            lines.push(rule.clone());
        }
    }
    lines.join("\n")
}

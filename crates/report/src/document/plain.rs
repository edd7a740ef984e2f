//! Documents for a terminal, and in Markdown.

use super::table::LINE_WIDTH;
use super::{Block, Column, Row, Table, end_once};
use crate::text;
use comfy_table::{CellAlignment, ContentLineStyle, LineStyle, TableStyle, presets};

const TERMINAL_STYLE: TableStyle = TableStyle::new()
    .header_lines(ContentLineStyle::none().junction(' '))
    .header_separator(LineStyle::none().fill('─').junction('─'))
    .content_lines(ContentLineStyle::none().junction(' '));

/// The headings and the rule under them.
const HEADER_LINES: usize = 2;

pub(crate) fn terminal(blocks: &[Block]) -> String {
    let write = |block: &Block| match block {
        Block::Heading(heading) => wrap(heading) + "\n",
        Block::Paragraph(prose) | Block::Key(prose) => wrap(prose) + "\n\n",
        Block::Warning(prose) => wrap(&format!("Warning: {prose}")) + "\n\n",
        Block::Table(table) => table.fitted().iter().map(terminal_table).collect(),
    };
    end_once(blocks.iter().map(write).collect())
}

pub(crate) fn markdown(blocks: &[Block]) -> String {
    let write = |block: &Block| match block {
        Block::Heading(heading) => format!("### {}\n\n", text::markdown(heading)),
        Block::Paragraph(prose) | Block::Key(prose) => format!("{}\n\n", text::markdown(prose)),
        Block::Warning(prose) => format!("> **Warning:** {}\n\n", text::markdown(prose)),
        Block::Table(table) => markdown_table(table),
    };
    end_once(blocks.iter().map(write).collect())
}

fn wrap(prose: &str) -> String {
    textwrap::fill(&text::printable(prose), LINE_WIDTH)
}

fn terminal_table(table: &Table) -> String {
    let mut laid_out = lay_out(table, TERMINAL_STYLE, text::printable, "");
    for column in laid_out.column_iter_mut() {
        column.set_padding((0, 1));
    }
    let mut lines: Vec<String> = laid_out.lines().map(|line| line.trim_end().to_owned()).collect();
    if table.body_length() < table.rows.len() {
        lines.insert(HEADER_LINES + table.body_length(), lines[HEADER_LINES - 1].clone());
    }
    lines.extend(table.footnotes.iter().map(|note| wrap(note)));
    lines.join("\n") + "\n\n"
}

fn markdown_table(table: &Table) -> String {
    let laid_out = lay_out(table, presets::ASCII_MARKDOWN, text::markdown, "**");
    let mut lines: Vec<String> = laid_out.lines().collect();
    // The line under the headings carries the alignment, which the preset leaves out.
    if let Some(rule) = lines.get_mut(HEADER_LINES - 1) {
        let cells = rule.split('|').skip(1).zip(&table.columns).map(|(dashes, column)| {
            format!("{}{}|", &dashes[1..], if column.holds_figures() { ':' } else { '-' })
        });
        *rule = format!("|{}", cells.collect::<String>());
    }
    lines.extend(table.footnotes.iter().map(|note| format!("\n{}", text::markdown(note))));
    lines.join("\n") + "\n\n"
}

/// `bold` goes on each side of a winning figure.
fn lay_out(
    table: &Table,
    style: TableStyle,
    escape: fn(&str) -> String,
    bold: &str,
) -> comfy_table::Table {
    let cells = |row: &Row| {
        let mut cells: Vec<String> = row.cells.iter().map(|cell| escape(cell)).collect();
        for &best in &row.best {
            cells[best] = format!("{bold}{}{bold}", cells[best]);
        }
        cells
    };
    let heading = |column: &Column| match column {
        Column::Of(name) | Column::Dataset(name) => escape(name),
        fixed => fixed.heading().to_owned(),
    };
    let mut laid_out = comfy_table::Table::new();
    laid_out.load_style(style).set_header(table.columns.iter().map(heading));
    laid_out.add_rows(table.rows.iter().map(cells));
    for (column, kind) in laid_out.column_iter_mut().zip(&table.columns) {
        if kind.holds_figures() {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    laid_out
}

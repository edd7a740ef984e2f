//! Documents as fragments of HTML. Maud escapes all the text that it is given.

use super::{Block, Column, Role, Row, Table};
use crate::text::printable;
use maud::{Markup, html};

/// Draws what goes before a strategy's name.
pub(crate) type Icons<'a> = &'a dyn Fn(&str) -> Markup;

pub(crate) fn blocks(blocks: &[Block], icon: Icons) -> Markup {
    html! {
        @for block in blocks {
            @match block {
                Block::Heading(heading) => h3 { (printable(heading)) },
                Block::Table(figures) => (table(figures, icon)),
                Block::Key(key) => p.small { (prose(key)) },
                Block::Paragraph(text) => p { (prose(text)) },
                Block::Warning(text) => p.warning { strong { "Warning: " } (prose(text)) },
            }
        }
    }
}

pub(crate) fn table(table: &Table, icon: Icons) -> Markup {
    let (body, summary) = table.rows.split_at(table.body_length());
    html! {
        div.scrolls tabindex="0" {
            table {
                thead { tr {
                    @for column in &table.columns {
                        th.figures[column.holds_figures()] scope="col" {
                            @if let Column::Of(strategy) = column { (icon(strategy)) }
                            (printable(column.heading()))
                        }
                    }
                } }
                tbody { @for one in body { (row(one, &table.columns, icon)) } }
                @if !summary.is_empty() {
                    tfoot { @for one in summary { (row(one, &table.columns, icon)) } }
                }
            }
        }
        @for note in &table.footnotes { p.small { (printable(note)) } }
    }
}

fn row(row: &Row, columns: &[Column], icon: Icons) -> Markup {
    html! {
        tr.unranked[row.role == Role::Unranked] {
            @for (number, (cell, column)) in row.cells.iter().zip(columns).enumerate() {
                @match column {
                    Column::Strategy => th scope="row" { (icon(cell)) (printable(cell)) },
                    Column::Words(_) => th scope="row" { (printable(cell)) },
                    _ => td.figures[column.holds_figures()] {
                        @if row.best.contains(&number) {
                            strong { (printable(cell)) }
                        } @else {
                            (printable(cell))
                        }
                    },
                }
            }
        }
    }
}

/// Text in which backticks enclose code.
pub(crate) fn prose(text: &str) -> Markup {
    html! {
        @for (number, part) in printable(text).split('`').enumerate() {
            @if number % 2 == 0 { (part) } @else { code { (part) } }
        }
    }
}

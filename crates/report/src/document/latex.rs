//! Documents as LaTeX, which needs only the booktabs package.
//!
//! Each table is a bare `tabular`, so that the author chooses the float, the caption and the size.
//! Its heading, footnotes and key are lines under its last rule, where they cannot be lost. All
//! other text becomes comments.

use super::table::LINE_WIDTH;
use super::{Block, Table, end_once};
use crate::text;

/// Notes under a table are wrapped to its width, but to no less than this.
const NARROWEST_NOTE: usize = 50;

pub(crate) fn latex(blocks: &[Block]) -> String {
    let mut written = "% Needs \\usepackage{booktabs}.\n".to_owned();
    let mut heading = String::new();
    for (number, block) in blocks.iter().enumerate() {
        match block {
            Block::Heading(next) => heading = format!("{next}."),
            Block::Table(table) => {
                let notes = [heading.as_str()].into_iter();
                let notes = notes.chain(table.footnotes.iter().map(String::as_str));
                let key = next_key(&blocks[number..]);
                for part in &table.fitted() {
                    // Every part needs the table's footnotes, since each may be placed alone.
                    let own = part.footnotes.iter().skip(table.footnotes.len()).map(String::as_str);
                    written += &tabular(part, notes.clone().chain(own).chain(key));
                }
            }
            Block::Key(_) => {}
            Block::Paragraph(prose) => written += &comment(prose),
            Block::Warning(prose) => written += &comment(&format!("Warning: {prose}")),
        }
    }
    end_once(written)
}

/// A key follows the tables that it explains.
fn next_key(blocks: &[Block]) -> Option<&str> {
    blocks.iter().find_map(|block| match block {
        Block::Key(key) => Some(key.as_str()),
        _ => None,
    })
}

fn comment(prose: &str) -> String {
    let options = textwrap::Options::new(LINE_WIDTH).initial_indent("% ").subsequent_indent("% ");
    textwrap::fill(&text::printable(prose), options) + "\n"
}

fn tabular<'a>(table: &Table, notes: impl Iterator<Item = &'a str>) -> String {
    let line = |cells: Vec<String>| cells.join(" & ") + r" \\";
    let alignments: String =
        table.columns.iter().map(|of| if of.holds_figures() { 'r' } else { 'l' }).collect();
    let mut lines = vec![
        format!(r"\begin{{tabular}}{{{alignments}}}"),
        r"\toprule".to_owned(),
        line(table.columns.iter().map(|column| escape(column.heading())).collect()),
    ];
    for (number, row) in table.rows.iter().enumerate() {
        if number == 0 || number == table.body_length() {
            lines.push(r"\midrule".to_owned());
        }
        let mut cells: Vec<String> = row.cells.iter().map(|cell| escape(cell)).collect();
        for &best in &row.best {
            cells[best] = format!(r"{{\bfseries\boldmath {}}}", cells[best]);
        }
        lines.push(line(cells));
    }
    lines.push(r"\bottomrule".to_owned());
    let (columns, width) = (table.columns.len(), table.total_width().max(NARROWEST_NOTE));
    for note in notes.map(text::printable) {
        let wrapped = textwrap::wrap(&note, width).into_iter().map(|part| escape(&part));
        lines.extend(
            wrapped
                .map(|part| format!(r"\multicolumn{{{columns}}}{{l}}{{\footnotesize {part}}} \\")),
        );
    }
    lines.join("\n") + "\n\\end{tabular}\n\n"
}

/// Text that pdfLaTeX sets as it is, in its default fonts. A character that those lack is spelled
/// out, as `U+6570`.
fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for symbol in text::printable(text).chars() {
        match symbol {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => safe.extend(['\\', symbol]),
            // After `\\`, the first three would be read as its options. The last joins `!` or `?`.
            '[' | '*' | '(' | '`' if safe.is_empty() || symbol == '`' => {
                safe.extend(['{', '}', symbol]);
            }
            '-' if safe.ends_with('-') => safe.push_str("{}-"),
            '\\' => safe.push_str(r"\textbackslash{}"),
            '^' => safe.push_str(r"\textasciicircum{}"),
            '<' => safe.push_str(r"\textless{}"),
            '>' => safe.push_str(r"\textgreater{}"),
            '|' => safe.push_str(r"\textbar{}"),
            '"' => safe.push_str(r"\texttt{\char34}"),
            '~' => safe.push_str(r"$\sim$"),
            '≥' => safe.push_str(r"$\geq$"),
            '≤' => safe.push_str(r"$\leq$"),
            '±' => safe.push_str(r"$\pm$"),
            '×' => safe.push_str(r"$\times$"),
            'µ' => safe.push_str(r"$\mu$"),
            '†' => safe.push_str(r"$\dagger$"),
            '‡' => safe.push_str(r"$\ddagger$"),
            '…' => safe.push_str(r"\dots{}"),
            ' '..='~' => safe.push(symbol),
            'À'..='ÿ' if !"ÐðÞþ÷".contains(symbol) => safe.push(symbol),
            _ => safe.push_str(&format!("U+{:04X}", u32::from(symbol))),
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_becomes_a_command_or_leaves_its_cell() {
        assert_eq!(escape(r"\input{x}&5%_#$"), r"\textbackslash{}input\{x\}\&5\%\_\#\$");
        assert_eq!(
            escape("[1]--é数^^5c"),
            r"{}[1]-{}-éU+6570\textasciicircum{}\textasciicircum{}5c"
        );
        assert_eq!(escape("≥~1.5 µs"), r"$\geq$$\sim$1.5 $\mu$s");
    }
}

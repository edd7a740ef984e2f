//! The HTML page. It has no script, and loads nothing.
//!
//! Maud escapes all text that it is given. Only the style sheet and the charts' own SVG bypass it.

mod method;
mod slowest;

use crate::chart::{Chart, Charts, Panel, Size};
use crate::document::Block;
use crate::document::html::{self, prose};
use crate::group::distinct;
use crate::text::printable;
use crate::units::counted;
use crate::{Report, conclusion, overview, tables};
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// A chart, drawn for its section of the page.
struct DrawnChart<'a> {
    chart: Chart<'a>,
    id: String,
    panels: Vec<Panel>,
}

pub(crate) fn render(report: &Report) -> String {
    let charts = Charts::new(report, Size::PAGE);
    let drawn = draw(report, &charts);
    let blocks = |blocks: &[Block]| html::blocks(blocks, &|name| charts.look(name).icon());
    let warnings: Vec<Block> = report.warnings().into_iter().map(Block::Warning).collect();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Sudoku benchmark: " (printable(&scope(report))) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header {
                    h1 { "Sudoku benchmark" }
                    p.muted { (printable(&format!("{}, by {}", scope(report), report.byline()))) }
                    @if let Some(conclusion) = conclusion::of(&report.rankings) {
                        p.conclusion { (printable(&conclusion)) }
                    }
                    (blocks(&warnings))
                    nav {
                        @for one in &drawn { a href={"#" (one.id)} { (printable(one.chart.name())) } " " }
                        @for name in ["slowest", "tables", "method"] {
                            a href={"#" (name)} { (name) } " "
                        }
                    }
                }
                main {
                    @if report.has_several_datasets() {
                        section #overview {
                            h2 { "Strategies by datasets" }
                            (blocks(&overview::blocks(report)))
                        }
                    }
                    (chart_sections(report, &charts, &drawn))
                    (slowest::section(&charts))
                    section #tables {
                        h2 { "Tables by dataset" }
                        (blocks(&tables::blocks(report, true)))
                    }
                    (method::section(&report.runs()))
                }
            }
        }
    };
    page.into_string() + "\n"
}

/// `3 strategies on 2 datasets`.
fn scope(report: &Report) -> String {
    let summary = report.summary;
    let strategies = match distinct(summary.iter().map(|row| &row.strategy)).len() {
        1 => "1 strategy".to_owned(),
        count => format!("{count} strategies"),
    };
    match distinct(summary.iter().map(|row| &row.dataset))[..] {
        [only] => format!("{strategies} on {only}"),
        ref datasets => format!("{strategies} on {}", counted(datasets.len() as u64, "dataset")),
    }
}

/// Every chart, and one for each carried column that can be drawn.
fn draw<'a>(report: &Report<'a>, charts: &Charts) -> Vec<DrawnChart<'a>> {
    let draw = |chart, id| DrawnChart { chart, id, panels: charts.panels(chart) };
    let usual = Chart::ALL.iter().map(|&chart| draw(chart, chart.name().to_owned()));
    let columns = report.carried_columns().into_iter().map(Chart::Column).zip(1..);
    let columns = columns.map(|(chart, number)| draw(chart, format!("column-{number}")));
    usual.chain(columns.filter(|drawn| !drawn.panels.is_empty())).collect()
}

fn chart_sections(report: &Report, charts: &Charts, drawn: &[DrawnChart]) -> Markup {
    // With one panel to a chart, the sections themselves go side by side.
    let is_paired = drawn.iter().all(|chart| chart.panels.len() <= 1);
    html! {
        div.paired[is_paired] {
            @for DrawnChart { chart, id, panels } in drawn {
                section id=(id) {
                    h2 { (chart.heading()) }
                    @if panels.is_empty() {
                        p.muted { (prose(&format!("This chart needs {}.", chart.needs()))) }
                    } @else {
                        p.muted { (printable(&charts.caption(*chart))) }
                        div.panels {
                            @for panel in panels { (figure(panel)) }
                            @if *chart == Chart::Ranking && panels.len() == 1 && !is_paired {
                                @let table = tables::overall_table(&report.rankings.overall[0], report.style);
                                div.beside { (html::table(&table, &|name| charts.look(name).icon())) }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn figure(panel: &Panel) -> Markup {
    html! { figure.panel role="img" aria-label=(printable(&panel.title)) { (PreEscaped(&panel.svg)) } }
}

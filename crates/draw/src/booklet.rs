//! Pictures as an HTML page to print.

use crate::Picture;
use crate::key::{self, Explained};
use maud::{DOCTYPE, Markup, PreEscaped, html};

/// An HTML page that prints on A4 or letter paper: the puzzles, up to six to a page, then any rules
/// beyond the usual ones, and then the solutions of those that [have one](Picture::solve).
///
/// It has no script and loads nothing.
pub fn booklet(pictures: &[Picture]) -> String {
    let numbered = || (1..).zip(pictures);
    let mut rules: Vec<Explained> = Vec::new();
    for rule in pictures.iter().flat_map(rules_of) {
        if !rules.contains(&rule) {
            rules.push(rule);
        }
    }
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Sudoku" }
                style { (PreEscaped(include_str!("booklet.css"))) }
            }
            body {
                section.puzzles {
                    @for (number, picture) in numbered() { (figure(number, picture, None)) }
                }
                @if !rules.is_empty() {
                    section.rules {
                        h2 { "Rules" }
                        p { "No digit repeats in a row, a column or a box, unless a puzzle's caption says so." }
                        dl { @for (name, meaning) in rules { dt { (name) } dd { (meaning) } } }
                    }
                }
                @if pictures.iter().any(|picture| picture.solution.is_some()) {
                    section.solutions {
                        h2 { "Solutions" }
                        @for (number, picture) in numbered() {
                            @if let Some(cells) = &picture.solution {
                                (figure(number, picture, Some(cells)))
                            }
                        }
                    }
                }
            }
        }
    };
    page.into_string() + "\n"
}

fn rules_of(picture: &Picture) -> Vec<Explained> {
    let Some(puzzle) = &picture.puzzle else { return Vec::new() };
    let mut rules = key::rules(puzzle.layout());
    if !rules.is_empty() && picture.drawing(None, true).has_letters {
        rules.push(key::LETTERS);
    }
    rules
}

fn figure(number: usize, picture: &Picture, solution: Option<&[u8]>) -> Markup {
    let layout = picture.puzzle.as_ref().map(|puzzle| puzzle.layout());
    // A cell must leave room to write in, beside any sums and signs.
    let size = match layout.map(|layout| (layout.width(), layout.constraints().is_empty())) {
        Some((13.., _) | (10.., false)) => "large",
        Some((10.., true) | (7.., false)) => "medium",
        _ => "small",
    };
    let rules = layout.filter(|_| solution.is_none()).map(key::rules).unwrap_or_default();
    let mut names = Vec::from_iter(rules.iter().map(|&(name, _)| name.to_owned()));
    let unseen = layout.filter(|_| solution.is_none()).map(key::unseen_rules).unwrap_or_default();
    names.extend(Vec::from_iter(unseen.into_iter().filter(|rule| !names.contains(rule))));
    html! {
        figure class=(size) {
            figcaption { b { (picture.heading(Some(number))) } " " (names.join(", ")) }
            (picture.element(solution, false))
        }
        "\n"
    }
}

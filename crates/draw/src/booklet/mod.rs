//! Pictures as an HTML page to print.
//!
//! Few browsers can number the pages that they cut a document into. So the booklet is cut into pages
//! here, by the lengths of `style.css` and estimates of how text wraps.

mod entry;
mod pages;

use crate::Picture;
use crate::key;
use crate::picture::one_line;
use entry::{Entry, Slot};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use pages::{BODY, BOLD, HEADING_HEIGHT, PAGE_HEIGHT, PAGE_WIDTH, Pages, SMALL, Type};
use std::collections::HashSet;
use std::{fmt, str::FromStr};

const TITLE: Type = Type { size: 11.5, line: 12.0 };
/// The height of the line under the title, with the room round it.
const SUBTITLE_HEIGHT: f64 = 14.5;
/// The widths of a rule's name and its meaning, and the room under them.
const RULE_COLUMNS: [f64; 2] = [34.0, 148.0];
const RULE_GAP: f64 = 1.8;
/// The room between the rules and any puzzles under them.
const UNDER_RULES: f64 = 5.0;

/// How many puzzles a page holds: from 1 to [`MOST`](Self::MOST).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PerPage(usize);

/// The number of puzzles a page is not one that [`PerPage`] allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PerPageError;

impl PerPage {
    /// Any more would be too small to write in.
    pub const MOST: usize = 12;
}

impl TryFrom<i64> for PerPage {
    type Error = PerPageError;

    fn try_from(count: i64) -> Result<Self, PerPageError> {
        let count = usize::try_from(count).ok().filter(|count| (1..=Self::MOST).contains(count));
        count.map(Self).ok_or(PerPageError)
    }
}

impl FromStr for PerPage {
    type Err = PerPageError;

    fn from_str(text: &str) -> Result<Self, PerPageError> {
        text.parse::<i64>().or(Err(PerPageError))?.try_into()
    }
}

impl fmt::Display for PerPageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a page holds from 1 to {} puzzles", PerPage::MOST)
    }
}

impl std::error::Error for PerPageError {}

/// How to set puzzles for printing on A4 or letter paper.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Booklet {
    /// It heads the first page, and is in the foot of each. The default is `Sudoku`.
    pub title: Option<String>,
    /// The default is as many as leave room to write in: six classic puzzles, four with constraints, or one large one.
    pub per_page: Option<PerPage>,
}

impl Booklet {
    /// An HTML file of numbered pages: the title and the rules, the puzzles, and then the solutions
    /// of those that [have one](Picture::solve). It has no script and loads nothing.
    pub fn html(&self, pictures: &[Picture]) -> String {
        let title = self.title.as_deref().and_then(one_line).unwrap_or_else(|| "Sudoku".to_owned());
        let numbered = || (1..).zip(pictures);
        let mut puzzles =
            Vec::from_iter(numbered().map(|(number, one)| Entry::puzzle(number, one)));
        // Grids line up only if all or none have a line for the author.
        if puzzles.iter().any(|entry| !entry.byline.is_empty()) {
            puzzles
                .iter_mut()
                .filter(|entry| entry.byline.is_empty())
                .for_each(|entry| entry.byline.push('\u{a0}'));
        }
        let solutions =
            Vec::from_iter(numbered().filter_map(|(number, one)| Entry::solution(number, one)));

        let mut pages = Pages::default();
        // The header names the page of the solutions, so it is written last.
        pages.add(TITLE.height(&title, PAGE_WIDTH) + SUBTITLE_HEIGHT, html! {});
        add_rules(&mut pages, &puzzles);
        let chosen = self.per_page.map(|PerPage(count)| count);
        let mut above_title = 0.0;
        if !add_under_rules(&mut pages, &puzzles, chosen) {
            // With few rules, the first page is a title page.
            if pages.count() == 1 && pages.room() > PAGE_HEIGHT / 2.0 {
                above_title = pages.room() / 3.0;
            }
            add_grids(&mut pages, &puzzles, chosen, None);
        }
        let solutions_page = (!solutions.is_empty()).then_some(pages.count() + 1);
        add_grids(&mut pages, &solutions, None, Some("Solutions"));

        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title) }
                    style { (PreEscaped(include_str!("style.css"))) }
                }
                body {
                    @for (number, body) in (1..).zip(pages.finish()) {
                        section.page {
                            @if number == 1 { (header(&title, pictures.len(), solutions_page, above_title)) }
                            (body)
                            footer { span.title { (title) } span.number { (number) } }
                        }
                        "\n"
                    }
                }
            }
        };
        page.into_string() + "\n"
    }
}

fn header(title: &str, count: usize, solutions_page: Option<usize>, above: f64) -> Markup {
    html! {
        header style=(format!("margin-top:{above:.0}mm")) {
            h1 { (title) }
            p {
                (count) @if count == 1 { " puzzle" } @else { " puzzles" }
                @if let Some(page) = solutions_page {
                    @if count == 1 { ", with its solution on page " } @else { ", with solutions from page " }
                    (page)
                }
            }
        }
    }
}

/// The basic rule of each size of puzzle, then all other rules, and then how to read the drawings.
fn add_rules(pages: &mut Pages, puzzles: &[Entry<'_>]) {
    let digits = || puzzles.iter().filter_map(|entry| entry.picture.digits(None, false));
    let has_marks = digits().any(|digits| digits.puzzle.marks().is_some());
    let others = digits()
        .flat_map(|digits| key::rules(digits.puzzle.layout()))
        .chain(has_marks.then_some(key::PENCIL_MARKS))
        .chain(puzzles.iter().flat_map(|entry| entry.aids.iter().copied()));
    let all = digits().map(|digits| key::basic_rule(&digits));
    let all = all.chain(others.map(|(name, meaning)| (name.to_owned(), meaning.to_owned())));
    let mut seen = HashSet::new();
    for (index, (name, meaning)) in all.filter(|rule| seen.insert(rule.clone())).enumerate() {
        if index == 0 {
            pages.add(HEADING_HEIGHT, html! { h2 { "Rules" } });
        }
        let height =
            BOLD.height(&name, RULE_COLUMNS[0]).max(BODY.height(&meaning, RULE_COLUMNS[1]));
        pages.add(height + RULE_GAP, html! { dl { dt { (name) } dd { (meaning) } } });
    }
}

/// Puts all the puzzles on the page of the rules, if they need not shrink much for that.
fn add_under_rules(pages: &mut Pages, puzzles: &[Entry<'_>], chosen: Option<usize>) -> bool {
    let Some(per_page) = puzzles.iter().map(|entry| chosen.unwrap_or(entry.per_page)).min() else {
        return true;
    };
    let slot = Slot::new(puzzles.len().min(per_page), pages.room() - UNDER_RULES);
    let fits = |entry: &Entry<'_>| {
        let (here, usual) = (entry.fit(slot), entry.fit(Slot::new(per_page, PAGE_HEIGHT)));
        here.has_words && here.width >= 0.8 * usual.width
    };
    let all_fit = puzzles.len() <= per_page && puzzles.iter().all(fits);
    if all_fit {
        pages.add(0.0, slot.fill(puzzles));
    }
    all_fit
}

/// Fills pages of their own with the `entries`. Words that do not fit under a grid follow its page.
fn add_grids(
    pages: &mut Pages,
    mut entries: &[Entry<'_>],
    chosen: Option<usize>,
    heading: Option<&str>,
) {
    while !entries.is_empty() {
        // A page has as many slots as suit the entry on it that needs most room.
        let (mut slots, mut count) = (PerPage::MOST, 0);
        for entry in entries {
            let fewer = slots.min(chosen.unwrap_or(entry.per_page));
            if count >= fewer {
                break;
            }
            (slots, count) = (fewer, count + 1);
        }
        // One that ends early for a larger puzzle has room to spare.
        if count < entries.len() && heading.is_none() {
            slots = count;
        }
        pages.turn();
        if let Some(heading) = heading {
            pages.add(HEADING_HEIGHT, html! { h2 { (heading) } });
        }
        let (slot, (page, rest)) = (Slot::new(slots, pages.room()), entries.split_at(count));
        pages.add(pages.room(), slot.fill(page));
        for entry in page.iter().filter(|entry| !entry.fit(slot).has_words) {
            pages.keep_room(HEADING_HEIGHT + 3.0 * SMALL.line);
            pages.add(HEADING_HEIGHT, html! { h2 { "Clues of puzzle " (entry.number) } });
            entry.words.iter().for_each(|words| pages.add_words(words));
            pages.skip(UNDER_RULES);
        }
        entries = rest;
    }
}

//! A search as a tree, which grows from left to right.

use crate::geometry::{Point, point};
use crate::pen::{self, DARK_GREY, INK};
use maud::{Markup, html};
use nonet_grid::{Alphabet, Layout, Stroke};
use nonet_strategy::{StepKind, Steps};

const TEXT: i32 = 12;
const LINE: i32 = 24;
const MARGIN: i32 = 16;
/// The room on a branch beside its label, for the line to it and the mark at its end.
const PADDING: i32 = 30;
const RED: &str = "#c0392b";
const GREEN: &str = "#1a7f37";
const KEY: &str = "A branch starts with a guess, or in grey with what is left after one. (+N) counts the deductions that follow.";

/// The branches of one search.
#[derive(Clone, Debug)]
pub struct SearchTree {
    title: String,
    /// A branch comes after its parent. The first is the root.
    branches: Vec<Branch>,
    /// How many lines it takes: one for each branch that has no child.
    lines: i32,
}

#[derive(Clone, Debug)]
struct Branch {
    parent: usize,
    depth: usize,
    line: i32,
    first_step: String,
    is_guess: bool,
    deductions: usize,
    /// The dead end or solution that it ends in, and the words for that.
    end: Option<(StepKind, String)>,
}

impl SearchTree {
    /// No more branches than this are drawn, since nobody could take them in.
    const MOST_BRANCHES: usize = 1000;

    /// The tree of `steps`, which a search took on a puzzle with this layout and these symbols.
    /// Only the first thousand branches are kept, and the title then says so.
    pub fn new(title: &str, steps: &Steps, layout: &Layout, alphabet: Option<&Alphabet>) -> Self {
        let mut tree = Self { title: title.to_owned(), branches: Vec::new(), lines: 1 };
        // The branch that the search is on, or that it has come back to.
        let mut current = tree.grow(0, "start".to_owned(), false);
        let (mut before_guess, mut has_come_back) = (Vec::new(), false);
        for (_, step) in steps.iter() {
            let is_guess = step.kind == StepKind::Guess;
            if is_guess || has_come_back {
                if tree.branches.len() == Self::MOST_BRANCHES {
                    tree.title += &format!("; the first {} branches", Self::MOST_BRANCHES);
                    break;
                }
                before_guess.extend(is_guess.then_some(current));
                tree.lines += i32::from(has_come_back);
                current = tree.grow(current, step.change(layout, alphabet), is_guess);
            } else if matches!(step.kind, StepKind::Place | StepKind::Strike) {
                tree.branches[current].deductions += 1;
            }
            has_come_back = matches!(step.kind, StepKind::DeadEnd | StepKind::Solution);
            if has_come_back {
                let words = if step.kind == StepKind::Solution {
                    step.kind.to_string()
                } else {
                    step.why(layout, alphabet)
                };
                tree.branches[current].end = Some((step.kind, words));
                current = before_guess.pop().unwrap_or(0);
            }
        }
        tree
    }

    fn grow(&mut self, parent: usize, first_step: String, is_guess: bool) -> usize {
        let depth = self.branches.get(parent).map_or(0, |parent| parent.depth + 1);
        let line = self.lines - 1;
        let branch = Branch { parent, depth, line, first_step, is_guess, deductions: 0, end: None };
        self.branches.push(branch);
        self.branches.len() - 1
    }

    /// Draws it with its title at `top`, and returns its width too.
    fn draw(&self, top: i32) -> (Markup, i32) {
        let widest = self.branches.iter().map(|branch| width_of(&branch.label())).max();
        let column = widest.unwrap_or(0) + PADDING;
        let start = |branch: &Branch| {
            point(MARGIN + column * branch.depth as i32, top + LINE * (branch.line + 2))
        };
        let end = |branch: &Branch| start(branch) + point(column, 0);
        let markup = html! {
            (words(point(MARGIN, top + LINE / 2), INK, &self.title))
            @for branch in &self.branches {
                @let (from, to) = (start(branch), end(branch));
                @let fork = if branch.depth == 0 { from } else { end(&self.branches[branch.parent]) };
                @let colour = if branch.is_guess { INK } else { DARK_GREY };
                "\n" (pen::path(&format!("M{fork}L{from}L{to}"), None, Some(Stroke::new(colour, 1))))
                (words(from + point(8, -TEXT * 2 / 3), colour, &branch.label()))
                @match &branch.end {
                    Some((StepKind::Solution, text)) => {
                        (pen::circle(to, 6, Some(GREEN), None))
                        (words(to + point(10, 0), GREEN, text))
                    }
                    Some((_, text)) => {
                        (pen::path(&format!("M{}l8 8m0-8l-8 8", to - point(4, 4)), None, Some(Stroke::new(RED, 2))))
                        (words(to + point(10, 0), RED, text))
                    }
                    None => (pen::circle(to, 3, Some(INK), None)),
                }
            }
        };
        let right = |branch: &Branch| {
            end(branch).x + branch.end.as_ref().map_or(0, |end| 10 + width_of(&end.1))
        };
        (markup, self.branches.iter().map(right).fold(MARGIN + width_of(&self.title), i32::max))
    }
}

impl Branch {
    fn label(&self) -> String {
        match self.deductions {
            0 => self.first_step.clone(),
            more => format!("{} (+{more})", self.first_step),
        }
    }
}

fn words(at: Point, colour: &str, text: &str) -> Markup {
    pen::text(at, TEXT, colour, text)
}

fn width_of(text: &str) -> i32 {
    text.chars().count() as i32 * TEXT * 58 / 100
}

/// An SVG file of the `trees`, one under another.
pub fn trees(trees: &[SearchTree]) -> String {
    let (mut drawn, mut width, mut top) = (Vec::new(), MARGIN + width_of(KEY), MARGIN / 2);
    for tree in trees {
        let (markup, right) = tree.draw(top);
        drawn.push(markup);
        (width, top) = (width.max(right), top + LINE * (tree.lines + 2));
    }
    let content = html! {
        g fill="none" font-family="Helvetica, Arial, sans-serif" {
            @for tree in drawn { "\n" (tree) }
            "\n" (words(point(MARGIN, top + LINE / 4), DARK_GREY, KEY))
        }
    };
    let size = [width + MARGIN, top + LINE].map(i64::from);
    pen::file(size, size, &content)
}

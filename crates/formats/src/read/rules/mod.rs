//! What a record states about its own rules. Whatever can be read as a rule is applied, and
//! whatever else may be one is a [doubt](super::doubt).
//!
//! A column, JSON key, XML attribute or XML element may state one, and so may the notes on a line
//! or the text around a puzzle. One in an outer object holds for all the puzzles inside.

mod lines;
mod values;

pub(crate) use lines::may_state;
pub(crate) use values::may_be_rule;

use super::areas::Areas;
use crate::error::excerpt;
use nonet_grid::{BoxShape, Rule, Shape};

/// The doubts that a message names.
const MOST_DOUBTS: usize = 5;

/// What the text beside a puzzle says about its layout.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Stated {
    /// A shape, or what is wrong with it.
    pub(crate) shape: Option<Result<Shape, String>>,
    pub(crate) box_height: Option<usize>,
    pub(crate) box_width: Option<usize>,
    pub(crate) regions: Option<String>,
    pub(crate) rules: Vec<Rule>,
    pub(crate) cages: Option<Areas>,
    /// The name and the text of a map of cages, and of their sums, until both have come.
    pub(crate) cage_parts: [Option<(String, String)>; 2],
    /// Lists of constraints, as JSON.
    pub(crate) constraints: Vec<String>,
    /// Constraints in a [`Notation`](crate::variants::Notation).
    pub(crate) notations: Vec<String>,
    /// What may be a rule and is not applied, as a message would name it.
    pub(crate) doubts: Vec<String>,
    /// The rules that some text only mentions, each with that text as a message would name it. One
    /// is a doubt unless the puzzle [has such a rule](is_name_of).
    pub(crate) mentions: Vec<(&'static str, String)>,
    /// Whether it is called a jigsaw, and so must come with its regions.
    pub(crate) needs_regions: bool,
    /// Whether it is a line of Andoku's, whose sides 5 and 7 have regions that go without saying.
    pub(crate) is_andoku: bool,
}

impl Stated {
    pub(crate) fn with_boxes(shape: Option<BoxShape>) -> Self {
        let (box_height, box_width) = shape.map(|shape| (shape.height(), shape.width())).unzip();
        Self { box_height, box_width, ..Self::default() }
    }

    pub(crate) fn doubting(name: &str) -> Self {
        Self { doubts: vec![quoted(name)], ..Self::default() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Adds what the text around a record states.
    pub(crate) fn add(&mut self, outer: &Self) {
        self.shape = self.shape.take().or_else(|| outer.shape.clone());
        self.box_height = self.box_height.or(outer.box_height);
        self.box_width = self.box_width.or(outer.box_width);
        self.regions = self.regions.take().or_else(|| outer.regions.clone());
        self.cages = self.cages.take().or_else(|| outer.cages.clone());
        for (own, outer) in self.cage_parts.iter_mut().zip(&outer.cage_parts) {
            *own = own.take().or_else(|| outer.clone());
        }
        outer.mentions.iter().for_each(|(word, name)| self.mention(word, name.clone()));
        outer.doubts.iter().for_each(|doubt| self.doubt(doubt.clone()));
        self.needs_regions |= outer.needs_regions;
        self.constraints.extend_from_slice(&outer.constraints);
        self.constraints.dedup();
        self.notations.extend_from_slice(&outer.notations);
        self.rules.extend(&outer.rules);
        self.rules.sort_by_key(|rule| rule.name());
        self.rules.dedup();
    }

    fn doubt(&mut self, name: String) {
        if self.doubts.len() < MOST_DOUBTS && !self.doubts.contains(&name) {
            self.doubts.push(name);
        }
    }

    fn mention(&mut self, word: &'static str, name: String) {
        if self.mentions.iter().all(|(other, _)| *other != word) {
            self.mentions.push((word, name));
        }
    }

    pub(crate) fn take_areas(&mut self, areas: Areas) {
        if areas.are_cages() {
            return self.cages = Some(areas);
        }
        // A frame may show boxes although the puzzle has none.
        (self.regions, self.box_height, self.box_width) = (Some(areas.labels()), None, None);
    }
}

/// Whether a mention's `word` stands for the rule with this `name`, as `thermo` does for
/// `slow-thermometer`.
pub(super) fn is_name_of(word: &str, name: &str) -> bool {
    let alias = match word {
        "killer" => "cage",
        "kropki" => "dot",
        "inequalit" => "greater",
        _ => word,
    };
    let has = |word: &str| name.split('-').any(|part| part.starts_with(word));
    name == word || word != "x" && (has(word) || has(alias))
}

fn quoted(name: &str) -> String {
    format!("{:?}", excerpt(name))
}

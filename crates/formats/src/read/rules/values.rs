//! The rules in a named value: a column, a JSON key, or an XML attribute or element.

use super::{Stated, may_state, quoted};
use crate::Value;
use crate::options::region_labels;
use crate::read::areas;
use crate::read::keys::{Key, known_rule, rule_word};
use crate::read::node::{Member, Node};
use crate::read::shaped;
use crate::read::text::{self, Token, is_among, side_of};
use crate::variants::{Notation, stored};
use nonet_grid::{Rule, Shape};

/// Words that say no more than that the rules are the usual ones, or give a level or a split.
const PLAIN: &str = "sudoku puzzle rules apply classic classical standard normal regular default \
    plain basic vanilla none x very beginner simple easy medium moderate intermediate hard difficult \
    expert evil extreme diabolical daily train test val validation";

/// Words for regions that take the place of the boxes.
const IRREGULAR: &str = "jigsaw irregular squiggly";

/// The bytes in a title or a remark. Longer text under an unknown name is a prompt or a reply.
const LONGEST_NOTE: usize = 200;

impl Stated {
    /// What the members of an object state, and those of the objects in it.
    pub(crate) fn of_members(members: &[Member]) -> Self {
        let mut stated = Self::default();
        members.iter().for_each(|(name, node)| _ = stated.take_member(Key::of(name), name, node));
        stated
    }

    /// Like [`take`](Self::take), for a member of an object.
    pub(crate) fn take_member(&mut self, key: Key, name: &str, node: &Node) -> bool {
        if key == Key::Harmless {
            return false;
        } else if key.is_ours() && node.scalar().is_some() && node.value() == Value::Empty {
            // A table with several layouts has nulls here, as a CSV has empty fields.
            return true;
        } else if key == Key::Shape {
            return self.take(key, name, &node.text());
        } else if node.members().is_empty() {
            return self.take(key, name, &node.grid_text());
        } else if key.is_rule() && self.take_listed_areas(key, name, &node.text()) {
            return true;
        }
        for (inner_name, inner) in node.members() {
            match Key::of(inner_name) {
                Key::Other if key != Key::Group && key != Key::Note => {
                    self.take_member(Key::Variant, &format!("{name}.{inner_name}"), inner)
                }
                inner_key => self.take_member(inner_key, inner_name, inner),
            };
        }
        false
    }

    /// Takes in a named value. Returns whether the layout now says all that it does, so that it
    /// need not be kept as a column.
    pub(crate) fn take(&mut self, key: Key, name: &str, text: &str) -> bool {
        let text = text.trim();
        let is_one_of = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        if key == Key::Harmless
            || is_one_of(&["", "0", "false", "no", "off", "null", "none", "nan", "[]", "{}"])
        {
            return false;
        } else if key == Key::Shape {
            self.shape = shaped::stated(text);
            return self.shape.is_some();
        }
        let is_on = is_one_of(&["true", "yes", "on"]);
        let is_list = text.starts_with(['[', '{']) && text.ends_with([']', '}']);
        let may_state = may_state(&text.as_bytes()[..text.len().min(LONGEST_NOTE)]);
        match Some(text).filter(|_| may_state && key != Key::Title).and_then(Notation::of) {
            // A link is more likely where the puzzle came from.
            None | Some(Notation::Link) => {}
            // Under an unknown name, a whole killer may be another puzzle.
            Some(notation) if notation != Notation::ConstraintString && key == Key::Other => {
                self.doubt(quoted(name));
                return false;
            }
            Some(_) => {
                self.notations.push(text.to_owned());
                return true;
            }
        }
        let may_be_areas = is_list && key != Key::Title || key == Key::Variant;
        if may_be_areas && self.take_listed_areas(key, name, text) {
            return true;
        }
        match key {
            Key::Box => {
                let shape = text.trim_matches(['[', ']']).replace(',', "x").to_lowercase().parse();
                return shape.map(|shape| self.add(&Self::with_boxes(Some(shape)))).is_ok();
            }
            Key::BoxHeight => self.box_height = text.parse().ok(),
            Key::BoxWidth => self.box_width = text.parse().ok(),
            Key::Regions | Key::Areas => {
                let labels = region_labels(text);
                // Lists of cells have no label twice, and would pass for regions of one cell each.
                let is_map = !is_list || areas::count_labels(&labels).len() < labels.len();
                let is_square = labels.len() >= 16 && side_of(labels.len()).is_some();
                let is_ours = key == Key::Regions
                    && (text.len() >= 16 || text.len() >= 4 && text.starts_with('a'));
                if is_map && (is_square || is_ours) {
                    self.regions = Some(text.to_owned());
                    return is_ours;
                }
                self.needs_regions |= is_on || is_list && key == Key::Regions;
                self.doubts.extend(is_list.then(|| quoted(name)));
            }
            Key::Constraints if stored::is_list(text) => {
                self.constraints.push(text.to_owned());
                return true;
            }
            Key::Description if text.parse::<f64>().is_ok() && text != "1" => {}
            Key::Rules | Key::Constraints | Key::Description if !is_on && text != "1" => {
                return self.describe(name, text) && key == Key::Rules;
            }
            Key::Flag(rule) if is_on || text == "1" => self.rules.push(rule),
            Key::Other if is_on && name.eq_ignore_ascii_case("x") => self.rules.push(Rule::X),
            Key::Other | Key::Group if is_on || is_structure(text, is_list) => {
                self.doubt(quoted(name))
            }
            Key::Other | Key::Group | Key::Note | Key::Title | Key::Harmless => {
                if may_state && text.len() <= LONGEST_NOTE {
                    self.take_remark(name, text, key != Key::Title);
                }
            }
            _ => self.doubt(quoted(name)),
        }
        false
    }

    /// Takes in a value if it holds cages or regions in some program's own form, and says whether
    /// it did.
    fn take_listed_areas(&mut self, key: Key, name: &str, text: &str) -> bool {
        if key == Key::Constraints && text.contains("\"type\"") {
            return false;
        } else if let Some(areas) = areas::of_value(text) {
            // A switch on a cage may say that its digits can repeat.
            self.doubts
                .extend((text.contains("true") || text.contains("false")).then(|| quoted(name)));
            self.take_areas(areas);
            return true;
        }
        if let Some(regions) = areas::regions(text).filter(|_| key == Key::Other) {
            self.take_areas(regions);
            return true;
        }
        let is_named = ["sum", "total"].iter().any(|word| text::letters(name).contains(word));
        let part = match key {
            Key::Variant | Key::Other if is_named && areas::are_sums(text) => 1,
            Key::Variant | Key::Areas | Key::Other if areas::is_cage_map(text) => 0,
            _ => return false,
        };
        self.cage_parts[part] = Some((quoted(name), text.to_owned()));
        if let [Some((_, map)), Some((_, sums))] = &self.cage_parts
            && let Some(cages) = areas::with_sums(map, sums)
        {
            (self.cages, self.cage_parts) = (Some(cages), Default::default());
        }
        true
    }

    /// Takes in text that is meant to describe the rules. Returns whether it only lists ours.
    fn describe(&mut self, name: &str, text: &str) -> bool {
        // In prose, a rule's name may follow a "no".
        let is_list = items(text).all(|item| item.split(' ').count() <= 4);
        let mut are_ours = is_list;
        for item in items(text).filter(|_| is_list).chain((!is_list).then_some(text)) {
            let rule = known_rule(item);
            are_ours &= rule.is_some();
            self.rules.extend(rule);
            let lower = item.to_lowercase();
            let words = lower.split(|c: char| !c.is_alphabetic()).filter(|_| rule.is_none());
            let is_size = |word: &str| word == "x" && item.contains(|c: char| c.is_ascii_digit());
            for word in words.filter(|word| !word.is_empty() && !is_size(word)) {
                match word {
                    _ if is_among(IRREGULAR, word) && is_list => self.needs_regions = true,
                    _ if is_among(PLAIN, word) => {}
                    _ if word.parse::<Shape>().is_ok() => self.shape = word.parse().ok().map(Ok),
                    _ => self.take_word(word, named(name, text)),
                }
            }
            // Numbers alone may be cells and sums.
            if text.starts_with('[') && !item.is_empty() && !item.contains(char::is_alphabetic) {
                self.doubt(quoted(name));
            }
        }
        are_ours
    }

    /// Takes in text that is about anything. If it `may_apply`, an item that is a rule's name and
    /// nothing else is that rule.
    fn take_remark(&mut self, name: &str, text: &str, may_apply: bool) {
        for item in items(text) {
            // A prefix is joined to its word, since anti-king must not pass for anti-knight.
            let lower = item.to_ascii_lowercase().replace("anti-", "anti").replace("anti ", "anti");
            let words = lower.split(|c: char| !c.is_ascii_alphabetic());
            // These have other meanings, such as the symmetry of the givens.
            let is_clear = !matches!(&*lower, "x" | "diagonal" | "diagonals" | "hyper");
            match known_rule(item) {
                Some(rule) if may_apply && is_clear => self.rules.push(rule),
                Some(rule) if is_clear => self.mention(rule.name(), named(name, text)),
                _ if lower.contains("sym") => {}
                _ => (words.filter(|word| rule_word(word.as_bytes()).is_some()))
                    .for_each(|word| self.take_word(word, named(name, text))),
            }
        }
    }

    /// Takes in a `word` that may stand for a rule, from the text with this `name`.
    fn take_word(&mut self, word: &str, name: String) {
        let start = || rule_word(word.as_bytes()).filter(|&start| start != "anti");
        match known_rule(word).map(Rule::name).or_else(start) {
            Some(word) => self.mention(word, name),
            None => self.doubt(name),
        }
    }
}

/// Whether a named value states a rule, or raises a doubt.
pub(crate) fn may_be_rule(name: &str, text: &str) -> bool {
    let mut stated = Stated::default();
    stated.take(Key::of(name), name, text);
    !stated.is_empty()
}

/// Whether a value that is no grid of digits holds cells or numbers in some arrangement.
fn is_structure(text: &str, is_list: bool) -> bool {
    let is_name = |at: &[u8]| matches!(at, [b'r' | b'R', b'0'..=b'9', b'c' | b'C', b'0'..=b'9']);
    // Prose and moves such as `r1c1=5` name cells too, but not one right after another.
    let is_pair =
        |nine: &[u8]| is_name(&nine[..4]) && (is_name(&nine[4..8]) || is_name(&nine[5..]));
    let is_number = |word: &str| word.parse::<u16>().is_ok();
    let words = || text.split([' ', ',', ';', '|']).filter(|word| !word.is_empty());
    if !is_list && text.as_bytes().get(..9).is_some_and(is_pair) {
        return true;
    } else if !is_list && words().nth(1).is_none() {
        return areas::has_runs(text.as_bytes(), 4) && areas::looks_like_map(&region_labels(text));
    } else if !(is_list || words().all(is_number) && words().count() >= 4) {
        return false;
    }
    let labels = region_labels(text);
    let is_digit = |side: usize, label: &str| match Token::of(label) {
        Token::Number(digit) => digit as usize <= side,
        _ => Token::is_cell(label),
    };
    let side = side_of(labels.len()).filter(|&side| side >= 4);
    !side.is_some_and(|side| labels.iter().all(|label| is_digit(side, label)))
        || areas::looks_like_map(&labels)
}

/// The parts of a list, in JSON or with delimiters alone.
fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', '\t', '|', '#']).map(|item| item.trim_matches([' ', '[', ']', '"', '\'']))
}

fn named(name: &str, text: &str) -> String {
    if name.is_empty() { quoted(text) } else { quoted(&format!("{name}: {text}")) }
}

//! XML with a puzzle an element, such as OpenSudoku's `<game data="…"/>`, at any depth.
//!
//! A grid is an attribute or an element's text.

use super::Format;
use super::document::{Document, Roles, Scope};
use super::lists::nested::contents;
use crate::read::appearance::is_numeric;
use crate::read::keys::Key;
use crate::read::limits;
use crate::read::names::{Content, is_puzzle_name};
use crate::read::node::{Member, Node, Syntax};
use crate::read::rules::Stated;
use crate::read::sink::{Reading, Sink};
use crate::read::spelling::Context;
use crate::read::text::{count_lines, decode};
use crate::read::thresholds::CLASSIC_CELLS;
use crate::{Column, ReadError, Value};
use memchr::{memrchr, memrchr_iter};
use nonet_escape::terminal;
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{XmlVersion, escape};
use std::mem;

pub(super) fn detect(line: &str, is_first: bool) -> Option<Box<dyn Format>> {
    let is_tag = |tag: &str| tag.starts_with(|c: char| c.is_alphabetic() || c == '?' || c == '!');
    (is_first && line.strip_prefix('<').is_some_and(is_tag)).then(|| Box::<Xml>::default() as _)
}

#[derive(Default)]
pub(super) struct Xml {
    /// A scope's members are an element's attributes, and then its children that state rules.
    document: Document<Element>,
    elements: PuzzleElements,
}

#[derive(Default)]
struct Element {
    name: String,
    attributes: usize,
    /// Its text, or else that of the rows or cells in it.
    text: String,
    has_children: bool,
}

impl Format for Xml {
    fn parse(&mut self, text: &[u8], ended: bool, sink: &mut Sink) -> Result<usize, ReadError> {
        let whole = if ended { text.len() } else { memrchr(b'>', text).map_or(0, |at| at + 1) };
        // The search for one character is many times faster than that for either of two.
        let unmarked = decode(&text[..whole]).replace('\u{FEFF}', "");
        let decoded = unmarked.replace('\r', "");
        let mut reader = quick_xml::Reader::from_str(&decoded);
        let config = reader.config_mut();
        (config.check_end_names, config.allow_unmatched_ends) = (false, true);
        config.allow_dangling_amp = true;
        loop {
            let (start, line) = (reader.buffer_position() as usize, sink.line);
            let broken = |cause: String| {
                let cause =
                    terminal::safe(&format!("the XML is broken: {cause:.200}")).into_owned();
                Err(ReadError::Syntax { line, cause })
            };
            let result = match (reader.read_event(), self.document.open.last()) {
                (Ok(Event::Eof), Some(open)) if ended => {
                    broken(format!("<{}> is never closed", open.own.name))
                }
                (Ok(Event::Eof), _) => return Ok(whole),
                (Ok(event), _) => self.take(event, sink),
                // The rest of the tag or comment may come with the next read.
                (Err(quick_xml::Error::Syntax(_)), _) if !ended => {
                    let tags = decoded[start..].matches('<').count();
                    let starts = memrchr_iter(b'<', &text[..whole]).take(tags);
                    return Ok(starts.last().unwrap_or(whole));
                }
                (Err(error), _) => broken(error.to_string()),
            };
            let (end, document) = (reader.buffer_position() as usize, &mut self.document);
            if result.is_err() || document.is_full(end - start) || document.open.is_empty() {
                document.release(sink);
            }
            result?;
            sink.line += count_lines(&decoded.as_bytes()[start..end]) as u64;
        }
    }
}

impl Xml {
    fn take(&mut self, event: Event<'_>, sink: &Sink) -> Result<(), ReadError> {
        match event {
            Event::Text(text) => self.add_text(text.as_ref(), false),
            Event::CData(text) => self.add_text(text.as_ref(), false),
            Event::GeneralRef(name) => {
                let text = format!("&{};", &*name);
                self.add_text(&escape::unescape(&text).unwrap_or(text.as_str().into()), false);
            }
            Event::Start(tag) => self.start(&tag, sink.line)?,
            Event::Empty(tag) => self.start(&tag, sink.line).and_then(|()| self.end(sink))?,
            Event::End(_) => self.end(sink)?,
            _ => {}
        }
        Ok(())
    }

    /// The text between children is only layout, so they alone add to their parent's.
    fn add_text(&mut self, text: &str, is_from_child: bool) {
        if let Some(Scope { own, .. }) = self.document.open.last_mut()
            && (own.has_children == is_from_child && own.text.len() < limits::ELEMENT_TEXT)
        {
            own.text.push_str(text);
        }
    }

    fn start(&mut self, tag: &BytesStart<'_>, line: u64) -> Result<(), ReadError> {
        if let Some(parent) = self.document.open.last_mut().filter(|open| !open.own.has_children) {
            (parent.own.has_children, parent.own.text) = (true, String::new());
        }
        let member = |field: Attribute<'_>| {
            let value = field.normalized_value(XmlVersion::Implicit1_0).unwrap_or(field.value);
            (field.key.as_ref().to_owned(), Node::new(line, Syntax::Text(value.into())))
        };
        let mut attributes = tag.attributes();
        let fields = attributes.with_checks(false).map_while(Result::ok).take(limits::COLUMNS);
        let members = Vec::from_iter(fields.map(member));
        let (name, attributes) = (tag.local_name().as_ref().to_ascii_lowercase(), members.len());
        self.document.open(line, members, Element { name, attributes, ..Element::default() })
    }

    fn end(&mut self, sink: &Sink) -> Result<(), ReadError> {
        let Some(mut scope) = self.document.open.pop() else { return Ok(()) };
        self.document.close(&scope, sink)?;
        let (line, children) = (scope.line, scope.members.split_off(scope.own.attributes));
        let text = mem::take(&mut scope.own.text);
        let (name, text) = (scope.own.name.clone(), text.trim());
        let own = || (name.clone(), Node::new(line, Syntax::Text(text.to_owned())));
        scope.members.extend((!text.is_empty()).then(own));
        if let Some(mut reading) = self.read(&mut scope, sink.context()) {
            reading.stated.add(&Stated::of_members(&children));
            self.document.push(reading);
        }
        let Scope { members: mut fields, own: element, first, .. } = scope;
        let has_records = first < self.document.count();
        let Some(parent) = self.document.open.last_mut().filter(|_| !has_records) else {
            return Ok(());
        };
        if is_part_of_grid(&name, element.attributes, text) {
            self.add_text(&format!("{} ", if text.is_empty() { "." } else { text }), true);
            return Ok(());
        }
        fields.extend(children);
        // `<diagonal/>` turns a rule on, and `<cages/>` is an empty list.
        let is_flag = fields.is_empty()
            && matches!(Key::of(&name), Key::Flag(_) | Key::Variant | Key::Areas)
            && (element.has_children || !name.ends_with('s'))
            || fields.is_empty() && Key::of(&parent.own.name).is_rule();
        let syntax = if is_flag { Syntax::Atom("true".to_owned()) } else { Syntax::Object(fields) };
        let member =
            [if text.is_empty() { (name.clone(), Node::new(line, syntax)) } else { own() }];
        let states = Key::of(&parent.own.name).is_rule() || !Stated::of_members(&member).is_empty();
        if states && parent.members.len() < parent.own.attributes + limits::DETAILS {
            parent.members.extend(member);
        }
        Ok(())
    }

    /// The record that an element is, if it is one.
    fn read(&mut self, scope: &mut Scope<Element>, context: Context<'_>) -> Option<Reading> {
        let Scope { line, ref own, members: ref mut fields, .. } = *scope;
        let entries = fields.iter_mut().find_map(|(_, node)| take_entries(node));
        let roles = self.elements.roles(&own.name);
        let mut reading = match roles.and_then(|roles| roles.follow(line, fields, context)) {
            Some(reading) => reading,
            None => {
                let (roles, remnants) =
                    self.elements.sniff(&own.name, own.has_children, fields, context)?;
                for node in remnants {
                    self.document.push(Reading::new(node.line, node.cells(context)));
                }
                roles.read(line, fields, context)
            }
        };
        for (cells, entries) in reading.cells.iter_mut().zip(entries) {
            entries.iter().enumerate().for_each(|(cell, digit)| cells.note(cell, digit));
        }
        let folder = self.document.open.iter().rfind(|open| open.own.name == "folder");
        let name = folder.and_then(|folder| folder.members.iter().find(|(key, _)| key == "name"));
        let details = &mut reading.details;
        details.columns.extend(name.map(|(_, name)| Column::new("folder", name.value())));
        for Column { value, .. } in &mut details.columns {
            if let Value::Text(text) = value {
                *value = Value::from_field(mem::take(text));
            }
        }
        (details.name, details.position) = (None, 0);
        Some(reading)
    }
}

/// Leaves only the givens of OpenSudoku's saved game, and returns every cell's digit. It has
/// `version: N`, then the same few fields for each cell, of which the first is its digit and the
/// last is 1 if the player may change it.
fn take_entries(node: &mut Node) -> Option<Vec<String>> {
    let saved = node.scalar()?.trim_start().strip_prefix("version:")?.replace('|', " ");
    let fields = Vec::from_iter(saved.split_whitespace().skip(1));
    let per_cell = fields.len() / CLASSIC_CELLS;
    (per_cell >= 3 && fields.len().is_multiple_of(CLASSIC_CELLS)).then_some(())?;
    let givens =
        fields.chunks(per_cell).map(|cell| if cell.ends_with(&["0"]) { cell[0] } else { "0" });
    node.syntax = Syntax::Text(Vec::from_iter(givens).join(","));
    Some(fields.chunks(per_cell).map(|cell| cell[0].to_owned()).collect())
}

/// Tells which elements are puzzles.
#[derive(Default)]
struct PuzzleElements {
    /// The name of the element that last held a puzzle, and the roles of its fields.
    usual: Option<(String, Roles)>,
    /// Until there is one, the fields that could be what is left of a puzzle, by element.
    remnants: Vec<(String, Member)>,
}

impl PuzzleElements {
    fn roles(&self, element: &str) -> Option<&Roles> {
        self.usual.as_ref().filter(|(name, _)| name == element).map(|(_, roles)| roles)
    }

    /// The roles of an element's `fields`, if one is a grid or stands where grids do. With them
    /// come the earlier values that now turn out to have stood there too.
    fn sniff(
        &mut self,
        name: &str,
        has_children: bool,
        fields: &[Member],
        context: Context<'_>,
    ) -> Option<(Roles, Vec<Node>)> {
        let is_game =
            name == "game" || is_puzzle_name(name) && !matches!(name, "sudoku" | "puzzles");
        let usual = self.roles(name).and_then(Roles::puzzle_name).map(str::to_owned);
        let mut contents = contents(fields, context);
        for ((_, content), member @ (field, node)) in contents.iter_mut().zip(fields) {
            let is_usual = usual.as_ref() == Some(field) && !node.text().contains(' ');
            let has_room = self.usual.is_none() && self.remnants.len() < limits::DETAILS;
            if *content == Content::Other && (is_usual || is_game && field == "data") {
                *content = Content::OpenGrid;
            } else if *content == Content::Other && has_room && !is_game && is_numeric(&node.text())
            {
                self.remnants.push((name.to_owned(), member.clone()));
            }
        }
        let roles = Roles::of(&contents, context);
        match roles.puzzle {
            Ok(index) if contents[index].1 != Content::Other => {
                self.usual = Some((name.to_owned(), roles.clone()));
            }
            _ if is_game && (roles.puzzle.is_ok() || !has_children) => {}
            _ => return None,
        }
        let earlier = self.remnants.drain(..).filter(|(element, _)| element == name);
        let alike = earlier.filter(|(_, (field, _))| roles.puzzle_name() == Some(field));
        let remnants = alike.map(|(_, (_, node))| node).collect();
        Some((roles, remnants))
    }
}

/// Whether an element is a row or a cell of the grid that its parent holds.
fn is_part_of_grid(name: &str, attributes: usize, text: &str) -> bool {
    name == "row" && !text.is_empty() && is_numeric(&text.replace([' ', ','], ""))
        || name == "cell" && attributes == 0
}

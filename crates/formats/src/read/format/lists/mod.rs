//! Nested lists: JSON, JSON Lines, and literals in Python, Prolog, MiniZinc or C.
//!
//! One forgiving parser serves them all, which a JSON library could not. It hands each puzzle on as
//! soon as it is complete, so that a list of millions takes no more memory than one.
//!
//! A grid is a list of rows, a flat list or a string, at any depth. An object's keys work as a
//! table's columns do. Broken syntax spoils only its line in JSON Lines, and ends the reading of a
//! document. JSON Lines may have plain lines of puzzles among its objects.

mod lexer;
pub(super) mod nested;
mod opening;
pub(crate) mod pattern;
mod records;

pub(super) use opening::detect;

use super::Format;
use super::document::{Document, Roles, Scope};
use super::lines::Lines;
use super::pattern::GridPattern;
use crate::error::excerpt;
use crate::read::node::{Node, Syntax};
use crate::read::rules::Stated;
use crate::read::sink::{Reading, Sink};
use crate::read::text::{FENCE, count_lines, line_end, tidy_line};
use crate::read::{kind, limits};
use crate::{ReadError, Unreadable};
use lexer::Lexeme;
use pattern::ValuePattern;
use std::mem;
use std::sync::Arc;

/// A list or object that is not closed yet.
#[derive(Default)]
struct Frame {
    bracket: u8,
    items: Vec<Node>,
    /// The key whose value comes next.
    key: Option<String>,
    /// Whether it is part of a record, such as its solution, so that its grids are no puzzles.
    is_detail: bool,
    /// Whether the value that opens next is a prompt or a reply, and its puzzle follows it.
    has_later_puzzle: bool,
    /// The parser's weight when this last kept a value.
    weight: usize,
}

impl Scope<Frame> {
    fn is_object(&self) -> bool {
        self.own.key.is_some() || !self.members.is_empty()
    }
}

#[derive(Default)]
pub(crate) struct Lists {
    /// Whether the input is data, in which every value is a record, and not a program, whose other
    /// lists are skipped.
    is_data: bool,
    document: Document<Frame>,
    /// The roles of the keys of the last object that had to be sniffed.
    roles: Option<Roles>,
    /// What the records so far have in common, once there are many.
    pattern: Option<Arc<ValuePattern>>,
    /// A program's last word outside any list, which may name a rule.
    name: String,
    at_line_start: bool,
    skips_line: bool,
    /// Whether some value has begun and ended on one line, as in JSON Lines.
    is_line_delimited: bool,
    /// Roughly the memory of the open values.
    weight: usize,
}

/// Reads a JSON object that stands among plain lines.
pub(super) fn read_object(line: &[u8], sink: &Sink) -> Reading {
    let (mut parser, mut rest) = (Lists { is_data: true, ..Lists::default() }, line);
    // Broken syntax is reported to this sink, and leaves the document with no record.
    let mut faults = Sink::new(&sink.options, sink.usual);
    while let Some((lexeme, length)) = rest.first().and_then(|_| parser.next(rest, true))
        && parser.take(lexeme, length, &mut faults).is_ok()
    {
        rest = &rest[length..];
    }
    let is_whole = rest.is_empty() && parser.document.open.is_empty() && faults.count == 0;
    match <[Reading; 1]>::try_from(parser.document.held) {
        Ok([mut reading]) if is_whole => {
            reading.line = sink.line;
            reading
        }
        _ => {
            let cause = "among plain lines, a JSON object must be whole and hold one puzzle";
            Reading::new(sink.line, Err(Unreadable::syntax(cause)))
        }
    }
}

impl Format for Lists {
    fn parse(&mut self, text: &[u8], ended: bool, sink: &mut Sink) -> Result<usize, ReadError> {
        let mut rest = text;
        while !rest.is_empty() {
            if self.is_at_plain_line(rest[0]) {
                let (line, later) = rest.split_at(line_end(rest));
                if !ended && !line.ends_with(b"\n") {
                    break;
                }
                Lines { is_column: true, ..Lines::default() }.read(&tidy_line(line), sink);
                (sink.line, rest) = (sink.line + count_lines(line) as u64, later);
                continue;
            }
            if let length @ 1.. = self.read_by_pattern(rest, sink) {
                (self.at_line_start, rest) = (rest[length - 1] == b'\n', &rest[length..]);
                continue;
            }
            let skipped = self.skips_line.then(|| (Lexeme::Nothing, line_end(rest)));
            let Some((lexeme, length)) = skipped.or_else(|| self.next(rest, ended)) else {
                break;
            };
            if let Lexeme::Nothing = lexeme {
                sink.line += count_lines(&rest[..length]) as u64;
            } else {
                let (count, result) = (self.document.count(), self.take(lexeme, length, sink));
                let open = &self.document.open;
                let is_final = self.is_data && open.iter().all(|open| open.own.bracket != b'{');
                let may_have_more = self.document.count() > count || rest[0] == b'}';
                if self.document.is_full(length) || is_final && may_have_more || result.is_err() {
                    self.document.release(sink);
                }
                result?;
            }
            self.at_line_start = rest[length - 1] == b'\n';
            self.skips_line &= !self.at_line_start;
            rest = &rest[length..];
        }
        if ended {
            if !self.document.open.is_empty() {
                self.abandon("the input ends inside this list or object", sink);
            }
            // A program's killer may have no grid.
            if let (0, Some(cells)) =
                (self.document.count(), nested::empty_grid(&self.document.outside.members))
                && Stated::of_members(&self.document.outside.members).cages.is_some()
            {
                self.document
                    .push(Reading::new(self.document.outside.members[0].1.line, Ok(cells)));
            }
            self.document.release(sink);
            let program = mem::take(&mut self.document.outside);
            self.document.close(&program, sink)?;
        }
        Ok(text.len() - rest.len())
    }
}

impl Lists {
    pub(super) fn opened_by(line: &str, is_first: bool) -> Box<dyn Format> {
        Box::new(Self { is_data: is_first && line.starts_with(['[', '{']), ..Self::default() })
    }

    /// Reads the records at the start of `text` that are like the earlier ones, and returns their
    /// length.
    fn read_by_pattern(&mut self, text: &[u8], sink: &mut Sink) -> usize {
        let (open, count) = (&self.document.open, self.document.count());
        let is_among_records = open.last().is_none_or(|Scope { own, first, .. }| {
            own.bracket == b'[' && own.items.is_empty() && !own.is_detail && *first < count
        });
        let may_be_object =
            |scope: &Scope<Frame>| scope.own.bracket == b'{' && scope.known.is_none();
        let starts_record =
            matches!(text[0], b'{' | b'[' | b'"') && self.is_data && !self.skips_line;
        if !(starts_record && is_among_records && sink.is_settled())
            || open.iter().any(may_be_object)
            || !self.document.is_plain()
        {
            return 0;
        }
        if GridPattern::is_due(count) {
            let learnt = ValuePattern::new(text, self.roles.as_ref(), sink);
            self.pattern = learnt.map(Arc::new).or(self.pattern.take());
        }
        let (length, count) = self.pattern.as_ref().map_or((0, 0), |one| one.read_all(text, sink));
        self.document.pass(count);
        length
    }

    /// The lexeme that starts `text`, and its length. `None` if it takes more text to tell.
    ///
    /// A `response` may wrap an input's puzzles, or be a model's reply to one that comes later in
    /// its object. The grids in such a reply, or in a prompt, are no puzzles.
    fn next(&mut self, text: &[u8], ended: bool) -> Option<(Lexeme, usize)> {
        if let (b'[' | b'{', Some(Scope { own, members, .. })) =
            (text[0], self.document.open.last_mut())
            && own.key.as_deref().is_some_and(|key| nested::may_be_chat(key, members))
        {
            own.has_later_puzzle = nested::has_later_puzzle(text, ended)?;
        }
        lexer::next(text, ended)
    }

    /// Whether a line of JSON Lines that starts with the byte `first` is a puzzle in another form.
    fn is_at_plain_line(&self, first: u8) -> bool {
        let is_between = self.at_line_start && self.document.open.is_empty();
        let is_syntax = first.is_ascii_whitespace() || b"[]{}(),\"'/".contains(&first);
        self.is_data
            && self.is_line_delimited
            && is_between
            && !is_syntax
            && first.is_ascii_graphic()
    }

    fn take(&mut self, lexeme: Lexeme, length: usize, sink: &mut Sink) -> Result<(), ReadError> {
        let (line, open) = (sink.line, &mut self.document.open);
        let is_outside = open.is_empty();
        self.weight = if is_outside { 0 } else { self.weight + length + 2 * size_of::<Node>() };
        if self.weight > limits::RECORD {
            return Err(ReadError::RecordTooLarge { line: open[0].line, limit: limits::RECORD });
        }
        let is_new =
            |last: &Scope<Frame>, kind| last.own.bracket == kind && last.own.items.is_empty();
        match lexeme {
            Lexeme::Open(b'(') | Lexeme::Close(_) if is_outside => {}
            Lexeme::Open(bracket) => self.open(bracket, sink)?,
            Lexeme::Close(bracket) => {
                open.pop_if(|last| is_new(last, b'|'));
                match open.pop_if(|last| last.own.bracket == bracket) {
                    Some(scope) => self.close(scope, sink)?,
                    None => self.fail("found a closing bracket of the wrong kind", sink)?,
                }
            }
            // In MiniZinc's `[| 1, 2 | 3, 4 |]`, each bar ends one row and starts the next.
            Lexeme::Bar => {
                if let Some(row) = open.pop_if(|last| last.own.bracket == b'|') {
                    self.close(row, sink)?;
                    self.open(b'|', sink)?;
                } else if open.last().is_some_and(|last| is_new(last, b'[')) {
                    self.open(b'|', sink)?;
                }
            }
            Lexeme::Colon => {
                if let Some(Scope { own, .. }) =
                    open.last_mut().filter(|last| last.own.bracket == b'{')
                {
                    own.key = own.items.pop().and_then(Node::into_scalar);
                }
            }
            Lexeme::OpenQuote if self.is_data => {
                self.fail("found a quote that its line does not close", sink)?
            }
            Lexeme::Text(text) => self.add(Node::new(line, Syntax::Text(text)), sink),
            Lexeme::Atom(atom) if !is_outside || kind::holds_whole_grid(&atom, sink.context()) => {
                self.add(Node::new(line, Syntax::Atom(atom)), sink)
            }
            Lexeme::Atom(atom) if atom.starts_with(FENCE) => {}
            Lexeme::Atom(atom) if !atom.contains(char::is_alphanumeric) => {}
            Lexeme::Atom(atom) if self.is_data => {
                self.fail(&format!("found {:?} outside any list or object", excerpt(&atom)), sink)?
            }
            Lexeme::Atom(atom) if atom.eq_ignore_ascii_case("true") => {
                _ = self.take_name(line, "true")
            }
            Lexeme::Atom(atom) => self.name = atom,
            Lexeme::OpenQuote | Lexeme::Nothing => {}
        }
        Ok(())
    }

    /// Takes the last word of a program as the name of a `value`, and returns whether it is a
    /// rule's.
    fn take_name(&mut self, line: u64, value: &str) -> bool {
        let (name, rules) = (mem::take(&mut self.name), &mut self.document.outside.members);
        let is_rule = nested::is_rule_variable(&name);
        if is_rule && rules.len() < limits::COLUMNS {
            rules.push((name, Node::new(line, Syntax::Atom(value.to_owned()))));
        }
        is_rule
    }

    fn open(&mut self, bracket: u8, sink: &mut Sink) -> Result<(), ReadError> {
        if let (Some(first), Some(last)) = (self.document.open.first(), self.document.open.last())
            && (self.at_line_start && self.is_data && first.own.bracket == bracket)
            && (self.is_line_delimited && bracket == b'{'
                || last.is_object() && last.own.key.is_none())
        {
            self.abandon("the line ends inside this list or object", sink);
        }
        let is_detail = match self.document.open.last_mut() {
            Some(Scope { own, members, .. }) => {
                mem::take(&mut own.has_later_puzzle)
                    || own.is_detail
                    || nested::is_detail(own.key.as_deref(), members)
            }
            None => !self.is_data && self.take_name(sink.line, "[…]"),
        };
        let frame = Frame { bracket, is_detail, weight: self.weight, ..Frame::default() };
        self.document.open(sink.line, Vec::new(), frame)
    }

    fn close(&mut self, scope: Scope<Frame>, sink: &mut Sink) -> Result<(), ReadError> {
        if scope.own.key.is_some() || scope.is_object() && !scope.own.items.is_empty() {
            self.document.open.push(scope);
            return self.fail("found a key without a value, or a value without a key", sink);
        }
        self.is_line_delimited |= self.document.open.is_empty() && scope.line == sink.line;
        self.document.close(&scope, sink)?;
        let (has_records, context) = (scope.first < self.document.count(), sink.context());
        let Scope { line, members, own: Frame { items, is_detail, .. }, .. } = scope;
        let roles = self.roles.as_ref().filter(|_| !is_detail);
        let usual = roles.and_then(|roles| roles.follow(line, &members, context));
        let syntax = if members.is_empty() { Syntax::List(items) } else { Syntax::Object(members) };
        let node = Node::new(line, syntax);
        let is_member = self.document.open.last().is_some_and(Scope::is_object);
        let is_lone_killer = !is_detail && !is_member && !has_records && node.cages().is_some();
        if let Some(reading) = usual {
            self.push_earlier_items(context);
            self.document.push(reading);
        } else if !is_detail && (node.is_record(has_records, context) || is_lone_killer) {
            self.push_earlier_items(context);
            self.push(&node, None, context);
        } else if !(has_records || is_detail && self.document.open.is_empty()) {
            self.add(node, sink);
            return Ok(());
        } else if let (true, Some((_, value))) =
            (is_detail, self.document.outside.members.last_mut())
        {
            // It is the value of a program's variable that names a rule.
            *value = node;
        }
        if let Some(Scope { own: parent, .. }) = self.document.open.last_mut() {
            (parent.key, self.weight) = (None, parent.weight);
        }
        Ok(())
    }

    /// Reports broken syntax. It spoils only its line if the value began there, and otherwise
    /// leaves no way to tell where the next record starts.
    fn fail(&mut self, cause: &str, sink: &mut Sink) -> Result<(), ReadError> {
        let began_earlier = self.document.open.first().is_some_and(|first| first.line != sink.line);
        if self.is_data && !self.is_line_delimited && began_earlier {
            return Err(ReadError::Syntax { line: sink.line, cause: cause.to_owned() });
        }
        self.abandon(cause, sink);
        self.skips_line = true;
        Ok(())
    }

    /// Drops the open values as one unreadable record.
    fn abandon(&mut self, cause: &str, sink: &mut Sink) {
        self.document.release(sink);
        let open = mem::take(&mut self.document.open);
        if self.is_data || open.iter().flat_map(|scope| &scope.own.items).any(Node::is_row_like) {
            let broken = open.iter().find(|scope| scope.first == self.document.count());
            sink.push_fault(
                broken.map_or(sink.line, |scope| scope.line),
                Unreadable::syntax(cause),
            );
        }
    }
}

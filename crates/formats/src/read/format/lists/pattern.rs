//! The quick way through JSON whose records are all written alike: a grid each, or an object with
//! the same keys. It is to a record what a [`GridPattern`] is to a grid.

use super::lexer::{self, Lexeme};
use crate::read::cells::Cells;
use crate::read::format::document::Roles;
use crate::read::format::pattern::GridPattern;
use crate::read::keys::Key;
use crate::read::rules::Stated;
use crate::read::sink::Sink;
use crate::read::spelling::Context;
use crate::read::text::{count_lines, decode};
use crate::read::thresholds::FEWEST_CELLS;
use crate::record::Details;
use crate::records::Kept;
use crate::{Column, ReadOptions, Unreadable, Value};
use memchr::memchr3;
use std::sync::Arc;

/// The text of one record, with its values left open.
pub(crate) struct ValuePattern {
    members: Vec<Member>,
    /// What follows the last value.
    end: Vec<u8>,
    /// The line feeds in all of it.
    lines: u64,
    puzzle: usize,
    solution: Option<usize>,
    grid: GridPattern,
    /// What the records state of their layout, all alike.
    stated: Stated,
    options: ReadOptions,
    side: usize,
}

struct Member {
    /// What stands between the last value and its own.
    before: Vec<u8>,
    /// A grid that is a record by itself has none.
    name: Option<String>,
    key: Key,
    /// Its pattern if it is a list, which must be a grid. Otherwise it may be any scalar.
    list: Option<GridPattern>,
    /// Its text, if that states a rule, and whether the layout then says all that it does.
    statement: Option<(Vec<u8>, bool)>,
}

impl ValuePattern {
    /// The pattern of the record that starts `text`. An object must have the keys of the `roles`.
    pub(super) fn new(text: &[u8], roles: Option<&Roles>, sink: &Sink) -> Option<Self> {
        let (roles, context) = (roles.filter(|_| text[0] == b'{'), sink.context());
        let names = roles.map_or(vec![None], |roles| roles.names.iter().map(Some).collect());
        let puzzle = roles.map_or(Some(0), |roles| roles.puzzle.as_ref().ok().copied())?;
        let (mut members, mut grid, mut stated, mut at) = (Vec::new(), None, Stated::default(), 0);
        for (index, name) in names.into_iter().enumerate() {
            let start =
                at + name.map_or(Some(0), |name| past_key(&text[at..], name, index == 0))?;
            let is_list = text.get(start) == Some(&b'[');
            let length =
                if is_list { list_length(&text[start..]) } else { scalar_length(&text[start..]) };
            let (before, value) = (text[at..start].to_vec(), &text[start..start + length?]);
            let own = || {
                let cells = read_grid(value, context)?;
                let is_plain =
                    cells.marks.is_none() && cells.variant.is_none() && cells.items.is_none();
                // The row of a larger grid could be taken for a grid itself.
                (is_plain && (!is_list || cells.side() < FEWEST_CELLS)).then_some(())?;
                GridPattern::new(value, &cells.givens, cells.spelling.symbols, context)
            };
            grid =
                if index == puzzle { own().filter(|_| is_list || value[0] == b'"') } else { grid };
            let list = if is_list { Some(own()?) } else { None };
            let key = roles.map_or(Key::Harmless, |roles| roles.keys[index]);
            let mut member = Member { before, name: name.cloned(), key, list, statement: None };
            if index != puzzle && !is_list && !member.is_plain(value) {
                member.statement = Some((value.to_vec(), member.state(value, &mut stated)));
            }
            members.push(member);
            at = start + value.len();
        }
        // Only boxes, regions and named rules give all the records one layout. Any other statement
        // has to be applied to each puzzle, so such records get no pattern.
        let Stated { box_height, box_width, regions, rules, .. } = stated.clone();
        (stated == Stated { box_height, box_width, regions, rules, ..Stated::default() })
            .then_some(())?;
        let spaces = text[at..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        let end = match roles {
            Some(_) => text.get(at..=at + spaces).filter(|end| end.ends_with(b"}"))?,
            None => &[],
        };
        Some(Self {
            members,
            end: end.to_vec(),
            lines: count_lines(&text[..at + end.len()]) as u64,
            puzzle,
            solution: roles.and_then(|roles| roles.solution),
            grid: grid?,
            stated,
            options: sink.options.clone(),
            side: sink.usual.side?,
        })
    }

    /// Reads the records at the start of `text` for as long as they fit. Returns their length with
    /// what stands between them, and their number.
    pub(super) fn read_all(self: &Arc<Self>, text: &[u8], sink: &mut Sink) -> (usize, usize) {
        // The first record must fit before the layout is looked up. Where each has its own regions,
        // that would otherwise build a layout for nothing every time.
        let is_alike = self.stated.is_empty() || self.read(text, &mut Vec::new()).is_some();
        let layout = is_alike.then(|| sink.start_plain_run(self.stated.clone()));
        let Some(Some(layout)) = layout else { return (0, 0) };
        let Sink { records, line, .. } = sink;
        let is_known = records.patterns.last().is_some_and(|last| Arc::ptr_eq(last, self));
        let Ok(index) = u16::try_from(records.patterns.len() - usize::from(is_known)) else {
            return (0, 0);
        };
        let (offset, earlier, mut at) = (records.pattern_text.len(), records.len(), 0);
        records.extend(&layout, self.grid.symbols, text.len(), |givens, found| {
            while let Some(length) = self.read(&text[at..], givens) {
                found.push((*line, Kept::Value(index, (offset + at) as u32)));
                (*line, at) = (*line + self.lines, at + length);
                while let Some(&gap @ (b',' | b' ' | b'\t' | b'\r' | b'\n')) = text.get(at) {
                    (*line, at) = (*line + u64::from(gap == b'\n'), at + 1);
                }
            }
        });
        records.patterns.extend((at > 0 && !is_known).then(|| Arc::clone(self)));
        records.pattern_text.extend_from_slice(&text[..at]);
        let count = records.len() - earlier;
        sink.count += count;
        (at, count)
    }

    /// Appends the givens of the record that starts `text`, if it fits, and returns its length.
    #[inline]
    fn read(&self, text: &[u8], givens: &mut Vec<u8>) -> Option<usize> {
        let (start, mut rest) = (givens.len(), text);
        let fits = self.members.iter().enumerate().try_for_each(|(index, member)| {
            rest = rest.strip_prefix(member.before.as_slice())?;
            let length = match index == self.puzzle {
                // Among full grids, it takes the other values to show which is the puzzle.
                true => self.grid.read(rest, givens).filter(|_| givens[start..].contains(&0))?,
                false => member.length(rest, givens).filter(|&end| match &member.statement {
                    Some((statement, _)) => rest[..end] == **statement,
                    None => member.is_plain(&rest[..end]),
                })?,
            };
            rest = &rest[length..];
            Some(())
        });
        let rest = fits.and(rest.strip_prefix(self.end.as_slice()));
        if rest.is_none() {
            givens.truncate(start);
        }
        Some(text.len() - rest?.len())
    }

    /// The text of each value of the record that starts `text`, which has been found to fit.
    fn values<'a>(&'a self, mut text: &'a [u8]) -> impl Iterator<Item = (&'a Member, &'a [u8])> {
        self.members.iter().map_while(move |member| {
            let rest = text.get(member.before.len()..)?;
            let length =
                if member.list.is_some() { list_length(rest) } else { scalar_length(rest) };
            let value;
            (value, text) = rest.split_at(length?);
            Some((member, value))
        })
    }

    /// All but the solution's cells, for the record that starts `text`.
    pub(crate) fn details<'a>(&'a self, text: &'a [u8]) -> Details<'a> {
        let mut details = Details::default();
        for (index, (Member { name, statement, .. }, text)) in self.values(text).enumerate() {
            match (name.as_deref(), value(text)) {
                _ if matches!(statement, Some((_, true))) => {}
                (None, Value::Text(source)) => details.source = source,
                (None, _) => {}
                (Some(name), Value::Text(source) | Value::Json(source)) if index == self.puzzle => {
                    (details.source, details.name, details.position) =
                        (source, Some(name.into()), details.columns.len());
                }
                (Some(name), value) => details.columns.push(Column::new(name, value)),
            }
        }
        details
    }

    /// The stored solution of the record that starts `text`.
    pub(crate) fn solution(&self, text: &[u8]) -> Option<Result<Vec<u8>, Unreadable>> {
        let (member, text) = self.values(text).nth(self.solution?)?;
        let mut cells = Vec::new();
        if member.list.as_ref().is_some_and(|list| list.read(text, &mut cells).is_some()) {
            return Some(Ok(cells));
        }
        let (Value::Text(text) | Value::Json(text)) = value(text) else { return None };
        let context = Context::new(&self.options, Default::default());
        context.read_solution(&text, self.side, self.grid.symbols)
    }
}

impl Member {
    /// The length of the value that starts `text`, if it fits. `spare` is left as it was.
    #[inline]
    fn length(&self, text: &[u8], spare: &mut Vec<u8>) -> Option<usize> {
        let Some(list) = &self.list else { return scalar_length(text) };
        let start = spare.len();
        list.read(text, spare).inspect(|_| spare.truncate(start))
    }

    /// Whether a value neither states a rule nor raises a doubt.
    #[inline]
    fn is_plain(&self, text: &[u8]) -> bool {
        let is_count = !self.key.is_rule() && text.len() < 16 && text[0].is_ascii_digit();
        if self.key == Key::Harmless || is_count {
            return true;
        }
        let mut stated = Stated::default();
        !self.state(text, &mut stated) && stated.is_empty()
    }

    /// Adds what a value states, and returns whether that is all that it says.
    fn state(&self, text: &[u8], stated: &mut Stated) -> bool {
        let (Value::Text(text) | Value::Json(text)) = value(text) else {
            return self.key.is_ours() && text == b"null";
        };
        stated.take(self.key, self.name.as_deref().unwrap_or(""), &text)
    }
}

/// The grid in a string, or in a list that is sound JSON.
fn read_grid(text: &[u8], context: Context<'_>) -> Option<Cells> {
    match value(text) {
        Value::Text(text) => context.read_text(&text).ok(),
        _ => {
            let rows = serde_json::from_slice::<Vec<Vec<u8>>>(text).ok();
            let rows = rows.filter(|rows| rows.iter().all(|row| row.len() == rows.len()));
            let cells =
                rows.map(|rows| rows.concat()).or_else(|| serde_json::from_slice(text).ok())?;
            Some(Cells::from_digits(cells.len().isqrt(), cells))
        }
    }
}

/// The length of what stands before the value of the key `name`, in `text` that starts an object
/// or follows a value.
fn past_key(text: &[u8], name: &str, is_first: bool) -> Option<usize> {
    let (mut at, mut awaited) = (0, usize::from(!is_first));
    loop {
        let is_space = text.get(at)?.is_ascii_whitespace();
        if awaited == 3 && !is_space {
            return Some(at);
        }
        let (lexeme, length) = lexer::next(&text[at..], false)?;
        match (awaited, lexeme) {
            _ if is_space || text[at] == b',' => {}
            (0, Lexeme::Open(b'{')) | (2, Lexeme::Colon) => awaited += 1,
            (1, Lexeme::Text(key)) if key == name => awaited += 1,
            _ => return None,
        }
        at += length;
    }
}

/// The length of the string, the plain number, the truth value or the `null` that starts `text`.
#[inline]
fn scalar_length(text: &[u8]) -> Option<usize> {
    let figures =
        |from: usize| text[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    match *text.first()? {
        b'"' => {
            let mut at = 1;
            loop {
                at += memchr3(b'"', b'\\', b'\n', text.get(at..)?)? + 1;
                match text[at - 1] {
                    b'"' => return Some(at),
                    b'\\' if *text.get(at)? != b'\n' => at += 1,
                    _ => return None,
                }
            }
        }
        first @ (b'0'..=b'9' | b'-') => {
            let sign = usize::from(first == b'-');
            let end = sign + Some(figures(sign)).filter(|count| (1..100).contains(count))?;
            (text[sign] != b'0' || end == sign + 1).then_some(())?;
            let has_fraction = text.get(end) == Some(&b'.') && figures(end + 1) > 0;
            Some(if has_fraction { end + 1 + figures(end + 1) } else { end })
        }
        _ => ["null", "true", "false"]
            .iter()
            .find(|word| text.starts_with(word.as_bytes()))
            .map(|word| word.len()),
    }
}

/// The length of the list of numbers, or of such lists, that starts `text`.
fn list_length(text: &[u8]) -> Option<usize> {
    let mut depth = 0;
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'[' => depth += 1,
            b']' if depth == 1 => return Some(at + 1),
            b']' => depth -= 1,
            b'0'..=b'9' | b',' | b' ' | b'\t' | b'\r' | b'\n' => {}
            _ => return None,
        }
    }
    None
}

/// What the full parser makes of a scalar or a list of numbers.
#[inline]
fn value(text: &[u8]) -> Value<'_> {
    match text {
        [b'"', inside @ .., b'"'] if memchr::memchr(b'\\', inside).is_some() => {
            lexer::unescape(&decode(inside)).into()
        }
        [b'"', inside @ .., b'"'] => Value::Text(decode(inside)),
        b"null" => Value::Empty,
        [b'[', ..] if text.iter().any(u8::is_ascii_whitespace) => {
            let mut compact = text.to_vec();
            compact.retain(|byte| !byte.is_ascii_whitespace());
            Value::Json(String::from_utf8(compact).unwrap_or_default().into())
        }
        _ => Value::Json(decode(text)),
    }
}

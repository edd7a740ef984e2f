//! A value of a nested list, read whole.

use super::text::Token;
use crate::Value;
use crate::text::json_string;
use std::borrow::Cow;

/// A name and its value.
pub(crate) type Member = (String, Node);

#[derive(Clone)]
pub(crate) struct Node {
    pub(crate) line: u64,
    pub(crate) syntax: Syntax,
}

#[derive(Clone)]
pub(crate) enum Syntax {
    Atom(String),
    Text(String),
    List(Vec<Node>),
    Object(Vec<Member>),
}

impl Node {
    pub(crate) fn new(line: u64, syntax: Syntax) -> Self {
        Self { line, syntax }
    }

    pub(crate) fn into_scalar(self) -> Option<String> {
        if let Syntax::Atom(text) | Syntax::Text(text) = self.syntax { Some(text) } else { None }
    }

    pub(crate) fn scalar(&self) -> Option<&str> {
        if let Syntax::Atom(text) | Syntax::Text(text) = &self.syntax { Some(text) } else { None }
    }

    pub(crate) fn items(&self) -> &[Self] {
        if let Syntax::List(items) = &self.syntax { items } else { &[] }
    }

    pub(crate) fn members(&self) -> &[Member] {
        if let Syntax::Object(members) = &self.syntax { members } else { &[] }
    }

    /// The items of a list of scalars, each of which may be wrapped as in `{"value": 5}`.
    pub(crate) fn flat(&self) -> Option<Vec<&str>> {
        let items = self.items().iter().map(|item| match item.members() {
            [(_, cell)] => cell.scalar().filter(|cell| Token::is_cell(cell)),
            _ => item.scalar().map(str::trim),
        });
        items.collect::<Option<Vec<_>>>().filter(|items| !items.is_empty())
    }

    /// A scalar as it is, and anything else as JSON.
    pub(crate) fn text(&self) -> Cow<'_, str> {
        self.scalar().map_or_else(|| self.json().into(), Cow::from)
    }

    pub(crate) fn value(&self) -> Value<'static> {
        let json = if let Syntax::Text(_) = self.syntax { None } else { Some(self.json()) };
        match json.filter(|json| !json.starts_with('"')) {
            Some(json) if json == "null" => Value::Empty,
            Some(json) => Value::Json(json.into()),
            None => self.text().into_owned().into(),
        }
    }

    /// Like [`text`](Self::text), but the rows of a square, given as text, are run together.
    pub(crate) fn grid_text(&self) -> Cow<'_, str> {
        let is_square =
            |rows: &Vec<&str>| rows.len() > 3 && rows.iter().all(|row| row.len() == rows.len());
        self.flat().filter(is_square).map_or_else(|| self.text(), |rows| rows.concat().into())
    }

    /// The parser's limit on nesting bounds this recursion.
    fn json(&self) -> String {
        let quoted = |text: &str| {
            let mut out = Vec::new();
            json_string(&mut out, text);
            String::from_utf8(out).unwrap_or_default()
        };
        let member = |(name, node): &(String, Self)| quoted(name) + ":" + &node.json();
        match &self.syntax {
            Syntax::Atom(atom) => match atom.to_ascii_lowercase().as_str() {
                "null" | "none" | "nan" | "_" => "null".to_owned(),
                word @ ("true" | "false") => word.to_owned(),
                word if word.parse::<serde_json::Number>().is_ok() => word.to_owned(),
                _ => quoted(atom),
            },
            Syntax::Text(text) => quoted(text),
            Syntax::List(items) => format!("[{}]", join(items.iter().map(Self::json))),
            Syntax::Object(members) => format!("{{{}}}", join(members.iter().map(member))),
        }
    }
}

fn join(texts: impl Iterator<Item = String>) -> String {
    Vec::from_iter(texts).join(",")
}

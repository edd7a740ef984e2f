//! Tells which values of a nested list are rows, grids or lists of records.

use super::lexer::{self, Lexeme};
use crate::read::appearance::{is_grid_like, is_scientific, longest_cell_run};
use crate::read::areas::{self, Areas};
use crate::read::cells::Cells;
use crate::read::diagnose;
use crate::read::format::triples;
use crate::read::keys::Key;
use crate::read::limits;
use crate::read::names::{Content, choose_puzzle, is_puzzle_name, is_solution_name};
use crate::read::node::{Member, Node, Syntax};
use crate::read::rules::Stated;
use crate::read::spelling::Context;
use crate::read::text::{Token, letters, most_common};
use crate::read::thresholds::*;
use crate::{ColumnError, Unreadable};

pub(crate) fn contents<'a>(members: &'a [Member], context: Context<'_>) -> Vec<(&'a str, Content)> {
    members.iter().map(|(name, node)| (name.as_str(), node.content(name, context))).collect()
}

/// Whether the value under `key`, after these `members`, is part of a record and holds no others.
pub(super) fn is_detail(key: Option<&str>, members: &[Member]) -> bool {
    let is_puzzle = |(name, node): &Member| is_puzzle_name(name) && node.is_grid_like();
    key.is_some_and(|key| is_solution_name(key) || Key::of(key).is_rule())
        || members.iter().take(MOST_KEYS).any(is_puzzle)
}

/// Whether the value under `key`, after these `members`, may be what a model was told or has said.
pub(super) fn may_be_chat(key: &str, members: &[Member]) -> bool {
    let (name, words) =
        (letters(key), ["prompt", "message", "response", "reply", "completion", "pred"]);
    words.iter().any(|word| name.contains(word))
        && members.len() < MOST_KEYS
        && !is_detail(Some(key), members)
}

/// Whether the rest of an object, which starts `text`, has a puzzle. `None` if it takes more text
/// to tell.
pub(super) fn has_later_puzzle(text: &[u8], ended: bool) -> Option<bool> {
    let (mut at, mut depth, mut is_named) = (0, 0, false);
    // In JSON Lines, a broken object ends with its line.
    while at < limits::HELD && (at == 0 || !text[at - 1..].starts_with(b"\n{")) {
        if at == text.len() {
            return ended.then_some(false);
        }
        let (lexeme, length) = lexer::next(&text[at..], ended)?;
        match lexeme {
            Lexeme::Open(b'[') if is_named => return Some(true),
            Lexeme::Text(text) if is_named && is_grid_like(&text) => return Some(true),
            Lexeme::Text(text) => is_named = depth == 0 && is_puzzle_name(&text),
            Lexeme::Open(_) => (depth, is_named) = (depth + 1, false),
            Lexeme::Close(_) if depth == 0 => break,
            Lexeme::Close(_) => depth -= 1,
            Lexeme::Colon | Lexeme::Nothing => {}
            _ => is_named = false,
        }
        at += length;
    }
    Some(false)
}

/// Whether a program's variable of this name states a rule, whatever it holds.
pub(super) fn is_rule_variable(name: &str) -> bool {
    matches!(Key::of(name), Key::Variant | Key::Regions | Key::Flag(_))
}

/// The grid of an object that has only rules or only a `size`, and so leaves out its givens. There
/// is none if another member may be the givens, damaged or under a mistyped name.
pub(crate) fn empty_grid(members: &[Member]) -> Option<Cells> {
    let states_rule = |member: &Member| {
        let Stated { cages, cage_parts, .. } = Stated::of_members(std::slice::from_ref(member));
        Key::of(&member.0).is_rule() || cages.is_some() || cage_parts != [None, None]
    };
    let (ours, others): (Vec<_>, Vec<_>) = members.iter().cloned().partition(states_rule);
    let stated = Stated {
        doubts: Vec::new(),
        mentions: Vec::new(),
        cage_parts: Default::default(),
        ..Stated::of_members(&ours)
    };
    let may_be_givens = |(name, node): &Member| {
        let text = node.text();
        !is_solution_name(name)
            && (longest_cell_run(&text) > LONGEST_HEADING || text.contains("...."))
    };
    let is_only_size = matches!(members, [(name, _)] if name == "size");
    ((is_only_size || !stated.is_empty()) && !others.iter().any(may_be_givens)).then_some(())?;
    let side = match member(members, "size").map(|size| Token::of(&size.text())) {
        None => stated.cages.map_or(CLASSIC_SIDE, |cages| cages.side),
        Some(Token::Number(side @ ..=255)) => side as usize,
        Some(_) => return None,
    };
    Some(Cells::empty(side))
}

fn member<'a>(members: &'a [Member], name: &str) -> Option<&'a Node> {
    members.iter().find(|(key, _)| key == name).map(|(_, node)| node)
}

impl Node {
    /// Whether it has a `size`, and a `grid` of cells as f-puzzles writes them: a blank is an
    /// object with no value, and a given says that it is one. A player may have filled every blank.
    pub(super) fn is_fpuzzles(&self) -> bool {
        let grid = member(self.members(), "size").and(member(self.members(), "grid"));
        let mut cells = grid.into_iter().flat_map(Self::items).flat_map(Self::items).peekable();
        let has = |cell: &Self, key: &str| member(cell.members(), key).is_some();
        let is_entry = |cell: &Self| match cell.members() {
            [(key, value)] => {
                key == "value" && matches!(Token::of(&value.text()), Token::Number(1..))
            }
            _ => false,
        };
        cells.peek().is_some()
            && cells.clone().all(|cell| cell.scalar().is_none() && cell.items().is_empty())
            && (cells.clone().all(is_entry)
                || cells.any(|cell| {
                    has(cell, "given") || has(cell, "region") || cell.members().is_empty()
                }))
    }

    /// The cages that it is a list of.
    pub(crate) fn cages(&self) -> Option<Areas> {
        // The rows of a grid are all as long, and there are as many.
        let is_row =
            |item: &Self| item.items().len() == self.items().len() || item.scalar().is_some();
        (self.items().len() > SMALLEST_SIDE && !self.items().iter().all(is_row)).then_some(())?;
        areas::of_value(&self.text()).filter(Areas::are_cages)
    }

    /// Whether it is an object with cages, which needs no grid to be a puzzle.
    fn has_cages(&self) -> bool {
        self.members().iter().any(|(name, _)| Key::of(name) == Key::Variant)
            && Stated::of_members(self.members()).cages.is_some()
    }

    /// Whether it is one turn of a chat, and says more than a grid. The whole chat is one record.
    fn is_message(&self, context: Context<'_>) -> bool {
        let content = member(self.members(), "role").and(member(self.members(), "content"));
        content.is_some_and(|content| content.cells(context).is_err())
    }

    /// Whether it is an object that holds a puzzle, beside any `others` that were found inside it.
    pub(crate) fn is_record(&self, has_others: bool, context: Context<'_>) -> bool {
        let contents = contents(self.members(), context);
        let first = member(self.members(), "constraints").and_then(|list| list.items().first());
        let has_constraints = first.is_some_and(|first| !first.members().is_empty());
        match choose_puzzle(&contents, context.options.column.as_deref()) {
            _ if !has_others && (self.is_fpuzzles() || has_constraints || self.has_cages()) => true,
            Ok(index) => contents[index].1 != Content::Other && !self.is_message(context),
            Err(error) => matches!(error, ColumnError::Ambiguous { .. }),
        }
    }

    /// The records that it is a list or a map of, each with its key in the map.
    pub(crate) fn parts(&self, context: Context<'_>) -> Option<Vec<(Option<&str>, &Self)>> {
        let members = if context.options.column.is_none() { self.members() } else { &[] };
        let is_entry = |(name, node): &Member| {
            !is_puzzle_name(name)
                && !Key::of(name).is_rule()
                && node.content(name, context) == Content::OpenGrid
        };
        if members.len() > 1 && members.iter().all(is_entry) {
            return Some(members.iter().map(|(id, node)| (Some(id.as_str()), node)).collect());
        }
        let named = members.iter().filter(|(name, _)| is_puzzle_name(name)).map(|(_, node)| node);
        let named = named.filter(|list| {
            list.request().is_none()
                && list.cages().is_none()
                && !list.items().iter().any(|item| item.is_message(context))
        });
        let list = named.chain([self]).find(|node| node.is_collection(context))?;
        Some(list.items().iter().map(|item| (None, item)).collect())
    }

    /// Its cells, taken as one row of a grid.
    fn row(&self) -> Option<Vec<&str>> {
        let Syntax::Text(text) = &self.syntax else { return self.flat() };
        let words = Vec::from_iter(text.split([' ', ',', '|']).filter(|word| !word.is_empty()));
        let are_cells = words.len() >= SMALLEST_SIDE && words.iter().copied().all(Token::is_cell);
        Some(if are_cells { words } else { text.matches(|c| c != ' ' && c != '|').collect() })
    }

    pub(super) fn is_row_like(&self) -> bool {
        let Some(row) = self.row().filter(|row| row.len() >= SMALLEST_SIDE) else { return false };
        let cells = row.iter().filter(|cell| Token::is_cell(cell));
        let is_letter =
            |cell: &&&str| cell.contains(char::is_alphabetic) && Token::of(cell) == Token::Other;
        let numerals = row.len() - row.iter().filter(is_letter).count();
        // Letters are a word, unless they are many and have blanks among them.
        let is_word = row.len() <= CLASSIC_SIDE || !row.contains(&".");
        SOUND_CELLS.is_met(cells.count(), row.len())
            && (SOUND_CELLS.is_met(numerals, row.len()) || !is_word)
    }

    /// Its items, if they are cells and not the rows of a grid.
    fn flat_cells(&self) -> Option<Vec<&str>> {
        let is_short = |item: &&&str| item.len() <= LONGEST_CELL || Token::is_cell(item);
        self.flat().filter(|items| is_most(items.iter().filter(is_short).count(), items.len()))
    }

    /// Its items, if they are givens such as `[1, 4, 7]` or `{"row": 1, "col": 4, "value": 7}`.
    fn triples(&self) -> Option<Vec<[usize; 3]>> {
        let triple = |item: &Self| {
            let (names, values): (Vec<&str>, Vec<&Self>) =
                item.members().iter().map(|(name, value)| (name.as_str(), value)).unzip();
            let [row, column, digit] = match item.items() {
                [row, column, digit] => [row, column, digit],
                _ => triples::order(&names)?.map(|index| values[index]),
            }
            .map(|value| value.scalar()?.parse().ok());
            Some([row?, column?, digit?])
        };
        self.items().get(SMALLEST_SIDE - 1).and_then(|_| self.items().iter().map(triple).collect())
    }

    /// Whether it is meant as one grid: as text, a flat list, a list of rows or a list of givens.
    pub(crate) fn is_grid_like(&self) -> bool {
        let rows = || self.items().iter().filter(|item| item.is_row_like()).count();
        match (self.scalar(), self.flat_cells()) {
            (Some(text), _) => is_grid_like(text),
            (_, Some(cells)) => cells.len() >= FEWEST_CELLS,
            _ => {
                self.triples().is_some_and(|triples| triples.len() >= FEWEST_TRIPLES)
                    || is_most(rows(), self.items().len().max(FEWEST_ROWS))
            }
        }
    }

    /// Whether it is a whole grid, and cannot be a row of a larger one.
    pub(super) fn is_surely_grid(&self, context: Context<'_>) -> bool {
        let may_be_row = || match self.scalar() {
            Some(_) => self.row().is_some_and(|row| row.len() <= LONGEST_SYMBOL_ROW),
            None => self.flat_cells().is_some_and(|row| row.len() < LONGEST_NUMBER_ROW),
        };
        self.is_grid_like()
            && (!may_be_row() || self.cells(context).is_ok_and(|cells| cells.repeats() > 1))
    }

    /// Whether it is a list of records rather than one grid.
    fn is_collection(&self, context: Context<'_>) -> bool {
        let items = self.items();
        let is_nested = |item: &Self| item.scalar().is_none() && item.flat().is_none();
        let is_long = |row: Vec<&str>| row.len() >= FEWEST_CELLS && row.len() != items.len();
        let is_grid = |item: &&Self| item.row().is_some_and(is_long) && item.cells(context).is_ok();
        let is_row = |item: &Self| matches!(item.cells(context), Err(Unreadable::BadValue { .. }));
        is_most(items.iter().filter(is_grid).count(), items.len()) && !items.iter().any(is_row)
            || items.iter().any(is_nested) && !self.is_grid_like() && self.triples().is_none()
    }

    /// Like [`cells`](Self::cells), for the value that an object's keys point to. It may be a
    /// prompt.
    pub(crate) fn puzzle(&self, context: Context<'_>) -> Result<Cells, Unreadable> {
        self.scalar().map_or_else(|| self.cells(context), |text| context.read_field(text))
    }

    pub(crate) fn cells(&self, context: Context<'_>) -> Result<Cells, Unreadable> {
        if let Some(text) = self.scalar() {
            return context.read_text(text);
        } else if let Some(text) = self.request() {
            return context.read_field(text).map(|cells| Cells { is_in_prompt: true, ..cells });
        } else if let Some(cells) = self.flat_cells() {
            return context.read_cells(&cells);
        } else if let Some(triples) = self.triples() {
            return triples::cells(&triples, None, context);
        }
        let rows: Vec<_> =
            self.items().iter().map(Self::row).collect::<Option<_>>().unwrap_or_default();
        let lengths = rows.iter().map(Vec::len);
        match (most_common(lengths.clone()), diagnose::row_length(lengths)) {
            (None, _) => Err(Unreadable::syntax("found a value that is not a list of rows")),
            (Some(side), _) if side != rows.len() => {
                Err(Unreadable::RowCount { found: rows.len(), side })
            }
            (_, Some((_, cause))) => Err(cause),
            _ => context.read_cells(&rows.concat()),
        }
    }

    /// What the user says first, if it is a chat.
    fn request(&self) -> Option<&str> {
        fn text<'a>(message: &'a Node, keys: [&str; 2]) -> Option<&'a str> {
            keys.into_iter().find_map(|key| member(message.members(), key)?.scalar())
        }
        let is_users =
            |message: &&Self| matches!(text(message, ["role", "from"]), Some("user" | "human"));
        text(self.items().iter().find(is_users)?, ["content", "value"])
    }

    fn content(&self, name: &str, context: Context<'_>) -> Content {
        match self.scalar().or_else(|| self.request()) {
            // In JSON a puzzle with dots is in quotes, so this is a number with a decimal point.
            Some(text)
                if matches!(self.syntax, Syntax::Atom(_))
                    && text.contains('.')
                    && text.parse::<f64>().is_ok()
                    && !is_scientific(text) =>
            {
                Content::Other
            }
            Some(text) if self.scalar().is_none() => {
                context.content(name, text).min(Content::Prompt)
            }
            Some(text) => context.content(name, text),
            // Many other lists have three numbers an item, so only a name shows that these are
            // givens.
            None if !self.is_grid_like() || self.triples().is_some() => Content::Other,
            None => self.cells(context).map_or(Content::OpenGrid, |cells| Content::of(&cells)),
        }
    }
}

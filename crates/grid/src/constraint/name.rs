//! Names a constraint in a sentence. It goes by the fields, so a new rule needs no words of its own.

use crate::rules::Cage;
use crate::{Constraint, Position, listed_with};

/// A longer list is cut short.
const MOST_LISTED: usize = 12;

/// A straight line of so many cells is named by its ends.
const LEAST_NAMED_BY_ENDS: usize = 4;

/// The value of one of a rule's fields.
pub(crate) enum Field {
    Cell(Position),
    Text(String),
    List(Vec<Field>),
}

impl Constraint {
    /// What a player would call it, with its cells and numbers.
    ///
    /// ```
    /// use nonet_grid::rules::{Arrow, Cage, Sandwich};
    /// use nonet_grid::{Constraint, Position};
    ///
    /// let row = |length| Vec::from_iter((0..length).map(|column| Position::new(0, column)));
    /// let name = |rule: Constraint| rule.in_words();
    /// assert_eq!(name(Cage { cells: row(2), sum: Some(4) }.into()), "the 4 cage at r1c1 and r1c2");
    /// assert_eq!(
    ///     name(Sandwich { cells: row(9), sum: 15 }.into()),
    ///     "the sandwich clue at r1c1 to r1c9 (sum 15)"
    /// );
    /// assert_eq!(
    ///     name(Arrow { circle: vec![Position::new(1, 0)], cells: row(3) }.into()),
    ///     "the arrow clue at r1c1, r1c2 and r1c3 (circle r2c1)"
    /// );
    /// ```
    pub fn in_words(&self) -> String {
        self.words(MOST_LISTED)
    }

    /// The same with nothing cut short. With its rule's [meaning](crate::ConstraintKind::meaning), that
    /// is enough to play from.
    pub fn in_full(&self) -> String {
        self.definition().in_full().unwrap_or_else(|| self.words(usize::MAX))
    }

    /// It lists no more than `most` items of a list.
    fn words(&self, most: usize) -> String {
        let mut fields =
            Vec::from_iter(self.fields().into_iter().map(|(name, value)| (name, value.text(most))));
        fields.retain(|(_, text)| !matches!(&text[..], "" | "\"\"" | "false"));
        let own = fields.iter().position(|(name, _)| matches!(*name, "cell" | "cells" | "sets"));
        let cells = own.map(|own| fields.remove(own).1).unwrap_or_else(|| {
            let all = crate::house::in_reading_order(self.cells());
            fields.retain(|(name, _)| *name == "name");
            Field::List(all.into_iter().map(Field::Cell).collect()).text(most)
        });
        // A setter's own name for a rule says more than the table that defines it.
        if let Some(name) = fields.iter().position(|(name, _)| *name == "name") {
            fields = vec![fields.remove(name)];
        }
        let detail = |(name, text): &(&str, String)| match &text[..] {
            "true" => (*name).to_owned(),
            _ => format!("{name} {text}"),
        };
        match (self, Vec::from_iter(fields.iter().map(detail)).join("; ")) {
            (Self::Cage(Cage { sum: Some(sum), .. }), _) => format!("the {sum} cage at {cells}"),
            (Self::Cage(_), _) => format!("the cage at {cells}"),
            (_, details) if details.is_empty() => format!("the {} clue at {cells}", self.kind()),
            (_, details) => format!("the {} clue at {cells} ({details})", self.kind()),
        }
    }
}

impl Field {
    pub(crate) fn text(&self, most: usize) -> String {
        let items = match self {
            Self::Cell(cell) => return cell.to_string(),
            Self::Text(text) => return text.clone(),
            Self::List(items) => items,
        };
        if items.len() >= LEAST_NAMED_BY_ENDS && is_straight(items) {
            return format!("{} to {}", items[0].text(most), items[items.len() - 1].text(most));
        }
        let inner = |item: &Self| match item {
            Self::List(several) if several.len() > 1 => format!("({})", item.text(most)),
            _ => item.text(most),
        };
        let mut texts = Vec::from_iter(items.iter().take(most).map(inner));
        texts.retain(|text| !text.is_empty());
        if items.len() > most {
            texts.push(format!("{} more", items.len() - most));
        }
        listed_with("and", texts)
    }
}

/// Whether they are cells that follow each other along a row, a column or a diagonal.
fn is_straight(items: &[Field]) -> bool {
    let step = |pair: &[Field]| match pair {
        [Field::Cell(a), Field::Cell(b)] => {
            let apart = a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column()));
            (apart == 1).then(|| (a.row().cmp(&b.row()), a.column().cmp(&b.column())))
        }
        _ => None,
    };
    let first = step(&items[..2]);
    first.is_some() && items.windows(2).all(|pair| step(pair) == first)
}

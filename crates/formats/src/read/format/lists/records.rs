//! Turns the values that the parser has completed into records.

use super::{Lists, nested};
use crate::Column;
use crate::read::cells::Cells;
use crate::read::format::document::{Roles, Scope};
use crate::read::limits;
use crate::read::node::{Node, Syntax};
use crate::read::sink::{Reading, Sink};
use crate::read::spelling::Context;
use crate::variants::{self, Notation};
use std::mem;

impl Lists {
    /// Puts a whole value in its place, or hands it on if it is a record.
    pub(super) fn add(&mut self, node: Node, sink: &Sink) {
        let (count, context) = (self.document.count(), sink.context());
        let Some(Scope { own: parent, members, first, .. }) = self.document.open.last_mut() else {
            let is_empty = matches!(&node.syntax, Syntax::List(items) if items.is_empty());
            if self.is_data && !is_empty || node.is_grid_like() {
                self.push(&node, None, context);
            }
            return;
        };
        // Once a list has had a record, its other items are records too.
        let is_record = || members.is_empty() && (*first < count || node.is_surely_grid(context));
        if let Some(key) = parent.key.take() {
            members.push((key, node));
        } else if parent.bracket == b'{' && node.scalar().is_some() {
            // Until its colon, a key is an item.
            return parent.items.push(node);
        } else if parent.is_detail && parent.items.len() < limits::DETAILS || !is_record() {
            parent.items.push(node);
        } else {
            self.weight = parent.weight;
            if !parent.is_detail {
                self.push_earlier_items(context);
                self.push(&node, None, context);
            }
            return;
        }
        parent.weight = self.weight;
    }

    /// Hands on the items that came before a record in the lists around it.
    pub(super) fn push_earlier_items(&mut self, context: Context<'_>) {
        let lists = self.document.open.iter_mut().filter(|scope| !scope.is_object());
        let mut earlier = Vec::from_iter(lists.flat_map(|list| mem::take(&mut list.own.items)));
        earlier.retain(|node| self.is_data || node.is_grid_like());
        earlier.iter().for_each(|node| self.push(node, None, context));
    }

    /// Reads a record, or each of the records in a list or a map of them.
    pub(super) fn push(&mut self, node: &Node, id: Option<&str>, context: Context<'_>) {
        let (line, members, first) = (node.line, node.members(), self.document.count());
        let reading = if node.is_fpuzzles() {
            // Its keys have their own meanings, and are no columns.
            let variant = Notation::FPuzzles.read(&node.text(), context.options);
            let mut reading = Reading::new(line, variant.map(Cells::from_variant));
            variants::add_columns(&node.text(), &mut reading.details.columns);
            reading
        } else if let Some(cages) = node.cages() {
            let mut reading = Reading::new(line, Ok(Cells::empty(cages.side)));
            reading.stated.take_areas(cages);
            reading
        } else if let Some(parts) = node.parts(context).filter(|_| id.is_none()) {
            parts.into_iter().for_each(|(id, part)| self.push(part, id, context));
            return self.document.apply(first, members);
        } else if members.is_empty() {
            let mut reading = Reading::new(line, node.cells(context));
            let id = id.map(|id| Column::new("id", id.to_owned()));
            reading.details.source = node.scalar().unwrap_or("").to_owned().into();
            (reading.details.position, reading.details.columns) =
                (id.iter().len(), Vec::from_iter(id));
            reading
        } else {
            let roles = Roles::of(&nested::contents(members, context), context);
            self.roles.insert(roles).read(line, members, context)
        };
        self.document.push(reading);
    }
}

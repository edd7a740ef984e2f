//! A rule's [marks](Mark), as the lines, shapes and text that f-puzzles and SudokuPad draw but do
//! not understand. Each says under `fromConstraint` which rule it shows.

use nonet_grid::{Line, Mark, Position, Stroke};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const BLACK: &str = "#000000";
const WHITE: &str = "#FFFFFF";
const CLEAR: &str = "#00000000";

#[derive(Default)]
pub(super) struct Drawings {
    /// Each after its key.
    items: Vec<(&'static str, Value)>,
    /// The small text in each cell's corner, and the rule of its first part.
    notes: BTreeMap<Position, (Vec<String>, &'static str)>,
    /// How many rules have got a letter for their cells.
    lettered: usize,
}

impl Drawings {
    /// Adds the `marks` of a rule with this `key`. `None` if one cannot be drawn there.
    pub(super) fn add(&mut self, key: &'static str, marks: Vec<Mark>, side: usize) -> Option<()> {
        let start = self.items.len();
        for mark in marks {
            match mark {
                Mark::Line(Line { cells, stroke: Stroke { colour, width, .. }, label, .. }) => {
                    // A width of 1 is half a cell.
                    let width = f64::from(width) / 50.0;
                    let line =
                        json!({ "lines": [names(&cells)], "outlineC": colour, "width": width });
                    self.items.push(("line", line));
                    if !label.is_empty() {
                        let first = &cells[..cells.len().min(2)];
                        self.shape("circle", first, 0.35, [WHITE, colour])["value"] = label.into();
                    }
                }
                Mark::Ring { cells, stroke } if cells.len() == 1 => {
                    self.shape("circle", &cells, 0.8, [WHITE, stroke.colour]);
                }
                Mark::Diamond { cell, stroke } => {
                    self.shape("rectangle", &[cell], 0.6, [WHITE, stroke.colour])["angle"] =
                        45.into();
                }
                Mark::Shade { cells, colour: Some(colour) } => {
                    // Shapes lie over lines, which must show through.
                    let colour = format!("{colour}40");
                    cells.into_iter().for_each(|cell| {
                        _ = self.shape("rectangle", &[cell], 0.9, [&colour, CLEAR])
                    });
                }
                Mark::Outside { cells, label } => {
                    let cells = [beside(&cells, side).0];
                    let text =
                        json!({ "cells": cells, "value": label, "fontC": BLACK, "size": 0.7 });
                    self.items.push(("text", text));
                }
                Mark::Note { cell, text } => self.note(cell, text, key),
                // The programs shade clones themselves.
                Mark::Copies(lists) => {
                    let letter = char::from(b'a' + (self.lettered % 26) as u8).to_string();
                    let letters = letter.repeat(1 + self.lettered / 26);
                    self.lettered += 1;
                    for (cell, place) in
                        lists.into_iter().flat_map(|list| list.into_iter().zip(1..))
                    {
                        self.note(cell, format!("{letters}{place}"), key);
                    }
                }
                _ => return None,
            }
        }
        self.items[start..].iter_mut().for_each(|(_, item)| item["fromConstraint"] = key.into());
        Some(())
    }

    /// Adds a shape halfway between `cells`. Its `size` is in cells.
    fn shape(
        &mut self,
        key: &'static str,
        cells: &[Position],
        size: f64,
        [fill, edge]: [&str; 2],
    ) -> &mut Value {
        let (cells, index) = (names(cells), self.items.len());
        self.items.push((key, json!({
            "cells": cells, "width": size, "height": size, "baseC": fill, "outlineC": edge, "fontC": BLACK
        })));
        &mut self.items[index].1
    }

    fn note(&mut self, cell: Position, text: String, key: &'static str) {
        self.notes.entry(cell).or_insert((Vec::new(), key)).0.push(text);
    }

    pub(super) fn finish(self) -> impl Iterator<Item = (&'static str, Value)> {
        // Only a cage's label stands in a corner, so each note is a cage that cannot be seen.
        let notes = self.notes.into_iter().map(|(cell, (texts, key))| {
            ("cage", json!({
                "cells": [name(cell)], "value": texts.join(" "), "outlineC": CLEAR, "fontC": BLACK, "fromConstraint": key
            }))
        });
        self.items.into_iter().chain(notes)
    }
}

pub(super) fn name(cell: Position) -> String {
    format!("R{}C{}", cell.row() + 1, cell.column() + 1)
}

pub(super) fn names(cells: &[Position]) -> Value {
    cells.iter().copied().map(name).collect()
}

/// The name of the place beside the grid from which a clue looks along `line`, and the step that it
/// looks in. A line of one cell is the diagonal across a corner.
pub(super) fn beside(line: &[Position], side: usize) -> (String, (isize, isize)) {
    let [row, column] = [line[0].row(), line[0].column()].map(|index| index as isize);
    let inwards = |index: isize| if index + 1 < side as isize { 1 } else { -1 };
    let (down, right) = match line.get(1) {
        Some(next) => (next.row() as isize - row, next.column() as isize - column),
        None => (inwards(row), -inwards(column)),
    };
    (format!("R{}C{}", row + 1 - down, column + 1 - right), (down, right))
}

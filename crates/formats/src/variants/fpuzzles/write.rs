//! Writes f-puzzles' JSON, which SudokuPad reads too.
//!
//! Both draw the rules of f-puzzles itself. The others have only the key that user scripts know
//! them by, so they get [drawings](super::drawings) as well. Every rule gets its
//! [words](super::words).

use super::drawings::{Drawings, beside, name, names};
use super::{NAMED, is_native, usual_region, words};
use crate::variants::site::{Extras, Lack, Site, lacking};
use crate::variants::spelled;
use nonet_grid::rules::*;
use nonet_grid::{DigitSet, Form, HouseKind, Layout, Position, Program, PuzzleView};
use serde_json::{Value, json};

/// The JSON, and the names of the rules in it that f-puzzles has only through user scripts.
pub(in crate::variants) fn write(
    puzzle: PuzzleView<'_>,
    extras: Extras<'_>,
    site: Site,
) -> Result<(String, Vec<&'static str>), Lack> {
    let (layout, side) = (puzzle.layout(), puzzle.layout().side());
    // A cell of SudokuPad's takes one digit or letter.
    let sides = if site == Site::SudokuPad { 1..=35 } else { 3..=16 };
    if let Some(shape) = layout.shape() {
        return Err(format!("the shape {shape}; write it as JSON or SVG instead"));
    } else if !sides.contains(&side) {
        let (least, most) = sides.into_inner();
        return Err(format!("the size {side}x{side}; its sides go from {least} to {most}"));
    }
    let candidates = (0..layout.cell_count()).map(|cell| puzzle.candidates(cell)).collect();
    let mut file = File { layout, json: json!({}), candidates };
    let (mut lacked, mut scripted, mut drawings) = (Vec::new(), Vec::new(), Drawings::default());
    for constraint in layout.constraints() {
        let kind = constraint.kind();
        if let Constraint::Candidates(rule) = constraint {
            file.limit(rule);
        } else if let Some((key, item)) = file.item(constraint) {
            file.push(key, item);
            scripted.extend((!is_native(key)).then_some(kind.name()));
            // SudokuPad shades all clones alike, and so does not show which cells belong together.
            let needs_drawing = !is_native(key) || kind == ConstraintKind::Clones;
            if needs_drawing && drawings.add(key, constraint.marks(layout), side).is_none() {
                lacked.push(kind);
            }
        } else {
            lacked.push(kind);
        }
    }
    for &rule in layout.rules() {
        lacked.extend(file.rule(rule).is_none().then_some(rule).and_then(Rule::constraint_kind));
    }
    lacking(lacked)?;
    file.houses();
    drawings.finish().for_each(|(key, item)| file.push(key, item));
    file.grid(extras, site)?;
    if file.candidates.iter().any(|digits| (2..side).contains(&digits.len())) {
        scripted.push("pencil marks");
    }
    scripted.sort_unstable();
    scripted.dedup();

    let mut json = file.json;
    let ruleset = words::added_to(extras.ruleset, &json);
    for (key, text) in [("title", extras.title), ("author", extras.author), ("ruleset", &ruleset)] {
        if !text.is_empty() {
            json[key] = text.into();
        }
    }
    // Programs know the format by how it starts.
    Ok((format!("{{\"size\":{side},{}", &json.to_string()[1..]), scripted))
}

struct File<'a> {
    layout: &'a Layout,
    json: Value,
    candidates: Vec<DigitSet>,
}

impl File<'_> {
    fn push(&mut self, key: &str, item: Value) {
        match &mut self.json[key] {
            Value::Array(items) => items.push(item),
            absent => *absent = Value::Array(vec![item]),
        }
    }

    fn limit(&mut self, rule: &Candidates) {
        let digits = DigitSet::from_iter(rule.digits.iter().copied());
        for &cell in &rule.cells {
            let own = &mut self.candidates[self.layout.cell_at(cell)];
            *own = *own & digits;
        }
    }

    /// The key for `constraint`, and its item in the list there. `None` if none means just the
    /// same.
    fn item(&self, constraint: &Constraint) -> Option<(&'static str, Value)> {
        let (layout, cells) = (self.layout, &constraint.cells()[..]);
        let on_cells = || json!({ "cells": names(cells) });
        let along = |line: &[Position]| json!({ "lines": [names(line)] });
        let with = |mut item: Value, value: Option<String>| {
            value.into_iter().for_each(|value| item["value"] = value.into());
            item
        };
        let unless =
            |usual: usize, number: u8| (usual != usize::from(number)).then(|| number.to_string());
        let item = match constraint {
            // Smaller regions are written as cages, where these rules would not find them.
            Constraint::RegionSum(_) | Constraint::BoxIndex(_)
                if cells.iter().any(|&cell| self.region(layout.cell_at(cell)).is_none()) =>
            {
                return None;
            }
            // SudokuPad needs a direction in which the line leaves each circle.
            Constraint::Between(_) if cells.windows(2).any(|two| two[0] == two[1]) => return None,
            // A sum of 0 stands for none.
            Constraint::Cage(Cage { sum: Some(0), .. })
            | Constraint::LittleKiller(LittleKiller { sum: 0, .. }) => return None,
            Constraint::Cage(cage) => with(on_cells(), cage.sum.map(|sum| sum.to_string())),
            Constraint::RegionSum(_) => along(cells),
            Constraint::Whisper(line) => {
                with(along(cells), unless(layout.side().div_ceil(2), line.difference))
            }
            Constraint::WhiteDot(dot) => with(on_cells(), unless(1, dot.difference)),
            Constraint::BlackDot(dot) => with(on_cells(), unless(2, dot.ratio)),
            Constraint::Xv(mark) => {
                with(on_cells(), Some(if mark.sum == 5 { "V" } else { "X" }.into()))
            }
            Constraint::GreaterThan(_) => {
                return Some(("thermometer", along(&[cells[1], cells[0]])));
            }
            Constraint::Clones(Clones { cells, copy }) => {
                json!({ "cells": names(cells), "cloneCells": names(copy) })
            }
            Constraint::Quadruple(clue) => json!({ "cells": names(cells), "values": clue.digits }),
            Constraint::Arrow(Arrow { circle, cells }) => {
                // A circle is read from the left or the top, and is drawn in one piece.
                let is_readable =
                    circle.windows(2).all(|two| two[0] < two[1] && distance(two[0], two[1]) == 1);
                (is_readable && (circle.len() == 1 || layout.side() <= 9)).then_some(())?;
                let start = circle
                    .iter()
                    .min_by_key(|cell| (distance(**cell, cells[0]), !cell.is_beside(cells[0])))?;
                json!({ "cells": names(circle), "lines": [names(&[&[*start], &cells[..]].concat())] })
            }
            Constraint::LittleKiller(clue) => {
                let (cell, (down, right)) = beside(cells, layout.side());
                let direction =
                    [["UL", "UR"], ["DL", "DR"]][usize::from(down > 0)][usize::from(right > 0)];
                let item = json!({ "cell": cell, "cells": names(cells), "direction": direction });
                with(item, Some(clue.sum.to_string()))
            }
            // Sandwich clues stand above the grid or to its left.
            Constraint::Sandwich(Sandwich { sum, .. }) if !cells.is_sorted() => {
                let cells = cells.iter().rev().copied().collect();
                return self.item(&Sandwich { cells, sum: *sum }.into());
            }
            _ => {
                let (spelling, number) = spelled::of(Program::FPuzzles, constraint)?;
                let item = match spelling.form {
                    Form::Outside => json!({ "cell": beside(cells, layout.side()).0 }),
                    Form::EachCell if is_native(spelling.name) => json!({ "cell": name(cells[0]) }),
                    Form::EachCell => on_cells(),
                    Form::Line | Form::Flag => along(cells),
                };
                return Some((spelling.name, with(item, number.map(|number| number.to_string()))));
            }
        };
        NAMED.iter().find(|(_, kind)| *kind == constraint.kind()).map(|&(key, _)| (key, item))
    }

    /// Adds a rule of the whole grid, but for the houses that have no key.
    fn rule(&mut self, rule: Rule) -> Option<()> {
        let has = |test: fn(&Constraint) -> bool| self.layout.constraints().iter().any(test);
        let keys: &[&str] = match rule {
            Rule::X => &["diagonal+", "diagonal-"],
            Rule::RisingDiagonal => &["diagonal+"],
            Rule::FallingDiagonal => &["diagonal-"],
            Rule::DisjointGroups if self.has_usual_boxes() => &["disjointgroups"],
            // There, a dot would exempt its pair.
            Rule::NonConsecutive
                if !has(|one| matches!(one, Constraint::WhiteDot(_) | Constraint::BlackDot(_))) =>
            {
                return self.rule(Rule::NegativeWhite);
            }
            Rule::NegativeBlack
                if has(|one| matches!(one, Constraint::BlackDot(BlackDot { ratio: 3.., .. }))) =>
            {
                return None;
            }
            Rule::NegativeBlack | Rule::NegativeXv => {
                self.push("negative", json!(if rule == Rule::NegativeXv { "xv" } else { "ratio" }));
                &[]
            }
            _ => &[spelled::spelling(Program::FPuzzles, rule.constraint_kind()?)?.name],
        };
        keys.iter().for_each(|&key| self.json[key] = true.into());
        Some(())
    }

    fn has_usual_boxes(&self) -> bool {
        self.layout.box_shape() == Some(self.layout.default_boxes())
    }

    /// The number of the box or region of `cell`, if that holds every digit. No other is a region
    /// there.
    fn region(&self, cell: usize) -> Option<usize> {
        let is_full = |&region: &usize| {
            self.layout.box_cells(region).is_some_and(|cells| cells.len() == self.layout.side())
        };
        self.layout.box_of(cell).filter(is_full)
    }

    fn houses(&mut self) {
        let layout = self.layout;
        for house in &layout.houses()[layout.line_count()..] {
            let is_written = match house.kind() {
                HouseKind::Box | HouseKind::Region => house.is_full(),
                HouseKind::DisjointGroup => self.has_usual_boxes(),
                kind => kind == HouseKind::Diagonal,
            };
            if !is_written && house.cells().len() > 1 {
                let cells = Vec::from_iter(house.cells().iter().map(|&cell| layout.position(cell)));
                // SudokuPad expects an extra region to hold the lowest digits.
                let key = if house.is_full() { "extraregion" } else { "killercage" };
                self.push(key, json!({ "cells": names(&cells) }));
            }
        }
    }

    fn grid(&mut self, extras: Extras<'_>, site: Site) -> Result<(), Lack> {
        let (layout, side) = (self.layout, self.layout.side());
        let shown = |digit: u8| match site {
            Site::SudokuPad if digit > 9 => json!(char::from(b'A' + digit - 10)),
            _ => json!(digit),
        };
        let entries = extras.solution.filter(|_| extras.is_solved && site == Site::FPuzzles);
        let (mut cells, mut regions) = (Vec::new(), Vec::new());
        for (index, &digits) in self.candidates.iter().enumerate() {
            let (position, mut cell) = (layout.position(index), json!({}));
            if digits.is_empty() {
                return Err(format!("a cell with no candidate, as {position} is"));
            } else if let Some(digit) = digits.only() {
                cell = json!({ "value": shown(digit), "given": true });
            } else if digits.len() < side {
                // Only user scripts read the first, and only the second is shown without them.
                cell["givenPencilMarks"] = digits.iter().collect();
                cell["centerPencilMarks"] = digits.iter().map(shown).collect();
            }
            if let Some(&digit) = entries.and_then(|entries| entries.get(index)) {
                cell["value"] = digit.into();
            }
            // Regions are numbered from 0 without a gap.
            let region = self.region(index).map(|own| {
                regions.iter().position(|&known| known == own).unwrap_or_else(|| {
                    regions.push(own);
                    regions.len() - 1
                })
            });
            if region != Some(usual_region(position, side)) {
                cell["region"] = json!(region);
            }
            cells.push(cell);
        }
        let mut cells = cells.into_iter();
        self.json["grid"] =
            (0..side).map(|_| Value::from_iter(cells.by_ref().take(side))).collect();
        if let Some(solution) = extras.solution {
            self.json["solution"] = solution.iter().map(|&digit| shown(digit)).collect();
        }
        Ok(())
    }
}

/// In a king's moves.
fn distance(a: Position, b: Position) -> usize {
    a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variants::{iss, lz_string};

    fn written(items: &str) -> Value {
        let puzzle = iss::read(items, 9).unwrap().puzzle;
        write(puzzle.view(), Extras::default(), Site::SudokuPad).unwrap().0.parse().unwrap()
    }

    #[test]
    fn a_player_sees_the_rules_that_sudokupad_does_not_draw() {
        let json = written(".AntiKnight.Whisper~4~R1C1~R1C2.XSum~C2~~12.~R5C5_1_2");
        assert_eq!(json["line"][0]["lines"], json!([["R1C1", "R1C2"]]));
        assert_eq!(json["circle"][0]["value"], "4");
        assert_eq!(json["text"][0]["cells"], json!(["R10C2"]));
        assert_eq!(json["grid"][4][4]["centerPencilMarks"], json!([1, 2]));
        let ruleset = json["ruleset"].as_str().unwrap();
        for kind in [ConstraintKind::AntiKnight, ConstraintKind::Whisper, ConstraintKind::XSum] {
            assert!(ruleset.contains(kind.meaning()), "{kind}");
        }
    }

    #[test]
    fn clues_that_hide_each_other_or_fall_apart_are_listed() {
        let json = written(".Cage~5~R1C1~R2C2.Cage~9~R3C1~R3C2.V~R9C1~R9C2.WhiteDot~R9C1~R9C2");
        let lines = json["ruleset"].as_str().unwrap().lines();
        assert_eq!(
            Vec::from_iter(lines.filter_map(|line| line.strip_prefix("Hard to make out: the "))),
            ["white-dot at R9C1 R9C2.", "cage 5 at R1C1 R2C2.", "xv V at R9C1 R9C2."]
        );
    }

    #[test]
    fn text_is_packed_as_lz_string_packs_it() {
        // From version 1.5.0 of the original.
        assert_eq!(lz_string::pack("aaaaab 数独 ababab").unwrap(), "IYkIwAkB1NBunDjAhQ==");
    }
}

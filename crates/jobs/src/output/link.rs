//! Makes a link of a grid and the columns that go with it.

use super::Encoded;
use super::drawing::{AUTHOR_COLUMNS, TITLE_COLUMNS};
use super::item::Item;
use super::sink::note_names;
use nonet::formats::{Extras, Site, Value};
use nonet::strategy::StatusWord;

impl Encoded {
    /// Adds the link to `item`, or else a status word. `is_solved` says whether its solution is the
    /// result. The columns that are `left` once the link has taken its own are lost.
    pub(super) fn add_link(
        &mut self,
        site: Site,
        item: Item<'_>,
        is_solved: bool,
        mut left: Vec<(&str, &Value<'_>)>,
        solution_column: Option<&str>,
    ) {
        let Some(puzzle) = item.puzzle else {
            return self.add_line(StatusWord::Unreadable.as_str());
        };
        left.retain(|(_, value)| **value != Value::Empty);
        let mut take = |names: &[&str]| {
            let place =
                |name: &&str| left.iter().position(|(own, _)| own.eq_ignore_ascii_case(name));
            let place = names.iter().find_map(place).filter(|_| site.has_extras())?;
            left[place].1.to_text().inspect(|_| _ = left.remove(place))
        };
        let [title, author, ruleset] = [TITLE_COLUMNS, AUTHOR_COLUMNS, &["ruleset"]]
            .map(|names| take(names).unwrap_or_default());
        // With a wrong solution, SudokuPad would refuse a player's right answer.
        let solution = item
            .solution
            .filter(|cells| is_solved || site.has_extras() && puzzle.verify(cells).is_ok());
        let extras =
            Extras { title: &title, author: &author, ruleset: &ruleset, solution, is_solved };
        match site.link(puzzle, extras) {
            Ok(link) => {
                self.add_line(&link.address);
                note_names(&mut self.scripted, &mut link.scripted.into_iter());
            }
            Err(refusal) => {
                self.add_line(StatusWord::Unsupported.as_str());
                self.refusal.get_or_insert(refusal);
                return;
            }
        }
        let is_lost = |name: &&str| solution.is_none() || solution_column != Some(name);
        note_names(&mut self.lost_columns, &mut left.iter().map(|&(name, _)| name).filter(is_lost));
    }

    fn add_line(&mut self, line: &str) {
        self.text.extend_from_slice(line.as_bytes());
        self.text.push(b'\n');
    }
}

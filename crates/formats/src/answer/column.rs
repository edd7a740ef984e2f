//! Tells which column of a table holds a model's replies.
//!
//! Content decides where it can: replies hold grids that try to solve their row's puzzle. Names
//! settle what content cannot, since a perfect model's column looks just like an answer key, and
//! that of a model that always gives up looks like a column of comments.

use super::sections::plain_text;
use super::{filled, reply_pieces, words};
use crate::read::text::{is_among, letters};
use crate::{Column, RecordView, Value};
use nonet_grid::{Alphabet, PuzzleView};

/// What the name of a column or a key says that it holds, the least like a final answer first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Name {
    Thinking,
    Other,
    /// A stored solution.
    Stored,
    /// `answer` and `output` are used for stored solutions and for replies alike.
    Either,
    Reply,
}

impl Name {
    pub(super) fn of(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let letters = letters(&name);
        let starts = |starts: &str| starts.split(' ').any(|start| letters.starts_with(start));
        let ends = |ends: &str| {
            let singular = letters.trim_end_matches('s');
            ends.split(' ').any(|end| singular.ends_with(end))
        };
        let has = |all: &str| words(&name).any(|word| is_among(all, word));
        let is_grid = ends("solution solved answer output grid board");
        let is_thinking = starts("think thought reasoning reflection analysis scratch draft");
        if starts("gold groundtruth expected reference") || has("true truth correct gt key") {
            Self::Stored
        } else if ends("prediction pred predicted response reply replie completion guess")
            || is_grid && starts("pred model llm generated final")
        {
            Self::Reply
        } else if is_thinking && !has("model") {
            Self::Thinking
        } else if ends("solution target label ideal") || has("solution solved sol") {
            Self::Stored
        } else if matches!(letters.trim_end_matches('s'), "answer" | "output") {
            Self::Either
        } else {
            Self::Other
        }
    }
}

/// How many of a column's sampled fields are of each kind.
#[derive(Clone, Default)]
struct Evidence {
    /// Those that are not empty.
    fields: usize,
    /// Short numbers and truth values.
    scalars: usize,
    /// Sentences with no grid, which may be refusals.
    sentences: usize,
    puzzles: usize,
    /// Grids that try to solve the puzzle, and those that do.
    attempts: usize,
    solutions: usize,
}

impl Evidence {
    fn add(&mut self, text: &str, puzzle: PuzzleView<'_>, alphabet: Option<&Alphabet>) {
        let (text, givens) = (text.trim(), puzzle.givens());
        if text.is_empty() {
            return;
        }
        let pieces = reply_pieces(&plain_text(text), puzzle.layout(), alphabet);
        let grids =
            || pieces.iter().map(|piece| &piece.cells).filter(|grid| grid.len() == givens.len());
        let has_puzzle = grids().any(|grid| grid == givens);
        let is_attempt = |grid: &Vec<u8>| {
            let kept =
                givens.iter().zip(grid).filter(|(given, cell)| **given != 0 && given == cell);
            // A full grid that ignores the givens is an answer too, unless it is the example in a
            // prompt, or has the long runs of one number that a map of regions has.
            let changes = grid.windows(2).filter(|pair| pair[0] != pair[1]).count();
            let is_stray = !has_puzzle && !grid.contains(&0) && 4 * changes > 3 * grid.len();
            is_stray || filled(grid) > filled(givens) && 4 * kept.count() >= 3 * filled(givens)
        };
        let answer = Value::from(text).final_answer(puzzle, alphabet);
        let is_number = text.len() < givens.len() && text.parse::<f64>().is_ok();
        let is_truth = ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word));
        self.fields += 1;
        self.scalars += usize::from(is_number || is_truth);
        self.sentences += usize::from(grids().count() == 0 && text.contains(' '));
        self.puzzles += usize::from(has_puzzle);
        self.attempts += usize::from(grids().any(is_attempt));
        self.solutions += usize::from(answer.is_ok_and(|grid| puzzle.verify(&grid).is_ok()));
    }

    fn is_flawless(&self) -> bool {
        self.solutions > 0 && self.solutions == self.fields
    }
}

impl Column<'_> {
    /// Which of the columns with these `names` holds a model's replies. It is never one that may
    /// be the puzzles' stored solutions.
    ///
    /// `rows` has each puzzle with the text of its fields; only the first few hundred are looked
    /// at. `has_puzzles` says that the table is the one from which the puzzles were read.
    ///
    /// # Errors
    /// If no column fits, or several do. The text says which.
    pub fn of_replies<'a, Fields: IntoIterator<Item: AsRef<str>>>(
        names: &[String],
        rows: impl IntoIterator<Item = (PuzzleView<'a>, Option<&'a Alphabet>, Fields)>,
        has_puzzles: bool,
    ) -> Result<usize, String> {
        const SAMPLE: usize = 300;
        let mut seen = vec![Evidence::default(); names.len()];
        for (puzzle, alphabet, fields) in rows.into_iter().take(SAMPLE) {
            let pairs = seen.iter_mut().zip(fields);
            pairs.for_each(|(seen, text)| seen.add(text.as_ref(), puzzle, alphabet));
        }
        let named = Vec::from_iter(names.iter().map(|name| Name::of(name)));
        let columns = |test: &dyn Fn(Name, &Evidence) -> bool| {
            Vec::from_iter((0..names.len()).filter(|&at| test(named[at], &seen[at])))
        };
        let stored = columns(&|name, seen| name == Name::Stored && seen.attempts > 0);
        let mut fitting = columns(&|name, seen| match name {
            Name::Thinking | Name::Stored => false,
            Name::Other => seen.attempts > 0,
            Name::Either | Name::Reply => seen.fields == 0 || seen.scalars < seen.fields,
        });
        // Beside the puzzles, one flawless column must be taken for their solutions.
        let has_puzzles =
            has_puzzles || seen.iter().any(|one| one.puzzles > 0 && one.attempts == 0);
        let may_be_key = |&at: &usize| match named[at] {
            Name::Either => seen[at].is_flawless(),
            name => name == Name::Other && stored.is_empty() && seen[at].is_flawless(),
        };
        let key = fitting.iter().copied().filter(may_be_key).max_by_key(|&at| named[at]);
        fitting.retain(|&at| Some(at) != key);
        // A column of sentences, or an empty one, may be that of a model that never answers.
        let is_alone = columns(&|name, seen| {
            name == Name::Other
                && seen.sentences == seen.fields
                && (seen.fields > 0 || key.is_some())
        })
        .is_empty();
        let is_nearly_key = |at: usize| 10 * seen[at].solutions >= 9 * seen[at].fields.max(1);
        let listed = |columns: &[usize]| {
            Vec::from_iter(columns.iter().map(|&at| format!("{:?}", names[at]))).join(", ")
        };
        match (&fitting[..], key, &stored[..]) {
            (&[one], None, []) if named[one] == Name::Either && is_nearly_key(one) && !is_alone => {
            }
            (&[one], ..) => return Ok(one),
            ([_, _, ..], ..) => {
                return Err(format!("the columns {} may each hold the replies", listed(&fitting)));
            }
            ([], Some(key), _) if is_alone && (!has_puzzles || !stored.is_empty()) => {
                return Ok(key);
            }
            // A solver's own table of `id,solution` shows by its mistakes that it is no key.
            ([], None, &[one]) if is_alone && !has_puzzles && !seen[one].is_flawless() => {
                return Ok(one);
            }
            _ => {}
        }
        Err(match key.or(fitting.first().copied()).or(stored.first().copied()) {
            Some(key) => format!(
                "the column {} may hold the stored solutions, and no other holds replies",
                listed(&[key])
            ),
            None => {
                format!("no column holds replies; there are {}", listed(&columns(&|_, _| true)))
            }
        })
    }
}

impl RecordView<'_> {
    /// This record and the later ones that were read with it: a sample of its input that costs no
    /// further reading.
    pub fn onward(self) -> impl Iterator<Item = Self> {
        (self.index..).map_while(move |index| self.records.get(index))
    }
}

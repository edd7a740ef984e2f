use crate::answer::bare_grid;
use crate::read::is_original_name;
use crate::symbols::Symbols;
use crate::{Column, Records, Unreadable, Value};
use nonet_grid::{Alphabet, DigitSet, Puzzle, PuzzleView};
use std::borrow::Cow;

/// What a record holds beside its puzzle.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Details<'a> {
    pub(crate) solution: Option<Result<Vec<u8>, Unreadable>>,
    pub(crate) columns: Vec<Column<'a>>,
    /// The text in the puzzle's place, which a table keeps when it is unreadable.
    pub(crate) source: Cow<'a, str>,
    /// The name of the puzzle's own column, if it has one, and how many columns come before it.
    pub(crate) name: Option<Cow<'a, str>>,
    pub(crate) position: usize,
}

impl Details<'_> {
    /// All but the solution's cells, without a copy of any text.
    pub(crate) fn borrowed(&self) -> Details<'_> {
        let columns = self.columns.iter().map(|one| Column::new(one.name(), one.value.borrowed()));
        Details {
            solution: None,
            columns: columns.collect(),
            source: Cow::Borrowed(&self.source),
            name: self.name.as_deref().map(Cow::Borrowed),
            position: self.position,
        }
    }

    pub(crate) fn into_owned(self) -> Details<'static> {
        let owned = |one: Column<'_>| Column::new(one.name.into_owned(), one.value.into_owned());
        Details {
            solution: self.solution,
            columns: self.columns.into_iter().map(owned).collect(),
            source: self.source.into_owned().into(),
            name: self.name.map(|name| name.into_owned().into()),
            position: self.position,
        }
    }
}

/// One puzzle of an input, or the text that should have been one.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    line: u64,
    puzzle: Result<Puzzle, Unreadable>,
    alphabet: Option<Alphabet>,
    details: Details<'static>,
}

impl Record {
    /// The line on which it starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The puzzle, or why there is none.
    pub fn puzzle(&self) -> Result<&Puzzle, &Unreadable> {
        self.puzzle.as_ref()
    }

    /// Takes the puzzle, or why there is none.
    pub fn into_puzzle(self) -> Result<Puzzle, Unreadable> {
        self.puzzle
    }

    /// The symbols that it was written in, or `None` if it was written in numbers from 1.
    pub fn alphabet(&self) -> Option<&Alphabet> {
        self.alphabet.as_ref()
    }

    /// The cells of the solution stored with it, not yet verified, or why they cannot be read.
    pub fn solution(&self) -> Option<Result<&[u8], &Unreadable>> {
        self.details.solution.as_ref().map(Result::as_deref)
    }

    /// Its other columns, a stored solution among them.
    pub fn columns(&self) -> &[Column<'static>] {
        &self.details.columns
    }
}

/// A borrowed record from [`Records`].
#[derive(Clone, Copy, Debug)]
pub struct RecordView<'a> {
    pub(crate) records: &'a Records,
    pub(crate) index: usize,
    pub(crate) puzzle: Result<PuzzleView<'a>, &'a Unreadable>,
    pub(crate) symbols: Symbols,
    pub(crate) given_alphabet: Option<&'a Alphabet>,
}

impl<'a> RecordView<'a> {
    /// The line on which it starts, from 1.
    #[inline]
    pub fn line(self) -> u64 {
        self.records.line(self.index)
    }

    /// The puzzle, or why there is none.
    #[inline]
    pub fn puzzle(self) -> Result<PuzzleView<'a>, &'a Unreadable> {
        self.puzzle
    }

    /// The symbols that it was written in, or `None` if it was written in numbers from 1.
    #[inline]
    pub fn alphabet(self) -> Option<&'a Alphabet> {
        let side = self.puzzle.ok()?.layout().side();
        let is_from_zero = self.symbols == Symbols::NumbersFromZero;
        (self.symbols.alphabet(side, self.given_alphabet))
            .or_else(|| is_from_zero.then(Alphabet::numbers_from_zero))
    }

    /// The cells of the solution stored with it, not yet verified, or why they cannot be read.
    /// They are parsed on each call.
    pub fn solution(self) -> Option<Result<Vec<u8>, Unreadable>> {
        self.records.solution(self)
    }

    /// Its other columns, a stored solution among them. They are parsed on each call.
    pub fn columns(self) -> Vec<Column<'a>> {
        self.records.details(self.index).columns
    }

    /// What it has in its column `name`, whose case does not matter.
    pub fn column(self, name: &str) -> Value<'a> {
        let mut columns = self.columns().into_iter();
        columns.find(|column| column.name.eq_ignore_ascii_case(name)).map(|one| one.value).into()
    }

    /// The names and cells of its other columns that hold a grid of its size, and nothing else. A
    /// column such as `original` holds another puzzle, and is left out.
    pub fn grids(self) -> Vec<(String, Vec<u8>)> {
        let grid = |column: Column<'_>| Some((column.name().to_owned(), self.grid_in(&column)?));
        self.columns().into_iter().filter_map(grid).collect()
    }

    /// The cells of one of its columns, if that is among its [`grids`](Self::grids).
    pub(crate) fn grid_in(self, column: &Column<'_>) -> Option<Vec<u8>> {
        let (Value::Text(text) | Value::Json(text)) = &column.value else { return None };
        let layout =
            Some(self.puzzle.ok()?.layout()).filter(|one| text.len() >= one.grid_cell_count())?;
        bare_grid(text, layout, self.alphabet()).filter(|_| !is_original_name(&column.name))
    }

    /// What a player has written in the puzzle's blanks: each cell with its entry, or its pencil
    /// marks where the format keeps those apart from the puzzle. They may be wrong.
    pub fn notes(self) -> Vec<(usize, DigitSet)> {
        let all = &self.records.notes;
        let own = all[all.partition_point(|note| note.0 < self.index)..].iter();
        own.take_while(|note| note.0 == self.index).map(|note| note.1).collect()
    }

    /// An owned copy, without the [notes](Self::notes).
    pub fn to_record(self) -> Record {
        Record {
            line: self.line(),
            puzzle: self.puzzle.map(PuzzleView::to_puzzle).map_err(Unreadable::clone),
            alphabet: self.alphabet().cloned(),
            details: Details { solution: self.solution(), ..self.records.details(self.index) }
                .into_owned(),
        }
    }
}

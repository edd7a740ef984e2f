//! Turns the cells of one grid into digits, strictly by their [`Spelling`].

use super::text::{Token, repeats};
use crate::Unreadable;
use crate::error::excerpt;
use crate::symbols::{Symbols, is_blank};
use crate::variants::Variant;
use nonet_grid::{Alphabet, DigitSet, Layout, Position, Puzzle};

/// How the cells of a grid are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub(crate) side: usize,
    pub(crate) form: Form,
    pub(crate) symbols: Symbols,
    /// The one blank, or `None` for any of the usual ones.
    pub(crate) blank: Option<char>,
}

impl Spelling {
    pub(crate) fn new(side: usize, form: Form, symbols: Symbols) -> Self {
        Self { side, form, symbols, blank: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// One symbol a cell.
    Symbols,
    /// One number a cell.
    Numbers,
    /// A place for every candidate of every cell, which holds its digit or a blank.
    Places,
    /// One list of candidates a cell, such as `1289`.
    Candidates,
}

/// A grid that has no layout yet.
#[derive(Clone)]
pub(crate) struct Cells {
    pub(crate) spelling: Spelling,
    pub(crate) givens: Vec<u8>,
    pub(crate) marks: Option<Vec<DigitSet>>,
    /// What a player has entered or left in some blanks. It is no part of the puzzle.
    pub(crate) notes: Vec<(usize, DigitSet)>,
    /// Whether only the number of cells shows the side, so that cutting the text can change it.
    pub(crate) is_counted: bool,
    /// The whole puzzle, where its format states the layout too.
    pub(crate) variant: Option<Box<Variant>>,
    /// A constraint string that follows the grid in its field.
    pub(crate) items: Option<String>,
    /// Whether it stood inside a prompt, and what in that may be a rule.
    pub(crate) is_in_prompt: bool,
    pub(crate) doubt: Option<String>,
}

impl Cells {
    /// Reads as many `texts` as the spelling has cells or places. `given` is the caller's alphabet.
    pub(crate) fn parse(
        texts: &[&str],
        spelling: Spelling,
        given: Option<&Alphabet>,
    ) -> Result<Self, Unreadable> {
        let Spelling { side, form, symbols, blank } = spelling;
        let position = |cell: usize| Position::new(cell / side, cell % side);
        let bad_value = |cell: usize| Unreadable::BadValue {
            position: position(cell),
            text: excerpt(texts[cell]),
            side,
        };
        let alphabet = || symbols.alphabet(side, given).ok_or(Unreadable::NoAlphabet { side });
        let symbol_at = |at: usize| texts[at].chars().next().unwrap_or('.');
        let digit_in = |alphabet: &Alphabet, symbol: char| {
            let is_blank = || blank.map_or(is_blank(symbol), |blank| blank == symbol);
            alphabet.digit(symbol).or_else(|| is_blank().then_some(0))
        };
        let (mut givens, mut marks, mut notes) = (vec![0; side * side], Vec::new(), Vec::new());
        // Only a saved game has entries, and there the marks are the player's too.
        let is_game = form == Form::Candidates && texts.iter().any(|text| is_entry(text));
        match form {
            Form::Symbols => {
                let alphabet = alphabet()?;
                for (cell, given) in givens.iter_mut().enumerate() {
                    let symbol = symbol_at(cell);
                    *given = digit_in(alphabet, symbol).ok_or_else(|| {
                        let (position, alphabet) = (position(cell), alphabet.to_string());
                        Unreadable::BadSymbol { position, symbol, alphabet }
                    })?;
                }
            }
            Form::Numbers => {
                for (cell, given) in givens.iter_mut().enumerate() {
                    *given = number(texts[cell], spelling).ok_or_else(|| bad_value(cell))?;
                }
            }
            Form::Places => {
                let alphabet = alphabet()?;
                marks.resize(side * side, DigitSet::EMPTY);
                for at in 0..texts.len() {
                    let (cell, digit, symbol) = (at / side, (at % side + 1) as u8, symbol_at(at));
                    match digit_in(alphabet, symbol) {
                        Some(0) => {}
                        Some(found) if found == digit => marks[cell].insert(digit),
                        _ => {
                            let (position, expected) = (position(cell), alphabet.symbol(digit));
                            return Err(Unreadable::MisplacedMark { position, symbol, expected });
                        }
                    }
                }
            }
            Form::Candidates => {
                for (cell, text) in texts.iter().enumerate() {
                    let own = if is_entry(text) { &text[1..] } else { text };
                    let digits = candidates(own, side).ok_or_else(|| bad_value(cell))?;
                    let (is_note, all) = (is_game && text.len() > 1, DigitSet::up_to(side));
                    notes.extend((is_note && digits != all).then_some((cell, digits)));
                    marks.push(if is_note { all } else { digits });
                }
            }
        }
        givens.iter_mut().zip(&marks).for_each(|(given, set)| *given = set.only().unwrap_or(0));
        let marks = Some(marks).filter(|marks| !marks.is_empty() && !is_game);
        Ok(Self { marks, notes, ..Self::new(spelling, givens) })
    }

    /// Reads `text` if it has a symbol for each cell, and nothing else.
    pub(crate) fn parse_plain(text: &str, spelling: Spelling) -> Option<Self> {
        let Spelling { side, symbols, blank, .. } = spelling;
        let alphabet = symbols.alphabet(side, None).filter(|_| text.len() == side * side)?;
        let digit =
            |c: char| alphabet.digit(c).unwrap_or(if Some(c) == blank { 0 } else { u8::MAX });
        let givens = Vec::from_iter(text.bytes().map(char::from).map(digit));
        (!givens.contains(&u8::MAX)).then(|| Self::new(spelling, givens))
    }

    fn new(spelling: Spelling, givens: Vec<u8>) -> Self {
        Self {
            spelling,
            givens,
            marks: None,
            notes: Vec::new(),
            is_counted: false,
            variant: None,
            items: None,
            is_in_prompt: false,
            doubt: None,
        }
    }

    /// A grid whose digits were given as numbers.
    pub(crate) fn from_digits(side: usize, givens: Vec<u8>) -> Self {
        Self::new(Spelling::new(side, Form::Numbers, Symbols::Numbers), givens)
    }

    /// The grid of a puzzle that is all rules.
    pub(crate) fn empty(side: usize) -> Self {
        Self::from_digits(side, vec![0; side * side])
    }

    pub(crate) fn from_variant(variant: Variant) -> Self {
        let puzzle = variant.puzzle.view();
        let cells = Self::from_digits(puzzle.layout().side(), puzzle.givens().to_vec());
        Self { marks: puzzle.marks().map(<[_]>::to_vec), variant: Some(variant.into()), ..cells }
    }

    /// The grid of a `puzzle` whose layout is a shape and nothing more.
    pub(crate) fn in_shape(puzzle: Puzzle) -> Self {
        let mut variant = Variant::from(puzzle);
        variant.is_shape_only = true;
        Self::from_variant(variant)
    }

    /// Its layout, if that came with it and has a shape.
    pub(crate) fn shaped_layout(&self) -> Option<&Layout> {
        self.variant
            .as_ref()
            .map(|one| one.puzzle.layout())
            .filter(|layout| layout.shape().is_some())
    }

    /// Takes out HoDoKu's `removed` candidates, each a digit, a row and a column such as `512`.
    pub(crate) fn without_candidates(mut self, removed: &str) -> Result<Self, Unreadable> {
        let side = self.side();
        for word in removed.split_whitespace() {
            let index = |byte: u8| Some(usize::from(byte.wrapping_sub(b'1'))).filter(|&n| n < side);
            let [Some(digit), Some(row), Some(column)] =
                Vec::from_iter(word.bytes().map(index))[..]
            else {
                let cause =
                    format!("found {:?}, expected a digit, a row and a column", excerpt(word));
                return Err(Unreadable::syntax(cause));
            };
            let all = |&given: &u8| {
                if given == 0 { DigitSet::up_to(side) } else { DigitSet::single(given) }
            };
            let marks = self.marks.get_or_insert_with(|| self.givens.iter().map(all).collect());
            marks[row * side + column].remove(digit as u8 + 1);
        }
        Ok(self)
    }

    /// Adds a player's note on a blank, such as `5` or `247`, unless it has one or this is none.
    pub(crate) fn note(&mut self, cell: usize, text: &str) {
        let is_free =
            self.givens.get(cell) == Some(&0) && self.notes.iter().all(|old| old.0 != cell);
        if is_free && self.side() <= 9 && text.starts_with(|c| matches!(c, '1'..='9')) {
            self.notes.extend(candidates(text, self.side()).map(|digits| (cell, digits)));
        }
    }

    /// A full grid as one line, in its own alphabet if it has one.
    pub(crate) fn to_text(&self, given: Option<&Alphabet>) -> String {
        if let Some(variant) = self.variant.as_ref().filter(|_| self.shaped_layout().is_some()) {
            return variant.puzzle.to_string();
        }
        let (digits, comma) = (self.givens.iter(), if self.side() > 9 { "," } else { "" });
        match self.spelling.symbols.alphabet(self.side(), given) {
            Some(alphabet) => digits.map(|&digit| alphabet.symbol(digit)).collect(),
            None if self.spelling.symbols == Symbols::NumbersFromZero => {
                Vec::from_iter(digits.map(|&digit| (i64::from(digit) - 1).to_string())).join(",")
            }
            None => Vec::from_iter(digits.map(u8::to_string)).join(comma),
        }
    }

    pub(crate) fn side(&self) -> usize {
        self.spelling.side
    }

    pub(crate) fn given_count(&self) -> usize {
        self.givens.iter().filter(|&&digit| digit != 0).count()
    }

    /// How many givens are the same as an earlier one. In a sound row none is.
    pub(crate) fn repeats(&self) -> usize {
        repeats(self.givens.iter().copied())
    }

    /// Whether a row or a column repeats a digit.
    pub(crate) fn has_clash(&self) -> bool {
        let (side, digits) = (self.side(), self.givens.iter().copied());
        let row = |row: usize| repeats(digits.clone().skip(row * side).take(side));
        let column = |column: usize| repeats(digits.clone().skip(column).step_by(side));
        (0..side).any(|index| row(index) + column(index) > 0)
    }
}

fn number(text: &str, Spelling { side, symbols, blank, .. }: Spelling) -> Option<u8> {
    let offset = u32::from(symbols == Symbols::NumbersFromZero);
    match Token::of(text) {
        Token::Number(number) => u8::try_from(number.saturating_add(offset)).ok(),
        Token::Blank | Token::MinusOne if blank.is_none() => Some(0),
        _ => text.chars().eq(blank).then_some(0),
    }
    .filter(|&digit| usize::from(digit) <= side)
}

/// Whether `text` is SudoCue's `u5`, a player's entry. It may be wrong, so it constrains nothing.
pub(crate) fn is_entry(text: &str) -> bool {
    matches!(text.as_bytes(), [b'u' | b'U', b'1'..=b'9'])
}

fn candidates(text: &str, side: usize) -> Option<DigitSet> {
    if matches!(Token::of(text), Token::Blank | Token::Number(0)) {
        return Some(DigitSet::up_to(side));
    }
    let digits = text.bytes().map(|byte| byte.wrapping_sub(b'0'));
    let set: DigitSet = digits.filter(|&digit| (1..=side as u8).contains(&digit)).collect();
    (set.len() == text.len()).then_some(set)
}

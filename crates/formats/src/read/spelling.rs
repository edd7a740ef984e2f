//! Works out how the cells of a grid are written: their form, their alphabet and their blank.
//!
//! A blank is `.`, `0`, `-`, `_`, `*`, `x`, or any one other symbol that is no digit. Separated
//! cells may also use `-1`, `null`, `NaN` or an empty field. Where `-1` is the blank and a `0`
//! appears, values count from 0.
//!
//! Naming the input's format turns two refusals off: that of a grid with only zeros after its 15th
//! cell, as a spreadsheet's rounding leaves it, and that of a side below 4.

use super::appearance::{self, is_grid_like};
use super::cells::{Cells, Form, Spelling, is_entry};
use super::names::Content;
use super::text::{self, Token, is_delimiter, side_of};
use super::thresholds::*;
use super::usual::{Usual, is_damaged};
use super::{diagnose, overlapping, prompt, shaped};
use crate::error::excerpt;
use crate::symbols::{Symbols, is_blank};
use crate::{InputFormat, ReadOptions, Reader, Unreadable, variants};
use nonet_grid::MAX_SIDE;

/// What is known before a grid is read: the caller's options, and the input's first puzzles.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) options: &'a ReadOptions,
    pub(crate) usual: Usual,
    /// Set for a stored solution, which is spelled as its puzzle is.
    spelled_as: Option<Symbols>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(options: &'a ReadOptions, usual: Usual) -> Self {
        Self { options, usual, spelled_as: None }
    }

    pub(super) fn demanded_side(self) -> Option<usize> {
        self.options.symbols.as_ref().map(|alphabet| alphabet.symbols().len())
    }

    pub(crate) fn expected_side(self) -> Option<usize> {
        self.demanded_side().or(self.usual.side)
    }

    /// Whether `character` is one of the caller's symbols, and so neither punctuation nor a blank.
    pub(crate) fn is_given_symbol(self, character: char) -> bool {
        self.options.symbols.as_ref().is_some_and(|alphabet| alphabet.digit(character).is_some())
    }

    /// Reads text that holds one whole grid and nothing else.
    pub(crate) fn read_text(self, text: &str) -> Result<Cells, Unreadable> {
        let usual = self
            .usual
            .plain()
            .filter(|_| self.options.shape.is_none())
            .and_then(|usual| Cells::parse_plain(text, usual));
        if let Some(cells) = usual.filter(|_| !appearance::is_rounded(text)) {
            return Ok(Cells { is_counted: true, ..cells });
        } else if self.spelled_as.is_none()
            && let Some(cells) = overlapping::of_line(text, self.options)
        {
            return cells.map(|cells| Cells { is_counted: true, ..cells });
        } else if let Some([grid, items, ""]) = variants::items_beside(text)
            && let Ok(cells) = self.read_text(grid)
        {
            return Ok(Cells { items: Some(items.to_owned()), ..cells });
        } else if let Some((text, notation)) = [text, text::unwrap(text)]
            .into_iter()
            .find_map(|text| Some((text, variants::Notation::of(text)?)))
        {
            return notation.read(text, self.options).map(Cells::from_variant);
        }
        let mut tidy = text::tidy(text);
        if tidy.contains(' ') && appearance::has_other_blank(&tidy) {
            tidy = tidy.replace(' ', ".").into();
        }
        let text = text::unwrap(&tidy);
        if let Some(word) = text::status_word(text) {
            return Err(Unreadable::Status { word });
        }
        let is_detecting = self.options.format.is_none();
        if appearance::is_scientific(text) || is_detecting && appearance::is_rounded(text) {
            return Err(Unreadable::Rounded { text: excerpt(text) });
        }
        let (expected, words) = (self.expected_side(), self.split(text));
        let cells = match self.are_cells(text, &words) {
            true => self.read_cells(&words),
            false => self.read_symbols(&words.concat()),
        };
        let cells = cells.and_then(|cells| {
            let is_allowed = !is_detecting && cells.side() < SMALLEST_SIDE;
            if is_damaged(&cells, expected) && !is_allowed {
                return Err(diagnose::other_side(cells.givens.len(), expected));
            }
            Ok(Cells { is_counted: cells.marks.is_none(), ..cells })
        });
        cells.map_err(|cause| diagnose::explain(cause, text, expected))
    }

    /// Reads a field, in which the grid may stand inside a prompt.
    pub(crate) fn read_field(self, text: &str) -> Result<Cells, Unreadable> {
        self.read_text(text).or_else(|cause| match cause {
            Unreadable::Status { .. } => Err(cause),
            _ if variants::Notation::of(text).is_some()
                || variants::items_beside(text).is_some() =>
            {
                Err(cause)
            }
            // This reads the field with another reader. An object inside a string inside this one
            // would need a backslash, so refusing those bounds the recursion.
            _ if text.starts_with('{') && text.ends_with('}') && !text.contains('\\') => {
                self.read_object(text).unwrap_or(Err(cause))
            }
            _ => prompt::read(text, self.expected_side()).unwrap_or(Err(cause)),
        })
    }

    /// Reads a field that holds a puzzle and its rules as JSON, as nonet spells a jigsaw.
    fn read_object(self, text: &str) -> Option<Result<Cells, Unreadable>> {
        let ReadOptions { judge, ignore_unknown, houses_only, .. } = *self.options;
        let options = ReadOptions { judge, ignore_unknown, houses_only, ..ReadOptions::new() };
        let mut records = Reader::new(text.as_bytes(), &options).ok()?.records();
        let record = records.next().filter(|_| records.next().is_none())?.ok()?;
        Some(record.into_puzzle().map(|puzzle| Cells::from_variant(puzzle.into())))
    }

    /// Reads a stored solution. Text that is no grid at all, such as a status word, is none.
    pub(crate) fn read_solution(
        self,
        text: &str,
        side: usize,
        symbols: Symbols,
    ) -> Option<Result<Vec<u8>, Unreadable>> {
        let is_classic = (side, symbols, text.len()) == (9, Symbols::Standard, CLASSIC_CELLS);
        if is_classic && text.bytes().all(|byte| matches!(byte, b'1'..=b'9')) {
            return Some(Ok(text.bytes().map(|byte| byte - b'0').collect()));
        }
        let usual = Usual { side: Some(side), ..Usual::default() };
        match (Self { usual, spelled_as: Some(symbols), ..self }).read_text(text) {
            Ok(cells) if cells.side() == side => Some(Ok(cells.givens)),
            _ if !is_grid_like(text) => None,
            Ok(cells) => Some(Err(diagnose::cell_count(cells.givens.len(), Some(side)))),
            Err(cause) => Some(Err(cause)),
        }
    }

    /// Reads a grid with nothing between its symbols.
    pub(crate) fn read_symbols(self, text: &str) -> Result<Cells, Unreadable> {
        // HoDoKu writes `+5` for a digit that has been placed.
        let marks_digit = |rest: &str| rest.starts_with(|c| matches!(c, '1'..='9'));
        let has_placed = text.contains('+')
            && !self.is_given_symbol('+')
            && text.split('+').skip(1).all(marks_digit);
        let symbols = text.matches(|c| c != '+' || !has_placed);
        if text.len() > MAX_SIDE * MAX_SIDE * char::MAX.len_utf8() {
            return Err(diagnose::cell_count(symbols.count(), self.expected_side()));
        }
        let mut texts = Vec::with_capacity(text.len());
        texts.extend(symbols);
        self.read(&texts, Form::Symbols)
    }

    /// Reads a grid whose cells have been told apart.
    pub(crate) fn read_cells(self, texts: &[&str]) -> Result<Cells, Unreadable> {
        let is_symbol =
            |c: char| c.is_ascii_alphabetic() && !is_blank(c) || self.is_given_symbol(c);
        let are_symbols = texts.iter().all(|text| text.len() <= 1)
            && texts.iter().any(|text| text.contains(is_symbol));
        self.read(texts, if are_symbols { Form::Symbols } else { Form::Numbers })
    }

    /// Parses by the input's usual spelling. A grid that does not fit it is sniffed on its own.
    fn read(self, texts: &[&str], form: Form) -> Result<Cells, Unreadable> {
        if let Some(shape) = &self.options.shape {
            return shaped::read_cells(texts, &shaped::layout(shape)?);
        } else if self.spelled_as.is_none()
            && let Some(cells) = overlapping::of_cells(texts, self.options)
        {
            return cells;
        }
        let may_be_killer = texts.len() == CLASSIC_CELLS && self.options.symbols.is_none();
        if may_be_killer && texts.iter().any(|text| matches!(*text, "<" | "^" | ">")) {
            let (text, killer) = (texts.concat(), variants::Notation::ShortKiller);
            if variants::Notation::of(&text) == Some(killer) {
                return killer.read(&text, self.options).map(Cells::from_variant);
            }
        }
        let parse = |spelling| Cells::parse(texts, spelling, self.options.symbols.as_ref());
        let (count, is_forced) =
            (texts.len(), self.options.format == Some(InputFormat::Pencilmarks));
        let cube = (2..LONGEST_SYMBOL_ROW).find(|side| side.pow(3) == count);
        let may_be_demanded = |&side: &usize| self.demanded_side().is_none_or(|n| n == side);
        if let Some(side) = cube.filter(|_| form == Form::Symbols).filter(may_be_demanded) {
            // 64, 729 and 4096 are squares as well as cubes. Marks fill far more of their places.
            let marked = texts.iter().filter(|text| !text.contains(is_blank)).count();
            let symbols = self.demanded_side().map_or(Symbols::Standard, |_| Symbols::Given);
            let has_letters = || texts.iter().any(|text| text.contains(char::is_alphabetic));
            let (is_dense, is_classic) = (marked >= side * side, side == 9);
            let are_marks = is_forced || is_dense || is_classic && marked >= FEWEST_MARKS;
            let are_damaged = || is_forced || is_dense && is_classic && !has_letters();
            match parse(Spelling::new(side, Form::Places, symbols)) {
                Ok(cells) if are_marks => return Ok(cells),
                Err(cause) if are_damaged() => return Err(cause),
                _ => {}
            }
        }
        if is_forced && form == Form::Symbols {
            let expected = self.expected_side().unwrap_or(9).pow(3);
            return Err(Unreadable::CellCount { found: count, expected });
        }
        let side = side_of(count).filter(|&side| side <= MAX_SIDE).filter(may_be_demanded);
        let side = side.ok_or_else(|| diagnose::cell_count(count, self.expected_side()))?;
        // A usual spelling with no single blank would accept grids in other alphabets too, so each
        // grid is then sniffed on its own.
        let is_alike =
            |usual: &Spelling| (usual.side, usual.form) == (side, form) && usual.blank.is_some();
        if let Some(Ok(cells)) = self.usual.spelling.filter(is_alike).map(parse) {
            return Ok(cells);
        }
        parse(match form {
            Form::Symbols => self.sniff_symbols(texts, side)?,
            _ => self.sniff_numbers(texts, side)?,
        })
    }

    fn sniff_symbols(self, texts: &[&str], side: usize) -> Result<Spelling, Unreadable> {
        let other_blank = self.other_blank(texts, side);
        let characters = texts.iter().map(|text| text.chars().next().unwrap_or('.'));
        let byte =
            |c: char| if Some(c) == other_blank { b'.' } else { c.try_into().unwrap_or(b'?') };
        let symbols = match (&self.options.symbols, self.spelled_as) {
            (Some(_), _) => Symbols::Given,
            (None, Some(Symbols::NumbersFromZero)) => Symbols::FromZero,
            (None, Some(Symbols::Numbers)) => Symbols::Standard,
            (None, Some(symbols)) => symbols,
            (None, None) => {
                let bytes: Vec<u8> = characters.clone().map(byte).collect();
                Symbols::infer(&bytes, side, self.usual.spelling.map(|usual| usual.symbols))?
            }
        };
        let alphabet = symbols.alphabet(side, self.options.symbols.as_ref());
        let is_digit = |c: char| alphabet.is_some_and(|alphabet| alphabet.digit(c).is_some());
        let mut blanks = characters.filter(|&c| is_blank(c) && !is_digit(c));
        let sole = blanks.next().filter(|&first| blanks.all(|blank| blank == first));
        Ok(Spelling { side, form: Form::Symbols, symbols, blank: other_blank.or(sole) })
    }

    fn sniff_numbers(self, texts: &[&str], side: usize) -> Result<Spelling, Unreadable> {
        let tokens: Vec<Token> = texts.iter().map(|text| Token::of(text)).collect();
        let count = |token: Token| tokens.iter().filter(|&&other| other == token).count();
        let (zeros, blanks) = (count(Token::Number(0)), count(Token::Blank));
        let is_list =
            |text: &&&str| text.len() > 1 && text::is_candidate_list(text) || is_entry(text);
        // A few lists among blanks are more likely numbers with a typo.
        let lists = if side <= 9 { texts.iter().filter(is_list).count() } else { 0 };
        if lists >= side || lists > 0 && zeros + blanks == 0 {
            return Ok(Spelling::new(side, Form::Candidates, Symbols::Standard));
        }
        let other_blank = self.other_blank(texts, side);
        let (usual, minus_ones) =
            (self.usual.spelling.map(|usual| usual.symbols), count(Token::MinusOne));
        // A digit stands at most once a row, so any more zeros than rows must be blanks.
        let zero_may_be_digit = (1..=side).contains(&zeros);
        let lacks_top = count(Token::Number(side as u32)) == 0;
        let was_from_zero = usual == Some(Symbols::NumbersFromZero);
        let from_zero = match (&self.options.symbols, self.spelled_as) {
            (Some(alphabet), _) => alphabet.symbols()[0] == b'0' && zeros <= side && lacks_top,
            (None, Some(own)) => matches!(own, Symbols::NumbersFromZero | Symbols::FromZero),
            _ if minus_ones > 0 && zeros == 0 => lacks_top && was_from_zero,
            _ if minus_ones > 0 => zero_may_be_digit,
            _ if zero_may_be_digit && lacks_top && (blanks > 0 || other_blank.is_some()) => {
                side > 9
                    || Symbols::FromZero.or(Symbols::Standard, side, usual)? == Symbols::FromZero
            }
            // This is a full grid, since no puzzle lacks just one digit everywhere.
            _ => side > 9 && zeros == side && lacks_top,
        };
        let symbols = if from_zero { Symbols::NumbersFromZero } else { Symbols::Numbers };
        let blank = other_blank.or((blanks + minus_ones == 0 && !from_zero).then_some('0'));
        Ok(Spelling { side, form: Form::Numbers, symbols, blank })
    }

    /// The blank of a grid that has none of the usual ones: any one symbol that is no digit.
    fn other_blank(self, texts: &[&str], side: usize) -> Option<char> {
        let count = |test: &dyn Fn(&str) -> bool| texts.iter().filter(|text| test(text)).count();
        let zeros = count(&|text| text == "0");
        let is_usual = |text: &&str| matches!(*text, "" | "." | "-" | "_" | "*" | "-1");
        if self.spelled_as.is_some() || zeros > side || texts.iter().any(is_usual) {
            return None;
        }
        let has_numerals = count(&|text| text.starts_with(|c: char| c.is_ascii_digit())) > 0;
        let may_be_digit = |c: char| match c.to_digit(36) {
            _ if self.options.symbols.is_some() => self.is_given_symbol(c),
            Some(value) => {
                value < 10 || (value as usize) < side + 10 && (side > 9 || !has_numerals)
            }
            None => false,
        };
        let others = texts.iter().filter_map(|text| text.parse::<char>().ok());
        let blank = text::most_common(others.filter(|&c| !may_be_digit(c) && !c.is_control()))?;
        // A letter, or a symbol beside zeros, is a typo unless it stands more often than a digit
        // can.
        let most_typos = if blank.is_alphanumeric() || zeros > 0 { side } else { COLUMN_TYPOS };
        (!is_blank(blank) && count(&|text| text.starts_with(blank)) > most_typos).then_some(blank)
    }

    /// Splits at white space and punctuation. Nothing between two delimiters is a blank.
    fn split(self, text: &str) -> Vec<&str> {
        let is_gap =
            |c: char| (c.is_whitespace() || "|/[](){}\"'".contains(c)) && !self.is_given_symbol(c);
        let mut words = Vec::new();
        for piece in text.split(|c| is_delimiter(c) && !self.is_given_symbol(c)) {
            let before = words.len();
            words.extend(piece.split(is_gap).filter(|word| !word.is_empty()));
            words.extend((words.len() == before).then_some(""));
        }
        // An empty field at an end is padding where blanks are spelled out.
        if words.iter().any(|word| matches!(*word, "0" | "." | "-1" | "_")) {
            while words.pop_if(|word| word.is_empty()).is_some() {}
            words.drain(..words.iter().take_while(|word| word.is_empty()).count());
        } else if side_of(words.len() - 1).is_some() {
            words.pop_if(|word| word.is_empty());
        }
        words
    }

    /// Whether each word is a cell, rather than a group of symbols such as a row.
    fn are_cells(self, text: &str, words: &[&str]) -> bool {
        let all_cells = || words.iter().all(|word| Token::is_cell(word));
        match words.len() {
            _ if self.options.format == Some(InputFormat::Numbers) => true,
            ..SMALLEST_SIDE => false,
            SMALLEST_SIDE..FEWEST_CELLS => all_cells() && text.contains(is_delimiter),
            count => {
                words.iter().any(|word| word.len() != words[0].len())
                    || side_of(count).is_some() && all_cells()
            }
        }
    }

    /// Whether `text` is meant as a grid. Small ones in letters look like words and hashes, so
    /// only reading them tells.
    pub(crate) fn is_grid(self, text: &str) -> bool {
        let is_square = text.len() >= FEWEST_CELLS && side_of(text.len()).is_some();
        is_grid_like(text)
            || variants::Notation::of(text).is_some()
            || is_square && self.read_symbols(text).is_ok_and(|cells| cells.given_count() > 0)
    }

    /// What `text` is, as the value of the column `name`.
    pub(crate) fn content(self, name: &str, text: &str) -> Content {
        // A 64-bit id, seed or time is as long as a 4×4, but has larger digits.
        let is_serial_number =
            |text: &str| text.parse::<u64>().is_ok() && text.contains(|c| c > '4');
        match self.is_grid(&text::tidy(text)).then(|| self.read_text(text)) {
            Some(Ok(cells)) => Content::of(&cells),
            _ if prompt::is_name(name) && prompt::read(text, self.expected_side()).is_some() => {
                Content::Prompt
            }
            None => Content::Other,
            Some(Err(_)) if is_serial_number(text::unwrap(text)) => Content::Other,
            Some(_) => Content::OpenGrid,
        }
    }
}

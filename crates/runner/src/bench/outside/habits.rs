//! How a program wants its puzzles and gives its answers, and the words for that in flags and in
//! `run.json`.

use nonet_grid::Alphabet;
use std::collections::BTreeMap;

/// Habits by name, as text.
pub(super) type Settings = BTreeMap<String, String>;

/// An enum whose values are written as words.
macro_rules! choice {
    ($(#[$about:meta])* $name:ident { $($(#[$meaning:meta])* $value:ident = $word:literal,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(super) enum $name { $($(#[$meaning])* $value,)+ }

        impl $name {
            fn word(self) -> String {
                match self { $(Self::$value => $word,)+ }.to_owned()
            }

            fn parse(word: &str) -> Result<Self, String> {
                match word {
                    $($word => Ok(Self::$value),)+
                    _ => Err(format!("choose from {}", [$($word),+].join(", "))),
                }
            }
        }
    };
}

choice! {
    /// The way by which puzzles reach the program.
    Via {
        Stdin = "stdin",
        File = "file",
        Argument = "argument",
    }
}

choice! {
    /// How a puzzle's cells are laid out.
    Arrangement {
        Line = "line",
        SpacedLine = "spaced-line",
        CommaLine = "comma-line",
        Grid = "grid",
        SpacedGrid = "spaced-grid",
        CommaGrid = "comma-grid",
        /// Each grid under a line such as `Grid 01`, as in Project Euler's problem 96.
        TitledGrid = "titled-grid",
        Json = "json",
    }
}

choice! {
    /// How digits are written in a grid whose side is more than 9.
    Digits {
        Standard = "1-9A-Z",
        FromZero = "0-9A-Z",
        Letters = "A-Z",
        Numbers = "numbers",
    }
}

choice! {
    /// A line before the first puzzle.
    Header {
        None = "none",
        Count = "count",
        Side = "side",
    }
}

choice! {
    /// What follows each puzzle's last line.
    Separator {
        None = "none",
        EmptyLine = "empty-line",
    }
}

choice! {
    /// How many puzzles one process answers.
    PerProcess {
        One = "one",
        Many = "many",
    }
}

choice! {
    /// When a program that takes many puzzles gives each answer.
    Delivery {
        AtOnce = "at-once",
        /// At once if its output is a terminal, and otherwise as if buffered.
        ToTerminal = "to-terminal",
        /// When its buffer is full or its input ends.
        Buffered = "buffered",
    }
}

choice! {
    /// How the answers are found in the output.
    Reading {
        /// Each line is the answer to one puzzle.
        Lines = "lines",
        /// Each character that is a digit of the grid is a token.
        Symbols = "symbols",
        /// Each run of letters and digits is a token.
        Words = "words",
        /// Like `Symbols`, and so is each `.` and `_`, for an answer drawn beside its puzzle.
        Cells = "cells",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Habits {
    pub(super) via: Via,
    pub(super) arrangement: Arrangement,
    pub(super) blank: char,
    pub(super) digits: Digits,
    pub(super) header: Header,
    pub(super) separator: Separator,
    pub(super) puzzles: PerProcess,
    pub(super) answers: Delivery,
    pub(super) output: Reading,
    /// Tokens to pass over between two cells, such as the 6 and the 4 of `np.int64(7)`.
    pub(super) cell_gap: usize,
    /// Further tokens to pass over between two rows, such as a row's label.
    pub(super) row_gap: usize,
}

impl Default for Habits {
    fn default() -> Self {
        Self::PLAIN
    }
}

impl Habits {
    /// A line in and a line out, which is what a program that was never probed is taken to do.
    pub(super) const PLAIN: Self = Self {
        via: Via::Stdin,
        arrangement: Arrangement::Line,
        blank: '.',
        digits: Digits::Standard,
        header: Header::None,
        separator: Separator::None,
        puzzles: PerProcess::Many,
        answers: Delivery::Buffered,
        output: Reading::Lines,
        cell_gap: 0,
        row_gap: 0,
    };

    pub(super) fn settings(&self) -> Settings {
        let blank = if self.blank == ' ' { "space".to_owned() } else { self.blank.to_string() };
        let pairs = [
            ("via", self.via.word()),
            ("input", self.arrangement.word()),
            ("blank", blank),
            ("digits", self.digits.word()),
            ("header", self.header.word()),
            ("separator", self.separator.word()),
            ("puzzles", self.puzzles.word()),
            ("answers", self.answers.word()),
            ("output", self.output.word()),
            ("cell-gap", self.cell_gap.to_string()),
            ("row-gap", self.row_gap.to_string()),
        ];
        pairs.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }

    /// The main settings, and any others that are not as usual.
    pub(super) fn in_brief(&self) -> String {
        let usual = Self { answers: self.answers, ..Self::PLAIN }.settings();
        let is_main = |name: &str| matches!(name, "input" | "blank" | "output");
        let shown = self
            .settings()
            .into_iter()
            .filter(|(name, value)| is_main(name) || usual[name] != *value);
        shown.map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
    }

    /// An error says what would be right.
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let gap = || value.parse::<u8>().map(usize::from).or(Err("give a number from 0 to 255"));
        match name {
            "via" => self.via = Via::parse(value)?,
            "input" => self.arrangement = Arrangement::parse(value)?,
            "blank" => self.blank = parse_blank(value)?,
            "digits" => self.digits = Digits::parse(value)?,
            "header" => self.header = Header::parse(value)?,
            "separator" => self.separator = Separator::parse(value)?,
            "puzzles" => self.puzzles = PerProcess::parse(value)?,
            "answers" => self.answers = Delivery::parse(value)?,
            "output" => self.output = Reading::parse(value)?,
            "cell-gap" => self.cell_gap = gap()?,
            "row-gap" => self.row_gap = gap()?,
            _ => {
                let names: Vec<String> = self.settings().into_keys().collect();
                return Err(format!("the habits are {}", names.join(", ")));
            }
        }
        Ok(())
    }

    /// These habits, except where `settings`, which have been checked, say otherwise.
    pub(super) fn overridden_by(mut self, settings: &Settings) -> Self {
        for (name, value) in settings {
            let _ = self.set(name, value);
        }
        if self.via == Via::Argument {
            self.puzzles = PerProcess::One;
        }
        if !self.is_interactive() {
            self.answers = Delivery::Buffered;
        }
        self
    }

    /// Whether a running copy can be given one more puzzle.
    pub(super) fn is_interactive(&self) -> bool {
        self.via == Via::Stdin && self.puzzles == PerProcess::Many && self.header == Header::None
    }

    /// The symbol of each digit in a grid of this side, or `None` if they are written as numbers.
    pub(super) fn alphabet(&self, side: usize) -> Option<Alphabet> {
        match self.digits {
            _ if side <= 9 => Alphabet::standard(side),
            Digits::Numbers => None,
            ranges => ranges.word().parse::<Alphabet>().ok()?.to_string().get(..side)?.parse().ok(),
        }
    }
}

fn parse_blank(value: &str) -> Result<char, &'static str> {
    match value.parse() {
        _ if value == "space" => Ok(' '),
        Ok(symbol @ ('!'..='0' | ':'..='~')) => Ok(symbol),
        _ => Err("give one ASCII character other than 1 to 9, or the word space"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_reads_back() {
        let habits = Habits {
            via: Via::File,
            arrangement: Arrangement::Json,
            blank: ' ',
            digits: Digits::Letters,
            header: Header::Count,
            separator: Separator::EmptyLine,
            puzzles: PerProcess::One,
            answers: Delivery::AtOnce,
            output: Reading::Words,
            cell_gap: 2,
            row_gap: 3,
        };
        let mut read = Habits::PLAIN;
        habits.settings().iter().for_each(|(name, value)| read.set(name, value).unwrap());
        assert_eq!(read, habits);
    }
}

use std::{fmt, str::FromStr};

const STANDARD: &[u8] = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Why text is not an alphabet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message describes its variant and fields")]
pub enum AlphabetError {
    #[error("an alphabet needs at least one symbol")]
    Empty,
    #[error("{0:?} cannot be a symbol; use visible ASCII characters other than . and ,")]
    BadSymbol(char),
    #[error("the symbol {0:?} stands twice")]
    Repeated(char),
}

/// The ASCII symbols that stand for the digits 1, 2, 3 and so on, such as `0123456789ABCDEF`.
///
/// Its text may have ranges, as `0-9A-F` does. A letter is read in either case, unless the alphabet
/// holds both.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Alphabet {
    symbols: Vec<u8>,
    digits: [u8; 128],
}

impl Alphabet {
    /// 1 to 9 and then A to Z, as far as `side` needs. `None` past 35, where numbers take over.
    pub fn standard(side: usize) -> Option<Self> {
        str::from_utf8(STANDARD.get(..side)?).ok()?.parse().ok()
    }

    /// Stands for the numbers 0, 1, 2 and so on, in a grid of any side. They may take several
    /// characters each, so it has no [symbols](Self::symbols).
    pub fn numbers_from_zero() -> &'static Self {
        static NUMBERS: Alphabet = Alphabet { symbols: Vec::new(), digits: [0; 128] };
        &NUMBERS
    }

    /// Whether it is [`numbers_from_zero`](Self::numbers_from_zero).
    #[inline]
    pub fn is_numbers_from_zero(&self) -> bool {
        self.symbols.is_empty()
    }

    /// The symbols, for digit 1 first.
    #[inline]
    pub fn symbols(&self) -> &[u8] {
        &self.symbols
    }

    /// The digit that `symbol` stands for.
    #[inline]
    pub fn digit(&self, symbol: char) -> Option<u8> {
        self.digits.get(symbol as usize).copied().filter(|&digit| digit != 0)
    }

    /// The symbol for `digit`: `.` for a blank, and `?` for a digit past the alphabet's end.
    #[inline]
    pub fn symbol(&self, digit: u8) -> char {
        match usize::from(digit).checked_sub(1) {
            None => '.',
            Some(index) => self.symbols.get(index).map_or('?', |&symbol| char::from(symbol)),
        }
    }
}

impl FromStr for Alphabet {
    type Err = AlphabetError;

    fn from_str(text: &str) -> Result<Self, AlphabetError> {
        let text = without_ranges(text);
        let mut alphabet = Self { symbols: Vec::new(), digits: [0; 128] };
        for symbol in text.chars() {
            if !symbol.is_ascii_graphic() || matches!(symbol, '.' | ',') {
                return Err(AlphabetError::BadSymbol(symbol));
            }
            if alphabet.symbols.contains(&(symbol as u8)) {
                return Err(AlphabetError::Repeated(symbol));
            }
            alphabet.symbols.push(symbol as u8);
            for spelling in [symbol.to_ascii_lowercase(), symbol.to_ascii_uppercase()] {
                if spelling == symbol || !text.contains(spelling) {
                    alphabet.digits[spelling as usize] = alphabet.symbols.len() as u8;
                }
            }
        }
        if text.is_empty() { Err(AlphabetError::Empty) } else { Ok(alphabet) }
    }
}

/// `text` with each range of numerals, capitals or small letters spelled out. Any other dash is a
/// symbol.
fn without_ranges(text: &str) -> String {
    let (mut all, mut rest) = (String::new(), text.chars());
    while let Some(first) = rest.next() {
        let is_range = |last: char| {
            let kinds = [char::is_ascii_digit, char::is_ascii_uppercase, char::is_ascii_lowercase];
            first < last && kinds.iter().any(|is_kind| is_kind(&first) && is_kind(&last))
        };
        match *rest.as_str().as_bytes() {
            [b'-', last, ..] if is_range(last.into()) => {
                all.extend(first..=last.into());
                rest.nth(1);
            }
            _ => all.push(first),
        }
    }
    all
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.symbols))
    }
}

impl fmt::Debug for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Alphabet({self})")
    }
}
